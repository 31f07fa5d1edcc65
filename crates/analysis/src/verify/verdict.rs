//! Gives one pattern the verdict that it has earned.
//!
//! It is tested first, which finds most faults and shows that it applies to some input at all. A
//! solver is then asked for an input on which it is wrong, or on which the meanings say too little.
//! Only "there is none" is a proof, and an input that the solver offers is run before it is believed.

use isel_dag::{Isd, Type};
use isel_meaning::{
    Action, Claim, Evaluated, Evaluator, Machine, Origin, Tally, Tester, Trial, modelled,
};
use isel_patterns::{Kind, Pattern};
use isel_term::{Floats, Input, Query, Reply, Solver, Term, Terms};

use super::code::{Code, cannot_run};
use super::library::{Library, defines, fast_math_condition};
use super::reader::{Reader, Reading};
use super::source::{Source, address_index};
use super::{Outcome, Setting, access, counterexample};
use crate::modes;
use crate::probe::integer_width;

/// How many inputs are drawn for a pattern, besides one for each sample of each immediate.
const DRAWS: usize = 2000;

/// One of the ways in which a pattern may be meant, where its record does not say.
#[derive(Clone, Copy, Default)]
struct Variant {
    /// Which of the accesses that its loads and stores accept.
    access: usize,
    inverts_borrow: bool,
}

pub(super) fn of<'a>(
    pattern: Pattern<'a>,
    setting: Setting<'_>,
    library: &Library<'a>,
    code: &Code<'a>,
) -> Outcome {
    let nodes = pattern.source().walk().chain(pattern.result().walk());
    let mut types = nodes.filter_map(|node| node.ty(0)?.dag_type).filter(|&ty| ty != Type::CHAIN);
    if let Some(why) = types.find_map(|ty| modelled(ty).err()) {
        return Outcome::NotChecked(why);
    }
    let of = |variant| of_variant(pattern, variant, setting, library, code);
    let mut outcome = of(Variant::default());
    // LLVM leaves it to the backend which way round a borrow is kept.
    if matches!(outcome, Outcome::Counterexample(_))
        && matches!(pattern.source().generic(), Some(Isd::SUBC | Isd::SUBE))
    {
        let other = of(Variant { inverts_borrow: true, access: 0 });
        outcome = if matches!(other, Outcome::Counterexample(_)) { outcome } else { other };
    }
    if !matches!(outcome, Outcome::Counterexample(_)) {
        let others = (1..access::count(pattern, code))
            .map(|access| Variant { access, inverts_borrow: false });
        let mut wrong = others.map(of).filter(|it| matches!(it, Outcome::Counterexample(_)));
        outcome = wrong.next().unwrap_or(outcome);
    }
    outcome
}

fn of_variant<'a>(
    pattern: Pattern<'a>,
    variant: Variant,
    setting: Setting<'_>,
    library: &Library<'a>,
    code: &Code<'a>,
) -> Outcome {
    let examine = |reading| examine(pattern, (reading, variant), setting, library, code);
    let (by_code, has_other_reading) = examine(Reading::Code);
    if !has_other_reading || matches!(by_code, Outcome::Counterexample(_)) {
        return by_code;
    }
    match (by_code, examine(Reading::Stated).0) {
        (_, sure @ (Outcome::Counterexample(_) | Outcome::Proved { .. })) => sure,
        (Outcome::Tested { inputs, .. }, Outcome::Tested { reason, .. }) => {
            Outcome::Tested { inputs, reason }
        }
        (compared @ (Outcome::Tested { .. } | Outcome::AgreesWithSibling(_)), _) => compared,
        (_, compared @ (Outcome::Tested { .. } | Outcome::AgreesWithSibling(_))) => compared,
        (by_code, _) => by_code,
    }
}

/// The machine that a pattern runs on, as far as its types and its predicates show.
fn machine_of(pattern: Pattern<'_>, code: &Code<'_>, base: &Machine) -> Machine {
    let mut machine = base.clone();
    let (source, hooks) = (pattern.source(), &code.probe.hooks);
    let addresses = source.walk().filter_map(|node| node.child(address_index(node)?));
    let typed = addresses
        .flat_map(|it| integer_width(it).or(it.children().filter_map(integer_width).max()))
        .max();
    let widest = source.walk().filter_map(integer_width).max().map(|bits| bits.clamp(32, 64));
    let by_triple = hooks.pointer_bits().filter(|_| modes::of(pattern).is_none());
    machine.pointer = typed.or(by_triple).or(widest).map_or(machine.pointer, Type::integer);

    let tests = modes::tests(&pattern.conditions());
    let required = tests.iter().find_map(|(text, holds)| {
        let orders = [("isLittleEndian", false), ("isLittle", false), ("isBigEndian", true)];
        orders.into_iter().find(|it| text.ends_with(it.0)).map(|(_, is_big)| is_big == *holds)
    });
    machine.is_big_endian = required.or(hooks.is_big_endian()).unwrap_or(base.is_big_endian);
    machine.has_both_orders = required.is_some();

    // The glue of a carry is whatever register the instruction passes it in.
    if let Kind::Instruction(instruction) = pattern.result().kind()
        && matches!(source.generic(), Some(Isd::ADDC | Isd::ADDE | Isd::SUBC | Isd::SUBE))
        && let [register] = instruction.implicit_defs[..]
    {
        machine.carry = register.name().into();
    }
    machine
}

