//! From a `dag` to a tree: casts become types, and intrinsics become nodes.
//!
//! This is `TreePattern::ParseTreePattern`. `(i32 (int_foo GPR:$a))` becomes `(intrinsic_wo_chain
//! 7, GPR:$a)` with `i32` in its cell, if `int_foo` is the seventh intrinsic, touches no memory and
//! has no side effects.

use isel_source::{Diagnostic, Span, plural};
use isel_tablegen::{Dag, DagArg, Record, Value};
use smallvec::SmallVec;

use crate::builder::PatternBuilder;
use crate::explain::Why;
use crate::report::{Fallible, Stop};
use crate::target::Role;
use crate::tree::{Head, Id, TreeNode};
use crate::types::Types;
use crate::{LlvmVersion, codes};

/// Which half of a pattern is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Source,
    Result,
}

/// The nodes that are operands as they stand, and so may be named in a result.
const OPERAND_NODES: &[&str] = &[
    "imm",
    "timm",
    "fpimm",
    "tglobaltlsaddr",
    "tconstpool",
    "tjumptable",
    "tframeindex",
    "texternalsym",
    "tblockaddress",
    "tglobaladdr",
    "bb",
    "vt",
    "mcsym",
];

/// An argument of a `dag`, or a whole tree.
#[derive(Clone, Copy)]
pub(crate) struct Arg<'r> {
    pub value: Value<'r>,
    pub name: Option<&'r str>,
    pub span: Span,
}

impl<'r> From<DagArg<'r>> for Arg<'r> {
    fn from(arg: DagArg<'r>) -> Self {
        Arg { value: arg.value, name: arg.name, span: arg.span }
    }
}

