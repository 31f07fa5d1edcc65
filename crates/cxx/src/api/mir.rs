//! `MachineInstr` and `MachineOperand`: what GlobalISel's C++ sees in place of DAG nodes.

use std::sync::Arc;

use isel_dag::{MemOperand, Type};
use isel_mir::{Id, Llt, Operand, Place, Register};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::float::nearest;
use crate::value::{
    ExprValue, Family, MirObject, Object, Outcome, Singleton, Val, ap_int, because,
};

/// The classes of `GenericMachineInstrs.h` that are not named after one opcode, with their opcodes.
const WRAPPERS: [(&str, &[&str]); 12] = [
    ("GLoadStore", &["G_LOAD", "G_STORE", "G_SEXTLOAD", "G_ZEXTLOAD"]),
    ("GAnyLoad", &["G_LOAD", "G_SEXTLOAD", "G_ZEXTLOAD"]),
    ("GExtLoad", &["G_SEXTLOAD", "G_ZEXTLOAD"]),
    ("GAnyCmp", &["G_ICMP", "G_FCMP"]),
    ("GMerge", &["G_MERGE_VALUES"]),
    ("GUnmerge", &["G_UNMERGE_VALUES"]),
    ("GMergeLikeInstr", &["G_MERGE_VALUES", "G_CONCAT_VECTORS", "G_BUILD_VECTOR"]),
    ("GExtractVectorElement", &["G_EXTRACT_VECTOR_ELT"]),
    ("GInsertVectorElement", &["G_INSERT_VECTOR_ELT"]),
    ("GAddSubCarryInOut", &["G_UADDE", "G_SADDE", "G_USUBE", "G_SSUBE"]),
    (
        "GAddSubCarryOut",
        &["G_UADDO", "G_SADDO", "G_USUBO", "G_SSUBO", "G_UADDE", "G_SADDE", "G_USUBE", "G_SSUBE"],
    ),
    (
        "GIntrinsic",
        &[
            "G_INTRINSIC",
            "G_INTRINSIC_W_SIDE_EFFECTS",
            "G_INTRINSIC_CONVERGENT",
            "G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS",
        ],
    ),
];

/// `CmpInst::Predicate`, as MIR spells each, from 0 for floats and from 32 for integers.
const FLOAT_PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
    "ule", "une", "true",
];
const INTEGER_PREDICATES: [&str; 10] =
    ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];

pub(super) fn virtual_register(index: usize) -> Val {
    Val::symbol(Family::Register, &format!("%{index}"))
}

pub(super) fn register_of(val: &Val) -> Outcome<Register> {
    if val.number().is_ok_and(|number| number == 0) {
        return Ok(Register::Physical("noreg".into()));
    }
    let (mark, name) = val.name_in(Family::Register)?.split_at(1);
    let index = name.parse().ok().filter(|_| mark == "%");
    Ok(index.map_or(Register::Physical(name.into()), Register::Virtual))
}

pub(super) fn index_of(val: &Val) -> Outcome<usize> {
    match register_of(val)? {
        Register::Virtual(index) => Ok(index),
        Register::Physical(name) => Err(because(format!("`${name}` is not a virtual register"))),
    }
}

/// A `ConstantFP`, which is modelled as its value. MIR writes a `float` as the `double` that it equals.
fn float_constant(text: &str) -> Modelled {
    let (ty, digits) = match text.split_once(' ') {
        Some(("float", digits)) => (Type::F32, digits),
        Some(("double", digits)) => (Type::F64, digits),
        _ => return Ok(None),
    };
    let in_hex = digits.strip_prefix("0x").and_then(|it| u64::from_str_radix(it, 16).ok());
    let value = in_hex.map(f64::from_bits).or(digits.parse().ok());
    value.filter(|it| !it.is_nan()).map(|it| nearest(ty, it)).transpose()
}

