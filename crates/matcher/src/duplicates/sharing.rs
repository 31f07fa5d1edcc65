//! Merges programs into a tree as LLVM's `FactorNodes` does, to see which of them merge completely.
//!
//! A program joins an earlier one that starts with the same step, provided that every program
//! between the two starts with a step that rules that one out. Otherwise the order would change.

use std::collections::VecDeque;
use std::mem::discriminant;

use super::table::{Incidental, Opc, Program, TableStep};

/// Steps in a row, and then either the end of a pattern or a choice.
struct Branch<'a> {
    steps: VecDeque<TableStep<'a>>,
    then: Then<'a>,
}

enum Then<'a> {
    Done(usize),
    Choice(Vec<Branch<'a>>),
    /// A switch on an opcode or a type. Nothing looks into one again.
    Switch,
}

/// The positions of the programs of which nothing is left.
pub(super) fn absorbed(programs: Vec<Program<'_>>) -> Vec<usize> {
    let branch = |Program { position, steps }| Branch {
        steps: VecDeque::from(steps),
        then: Then::Done(position),
    };
    let mut sharer = Sharer { absorbed: vec![], depth: 0 };
    sharer.share(programs.into_iter().map(branch).collect());
    sharer.absorbed
}

struct Sharer {
    absorbed: Vec<usize>,
    depth: usize,
}

impl Sharer {
    fn share<'a>(&mut self, options: Vec<Branch<'a>>) -> Branch<'a> {
        if self.depth > isel_patterns::limits::DEPTH * 4 {
            return Branch { steps: VecDeque::new(), then: Then::Switch };
        }
        self.depth += 1;
        let mut pending = VecDeque::new();
        for option in options {
            match self.reshare(option) {
                Branch { steps, then: Then::Choice(inner) } if steps.is_empty() => {
                    pending.extend(inner)
                }
                option => pending.push_back(option),
            }
        }
        let mut merged = Vec::new();
        while let Some(first) = pending.pop_front() {
            let group = gather(first, &mut pending);
            merged.push(self.merge(group));
        }
        let shared = self.switch(merged);
        self.depth -= 1;
        shared
    }

    /// Goes over the choice at the end of `branch` once more.
    fn reshare<'a>(&mut self, mut branch: Branch<'a>) -> Branch<'a> {
        let Then::Choice(options) = branch.then else { return branch };
        let mut rest = self.share(options);
        branch.steps.append(&mut rest.steps);
        Branch { steps: branch.steps, then: rest.then }
    }

    /// Makes one branch of several that start with the same step.
    fn merge<'a>(&mut self, mut group: Vec<Branch<'a>>) -> Branch<'a> {
        let ends = group[0].steps.front().is_some_and(|step| matches!(step.action, Opc::Emit(_)));
        if ends || group.len() == 1 {
            for duplicate in group.drain(1..) {
                if let Then::Done(position) = duplicate.then {
                    self.absorbed.push(position);
                }
            }
            return group.remove(0);
        }
        let first =
            group.iter_mut().filter_map(|branch| branch.steps.pop_front()).reduce(|first, _| first);
        let mut rest = self.share(group);
        first.into_iter().for_each(|step| rest.steps.push_front(step));
        rest
    }

    /// If every option soon tests the type, those with the same type become neighbours after all.
    fn switch<'a>(&mut self, mut options: Vec<Branch<'a>>) -> Branch<'a> {
        let only = |then| Branch { steps: VecDeque::new(), then };
        if options.len() == 1 {
            return options.remove(0);
        }
        let is_opcode = |step: &TableStep| matches!(step.action, Opc::Opcode(..));
        if options.iter().all(|option| option.steps.front().is_some_and(is_opcode)) {
            return only(Then::Switch);
        }
        let any_type = Opc::Type("", Incidental(0)).into();
        let place = |option: &Branch| {
            let at = option.early(&any_type)?;
            matches!(option.steps[at].action, Opc::Type(ty, Incidental(0)) if ty != "iPTR")
                .then_some(at)
        };
        let Some(places) = options.iter().map(place).collect::<Option<Vec<_>>>() else {
            return only(Then::Choice(options));
        };
        let mut cases: Vec<(Option<TableStep>, Vec<Branch>)> = Vec::new();
        for (mut option, at) in options.into_iter().zip(places) {
            let test = option.steps.remove(at);
            match cases.iter_mut().find(|(other, _)| *other == test) {
                Some((_, same)) => same.push(option),
                None => cases.push((test, vec![option])),
            }
        }
        let is_single = cases.len() == 1;
        for (test, mut same) in cases {
            let mut case = match &same[..] {
                [one] if !one.steps.is_empty() => same.remove(0),
                _ => self.share(same),
            };
            if is_single {
                test.into_iter().for_each(|step| case.steps.push_front(step));
                return case;
            }
        }
        only(Then::Switch)
    }
}

