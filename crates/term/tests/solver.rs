//! A run and a solver must give every operation the same value, folded or not. Otherwise a proof
//! would be about something other than what is tested.

use std::io::{Seek, Write};
use std::process::Command;

use fastrand::Rng;
use isel_term::{FloatOp, Floats, Format, Input, Op, Query, Reply, Rounding, Run, Solver};
use isel_term::{Term, Terms};

struct Z3;

impl Solver for Z3 {
    fn answer(&self, script: &str) -> Result<String, String> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(script.as_bytes()).unwrap();
        file.rewind().unwrap();
        let ran = Command::new("z3").arg("-in").stdin(file).output().unwrap();
        Ok(String::from_utf8(ran.stdout).unwrap())
    }
}

fn number(rng: &mut Rng, width: u32) -> u128 {
    let top = 1 << (width - 1);
    let (small, any) = (rng.u128(..=u128::from(width)), rng.u128(..));
    rng.choice([0, 1, u128::MAX, top, top - 1, small, any, any, any]).unwrap()
}

/// Asks whether `term` can differ from `value`, on the operands that it was run on.
fn solver_agrees(t: &Terms, cases: &[(Term, u128)]) -> bool {
    let differs = cases.iter().map(|&(term, value)| t.ne(term, t.constant(term.width, value)));
    matches!(Query::new(t, t.any(differs), Floats::Exact).ask(&Z3), Reply::Never)
}

/// An operand that is not folded: a call whose formula is the constant that a run answers with.
fn hidden(t: &Terms, width: u32, bits: u128) -> Term {
    let constant = t.constant(width, bits);
    let call = t.call(0, width, &[constant]);
    t.set_formula(call, constant);
    call
}

fn run(t: &Terms, term: Term) -> u128 {
    Run::new(t, &Input::default(), &|_, operands| operands[0]).value(term)
}

/// A random term, made with `leaf`. The same seed gives the same shape and numbers.
fn tree(
    t: &Terms,
    rng: &mut Rng,
    width: u32,
    depth: u32,
    leaf: &dyn Fn(u32, u128) -> Term,
) -> Term {
    use Op::*;
    if depth == 0 {
        let (bits, is_constant) = (number(rng, width), rng.u8(..3) == 0);
        return if is_constant { t.constant(width, bits) } else { leaf(width, bits) };
    }
    let (kind, other, place) = (rng.u8(..12), rng.u32(1..=128), rng.u32(..128));
    let arithmetic = [And, Or, Xor, Add, Sub, Mul, MulHighUnsigned, MulHighSigned];
    let binary = rng.choice([&arithmetic[..], &[UDiv, SDiv, URem, SRem, Shl, LShr, AShr]].concat());
    let unary = rng.choice([LeadingZeros, TrailingZeros, Population]).unwrap();
    let test = rng.choice([Eq, ULt, SLt]).unwrap();
    let mut below = |width| tree(t, rng, width, depth - 1, leaf);
    match kind {
        0 => t.make(unary, width, &[below(width)]),
        1 => t.zext(t.make(test, 1, &[below(other), below(other)]), width),
        2 => t.select(below(1), below(width), below(width)),
        3 => t.sext(below(other), width),
        4 | 5 if other >= width => t.extract(below(other), place % (other - width + 1), width),
        4 | 5 => t.concat(below(other), below(width - other)),
        _ => t.make(binary.unwrap(), width, &[below(width), below(width)]),
    }
}

fn trees(t: &Terms, seeds: std::ops::Range<u64>) -> Vec<(Term, Term)> {
    let both = |seed| {
        let make = |leaf: &dyn Fn(u32, u128) -> Term| {
            let width = [1, 8, 13, 32, 64, 128][seed as usize % 6];
            tree(t, &mut Rng::with_seed(seed), width, 1 + seed as u32 / 6 % 3, leaf)
        };
        (make(&|width, bits| hidden(t, width, bits)), make(&|width, bits| t.constant(width, bits)))
    };
    seeds.map(both).collect()
}

#[test]
fn simplifying_keeps_the_value() {
    let t = &Terms::default();
    for (seed, (open, folded)) in trees(t, 0..3000).into_iter().enumerate() {
        assert_eq!(Some(run(t, open)), t.known(folded), "seed {seed}");
    }
}

#[test]
fn a_solver_gives_integers_the_values_that_a_run_does() {
    if !xtask_oracle::tools::is_installed("z3") {
        return;
    }
    let t = &Terms::default();
    let mut cases: Vec<_> = trees(t, 0..300).iter().map(|it| (it.0, run(t, it.0))).collect();
    assert!(solver_agrees(t, &cases));
    cases[77].1 ^= 1;
    assert!(!solver_agrees(t, &cases));
}

#[test]
fn a_solver_gives_floats_the_values_that_a_run_does() {
    use {FloatOp::*, Rounding::*};
    if !xtask_oracle::tools::is_installed("z3") {
        return;
    }
    let (t, mut rng, mut cases) = (&Terms::default(), Rng::with_seed(1), Vec::new());
    for format in [Format::Half, Format::Single, Format::Double] {
        for how in [NearestEven, NearestAway, Up, Down, TowardZero] {
            let mut float = || {
                let near = format.encode(f64::from(rng.i32(-4000..4000)) / 6.0);
                let all = [0, format.sign(), format.infinity(), format.nan(), 1, near, near, near];
                hidden(t, format.width(), rng.choice(all).unwrap())
            };
            let x = [float(), float(), float()];
            let from = FromInteger { is_signed: rng.bool(), rounding: how };
            let ops = [(Add(how), 2), (Mul(how), 2), (Div(how), 2), (MulAdd(how), 3), (from, 1)];
            for (op, count) in ops.into_iter().chain([(Sqrt(how), 1), (ToIntegral(how), 1)]) {
                cases.push(t.make(Op::Float(op, format), format.width(), &x[..count]));
            }
            cases.push(t.make(Op::Float(Convert(Format::BFloat, how), format), 16, &x[..1]));
        }
    }
    let cases: Vec<_> = cases.into_iter().map(|term| (term, run(t, term))).collect();
    assert!(solver_agrees(t, &cases));
}
