//! Builds a part of a source as a DAG, so that the C++ of a predicate on it can be asked.
//!
//! Its leaves are registers, or constants if their values are given: whatever LLVM could work out
//! about the operands' bits is then known. Its root has one user, which needs every bit.

use std::sync::Arc;

use isel_dag::{
    CondCode, Dag, Flags, Isd, MemOperand, Memory, NewNode, Ordering, Payload, Register, Type,
    Value, sign_extend,
};
use isel_hooks::{Hooks, Unknown};
use isel_meaning::Access;
use isel_patterns::{Kind, Node, Predicate};

use crate::probe::{decided, is_immediate, use_whole};

/// As well aligned as any predicate could ask.
pub(super) const BEST_ALIGNMENT: u64 = 256;

pub(super) struct Graph<'g> {
    dag: Dag,
    /// The value for each node of the source, by its index. The root's is last.
    made: Vec<(usize, Value)>,
    values: &'g [(usize, u128)],
    root: usize,
    flags: Flags,
    access: Option<(Access, u64)>,
}

/// A value that nothing is known of: a copy from virtual register `number`.
pub(super) fn register(dag: &mut Dag, number: u32, ty: Type) -> Value {
    let register = dag.add(NewNode::register(Register::Virtual(number), ty));
    let operands = [dag.entry_token().into(), register.into()];
    dag.add(NewNode::new(Isd::CopyFromReg, &[ty, Type::CHAIN], &operands)).into()
}

/// The memory operand of an ordinary access.
pub(super) fn memory(opcode: Isd, (access, alignment): (Access, u64), ty: Type) -> Payload {
    let Access { memory_type, extension, indexing } = access;
    let is_store = matches!(opcode, Isd::STORE | Isd::ATOMIC_STORE);
    let mut operand = MemOperand::default();
    (operand.load, operand.store, operand.align) = (!is_store, is_store, Some(alignment));
    operand.bits = memory_type.bits().map(u64::from);
    operand.ordering = opcode.has(isel_dag::Property::Atomic).then_some(Ordering::Monotonic);
    let mut memory = Memory::plain(Arc::new(operand));
    (memory.memory_type, memory.extension, memory.indexing) =
        (Some(memory_type), extension, indexing);
    memory.truncating = is_store && memory_type != ty;
    Payload::Memory(Arc::new(memory))
}

impl<'g> Graph<'g> {
    /// With these flags on its root.
    pub fn new(root: Node<'_>, flags: Flags) -> Self {
        Self::build(root, &[], flags, None)
    }

    /// With this memory operand on its root.
    pub fn of_access(root: Node<'_>, access: Access, alignment: u64) -> Self {
        Self::build(root, &[], Flags::NONE, Some((access, alignment)))
    }

    /// With the values of its nodes, by their indices, and every flag that is true of them.
    pub fn with_values(root: Node<'_>, values: &'g [(usize, u128)]) -> Self {
        Self::build(root, values, Flags::NONE, None)
    }

    fn build(
        root: Node<'_>,
        values: &'g [(usize, u128)],
        flags: Flags,
        access: Option<(Access, u64)>,
    ) -> Self {
        let mut graph =
            Self { dag: Dag::new(""), made: vec![], values, root: root.index(), flags, access };
        let value = graph.add(root);
        match root.results() {
            0 => graph.dag.set_root(value),
            _ => drop(use_whole(&mut graph.dag, value)),
        }
        graph
    }

    /// Whether a predicate of the root holds.
    pub fn ask(&self, hooks: &dyn Hooks, test: Predicate<'_>) -> Result<bool, Unknown> {
        let made = |index| self.made.iter().find(|made| made.0 == index).map(|made| made.1);
        let operands: Vec<_> =
            test.operands().into_iter().filter_map(|it| made(it.index())).collect();
        let root = made(self.root).expect("the root was added");
        Ok(decided(hooks.predicate(test.fragment(), &self.dag, root, &operands))?.is_some())
    }

    fn value(&self, node: Node<'_>) -> Option<u128> {
        self.values.iter().find(|known| known.0 == node.index()).map(|known| known.1)
    }

