//! Fits a function to a backend: checks its generic instructions, and finds out whether the word
//! after each register's colon is a bank or a class.

use isel_mir::codes::MIR_INVALID;
use isel_mir::{Function, Instruction, Llt, Operand, Placement};
use isel_source::{Diagnostic, near_names, plural};
use rustc_hash::FxHashMap;

use crate::Rules;
use crate::registers::bank_name;

type Checked<T> = Result<T, Box<Diagnostic>>;

/// A function that is known to fit a backend.
pub struct Input {
    pub(super) function: Function,
    pub(super) placements: Vec<Placement>,
}

impl Input {
    /// Fails if a generic instruction has the wrong operands, or a register is in no known bank.
    pub fn new(mut function: Function, rules: &Rules<'_>) -> Result<Self, Diagnostic> {
        check_generic(&mut function, rules).map_err(|error| *error)?;
        let placements = placements(&function, rules).map_err(|error| *error)?;
        Ok(Input { function, placements })
    }
}

fn placements(function: &Function, rules: &Rules<'_>) -> Checked<Vec<Placement>> {
    let mut known = FxHashMap::default();
    for bank in rules.registers.banks() {
        known.insert(bank_name(bank), Placement { bank: Some(bank.name().into()), class: None });
    }
    let has_banks = !known.is_empty();
    let classes = rules.backend.register_classes().iter().map(|class| class.record);
    let classes: FxHashMap<_, _> =
        classes.map(|class| (class.name().to_lowercase(), class)).collect();
    let each = function.registers.iter().map(|register| {
        let Some(name) = &register.class_or_bank else { return Ok(Placement::default()) };
        if let Some(placement) = known.get(name) {
            return Ok(placement.clone());
        }
        // LLVM makes up classes with such names, for the registers that two classes share.
        let written = name.split("_with_").next().and_then(|it| it.split("_and_").next());
        let class = classes.get(name).or_else(|| classes.get(written?)).copied();
        if class.is_none() && has_banks {
            let names = known.keys().chain(classes.keys()).map(String::as_str);
            let near = near_names(name, names).first().map(|near| near.to_string());
            let bank = rules.registers.banks().next().map(bank_name);
            let message = format!("`{name}` is neither a register bank nor a register class");
            let error = Diagnostic::error(MIR_INVALID, message).at(register.span, "");
            let help = format!(
                "write one such as `{}`, or `_` for any",
                near.or(bank).unwrap_or_default()
            );
            return Err(error.help(help).into());
        }
        let bank = class.and_then(|class| rules.registers.only_bank_of(class));
        let [bank, class] = [bank, class].map(|it| Some(it?.name().into()));
        Ok(known.entry(name.clone()).or_insert(Placement { bank, class }).clone())
    });
    each.collect()
}

/// Checks each generic instruction against its record, and fills in the types that follow from it:
/// llc prints a type only once for all the operands that must share it.
fn check_generic(function: &mut Function, rules: &Rules<'_>) -> Checked<()> {
    let Function { blocks, registers, .. } = function;
    for instruction in blocks.iter().flat_map(|block| &block.instructions) {
        let record = rules.backend.records().def(&instruction.opcode);
        // LLVM holds a backend's own generic instructions to nothing, and some break their word.
        let record = record.filter(|record| {
            record.bit("isPreISelOpcode") == Some(true)
                && record.string("Namespace") == Some("TargetOpcode")
        });
        let Some(declared) = record.and_then(|record| rules.backend.instruction(record)) else {
            continue;
        };
        let given = instruction.operands.iter().filter(|operand| !operand.is_implicit()).count();
        let wanted = (declared.outs, declared.operands.len() - declared.outs);
        if !declared.is_variadic
            && (instruction.results, given.saturating_sub(instruction.results)) != wanted
        {
            let (results, operands) = (plural(wanted.0, "result"), plural(wanted.1, "operand"));
            return Err(invalid(instruction, format!("has {results} and {operands}")));
        }
        let mut shared: FxHashMap<&str, Llt> = FxHashMap::default();
        let typed =
            declared.operands.iter().zip(&instruction.operands).filter_map(|(it, operand)| {
                let group = it.record.string("OperandType")?.strip_prefix("OPERAND_GENERIC_")?;
                (!declared.is_variadic && !group.starts_with("IMM")).then_some((group, operand))
            });
        for (group, operand) in typed.clone() {
            let Some(register) = operand.virtual_register() else {
                let help =
                    "a constant comes from a `G_CONSTANT`, and a physical register from a `COPY`";
                return Err(invalid(instruction, "works on virtual registers".into())
                    .help(help)
                    .into());
            };
            if let Some(ty) = registers[register].ty
                && let Some(other) = shared.insert(group, ty).filter(|&other| other != ty)
            {
                return Err(invalid(instruction, format!("cannot mix `{other}` and `{ty}`")));
            }
        }
        for (group, register) in
            typed.filter_map(|(group, it)| Some((group, it.virtual_register()?)))
        {
            registers[register].ty = shared.get(group).copied();
        }
        let results = instruction.operands[..instruction.results].iter();
        let mut results = results.filter_map(Operand::virtual_register).map(|at| &registers[at]);
        if let Some(untyped) = results.find(|register| register.ty.is_none()) {
            let error = Diagnostic::error(MIR_INVALID, format!("`%{}` has no type", untyped.name));
            let help = format!("write it after the register: `%{}:_(s32)`", untyped.name);
            return Err(error.at(untyped.span, "").help(help).into());
        }
    }
    Ok(())
}

fn invalid(instruction: &Instruction, what: String) -> Box<Diagnostic> {
    let message = format!("`{}` {what}", instruction.opcode);
    Diagnostic::error(MIR_INVALID, message).at(instruction.span, "").into()
}
