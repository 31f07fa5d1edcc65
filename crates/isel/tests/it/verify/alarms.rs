//! Right patterns of the shapes that LLVM's backends have. None may get a counterexample, and what
//! cannot be compared may not read as if it had been.

use super::{agrees, caught, files, last_verdict, verify};
use crate::run;

#[track_caller]
fn is_left_open(text: &str, meanings: &str) {
    let ran = verify(text, meanings);
    let verdict = last_verdict(&ran);
    assert!(verdict.starts_with("not checked") || verdict.starts_with("taken as"), "{verdict}");
}

#[test]
fn a_shift_by_zero_never_reaches_selection() {
    let text = "def uimm5 : ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
        def rest : Make<[{ @ - K }]>;
        def turn : SDNode<\"TISD::TURN\", SDTIntBinOp>;
        def : Pat<(NODE GPR:$a, (i32 uimm5:$n)), (BINI GPR:$a, (rest imm:$n))>;";
    let meanings = "(BINI $a, 0..31:$n) = (rotr $a, $n) (turn $a, $n) = (rotl $a, $n)";
    for node in ["rotl", "turn"] {
        caught(&text.replace("NODE", node), "64", "32", meanings);
    }
    // Nothing has looked at a `timm`.
    let text = text.replace("NODE", "turn").replace('@', "32").replace(": ImmLeaf", ": TImmLeaf");
    assert!(verify(&text.replace(" imm:", " timm:"), meanings).err.contains("is given 32"));
}

#[test]
fn nor_does_a_comparison_whose_result_is_constant() {
    let text = "def less : Make<[{ K - 1 }]>;
        def : Pat<(i32 (@ GPR:$a, imm:$k)), (BINI GPR:$a, (less imm:$k))>;";
    caught(text, "setule", "setult", "(BINI $a, $k) = (setule $a, $k)");
}

#[test]
fn a_predicate_that_chooses_how_to_build_a_constant_is_no_range() {
    let text = "def : Pat<(i32 simm8:$k), (LUI imm:$k)>;
        def : Pat<(i32 1000), (LUI 1000)>;";
    is_left_open(text, "");
}

#[test]
fn only_lowering_knows_the_immediates_of_a_target_s_node() {
    let text = "def step : SDNode<\"TISD::STEP\", SDTIntBinOp>;
        def : Pat<(step GPR:$a, imm:$k), (ADDI GPR:$a, imm:$k)>;";
    is_left_open(text, "");
    let ran = verify(text, "(step $a, $k) = (add $a, $k)");
    assert!(ran.err.contains("which it cannot hold"), "{}", ran.err);
}

#[test]
fn a_register_with_no_meaning_is_not_any_number() {
    let text = "def : Pat<(ineg GPR:$a), (SUB R0, GPR:$a)>;";
    is_left_open(text, "");
    agrees(&verify(text, "R0 = 0"));
    assert!(verify(text, "R0 = 1").err.starts_with("error[wrong-value]"));

    // Nor does what a pattern says of it hold for other registers.
    let text = "def : Pat<(ineg GPR:$b), (BIN R0, GPR:$b)>;
        def : Pat<(abdu (umax GPR:$a, GPR:$b), GPR:$b), (BIN GPR:$a, GPR:$b)>;";
    is_left_open(text, "");
}

#[test]
fn nor_is_one_that_a_complex_pattern_uses_as_a_base() {
    let text = "def LOAD : Inst<(outs GPR:$d), (ins GPR:$p, i32imm:$k)> { let mayLoad = 1; }
        def : Pat<(i32 (load (addr GPR:$p, i32imm:$k))), (LOAD GPR:$p, i32imm:$k)>;";
    let code = "bool TDAGToDAGISel::selectAddr(SDValue N, SDValue &Base, SDValue &Offset) {
          auto *C = dyn_cast<ConstantSDNode>(N);
          Base = C ? CurDAG->getRegister(T::R0, MVT::i32) : N;
          Offset = CurDAG->getSignedTargetConstant(C ? C->getSExtValue() : 0, SDLoc(N), MVT::i32);
          return true;
        }";
    let verify = |register: &str| {
        let meanings = format!("{register} (LOAD $p, $k) = (load (add $p, $k))");
        let sources = files(text, &meanings).with("TISelDAGToDAG.cpp", code);
        run(&sources, &["verify", "case.td", "--list"])
    };
    agrees(&verify(""));
    agrees(&verify("R0 = 0"));
    assert!(verify("R0 = 4").err.starts_with("error[wrong-value]"));
}

