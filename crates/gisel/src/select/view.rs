//! A function seen as a DAG, with a node for each instruction.
//!
//! The trace, the explanations and the drawings all speak of nodes. This graph gives them names
//! and edges, and never changes: it is the MIR that gets rewritten.

use isel_dag::{Dag, NewNode, NodeId, Opcode, Payload, Type, Value};
use isel_mir::{Body, Id};
use rustc_hash::FxHashMap;

pub(super) struct View {
    pub dag: Dag,
    /// For each instruction of the input.
    pub nodes: Vec<NodeId>,
    /// For each of its virtual registers.
    pub values: Vec<Value>,
    /// By [`NodeId::index`]: the instruction, if it is one, and what to call each result.
    origins: Vec<(Option<Id>, Vec<String>)>,
}

impl View {
    pub fn new(body: &Body) -> View {
        let registers = &body.heading().registers;
        let dag = Dag::new(body.heading().name.clone());
        let mut view = View { dag, nodes: Vec::new(), values: Vec::new(), origins: Vec::new() };
        let mut values = vec![None; registers.len()];
        for at in (0..registers.len()).filter(|&at| body.definition(at).is_none()) {
            let new = view.node(body, "input", &[at], &[]).with_span(registers[at].span);
            view.origins.push((None, vec![format!("%{}", registers[at].name)]));
            values[at] = Some(view.dag.add(new).into());
        }
        let mut counts = FxHashMap::<&str, usize>::default();
        for id in 0..body.inputs() {
            let instruction = &body[id];
            let operands: Vec<Value> = instruction.used().filter_map(|at| values[at]).collect();
            let results: Vec<usize> = instruction.defined().collect();
            let new = view.node(body, &instruction.opcode, &results, &operands);
            let node = view.dag.add(new.with_span(instruction.span));
            results.iter().zip(0..).for_each(|(&at, result)| values[at] = Some(node.value(result)));

            // One with no result goes by its opcode and a count: `G_STORE.2`.
            let count = counts.entry(&instruction.opcode).or_default();
            *count += 1;
            let names = results.iter().map(|&at| format!("%{}", registers[at].name));
            let names = names.chain([format!("{}.{count}", instruction.opcode)]);
            view.origins.push((Some(id), names.collect()));
            view.nodes.push(node);
        }
        view.values = values.into_iter().flatten().collect();
        view
    }

    fn node(&self, body: &Body, opcode: &str, results: &[usize], operands: &[Value]) -> NewNode {
        let registers = results.iter().map(|&at| &body.heading().registers[at]);
        let types =
            registers.clone().map(|it| it.ty.map_or(Type::UNTYPED, |ty| ty.as_integers(64)));
        let types: Vec<_> = types.chain(results.is_empty().then_some(Type::CHAIN)).collect();
        // A DAG shares equal nodes, so each is given a text that no other has.
        let names: Vec<_> = registers.map(|it| format!("%{}", it.name)).collect();
        let text = if names.is_empty() { self.origins.len().to_string() } else { names.join(", ") };
        let node = NewNode::new(Opcode::printed_as(opcode, opcode), &types, operands);
        node.with_payload(Payload::Text(format!("<{text}>").into()))
    }

    pub fn instruction(&self, node: NodeId) -> Option<Id> {
        self.origins[node.index()].0
    }

    pub fn name(&self, value: Value) -> &str {
        let names = &self.origins[value.node.index()].1;
        names.get(value.result as usize).unwrap_or(&names[0])
    }
}
