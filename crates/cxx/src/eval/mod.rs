//! Runs syntax trees.
//!
//! What the model lacks becomes an unknown *value*, which does no harm until something branches on
//! it. Then the question is run again for each way that the branch could go ([`paths`]), and
//! is decided only if all of them agree.

mod calls;
mod cell;
mod expressions;
mod lookup;
mod names;
mod objects;
mod operators;
mod overloads;
pub(crate) mod paths;
pub(crate) mod program;
pub(crate) mod shape;
mod statements;
mod tolerance;
pub(crate) mod value;

use std::rc::Rc;
use std::sync::Arc;

use isel_dag::Dag;
use isel_source::Span;

use crate::code::Declaration;
use crate::limits;
use crate::subtarget::World;
use crate::syntax::ast::Name;
use paths::{Forks, Trail};
use program::Program;
use value::{Cell, Outcome, Reason, Val, Why, because};

/// The DAG that a question is about. Only transforms and complex patterns may add to it.
pub(crate) enum Graph<'m> {
    None,
    Shared(&'m Dag),
    Mutable(&'m mut Dag),
    /// A function under GlobalISel, which has no DAG.
    Mir(&'m isel_mir::Body),
}

/// The function that is running.
#[derive(Clone)]
pub(crate) struct Frame {
    /// Where its variables start in [`Machine::locals`].
    pub base: usize,
    /// `Void` in a free function.
    pub this: Val,
    pub scopes: Arc<[Arc<str>]>,
    pub file: usize,
}

/// The state of one question.
pub(crate) struct Machine<'m, 'a> {
    pub program: &'m Program<'a>,
    pub world: &'m World,
    pub graph: Graph<'m>,
    locals: Vec<(Name, Cell)>,
    pub frame: Frame,
    /// The innermost expression of the user's that is being evaluated.
    here: Span,
    /// `None` where a question cannot be run twice, so that a branch on an unknown ends it.
    forks: Option<Forks>,
    /// Whether to go on past a statement that cannot be run: see [`tolerance`].
    pub tolerant: bool,
    /// Whether the next call is to be run whatever `--assume` says of it.
    regardless: bool,
    pub trail: Trail,
}

impl<'m, 'a> Machine<'m, 'a> {
    /// It starts where TableGen pastes a `.td` file's snippets: in a method of the selector.
    pub fn new(program: &'m Program<'a>, world: &'m World, graph: Graph<'m>) -> Self {
        Self {
            program,
            world,
            graph,
            locals: vec![],
            frame: world.selector_frame.clone(),
            here: Span::NONE,
            forks: None,
            tolerant: false,
            regardless: false,
            trail: Trail::default(),
        }
    }

    pub fn dag(&self) -> Outcome<&Dag> {
        match &self.graph {
            Graph::None | Graph::Mir(_) => Err(because("there is no DAG here")),
            Graph::Shared(dag) => Ok(dag),
            Graph::Mutable(dag) => Ok(dag),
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

    fn stop(&self, text: impl Into<String>) -> Why {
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
        let left = self.world.steps.get().saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        self.world.steps.set(left);
        match left {
            0 => Err(self.stop(format!("it takes more than {} steps", limits::STEPS))),
            _ => Ok(()),
        }
    }

    /// Runs `work` as one step, one level deeper, at `span`.
    pub fn descend<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let (depth, outer) = (self.world.depth.get(), self.here);
        self.spend(1)?;
        if depth >= limits::DEPTH {
            return Err(self.stop(format!("it is nested more than {} deep", limits::DEPTH)));
        }
        self.world.depth.set(depth + 1);
        self.here = if span.is_none() { outer } else { span };
        let outcome = work(self).map_err(|why| self.locate(why));
        self.world.depth.set(depth);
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
