//! Memory, branches, flags, floats and vectors.

use super::{caught, files, verify};
use crate::run;

const MEMORY: &str = "
def LOAD : Inst<(outs GPR:$d), (ins GPR:$p, i32imm:$k)> { let mayLoad = 1; }
def STORE : Inst<(outs), (ins GPR:$v, GPR:$p)> { let mayStore = 1; }";

#[test]
fn the_extension_the_width_and_the_address_of_a_load() {
    let meaning = "(LOAD $p, $k) = (sextloadi8 (add $p, $k))";
    let text = format!("{MEMORY} def : Pat<(i32 (@ GPR:$p)), (LOAD GPR:$p, 0)>;");
    caught(&text, "zextloadi8", "sextloadi8", meaning);
    caught(&text, "sextloadi16", "extloadi8", meaning);
    let text = format!("{MEMORY} def : Pat<(i32 (sextloadi8 (add GPR:$p, 4))), (LOAD GPR:$p, @)>;");
    caught(&text, "8", "4", meaning);
}

#[test]
fn a_load_may_not_read_bytes_that_its_source_does_not() {
    let text = format!("{MEMORY} def : Pat<(i32 (@ GPR:$p)), (LOAD GPR:$p, 0)>;");
    let ran = caught(&text, "extloadi8", "load", "(LOAD $p, $k) = (load (add $p, $k))");
    assert!(ran.err.contains("reads 4 bytes") && ran.err.contains("reads 1 byte"), "{}", ran.err);
}

#[test]
fn the_operands_and_the_width_of_a_store() {
    let meaning = "(STORE $v, $p) = (truncstorei16 $v, $p)";
    let text = format!("{MEMORY} def : Pat<(truncstorei16 GPR:$v, GPR:$p), (STORE @)>;");
    caught(&text, "GPR:$p, GPR:$v", "GPR:$v, GPR:$p", meaning);
    let text = format!("{MEMORY} def : Pat<(@ GPR:$v, GPR:$p), (STORE GPR:$v, GPR:$p)>;");
    let ran = caught(&text, "truncstorei8", "truncstorei16", meaning);
    assert!(ran.err.contains("stores the wrong thing"), "{}", ran.err);
}

#[test]
fn a_store_that_updates_its_address() {
    let text =
        "def STEP : Inst<(outs GPR:$next), (ins GPR:$v, GPR:$p, GPR:$k)> { let mayStore = 1; }
        def : Pat<(@ GPR:$v, GPR:$p, GPR:$k), (STEP GPR:$v, GPR:$p, GPR:$k)>;";
    caught(text, "pre_store", "post_store", "(STEP $v, $p, $k) = (add $p, $k), (store $v, $p)");
}

#[test]
fn the_low_byte_of_a_word_lies_where_the_byte_order_says() {
    let text = |test: &str| {
        format!(
            "{MEMORY} def Order : Predicate<\"{test}\">;
            def : Pat<(i32 (and (load GPR:$p), 255)), (LOAD GPR:$p, @)>, Requires<[Order]>;"
        )
    };
    let meaning = "(LOAD $p, $k) = (zextloadi8 (add $p, $k))";
    caught(&text("Subtarget->isLittleEndian()"), "3", "0", meaning);
    caught(&text("!Subtarget->isLittleEndian()"), "0", "3", meaning);
    caught(&text("MF->getDataLayout().isBigEndian()"), "0", "3", meaning);
}

#[test]
fn the_condition_of_a_branch() {
    let text = "def target : Operand<OtherVT>;
        def BLT : Inst<(outs), (ins GPR:$a, GPR:$b, target:$to)> { let isTerminator = 1; }
        def : Pat<(brcond (i32 (@ GPR:$a, GPR:$b)), bb:$to), (BLT GPR:$b, GPR:$a, bb:$to)>;";
    let ran = caught(text, "setge", "setgt", "(BLT $a, $b, $to) = (brcond (setlt $a, $b), $to)");
    assert!(ran.err.contains("does not branch"), "{}", ran.err);
}

#[test]
fn the_order_of_two_results() {
    let text = "def both : SDNode<\"ISD::UDIVREM\", SDTIntBinHiLoOp>;
        def DIVREM : Inst<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b)>;
        def : Pat<(both GPR:$a, GPR:$b), (DIVREM GPR:$a, GPR:$b)>;";
    super::agrees(&verify(text, "(DIVREM $a, $b) = (udiv $a, $b), (urem $a, $b)"));
    let ran = verify(text, "(DIVREM $a, $b) = (udiv $a, $b), (srem $a, $b)");
    assert!(ran.err.contains("as result 1"), "{}", ran.err);
}

#[test]
fn the_carry_in_a_flag_register() {
    let text = "def ADDS : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)> { let Defs = [FLAGS]; }
        def : Pat<(addc GPR:$a, GPR:$b), (ADDS GPR:$a, GPR:$b)>;";
    let meaning = "(ADDS $a, $b) = (add $a, $b), (set FLAGS, (i1 (@ (add $a, $b), $a)))";
    super::agrees(&verify(text, &meaning.replace('@', "setult")));
    let ran = verify(text, &meaning.replace('@', "setule"));
    assert!(ran.err.contains("in FLAGS"), "{}", ran.err);
}

