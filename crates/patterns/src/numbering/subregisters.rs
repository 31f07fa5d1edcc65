//! Every part of every register, and the subregister index that leads to it.
//!
//! The records list only direct parts. A register also has the parts of its parts, and any register
//! that is made wholly of its parts, as a quadruple has the pair in its middle. Where no record
//! names the way to such a part, an index is made up. Registers and indices are plain numbers here.
//!
//! In LLVM, `CodeGenRegister::computeSubRegs` and `computeSecondarySubRegs`. If `Q0` is `D0` and
//! `D1`, and each of those has the parts `lo` and `hi`, then `Q0` has six parts. Those of `D0` keep
//! the indices `lo` and `hi`. Those of `D1` find them taken, and get two new ones.

use std::collections::BTreeMap;

use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::Budget;
use crate::target::Target;
use crate::{Register, limits};

/// What it costs to put a part in a map, in steps.
const PART_STEPS: usize = 10;

#[derive(Default)]
pub(super) struct RegisterParts {
    /// Its parts at any depth, by index.
    pub parts: BTreeMap<usize, usize>,
    /// The same, from part to index.
    index_of: FxHashMap<usize, usize>,
    /// The indices and parts that its record lists.
    direct: Vec<(usize, usize)>,
    /// Whether those leave none of its bits out.
    is_covered: bool,
    pub is_artificial: bool,
}

impl RegisterParts {
    fn add(&mut self, index: usize, part: usize) {
        self.parts.insert(index, part);
        self.index_of.entry(part).or_insert(index);
    }
}

#[derive(Default)]
pub(super) struct SubRegIndex {
    /// For an index that may follow this one, the index that takes both steps at once.
    pub composed: BTreeMap<usize, usize>,
    /// The indices that lie side by side in it, if they are known.
    pieces: Vec<usize>,
    /// Whether it ever leads to a register that is not artificial.
    pub is_real: bool,
}

#[derive(Default)]
pub(super) struct SubRegisters<'r> {
    pub numbers: FxHashMap<Register<'r>, usize>,
    pub registers: Vec<RegisterParts>,
    pub indices: Vec<SubRegIndex>,
}

impl<'r> SubRegisters<'r> {
    pub fn of(target: &Target<'r>, budget: &mut Budget) -> Option<Self> {
        let written = target.records.derived("SubRegIndex");
        let named: FxHashMap<_, _> = written.iter().copied().zip(0..).collect();
        let mut subregisters = SubRegisters::default();
        subregisters.indices.resize_with(written.len(), SubRegIndex::default);
        for (index, record) in written.into_iter().enumerate() {
            let list = |field| -> Option<Vec<usize>> {
                record.defs(field).map(|other| named.get(&other).copied()).collect()
            };
            subregisters.indices[index].pieces = list("CoveringSubRegIndices")?;
            if let [outer, inner] = list("ComposedOf")?[..] {
                subregisters.indices[outer].composed.insert(inner, index);
            }
        }

        let mut all: Vec<_> =
            target.records.derived("Register").into_iter().map(Register::Def).collect();
        for record in target.records.derived("RegisterTuples") {
            let count = target.tuples.get(&record.id()).map_or(0, Vec::len);
            all.extend((0..count).map(|at| Register::Tuple(record, at)));
        }
        for register in all {
            subregisters.visit(register, target, &named, 0, budget)?;
        }
        subregisters.add_spans(budget)?;
        for whole in subregisters.registers.iter().filter(|whole| !whole.is_artificial) {
            for (&index, &part) in &whole.parts {
                subregisters.indices[index].is_real |= !subregisters.registers[part].is_artificial;
            }
        }
        Some(subregisters)
    }

    /// Numbers a register, after its parts.
    fn visit(
        &mut self,
        register: Register<'r>,
        target: &Target<'r>,
        named: &FxHashMap<Record<'r>, usize>,
        depth: usize,
        budget: &mut Budget,
    ) -> Option<usize> {
        if let Some(&number) = self.numbers.get(&register) {
            return Some(number);
        }
        if depth > limits::DEPTH {
            return None;
        }
        let mut register_parts = RegisterParts::default();
        for (index, part) in target.subregisters(register) {
            let (index, part) =
                (*named.get(&index)?, self.visit(part, target, named, depth + 1, budget)?);
            budget.spend(PART_STEPS * (1 + self.registers[part].parts.len()))?;
            self.indices[index].is_real |= !self.registers[part].is_artificial;
            register_parts.direct.push((index, part));
            register_parts.add(index, part);
        }
        let bit = |record: Record<'_>, field| record.bit(field) == Some(true);
        (register_parts.is_covered, register_parts.is_artificial) = match register {
            Register::Def(it) => (bit(it, "CoveredBySubRegs"), bit(it, "isArtificial")),
            Register::Tuple(..) => {
                (true, self.registers[register_parts.direct.first()?.1].is_artificial)
            }
        };
        self.add_inner_parts(&mut register_parts);
        // Any two parts may be the ends of a span. Paying for that now makes for an early refusal.
        budget.spend(PART_STEPS.saturating_mul(register_parts.parts.len().saturating_pow(2)))?;
        self.note_pieces(&register_parts);
        self.numbers.insert(register, self.registers.len());
        self.registers.push(register_parts);
        Some(self.registers.len() - 1)
    }

