//! `isel why BACKEND -- COMMAND`, on each real compiler that is installed.
#![cfg(target_os = "linux")]

use xtask_oracle::tools::is_installed;

use crate::dump::{Run, isel, llcs};

const BACKEND: &str = include_str!("rv.td");

const SCALE_C: &str = "int scale(int a, int b) { return (a << 2) + b; }\n\
                       int far(int a, int b) { return (a << 5) + b; }\n";
const SCALE_LL: &str = "\
define i32 @scale(i32 %a, i32 %b) {\nentry:\n %s = shl i32 %a, 2\n %r = add i32 %s, %b\n ret i32 %r\n}
define i32 @far(i32 %a, i32 %b) {\nentry:\n %s = shl i32 %a, 5\n %r = add i32 %s, %b\n ret i32 %r\n}\n";

/// Runs `isel`, with words for arguments. Its output is put on one line.
fn ask(files: &[(&str, &str)], line: &str) -> Run {
    let files = [&[("rv/rv.td", BACKEND), ("f.c", SCALE_C), ("f.ll", SCALE_LL)], files].concat();
    let run = isel(&files, &line.split_whitespace().collect::<Vec<_>>(), None);
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Run { code: run.code, out: flat(&run.out), err: flat(&run.err) }
}

#[track_caller]
fn shows(run: &Run, texts: &[&str]) {
    assert_eq!(run.code, 0, "{}", run.err);
    for text in texts {
        assert!(run.out.contains(text), "no {text:?} in:\n{}\n{}", run.out, run.err);
    }
}

/// For each compiler, a command that compiles `scale` and `far` for RV32 with Zba.
fn with_zba() -> Vec<String> {
    let llc = |llc| format!("{llc} -mtriple=riscv32 -mattr=+zba f.ll -o /dev/null");
    let clang = "clang-19 -O2 --target=riscv32 -march=rv32i_zba -S f.c -o /dev/null";
    let clang = (is_installed("clang-19") && is_installed("gdb")).then(|| clang.to_owned());
    llcs().into_iter().map(llc).chain(clang).collect()
}

#[test]
fn the_subtarget_is_the_compiler_s() {
    for command in with_zba() {
        let run = ask(&[], &format!("why rv --instruction sh2add -- {command}"));
        shows(
            &run,
            &["The compiler selected SH2ADD in `scale`", "ADD (rv.td:29): its complexity is 3"],
        );
        assert_eq!(run.err, "", "{command}");
    }
}

#[test]
fn json_keeps_the_prediction_apart_from_the_recording() {
    for command in with_zba() {
        let run = ask(&[], &format!("select rv/rv.td -D EDITED --format json -- {command}"));
        let json: serde_json::Value = serde_json::from_str(&run.out).expect(&run.err);
        let [scale, far] = [0, 1].map(|block| &json["blocks"][block]);
        assert_eq!(scale["compiler"]["agrees"], true, "{command}");
        assert_eq!(far["instructions"], serde_json::json!(["SH5ADD", "PseudoRET"]));
        assert_eq!(
            far["compiler"]["instructions"],
            serde_json::json!(["SLLI", "ADD", "PseudoRET"])
        );
        assert_eq!(far["compiler"]["agrees"], false);
    }
}

#[test]
fn an_edit_shows_without_a_rebuild() {
    for command in with_zba() {
        let run = ask(&[], &format!("why rv -D EDITED --instruction sh5add -- {command}"));
        let differs = "would choose otherwise than the compiler as built in far:entry: SH5ADD for t4, where the compiler has ADD.";
        shows(&run, &["The compiler did not select SH5ADD", differs]);
    }
}

#[test]
fn a_flag_is_a_what_if() {
    for command in with_zba().iter().take(1) {
        let run = ask(&[], &format!("why rv --mattr=-zba --instruction scale4 -- {command}"));
        shows(&run, &["`scale4` may stand for SH2ADD", "With these flags", "needs `HasZba`"]);
        assert!(run.err.contains("what-if: it is the answer with `--mattr -zba`"), "{}", run.err);
    }
}

