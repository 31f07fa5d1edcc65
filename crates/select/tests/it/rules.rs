//! One test for each of LLVM's rules.

use isel_dag::{Dag, Isd, Label, NewNode, Type, Value};
use isel_hooks::{Answer, Hooks, Site};
use isel_select::{Effort, Obstacle, Outcome, Reason, Walk};
use isel_tablegen::Record;

use crate::{parse, with_selector};

const INPUTS: &str = "t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
";

/// The lines of the selected block, but for the inputs.
fn select_with(hooks: &dyn Hooks, nodes: &str) -> Vec<String> {
    let mut lines = Vec::new();
    with_selector(hooks, |selector, _| {
        let dag = selector.select(parse(&format!("{INPUTS}{nodes}"))).dag;
        let own = dag.outline().into_iter().map(|(node, _)| dag.line(node).to_string());
        lines = own.filter(|line| !INPUTS.contains(line.as_str())).collect();
    });
    lines
}

fn select(nodes: &str) -> Vec<String> {
    select_with(&(), nodes)
}

/// What stops the patterns for `instruction` from folding, at the last node.
fn obstacle(nodes: &str, instruction: &str) -> (String, bool) {
    let mut found = None;
    with_selector(&(), |selector, _| {
        let mut run = selector.start(parse(&format!("{INPUTS}{nodes}")));
        let root = run.next_node().unwrap();
        for pattern in
            run.candidates(root).into_iter().filter(|it| it.record().name() == instruction)
        {
            for failure in run.attempt(pattern, root, Effort::Quick).failures {
                let Reason::Fold(obstacle) = failure.reason else { continue };
                let on_merging = failure.step.unwrap().name() == "OPC_EmitMergeInputChains";
                let text = match obstacle {
                    Obstacle::Shared(value) => format!("shared {}", run.name(value)),
                    Obstacle::Cycle(path) => {
                        path.iter().map(|&it| run.name(it.into())).collect::<Vec<_>>().join(" ")
                    }
                    other => format!("{other:?}"),
                };
                found = Some((text, on_merging));
            }
        }
    });
    found.expect("a fold fails")
}

#[test]
fn a_repeated_name_is_one_value() {
    assert_eq!(
        select("t3: i32 = add nsw t1, t1\nt4: i32 = add t3, t2"),
        ["t3: i32 = TWICE nsw t1", "t4: i32 = ADDrr t3, t2"]
    );
}

#[test]
fn an_operand_that_a_predicate_reads_is_one_value_too() {
    let mut matches = Vec::new();
    with_selector(&(), |selector, _| {
        for operands in ["t1, t1", "t1, t2"] {
            let mut run = selector
                .start(parse(&format!("{INPUTS}t3: i32 = xor {operands}\nt4: i32 = add t3, t2")));
            let node = run.dag().find(Label::Number(3)).unwrap();
            let attempt = run.attempt(run.candidates(node)[0], node, Effort::Quick);
            matches.push(attempt.failures.first().map(|failure| failure.step.unwrap().name()));
        }
    });
    assert_eq!(matches, [None, Some("OPC_CheckSame")]);
}

#[test]
fn a_repeat_is_checked_in_full_when_its_first_use_is_not_reached() {
    with_selector(&(), |selector, _| {
        let mut run = selector.start(parse(&format!("{INPUTS}t3: i32 = rotl t1, t2")));
        let node = run.next_node().unwrap();
        let failures = run.attempt(run.candidates(node)[0], node, Effort::Thorough).failures;
        let blamed: Vec<_> = failures.iter().map(|failure| run.name(failure.value)).collect();
        assert_eq!(blamed, ["t1", "t2"]);
    });
}

#[test]
fn an_instruction_may_be_named_as_a_placeholder_is() {
    with_selector(&(), |selector, _| {
        let run = selector
            .start(parse(&format!("{INPUTS}t3: i32 = UNKNOWN_OP t1\nt4: i32 = UNKNOWN_f t3, t2")));
        assert_eq!(run.instructions(), ["UNKNOWN_OP"]);
    });
}

#[test]
fn a_constant_in_a_register_is_selected_in_its_turn() {
    assert_eq!(
        select("t3: i32 = add t1, t2\nt4: i32 = and t3, Constant:i32<700>"),
        [
            "t3: i32 = ADDrr t1, t2",
            "t5: i32 = LI TargetConstant:i32<700>",
            "t4: i32 = ANDrr t3, t5"
        ]
    );
}

#[test]
fn a_folded_load_hands_its_chain_to_the_instruction() {
    let nodes = "t3: i32,ch = load t0, t2\nt4: i32 = add t3, t1\nt5: ch = store t3:1, t4, t1";
    assert_eq!(
        select(nodes),
        [
            "t4: i32,ch = ADDrm<Mem:(load (s32))> t1, t2, t0",
            "t5: ch = STORE<Mem:(store (s32))> t4, t1, t4:1"
        ]
    );
}

#[test]
fn a_load_with_another_user_is_not_folded() {
    let nodes = "t3: i32,ch = load t0, t2\nt4: i32 = sub t3, t1\nt5: i32 = and t4, t3";
    assert_eq!(obstacle(nodes, "ANDrm"), ("shared t3".into(), false));
}

#[test]
fn a_fold_may_not_make_a_cycle() {
    let nodes = "t3: i32,ch = load t0, t2\nt4: i32,ch = load t3:1, t1\nt5: i32 = sub t4, t1\nt6: i32 = sub t5, t3";
    assert_eq!(obstacle(nodes, "SUBrm"), ("t6 t5 t4 t3".into(), false));
}

