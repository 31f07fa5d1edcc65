//! The questions that GlobalISel has for a backend's C++, beyond those of the SelectionDAG.

use isel_mir::{Body, Id, Operand, Place};
use isel_source::Span;
use isel_tablegen::Record;

use crate::{Answer, Hooks, Trail, Unknown};

/// Stands in for C++ that works on MIR. Subtarget conditions and `ImmLeaf`s are the same for both
/// selectors, and are asked of [`Hooks`]. Every method answers unknown until it is overridden.
#[allow(unused_variables)]
pub trait MirHooks: Hooks {
    /// Whether the `GISelPredicateCode` of a fragment accepts an instruction. `operands` are the
    /// fragment's own, for `PredicateCodeUsesOperands`.
    fn accepts_instruction(
        &self,
        fragment: Record<'_>,
        body: &Body,
        id: Id,
        operands: &[Place],
    ) -> Answer {
        Answer::Unknown(no_hook(fragment))
    }

    /// Whether the `GISelLeafPredicateCode` of a fragment accepts an operand.
    fn accepts_operand(&self, fragment: Record<'_>, body: &Body, place: Place) -> Answer {
        Answer::Unknown(no_hook(fragment))
    }

    /// Whether the function of a `GIComplexOperandMatcher` matches, and if so, the operands that
    /// each of its renderers adds. There are none if it is only said to match.
    fn match_operand(
        &self,
        matcher: Record<'_>,
        body: &Body,
        place: Place,
    ) -> Answer<Vec<Vec<Operand>>> {
        Answer::Unknown(no_hook(matcher))
    }

    /// The operands that the function of a `GICustomOperandRenderer` adds for an instruction, or
    /// for one of its operands.
    fn render(
        &self,
        renderer: Record<'_>,
        body: &Body,
        id: Id,
        operand: Option<usize>,
    ) -> Result<Vec<Operand>, Unknown> {
        Err(no_hook(renderer))
    }

    /// Runs the backend's `select()` on an instruction. Gives the lines that it went through, or `None`
    /// if it returns `false`. After an error, the function may be half edited.
    fn select_instruction(
        &self,
        table: &mut dyn MirTable,
        id: Id,
    ) -> Result<Option<Trail>, Unknown> {
        Ok(table.select_impl(id)?.then(Vec::new))
    }

    /// Whether the backend has a `select()` to run.
    fn has_instruction_selector(&self) -> bool {
        false
    }

    /// A `case` for a generic opcode, such as `G_PTR_ADD`, in the backend's own `select()`.
    fn selector_case(&self, opcode: &str) -> Option<Span> {
        None
    }
}

/// A function in the middle of selection, and the imported rules, as a backend's `select()` sees them.
/// Classes and banks go by the names of their records.
pub trait MirTable {
    /// The function.
    fn body(&self) -> &Body;

    /// The same, to be edited.
    fn body_mut(&mut self) -> &mut Body;

    /// `selectImpl`: whether a rule has replaced the instruction. It fails unless it is sure.
    fn select_impl(&mut self, id: Id) -> Result<bool, Unknown>;

    /// Gives a virtual register a class, or a narrower one.
    fn constrain(&mut self, register: usize, class: &str);

    /// `constrainSelectedInstRegOperands`.
    fn constrain_operands(&mut self, id: Id);

    /// The bank that holds a class, if only one does.
    fn bank_of(&self, class: &str) -> Option<String>;

    /// The smallest class that has a physical register, which is named as in MIR.
    fn class_of(&self, physical: &str) -> Option<String>;

    /// All that was asked of it has been rolled back, and the C++ begins again.
    fn restart(&mut self);
}

/// No C++ at all: everything is unknown.
impl MirHooks for () {}

/// What `--assume` calls a record's C++: its function without template arguments, or else itself.
pub fn function_of(record: Record<'_>) -> &str {
    let call = record.string("MatcherFn").or(record.string("RendererFn")).unwrap_or(record.name());
    call.split('<').next().unwrap_or(call).trim()
}

fn no_hook(record: Record<'_>) -> Unknown {
    Unknown::new(function_of(record), "no hook evaluates it", record.span())
}
