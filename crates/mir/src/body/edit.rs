//! The edits of a [`Body`]. Each is written in a journal, so that C++ can be tried and taken back.

use super::{Body, Entry, Id, Links, Placement};
use crate::{Instruction, Llt, Operand, Register, VirtualRegister};

/// Where an instruction is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Just before this one, which must not be erased.
    Before(Id),
    /// Last in this block.
    End(usize),
}

/// A state of a [`Body`] to which it can go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint(usize);

#[derive(Clone)]
pub(super) enum Undo {
    Inserted(Id),
    Erased(Id),
    /// With what it was before.
    Changed(Id, Instruction),
    NewRegister,
    /// With its type and its placement before.
    Described(usize, Option<Llt>, Placement),
}

impl Body {
    fn note_registers(&mut self, id: Id) {
        let instruction = &self.entries[id].instruction;
        instruction.defined().for_each(|register| self.links[register].definition = Some(id));
        for register in instruction.used() {
            let links = &mut self.links[register];
            links.users.extend((links.users.last() != Some(&id)).then_some(id));
            links.uses += usize::from(!instruction.is_debug());
        }
    }

    fn forget_registers(&mut self, id: Id) {
        let instruction = &self.entries[id].instruction;
        // What replaces an instruction is often built before that is erased.
        instruction.defined().for_each(|it| _ = self.links[it].definition.take_if(|by| *by == id));
        instruction
            .used()
            .for_each(|it| self.links[it].uses -= usize::from(!instruction.is_debug()));
    }

    /// Has the neighbours of `id` point at it, or past it.
    fn set_erased(&mut self, id: Id, is_erased: bool) {
        let Entry { block, previous, next, .. } = self.entries[id];
        let (forward, back) = if is_erased { (next, previous) } else { (Some(id), Some(id)) };
        *previous.map_or(&mut self.ends[block][0], |it| &mut self.entries[it].next) = forward;
        *next.map_or(&mut self.ends[block][1], |it| &mut self.entries[it].previous) = back;
        self.entries[id].is_erased = is_erased;
        if is_erased { self.forget_registers(id) } else { self.note_registers(id) }
    }

    /// Adds an instruction.
    pub fn insert(&mut self, at: Position, instruction: Instruction) -> Id {
        let (block, previous, next) = match at {
            Position::Before(id) => {
                assert!(!self.is_erased(id), "an erased instruction has no place");
                (self.block(id), self.previous(id), Some(id))
            }
            Position::End(block) => (block, self.ends[block][1], None),
        };
        let id = self.entries.len();
        self.entries.push(Entry { instruction, block, previous, next, is_erased: true });
        self.set_erased(id, false);
        self.journal.push(Undo::Inserted(id));
        id
    }

    /// Takes an instruction out, unless that has been done.
    pub fn erase(&mut self, id: Id) {
        if !self.is_erased(id) {
            self.set_erased(id, true);
            self.journal.push(Undo::Erased(id));
        }
    }

    /// Erases an instruction, and puts `new` in its place.
    pub fn replace(&mut self, id: Id, new: Vec<Instruction>) {
        new.into_iter().for_each(|it| _ = self.insert(Position::Before(id), it));
        self.erase(id);
    }

    fn swap(&mut self, id: Id, instruction: Instruction) -> Instruction {
        self.forget_registers(id);
        let old = std::mem::replace(&mut self.entries[id].instruction, instruction);
        self.note_registers(id);
        old
    }

    /// Changes an instruction where it stands. It must not be erased.
    pub fn change(&mut self, id: Id, change: impl FnOnce(&mut Instruction)) {
        assert!(!self.is_erased(id), "an erased instruction is only read");
        let mut new = self[id].clone();
        change(&mut new);
        let old = self.swap(id, new);
        self.journal.push(Undo::Changed(id, old));
    }

    /// Makes everything that reads `from` read `to`.
    pub fn rename(&mut self, from: usize, to: usize) {
        for user in self.readers(from).collect::<Vec<_>>() {
            self.change(user, |instruction| {
                for operand in &mut instruction.operands[instruction.results..] {
                    if let Operand::Register { register, .. } = operand
                        && *register == Register::Virtual(from)
                    {
                        *register = Register::Virtual(to);
                    }
                }
            });
        }
    }

    /// A register with the next free number.
    pub fn new_register(&mut self) -> usize {
        let name = self.next_number.to_string();
        self.next_number += 1;
        self.function.registers.push(VirtualRegister { name, ..Default::default() });
        self.links.push(Links::default());
        self.journal.push(Undo::NewRegister);
        self.links.len() - 1
    }

    /// Gives a virtual register a type, a bank and a class.
    pub fn describe(&mut self, register: usize, ty: Option<Llt>, placement: Placement) {
        let ty = std::mem::replace(&mut self.function.registers[register].ty, ty);
        let placement = std::mem::replace(&mut self.links[register].placement, placement);
        self.journal.push(Undo::Described(register, ty, placement));
    }

    /// The same, with the type that it has.
    pub fn place(&mut self, register: usize, placement: Placement) {
        self.describe(register, self.function.registers[register].ty, placement);
    }

    /// The state that it is in now.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len())
    }

    /// Undoes every edit since `to`.
    pub fn roll_back(&mut self, to: Checkpoint) {
        for undo in self.journal.split_off(to.0).into_iter().rev() {
            match undo {
                Undo::Inserted(id) => {
                    self.set_erased(id, true);
                    self.entries.pop();
                }
                Undo::Erased(id) => self.set_erased(id, false),
                Undo::Changed(id, old) => drop(self.swap(id, old)),
                Undo::NewRegister => {
                    self.function.registers.pop();
                    self.links.pop();
                    self.next_number -= 1;
                }
                Undo::Described(register, ty, placement) => {
                    self.function.registers[register].ty = ty;
                    self.links[register].placement = placement;
                }
            }
        }
    }

    /// The instructions that have been made, changed or erased since `from`, each once.
    pub fn edited_since(&self, from: Checkpoint) -> Vec<Id> {
        let edited = self.journal[from.0..].iter().filter_map(|undo| match undo {
            Undo::Inserted(id) | Undo::Erased(id) | Undo::Changed(id, _) => Some(*id),
            Undo::NewRegister | Undo::Described(..) => None,
        });
        let mut edited: Vec<_> = edited.collect();
        edited.sort_unstable();
        edited.dedup();
        edited
    }

    /// The registers that may have lost a use since `from`.
    pub fn released_since(&self, from: Checkpoint) -> Vec<usize> {
        let before = self.journal[from.0..].iter().filter_map(|undo| match undo {
            Undo::Erased(id) => Some(&self[*id]),
            Undo::Changed(_, old) => Some(old),
            _ => None,
        });
        before.flat_map(Instruction::used).collect()
    }

    /// All that has changed since `from`, as text that is only for comparing.
    pub fn effects(&self, from: Checkpoint) -> String {
        let instructions = self.edited_since(from).into_iter();
        let instructions =
            instructions.map(|id| (id, (!self.is_erased(id)).then(|| (self.next(id), &self[id]))));
        let registers = self.journal[from.0..].iter().filter_map(|undo| match *undo {
            Undo::Described(it, ..) => {
                Some((it, self.function.registers[it].ty, self.placement(it)))
            }
            _ => None,
        });
        format!("{:?}", (instructions.collect::<Vec<_>>(), registers.collect::<Vec<_>>()))
    }
}