    fn add(&mut self, node: Node<'_>) -> Value {
        let type_of = |result| node.ty(result).and_then(|ty| ty.dag_type).unwrap_or(Type::I64);
        let (ty, index) = (type_of(0), node.index());
        let same =
            node.same_as().and_then(|first| self.made.iter().find(|it| it.0 == first.index()));
        let value = match (same, node.kind(), self.value(node)) {
            (Some(same), ..) => same.1,
            (_, Kind::CondCode(code), _) if CondCode::named(code.name()).is_some() => self
                .dag
                .add(NewNode::cond_code(CondCode::named(code.name()).expect("it was")))
                .into(),
            (_, Kind::ValueType(named), _) if node.name().is_none() => {
                self.dag.add(NewNode::value_type(Type::named(named.name()))).into()
            }
            (_, Kind::Int(value), _) => self.dag.add(NewNode::constant(value.into(), ty)).into(),
            (_, Kind::Operator(_), _) if node.children().len() > 0 => self.operator(node, &type_of),
            (.., Some(bits)) => {
                let value = sign_extend(bits, ty.bits().unwrap_or(64));
                self.dag.add(NewNode::constant(value, ty)).into()
            }
            _ if is_immediate(node) => self.dag.add(NewNode::constant(1, ty)).into(),
            _ => register(&mut self.dag, index as u32 + 1, ty),
        };
        self.made.push((index, value));
        value
    }

    fn operator(&mut self, node: Node<'_>, type_of: &dyn Fn(usize) -> Type) -> Value {
        let Kind::Operator(operator) = node.kind() else { unreachable!("`add` has looked") };
        let chain = node.properties().has_chain.then(|| Value::from(self.dag.entry_token()));
        let children: Vec<_> = node.children().map(|child| self.add(child)).collect();
        let mut operands: Vec<_> = chain.into_iter().chain(children.iter().copied()).collect();
        let types: Vec<_> =
            (0..node.results()).map(type_of).chain(chain.map(|_| Type::CHAIN)).collect();
        let types = if types.is_empty() { vec![Type::GLUE] } else { types };
        let is_root = node.index() == self.root;
        let mut payload = Payload::None;
        if let Some(opcode @ (Isd::LOAD | Isd::STORE | Isd::ATOMIC_LOAD | Isd::ATOMIC_STORE)) =
            node.generic()
        {
            let is_store = matches!(opcode, Isd::STORE | Isd::ATOMIC_STORE);
            let ty = if is_store { self.dag.type_of(children[0]) } else { types[0] };
            payload = memory(
                opcode,
                self.access.filter(|_| is_root).unwrap_or((Access::plain(ty), BEST_ALIGNMENT)),
                ty,
            );
            // An access that is not indexed has `undef` for its offset.
            if opcode.operand_count().is_some_and(|count| count > operands.len()) {
                operands.push(self.dag.add(NewNode::new(Isd::UNDEF, &[Type::I64], &[])).into());
            }
        }
        let flags =
            if is_root { self.flags } else { Flags::NONE } | self.true_flags(node, types[0]);
        let new = NewNode::new(operator.opcode, &types, &operands);
        self.dag.add(new.with_payload(payload).with_flags(flags)).into()
    }

    /// The promises that happen to be true of a node's operands.
    fn true_flags(&self, node: Node<'_>, ty: Type) -> Flags {
        let values: Option<Vec<_>> =
            node.children().chain([node]).map(|it| self.value(it)).collect();
        let (Some(&[a, b, result]), Some(width)) = (values.as_deref(), ty.bits()) else {
            return Flags::NONE;
        };
        let (sa, sb) = (sign_extend(a, width), sign_extend(b, width));
        let (signed, unsigned) = match node.generic() {
            Some(Isd::ADD) => (sa.checked_add(sb), a.checked_add(b)),
            Some(Isd::SUB) => (sa.checked_sub(sb), a.checked_sub(b)),
            Some(Isd::MUL) => (sa.checked_mul(sb), a.checked_mul(b)),
            _ => (None, None),
        };
        let is_exact = b < width.into() && a.trailing_zeros() >= b as u32;
        let promises = [
            ("disjoint", node.generic() == Some(Isd::OR) && a & b == 0),
            ("exact", matches!(node.generic(), Some(Isd::SRL | Isd::SRA)) && is_exact),
            ("nsw", signed == Some(sign_extend(result, width))),
            ("nuw", unsigned == Some(result)),
        ];
        let kept =
            promises.into_iter().filter_map(|(word, holds)| Flags::named(word).filter(|_| holds));
        kept.fold(Flags::NONE, |all, flag| all | flag)
    }
}
