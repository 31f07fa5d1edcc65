//! Puts a pattern's result in the place of the nodes that it matched: LLVM's `OPC_MorphNodeTo`,
//! `OPC_CompleteMatch` and `UpdateChains`.

use isel_dag::{Dag, NodeId, Type, Value};
use isel_patterns::Kind;

use crate::emit::Emitter;
use crate::instruction::Planned;
use crate::matching::Match;

/// What the users of the root will be given instead.
struct Offer {
    values: usize,
    has_chain: bool,
    has_glue: bool,
}

/// Rewrites the DAG, or says why the result cannot stand where the root stood.
pub(crate) fn replace(emitter: &mut Emitter<'_, '_, '_>) -> Result<(), String> {
    let (root, result) = (emitter.found.attempt.root, emitter.found.pattern().result());
    let old_types = emitter.found.dag[root].types.clone();
    let folded = folded_chains(emitter.found);

    let mut values = match result.kind() {
        Kind::Instruction(instruction) if result.name().is_none() => {
            let planned = emitter.plan(result, instruction);
            refuse_if_unsound(emitter, &planned.operands, offer(emitter, Some(&planned), 0))?;
            if can_morph(emitter.found, &planned) {
                // The root becomes the instruction, so that it keeps its name and its flags.
                let node = emitter.found.dag.morph(root, planned.node.clone());
                emitter.continue_from(node, &planned)
            } else {
                emitter.add(planned)
            }
        }
        _ => {
            let values = emitter.emit(result);
            refuse_if_unsound(emitter, &values, offer(emitter, None, values.len()))?;
            values
        }
    };
    reorder(&mut values, emitter.found.pattern().result_order());

    let mut moves: Vec<(Value, Value)> = Vec::new();
    for (number, &ty) in old_types.iter().enumerate() {
        let new = match ty {
            Type::CHAIN => emitter.chain,
            Type::GLUE if emitter.source_has(|it| it.out_glue) => emitter.glue,
            _ => values.get(number).copied(),
        };
        moves.extend(new.map(|new| (root.value(number as u32), new)));
    }
    // What came after a folded load now comes after the instruction.
    moves.extend(folded.iter().filter_map(|&old| Some((old, emitter.chain?))));

    let dag = &mut *emitter.found.dag;
    dag.replace(&moves);
    for old in folded.iter().map(|chain| chain.node).chain([root]) {
        dag.remove_if_dead(old);
    }
    Ok(())
}

/// The chain results of the matched nodes, other than the root's.
fn folded_chains(found: &Match<'_, '_>) -> Vec<Value> {
    let nodes = found.chained().into_iter().map(|(_, value)| value.node);
    let chain = |node: NodeId| Some(node.value(found.dag[node].result_of_type(Type::CHAIN)?));
    nodes.filter(|&node| node != found.attempt.root).filter_map(chain).collect()
}

fn can_morph(found: &Match<'_, '_>, planned: &Planned) -> bool {
    let in_order = found.pattern().result_order().iter().enumerate().all(|(n, &from)| n == from);
    in_order && (planned.has_chain || !found.dag[found.attempt.root].types.contains(&Type::CHAIN))
}

/// `set` may name the `outs` in another order than the instruction has them.
fn reorder(values: &mut [Value], order: &[usize]) {
    let emitted = values.to_vec();
    for (value, &from) in values.iter_mut().zip(order) {
        *value = emitted.get(from).copied().unwrap_or(*value);
    }
}

fn offer(emitter: &Emitter<'_, '_, '_>, planned: Option<&Planned>, values: usize) -> Offer {
    Offer {
        values: planned.map_or(values, |planned| planned.values as usize),
        has_chain: emitter.chain.is_some() || planned.is_some_and(|planned| planned.has_chain),
        has_glue: planned.map_or(emitter.glue.is_some(), |planned| planned.has_glue)
            && emitter.source_has(|it| it.out_glue),
    }
}

fn refuse_if_unsound(
    emitter: &Emitter<'_, '_, '_>,
    operands: &[Value],
    offer: Offer,
) -> Result<(), String> {
    let (dag, root): (&Dag, _) = (emitter.found.dag, emitter.found.attempt.root);
    let inputs: Vec<NodeId> = operands.iter().map(|value| value.node).collect();
    let replaced = folded_chains(emitter.found).into_iter().map(|chain| chain.node).chain([root]);
    for node in replaced {
        if dag.path(&inputs, node, &[]).is_some() {
            let name = dag.operand_text(node.into());
            return Err(format!("its result uses {name}, which it is meant to replace"));
        }
    }
    for (number, &ty) in dag[root].types.iter().enumerate() {
        let value = root.value(number as u32);
        let is_used = dag.use_count(value) > 0 || dag.root() == Some(value);
        let missing = match ty {
            _ if !is_used => continue,
            Type::CHAIN if !offer.has_chain => "its chain: does the `SDNode` lack `SDNPHasChain`?",
            // Some backends hand flags on as glue, and the instruction has a result in its place.
            Type::GLUE if number < offer.values => continue,
            Type::GLUE if !offer.has_glue => "its glue: does the `SDNode` lack `SDNPOutGlue`?",
            Type::CHAIN | Type::GLUE => continue,
            _ if number >= offer.values => "a result that is used",
            _ => continue,
        };
        return Err(format!(
            "nothing in its result stands for {}, {missing}",
            dag.operand_text(value)
        ));
    }
    Ok(())
}
