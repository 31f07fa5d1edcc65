//! Evaluates a DAG, before selection or after it.
//!
//! Nodes are applied operands first. A chain is an operand like any other, so accesses happen in
//! an order that the chains allow.

use isel_dag::{Dag, Isd, NodeId, Payload, Register, Type};
use isel_term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Evaluated;
use crate::behaviour::{Action, Behaviour};
use crate::evaluator::Evaluator;
use crate::nodes::Access;
use crate::value::{Form, Lane, Value, modelled};

/// Which of a node's operands is evaluated first. Code that is right is right in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Order {
    LeftFirst,
    RightFirst,
}

/// The alignment that a stack slot is taken to have, as a power of two.
const SLOT_ALIGNMENT: i128 = 4;

/// Bytes that a node reads or writes.
struct Touched {
    node: NodeId,
    address: Term,
    bytes: u32,
    is_store: bool,
}

struct Walk<'w, 'e> {
    evaluator: &'w Evaluator<'e>,
    dag: &'w Dag,
    /// The results of each node, without its chain and glue.
    values: FxHashMap<NodeId, Vec<Value>>,
    touched: Vec<Touched>,
}

fn is_data(ty: Type) -> bool {
    ty != Type::CHAIN && ty != Type::GLUE
}

/// Whether a node is chained and glued into a sequence, and none of its values is used.
fn is_only_a_link(dag: &Dag, id: NodeId) -> bool {
    let types = &dag[id].types;
    let is_used = |(result, &ty): (u32, &Type)| is_data(ty) && dag.use_count(id.value(result)) > 0;
    types.contains(&Type::CHAIN) && types.contains(&Type::GLUE) && !(0..).zip(types).any(is_used)
}

impl Evaluator<'_> {
    /// What a block does, and whether the accesses that its chains leave unordered keep apart.
    /// LLVM leaves them so only when it knows that they do.
    pub fn block(&self, dag: &Dag, order: Order) -> Evaluated<(Behaviour, Term)> {
        let (t, mut walk) = (self.terms, Walk::new(self, dag));
        walk.run(dag.root().map(|root| root.node).into_iter().collect(), order)?;
        let mut apart = Vec::new();
        for (index, later) in walk.touched.iter().enumerate() {
            for earlier in walk.touched[..index].iter().filter(|it| it.is_store || later.is_store) {
                if earlier.node != later.node
                    && dag.path(&[later.node], earlier.node, &[]).is_none()
                {
                    for (a, b) in [(earlier, later), (later, earlier)] {
                        let size = t.like(a.address, a.bytes.into());
                        apart.push(t.not(t.ult(t.sub(b.address, a.address), size)));
                    }
                }
            }
        }
        Ok((self.finish(vec![]), t.all(apart)))
    }

    /// Some values of a DAG, in which the nodes of `given` have those values.
    pub fn values_in(
        &self,
        dag: &Dag,
        wanted: &[isel_dag::Value],
        given: &[(NodeId, Value)],
    ) -> Evaluated<Vec<Value>> {
        let mut walk = Walk::new(self, dag);
        walk.values.extend(given.iter().map(|(node, value)| (*node, vec![value.clone()])));
        walk.run(wanted.iter().map(|value| value.node).collect(), Order::LeftFirst)?;
        wanted.iter().map(|&value| walk.value(value)).collect()
    }
}

impl<'w, 'e> Walk<'w, 'e> {
    fn new(evaluator: &'w Evaluator<'e>, dag: &'w Dag) -> Self {
        let (values, touched) = Default::default();
        Self { evaluator, dag, values, touched }
    }

    fn run(&mut self, mut pending: Vec<NodeId>, order: Order) -> Evaluated<()> {
        let (dag, mut opened) = (self.dag, FxHashSet::default());
        while let Some(&id) = pending.last() {
            if self.values.contains_key(&id) {
                pending.pop();
            } else if opened.insert(id) {
                let mut operands = dag[id].operands.to_vec();
                if order == Order::LeftFirst {
                    operands.reverse();
                }
                // What is glued to a node comes just before it, so that nothing spoils its flags.
                operands.sort_by_key(|&operand| dag.type_of(operand) != Type::GLUE);
                pending.extend(operands.iter().map(|operand| operand.node));
            } else {
                let start = self.evaluator.log.borrow().effects.len();
                let values = self.node(id)?;
                self.values.insert(id, values);
                for effect in &self.evaluator.log.borrow().effects[start..] {
                    let (address, bytes, is_store) = match &effect.action {
                        Action::Load { address, bytes } => (*address, *bytes, false),
                        Action::Store { address, bytes, .. } => {
                            (*address, bytes.len() as u32, true)
                        }
                        _ => continue,
                    };
                    self.touched.push(Touched { node: id, address, bytes, is_store });
                }
            }
        }
        Ok(())
    }

