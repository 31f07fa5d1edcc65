//! What `-gen-asm-matcher` and `-gen-asm-writer` demand of the dag of an `InstAlias`.
//!
//! Its arguments are dealt out to the instruction's operands, outputs first and tied inputs left
//! out. LLVM's counterpart is `CodeGenInstAlias`. LLVM 22 changed how the parts of an operand are
//! given, and neither version reads the other's form:
//!
//! | up to 21 | 22 |
//! |---|---|
//! | `(LOAD GPR:$d, GPR:$base, 0)` | `(LOAD GPR:$d, (mem GPR:$base, 0))` |

use isel_patterns::{Backend, LlvmVersion, OperandInfo, Register};
use isel_source::{Diagnostic, Span, plural};
use isel_tablegen::{DagArg, Record};

use super::alias_text::{self, Binding};
use super::{Checked, is_zero_reg, result_of, within, wrong_count};
use crate::codes::BAD_ALIAS;

pub(super) fn check<'a>(
    backend: &'a Backend<'a>,
    version: LlvmVersion,
    record: Record<'a>,
) -> Checked {
    let (dag, instruction) = result_of(backend, record, BAD_ALIAS)?;
    let nests_parts = version >= LlvmVersion::V22;
    let mut alias = Alias { backend, record, nests_parts, bindings: Vec::new() };
    let args: Vec<_> = dag.args().collect();
    alias.check_repeated_names(&args)?;

    let miscount = || {
        wrong_count(BAD_ALIAS, record, dag, instruction)
            .help("give the outputs and then the inputs, but no input that is tied to an output")
    };
    let (mut args, mut ties) = (args.into_iter(), 0);
    for operand in &instruction.operands {
        let tied = operand.tied_to.filter(|_| operand.parts.len() <= 1);
        ties += usize::from(tied.is_some());
        if tied.is_some_and(|output| instruction.operands[output].record == operand.record) {
            continue;
        }
        let arg = args.next().ok_or_else(miscount)?;
        if nests_parts {
            alias.nested(arg, operand)?;
        } else if !alias.whole(arg, operand)? {
            alias.bind(arg, operand.parts[0].record, Some(0))?;
            for (at, part) in operand.parts.iter().enumerate().skip(1) {
                alias.bind(args.next().ok_or_else(miscount)?, part.record, Some(at))?;
            }
        }
    }
    if args.next().is_some() {
        Err(miscount())?;
    }
    alias_text::check(backend, record, &alias.bindings, ties)
}

struct Alias<'a> {
    backend: &'a Backend<'a>,
    record: Record<'a>,
    /// Whether the rules are LLVM 22's.
    nests_parts: bool,
    bindings: Vec<Binding>,
}

impl<'a> Alias<'a> {
    fn error(&self, message: String, span: Span) -> Diagnostic {
        Diagnostic::error(BAD_ALIAS, message).at(within(self.record, span), "")
    }

