//! What TableGen says of instructions: `MCInstrDesc`, named operands, and `InstrMapping`s.

use std::rc::Rc;

use isel_patterns::Instruction;
use isel_tablegen::{Record, RecordId};

use super::tables::Tables;
use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{CxxType, Family, Outcome, Val, because};

/// One operand as `MCInstrDesc` counts them, where each part of an operand is one.
struct Flat<'r> {
    name: Option<&'r str>,
    record: Record<'r>,
    /// The whole operand, and its place among the instruction's.
    whole: (usize, Record<'r>),
}

fn flattened<'r>(instruction: &Instruction<'r>) -> Vec<Flat<'r>> {
    let mut all = vec![];
    for (at, operand) in instruction.operands.iter().enumerate() {
        let (start, whole) = (all.len(), (at, operand.record));
        all.extend(operand.parts.iter().map(|it| Flat { name: it.name, record: it.record, whole }));
        all.extend(operand.parts.is_empty().then_some(Flat {
            name: None,
            record: operand.record,
            whole,
        }));
        all[start].name = Some(operand.name).filter(|it| !it.is_empty()).or(all[start].name);
    }
    all
}

impl<'a> Evaluator<'_, 'a> {
    fn instruction(&self, record: Record<'_>) -> Outcome<&'a Instruction<'a>> {
        self.program
            .backend()?
            .instruction(record)
            .ok_or_else(|| because(format!("`{record}` is not an instruction")))
    }

    pub(super) fn instruction_record(&mut self, opcode: &Val) -> Outcome<Record<'a>> {
        let name = self.named(Family::Instruction, opcode)?;
        self.program
            .records
            .def(&name)
            .ok_or_else(|| because(format!("`{name}` is not in the records")))
    }

    pub(super) fn description_method(&mut self, id: RecordId, call: &Call<'_>) -> Modelled {
        let record = self.program.records.get(id);
        let lists = |field: &str, register: &Val| {
            let name = register.name_in(Family::Register)?;
            Ok::<_, crate::value::Why>(
                record.defs(field).any(|it| it.name().eq_ignore_ascii_case(&name[1..])),
            )
        };
        Ok(Some(match call.parts() {
            ("getOpcode", []) => return Ok(self.generated(record)),
            ("getNumDefs", []) if self.program.backend.is_none() => {
                return Ok(record.dag("OutOperandList").map(|outs| (outs.len() as u32).into()));
            }
            ("getNumDefs", []) => {
                let instruction = self.instruction(record)?;
                (flattened(instruction).iter().filter(|it| it.whole.0 < instruction.outs).count()
                    as u32)
                    .into()
            }
            ("getNumOperands", []) => (flattened(self.instruction(record)?).len() as u32).into(),
            ("operands", []) => {
                let all = flattened(self.instruction(record)?);
                Val::list_of(
                    all.iter().map(|it| self.operand_info(it)).collect::<Outcome<Vec<_>>>()?,
                )
            }
            // Only `TIED_TO`, which is 0.
            ("getOperandConstraint", [at, kind]) if kind.number()? == 0 => {
                let instruction = self.instruction(record)?;
                let all = flattened(instruction);
                let Some(operand) =
                    all.get(at.unsigned()? as usize).map(|it| &instruction.operands[it.whole.0])
                else {
                    return Ok(Some((-1).into()));
                };
                let tied =
                    operand.tied_to.and_then(|to| all.iter().position(|it| it.whole.0 == to));
                return Ok((tied.is_none() || operand.parts.len() < 2)
                    .then(|| tied.map_or(-1, |it| it as i32).into()));
            }
            ("isVariadic", []) => self.instruction(record)?.is_variadic.into(),
            ("mayLoad", []) => self.instruction(record)?.flags.may_load.into(),
            ("mayStore", []) => self.instruction(record)?.flags.may_store.into(),
            ("hasUnmodeledSideEffects", []) => {
                self.instruction(record)?.flags.has_side_effects.into()
            }
            ("hasImplicitUseOfPhysReg", [register]) => lists("Uses", register)?.into(),
            ("hasImplicitDefOfPhysReg", [register]) => lists("Defs", register)?.into(),
            ("implicit_defs" | "implicit_uses", []) => {
                let field = if call.name == "implicit_defs" { "Defs" } else { "Uses" };
                Val::list_of(record.defs(field).filter_map(|it| self.generated(it)))
            }
            ("isMoveImmediate", []) => return Ok(record.bit("isMoveImm").map(Val::from)),
            // Most of the others are named after their fields.
            (name, []) => return Ok(record.bit(name).map(Val::from)),
            _ => return Ok(None),
        }))
    }

    /// An `MCOperandInfo`.
    fn operand_info(&mut self, operand: &Flat<'a>) -> Outcome {
        let record = operand.record;
        let class = self.program.backend()?.register_class(record).map(|it| it.record);
        let class = class.or(record.def("RegClass"));
        let kind = match (record.string("OperandNamespace"), record.string("OperandType")) {
            (Some(scope), Some(name)) => self.constant_named(scope, name)?,
            _ => self.constant_named(
                "MCOI",
                if class.is_some() { "OPERAND_REGISTER" } else { "OPERAND_UNKNOWN" },
            )?,
        };
        let fields = [
            class.map_or((-1).into(), |it| Val::symbol(Family::Class, it.name())),
            kind,
            operand.whole.1.is_a("PredicateOp").into(),
            operand.whole.1.is_a("OptionalDefOperand").into(),
        ];
        self.construct(&CxxType::Class("MCOperandInfo".into()), &fields.map(Into::into))
    }

    pub(super) fn instruction_function(&mut self, tables: &Tables, call: &Call<'_>) -> Modelled {
        Ok(Some(match call.parts() {
            ("getNamedOperandIdx", [opcode, name]) => {
                let (record, name) =
                    (self.instruction_record(opcode)?, name.name_in(Family::Other)?);
                let place = flattened(self.instruction(record)?)
                    .iter()
                    .position(|it| it.name == Some(name));
                place
                    .filter(|_| record.bit("UseNamedOperandTable") == Some(true))
                    .map_or(-1, |it| it as i32)
                    .into()
            }
            (name, [opcode])
                if let Some(wanted) = name
                    .strip_prefix("is")
                    .filter(|it| !it.is_empty() && !it.contains(char::is_lowercase))
                    && !call.owner.is_empty()
                    && self.program.code.index.named(name).next().is_none()
                    && tables
                        .has_mnemonics
                        .or((), || self.program.code.mentions("GenMnemonicTables.inc")) =>
            {
                return Ok(has_mnemonic(self.instruction_record(opcode)?, wanted).map(Val::from));
            }
            (name, [opcode, column @ ..])
                if let Some(mapping) =
                    self.program.records.def(name).filter(|it| it.is_a("InstrMapping")) =>
            {
                let record = self.instruction_record(opcode)?;
                let rows = tables
                    .mappings
                    .or(mapping.id(), || Rc::new(Mapping::new(mapping, self.program.records)));
                let column = column.first().map(|it| it.name_in(Family::Other)).transpose()?;
                rows.find(mapping, record, column).map_or((-1).into(), |it| {
                    Val::symbol(Family::Instruction, self.program.records.get(it).name())
                })
            }
            _ => return Ok(None),
        }))
    }
}

