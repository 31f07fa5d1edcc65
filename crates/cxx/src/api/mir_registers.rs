//! `MachineRegisterInfo`, `RegisterBankInfo` and `GISelValueTracking`: what is known of a virtual register.

use isel_mir::{Id, Place, Placement, Register};
use isel_tablegen::RecordId;

use super::mir::{index_of, register_of, virtual_register};
use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{MirObject, Outcome, Val, because};

impl Evaluator<'_, '_> {
    fn class_named(&self, name: Option<&str>) -> Val {
        name.and_then(|it| self.program.records.def(it))
            .map_or(Val::Null, |it| MirObject::Class(it.id()).into())
    }

    fn bank_named(&self, name: Option<&str>) -> Outcome {
        let bank = name.and_then(|it| self.program.records.def(it));
        bank.map(|it| MirObject::Bank(it.id()).into())
            .ok_or_else(|| because("the MIR does not show the register's bank"))
    }

    /// The value of `…RegBankID`.
    pub(super) fn bank_number(&self, bank: RecordId) -> Val {
        (self
            .program
            .records
            .derived("RegisterBank")
            .iter()
            .take_while(|it| it.id() != bank)
            .count() as u32)
            .into()
    }

    pub(super) fn virtual_registers_method(&mut self, call: &Call<'_>) -> Modelled {
        if self.body().is_err() {
            return self.recorded_register_method(call);
        } else if let Some(val) = self.register_editing_method(call)? {
            return Ok(Some(val));
        }
        let body = self.body()?;
        let register = match call.parts() {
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
            "getRegClass" | "getRegClassOrNull" => {
                self.class_named(body.placement(register).class.as_deref())
            }
            "getRegBankOrNull" if body.placement(register).class.is_some() => Val::Null,
            "getRegClassOrRegBank" if let Some(class) = &body.placement(register).class => {
                self.class_named(Some(class))
            }
            "getRegBankOrNull" | "getRegClassOrRegBank" => {
                self.bank_named(body.placement(register).bank.as_deref())?
            }
            "hasOneNonDBGUser" => (body.users(register).take(2).count() == 1).into(),
            "hasOneNonDBGUse" | "hasOneUse" => (body.use_count(register) == 1).into(),
            "use_nodbg_empty" | "use_empty" => (body.use_count(register) == 0).into(),
            "use_nodbg_instructions" | "use_instructions" | "use_nodbg_operands" => {
                self.spend(body.use_count(register))?;
                let users: Vec<Id> = body.users(register).collect();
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
    pub(super) fn tracking_method(&self, call: &Call<'_>) -> Modelled {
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

    fn register_editing_method(&mut self, call: &Call<'_>) -> Modelled {
        let records = self.program.records;
        let (register, given) = match call.parts() {
            (
                "createVirtualRegister" | "createGenericVirtualRegister" | "cloneVirtualRegister",
                [given, ..],
            ) => (None, given),
            (
                "setType" | "setRegBank" | "setRegClass" | "constrainRegClass",
                [register, given, ..],
            ) => (Some(register), given),
            ("replaceRegWith", [from, to]) => {
                return self.edit(|it| {
                    it.mir_table()?.body_mut().rename(index_of(from)?, index_of(to)?);
                    it.note_edit();
                    Ok(Some(Val::Void))
                });
            }
            _ => return Ok(None),
        };
        self.edit(|evaluator| {
            if call.name == "setType" {
                evaluator.note_edit();
            }
            let table = evaluator.mir_table()?;
            let body = table.body_mut();
            let index = register.map_or_else(|| Ok(body.new_register()), index_of)?;
            let placement = body.placement(index).clone();
            match given {
                Val::Mir(MirObject::Type(ty)) => body.describe(index, *ty, placement),
                Val::Mir(MirObject::Bank(bank)) => {
                    body.place(
                        index,
                        Placement { bank: Some(records.get(*bank).name().into()), class: None },
                    );
                }
                Val::Mir(MirObject::Class(class)) => {
                    if call.name == "setRegClass" {
                        body.place(index, Placement::default());
                    }
                    table.constrain(index, records.get(*class).name());
                }
                model => {
                    let model = index_of(model)?;
                    body.describe(
                        index,
                        body.heading().registers[model].ty,
                        body.placement(model).clone(),
                    );
                }
            }
            Ok(Some(if register.is_some() { given.clone() } else { virtual_register(index) }))
        })
    }

    /// The class of a register, which for a physical one is the smallest.
    fn class_of_register(&mut self, register: &Val) -> Outcome<Option<String>> {
        Ok(match register_of(register)? {
            Register::Virtual(index) => {
                self.body()?.placement(index).class.as_deref().map(str::to_owned)
            }
            Register::Physical(name) => self.mir_table()?.class_of(&name),
        })
    }

    pub(super) fn banks_method(&mut self, call: &Call<'_>) -> Modelled {
        let records = self.program.records;
        Ok(Some(match call.parts() {
            ("getRegBank", [number]) => {
                return Ok(records
                    .derived("RegisterBank")
                    .get(number.unsigned()? as usize)
                    .map(|it| MirObject::Bank(it.id()).into()));
            }
            ("getRegBank", [register, _, _]) => match index_of(register) {
                Ok(index) => self.bank_named(self.body()?.placement(index).bank.as_deref())?,
                Err(_) => {
                    let class = self
                        .class_of_register(register)?
                        .ok_or_else(|| register.not_a("in a class"))?;
                    let bank = self.mir_table()?.bank_of(&class);
                    self.bank_named(bank.as_deref())?
                }
            },
            ("getRegBankFromRegClass", [Val::Mir(MirObject::Class(class)), _]) => {
                let bank = self.mir_table()?.bank_of(records.get(*class).name());
                self.bank_named(bank.as_deref())?
            }
            ("getSizeInBits", [register, ..]) => {
                if let Some(ty) = index_of(register)
                    .ok()
                    .and_then(|it| self.body().ok()?.heading().registers[it].ty)
                {
                    return self.low_level_method(Some(ty), call);
                }
                return Ok(self
                    .class_of_register(register)?
                    .and_then(|it| self.class_size(records.def(&it)?)));
            }
            ("constrainGenericRegister", [register, class @ Val::Mir(MirObject::Class(id)), _]) => {
                return self.edit(|evaluator| {
                    let (table, index, name) =
                        (evaluator.mir_table()?, index_of(register)?, records.get(*id).name());
                    let banks = table.body().placement(index).bank.clone().zip(table.bank_of(name));
                    if banks.is_some_and(|(has, wanted)| *has != wanted) {
                        return Ok(Some(Val::Null));
                    }
                    table.constrain(index, name);
                    Ok(Some(class.clone()))
                });
            }
            _ => return Ok(None),
        }))
    }
}
