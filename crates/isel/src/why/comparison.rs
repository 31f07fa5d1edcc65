//! Sets what the compiler selected for a block beside what the files on disk would, and accounts for
//! a difference: C++ that could not be run here took a node first, or the files are not those that
//! the compiler was built from.

use isel_dag::NodeId;

use super::explanation::Writer;
use super::names::Wanted;
use super::words::{counted, some_of};
use crate::recording::labels;
use crate::selection::{NodeDecision, SelectedBlock, SelectedBy, SelectionContext, assumptions};

/// What the file that holds a backend's `Select()` includes.
const SELECTOR: &str = "GenDAGISel.inc";

/// The lines of C++ that can make an instruction, in the files that hold `mark`.
pub(super) fn makers(context: &SelectionContext<'_>, instruction: &str, mark: &str) -> Vec<String> {
    let found = context.code.makers(instruction, mark).into_iter();
    let mut lines: Vec<_> =
        found.map(|it| format!("{}, in `{}`", context.place(it.span), it.function)).collect();
    lines.dedup();
    lines
}

/// One block that the compiler finished.
pub(super) struct Comparison<'c> {
    block: usize,
    pub ours: &'c SelectedBlock,
    table: &'c [String],
    /// The instructions that only the compiler has, and those that only the files on disk give.
    pub only_theirs: Vec<&'c str>,
    pub only_ours: Vec<&'c str>,
}

/// `all`, less one for each of `others`.
fn without<'n>(all: &'n [String], others: &[String]) -> Vec<&'n str> {
    let mut left: Vec<_> = all.iter().map(String::as_str).collect();
    for other in others {
        left.iter().position(|it| it == other).map(|at| left.remove(at));
    }
    left
}

impl<'c> Comparison<'c> {
    pub fn of(
        context: &'c SelectionContext<'_>,
        blocks: &'c [SelectedBlock],
        block: usize,
    ) -> Option<Self> {
        let (ours, record) = (blocks.get(block)?, context.dump.records[block].block.as_ref()?);
        let theirs = &ours.compiler.as_ref()?.instructions;
        let (only_theirs, only_ours) =
            (without(theirs, &ours.instructions), without(&ours.instructions, theirs));
        Some(Self { block, ours, table: &record.table, only_theirs, only_ours })
    }

    pub fn has_reached_table(&self, decision: &NodeDecision) -> bool {
        self.is_input(decision)
            && labels(&self.ours.before, decision.node).iter().any(|it| self.table.contains(it))
    }

    /// A node that selection made has no counterpart in the recording, and one that C++ is seen to
    /// take needs none.
    fn is_input(&self, decision: &NodeDecision) -> bool {
        decision.node.index() < self.ours.before.id_limit()
            && !matches!(decision.by, SelectedBy::BuiltIn | SelectedBy::Cxx)
    }

    /// Whether a node that has a turn here never came to the compiler's table.
    pub fn is_kept_away(&self, decision: &NodeDecision) -> bool {
        self.is_input(decision) && !self.has_reached_table(decision)
    }

