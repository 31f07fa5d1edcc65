//! Builds a pattern's result out of the values that its source matched.

use isel_cxx::Unknown;
use isel_dag::{Flags, NewNode, Opcode, Payload, Register, Type, Value};
use isel_patterns::{Instruction, Kind, Node, Properties};
use isel_tablegen::Record;

use crate::matcher::Match;

/// How the name of a node begins if it stands for the result of C++ that was not evaluated.
pub const PLACEHOLDER: &str = "UNKNOWN_";

/// A result under construction. Instructions are threaded on one chain and one line of glue in
/// the order in which they are made, operands first.
pub(crate) struct Emitter<'e, 'm, 'a> {
    pub found: &'e mut Match<'m, 'a>,
    pub chain: Option<Value>,
    pub glue: Option<Value>,
    pub unknowns: Vec<Unknown>,
}

/// An instruction that is ready to be added, or to be what the root turns into.
pub(crate) struct Planned {
    pub node: NewNode,
    pub operands: Vec<Value>,
    /// How many results come before the chain and the glue.
    pub values: u32,
    pub has_chain: bool,
    pub has_glue: bool,
}

impl<'e, 'm, 'a> Emitter<'e, 'm, 'a> {
    pub fn new(found: &'e mut Match<'m, 'a>) -> Self {
        let chain = match found.input_chains.as_slice() {
            [] if found.chained().is_empty() => None,
            [] => Some(found.dag.entry_token().into()),
            [only] => Some(*only),
            several => {
                let bundle =
                    NewNode::new(Opcode::node("ISD::TokenFactor"), &[Type::CHAIN], several);
                Some(found.dag.add(bundle).into())
            }
        };
        let glue = found.fitting_places().into_iter().rev().find_map(|at| {
            let place = found.places[at];
            let properties = place.part.properties();
            let last = found.dag[place.value.node].operands.last().copied()?;
            let takes_glue = properties.in_glue || properties.opt_in_glue;
            (takes_glue && found.dag.type_of(last) == Type::GLUE).then_some(last)
        });
        Self { found, chain, glue, unknowns: Vec::new() }
    }

