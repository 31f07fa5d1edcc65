//! GlobalISel: `--gisel`, and MIR given to `select` and `why`.

use isel::{MemorySources, Status};
use serde_json::Value;

use crate::{Ran, run};

const MINI: &str = include_str!("../../../../listings/corpus/cases/mini.td");
const POINTER_ADD: &str = include_str!("../../../../listings/corpus/cases/pointer-add.td");
const POINTER_ADD_FIXED: &str =
    include_str!("../../../../listings/corpus/cases/pointer-add.fixed.td");

const CHAIN: &str = "%3:_(p0) = G_PTR_ADD %0(p0), %1(s32)\n%4:_(p0) = G_PTR_ADD %3, %2(s32)\n";

/// A few instructions, and room for the patterns of one test.
fn target(more: &str) -> String {
    format!(
        r#"include "mini.td"
def Integers : RegisterBank<"Int", [GPR]>;
def Vectors : RegisterBank<"Vec", [VEC]>;
class One<list<dag> pattern = []> : Inst<(outs GPR:$d), (ins GPR:$a), pattern>;
class Two<list<dag> pattern = []> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), pattern>;
def ADD : Two<[(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def LOAD : One<[(set GPR:$d, (load GPR:$a))]>;
def STORE : Inst<(outs), (ins GPR:$v, GPR:$a), [(store GPR:$v, GPR:$a)]>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$k), [(set GPR:$d, imm:$k)]>;
{more}"#
    )
}

fn isel(td: &str, mir: &str, cpp: &str, args: &[&str]) -> Ran {
    let files = [("mini.td", MINI), ("t.td", td), ("t.mir", mir), ("Selector.cpp", cpp)];
    run(
        &files.into_iter().fold(MemorySources::new(), |all, (name, text)| all.with(name, text)),
        args,
    )
}

fn select(td: &str, mir: &str) -> Ran {
    isel(td, mir, "", &["select", "t.td", "t.mir"])
}

