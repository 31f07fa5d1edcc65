//! What holds of every DAG, tried on random ones.

use isel_dag::{
    CondCode, Dag, Flags, Float, NewNode, NodeId, Opcode, Payload, Register, Type, Value,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::dags;

/// What to add, which earlier values to use, and a number to use in it.
type Step = (u8, [usize; 2], i32);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let number = prop_oneof![-2..3, any::<i32>()];
    prop::collection::vec((0..9_u8, any::<[usize; 2]>(), number), 1..40)
}

fn build(steps: &[Step]) -> Dag {
    let node = |name, types: &[Type], operands: &[Value]| {
        NewNode::new(Opcode::node(name), types, operands)
    };
    let mut dag = Dag::new("f:entry");
    let mut chain = Value::from(dag.entry_token());
    let mut values = vec![Value::from(dag.add(NewNode::constant(0, Type::I32)))];
    for &(kind, picks, number) in steps {
        let [a, b] = picks.map(|pick| values[pick % values.len()]);
        let new = match kind {
            0 => NewNode::constant(number.into(), Type::I32),
            1 => NewNode::leaf("ISD::FrameIndex", Type::I32, Payload::FrameIndex(number)),
            2 => NewNode::target_float(
                Float::new(Type::F64, f64::from(number % 4096) / 4.0),
                Type::F64,
            ),
            3 => {
                let register =
                    dag.add(NewNode::register(Register::Virtual(number.unsigned_abs()), Type::I32));
                node("ISD::CopyFromReg", &[Type::I32, Type::CHAIN], &[chain, register.into()])
            }
            4 => {
                let code = dag.add(NewNode::cond_code(CondCode::named("setult").unwrap()));
                node("ISD::SETCC", &[Type::I32], &[a, b, code.into()])
            }
            5 => node("ISD::ADD", &[Type::I32], &[a, b]).with_flags(Flags::named("nsw").unwrap()),
            6 => node("ISD::XOR", &[Type::I32], &[a, b]).with_divergence(true),
            7 => node("ToyISD::PAIR", &[Type::I32, Type::I32], &[a, b]),
            _ => NewNode::machine("LW", &[Type::I32, Type::CHAIN], &[a, chain]),
        };
        let id = dag.add(new);
        chain = dag[id].result_of_type(Type::CHAIN).map_or(chain, |result| id.value(result));
        values.push(id.value(u32::from(kind == 7)));
    }
    values.insert(0, chain);
    let root = dag.add(node("ToyISD::RET", &[Type::CHAIN], &values));
    dag.set_root(root.into());
    dag
}

fn reaches(dag: &Dag, from: NodeId, to: NodeId) -> bool {
    let mut reached = vec![from];
    for id in dag.topological_order().into_iter().rev() {
        if reached.contains(&id) {
            reached.extend(dag[id].operands.iter().map(|operand| operand.node));
        }
    }
    reached.contains(&to)
}

#[track_caller]
fn assert_sound(dag: &Dag) {
    let order = dag.topological_order();
    assert_eq!(order.len(), dag.nodes().count());
    for (place, &id) in order.iter().enumerate() {
        assert!(dag[id].operands.iter().all(|operand| order[..place].contains(&operand.node)));
        let uses =
            order.iter().flat_map(|&user| &dag[user].operands).filter(|used| used.node == id);
        assert_eq!(dag.uses(id).len(), uses.count());
    }
    let again = dags(&dag.to_string()).remove(0);
    assert_eq!(again.to_string(), dag.to_string());
    assert_eq!(again.nodes().count(), order.len());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dag_prints_and_parses_back_to_itself(steps in steps()) {
        assert_sound(&build(&steps));
    }

    #[test]
    fn so_it_does_after_values_are_replaced(steps in steps(), picks: [usize; 4]) {
        let mut dag = build(&steps);
        for pick in picks {
            let is_xor = |&id: &NodeId| dag[id].is("ISD::XOR") || dag[id].is("ISD::ADD");
            let candidates: Vec<_> = dag.nodes().filter(is_xor).collect();
            let Some(&id) = candidates.get(pick % candidates.len().max(1)) else { break };
            dag.replace_all_uses(id.into(), dag[id].operands[0]);
            dag.remove_dead_nodes();
            assert_sound(&dag);
        }
    }

    #[test]
    fn a_path_is_found_just_when_there_is_one(steps in steps(), picks: [usize; 2]) {
        let dag = build(&steps);
        let [from, to] = picks.map(|pick| dag.nodes().nth(pick % dag.nodes().count()).unwrap());
        let path = dag.path(&[from], to, &[]);
        prop_assert_eq!(path.is_some(), reaches(&dag, from, to));
        for pair in path.unwrap_or_default().windows(2) {
            prop_assert!(dag[pair[0]].operands.iter().any(|operand| operand.node == pair[1]));
        }
    }
}
