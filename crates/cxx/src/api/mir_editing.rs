//! The calls that make and change instructions of MIR: `BuildMI`, `MachineInstrBuilder`, the setters of
//! `MachineInstr` and `MachineOperand`, and `selectImpl`, which TableGen writes.

use isel_mir::{Id, Instruction, Operand, Place, Position, Register};
use isel_tablegen::Record;

use super::mir::register_of;
use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{ExprValue, Family, MirObject, Outcome, Val, because};

/// The bits of `RegState` that MIR shows, from the second.
const REGISTER_STATES: [&str; 6] = ["def", "implicit", "killed", "dead", "undef", "early-clobber"];

/// Puts an operand after the others of its kind: those that are implicit stay last.
fn add_operand(instruction: &mut Instruction, mut operand: Operand) {
    let explicit = instruction.operands.iter().take_while(|it| !it.is_implicit()).count();
    let at = if operand.is_implicit() { instruction.operands.len() } else { explicit };
    if let Operand::Register { flags, .. } = &mut operand
        && at == instruction.results
        && let Some(flag) = flags.iter().position(|it| it == "def")
    {
        flags.remove(flag);
        instruction.results += 1;
    }
    instruction.operands.insert(at, operand);
}

fn holds_subregister_index(opcode: &str, operand: usize) -> bool {
    matches!((opcode, operand), ("EXTRACT_SUBREG", 2) | ("INSERT_SUBREG" | "SUBREG_TO_REG", 3))
        || opcode == "REG_SEQUENCE" && operand.is_multiple_of(2)
}

impl Evaluator<'_, '_> {
    fn mir_register(&mut self, val: &Val) -> Outcome<Register> {
        match val {
            Val::Int(int) if int.value != 0 => {
                register_of(&Val::symbol(Family::Register, &self.named(Family::Register, val)?))
            }
            _ => register_of(val),
        }
    }

    fn part_named(&self, index: Option<&Val>) -> Outcome<Option<String>> {
        let index = index.filter(|it| !it.number().is_ok_and(|it| it == 0));
        index.map(|it| Ok(self.subregister_index(it)?.name().to_owned())).transpose()
    }

    /// The operand that a method of `MachineInstrBuilder` adds. `None` if it is no such method.
    fn added_operand(&mut self, call: &Call<'_>) -> Option<Outcome<Operand>> {
        let operand = |evaluator: &mut Self| match call.parts() {
            ("addImm", [value]) => Ok(Operand::Immediate(evaluator.integer(value)? as i64)),
            (name @ ("addReg" | "addUse" | "addDef"), [register, rest @ ..]) => {
                let state =
                    rest.first().map_or(Ok(0), Val::unsigned)? >> 1 | u32::from(name == "addDef");
                let mut flags: Vec<_> = (0..)
                    .zip(REGISTER_STATES)
                    .filter(|it| state >> it.0 & 1 != 0)
                    .map(|it| it.1.to_owned())
                    .collect();
                if state & 3 == 3 {
                    flags.splice(..2, ["implicit-def".to_owned()]);
                }
                Ok(Operand::Register {
                    register: evaluator.mir_register(register)?,
                    part: evaluator.part_named(rest.get(1))?,
                    flags,
                })
            }
            ("add" | "addMBB" | "addOperand", [.., Val::Mir(MirObject::Loose(operand))]) => {
                Ok(operand.clone())
            }
            ("add" | "addOperand", [.., Val::Mir(MirObject::Operand(place))]) => {
                let body = evaluator.body()?;
                let mut operand = body[*place].clone();
                if let Operand::Register { flags, .. } = &mut operand {
                    flags.extend(
                        (place.operand < body[place.instruction].results).then(|| "def".to_owned()),
                    );
                }
                Ok(operand)
            }
            (name, arguments) => {
                Err(match arguments.iter().find(|it| matches!(it, Val::Unknown(_))) {
                    Some(unknown) => unknown.not_a("an operand"),
                    None => because(format!("`{name}` is not modelled")),
                })
            }
        };
        (call.name.starts_with("add") && call.name != "addMemOperand")
            .then(|| operand(self).map_err(|why| self.locate(why)))
    }