    /// A part of a part keeps its index if that is free. If not, it takes one that is known to be
    /// composed of the two steps, and failing that a new one.
    fn add_inner_parts(&mut self, register_parts: &mut RegisterParts) {
        let mut outer = register_parts.direct.clone();
        for (&index, &part) in outer.iter().flat_map(|&(_, part)| &self.registers[part].parts) {
            if !register_parts.parts.contains_key(&index) {
                register_parts.add(index, part);
            }
        }
        let mut next = 0;
        while let Some(&(first, middle)) = outer.get(next) {
            for (second, &both) in &self.indices[first].composed {
                let Some(&part) = self.registers[middle].parts.get(second) else { continue };
                if !register_parts.index_of.contains_key(&part)
                    && !register_parts.parts.contains_key(&both)
                {
                    register_parts.add(both, part);
                    outer.push((both, part));
                }
            }
            next += 1;
        }
        for (first, middle) in outer.into_iter().rev() {
            for (&second, &part) in &self.registers[middle].parts {
                if !register_parts.index_of.contains_key(&part) {
                    let fresh = self.indices.len();
                    let both = *self.indices[first].composed.entry(second).or_insert(fresh);
                    self.indices.extend((both == fresh).then(SubRegIndex::default));
                    register_parts.add(both, part);
                }
            }
        }
    }

    /// An index that leads to a covered part is made of the indices of what covers it.
    fn note_pieces(&mut self, register_parts: &RegisterParts) {
        for &(index, part) in &register_parts.direct {
            let part = &self.registers[part];
            let is_real =
                !part.is_artificial && part.direct.iter().all(|it| self.indices[it.0].is_real);
            if part.is_covered && is_real && self.indices[index].pieces.is_empty() {
                let pieces =
                    part.direct.iter().filter_map(|(_, inner)| register_parts.index_of.get(inner));
                self.indices[index].pieces = pieces.copied().collect();
            }
        }
    }

    /// The smallest pieces of some indices, in order.
    fn atoms(&self, indices: &[usize], budget: &mut Budget) -> Option<Vec<usize>> {
        let mut waiting: Vec<_> = indices.iter().rev().map(|&index| (index, 0)).collect();
        let mut atoms = Vec::new();
        while let Some((index, depth)) = waiting.pop() {
            let pieces = &self.indices[index].pieces;
            budget.spend(1 + pieces.len()).filter(|()| depth <= limits::DEPTH)?;
            atoms.extend(pieces.is_empty().then_some(index));
            waiting.extend(pieces.iter().rev().map(|&piece| (piece, depth + 1)));
        }
        Some(atoms)
    }

    /// Gives each covered register the other registers that span several of its parts.
    fn add_spans(&mut self, budget: &mut Budget) -> Option<()> {
        let mut by_atoms = FxHashMap::default();
        for index in 0..self.indices.len() {
            by_atoms.entry(self.atoms(&[index], budget)?).or_insert(index);
        }
        let mut starting_at = vec![vec![]; self.registers.len()];
        for (span, register_parts) in self.registers.iter().enumerate() {
            if register_parts.is_covered && register_parts.direct.len() > 1 {
                starting_at[register_parts.direct[0].1].push(span);
            }
        }
        for whole in 0..self.registers.len() {
            if !self.registers[whole].is_covered {
                continue;
            }
            let mut found: Vec<_> = self.registers[whole].parts.values().copied().collect();
            let (inherited, mut next) = (found.len(), 0);
            while let Some(&start) = found.get(next) {
                next += 1;
                for &span in &starting_at[start] {
                    let (index_of, direct) =
                        (&self.registers[whole].index_of, &self.registers[span].direct);
                    budget.spend(direct.len())?;
                    if span == whole || index_of.contains_key(&span) {
                        continue;
                    }
                    let pieces = direct.iter().map(|(_, part)| index_of.get(part).copied());
                    let Some(pieces) = pieces.collect::<Option<Vec<_>>>() else { continue };
                    let atoms = self.atoms(&pieces, budget)?;
                    let index = *by_atoms.entry(atoms).or_insert_with(|| {
                        self.indices.push(SubRegIndex { pieces, ..SubRegIndex::default() });
                        self.indices.len() - 1
                    });
                    if !self.registers[whole].parts.contains_key(&index) {
                        self.registers[whole].add(index, span);
                        found.push(span);
                    }
                }
            }
            let index_of = &self.registers[whole].index_of;
            for span in &found[inherited..] {
                budget.spend(self.registers[*span].parts.len())?;
                for (&second, part) in &self.registers[*span].parts {
                    self.indices[index_of[span]]
                        .composed
                        .entry(second)
                        .or_insert(*index_of.get(part)?);
                }
            }
        }
        Some(())
    }
}