#[test]
fn each_function_has_its_own_features() {
    let ir = SCALE_LL
        .replace("@far(i32 %a, i32 %b)", "@far(i32 %a, i32 %b) \"target-features\"=\"+zba\"");
    let ir = ir.replace("%a, 5", "%a, 2");
    for llc in llcs() {
        let run = ask(&[("g.ll", &ir)], &format!("why rv -- {llc} -mtriple=riscv32 g.ll"));
        shows(
            &run,
            &[
                "just what these patterns do, in 2 blocks",
                "in scale:entry: ADD",
                "in far:entry: SH2ADD",
            ],
        );
    }
}

#[test]
fn a_leaf_is_in_the_table_only_if_cxx_leaves_it() {
    let files = [("g.ll", "define i32 @g() { ret i32 7 }")];
    for llc in llcs() {
        let run = ask(&files, &format!("dump -- {llc} -mtriple=riscv32 g.ll"));
        shows(&run, &["; table: t2 ;"]);
        // MSP430 leaves its constants to the table. This one is operand 2 of the copy.
        let files = [("g.ll", "define i16 @g() { ret i16 7 }")];
        shows(
            &ask(&files, &format!("dump -- {llc} -mtriple=msp430 g.ll")),
            &["; table: t2 t1.2 ;"],
        );
    }
}

#[test]
fn cannot_select_is_answered_from_the_whole_dag() {
    let ir = "define i32 @g(i32 %a) {\n %r = call i32 @llvm.riscv.orc.b.i32(i32 %a)\n ret i32 %r\n}\n\
              declare i32 @llvm.riscv.orc.b.i32(i32)\n";
    for llc in llcs() {
        let run = ask(&[("g.ll", ir)], &format!("why rv -- {llc} -mtriple=riscv32 g.ll"));
        shows(&run, &["The compiler stopped at t2", "needs `HasZbb`"]);
        let command = format!("why rv -- {llc} -global-isel -mtriple=riscv32 g.ll");
        let run = ask(&[("g.ll", ir)], &command);
        assert!(run.code == 1 && run.err.contains("legalizer failed"), "{}", run.err);
        // All is not well just because the functions before it were selected.
        let run = ask(&[("g.ll", &format!("{SCALE_LL}{ir}"))], &command);
        shows(
            &run,
            &["The compiler stopped in `g`, before any pattern was tried: unable to legalize"],
        );
    }
}

#[test]
fn a_later_pass_is_named() {
    let ir = "define i64 @g(ptr %p) {\n %q = getelementptr i64, ptr %p, i64 1\n %a = load i64, ptr %p\n \
              %b = load i64, ptr %q\n %r = add i64 %a, %b\n ret i64 %r\n}\n";
    for llc in llcs() {
        let run = ask(&[("g.ll", ir)], &format!("dump -- {llc} -mtriple=aarch64 g.ll"));
        shows(&run, &["+2 LDRXui", "; pass: aarch64-ldst-opt +1 LDPXi -2 LDRXui"]);
    }
}

#[test]
fn what_llvm_does_not_print_is_kept() {
    let ir = "@v = global [2 x i32] zeroinitializer, align 32\n\
              define float @g(<2 x i64> %x) {\n %slot = alloca i32, align 16\n store volatile i32 0, ptr %slot\n \
              call void @llvm.x86.avx512.mask.pmovus.qw.mem.128(ptr @v, <2 x i64> %x, i8 -1)\n ret float 0.0\n}\n";
    let float = "define float @g() { ret float 0x3FF0000020000000 }";
    for llc in llcs() {
        let run = ask(&[("g.ll", ir)], &format!("dump -- {llc} -mtriple=x86_64 -mcpu=skx g.ll"));
        shows(
            &run,
            &["; cpu: skx", "; alignment: @v 32", "; alignment: fi#0 16", "memory type v2i16"],
        );
        let run = ask(&[("g.ll", float)], &format!("dump -- {llc} -mtriple=aarch64 g.ll"));
        shows(&run, &["ConstantFP:f32<1.0000001e+00>", "; floats: exact", "; preprocessed: yes"]);
    }
}

