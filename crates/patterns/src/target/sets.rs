//! The little language in which a register class lists its members: `(add A, (sequence …))`.
//!
//! LLVM's counterpart is `SetTheory`. `(sub (sequence "R%u", 0, 3), R1)` is `R0`, `R2` and `R3`.

use isel_source::{Diagnostic, Span};
use isel_tablegen::{Dag, Record, RecordId, Records, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Register, field_span, required};
use crate::report::{Fallible, Stop};
use crate::{codes, limits};

type Registers<'r> = Vec<Register<'r>>;

pub(super) struct Sets<'r> {
    records: &'r Records,
    /// The members of each class and `RegisterTuples`. `None` for one that has an error.
    done: FxHashMap<RecordId, Option<Registers<'r>>>,
    pub tuples: FxHashMap<RecordId, Vec<Registers<'r>>>,
    steps: usize,
    depth: usize,
}

pub(super) fn bad(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error(codes::BAD_REGISTER_CLASS, message).at(span, "")
}

impl<'r> Sets<'r> {
    pub fn new(records: &'r Records) -> Self {
        Sets { records, done: Default::default(), tuples: Default::default(), steps: 0, depth: 0 }
    }

    /// The registers that a register, a class or a `RegisterTuples` stands for.
    pub fn members(&mut self, record: Record<'r>, span: Span) -> Fallible<Registers<'r>> {
        if let Some(done) = self.done.get(&record.id()) {
            return done.clone().ok_or(Stop::Reported);
        }
        // LLVM takes a class that mentions itself to add nothing there.
        self.done.insert(record.id(), Some(vec![]));
        let members = if record.is_a("Register") {
            Ok(vec![Register::Def(record)])
        } else if record.is_a("RegisterTuples") {
            self.zip(record)
        } else if record.is_a("RegisterClass") {
            required(record, "MemberList", Record::dag)
                .and_then(|list| self.evaluate(Value::Dag(list), list.span()))
        } else {
            Err(bad(format!("`{record}` is neither a register nor a class of them"), span).into())
        };
        self.done.insert(record.id(), members.as_ref().ok().cloned());
        members
    }

    fn zip(&mut self, record: Record<'r>) -> Fallible<Registers<'r>> {
        let lists = required(record, "SubRegs", Record::list)?;
        if lists.len() != record.defs("SubRegIndices").count() {
            let message =
                format!("`{record}` needs one list of registers for each subregister index");
            Err(bad(message, record.span()))?;
        }
        if lists.len() < 2 {
            Err(bad(format!("the tuples of `{record}` need at least two parts"), record.span()))?;
        }
        let span = field_span(record, "SubRegs");
        let lists = lists.iter().map(|list| self.evaluate(list, span));
        let lists = lists.collect::<Fallible<Vec<_>>>()?;
        let count = lists.iter().map(Vec::len).min().unwrap_or(0);
        let parts = (0..count).map(|index| lists.iter().map(|list| list[index]).collect());
        self.tuples.insert(record.id(), parts.collect());
        Ok((0..count).map(|index| Register::Tuple(record, index)).collect())
    }

    pub fn evaluate(&mut self, value: Value<'r>, span: Span) -> Fallible<Registers<'r>> {
        if self.depth > limits::DEPTH || self.steps > limits::SET_STEPS {
            let message = "the lists of registers are too long, or nest too deeply";
            Err(Diagnostic::error(codes::LIMIT, message).at(span, ""))?;
        }
        self.depth += 1;
        let registers = match value {
            Value::Def(record) => self.members(record, span),
            Value::List(list) => self.union(list.iter().map(|value| (value, span))),
            Value::Dag(dag) => self.apply(dag),
            other => Err(bad(format!("`{other}` is not a register"), span).into()),
        };
        self.depth -= 1;
        self.steps += registers.as_ref().map_or(0, Vec::len) + 1;
        registers
    }

    fn union(
        &mut self,
        values: impl Iterator<Item = (Value<'r>, Span)>,
    ) -> Fallible<Registers<'r>> {
        let mut all = Vec::new();
        for (value, span) in values {
            all.extend(self.evaluate(value, span)?);
        }
        Ok(each_once(all))
    }

    fn apply(&mut self, dag: Dag<'r>) -> Fallible<Registers<'r>> {
        let mut args = dag.args().map(|arg| (arg.value, arg.span));
        let operator = dag.operator().as_def().map_or("", Record::name);
        let usage = |arguments: &str| bad(format!("`{operator}` takes {arguments}"), dag.span());
        match operator {
            "add" => self.union(args),
            "sequence" => self.sequence(dag),
            "sub" | "and" => {
                if dag.len() < 2 || (operator == "and" && dag.len() > 2) {
                    Err(usage("two lists of registers"))?;
                }
                let mut first = self.union(args.by_ref().take(1))?;
                let others: FxHashSet<_> = self.union(args)?.into_iter().collect();
                first.retain(|register| others.contains(register) == (operator == "and"));
                Ok(first)
            }
            "interleave" => {
                let lists = args.map(|(value, span)| self.evaluate(value, span));
                let lists = lists.collect::<Fallible<Vec<_>>>()?;
                let mut all: Vec<_> = lists.into_iter().flat_map(|list| (0..).zip(list)).collect();
                all.sort_by_key(|&(place, _): &(usize, _)| place);
                Ok(each_once(all.into_iter().map(|(_, register)| register).collect()))
            }
            "shl" | "trunc" | "rotl" | "rotr" | "decimate" => {
                let (Some((list, span)), Some((Value::Int(n), _)), None) =
                    (args.next(), args.next(), args.next())
                else {
                    return Err(usage("a list of registers and a number").into());
                };
                let mut list = self.evaluate(list, span)?;
                let turn = n.checked_rem_euclid(list.len() as i64).unwrap_or(0) as usize;
                let count = usize::try_from(n).unwrap_or(usize::MAX);
                match operator {
                    "rotl" => list.rotate_left(turn),
                    "rotr" => list.rotate_right(turn),
                    "shl" if n >= 0 => list = list.into_iter().skip(count).collect(),
                    "trunc" if n >= 0 => list.truncate(count),
                    "decimate" if n > 0 => list = list.into_iter().step_by(count).collect(),
                    _ => Err(usage("a positive number"))?,
                }
                Ok(list)
            }
            _ => Err(bad(
                format!("`{}` does not make a list of registers", dag.operator()),
                dag.span(),
            )
            .help("to list registers one by one, write `(add A, B, C)`"))?,
        }
    }

    fn sequence(&mut self, dag: Dag<'r>) -> Fallible<Registers<'r>> {
        let usage = || {
            bad("`sequence` takes a format, two numbers and perhaps a stride", dag.span())
                .help("for example `(sequence \"X%u\", 0, 31)`")
        };
        let number = |index| match dag.arg(index).map(|arg| arg.value) {
            Some(Value::Int(n)) if (0..1 << 30).contains(&n) => Ok(n as usize),
            None if index == 3 => Ok(1),
            _ => Err(usage()),
        };
        let format = dag.arg(0).and_then(|arg| arg.value.as_str()).ok_or_else(usage)?;
        let (from, to, stride) = (number(1)?, number(2)?, number(3)?);
        if dag.len() > 4 || stride == 0 {
            Err(usage())?;
        }
        let mut all = Vec::new();
        for step in (0..=from.abs_diff(to)).step_by(stride) {
            let name = fill_in(format, if from <= to { from + step } else { from - step });
            let record = self.records.def(&name).ok_or_else(|| {
                bad(format!("there is no register `{name}`"), dag.span())
                    .note("`sequence` includes both ends of its range")
            })?;
            all.extend(self.evaluate(Value::Def(record), dag.span())?);
        }
        Ok(each_once(all))
    }
}

fn each_once(mut registers: Registers<'_>) -> Registers<'_> {
    let mut seen = FxHashSet::with_capacity_and_hasher(registers.len(), Default::default());
    registers.retain(|&register| seen.insert(register));
    registers
}

/// `printf` for one number, as in `X%u` or `R%02d`.
fn fill_in(format: &str, number: usize) -> String {
    let Some((before, spec)) = format.split_once('%') else { return format.to_owned() };
    let rest = spec.trim_start_matches(|c: char| c.is_ascii_digit());
    let width = spec[..spec.len() - rest.len()].parse::<u8>().map_or(0, usize::from);
    match rest.split_at_checked(1) {
        Some(("u" | "d" | "i", after)) => format!("{before}{number:0width$}{after}"),
        Some(("x", after)) => format!("{before}{number:0width$x}{after}"),
        Some(("X", after)) => format!("{before}{number:0width$X}{after}"),
        Some(("c", after)) => format!("{before}{}{after}", char::from(number as u8)),
        _ => format.to_owned(),
    }
}
