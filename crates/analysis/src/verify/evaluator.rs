//! Evaluates the two sides of a rule on one input.

use std::cell::{Cell, RefCell};

use isel_dag::{Isd, low_bits};
use isel_hooks::Unknown;
use isel_source::Span;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::graph;
use super::library::UsableMeanings;
use super::operation::Widths;
use super::range::Range;
use super::rule::{Expr, Input, Rule, What};
use super::word::Word;
use crate::probe::{Constant, Probe};

/// How many meanings may be applied to one input, and how deeply. Meanings may use each other.
const MAX_APPLICATIONS: u32 = 1000;
const MAX_DEPTH: u32 = 8;

/// Why an expression has no value.
#[derive(Clone)]
pub(crate) enum Stop<'a> {
    /// A predicate refuses the input.
    Refused,
    /// No meaning covers the operands that this was given.
    NotCovered(Record<'a>),
    /// Some C++ could not be run.
    Unknown(Unknown),
    /// An instruction was given a constant that it cannot hold.
    OutOfRange { instruction: Record<'a>, value: Word, range: Record<'a>, span: Span },
}

impl From<Unknown> for Stop<'_> {
    fn from(unknown: Unknown) -> Self {
        Self::Unknown(unknown)
    }
}

/// The value of each part of an expression, operands first, and the meaning that gave it.
pub(crate) type Trace<'e, 'a> = Vec<(&'e Expr<'a>, Word, Option<Span>)>;

pub(crate) struct Evaluator<'m, 'a> {
    pub probe: &'m Probe<'a>,
    usable: UsableMeanings<'m, 'a>,
    /// The range of each constant in the result, by the address of its expression.
    ranges: FxHashMap<*const Expr<'a>, Range<'a>>,
    /// Which input gives an operand through a transform, by the address of the transform.
    inverses: RefCell<FxHashMap<(*const Expr<'a>, i128), Option<Word>>>,
    /// The inputs of the pattern under test.
    hints: RefCell<Vec<Word>>,
    applications: Cell<u32>,
    depth: Cell<u32>,
}

fn constant(word: Word) -> Constant {
    (word.width, word.signed())
}

impl<'m, 'a> Evaluator<'m, 'a> {
    pub fn new(
        probe: &'m Probe<'a>,
        usable: UsableMeanings<'m, 'a>,
        ranges: FxHashMap<*const Expr<'a>, Range<'a>>,
    ) -> Self {
        let (inverses, hints, applications, depth) = Default::default();
        Self { probe, usable, ranges, inverses, hints, applications, depth }
    }

    pub fn has_ranges(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// Starts on another input of the pattern under test.
    pub fn begin(&self, inputs: &[Word]) {
        inputs.clone_into(&mut self.hints.borrow_mut());
        self.applications.set(0);
    }

    /// The value of the source, if its predicates accept `inputs`.
    pub fn source<'e>(
        &self,
        rule: &'e Rule<'a>,
        inputs: &[Word],
        width: u32,
        trace: &mut Trace<'e, 'a>,
    ) -> Result<Word, Stop<'a>> {
        for (input, &value) in rule.inputs.iter().zip(inputs) {
            if !self.admits(input, value)? {
                return Err(Stop::Refused);
            }
        }
        let value = self.evaluate(&rule.source, rule, inputs, width, trace)?;
        if graph::has_tests(&rule.source) {
            let values: Vec<Word> = trace.iter().map(|&(_, value, _)| value).collect();
            let is_known = values.iter().all(|value| value.is_defined());
            if !is_known || !graph::passes(&*self.probe.hooks, &rule.source, &values)? {
                return Err(Stop::Refused);
            }
        }
        Ok(value)
    }

    fn admits(&self, input: &Input<'a>, value: Word) -> Result<bool, Unknown> {
        if input.guards.is_empty() && input.complex.is_none() {
            return Ok(true);
        }
        let matches = |complex| Ok(self.probe.complex(complex, constant(value))?.is_some());
        Ok(value.is_defined()
            && self.probe.accepts(&input.guards, constant(value))?
            && input.complex.map_or(Ok(true), matches)?)
    }