    /// The nodes that came to both tables, and here get an instruction of which the compiler has
    /// fewer. With each, what the compiler made of it, if that is known.
    pub fn disputed(&self) -> Vec<(&'c NodeDecision, Option<&'c str>)> {
        let Some(theirs) = &self.ours.compiler else { return vec![] };
        let chosen: Vec<_> =
            self.ours.decisions.iter().filter(|it| self.has_reached_table(it)).collect();
        let dispute = |&decision: &&'c NodeDecision| {
            let name = decision.instruction.as_deref().filter(|it| self.only_ours.contains(it))?;
            let made =
                theirs.labels.iter().find(|it| it.0 == decision.name).map(|it| it.1.as_str());
            let ours = chosen.iter().filter(|it| it.instruction.as_deref() == Some(name)).count();
            let is_surplus = ours > theirs.instructions.iter().filter(|it| *it == name).count();
            (is_surplus && made != Some(name)).then_some((decision, made))
        };
        chosen.iter().filter_map(dispute).collect()
    }

    /// The nodes that were kept away though none of their users was. Their operands may have gone with them.
    fn taken(&self) -> Vec<&'c NodeDecision> {
        let away: Vec<_> = self.ours.decisions.iter().filter(|it| self.is_kept_away(it)).collect();
        // The compiler's pattern for a user may have absorbed the node, too.
        let above: Vec<_> =
            away.iter().copied().chain(self.disputed().into_iter().map(|it| it.0)).collect();
        let is_below = |node: NodeId| {
            let mut users = self.ours.before.uses(node).iter();
            users.any(|at| above.iter().any(|it| it.covers.iter().any(|it| it.node == at.user)))
        };
        away.iter().copied().filter(|it| !is_below(it.node)).collect()
    }

    /// Whether it is C++ that kept nodes away, and not a pattern that only the compiler has.
    pub fn is_by_cxx(&self, context: &SelectionContext<'_>) -> bool {
        let (walk, taken) = (context.walk(self.block), self.taken());
        let has_case = taken.iter().any(|it| walk.select_case(it.node).is_some());
        let is_made = |name: &&str| !makers(context, name, SELECTOR).is_empty();
        !taken.is_empty()
            && (has_case || self.only_theirs.is_empty() || self.only_theirs.iter().any(is_made))
    }

    /// Whether C++ accounts for the difference in an instruction, and the two tables do not.
    pub fn is_by_cxx_for(&self, context: &SelectionContext<'_>, wanted: &Wanted<'_>) -> bool {
        let disputed = self.disputed();
        let mut sides =
            disputed.iter().flat_map(|(ours, theirs)| [ours.instruction.as_deref(), *theirs]);
        self.is_by_cxx(context) && !sides.any(|it| it.is_some_and(|it| wanted.has(it)))
    }

    fn place(&self, context: &SelectionContext<'_>) -> String {
        let name = self.ours.before.name.trim_end_matches(':');
        if context.blocks.len() > 1 && !name.is_empty() {
            format!(" in {name}")
        } else {
            String::new()
        }
    }

    /// "C++ took t7 before …", of all the nodes that it took or of one.
    pub fn took(&self, context: &SelectionContext<'_>, one: Option<&NodeDecision>) -> String {
        let (walk, taken) = (context.walk(self.block), self.taken());
        let named = |it: &NodeDecision| match &self.ours.before[it.node] {
            leaf if leaf.is_inline() => format!("`{}`", it.name),
            node => format!("{} (`{}`)", it.name, node.opcode),
        };
        let nodes: Vec<_> = one.map_or(taken.clone(), |one| vec![one]);
        let case =
            nodes.iter().find_map(|it| walk.select_case(it.node)).filter(|_| nodes.len() == 1);
        let case = case.map_or(String::new(), |it| {
            format!(" `Select()` has a case for it at {}.", context.place(it))
        });
        let names = some_of(&nodes.iter().map(|it| named(it)).collect::<Vec<_>>(), "and");
        let or_user = if nodes.iter().all(|it| taken.iter().any(|top| top.node == it.node)) {
            ""
        } else {
            ", or a user that it is part of,"
        };
        format!(
            "The backend's C++ took {names}{or_user}{} before the pattern table had a turn.{case}",
            self.place(context)
        )
    }

    /// "The backend on disk would …".
    pub fn differs(&self, context: &SelectionContext<'_>) -> String {
        let list = |names: &[&str]| {
            if names.is_empty() {
                "nothing".into()
            } else {
                counted(names.iter().map(|&it| (it, 1)))
            }
        };
        let (disputed, place) = (self.disputed(), self.place(context));
        let one = |(ours, theirs): &(&NodeDecision, Option<&str>)| {
            let theirs = theirs.map_or("none".into(), str::to_owned);
            format!(
                "{} for {}, where the compiler has {theirs}",
                ours.instruction.as_deref().unwrap_or_default(),
                ours.name
            )
        };
        let what = match disputed.len() {
            0 if self.only_ours.is_empty() && self.only_theirs.is_empty() => {
                "the same instructions, with other operands".into()
            }
            0 => format!(
                "{}, where the compiler has {}",
                list(&self.only_ours),
                list(&self.only_theirs)
            ),
            1..=3 => disputed.iter().map(one).collect::<Vec<_>>().join("; "),
            all => format!("{}; and otherwise for {} more", one(&disputed[0]), all - 1),
        };
        let is_open = |it: &NodeDecision| it.undecided.is_some() || !it.unknown_operands.is_empty();
        let in_doubt = match &disputed[..] {
            [] => self.ours.decisions.iter().any(is_open),
            _ => disputed.iter().any(|it| is_open(it.0)),
        };
        if !assumptions::what_ifs(context).is_empty() {
            format!("With these flags, the patterns would choose {what}{place}.")
        } else if in_doubt {
            format!(
                "The patterns may choose {what}{place}, but that rests on C++ that could not be run here."
            )
        } else {
            format!(
                "The backend on disk would choose otherwise than the compiler as built{place}: {what}."
            )
        }
    }

    /// Why the two differ, in a sentence or two. With `wanted`, only as far as that is concerned.
    pub fn account(&self, context: &SelectionContext<'_>, wanted: Option<&Wanted<'_>>) -> String {
        match wanted {
            Some(wanted) if self.is_by_cxx_for(context, wanted) => self.took(context, None),
            None if self.is_by_cxx(context) && self.disputed().is_empty() => {
                self.took(context, None)
            }
            None if self.is_by_cxx(context) => {
                format!("{} {}", self.differs(context), self.took(context, None))
            }
            _ => self.differs(context),
        }
    }

    pub fn list_makers(&self, out: &mut Writer<'_, '_>, names: impl Iterator<Item = &'c str>) {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names.dedup();
        for name in names.into_iter().take(3) {
            let lines = makers(out.context, name, SELECTOR);
            out.list(
                &format!("In the file of `Select()`, these lines can make {name}:"),
                lines.len(),
                lines.into_iter(),
            );
        }
    }
}
