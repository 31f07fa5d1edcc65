//! With a solver: what is proved, what is refuted, and what is neither.

use isel::{Host, SmtSolver};
use xtask_oracle::tools;

use super::{agrees, files, last_verdict, verify};
use crate::Ran;

fn solve(solver: SmtSolver, text: &str, meanings: &str, flags: &[&str]) -> Ran {
    let (sources, mut out, mut err) = (files(text, meanings), Vec::new(), Vec::new());
    let mut host = Host::new(&sources, &mut out, &mut err).with_solver(Some(solver));
    let status = isel::run([&["verify", "case.td", "--list"], flags].concat(), &mut host).unwrap();
    Ran { status, out: String::from_utf8(out).unwrap(), err: String::from_utf8(err).unwrap() }
}

fn z3() -> Option<SmtSolver> {
    tools::is_installed("z3").then(SmtSolver::on_path)?
}

const SPLIT: &str = "def low : Make<[{ SignExtend64<12>(K) }]>;
    def high : Make<[{ ((K + 0x800) >> 12) & 0xfffff }]>;
    def : Pat<(i32 imm:$k), (ADDI (LUI (high imm:$k)), (low imm:$k))>;";
const STATED: &str = "(LUI $k) = (shl $k, 12) (ADDI $a, $k) = (add $a, $k)";

#[test]
fn a_proof_covers_every_immediate_through_the_c_plus_plus() {
    let Some(z3) = z3() else { return };
    let flags = ["--timeout", "600"];
    assert_eq!(last_verdict(&solve(z3.clone(), SPLIT, STATED, &flags)), "proved");
    let ran = solve(z3.clone(), SPLIT, super::LUI, &flags);
    assert_eq!(last_verdict(&ran), "proved, given the pattern of `ADDI`");
    assert!(last_verdict(&solve(z3, SPLIT, STATED, &["--no-solver"])).starts_with("tested on"));
}

#[test]
fn a_solver_finds_the_one_input_that_tests_miss() {
    let Some(z3) = z3() else { return };
    let spoilt =
        SPLIT.replace("SignExtend64<12>(K)", "K * 3 == 912345678 ? 0 : SignExtend64<12>(K)");
    agrees(&verify(&spoilt, STATED));
    let ran = solve(z3.clone(), &spoilt, STATED, &["--timeout", "600"]);
    assert!(ran.err.contains("(304115226)"), "{}{}", ran.err, ran.out);

    let text = "def : Pat<(ctpop GPR:$a), (UN GPR:$a)>;";
    let meaning = "(UN $a) = (select (seteq (mul $a, 77), 0x12345677), 40, (ctpop $a))";
    agrees(&verify(text, meaning));
    assert!(solve(z3, text, meaning, &["--timeout", "600"]).err.contains("gives 0x00000028 (40)"));
}

#[test]
fn what_a_meaning_leaves_open_is_not_proved() {
    let Some(z3) = z3() else { return };
    let text = "def : Pat<(srl GPR:$a, (i32 (and GPR:$n, 31))), (SRL GPR:$a, GPR:$n)>;";
    let ran = solve(z3.clone(), text, "", &[]);
    assert!(last_verdict(&ran).ends_with("no meaning of `SRL` covers all its operands"));

    let text = "def : Pat<(umin GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;
        def : Pat<(umin (umin GPR:$a, GPR:$b), GPR:$b), (BIN GPR:$a, GPR:$b)>;";
    assert!(last_verdict(&solve(z3, text, "", &[])).starts_with("agrees with a sibling"));
}

/// What is said of `SPLIT`, which is right, when the solver is this shell script.
#[cfg(unix)]
fn with_script(script: &str) -> String {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("z3", format!("#!/bin/sh\n{script}\n")), ("a.meanings", STATED.into())] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    std::fs::set_permissions(folder.path().join("z3"), PermissionsExt::from_mode(0o755)).unwrap();
    let base = include_str!("../../mistakes/base.td");
    std::fs::write(folder.path().join("a.td"), [base, super::MACHINE, SPLIT].concat()).unwrap();
    let ran = std::process::Command::new(env!("CARGO_BIN_EXE_isel"))
        .args(["verify", "a.td", "--instruction", "LUI", "--timeout", "1"])
        .current_dir(folder.path())
        .env("PATH", format!("{}:/bin:/usr/bin", folder.path().display()))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn only_unsat_is_a_proof_and_a_counterexample_is_run_before_it_is_shown() {
    for (script, words) in [
        ("exec sleep 600", "ran out of time"),
        ("echo unknown", "ran out of time"),
        ("exit 1", "no answer"),
        ("echo '(error \"line 3\")'; echo unsat", "line 3"),
        ("echo sat", "did not hold when it was run"),
    ] {
        let said = with_script(script);
        // On a busy machine any of them may be too slow to start.
        assert!(said.contains(words) || said.contains("ran out of time"), "{script}: {said}");
        assert!(said.ends_with("1 pattern: 1 tested.\n"), "{script}: {said}");
    }
}

#[test]
fn a_proof_about_a_strict_node_says_what_it_leaves_out() {
    let Some(z3) = z3() else { return };
    let text = "def : Pat<(strict_fadd FPR:$a, FPR:$b), (FBIN FPR:$b, FPR:$a)>;";
    let ran = solve(z3, text, "(FBIN $a, $b) = (fadd $a, $b)", &[]);
    assert!(last_verdict(&ran).starts_with("proved, given the default rounding mode"));
}