#[test]
fn the_sign_of_a_zero_unless_a_flag_gives_it_up() {
    let text = "def loose : PatFrag<(ops node:$a), (fneg node:$a),
          [{ return N->getFlags().hasNoSignedZeros(); }]>;
        def : Pat<(@ (fsub FPR:$a, FPR:$b)), (FBIN FPR:$b, FPR:$a)>;";
    let ran = caught(text, "fneg", "loose", "(FBIN $a, $b) = (fsub $a, $b)");
    assert!(ran.err.contains("(-0.0)") && ran.err.contains("(0.0)"), "{}", ran.err);
}

#[test]
fn an_unordered_comparison_is_not_an_ordered_one() {
    let text = "def FLT : Inst<(outs GPR:$d), (ins FPR:$a, FPR:$b)>;
        def : Pat<(i32 (@ FPR:$a, FPR:$b)), (FLT FPR:$a, FPR:$b)>;";
    let meaning = "(FLT $a, $b) = (setolt $a, $b)";
    assert!(caught(text, "setult", "setolt", meaning).err.contains("NaN"));
    caught(text, "setle", "setlt", meaning);
}

#[test]
fn a_carry_does_not_cross_lanes() {
    let text = "def Halves : RegisterClass<\"T\", [v2i16], 32, (add R0, R1)>;
        def VOP : Inst<(outs Halves:$d), (ins Halves:$a, Halves:$b)>;
        def : Pat<(@ Halves:$a, Halves:$b), (VOP Halves:$a, Halves:$b)>;";
    let whole = |node| {
        format!("(VOP $a, $b) = (bitconvert (i32 ({node} (bitconvert $a), (bitconvert $b))))")
    };
    super::agrees(&verify(&text.replace('@', "xor"), &whole("xor")));
    let ran = verify(&text.replace('@', "add"), &whole("add"));
    assert!(ran.err.contains("$a = <"), "{}", ran.err);
}

#[test]
fn a_comparison_gives_what_the_backend_s_lowering_says() {
    let text = "def : Pat<(i32 (setlt GPR:$a, 0)), (@ GPR:$a, (LUI 0))>;";
    let meanings = "(LUI $k) = 31";
    for (contents, right, wrong) in
        [("ZeroOrOne", "SRL", "SRA"), ("ZeroOrNegativeOne", "SRA", "SRL")]
    {
        let code = format!(
            "TTargetLowering::TTargetLowering() {{ setBooleanContents({contents}BooleanContent); }}"
        );
        let verify = |name| {
            let sources =
                files(&text.replace('@', name), meanings).with("TISelLowering.cpp", &*code);
            run(&sources, &["verify", "case.td", "--list"])
        };
        super::agrees(&verify(right));
        assert!(verify(wrong).err.starts_with("error[wrong-value]"), "{contents}");
    }
}

#[test]
fn a_result_that_is_undefined_where_the_source_is_not() {
    let text =
        "def CLZ : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (ctlz_zero_undef GPR:$a))]>;
        def : Pat<(ctlz @), (CLZ (XOR GPR:$a, GPR:$b))>;";
    let ran = verify(&text.replace('@', "(xor GPR:$a, GPR:$b)"), "");
    assert!(ran.err.contains("gives an undefined value"), "{}", ran.err);
}

#[test]
fn a_nested_instruction_works_on_its_whole_register_whatever_type_it_is_given() {
    let text = "def Both : RegisterClass<\"T\", [i32, i16], 32, (add R0, R1)>;
        def ADD : Inst<(outs Both:$d), (ins Both:$a, Both:$b)>;
        def MOVE : Inst<(outs Both:$d), (ins Both:$a)>;
        def : Pat<(i32 @), (MOVE (i16 (ADD Both:$a, Both:$b)))>;";
    let (sum, meanings) = ("(add Both:$a, Both:$b)", "(ADD $a, $b) = (add $a, $b) (MOVE $a) = $a");
    caught(text, &format!("(sext_inreg {sum}, i16)"), sum, meanings);
}

