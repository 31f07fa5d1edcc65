//! `isel select` and `isel why`, on the small target of `listings/corpus/cases`. The book's listings
//! show many more answers, and the harness holds each to its stored output.

use isel::{MemorySources, Status};
use serde_json::{Value, json};

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");
const SPLAT: &str = include_str!("../../../../listings/corpus/cases/splat-load.td");

const TARGET: &str = r#"include "mini.td"
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def tiny : ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;
def odd : ImmLeaf<i32, [{ return secret(Imm); }]>;
class RR<SDNode op> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
class RI<SDNode op, PatFrag kind> : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b), [(set GPR:$d, (op GPR:$a, kind:$b))]>;
def ADD : RR<add>;
def PLUS : RR<add>;
def SHL : RR<shl>;
def XOR : RR<xor>;
def MUL : RR<mul>, Requires<[HasMul]>;
def ADDI : RI<add, tiny>;
def XORI : RI<xor, odd>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, imm:$n)]>;
def SHADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), [(set GPR:$d, (add (shl GPR:$a, GPR:$b), GPR:$c))]>;
def ROT : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), [(set GPR:$d, (rotl GPR:$a, (i32 timm:$n)))]>;
def NOP : Inst<(outs), (ins)>;
"#;

const INPUTS: &str = "t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
";

fn isel(td: &str, nodes: &str, command: &str) -> Ran {
    let files = MemorySources::new().with("mini.td", MINI).with("t.td", td);
    let old = td.replace("def SHADD", "// def SHADD");
    let files = files.with("old.td", old).with("t.dag", format!("{INPUTS}{nodes}"));
    let mut args: Vec<_> = command.split(' ').collect();
    args.splice(1..1, ["t.td", "t.dag"]);
    run(&files, &args)
}

/// The answer of `why`, on one line.
fn why(td: &str, nodes: &str, flags: &str) -> String {
    let ran = isel(td, nodes, format!("why {flags}").trim());
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn json_has_the_promised_shape() {
    let ran = isel(
        TARGET,
        "t3: i32 = add t1, t2\nt4: i32 = xor t3, Constant:i32<9>",
        "select --format json",
    );
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        report["blocks"][0]["decisions"],
        json!([
            {"node": "t4", "opcode": "XORI", "decided": false, "pattern": "t.td:14", "needs": ["odd"], "otherwise": ["XOR"], "covers": ["t4"],
             "causes": [{"place": "t.td:5", "reason": "`secret` is not modelled"}]},
            {"node": "t3", "opcode": "ADD", "decided": true, "pattern": "t.td:8", "covers": ["t3"]},
        ])
    );
}

#[test]
fn a_node_with_no_pattern_fails_and_the_rest_is_printed() {
    let ran = isel(TARGET, "t3: i32 = add t1, t2\nt4: i32 = mul t3, t1", "select");
    assert_eq!(ran.status, Status::Failed);
    assert!(ran.out.contains("t3: i32 = ADD t1, t2"), "{}", ran.out);
    insta::assert_snapshot!(ran.err);
    assert_eq!(
        isel(TARGET, "t3: i32 = add t1, t2\nt4: i32 = mul t3, t1", "select --mattr +mul").status,
        Status::Done
    );
}

#[test]
fn trace_baseline_and_dot() {
    let nodes = "t3: i32 = shl t1, t2\nt4: i32 = add t2, t3";
    insta::assert_snapshot!(
        isel(TARGET, nodes, "select --trace").out
            + &isel(TARGET, nodes, "select --baseline old.td").out
    );
    let dot = isel(TARGET, nodes, "select --format dot").out;
    assert!(dot.starts_with("digraph") && dot.contains("shl") && dot.contains("SHADD"), "{dot}");
}

#[test]
fn why_names_each_kind_of_cause() {
    let sum = "t3: i32 = add t1, t2";
    let shifted = "t3: i32 = shl t1, t2\nt4: i32 = add t3, t2";
    for (nodes, flags, wanted) in [
        (sum, "--node t3", "PLUS (t.td:9): complexity, cost and size are equal"),
        (sum, "--instruction PLUS", "is outranked by ADD (t.td:8)"),
        (sum, "--instruction ADD", "ADD is selected for 1 node"),
        (sum, "--instruction SHADD", "wants `shl`, and finds `CopyFromReg`"),
        (sum, "--instruction NOP", "No pattern gives NOP"),
        (sum, "--node t1", "it needs no instruction"),
        (shifted, "--node t3:", "t3 is never selected on its own"),
        (shifted, "--instruction SHL", "SHADD (t.td:16) absorbs the node"),
        ("t3: i32 = add t1, Constant:i32<99>", "--instruction ADDI", "Imm = 99"),
        ("t3: i32 = mul t1, t2", "", "needs `HasMul`, which this subtarget lacks (`--mattr +mul`)"),
        (
            "t3: i32 = shl t1, Constant:i32<5>",
            "--instruction MUL",
            "turns a multiplication by a power of two into a shift",
        ),
        ("t3: i32 = rotl t1, Constant:i32<5>", "", "write `imm` or an `ImmLeaf`"),
        ("t3: i32 = xor t1, Constant:i32<5>", "--node t3", "`--assume odd=true`"),
        ("t3: i32 = sub t1, t2", "", "no pattern has `sub` at its root"),
        ("t3: i32 = sub t1, t2\nt4: i64 = add t3, t3", "", "wants the type i32, and t4 is i64"),
    ] {
        let answer = why(TARGET, nodes, flags);
        assert!(
            answer.contains(wanted),
            "why {flags} on {nodes}\nshould say: {wanted}\nsays: {answer}"
        );
    }
}

#[test]
fn a_load_that_feeds_every_lane_is_not_folded() {
    let lanes = ["t3"; 16].join(", ");
    let alone = format!(
        "t3: i32,ch = load<(load (s8)), anyext from i8> t0, t1, undef:i32\nt4: v16i8 = BUILD_VECTOR {lanes}"
    );
    let shared = format!(
        "{alone}\nt5: ch = CopyToReg t3:1, Register:i32 $r0, t3\nt6: ch = CopyToReg t5, Register:v16i8 $v0, t4"
    );
    for (nodes, uses) in [(alone, "16 uses, all by t4"), (shared, "17 uses, by t4 and t5")] {
        assert_eq!(isel(SPLAT, &nodes, "select").status, Status::Failed);
        let answer = why(SPLAT, &nodes, "--node t4");
        for wanted in [uses, "LLVM counts uses, not users", "OPC_EmitMergeInputChains"] {
            assert!(answer.contains(wanted), "should say: {wanted}\nsays: {answer}");
        }
    }
}

#[test]
fn a_name_that_names_nothing_is_an_error() {
    for (flags, wanted) in [
        ("--instruction ADDJ", "did you mean `ADD"),
        ("--node t99", "the dump has no node `t99`"),
        ("--function f", "the dump has no function `f`"),
    ] {
        let ran = isel(TARGET, "t3: i32 = add t1, t2", &format!("why {flags}"));
        assert_eq!(ran.status, Status::Failed);
        assert!(ran.err.contains(wanted), "{}", ran.err);
    }
}
