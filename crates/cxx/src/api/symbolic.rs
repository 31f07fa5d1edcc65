//! The model, for numbers that are formulas. Each name means what it does for a known number.
//!
//! A name that is missing here falls to the rest of the model, which can read no formula, and so
//! answers unknown.

use isel_dag::NodeId;

use super::{Call, Modelled, symbolic_apint as apint, symbolic_math as math};
use crate::eval::Evaluator;
use crate::integer::IntType;
use crate::value::{ExprValue, Family, Formulas, Kind, Val, because};

impl Evaluator<'_, '_> {
    /// A method of an `APInt`, if it or an argument is symbolic.
    pub(super) fn symbolic_method(&mut self, receiver: &ExprValue, call: &Call<'_>) -> Modelled {
        let this = receiver.get();
        let formulas = Formulas::among(call.arguments.iter().chain([&this]));
        let (Some(f), Some(Kind::ApInt)) = (formulas, this.kind()) else { return Ok(None) };
        let bits = f.bits(&this)?;
        if let Some(changed) = apint::changed(f, bits, call)? {
            receiver.lvalue()?.set(f.val(changed, Kind::ApInt));
            return Ok(Some(Val::Void));
        }
        match call.parts() {
            (name, []) => Ok(apint::property(f, bits, name)),
            (name, [other]) => apint::with_one(f, bits, name, other),
            ("isShiftedMask", [_, _]) => self.describe_symbolic_mask(f, &this, bits.width, call),
            (name, [first, second]) => apint::with_two(f, bits, name, first, second),
            _ => Ok(None),
        }
    }

    /// A function, if an argument is symbolic.
    pub(super) fn symbolic_function(&mut self, call: &Call<'_>) -> Modelled {
        let Some(f) = Formulas::among(call.arguments) else { return Ok(None) };
        match call.parts() {
            _ if call.owner == "APInt" => apint::function(f, call),
            ("isShiftedMask_32", [value, _, _]) => self.describe_symbolic_mask(f, value, 32, call),
            ("isShiftedMask_64", [value, _, _]) => self.describe_symbolic_mask(f, value, 64, call),
            _ => math::function(f, call),
        }
    }

    /// Whether it is one run of ones. If so, the last two arguments get its place and its length.
    fn describe_symbolic_mask(
        &mut self,
        f: &Formulas,
        value: &Val,
        width: u32,
        call: &Call<'_>,
    ) -> Modelled {
        let bits = f.zext(f.wide(value)?, width);
        let is_mask = self.decide(&f.boolean(f.is_shifted_mask(bits)))?;
        let counts = [f.population(bits), f.trailing_zeros(bits)];
        for (operand, count) in call.operands.iter().rev().zip(counts).filter(|_| is_mask) {
            self.assign(operand.lvalue()?, f.integer(count, IntType::U32))?;
        }
        Ok(Some(is_mask.into()))
    }

    /// A method of the `ConstantSDNode` whose value is open.
    pub(super) fn open_node_method(&mut self, node: NodeId, call: &Call<'_>) -> Modelled {
        let Some(decisions) = &self.decisions else { return Ok(None) };
        let (f, bits) = (&decisions.formulas, decisions.constant);
        let value = f.val(bits, Kind::ApInt);
        Ok(Some(match call.name {
            "getAPIntValue" | "getAsAPIntVal" => value,
            "getAsZExtVal" => f.integer(bits, IntType::U64),
            "getOpcode" => Val::symbol(Family::Node, self.dag()?[node].opcode.name()),
            "isOpaque" | "isUndef" | "isMachineOpcode" | "isDivergent" => false.into(),
            _ => return self.symbolic_method(&value.into(), call),
        }))
    }

    /// What `getTargetConstant` and its kind make, while a formula is being built.
    pub(super) fn symbolic_constant(&mut self, call: &Call<'_>) -> Modelled {
        let Some(f) = self.decisions.as_ref().map(|it| &it.formulas) else { return Ok(None) };
        let (value, ty, signed) = match call.parts() {
            ("getTargetConstant" | "getConstant", [value, _, ty, ..]) => {
                (f.wide(value)?, ty.ty()?, value.kind() == Some(Kind::ApInt))
            }
            ("getSignedTargetConstant" | "getSignedConstant", [value, _, ty, ..]) => {
                (f.wide(value)?, ty.ty()?, true)
            }
            ("getAllOnesConstant", [_, ty, ..]) => (f.truth(true), ty.ty()?, true),
            ("getIntPtrConstant", [value, ..]) => (f.wide(value)?, self.pointer_type()?, true),
            _ => return Ok(None),
        };
        let is_scalar = ty.is_integer() && !ty.is_vector();
        let width = ty.bits().filter(|width| is_scalar && (1..=128).contains(width));
        let width = width.ok_or_else(|| because(format!("it makes a constant of type `{ty}`")))?;
        let bits = if signed { f.sext(value, width) } else { f.zext(value, width) };
        Ok(Some(f.val(bits, Kind::Node)))
    }
}
