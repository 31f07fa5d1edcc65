//! What the importer and the selector need to know of register classes: their subregisters, and
//! their banks.
//!
//! LLVM answers these questions by first inventing every subclass that could matter. The same
//! answers follow from the members of the classes that were written.

use std::cell::RefCell;
use std::cmp::Reverse;

use isel_patterns::{Backend, Register, RegisterClass, ValueType};
use isel_tablegen::{Record, RecordId};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a subregister index makes of a class.
#[derive(Clone, Copy)]
pub(crate) struct Split<'a> {
    /// The class that holds the subregisters.
    pub parts: Record<'a>,
    /// Whether every register of the class has its subregister there.
    pub is_total: bool,
}

/// A [`Split`], with the index of its class.
type NumberedSplit = (usize, bool);

pub(crate) struct Registers<'a> {
    backend: &'a Backend<'a>,
    /// For each register, the classes that have it, as indices.
    classes: FxHashMap<Register<'a>, Vec<usize>>,
    /// The registers that have parts, by those parts.
    wholes: FxHashMap<Vec<Register<'a>>, Register<'a>>,
    /// By numbers: a cell of records would tie all that borrows this to one lifetime.
    splits: RefCell<FxHashMap<(RecordId, RecordId), Option<NumberedSplit>>>,
    banks: Vec<(Record<'a>, FxHashSet<Register<'a>>)>,
}

impl<'a> Registers<'a> {
    pub fn new(backend: &'a Backend<'a>) -> Self {
        let mut classes: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, class) in backend.register_classes().iter().enumerate() {
            class
                .registers
                .iter()
                .for_each(|&member| classes.entry(member).or_default().push(index));
        }
        let banks = backend.records().derived("RegisterBank").into_iter();
        let banks = banks.map(|bank| (bank, covered_by(bank, backend))).collect();
        let parts = |whole| backend.subregisters(whole).into_iter().map(|(_, part)| part).collect();
        let wholes = classes.keys().map(|&whole| (parts(whole), whole)).collect();
        Registers { backend, classes, wholes, splits: RefCell::default(), banks }
    }

    fn members(&self, class: Record<'a>) -> &'a [Register<'a>] {
        self.backend.register_class(class).map_or(&[], |class| &class.registers)
    }

    fn classes_of(&self, register: Register<'a>) -> &[usize] {
        self.classes.get(&register).map_or(&[], Vec::as_slice)
    }

    /// An index may name a part of a part, or several parts that are also one register.
    fn subregister(&self, register: Register<'a>, index: Record<'a>) -> Option<Register<'a>> {
        let steps: Vec<_> = index.defs("ComposedOf").collect();
        let pieces: Vec<_> = index.defs("CoveringSubRegIndices").collect();
        let composed = || steps.iter().try_fold(register, |it, &step| self.subregister(it, step));
        let joined = || {
            let parts = pieces.iter().map(|&piece| self.backend.part_of(register, piece));
            self.wholes.get(&parts.collect::<Option<Vec<_>>>()?).copied()
        };
        (self.backend.part_of(register, index))
            .or_else(|| steps.first().and_then(|_| composed()))
            .or_else(|| pieces.first().and_then(|_| joined()))
    }

    /// `None` if no register of `class` has such a subregister in any class.
    pub fn split(&self, class: Record<'a>, index: Record<'a>) -> Option<Split<'a>> {
        let all = self.backend.register_classes();
        let found =
            *self.splits.borrow_mut().entry((class.id(), index.id())).or_insert_with(|| {
                let members = self.members(class);
                let mut held = vec![0; all.len()];
                for part in members.iter().filter_map(|&one| self.subregister(one, index)) {
                    self.classes_of(part).iter().for_each(|&at| held[at] += 1);
                }
                // Of the classes that hold the most, the tightest.
                let fit = |&at: &usize| (Reverse(held[at]), all[at].registers.len());
                let best = (0..all.len()).filter(|&at| held[at] > 0).min_by_key(fit)?;
                Some((best, held[best] == members.len()))
            });
        found.map(|(at, is_total)| Split { parts: all[at].record, is_total })
    }

    /// The largest allocatable class for `ty` whose registers have the subregister `index`.
    pub fn container(&self, ty: &ValueType<'a>, index: Record<'a>) -> Option<Record<'a>> {
        let fits = |class: &&RegisterClass<'a>| {
            class.types.contains(&ty.record)
                && class.record.bit("isAllocatable") != Some(false)
                && class.registers.iter().any(|&one| self.subregister(one, index).is_some())
        };
        let classes = self.backend.register_classes().iter().filter(fits);
        classes.min_by_key(|class| Reverse(class.registers.len())).map(|class| class.record)
    }

    /// The smallest class that has `register`.
    pub fn smallest_class(&self, register: Record<'a>) -> Option<Record<'a>> {
        let register = Register::Def(register);
        let classes =
            self.classes_of(register).iter().map(|&at| &self.backend.register_classes()[at]);
        classes.min_by_key(|class| class.registers.len()).map(|class| class.record)
    }

    pub fn banks(&self) -> impl Iterator<Item = Record<'a>> {
        self.banks.iter().map(|(bank, _)| *bank)
    }

    /// The banks that share a register with `class`.
    pub fn banks_of(&self, class: Record<'a>) -> Vec<Record<'a>> {
        let shares =
            |covered: &FxHashSet<_>| self.members(class).iter().any(|one| covered.contains(one));
        self.banks.iter().filter(|(_, covered)| shares(covered)).map(|(bank, _)| *bank).collect()
    }

    /// The same, if there is just one.
    pub fn only_bank_of(&self, class: Record<'a>) -> Option<Record<'a>> {
        <[_; 1]>::try_from(self.banks_of(class)).ok().map(|[only]| only)
    }

    /// Whether every register of `narrow` is in `wide`.
    pub fn is_within(&self, narrow: Record<'a>, wide: Record<'a>) -> bool {
        let all = self.backend.register_classes();
        let is_in =
            |&one: &Register<'a>| self.classes_of(one).iter().any(|&at| all[at].record == wide);
        narrow == wide || self.members(narrow).iter().all(is_in)
    }
}

/// The registers of a bank's classes, and all their parts.
fn covered_by<'a>(bank: Record<'a>, backend: &'a Backend<'a>) -> FxHashSet<Register<'a>> {
    let classes = bank.defs("RegisterClasses").filter_map(|class| backend.register_class(class));
    let mut waiting: Vec<_> = classes.flat_map(|class| class.registers.iter().copied()).collect();
    let mut covered = FxHashSet::default();
    while let Some(register) = waiting.pop() {
        if covered.insert(register) {
            waiting.extend(backend.subregisters(register).into_iter().map(|(_, part)| part));
        }
    }
    covered
}

/// What MIR calls a bank.
pub(crate) fn bank_name(bank: Record<'_>) -> String {
    bank.string("Name").unwrap_or(bank.name()).to_lowercase()
}