    fn value(&self, value: isel_dag::Value) -> Evaluated<Value> {
        let (evaluator, node) = (self.evaluator, &self.dag[value.node]);
        // A register is read when it is used, since it may have been written by then.
        if let Payload::Register(register) = &node.payload {
            let ty = modelled(node.types[0]).unwrap_or(evaluator.machine.pointer);
            return Ok(match register {
                Register::None => Value::constant(evaluator.terms, ty, 0).in_form(Form::Register),
                _ => evaluator.read(&register_name(register), ty)?.0,
            });
        }
        let before = node.types[..value.result as usize].iter().filter(|&&ty| is_data(ty)).count();
        let found = self.values.get(&value.node).and_then(|values| values.get(before)).cloned();
        found.ok_or_else(|| match before {
            0 => format!("nothing says what `{}` computes", node.opcode),
            _ => format!("nothing says what result {before} of `{}` is", node.opcode),
        })
    }

    fn leaf(&self, id: NodeId) -> Evaluated<Option<Value>> {
        let (evaluator, t, node) = (self.evaluator, self.evaluator.terms, &self.dag[id]);
        let ty = || {
            if is_data(node.types[0]) {
                modelled(node.types[0])
            } else {
                Ok(evaluator.machine.pointer)
            }
        };
        let symbol = |name: &str| Ok::<_, String>(evaluator.input(name, ty()?, Form::Symbol, None));
        let change = |value: Value, how: &dyn Fn(Term) -> Term| {
            Value::splat(value.ty, Lane::new(t, how(value.bits()))).in_form(Form::Symbol)
        };
        Ok(Some(match &node.payload {
            Payload::Integer { value, .. } => Value::constant(t, ty()?, *value),
            Payload::Float(float) => Value::constant(t, ty()?, float.bits() as i128),
            Payload::CondCode(code) => Value::constant(t, Type::I32, code.number().into()),
            Payload::ValueType(named) => {
                Value::constant(t, Type::I32, named.element().bits().unwrap_or(0).into())
            }
            Payload::BasicBlock(name) => symbol(name.split_whitespace().next().unwrap_or(name))?,
            Payload::FrameIndex(index) => {
                let aligned = |bits| t.and(bits, t.like(bits, -1 << SLOT_ALIGNMENT));
                change(symbol(&format!("stack slot {index}"))?, &aligned)
            }
            // With flags it is a part of the address, such as `%hi`, which only the linker knows.
            Payload::Symbol(it) if it.target_flags != 0 => {
                symbol(&format!("{}+{} [TF={}]", it.text, it.offset, it.target_flags))?
            }
            Payload::Symbol(it) => {
                change(symbol(&it.text)?, &|bits| t.add(bits, t.like(bits, it.offset.into())))
            }
            _ => return Ok(None),
        }))
    }

