//! The backend's own selector, run around the table: `Select()`, its passes over a block, the
//! constructor of its `TargetLowering`, and GlobalISel's `select()`.

use isel::{MemorySources, Status};
use serde_json::{Value, json};

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");

const TARGET: &str = r#"include "mini.td"
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def Integers : RegisterBank<"Int", [GPR]>;
class RR<SDNode op> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
def ADD : RR<add>;
def SHL : RR<shl>;
def XOR : RR<xor>;
def FADD : Inst<(outs VEC:$d), (ins VEC:$a, VEC:$b), [(set v4f32:$d, (fadd v4f32:$a, v4f32:$b))]>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, imm:$n)]>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n)>;
def MOVE : Inst<(outs GPR:$d), (ins GPR:$a)>;
"#;

const INPUTS: &str = "t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
";

fn isel(cpp: &str, input: &str, command: &str) -> Ran {
    let files = [("mini.td", MINI), ("t.td", TARGET), ("MiniISel.cpp", cpp), ("input", input)];
    let files = files.into_iter().fold(MemorySources::new(), |all, it| all.with(it.0, it.1));
    let mut args: Vec<_> = command.split(' ').collect();
    args.splice(1..1, ["t.td", "input"]);
    run(&files, &args)
}

#[track_caller]
fn block(cpp: &str, input: &str, flags: &str) -> Value {
    let ran = isel(cpp, input, format!("select --format json {flags}").trim());
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    serde_json::from_str::<Value>(&ran.out).unwrap()["blocks"][0].take()
}

/// What it prints, if every decision is decided.
#[track_caller]
fn decided(cpp: &str, input: &str, flags: &str) -> String {
    let block = block(cpp, input, flags);
    assert!(
        block["decisions"].as_array().unwrap().iter().all(|it| it["decided"] == true),
        "{block}"
    );
    block["selected"].as_str().unwrap().to_owned()
}

fn dag(nodes: &str) -> String {
    format!("{INPUTS}{nodes}\nt9: ch = CopyToReg t0, Register:i32 %2, t3\n")
}

/// A `Select()` that has `body` for an `add`.
fn on_add(body: &str) -> String {
    format!(
        "void MiniDAGToDAGISel::Select(SDNode *N) {{
           SDLoc DL(N);
           if (N->getOpcode() == ISD::ADD) {{
             {body}
           }}
           SelectCode(N);
         }}"
    )
}

const TAKES_CONSTANTS: &str = "if (auto *C = dyn_cast<ConstantSDNode>(N->getOperand(1))) {
    SDValue Amount = CurDAG->getTargetConstant(C->getZExtValue() * 2, DL, MVT::i32);
    ReplaceNode(N, CurDAG->getMachineNode(Mini::ADDI, DL, MVT::i32, N->getOperand(0), Amount));
    return;
  }";

#[test]
fn select_comes_before_a_pattern_that_matches() {
    let (cpp, input) = (on_add(TAKES_CONSTANTS), dag("t3: i32 = add t1, Constant:i32<4>"));
    let selected = decided(&cpp, &input, "");
    assert!(
        selected.contains("ADDI t1, TargetConstant:i32<8>") && !selected.contains("LI"),
        "{selected}"
    );
    assert!(decided(&cpp, &dag("t3: i32 = add t1, t2"), "").contains("ADD t1, t2"));
    assert!(decided(&cpp, &input, "--assume Select=false").contains("LI"));

    let why = isel(&cpp, &input, "why --instruction ADD").out;
    assert!(why.contains("Select") && why.contains("MiniISel.cpp:6"), "{why}");
}

#[test]
fn the_table_selects_what_select_makes() {
    let cpp = on_add(
        "SDValue Flipped = CurDAG->getNode(ISD::XOR, DL, MVT::i32, N->getOperand(1), N->getOperand(0));
         ReplaceNode(N, Flipped.getNode());
         SelectCode(Flipped.getNode());
         return;",
    );
    assert!(decided(&cpp, &dag("t3: i32 = add t1, t2"), "").contains("XOR t2, t1"));
}

