//! Says why: the log of type inference, and the messages that take more than a line to build.

pub(crate) mod advice;
mod contradiction;
mod counts;
mod trace;

use isel_source::Span;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::builder::PatternBuilder;
use crate::report::list;
use crate::target::{Constraint, Relation, Role};
use crate::tree::{Head, Id};
use crate::types::{DEFAULT_MODE, Rule, Set, Types};
pub use trace::{TypeStep, TypeTrace};

/// Where a constraint comes from.
#[derive(Clone, Copy)]
pub(crate) enum Why<'r> {
    Cast(Record<'r>, Span),
    Leaf(Id),
    Literal(Id),
    /// The body of this fragment.
    Fragment(Record<'r>),
    Profile(Id, Constraint<'r>),
    Signature(Record<'r>),
    /// The instruction, and the class, name and place of its operand.
    Operand(Record<'r>, Record<'r>, &'r str, Span),
    /// The instruction and the register.
    ImplicitDef(Record<'r>, Record<'r>),
    InsertSubreg,
    SameName(&'r str),
    /// A result takes the place of its source.
    Replaces,
    /// The same value in another guise, such as a fragment's use and its body.
    Carried,
    Picked,
}

/// One of the two sets of a rule: what a cell holds, or a set that is given.
#[derive(Clone, Copy)]
pub(crate) struct RuleInput {
    pub cell: Option<usize>,
    pub types: Types,
}

/// A use of a rule that changed something.
#[derive(Clone, Copy)]
pub(crate) struct InferenceStep<'r> {
    pub rule: Rule,
    pub a: RuleInput,
    pub b: RuleInput,
    pub after: (Types, Types),
    pub why: Why<'r>,
}

#[derive(Default)]
pub(crate) struct Log<'r> {
    pub steps: Vec<InferenceStep<'r>>,
    /// For a cell that began as a copy, the cell that it was copied from.
    pub copied: FxHashMap<usize, usize>,
    /// The expanded sources and result, before inference changed their shape.
    pub start: Option<(crate::tree::Tree<'r>, Vec<Id>, Id)>,
}

impl InferenceStep<'_> {
    /// The cells that it changed, each with what it holds afterwards.
    fn changes(&self) -> impl Iterator<Item = (usize, Types)> {
        let sides = [(self.a, self.after.0), (self.b, self.after.1)].into_iter();
        sides
            .filter(|(side, after)| side.types != *after)
            .filter_map(|(side, after)| Some((side.cell?, after)))
    }
}

impl Log<'_> {
    /// `cell`, and those that it is a copy of.
    fn lineage(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |cell| self.copied.get(cell).copied())
    }
}

impl<'r> PatternBuilder<'_, 'r> {
    pub fn log_roots(&mut self, sources: &[Id], result: Id) {
        if let Some(log) = &mut self.log {
            log.start = Some((self.tree.clone(), sources.to_vec(), result));
        }
    }

    fn owner(&self, cell: usize) -> Id {
        self.tree.nodes.partition_point(|node| node.cells().end <= cell) as Id
    }

    /// What to call the value in `cell`.
    fn subject(&self, cell: usize) -> String {
        let id = self.owner(cell);
        let (node, head) = (&self.tree[id], self.head_name(id));
        match node.name {
            _ if node.results() > 1 => format!("result {} of `{head}`", cell - node.cells().start),
            Some(name) => format!("`${name}`"),
            None if node.is_leaf() => format!("`{head}`"),
            None => format!("the result of `{head}`"),
        }
    }

    /// "`i32` or `i64`", with the modes if they differ.
    fn in_words(&self, types: Types) -> String {
        let type_system = &self.target.type_system;
        let one = |set: Set| {
            if set.is_empty() { "nothing".into() } else { list(type_system.names(set), "or") }
        };
        let sets = type_system.table.get(types).plain().sets;
        let each = sets.iter().rev().map(|&(mode, set)| match mode {
            DEFAULT_MODE if sets.len() == 1 => one(set),
            DEFAULT_MODE => format!("otherwise {}", one(set)),
            _ => format!("{} in `{}`", one(set), self.target.modes[usize::from(mode) - 1].record),
        });
        if types.is_unknown() { "anything".into() } else { each.collect::<Vec<_>>().join(", ") }
    }

    /// The constraint that `step` applied, as a sentence.
    fn reason(&self, step: &InferenceStep<'r>) -> String {
        let given = self.in_words(step.b.types);
        match step.why {
            Why::Cast(ty, _) if step.b.types.is_by_mode() => {
                format!("the cast to `{ty}` says {given}")
            }
            Why::Cast(..) => format!("the cast says {given}"),
            Why::Leaf(id) => match (self.role(id), self.head_name(id), self.tree[id].name) {
                (Role::RegisterClass, head, None) => {
                    format!("`{head}` with no name is the number of the class, an {given}")
                }
                (Role::ValueType, head, None) => {
                    format!("`{head}` with no name is a type, and not a value")
                }
                (Role::ValueType, head, Some(name)) => format!("`{head}:${name}` says {given}"),
                (Role::RegisterClass | Role::RegisterOperand | Role::Register, head, _) => {
                    format!("`{head}` holds {given}")
                }
                (_, head, _) => format!("`{head}` is {given}"),
            },
            Why::Literal(id) => format!("`{}` is an integer", self.head_name(id)),
            Why::Fragment(fragment) => format!("the body of `{fragment}` says {given}"),
            Why::Profile(id, constraint) => {
                format!("`{}` needs {}", self.head_name(id), self.demand(id, &constraint))
            }
            Why::Signature(intrinsic) => format!("the signature of `{intrinsic}` says {given}"),
            Why::Operand(instruction, class, name, _) => {
                format!("`{class}:${name}` of `{instruction}` is {given}")
            }
            Why::ImplicitDef(instruction, register) => {
                format!("`{instruction}` defines `{register}`, which is {given}")
            }
            Why::InsertSubreg => "`INSERT_SUBREG` has the type of its first operand".into(),
            Why::SameName(name) => format!("`${name}` has the same type wherever it is used"),
            Why::Replaces => "a result has the type of the source that it replaces".into(),
            Why::Carried => format!(
                "{} is {given}",
                self.subject(step.b.cell.expect("types are carried from a cell"))
            ),
            Why::Picked => {
                "any type will do between two instructions, so the first is taken".into()
            }
        }
    }

    /// What one constraint of a profile asks for: "its result to be an integer".
    fn demand(&self, id: Id, constraint: &Constraint<'r>) -> String {
        let (results, operands) = (self.tree[id].results(), self.tree.children(id).len());
        let place = |number: usize| match number.checked_sub(results) {
            None if results == 1 => "its result".to_owned(),
            None => format!("its {} result", ordinal(number)),
            Some(_) if operands == 1 => "its operand".to_owned(),
            Some(operand) => format!("its {} operand", ordinal(operand)),
        };
        let wish = match constraint.relation {
            Relation::Fixed(Rule::Within, types) if types == self.target.known.pointer => {
                "be a pointer".into()
            }
            Relation::Fixed(Rule::Within, types) => format!("be {}", self.in_words(types)),
            Relation::Fixed(rule, _) => format!("be {}", phrase(rule)),
            Relation::SameAs(other) => format!("have the type of {}", place(other)),
            Relation::Other(rule, other) => format!("be {} {}", phrase(rule), place(other)),
            Relation::HasElement(types) => format!("be a vector of {}", self.in_words(types)),
            Relation::NamesSmallerType(other) => {
                format!("name a type narrower than {}", place(other))
            }
        };
        format!("{} to {wish}", place(constraint.subject))
    }

    /// Where the record's own text has the cause of `step`.
    fn place(&self, step: &InferenceStep<'r>, cell: usize) -> Span {
        match step.why {
            Why::Cast(_, span) => span,
            Why::Profile(id, _) => self.tree[id].written_span(),
            // An instruction's own result is written nowhere but in its operand list.
            Why::Operand(.., span)
                if self.tree[self.owner(cell)].head == Head::Operator(self.record.id()) =>
            {
                span
            }
            _ => self.tree[self.owner(cell)].written_span(),
        }
    }
}

fn phrase(rule: Rule) -> &'static str {
    match rule {
        Rule::Integer => "an integer",
        Rule::Float => "floating-point",
        Rule::Vector => "a vector",
        Rule::Smaller => "narrower than",
        Rule::ElementOf => "the element type of",
        Rule::SubvectorOf => "a shorter vector with the elements of",
        Rule::SameLanes => "as many elements long as",
        Rule::SameSize => "as many bits wide as",
        Rule::Within | Rule::Pick => "one of",
    }
}

fn ordinal(index: usize) -> String {
    let words =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    words.get(index).map_or_else(|| format!("number {}", index + 1), |&word| word.to_owned())
}
