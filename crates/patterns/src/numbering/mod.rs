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
}

/// The steps that are left. A few dozen classes can imply billions.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}
