//! The values that GlobalISel's C++ has in place of DAG nodes.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::ApInt;
use isel_mir::{Id, Llt, Operand, Place};
use isel_tablegen::RecordId;

use super::{Outcome, Val};

/// One of GlobalISel's objects. A register is a symbol instead, as it is in a DAG.
#[derive(Clone, PartialEq)]
pub(crate) enum MirObject {
    /// Also its iterator, and a `MachineInstrBuilder` for it.
    Instruction(Id),
    /// What defines a register that the text does not: it is taken for an argument.
    Argument,
    /// Also the iterator that is past its end.
    Block(usize),
    Operand(Place),
    /// The `ConstantInt` of a `G_CONSTANT`.
    Constant(ApInt),
    /// An operand that is not yet in an instruction.
    Loose(Operand),
    Type(Option<Llt>),
    Class(RecordId),
    Bank(RecordId),
    /// The `RegisterBankInfo`.
    Banks,
    /// The `GISelValueTracking`.
    Tracking,
    Builder(Builder),
}

/// An instruction that is being built: the operands that have been added to it, or why one of them
/// is not known.
#[derive(Clone, Default)]
pub(crate) struct Builder(Rc<RefCell<Vec<Outcome<Operand>>>>);

impl Builder {
    pub fn add(&self, operand: Outcome<Operand>) {
        self.0.borrow_mut().push(operand);
    }

    pub fn operands(&self) -> Outcome<Vec<Operand>> {
        self.0.take().into_iter().collect()
    }
}

impl PartialEq for Builder {
    fn eq(&self, other: &Builder) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl From<MirObject> for Val {
    fn from(object: MirObject) -> Val {
        Val::Mir(object)
    }
}
