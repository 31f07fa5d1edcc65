//! Files and flags as people really have them: from a CI log, a Windows shell or a web page.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use isel::{Disk, MemorySources, Status};

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");
const TARGET: &str = r#"include "mini.td"
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def odd : ImmLeaf<i32, [{ return isOdd(Imm); }]>;
def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (mul GPR:$a, GPR:$b))]>, Requires<[HasMul]>;
def XORI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b), [(set GPR:$d, (xor GPR:$a, odd:$b))]>;
def GPRB : RegisterBank<"GPRB", [GPR]>;
"#;

const DUMP: &str = "Optimized legalized selection DAG: %bb.0 'f:entry'
SelectionDAG has 6 nodes:
  t0: ch,glue = EntryToken
      t1: i32,ch = CopyFromReg t0, Register:i32 %0
    t2: i32 = add t1, t1
  t3: ch = CopyToReg t0, Register:i32 %1, t2

";
const ERROR: &str = "LLVM ERROR: Cannot select: 0x7c30: i32 = mul 0x7c10, 0x7c10
  0x7c10: i32,ch = CopyFromReg 0x7c00, Register:i32 %1
In function: f
";
const MIR: &str = "---
name: f
legalized: true
body: |
  bb.0:
    liveins: $r0

    %0:gprb(s32) = COPY $r0
    %1:gprb(s32) = G_ADD %0, %0
    $r0 = COPY %1(s32)
...
";

fn files() -> MemorySources {
    MemorySources::new().with("mini.td", MINI).with("t.td", TARGET)
}

fn with_dump(files: MemorySources, dump: &str, command: &str) -> Ran {
    let mut args: Vec<_> = command.split(' ').collect();
    args.splice(1..1, ["t.td", "t.txt"]);
    run(&files.with("t.txt", dump), &args)
}

fn isel(dump: &str, command: &str) -> Ran {
    with_dump(files(), dump, command)
}

#[track_caller]
fn assert_changes_nothing(change: impl Fn(&str) -> String) {
    for (clean, command, shows) in
        [(DUMP, "select", "ADD"), (ERROR, "why", "HasMul"), (MIR, "select", "= ADD")]
    {
        let (expected, found) = (isel(clean, command), isel(&change(clean), command));
        assert!(expected.out.contains(shows), "{}{}", expected.out, expected.err);
        assert_eq!(
            (found.status, found.out, found.err),
            (expected.status, expected.out, expected.err),
            "for\n{}",
            change(clean)
        );
    }
}

#[test]
fn any_prefix_on_every_line_is_read_through() {
    let prefixes: [fn(usize) -> String; 16] = [
        |n| format!("17:04.{} ", 8 + n),
        |n| format!("2026-03-01T10:11:{:02}.1234567Z ", 7 + n),
        |n| format!("build (linux, gcc)\tRun make\t2026-03-01T10:11:{n:02}.5Z "),
        |n| format!("#12 {}.51 ", 8 + n),
        |n| format!("[{}/20] ", 8 + n),
        |n| format!("[{:>3}%] ", 97 + n),
        |n| format!("[{}] ", if n < 2 { "59.1s" } else { "1m0.2s" }),
        |n| format!("Mar  1 10:11:{n:02} host make[42]: "),
        |n| format!("{:>6}\t", 8 + n),
        |n| format!("{}{}", 96 + n, if n == 1 { ':' } else { '-' }),
        |n| format!("\x1b_bk;t=170000{n}\x07"),
        |_| "3>".into(),
        |_| "builder_1  | ".into(),
        |_| "# | ".into(),
        |_| "warning: sys@0.1.0: ".into(),
        |_| "> 10:11:12 ".into(),
    ];
    for prefix in prefixes {
        assert_changes_nothing(|text| {
            let lines = text.lines().enumerate().map(|(n, line)| prefix(n) + line);
            lines.map(|line| line.trim_end().to_owned() + "\n").collect()
        });
    }
}

#[test]
fn a_comment_or_a_remark_of_the_log_is_no_prefix() {
    let commented = DUMP.replace("  t3:", "; t7: i32 = mul t1, t1\n; t8: i32 = mul t7, t1\n  t3:");
    assert_eq!(isel(&commented, "select").out, isel(DUMP, "select").out);
    let logged =
        format!("Morphed node: t7: i32 = mul t1, t1\nMorphed node: t8: i32 = mul t7, t1\n{DUMP}");
    assert_eq!(isel(&logged, "select").out, isel(DUMP, "select").out);
}