    fn change_instruction(&mut self, id: Id, change: impl FnOnce(&mut Instruction)) -> Outcome<()> {
        let body = self.mir_table()?.body_mut();
        if body.is_erased(id) {
            return Err(because("this changes an instruction that has been erased"));
        }
        body.change(id, change);
        Ok(())
    }

    pub(super) fn mir_editing_method(
        &mut self,
        object: &MirObject,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled {
        let is_edit = ["add", "set", "clone", "erase", "remove", "ChangeTo"]
            .iter()
            .any(|it| call.name.starts_with(it));
        match object {
            MirObject::Builder(builder) => {
                builder.add(
                    self.added_operand(call).unwrap_or_else(|| {
                        Err(because(format!("`{}` is not modelled", call.name)))
                    }),
                );
                Ok(Some(receiver.get()))
            }
            MirObject::Instruction(id) if is_edit => {
                self.edit(|it| it.edit_instruction(*id, call).map(|()| Some(receiver.get())))
            }
            MirObject::Operand(place) if is_edit => {
                self.edit(|it| it.edit_operand(*place, call).map(|()| Some(Val::Void)))
            }
            _ => Ok(None),
        }
    }

    fn edit_instruction(&mut self, id: Id, call: &Call<'_>) -> Outcome<()> {
        if let Some(operand) = self.added_operand(call) {
            let (mut operand, instruction) = (operand?, &self.body()?[id]);
            if let Operand::Immediate(index) = operand
                && holds_subregister_index(&instruction.opcode, instruction.operands.len())
            {
                operand =
                    Operand::Other(format!("%subreg.{}", self.subregister_index(&index.into())?));
            }
            return self.change_instruction(id, |it| add_operand(it, operand));
        }
        match call.parts() {
            ("eraseFromParent", []) => self.mir_table().map(|it| it.body_mut().erase(id)),
            ("setDesc", [Val::Record(record)]) => {
                let name = self.program.records.get(*record).name();
                self.note_edit();
                self.change_instruction(id, |it| it.opcode = name.to_owned())
            }
            ("removeOperand", [at])
                if let at = at.unsigned()? as usize
                    && at < self.body()?[id].operands.len() =>
            {
                self.change_instruction(id, |it| {
                    it.operands.remove(at);
                    it.results -= usize::from(at < it.results);
                })
            }
            (name @ ("setFlag" | "setMIFlag" | "setFlags" | "setMIFlags"), [Val::Text(words)]) => {
                self.change_instruction(id, |it| {
                    it.flags.retain(|old| !name.ends_with('s') && **old != **words);
                    it.flags.extend(words.split_whitespace().map(str::to_owned));
                })
            }
            ("cloneMemRefs", [.., Val::Mir(MirObject::Instruction(from))]) => {
                let memory = self.body()?[*from].memory.clone();
                self.change_instruction(id, |it| it.memory = memory)
            }
            ("addMemOperand", [.., Val::Access(access)]) => {
                self.change_instruction(id, |it| it.memory.push(access.clone()))
            }
            ("setOperandDead", [at]) => {
                let place = Place { instruction: id, operand: at.unsigned()? as usize };
                self.edit_operand(place, &Call { name: "setIsDead", arguments: &[], ..*call })
            }
            (name, _) => Err(because(format!("`{name}` is not modelled"))),
        }
    }

    fn edit_operand(&mut self, place: Place, call: &Call<'_>) -> Outcome<()> {
        let old = self.body()?[place.instruction].operands.get(place.operand).cloned();
        let new = match (call.parts(), old.ok_or_else(|| because("there is no such operand"))?) {
            (("setImm" | "ChangeToImmediate", [value]), _) => {
                Operand::Immediate(self.integer(value)? as i64)
            }
            (("ChangeToRegister", [register, is_def]), _) if is_def.number()? == 0 => {
                Operand::of(self.mir_register(register)?)
            }
            (("setReg", [register]), Operand::Register { part, flags, .. }) => {
                Operand::Register { register: self.mir_register(register)?, part, flags }
            }
            (("setSubReg", [index]), Operand::Register { register, flags, .. }) => {
                Operand::Register { register, part: self.part_named(Some(index))?, flags }
            }
            (("setIsDead", []), Operand::Register { register, part, mut flags }) => {
                flags.push("dead".into());
                Operand::Register { register, part, flags }
            }
            ((name, _), _) => return Err(because(format!("`{name}` is not modelled"))),
        };
        self.change_instruction(place.instruction, |it| it.operands[place.operand] = new)
    }

    /// An instruction with only the registers that its record says it reads and writes unasked.
    fn make_instruction(&mut self, at: &MirObject, record: Record<'_>) -> Outcome<Id> {
        let implicit = |field, flag: &'static str| {
            record.defs(field).map(move |it| Operand::Register {
                register: Register::Physical(it.name().to_lowercase()),
                part: None,
                flags: vec![flag.to_owned()],
            })
        };
        let operands =
            implicit("Defs", "implicit-def").chain(implicit("Uses", "implicit")).collect();
        let body = self.mir_table()?.body_mut();
        let (position, span) = match *at {
            MirObject::Instruction(id) if !body.is_erased(id) => {
                (Position::Before(id), body[id].span)
            }
            MirObject::Block(block) => (Position::End(block), isel_source::Span::NONE),
            _ => return Err(because("this is no place for an instruction")),
        };
        let id = body.insert(
            position,
            Instruction {
                opcode: record.name().to_owned(),
                operands,
                span,
                ..Instruction::default()
            },
        );
        self.note_edit();
        Ok(id)
    }

