//! Finds patterns that compute the wrong value, by running both of their sides.
//!
//! A source is made of nodes whose meaning is built in. A result is made of instructions, whose
//! meaning has to be learnt from other patterns or from a side file. Agreement on the inputs that
//! were tried is evidence, and never proof.

mod counterexample;
mod evaluator;
mod graph;
mod library;
mod meanings;
mod operation;
mod range;
mod rule;
mod search;
mod word;

use isel_patterns::{Backend, Pattern};
use isel_source::SourceMap;

pub use counterexample::{Counterexample, Evaluation};
pub use meanings::Meanings;

use crate::modes;
use crate::probe::{HooksByMode, Probes};
use crate::warn::show_the_way;
use evaluator::Evaluator;
use library::Library;
use rule::Rule;

/// What was found for one pattern.
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The pattern: one alternative of a record, in one mode.
    pub pattern: Pattern<'a>,
    /// What was found.
    pub outcome: Outcome,
}

/// What came of running a pattern.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// Its two sides differ.
    Counterexample(Box<Counterexample>),
    /// Its two sides agreed on this many different inputs.
    NoneIn(usize),
    /// It is where the meaning of its instruction comes from, so there is nothing to compare it with.
    GivesMeaning,
    /// Why it could not be run.
    NotChecked(String),
}

/// Runs each pattern that is `wanted`, in the order of their definitions. Commuted forms are left
/// out, and so are the copies for a mode that a pattern's own predicates rule out.
pub fn verify<'a>(
    backend: &'a Backend<'a>,
    map: &SourceMap,
    hooks: HooksByMode<'a>,
    meanings: &Meanings<'a>,
    wanted: &dyn Fn(Pattern<'a>) -> bool,
) -> Vec<Verdict<'a>> {
    let mut patterns: Vec<Pattern<'a>> = backend.unsorted_patterns().collect();
    patterns.retain(|&pattern| !pattern.is_variant() && !modes::is_ruled_out(pattern));
    patterns.sort_by_key(|pattern| (pattern.record().creation_order(), pattern.alternative()));
    let rules: Vec<_> = patterns.iter().map(|&pattern| Rule::of(pattern)).collect();
    let library = Library::new(meanings.rules.iter().chain(rules.iter().flatten()));
    let probes = Probes::new(hooks);

    let chosen = patterns.iter().zip(&rules).filter(|&(&pattern, _)| wanted(pattern));
    let judge = |(&pattern, rule): (&Pattern<'a>, &Result<Rule<'a>, String>)| {
        let mut outcome = match rule {
            Ok(rule) => run(rule, &library, &probes.of(pattern)),
            Err(reason) => Outcome::NotChecked(reason.clone()),
        };
        if let Outcome::Counterexample(found) = &mut outcome {
            found.diagnostic = show_the_way(found.diagnostic.clone(), pattern.record(), map);
        }
        Verdict { pattern, outcome }
    };
    chosen.map(judge).collect()
}

fn run<'a>(rule: &Rule<'a>, library: &Library<'_, 'a>, probe: &crate::probe::Probe<'a>) -> Outcome {
    let (usable, bare) = library.usable_by(rule);
    let evaluator = Evaluator::new(probe, usable, range::of(rule, library));
    match bare {
        None => search::search(&evaluator, rule),
        // Even with no meaning for the instruction, its constants must fit.
        Some(head) => match search::constants(&evaluator, rule) {
            Some(found) => found,
            None if rule.defines() == Some(head) => Outcome::GivesMeaning,
            None => Outcome::NotChecked(format!("nothing says what `{head}` computes")),
        },
    }
}
