//! `Workspace::hover`: what a name is, at the place where it is written.

use std::path::Path;

use isel::workspace::{Hover, HoverFact, TdFile};
use isel::{MemorySources, Workspace};

const BASE: &str = r#"
include "llvm/Target/Target.td"
def Info : InstrInfo;
def T : Target { let InstructionSet = Info; }
let Namespace = "T" in { def X0 : Register<"x0">; def F0 : Register<"f0">; }
def GPR : RegisterClass<"T", [i32], 32, (add X0)>;
def FPR : RegisterClass<"T", [f32], 32, (add F0)>;
class Inst<dag o, dag i, list<dag> p = []> : Instruction {
  let Namespace = "T"; let OutOperandList = o; let InOperandList = i; let Pattern = p;
}
class Binary<SDNode op, RegisterClass RC>
    : Inst<(outs RC:$d), (ins RC:$a, RC:$b), [(set RC:$d, (op RC:$a, RC:$b))]>;
"#;

fn workspace(text: &str) -> Workspace {
    Workspace::new(MemorySources::new().with("base.td", BASE).with("main.td", text))
}

/// What is said of the name after `^`, which is in `text` or else in `place`, a piece of `BASE`.
fn hover_in(text: &str, place: &str) -> Option<Hover> {
    let text = format!("include \"base.td\"\n{text}");
    let (path, offset) = match text.find('^') {
        Some(offset) => ("main.td", offset),
        None => ("base.td", BASE.find(&place.replace('^', ""))? + place.find('^')?),
    };
    let workspace = workspace(&text.replace('^', ""));
    workspace.hover(&TdFile::new("main.td"), Path::new(path), offset).value
}

fn hover(text: &str) -> Hover {
    hover_in(text, "").unwrap()
}

fn types(names: &[&str]) -> Vec<HoverFact> {
    vec![HoverFact::Types(names.iter().map(|&it| it.to_owned()).collect())]
}

#[test]
fn a_word_is_explained_unless_the_name_means_something_else_there() {
    let word = hover("def f : PatFrag<(^ops node:$v), (not node:$v)>;");
    assert!(word.summary.contains("parameter list"), "{word:?}");
    assert_eq!(word.topic, Some("ops"));
    assert!(
        hover("class C<dag ops> { dag D = ^ops; }").summary.contains("parameter of the class `C`")
    );
    assert!(hover("def R { int imm = 1; int N = ^imm; }").summary.contains("field of `R`"));
    assert!(
        hover("foreach set = [1] in def : Register<\"r\" # ^set>;").summary.contains("`foreach`")
    );
    assert_eq!(hover("def glue; def R { dag D = (^glue); }").topic, None);
    assert!(hover_in("", "(^add X0)").unwrap().summary.contains("registers"));
}

#[test]
fn comments_strings_and_code_have_no_names() {
    for text in ["// ^ops", "/* /* */ ^ops */", "defvar s = \"^ops\";", "defvar c = [{ ^ops }];"] {
        assert_eq!(hover_in(text, ""), None, "{text}");
    }
}

#[test]
fn a_fragment_is_expanded_all_the_way_and_shows_its_test() {
    let found = hover(
        "def nand : PatFrag<(ops node:$a, node:$b), (not (and node:$a, node:$b)), [{ return ok; }]>;
         def N : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (^nand GPR:$a, 1))]>;",
    );
    let expansion = HoverFact::Expansion(vec!["(xor (and node:$a, node:$b), -1)".into()]);
    assert_eq!(found.facts, [expansion, HoverFact::Test("return ok;".into())]);
}

#[test]
fn an_operand_has_the_types_of_its_own_place() {
    let both = "def ADD : Binary<add, GPR>; def FADD : Binary<fadd, FPR>;";
    assert_eq!(hover_in(both, "(op RC:^$a").unwrap().facts, types(&["f32", "i32"]));
    assert_eq!(
        hover_in("def FADD : Binary<fadd, FPR>;", "(outs RC:^$d").unwrap().facts,
        types(&["f32"])
    );
    let pats =
        "def : Pat<(sub GPR:$a, 1), (ADD $a, $a)>; def : Pat<(fneg FPR:$a), (FADD $a, ^$a)>;";
    assert_eq!(hover(&format!("{both} {pats}")).facts, types(&["f32"]));
}

