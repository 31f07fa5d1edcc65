//! Reads each instruction's operands and flags. Its pattern is a later stage's business.
//!
//! LLVM's counterparts are `CodeGenInstruction` and `CGIOperandList`.

use isel_source::{Diagnostic, Span, plural};
use isel_tablegen::{Dag, DagArg, Record, Value};

use super::{Flags, Instruction, OperandInfo, Role, SubOperand, Target, required, ties};
use crate::report::{Fallible, Report, Stop};
use crate::types::Types;
use crate::{LlvmVersion, codes, limits, threads};

fn bad(message: String, span: Span, label: &str) -> Diagnostic {
    Diagnostic::error(codes::BAD_OPERAND_LIST, message).at(span, label)
}

impl<'r> Target<'r> {
    pub(super) fn read_instructions(&mut self, report: &mut Report) {
        let records = self.records.derived("Instruction");
        let read =
            threads::map(&records, |(): &mut (), &record| (record, self.instruction(record)));
        self.instructions = self.keep(read, Role::Instruction, report);
    }

    fn instruction(&self, record: Record<'r>) -> Fallible<Instruction<'r>> {
        let outs = operand_list(record, "OutOperandList", "outs")?;
        let ins = operand_list(record, "InOperandList", "ins")?;
        if outs.len() + ins.len() > limits::NAMES {
            let message = format!("`{record}` has more than {} operands", limits::NAMES);
            Err(Diagnostic::error(codes::LIMIT, message).at(record.span(), ""))?;
        }
        let is_rest =
            |arg: &DagArg| arg.value.as_def().is_some_and(|def| def.name() == "variable_ops");
        let mut operands = Vec::with_capacity(outs.len() + ins.len());
        let mut names = ties::Names::new();
        for arg in outs.args().chain(ins.args()).filter(|arg| !is_rest(arg)) {
            operands.push(self.operand(arg, operands.len(), &mut names)?);
        }
        let is_variadic = operands.len() < outs.len() + ins.len();
        let outs = outs.args().filter(|arg| !is_rest(arg)).count();
        ties::read(record, &mut operands, outs, &names)?;

        let set = self.values_set(record);
        let results = set.unwrap_or(outs).min(operands.len());
        let optional = operands[results..].iter().rev().take_while(|operand| operand.has_default);
        let implicit_defs: Vec<_> = record.defs("Defs").collect();
        let implicit_result = implicit_defs.first().copied().filter(|&register| {
            let types = self.types_of(register);
            types.is_exact() && !types.is_by_mode() && types != self.known.other
        });
        let bit = |field| record.bit(field) == Some(true);
        Ok(Instruction {
            record,
            outs,
            results,
            is_variadic,
            has_pattern: set.is_some(),
            optional_from: operands.len() - optional.count(),
            values: operands[..outs].iter().filter(|operand| !operand.has_default).count()
                + usize::from(implicit_result.is_some()),
            operands,
            implicit_defs,
            implicit_uses: record.defs("Uses").collect(),
            implicit_result,
            flags: Flags {
                may_load: bit("mayLoad"),
                may_store: bit("mayStore"),
                has_side_effects: bit("hasSideEffects"),
                has_ctrl_dep: bit("hasCtrlDep"),
                can_fold_as_load: bit("canFoldAsLoad"),
                uses_custom_inserter: bit("usesCustomInserter"),
                ..Flags::default()
            },
        })
    }

    /// How many operands the instruction's own pattern sets. `None` if it has no pattern.
    fn values_set(&self, record: Record<'r>) -> Option<usize> {
        let trees = record.list("Pattern").filter(|trees| !trees.is_empty())?;
        if trees.iter().any(|tree| self.mentions_null_frag(tree)) {
            return None;
        }
        let role = |value: Value| value.as_def().map(|record| self.role(record.id()));
        let sets = trees.iter().filter_map(Value::as_dag);
        let sets = sets.filter(|dag| role(dag.operator()) == Some(Role::Set));
        let destinations = sets.flat_map(|set| set.args().rev().skip(1));
        let is_register = |mut value: Value<'r>| {
            while let Some(inside_cast) = value.as_dag().and_then(|cast| cast.arg(0)) {
                value = inside_cast.value;
            }
            role(value) == Some(Role::Register)
        };
        Some(destinations.filter(|destination| !is_register(destination.value)).count())
    }

    /// Whether `null_frag` switches a pattern off.
    pub fn mentions_null_frag(&self, value: Value<'r>) -> bool {
        let mut pending: smallvec::SmallVec<[Value; 16]> = smallvec::smallvec![value];
        while let Some(value) = pending.pop() {
            match value {
                Value::Def(record) if self.role(record.id()) == Role::NullFrag => return true,
                Value::Dag(dag) if dag.operator().as_def().is_some() => {
                    pending.push(dag.operator());
                    pending.extend(dag.args().map(|arg| arg.value));
                }
                _ => {}
            }
        }
        false
    }

