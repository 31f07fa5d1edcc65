//! Builds one instruction of a result, with all that its pattern leaves unsaid: chain, glue,
//! physical registers, extra operands and memory references. In LLVM's table, `OPC_EmitNode`.

use isel_dag::{Flags, Isd, NewNode, NodeId, Payload, Property, Register, Type, Value};
use isel_matcher::Action;
use isel_patterns::{Instruction, Kind, Node, Properties};

use crate::emit::Emitter;

/// An instruction that is ready to be added, or to be what the root turns into.
pub(crate) struct Planned {
    pub node: NewNode,
    pub operands: Vec<Value>,
    /// How many results come before the chain and the glue.
    pub values: u32,
    pub has_chain: bool,
    pub has_glue: bool,
}

impl<'a> Emitter<'_, '_, 'a> {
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
    pub fn continue_from(&mut self, node: NodeId, planned: &Planned) -> Vec<Value> {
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

    pub fn ty(&self, part: Node<'a>, result: usize) -> Type {
        let seen = self.found.dag.type_of(self.found.attempt.root.into());
        part.ty(result).map_or(seen, |ty| self.found.types.resolve(ty, seen))
    }

    pub fn source_has(&self, property: impl Fn(Properties) -> bool) -> bool {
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
            let copy = NewNode::new(Isd::CopyToReg, &[Type::CHAIN, Type::GLUE], &operands);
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
        let recorded = self.found.steps(|action| matches!(action, Action::RecordMemRef));
        let matched = recorded.into_iter().map(|(at, _)| self.found.places[at]);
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
            // A backend names its own strict nodes as LLVM does.
            let is_strict = node.opcode.has(Property::Strict)
                || node.opcode.is_target() && node.opcode.name().contains("::STRICT_");
            is_strict && !node.flags.has("nofpexcept")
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
