//! `isel coverage`, on the small target of `listings/corpus/cases`.

use std::collections::HashSet;

use isel::{MemorySources, Status};
use serde_json::{Value, json};

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");

const TARGET: &str = r#"include "mini.td"
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"Subtarget->hasMul()">;
multiclass ALU<SDNode op> {
  def rr : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def ri : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b),
                [(set GPR:$d, (op GPR:$a, ImmLeaf<i32, [{ return secret(Imm); }]>:$b))]>;
}
defm ADD : ALU<add>;
defm : ALU<xor>;
def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (mul GPR:$a, GPR:$b))]>, Requires<[HasMul]>;
foreach twice = [1, 2] in def : Pat<(mul GPR:$a, GPR:$b), (ADDrr $a, $b)>;
"#;

const SELECTOR: &str = "void MiniDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::SUB) {
    ReplaceNode(N, CurDAG->getMachineNode(Mini::MUL, SDLoc(N), MVT::i32, N->getOperand(0), N->getOperand(1)));
    return;
  }
  if (N->getOpcode() == ISD::AND) {
    SDNode *Sum = CurDAG->getNode(ISD::ADD, SDLoc(N), MVT::i32, N->getOperand(0), N->getOperand(1)).getNode();
    ReplaceNode(N, Sum);
    SelectCode(Sum);
    return;
  }
  SelectCode(N);
}";

const MIR: &str = "---
name: f
body: |
  bb.0:
    %0:gpr(s32) = COPY $r1
    %1:gpr(s32) = COPY $r2
    %2:gpr(s32) = G_ADD %0, %1
    %3:gpr(s32) = G_XOR %2, %1
    $r1 = COPY %2(s32)
    LEAVE implicit $r1
...
";

fn dump(node: &str, features: &str) -> String {
    format!(
        "; compiler: function 'f'
; triple: riscv32
; features: {features}
Optimized legalized selection DAG: %bb.0 'f:entry'
SelectionDAG has 7 nodes:
t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
t3: i32 = {node}
t4: ch = CopyToReg t0, Register:i32 %2, t3
"
    )
}