    pub(super) fn mir_editing_function(&mut self, call: &Call<'_>) -> Modelled {
        let work = |evaluator: &mut Self| -> Outcome {
            Ok(match call.parts() {
                ("BuildMI", [_, Val::Mir(at), _, Val::Record(record), result @ ..]) => {
                    let id =
                        evaluator.make_instruction(at, evaluator.program.records.get(*record))?;
                    if !result.is_empty() {
                        evaluator.edit_instruction(
                            id,
                            &Call { name: "addDef", arguments: result, ..*call },
                        )?;
                    }
                    MirObject::Instruction(id).into()
                }
                (
                    "constrainSelectedInstRegOperands",
                    [Val::Mir(MirObject::Instruction(id)), ..],
                ) => {
                    evaluator.mir_table()?.constrain_operands(*id);
                    true.into()
                }
                ("selectImpl", [Val::Mir(MirObject::Instruction(id)), _])
                    if !evaluator.body()?.is_erased(*id) =>
                {
                    let context = evaluator.context;
                    let table = evaluator.mir_table()?;
                    let is_done = context
                        .with_budget(crate::limits::STEPS, || table.select_impl(*id))
                        .map_err(|it| because(&it.why))?;
                    is_done.then(|| evaluator.note_edit()).is_some().into()
                }
                (name, arguments) => {
                    let unknown = arguments.iter().find(|it| matches!(it, Val::Unknown(_)));
                    return Err(unknown.map_or_else(
                        || because(format!("this `{name}` is not modelled")),
                        |it| it.not_a("known"),
                    ));
                }
            })
        };
        Ok(Some(match (call.owner, call.parts()) {
            (_, ("BuildMI" | "constrainSelectedInstRegOperands" | "selectImpl", _)) => {
                return self.edit(|it| work(it).map(Some));
            }
            ("MachineOperand", ("CreateImm", [value])) => {
                MirObject::Loose(Operand::Immediate(self.integer(value)? as i64)).into()
            }
            ("MachineOperand", ("CreateReg", [register, is_def])) if is_def.number()? == 0 => {
                MirObject::Loose(Operand::of(self.mir_register(register)?)).into()
            }
            (_, ("MachineInstrBuilder", [])) => Val::Null,
            (_, ("MachineInstrBuilder" | "MIMetadata", [.., instruction])) => instruction.clone(),
            // For the model's `MachineIRBuilder`, whose operands may be any of several things.
            (_, ("isOperand", [val])) => matches!(val, Val::Mir(MirObject::Operand(_))).into(),
            (_, ("isInstruction", [val])) => {
                matches!(val, Val::Mir(MirObject::Instruction(_))).into()
            }
            (_, ("isTypeOrClass", [val])) => {
                matches!(val, Val::Mir(MirObject::Type(_) | MirObject::Class(_))).into()
            }
            (_, ("isBraces", [val])) => matches!(val, Val::List(_)).into(),
            (_, ("isImmediate", [val])) => val.int_type().is_ok_and(|it| it.width == 64).into(),
            _ => return Ok(None),
        }))
    }
}
