//! What holds of every DAG, tried on random ones.

use isel_dag::{
    CondCode, Dag, Flags, Float, Isd, NewNode, NodeId, Opcode, Payload, Register, Type, Value,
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
            1 => NewNode::leaf(Isd::FrameIndex, Type::I32, Payload::FrameIndex(number)),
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

fn edits() -> impl Strategy<Value = Vec<(u8, usize)>> {
    prop::collection::vec((0..6_u8, any::<usize>()), 1..8)
}

/// Makes each kind of edit at some `add` or `xor`.
fn edit(dag: &mut Dag, edits: &[(u8, usize)]) {
    for &(kind, pick) in edits {
        let is_binary = |&id: &NodeId| dag[id].is(Isd::XOR) || dag[id].is(Isd::ADD);
        let candidates: Vec<_> = dag.nodes().filter(is_binary).collect();
        let Some(&id) = candidates.get(pick % candidates.len().max(1)) else { break };
        let [a, b] = dag[id].operands[..] else { unreachable!() };
        match kind {
            0 => dag.replace_all_uses(id.into(), a),
            1 => drop(dag.morph(id, NewNode::machine("NEG", &[Type::I32], &[b]))),
            2 => {
                let new = dag.add(NewNode::new(Isd::XOR, &[Type::I32], &[b, a]));
                dag.replace_all_uses(id.into(), new.into());
            }
            3 => dag.set_flags(id, Flags::named("nuw").unwrap()),
            4 => dag.set_root(id.into()),
            _ => dag.remove_dead_nodes(),
        }
    }
}

/// The text, and each node's uses in their order.
fn state(dag: &Dag) -> String {
    let uses: Vec<_> = dag.nodes().map(|id| (id, dag.uses(id), dag.use_count(id.into()))).collect();
    format!("{dag}{:?}{uses:?}", dag.root())
}

#[test]
fn effects_tell_apart_edits_that_return_the_same() {
    let text =
        "t1: i32,ch = CopyFromReg t0, Register:i32 %0\nt2: i32 = add t1, t1\nt3: i32 = xor t2, t1";
    let mut dag = dags(text).remove(0);
    let root = dag.root().unwrap();
    let [sum, input] = dag[root.node].operands[..] else { unreachable!() };
    let mut effects_of = |work: &dyn Fn(&mut Dag) -> Value| {
        let checkpoint = dag.checkpoint();
        let returned = work(&mut dag);
        let effects = dag.effects(&checkpoint, &[returned]);
        dag.roll_back(checkpoint);
        effects
    };
    let five = |dag: &mut Dag| Value::from(dag.add(NewNode::constant(5, Type::I32)));

    let plain = effects_of(&five);
    let with_litter = effects_of(&|dag| (dag.add(NewNode::constant(6, Type::I32)), five(dag)).1);
    let with_edit = effects_of(&|dag| (dag.replace_all_uses(sum, input), five(dag)).1);
    assert_eq!(plain, with_litter);
    assert_ne!(plain, with_edit);
    assert_ne!(plain, effects_of(&|dag| dag.add(NewNode::constant(6, Type::I32)).into()));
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
            let is_xor = |&id: &NodeId| dag[id].is(Isd::XOR) || dag[id].is(Isd::ADD);
            let candidates: Vec<_> = dag.nodes().filter(is_xor).collect();
            let Some(&id) = candidates.get(pick % candidates.len().max(1)) else { break };
            dag.replace_all_uses(id.into(), dag[id].operands[0]);
            dag.remove_dead_nodes();
            assert_sound(&dag);
        }
    }

    #[test]
    fn rolling_back_restores_all_that_can_be_seen(steps in steps(), edits in edits(), later in edits()) {
        let mut dag = build(&steps);
        let (mut untouched, before) = (dag.clone(), state(&dag));
        let outer = dag.checkpoint();
        edit(&mut dag, &edits);
        let (inner, between) = (dag.checkpoint(), state(&dag));
        edit(&mut dag, &later);
        dag.roll_back(inner);
        prop_assert_eq!(state(&dag), between);
        dag.roll_back(outer);
        prop_assert_eq!(state(&dag), before);

        // What cannot be seen, such as which nodes are shared, shows in what later edits do.
        let effects = [&mut dag, &mut untouched].map(|dag| {
            let checkpoint = dag.checkpoint();
            edit(dag, &later);
            dag.effects(&checkpoint, &[])
        });
        prop_assert_eq!(&effects[0], &effects[1]);
        for (from, to) in dag.nodes().zip(dag.nodes().collect::<Vec<_>>().into_iter().rev()) {
            prop_assert_eq!(dag.path(&[from], to, &[]).is_some(), reaches(&dag, from, to));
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