/// The lines that `select` prints for the common target with `more`.
#[track_caller]
fn selected(more: &str, mir: &str) -> Vec<String> {
    let ran = select(&target(more), mir);
    assert_eq!(ran.status, Status::Done, "{}", ran.err);
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
fn an_add_pattern_does_not_select_pointers_and_why_gives_both_reasons() {
    assert_eq!(select(POINTER_ADD, CHAIN).status, Status::Failed);
    let why = isel(POINTER_ADD, CHAIN, "", &["why", "t.td", "t.mir"]).out;
    for part in [
        "wants a `G_ADD`, and %4 is a `G_PTR_ADD`",
        "a scalar, `s32`, and %4 is a pointer",
        "`ptradd`",
    ] {
        assert!(why.contains(part), "{part} is not in\n{why}");
    }
}

#[test]
fn the_fixed_pattern_selects_both_kinds_of_chain() {
    for mir in [CHAIN.to_owned(), CHAIN.replace("PTR_", "").replace("p0", "s32")] {
        assert_eq!(select(POINTER_ADD_FIXED, &mir).out, "%4:gpr = ADD3 %0:gpr, %1:gpr, %2:gpr\n");
    }
}

#[test]
fn the_field_reports_get_their_causes_and_their_fixes_pass() {
    let check = |name: &str| {
        let path = format!("{}/../../listings/corpus/field/{name}.td", env!("CARGO_MANIFEST_DIR"));
        let args = ["check", "t.td", "--gisel", "--format", "json", "--allow", "bad-subregister"];
        let ran = isel(&std::fs::read_to_string(path).unwrap(), "", "", &args);
        serde_json::from_str::<Value>(&ran.out).unwrap()["diagnostics"].take()
    };
    let found = check("gisel-xform-without-renderer");
    assert_eq!((&found[0]["code"], &found[0]["line"]), (&"gisel-skipped".into(), &24.into()));
    assert!(found[0]["help"].as_str().unwrap().contains("GISDNodeXFormEquiv<negate>"));
    assert_eq!(check("gisel-wrong-subreg-index")[0]["code"], "gisel-crash");
    for name in ["gisel-xform-without-renderer.fixed", "gisel-wrong-subreg-index.fixed"] {
        assert_eq!(check(name), Value::Array(vec![]));
    }
}

#[test]
fn json_counts_each_variant_and_text_says_it_once() {
    let td = target(
        r#"def own : SDNode<"MiniISD::OWN", SDTIntUnaryOp>;
        def X : Two<[(set GPR:$d, (add (own GPR:$a), GPR:$b))]>;"#,
    );
    let json = isel(&td, "", "", &["check", "t.td", "--gisel", "--format", "json"]).out;
    assert_eq!(json.matches(r#""gisel-skipped""#).count(), 2);
    let text = isel(&td, "", "", &["check", "t.td", "--gisel"]).err;
    assert_eq!(text.matches("warning[gisel-skipped]").count(), 1);
    assert!(!isel(&td, "", "", &["check", "t.td"]).err.contains("gisel-skipped"));
}

#[test]
fn a_load_is_folded_only_where_it_may_move() {
    let addm = "def ADDM : Two<[(set GPR:$d, (add GPR:$a, (load GPR:$b)))]>;";
    let folds = |access: &str, between: &str| {
        let mir = format!(
            "%2:_(s32) = G_LOAD %0(p0) :: ({access} (s32))\n{between}%3:_(s32) = G_ADD %1(s32), %2"
        );
        selected(addm, &mir).concat().contains("ADDM")
    };
    let filler =
        |count| (0..count).map(|at| format!("%x{at}:_(s32) = COPY $r0\n")).collect::<String>();
    assert!(folds("load", &filler(19)));
    assert!(!folds("load", &filler(20)));
    assert!(!folds("load", "G_STORE %1, %0 :: (store (s32))\n"));
    assert!(!folds("load", "bb.1:\n"));
    assert!(folds("volatile load", ""));
    assert!(!folds("volatile load", &filler(1)));
    assert!(folds("load", "DBG_VALUE %1, $noreg\n"));
    assert!(!folds("volatile load", "DBG_VALUE %1, $noreg\n"));
}

#[test]
fn accesses_are_told_apart_by_size_and_ordering() {
    let more = "def LB : One<[(set GPR:$d, (extloadi8 GPR:$a))]>;
        def LSB : One<[(set GPR:$d, (sextloadi8 GPR:$a))]>;";
    let opcode = |line: &str| {
        let out = select(&target(more), &format!("%1:_(s32) = {line}")).out;
        out.split(' ').nth(2).unwrap().to_owned()
    };
    assert_eq!(opcode("G_LOAD %0(p1) :: (load (s32), addrspace 1)"), "LOAD");
    assert_eq!(opcode("G_LOAD %0(p0) :: (load (s8))"), "LB");
    assert_eq!(opcode("G_SEXTLOAD %0(p0) :: (load (s8))"), "LSB");
    assert_eq!(opcode("G_LOAD %0(p0) :: (load (s16))"), "G_LOAD");
    assert_eq!(opcode("G_LOAD %0(p0) :: (load acquire (s32))"), "G_LOAD");
}

#[test]
fn a_literal_sees_through_copies_and_imm_does_not() {
    let more = "def INC : One<[(set GPR:$d, (add GPR:$a, 1))]>;
        def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$k), [(set GPR:$d, (add GPR:$a, imm:$k))]>;";
    let mir = |k| {
        format!(
            "%1:_(s32) = G_CONSTANT i32 {k}\n%2:_(s32) = COPY %1\n%3:_(s32) = G_ADD %0(s32), %2"
        )
    };
    assert_eq!(selected(more, &mir(1)), ["%3:gpr = INC %0:gpr"]);
    assert_eq!(selected(more, &mir(2))[2], "%3:gpr = ADD %0:gpr, %2");
}

#[test]
fn a_repeated_name_asks_for_one_register() {
    let more = "let AddedComplexity = 1 in def TWICE : One<[(set GPR:$d, (add GPR:$a, GPR:$a))]>;";
    assert_eq!(selected(more, "%2:_(s32) = G_ADD %0(s32), %0"), ["%2:gpr = TWICE %0:gpr"]);
    assert_eq!(
        selected(more, "%2:_(s32) = G_ADD %0(s32), %1(s32)"),
        ["%2:gpr = ADD %0:gpr, %1:gpr"]
    );
}

#[test]
fn the_start_of_an_invoke_vanishes() {
    let lines = selected("", "G_INVOKE_REGION_START\n%1:_(s32) = G_ADD %0(s32), %0\n");
    assert!(!lines.concat().contains("G_"), "{lines:?}");
}

#[test]
fn a_function_that_was_not_legalized_gets_a_warning() {
    for (key, warns) in
        [("failedISel: true", true), ("legalized: false", true), ("legalized: true", false)]
    {
        let mir = format!("name: f\n{key}\nbody: |\n  %1:_(s32) = G_ADD %0(s32), %0\n");
        assert_eq!(select(&target(""), &mir).err.contains("warning[dump-stage]"), warns, "{key}");
    }
}

#[test]
fn hints_vanish_and_phis_stay() {
    let mir = "bb.0:\n%0:int(s32) = COPY $r0\n%1:int(s32) = G_ASSERT_SEXT %0, 8\n\
        bb.1:\n%2:int(s32) = G_PHI %1, %bb.0, %3, %bb.1\n%3:int(s32) = G_ADD %2, %1";
    let lines = selected("", mir);
    assert_eq!(lines[3..], ["  %2:gpr = PHI %0, %bb.0, %3, %bb.1", "  %3:gpr = ADD %2, %0"]);
}

#[test]
fn matchers_and_renderers_are_run_and_unknown_ones_leave_it_undecided() {
    let td = target(
        r#"def negated : ComplexPattern<i32, 1, "selectNegated">;
        def : GIComplexOperandMatcher<s32, "matchNegated">, GIComplexPatternEquiv<negated>;
        def SUB : Two<[(set GPR:$d, (add GPR:$a, negated:$b))]>;
        def half : SDNodeXForm<imm, [{}]>;
        def : GICustomOperandRenderer<"renderHalf">, GISDNodeXFormEquiv<half>;
        def MULI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
        def : Pat<(mul GPR:$a, imm:$k), (MULI GPR:$a, (half imm:$k))>;"#,
    );
    let cpp = "ComplexRendererFns MiniInstructionSelector::matchNegated(MachineOperand &Root) const {
          Register Inner;
          if (!mi_match(Root.getReg(), *MRI, m_Neg(m_Reg(Inner))))
            return std::nullopt;
          return {{[=](MachineInstrBuilder &MIB) { MIB.addReg(Inner); }}};
        }
        void MiniInstructionSelector::renderHalf(MachineInstrBuilder &MIB, const MachineInstr &MI, int) const {
          MIB.addImm(MI.getOperand(1).getCImm()->getSExtValue() / 2);
        }";
    let mir = "%2:_(s32) = G_CONSTANT i32 0\n%3:_(s32) = G_SUB %2, %1(s32)\n%4:_(s32) = G_ADD %0(s32), %3\n\
        %5:_(s32) = G_CONSTANT i32 -10\n%6:_(s32) = G_MUL %4, %5\n%7:_(s32) = G_ADD %6, %6";
    let out = isel(&td, mir, cpp, &["select", "t.td", "t.mir"]).out;
    assert_eq!(out, "%4:gpr = SUB %0:gpr, %1:gpr\n%6:gpr = MULI %4, -5\n%7:gpr = ADD %6, %6\n");

    let dot = isel(&td, mir, cpp, &["select", "t.td", "t.mir", "--format", "dot"]).out;
    let (before, after) = dot.split_once("after selection").unwrap();
    assert!(before.contains("%3") && !after.contains("%3"), "%3 was folded away\n{dot}");

    let json = isel(&td, mir, "", &["select", "t.td", "t.mir", "--format", "json"]).out;
    let first = &serde_json::from_str::<Value>(&json).unwrap()["blocks"][0]["decisions"][0];
    let said = (&first["decided"], &first["needs"][0], &first["otherwise"][0]);
    assert_eq!(said, (&false.into(), &"matchNegated".into(), &"ADD".into()));
}

#[test]
fn an_opcode_with_a_case_in_select_is_custom() {
    let cpp = "MiniInstructionSelector::MiniInstructionSelector() : STI(STI),
        #include <MiniGenGlobalISel.inc>
        {}
        bool MiniInstructionSelector::select(MachineInstr &I) {
        switch (I.getOpcode()) { case TargetOpcode::G_PTR_ADD: return true; } }";
    let ran = isel(&target(""), CHAIN, cpp, &["select", "t.td", "t.mir"]);
    assert_eq!(ran.status, Status::Done);
    assert!(ran.out.contains("%4 is custom"), "{}", ran.out);
}

#[test]
fn mir_that_does_not_fit_the_backend_is_refused_at_its_line() {
    for (line, message) in [
        ("%1:_(s32) = G_ADD %0", "`G_ADD` has 1 result and 2 operands"),
        ("%1:_(s64) = G_ADD %0, %0", "`G_ADD` cannot mix `s64` and `s32`"),
        ("%1 = G_CONSTANT i32 1", "`%1` has no type"),
        ("%1:imt(s32) = G_ADD %0, %0", "`imt` is neither a register bank nor a register class"),
    ] {
        let ran = select(&target(""), &format!("%0:int(s32) = COPY $r0\n{line}"));
        assert_eq!(ran.status, Status::Failed);
        assert!(ran.err.contains(message) && ran.err.contains("t.mir:2:1"), "{}", ran.err);
    }
}

#[test]
fn a_long_function_needs_no_deep_stack() {
    let lines = (1..10_000).map(|at| format!("%{at}:_(s32) = G_ADD %{}(s32), %0\n", at - 1));
    assert_eq!(selected("", &lines.collect::<String>()).len(), 9_999);
}
