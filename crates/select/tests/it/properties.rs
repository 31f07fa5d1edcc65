//! What holds of every selection, on seeded random blocks.

use std::collections::HashMap;
use std::fmt::Write;

use isel_dag::{Dag, NodeId};
use isel_patterns::Backend;
use isel_select::{Effort, Outcome, Selector, Walk};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{parse, with_selector};

/// A block of arithmetic, loads and stores. Each access names an address of its own, by which it
/// can be found again. Operands are mostly recent values, so that large patterns get to match.
fn block(steps: &[[u8; 4]]) -> String {
    let mut text = "t0: ch,glue = EntryToken\n".to_owned();
    let (mut values, mut chains) = (Vec::new(), vec!["t0".to_owned()]);
    for number in 1..3 {
        writeln!(text, "t{number}: i32,ch = CopyFromReg t0, Register:i32 %{number}").unwrap();
        values.push(format!("t{number}"));
    }
    let mut unused = vec!["t1".to_owned(), "t2".to_owned()];
    for (number, &[kind, a, b, c]) in (3..).zip(steps) {
        let recent = |list: &[String], n: u8| {
            list[list.len() - 1 - usize::from(n).pow(2) / 16 % list.len()].clone()
        };
        let (x, y, chain) = (recent(&values, a), recent(&values, b), recent(&chains, c));
        let (name, pointer) = (format!("t{number}"), if b < 9 { "t1" } else { &y });
        let line = match kind {
            0..=2 => format!(
                "i32,ch = load<(load (s32) from %ir.p{number})> {chain}, {pointer}, undef:i32"
            ),
            3 | 4 => format!(
                "ch = store<(store (s32) into %ir.p{number})> {chain}, {x}, {pointer}, undef:i32"
            ),
            5 => format!("ch = TokenFactor {chain}, {}", recent(&chains, a)),
            6 => format!(
                "i32 = {} {x}, Constant:i32<{}>",
                ["sub", "and"][usize::from(c % 2)],
                [3, 255][usize::from(b % 2)]
            ),
            _ => format!(
                "i32 = {} {x}, {y}",
                ["add", "sub", "and", "mul", "or", "shl"][usize::from(c % 6)]
            ),
        };
        writeln!(text, "{name}: {line}").unwrap();
        unused.retain(|value| !line.split([' ', ',']).any(|word| word == value));
        chains.extend(line.starts_with("ch").then(|| name.clone()));
        chains.extend(line.starts_with("i32,ch").then(|| format!("{name}:1")));
        if line.starts_with("i32") {
            values.push(name.clone());
            unused.push(name);
        }
    }
    writeln!(text, "t900: ch = TokenFactor {}", chains.join(", ")).unwrap();
    let returned: String = unused.iter().map(|value| format!(", {value}")).collect();
    text + &format!("t901: ch = TestISD::RET t900{returned}\n")
}

fn for_random_blocks(test: impl for<'a> Fn(&Selector<'a>, &'a Backend<'a>, Dag)) {
    let config = Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let steps = vec([0..10u8, 0..12u8, 0..12u8, 0..12u8], 1..16);
    with_selector(&(), |selector, backend| {
        let check = |steps: Vec<[u8; 4]>| -> Result<(), TestCaseError> {
            test(selector, backend, parse(&block(&steps)));
            Ok(())
        };
        TestRunner::new(config).run(&steps, check).unwrap();
    });
}

/// The node that makes each access.
fn accesses(dag: &Dag) -> HashMap<String, NodeId> {
    let of = |node: NodeId| dag[node].mem_operands().iter().map(move |it| (it.text.clone(), node));
    dag.nodes().flat_map(of).collect()
}

/// Whether `later` is `earlier` or needs it. This does not trust the DAG's own search.
fn comes_after(dag: &Dag, later: NodeId, earlier: NodeId) -> bool {
    let (mut pending, mut seen) = (vec![later], vec![false; dag.id_limit()]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut seen[node.index()], true) {
            pending.extend(dag[node].operands.iter().map(|value| value.node));
        }
    }
    seen[earlier.index()]
}

#[test]
fn the_output_has_no_cycle_and_no_operation_left() {
    for_random_blocks(|selector, _, dag| {
        let after = selector.select(dag).dag;
        for node in after.nodes() {
            let mut operands = after[node].operands.iter();
            assert!(
                !operands
                    .any(|value| after.is_deleted(value.node)
                        || comes_after(&after, value.node, node)),
                "{after}"
            );
            assert!(
                !["add", "sub", "and", "load", "store", "Constant"]
                    .contains(&after[node].opcode.printed()),
                "{after}"
            );
        }
    });
}

#[test]
fn each_access_happens_once_and_in_its_order() {
    let folds = std::cell::Cell::new(0);
    for_random_blocks(|selector, _, before| {
        let after = selector.select(before.clone()).dag;
        let (old, new) = (accesses(&before), accesses(&after));
        let made: usize = after.nodes().map(|node| after[node].mem_operands().len()).sum();
        assert_eq!(made, new.len(), "an access is made twice\n{before}{after}");
        // Two instructions that are equal in every operand are one, as in LLVM.
        for (_, &lost) in old.iter().filter(|(access, _)| !new.contains_key(*access)) {
            let is_twin = |kept| before[old[kept]].operands[1..] == before[lost].operands[1..];
            assert!(new.keys().any(is_twin), "an access is lost\n{before}{after}");
        }
        for (first, second) in
            new.keys().flat_map(|first| new.keys().map(move |second| (first, second)))
        {
            let is_ordered = comes_after(&before, old[second], old[first]);
            assert!(!is_ordered || comes_after(&after, new[second], new[first]), "{before}{after}");
        }
        folds.set(
            folds.get()
                + after.nodes().filter(|&node| after[node].mem_operands().len() > 1).count(),
        );
    });
    assert!(folds.get() > 20, "only {} instructions merged chains", folds.get());
}

#[test]
fn the_output_reads_back_as_itself() {
    for_random_blocks(|selector, _, dag| {
        let sorted = |dag: &Dag| {
            let mut lines: Vec<_> =
                dag.to_string().lines().map(|line| line.trim().to_owned()).collect();
            lines.sort();
            lines
        };
        let after = selector.select(dag).dag;
        assert_eq!(sorted(&parse(&after.to_string())), sorted(&after));
    });
}

#[test]
fn the_index_and_the_effort_change_no_answer() {
    for_random_blocks(|selector, backend, dag| {
        let mut run = selector.start(dag);
        while let Some(node) = run.next_node() {
            let indexed = run.decide(node);
            if !matches!(indexed.outcome, Outcome::BuiltIn(_)) {
                let positions = |outcome: &Outcome<'_>| match outcome {
                    Outcome::Patterns(found) => {
                        found.iter().map(|it| (it.pattern.position(), it.matches())).collect()
                    }
                    _ => vec![],
                };
                let every = backend.patterns();
                let plain =
                    Outcome::first_match(every.map(|it| run.attempt(it, node, Effort::Thorough)));
                assert_eq!(positions(&indexed.outcome), positions(&plain), "{}", run.text());
            }
            run.apply(&indexed);
        }
    });
}
