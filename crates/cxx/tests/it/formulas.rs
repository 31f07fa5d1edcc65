//! The formula of a predicate or a transform gives what running its C++ gives.

use isel_cxx::{Answer, Hooks, Interpreter};
use isel_dag::{Dag, Isd, NewNode, Register, Type, Value, low_bits};
use isel_tablegen::Record;
use isel_term::{Input, Run, Terms};

use crate::Backend;

const HELPERS: &str = r#"
struct ToySubtarget { bool Wide = false; unsigned getXLen() const { return Wide ? 64 : 32; } };
struct ToyDAGToDAGISel : SelectionDAGISel {
  const ToySubtarget *Subtarget;
  SDValue small(unsigned N, const SDLoc &At) { return CurDAG->getTargetConstant(N, At, MVT::i16); }
};
template <unsigned Bits, typename T> bool near(T N, int By = 3) { return isInt<Bits>(T(N + By)); }
int which(int) { return 1; }
int which(uint64_t) { return 2; }
int which(const APInt &) { return 3; }
bool split(uint64_t N, unsigned &Low) { if (N > 999) return false; Low = N % 10; return true; }
int steps(unsigned N) { return N == 0 ? 0 : 1 + steps(N >> 1); }
int forever(int64_t N) { return forever(N + 1); }
"#;

/// Small numbers, runs of ones and their neighbours, and seeded random numbers of every length.
fn samples(width: u32) -> Vec<u128> {
    let mut all: Vec<u128> = (0..11).chain([40, 63, 65, 999]).collect();
    let mut state = 0x2545_f491_4f6c_dd1d_u128;
    for at in [0, 4, 5, 7, 11, 12, 20, 31, 32, 63, 64, 127].into_iter().filter(|&at| at < width) {
        state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        let random = state.rotate_left(64);
        all.extend([1u128 << at, low_bits(at), 7 << at, random, random & low_bits(at)]);
    }
    all.iter().flat_map(|&bits| [bits, !bits]).map(|bits| bits & low_bits(width)).collect()
}

fn used_once(width: u32, bits: u128) -> (Dag, Value) {
    let (mut dag, ty) = (Dag::new(""), Type::integer(width));
    let value = dag.add(NewNode::constant(bits as i128, ty)).into();
    let register = dag.add(NewNode::register(Register::Virtual(0), ty));
    let operands = [dag.entry_token().into(), register.into(), value];
    dag.add(NewNode::new(Isd::CopyToReg, &[Type::CHAIN], &operands));
    (dag, value)
}

/// The width and the bits of what the interpreter gives, if it gives anything.
fn concrete(hooks: &impl Hooks, code: Record<'_>, width: u32, bits: u128) -> Option<(u32, u128)> {
    let (mut dag, value) = used_once(width, bits);
    if !code.is_a("SDNodeXForm") {
        return Some((1, hooks.predicate(code, &dag, value, &[]).as_bool()?.into()));
    }
    let made = hooks.transform(code, &mut dag, value).ok()?;
    let width = dag.type_of(made).bits()?;
    Some((width, dag[made.node].integer()? as u128 & low_bits(width)))
}

fn backend(class: &str, body: &str) -> Backend {
    let wide = r#"def Wide : SubtargetFeature<"wide", "Wide", "true">;"#;
    Backend::new(&format!("{wide} def P : {class}<[{{ {body} }}]>;"), HELPERS)
}