/// A whole tree, as if it were an argument with no name.
pub(crate) fn root(value: Value<'_>) -> Arg<'_> {
    Arg { value, name: None, span: value.as_dag().map_or(Span::NONE, Dag::span) }
}

impl<'r> PatternBuilder<'_, 'r> {
    pub fn parse(&mut self, arg: Arg<'r>, side: Side) -> Fallible<Id> {
        self.complex_outputs.clear();
        self.argument(arg, side, 0)
    }

    fn argument(&mut self, arg: Arg<'r>, side: Side, depth: usize) -> Fallible<Id> {
        self.names += usize::from(arg.value.as_dag().and_then(Dag::name).or(arg.name).is_some());
        self.check_size(depth, 0)?;
        let head = match arg.value {
            Value::Dag(dag) => return self.dag(dag, arg, side, depth),
            Value::Def(record) => match self.target.role(record.id()) {
                // `imm:$k` is short for `(imm):$k`.
                Role::Node(_) | Role::Fragment(_) => {
                    let results = self.results_of(record, arg.span, side)?;
                    let id = self.add(Head::Operator(record.id()), arg, &[], results);
                    return self.check_operand_count(id).map(|()| id);
                }
                role => leaf(record, role, arg.span)?,
            },
            _ => literal(arg)?,
        };
        Ok(self.add(head, arg, &[], 1))
    }

    fn add(&mut self, head: Head, arg: Arg<'r>, children: &[Id], results: usize) -> Id {
        let types = std::iter::repeat_n(Types::UNKNOWN, results);
        self.tree.push(TreeNode::new(head, arg.name, arg.span), children, types)
    }

    fn dag(&mut self, dag: Dag<'r>, mut arg: Arg<'r>, side: Side, depth: usize) -> Fallible<Id> {
        // A dag that was passed as a template argument is better shown where it was written.
        if !arg.span.contains(dag.span()) && !dag.span().is_none() {
            arg.span = dag.span();
        }
        let mut operator = match dag.operator() {
            Value::Def(record) if self.target.role(record.id()) != Role::ValueType => record,
            Value::Def(_) | Value::List(_) => return self.cast(dag, arg, side, depth),
            other => Err(not_an_operator(&other, dag.operator_span()))?,
        };
        arg.name = dag.name().or(arg.name);
        let results = self.results_of(operator, dag.operator_span(), side)?;

        let mut children = SmallVec::<[Id; 8]>::new();
        if let Role::Intrinsic(index) = self.target.role(operator.id()) {
            let intrinsic = &self.target.intrinsics[index as usize];
            let has_chain =
                intrinsic.reads_memory || intrinsic.writes_memory || intrinsic.has_side_effects;
            let kind = if results == 0 { 0 } else { 2 - usize::from(has_chain) };
            let node = self.target.known.intrinsic_nodes[kind];
            let node = node.ok_or_else(|| not_an_operator(&operator, dag.operator_span()))?;
            operator = self.target.records.get(node);
            let number = Arg { name: None, span: dag.operator_span(), ..arg };
            children.push(self.add(Head::Int(intrinsic.id.into()), number, &[], 1));
        }
        for child in dag.args() {
            children.push(self.argument(child.into(), side, depth + 1)?);
        }
        let id = self.add(Head::Operator(operator.id()), arg, &children, results);
        self.check_operand_count(id)?;
        Ok(id)
    }

    /// `(i32 x)` is `x` with a type. `([i32, i64] x)` gives one to each result of `x`.
    fn cast(&mut self, dag: Dag<'r>, arg: Arg<'r>, side: Side, depth: usize) -> Fallible<Id> {
        let to = dag.operator();
        let bad = |message: String| Diagnostic::error(codes::BAD_CAST, message).at(arg.span, "");
        let (Some(inner), 1) = (dag.arg(0), dag.len()) else {
            let error = bad(format!("the cast to `{to}` has {}", plural(dag.len(), "operand")));
            let first = dag.arg(0).and_then(|first| first.value.as_def());
            return Err(match first
                .filter(|first| first.is_a("SDPatternOperator") || first.is_a("Instruction"))
            {
                Some(node) => {
                    error.help(format!("give the node parentheses of its own: `({to} ({node} …))`"))
                }
                None => error.help("a cast states the type of exactly one value"),
            }
            .into());
        };
        if let Some(name) = arg.name {
            Err(bad(format!("a cast cannot have the name `${name}`"))
                .help(format!("name what is inside it: `({to} …:${name})`")))?;
        }
        if to.as_list().is_some() && self.target.version <= LlvmVersion::V19 {
            Err(bad("this LLVM has no cast to a list of types".into())
                .help("give the types in the node's profile"))?;
        }
        let id = self.argument(inner.into(), side, depth + 1)?;
        let types: SmallVec<[Value; 2]> =
            to.as_list().map_or_else(|| smallvec::smallvec![to], |list| list.iter().collect());
        let results = self.tree[id].results();
        if types.len() != results || results == 0 {
            let (name, has) = (self.head_name(id), plural(results, "result"));
            let error = bad(format!(
                "this cast gives {}, but `{name}` has {has}",
                plural(types.len(), "type")
            ));
            Err(match results {
                0 => error.help("remove the cast; to say what type it works on, cast an operand"),
                _ => error.help("list one type for each result, as in `([i32, i32] …)`"),
            })?;
        }
        for (cell, ty) in self.tree[id].cells().zip(types) {
            let record = ty.as_def().filter(|ty| self.target.role(ty.id()) == Role::ValueType);
            let record = record.ok_or_else(|| bad(format!("`{ty}` is not a type")))?;
            self.narrow(cell, self.target.types_of(record), || Why::Cast(record, dag.span()))?;
        }
        Ok(id)
    }

    /// How many results a node with this operator has, if it may stand on this side.
    fn results_of(&self, operator: Record<'r>, span: Span, side: Side) -> Fallible<usize> {
        let target = self.target;
        let wrong_side = |what: &str, help: &str| {
            let side = if side == Side::Source { "source" } else { "result" };
            let message = format!("`{operator}` is {what}, and cannot be in a pattern's {side}");
            Diagnostic::error(codes::WRONG_SIDE, message).at(span, "").help(help)
        };
        let select_it = "a result is never selected again: name an instruction that does this";
        Ok(match (target.role(operator.id()), side) {
            (Role::Fragment(index), _) => self.library.results(index, side, span)?,
            (Role::Complex(_), _) | (Role::Transform, Side::Result) => 1,
            (Role::Node(_), Side::Result) if !OPERAND_NODES.contains(&operator.name()) => {
                Err(wrong_side("a DAG node", select_it))?
            }
            (Role::Node(index), _) => target.nodes[index as usize].results,
            (Role::Intrinsic(index), Side::Source) => target.intrinsics[index as usize].results.len(),
            (Role::Instruction(index), Side::Result) => target.instructions[index as usize].values,
            (Role::Intrinsic(_), _) => Err(wrong_side("an intrinsic", select_it))?,
            (Role::Instruction(_), _) => Err(wrong_side(
                "an instruction",
                "a `Pat` takes the DAG nodes first and the instructions second; a source never holds an instruction, so match the nodes that it would be selected for",
            ))?,
            (Role::Transform, _) => Err(wrong_side(
                "a transform",
                "name the value here, and apply the transform to that name in the result",
            ))?,
            (Role::Set, _) => Err(Diagnostic::error(codes::BAD_SET, "`set` cannot be used here")
                .at(span, "")
                .help("`set` belongs only at the top of an instruction's own pattern: write just the value"))?,
            (Role::Implicit, _) => Err(implicit_removed(span))?,
            (Role::Broken, _) => Err(Stop::Reported)?,
            (Role::RegisterClass | Role::RegisterOperand, _) => Err(not_an_operator(&operator, span)
                .help("to say what a node produces, cast it to a type, as in `(i32 …)`"))?,
            (Role::NullFrag, _) => Err(not_an_operator(&operator, span)
                .help("`null_frag` switches off a source; it has no meaning in a fragment or a result"))?,
            _ => Err(not_an_operator(&operator, span))?,
        })
    }
}