    fn node(&self, id: NodeId) -> Evaluated<Vec<Value>> {
        let (evaluator, dag, node) = (self.evaluator, self.dag, &self.dag[id]);
        let is_register = |value: &isel_dag::Value| {
            dag[value.node].is(Isd::Register) || dag[value.node].is(Isd::RegisterMask)
        };
        if node.is(Isd::EntryToken) || node.is(Isd::TokenFactor) || is_register(&id.into()) {
            return Ok(vec![]);
        } else if let Some(value) = self.leaf(id)? {
            return Ok(vec![value]);
        }
        let types = node.types.iter().filter(|&&ty| is_data(ty)).map(|&ty| modelled(ty));
        let types = types.collect::<Evaluated<Vec<_>>>()?;
        let mut inputs = node.operands.to_vec();
        inputs.retain(|&it| {
            is_data(dag.type_of(it))
                || dag[it.node].payload != Payload::None && dag[it.node].operands.is_empty()
        });
        if node.opcode.intrinsic().is_some() && !inputs.is_empty() {
            inputs.remove(0);
        }
        if let (Some(Isd::CopyToReg), [to, value]) = (node.opcode.generic(), &inputs[..]) {
            return self.copy_to(*to, *value).map(|()| vec![]);
        }

        // A call or a return also lists the registers that it reads, after its own operands.
        let name = node.opcode.intrinsic().unwrap_or(node.opcode.name());
        let stated = evaluator.meanings.of(name).next().map(|meaning| meaning.parameters.len());
        let is_chained = node.types.contains(&Type::CHAIN);
        let fewest =
            stated.unwrap_or(if is_chained && node.opcode.is_target() { 0 } else { usize::MAX });
        while inputs.len() > fewest && inputs.last().is_some_and(is_register) {
            inputs.pop();
        }
        let mut x = inputs.iter().map(|&input| self.value(input)).collect::<Evaluated<Vec<_>>>()?;
        if let Payload::Shuffle(mask) = &node.payload {
            x.extend(mask.iter().map(|&at| Value::constant(evaluator.terms, Type::I32, at.into())));
        }
        let access = |plain: Type| {
            let memory = node.memory().ok_or("an access has no memory operand")?;
            let memory_type = memory.memory_type.unwrap_or(plain);
            Ok::<_, String>(Access {
                memory_type,
                extension: memory.extension,
                indexing: memory.indexing,
            })
        };
        let built_in = match (node.opcode.generic(), &x[..], &types[..]) {
            // A call has a result for a register that it sets, such as the return address. With that
            // counted, it would be taken for a function of its operands, and not for an event.
            _ if node.opcode.is_machine() && is_only_a_link(dag, id) => {
                return self.machine_node(name, &x, &[]);
            }
            _ if node.opcode.is_machine() => return self.machine_node(name, &x, &types),
            (Some(Isd::CopyFromReg), [value], &[ty]) => {
                Some(vec![value.resize(evaluator.terms, ty)])
            }
            (Some(Isd::MERGE_VALUES), ..) => Some(x.clone()),
            (Some(Isd::LOAD | Isd::ATOMIC_LOAD), at, &[ty, ..]) => {
                Some(evaluator.load(access(ty)?, at, ty)?)
            }
            (Some(Isd::STORE | Isd::ATOMIC_STORE), [value, at @ ..], _) => {
                Some(evaluator.store(access(value.ty)?, value, at)?)
            }
            (Some(opcode), ..) => evaluator.generic(opcode, &x, &types, node.flags)?,
            _ => None,
        };
        if let Some(values) = built_in {
            return Ok(values);
        }
        let opaque = || evaluator.opaque(name, name, &x, &types);
        Ok(evaluator.apply(name, &x, &types)?.unwrap_or_else(opaque))
    }

    fn machine_node(&self, name: &str, x: &[Value], types: &[Type]) -> Evaluated<Vec<Value>> {
        let evaluator = self.evaluator;
        let start = evaluator.log.borrow().effects.len();
        let mut values = evaluator.instruction(name, x, types)?;
        // The results after the `outs` are the registers that it sets.
        for effect in &evaluator.log.borrow().effects[start..] {
            if let (Action::Write { value, .. }, Some(&ty)) =
                (&effect.action, types.get(values.len()))
            {
                values.push(value.resize(evaluator.terms, ty));
            }
        }
        Ok(values)
    }

    /// Each copy to a register is a result of the block, even if a later one replaces it.
    fn copy_to(&self, to: isel_dag::Value, value: isel_dag::Value) -> Evaluated<()> {
        let Payload::Register(register) = &self.dag[to.node].payload else {
            return Err("a `CopyToReg` names no register".into());
        };
        let (register, value) = (register_name(register), self.value(value)?);
        self.evaluator.note(Action::Write { register: register.clone(), value: value.clone() });
        self.evaluator.note(Action::Output { register, value });
        Ok(())
    }
}

/// As its record is usually named: a dump writes `X10` as `$x10`.
fn register_name(register: &Register) -> String {
    match register {
        Register::Physical(name) => name.to_uppercase(),
        _ => register.to_string(),
    }
}
