//! Writes MIR. A register's bank and type are printed where it is defined.

use std::fmt;

use super::{Function, Instruction, Operand, Register};

impl Function {
    /// One operand, without its bank and type.
    pub fn operand_text(&self, operand: &Operand) -> String {
        match operand {
            Operand::Register { register, part, flags } => {
                let flags: String = flags.iter().map(|flag| format!("{flag} ")).collect();
                let part = part.as_ref().map_or(String::new(), |part| format!(".{part}"));
                match register {
                    Register::Virtual(at) => format!("{flags}%{}{part}", self.registers[*at].name),
                    Register::Physical(name) => format!("{flags}${name}{part}"),
                }
            }
            Operand::Immediate(value) => value.to_string(),
            Operand::Constant { bits: 1, value } => format!("i1 {}", *value != 0),
            Operand::Constant { bits, value } => format!("i{bits} {value}"),
            Operand::Other(text) => text.clone(),
        }
    }

    /// One instruction, as a line of MIR.
    pub fn instruction_text(&self, instruction: &Instruction) -> String {
        self.line(instruction, |_| false)
    }

    /// `is_input` says which registers have no definition to carry their type.
    fn line(&self, instruction: &Instruction, is_input: impl Fn(usize) -> bool) -> String {
        let mut operands = instruction.operands.iter().enumerate().map(|(index, operand)| {
            let text = self.operand_text(operand);
            let declared = |&at: &usize| index < instruction.results || is_input(at);
            let Some(at) = operand.virtual_register().filter(declared) else { return text };
            match (&self.registers[at].class_or_bank, self.registers[at].ty) {
                (class_or_bank, Some(ty)) => {
                    format!("{text}:{}({ty})", class_or_bank.as_deref().unwrap_or("_"))
                }
                (Some(class_or_bank), None) => format!("{text}:{class_or_bank}"),
                (None, None) => text,
            }
        });
        let results: Vec<String> = operands.by_ref().take(instruction.results).collect();
        let inputs: Vec<String> = operands.collect();
        let memory: Vec<&str> = instruction.memory.iter().map(|access| &*access.text).collect();
        let parts = [
            if results.is_empty() { String::new() } else { results.join(", ") + " =" },
            instruction.flags.join(" "),
            instruction.opcode.clone(),
            inputs.join(", "),
            if memory.is_empty() { String::new() } else { format!(":: {}", memory.join(", ")) },
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut is_input = vec![true; self.registers.len()];
        self.instructions().flat_map(Instruction::defined).for_each(|at| is_input[at] = false);
        let margin = if self.name.is_empty() { "" } else { "  " };
        if !self.name.is_empty() {
            writeln!(f, "---\nname: {}\nbody: |", self.name)?;
        }
        for block in &self.blocks {
            let indent = if block.label.is_empty() { "" } else { "  " };
            if !block.label.is_empty() {
                writeln!(f, "{margin}{}:", block.label)?;
            }
            let lines = block.instructions.iter().map(|one| self.line(one, |at| is_input[at]));
            for line in block.headings.iter().cloned().chain(lines) {
                writeln!(f, "{margin}{indent}{line}")?;
            }
        }
        Ok(())
    }
}
