//! Calls of `APInt`, `APFloat`, `KnownBits`, `MVT` and `MathExtras.h`, within what each asks of its caller.

use super::Dice;

pub const PRELUDE: &str = "
static APInt make(unsigned Width, uint64_t High, uint64_t Low) {
  return (APInt(128, High).shl(64) | APInt(128, Low)).trunc(Width);
}
static uint64_t digest(const APInt &N) {
  APInt Wide = N.zext(128);
  return Wide.trunc(64).getZExtValue() + 3 * Wide.lshr(64).getZExtValue() + N.getBitWidth();
}
static KnownBits some(const APInt &Value, const APInt &Mask) {
  KnownBits Known(Value.getBitWidth());
  Known.One = Value & Mask;
  Known.Zero = ~Value & Mask;
  return Known;
}
static uint64_t both(const KnownBits &Known) { return digest(Known.Zero) * 5 + digest(Known.One); }
";

/// Each row is a body, and the words that stand in turn for its `@`. `$a` and `$k` are an `APInt` and a
/// `KnownBits` of width `$w`, `$b` is one of their bits, `$u` and `$i` are 64 and 32 bits, `$f` is an
/// `APFloat`, `$t` is a value type and `$v` one of a vector.
#[rustfmt::skip]
const CALLS: &[(&str, &str)] = &[
    ("return $a.@();", "isZero isOne isAllOnes isNegative isStrictlyPositive isNonPositive isMinSignedValue isMaxSignedValue \
      isPowerOf2 isNegatedPowerOf2 isMask isShiftedMask getActiveBits getNumSignBits getSignificantBits countl_zero \
      countl_one countr_zero countr_one popcount logBase2 ceilLogBase2 exactLogBase2 getLimitedValue getBoolValue"),
    ("return digest($a.@());", "abs reverseBits"),
    ("return $a.@($a);", "eq ne ult ule ugt uge slt sle sgt sge isSubsetOf intersects"),
    ("return $a.@($u);", "ult ugt slt sgt getLimitedValue"),
    ("return $a.@($b + 1);", "isIntN isSignedIntN isMask"),
    ("return digest($a.@($b));", "shl lshr ashr rotl rotr getLoBits getHiBits"),
    ("return digest($a.@($b + 1));", "trunc zextOrTrunc sextOrTrunc"),
    ("return digest($a.@(128));", "zext sext"),
    ("return digest($a.@($a | 1));", "udiv sdiv urem srem"),
    ("return digest($a @ $a);", "+ - * & | ^"),
    ("return digest($a @ $u);", "+ - * & | ^"),
    ("return digest(@$a);", "- ~"),
    ("APInt A = $a; A.@($b); return digest(A);", "setBit clearBit flipBit setLowBits clearLowBits setHighBits setBitsFrom lshrInPlace ashrInPlace"),
    ("APInt A = $a; A.@(); return digest(A);", "negate flipAllBits setSignBit clearSignBit"),
    ("return digest(APInt::@($w, $b));", "getOneBitSet getLowBitsSet getHighBitsSet getBitsSetFrom"),
    ("return digest(APInt::@($w));", "getAllOnes getSignMask getSignedMaxValue"),
    ("return $k.@();", "isUnknown isConstant isNegative isNonNegative isNonZero countMinLeadingZeros countMinTrailingZeros \
      countMaxActiveBits countMinSignBits countMaxPopulation countMaxSignificantBits"),
    ("return both(KnownBits::@($k, $k));", "add sub mul umax umin smax smin"),
    ("return both(KnownBits::@($k, KnownBits::makeConstant(APInt($w, $b))));", "shl lshr ashr"),
    ("return both($k @ $k);", "& | ^"),
    ("return both($k.@(128));", "zext sext anyext"),
    ("return both($k.@($b + 1));", "trunc sextInReg"),
    ("return @($u);", "isPowerOf2_64 isMask_64 isShiftedMask_64 Log2_64 Log2_64_Ceil Hi_32 Lo_32 NextPowerOf2 PowerOf2Ceil \
      countl_zero countr_zero countl_one countr_one popcount bit_width bit_floor reverseBits isInt<12> isUInt<5> isInt<32> \
      isUInt<32> isShiftedInt<7,3> isShiftedUInt<6,2> SignExtend64<20>"),
    ("return @((uint32_t)$i);", "isPowerOf2_32 isMask_32 isShiftedMask_32 Log2_32 Log2_32_Ceil countl_zero countr_one byteswap SignExtend32<9>"),
    ("return @($b % 64 + 1, $u);", "isIntN isUIntN"),
    ("return @($b % 64 + 1);", "maxIntN minIntN maxUIntN maskTrailingOnes<uint64_t> maskLeadingOnes<uint64_t> maskTrailingZeros<uint64_t>"),
    ("return @($u, $b + 1);", "alignTo alignDown divideCeil MinAlign rotl rotr"),
    ("return @($i, $b + 1);", "alignTo alignDown divideCeil MinAlign"),
    ("return @($i, uint64_t($b + 1));", "alignTo alignDown divideCeil MinAlign"),
    ("return $f.@();", "isZero isPosZero isNegZero isNegative isNaN isInfinity isFinite isDenormal isNormal isInteger getExactLog2 \
      getExactLog2Abs isSmallestNormalized"),
    ("APFloat F = $f; bool Lost; int Status = F.convert(APFloat::@(), APFloat::rmNearestTiesToEven, &Lost); \
      return digest(F.bitcastToAPInt()) * 64 + Status * 2 + Lost;", "IEEEhalf BFloat IEEEsingle IEEEdouble"),
    ("APSInt N(32, @); bool Exact; int Status = $f.convertToInteger(N, APFloat::rmTowardZero, &Exact); \
      return N.getZExtValue() * 64 + Status * 2 + Exact;", "true false"),
    ("return $f.isExactlyValue(@);", "1.0 0.5 -2.0"),
    ("return MVT($t).@();", "isVector isInteger isScalarInteger isFloatingPoint isScalableVector isFixedLengthVector is64BitVector \
      is128BitVector getScalarSizeInBits getScalarStoreSize"),
    ("return MVT($t).@().getKnownMinValue();", "getSizeInBits getStoreSize getStoreSizeInBits"),
    ("return MVT($v).@().SimpleTy;", "getScalarType getVectorElementType changeVectorElementTypeToInteger changeTypeToInteger"),
    ("return MVT($v).@();", "getVectorMinNumElements isPow2VectorType"),
    ("return MVT::getVectorVT(MVT::@, $b % 9 + 1).SimpleTy;", "i8 i32 f64"),
    ("return $t @ $t;", "< =="),
];

