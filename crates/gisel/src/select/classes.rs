//! Gives virtual registers the classes that the selected instructions want.
//!
//! LLVM's counterparts are `constrainGenericRegister` and `constrainSelectedInstRegOperands`. Where two
//! classes only overlap, LLVM takes a class that TableGen infers. Here the first one stays.

use isel_mir::{Body, Operand, Placement};
use isel_tablegen::Record;

use crate::Rules;

impl<'a> Rules<'a> {
    /// Gives a register a class, or a narrower one.
    pub(super) fn constrain(&self, body: &mut Body, register: usize, class: Record<'a>) {
        let Placement { bank, class: old } = body.placement(register);
        let old = old.as_ref().and_then(|it| self.backend.records().def(it));
        if old.is_none_or(|old| old != class && self.registers.is_within(class, old)) {
            let bank =
                bank.clone().or_else(|| Some(self.registers.only_bank_of(class)?.name().into()));
            body.place(register, Placement { bank, class: Some(class.name().into()) });
        }
    }

    /// The same for each operand of an instruction. `first` overrides the class of its first.
    pub(super) fn constrain_operands(
        &self,
        body: &mut Body,
        instruction: Record<'a>,
        operands: &[Operand],
        first: Option<Record<'a>>,
    ) {
        let declared = self.backend.instruction(instruction);
        let records = declared.iter().flat_map(|it| &it.operands).flat_map(|operand| {
            let parts = operand.parts.iter().map(|part| part.record);
            parts.chain(operand.parts.is_empty().then_some(operand.record))
        });
        let classes = records.map(|record| self.backend.register_class(record).map(|it| it.record));
        for (index, (operand, class)) in operands.iter().zip(classes).enumerate() {
            if let Operand::Register { part: None, .. } = operand
                && let Some(register) = operand.virtual_register()
                && let Some(class) = first.filter(|_| index == 0).or(class)
            {
                self.constrain(body, register, class);
            }
        }
    }
}