#[test]
fn edits_are_taken_back_where_the_rest_cannot_be_run() {
    let cpp = on_add(
        "ReplaceNode(N, CurDAG->getMachineNode(Mini::MOVE, DL, MVT::i32, N->getOperand(0)));
         finishElsewhere();
         return;",
    );
    let block = block(&cpp, &dag("t3: i32 = add t1, t2"), "");
    let add = block["decisions"].as_array().unwrap().iter().find(|it| it["node"] == "t3").unwrap();
    assert_eq!(
        (&add["decided"], &add["causes"][0]["place"]),
        (&json!(false), &json!("MiniISel.cpp:5"))
    );
    assert!(add["causes"][0]["reason"].as_str().unwrap().contains("finishElsewhere"), "{add}");
    assert!(!block["selected"].as_str().unwrap().contains("MOVE"));
}

#[test]
fn an_unknown_condition_matters_only_if_its_branches_differ() {
    let input = dag("t3: i32 = add t1, t2");
    assert!(decided(&on_add("if (secret()) { int Unused = 1; }"), &input, "").contains("ADD"));
    let differs = on_add(
        "if (secret()) { CurDAG->SelectNodeTo(N, Mini::MOVE, MVT::i32, N->getOperand(0)); return; }",
    );
    assert!(
        block(&differs, &input, "")["decisions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["decided"] == false)
    );
}

#[test]
fn a_select_that_would_break_llc_is_undecided_with_the_cause() {
    let moved =
        |from| format!("ReplaceNode(N, CurDAG->getMachineNode(Mini::MOVE, DL, MVT::i32, {from}));");
    let generic = "ReplaceNode(N, CurDAG->getNode(ISD::SUB, DL, MVT::i32, N->getOperand(0), N->getOperand(1)).getNode()); return;";
    for (body, cause) in [
        ("return;".to_owned(), "leaves `add` unselected"),
        (generic.to_owned(), "leaves `sub` unselected"),
        (moved("N->getOperand(0)"), "has been deleted"),
        (moved("SDValue(N, 0)") + " return;", "a cycle"),
        ("CurDAG->RemoveDeadNode(N); return;".to_owned(), "still has users"),
        ("(".to_owned(), "syntax error"),
    ] {
        let decisions =
            block(&on_add(&body), &dag("t3: i32 = add t1, t2"), "")["decisions"].to_string();
        assert!(
            decisions.contains(cause) && decisions.contains("\"decided\":false"),
            "{body}: {decisions}"
        );
    }
}

#[test]
fn a_backslash_carries_a_comment_on() {
    assert!(
        decided(&on_add("// no \\\n return;\n"), &dag("t3: i32 = add t1, t2"), "").contains("ADD")
    );
}

#[test]
fn a_node_with_no_record_and_no_namespace_meets_its_case() {
    let cpp = "namespace MiniISD { enum { FIRST_NUMBER = ISD::BUILTIN_OP_END, TWIRL }; }\n"
        .to_owned()
        + &on_add("CurDAG->SelectNodeTo(N, Mini::MOVE, MVT::i32, N->getOperand(0)); return;")
            .replace("ISD::ADD", "MiniISD::TWIRL");
    assert!(decided(&cpp, &dag("t3: i32 = TWIRL t1"), "").contains("MOVE t1"));
}

#[test]
fn a_function_s_features_count_only_if_the_backend_reads_them() {
    let input = format!(
        "; compiler: function 'f'\n; features: +mul\n; machine: default\n\nOptimized legalized selection DAG: %bb.0 'f:entry'\n{}",
        dag("t3: i32 = add t1, t2")
    );
    let select = on_add(
        "if (Subtarget->hasMul()) { CurDAG->SelectNodeTo(N, Mini::MOVE, MVT::i32, N->getOperand(0)); return; }",
    );
    let with = |body| {
        decided(
            &format!(
                "{select}\nauto MiniTargetMachine::getSubtargetImpl(const Function &F) {{ {body} }}"
            ),
            &input,
            "",
        )
    };
    assert!(with("return &Only;").contains("ADD"));
    assert!(with("return lookUp(F.getFnAttribute(\"target-features\"));").contains("MOVE"));
}

/// A pass that puts `replacement` in the place of each node with this opcode.
fn pass(name: &str, test: &str, replacement: &str) -> String {
    format!(
        "void MiniDAGToDAGISel::{name}() {{
           SmallVector<SDNode *> Found;
           for (SDNode &N : CurDAG->allnodes())
             if ({test}) Found.push_back(&N);
           for (SDNode *N : Found)
             CurDAG->ReplaceAllUsesOfValueWith(SDValue(N, 0), {replacement});
           CurDAG->RemoveDeadNodes();
         }}"
    )
}

