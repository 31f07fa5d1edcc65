//! Finds patterns that compute the wrong value, and proves the others right where it can.
//!
//! Both sides of a pattern are evaluated to formulas, by `isel_meaning`. A source is made of nodes,
//! most of whose meanings are built in. A result is made of instructions, whose meanings are stated
//! in a `.meanings` file or learnt from other patterns. The backend's C++ stands in the formulas as
//! calls, which a test runs and a solver is given as formulas too.
//!
//! `verdict.rs` puts the steps together.

mod access;
mod calls;
mod code;
mod complex;
mod counterexample;
mod graph;
mod library;
mod predicates;
mod range;
mod reach;
mod reader;
mod result;
mod shapes;
mod source;
mod verdict;

use std::rc::Rc;

use isel_meaning::{Machine, Meanings};
use isel_patterns::{Backend, Kind, Pattern};
use isel_source::SourceMap;
use isel_term::Solver;
use rustc_hash::FxHashMap;

pub use counterexample::{Counterexample, Evaluation};

use crate::modes;
use crate::probe::{HooksByMode, Probes};
use crate::warn::show_the_way;
use code::Code;
use library::Library;

/// What patterns are verified with.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    /// The target. Its pointers and its byte order give way to what a pattern shows.
    pub machine: &'s Machine,
    /// What `.meanings` files say.
    pub meanings: &'s Meanings,
    /// Whether patterns may give meanings too. A judge does not take them from the answer.
    pub learns_from_patterns: bool,
    /// With none, nothing is proved.
    pub solver: Option<&'s dyn Solver>,
    /// Is told how many patterns are done, and of how many.
    pub progress: &'s dyn Fn(usize, usize),
}

/// What was found for one pattern.
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The pattern: one alternative of a record, in one mode.
    pub pattern: Pattern<'a>,
    /// What was found.
    pub outcome: Outcome,
}

/// What came of verifying a pattern.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// Its two sides differ.
    Counterexample(Box<Counterexample>),
    /// A solver found that they agree on every input.
    Proved {
        /// What the proof rests on besides the stated meanings of instructions and nodes.
        given: Vec<String>,
    },
    /// They agreed on some inputs.
    Tested {
        /// How many.
        inputs: usize,
        /// Why that is not a proof.
        reason: String,
    },
    /// They agreed on this many inputs, but by a meaning that only another `Pat` vouches for.
    AgreesWithSibling(usize),
    /// It is where the meaning of its instruction comes from, so there is nothing to compare it with.
    GivesMeaning,
    /// Why it could not be run.
    NotChecked(String),
}

/// LLVM makes a commuted form for any node that says it may. For a target's own, that may be untrue.
fn commutes_a_stated_node(pattern: Pattern<'_>, meanings: &Meanings) -> bool {
    pattern.source().walk().any(|node| match node.kind() {
        Kind::Operator(it) if node.generic().is_none() && it.properties.commutative => {
            meanings.of(it.opcode.name()).next().is_some()
        }
        _ => false,
    })
}

/// Verifies each pattern that is `wanted`, in the order of their definitions. The commuted forms of
/// LLVM's own nodes are left out, and so are the copies for a mode that its predicates rule out.
pub fn verify<'a>(
    backend: &'a Backend<'a>,
    map: &SourceMap,
    hooks: HooksByMode<'a>,
    setting: Setting<'_>,
    wanted: &dyn Fn(Pattern<'a>) -> bool,
) -> Vec<Verdict<'a>> {
    let mut patterns: Vec<Pattern<'a>> = backend.unsorted_patterns().collect();
    patterns.retain(|&it| !it.is_variant() || commutes_a_stated_node(it, setting.meanings));
    patterns.retain(|&pattern| !modes::is_ruled_out(pattern));
    patterns.sort_by_key(|pattern| (pattern.record().creation_order(), pattern.alternative()));
    let library = Library::new(backend, if setting.learns_from_patterns { &patterns } else { &[] });
    patterns.retain(|&pattern| wanted(pattern));

    let (probes, mut codes) = (Probes::new(hooks), FxHashMap::default());
    let judge = |(done, &pattern): (usize, &Pattern<'a>)| {
        (setting.progress)(done, patterns.len());
        let probe = probes.of(pattern);
        let code = codes.entry(Rc::as_ptr(&probe)).or_insert_with(|| Code::new(probe));
        let mut outcome = verdict::of(pattern, setting, &library, code);
        if let Outcome::Counterexample(found) = &mut outcome {
            found.diagnostic = show_the_way(found.diagnostic.clone(), pattern.record(), map);
        }
        Verdict { pattern, outcome }
    };
    patterns.iter().enumerate().map(judge).collect()
}
