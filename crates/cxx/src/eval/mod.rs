//! Runs syntax trees.
//!
//! What the model lacks becomes an unknown *value*, which does no harm until something branches on
//! it. Then the question is run again for each way that the branch could go ([`paths`]), and
//! is decided only if all of them agree.

mod api;
mod calls;
mod conversions;
mod decisions;
mod expressions;
mod graph;
mod lookup;
mod names;
mod numbers;
mod objects;
mod operators;
mod overloads;
mod paths;
pub(crate) mod program;
mod ranges;
mod recovery;
mod statements;
mod static_types;
mod trail;
mod type_names;

use std::rc::Rc;

use isel_source::Span;

use crate::code::Declaration;
use crate::limits;
use crate::subtarget::SubtargetContext;
use crate::syntax::ast::Name;
use crate::value::{Cell, Frame, Outcome, Reason, Val, Why, because};
pub(crate) use api::{Api, Call, Modelled};
pub(crate) use decisions::Decisions;
pub(crate) use graph::{Graph, Handover};
use paths::{EvidenceLog, Forks};
use program::Program;
pub(crate) use trail::Trail;

/// The state of one question.
pub(crate) struct Evaluator<'m, 'a> {
    pub program: &'m Program<'a>,
    pub context: &'m SubtargetContext,
    pub graph: Graph<'m>,
    locals: Vec<(Name, Cell)>,
    /// How often one of them has been read.
    locals_read: u64,
    pub frame: Frame,
    /// The innermost expression of the user's that is being evaluated.
    pub here: Span,
    /// `None` where a question cannot be run twice, so that a branch on an unknown ends it.
    forks: Option<Forks>,
    /// `Some` while a formula is being built.
    pub decisions: Option<Decisions>,
    /// Whether to go on past a statement that cannot be run: see [`recovery`].
    pub recovers: bool,
    /// Whether the next call is to be run whatever `--assume` says of it.
    ignores_assumption: bool,
    pub log: EvidenceLog,
    /// `Some` while the backend's own selector is being run.
    pub trail: Option<Trail>,
    /// `Some` while its `Select()` is.
    pub handover: Option<Handover<'m>>,
    /// Why an edit could not be made. Nothing after it counts, though its result is never read.
    pub failed_edit: Option<Why>,
}

impl<'m, 'a> Evaluator<'m, 'a> {
    /// It starts where TableGen pastes a `.td` file's snippets: in a method of the selector.
    pub fn new(program: &'m Program<'a>, context: &'m SubtargetContext, graph: Graph<'m>) -> Self {
        Self {
            program,
            context,
            graph,
            locals: vec![],
            locals_read: 0,
            frame: context.selector_frame.clone(),
            here: Span::NONE,
            forks: None,
            decisions: None,
            recovers: false,
            ignores_assumption: false,
            log: EvidenceLog::default(),
            trail: None,
            handover: None,
            failed_edit: None,
        }
    }

    pub fn bind(&mut self, name: &str, val: impl Into<Val>) -> Cell {
        let cell = Cell::of(val.into());
        self.locals.push((name.into(), cell.clone()));
        cell
    }

    fn local(&self, name: &str) -> Option<&Cell> {
        let mut own = self.locals[self.frame.base..].iter().rev();
        own.find(|(known, _)| &**known == name).map(|(_, cell)| cell)
    }

    pub fn stop(&self, text: impl Into<String>) -> Why {
        self.locate(because(text))
    }

    /// Why `name` has no meaning here. `lack` completes a sentence about it: "is not known".
    fn missing(&self, name: &dyn std::fmt::Display, lack: &str) -> Val {
        Val::Unknown(self.stop(match self.program.code.unread {
            0 => format!("`{name}` {lack}"),
            unread => format!(
                "`{name}` is not in the C++ that was read, and the limit of {} files left out {unread} more",
                limits::FILES
            ),
        }))
    }

    /// Gives a reason the current place, if it has none.
    pub fn locate(&self, why: Why) -> Why {
        match why.span {
            Span::NONE => Rc::new(Reason { text: why.text.clone(), span: self.here }),
            _ => why,
        }
    }

    /// Counts `steps` against the limit.
    pub fn spend(&self, steps: usize) -> Outcome<()> {
        let left = self.context.steps.get().saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        self.context.steps.set(left);
        match left {
            0 => Err(self.stop(format!("it takes more than {} steps", self.context.budget.get()))),
            _ => Ok(()),
        }
    }

    /// Runs `work` as one step, one level deeper, at `span`.
    pub fn descend<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let (depth, outer) = (self.context.depth.get(), self.here);
        self.spend(1)?;
        if depth >= limits::DEPTH {
            return Err(self.stop(format!("it is nested more than {} deep", limits::DEPTH)));
        }
        self.context.depth.set(depth + 1);
        self.here = if span.is_none() { outer } else { span };
        let outcome = work(self).map_err(|why| self.locate(why));
        self.context.depth.set(depth);
        self.here = outer;
        outcome
    }

    /// Runs `work` with no variables, in the scope of a declaration.
    pub fn within<T>(
        &mut self,
        of: &Declaration,
        this: Val,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.in_frame(Frame { base: 0, this, scopes: of.scopes.clone(), file: of.file }, work)
    }

    pub fn in_frame<T>(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, Frame { base: self.locals.len(), ..frame });
        let result = self.scoped(work);
        self.frame = outer;
        result
    }

    /// Runs `work`, and forgets the variables that it declares.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let declared = self.locals.len();
        let result = work(self);
        self.locals.truncate(declared);
        result
    }
}
