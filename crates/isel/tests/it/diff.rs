//! `isel diff`: each test edits one small backend, and looks at what is said of the edit.

use isel::{MemorySources, Status};
use serde_json::{Value, json};

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");

const TARGET: &str = r#"include "mini.td"
def HasMul : Predicate<"Subtarget->hasMul()">;
def NoMul : Predicate<"!Subtarget->hasMul()">;
def IsFast : Predicate<"Subtarget->isFast()">;
def tiny : ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;
def small : ImmLeaf<i32, [{ return fits(Imm); }]>;
def NEG : SDNodeXForm<imm, [{ return number(-N->getSExtValue()); }]>;
def addr : ComplexPattern<i32, 1, "selectAddr">;
class RR<SDNode op> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
class RI<SDNode op, PatFrag kind> : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b), [(set GPR:$d, (op GPR:$a, kind:$b))]>;
class Load<PatFrag op> : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (op addr:$a))]>;
def ADDS : RI<add, tiny>;
def ADDI : RI<add, small>;
def SUB : RR<sub>;
def XOR : RR<xor>;
def MUL : RR<mul>, Requires<[HasMul, IsFast]>;
def CALLMUL : RR<mul>, Requires<[NoMul]>;
def LB : Load<sextloadi8>;
def LBU : Load<zextloadi8>;
def : Pat<(sub GPR:$x, tiny:$y), (ADDI GPR:$x, (NEG imm:$y))>;
def : Pat<(shl GPR:$x, ImmLeaf<i32, [{ return Imm == 1; }]>:$y), (ADDI GPR:$x, imm:$y)>;
def : Pat<(i32 (int_mini_twice GPR:$x)), (XOR GPR:$x, GPR:$x)>;
"#;

const INTRINSIC: &str = r#"let TargetPrefix = "mini" in
def int_mini_twice : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
"#;

const CXX: &str = "#define WIDTH 12
enum Kind { Near, Far };
static bool within(int64_t V, int Bits) { return isIntN(Bits, V); }
static bool fits(int64_t V) { return within(V, WIDTH); }
static bool unused() { return true; }
bool MiniDAGToDAGISel::selectAddr(SDValue N, SDValue &Base) { Base = N; return kind(N) == Far; }
bool MiniSubtarget::hasMul() const { return Level > 1; }
";

/// A static function of another file, which the selector cannot mean.
const PRINTER: &str = "static bool fits(int Column) { return Column < 80; }";

/// Compares the backend with a copy that has each replacement, in whichever file has its text.
fn diff(edits: &[(&str, &str)], flags: &[&str]) -> Ran {
    let mini = format!("{MINI}{INTRINSIC}");
    let old = [("mini.td", &*mini), ("t.td", TARGET), ("ISel.cpp", CXX), ("Printer.cpp", PRINTER)];
    assert!(edits.iter().all(|edit| old.iter().any(|file| file.1.contains(edit.0))), "{edits:?}");
    let mut files = MemorySources::new();
    for (name, text) in old {
        let new = edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        files = files.with(format!("old/{name}"), text).with(format!("new/{name}"), new);
    }
    run(&files, &[&["diff", "old/t.td", "new/t.td"], flags].concat())
}

#[track_caller]
fn assert_same(edits: &[(&str, &str)]) {
    let ran = diff(edits, &[]);
    assert_eq!(ran.status, Status::Done, "{edits:?}\n{}{}", ran.out, ran.err);
}

#[track_caller]
fn differences(edits: &[(&str, &str)]) -> Value {
    let ran = diff(edits, &["--format", "json"]);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &found["same"], &*ran.err), (Status::Failed, &json!(false), ""));
    found
}

fn counts(found: &Value) -> [usize; 4] {
    ["added", "removed", "changed", "reordered"].map(|it| found[it].as_array().unwrap().len())
}

