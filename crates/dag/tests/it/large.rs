//! Blocks of 100,000 nodes, on a test thread's small stack, and the limits beyond them.

use crate::{dags, refusal};

const NODES: usize = 100_000;
const FIRST: &str = "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n";

fn run_of_adds() -> Vec<String> {
    (2..NODES).map(|n| format!("t{n}: i32 = add t{}, t1\n", n - 1)).collect()
}

#[test]
fn deep_and_wide_blocks_are_read_ordered_and_printed() {
    let deep = run_of_adds();
    let backwards: String = deep.iter().rev().cloned().collect();
    let leaves: String = (2..NODES - 1).map(|n| format!(", Constant:i32<{n}>")).collect();
    for lines in [deep.concat(), backwards, format!("t2: i32 = ToyISD::ALL t1{leaves}")] {
        let dag = dags(&format!("{FIRST}{lines}")).remove(0);
        assert_eq!(dag.topological_order().len(), NODES + 1);
        assert_eq!(dags(&dag.to_string())[0].nodes().count(), NODES + 1);
    }
}

#[test]
fn a_long_cycle_is_shown_short() {
    let text = format!("t1: i32 = abs t{}\n{}", NODES - 1, run_of_adds().concat());
    let error = refusal(&text);
    assert!(error.contains("form a cycle") && error.len() < 200, "{error:.300}");
}

#[test]
fn each_limit_is_named() {
    assert!(refusal(&"x".repeat(9 << 20)).ends_with("8 MiB a line"));
    assert!(refusal(&"SelectionDAG has 1 nodes:\n".repeat(200_002)).ends_with("200,000 blocks"));
    assert!(refusal(&"t1:i8=undef\n".repeat(1_000_001)).ends_with("a million nodes"));
    let types: String = (0..300).map(|n| format!("t{n}: odd{n} = undef\n")).collect();
    assert!(refusal(&types).ends_with("256 unfamiliar types"));
}