pub(crate) fn implicit_removed(span: Span) -> Diagnostic {
    Diagnostic::error(
        codes::IMPLICIT_REMOVED,
        "`implicit` is no longer part of the pattern language",
    )
    .at(span, "removed in LLVM 20")
    .help("take it out, and list the register in the instruction's `Defs`")
}

fn not_an_operator(operator: &dyn std::fmt::Display, span: Span) -> Diagnostic {
    Diagnostic::error(codes::NOT_AN_OPERATOR, format!("`{operator}` cannot follow a parenthesis"))
        .at(span, "expected a node, a fragment, an intrinsic, an instruction or a type")
}

fn leaf(record: Record<'_>, role: Role, span: Span) -> Fallible<Head> {
    let bad = |message: String| Diagnostic::error(codes::BAD_LEAF, message).at(span, "");
    match role {
        Role::Broken => Err(Stop::Reported),
        Role::Instruction(_) | Role::Intrinsic(_) | Role::Transform => {
            Err(bad(format!("`{record}` needs parentheses"))
                .help(format!("write `({record})`, with its operands, if any")))?
        }
        Role::None | Role::Set | Role::Implicit | Role::NullFrag => Err(bad(format!(
            "`{record}` has no meaning in a pattern"
        ))
        .note("a leaf is a register class, a type, a register, a number, a node or a fragment"))?,
        _ => Ok(Head::Leaf(record.id())),
    }
}

fn literal(arg: Arg<'_>) -> Fallible<Head> {
    let error = |code, message: String| Diagnostic::error(code, message).at(arg.span, "");
    match (arg.value.as_int(), arg.name) {
        (Some(value), None) => Ok(Head::Int(value)),
        (Some(value), Some(name)) => {
            Err(error(codes::CANNOT_BE_NAMED, format!("the number {value} cannot have a name"))
                .help(format!("write {value} again wherever `${name}` is used")))?
        }
        (None, Some(_)) if arg.value.is_unset() => Ok(Head::Unset),
        (None, None) if arg.value.is_unset() => {
            Err(error(codes::MISSING_NAME, "`?` needs a name".into())
                .help("if it came from a field or a template argument, that was left unset"))?
        }
        (None, _) => {
            Err(error(codes::BAD_LEAF, format!("`{}` has no meaning in a pattern", arg.value)))?
        }
    }
}
