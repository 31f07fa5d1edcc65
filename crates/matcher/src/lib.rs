//! What it means for a pattern to match: the steps of LLVM's matcher table, from `DAGISelMatcherGen`.
//!
//! A pattern is lowered here, once, and everything that needs to know reads the steps. The selector
//! runs them, `isel why` names the one that failed, the warnings about rank compare them, and
//! [`listed_patterns`] finds the patterns whose steps are all another's.
//!
//! Each node of the source becomes a [`Visit`], and each [`Step`] keeps that node as its origin:
//!
//! ```text
//! (add GPR:$a, (load GPR:$a))
//!
//! add       CheckOpcode ADD, CheckType i32
//!   GPR:$a    MoveChild 0, RecordNode, CheckType i32
//!   ld        MoveChild 1, CheckOpcode LOAD, RecordMemRef, RecordNode, CheckFoldableChainNode,
//!             CheckPredicate unindexedload, CheckPredicate load, CheckType i32
//!     GPR:$a    MoveChild 1, CheckSame $a
//! ```

mod duplicates;
mod lower;
mod step;

use std::cell::OnceCell;

use isel_patterns::{Node, Pattern, TypeChecker, TypeChecks};

pub use duplicates::listed_patterns;
pub use lower::{conditions, has_code, root_operations};
pub use step::{Action, Step};

/// The steps of one pattern. Those about the subtarget are its [`conditions`].
pub struct Matcher<'a> {
    /// What it was lowered from.
    pub pattern: Pattern<'a>,
    /// The steps at the root, and below it.
    pub root: Visit<'a>,
    type_checks: OnceCell<TypeChecks>,
}

/// What the matcher does at one node of a source.
pub struct Visit<'a> {
    /// The node.
    pub part: Node<'a>,
    /// In the order of LLVM's table, where the operands come before the predicates and the types.
    pub steps: Vec<Step<'a>>,
    /// The visits to its operands. A name that was met before has none.
    pub operands: Vec<Visit<'a>>,
}

impl<'a> Matcher<'a> {
    /// Lowers a pattern.
    pub fn new(pattern: Pattern<'a>) -> Self {
        Self { pattern, root: lower::source(pattern), type_checks: OnceCell::new() }
    }

    /// Whether LLVM's table has this step. Every type has a step here, and LLVM leaves out those
    /// that follow from others. Finding which is slow, so it waits until a type is asked about.
    pub fn is_in_table(&self, step: Step<'a>) -> bool {
        let Action::CheckType { result, .. } = step.action else { return true };
        let checks = self.type_checks.get_or_init(|| TypeChecker::default().checks(self.pattern));
        checks.on(step.origin).any(|tested| tested == result)
    }

    /// The visit that tests the value which `visit` lies on: itself, unless it only repeats a name.
    pub fn first_visit<'m>(&'m self, visit: &'m Visit<'a>) -> &'m Visit<'a> {
        let Some(first) = visit.same_as() else { return visit };
        self.root
            .walk()
            .find(|other| other.part == first)
            .expect("`CheckSame` names a visited node")
    }
}

impl<'a> Visit<'a> {
    /// Itself and all the visits below it, parents first and left to right.
    pub fn walk(&self) -> impl Iterator<Item = &Visit<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let visit = pending.pop()?;
            pending.extend(visit.operands.iter().rev());
            Some(visit)
        })
    }

    /// The earlier node that must lie on the same value, if there is one.
    pub fn same_as(&self) -> Option<Node<'a>> {
        self.steps.iter().find_map(|step| match step.action {
            Action::CheckSame(first) => Some(first),
            _ => None,
        })
    }

    /// Whether any value of the right type would do.
    pub fn accepts_anything(&self) -> bool {
        use Action::{CheckType, MoveChild, RecordNode};
        self.steps
            .iter()
            .all(|step| matches!(step.action, MoveChild(_) | RecordNode | CheckType { .. }))
    }
}
