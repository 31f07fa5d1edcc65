//! What comes of trying one pattern on one node: the checks that failed, and those that could
//! not be made.

use isel_dag::{NodeId, Type, Value};
use isel_hooks::{Answer, Evidence, Unknown};
use isel_matcher::Step;
use isel_patterns::{Node, Pattern};
use isel_tablegen::Record;

/// How far to go with a pattern that does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Stop at the first failure, as a selector does.
    Quick,
    /// Make every check that still makes sense, to learn how near the pattern came.
    Thorough,
}

// ANCHOR: attempt
/// One pattern, tried on one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt<'a> {
    /// The pattern.
    pub pattern: Pattern<'a>,
    /// The node.
    pub root: NodeId,
    /// The checks that failed. If there is one, the pattern surely does not match.
    pub failures: Vec<Failure<'a>>,
    /// The checks that could not be made. If there is one, it does not surely match.
    pub unknowns: Vec<Unknown>,
    /// The nodes that the pattern's operators lie on, the root first.
    pub covers: Vec<NodeId>,
    /// How many nodes of the pattern have the right shape.
    pub fitted: usize,
}
// ANCHOR_END: attempt

impl<'a> Attempt<'a> {
    /// An attempt in which nothing has been checked yet.
    pub fn new(pattern: Pattern<'a>, root: NodeId) -> Self {
        Self { pattern, root, failures: vec![], unknowns: vec![], covers: vec![], fitted: 0 }
    }

    /// Whether the pattern matches; `None` if that hangs on something unknown.
    pub fn matches(&self) -> Option<bool> {
        match (self.failures.is_empty(), self.unknowns.is_empty()) {
            (false, _) => Some(false),
            (true, true) => Some(true),
            (true, false) => None,
        }
    }

    /// Notes the answer to a check, and gives back what a yes brings with it.
    pub fn note<T>(
        &mut self,
        answer: Answer<T>,
        failure: impl FnOnce(Evidence) -> Failure<'a>,
    ) -> Option<T> {
        match answer {
            Answer::Yes(result) => return Some(result),
            Answer::No(evidence) => self.failures.push(failure(evidence)),
            Answer::Unknown(unknown) => self.unknowns.push(unknown),
        }
        None
    }
}

/// A check that failed.
#[derive(Clone, Debug)]
pub struct Failure<'a> {
    /// The node of the pattern's source that asked for it.
    pub part: Node<'a>,
    /// What lay under that node.
    pub value: Value,
    /// The node that has `value` as an operand; `None` at the root.
    pub user: Option<NodeId>,
    /// The step of the matcher that failed. GlobalISel's rules have steps of their own.
    pub step: Option<Step<'a>>,
    /// What was wrong.
    pub reason: Reason<'a>,
}

/// Why a check failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reason<'a> {
    /// The value is another operation, or another kind of leaf.
    Opcode,
    /// The node has fewer operands than the pattern gives it.
    TooFewOperands,
    /// One of the node's results has another type.
    Type {
        /// Which result.
        result: usize,
        /// The type in the pattern.
        wanted: Type,
    },
    /// A leaf of the right kind holds another number, condition code or type.
    Leaf,
    /// The constant of an `and` or an `or` differs in bits that matter.
    Mask,
    /// A name is used twice, for different values.
    NotSame {
        /// The part that has the name first.
        part: Node<'a>,
        /// What lay under it.
        value: Value,
    },
    /// A fragment's field, such as `MemoryVT`, asks for something else.
    Guard {
        /// The fragment.
        fragment: Record<'a>,
        /// The field.
        field: &'static str,
        /// What it asks for, such as "an access of type i8".
        wanted: String,
        /// What the node has instead.
        found: String,
    },
    /// A fragment's C++ returned false.
    Predicate(Record<'a>, Evidence),
    /// A `ComplexPattern`'s function returned false.
    Complex(Evidence),
    /// The subtarget does not meet a `Predicate`, or is not in a `HwMode`.
    Condition(Record<'a>, Evidence),
    /// The subtarget is in a `HwMode` that has its own copy of the pattern.
    OtherMode(Record<'a>),
    /// A node with a chain cannot be made part of the root's instruction.
    Fold(Obstacle),
    /// Under GlobalISel: an instruction or an operand is not what the rule asks for.
    Mir {
        /// What the rule asks for, as a noun: "a scalar, `s32`".
        wanted: String,
        /// What is there: "a pointer, `p0`".
        found: String,
        /// What to do about it, if anything is known to help.
        advice: Option<String>,
    },
    /// Under GlobalISel: the pattern was skipped, so there is no rule to try.
    NotImported {
        /// Why it was skipped.
        reason: String,
        /// What to add so that it is imported.
        advice: String,
    },
}

/// What forbids a fold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Obstacle {
    /// The code is compiled at `-O0`.
    Unoptimized,
    /// This value has more than one use: the node to be folded, or one on the way down to it.
    Shared(Value),
    /// The backend's `IsProfitableToFold` says no.
    Unprofitable(Evidence),
    /// The instruction would come both before and after these nodes. The path runs from a node of
    /// the match, through nodes outside it, to a node of the match.
    Cycle(Vec<NodeId>),
}
