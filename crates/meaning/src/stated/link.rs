//! Checks the names in a `.meanings` file against a backend's records.
//!
//! A DAG knows a node by its opcode, and several records may share one. So each `SDNode` is renamed
//! to its opcode here, and each intrinsic to its name in IR.

use isel_dag::{CondCode, Type};
use isel_patterns::{Backend, Instruction, Kind, Node};
use isel_source::{Diagnostic, Span, near_names};
use isel_tablegen::Record;

use super::shorthand::{self, miscount};
use super::{Expr, Meaning, Meanings, Parameter, Range, fault};
use crate::value::modelled;

/// How closely a file must fit the backend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// A line that does not fit is an error.
    Exact,
    /// Such a line is left out. The file was written for another version of the backend.
    Loose,
}

type Linked<T> = Result<T, Box<Diagnostic>>;

impl Meanings {
    /// Adds those of one file, as less trusted than the ones so far.
    pub fn link(&mut self, file: Self, backend: &Backend<'_>, fit: Fit) -> Linked<()> {
        let mut linker = Linker { backend, fit, file: &file, fragments: vec![] };
        for meaning in &file.all {
            match linker.meaning(meaning.clone()) {
                Ok(meaning) => self.push(meaning),
                Err(fault) if fit == Fit::Exact => return Err(fault),
                Err(_) => {}
            }
        }
        linker.fragments.into_iter().for_each(|meaning| self.push(meaning));
        Ok(())
    }
}

struct Linker<'l> {
    backend: &'l Backend<'l>,
    fit: Fit,
    file: &'l Meanings,
    /// The meanings of the backend's fragments that the file uses.
    fragments: Vec<Meaning>,
}

/// The body of a fragment with no predicate, whose operands are `names`.
fn body(node: Node<'_>, names: &[&str]) -> Option<Expr> {
    (node.predicates().len() == 0).then_some(())?;
    if let Some(index) = names.iter().position(|&name| node.name() == Some(name)) {
        return Some(Expr::Parameter(index));
    }
    let args: Vec<_> = node.children().map(|child| body(child, names)).collect::<Option<_>>()?;
    Some(match node.kind() {
        Kind::Int(value) => Expr::Integer(value.into()),
        Kind::CondCode(code) => Expr::Integer(CondCode::named(code.name())?.number().into()),
        Kind::ValueType(ty) => Expr::Type(modelled(Type::named(ty.name())).ok()?),
        Kind::Operator(operator) => match node.intrinsic() {
            Some(intrinsic) => Expr::Call(intrinsic.name.clone(), node.span(), args[1..].to_vec()),
            None => shorthand::call(operator.opcode.name(), node.span(), args).ok()?,
        },
        _ => return None,
    })
}

/// How many machine operands an instruction is given.
fn inputs(instruction: &Instruction<'_>) -> usize {
    let inputs = instruction.operands.iter().skip(instruction.results);
    inputs.map(|operand| operand.parts.len().max(1)).sum()
}

impl<'l> Linker<'l> {
    fn meaning(&mut self, mut meaning: Meaning) -> Linked<Meaning> {
        let (given, records) = (meaning.parameters.len(), self.backend.records());
        let is_fragment = |record: Record<'_>| record.is_a("PatFrags");
        // What is said of a fragment, or of a class of them, is about the node that it tests.
        if !records.def(&meaning.name).or(records.class(&meaning.name)).is_some_and(is_fragment) {
            self.callee(&mut meaning.name, meaning.name_span, given)?;
        }
        for parameter in &mut meaning.parameters {
            if let Some(Range::Leaf(leaf)) = &parameter.range {
                let record = self.record(leaf, parameter.span)?;
                // A register class may stand there, to remind the reader.
                if !["ImmediateCode", "PredicateCode"]
                    .iter()
                    .any(|it| record.string(it).is_some_and(|code| !code.is_empty()))
                {
                    parameter.range = None;
                }
            }
        }
        for expr in meaning.items.iter_mut().chain(&mut meaning.condition) {
            self.expression(expr)?;
        }
        Ok(meaning)
    }