#[test]
fn spelling_does_not_count() {
    assert_same(&[("\n", "\r\n\r\n"), ("include \"mini", "\u{feff}include \"mini")]);
    assert_same(&[("$x", "$left"), ("$a", "$rs1"), ("tiny", "simm4"), ("HasMul", "CanMul")]);
    assert_same(&[
        ("return Imm == 1;", "// One.\n return Imm==1 ;"),
        ("Base = N;", "Base=N; /**/"),
    ]);
    assert_same(&[("(sub GPR:$x", "(sub i32:$x")]);
    assert_same(&[(
        "[HasMul, IsFast]",
        "[Predicate<\"Subtarget->isFast() && (Subtarget->hasMul())\">]",
    )]);
    let pat = "def XOR : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
        def : Pat<(xor GPR:$p, GPR:$q), (XOR $p, $q)>; let hasSideEffects = false in def UNUSED : Inst<(outs), (ins)>;";
    assert_same(&[("def XOR : RR<xor>;", &format!("let hasSideEffects = false in {pat}"))]);
}

#[test]
fn the_numbers_of_anonymous_records_and_intrinsics_do_not_count() {
    assert_same(&[(
        "def HasMul",
        "def : Predicate<\"true\">; def int_aaa : Intrinsic<[]>; def HasMul",
    )]);
}

#[test]
fn a_second_copy_of_a_pattern_changes_nothing() {
    assert_same(&[("def LB ", "def : Pat<(sub GPR:$p, GPR:$q), (SUB $p, $q)>; def LB ")]);
}

#[test]
fn patterns_are_added_removed_and_changed() {
    let found = differences(&[("def SUB : RR<sub>;", "def AND : RR<and>;")]);
    assert_eq!(counts(&found), [1, 1, 0, 0]);
    assert_eq!(found["removed"][0]["file"], "old/t.td");
    assert_eq!(found["added"][0]["line"], 14);

    for (edit, part) in [
        (("[HasMul, IsFast]", "[HasMul]"), "conditions"),
        (("(NEG imm:$y)", "imm:$y"), "result"),
        (("GPR:$x, tiny:$y", "GPR:$x, small:$y"), "source"),
        (("Imm == 1", "Imm == 2"), "source"),
    ] {
        let found = differences(&[edit]);
        assert_eq!(
            (counts(&found), &found["changed"][0]["differs_in"]),
            ([0, 0, 1, 0], &json!([part]))
        );
    }
    differences(&[("(op GPR:$a, GPR:$b)", "(op GPR:$b, GPR:$a)")]);
}

#[test]
fn an_edit_to_code_is_named_as_the_cause() {
    for (edit, patterns, cause) in [
        (("isInt<4>", "isInt<5>"), 2, "tiny"),
        (("-N->get", "~N->get"), 1, "NEG"),
        (("isFast()", "isSlow()"), 1, "IsFast"),
        (("Base = N;", "Base = N.getOperand(0);"), 2, "MiniDAGToDAGISel::selectAddr"),
        (("isIntN", "isUIntN"), 1, "within"),
        (("WIDTH 12", "WIDTH 13"), 1, "WIDTH"),
        (("Near, Far", "Far, Near"), 2, "Far"),
        (("Level > 1", "Level > 2"), 2, "MiniSubtarget::hasMul"),
    ] {
        let found = differences(&[edit]);
        assert_eq!(counts(&found), [0, 0, patterns, 0], "{cause}");
        let change = &found["changed"][0];
        assert_eq!(
            (&change["causes"][0]["name"], &change["causes"][1]),
            (&json!(cause), &Value::Null)
        );
        assert_eq!(change["old"]["id"], change["new"]["id"]);
    }
}

#[test]
fn code_that_no_pattern_reaches_does_not_count() {
    assert_same(&[("return true", "return false"), ("< 80", "< 100"), ("Far }", "Far, Other }")]);
}

