//! Known bits and sign bits: as C++ asks for them, and as the backend supplies them for its nodes.

use isel_dag::{NodeId, Type, Value};
use isel_hooks::KnownBits;
use isel_hooks::known::{Analysis, Booleans, Lowering, SignBits};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::value::{Cell, ExprValue, Object, Outcome, Singleton, Val, ap_int, because};

fn known_object(known: KnownBits) -> Outcome {
    let mask = |bits| ap_int(known.width(), bits).map(Val::from);
    Ok(Val::Object(Object::new(
        "KnownBits",
        [("Zero", mask(known.zero())?), ("One", mask(known.one())?)],
    )))
}

impl Evaluator<'_, '_> {
    pub(super) fn analysis(&self) -> Outcome<Analysis<'_>> {
        if self.decisions.is_some() {
            return Err(because("there is no formula for the bits that are known of a node"));
        }
        Ok(Analysis { dag: self.dag()?, backend: self })
    }

    pub(super) fn analysis_method(&mut self, call: &Call<'_>) -> Modelled {
        // The depth comes last, after any mask of lanes. All lanes are always looked at.
        let depth = |rest: &[Val]| rest.last().and_then(|last| last.unsigned().ok()).unwrap_or(0);
        let known = |value: &Val, rest: &[Val]| -> Outcome<KnownBits> {
            let (analysis, value) = (self.analysis()?, self.result(value)?);
            let all_lanes =
                !matches!(rest, [Val::ApInt(lanes), ..] if lanes.with(!lanes.bits).bits != 0);
            Ok(analysis.bits(value, depth(rest)).complete_if(all_lanes))
        };
        let answer = match call.parts() {
            ("computeKnownBits", [value, rest @ ..]) => {
                let known = known(value, rest)?;
                known.is_complete().then(|| known_object(known)).transpose()?
            }
            ("MaskedValueIsZero", [value, mask, rest @ ..]) => {
                known(value, rest)?.are_zero(mask.apint()?.bits).map(Val::from)
            }
            ("MaskedValueIsAllOnes", [value, mask, rest @ ..]) => {
                known(value, rest)?.are_one(mask.apint()?.bits).map(Val::from)
            }
            ("SignBitIsZero", [value, rest @ ..]) => {
                let known = known(value, rest)?;
                known.are_zero(known.sign_bit()).map(Val::from)
            }
            ("ComputeNumSignBits", [value, rest @ ..]) => {
                let signs = self.analysis()?.sign_bits(self.result(value)?, depth(rest));
                signs.complete.then(|| signs.count.into())
            }
            ("haveNoCommonBitsSet", [a, b]) => {
                self.analysis()?.are_disjoint(self.result(a)?, self.result(b)?).map(Val::from)
            }
            _ => return Ok(None),
        };
        Ok(Some(
            answer.unwrap_or_else(|| {
                Val::unknown("which bits LLVM knows here could not be worked out")
            }),
        ))
    }

    /// Calls a method of the backend's lowering. `None` if it has none, so that LLVM's own applies.
    fn ask_lowering(
        &self,
        name: &str,
        value: Value,
        known: Option<&Cell>,
        depth: u32,
    ) -> Outcome<Option<Val>> {
        let dag = self.dag()?;
        if self.context.class(Singleton::Lowering) == "TargetLowering" {
            return Err(because("the backend's lowering was not found"));
        }
        let lanes = dag.type_of(value).lanes().filter(|_| !dag.type_of(value).is_scalable());
        let mut operands = vec![ExprValue::from(value)];
        operands.extend(known.cloned().map(ExprValue::LValue));
        operands.extend([
            ap_int(lanes.unwrap_or(1), u128::MAX)?.into(),
            Singleton::Dag.into(),
            depth.into(),
        ]);
        let class = self.context.class(Singleton::Lowering).into();
        let Some(&method) = self.program.methods(&class, &name.into()).first() else {
            return Ok(None);
        };
        // The analysis between here and the last call took stack too.
        let depth = self.context.depth.replace(self.context.depth.get() + 16);
        let mut inner = Evaluator::new(self.program, self.context, Graph::Shared(dag));
        let result = inner.invoke(method, Singleton::Lowering.into(), &[], &operands);
        self.context.depth.set(depth);
        result.map(Some)
    }
}

impl Lowering for Evaluator<'_, '_> {
    fn is_sure(&self, node: NodeId) -> bool {
        self.spend(1).is_ok() && self.node(node).is_ok()
    }

    fn bits(&self, value: Value, width: u32, depth: u32) -> Option<KnownBits> {
        let cell = Cell::of(known_object(KnownBits::nothing(width)).ok()?);
        self.ask_lowering("computeKnownBitsForTargetNode", value, Some(&cell), depth).ok()?;
        let Val::Object(known) = cell.get() else { return None };
        let mask = |name| known.field(name)?.get().apint().ok().map(|mask| mask.bits);
        Some(KnownBits::new(width, mask("Zero")?, mask("One")?))
    }

    fn sign_bits(&self, value: Value, depth: u32) -> Option<SignBits> {
        let count =
            self.ask_lowering("ComputeNumSignBitsForTargetNode", value, None, depth).ok()?;
        Some(SignBits::exactly(count.map_or(Ok(1), |count| count.unsigned()).ok()?))
    }

    fn booleans(&self, compared: Type) -> Option<Booleans> {
        let class = self.context.class(Singleton::Lowering);
        self.program.booleans.or(compared.is_vector(), || {
            let setter = if compared.is_vector() {
                "setBooleanVectorContents"
            } else {
                "setBooleanContents"
            };
            let code = self.program.code;
            let constructors: Vec<_> = code
                .class_and_bases(class)
                .into_iter()
                .flat_map(|class| code.methods(class, class))
                .collect();
            let mut given: Vec<&str> =
                constructors.iter().flat_map(|found| code.arguments_of(found, setter)).collect();
            given.dedup();
            match *given {
                ["ZeroOrOneBooleanContent"] => Some(Booleans::ZeroOrOne),
                ["ZeroOrNegativeOneBooleanContent"] => Some(Booleans::ZeroOrAllOnes),
                [] | ["UndefinedBooleanContent"] if !constructors.is_empty() => {
                    Some(Booleans::Undefined)
                }
                _ => None,
            }
        })
    }
}