#[test]
fn a_comparison_of_floats_may_give_other_booleans() {
    let text = "def FLT : Inst<(outs GPR:$d), (ins FPR:$a, FPR:$b)>;
        def : Pat<(i32 (setolt FPR:$a, FPR:$b)), (FLT FPR:$a, FPR:$b)>;";
    let verify = |extend: &str, more: &str| {
        let code = format!(
            "void f() {{ {more} setBooleanContents(ZeroOrOneBooleanContent, ZeroOrNegativeOneBooleanContent); }}"
        );
        let meaning = format!("(FLT $a, $b) = ({extend} (i1 (setolt $a, $b)))");
        run(&files(text, &meaning).with("T.cpp", code), &["verify", "case.td", "--list"])
    };
    super::agrees(&verify("sext", ""));
    assert!(verify("zext", "").err.starts_with("error[wrong-value]"));
    let ran = verify("zext", "setBooleanContents(ZeroOrOneBooleanContent); if (IsNew)");
    assert!(super::last_verdict(&ran).ends_with("depends on the subtarget"), "{}", ran.out);

    // Whichever it is, 2 is no boolean.
    let text = "def PICK : Inst<(outs GPR:$d), (ins GPR:$c, GPR:$a, GPR:$b),
          [(set GPR:$d, (select GPR:$c, GPR:$a, GPR:$b))]>;
        def : Pat<(select (i32 (setne GPR:$c, 0)), GPR:$a, GPR:$b), (PICK GPR:$c, GPR:$a, GPR:$b)>;";
    let code = "void f() { setBooleanContents(ZeroOrOneBooleanContent);
        if (IsNew) setBooleanContents(ZeroOrOneBooleanContent, ZeroOrNegativeOneBooleanContent); }";
    super::agrees(&run(&files(text, "").with("T.cpp", code), &["verify", "case.td", "--list"]));
}

#[test]
fn every_width_that_a_fragment_accepts_is_tried() {
    let text = format!("{MEMORY} def : Pat<(i32 (@ GPR:$p)), (LOAD GPR:$p, 0)>;");
    caught(&text, "sextload", "sextloadi8", "(LOAD $p, $k) = (sextloadi8 $p)");
}

#[test]
fn an_aligned_access_has_an_aligned_address() {
    let text = format!(
        "{MEMORY} def aligned : PatFrag<(ops node:$p), (load node:$p),
          [{{ return cast<LoadSDNode>(N)->getAlign() >= @; }}]>;
        def : Pat<(i32 (aligned GPR:$p)), (LOAD GPR:$p, 0)>;"
    );
    caught(&text, "2", "4", "(LOAD $p, $k) = (load (and $p, -4))");
}

#[test]
fn a_result_may_do_nothing_on_the_side() {
    let text = "def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)> { let Defs = [@]; }
        def : Pat<(add GPR:$a, GPR:$b), (ADD GPR:$a, GPR:$b)>;";
    let ran = caught(text, "", "FLAGS", "(ADD $a, $b) = (add $a, $b), (set FLAGS, 0)");
    assert!(ran.err.contains("not among the `Defs` of `ADD`"), "{}", ran.err);

    let text = format!("{MEMORY} def : Pat<(i32 (load GPR:$p)), (LOAD GPR:$p, 0)>;");
    let ran = verify(&text, "(LOAD $p, $k) = (load $p), (store (i32 (load $p)), $p)");
    assert!(ran.err.contains("stores nothing"), "{}", ran.err);
}

#[test]
fn a_borrow_may_be_kept_either_way_round_but_must_be_kept() {
    let text = "def SUBS : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)> { let Defs = [@]; }
        def : Pat<(subc GPR:$a, GPR:$b), (SUBS GPR:$a, GPR:$b)>;";
    let with = |test| {
        let meaning = format!("(SUBS $a, $b) = (sub $a, $b), (set FLAGS, (i1 ({test} $a, $b)))");
        verify(&text.replace('@', "FLAGS"), &meaning)
    };
    ["setult", "setuge"].into_iter().for_each(|test| super::agrees(&with(test)));
    let without = verify(&text.replace('@', ""), "(SUBS $a, $b) = (sub $a, $b)");
    assert!([with("setule"), without].iter().all(|it| it.err.starts_with("error[wrong-value]")));
}

#[test]
fn the_backend_s_own_selector_is_run_though_another_lies_beside_it() {
    let text = "def amount : ComplexPattern<i32, 1, \"selectAmount\">;
        def : Pat<(shl GPR:$a, (amount GPR:$n)), (BIN GPR:$a, GPR:$n)>;";
    let code = "bool TDAGToDAGISel::selectAmount(SDValue N, SDValue &Out) {
          bool IsMask = N.getOpcode() == ISD::AND && N.getConstantOperandVal(1) == @;
          Out = IsMask ? N.getOperand(0) : N;
          return true;
        }";
    let verify = |mask| {
        let sources = files(text, "(BIN $a, $n) = (shl $a, (and $n, 31))")
            .with("TISelDAGToDAG.cpp", code.replace('@', mask))
            .with("other/Other.h", "class OtherDAGToDAGISel : public SelectionDAGISel {};");
        run(&sources, &["verify", "case.td", "--list"])
    };
    super::agrees(&verify("31"));
    assert!(verify("15").err.starts_with("error[wrong-value]"));
}

#[test]
fn a_node_that_says_it_commutes_must() {
    let text = "def less : SDNode<\"TISD::LESS\", SDTIntBinOp, [@]>;
        def : Pat<(less GPR:$a, (not GPR:$b)), (BIN GPR:$a, GPR:$b)>;";
    let meanings = "(less $a, $b) = (sub $a, $b) (BIN $a, $b) = (sub $a, (not $b))";
    caught(text, "SDNPCommutative", "", meanings);
}
