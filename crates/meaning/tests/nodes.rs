//! The built-in nodes, beside Rust's own operations.

use isel_dag::{CondCode, Flags, Isd, Isd::*, Type};
use isel_meaning::samples::{self, Random};
use isel_meaning::{Evaluator, Machine, Meanings, Value};
use isel_term::{Format, Terms};

/// The last result of a node. `None` if any of it is undefined.
fn node(opcode: Isd, operands: &[(Type, i128)], types: &[Type], flags: Flags) -> Option<u128> {
    let (t, meanings) = (&Terms::default(), Meanings::default());
    let evaluator = Evaluator::new(t, Machine::default(), &meanings);
    let x: Vec<_> = operands.iter().map(|&(ty, bits)| Value::constant(t, ty, bits)).collect();
    let value = evaluator.generic(opcode, &x, types, flags).unwrap().unwrap().pop().unwrap();
    let is_open = t.or(value.is_poison(t), value.has_undefined(t));
    t.known(value.bits()).filter(|_| t.known(is_open) == Some(0))
}

fn pairs(values: &[i128], count: usize) -> Vec<(i128, i128)> {
    let mut random = Random::default();
    let first = values[..8].iter().flat_map(|&a| values[..8].iter().map(move |&b| (a, b)));
    first.chain((0..count).map(|_| (random.pick(values), random.pick(values)))).collect()
}

#[test]
fn integers() {
    let values: Vec<_> = [0, 1, -1, 7, 8, 127, -128, 2].into_iter().chain(-128..128).collect();
    for (a, b) in pairs(&values, 150) {
        let (sa, sb, a, b) = (a as i8, b as i8, a as u8, b as u8);
        let (wide, signed) = (u16::from(a) + u16::from(b), i16::from(sa) + i16::from(sb));
        let total = [
            (ADD, a.wrapping_add(b)),
            (SUB, a.wrapping_sub(b)),
            (MUL, a.wrapping_mul(b)),
            (MULHU, ((u16::from(a) * u16::from(b)) >> 8) as u8),
            (MULHS, ((i16::from(sa) * i16::from(sb)) >> 8) as u8),
            (ROTL, a.rotate_left(b.into())),
            (ROTR, a.rotate_right(b.into())),
            (SMIN, sa.min(sb) as u8),
            (SMAX, sa.max(sb) as u8),
            (UMIN, a.min(b)),
            (UMAX, a.max(b)),
            (ABDS, sa.abs_diff(sb)),
            (ABDU, a.abs_diff(b)),
            (SCMP, sa.cmp(&sb) as u8),
            (UCMP, a.cmp(&b) as u8),
            (SADDSAT, sa.saturating_add(sb) as u8),
            (SSUBSAT, sa.saturating_sub(sb) as u8),
            (UADDSAT, a.saturating_add(b)),
            (USUBSAT, a.saturating_sub(b)),
            (AVGFLOORU, (wide >> 1) as u8),
            (AVGCEILU, wide.div_ceil(2) as u8),
            (AVGFLOORS, (signed >> 1) as u8),
            (AVGCEILS, ((signed + 1) >> 1) as u8),
            (UADDO, a.overflowing_add(b).1.into()),
            (USUBO, a.overflowing_sub(b).1.into()),
            (UMULO, a.overflowing_mul(b).1.into()),
            (SADDO, sa.overflowing_add(sb).1.into()),
            (SSUBO, sa.overflowing_sub(sb).1.into()),
            (SMULO, sa.overflowing_mul(sb).1.into()),
        ];
        let partial = [
            (UDIV, a.checked_div(b)),
            (UREM, a.checked_rem(b)),
            (SDIV, sa.checked_div(sb).map(|it| it as u8)),
            (SREM, sa.checked_rem(sb).map(|it| it as u8)),
            (SHL, a.checked_shl(b.into())),
            (SRL, a.checked_shr(b.into())),
            (SRA, sa.checked_shr(b.into()).map(|it| it as u8)),
        ];
        let unary = [
            (ABS, Some(sa.unsigned_abs())),
            (BITREVERSE, Some(a.reverse_bits())),
            (CTPOP, Some(a.count_ones() as u8)),
            (CTLZ, Some(a.leading_zeros() as u8)),
            (CTTZ, Some(a.trailing_zeros() as u8)),
            (CTLZ_ZERO_UNDEF, (a != 0).then_some(a.leading_zeros() as u8)),
        ];
        let (x, types) = ([(Type::I8, a.into()), (Type::I8, b.into())], [Type::I8]);
        let check = |opcode, x: &[_], flags, wanted: Option<u8>| {
            assert_eq!(node(opcode, x, &types, flags), wanted.map(u128::from), "{opcode:?} {x:?}");
        };
        total.into_iter().for_each(|(opcode, it)| check(opcode, &x, Flags::NONE, Some(it)));
        partial.into_iter().for_each(|(opcode, it)| check(opcode, &x, Flags::NONE, it));
        unary.into_iter().for_each(|(opcode, it)| check(opcode, &x[..1], Flags::NONE, it));
        let [low, high] = (u16::from_le_bytes([b, a]) << 3).to_le_bytes();
        check(FSHL, &[x[0], x[1], (Type::I8, 11)], Flags::NONE, Some(high));
        check(FSHR, &[x[1], (Type::I8, 0), (Type::I8, 5)], Flags::NONE, Some(low));
        check(ADD, &x, Flags::named("nuw").unwrap(), a.checked_add(b));
        check(MUL, &x, Flags::named("nsw").unwrap(), sa.checked_mul(sb).map(|it| it as u8));
    }
}