/// The verdict under one reading, and whether the other could give another.
fn examine<'a>(
    pattern: Pattern<'a>,
    (reading, variant): (Reading, Variant),
    setting: Setting<'_>,
    library: &Library<'a>,
    code: &Code<'a>,
) -> (Outcome, bool) {
    let terms = Terms::default();
    let reader = Reader::new(pattern, reading, variant.access, library, code, &terms);
    if variant.inverts_borrow {
        reader.rest_on("that the backend keeps every borrow inverted".into());
    }
    let mut machine = machine_of(pattern, code, setting.machine);
    machine.inverts_borrow = variant.inverts_borrow;
    machine.counts_from_the_top = library.counts_from_the_top;
    let evaluator = Evaluator::new(&terms, machine, setting.meanings).with_fallback(&reader);
    let mut source = Source::new(&reader, &evaluator, pattern, true);
    let outcome = match claim(&mut source) {
        Err(why) => Outcome::NotChecked(why),
        Ok(_) if terms.is_overfull() => {
            Outcome::NotChecked("its formulas pass the limit on their size".into())
        }
        Ok(claim) => {
            let calls = |number, operands: &[u128]| reader.calls.answer(number, operands);
            let tester = Tester::new(&terms, &claim, &evaluator.variables(), &calls);
            let is_final = reading == Reading::Stated || !reader.has_other_reading.get();
            Examination { source: &source, claim: &claim, tester: &tester }
                .outcome(setting.solver, is_final)
        }
    };
    (outcome, reader.has_other_reading.get())
}

fn claim(source: &mut Source<'_, '_, '_>) -> Evaluated<Claim> {
    let (evaluator, t) = (source.evaluator, source.evaluator.terms);
    if let Some(condition) = fast_math_condition(source.pattern) {
        evaluator.note(Action::Doubt(format!("`{condition}` relaxes the rules for floats")));
    }
    let wanted = source.run()?;
    let before = evaluator.finish(wanted);
    let given = source.result(&before.values)?;
    // A meaning that is silent on a register, such as the carry, does not say that it is left alone,
    // unless it is stated and the record agrees.
    let is_told = matches!(source.pattern.result().kind(), Kind::Instruction(it)
        if it.implicit_defs.is_empty() && evaluator.meanings.of(it.record.name()).next().is_some());
    for effect in before.effects.iter().filter(|_| !is_told) {
        if let Action::Write { register, value } = &effect.action
            && evaluator.written(register, value.ty).is_none()
        {
            evaluator.note_when(effect.when, Action::Loose);
        }
    }
    let sides = [before, evaluator.finish(given)];
    let overflows = sides[1].does(t, |it| matches!(it, Action::OutOfRange { .. }));
    if let Some(node) = source.reader.chooser.get().filter(|_| t.known(overflows) != Some(0)) {
        source.holds.push(t.not(overflows));
        source.reader.rest_on(format!("that `{node}` is made only with immediates that fit"));
    }
    Ok(Claim::new(
        t,
        &evaluator.machine,
        sides,
        t.all(source.holds.clone()),
        source.reader.may_read_more.get(),
    ))
}

struct Examination<'e, 'w, 'r, 'a> {
    source: &'e Source<'w, 'r, 'a>,
    claim: &'e Claim,
    tester: &'e Tester<'e>,
}

impl Examination<'_, '_, '_, '_> {
    fn counterexample(&self, input: &Input) -> Outcome {
        let found = self.tester.on(input, |run| counterexample::of(self.source, self.claim, run));
        Outcome::Counterexample(found.0)
    }

