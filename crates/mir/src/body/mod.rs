//! A function that is being rewritten: what defines each register, what uses it, and the ways of
//! looking through copies that both rules and C++ rely on.
//!
//! LLVM keeps the same in `MachineRegisterInfo`.

mod edit;

use std::ops::Index;
use std::sync::Arc;

use isel_dag::Type;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Function, Instruction, Llt, Operand};
pub use edit::{Checkpoint, Position};

/// An instruction of a [`Body`]. Those of the input are numbered from 0, in the order of the text.
pub type Id = usize;

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The instruction.
    pub instruction: Id,
    /// Which operand, counting its results.
    pub operand: usize,
}

/// An instruction, as a link of its block's list. One that is erased still knows its neighbours.
#[derive(Clone)]
struct Entry {
    instruction: Instruction,
    block: usize,
    previous: Option<Id>,
    next: Option<Id>,
    is_erased: bool,
}

/// Where a virtual register lives, by the names of records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Its `RegisterBank`. `None` if the text does not say, and then any rule's bank will do.
    pub bank: Option<Arc<str>>,
    /// Its `RegisterClass`.
    pub class: Option<Arc<str>>,
}

#[derive(Clone, Default)]
struct Links {
    definition: Option<Id>,
    /// With all that ever read it, so that erasing need not search.
    users: Vec<Id>,
    uses: usize,
    placement: Placement,
}

/// How many copies and casts to look through. Only input that is not in SSA form comes near it.
const LOOK_THROUGH: usize = 1000;

/// A function with its definitions and uses indexed. Index it with an [`Id`] or a [`Place`].
#[derive(Clone)]
pub struct Body {
    /// Its blocks are empty here.
    function: Function,
    entries: Vec<Entry>,
    inputs: usize,
    links: Vec<Links>,
    /// The first and the last instruction of each block.
    ends: Vec<[Option<Id>; 2]>,
    next_number: u64,
    /// How to undo each edit.
    journal: Vec<edit::Undo>,
}

impl Index<Id> for Body {
    type Output = Instruction;

    fn index(&self, id: Id) -> &Instruction {
        &self.entries[id].instruction
    }
}

impl Index<Place> for Body {
    type Output = Operand;

    fn index(&self, place: Place) -> &Operand {
        &self[place.instruction].operands[place.operand]
    }
}

impl Body {
    /// Indexes a function.
    pub fn new(mut function: Function) -> Body {
        let take = |block: &mut crate::Block| std::mem::take(&mut block.instructions);
        let blocks: Vec<_> = function.blocks.iter_mut().map(take).collect();
        let numbers = function.registers.iter().filter_map(|it| it.name.parse::<u32>().ok());
        let next_number = numbers.max().map_or(0, |last| u64::from(last) + 1);
        let links = vec![Links::default(); function.registers.len()];
        let (entries, ends, journal) = (Vec::new(), vec![[None; 2]; blocks.len()], Vec::new());
        let mut body = Body { function, entries, inputs: 0, links, ends, next_number, journal };
        for (block, instructions) in blocks.into_iter().enumerate() {
            instructions.into_iter().for_each(|it| _ = body.insert(Position::End(block), it));
        }
        body.journal.clear();
        body.inputs = body.entries.len();
        body
    }

    /// Its name and its registers, with no instructions.
    pub fn heading(&self) -> &Function {
        &self.function
    }

    /// The function as it is now.
    pub fn to_function(&self) -> Function {
        let mut function = self.function.clone();
        for id in self.instructions() {
            function.blocks[self.block(id)].instructions.push(self[id].clone());
        }
        function
    }

    /// How many instructions the input had.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// All that it has now, in the order of the text.
    pub fn instructions(&self) -> impl Iterator<Item = Id> {
        self.ends.iter().flat_map(|ends| std::iter::successors(ends[0], |&id| self.next(id)))
    }

    /// The instruction after `id` in its block.
    pub fn next(&self, id: Id) -> Option<Id> {
        self.entries[id].next
    }

    /// The instruction before `id` in its block.
    pub fn previous(&self, id: Id) -> Option<Id> {
        self.entries[id].previous
    }

    /// Whether it is no longer in the function. It can still be read.
    pub fn is_erased(&self, id: Id) -> bool {
        self.entries[id].is_erased
    }

    /// The bank and the class of a virtual register.
    pub fn placement(&self, register: usize) -> &Placement {
        &self.links[register].placement
    }

    /// The number of the block that holds `id`.
    pub fn block(&self, id: Id) -> usize {
        self.entries[id].block
    }

    /// The type of an operand, if it is a virtual register that has one.
    pub fn type_of(&self, operand: &Operand) -> Option<Llt> {
        self.function.registers[operand.virtual_register()?].ty
    }