#[test]
fn a_block_is_preprocessed_once_or_else_left_undecided() {
    let with = |opcode: &str, a: u8, b: u8| {
        format!(
            "CurDAG->getNode(ISD::{opcode}, SDLoc(N), MVT::i32, N->getOperand({a}), N->getOperand({b}))"
        )
    };
    let lowers = pass("PreprocessISelDAG", "N.getOpcode() == ISD::SUB", &with("XOR", 0, 1));
    assert!(decided(&lowers, &dag("t3: i32 = sub t1, t2"), "").contains("XOR t1, t2"));

    // Nothing in the block shows whether its operands have been swapped yet.
    let (swaps, input) = (
        pass("PreprocessISelDAG", "N.getOpcode() == ISD::SHL", &with("SHL", 1, 0)),
        dag("t3: i32 = shl t1, t2"),
    );
    assert!(
        block(&swaps, &input, "")["decisions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["decided"] == false)
    );
    assert!(decided(&swaps, &input, "--assume isPreprocessed=true").contains("SHL t1, t2"));
    assert!(decided(&swaps, &input, "--assume isPreprocessed=false").contains("SHL t2, t1"));
}

#[test]
fn the_selected_block_is_postprocessed() {
    let test = "N.isMachineOpcode() && N.getMachineOpcode() == Mini::XOR";
    let cpp = pass(
        "PostprocessISelDAG",
        test,
        "SDValue(CurDAG->getMachineNode(Mini::MOVE, SDLoc(N), MVT::i32, N->getOperand(1)), 0)",
    );
    let selected = decided(&cpp, &dag("t3: i32 = xor t1, t2"), "");
    assert!(selected.contains("MOVE t2") && !selected.contains("XOR"), "{selected}");
}

const LOWERING: &str =
    "MiniTargetLowering::MiniTargetLowering(const TargetMachine &TM, const MiniSubtarget &STI) {
  addRegisterClass(MVT::i32, &Mini::GPRRegClass);
  addRegisterClass(MVT::v4f32, &Mini::VECRegClass);
  if (STI.hasMul())
    setOperationAction(ISD::MUL, MVT::i32, Custom);
  else
    setOperationAction({ISD::MUL, ISD::SDIV}, MVT::i32, Expand);
}";

#[test]
fn why_gives_the_action_that_holds_for_this_subtarget() {
    let why = |flags| isel(LOWERING, &dag("t3: i32 = mul t1, t2"), flags).out;
    let (with, without) = (why("why --mattr=+mul"), why("why --mattr=-mul"));
    assert!(with.contains("MiniISel.cpp:5") && !with.contains("MiniISel.cpp:7"), "{with}");
    assert!(without.contains("MiniISel.cpp:7") && !without.contains("MiniISel.cpp:5"), "{without}");
}

#[test]
fn a_strict_node_is_made_plain_unless_the_backend_keeps_it() {
    let input = "t0: ch,glue = EntryToken
        t1: v4f32,ch = CopyFromReg t0, Register:v4f32 %0
        t3: v4f32,ch = strict_fadd t0, t1, t1
        t4: ch = CopyToReg t3:1, Register:v4f32 %1, t3";
    assert!(decided(LOWERING, input, "").contains("FADD"));
    let keeps = LOWERING.replace("  if (STI", "  IsStrictFPEnabled = true;\n  if (STI");
    assert_eq!(isel(&keeps, input, "select").status, Status::Failed);
}

