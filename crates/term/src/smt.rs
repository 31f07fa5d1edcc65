//! Asks an SMT solver, in SMT-LIB 2, for an input on which a term holds.
//!
//! Each term is one `define-fun` over those before it. The question for `x + x == 6` is:
//!
//! ```text
//! (declare-const t0 (_ BitVec 8))
//! (define-fun t1 () (_ BitVec 8) (bvadd t0 t0))
//! (define-fun t2 () (_ BitVec 8) (_ bv6 8))
//! (define-fun t3 () (_ BitVec 1) (ite (= t1 t2) #b1 #b0))
//! (assert (= t3 #b1))
//! ```
//!
//! No name from the user's files is in it.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::float::{FloatOp, Format, Rounding};
use crate::op::Op;
use crate::run::Input;
use crate::terms::{Term, Terms};

/// A program that reads SMT-LIB, such as `z3`.
pub trait Solver: Sync {
    /// What it prints for `script`, or why it could not be run. It is to give up in good time.
    fn answer(&self, script: &str) -> Result<String, String>;
}

/// How much a solver is told about floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floats {
    /// Each operation that rounds is an unknown function. That is quick, and often enough.
    Unknown,
    /// They are IEEE's.
    Exact,
}

/// What a solver said.
#[derive(Debug)]
pub enum Reply {
    /// There is no such input.
    Never,
    /// This may be one. It rests on what the solver was not told, so run it before trusting it.
    Perhaps(Input),
    /// Why there is no answer.
    None(String),
}

/// A question for a solver.
pub struct Query<'t> {
    terms: &'t Terms,
    floats: Floats,
    text: String,
    written: FxHashSet<Term>,
    declared: BTreeSet<String>,
    /// The variables, and the uses of unknown functions.
    open: Vec<Term>,
    /// The calls that have no formula, by their numbers.
    pub unexplained: BTreeSet<u32>,
    /// Whether it has an operation that [`Floats`] bears on.
    pub has_floats: bool,
}

fn name(term: Term) -> String {
    format!("t{}", term.index)
}

fn sort(width: u32) -> String {
    format!("(_ BitVec {width})")
}

impl<'t> Query<'t> {
    /// Is there an input on which `goal` holds?
    pub fn new(terms: &'t Terms, goal: Term, floats: Floats) -> Self {
        let (written, declared, open, unexplained) = Default::default();
        let text = "(set-option :produce-models true)\n(set-logic ALL)\n".to_owned();
        let mut query =
            Self { terms, floats, text, written, declared, open, unexplained, has_floats: false };
        query.write(goal);
        query.line(format!("(assert (= {} #b1))\n(check-sat)", name(goal)));
        query
    }

    /// Puts it to a solver.
    pub fn ask(&self, solver: &dyn Solver) -> Reply {
        let wanted =
            self.open.iter().flat_map(|&it| self.terms.operands(it).into_iter().chain([it]));
        let wanted: String = wanted.map(|term| format!("(get-value ({}))\n", name(term))).collect();
        let said = match solver.answer(&format!("{}{wanted}", self.text)) {
            Ok(said) => said,
            Err(why) => return Reply::None(why),
        };
        // An error comes before the verdict, so a script that was read in part proves nothing.
        match said.lines().next().unwrap_or_default().trim() {
            "unsat" => Reply::Never,
            "sat" => Reply::Perhaps(self.model(&said)),
            "unknown" | "timeout" => Reply::None("the solver ran out of time".into()),
            "" => Reply::None("the solver gave no answer".into()),
            other => Reply::None(format!("the solver said `{other:.200}`")),
        }
    }