    /// One entry of `outs` or `ins`: `GPR:$rd`, or `(mem $base, $offset):$address`.
    fn operand(
        &self,
        arg: DagArg<'r>,
        index: usize,
        names: &mut ties::Names<'r>,
    ) -> Fallible<OperandInfo<'r>> {
        let part_names = arg.value.as_dag();
        if part_names.is_some() && self.version <= LlvmVersion::V15 {
            Err(bad("before LLVM 16, parts cannot be named here".into(), arg.span, "")
                .help("name them in the operand's `MIOperandInfo`"))?;
        }
        let class = part_names.map_or(arg.value, Dag::operator).as_def();
        let info = class.map(|class| self.info(class.id()));
        let (Some(record), Some(info), Some(types)) =
            (class, info, info.and_then(|info| info.as_operand))
        else {
            return Err(self.not_an_operand(arg));
        };
        let mut declare = |arg: DagArg<'r>, part| {
            let name = arg.name.ok_or_else(|| {
                bad("this operand has no name".into(), arg.span, "")
                    .help(format!("write `{record}:$name`"))
            })?;
            if let Some(earlier) = names.iter().find(|earlier| earlier.name == name) {
                Err(bad(format!("two operands are called `${name}`"), arg.span, "the second")
                    .also(earlier.span, "the first")
                    .help(format!(
                        "rename one; if they are the same register, tie them with \
                         `let Constraints = \"${name} = ${name}_in\"`"
                    )))?;
            }
            names.push(ties::Name { name, span: arg.span, operand: index, part });
            Ok::<_, Stop>(name)
        };
        let name = declare(arg, None)?;
        let mut parts = if info.parts > 0 { self.parts(record)? } else { vec![] };
        if let Some(part_names) = part_names {
            let count = parts.len().max(1);
            if part_names.len() != count || part_names.args().any(|part| !part.value.is_unset()) {
                let message = format!("`{record}` has {}", plural(count, "part"));
                Err(bad(message, part_names.span(), "this needs one bare `$name` for each"))?;
            }
            for (at, part) in part_names.args().enumerate() {
                let name = declare(part, Some(at))?;
                if let Some(part) = parts.get_mut(at) {
                    part.name = Some(name);
                }
            }
        }
        let has_default = info.has_default;
        Ok(OperandInfo { name, record, span: arg.span, parts, tied_to: None, has_default, types })
    }

    fn parts(&self, operand: Record<'r>) -> Fallible<Vec<SubOperand<'r>>> {
        let list = required(operand, "MIOperandInfo", Record::dag)?;
        if list.operator().as_def().is_none_or(|operator| operator.name() != "ops") {
            let message = format!("the `MIOperandInfo` of `{operand}` must start with `ops`");
            Err(bad(message, list.operator_span(), ""))?;
        }
        let part = |arg: DagArg<'r>| {
            let record = arg.value.as_def();
            let types = record.and_then(|record| self.info(record.id()).as_operand);
            let (record, types) = (record.unwrap_or(operand), types.unwrap_or(Types::UNKNOWN));
            SubOperand { name: arg.name, record, types }
        };
        Ok(list.args().map(part).collect())
    }

    fn not_an_operand(&self, arg: DagArg<'r>) -> Stop {
        let message = format!("`{}` is not a kind of operand", arg.value);
        let error = bad(message, arg.span, "expected a register class or an `Operand`");
        let record = arg.value.as_def();
        match record.map(|record| self.role(record.id())) {
            Some(Role::ValueType) => error.help("name a register class that holds this type"),
            Some(Role::Node(_)) => {
                error.help("that belongs in the pattern; here write an `Operand` such as `i32imm`")
            }
            Some(Role::Fragment(_) | Role::Complex(_)) => error
                .help("to use it both here and in a pattern, make its record an `Operand<…>` too"),
            Some(Role::Register) => {
                error.help("a fixed register is no operand: list it in `Uses` or `Defs`")
            }
            _ => error,
        }
        .into()
    }
}

fn operand_list<'r>(record: Record<'r>, field: &str, word: &str) -> Fallible<Dag<'r>> {
    let list = required(record, field, Record::dag)?;
    if list.operator().as_def().is_none_or(|operator| operator.name() != word) {
        let message = format!("the `{field}` of `{record}` must start with `{word}`");
        Err(bad(message, list.operator_span(), &format!("expected `{word}`"))
            .note("an instruction's outputs come first, and then its inputs"))?;
    }
    Ok(list)
}

impl Instruction<'_> {
    /// Whether a result leaves operand `index` to its default. It can override only the defaults
    /// at the end, since nothing would say which of the others an argument was meant for.
    pub(crate) fn takes_default(&self, index: usize, has_arguments_left: bool) -> bool {
        self.operands[index].has_default && (index < self.optional_from || !has_arguments_left)
    }
}