impl Evaluator<'_, '_> {
    pub(super) fn mir_method(
        &mut self,
        object: &MirObject,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled {
        if let Some(val) = self.mir_editing_method(object, receiver, call)? {
            return Ok(Some(val));
        }
        Ok(Some(match (object, call.parts()) {
            (MirObject::Instruction(_) | MirObject::Argument, ("getMF", []))
            | (MirObject::Block(_), ("getParent", [])) => Singleton::Function.into(),
            (MirObject::Block(_), ("end", []))
            | (MirObject::Instruction(_), ("getIterator" | "getInstr", [])) => {
                object.clone().into()
            }
            (MirObject::Argument, ("getOpcode", [])) => Val::symbol(Family::Instruction, "COPY"),
            (MirObject::Argument, _) => {
                return Err(because("the MIR does not show what defines the register"));
            }
            (MirObject::Instruction(id), _) => return self.instruction_method(*id, call),
            (MirObject::Operand(place), _) => return self.operand_method(*place, call),
            (MirObject::Tracking, _) => return self.tracking_method(call),
            (MirObject::Banks, _) => return self.banks_method(call),
            (MirObject::Bank(bank), ("getID", [])) => self.bank_number(*bank),
            (MirObject::Type(ty), _) => return self.low_level_method(*ty, call),
            (MirObject::Constant(value), ("getValue", [])) => (*value).into(),
            (MirObject::Constant(value), _) => {
                return super::apint::method(*value, &Val::from(*value).into(), call);
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn mir_is_a(&self, object: &MirObject, class: &str) -> Outcome<bool> {
        let opcode = match object {
            MirObject::Instruction(id) => &self.body()?[*id].opcode,
            MirObject::Argument => "COPY",
            MirObject::Class(_) => return Ok(class == "TargetRegisterClass"),
            MirObject::Bank(_) => return Ok(class == "RegisterBank"),
            _ => return Err(because("this class is not modelled")),
        };
        if let Some((_, opcodes)) = WRAPPERS.iter().find(|it| it.0 == class) {
            return Ok(opcodes.contains(&opcode));
        }
        let is_named = |opcode: &str| opcode.replace('_', "").eq_ignore_ascii_case(class);
        let exists = || {
            self.program.records.derived("GenericInstruction").iter().any(|it| is_named(it.name()))
        };
        if is_named(opcode) || exists() {
            Ok(is_named(opcode))
        } else {
            Err(because("this class is not modelled"))
        }
    }

    /// MIR gives the type of an access, and for a pointer that is not its size.
    fn sized(&self, access: &Arc<MemOperand>) -> Val {
        let bits =
            || super::mir_types::accessed_type(access)?.bits(self.pointer_type().ok()?.bits());
        let mut sized = MemOperand::clone(access);
        sized.bits = access.bits.or_else(bits);
        sized.align = access.align.or(sized.bits.map(|it| it.div_ceil(8)));
        Val::Access(Arc::new(sized))
    }

    fn instruction_method(&mut self, id: Id, call: &Call<'_>) -> Modelled {
        let body = self.body()?;
        let instruction = &body[id];
        let place = |at: &Val| {
            let operand = at.unsigned()? as usize;
            let place = (operand < instruction.operands.len())
                .then_some(Place { instruction: id, operand });
            place.ok_or_else(|| {
                because(format!("`{}` has no operand {operand}", instruction.opcode))
            })
        };
        let record = self.program.records.def(&instruction.opcode);
        let is = |field| record.is_some_and(|record| record.bit(field) == Some(true));
        let loads = is("mayLoad") || instruction.memory.iter().any(|access| access.load);
        let stores = is("mayStore") || instruction.memory.iter().any(|access| access.store);
        Ok(Some(match call.parts() {
            ("getOpcode", []) => Val::symbol(Family::Instruction, &instruction.opcode),
            ("getOperand", [at]) => MirObject::Operand(place(at)?).into(),
            ("getNumOperands", []) => (instruction.operands.len() as u32).into(),
            ("getNumExplicitOperands", []) => {
                (instruction.operands.iter().filter(|it| !it.is_implicit()).count() as u32).into()
            }
            (name @ ("operands" | "explicit_operands" | "defs" | "uses" | "explicit_uses"), []) => {
                let is_wanted = |&at: &usize| match name.trim_start_matches("explicit_") {
                    _ if name.starts_with("explicit") && instruction.operands[at].is_implicit() => {
                        false
                    }
                    "defs" => at < instruction.results,
                    "uses" => at >= instruction.results,
                    _ => true,
                };
                let places = (0..instruction.operands.len()).filter(is_wanted);
                Val::list_of(
                    places.map(|operand| MirObject::Operand(Place { instruction: id, operand })),
                )
            }
            ("getDesc", []) => return Ok(record.map(|it| Val::Record(it.id()))),
            ("getDebugLoc", []) => Singleton::Token.into(),
            ("getFlags", []) => instruction.flags.join(" ").as_str().into(),
            ("isPreISelOpcode", []) => is("isPreISelOpcode").into(),
            ("isDebugInstr", []) => instruction.is_debug().into(),
            ("getNumDefs" | "getNumExplicitDefs", []) => (instruction.results as u32).into(),
            ("getParent", []) => MirObject::Block(body.block(id)).into(),
            ("getFlag", [flag]) => {
                instruction.flags.iter().any(|it| flag.text().is_ok_and(|flag| flag == it)).into()
            }
            ("isCopy", []) => (instruction.opcode == "COPY").into(),
            ("isPHI", []) => instruction.is_phi().into(),
            ("mayLoad", []) => loads.into(),
            ("mayStore", []) => stores.into(),
            ("mayLoadOrStore", []) => (loads || stores).into(),
            ("hasOneMemOperand", []) => (instruction.memory.len() == 1).into(),
            ("memoperands_empty", []) => instruction.memory.is_empty().into(),
            ("memoperands", []) => Val::list_of(instruction.memory.iter().map(|it| self.sized(it))),
            _ => return Ok(None),
        }))
    }

    fn operand_method(&self, place: Place, call: &Call<'_>) -> Modelled {
        let operand = &self.body()?[place];
        let starts = |start: &str| matches!(operand, Operand::Other(it) if it.rsplit(") ").next().is_some_and(|it| it.starts_with(start)));
        let is_result = place.operand < self.body()?[place.instruction].results
            || operand.has_flag("def")
            || operand.has_flag("implicit-def");
        Ok(Some(match (call.name, operand) {
            ("isDef", _) => is_result.into(),
            ("isUse", _) => (!is_result).into(),
            ("isImplicit", _) => operand.is_implicit().into(),
            ("isMBB", _) => starts("%bb.").into(),
            ("isFI", _) => (starts("%stack.") || starts("%fixed-stack.")).into(),
            ("isGlobal", _) => starts("@").into(),
            ("isSymbol", _) => starts("&").into(),
            ("isFPImm", _) => {
                ["half ", "bfloat ", "float ", "double ", "fp128 "].into_iter().any(starts).into()
            }
            ("getFPImm", Operand::Other(text)) => return float_constant(text),
            ("getGlobal", _) => return Err(because("what MIR says of a global is not modelled")),
            // It is only passed on, to `addMBB`.
            ("getMBB", _) if starts("%bb.") => MirObject::Loose(operand.clone()).into(),
            ("getSubReg", Operand::Register { part, .. }) => {
                let index = part.as_ref().map(|it| self.generated(self.program.records.def(it)?));
                return Ok(index.unwrap_or(Some(0u32.into())));
            }
            ("getPredicate", _) => {
                let among = |kind, names: &[&str]| {
                    names.iter().position(|&it| operand.argument_of(kind) == Some(it))
                };
                let number =
                    among("floatpred", &FLOAT_PREDICATES)
                        .or(among("intpred", &INTEGER_PREDICATES).map(|it| it + 32));
                return Ok(number.map(|it| (it as u32).into()));
            }
            ("getIntrinsicID", _) if let Some(name) = operand.argument_of("intrinsic") => {
                Val::symbol(Family::Intrinsic, &name.trim_start_matches('@').replace('.', "_"))
            }
            ("getParent", _) => MirObject::Instruction(place.instruction).into(),
            ("getOperandNo", _) => (place.operand as u32).into(),
            ("isReg", _) => matches!(operand, Operand::Register { .. }).into(),
            ("isImm", _) => matches!(operand, Operand::Immediate(_)).into(),
            ("isCImm", _) => matches!(operand, Operand::Constant { .. }).into(),
            ("getReg", Operand::Register { register, .. }) => match register {
                Register::Virtual(index) => virtual_register(*index),
                Register::Physical(name) if name == "noreg" => 0.into(),
                Register::Physical(name) => Val::symbol(Family::Register, &format!("${name}")),
            },
            ("getImm", Operand::Immediate(value)) => (*value).into(),
            ("getCImm", Operand::Constant { bits, value }) => {
                MirObject::Constant(ap_int(*bits, *value as u128)?).into()
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn mir_function(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match (call.owner, call.parts()) {
            ("LLT", _) => return super::mir_types::function(call),
            _ if let Some(val) = self.mir_editing_function(call)? => val,
            (_, ("getSrcRegIgnoringCopies", [register, _])) => {
                virtual_register(self.body()?.source_of_copies(index_of(register)?))
            }
            (_, ("getIConstantVRegValWithLookThrough", [register, _, rest @ ..])) => {
                let (body, register) = (self.body()?, index_of(register)?);
                let looks_through = rest.is_empty() || Val::flag(rest, 0)?;
                let found = body
                    .constant(register)
                    .filter(|&(_, source)| looks_through || source == register);
                let Some((value, source)) = found else { return Ok(Some(Val::Optional(None))) };
                let ty = body.heading().registers[register].ty;
                let value = ap_int(ty.and_then(Llt::element_bits).unwrap_or(64), value as u128)?;
                let fields = [("Value", value.into()), ("VReg", virtual_register(source))];
                Val::optional(Some(Val::Object(Object::new("ValueAndVReg", fields))))
            }
            // `m_ICst` fills an `APInt` or an `int64_t`.
            (_, ("storeConstant", [old, Val::ApInt(value)])) => {
                call.set(
                    0,
                    if let Val::ApInt(_) = old {
                        Val::from(*value)
                    } else {
                        (value.signed() as i64).into()
                    },
                )?;
                true.into()
            }
            _ => return Ok(None),
        }))
    }
}
