//! `isel gaps`, on the small target of `listings/corpus/cases` with a lowering of its own.

use isel::{MemorySources, Status};
use serde_json::Value;

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");

const TARGET: &str = r#"include "mini.td"
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def Secret : Predicate<"secret()">;
class RR<SDPatternOperator op> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
def ADD : RR<add>;
def SLT : RR<setlt>;
def MUL : RR<mul>, Requires<[HasMul]>;
def XOR : RR<xor>, Requires<[Secret]>;
def SHLI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), [(set GPR:$d, (shl GPR:$a, (i32 imm:$n)))]>;
def LB : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (sextloadi8 GPR:$a))]>;
def NOP : Inst<(outs), (ins)>;
"#;

fn isel(td: &str, cxx: &str, flags: &[&str]) -> Ran {
    let files = MemorySources::new().with("mini.td", MINI).with("t.td", format!("{TARGET}{td}"));
    run(&files.with("t.cpp", cxx), &[&["gaps", "t.td"], flags].concat())
}

fn lowering(statements: &str) -> String {
    format!(
        "MiniTargetLowering::MiniTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {{
           addRegisterClass(MVT::i32, &Mini::GPRRegClass);
           {statements}
         }}"
    )
}

fn json(td: &str, cxx: &str, flags: &[&str]) -> Value {
    let ran = isel(td, cxx, &[&["--format=json"], flags].concat());
    assert_eq!(ran.status, Status::Done, "{}{}", ran.err, ran.out);
    serde_json::from_str(&ran.out).unwrap()
}

/// The entry of a list for `sextload from i8`, or for `mul`.
fn entry<'v>(report: &'v Value, list: &str, name: &str) -> Option<&'v Value> {
    let (operation, variant) = name.split_once(' ').map_or((name, None), |it| (it.0, Some(it.1)));
    let mut all = report[list].as_array().unwrap().iter();
    all.find(|it| it["operation"] == operation && it["variant"].as_str() == variant)
}

fn is_gap(report: &Value, name: &str) -> bool {
    entry(report, "gaps", name).is_some()
}

#[test]
fn each_table_has_its_gaps() {
    let report = json("", &lowering(""), &[]);
    for name in ["sub", "atomic_fence", "sextload from i16", "truncstore to i8", "setcc setgt"] {
        assert!(is_gap(&report, name), "{name}");
    }
    // Selected, and then expanded by default.
    for name in ["add", "sextload from i8", "setcc setlt", "smin"] {
        assert!(!is_gap(&report, name), "{name}");
    }
    assert_eq!(entry(&report, "gaps", "atomic_fence").unwrap()["type"], Value::Null);
}

#[test]
fn the_actions_that_it_offers_close_every_gap() {
    let start =
        "setMaxAtomicSizeInBitsSupported(32); addRegisterClass(MVT::f32, &Mini::GPRRegClass);
                 addRegisterClass(MVT::v4i32, &Mini::GPRRegClass);";
    let report = json("", &lowering(start), &[]);
    let undecided = report["undecided"].as_array().unwrap();
    assert!(!undecided.iter().any(|it| it["why"].as_str().unwrap().contains("no DAG")));
    // An expansion may make another node: with `srem` expanded, `sdivrem` can arrive.
    let (mut statements, mut report) = (start.to_owned(), report.clone());
    for _ in 0..2 {
        let gaps = report["gaps"].as_array().unwrap();
        statements.extend(gaps.iter().map(|it| it["action"].as_str().unwrap()));
        report = json("", &lowering(&statements), &[]);
    }
    assert_eq!(report["gaps"], Value::Array(vec![]));
    assert_eq!(report["cycles"], Value::Array(vec![]));
}

