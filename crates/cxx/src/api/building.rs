//! `SelectionDAG`: making nodes. Those that change existing nodes are not modelled, nor is
//! `getNode`, which folds what it is given.

use isel_dag::{CondCode, Float, Isd, NewNode, Payload, Register, Symbol, SymbolKind, Type, Value};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::value::{Family, NodePart, Outcome, Singleton, Val, because};

fn constant(value: i128, ty: Type, is_target: bool) -> Outcome<NewNode> {
    match (ty.is_integer() && !ty.is_vector(), is_target) {
        (false, _) => Err(because(format!("a constant of type `{ty}` is not modelled"))),
        (true, true) => Ok(NewNode::target_constant(value, ty)),
        (true, false) => Ok(NewNode::constant(value, ty)),
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn dag_method(&mut self, call: &Call<'_>) -> Modelled {
        if let Some(constant) = self.symbolic_constant(call)? {
            return Ok(Some(constant));
        }
        let flag = |at| Val::flag(call.arguments, at);
        let new = match call.parts() {
            // Zero-extended, which shows only in a type wider than the argument.
            ("getTargetConstant", [Val::Int(int), _, ty, ..]) => {
                constant((int.value as u64).into(), ty.ty()?, true)?
            }
            ("getConstant", [Val::Int(int), _, ty, ..]) => {
                constant((int.value as u64).into(), ty.ty()?, flag(3)?)?
            }
            ("getTargetConstant" | "getSignedTargetConstant", [value, _, ty, ..]) => {
                constant(value.as_signed()?, ty.ty()?, true)?
            }
            ("getConstant" | "getSignedConstant", [value, _, ty, ..]) => {
                constant(value.as_signed()?, ty.ty()?, flag(3)?)?
            }
            ("getAllOnesConstant", [_, ty, ..]) => constant(-1, ty.ty()?, flag(2)?)?,
            ("getIntPtrConstant", [value, ..]) => {
                constant(value.as_signed()?, self.pointer_type()?, flag(2)?)?
            }
            ("getTargetConstantFP", [value, _, ty]) => {
                let float = if let Val::ApFloat(float) = value {
                    float.0
                } else {
                    Float::new(ty.ty()?, value.double()?)
                };
                NewNode::target_float(float, ty.ty()?)
            }
            ("getTargetFrameIndex", [index, ty]) => NewNode::leaf(
                Isd::TargetFrameIndex,
                ty.ty()?,
                Payload::FrameIndex(index.number()? as i32),
            ),
            ("getRegister", [register, ty]) => NewNode::register(register_of(register)?, ty.ty()?),
            ("getValueType", [ty]) => NewNode::value_type(ty.ty()?),
            ("getCondCode", [code]) => NewNode::cond_code(
                CondCode::from_number(code.number()? as u8)
                    .ok_or_else(|| code.not_a("a condition code"))?,
            ),
            ("getUNDEF", [ty]) => NewNode::leaf(Isd::UNDEF, ty.ty()?, Payload::None),
            ("getTargetGlobalAddress", [global, _, ty, rest @ ..]) => {
                self.symbol(global, ty, rest.first(), rest.get(1))?
            }
            ("getTargetBlockAddress", [block, ty, rest @ ..]) => {
                self.symbol(block, ty, rest.first(), rest.get(1))?
            }
            ("getTargetConstantPool", [entry, ty, rest @ ..]) => {
                self.symbol(entry, ty, rest.get(1), rest.get(2))?
            }
            ("getTargetExternalSymbol", [name, ty, rest @ ..]) => {
                self.symbol(name, ty, None, rest.first())?
            }
            ("getTargetJumpTable", [index, ty, rest @ ..]) => {
                self.symbol(index, ty, None, rest.first())?
            }
            ("getVTList", types) => return Ok(Some(Val::list_of(types.iter().cloned()))),
            ("getMachineNode", [opcode, _, rest @ ..]) => {
                let new = self.machine_node(opcode, rest)?;
                return Ok(Some(self.add(new)?.node.into()));
            }
            ("getMachineFunction", []) => return Ok(Some(Singleton::Function.into())),
            _ => {
                return self
                    .analysis_method(call)?
                    .map_or_else(|| self.target_method(Singleton::Dag, call), |val| Ok(Some(val)));
            }
        };
        // A predicate may make a node only to see that it can.
        Ok(Some(if matches!(self.graph, Graph::Shared(_)) {
            Singleton::Token.into()
        } else {
            self.add(new)?.into()
        }))
    }

    fn add(&mut self, new: NewNode) -> Outcome<Value> {
        match &mut self.graph {
            Graph::Mutable(dag) => Ok(dag.add(new).into()),
            _ => Err(because("a predicate that makes nodes is not modelled")),
        }
    }

    /// `rest` is the types and then the operands, each singly or in lists.
    fn machine_node(&self, opcode: &Val, rest: &[Val]) -> Outcome<NewNode> {
        let (mut types, mut operands) = (vec![], vec![]);
        let flat = rest.iter().flat_map(|val| {
            if let Val::List(list) = val { list.values() } else { vec![val.clone()] }
        });
        for val in flat {
            match val {
                Val::Type(ty) => types.push(ty),
                other => operands.push(self.result(&other)?),
            }
        }
        Ok(NewNode::machine(opcode.name_in(Family::Instruction)?, &types, &operands))
    }

    fn symbol(
        &self,
        referent: &Val,
        ty: &Val,
        offset: Option<&Val>,
        flags: Option<&Val>,
    ) -> Outcome<NewNode> {
        let (opcode, kind, text) = match referent {
            Val::Text(name) => (Isd::ExternalSymbol, SymbolKind::External, (**name).into()),
            Val::Int(index) => {
                (Isd::JumpTable, SymbolKind::JumpTable, index.value.to_string().into())
            }
            Val::NodePart(NodePart::Referent, id) => {
                let node = self.node(*id)?;
                let Payload::Symbol(symbol) = &node.payload else {
                    return Err(referent.not_a("a symbol"));
                };
                let opcode = node.opcode.generic().expect("only generic leaves hold a symbol");
                (opcode, symbol.kind, symbol.text.clone())
            }
            other => return Err(other.not_a("a symbol")),
        };
        let offset = offset.map_or(Ok(0), Val::number)? as i64;
        let symbol =
            Symbol { kind, text, offset, target_flags: flags.map_or(Ok(0), Val::unsigned)? };
        Ok(NewNode::leaf(opcode.target_form(), ty.ty()?, Payload::Symbol(symbol)))
    }
}

fn register_of(val: &Val) -> Outcome<Register> {
    if val.number().is_ok_and(|number| number == 0) {
        return Ok(Register::None);
    }
    let (sigil, name) = val.name_in(Family::Register)?.split_at(1);
    Ok(name
        .parse()
        .ok()
        .filter(|_| sigil == "%")
        .map_or_else(|| Register::physical(name), Register::Virtual))
}
