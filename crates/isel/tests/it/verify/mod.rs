//! `isel verify`: each mistake is caught, and its repair passes.

mod alarms;
mod effects;
mod proof;

use isel::{Disk, MemorySources, Status};

use crate::check::{case, root};
use crate::{Ran, run};

const MACHINE: &str = "
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;
class RR<SDPatternOperator op>
  : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
def SUB : RR<sub>;
def XOR : RR<xor>;
def SRL : RR<srl>;
def SRA : RR<sra>;
def SLT : RR<setlt>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, simm12:$k), [(set GPR:$d, (add GPR:$a, simm12:$k))]>;
def LUI : Inst<(outs GPR:$d), (ins i32imm:$k)>;
class Make<code value> : SDNodeXForm<imm,
  \"int64_t K = N->getSExtValue(); return CurDAG->getSignedTargetConstant(\" # value # \", SDLoc(N), MVT::i32);\">;
";

const LUI: &str = "(LUI $k) = (shl $k, 12)";

fn files(text: &str, meanings: &str) -> MemorySources {
    case(&format!("{MACHINE}{text}")).with("case.meanings", meanings)
}

fn verify(text: &str, meanings: &str) -> Ran {
    run(&files(text, meanings), &["verify", "case.td", "--list"])
}

/// The verdict on the last pattern of a run that found no counterexample.
#[track_caller]
fn last_verdict(ran: &Ran) -> &str {
    assert_eq!(ran.status, Status::Done, "{}{}", ran.err, ran.out);
    ran.out.lines().rev().nth(2).unwrap().trim()
}

/// Asserts that the last pattern was compared, and agreed.
#[track_caller]
fn agrees(ran: &Ran) {
    let verdict = last_verdict(ran);
    assert!(verdict.starts_with("tested on") || verdict.starts_with("agrees"), "{}", ran.out);
}

/// `text` with `wrong` for its `@` has a counterexample, and with `right` has none.
#[track_caller]
fn caught(text: &str, wrong: &str, right: &str, meanings: &str) -> Ran {
    agrees(&verify(&text.replace('@', right), meanings));
    let failed = verify(&text.replace('@', wrong), meanings);
    assert_eq!(failed.status, Status::Failed, "{}", failed.out);
    assert!(failed.err.starts_with("error[wrong-value]"), "{}", failed.err);
    failed
}

#[test]
fn swapped_operands() {
    let text = "def : Pat<(i32 (setgt GPR:$a, GPR:$b)), (SLT @)>;";
    caught(text, "GPR:$a, GPR:$b", "GPR:$b, GPR:$a", "");
}

#[test]
fn an_arithmetic_shift_for_a_logical_one() {
    let text = "def : Pat<(srl GPR:$a, (i32 (and GPR:$n, 31))), (@ GPR:$a, GPR:$n)>;";
    let ran = caught(text, "SRA", "SRL", "");
    assert!(ran.err.contains("with $a = 0xffffffff (-1), $n = 0x00000001 (1)"), "{}", ran.err);
    assert!(ran.out.contains("= 0x7fffffff (2147483647)"), "{}", ran.out);
}

#[test]
fn a_range_that_is_off_by_one() {
    let text = "def less : ImmLeaf<i32, [{ return Imm >= 2048 && Imm <= @; }]>;
        def rest : Make<[{ K - 2047 }]>;
        def : Pat<(add GPR:$a, less:$k), (ADDI (ADDI GPR:$a, 2047), (rest imm:$k))>;";
    let ran = caught(text, "4095", "4094", "");
    assert!(ran.err.contains("`ADDI` is given 2048"), "{}", ran.err);
}

#[test]
fn a_split_that_forgets_the_sign_of_the_low_half() {
    let text = "def low : Make<[{ SignExtend64<12>(K) }]>;
        def high : Make<[{ (@ >> 12) & 0xfffff }]>;
        def : Pat<(i32 imm:$k), (ADDI (LUI (high imm:$k)), (low imm:$k))>;";
    caught(text, "K", "(K + 0x800)", LUI);
    // The same, with `LUI` known only from a pattern that goes through a transform.
    let by_pattern = "def upper : ImmLeaf<i32, [{ return (Imm & 0xfff) == 0; }]>;
        def top : Make<[{ (K >> 12) & 0xfffff }]>;
        def : Pat<(i32 upper:$k), (LUI (top imm:$k))>;";
    caught(&format!("{by_pattern}{text}"), "K", "(K + 0x800)", "");
}