#[test]
fn floats() {
    let single = Type::float(32);
    for (a, b) in pairs(&samples::floats(Format::Single), 300) {
        let x = [(single, a), (single, b)];
        let (a, b) = (f32::from_bits(a as u32), f32::from_bits(b as u32));
        let check = |opcode, x: &[_], wanted: f32| {
            let found = f32::from_bits(node(opcode, x, &[single], Flags::NONE).unwrap() as u32);
            let is_same = found.to_bits() == wanted.to_bits() || found.is_nan() && wanted.is_nan();
            assert!(is_same, "{opcode:?} of {a:?} and {b:?} is {wanted:?}, not {found:?}");
        };
        let binary = [(FADD, a + b), (FSUB, a - b), (FMUL, a * b), (FDIV, a / b)];
        binary.into_iter().for_each(|(opcode, wanted)| check(opcode, &x, wanted));
        let roundings = [(FCEIL, a.ceil()), (FFLOOR, a.floor()), (FTRUNC, a.trunc())];
        let others = [(FROUND, a.round()), (FRINT, a.round_ties_even()), (FSQRT, a.sqrt())];
        for (opcode, wanted) in roundings.into_iter().chain(others).chain([(FNEG, -a)]) {
            check(opcode, &x[..1], wanted);
        }
        check(FCOPYSIGN, &x, a.copysign(b));
        check(FMA, &[x[0], x[1], x[0]], a.mul_add(b, a));
        check(SINT_TO_FP, &[(Type::I32, x[0].1)], a.to_bits() as i32 as f32);

        let integer = |opcode, x: &[_]| node(opcode, x, &[Type::I32], Flags::NONE);
        let fits = (-2f32.powi(31)..2f32.powi(31)).contains(&a);
        assert_eq!(integer(FP_TO_SINT, &x[..1]), fits.then_some((a as i32 as u32).into()), "{a}");
        assert_eq!(integer(FP_TO_UINT_SAT, &x[..1]), Some((a as u32).into()), "{a}");
        let has_nan = a.is_nan() || b.is_nan();
        for (code, wanted) in [
            ("SETOEQ", Some(a == b)),
            ("SETUNE", Some(a != b)),
            ("SETOLT", Some(a < b)),
            ("SETUGE", Some(has_nan || a >= b)),
            ("SETUO", Some(has_nan)),
            ("SETLE", (!has_nan).then_some(a <= b)),
        ] {
            let number = (Type::I32, CondCode::named(code).unwrap().number().into());
            assert_eq!(integer(SETCC, &[x[0], x[1], number]), wanted.map(u128::from), "{code}");
        }
        let sum = node(FADD, &x, &[single], Flags::named("nnan").unwrap());
        assert_eq!(sum.is_none(), (a + b).is_nan());
    }
}
