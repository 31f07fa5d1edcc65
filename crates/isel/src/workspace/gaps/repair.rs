//! The line of the `TargetLowering` constructor that keeps a node from the selector.

use isel_cxx::TableEntry;
use isel_dag::{Extension, Isd, Type};

fn mvt(ty: Type) -> String {
    if ty == Type::CHAIN { "MVT::Other".to_owned() } else { format!("MVT::{ty}") }
}

/// Whether the legalizer has another way to compute it. Most vectors can be taken lane by lane.
fn can_expand(opcode: Isd, ty: Type) -> bool {
    use Isd::*;
    match opcode {
        ADD | AND | OR | XOR | SHL | SRA | SRL | SIGN_EXTEND | ZERO_EXTEND | ANY_EXTEND
        | TRUNCATE => ty.is_vector(),
        LOAD | STORE | BR | BRIND | VASTART | SET_ROUNDING => false,
        GlobalAddress | GlobalTLSAddress | FrameIndex | JumpTable | ConstantPool | BlockAddress => {
            false
        }
        _ => true,
    }
}

pub(super) fn set_operation(opcode: Isd, ty: Type, action: &str) -> String {
    format!("setOperationAction({}, {}, {action});", opcode.cpp_name(), mvt(ty))
}

pub(super) fn call(entry: TableEntry) -> String {
    match entry {
        TableEntry::Operation(opcode, ty) => {
            set_operation(opcode, ty, if can_expand(opcode, ty) { "Expand" } else { "Custom" })
        }
        TableEntry::ExtendingLoad(kind, value, memory) => {
            let action = match kind {
                _ if memory == Type::I1 => "Promote",
                // The other two are expanded into this one.
                Extension::Any if value.is_integer() && !value.is_vector() => "Custom",
                _ => "Expand",
            };
            let kind = match kind {
                Extension::Any => "EXTLOAD",
                Extension::Sign => "SEXTLOAD",
                Extension::Zero => "ZEXTLOAD",
            };
            format!("setLoadExtAction(ISD::{kind}, {}, {}, {action});", mvt(value), mvt(memory))
        }
        TableEntry::TruncatingStore(value, memory) => {
            format!("setTruncStoreAction({}, {}, Expand);", mvt(value), mvt(memory))
        }
        TableEntry::Condition(code, ty) => {
            format!("setCondCodeAction(ISD::{}, {}, Expand);", code.name(), mvt(ty))
        }
    }
}
