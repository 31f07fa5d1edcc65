//! Builds a pattern's result out of the values that its source matched: the `OPC_Emit…` steps
//! of LLVM's table.

use isel_dag::{Isd, NewNode, Opcode, Payload, Register, Type, Value};
use isel_hooks::Unknown;
use isel_matcher::Action;
use isel_patterns::{Kind, Node};
use isel_tablegen::Record;

use crate::matching::Match;

/// A result under construction. Instructions are threaded on one chain and one line of glue in
/// the order in which they are made, operands first.
pub(crate) struct Emitter<'e, 'm, 'a> {
    pub found: &'e mut Match<'m, 'a>,
    pub chain: Option<Value>,
    pub glue: Option<Value>,
    pub unknowns: Vec<Unknown>,
}

impl<'e, 'm, 'a> Emitter<'e, 'm, 'a> {
    pub fn new(found: &'e mut Match<'m, 'a>) -> Self {
        let chain = match found.input_chains.as_slice() {
            [] if found.chained().is_empty() => None,
            [] => Some(found.dag.entry_token().into()),
            [only] => Some(*only),
            several => {
                let bundle = NewNode::new(Isd::TokenFactor, &[Type::CHAIN], several);
                Some(found.dag.add(bundle).into())
            }
        };
        let takers = found.steps(|action| matches!(action, Action::CaptureGlueInput));
        let glue = takers.into_iter().rev().find_map(|(at, _)| {
            let last = found.dag[found.places[at].value.node].operands.last().copied()?;
            (found.dag.type_of(last) == Type::GLUE).then_some(last)
        });
        Self { found, chain, glue, unknowns: Vec::new() }
    }

    /// The values that one node of the result stands for.
    pub fn emit(&mut self, part: Node<'a>) -> Vec<Value> {
        if let Some(name) = part.name() {
            return self.named(part, name);
        }
        match part.kind() {
            Kind::Instruction(instruction) => {
                let planned = self.plan(part, instruction);
                self.add(planned)
            }
            Kind::Transform(xform) => {
                let input = self.emit(part.child(0).expect("a transform has one operand"));
                input.first().map(|&input| self.transform(xform, input)).into_iter().collect()
            }
            _ => {
                let leaf = self.leaf(part);
                vec![self.found.dag.add(leaf).into()]
            }
        }
    }

    fn named(&mut self, part: Node<'a>, name: &str) -> Vec<Value> {
        for at in self.found.fitting_places() {
            let source = self.found.places[at].part;
            if let Some(first) = output_number(source, name) {
                let outputs: Vec<_> =
                    self.outputs(at).into_iter().skip(first).take(part.width()).collect();
                if outputs.len() < part.width()
                    && let Kind::Complex(complex) = source.kind()
                {
                    let why = "it returns true, and leaves a result unset";
                    self.unknowns.push(Unknown::new(complex.function, why, complex.record.span()));
                }
                return outputs;
            }
        }
        let mut places = self.found.places.iter();
        let Some(place) = places.find(|place| place.part.name() == Some(name)) else {
            // The name lies in a part of the DAG that the dump does not show.
            let ty = self.ty(part, 0);
            return self.placeholder(name, &vec![ty; part.width()], &[]);
        };
        let (value, dag) = (place.value, &mut *self.found.dag);
        // A `Constant` would be selected in its turn. A `TargetConstant` is left in the instruction.
        let converted = match dag[value.node].payload {
            Payload::Integer { value: number, .. } if part.is_converted() => {
                NewNode::target_constant(number, dag.type_of(value))
            }
            Payload::Float(number) if part.is_converted() => {
                NewNode::target_float(number, dag.type_of(value))
            }
            _ => return vec![value],
        };
        vec![dag.add(converted).into()]
    }

    /// What the `ComplexPattern` at a place gave back. If that is unknown, a placeholder does,
    /// which keeps the nodes below it alive.
    fn outputs(&mut self, at: usize) -> Vec<Value> {
        if let Some((_, outputs)) = self.found.outputs.iter().find(|(place, _)| *place == at) {
            return outputs.clone();
        }
        let place = self.found.places[at];
        let Kind::Complex(complex) = place.part.kind() else { return vec![] };
        let inputs = match place.parent {
            Some(_) => vec![place.value],
            None => self.found.dag[place.value.node].operands.to_vec(),
        };
        let types = vec![self.found.dag.type_of(place.value); complex.operands.max(1)];
        let function = complex.function.split('<').next().unwrap_or_default();
        self.placeholder(function.trim(), &types, &inputs)
    }

    fn transform(&mut self, xform: Record<'a>, input: Value) -> Value {
        self.found.selector.hooks.transform(xform, self.found.dag, input).unwrap_or_else(
            |unknown| {
                self.unknowns.push(unknown);
                let ty = self.found.dag.type_of(input);
                self.placeholder(xform.name(), &[ty], &[input])[0]
            },
        )
    }

    fn placeholder(&mut self, name: &str, types: &[Type], inputs: &[Value]) -> Vec<Value> {
        let node = self.found.dag.add(NewNode::new(Opcode::placeholder(name), types, inputs));
        (0..types.len() as u32).map(|result| node.value(result)).collect()
    }

    fn leaf(&mut self, part: Node<'a>) -> NewNode {
        let ty = self.ty(part, 0);
        match part.kind() {
            Kind::Int(number) => NewNode::target_constant(number.into(), ty),
            Kind::Register(register) => NewNode::register(Register::physical(register.name()), ty),
            Kind::ZeroReg => NewNode::register(Register::None, ty),
            Kind::SubRegIndex(index) => {
                let indices = self.found.selector.subregister_indices();
                let before = indices.iter().position(|&other| other == index);
                NewNode::target_constant(
                    before.expect("it is a `SubRegIndex`") as i128 + 1,
                    Type::I32,
                )
            }
            Kind::RegisterClass(record) => {
                let backend = self.found.selector.backend;
                if let Some(number) = backend.register_class_number(record) {
                    return NewNode::target_constant(number.into(), Type::I32);
                }
                let class = backend.register_class(record);
                let text = format!("<{}RegClassID>", class.map_or(record, |class| class.record));
                NewNode::leaf(Isd::TargetConstant, Type::I32, Payload::Text(text.into()))
            }
            _ => NewNode::machine("IMPLICIT_DEF", &[ty], &[]),
        }
    }
}

/// If `source` is a `ComplexPattern` that gives `name` to some of its outputs, the first of those.
fn output_number(source: Node<'_>, name: &str) -> Option<usize> {
    match source.kind() {
        Kind::Complex(_) if source.is_leaf() => (source.name() == Some(name)).then_some(0),
        Kind::Complex(_) => {
            let position = source.children().position(|child| child.name() == Some(name))?;
            Some(source.children().take(position).map(Node::width).sum())
        }
        _ => None,
    }
}