#[test]
fn what_the_compiler_did_plays_no_part_in_the_prediction() {
    let (cpp, plain) = (on_add(TAKES_CONSTANTS), dag("t3: i32 = add t1, Constant:i32<4>"));
    let knew = format!(
        "; compiler: function 'f'\n; triple: riscv32\n; opt-level: 2\n; selector: SelectionDAG\nDID\nOptimized legalized selection DAG: %bb.0 'f:entry'\n{plain}\n; compiler: block\n; preprocessed: yes\n"
    );
    let outcome = "; table: t3\n; | SelectionDAG has 6 nodes:\n; |   t0: ch,glue = EntryToken\n; |   t1: i32,ch = CopyFromReg t0, Register:i32 %0\n; |   t3: i32 = XOR t1, t1\n; |   t9: ch = CopyToReg t0, Register:i32 %2, t3\n";
    let did = knew.replace("DID", "; selection: +1 XOR\n; assembly: +1 xor\n") + outcome;
    let [without, with] = [knew.replace("DID", ""), did].map(|input| {
        serde_json::from_str::<Value>(&isel(&cpp, &input, "select --format json").out).unwrap()
                ["blocks"][0]
                .take()
    });
    assert!(with["compiler"].to_string().contains("XOR"), "{with}");
    assert!(with["selected"].as_str().unwrap().contains("ADDI"), "{with}");
    assert_eq!(
        (&with["selected"], &with["decisions"]),
        (&without["selected"], &without["decisions"])
    );
}

const GLOBAL: &str = "bool MiniInstructionSelector::select(MachineInstr &I) {
  if (!I.isPreISelOpcode())
    return true;
  MachineIRBuilder MIB(I);
  if (I.getOpcode() == TargetOpcode::G_ADD)
    if (auto Amount = getIConstantVRegSExtVal(I.getOperand(2).getReg(), *MRI)) {
      auto Made = MIB.buildInstr(Mini::ADDI, {I.getOperand(0)}, {I.getOperand(1)}).addImm(*Amount);
      I.eraseFromParent();
      return constrainSelectedInstRegOperands(*Made, TII, TRI, RBI);
    }
  if (I.getOpcode() == TargetOpcode::G_SUB)
    I.setDesc(TII.get(TargetOpcode::G_XOR));
  if (I.getOpcode() == TargetOpcode::G_SHL) {
    I.eraseFromParent();
    finishElsewhere();
  }
  return selectImpl(I, *CoverageInfo);
}";

#[test]
fn global_isel_s_select_comes_before_the_rules_and_may_call_them() {
    let mir = |opcode| {
        format!("%1:int(s32) = G_CONSTANT i32 7\n%2:int(s32) = {opcode} %0:int(s32), %1\n")
    };
    assert_eq!(decided(GLOBAL, &mir("G_ADD"), "").trim(), "%2:gpr = ADDI %0:gpr, 7");
    assert!(decided(GLOBAL, &mir("G_SUB"), "").contains("XOR %0:gpr, %1"));

    // The constant may yet be folded, so it is no surer than its user.
    let stopped = block(GLOBAL, &mir("G_SHL"), "");
    let verdicts: Vec<_> =
        stopped["decisions"].as_array().unwrap().iter().map(|it| &it["decided"]).collect();
    assert_eq!(verdicts, [false, false]);
    assert!(stopped["selected"].as_str().unwrap().contains("SHL"));
}

#[test]
fn a_whole_file_of_mir_gives_its_own_subtarget() {
    let cpp = GLOBAL.replace("== TargetOpcode::G_ADD", "== TargetOpcode::G_ADD && STI.hasMul()");
    let file = |features| {
        format!(
            "--- |\n  target triple = \"riscv32\"\n  define void @f() #0 {{\n    ret void\n  }}\n  attributes #0 = {{ \"target-features\"=\"{features}\" }}\n...\n\
             ---\nname: f\nlegalized: true\nregBankSelected: true\nbody: |\n  bb.0:\n    %1:int(s32) = G_CONSTANT i32 7\n    %2:int(s32) = G_ADD %0:int(s32), %1\n...\n"
        )
    };
    assert!(decided(&cpp, &file("+mul"), "").contains("ADDI"));
    assert!(!decided(&cpp, &file("-mul"), "").contains("ADDI"));
}