#[test]
fn chains_merge_unless_something_lies_between() {
    let update = |between: &str, chain: &str| {
        format!(
            "t3: i32,ch = load t0, t1\n{between}t5: i32 = sub t3, t2\nt6: ch = store {chain}, t5, t1"
        )
    };
    assert_eq!(
        select(&update("", "t3:1")),
        ["t6: ch = SUBmr<Mem:(store (s32)) (load (s32))> t1, t2, t0"]
    );
    assert_eq!(
        obstacle(&update("t4: ch = store t3:1, t2, t2\n", "t4"), "SUBmr"),
        ("t6 t4 t3".into(), true)
    );
}

#[test]
fn results_follow_the_order_of_set() {
    assert_eq!(
        select("t3: i32,i32 = umul_lohi t1, t2\nt4: i32 = sub t3, t3:1"),
        ["t5: i32,i32 = WIDE t1, t2", "t4: i32 = SUBrr t5:1, t5"]
    );
}

#[test]
fn a_physical_register_is_copied_to_and_glued() {
    assert_eq!(
        select("t3: i32 = shl t1, t2"),
        ["t4: ch,glue = CopyToReg t0, Register:i32 $r0, t2", "t3: i32 = SHL t1, t4:1"]
    );
}

#[test]
fn glue_that_no_pattern_declares_keeps_its_number() {
    assert_eq!(
        select(
            "t3: i32,glue = TestISD::BORROW t1\nt4: ch = CopyToReg t0, Register:i32 %2, t3, t3:1"
        ),
        ["t3: i32,i32 = BORROW t1", "t4: ch = CopyToReg t0, Register:i32 %2, t3, t3:1"]
    );
}

#[test]
fn extra_operands_come_before_chain_and_glue() {
    let nodes = "t3: i32 = sub t1, t2\nt4: ch,glue = CopyToReg t0, Register:i32 $r0, t3\nt5: ch = RET t4, Register:i32 $r0, t4:1";
    let lines = select(&nodes.replace("= RET", "= TestISD::RET"));
    assert_eq!(lines.last().unwrap(), "t5: ch = RET Register:i32 $r0, t4, t4:1");
}

#[test]
fn a_node_may_be_typed_by_the_name_of_its_record() {
    assert_eq!(select("t3: i32 = sub t1, t2\nt4: ch = ret t0, t3")[1], "t4: ch = RET t3, t0");
}

#[test]
fn unknown_cxx_leaves_a_node_undecided() {
    with_selector(&(), |selector, _| {
        let selection = selector.select(parse(&format!(
            "{INPUTS}t3: i32 = add t1, t2\nt4: i32 = sub t3, Constant:i32<3>"
        )));
        let decision = &selection.decisions[0];
        let names: Vec<_> =
            decision.contenders().iter().map(|it| it.pattern.record().name()).collect();
        assert_eq!(names, ["SUBri", "SUBrr"]);
        assert_eq!(decision.needs()[0].name, "small");
    });
}

#[test]
fn an_unknown_complex_pattern_folds_nothing() {
    assert_eq!(
        select("t3: i32 = add t2, t2\nt4: i32 = or t1, t3"),
        [
            "t3: i32 = TWICE t2",
            "t5: i32,i32 = UNKNOWN_selectScaled t3",
            "t4: i32 = ORS t1, t5, t5:1"
        ]
    );
}

/// `selectScaled`, in Rust: `x + x` is `x` shifted by one.
struct Scaled;

impl Hooks for Scaled {
    fn complex(&self, _: Record<'_>, dag: &mut Dag, site: Site) -> Answer<Vec<Value>> {
        match dag[site.value.node].operands[..] {
            [left, right] if left == right && dag[site.value.node].is(Isd::ADD) => {
                Answer::Yes(vec![left, dag.add(NewNode::target_constant(1, Type::I32)).into()])
            }
            _ => Answer::No(Default::default()),
        }
    }

    fn condition(&self, _: Record<'_>) -> Answer {
        false.into()
    }
}

#[test]
fn hooks_stand_in_for_cxx() {
    assert_eq!(
        select_with(&Scaled, "t3: i32 = add t2, t2\nt4: i32 = or t3, t1"),
        ["t4: i32 = ORS t1, t2, TargetConstant:i32<1>"]
    );
    assert_eq!(select_with(&Scaled, "t3: i32 = mul t1, t2"), ["t3: i32 = mul t1, t2"]);
}

#[test]
fn a_type_that_no_register_holds_matches_nothing() {
    with_selector(&(), |selector, _| {
        let dag = parse(
            "t0: ch = EntryToken\nt1: i64,ch = CopyFromReg t0, Register:i64 %0\nt2: i64 = sub t1, t1",
        );
        assert!(matches!(selector.select(dag).decisions[0].outcome, Outcome::NoMatch));
    });
}

#[test]
fn a_result_that_would_break_the_dag_is_refused() {
    for (nodes, wanted) in [
        ("t4: i32 = sub t1, t2\nt3: i32 = ctpop t4", "uses t3"),
        (
            "t3: i32,ch = TestISD::FENCE t0\nt4: i32 = sub t1, t2\nt5: ch = store t3:1, t3, t4",
            "SDNPHasChain",
        ),
    ] {
        with_selector(&(), |selector, _| {
            let mut run = selector.start(parse(&format!("{INPUTS}{nodes}")));
            let mut refusals = Vec::new();
            while let Some(node) = run.next_node() {
                let decision = run.decide(node);
                refusals.extend(run.apply(&decision).refusal);
            }
            assert!(matches!(&refusals[..], [only] if only.contains(wanted)), "{refusals:?}");
            assert!(!run.dag()[run.dag().find(Label::Number(3)).unwrap()].opcode.is_machine());
        });
    }
}
