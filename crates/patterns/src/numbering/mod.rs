//! The numbers that LLVM gives to register classes.
//!
//! A class's number is its place in a sorted list, which also holds the classes that TableGen
//! infers. So `subregisters` finds every part of every register, and `classes` infers the same
//! classes.

mod classes;
mod subregisters;

use isel_tablegen::Record;

use crate::{Backend, limits};

impl Backend<'_> {
    /// The value of `…RegClassID` in LLVM 21 for the class that `record` is, or that a
    /// `RegisterOperand` wraps. The first call works out all the numbers.
    ///
    /// `None` if it is no class, if the work passes [`limits::NUMBERING_STEPS`], or if the class is
    /// named so like an inferred one that their order is in doubt.
    pub fn register_class_number(&self, record: Record<'_>) -> Option<u32> {
        let class = self.register_class(record)?.record;
        let at = self.register_classes().iter().position(|other| other.record == class)?;
        let work_out = || {
            let mut budget = Budget(limits::NUMBERING_STEPS);
            let subregisters = subregisters::SubRegisters::of(&self.target, &mut budget)?;
            classes::numbers(&self.target, &subregisters, budget)
        };
        self.class_numbers.get_or_init(work_out).as_ref()?[at]
    }

    /// Whether LLVM takes `narrow` for a subclass of `wide`: it has no other registers, and they
    /// are no smaller or less aligned. Each is a class, or a `RegisterOperand` that wraps one.
    pub fn is_subclass(&self, narrow: Record<'_>, wide: Record<'_>) -> bool {
        let read = |record| {
            let class = self.register_class(record)?;
            Some((&class.registers, classes::size(class, &self.target)?))
        };
        let Some(((some, narrow), (all, wide))) = read(narrow).zip(read(wide)) else {
            return false;
        };
        let ((bits, (spill, alignment)), (least_bits, (least_spill, unit))) = (narrow, wide);
        let is_roomy =
            bits >= least_bits && spill >= least_spill && alignment.checked_rem(unit) == Some(0);
        std::ptr::eq(some, all) || (is_roomy && some.iter().all(|it| all.contains(it)))
    }
}

/// The steps that are left. A few dozen classes can imply billions.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}