#[test]
fn a_member_is_looked_for_in_the_headers_that_are_included() {
    let status = |edited: &str| {
        let mut files = MemorySources::new();
        for side in ["old", "new"] {
            let mut add = |name: &str, text: &str| {
                let text = if (side, name) == ("new", edited) {
                    text.replace("> 1", "> 2")
                } else {
                    text.into()
                };
                files = std::mem::take(&mut files).with(format!("{side}/{name}"), text);
            };
            add("mini.td", &format!("{MINI}{INTRINSIC}"));
            add("t.td", TARGET);
            add("ISel.cpp", "#include \"Machine.h\"\nvoid MiniDAGToDAGISel::Select(SDNode *N) {}");
            add("Machine.h", "#include \"Subtarget.h\"");
            add("Subtarget.h", "class MiniSubtarget { bool hasMul() const; };");
            add("Subtarget.cpp", "bool MiniSubtarget::hasMul() const { return Level > 1; }");
            add("Parser.h", "class Operand { bool hasMul() const { return Stars > 1; } };");
        }
        run(&files, &["diff", "old/t.td", "new/t.td"]).status
    };
    assert_eq!((status("Subtarget.cpp"), status("Parser.h")), (Status::Failed, Status::Done));
}

#[test]
fn order_counts_only_between_patterns_that_can_match_one_node() {
    let below = |def: &'static str, next: &'static str| {
        let moved = format!("{def} def {next}");
        diff(&[(def, ""), (&format!("def {next}"), &moved)], &[]).status
    };
    assert_eq!(below("def SUB : RR<sub>;", "MUL"), Status::Done);
    assert_eq!(below("def LBU : Load<zextloadi8>;", "LB "), Status::Done);
    assert_eq!(below("def CALLMUL : RR<mul>, Requires<[NoMul]>;", "MUL"), Status::Done);
    assert_eq!(below("def ADDS : RI<add, tiny>;", "SUB"), Status::Failed);

    assert_same(&[("def ADDS", "let AddedComplexity = 5 in def ADDS")]);
    let found = differences(&[("def SUB", "let AddedComplexity = 9 in def SUB")]);
    assert_eq!(counts(&found), [0, 0, 0, 1]);
    let pair = &found["reordered"][0];
    assert_eq!((&pair["first"]["record"], &pair["second"]["line"]), (&json!("SUB"), &json!(20)));
}

#[test]
fn leaves_that_each_accept_one_constant_do_not_overlap() {
    let swapped = |a: &str, b: &str| {
        let def = |name: &str, test: &str| {
            format!(
                "def {name} : Inst<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, PatLeaf<(i32 imm), [{{ return {test}; }}]>:$n)]>;"
            )
        };
        let (a, b) = (def("A", a), def("B", b));
        let files = MemorySources::new().with("old.td", format!("{MINI}{a}{b}"));
        let ran =
            run(&files.with("new.td", format!("{MINI}{b}{a}")), &["diff", "old.td", "new.td"]);
        assert_eq!(ran.err, "");
        ran.status
    };
    let is = |constant: &str| format!("(N->getZExtValue() == {constant})");
    assert_eq!(swapped(&is("1"), &is("2")), Status::Done);
    assert_eq!(swapped(&is("ISD::SETEQ"), &is("ISD::SETNE")), Status::Done);
    for other in ["010", "0x8", "ISD::SETUO", "2 || true"] {
        assert_eq!(swapped(&is("8"), &is(other)), Status::Failed, "{other}");
    }
}

#[test]
fn a_file_that_does_not_load_is_never_the_same() {
    let files = MemorySources::new().with("bad.td", "def X : Missing;").with("empty.td", "");
    for name in ["bad.td", "empty.td", "absent.td"] {
        let ran = run(&files, &["diff", name, name, "--format", "json"]);
        let found: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &found["same"]), (Status::Failed, &json!(false)));
        assert_eq!(found["errors"][1]["side"], "new");
        assert_eq!(run(&files, &["diff", name, name]).out, "");
    }
}

