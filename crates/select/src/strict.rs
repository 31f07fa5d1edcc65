//! Makes a strict floating-point operation an ordinary one, for a backend that has no patterns for
//! the strict kind: LLVM's `mutateStrictFPToFP`, which `DoInstructionSelection` calls before `Select`.
//!
//! ```text
//! t5: f32,ch = strict_fadd t0, t2, t4     becomes     t5: f32 = fadd t2, t4
//! ```
//!
//! Whatever came after its chain now comes after `t0`.

use isel_dag::{Dag, Isd, NewNode, NodeId};
use isel_hooks::{Answer, Hooks, Unknown};

/// Gives the node that is to be selected.
pub(crate) fn mutate(dag: &mut Dag, id: NodeId, hooks: &dyn Hooks) -> Result<NodeId, Unknown> {
    use Isd::*;
    let node = &dag[id];
    let forms = node.opcode.generic().and_then(|it| Some((it, it.without_strictness()?)));
    let (Some((strict, plain)), [chain, operands @ ..]) = (forms, &*node.operands) else {
        return Ok(id);
    };
    // These are legalized by the type that they take, and the others by the type that they give.
    let by_operand =
        matches!(plain, SINT_TO_FP | UINT_TO_FP | LRINT | LLRINT | LROUND | LLROUND | SETCC);
    let typed = operands.first().copied().filter(|_| by_operand).unwrap_or(id.into());
    match hooks.keeps_strict(strict, dag.type_of(typed)) {
        Answer::Yes(()) => return Ok(id),
        Answer::Unknown(unknown) => return Err(unknown),
        Answer::No(_) => {}
    }
    let (chain, new) = (*chain, NewNode::new(plain, &[dag.type_of(id.into())], operands));
    dag.replace_all_uses(id.value(1), chain);
    let mutated = dag.morph(id, new);
    dag.replace_all_uses(id.into(), mutated.into());
    if mutated != id {
        dag.remove_if_dead(id);
    }
    Ok(mutated)
}
