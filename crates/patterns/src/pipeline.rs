//! From records to ranked patterns: every stage, in order.
//!
//! LLVM's counterpart is the constructor of `CodeGenDAGPatterns`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use isel_source::{Diagnostic, Severity};
use isel_tablegen::{Record, Records};

use crate::builder::{BackendContext, PatternBuilder};
use crate::report::{Fallible, Report, Stop};
use crate::stages::finish::{Finished, Shared};
use crate::stages::fragments::FragmentLibrary;
use crate::stages::parse::Side;
use crate::stages::{flags, modes, rank, variants};
use crate::target::{Role, Target};
use crate::tree::Tree;
use crate::types::{DEFAULT_MODE, Memo, Mode};
use crate::{Backend, Built, DropReason, LlvmVersion, Rank, codes, limits, threads};

impl<'r> Backend<'r> {
    /// Reads the target and its patterns out of `records`.
    pub fn build(records: &'r Records) -> Built<'r> {
        Self::build_part(records, None)
    }

    /// The same, with only the patterns of the records that `part` picks, if it is given. No flag of
    /// an instruction is then inferred or checked, since that takes all its patterns.
    pub fn build_part(
        records: &'r Records,
        part: Option<&dyn Fn(Record<'r>) -> bool>,
    ) -> Built<'r> {
        let mut report = Report::default();
        let backend = match Target::read(records, &mut report) {
            Ok(target) => Some(run(target, part, &mut report)),
            Err(stop) => {
                report.add_general(stop);
                None
            }
        };
        Built::new(backend, report.finish())
    }
}

fn run<'r>(
    mut target: Target<'r>,
    part: Option<&dyn Fn(Record<'r>) -> bool>,
    report: &mut Report,
) -> Backend<'r> {
    let instructions = target.instructions.iter().filter(|instruction| instruction.has_pattern);
    let mut instructions: Vec<_> = instructions.map(|instruction| instruction.record).collect();
    let mut pats = target.records.derived("Pattern");
    let budget = &Budget::new(instructions.len() + pats.len() + target.fragments.len());
    if let Some(is_wanted) = part.filter(|_| cfg!(not(target_family = "wasm"))) {
        instructions.retain(|&record| is_wanted(record));
        pats.retain(|&record| is_wanted(record));
    }

    let mut library = FragmentLibrary::parse(&target, budget, report);
    library.expand(&target, Side::Source, budget, report);
    library.read_defaults(&target, budget, report);

    let mut patterns = Patterns::default();
    patterns.add(&target, &mut library, &instructions, Written::InInstruction, budget, report);
    library.expand(&target, Side::Result, budget, report);
    patterns.add(&target, &mut library, &pats, Written::AsPat, budget, report);

    variants::add(&target, &mut patterns, budget, report);
    modes::split(&target, &mut patterns);
    if part.is_none() {
        flags::infer(&mut target, &patterns, report);
    }
    rank::sort(&target, &mut patterns);

    budget.check(report);
    Backend { target, library, patterns, class_numbers: Default::default() }
}

/// Up to LLVM 16, only an `llvm-tblgen` with assertions looks for a contradiction. Any other
/// leaves the pattern out, so a backend may well have shipped with some.
fn excuse_contradiction(error: &mut Diagnostic, version: LlvmVersion) {
    if version <= LlvmVersion::V16 && error.code == codes::TYPE_CONTRADICTION {
        error.severity = Severity::Warning;
        error.notes.push("this LLVM leaves the pattern out, unless it has assertions".into());
    }
}

/// The two ways to write a pattern.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Written {
    InInstruction,
    AsPat,
}

impl<'r> PatternBuilder<'_, 'r> {
    /// All the stages that need only one record. `None` if it has no pattern.
    pub fn pattern(&mut self, written: Written) -> Fallible<Option<Finished<'r>>> {
        let sides = match (written, self.target.role(self.record.id())) {
            (Written::InInstruction, Role::Instruction(index)) => {
                self.sides_of_instruction(&self.target.instructions[index as usize])?
            }
            _ => self.sides_of_pat()?,
        };
        sides.map(|sides| self.finish(sides)).transpose()
    }
}