/// Every pair has changed places, and none overlaps. Trying each would take minutes.
#[test]
fn reversing_a_large_table_is_fast() {
    let target = |range: &str| {
        format!(
            "include \"mini.td\"
            def OP : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n)>;
            foreach i = {range} in def : Pat<(sub GPR:$a, (i32 i)), (OP $a, i)>;"
        )
    };
    let files = MemorySources::new().with("mini.td", MINI);
    let files = files.with("up.td", target("1...10000")).with("down.td", target("10000...1"));
    let ran = run(&files, &["diff", "up.td", "down.td"]);
    assert_eq!(ran.out, "The tables mean the same: 10000 patterns.\n", "{}", ran.err);
}

/// The status once `from` is `to`, where `files` hold all the C++ that `fits` and `hasMul` lead to.
#[track_caller]
fn status_with(files: &[(&str, &str)], (from, to): (&str, &str)) -> Status {
    let mini = format!("{MINI}{INTRINSIC}");
    let mut sources = MemorySources::new();
    for (name, text) in [("mini.td", &*mini), ("t.td", TARGET)] {
        sources = sources.with(format!("old/{name}"), text).with(format!("new/{name}"), text);
    }
    assert!(files.iter().any(|it| it.1.contains(from)), "{from}");
    for &(name, text) in files {
        sources = sources.with(format!("old/{name}"), text);
        sources = sources.with(format!("new/{name}"), text.replace(from, to));
    }
    let ran = run(&sources, &["diff", "old/t.td", "new/t.td"]);
    assert_eq!(ran.err, "");
    ran.status
}

#[test]
fn what_sets_a_field_counts() {
    let status = |members: &str, outside: &str| {
        let code = format!("class MiniSubtarget {{ int Level; Set All; {members} }}; {outside}");
        status_with(&[("ISel.cpp", &code)], ("17", "18"))
    };
    let reads = "bool hasMul() const { return Level > All.size(); }";
    for (members, outside) in [
        ("MiniSubtarget() { Level = 17; }", ""),
        ("MiniSubtarget() : Level(17) {}", ""),
        ("MiniSubtarget(int Level) : Level(Level + 17) {}", ""),
        ("void init() { { int Level = 0; } Level = 17; }", ""),
        ("void init();", "void MiniSubtarget::init() { if (Cpu == 17) ++this->Level; }"),
        ("void init() { All.insert(17); }", ""),
        ("void init() { parse(17, Level); }", ""),
        ("void set(int L) { Level = L; }", "void start(MiniSubtarget &S) { S.set(17); }"),
        ("", "int pick() { return 17; } void start(MiniSubtarget &S) { S.Level = pick(); }"),
    ] {
        assert_eq!(status(&format!("{reads} {members}"), outside), Status::Failed, "{members}");
    }
    // TableGen declares these fields, and their getters.
    assert_eq!(status("void init() { HasMul = Cpu > 17; }", ""), Status::Failed);
    assert_eq!(status("void init() { ParseSubtargetFeatures(Cpu, 17); }", ""), Status::Failed);
    let only_reads = format!(
        "{reads} bool other() const {{ return Level == 17; }} void own() {{ int Level = 17; }}"
    );
    assert_eq!(status(&only_reads, "void f() { int Level; Level = 17; }"), Status::Done);
}