const VECTORS: [&str; 10] =
    ["v8i8", "v4i32", "v2f64", "v3i32", "v16i1", "v4f16", "nxv2i64", "nxv4f32", "nxv1i8", "v8bf16"];
const SCALARS: [&str; 10] = ["i1", "i8", "i16", "i32", "i64", "i128", "f16", "f32", "f64", "f80"];

fn hole(dice: &mut Dice, kind: char, width: usize) -> String {
    let template = match kind {
        'a' => dice.pick(&["make($w, $u, $u)", "make($w, 0, $u)", "make($w, ~0ull, $u)"]),
        'k' => "some($a, $a | $a)",
        'f' => dice.pick(&[
            "APFloat(APFloat::IEEEdouble(), APInt(64, $u))",
            "APFloat(APFloat::IEEEsingle(), APInt(32, (uint32_t)$i))",
            "APFloat(APFloat::IEEEhalf(), APInt(16, (uint16_t)$i))",
            "APFloat((int8_t)$i / 4.0)",
        ]),
        'w' => return width.to_string(),
        'b' => return dice.below(width).to_string(),
        'u' => return format!("uint64_t({:#x})", dice.bits()),
        'i' => return format!("int({})", dice.bits() as i32),
        't' if dice.below(2) == 0 => return format!("MVT::{}", dice.pick(&SCALARS)),
        _ => return format!("MVT::{}", dice.pick(&VECTORS)),
    };
    dice.fill(template, &mut |dice, kind| hole(dice, kind, width))
}

pub fn functions(dice: &mut Dice) -> Vec<String> {
    let calls = CALLS
        .iter()
        .flat_map(|(body, words)| words.split_whitespace().map(|it| body.replace('@', it)));
    let fill = |template: String| {
        let width = [1, 5, 8, 16, 32, 33, 64, 64, 100, 128][dice.below(10)];
        dice.fill(&template, &mut |dice, kind| hole(dice, kind, width))
    };
    calls.flat_map(|it| std::iter::repeat_n(it, 8)).map(fill).collect()
}