    /// Reads lines such as `((t3 #x0f))`.
    fn model(&self, said: &str) -> Input {
        let words: Vec<_> =
            said.split(['(', ')', ' ', '\n', '\r']).filter(|it| !it.is_empty()).collect();
        let read = |pair: &[&str]| {
            let radix = [("#x", 16), ("#b", 2)].into_iter().find(|it| pair[1].starts_with(it.0))?.1;
            let index: u32 = pair[0].strip_prefix('t')?.parse().ok()?;
            Some((index, u128::from_str_radix(&pair[1][2..], radix).ok()?))
        };
        let values: FxHashMap<_, _> = words.windows(2).filter_map(read).collect();
        let value = |term: &Term| values.get(&term.index).copied().unwrap_or(0);
        let mut input = Input::default();
        for term in &self.open {
            if let Op::Unknown(name) = self.terms.op(*term) {
                let operands = self.terms.operands(*term).iter().map(value).collect();
                input.functions.insert((name, term.width, operands), value(term));
            } else {
                input.set(*term, value(term));
            }
        }
        input
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn write(&mut self, term: Term) {
        if !self.written.insert(term) {
            return;
        }
        let formula = self.terms.formulas.borrow().get(&term).copied();
        let operands = formula.map_or_else(|| self.terms.operands(term).to_vec(), |it| vec![it]);
        operands.iter().for_each(|&operand| self.write(operand));
        let body = match (formula, self.terms.op(term)) {
            (Some(formula), _) => name(formula),
            (_, Op::Variable(_)) => {
                self.open.push(term);
                return self.declare(term);
            }
            (_, Op::Unknown(number)) => {
                self.open.push(term);
                self.function(&format!("u{number}"), term, &operands)
            }
            (_, Op::Call(number)) => {
                self.unexplained.insert(number);
                self.function(&format!("c{number}"), term, &operands)
            }
            (_, Op::Float(op, format)) => {
                self.has_floats = true;
                match self.floats {
                    Floats::Exact => return self.float(term, op, format, &operands),
                    Floats::Unknown => {
                        let word =
                            format!("{op:?}{format:?}").replace(|c: char| !c.is_alphabetic(), "");
                        self.function(&word, term, &operands)
                    }
                }
            }
            (_, op) => on_bits(op, term.width, &operands),
        };
        self.line(format!("(define-fun {} () {} {body})", name(term), sort(term.width)));
    }

    fn declare(&mut self, term: Term) {
        self.line(format!("(declare-const {} {})", name(term), sort(term.width)));
    }

    /// A use of an uninterpreted function. Each list of widths has a function of its own.
    fn function(&mut self, stem: &str, term: Term, operands: &[Term]) -> String {
        let widths = operands.iter().chain([&term]).map(|it| format!("_{}", it.width));
        let function = format!("{stem}{}", widths.collect::<String>());
        if self.declared.insert(function.clone()) {
            let sorts: String = operands.iter().map(|it| sort(it.width)).collect();
            self.line(format!("(declare-fun {function} ({sorts}) {})", sort(term.width)));
        }
        if operands.is_empty() { function } else { applied(&function, operands) }
    }

    /// SMT-LIB cannot turn a float into bits, so the bits are a new constant that turns into it.
    fn float(&mut self, term: Term, op: FloatOp, format: Format, operands: &[Term]) {
        let to = |how: &str, format: Format| {
            format!("(_ {how} {} {})", format.fields().0, format.fields().1 + 1)
        };
        let float = |&term: &Term| format!(" ({} {})", to("to_fp", format), name(term));
        let (floats, bits): (String, _) = (operands.iter().map(float).collect(), name(term));
        self.declare(term);
        let result = if let FloatOp::Convert(result, _) = op { result } else { format };
        let mode = |rounding| match rounding {
            Rounding::NearestEven => "RNE",
            Rounding::NearestAway => "RNA",
            Rounding::Up => "RTP",
            Rounding::Down => "RTN",
            Rounding::TowardZero => "RTZ",
        };
        let rounded = |function: &str, how| format!("({function} {}{floats})", mode(how));
        let exact = match op {
            FloatOp::Add(how) => rounded("fp.add", how),
            FloatOp::Mul(how) => rounded("fp.mul", how),
            FloatOp::Div(how) => rounded("fp.div", how),
            FloatOp::Sqrt(how) => rounded("fp.sqrt", how),
            FloatOp::MulAdd(how) => rounded("fp.fma", how),
            FloatOp::ToIntegral(how) => rounded("fp.roundToIntegral", how),
            FloatOp::Convert(_, how) => rounded(&to("to_fp", result), how),
            FloatOp::FromInteger { is_signed, rounding } => {
                let how = if is_signed { "to_fp" } else { "to_fp_unsigned" };
                format!("({} {} {})", to(how, format), mode(rounding), name(operands[0]))
            }
            FloatOp::ToInteger { is_signed } => {
                let how = if is_signed { "fp.to_sbv" } else { "fp.to_ubv" };
                return self
                    .line(format!("(assert (= {bits} ((_ {how} {}) RTZ{floats})))", term.width));
            }
        };
        let (nan, back) = (format!("(_ bv{} {})", result.nan(), term.width), to("to_fp", result));
        self.line(format!(
            "(assert (let ((f {exact})) (ite (fp.isNaN f) (= {bits} {nan}) (= ({back} {bits}) f))))"
        ));
    }
}

fn applied(function: &str, operands: &[Term]) -> String {
    let names: String = operands.iter().map(|&operand| format!(" {}", name(operand))).collect();
    format!("({function}{names})")
}

fn on_bits(op: Op, width: u32, operands: &[Term]) -> String {
    let plain = |function: &str| applied(function, operands);
    let test = |function| format!("(ite {} #b1 #b0)", plain(function));
    let number = |value: u32| format!("(_ bv{value} {width})");
    let bit = |at: u32| format!("((_ extract {at} {at}) {})", name(operands[0]));
    // The count for the first bit that is set. The bits are given from the last to be looked at.
    let count = |bits: &mut dyn Iterator<Item = u32>| {
        bits.zip((0..width).rev()).fold(number(width), |rest, (at, zeros)| {
            format!("(ite (= {} #b1) {} {rest})", bit(at), number(zeros))
        })
    };
    let high = |extend: &str| {
        let [a, b] = [0, 1].map(|at| format!("((_ {extend} {width}) {})", name(operands[at])));
        format!("((_ extract {} {width}) (bvmul {a} {b}))", 2 * width - 1)
    };
    match op {
        Op::Constant(bits) => format!("(_ bv{bits} {width})"),
        Op::And => plain("bvand"),
        Op::Or => plain("bvor"),
        Op::Xor => plain("bvxor"),
        Op::Add => plain("bvadd"),
        Op::Sub => plain("bvsub"),
        Op::Mul => plain("bvmul"),
        Op::MulHighUnsigned => high("zero_extend"),
        Op::MulHighSigned => high("sign_extend"),
        Op::UDiv => plain("bvudiv"),
        Op::SDiv => plain("bvsdiv"),
        Op::URem => plain("bvurem"),
        Op::SRem => plain("bvsrem"),
        Op::Shl => plain("bvshl"),
        Op::LShr => plain("bvlshr"),
        Op::AShr => plain("bvashr"),
        Op::Eq => test("="),
        Op::ULt => test("bvult"),
        Op::SLt => test("bvslt"),
        Op::Select => applied(&format!("ite (= {} #b1)", name(operands[0])), &operands[1..]),
        Op::Extract(low) => plain(&format!("(_ extract {} {low})", low + width - 1)),
        Op::Concat => plain("concat"),
        Op::SExt => plain(&format!("(_ sign_extend {})", width - operands[0].width)),
        Op::LeadingZeros => count(&mut (0..width)),
        Op::TrailingZeros => count(&mut (0..width).rev()),
        Op::Population => (0..width).fold(number(0), |sum, at| {
            format!("(bvadd {sum} ((_ zero_extend {}) {}))", width - 1, bit(at))
        }),
        Op::Variable(_) | Op::Unknown(_) | Op::Call(_) | Op::Float(..) => {
            unreachable!("`Query::write` has these")
        }
    }
}
