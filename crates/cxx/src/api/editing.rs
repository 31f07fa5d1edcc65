//! `SelectionDAG`: changing the nodes that are there, and the list that they are kept in.

use isel_dag::{Isd, NodeId, Opcode, Payload, Value};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{Family, Outcome, Singleton, Val, because};

impl Evaluator<'_, '_> {
    /// Runs `work`, which edits. If that fails, so does the question, though nobody reads the result.
    pub(super) fn edit(&mut self, work: impl FnOnce(&mut Self) -> Modelled) -> Modelled {
        work(self).map_err(|why| self.failed_edit.insert(self.locate(why)).clone())
    }

    pub(super) fn editing_method(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match call.parts() {
            ("getRoot", []) => Val::Value(self.dag()?.root()),
            ("getEntryNode", []) => match self
                .dag()?
                .listed_after(None)
                .filter(|&it| self.dag().is_ok_and(|dag| dag[it].is(Isd::EntryToken)))
            {
                Some(entry) => entry.value(0).into(),
                None => self.dag_mut()?.entry_token().value(0).into(),
            },
            ("allnodes", []) => Singleton::Nodes.into(),
            ("allnodes_begin", []) => Val::Position(self.dag()?.listed_after(None)),
            ("allnodes_end", []) => Val::Position(None),
            ("allnodes_size", []) => self.dag()?.nodes().count().into(),
            // For the model's `HandleSDNode`.
            ("moment", []) => self.dag()?.moment().into(),
            ("follow", [value, moment]) => {
                self.dag()?.follow(self.value(value)?, moment.unsigned()? as usize).into()
            }
            ("salvageDebugInfo" | "transferDbgValues" | "copyExtraInfo", _) => Val::Void,
            _ => return self.edit(|evaluator| evaluator.change(call)),
        }))
    }

    /// A node that is to be changed or selected.
    pub(super) fn live_node(&self, val: &Val) -> Outcome<NodeId> {
        let id = self.node_id(val)?;
        if self.dag()?.is_deleted(id) {
            Err(because("this uses a node that has been deleted"))
        } else {
            Ok(id)
        }
    }

    /// A node that is to be deleted.
    fn unused_node(&self, val: &Val) -> Outcome<NodeId> {
        let id = self.node_id(val)?;
        if self.dag()?.uses(id).is_empty() {
            Ok(id)
        } else {
            Err(because("this deletes a node that still has users"))
        }
    }

    fn change(&mut self, call: &Call<'_>) -> Modelled {
        match call.parts() {
            ("setRoot", [root]) => {
                let root = self.result(root)?;
                if self.dag()?.root() != Some(root) {
                    self.dag_mut()?.set_root(root);
                }
            }
            ("ReplaceAllUsesWith" | "ReplaceAllUsesOfValueWith", [from, to]) => {
                let pairs = self.replacements(from, to)?;
                self.replace(&pairs)?;
            }
            ("ReplaceAllUsesOfValuesWith", [from, to, count]) => {
                let mut values = |list| {
                    self.elements(std::slice::from_ref(list))?
                        .iter()
                        .map(|it| self.value(it))
                        .collect::<Outcome<Vec<_>>>()
                };
                let pairs =
                    values(from)?.into_iter().zip(values(to)?).take(count.unsigned()? as usize);
                self.replace(&pairs.collect::<Vec<_>>())?;
            }
            ("RemoveDeadNode", [node]) => {
                let id = self.unused_node(node)?;
                self.dag_mut()?.remove_if_dead(id);
            }
            ("DeleteNode", [node]) => {
                let id = self.live_node(node).and(self.unused_node(node))?;
                self.dag_mut()?.remove_alone(id);
            }
            ("RemoveDeadNodes", []) => self.remove_dead_nodes()?,
            ("RemoveDeadNodes", [list]) => {
                for node in self.elements(std::slice::from_ref(list))? {
                    let id = self.node_id(&node)?;
                    self.dag_mut()?.remove_if_dead(id);
                }
            }
            ("AssignTopologicalOrder", []) => {
                return Ok(Some((self.dag_mut()?.sort_topologically().len() as u32).into()));
            }
            ("RepositionNode", [Val::Position(next), node]) => {
                let id = self.live_node(node)?;
                if let Some(next) = next {
                    self.live_node(&(*next).into())?;
                }
                self.dag_mut()?.reposition(id, *next);
            }
            ("setNodeMemRefs", [node, accesses]) => {
                let all = if let Val::List(list) = accesses {
                    list.values()
                } else {
                    vec![accesses.clone()]
                };
                let access = |val: Val| {
                    if let Val::Access(it) = val {
                        Ok(it)
                    } else {
                        Err(val.not_a("a memory operand"))
                    }
                };
                let (id, all) =
                    (self.live_node(node)?, all.into_iter().map(access).collect::<Outcome<_>>()?);
                self.dag_mut()?.set_payload(id, Payload::MemRefs(all));
            }
            ("UpdateNodeOperands", [node, operands @ ..]) => {
                let (id, operands) = (self.live_node(node)?, self.parts(operands)?.operands);
                if *self.node(id)?.operands == *operands {
                    return Ok(Some(id.into()));
                }
                self.note_edit();
                return Ok(Some(self.dag_mut()?.set_operands(id, &operands).into()));
            }
            ("SelectNodeTo" | "MorphNodeTo", [node, opcode, rest @ ..]) => {
                return self
                    .morph(node, opcode, rest, call.name == "SelectNodeTo")
                    .map(|id| Some(id.into()));
            }
            _ => return Ok(None),
        }
        Ok(Some(Val::Void))
    }

    fn remove_dead_nodes(&mut self) -> Outcome<()> {
        self.spend(self.dag()?.id_limit() / 16)?;
        self.dag_mut()?.remove_dead_nodes();
        Ok(())
    }

    /// What `ReplaceAllUsesWith` is to do, for a value, for a node, or for a node and an array.
    pub(super) fn replacements(&mut self, from: &Val, to: &Val) -> Outcome<Vec<(Value, Value)>> {
        let Val::Node(from) = *from else { return Ok(vec![(self.value(from)?, self.result(to)?)]) };
        let results = (0..self.dag()?[from].types.len() as u32).map(|result| from.value(result));
        let used: Vec<_> = results
            .filter(|&it| {
                self.dag().is_ok_and(|dag| dag.use_count(it) > 0 || dag.root() == Some(it))
            })
            .collect();
        let counterpart = |old: Value| match to {
            Val::List(values) => self.result(
                &values
                    .cell(old.result as usize)
                    .ok_or_else(|| because("the array is too short"))?
                    .get(),
            ),
            Val::Pointer(only) => self.result(&only.get()),
            _ => self.result(&self.node_id(to)?.value(old.result).into()),
        };
        used.into_iter().map(|old| Ok((old, counterpart(old)?))).collect()
    }

    pub(super) fn replace(&mut self, pairs: &[(Value, Value)]) -> Outcome<()> {
        let dag = self.dag()?;
        if pairs
            .iter()
            .any(|(from, to)| from.node != to.node && dag[to.node].operands.contains(from))
        {
            return Err(because(
                "the replacement uses the value that it replaces, which makes a cycle",
            ));
        }
        self.note_edit();
        self.dag_mut()?.replace(pairs);
        Ok(())
    }

    fn morph(&mut self, node: &Val, opcode: &Val, rest: &[Val], selects: bool) -> Outcome<NodeId> {
        let (id, parts) = (self.live_node(node)?, self.parts(rest)?);
        let old = self.node(id)?.clone();
        let opcode = match selects {
            true => Opcode::machine(&self.named(Family::Instruction, opcode)?),
            false if *self.named(Family::Node, opcode)? == *old.opcode.name() => old.opcode.clone(),
            false => self.opcode(opcode, &parts.operands)?,
        };
        // It stays an object of the class that it was, so a load is still a load.
        let payload = if opcode.is_machine() { Payload::None } else { old.payload };
        let (new, order_id) =
            (self.new_node(opcode, &parts)?.with_payload(payload), self.dag()?.order_id(id));
        self.note_edit();
        let morphed = self.dag_mut()?.morph(id, new);
        if !selects {
            self.dag_mut()?.set_order_id(id, order_id);
        } else if morphed != id {
            let pairs = self.replacements(&id.into(), &morphed.into())?;
            self.replace(&pairs)?;
            self.dag_mut()?.remove_if_dead(id);
        }
        Ok(morphed)
    }

    /// The setters of `SDNode`.
    pub(super) fn edit_node(&mut self, id: NodeId, call: &Call<'_>) -> Modelled {
        let old = self.dag()?[self.live_node(&id.into())?].flags;
        match call.parts() {
            ("setNodeId", [number]) => self.dag_mut()?.set_order_id(id, number.number()? as i32),
            ("setFlags", [Val::Flags(flags)]) => self.dag_mut()?.set_flags(id, *flags),
            ("dropFlags", [Val::Flags(flags)]) => {
                self.dag_mut()?.set_flags(id, old.without(*flags))
            }
            _ => return Err(call.arguments[0].not_a("flags")),
        }
        Ok(Some(Val::Void))
    }
}