#[test]
fn a_one_node_pattern_gives_the_meaning() {
    let text = "def : Pat<(umin GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;
        def : Pat<(usubsat GPR:$a, GPR:$b), (SUB GPR:$a, @)>;";
    caught(text, "GPR:$b", "(BIN GPR:$a, GPR:$b)", "");
}

#[test]
fn an_undefined_source_allows_any_result() {
    let text = "def : Pat<(@ GPR:$a), (UN GPR:$a)>;";
    caught(text, "cttz", "cttz_zero_undef", "(UN $a) = (select (seteq $a, 0), -1, (cttz $a))");
    let text = "def : Pat<(i64 (@ GPR:$a)), (REG_SEQUENCE Pair, GPR:$a, lo, GPR:$a, hi)>;";
    caught(text, "sext", "anyext", "");
}

#[test]
fn a_predicate_on_a_node_limits_the_inputs() {
    let text = "def apart : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b),
          [{ return N->getFlags().hasDisjoint(); }]>;
        def : Pat<(@ GPR:$a, GPR:$b), (XOR GPR:$a, GPR:$b)>;";
    caught(text, "or", "apart", "");
}

#[test]
fn what_cannot_be_run_says_why() {
    let text = "def odd : ImmLeaf<i32, [{ return askTheOracle(Imm); }]>;
        def : Pat<(add GPR:$a, odd:$k), (ADDI GPR:$a, imm:$k)>;
        def : Pat<(ctpop GPR:$a), (UN (UN GPR:$a))>;
        def Long : RegisterClass<\"T\", [nxv2i32], 64, (add D0)> { let Size = 64; }
        def VADD : Inst<(outs Long:$d), (ins Long:$a, Long:$b), [(set Long:$d, (and Long:$a, Long:$b))]>;";
    let ran = verify(text, "");
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    for reason in ["askTheOracle", "nothing says what `UN` computes", "a scalable vector"] {
        assert!(ran.out.contains(reason), "{reason}: {}", ran.out);
    }
    assert!(!ran.out.contains("tested"), "{}", ran.out);
}

#[test]
fn a_wrong_meanings_file_is_refused_with_its_cause() {
    let deep = format!("(UN $a) = {}$a", "(ctpop ".repeat(100_000));
    let cases = [
        ("(LIU $k) = $k", "did you mean `LUI`"),
        ("(LUI $d, $k) = $k", "takes 1 operand, not 2"),
        ("(LUI $k) = (shl $n, 12)", "`$n` is not bound"),
        ("(LUI $k) = (shl $k 12)", "expected `,` or `)`"),
        ("(LUI $k) =\u{a0}$k", "no-break space"),
        ("(LUI $k) = (shl $k,", "the end of the file"),
        ("(LUI $k) = 999999999999999999999999999999999999999999", "does not fit in 128 bits"),
        (&deep, "limit of 32"),
    ];
    for (meanings, words) in cases {
        let ran = verify("", meanings);
        assert!(ran.status == Status::Failed && ran.err.contains(words), "{words}");
    }
}

#[test]
fn meanings_that_go_round_in_a_circle_end() {
    let meanings =
        "\u{feff}(UN $a) = (BIN (UN $a), (UN $a))\r\n(BIN $a, $b) = (UN (BIN $b, $a))\r\n";
    let ran = verify("def : Pat<(ctpop GPR:$a), (UN (UN GPR:$a))>;", meanings);
    assert!(ran.out.contains("no meaning of `UN` covers"), "{}{}", ran.err, ran.out);
}

#[test]
fn the_book_s_target_is_right() {
    let toy = Disk::at(root().join("listings/shared/toy"));
    let ran = run(&toy, &["verify", "toy15.td", "--list"]);
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    assert!(ran.out.matches("tested on").count() > 10, "{}", ran.out);
    assert!(run(&toy, &["check", "toy15.td"]).err.ends_with("nothing to report.\n"));
}

