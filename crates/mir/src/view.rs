//! A function seen as a DAG, with a node for each instruction.
//!
//! The trace, the explanations and the drawings all speak of nodes. This graph gives them names
//! and edges, and never changes: it is the MIR that gets rewritten.

use std::sync::Arc;

use isel_dag::{Caption, Dag, NewNode, NodeId, Opcode, Payload, Type, Value};
use rustc_hash::FxHashMap;

use crate::{Body, Function, Id, Instruction};

/// The graph of a function, and which node stands for what.
pub struct View {
    /// It has no root.
    pub dag: Dag,
    /// For each instruction of the input.
    pub nodes: Vec<NodeId>,
    /// For each of its virtual registers.
    pub values: Vec<Value>,
    /// By [`NodeId::index`]: the instruction, if it is one, and what to call each result.
    origins: Vec<(Option<Id>, Vec<String>)>,
}

impl Function {
    /// It as a graph, to be drawn.
    pub fn graph(&self) -> Dag {
        // The register of an instruction that was folded away is still declared, but is no input.
        let body = Body::new(self.clone());
        View::with_registers(&body, &|register| body.use_count(register) > 0).dag
    }
}

impl View {
    /// The graph of the instructions that `body` began with.
    pub fn new(body: &Body) -> View {
        View::with_registers(body, &|_| true)
    }

    /// A register that nothing defines gets a node only if it is `wanted`.
    fn with_registers(body: &Body, wanted: &dyn Fn(usize) -> bool) -> View {
        let function = body.heading();
        let dag = Dag::new(function.name.clone());
        let mut view = View { dag, nodes: Vec::new(), values: Vec::new(), origins: Vec::new() };
        let mut values = vec![None; function.registers.len()];
        for at in (0..values.len()).filter(|&at| body.definition(at).is_none() && wanted(at)) {
            let span = function.registers[at].span;
            let input = Instruction { opcode: "input".into(), span, ..Instruction::default() };
            values[at] = Some(view.add(function, None, &input, &[at], &[], 0).into());
        }
        let mut counts = FxHashMap::<&str, usize>::default();
        for id in 0..body.inputs() {
            let instruction = &body[id];
            let operands: Vec<Value> = instruction.used().filter_map(|at| values[at]).collect();
            let results: Vec<usize> = instruction.defined().collect();
            let count = counts.entry(&instruction.opcode).or_default();
            *count += usize::from(results.is_empty());
            let node = view.add(function, Some(id), instruction, &results, &operands, *count);
            results.iter().zip(0..).for_each(|(&at, result)| values[at] = Some(node.value(result)));
            view.nodes.push(node);
        }
        view.values = values.into_iter().flatten().collect();
        view
    }

    /// An instruction with no result goes by its opcode and `count`: `G_STORE.2`.
    fn add(
        &mut self,
        function: &Function,
        id: Option<Id>,
        instruction: &Instruction,
        results: &[usize],
        operands: &[Value],
        count: usize,
    ) -> NodeId {
        let Instruction { opcode, span, .. } = instruction;
        let registers = results.iter().map(|&at| &function.registers[at]);
        let mut names: Vec<_> = registers.clone().map(|it| format!("%{}", it.name)).collect();
        let mut types: Vec<_> = registers
            .clone()
            .map(|it| it.ty.map_or(Type::UNTYPED, |ty| ty.as_integers(64)))
            .collect();
        if results.is_empty() {
            names.push(format!("{opcode}.{count}"));
            types.push(Type::CHAIN);
        }
        let others = instruction
            .operands
            .iter()
            .filter(|it| it.virtual_register().is_none() && !it.is_implicit());
        let caption = Caption {
            name: names[0].clone(),
            ty: registers.filter_map(|it| Some(it.ty?.to_string())).collect::<Vec<_>>().join(", "),
            note: others.map(|it| function.operand_text(it)).collect::<Vec<_>>().join(", "),
            line: function.instruction_text(instruction),
        };
        self.origins.push((id, names));
        let node = NewNode::new(Opcode::node(opcode), &types, operands);
        self.dag.add(node.with_span(*span).with_payload(Payload::Instruction(Arc::new(caption))))
    }

    /// The instruction that a node stands for. A register that nothing defines has none.
    pub fn instruction(&self, node: NodeId) -> Option<Id> {
        self.origins[node.index()].0
    }

    /// What to call a value: `%3`.
    pub fn name(&self, value: Value) -> &str {
        let names = &self.origins[value.node.index()].1;
        names.get(value.result as usize).unwrap_or(&names[0])
    }
}
