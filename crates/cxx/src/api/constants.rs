//! Names that LLVM's headers or TableGen's output would declare.

use isel_dag::{CondCode, Register, Type};
use isel_tablegen::Record;

use crate::eval::Evaluator;
use crate::integer::IntType;
use crate::syntax::ast::Path;
use crate::value::{Family, MirObject, Val};

/// `INT32_MAX` and its kind.
fn integer_limit(name: &str) -> Option<Val> {
    let (ty, end) = name.rsplit_once('_')?;
    let ty = match ty {
        "INT" => IntType::I32,
        "UINT" => IntType::U32,
        "LONG" | "LLONG" => IntType::I64,
        "ULONG" | "ULLONG" | "SIZE" => IntType::U64,
        sized => IntType::named(&format!("{}_t", sized.to_lowercase()))?,
    };
    let value = [("MIN", ty.min()), ("MAX", ty.max())].into_iter().find(|limit| limit.0 == end)?.1;
    Some(Val::Int(ty.promoted().of(value)))
}

impl Evaluator<'_, '_> {
    pub(super) fn modelled_constant(&mut self, path: &Path) -> Option<Val> {
        let name = &*path.name;
        Some(match (path.owner(), name) {
            ("MVT" | "SimpleValueType", "Other") => Type::CHAIN.into(),
            ("MVT", _)
                if let Some((end, range)) = name
                    .strip_suffix("VALUETYPE")
                    .and_then(|it| it.split_once('_'))
                    .filter(|it| matches!(it.0, "FIRST" | "LAST")) =>
            {
                let all = self.types_in(range.trim_end_matches('_').to_lowercase().as_str())?;
                (*if end == "FIRST" { all.first() } else { all.last() }?).into()
            }
            ("MVT" | "SimpleValueType", _) if !name.contains("VALUETYPE") => {
                Type::named(name).into()
            }
            ("SDNodeFlags", _) => Val::Flags(super::memory::flag_named(name)?),
            ("ISD", "SETCC_INVALID") => 24.into(),
            ("ISD" | "CondCode", _) if let Some(code) = CondCode::named(name) => {
                i32::from(code.number()).into()
            }
            (owner, _)
                if owner.ends_with("ISD")
                    && (owner == "ISD"
                        || !name.starts_with("FIRST_") && !name.starts_with("LAST_")) =>
            {
                Val::symbol(Family::Node, &format!("{owner}::{name}"))
            }
            ("Intrinsic", "not_intrinsic") | (_, "NoRegister" | "NoSubRegister") => 0.into(),
            ("Intrinsic", _) => Val::symbol(Family::Intrinsic, &format!("llvm_{name}")),
            (
                "Triple" | "CodeModel" | "Reloc" | "FPOpFusion" | "FloatABI" | "Attribute"
                | "ExceptionHandling" | "APFloat" | "APFloatBase" | "ArchKind" | "OpName"
                | "RoundingMode" | "RTLIB" | "Sched" | "TLSModel",
                _,
            ) => Val::symbol(Family::Other, name),
            (
                "TargetOpcode",
                "GENERIC_OP_END" | "PRE_ISEL_GENERIC_OPCODE_START" | "PRE_ISEL_GENERIC_OPCODE_END",
            ) => {
                let mut generic =
                    self.program.numbering.instructions(self.program.records).in_order();
                generic.retain(|it| {
                    self.program.records.def(it).is_some_and(|it| {
                        it.is_a("GenericInstruction")
                            && it.string("Namespace") == Some("TargetOpcode")
                    })
                });
                Val::symbol(
                    Family::Instruction,
                    if name.ends_with("START") { generic.first() } else { generic.last() }?,
                )
            }
            ("CallingConv", _) => {
                Val::symbol(Family::Other, &super::function::convention_name(name))
            }
            (_, "INSTRUCTION_LIST_END") => {
                (self.program.numbering.instructions(self.program.records).in_order().len() as i32)
                    .into()
            }
            ("", "ignore") => Val::Void,
            ("string" | "StringRef", "npos") => u64::MAX.into(),
            ("", "nullopt") => Val::Optional(None),
            ("", "CHAR_BIT") => 8.into(),
            ("", _) if let Some(limit) = integer_limit(name) => limit,
            _ if let Some(class) =
                name.strip_suffix("RegClass").and_then(|it| self.program.records.def(it)) =>
            {
                MirObject::Class(class.id()).into()
            }
            _ if let Some(class) =
                name.strip_suffix("RegClassID").and_then(|it| self.program.records.def(it)) =>
            {
                Val::symbol(Family::Class, class.name())
            }
            _ if let Some(bank) = name
                .strip_suffix("ID")
                .and_then(|it| self.program.records.def(it))
                .filter(|it| it.is_a("RegisterBank")) =>
            {
                self.bank_number(bank.id())
            }
            _ if let Some(bank) =
                self.program.records.def(name).filter(|it| it.is_a("RegisterBank")) =>
            {
                MirObject::Bank(bank.id()).into()
            }
            _ if self.program.records.def(name).is_none() => {
                // A tuple of registers has no record.
                let (first, symbol) = (
                    name.split_once('_')?.0,
                    Val::symbol(Family::Register, &format!("${}", name.to_lowercase())),
                );
                self.program.records.def(first).filter(|it| it.is_a("Register"))?;
                return self.integer(&symbol).ok().map(|_| symbol);
            }
            // `TargetOpcode::COPY` is in every backend's namespace too, and `using` may hide either.
            _ => {
                let record = self.program.records.def(name)?;
                return self.generated(record).or_else(|| self.generic_enumerator(record));
            }
        })
    }

    /// What stands for a record in the enums that TableGen writes.
    pub(super) fn generated(&self, record: Record<'_>) -> Option<Val> {
        let name = record.name();
        Some(if record.is_a("Instruction") {
            Val::symbol(Family::Instruction, name)
        } else if record.is_a("Register") {
            Val::symbol(Family::Register, &Register::physical(name).to_string())
        } else if record.is_a("SubtargetFeature") {
            Val::symbol(Family::Feature, name)
        } else if record.is_a("SubRegIndex") {
            let all = self.program.subregister_indices();
            (all.iter().position(|&other| other == record)? as i32 + 1).into()
        } else if record.is_a("Intrinsic") {
            Val::symbol(Family::Intrinsic, &name.replacen("int_", "llvm_", 1))
        } else {
            return None;
        })
    }

    /// The number of a record in a `GenericEnum`.
    pub(super) fn generic_enumerator(&self, record: Record<'_>) -> Option<Val> {
        let records = self.program.records;
        let number = || {
            let mut enums = records.derived("GenericEnum").into_iter();
            let found = enums
                .find(|it| it.string("FilterClass").is_some_and(|class| record.is_a(class)))?;
            match found.string("ValueField") {
                Some(field) => record.int(field),
                None => records
                    .derived(found.string("FilterClass")?)
                    .iter()
                    .position(|&it| it == record)
                    .map(|it| it as i64),
            }
        };
        Some((self.program.generic_enumerators.or(record.id(), number)? as i32).into())
    }
}
