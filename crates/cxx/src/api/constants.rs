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
            ("MVT" | "SimpleValueType", _)
                if !name.starts_with("FIRST_") && !name.starts_with("LAST_") =>
            {
                Type::named(name).into()
            }
            ("ISD" | "CondCode", _) if let Some(code) = CondCode::named(name) => {
                i32::from(code.number()).into()
            }
            (owner, _)
                if owner.ends_with("ISD")
                    && !name.starts_with("FIRST_")
                    && !name.starts_with("LAST_") =>
            {
                Val::symbol(Family::Node, &format!("{owner}::{name}"))
            }
            ("Intrinsic", "not_intrinsic") | (_, "NoRegister" | "NoSubRegister") => 0.into(),
            ("Intrinsic", _) => Val::symbol(Family::Intrinsic, &format!("llvm_{name}")),
            (
                "Triple" | "CodeModel" | "Reloc" | "CallingConv" | "FPOpFusion" | "FloatABI"
                | "Attribute" | "ExceptionHandling" | "APFloat" | "ArchKind",
                _,
            ) => Val::symbol(Family::Other, name),
            ("string" | "StringRef", "npos") => u64::MAX.into(),
            ("", "nullopt") => Val::Optional(None),
            ("", "CHAR_BIT") => 8.into(),
            ("", _) if let Some(limit) = integer_limit(name) => limit,
            _ if let Some(class) =
                name.strip_suffix("RegClass").and_then(|it| self.program.records.def(it)) =>
            {
                MirObject::Class(class.id()).into()
            }
            // `TargetOpcode::COPY` is in every backend's namespace too, and `using` may hide either.
            _ => return self.generated(self.program.records.def(name)?),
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
            let all = self.program.records.derived("SubRegIndex");
            (all.iter().position(|&other| other == record)? as i32 + 1).into()
        } else {
            return None;
        })
    }
}
