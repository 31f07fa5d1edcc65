//! `MachineInstr`, `MachineOperand`, `MachineRegisterInfo`, `LLT` and `MachineInstrBuilder`: what
//! GlobalISel's C++ sees in place of DAG nodes. It may read the function, and never changes it.

use isel_mir::{Body, Id, Llt, Operand, Place, Register};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::value::{Family, MirObject, Object, Outcome, Singleton, Val, ap_int, because};

fn virtual_register(index: usize) -> Val {
    Val::symbol(Family::Register, &format!("%{index}"))
}

fn register_of(val: &Val) -> Outcome<Register> {
    if val.number().is_ok_and(|number| number == 0) {
        return Ok(Register::Physical("noreg".into()));
    }
    let (mark, name) = val.name_in(Family::Register)?.split_at(1);
    Ok(name
        .parse()
        .ok()
        .filter(|_| mark == "%")
        .map_or(Register::Physical(name.into()), Register::Virtual))
}

fn index_of(val: &Val) -> Outcome<usize> {
    match register_of(val)? {
        Register::Virtual(index) => Ok(index),
        Register::Physical(name) => Err(because(format!("`${name}` is not a virtual register"))),
    }
}

impl<'m> Evaluator<'m, '_> {
    fn body(&self) -> Outcome<&'m Body> {
        match self.graph {
            Graph::Mir(body) => Ok(body),
            _ => Err(because("there is no MIR here")),
        }
    }

    pub(super) fn mir_method(&mut self, object: &MirObject, call: &Call<'_>) -> Modelled {
        Ok(Some(match (object, call.parts()) {
            (MirObject::Instruction(_) | MirObject::Argument, ("getMF", []))
            | (MirObject::Block(_), ("getParent", [])) => Singleton::Function.into(),
            // A `MachineIRBuilder` is modelled as the place at which it would build.
            (_, ("getMRI", [])) => MirObject::Registers.into(),
            (MirObject::Argument, ("getOpcode", [])) => Val::symbol(Family::Instruction, "COPY"),
            (MirObject::Argument, _) => {
                return Err(because("the MIR does not show what defines the register"));
            }
            (MirObject::Instruction(id), _) => return self.instruction_method(*id, call),
            (MirObject::Operand(place), _) => return self.operand_method(*place, call),
            (MirObject::Registers, _) => return self.registers_method(call),
            (MirObject::Tracking, _) => return self.tracking_method(call),
            (MirObject::Type(ty), _) => return self.low_level_method(*ty, call),
            (MirObject::Constant(value), ("getValue", [])) => (*value).into(),
            (MirObject::Constant(value), _) => {
                return super::apint::method(*value, &Val::from(*value).into(), call);
            }
            (MirObject::Access(id), _) => return self.mir_access_method(*id, call),
            (MirObject::Builder(builder), _) => {
                let operand = self.added_operand(call).map_err(|why| self.locate(why));
                builder.add(operand);
                object.clone().into()
            }
            _ => return Ok(None),
        }))
    }

    fn added_operand(&self, call: &Call<'_>) -> Outcome<Operand> {
        match call.parts() {
            ("addImm", [value]) => Ok(Operand::Immediate(value.number()? as i64)),
            ("addReg" | "addUse", [register]) => register_of(register).map(Operand::of),
            ("add", [Val::Mir(MirObject::Operand(place))]) => Ok(self.body()?[*place].clone()),
            _ => Err(because(format!("`{}` is not modelled", call.name))),
        }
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
            ("memoperands_begin", []) if !instruction.memory.is_empty() => {
                self.cursor(&Val::list_of([MirObject::Access(id)]), false)?
            }
            _ => return Ok(None),
        }))
    }

    fn mir_access_method(&self, id: Id, call: &Call<'_>) -> Modelled {
        let access = &self.body()?[id].memory[0];
        let unshown = || because("the MIR does not show the size of the access");
        Ok(Some(match call.name {
            "getSize" => access.bits.ok_or_else(unshown)?.div_ceil(8).into(),
            "getSizeInBits" => access.bits.ok_or_else(unshown)?.into(),
            "getAlign" => access.align.ok_or_else(unshown)?.into(),
            "getAddrSpace" => access.address_space.into(),
            "isVolatile" => access.volatile.into(),
            "isAtomic" => access.ordering.is_some().into(),
            "isInvariant" => access.invariant.into(),
            "isNonTemporal" => access.non_temporal.into(),
            _ => return Ok(None),
        }))
    }

    fn operand_method(&self, place: Place, call: &Call<'_>) -> Modelled {
        let operand = &self.body()?[place];
        Ok(Some(match (call.name, operand) {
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

    fn registers_method(&mut self, call: &Call<'_>) -> Modelled {
        let body = self.body()?;
        let register = match call.parts() {
            ("getRegSizeInBits", [Val::Mir(MirObject::Class(class))]) => {
                let class = self.program.records.get(*class);
                let of_type = || class.defs("RegTypes").next()?.int("Size");
                let size = class.int("Size").filter(|&size| size > 0).or_else(of_type);
                return Ok(size.filter(|&size| size > 0).map(|size| (size as u32).into()));
            }
            ("getType", [register])
                if index_of(register).is_err() && register_of(register).is_ok() =>
            {
                return Ok(Some(MirObject::Type(None).into()));
            }
            (_, [register @ (Val::Symbol(_) | Val::Unknown(_))]) => index_of(register)?,
            _ => return Ok(None),
        };
        Ok(Some(match call.name {
            "getVRegDef" | "getUniqueVRegDef" => {
                body.definition(register).map_or(MirObject::Argument, MirObject::Instruction).into()
            }
            "getType" => MirObject::Type(body.heading().registers[register].ty).into(),
            "hasOneNonDBGUse" | "hasOneUse" => (body.use_count(register) == 1).into(),
            "use_nodbg_empty" | "use_empty" => (body.use_count(register) == 0).into(),
            "use_nodbg_instructions" | "use_nodbg_operands" => {
                self.spend(body.use_count(register))?;
                let mut users: Vec<Id> = body.users(register).collect();
                users.dedup();
                let places = users.iter().flat_map(|&instruction| {
                    let operands = body[instruction].results..body[instruction].operands.len();
                    operands.map(move |operand| Place { instruction, operand })
                });
                let places =
                    places.filter(|&place| body[place].virtual_register() == Some(register));
                match call.name {
                    "use_nodbg_operands" => Val::list_of(places.map(MirObject::Operand)),
                    _ => Val::list_of(users.iter().copied().map(MirObject::Instruction)),
                }
            }
            _ => return Ok(None),
        }))
    }

    /// Only an argument is certain: nothing is known of its bits.
    fn tracking_method(&self, call: &Call<'_>) -> Modelled {
        let (body, [register, ..]) = (self.body()?, call.arguments) else { return Ok(None) };
        let is_argument = body
            .definition(index_of(register)?)
            .is_none_or(|id| body[id].opcode == "COPY" && body[id].used().next().is_none());
        Ok(Some(match call.parts() {
            _ if !is_argument => {
                return Err(because("GlobalISel's analysis of known bits is not modelled"));
            }
            ("maskedValueIsZero", [_, mask]) => (mask.apint()?.bits == 0).into(),
            ("signBitIsZero", _) => false.into(),
            ("computeNumSignBits", _) => 1u32.into(),
            _ => return Ok(None),
        }))
    }

    fn low_level_method(&self, ty: Option<Llt>, call: &Call<'_>) -> Modelled {
        let lane = |ty: Llt| match (ty.element_bits(), ty.address_space()) {
            (Some(bits), _) => Ok(bits),
            (_, Some(0)) => Ok(self.pointer_type()?.bits().unwrap_or(0)),
            _ => Err(because(format!("the width of `{ty}` is not known"))),
        };
        Ok(Some(match (call.name, ty) {
            ("isValid", _) => ty.is_some().into(),
            ("isVector", _) => ty.is_some_and(Llt::is_vector).into(),
            ("isPointer", _) => ty.is_some_and(Llt::is_pointer).into(),
            ("isScalar", _) => ty.is_some_and(|ty| !ty.is_vector() && !ty.is_pointer()).into(),
            ("getScalarSizeInBits", Some(ty)) => lane(ty)?.into(),
            ("getSizeInBits", Some(ty)) => {
                (u64::from(lane(ty)?) * u64::from(ty.lanes().unwrap_or(1))).into()
            }
            ("getNumElements", Some(ty)) => return Ok(ty.lanes().map(Val::from)),
            ("getAddressSpace", Some(ty)) => return Ok(ty.address_space().map(Val::from)),
            _ => return Ok(None),
        }))
    }

    pub(super) fn mir_function(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match (call.owner, call.parts()) {
            ("LLT", ("scalar", [bits])) => {
                MirObject::Type(Some(Llt::scalar(bits.unsigned()?))).into()
            }
            ("LLT", ("pointer", [space, _])) => {
                MirObject::Type(Some(Llt::pointer(space.unsigned()?))).into()
            }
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
