//! What `-gen-pseudo-lowering` demands of a `PseudoInstExpansion`.
//!
//! It is stricter than a result: there is one argument for every operand, and a named argument has
//! the very class of its operand. LLVM's counterpart is `PseudoLoweringEmitter`.

use isel_patterns::{Backend, Instruction, LlvmVersion, OperandInfo};
use isel_source::{Diagnostic, Span, near_names, plural};
use isel_tablegen::{DagArg, Record};

use super::{Checked, is_zero_reg, result_of, within, wrong_count};
use crate::codes::BAD_EXPANSION;

pub(super) fn check<'a>(
    backend: &'a Backend<'a>,
    version: LlvmVersion,
    pseudo: &'a Instruction<'a>,
) -> Checked {
    let (dag, real) = result_of(backend, pseudo.record, BAD_EXPANSION)?;
    let expansion = Expansion { pseudo, knows_parts: version >= LlvmVersion::V21 };
    let is_set = |flag: &&str| real.record.bit(flag) == Some(true);
    if let Some(flag) = ["isPseudo", "isCodeGenOnly"].into_iter().find(is_set) {
        let message = format!("`{}` has `{flag}`, so nothing can expand to it", real.record);
        Err(expansion
            .error(message, dag.operator_span())
            .help("an expansion is not expanded again: name the real instruction"))?;
    }
    if dag.len() != real.operands.len() {
        Err(wrong_count(BAD_EXPANSION, pseudo.record, dag, real)
            .help("give one for each operand: outputs, tied inputs and those with defaults too"))?;
    }
    dag.args().zip(&real.operands).try_for_each(|(arg, operand)| expansion.operand(arg, operand))
}

struct Expansion<'a> {
    pseudo: &'a Instruction<'a>,
    /// LLVM 19 takes a dag for a mere run of constants, and does not count an operand's parts.
    knows_parts: bool,
}

impl Expansion<'_> {
    fn error(&self, message: String, span: Span) -> Diagnostic {
        Diagnostic::error(BAD_EXPANSION, message).at(within(self.pseudo.record, span), "")
    }

    fn operand(&self, arg: DagArg<'_>, operand: &OperandInfo<'_>) -> Checked {
        let (class, parts) = (operand.record, &operand.parts);
        let Some(dag) = arg.value.as_dag() else {
            return self.argument(arg, class, parts.len().max(1));
        };
        let is_amiss = parts.is_empty() || dag.len() > parts.len();
        if dag.len() < parts.len() || (is_amiss && self.knows_parts) {
            let message = format!("`{class}` has {}", plural(parts.len(), "part"));
            Err(self
                .error(message, arg.span)
                .help("a dag here lists the parts of one operand; it is no second instruction"))?;
        }
        for (arg, part) in dag.args().zip(parts) {
            if !self.knows_parts && !is_constant(arg) {
                Err(self
                    .error("in this LLVM, a part can only be a constant".into(), arg.span)
                    .help(format!("give the pseudo-instruction a whole `{class}` to pass on")))?;
            }
            self.argument(arg, part.record, 1)?;
        }
        Ok(())
    }

    /// `arg` is to fill `width` machine operands, of `class`.
    fn argument(&self, arg: DagArg<'_>, class: Record<'_>, width: usize) -> Checked {
        if is_constant(arg) {
            return Ok(());
        }
        let (pseudo, name) = (self.pseudo.record, arg.name.unwrap_or("name"));
        if arg.value.as_def().is_none_or(|given| given != class) {
            let message = format!("the operand here is a `{class}`, and not `{}`", arg.value);
            Err(self.error(message, arg.span).help(format!(
                "write `{class}:${name}`; in `{pseudo}` itself, it may keep a narrower class"
            )))?;
        }
        let operands = &self.pseudo.operands;
        let Some(source) = operands.iter().find(|it| Some(it.name) == arg.name) else {
            let message = match arg.name {
                Some(_) => format!("`{pseudo}` has no operand `${name}`"),
                None => format!("`{class}` needs the name of an operand of `{pseudo}`"),
            };
            let help = match near_names(name, operands.iter().map(|it| it.name)).first() {
                Some(near) => format!("did you mean `${near}`?"),
                None => "use a name from its `outs` or `ins`".to_owned(),
            };
            return Err(self.error(message, arg.span).help(help).into());
        };
        if self.knows_parts && source.parts.len().max(1) != width {
            let message = format!("`${name}` and `{class}` differ in their number of parts");
            Err(self
                .error(message, arg.span)
                .also(source.span, format!("this is a `{}`", source.record))
                .help("give both the same class, or list the parts, as in `(ops GPR:$a, 0)`"))?;
        }
        Ok(())
    }
}

/// Whether it is a number or a register. LLVM compares neither with its operand.
fn is_constant(arg: DagArg<'_>) -> bool {
    arg.value.as_int().is_some()
        || arg.value.as_def().is_some_and(|it| it.is_a("Register") || is_zero_reg(it))
}