    /// `is_final` if the formulas stand for every input, so that they can be proved.
    fn outcome(&self, solver: Option<&dyn Solver>, is_final: bool) -> Outcome {
        let (claim, reader, t) = (self.claim, self.source.reader, self.source.evaluator.terms);
        let tally = self.tester.search(DRAWS);
        if let Some(input) = tally.example(Trial::Wrong) {
            return self.counterexample(input);
        } else if tally.agreed() == 0 || tally.count(Trial::Doubted) > 0 {
            return self.unchecked(&tally);
        }
        let (inputs, is_sibling) = (tally.agreed(), tally.count(Trial::AgreesWithSibling) > 0);
        let tested = |reason: String| match is_sibling {
            true => Outcome::AgreesWithSibling(inputs),
            false => Outcome::Tested { inputs, reason },
        };
        let gap = tally.example(Trial::Uncovered).map(|input| self.obstacle(input));
        let gap = gap.or(reader.omitted.get().map(str::to_owned));
        let Some(solver) = solver else {
            return tested(gap.unwrap_or("no solver was used".into()));
        };
        if !is_final {
            return tested(
                "its C++ was run on some shapes of operand, and has no stated meaning".into(),
            );
        }

        // Where no proof can come of it, the solver may still find a fault that the tests missed.
        let can_prove = gap.is_none() && !is_sibling;
        let is_open = t.and(claim.applies, t.or(t.not(claim.is_covered), claim.uses_sibling));
        let goal = if can_prove { t.or(claim.is_wrong, is_open) } else { claim.is_wrong };
        reader.calls.explain();
        match self.solve(solver, goal) {
            Ok(Some(input)) => self.counterexample(&input),
            Ok(None) if can_prove && !t.is_overfull() => Outcome::Proved { given: self.given() },
            Ok(None) => tested(gap.unwrap_or("its formulas pass the limit on their size".into())),
            Err(why) => tested(gap.unwrap_or(why)),
        }
    }

    /// A counterexample, or `None` if `goal` never holds, or why neither is known.
    fn solve(&self, solver: &dyn Solver, goal: Term) -> Result<Option<Input>, String> {
        let (reader, t) = (self.source.reader, self.source.evaluator.terms);
        if t.known(goal) == Some(0) {
            return Ok(None);
        }
        let mut floats = Floats::Unknown;
        loop {
            let query = Query::new(t, goal, floats);
            let input = match query.ask(solver) {
                Reply::Never => return Ok(None),
                Reply::None(why) => return Err(why),
                Reply::Perhaps(input) => input,
            };
            return match (self.tester.trial(&input), query.unexplained.first()) {
                (Trial::Wrong, _) => Ok(Some(self.tester.shrink(input))),
                (Trial::Uncovered | Trial::Doubted, _) => Err(self.obstacle(&input)),
                (Trial::AgreesWithSibling, _) => {
                    Err("for some operands, only a sibling gives a meaning".into())
                }
                _ if query.has_floats && floats == Floats::Unknown => {
                    floats = Floats::Exact;
                    continue;
                }
                (_, Some(&call)) => {
                    Err(format!("the C++ of `{}` has no formula", reader.calls.name(call)))
                }
                _ => Err("the solver's counterexample did not hold when it was run".into()),
            };
        }
    }

    fn given(&self) -> Vec<String> {
        let reader = self.source.reader;
        for effect in &self.claim.result.effects {
            if let Action::Meaning { name, origin: Origin::OwnPattern, .. } = &effect.action {
                reader.rest_on(format!("the pattern of `{name}`"));
            }
        }
        reader.given.take()
    }

    /// What kept the two sides from being compared on an input.
    fn obstacle(&self, input: &Input) -> String {
        let find = |run: &isel_term::Run<'_>| {
            let gap = self.claim.actions(run).find_map(|action| match action {
                Action::Uncovered { name, is_known: false } => {
                    Some(format!("nothing says what `{name}` computes"))
                }
                Action::Uncovered { name, .. } => {
                    Some(format!("no meaning of `{name}` covers all its operands"))
                }
                _ => None,
            });
            let doubt = || {
                self.claim.actions(run).find_map(|action| match action {
                    Action::Doubt(why) | Action::Unasked(why) => Some(why.clone()),
                    _ => None,
                })
            };
            gap.or_else(doubt).unwrap_or("what is known of its result leaves bits undefined".into())
        };
        self.tester.on(input, find).0
    }

    fn unchecked(&self, tally: &Tally) -> Outcome {
        let Some(input) = tally.example(Trial::Doubted).or(tally.example(Trial::Uncovered)) else {
            let failure =
                self.source.reader.calls.failure.take().filter(|_| tally.count(Trial::Failed) > 0);
            let refused = || "no input was found that its predicates accept".into();
            return Outcome::NotChecked(failure.as_ref().map_or_else(refused, cannot_run));
        };
        // What comes before it says nothing of these operands, so it adds to the meaning.
        let (pattern, library) = (self.source.pattern, self.source.reader.library);
        let is_new = |action: &Action| match action {
            Action::Uncovered { name, .. } => {
                defines(pattern) == Some(name)
                    && self.source.evaluator.meanings.of(name).count() == 0
            }
            _ => false,
        };
        let is_register = matches!(pattern.result().kind(), Kind::Register(_));
        match self.tester.on(input, |run| self.claim.actions(run).any(is_new)).0 || is_register {
            true if library.has(pattern) => Outcome::GivesMeaning,
            _ => Outcome::NotChecked(self.obstacle(input)),
        }
    }
}