#[test]
fn a_pattern_that_is_silent_on_the_carry_does_not_deny_it() {
    let text = "def ADD : RR<add> { let Defs = [FLAGS]; }
        def : Pat<(addc GPR:$a, GPR:$b), (@ GPR:$a, GPR:$b)>;";
    is_left_open(&text.replace('@', "ADD"), "");
    assert!(verify(&text.replace('@', "SUB"), "").err.starts_with("error[wrong-value]"));
}

#[test]
fn a_branch_on_a_boolean_says_nothing_of_other_numbers() {
    let text = "def target : Operand<OtherVT>;
        def BNEZ : Inst<(outs), (ins GPR:$c, target:$to), [(brcond GPR:$c, bb:$to)]>;
        def : Pat<(brcond (i32 (@ GPR:$a, 0)), bb:$to), (BNEZ GPR:$a, bb:$to)>;";
    caught(text, "seteq", "setne", "");
    assert!(
        last_verdict(&verify(&text.replace('@', "setne"), "")).contains("no meaning of `BNEZ`")
    );
}

#[test]
fn an_extending_load_may_do_more_than_its_own_pattern_says() {
    let text = "def LB : Inst<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (extloadi8 GPR:$p))]>;
        def : Pat<(i32 (zextloadi8 GPR:$p)), (LB GPR:$p)>;";
    is_left_open(text, "");
}

#[test]
fn an_instruction_may_set_the_rest_of_its_register_and_a_copy_does_not() {
    let text = "def : Pat<(i64 (sext (sub GPR:$a, GPR:$b))),
          (INSERT_SUBREG (i64 (IMPLICIT_DEF)), (SUB GPR:$a, GPR:$b), lo)>;";
    is_left_open(text, "");
    let text = "def : Pat<(i64 (@ GPR:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), GPR:$a, lo)>;";
    caught(text, "sext", "anyext", "");
}

#[test]
fn a_backend_may_count_its_subregisters_from_the_top() {
    let cut = "def : Pat<(i32 (trunc Pair:$a)), (EXTRACT_SUBREG Pair:$a, hi)>;";
    assert!(verify(cut, "").err.starts_with("error[wrong-value]"));
    let widen =
        "def : Pat<(i64 (anyext GPR:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), GPR:$a, hi)>;";
    agrees(&verify(&format!("{cut}{widen}"), ""));
}

#[test]
fn a_pattern_for_fast_math_gives_no_meaning() {
    let text = "def Fused : Predicate<\"TM.Options.AllowFPOpFusion == FPOpFusion::Fast\">;
        def FMA : Inst<(outs FPR:$d), (ins FPR:$a, FPR:$b, FPR:$c),
          [(set FPR:$d, (fadd (fmul FPR:$a, FPR:$b), FPR:$c))]>, Requires<[Fused]>;
        def : Pat<(fma FPR:$a, FPR:$b, FPR:$c), (FMA FPR:$a, FPR:$b, FPR:$c)>;";
    is_left_open(text, "");
}

#[test]
fn a_frozen_undefined_value_may_be_anything() {
    agrees(&verify(
        "def : Pat<(or (and (i32 (freeze undef)), 255), GPR:$a), (UN GPR:$a)>;",
        "(UN $a) = $a",
    ));
}

#[test]
fn a_lane_past_the_end_is_never_asked_for() {
    let text = "def Halves : RegisterClass<\"T\", [v2i16], 32, (add R0, R1)>;
        def MOVE : Inst<(outs Halves:$d), (ins Halves:$a, i32imm:$n)>;
        def : Pat<(vector_insert Halves:$a, (i32 (vector_extract Halves:$a, (i32 imm:$n))), (i32 0)),
                  (MOVE Halves:$a, imm:$n)>;";
    let meaning = "(MOVE $a, 0..@:$n) = (insertelt $a, (extractelt $a, $n), 0)";
    agrees(&verify(text, &meaning.replace('@', "1")));
    assert!(verify(text, &meaning.replace('@', "0")).err.contains("is given 1"));
}

#[test]
fn a_shift_in_memory_says_nothing_of_overlong_amounts() {
    let text = "def SHM : Inst<(outs), (ins GPR:$p, GPR:$n),
          [(store (shl (i32 (load GPR:$p)), GPR:$n), GPR:$p)]>;
        def : Pat<(store (shl (i32 (load GPR:$p)), (i32 (and GPR:$n, @))), GPR:$p), (SHM GPR:$p, GPR:$n)>;";
    caught(text, "15", "31", "");
}