#[test]
fn what_a_log_adds_after_the_lines_is_read_through() {
    let each = |text: &str, before: &str, after: &str| -> String {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
    };
    assert_changes_nothing(|text| each(text, "", " [C:\\b\\x.vcxproj]"));
    let recap = each(DUMP, "#9 3.2 ", "")
        + "------\n"
        + &each(&DUMP[DUMP.find("    t2").unwrap()..], "3.2 ", "");
    assert_eq!(isel(&recap, "select").out, isel(DUMP, "select").out);
    let wrapped = each(ERROR, "12 ", "").replace("mul 0x7c10", "mul\n0x7c10");
    assert_eq!(isel(&wrapped, "select").out, isel(ERROR, "select").out);
}

#[test]
fn a_line_that_interrupts_is_pointed_at() {
    let stray = "[4/9] Building b.o";
    for text in [
        DUMP.replace("    t2", &format!("{stray}\n    t2")),
        MIR.replace("    %1:", &format!("{stray}\n    %1:")),
    ] {
        let ran = isel(&text, "select");
        assert!(
            ran.status == Status::Failed
                && ran.err.contains(stray)
                && ran.err.contains("delete it"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn colours_and_line_ends_are_read_through() {
    assert_changes_nothing(|text| {
        text.lines().map(|it| format!("\x1b[1;31m{it}\x1b[0m\n")).collect()
    });
    assert_changes_nothing(|text| text.replace(" = ", " \x1b[0;32m=\x1b[m "));
    assert_changes_nothing(|text| text.replace('\n', "\r"));
    assert_changes_nothing(|text| text.replace('\n', "\r\n"));
}

#[test]
fn utf_16_is_decoded() {
    let folder = tempfile::tempdir().unwrap();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for (name, text) in [("mini.td", MINI), ("t.td", TARGET), ("t.txt", ERROR)] {
            let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
            fs::write(folder.path().join(name), units.flat_map(to_bytes).collect::<Vec<_>>())
                .unwrap();
        }
        assert_eq!(
            run(&Disk::at(folder.path()), &["why", "t.td", "t.txt"]).out,
            isel(ERROR, "why").out
        );
    }
}

#[test]
fn html_escapes_are_named() {
    let escaped = [
        "t1: i32 = add t0, Constant:i32&lt;3&gt;".to_owned(),
        DUMP.replace('\'', "&#39;"),
        DUMP.replace("  ", "&nbsp;&nbsp;"),
        MIR.replace("(s32)", "(&lt;4 x s32&gt;)"),
    ];
    let td = run(&files().with("t.td", TARGET.replace('<', "&lt;")), &["check", "t.td"]);
    for ran in escaped.iter().map(|text| isel(text, "select")).chain([td]) {
        assert!(ran.status == Status::Failed && ran.err.contains("HTML-escaped"), "{}", ran.err);
    }
}

#[test]
fn a_source_file_may_have_any_name() {
    for name in ["k=v.c", "a, b.c", "C:\\a b\\t1.c", "<stdin>", "t1", "it's.c", "a:b.c", "seteq.c"]
    {
        let place = format!(", {name}:3:7 @[ {name}:9:2 ]");
        let dump = DUMP.replace("t1, t1", &format!("t1, t1{place}"));
        let dump = dump.replace("%1, t2", &format!("%1, t2, {name}:4:1"));
        assert_eq!(isel(&dump, "select").out, isel(DUMP, "select").out, "{name}");
    }
}

#[test]
fn a_node_with_no_name_is_undecided_and_the_rest_is_selected() {
    for name in ["<<Unknown DAG Node>>", "<<Unknown Target Node #512>>"] {
        let dump = DUMP.replace("add t1, t1", &format!("{name} t1")) + DUMP;
        let ran = isel(&dump, "select");
        assert_eq!(ran.status, Status::Done, "{}", ran.err);
        assert!(ran.out.contains("t2 is undecided") && ran.out.contains("= ADD"), "{}", ran.out);
        assert!(isel(&dump, "why").out.contains("no name"));
    }
}

#[test]
fn an_earlier_pass_is_named_as_the_cause() {
    for (text, pass) in [
        (
            "unable to legalize instruction: %2:_(s32) = G_MUL %0:_, %1:_ (in function: f)",
            "legalizer",
        ),
        (
            "unable to map instruction: %2:_(s32) = G_MUL %0:_, %1:_ (in function: f)",
            "RegBankSelect",
        ),
        ("unable to lower arguments: i32 (i32) (in function: f)", "IRTranslator"),
        ("Do not know how to expand the result of this operator!", "DAG legalizer"),
    ] {
        let ran = isel(&format!("LLVM ERROR: {text}\n"), "why");
        assert!(ran.status == Status::Failed && ran.err.contains(pass), "{}", ran.err);
    }
}

#[test]
fn a_dump_of_another_target_is_said_to_be_so() {
    let ran = isel(&ERROR.replace("mul", "X86ISD::PDEP"), "why");
    assert!(ran.err.contains("this dump is for X86"), "{}", ran.err);
    assert!(ran.out.contains("X86 backend") && !ran.out.contains("Write one"), "{}", ran.out);

    for text in [DUMP.replace("%1", "$eax"), MIR.replace("$r0", "$eax")] {
        assert!(isel(&text, "select").err.contains("for another target"), "{text}");
    }

    let own = isel(&ERROR.replace("mul", "MiniISD::PDEP"), "why");
    assert!(own.err.is_empty() && own.out.contains("Write one"), "{}{}", own.out, own.err);
}

#[test]
fn flags_may_be_spelt_as_llc_spells_them() {
    let dump = DUMP.replace("add", "mul");
    for flags in ["-mattr=+mul -mtriple=riscv32 -mcpu=generic", "-mattr +mul", "-mattr -mul,+mul"] {
        assert!(isel(&dump, &format!("select {flags}")).out.contains("= MUL"), "{flags}");
    }
    let refused = isel(&dump, "select -march=riscv32");
    assert!(
        refused.status == Status::Usage && refused.err.contains("`--mtriple`"),
        "{}",
        refused.err
    );
}

#[test]
fn a_triple_that_llc_would_refuse_is_refused() {
    let select = |registered: &str, triple: &str| {
        let info =
            format!("void init() {{ RegisterTarget<Triple::{registered}, true> X(T, \"m\"); }}");
        let files = if registered.is_empty() { files() } else { files().with("Info.cpp", info) };
        with_dump(files, DUMP, &format!("select --mtriple {triple}"))
    };
    for (registered, triple, says) in [
        ("", "x86-64", "`x86_64`"),
        ("x86_64", "x86-64-linux", "`x86_64-linux`"),
        ("x86", "x86", "`i386`"),
        ("riscv32", "riscv", "`riscv32`"),
        ("riscv32", "aarch64-linux", "not for `aarch64`"),
    ] {
        let ran = select(registered, triple);
        assert!(ran.status == Status::Failed && ran.err.contains(says), "{triple}: {}", ran.err);
    }
    for (registered, triple) in
        [("", "mini"), ("mini", "mini"), ("x86", "i686"), ("UnknownArch", "riscv32")]
    {
        assert_eq!(select(registered, triple).status, Status::Done, "{registered} {triple}");
    }
}

#[test]
fn a_build_tree_does_not_crowd_out_the_backend() {
    let dump = DUMP.replace("add t1, t1", "xor t1, Constant:i32<3>").replace("6 nodes", "7 nodes");
    let crowded = || (0..2001).fold(files(), |files, n| files.with(format!("build/{n}.h"), ""));
    let helper = "inline bool isOdd(int64_t N) { return N & 1; }";

    let own = with_dump(crowded().with("src/util/Odd.h", helper), &dump, "select");
    assert!(own.out.contains("XORI") && !own.out.contains("undecided"), "{}", own.out);
    let lost = with_dump(crowded().with("build/z.h", helper), &dump, "why --node t2");
    assert!(lost.out.contains("limit of 2000 files"), "{}", lost.out);
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    let status = |command: &str, td: &str| {
        fs::write(folder.path().join("mini.td"), MINI).unwrap();
        fs::write(folder.path().join("t.td"), td).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut isel = Command::new(env!("CARGO_BIN_EXE_isel"));
        isel.arg(command).arg(Path::new("t.td")).current_dir(folder.path()).stdin(Stdio::null());
        isel.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    assert_eq!(
        status("check", &format!("{TARGET}def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $c)>;")),
        Some(1)
    );
    assert_eq!(status("records", TARGET), Some(0));
}