#[test]
fn the_pattern_that_it_offers_closes_a_gap() {
    let report = json("", &lowering(""), &[]);
    for (name, result) in [
        ("sub", "ADD $a, $b"),
        ("setcc setgt", "SLT $b, $a"),
        ("zextload from i16", "LB $a"),
        ("sext_inreg from i8", "ADD $a, $a"),
        ("atomic_fence", "NOP"),
    ] {
        let pattern = entry(&report, "gaps", name).unwrap()["pattern"].as_str().unwrap();
        assert!(!is_gap(&json(&pattern.replace('…', result), &lowering(""), &[]), name), "{name}");
    }
}

#[test]
fn a_pattern_for_constants_or_for_another_subtarget_leaves_a_gap() {
    let report = json("", &lowering(""), &[]);
    assert_eq!(entry(&report, "gaps", "shl").unwrap()["near"]["at"], "t.td:10");
    assert_eq!(entry(&report, "gaps", "mul").unwrap()["near"]["needs"], "HasMul");
    assert!(!is_gap(&json("", &lowering(""), &["--mattr=+mul"]), "mul"));
}

#[test]
fn a_case_in_select_closes_a_gap() {
    let select = "void MiniDAGToDAGISel::Select(SDNode *N) {
        if (N->getOpcode() == ISD::SUB)
          return ReplaceNode(N, CurDAG->getMachineNode(Mini::ADD, SDLoc(N), MVT::i32, N->getOperand(0), N->getOperand(1)));
        SelectCode(N);
      }";
    let report = json("", &(lowering("") + select), &[]);
    assert!(!is_gap(&report, "sub") && entry(&report, "undecided", "sub").is_none());
    assert!(is_gap(&report, "or"));
}

#[test]
fn what_cannot_arrive_is_left_out_or_set_apart() {
    let report = json("", &lowering(""), &[]);
    for name in ["atomic_swap", "sdivrem", "truncstore to i1"] {
        assert!(!is_gap(&report, name), "{name}");
    }
    let more = lowering(
        "setMaxAtomicSizeInBitsSupported(32); setOperationAction(ISD::SREM, MVT::i32, Expand);
         setMinimumJumpTableEntries(UINT_MAX);",
    );
    let report = json("", &more, &[]);
    assert!(is_gap(&report, "atomic_swap") && is_gap(&report, "atomic_load_usub_sat"));
    assert!(is_gap(&report, "sdivrem") && !is_gap(&report, "br_jt"));
    let hook =
        "int MiniTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const { return 1; }";
    let report = json("", &(more + hook), &[]);
    assert!(!is_gap(&report, "atomic_swap") && entry(&report, "doubtful", "atomic_swap").is_some());
}

#[test]
fn a_loop_over_every_opcode_is_followed() {
    let all = "for (unsigned Op = 0; Op < ISD::BUILTIN_OP_END; ++Op)
                 if (Op != ISD::ADD && getOperationAction(Op, MVT::i32) == Legal)
                   setOperationAction(Op, MVT::i32, Expand);";
    let report = json("", &lowering(all), &[]);
    assert!(!is_gap(&report, "sub"));
    assert_eq!(report["undecided"], Value::Array(vec![]));
}

#[test]
fn what_was_not_evaluated_is_counted() {
    let unknown = "if (secret()) setOperationAction(ISD::SUB, MVT::i32, Expand);
                   if (secret()) setTruncStoreAction(MVT::i32, MVT::i8, Expand);
                   setOperationAction(ISD::SMULFIX, MVT::i32, Legal);";
    let report = json("", &lowering(unknown), &[]);
    for name in ["sub", "truncstore to i8", "xor", "smulfix"] {
        assert!(entry(&report, "undecided", name).is_some() && !is_gap(&report, name), "{name}");
    }
    assert!(isel("", &lowering(unknown), &[]).out.contains("6 not evaluated"));

    let included =
        "\n#define OP(X) setOperationAction(X, MVT::i32, Custom);\n#include \"ops.def\"\n";
    assert!(entry(&json("", &lowering(included), &[]), "undecided", "sub").is_some());
}