    fn check_repeated_names(&self, args: &[DagArg<'a>]) -> Checked {
        for arg in args {
            let (Some(name), Some(class)) = (arg.name, arg.value.as_def()) else { continue };
            let mut named = args.iter().filter(|other| other.name == arg.name);
            let first = named.find_map(|other| other.value.as_def());
            if let Some(first) = first.filter(|&first| first != class) {
                Err(self
                    .error(format!("`${name}` is both a `{first}` and a `{class}`"), arg.span)
                    .help("write the narrower class in both places"))?;
            }
        }
        Ok(())
    }

    /// Up to LLVM 21: gives `arg` to all of `operand`, or says that it is for the first part.
    fn whole(&mut self, arg: DagArg<'a>, operand: &OperandInfo<'a>) -> Checked<bool> {
        let class = operand.record;
        if operand.parts.len() <= 1 {
            return self.bind(arg, class, None).map(|()| true);
        }
        if !arg.value.as_def().is_some_and(|given| is_zero_reg(given) || self.fits(given, class)) {
            return Ok(false);
        }
        self.bind(arg, class, None)?;
        // With no parser of its own, it is parsed part by part, as `${name.part}`.
        let parser = class.def("ParserMatchClass").and_then(|parser| parser.string("Name"));
        if parser.is_none_or(|parser| parser == "Imm")
            && let Some(Binding { name, span, .. }) = self.bindings.pop_if(|it| it.span == arg.span)
        {
            for (at, part) in operand.parts.iter().enumerate() {
                let name = format!("{name}.{}", part.name.unwrap_or_default());
                self.bindings.push(Binding { name, part: Some(at), span });
            }
        }
        Ok(true)
    }

    /// From LLVM 22: an operand with parts takes an `Operand`, or a dag with its name at the head.
    fn nested(&mut self, arg: DagArg<'a>, operand: &OperandInfo<'a>) -> Checked {
        let (class, parts) = (operand.record, &operand.parts);
        if parts.is_empty() || arg.value.as_def().is_some_and(|given| given.is_a("Operand")) {
            return self.bind(arg, class, None);
        }
        let dag = arg.value.as_dag();
        let dag = dag.filter(|it| it.operator().as_def() == Some(class) && it.len() == parts.len());
        let Some(dag) = dag else {
            let message = format!("`{class}` has {}", plural(parts.len(), "part"));
            let help = format!("since LLVM 22, write `({class} …)` with one argument for each");
            return Err(self.error(message, arg.span).help(help).into());
        };
        let mut all = dag.args().zip(parts).enumerate();
        all.try_for_each(|(at, (arg, part))| self.bind(arg, part.record, Some(at)))
    }

    /// Gives `arg` to one operand, or to one part of it.
    fn bind(&mut self, arg: DagArg<'a>, class: Record<'a>, part: Option<usize>) -> Checked {
        let (value, given) = (arg.value, arg.value.as_def());
        let is_number = value.as_int().is_some() && class.is_a("Operand");
        if !is_number && !given.is_some_and(|given| self.fits(given, class)) {
            let help = if value.as_dag().is_some() {
                "an alias is one instruction; before LLVM 22, each part of an operand is an argument"
            } else if class.is_a("Operand") {
                "give a number, or a named `Operand` of the same type"
            } else {
                "give one of its registers, or a named class that has no others"
            };
            Err(self.error(format!("`{value}` does not fit `{class}`"), arg.span).help(help))?;
        }
        let is_zero = given.is_some_and(is_zero_reg);
        let is_fixed = is_zero || given.is_none_or(|given| given.is_a("Register"));
        match (arg.name, is_fixed) {
            (Some(name), false) => {
                self.bindings.push(Binding { name: name.to_owned(), part, span: arg.span });
            }
            (None, false) => Err(self
                .error(format!("`{value}` needs a name"), arg.span)
                .help(format!("write `{value}:$name`, and `$name` in the text")))?,
            (Some(name), true) if self.nests_parts || !is_zero => Err(self
                .error(format!("`{value}` is fixed, and cannot have a name"), arg.span)
                .help(format!("remove `:${name}`")))?,
            _ => {}
        }
        Ok(())
    }

    /// Whether the record `given` may stand where the instruction has `class`.
    fn fits(&self, given: Record<'a>, class: Record<'a>) -> bool {
        let is_operand = class.is_a("Operand");
        if given == class {
            return true;
        } else if is_zero_reg(given) {
            return !(self.nests_parts && is_operand);
        } else if given.is_a("Operand") {
            return is_operand && (self.nests_parts || given.def("Type") == class.def("Type"));
        } else if given.is_a("Register") {
            let optional = class.dag("MIOperandInfo").filter(|_| class.is_a("OptionalDefOperand"));
            let class = optional.and_then(|it| it.arg(0)?.value.as_def()).unwrap_or(class);
            let class = self.backend.register_class(class);
            return class.is_some_and(|class| class.registers.contains(&Register::Def(given)));
        }
        // LLVM does not compare a class that depends on the mode.
        let is_by_mode = given.def("RegClass").unwrap_or(given).is_a("RegClassByHwMode");
        (is_by_mode && !is_operand) || self.backend.is_subclass(given, class)
    }
}
