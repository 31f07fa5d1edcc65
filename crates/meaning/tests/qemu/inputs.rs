//! Chooses what each instruction is run on: edge values, and seeded random ones.

use isel_dag::low_bits;
use isel_meaning::samples::{self, Random};
use isel_meaning::{Meanings, Range};
use isel_term::Format;

use crate::instructions::{self, Instruction, Operand};
use crate::program::{self, Row};

/// How many inputs an instruction gets, shared among its constants, and how many each gets at least.
const INPUTS: usize = 1500;
const LEAST_INPUTS: usize = 24;

/// An instruction with its constants filled in, and the inputs for it.
pub struct Case {
    pub instruction: Instruction,
    /// One for each operand, and 0 for a register.
    pub constants: Vec<i128>,
    pub rows: Vec<Row>,
}

/// The range that the meaning of an instruction gives an operand.
pub fn range(meanings: &Meanings, name: &str, index: usize) -> (i128, i128) {
    match meanings.of(name).next().and_then(|it| it.parameters[index].range.clone()) {
        Some(Range::Between(least, most)) => (least, most),
        _ => panic!("operand {index} of `{name}` has no range"),
    }
}

struct Chooser {
    xlen: u32,
    random: Random,
    integers: Vec<i128>,
    floats: [Vec<i128>; 2],
}

pub fn cases(meanings: &Meanings, xlen: u32) -> Vec<Case> {
    let floats = [Format::Single, Format::Double].map(samples::floats);
    let mut chooser =
        Chooser { xlen, random: Random::default(), integers: samples::edges(xlen), floats };
    let (mut cases, mut rows_before) = (Vec::new(), 0);
    for instruction in instructions::all(xlen) {
        let choices: Vec<_> = (0..instruction.operands.len())
            .map(|it| chooser.constants(meanings, instruction, it))
            .collect();
        let count = choices.iter().map(Vec::len).max().unwrap_or(1);
        for number in 0..count {
            let target = program::target(cases.len());
            let constant = |(&operand, all): (&Operand, &Vec<i128>)| match operand {
                Operand::Target => target,
                _ => all[number % all.len()],
            };
            let constants: Vec<_> =
                instruction.operands.iter().zip(&choices).map(constant).collect();
            let rows: Vec<_> = (rows_before..rows_before + LEAST_INPUTS.max(INPUTS / count))
                .map(|row| chooser.row(instruction, &constants, program::memory(row), target))
                .collect();
            rows_before += rows.len();
            cases.push(Case { instruction, constants, rows });
        }
    }
    cases
}

impl Chooser {
    fn constants(
        &mut self,
        meanings: &Meanings,
        instruction: Instruction,
        index: usize,
    ) -> Vec<i128> {
        let range = || range(meanings, instruction.name, index);
        let (least, most) = match instruction.operands[index] {
            Operand::Mode => return vec![0, 1, 2, 3, 4, 7],
            Operand::Immediate | Operand::Condition => range(),
            Operand::Amount => (range().0, range().1.min(i128::from(self.xlen) - 1)),
            _ => (0, 0),
        };
        if most - least < 64 {
            return (least..=most).collect();
        }
        let middle = least.midpoint(most);
        let drawn = (0..8).map(|_| least + self.random.below((most - least) as usize) as i128);
        [least, most, middle - 1, middle, middle + 1].into_iter().chain(drawn).collect()
    }

    fn row(
        &mut self,
        instruction: Instruction,
        constants: &[i128],
        memory: i128,
        target: i128,
    ) -> Row {
        let mut row = Row { memory: self.random.bits(128) as u128, ..Row::default() };
        // Edges must meet each other often: the least integer and -1, or two zeros of either sign.
        let is_extreme = self.random.below(3) == 0;
        for (index, &operand) in instruction.operands.iter().enumerate() {
            let width = operand.width(self.xlen);
            let offset = constants.get(index + 1).copied().unwrap_or(0);
            let value = match operand {
                Operand::Base => memory + self.random.below(9) as i128 - offset,
                Operand::Jump => target - offset,
                Operand::OddJump => target + self.random.below(2) as i128 - offset,
                _ if operand.is_constant() => 0,
                _ if index > 0 && self.random.below(10) == 0 => row.operands[index - 1].into(),
                Operand::S => self.float(Format::Single, is_extreme),
                Operand::D => self.float(Format::Double, is_extreme),
                _ => self.integer(is_extreme),
            };
            row.operands[index] = (value as u128 & low_bits(width)) as u64;
        }
        row
    }

    fn integer(&mut self, is_extreme: bool) -> i128 {
        let (random, top) = (&mut self.random, 1i128 << (self.xlen - 1));
        match random.below(3) {
            _ if is_extreme => random.pick(&[0, 1, -1, top, top - 1, 1 << 31, -1 << 31, 1 << 32]),
            0 => random.pick(&self.integers),
            1 => random.field(self.xlen),
            _ => random.bits(self.xlen),
        }
    }

    fn float(&mut self, format: Format, is_extreme: bool) -> i128 {
        let (random, fraction) = (&mut self.random, format.fields().1);
        let (one, infinity) = (format.encode(1.0), format.infinity());
        let sign = random.pick(&[0, format.sign()]);
        let magnitude = match random.below(4) {
            _ if is_extreme => {
                random.pick(&[0, 0, 1, one, infinity - 1, infinity, infinity + 1, format.nan() + 1])
            }
            0 => random.pick(&self.floats[usize::from(format == Format::Double)]) as u128,
            1 => random.bits(format.width()) as u128,
            // Numbers of like size and with few digits give ties, and sums that cancel.
            near => {
                let exponent = random.below(if near == 2 { 6 } else { 68 }) as u128;
                let digits = random.field(fraction) as u128 & low_bits(fraction);
                one - (2 << fraction) + (exponent << fraction) + digits
            }
        };
        (magnitude ^ sign) as i128
    }
}