fn coverage(td: &str, args: &str) -> Ran {
    let files = (MemorySources::new()
        .with("mini.td", MINI)
        .with("t.td", td)
        .with("ISel.cpp", SELECTOR))
    .with("add.dag", dump("add t1, t2", "-mul"))
    .with("crlf.dag", format!("\u{feff}{}", dump("add t1, t2", "-mul").replace('\n', "\r\n")))
    .with("secret.dag", dump("add t1, Constant:i32<5>", "-mul"))
    .with("sub.dag", dump("sub t1, t2", "-mul"))
    .with("and.dag", dump("and t1, t2", "-mul"))
    .with("or.dag", dump("or t1, t2", "-mul"))
    .with("with.dag", dump("mul t1, t2", "+mul"))
    .with("without.dag", dump("mul t1, t2", "-mul"))
    .with(
        "nested.dag",
        dump("add t1, t2\nt5: i32 = xor t3, Constant:i32<5>", "-mul").replace("%2, t3", "%2, t5"),
    )
    .with("other.dag", dump("OtherISD::SUM t1, t2", "-mul"))
    .with("done.dag", dump("ADDrr t1, t2", "-mul").replace("Optimized legalized", "Selected"))
    .with("live.mir", MIR.replace("COPY %2", "COPY %3"))
    .with("dead.mir", MIR)
    .with("done.mir", MIR.replace("body:", "selected: true\nbody:"))
    .with("prose.dag", "Not a dump.");
    run(&files, &["coverage", "t.td"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn counted(td: &str, dumps: &str) -> Value {
    let ran = coverage(td, &format!("{dumps} --format json"));
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

/// The line and the count of each pattern for which `field` is not 0.
fn lines(found: &Value, field: &str) -> Value {
    let patterns = found["patterns"].as_array().unwrap().iter().filter(|it| it[field] != 0);
    patterns.map(|it| json!([it["line"], it[field]])).collect()
}

#[test]
fn each_dump_has_its_own_subtarget() {
    let found = counted(TARGET, "add.dag crlf.dag with.dag without.dag");
    assert_eq!(lines(&found, "uses"), json!([[9, 2], [11, 1], [12, 1]]));
    assert_eq!(found["files"], json!([{"file": "t.td", "total": 7, "used": 3, "uses": 4}]));
    let add = json!({"instruction": "ADDrr", "total": 3, "used": 2, "uses": 3, "cxx": 0});
    assert!(found["instructions"].as_array().unwrap().contains(&add));
}

#[test]
fn only_a_decided_choice_of_a_pattern_is_a_use() {
    let found = counted(TARGET, "secret.dag sub.dag or.dag");
    assert_eq!((&found["used"], lines(&found, "undecided")), (&json!(0), json!([[9, 1]])));
    let nodes = &found["nodes"];
    assert_eq!([&nodes["pattern"], &nodes["cxx"], &nodes["unselected"]], [0, 1, 1]);
    let mul = json!({"instruction": "MUL", "total": 1, "used": 0, "uses": 0, "cxx": 1});
    assert!(found["instructions"].as_array().unwrap().contains(&mul));
}

#[test]
fn a_node_that_cxx_passes_to_the_table_is_a_use() {
    let found = counted(TARGET, "and.dag");
    assert_eq!((lines(&found, "uses"), &found["nodes"]["cxx"]), (json!([[9, 1]]), &json!(1)));
}

#[test]
fn identities_are_distinct_and_survive_edits_elsewhere() {
    let ids = |td: &str| -> HashSet<String> {
        let found = counted(td, "add.dag");
        found["patterns"].as_array().unwrap().iter().map(|it| it["id"].to_string()).collect()
    };
    let edited = TARGET.replace("def HasMul", "\n\ndef : Predicate<\"\">;\ndef HasMul");
    let edited = edited.replace("$a", "$rs1").replace("return secret", "/**/ return  secret");
    assert_eq!((ids(TARGET).len(), ids(TARGET)), (7, ids(&edited)));
}

#[test]
fn lcov_has_a_line_for_each_defm_and_a_branch_for_each_pattern() {
    let expected = "TN: SF:t.td BRDA:9,0,0,0 BRDA:9,0,1,1 BRDA:10,0,0,- BRDA:10,0,1,- BRDA:11,0,0,- \
        BRDA:12,0,0,- BRDA:12,0,1,- BRF:7 BRH:1 DA:9,1 DA:10,0 DA:11,0 DA:12,0 LF:4 LH:1 end_of_record ";
    assert_eq!(coverage(TARGET, "add.dag --format lcov").out.replace('\n', " "), expected);
}

#[test]
fn a_bad_dump_gives_an_error_and_no_partial_report() {
    let ran = coverage(TARGET, "add.dag absent.dag prose.dag");
    assert_eq!((ran.status, &*ran.out), (Status::Failed, ""));
    assert!(ran.err.contains("absent.dag") && ran.err.contains("prose.dag"), "{}", ran.err);
    assert_eq!(coverage(TARGET, "--list").status, Status::Usage);
}

#[test]
fn a_node_that_another_choice_would_cover_is_undecided() {
    // Both choices for the `xor` leave the `add`.
    assert_eq!(lines(&counted(TARGET, "nested.dag"), "uses"), json!([[9, 1]]));
    let td = format!(
        "{TARGET}def : Pat<(xor (add GPR:$a, GPR:$b), imm), (MUL $a, $b)>;
        let AddedComplexity = 9 in
        def : Pat<(xor GPR:$a, ImmLeaf<i32, [{{ return hidden(Imm); }}]>:$b), (ADDri $a, imm:$b)>;"
    );
    let found = counted(&td, "nested.dag");
    assert_eq!((&found["used"], &found["nodes"]["undecided"]), (&json!(0), &json!(2)));
}

#[test]
fn a_dead_instruction_is_not_selected() {
    let td =
        format!("{TARGET}let isReturn = 1, isTerminator = 1 in def LEAVE : Inst<(outs), (ins)>;");
    assert_eq!(lines(&counted(&td, "live.mir"), "uses"), json!([[9, 1], [10, 1]]));
    assert_eq!(lines(&counted(&td, "dead.mir"), "uses"), json!([[9, 1]]));
}

#[test]
fn a_dump_that_the_selector_would_not_be_given_is_refused() {
    for (dump, why) in [
        ("other.dag", "is for Other"),
        ("done.dag", "selected already"),
        ("done.mir", "selected already"),
    ] {
        let ran = coverage(TARGET, &format!("add.dag {dump}"));
        assert_eq!((ran.status, &*ran.out), (Status::Failed, ""));
        assert!(ran.err.contains(why), "{}", ran.err);
    }
}
