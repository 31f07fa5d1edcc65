//! Whether the reader's selector has made the graphs that the reference makes. Labels and the order
//! of lines do not count. Opcodes, types, flags, memory operands and the sharing of nodes do.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use isel::dag::{Dag, NodeId, Value};
use isel::workspace::read_graphs;

use super::Backend;
use crate::files;

/// Some blocks, and what the reference makes of them.
pub struct Reference {
    pub dump: String,
    /// Each block before and after.
    blocks: Vec<[String; 2]>,
}

impl Reference {
    pub fn new(backend: &Backend, dump: String) -> Result<Self> {
        ensure!(!dump.is_empty(), "there is no block to compare: name a dump, or give --seeded");
        let file = tempfile::NamedTempFile::new()?;
        files::write(file.path(), &dump)?;
        let (given, wanted) = (graphs(&dump)?, graphs(&backend.select(file.path())?)?);
        let blocks = given.iter().zip(&wanted).map(|(a, b)| [a, b].map(renumbered)).collect();
        Ok(Self { dump, blocks })
    }

    /// Gives how many blocks there are, if `selected` has each as the reference selects it.
    pub fn compare(&self, selected: &str) -> Result<usize> {
        let got = graphs(selected).context("what it printed is not a dump of each block")?;
        let count = self.blocks.len();
        ensure!(got.len() == count, "it printed {} blocks, of {count}", got.len());
        let pairs = self.blocks.iter().zip(got.iter().map(renumbered));
        let wrong: Vec<_> = pairs.filter(|([_, wanted], got)| wanted != got).collect();
        if let Some(([given, wanted], got)) = wrong.iter().min_by_key(|it| it.0[0].len()) {
            bail!(
                "blocks selected otherwise: {} of {count}. The shortest is\n{given}\n\
                 isel makes it\n{wanted}\nand your selector\n{got}",
                wrong.len()
            );
        }
        Ok(count)
    }
}

fn graphs(dump: &str) -> Result<Vec<Dag>> {
    let report = read_graphs(Path::new("the output"), dump);
    let said =
        report.diagnostics.iter().map(|it| it.render(&report.map, isel::source::Style::Plain));
    let said: String = said.collect();
    report.value.context(said)
}

/// The block's nodes, labelled in the order in which a walk from the root finishes them. Two blocks
/// that are the same graph give the same text.
fn renumbered(dag: &Dag) -> String {
    fn visit(dag: &Dag, id: NodeId, order: &mut Vec<NodeId>) {
        if !dag[id].is_inline() && !order.contains(&id) {
            dag[id].operands.iter().for_each(|it| visit(dag, it.node, order));
            order.push(id);
        }
    }
    let mut order = Vec::new();
    dag.root().inspect(|root| visit(dag, root.node, &mut order));
    let operand = |&value: &Value| match order.iter().position(|&it| it == value.node) {
        None => format!(" {}", dag.operand_text(value)),
        Some(label) if value.result == 0 => format!(" t{label}"),
        Some(label) => format!(" t{label}:{}", value.result),
    };
    let line = |(label, &id): (usize, &NodeId)| {
        let (node, operands) = (&dag[id], dag[id].operands.iter().map(operand));
        let (types, operands) = (node.types_text(), operands.collect::<Vec<_>>().join(","));
        format!("  t{label}: {types} = {}{}{operands}\n", node.opcode, node.details())
    };
    order.iter().enumerate().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_do_not_count_and_all_else_does() {
        let dump = "t0: ch,glue = EntryToken\nt5: i32,ch = CopyFromReg t0, Register:i32 %0\n\
                    t6: i32 = ADDI nsw t5, TargetConstant:i32<1>\nt7: i32 = SUB t6, t5\n";
        let text = |dump: &str| renumbered(&graphs(dump).unwrap()[0]);
        assert_eq!(text(dump), text(&dump.replace("t5", "t9")));
        for (old, new) in [("t6, t5", "t5, t6"), (" nsw", ""), ("<1>", "<2>"), ("Target", "")] {
            assert_ne!(text(dump), text(&dump.replace(old, new)), "{old}");
        }
    }
}
