//! Small generated blocks. Each is as LLVM would have it in the ways that selection relies on: no
//! two nodes are alike, constants are on the right, and a store waits for the loads before it.

use fastrand::Rng;
use serde::Deserialize;

/// What the blocks are made of. The fewer the choices, the more often a large pattern fits.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    /// Opcodes with two operands as a dump writes them, flags included, or `load` or `store`.
    operations: Vec<String>,
    constants: Vec<i32>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        let operations = "add add sub sub mul and or xor shl load load load store";
        Self {
            operations: operations.split(' ').map(str::to_owned).collect(),
            constants: vec![-1, 1, 2, 100, 5000],
        }
    }
}

/// LLVM follows known bits no deeper than this.
const MOST_OPERATIONS: usize = 6;

pub fn blocks(count: u64, vocabulary: &Vocabulary) -> String {
    (0..count).map(|seed| block(seed, vocabulary)).collect()
}

#[derive(Default)]
struct Block {
    /// Each node's types, opcode and operands.
    nodes: Vec<(&'static str, String, Vec<String>)>,
}

impl Block {
    fn add(&mut self, types: &'static str, opcode: &str, operands: &[&str]) -> String {
        let node = (types, opcode.to_owned(), operands.iter().map(|&it| it.to_owned()).collect());
        // These two compute the same, and would be selected to one node, with the flags of either.
        let word = |opcode: &str| opcode.replace("or disjoint", "add");
        let same = self.nodes.iter().position(|it| word(&it.1) == word(opcode) && it.2 == node.2);
        let label = same.unwrap_or(self.nodes.len());
        self.nodes.extend(same.is_none().then_some(node));
        format!("t{label}")
    }

    /// One chain that waits for all of `chains`.
    fn join(&mut self, chains: &[String]) -> String {
        match chains {
            [only] => only.clone(),
            _ => self.add("ch", "TokenFactor", &chains.iter().map(|it| &**it).collect::<Vec<_>>()),
        }
    }

    /// The lines of the last node and of all that it needs.
    fn text(&self) -> String {
        let (mut needed, mut lines) = (vec![format!("t{}", self.nodes.len() - 1)], Vec::new());
        for (label, (types, opcode, operands)) in self.nodes.iter().enumerate().rev() {
            if needed.iter().any(|it| it.split(':').next() == Some(&format!("t{label}"))) {
                lines
                    .insert(0, format!("  t{label}: {types} = {opcode} {}\n", operands.join(", ")));
                needed.extend(operands.iter().cloned());
            }
        }
        lines.concat()
    }
}

fn block(seed: u64, Vocabulary { operations, constants }: &Vocabulary) -> String {
    let (mut rng, mut block) = (Rng::with_seed(seed), Block::default());
    let entry = block.add("ch,glue", "EntryToken", &[]);
    let argument = |n| block.add("i32,ch", "CopyFromReg", &[&entry, &format!("Register:i32 %{n}")]);
    let mut values: Vec<_> = (0..2).map(argument).collect();
    // The last store, and the loads that have come since.
    let (mut stored, mut loads) = (entry, Vec::<String>::new());
    for _ in 0..rng.u32(2..=MOST_OPERATIONS as u32) {
        let mut pick = |length: usize| rng.u32(..length as u32) as usize;
        let operation = &*operations[pick(operations.len())];
        let (mut a, mut b) = (values[values.len() - 1].clone(), values[pick(values.len())].clone());
        if pick(2) == 0 {
            (a, b) = (b, a);
        }
        match operation {
            "load" => {
                let after = loads.last().filter(|_| pick(2) == 0).unwrap_or(&stored);
                let address = &values[pick(2)];
                let load =
                    block.add("i32,ch", "load<(load (s32))>", &[after, address, "undef:i32"]);
                let chain = format!("{load}:1");
                loads.extend((!loads.contains(&chain)).then_some(chain));
                values.push(load);
            }
            "store" => {
                let after = if loads.is_empty() { stored } else { block.join(&loads) };
                let operands = [&after, &a, &values[pick(2)], "undef:i32"];
                stored = block.add("ch", "store<(store (s32))>", &operands);
                loads.clear();
            }
            _ => {
                if ["shl", "srl", "sra"].contains(&operation) {
                    b = format!("Constant:i32<{}>", [2, 4, 8, 24, 28][pick(5)]);
                } else if !constants.is_empty() && pick(2) == 0 {
                    b = format!("Constant:i32<{}>", constants[pick(constants.len())]);
                }
                values.push(block.add("i32", operation, &[&a, &b]));
            }
        }
    }
    let after = if loads.is_empty() { stored } else { block.join(&loads) };
    let (returned, register) = (&values[values.len() - 1], "Register:i32 $x10");
    let copy = block.add("ch,glue", "CopyToReg", &[&after, register, returned]);
    block.add("ch", "RISCVISD::RET_GLUE", &[&copy, register, &format!("{copy}:1")]);
    format!("Optimized legalized selection DAG: %bb.0 'seed_{seed}:'\n{}\n", block.text())
}