/// The instructions of an `InstrMapping`, by their row and their column.
pub(super) struct Mapping(rustc_hash::FxHashMap<[Vec<String>; 2], RecordId>);

/// One of the tests of `GenMnemonicTables.inc`, in which a condition is spelt `CC`. Those tables leave out
/// some instructions, and `None` is for one that they may.
fn has_mnemonic(instruction: Record<'_>, wanted: &str) -> Option<bool> {
    let text = instruction
        .string("AsmString")?
        .split('\t')
        .next()?
        .replace("${cond}", "CC")
        .to_uppercase();
    // The suffix of `add{l}` is for another dialect than the tables'. Any other use of braces is unknown.
    let (stem, suffix) = text.split_once('{').unwrap_or((&text, ""));
    let is = |field| instruction.bit(field) == Some(true);
    let is_listed = !is("isPseudo")
        && !is("isAsmParserOnly")
        && (!is("isCodeGenOnly") || is("ForceDisassemble"));
    match wanted.strip_prefix(stem) {
        None => Some(false),
        Some("") if !suffix.contains('|') && (suffix.is_empty() || suffix.ends_with('}')) => {
            is_listed.then_some(true)
        }
        Some(_) => suffix.is_empty().then_some(false),
    }
}

fn words(list: Option<isel_tablegen::List<'_>>) -> Vec<String> {
    list.iter().flat_map(|it| it.iter()).filter_map(|it| Some(it.as_str()?.to_owned())).collect()
}

impl Mapping {
    fn new(mapping: Record<'_>, records: &isel_tablegen::Records) -> Self {
        let all = records.derived(mapping.string("FilterClass").unwrap_or_default());
        Self(all.into_iter().map(|it| (Self::place(mapping, it), it.id())).collect())
    }

    fn place(mapping: Record<'_>, instruction: Record<'_>) -> [Vec<String>; 2] {
        let shown = |field: String| match instruction.value(&field) {
            Some(value) if let Some(text) = value.as_str() => text.to_owned(),
            Some(value) if let Some(number) = value.as_int() => number.to_string(),
            other => other.map(|it| it.to_string()).unwrap_or_default(),
        };
        ["RowFields", "ColFields"]
            .map(|list| words(mapping.list(list)).into_iter().map(shown).collect())
    }

    /// `column` is an enumerator such as `PredSense_true`, if there are several.
    fn find(
        &self,
        mapping: Record<'_>,
        from: Record<'_>,
        column: Option<&str>,
    ) -> Option<RecordId> {
        let [row, own] = Self::place(mapping, from);
        let mut columns = mapping.list("ValueCols")?.iter().map(|it| words(it.as_list()));
        let wanted = columns
            .find(|it| column.is_none_or(|name| name.ends_with(&format!("_{}", it.concat()))))?;
        let is_key =
            from.is_a(mapping.string("FilterClass")?) && own == words(mapping.list("KeyCol"));
        self.0.get(&[row, wanted]).copied().filter(|_| is_key)
    }
}