#[test]
fn the_other_selectors_are_reported() {
    for llc in llcs() {
        let run = ask(&[], &format!("why rv --instruction add -- {llc} -O0 -mtriple=x86_64 f.ll"));
        shows(&run, &["FastISel selected `scale` (%bb.0) and `far` (%bb.0)"]);
        let command = format!("{llc} -global-isel -mtriple=riscv32 f.ll");
        let run = ask(&[], &format!("dump --function far -- {command}"));
        shows(&run, &["; selector: GlobalISel", "G_SHL", "+1 SLLI"]);
        assert!(!run.out.contains("scale"), "{}", run.out);
    }
}

#[test]
fn with_no_gdb_the_passes_are_still_reported() {
    for llc in llcs().iter().take(1) {
        let words = [
            "why",
            "rv.td",
            "--instruction",
            "sh2add",
            "--",
            llc,
            "-mtriple=riscv32",
            "-mattr=+zba",
            "f.ll",
        ];
        let run = isel(&[("rv.td", BACKEND), ("f.ll", SCALE_LL)], &words, Some(""));
        shows(&run, &["The compiler selected SH2ADD in `scale`"]);
        assert!(run.err.contains("install gdb"), "{}", run.err);
    }
}

#[test]
fn a_misspelt_function_is_named() {
    for command in with_zba() {
        let run = ask(&[], &format!("dump --function scael -- {command}"));
        assert!(run.code == 1 && run.err.contains("did you mean `scale`"), "{}", run.err);
    }
}

#[test]
fn a_recording_survives_being_pasted() {
    for command in with_zba().iter().rev().take(1) {
        let words: Vec<_> = ["dump", "--"].into_iter().chain(command.split(' ')).collect();
        let dump = isel(&[("f.c", SCALE_C), ("f.ll", SCALE_LL)], &words, None).out;
        let each = |line: &dyn Fn(&str) -> String| dump.lines().map(line).collect::<String>();
        let pastes = [
            format!("\u{feff}{}", each(&|line| format!("{line}\r\n"))),
            each(&|line| format!("> {line}\n")),
            each(&|line| format!("2026-01-02T03:04:05.678Z {line}\n")),
            dump.replace(" +1 PseudoRET", "\n+1 PseudoRET")
                .replace("; features: ", "; features:\n"),
        ];
        let answer = |text: &str| ask(&[("f.dag", text)], "why rv f.dag --instruction sh2add");
        let clean = answer(&dump);
        shows(
            &clean,
            &["The compiler selected SH2ADD in `scale`, and no later pass changed how many"],
        );
        for paste in pastes {
            let run = answer(&paste);
            assert_eq!((&run.out, &run.err), (&clean.out, &clean.err), "{paste}");
        }
    }
}

#[test]
fn the_assembly_decides_whether_an_alias_was_used() {
    for command in with_zba() {
        let run = ask(&[], &format!("why rv --instruction scale4 -- {command}"));
        shows(&run, &["The assembly has no `scale4`. The compiler selected SH2ADD"]);
        // Nothing in this backend is written `ret`, and that is no reason to deny it.
        let run = ask(&[], &format!("why rv --function far --instruction ret -- {command}"));
        shows(&run, &["The assembly has `ret`.", "printed there: ADD PseudoRET SLLI"]);
    }
}

#[test]
fn an_object_file_is_left_as_the_compiler_wrote_it() {
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("f.o");
    for command in with_zba() {
        let kind = if command.starts_with("clang") { "" } else { "-filetype=obj" };
        let command =
            command.replace(" -S ", " -c ").replace("/dev/null", object.to_str().unwrap());
        shows(&ask(&[], &format!("dump -- {command} {kind}")), &["; assembly: +1 ret +1 sh2add"]);
        assert!(std::fs::read(&object).unwrap().starts_with(b"\x7fELF"), "{command}");
        std::fs::remove_file(&object).unwrap();
    }
}