#[test]
fn what_is_used_without_its_name_counts() {
    for (code, edit) in [
        (
            "struct R { bool operator()(long V) const { return V < 8; } }; bool fits(long V) { return R()(V); }",
            ("8", "9"),
        ),
        (
            "struct R { long V; }; bool operator<(R A, R B) { return A.V < B.V; } bool fits(long V) { return less(R{V}, R{8}); }",
            ("A.V <", "A.V >"),
        ),
        (
            "enum E { A }; bool operator&(E X, long V) { return V < 8; } bool fits(long V) { return A & V; }",
            ("8", "9"),
        ),
        (
            "struct R { int Lo; int Hi; }; const R Is = {1, 8}; bool fits(long V) { return V < Is.Hi; }",
            ("Lo; int Hi", "Hi; int Lo"),
        ),
        (
            "struct { int Lo, Hi; } Is = {1, 8}; bool fits(long V) { return V < Is.Hi; }",
            ("Lo, Hi", "Hi, Lo"),
        ),
        ("const Range Is(1, 8); bool fits(long V) { return Is.has(V); }", ("8", "9")),
    ] {
        assert_eq!(status_with(&[("ISel.cpp", code)], edit), Status::Failed, "{code}");
    }
}

#[test]
fn an_included_file_counts() {
    let table = |name| {
        format!("int T[] = {{\n#include \"{name}\"\n}}; bool fits(long V) {{ return V == T[0]; }}")
    };
    for (code, name, text) in [
        ("#include \"v.inc\"".to_owned(), "v.inc", "bool fits(long V) { return V < 8; }"),
        (
            "#define F(N, M) bool N(long V) { return V < M; }\n#include \"v.def\"".to_owned(),
            "v.def",
            "F(fits, 8)",
        ),
        (table("v.def"), "v.def", "8,"),
        (table("v.h"), "v.h", "8,"),
    ] {
        assert_eq!(
            status_with(&[("ISel.cpp", &code), (name, text)], ("8", "9")),
            Status::Failed,
            "{code}"
        );
    }
    assert_eq!(status_with(&[("ISel.cpp", ""), ("v.def", "8,")], ("8", "9")), Status::Done);
}

#[test]
fn what_shapes_an_instruction_counts() {
    for field in [
        "usesCustomInserter = 1",
        "hasPostISelHook = 1",
        "Uses = [R1]",
        "Defs = [R1]",
        "Constraints = \"$a = $d\"",
        "Constraints = \"@earlyclobber $d\"",
    ] {
        let found = differences(&[("def SUB", &format!("let {field} in def SUB"))]);
        assert_eq!(found["changed"][0]["causes"][0]["name"], "SUB", "{field}");
    }
    let narrow = "def LO : RegisterClass<\"Mini\", [i32], 32, (add R1)>;
        def SUB : Inst<(outs LO:$d), (ins LO:$a, LO:$b), [(set LO:$d, (sub LO:$a, LO:$b))]>;";
    assert_eq!(counts(&differences(&[("def SUB : RR<sub>;", narrow)])), [0, 0, 1, 0]);
    assert_same(&[("def SUB", "let Size = 8 in def SUB")]);
}

#[test]
fn an_included_file_stands_for_its_backend_and_a_folder_too() {
    let main =
        format!("{MINI}include \"a.td\"\ninclude \"b.td\"\n#ifdef C\ninclude \"c.td\"\n#endif\n");
    let def = |op| {
        format!("def I{op} : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, ({op} GPR:$a))]>;")
    };
    let mut files = MemorySources::new();
    for (side, op) in [("old", "ctpop"), ("copy", "ctpop"), ("new", "ctlz")] {
        for (name, text) in
            [("m", main.clone()), ("a", def(op)), ("b", def("cttz")), ("c", def(op))]
        {
            files = files.with(format!("{side}/{name}.td"), text);
        }
    }
    let diff = |old, new| run(&files, &["diff", old, new]);
    assert_eq!(diff("old/a.td", "copy/a.td").status, Status::Done);
    assert!(diff("old/a.td", "new/a.td").out.contains("1 pattern added, 1 removed"));
    assert_eq!(diff("old/a.td", "old/b.td").status, Status::Failed);
    assert!(diff("old/c.td", "copy/c.td").err.contains("does not read"));
    assert_eq!(run(&files, &["check", "old"]).status, Status::Done);
}