    fn expression(&mut self, expr: &mut Expr) -> Linked<()> {
        match expr {
            Expr::Parameter(_) | Expr::Integer(_) | Expr::Type(_) => Ok(()),
            Expr::Cast(_, inner) | Expr::Width(inner) => self.expression(inner),
            Expr::Node(_, args) => args.iter_mut().try_for_each(|arg| self.expression(arg)),
            Expr::Rounded(mode, _, args) => {
                args.iter_mut().chain([&mut **mode]).try_for_each(|arg| self.expression(arg))
            }
            Expr::Register(name, span) => self.callee(name, *span, 0),
            Expr::Set(name, span, value) => {
                if !self.record(name, *span)?.is_a("Register") {
                    return Err(fault(
                        *span,
                        format!("`{name}` is no register"),
                        "write `(set FLAGS, …)`",
                    ));
                }
                self.expression(value)
            }
            Expr::Call(name, span, args) => {
                self.callee(name, *span, args.len())?;
                args.iter_mut().try_for_each(|arg| self.expression(arg))
            }
        }
    }

    /// Checks that `name` takes so many operands, and gives it the name that a DAG has for it.
    fn callee(&mut self, name: &mut String, span: Span, given: usize) -> Linked<()> {
        let backend = self.backend;
        let is_defined = backend.records().def(name).is_some();
        // A file may define a helper of its own, and may name a node that no record describes.
        if !is_defined && (name.starts_with('_') || name.contains("::")) {
            let counts = || self.file.of(name).map(|meaning| meaning.parameters.len());
            match counts().next() {
                Some(count) if counts().all(|it| it != given) => {
                    return Err(miscount(name, span, count, given));
                }
                None if !name.contains("::") => {}
                _ => return Ok(()),
            }
        }
        let record = self.record(name, span)?;
        let count = if let Some(instruction) = backend.instruction(record) {
            Some(inputs(instruction))
        } else if let Some(node) = backend.sd_node(record) {
            *name = node.opcode.name().to_owned();
            node.operands
        } else if let Some(intrinsic) = backend.intrinsics().iter().find(|it| it.record == record) {
            *name = intrinsic.name.clone();
            record.list("ParamTypes").map(|types| types.len())
        } else if record.is_a("Register") {
            Some(0)
        } else if record.is_a("ComplexPattern") {
            record.int("NumOperands").map(|count| count as usize)
        } else if let Some(count) = self.fragment(record) {
            Some(count)
        } else {
            let help = "use a node, an intrinsic, an instruction, a register or a plain fragment";
            return Err(fault(span, format!("`{record}` computes nothing"), help));
        };
        count
            .filter(|&count| count != given)
            .map_or(Ok(()), |count| Err(miscount(record.name(), span, count, given)))
    }

    /// Gives a plain fragment the meaning of its body, and counts its operands.
    fn fragment(&mut self, record: Record<'l>) -> Option<usize> {
        let names: Vec<_> = record.dag("Operands")?.args().filter_map(|it| it.name).collect();
        let item = self.backend.fragment(record).into_iter().find_map(|it| body(it, &names))?;
        let (name, span) = (record.name().to_owned(), record.span());
        if self.fragments.iter().all(|known| known.name != name) {
            let parameter = |name| Parameter { name: format!("${name}"), range: None, span };
            let (parameters, items) = (names.iter().map(parameter).collect(), vec![item]);
            self.fragments.push(Meaning {
                name,
                name_span: span,
                parameters,
                items,
                condition: None,
                span,
            });
        }
        Some(names.len())
    }

    fn record(&self, name: &str, span: Span) -> Linked<Record<'l>> {
        let records = self.backend.records();
        records.def(name).ok_or_else(|| {
            // Looking for a near name is slow, and no one reads the errors of a loose file.
            let defs = if self.fit == Fit::Exact { records.defs() } else { Vec::new() };
            let help = match near_names(name, defs.into_iter().map(|def| def.name()))[..] {
                [] => "a `.meanings` file may use what its `.td` file defines".to_owned(),
                ref near => format!("did you mean `{}`?", near.join("`, `")),
            };
            fault(span, format!("there is no record `{name}`"), help)
        })
    }
}