#[test]
fn a_predicate_of_white_space_is_code_that_accepts_nothing_known() {
    let text = "def blank : ImmLeaf<i32, [{ }]>;
        def : Pat<(xor GPR:$a, blank:$k), (ADDI GPR:$a, imm:$k)>;";
    let ran = verify(text, "");
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    assert!(ran.out.contains("not checked: `blank` cannot be run"), "{}", ran.out);
}

#[test]
fn the_default_output_is_each_counterexample_once_and_a_line_of_counts() {
    let text = "def either : PatFrags<(ops node:$a, node:$b),
          [(setgt node:$a, node:$b), (setugt node:$a, node:$b)]>;
        def : Pat<(i32 (either GPR:$a, GPR:$b)), (SLT GPR:$a, GPR:$b)>;";
    let ran = run(&files(text, ""), &["verify", "case.td"]);
    assert_eq!(ran.err.matches("error[wrong-value]").count(), 1, "{}", ran.err);
    assert_eq!(ran.out, "8 patterns: 2 with a counterexample, 6 taken as a meaning.\n");
}

#[test]
fn a_name_that_matches_no_pattern_is_an_error() {
    for (name, words) in [("SUBB", "did you mean `SUB`"), ("UN", "no pattern to verify has `UN`")] {
        let ran = run(&files("", ""), &["verify", "case.td", "--instruction", name]);
        assert!(ran.status == Status::Failed && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn agreement_with_a_sibling_is_called_that() {
    let text = "def : Pat<(umin GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;
        def : Pat<(select (i32 (setult GPR:$a, GPR:$b)), GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;";
    assert!(last_verdict(&verify(text, "")).starts_with("agrees with a sibling"));
    assert!(last_verdict(&verify(text, "(BIN $a, $b) = (umin $a, $b)")).starts_with("tested on"));
}

/// Every form that the first release of the format had.
#[test]
fn a_meanings_file_of_the_first_release_still_reads() {
    let text = "def pick : SDNode<\"TISD::PICK\", SDTypeProfile<1, 3, [SDTCisVT<0, i32>]>>;
        def : Pat<(i32 (pick GPR:$a, GPR:$b, SETLT)), (BIN (UN (LUI 1)), (BINI (BIN @), 1))>;";
    let meanings = "// A comment.
        R0 = 0
        (LUI simm12:$imm) = (i32 (shl $imm, 12));
        (UN GPR:$a) = (and (not $a), (zext (i16 (sext_inreg $a, i8))))
        (BINI $a, 1) = (or $a, R0)
        (BIN $a, $b) = (sub $b, $a)
        (pick $a, $b, SETLT) = (select (setcc $a, $b, SETLT), (sub $b, $a), (add $b, (ineg $a)))";
    caught(text, "GPR:$b, GPR:$a", "GPR:$a, GPR:$b", meanings);
}

#[test]
fn the_shipped_meanings_are_found_by_the_target_s_name_and_a_user_s_file_adds_to_them() {
    let target = r#"include "llvm/Target/Target.td"
        def Info : InstrInfo;
        def RISCV : Target { let InstructionSet = Info; }
        def X1 : Register<"x1">;
        def GPR : RegisterClass<"RISCV", [i32], 32, (add X1)>;
        class RR : Instruction {
          let Namespace = "RISCV";
          let OutOperandList = (outs GPR:$d);
          let InOperandList = (ins GPR:$a, GPR:$b);
        }
        def SH2ADD : RR;
        def TWICE : RR;
        def : Pat<(add (shl GPR:$a, (i32 @)), GPR:$b), (TWICE (SH2ADD GPR:$a, GPR:$b), GPR:$b)>;"#;
    let verify = |amount| {
        let sources = MemorySources::new()
            .with("a.td", target.replace('@', amount))
            .with("a.meanings", "(TWICE $a, $b) = $a");
        run(&sources, &["verify", "a.td", "--list"])
    };
    assert!(last_verdict(&verify("2")).starts_with("tested on"));
    assert!(verify("3").err.contains("RISCV.meanings"));
}