    // ANCHOR: emit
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
                let input = part.child(0).map(|child| self.emit(child)).unwrap_or_default();
                input.first().map(|&input| self.transform(xform, input)).into_iter().collect()
            }
            _ => {
                let leaf = self.leaf(part);
                vec![self.found.dag.add(leaf).into()]
            }
        }
    }
    // ANCHOR_END: emit

    fn named(&mut self, part: Node<'a>, name: &str) -> Vec<Value> {
        for at in self.found.fitting_places() {
            let source = self.found.places[at].part;
            if let Some(first) = output_number(source, name) {
                return self.outputs(at).into_iter().skip(first).take(part.width()).collect();
            }
        }
        let mut places = self.found.places.iter();
        let Some(place) = places.find(|place| place.part.name() == Some(name)) else {
            // The name lies in a part of the DAG that the dump does not show.
            let ty = self.ty(part, 0);
            return self.placeholder(name, &vec![ty; part.width()], &[]);
        };
        let (value, dag) = (place.value, &mut *self.found.dag);
        // ANCHOR: convert
        // A `Constant` would be selected in its turn. A `TargetConstant` is left in the instruction.
        let is_immediate =
            !part.is_leaf() && part.record().is_some_and(|it| matches!(it.name(), "imm" | "fpimm"));
        let converted = match dag[value.node].payload {
            Payload::Integer { value: number, .. } if is_immediate => {
                NewNode::target_constant(number, dag.type_of(value))
            }
            Payload::Float(number) if is_immediate => {
                NewNode::target_float(number, dag.type_of(value))
            }
            _ => return vec![value],
        };
        vec![dag.add(converted).into()]
        // ANCHOR_END: convert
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
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let node =
            self.found.dag.add(NewNode::machine(&format!("{PLACEHOLDER}{name}"), types, inputs));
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
                let number =
                    indices.iter().position(|&other| other == index).map_or(0, |it| it + 1);
                NewNode::target_constant(number as i128, Type::I32)
            }
            // Its number depends on classes that LLVM makes up, and its name says more anyway.
            Kind::RegisterClass(record) => {
                let class = self.found.selector.backend.register_class(record);
                let text = format!("<{}RegClassID>", class.map_or(record, |class| class.record));
                NewNode::leaf("ISD::TargetConstant", Type::I32, Payload::Text(text.into()))
            }
            _ => NewNode::machine("IMPLICIT_DEF", &[ty], &[]),
        }
    }

    // ANCHOR: plan
    /// Emits an instruction's operands, and works out the node that it will be.
    pub fn plan(&mut self, part: Node<'a>, instruction: &Instruction<'a>) -> Planned {
        let is_root = part.index() == 0;
        let mut operands = Vec::new();
        for argument in part.arguments().into_iter().flat_map(|argument| argument.nodes) {
            let is_nested = matches!(argument.kind(), Kind::Instruction(_));
            let values = self.emit(argument);
            operands.extend(values.into_iter().take(if is_nested { 1 } else { usize::MAX }));
        }
        let mut types: Vec<Type> = (0..part.results()).map(|n| self.ty(part, n)).collect();
        let mut takes_glue = false;
        if is_root {
            takes_glue =
                self.copy_to_registers() | self.source_has(|it| it.in_glue || it.opt_in_glue);
            operands.extend(self.variadic_operands());
            types.extend(self.implicit_results(instruction));
        }
        let values = types.len() as u32;

        // A source has its chain first. An instruction has it last, but for the glue.
        let has_chain = self.source_has(|it| it.has_chain) && needs_chain(instruction, is_root);
        if has_chain {
            operands.push(self.chain());
            types.push(Type::CHAIN);
        }
        operands.extend(self.glue.filter(|_| takes_glue));
        let has_glue = is_root && self.source_has(|it| it.out_glue);
        types.extend(has_glue.then_some(Type::GLUE));
        // ANCHOR_END: plan

        if types.is_empty() {
            types.push(Type::CHAIN);
        }
        let node = NewNode::machine(instruction.record.name(), &types, &operands)
            .with_payload(self.memory_references(instruction, is_root))
            .with_flags(self.exception_flag(instruction));
        Planned { node, operands, values, has_chain, has_glue }
    }

    /// Adds an instruction, and gives its results.
    pub fn add(&mut self, planned: Planned) -> Vec<Value> {
        let node = self.found.dag.add(planned.node.clone());
        self.continue_from(node, &planned)
    }

    /// Moves the chain and the glue on to those of a new instruction, and gives its other results.
    pub fn continue_from(&mut self, node: isel_dag::NodeId, planned: &Planned) -> Vec<Value> {
        if planned.has_chain {
            self.chain = Some(node.value(planned.values));
        }
        if planned.has_glue {
            self.glue = Some(node.value(planned.values + u32::from(planned.has_chain)));
        }
        (0..planned.values).map(|result| node.value(result)).collect()
    }

    fn chain(&mut self) -> Value {
        self.chain.unwrap_or_else(|| self.found.dag.entry_token().into())
    }

    fn ty(&self, part: Node<'a>, result: usize) -> Type {
        let seen = self.found.dag.type_of(self.found.attempt.root.into());
        part.ty(result).map_or(seen, |ty| self.found.types.resolve(ty, seen))
    }

    fn source_has(&self, property: impl Fn(Properties) -> bool) -> bool {
        self.found.pattern().source().walk().any(|part| property(part.properties()))
    }

    /// A physical register in a source matches any value, which is then copied into the register
    /// just before the instruction. Says whether there was one.
    fn copy_to_registers(&mut self) -> bool {
        let mut copied = false;
        for at in self.found.fitting_places() {
            let place = self.found.places[at];
            let Kind::Register(register) = place.part.kind() else { continue };
            let ty = self.found.dag.type_of(place.value);
            let register = NewNode::register(Register::physical(register.name()), ty);
            let mut operands = vec![self.chain(), self.found.dag.add(register).into(), place.value];
            operands.extend(self.glue);
            let copy =
                NewNode::new(Opcode::node("ISD::CopyToReg"), &[Type::CHAIN, Type::GLUE], &operands);
            let copy = self.found.dag.add(copy);
            (self.chain, self.glue, copied) = (Some(copy.value(0)), Some(copy.value(1)), true);
        }
        copied
    }

    /// The operands of an `SDNPVariadic` root that its pattern does not mention.
    fn variadic_operands(&self) -> Vec<Value> {
        let (source, dag) = (self.found.pattern().source(), &*self.found.dag);
        if !source.properties().variadic {
            return vec![];
        }
        let fixed = source.children().len() + usize::from(source.properties().has_chain);
        let rest = dag[self.found.attempt.root].operands.iter().copied().skip(fixed);
        rest.take_while(|&value| dag.type_of(value) != Type::GLUE).collect()
    }

    /// The types of the registers that the pattern sets, beyond the one that is a result already.
    fn implicit_results(&self, instruction: &Instruction<'a>) -> Vec<Type> {
        let pattern = self.found.pattern();
        let registers =
            pattern.implicit_defs().iter().filter(|&&it| Some(it) != instruction.implicit_result);
        let types =
            registers.map(|&it| pattern.backend().register_type(it, pattern.mode())?.dag_type);
        types.map(|ty| ty.unwrap_or(Type::UNTYPED)).collect()
    }

    /// The matched accesses go to the one instruction that touches memory, or else to the root.
    fn memory_references(&self, instruction: &Instruction<'a>, is_root: bool) -> Payload {
        let touches = |it: &Instruction<'_>| it.flags.may_load || it.flags.may_store;
        let result = self.found.pattern().result().walk();
        let accessors =
            result.filter(|it| matches!(it.kind(), Kind::Instruction(it) if touches(it))).count();
        if !is_root && accessors != 1 {
            return Payload::None;
        }
        let places = self.found.fitting_places().into_iter().map(|at| self.found.places[at]);
        let matched =
            places.filter(|place| !place.part.is_leaf() && place.part.properties().mem_operand);
        let accesses = matched.flat_map(|place| self.found.dag[place.value.node].mem_operands());
        let flags = instruction.flags;
        let own: Vec<_> = accesses
            .filter(
                |access| {
                    if access.load { flags.may_load } else { flags.may_store || !access.store }
                },
            )
            .cloned()
            .collect();
        if own.is_empty() { Payload::None } else { Payload::MemRefs(own) }
    }

    /// Only a strict operation cares about floating-point exceptions.
    fn exception_flag(&self, instruction: &Instruction<'a>) -> Flags {
        let cares = |(_, value): &(usize, Value)| {
            let node = &self.found.dag[value.node];
            node.opcode.name().contains("::STRICT_") && !node.flags.has("nofpexcept")
        };
        let may_raise = instruction.record.bit("mayRaiseFPException") == Some(true);
        let flag = Flags::named("nofpexcept")
            .filter(|_| may_raise && !self.found.chained().iter().any(cares));
        flag.unwrap_or(Flags::NONE)
    }
}

// ANCHOR: needs-chain
/// Whether an instruction gets a chain, given that the source has one.
fn needs_chain(instruction: &Instruction<'_>, is_root: bool) -> bool {
    let flags = instruction.flags;
    flags.has_chain.unwrap_or(is_root)
        || flags.may_load
        || flags.may_store
        || flags.has_side_effects
        || flags.has_ctrl_dep
        || flags.can_fold_as_load
}
// ANCHOR_END: needs-chain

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