#[test]
fn with_no_lowering_there_is_no_verdict() {
    let ran = isel("", "", &[]);
    assert_eq!(ran.status, Status::Failed);
    assert!(ran.out.contains("was not found") && ran.out.contains("Nothing was evaluated"));
}

#[test]
fn bad_input_is_an_error() {
    for (td, flags) in [("def X : Missing;", &[][..]), ("", &["--mattr=+missing"])] {
        let ran = isel(td, &lowering(""), flags);
        assert_eq!((ran.status, &*ran.out), (Status::Failed, ""));
        assert!(ran.err.starts_with("error"), "{}", ran.err);
    }
}

#[test]
fn of_two_that_expand_into_each_other_one_stays() {
    let set = |operation: &str, action: &str| {
        let ty = if operation == "BRCOND" { "Other" } else { "i32" };
        format!("setOperationAction(ISD::{operation}, MVT::{ty}, {action});")
    };
    let advice = |statements: &str, operation: &str| {
        let report = json("", &lowering(statements), &[]);
        let mut gaps = report["gaps"].as_array().unwrap().iter();
        gaps.find(|it| it["opcode"] == format!("ISD::{operation}")).unwrap()["action"].clone()
    };
    for (a, b) in [("SELECT", "SELECT_CC"), ("BRCOND", "BR_CC")] {
        for (one, other) in [(a, b), (b, a)] {
            assert_eq!(advice(&set(one, "Expand"), other), set(other, "Custom"));
            assert_eq!(advice(&set(one, "Custom"), other), set(other, "Expand"));
        }
    }
    assert_eq!(advice(&set("SETCC", "Expand"), "SELECT_CC"), set("SELECT_CC", "Custom"));
    for (a, b) in [("SELECT", "SELECT_CC"), ("SETCC", "SELECT_CC"), ("BRCOND", "BR_CC")] {
        let both = lowering(&(set(a, "Expand") + &set(b, "Expand")));
        let cycle = json("", &both, &[])["cycles"][0].clone();
        assert_eq!(cycle[0]["action"], set(a, "Custom"));
        assert_eq!(cycle[1]["set_at"], "t.cpp:3");
        assert!(isel("", &both, &[]).out.contains("1 pair expanded both ways"));
    }
}

#[test]
fn the_commonest_cause_of_doubt_is_shown_once_with_its_place() {
    let out = isel("", &lowering("setOperationAction(ISD::ROTRR, MVT::i32, Expand);"), &[]).out;
    let lines: Vec<_> = out.lines().filter(|it| it.contains("ROTRR")).collect();
    assert!(matches!(lines[..], [only] if only.ends_with("(t.cpp:3)")), "{out}");
}

#[test]
fn a_folder_or_an_included_file_stands_for_its_backend() {
    let files = MemorySources::new()
        .with("b/mini.td", MINI)
        .with("b/t.td", format!("{TARGET}include \"part.td\""))
        .with("b/part.td", "def SUB : RR<sub>;")
        .with("b/t.cpp", lowering(""));
    let whole = run(&files, &["gaps", "b/t.td"]);
    for path in ["b", "b/part.td"] {
        let ran = run(&files, &["gaps", path]);
        assert_eq!((ran.status, &ran.out), (Status::Done, &whole.out), "{}", ran.err);
    }
}

#[test]
fn it_says_what_it_took_for_granted() {
    let err = isel("", &lowering(""), &["--assume=Nope=true", "--assume=Secret=true"]).err;
    for text in ["no `Select()`", "the default processor", "nothing asked about `Nope`"] {
        assert!(err.contains(text), "{err}");
    }
    assert!(!err.contains("Secret"), "{err}");
    assert!(entry(&json("", &lowering(""), &[]), "undecided", "frameindex").is_some());

    let cxx = lowering("") + "void MiniDAGToDAGISel::Select(SDNode *N) { SelectCode(N); }";
    assert!(is_gap(&json("", &cxx, &[]), "frameindex"));
    assert_eq!(isel("", &cxx, &["--mattr=+mul"]).err, "");
}