#[test]
fn an_operand_that_inference_never_saw_has_no_type() {
    assert_eq!(hover_in("", "(op RC:^$a").unwrap().facts, []);
    let add = "def ADD : Binary<add, GPR>;";
    for text in [
        "def NOP : Inst<(outs), (ins GPR:^$a)>;",
        "def f : PatFrag<(ops node:$a), (not node:^$a)>; def : Pat<(f GPR:$a), (ADD $a, $a)>;",
        "def : Pat<(null_frag GPR:^$a), (ADD $a, $a)>;",
        "def : Pat<(fneg GPR:^$a), (ADD $a, $a)>;",
    ] {
        assert_eq!(hover(&format!("{add} {text}")).facts, [], "{text}");
    }
}

#[test]
fn a_pattern_with_no_name_is_shown_at_its_class_with_its_rank() {
    let found =
        hover("def ADD : Binary<add, GPR>; def : ^Pat<(not GPR:$a), (ADD GPR:$a, GPR:$a)>;");
    let (source, result) = ("(xor:i32 GPR:$a, -1)".into(), "(ADD GPR:$a, GPR:$a)".into());
    assert_eq!(found.facts, [HoverFact::Pattern { source, result, rank: 1, complexity: 8 }]);
}

#[test]
fn a_defm_and_a_def_in_its_multiclass_name_what_they_make() {
    let made = |names: &[&str]| [HoverFact::Records(names.iter().map(|&it| it.into()).collect())];
    assert_eq!(
        hover("multiclass M { def a; def b; } defm ^P : M; defm Q : M;").facts,
        made(&["Pa", "Pb"])
    );
    assert_eq!(
        hover("multiclass M { def ^a; def b; } defm P : M; defm Q : M;").facts,
        made(&["Pa", "Qa"])
    );
}

#[test]
fn a_definition_is_found_in_another_file_even_if_nothing_loads() {
    for text in
        ["include \"base.td\" defvar c = GPR;", "include \"base.td\" def : Oops<(; defvar c = GPR;"]
    {
        let offset = text.find("PR").unwrap();
        let report = workspace(text).hover(&TdFile::new("main.td"), Path::new("main.td"), offset);
        assert_eq!(report.has_errors(), text.contains("Oops"));
        let found = report.value.unwrap();
        assert_eq!(report.map.text(found.span), "GPR");
        assert_eq!(report.map.location(found.definition.unwrap()).unwrap().short(), "base.td:6");
        assert_eq!(found.facts, [HoverFact::Definition(BASE.lines().nth(5).unwrap().into())]);
    }
}

#[test]
fn text_that_is_cut_off_anywhere_still_gets_answers_in_its_own_bounds() {
    let text = "class C<int n = 1> { int é = !foldl(0, [n], a, b, a); } foreach i = [1] in def X#i : C<i>; \
                multiclass M<dag d> { defvar v = (d:$x node:$y); defm : M<v.f>; } /* \"";
    let mut answers = 0;
    for (cut, _) in text.char_indices() {
        for part in [&text[..cut], &text[cut..]] {
            let file = TdFile::new("main.td");
            let report = workspace(part).hovers(&file, &file.path, 0..usize::MAX);
            assert!(report.value.iter().all(|it| !report.map.text(it.span).is_empty()), "{part}");
            answers += report.value.len();
        }
    }
    assert!(answers > text.len());
}

#[test]
fn a_leaf_shows_its_test_without_comments_and_its_transform() {
    let facts = |leaf: &str| {
        let low = "def LO : SDNodeXForm<imm, [{ return low(N); // Half.\n }]>;";
        hover(&format!("{low} def ^leaf : {leaf};")).facts[1..].to_vec()
    };
    let code = "[{ // Why.\n return /* so */\n is(\"a//b\"); }]";
    let test = HoverFact::Test("return is(\"a//b\");".into());
    let both = [test, HoverFact::Transform("LO: return low(N);".into())];
    assert_eq!(facts(&format!("PatLeaf<(i32 imm), {code}, LO>")), both);
    assert_eq!(facts(&format!("ImmLeaf<i32, {code}, LO>")), both);
    let long = facts(&format!("ImmLeaf<i32, [{{ return {}1; }}]>", "Imm && ".repeat(99)));
    assert!(matches!(&long[..], [HoverFact::Test(it)] if it.ends_with('…')), "{long:?}");
}

#[test]
fn a_commutative_node_says_so() {
    let own = "def own : SDNode<\"T::OWN\", SDTIntBinOp, [SDNPCommutative]>;";
    for (node, commutes) in [("add", true), ("mul", true), ("own", true), ("sub", false)] {
        let found = hover(&format!("{own} def I : Binary<^{node}, GPR>;"));
        assert_eq!(found.summary.contains("It commutes"), commutes, "{found:?}");
    }
}