/// One pattern. Most of it is shared with others.
#[derive(Clone)]
pub(crate) struct Entry<'r> {
    /// The record, the result tree and the conditions.
    pub shared: Arc<Shared<'r>>,
    pub source: Arc<Tree<'r>>,
    /// The mode in which to read the types of both trees.
    pub mode: Mode,
    pub rank: Rank,
    /// The modes that have a copy of their own, one bit each. 0 if it was not split.
    pub modes: u64,
    /// What it was made from, in [`Patterns::originals`].
    pub original: usize,
    pub alternative: usize,
    pub is_variant: bool,
    pub position: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Patterns<'r> {
    pub originals: Vec<Entry<'r>>,
    /// In the order in which they were made.
    pub table: Vec<Entry<'r>>,
    /// Indices into `table`, best first.
    pub ranked: Vec<usize>,
    pub dropped: Vec<(Entry<'r>, DropReason)>,
    made: u32,
}

impl<'r> Patterns<'r> {
    /// A place in the order, after every record's.
    pub fn next_order(&mut self) -> u32 {
        self.made += 1;
        (1 << 31) + self.made
    }

    fn add(
        &mut self,
        target: &Target<'r>,
        library: &mut FragmentLibrary<'r>,
        records: &[Record<'r>],
        written: Written,
        budget: &Budget,
        report: &mut Report,
    ) {
        let context = BackendContext { target, library };
        let outcomes = threads::map(records, |memo: &mut Memo, &record| {
            context.attempt(record, memo, budget, |builder| builder.pattern(written))
        });
        let outcomes = records.iter().zip(outcomes);
        let all = outcomes.filter_map(|(&record, mut outcome)| {
            if let Err(Stop::Error(error)) = &mut outcome {
                excuse_contradiction(error, target.version);
            }
            report.take(record, outcome)?
        });

        // LLVM finds the sides of all instructions by name, and then finishes them as they were
        // defined. It does each `Pat` in one go.
        let mut take = |count| {
            library.next_scope += count;
            library.next_scope - count
        };
        let is_pat = written == Written::AsPat;
        let mut all: Vec<_> =
            all.map(|one| (take(one.scopes[0] + u32::from(is_pat) * one.scopes[1]), one)).collect();
        if !is_pat {
            all.sort_by_cached_key(|(_, one)| one.shared.record.creation_order());
        }
        for (first, mut one) in all {
            one.renumber([first, if is_pat { first + one.scopes[0] } else { take(one.scopes[1]) }]);
            self.push(one);
        }
    }

    fn push(&mut self, finished: Finished<'r>) {
        let shared = Arc::new(finished.shared);
        for (alternative, (source, dropped)) in finished.sources.into_iter().enumerate() {
            let entry = Entry {
                shared: shared.clone(),
                source: Arc::new(source),
                mode: DEFAULT_MODE,
                rank: Rank { order: shared.record.creation_order(), ..Rank::default() },
                modes: 0,
                original: self.originals.len(),
                alternative,
                is_variant: false,
                position: None,
            };
            self.originals.push(entry.clone());
            match dropped {
                Some(reason) => self.dropped.push((entry, reason)),
                None => self.table.push(entry),
            }
        }
    }
}

/// How many nodes the whole backend may have. Threads draw on it together.
pub(crate) struct Budget {
    spent: AtomicUsize,
    limit: usize,
}

impl Budget {
    fn new(records: usize) -> Budget {
        let limit = limits::TOTAL_NODES + limits::TOTAL_NODES_PER_RECORD * records;
        Budget { spent: AtomicUsize::new(0), limit }
    }

    pub fn spend(&self, nodes: usize) -> Fallible<()> {
        let before = self.spent.fetch_add(nodes, Ordering::Relaxed);
        if before > self.limit { Err(Stop::Reported) } else { Ok(()) }
    }

    fn check(&self, report: &mut Report) {
        if self.spend(0).is_err() {
            let message = format!("the patterns expand to more than {} nodes in all", self.limit);
            report.add_general(Diagnostic::error(codes::LIMIT, message).into());
        }
    }
}