    /// The instruction that writes a virtual register.
    pub fn definition(&self, register: usize) -> Option<Id> {
        self.links[register].definition
    }

    /// How many operands read a virtual register, those of debug instructions aside.
    pub fn use_count(&self, register: usize) -> usize {
        self.links[register].uses
    }

    /// The instructions that they belong to, each once.
    pub fn users(&self, register: usize) -> impl Iterator<Item = Id> {
        self.readers(register).filter(|&id| !self[id].is_debug())
    }

    fn readers(&self, register: usize) -> impl Iterator<Item = Id> {
        let reads = move |entry: &Entry| {
            !entry.is_erased && entry.instruction.used().any(|it| it == register)
        };
        let mut seen = FxHashSet::default();
        let all = self.links[register].users.iter().copied();
        all.filter(move |&id| self.entries.get(id).is_some_and(reads) && seen.insert(id))
    }

    /// The register whose value `register` is a copy of, or itself.
    pub fn source_of_copies(&self, register: usize) -> usize {
        let copied = |&register: &usize| {
            let copy = &self[self.definition(register)?];
            let source =
                copy.operands.get(1).filter(|_| copy.opcode == "COPY" || copy.is_hint())?;
            self.type_of(source).and(source.virtual_register())
        };
        std::iter::successors(Some(register), copied).take(LOOK_THROUGH).last().unwrap_or(register)
    }

    /// The integer in a register, sign-extended, looking through copies and casts; and the
    /// register that its `G_CONSTANT` writes.
    pub fn constant(&self, mut register: usize) -> Option<(i128, usize)> {
        let mut casts = Vec::new();
        let (mut bits, mut value) = loop {
            let definition = &self[self.definition(register)?];
            match (definition.opcode.as_str(), &definition.operands[..]) {
                ("G_CONSTANT", [_, Operand::Constant { bits, value }]) => break (*bits, *value),
                ("COPY" | "G_INTTOPTR" | "G_TRUNC" | "G_SEXT" | "G_ZEXT", [result, source])
                    if casts.len() < LOOK_THROUGH =>
                {
                    let bits = self.type_of(result).and_then(Llt::element_bits);
                    casts.push((definition.opcode == "G_ZEXT", bits));
                    register = source.virtual_register()?;
                }
                _ => return None,
            }
        };
        for (fills_with_zeros, new_bits) in casts.into_iter().rev() {
            if fills_with_zeros && bits < 127 {
                value &= isel_dag::low_bits(bits) as i128;
            }
            bits = new_bits.unwrap_or(bits);
            value = Type::integer(bits).wrap(value);
        }
        Some((value, register))
    }

    /// The integer in every lane of a vector.
    pub fn splat(&self, register: usize) -> Option<i128> {
        let vector = &self[self.definition(self.source_of_copies(register))?];
        let lanes =
            vector.operands.get(1..).filter(|_| vector.opcode.starts_with("G_BUILD_VECTOR"))?;
        let mut values = lanes.iter().map(|lane| Some(self.constant(lane.virtual_register()?)?.0));
        let first = values.next()??;
        values.all(|value| value == Some(first)).then_some(first)
    }

    /// The instructions of the input, operands before their users: each block comes before those
    /// that it leads to, loops aside. A selector walks this backwards.
    pub fn order(&self) -> Vec<Id> {
        let blocks = &self.function.blocks;
        let number = |text: &str| {
            text.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<u32>().ok())
        };
        let by_number: FxHashMap<_, _> = blocks
            .iter()
            .enumerate()
            .filter_map(|(at, block)| Some((number(&block.label)?, at)))
            .collect();
        let successors = |at: usize| -> Vec<usize> {
            let Some(line) = blocks[at].headings.iter().find(|line| line.starts_with("successors"))
            else {
                return (at + 1..blocks.len()).take(1).collect();
            };
            let named =
                line.split("%bb.").skip(1).filter_map(|it| by_number.get(&number(it)?).copied());
            named.collect()
        };
        let (mut finish, mut finished) = (vec![None; blocks.len()], 0);
        for start in 0..blocks.len() {
            let mut stack = vec![(start, false)];
            while let Some((at, is_leaving)) = stack.pop() {
                if is_leaving {
                    finished += 1;
                    finish[at] = Some(finished);
                } else if finish[at].is_none() {
                    finish[at] = Some(0);
                    stack.push((at, true));
                    stack.extend(successors(at).into_iter().rev().map(|next| (next, false)));
                }
            }
        }
        let mut order: Vec<Id> = (0..self.inputs).collect();
        order.sort_by_key(|&id| std::cmp::Reverse(finish[self.block(id)]));
        order
    }
}