/// Takes out of `pending` the branches that can join `first`.
fn gather<'a>(first: Branch<'a>, pending: &mut VecDeque<Branch<'a>>) -> Vec<Branch<'a>> {
    let Some(lead) = first.steps.front().cloned() else { return vec![first] };
    let (mut group, mut passed) = (vec![first], Vec::new());
    while let Some(mut next) = pending.pop_front() {
        let decides = |step: &TableStep| *step == lead || step.excludes(&lead);
        // A test that settles the question may be brought to the front.
        if !next.steps.front().is_some_and(decides) {
            let at = next.early(&lead).filter(|&at| lead.is_test() && decides(&next.steps[at]));
            let Some(step) = at.and_then(|at| next.steps.remove(at)) else {
                passed.push(next);
                break;
            };
            next.steps.push_front(step);
        }
        if next.steps[0] == lead { group.push(next) } else { passed.push(next) }
    }
    passed.into_iter().rev().for_each(|branch| pending.push_front(branch));
    group
}

impl Branch<'_> {
    /// The first step of the same kind as `like`, if only tests and records come before it.
    fn early(&self, like: &TableStep) -> Option<usize> {
        let kind = |step: &TableStep| step.child.is_some();
        let mut movable =
            self.steps.iter().take_while(|step| step.is_test() || step.action == Opc::Record);
        movable.position(|step| {
            discriminant(&step.action) == discriminant(&like.action)
                && kind(step) == kind(like)
                && step.polarity() == like.polarity()
        })
    }
}

impl TableStep<'_> {
    /// Whether it only looks.
    fn is_test(&self) -> bool {
        use Opc::*;
        !matches!(
            self.action,
            Record | RecordMemory | RecordGlue | Down(_) | Across(_) | Up | Complex(..) | Emit(_)
        )
    }

    /// All ones and all zeros are two kinds of step to LLVM.
    fn polarity(&self) -> bool {
        self.action == Opc::Splat { ones: true }
    }

    /// Whether no node passes both.
    fn excludes(&self, other: &TableStep) -> bool {
        let is_integer =
            |ty: &str| ty.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok());
        let clash = |a: &str, b: &str| {
            a != b && !(a == "iPTR" && is_integer(b)) && !(b == "iPTR" && is_integer(a))
        };
        self.child == other.child
            && match (&self.action, &other.action) {
                (Opc::Type(a, _), Opc::Type(b, _)) => clash(a, b),
                (
                    Opc::Opcode(_, Incidental((results, fixed))),
                    Opc::Type(ty, Incidental(result)),
                )
                | (
                    Opc::Type(ty, Incidental(result)),
                    Opc::Opcode(_, Incidental((results, fixed))),
                ) => result >= results || fixed.is_some_and(|fixed| clash(fixed, ty)),
                (Opc::Opcode(..), Opc::Opcode(..))
                | (Opc::Integer(_), Opc::Integer(_))
                | (Opc::CondCode(_), Opc::CondCode(_))
                | (Opc::NamesType(_), Opc::NamesType(_))
                | (Opc::Splat { .. }, Opc::Splat { .. }) => self.action != other.action,
                _ => false,
            }
    }
}
