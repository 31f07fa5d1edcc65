//! Runs a case of a matcher table on one node, to find the path that a figure marks.
//!
//! It knows the steps that move, record, emit and check an opcode. To reach any other is an error,
//! so a figure never shows a guess.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use isel_dag::{Dag, NodeId};

use super::table::{Branch, Step};

/// Each step that ran, by its index, and whether it succeeded.
pub type Path = BTreeMap<usize, bool>;

pub fn walk(case: &Branch, dag: &Dag, root: NodeId) -> Result<Path> {
    let mut path = Path::new();
    matches(case, dag, vec![root], &mut path)?;
    Ok(path)
}

/// `trail` leads from the root to the current node. Each alternative starts from a copy of it.
fn matches(branch: &Branch, dag: &Dag, mut trail: Vec<NodeId>, path: &mut Path) -> Result<bool> {
    for step in &branch.steps {
        let succeeded = run(step, dag, &mut trail)?;
        path.insert(step.index, succeeded);
        if !succeeded {
            return Ok(false);
        }
    }
    for alternative in &branch.alternatives {
        if matches(alternative, dag, trail.clone(), path)? {
            return Ok(true);
        }
    }
    Ok(branch.alternatives.is_empty())
}

fn run(step: &Step, dag: &Dag, trail: &mut Vec<NodeId>) -> Result<bool> {
    let current = &dag[*trail.last().context("the table moves above the root")?];
    let name = step.opcode.trim_end_matches(|c: char| c.is_ascii_digit());
    match (name, step.opcode[name.len()..].parse::<usize>()) {
        ("SwitchOpcode" | "CheckOpcode", _) => return Ok(current.opcode.name() == step.subject),
        ("MoveChild", Ok(child)) => match current.operands.get(child) {
            Some(operand) => trail.push(operand.node),
            None => return Ok(false),
        },
        ("RecordChild", Ok(child)) => return Ok(child < current.operands.len()),
        ("MoveParent", _) => drop(trail.pop()),
        ("Scope" | "RecordNode" | "EmitInteger" | "EmitConvertToTarget", _) => {}
        _ if name.starts_with("EmitNode") || step.ends_match() => {}
        _ => bail!("a figure cannot run `OPC_{}`, at {}", step.opcode, step.index),
    }
    Ok(true)
}

#[cfg(test)]
pub mod tests {
    use isel::workspace::{find_node, read_graphs};

    use super::super::table::first_case;
    use super::super::table::tests::THREE;
    use super::*;

    /// The path through chapter 18's table, for a node over the product `t2` and the input `t1`.
    pub fn path_of(node: &str) -> Result<Path> {
        let dump = format!(
            "t0: ch = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n\
             t2: i32 = mul t1, t1\nt3: i32 = {node}\n"
        );
        let dags = read_graphs("a.dag".as_ref(), &dump).value.unwrap();
        walk(&first_case(THREE)?, &dags[0], find_node(&dags[0], "t3").unwrap())
    }

    #[test]
    fn backs_up_to_the_next_alternative_until_one_matches() {
        for (node, failures, last) in [
            ("add t2, t1", &[9][..], 31),
            ("add t1, t2", &[9, 24], 50),
            ("add t1, t1", &[9, 24, 44], 60),
            ("sub t1, t2", &[0], 0),
        ] {
            let path = path_of(node).unwrap();
            let failed: Vec<_> = path.keys().copied().filter(|index| !path[index]).collect();
            assert_eq!((&failed[..], path.keys().last()), (failures, Some(&last)), "{node}");
        }
    }

    #[test]
    fn does_not_guess_at_a_predicate() {
        let error = path_of("add t1, Constant:i32<1>").unwrap_err();
        assert_eq!(error.to_string(), "a figure cannot run `OPC_CheckPredicate0`, at 12");
    }
}