#[track_caller]
fn agrees(hooks: &Interpreter<'_>, code: Record<'_>, body: &str) {
    let mut compared = 0;
    for width in [1, 8, 32, 64, 128] {
        let terms = Terms::default();
        let constant = terms.variable("c", width);
        let formula = hooks.formula(code, &terms, constant);
        let formula = formula.unwrap_or_else(|unknown| panic!("{body} on i{width}: {unknown:?}"));
        for bits in samples(width) {
            let Some(expected) = concrete(hooks, code, width, bits) else { continue };
            let mut input = Input::default();
            input.set(constant, bits);
            let found = Run::new(&terms, &input, &|_, _| 0).value(formula);
            assert_eq!((formula.width, found), expected, "{body} on i{width} {bits:#x}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{body} was compared on only {compared} constants");
}

#[track_caller]
fn check(class: &str, body: &str) {
    let backend = backend(class, body);
    agrees(&backend.with(|_| {}), backend.def("P"), body);
}

/// Compares all the bits of each expression. They are set apart by semicolons.
#[track_caller]
fn check_values(expressions: &str) {
    for expression in expressions.split(';') {
        let body = format!(
            "APInt A = N->getAPIntValue(); uint64_t U = A.zextOrTrunc(64).getZExtValue();
             int64_t S = A.sextOrTrunc(64).getSExtValue(); int I = S; uint8_t B = U;
             return CurDAG->getSignedTargetConstant({expression}, SDLoc(N), MVT::i128);"
        );
        check("SDNodeXForm", &body);
    }
}

#[test]
fn integers_are_promoted_and_converted() {
    check_values(
        "S + 1; I - 1u; B * B; -B; ~B; !S; +B; I / 3; U / 3; I % -7; 100 % B; S >> 3; U >> 3 >> 62;
         I >> B; B << 24; 1ULL << S; S & 0xf0u; I | 1L; I ^ U; I < 5u; I < 5; S >= -4; B > -1;
         U <= 9; S != I; (short)S; (bool)U; uint16_t(I); static_cast<int8_t>(U); I < 0 ? I : 1u;
         I > 3 && B < 9 || S == -1; (S, B); which(I) + 4 * which(U) + 16 * which(A); near<8>(B)",
    );
}

#[test]
fn math_helpers() {
    check_values(
        "isInt<12>(S); isInt<64>(S); isInt<1>(I); isUInt<5>(I); isUInt<64>(S); isIntN(B, S);
         isIntN(B & 7, I); isUIntN(B, 77); isShiftedInt<4, 2>(S); isShiftedUInt<20, 12>(S);
         isPowerOf2_32(S); isPowerOf2_64(I); has_single_bit(B); isMask_32(S); isMask_64(S);
         isShiftedMask_32(S); isShiftedMask_64(S); SignExtend64<12>(U); SignExtend32<5>(U);
         SignExtend64(0x5a5, B % 64 + 1); Log2_32(S); Log2_64(S); Log2_64_Ceil(U); countr_zero(U);
         llvm::countl_zero(B); countr_one<uint32_t>(S); countl_one(U); popcount(U) - 9; bit_width(U);
         __builtin_popcount(S); __builtin_clzll(U | 1); bit_floor(U); bit_ceil(U); maskTrailingOnes<uint64_t>(B); maskLeadingOnes<uint32_t>(B);
         maskTrailingZeros<uint8_t>(B); maskLeadingZeros<uint64_t>(B); Lo_32(S); Hi_32(S);
         llvm::rotl<uint32_t>(U, 5); rotr(U, I); rotl(B, -3); std::min(I, 7); std::max(U, U >> 1);
         std::min<uint8_t>(S, 9); std::abs(I); reverseBits(B); byteswap(U); bit_cast<unsigned>(I)",
    );
}

#[test]
fn apint_methods() {
    let properties = "getZExtValue getSExtValue getLimitedValue getBitWidth isZero isOne isAllOnes \
        getBoolValue isNegative isNonNegative isStrictlyPositive isNonPositive isSignMask \
        isMaxSignedValue isPowerOf2 isNegatedPowerOf2 isMask isShiftedMask getActiveBits \
        getNumSignBits getSignificantBits countl_zero countl_one countr_zero countr_one popcount \
        logBase2 ceilLogBase2 exactLogBase2 abs reverseBits zextOrTrunc(32).byteSwap";
    properties.split(' ').for_each(|name| check_values(&format!("A.{name}()")));
    let with_one = "eq ne ult ule ugt uge slt sle sgt sge isIntN isSignedIntN isMask isOneBitSet \
        isSplat getLimitedValue shl lshr ashr rotl rotr getLoBits getHiBits";
    with_one.split(' ').for_each(|name| check_values(&format!("A.{name}(9); A.{name}(B & 7)")));
    check_values(
        "A.slt(-3); A.ult(-3); A.sgt(~A); A.isSubsetOf(A + 1); A.intersects(A << 1); -A; !A; 5 - A;
         A * A; A == 255; 255 == A; A != -1; A[3]; A[B]; A.extractBits(4, 2); A.sext(128);
         A.extractBitsAsZExtValue(3, B); APInt(70, I, true); APInt(70, I); APInt(16, 300).lshr(B);
         APInt::getLowBitsSet(32, B); APInt::getHighBitsSet(32, B); APInt::getOneBitSet(8, B);
         N->getZExtValue(); N->isAllOnes(); cast<ConstantSDNode>(V)->getSExtValue()",
    );
    let changes = "setBit(B) clearBit(2) setLowBits(B) clearLowBits(3) setHighBits(B) \
        clearHighBits(2) lshrInPlace(1) ashrInPlace(B) negate() flipAllBits()";
    for change in changes.split(' ') {
        let body = format!(
            "APInt A = N->getAPIntValue(); uint8_t B = A.getLimitedValue(); A.{change};
             return CurDAG->getConstant(A, SDLoc(N), N->getValueType(0));"
        );
        check("SDNodeXForm", &body);
    }
}

#[test]
fn statements_and_calls() {
    for body in [
        "return true;",
        "return Imm;",
        "if (Imm < 0) return isInt<5>(Imm); else if (Imm & 1) return false; return Imm < 100;",
        "uint8_t X = 250; X += Imm; X++; if (X > 9) X = -X; auto Y = X; Y <<= 1; return Y < 12;",
        "switch (Imm) { case 1: case -2: return true; case 8: Imm = 3; default: break; } return Imm == 3;",
        "unsigned Low = 4; return split(Imm, Low) ? Low == 3 : Low == 4 && Imm % 2;",
        "int N = 0; for (int I = 0; I < 6; ++I) if (Imm >> I & 1) ++N; return N == 3;",
        "int N = 0; for (uint32_t X = Imm; X; X >>= 1) ++N; return N % 3 == 1;",
        "return steps(Imm) == 4;",
        "const int Table[] = {5, 0, 7, 0}; return Table[Imm & 3];",
        "auto IsEven = [&](int By) { return (Imm + By) % 2 == 0; }; return IsEven(1);",
        "unsigned At, Length; return isShiftedMask_64(Imm, At, Length) && At < Length;",
        "APInt A(16, 0); A = Imm; unsigned At, Length; return A.isShiftedMask(At, Length) && At > 2;",
        "if (Imm < 64) return Imm & 1; llvm_unreachable(\"too large\");",
    ] {
        check("ImmLeaf", body);
    }
    check("IntImmLeaf", "return Imm.isShiftedMask() && Imm == 7ULL << Imm.countr_zero() % 64;");
    check("PatFrag", "return N->hasOneUse() && isa<ConstantSDNode>(N) && !isNullConstant(Op);");
    check("PatFrag", "return N->getOpcode() == ISD::Constant && !N->isOpaque() && N->isOne();");
    check("SDNodeXForm", "return V;");
    check("SDNodeXForm", "return small(N->getSExtValue() < 0 ? 1 : 70000, SDLoc(N));");
    check("SDNodeXForm", "return CurDAG->getConstant(N->getSExtValue(), SDLoc(N), MVT::i128);");
}

#[test]
fn the_subtarget_decides() {
    let body = "return isUIntN(Subtarget->getXLen() / 8, Imm);";
    let backend = backend("ImmLeaf", body);
    for (features, accepts) in [(vec![], 0), (vec!["+wide".to_owned()], 1)] {
        let hooks = backend.with(|options| options.features = features);
        agrees(&hooks, backend.def("P"), body);
        let terms = Terms::default();
        let formula = hooks.formula(backend.def("P"), &terms, terms.constant(32, 200)).unwrap();
        assert_eq!(terms.known(formula), Some(accepts));
    }
}

#[test]
fn get_constant_extends_with_zeros() {
    let backend = backend("SDNodeXForm", "return CurDAG->getConstant(-1, SDLoc(N), MVT::i128);");
    let made = concrete(&backend.with(|_| {}), backend.def("P"), 32, 0);
    assert_eq!(made, Some((128, u64::MAX.into())));
}

#[test]
fn what_is_undefined_has_no_one_value() {
    for body in ["return 1 << Imm;", "return 8 / (Imm - 40);", "int T[] = {1}; return T[Imm];"] {
        let (backend, terms) = (backend("ImmLeaf", body), Terms::default());
        let forty = terms.constant(32, 40);
        let formula = backend.with(|_| {}).formula(backend.def("P"), &terms, forty).unwrap();
        assert_eq!(terms.known(formula), None, "{body}");
    }
}

#[test]
fn what_has_no_formula_is_refused() {
    let make = "return CurDAG->getTargetConstant(1, SDLoc(N), N->isOne() ? MVT::i8 : MVT::i16);";
    for (class, body, reason) in [
        ("ImmLeaf", "return Imm > 5 && mystery(Imm);", "`mystery` is not modelled"),
        ("ImmLeaf", "if (mystery()) return false; return Imm;", "`mystery` is not modelled"),
        ("ImmLeaf", "bool Ok = mystery(Imm); return Imm > 0;", "may set its arguments"),
        ("ImmLeaf", "double Half = Imm; return Half / 2 > 1;", "no formula"),
        ("ImmLeaf", "return Imm * 0.5 > 1;", "an integer was expected"),
        ("ImmLeaf", "return APInt(Imm, 1).isOne();", "no formula"),
        ("ImmLeaf", "while (Imm) Imm &= Imm - 1; return true;", "tests the constant more than"),
        (
            "ImmLeaf",
            "int N = 0; for (int I = 0; I < 32; ++I) if (Imm >> I & 1) ++N; return N;",
            "paths",
        ),
        ("ImmLeaf", "for (;;) ++Imm;", "steps"),
        ("ImmLeaf", "for (int I = 0; I < 2000; ++I) Imm = Imm * 3 + 1; return Imm;", "too large"),
        ("ImmLeaf", "return forever(Imm);", "nested"),
        ("ImmLeaf", "llvm_unreachable(\"never\");", "no defined result"),
        ("PatFrag", "return CurDAG->ComputeNumSignBits(Op) > 20;", "no formula"),
        ("PatFrag", "return N->user_begin()->getConstantOperandVal(2) == 0;", "no formula"),
        ("SDNodeXForm", make, "depends on the constant"),
        (
            "SDNodeXForm",
            "return CurDAG->getRegister(Toy::X0, MVT::i32);",
            "not an integer constant",
        ),
    ] {
        let (backend, terms) = (backend(class, body), Terms::default());
        let formula =
            backend.with(|_| {}).formula(backend.def("P"), &terms, terms.variable("c", 32));
        let why = formula.expect_err(body).why;
        assert!(why.contains(reason), "{body}: {why}");
    }
}

#[test]
fn a_layer_that_answers_hides_the_formula_below() {
    struct Always;
    impl Hooks for Always {
        fn predicate(&self, _: Record<'_>, _: &Dag, _: Value, _: &[Value]) -> Answer {
            Answer::Yes(())
        }
    }
    let (backend, terms) = (backend("ImmLeaf", "return Imm == 3;"), Terms::default());
    let (code, three) = (backend.def("P"), terms.constant(8, 3));
    let below = ().over(backend.with(|_| {})).formula(code, &terms, three);
    assert_eq!(below.ok(), Some(terms.truth(true)));
    assert!(Always.over(backend.with(|_| {})).formula(code, &terms, three).is_err());
}
