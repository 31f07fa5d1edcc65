//! What a backend's selector inherits from `SelectionDAGISel`, and `SelectCode`, which TableGen writes.

use isel_dag::{Isd, NodeId};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::value::{Outcome, Singleton, Val, because};

impl Evaluator<'_, '_> {
    pub(super) fn selector_method(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match call.parts() {
            ("ReplaceUses" | "ReplaceNode", [from, to]) => {
                return self.edit(|evaluator| {
                    let pairs = evaluator.replacements(from, to)?;
                    evaluator.replace(&pairs)?;
                    if call.name == "ReplaceNode" {
                        let id = evaluator.node_id(from)?;
                        evaluator.dag_mut()?.remove_if_dead(id);
                    }
                    Ok(Some(Val::Void))
                });
            }
            ("ReplaceUses", [_, _, _]) => {
                return self.editing_method(&Call { name: "ReplaceAllUsesOfValuesWith", ..*call });
            }
            ("SelectCode", [node]) => {
                return self
                    .edit(|it| it.live_node(node).and_then(|id| it.select_code(id)).map(Some));
            }
            ("IsLegalToFold", [value, user, root, level, ..]) => {
                let (value, user, root) =
                    (self.node_id(value)?, self.node_id(user)?, self.node_id(root)?);
                let cycle =
                    self.dag()?.other_way_down(root, user, value, Val::flag(call.arguments, 4)?);
                (level.number()? != 0 && cycle.is_none()).into()
            }
            _ => return Ok(None),
        }))
    }

    fn select_code(&mut self, id: NodeId) -> Outcome {
        use Isd::*;
        if let Some(
            INLINEASM
            | INLINEASM_BR
            | READ_REGISTER
            | WRITE_REGISTER
            | STACKMAP
            | PATCHPOINT
            | JUMP_TABLE_DEBUG_INFO,
        ) = self.dag()?[id].opcode.generic()
        {
            let done = self.method(
                &Singleton::Selector.into(),
                &"selectWithoutTable".into(),
                &[],
                &[id.into()],
            )?;
            if done.is_some_and(|it| it.truth() == Some(true)) {
                return Ok(Val::Void);
            }
        }
        let (Some(handover), Graph::Mutable(dag)) = (&mut self.handover, &mut self.graph) else {
            return Err(because("`SelectCode` is called outside `Select`"));
        };
        if handover.node == Some(id) && !dag.is_edited_since(handover.start) {
            handover.is_left = true;
            return Ok(Val::Void);
        }
        if let Err(unknown) =
            self.context.with_budget(crate::limits::STEPS, || handover.table.select_code(dag, id))
        {
            let why = because(&unknown.why);
            handover.unknown = Some(unknown);
            return Err(why);
        }
        self.note_edit();
        Ok(Val::Void)
    }
}
