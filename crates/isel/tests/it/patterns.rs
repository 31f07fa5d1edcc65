//! `isel patterns`.

use isel::{MemorySources, Status};

use crate::{Ran, run};

const BACKEND: &str = r#"include "llvm/Target/Target.td"
def Info : InstrInfo;
def Tiny : Target { let InstructionSet = Info; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Tiny", [i32], 32, (add R0)>;
def HasBits : Predicate<"hasBits()">;
multiclass Inverting<SDNode op> {
  def rr : Instruction, Requires<[HasBits]> {
    let OutOperandList = (outs GPR:$d);
    let InOperandList = (ins GPR:$a, GPR:$b);
    let Pattern = [(set GPR:$d, (op GPR:$a, (not GPR:$b)))];
  }
}
defm ANDN : Inverting<and>;
defm SUBN : Inverting<sub>;
"#;

fn patterns(more: &str, flags: &[&str]) -> Ran {
    let files = MemorySources::new().with("tiny.td", format!("{BACKEND}{more}"));
    run(&files, &[&["patterns", "tiny.td"], flags].concat())
}

#[test]
fn text_shows_where_each_pattern_came_from() {
    insta::assert_snapshot!(patterns("", &["--instruction", "AND*"]).out, @r"
    ANDNrr at tiny.td:8, through Inverting (tiny.td:14)
      written  (set GPR:$d, (and GPR:$a, (not GPR:$b)))
      needs    HasBits
      source   (and:i32 GPR:$a, (xor GPR:$b, -1))
               rank 1, complexity 11
      source   (and:i32 (xor GPR:$b, -1), GPR:$a)
               rank 3, complexity 11, variant
      result   (ANDNrr GPR:$a, GPR:$b)
    ");
}

#[test]
fn a_node_is_found_by_its_name_its_opcode_or_a_fragment() {
    let count = |node| patterns("", &["--format", "llvm", "--node", node]).out.lines().count() / 2;
    assert_eq!(["sub", "ISD::AND", "not", "mul"].map(count), [1, 2, 3, 0]);
}

#[test]
fn an_empty_answer_says_why() {
    assert_eq!(patterns("", &["--node", "mul"]).err, "no pattern matches `mul`\n");
    assert!(patterns("", &["--instruction", "ANDNr"]).err.contains("did you mean `ANDNrr`?"));
}

#[test]
fn json_has_whole_trees() {
    let out = patterns("", &["--format", "json", "--node", "sub"]).out;
    let pattern = &serde_json::from_str::<serde_json::Value>(&out).unwrap()["patterns"][0];
    assert_eq!(pattern["rank"], 2);
    assert_eq!(pattern["conditions"][0], "HasBits");
    assert_eq!(
        pattern["source"]["children"][1]["children"][1],
        serde_json::json!({"kind": "int", "value": -1, "types": ["i32"], "fragments": ["not"]})
    );
}

#[test]
fn types_are_traced_in_a_file_with_a_contradiction() {
    let more = "def : Pat<(mul GPR:$a, i64:$b), (SUBNrr $a, $b)>;";
    let ran = patterns(more, &["--trace-types", "--node", "mul"]);
    assert_eq!(ran.status, Status::Failed);
    assert!(ran.out.ends_with(":$b)\n") && ran.out.contains("{ *:[] }"), "{}", ran.out);
    assert!(ran.err.contains("type-contradiction"));
}
