//! Known bits and sign bits.

use isel_cxx::KnownBits;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use crate::{Backend, dag, why_unknown};

const OPCODES: [&str; 9] = ["and", "or", "xor", "add", "sub", "mul", "shl", "srl", "sra"];

fn compute(opcode: &str, a: u32, b: u32) -> u32 {
    match opcode {
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "add" => a.wrapping_add(b),
        "sub" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "shl" => a << b,
        "srl" => a >> b,
        _ => (a as i32 >> b) as u32,
    }
}

#[test]
fn a_known_bit_is_true_of_every_input() {
    let step = (prop::sample::select(&OPCODES[..]), any::<u32>(), 0..32u32);
    let chains = (prop::collection::vec(step, 1..6), any::<u32>());
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome =
        TestRunner::new_with_rng(Default::default(), seeded).run(&chains, |(steps, mut actual)| {
            let mut text = String::new();
            for (at, (opcode, bits, by)) in steps.into_iter().enumerate() {
                let constant =
                    if matches!(opcode, "shl" | "srl" | "sra") { by } else { bits >> by };
                text += &format!(
                    "t{}: i32 = {opcode} t{}, Constant:i32<{}>\n",
                    at + 2,
                    at + 1,
                    constant as i32
                );
                actual = compute(opcode, actual, constant);
            }
            let dag = dag(&text);
            let known = KnownBits::of(&dag, dag.root().unwrap());
            prop_assert_eq!(
                (known.zero() & u128::from(actual), known.one() & u128::from(!actual)),
                (0, 0)
            );
            Ok(())
        });
    outcome.unwrap();
}

/// Knowing nothing is sound, so this holds the analysis to all that there is to know: for these
/// operations on operands with independent bits, LLVM's rules are exact.
#[test]
fn every_bit_that_cannot_vary_is_known() {
    let opcodes =
        prop::sample::select(&["and", "or", "xor", "add", "sub", "shl", "srl", "sra"][..]);
    let cases = (opcodes, any::<[u32; 2]>(), prop::array::uniform3(0..32u32), 0..32u32);
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(Default::default(), seeded).run(
        &cases,
        |(opcode, [set, other], free, by)| {
            let mask = free.iter().fold(0u32, |mask, bit| mask | 1 << bit);
            let other = if matches!(opcode, "shl" | "srl" | "sra") { by } else { other };
            let dag = dag(&format!(
                "t2: i32 = and t1, Constant:i32<{mask}>\nt3: i32 = or t2, Constant:i32<{set}>\n\
             t4: i32 = {opcode} t3, Constant:i32<{other}>"
            ));
            let inputs = (0..8)
                .map(|pick| (0..3).fold(set, |input, at| input | (pick >> at & 1) << free[at]));
            let results = inputs.map(|input| compute(opcode, input, other));
            let (zero, one) =
                results.fold((!0, !0), |(zero, one), result| (zero & !result, one & result));
            let known = KnownBits::of(&dag, dag.root().unwrap());
            prop_assert_eq!(
                (known.zero(), known.one(), known.is_complete()),
                (zero.into(), one.into(), true)
            );
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn a_generic_node_that_the_table_lacks_is_not_taken_for_fully_known() {
    let is_complete = |opcode: &str| {
        let dag = dag(&format!("t2: i32 = {opcode} t1, t1"));
        KnownBits::of(&dag, dag.root().unwrap()).is_complete()
    };
    assert_eq!(["rotl", "umin", "ISD::UMINN"].map(is_complete), [true, true, false]);
}

const LOWERING: &str = "
class ToyTargetLowering : public TargetLowering {
  ToyTargetLowering() { setBooleanContents(ZeroOrOneBooleanContent); }
  void computeKnownBitsForTargetNode(SDValue Op, KnownBits &Known, const APInt &Lanes,
                                     const SelectionDAG &DAG, unsigned Depth) const {
    if (Op.getOpcode() == ToyISD::BYTE)
      Known = DAG.computeKnownBits(Op.getOperand(0), Depth + 1).trunc(8).zext(32);
  }
};";

#[test]
fn sign_bits_are_llvms_or_unknown() {
    let signs = |count: u32, dump: &str, cpp: &str| {
        Backend::new(
            &format!("def P : PatFrag<[{{ return CurDAG->ComputeNumSignBits(Op) == {count}; }}]>;"),
            cpp,
        )
        .ask(dump)
    };
    for (count, dump) in [
        (1, "t2: i32 = add t1, t1"),
        (25, "t2: i32 = AssertSext t1, ValueType:ch:i8"),
        (24, "t2: i32 = AssertSext t1, ValueType:ch:i8\nt3: i32 = add t2, t2"),
        (5, "t2: i32 = sra t1, Constant:i32<4>"),
        (16, "t2: i32 = and t1, Constant:i32<65535>"),
        (28, "t2: i32 = urem t1, Constant:i32<10>"),
        (31, "t2: i32 = setcc t1, t1, seteq:ch"),
        (24, "t2: i32 = ToyISD::BYTE t1"),
    ] {
        assert_eq!(signs(count, dump, LOWERING).as_bool(), Some(true), "{dump}");
    }
    why_unknown(signs(1, "t2: i32 = ToyISD::BYTE t1", ""));
}

#[test]
fn known_bits_can_be_changed_in_place() {
    for (change, test) in [
        ("K.resetAll();", "K.isUnknown() && K.countMinSignBits() == 1"),
        ("K.setAllZero();", "K.isZero() && !K.isNonZero()"),
        ("K.setAllOnes();", "K.isAllOnes() && K.countMinSignBits() == 8"),
        ("K = K.sextOrTrunc(16);", "K.getConstant() == 0xff81"),
        ("K = K.zextOrTrunc(16);", "K.getConstant() == 0x81 && K.isConstant()"),
        ("K = K.zextOrTrunc(4).anyextOrTrunc(8);", "K.getMaxValue() == 0xf1"),
    ] {
        let body =
            format!("auto K = KnownBits::makeConstant(APInt(8, 0x81)); {change} return {test};");
        assert_eq!(crate::run(&body, "").as_bool(), Some(true), "{change}");
    }
}

#[test]
fn a_predecessor_is_any_node_beneath() {
    let body = "SDNode *Left = N->getOperand(0).getNode();
        return Left->isPredecessorOf(N) && N->hasPredecessor(Left->getOperand(0).getNode())
            && !N->isPredecessorOf(Left) && !N->isPredecessorOf(N);";
    assert_eq!(crate::run(body, "").as_bool(), Some(true));
}