    /// `around` is the width of an expression that has none of its own.
    pub fn evaluate<'e>(
        &self,
        expr: &'e Expr<'a>,
        rule: &Rule<'a>,
        inputs: &[Word],
        around: u32,
        trace: &mut Trace<'e, 'a>,
    ) -> Result<Word, Stop<'a>> {
        let width = expr.width.unwrap_or(around);
        let is_uniform = matches!(expr.what, What::Operation(op) if op.widths == Widths::Same);
        // In a comparison, a bare number is as wide as what it is compared with.
        let first = expr.args.iter().take(2).find_map(|arg| own_width(arg, inputs));
        let compares = matches!(expr.what, What::Operation(op) if matches!(op.opcode, Isd::SETCC | Isd::SELECT_CC));
        let (mut args, mut stopped) = (Vec::with_capacity(expr.args.len()), None);
        for (index, arg) in expr.args.iter().enumerate() {
            let around = match expr.what {
                _ if is_uniform => width,
                What::Operation(_) if compares && index < 2 => first.unwrap_or(width),
                _ => own_width(arg, inputs).unwrap_or(width),
            };
            // An operand with no value must not hide another that is out of range.
            args.push(match self.evaluate(arg, rule, inputs, around, trace) {
                Err(stop @ Stop::NotCovered(_)) => {
                    stopped = Some(stop);
                    Word::undefined(around)
                }
                value => value?,
            });
            let range = self.ranges.get(&std::ptr::from_ref(arg));
            if let (What::Named(head), Some(range)) = (expr.what, range) {
                range.admit(self.probe, head, args[index])?;
            }
        }
        stopped.map_or(Ok(()), Err)?;

        let mut meaning = None;
        let output = |outputs: Option<std::rc::Rc<[Constant]>>, index: usize| {
            let found = outputs.and_then(|outputs| outputs.get(index).copied());
            found.map(|(width, value)| Word::new(width, value)).ok_or(Stop::Refused)
        };
        let value = match expr.what {
            What::Input(input) => inputs[input].resize(width),
            What::Output { input, index } => {
                let complex = rule.inputs[input].complex.ok_or(Stop::Refused)?;
                output(self.probe.complex(complex, constant(inputs[input]))?, index)?
            }
            What::Constant(value) => Word::new(width, value),
            What::Undefined => Word::undefined(width),
            What::Operation(operation) => operation.apply(width, &args),
            What::Transform(xform) => output(self.probe.transform(xform, constant(args[0]))?, 0)?,
            What::Resize => args[0].resize(width),
            What::Extract(field) => {
                let size = field.size.min(args[0].width.saturating_sub(field.offset));
                let undefined = args[0].undefined >> field.offset | !low_bits(size);
                Word::partly(width, args[0].bits >> field.offset, undefined)
            }
            What::Insert(field) => {
                let (whole, part) = (args[0].resize(width), args[1]);
                let mask = low_bits(field.size) << field.offset;
                let merge = |whole: u128, part: u128| whole & !mask | part << field.offset & mask;
                let undefined = merge(whole.undefined, part.undefined | !low_bits(part.width));
                Word::partly(width, merge(whole.bits, part.bits), undefined)
            }
            What::Named(head) => {
                let (value, span) = self.apply(head, &args, width)?;
                meaning = Some(span);
                value
            }
        };
        trace.push((expr, value, meaning));
        Ok(value)
    }

    /// What `head` computes from `operands`, by the first meaning that covers them.
    fn apply(
        &self,
        head: Record<'a>,
        operands: &[Word],
        width: u32,
    ) -> Result<(Word, Span), Stop<'a>> {
        let mut best = Err(Stop::NotCovered(head));
        for &rule in self.usable.get(&head).into_iter().flatten() {
            let fits = rule.pattern.is_none() || rule.source.width == Some(width);
            if !fits || rule.result.args.len() != operands.len() || self.refuses(rule, operands) {
                continue;
            }
            self.applications.set(self.applications.get() + 1);
            if self.applications.get() > MAX_APPLICATIONS || self.depth.get() >= MAX_DEPTH {
                break;
            }
            self.depth.set(self.depth.get() + 1);
            let inputs = self.bind(rule, operands);
            let value = inputs.and_then(|inputs| self.source(rule, &inputs, width, &mut vec![]));
            self.depth.set(self.depth.get() - 1);
            match value {
                Ok(value) if value.is_defined() => return Ok((value.resize(width), rule.span)),
                Ok(value) if best.is_err() => best = Ok((value.resize(width), rule.span)),
                Err(unknown @ Stop::Unknown(_)) if best.is_err() => best = Err(unknown),
                _ => {}
            }
        }
        best
    }

    /// Whether a predicate of `rule` turns down an operand that it would be given as it is. Most
    /// meanings of an instruction with an immediate fail so, and this is the cheap way to learn it.
    fn refuses(&self, rule: &Rule<'a>, operands: &[Word]) -> bool {
        rule.result.args.iter().zip(operands).any(|(arg, operand)| {
            let What::Input(input) = arg.what else { return false };
            let input = &rule.inputs[input];
            self.admits(input, operand.resize(input.width.unwrap_or(operand.width))) == Ok(false)
        })
    }

    /// The inputs for which the result of `rule` has these operands.
    fn bind(&self, rule: &Rule<'a>, operands: &[Word]) -> Result<Vec<Word>, Stop<'a>> {
        let mut inputs = vec![Word::undefined(1); rule.inputs.len()];
        for (arg, &operand) in rule.result.args.iter().zip(operands) {
            let Some(input) = arg.input() else { continue };
            inputs[input] = match arg.what {
                What::Input(_) => operand.resize(rule.inputs[input].width.unwrap_or(operand.width)),
                _ => self.invert(rule, arg, input, operand)?.ok_or(Stop::Refused)?,
            };
        }
        for (arg, &operand) in rule.result.args.iter().zip(operands) {
            let width = own_width(arg, &inputs).unwrap_or(operand.width);
            let given = self.evaluate(arg, rule, &inputs, width, &mut vec![])?;
            // A register of another width is another use of the instruction.
            let is_register = arg.input().is_some_and(|input| !rule.inputs[input].is_immediate);
            let is_other =
                matches!(arg.what, What::Input(_)) && is_register && given.width != operand.width;
            if is_other || given.resize(128) != operand.resize(128) {
                return Err(Stop::Refused);
            }
        }
        Ok(inputs)
    }

    /// A value of `input` that `arg`, a transform or a `ComplexPattern`, turns into `operand`.
    /// C++ cannot be run backwards, so this tries the values that such code usually starts from.
    fn invert(
        &self,
        rule: &Rule<'a>,
        arg: &Expr<'a>,
        input: usize,
        operand: Word,
    ) -> Result<Option<Word>, Stop<'a>> {
        let (Some(width), true) = (rule.inputs[input].width, operand.is_defined()) else {
            return Ok(None);
        };
        let value = operand.signed();
        let key = (std::ptr::from_ref(arg), value);
        if let Some(&known) = self.inverses.borrow().get(&key) {
            return Ok(known);
        }
        let mut guesses: Vec<i128> = self.hints.borrow().iter().map(|hint| hint.signed()).collect();
        let bit = u32::try_from(value).ok().and_then(|bit| 1i128.checked_shl(bit)).unwrap_or(0);
        guesses.extend([
            !value,
            value.wrapping_neg(),
            value.wrapping_sub(1),
            value.wrapping_add(1),
        ]);
        guesses.extend([bit, !bit, bit.wrapping_sub(1), i128::from(width).wrapping_sub(value)]);
        let steps = (0..width).filter(|step| *step < 4 || step % 4 == 0);
        let shifted = steps.flat_map(|step| {
            let extended = crate::samples::wrap(value, step.max(1));
            [
                value << step,
                value << step | low_bits(step) as i128,
                extended,
                value | !low_bits(step) as i128,
            ]
        });
        let mut found = None;
        for guess in std::iter::once(value).chain(guesses).chain(shifted) {
            let inputs = vec![Word::new(width, guess); rule.inputs.len()];
            if self.admits(&rule.inputs[input], inputs[input])?
                && self.evaluate(arg, rule, &inputs, width, &mut vec![])?.signed() == value
            {
                found = Some(inputs[input]);
                break;
            }
        }
        self.inverses.borrow_mut().insert(key, found);
        Ok(found)
    }
}

/// The width that an expression has whatever is around it.
pub(crate) fn own_width(expr: &Expr<'_>, inputs: &[Word]) -> Option<u32> {
    expr.width.or_else(|| match expr.what {
        What::Input(input) => Some(inputs[input].width),
        What::Operation(op) if op.widths == Widths::Own => None,
        What::Operation(_) | What::Resize => {
            expr.args.iter().find_map(|arg| own_width(arg, inputs))
        }
        _ => None,
    })
}
