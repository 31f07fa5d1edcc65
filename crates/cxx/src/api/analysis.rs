//! Known bits and sign bits: as C++ asks for them, and as the backend supplies them for its nodes.

use isel_dag::{Extension, Isd, NodeId, Payload, Type, Value};
use isel_hooks::KnownBits;
use isel_hooks::known::{Analysis, Booleans, Lanes, Lowering, Promises, SignBits};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::value::{Cell, ExprValue, Family, Object, Outcome, Singleton, Val, ap_int, because};

const UNCLEAR: &str = "which bits LLVM knows here could not be worked out";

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
        // The depth comes last, after any mask of lanes.
        let depth = |rest: &[Val]| rest.last().and_then(|last| last.unsigned().ok()).unwrap_or(0);
        let lanes = |value: Value, rest: &[Val]| match rest {
            [Val::ApInt(lanes), ..] => Ok(lanes.bits),
            [Val::Unknown(why), ..] => Err(why.clone()),
            _ => Ok(self.analysis()?.all_lanes(value)),
        };
        let known = |value: &Val, rest: &[Val]| -> Outcome<KnownBits> {
            let value = self.result(value)?;
            Ok(self.analysis()?.bits_in(value, lanes(value, rest)?, depth(rest)))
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
                let value = self.result(value)?;
                let signs = self.analysis()?.sign_bits_in(value, lanes(value, rest)?, depth(rest));
                signs.complete.then(|| signs.count.into())
            }
            ("haveNoCommonBitsSet", [a, b]) => {
                self.analysis()?.are_disjoint(self.result(a)?, self.result(b)?).map(Val::from)
            }
            _ => return Ok(None),
        };
        Ok(Some(answer.unwrap_or_else(|| Val::unknown(UNCLEAR))))
    }

    /// Calls a method of the backend's lowering. `None` if it has none, so that LLVM's own applies.
    fn ask_lowering(&self, name: &str, operands: &[ExprValue]) -> Outcome<Option<Val>> {
        let class = self.context.class(Singleton::Lowering);
        if &*class == "TargetLowering" {
            return Err(because("the backend's lowering was not found"));
        }
        let Some(&method) = self.program.methods(&class, &name.into()).first() else {
            return Ok(None);
        };
        // The analysis between here and the last call took stack too.
        let depth = self.context.depth.replace(self.context.depth.get() + 16);
        let mut inner = Evaluator::new(self.program, self.context, Graph::Shared(self.dag()?));
        inner.log.is_off = true;
        let result = inner.invoke(method, Singleton::Lowering.into(), &[], operands);
        self.context.depth.set(depth);
        result.map(Some)
    }

    fn mask_of_lanes(&self, value: Value, lanes: Lanes) -> Option<ExprValue> {
        let ty = self.dag().ok()?.type_of(value);
        Some(ap_int(ty.lanes().unwrap_or(1), lanes).ok()?.into())
    }
}

fn known_in(object: &Val) -> Option<KnownBits> {
    let Val::Object(known) = object else { return None };
    let mask = |name| known.field(name)?.get().apint().ok();
    Some(KnownBits::new(mask("Zero")?.width, mask("Zero")?.bits, mask("One")?.bits))
}

/// For the model's `KnownBits`: an operation, its two operands, and then `nuw`, `nsw` and `exact`.
pub(super) fn function(call: &Call<'_>) -> Modelled {
    let ("knownBitsOf", [opcode, a, b, flags @ ..]) = call.parts() else { return Ok(None) };
    let [no_unsigned_wrap, no_signed_wrap, is_exact] =
        [Val::flag(flags, 0)?, Val::flag(flags, 1)?, Val::flag(flags, 2)?];
    let operand = |val: &Val| known_in(val).ok_or_else(|| val.not_a("known bits"));
    let (opcode, a, b) =
        (Isd::from_cpp_name(opcode.name_in(Family::Node)?), operand(a)?, operand(b)?);
    let known = opcode.and_then(|it| {
        KnownBits::of_operation(it, a, b, Promises { no_unsigned_wrap, no_signed_wrap, is_exact })
    });
    known
        .filter(|it| it.is_complete())
        .map_or_else(|| Err(because(UNCLEAR)), known_object)
        .map(Some)
}

impl Lowering for Evaluator<'_, '_> {
    fn is_sure(&self, node: NodeId) -> bool {
        self.spend(1).is_ok() && self.node(node).is_ok()
    }

    fn bits(&self, value: Value, lanes: Lanes, depth: u32) -> Option<KnownBits> {
        let width = self.dag().ok()?.type_of(value).element().bits()?;
        let cell = Cell::of(known_object(KnownBits::nothing(width)).ok()?);
        let (known, lanes) = (ExprValue::LValue(cell.clone()), self.mask_of_lanes(value, lanes)?);
        self.ask_lowering(
            "computeKnownBitsForTargetNode",
            &[value.into(), known, lanes, Singleton::Dag.into(), depth.into()],
        )
        .ok()?;
        known_in(&cell.get())
    }

    fn sign_bits(&self, value: Value, lanes: Lanes, depth: u32) -> Option<SignBits> {
        let operands =
            [value.into(), self.mask_of_lanes(value, lanes)?, Singleton::Dag.into(), depth.into()];
        let count = self.ask_lowering("ComputeNumSignBitsForTargetNode", &operands).ok()?;
        Some(SignBits::exactly(count.map_or(Ok(1), |count| count.unsigned()).ok()?))
    }

    fn slot_bits(&self, value: Value, by_alignment: KnownBits) -> Option<KnownBits> {
        let Payload::FrameIndex(index) = self.dag().ok()?[value.node].payload else { return None };
        let cell = Cell::of(known_object(by_alignment).ok()?);
        let operands = [index.into(), ExprValue::LValue(cell.clone()), Singleton::Function.into()];
        let has_lowering = &*self.context.class(Singleton::Lowering) != "TargetLowering";
        has_lowering
            .then(|| self.ask_lowering("computeKnownBitsForFrameIndex", &operands))
            .transpose()
            .ok()?;
        known_in(&cell.get())
    }

    fn is_big_endian(&self) -> Option<bool> {
        Some(!self.is_little_endian().ok()?)
    }

    fn atomic_extension(&self) -> Option<Extension> {
        let opcode = self.ask_lowering("getExtendForAtomicOps", &[]).ok()??;
        match Isd::from_cpp_name(opcode.name_in(Family::Node).ok()?)? {
            Isd::ZERO_EXTEND => Some(Extension::Zero),
            Isd::SIGN_EXTEND => Some(Extension::Sign),
            _ => Some(Extension::Any),
        }
    }

    fn booleans(&self, compared: Type) -> Option<Booleans> {
        let setter =
            if compared.is_vector() { "setBooleanVectorContents" } else { "setBooleanContents" };
        let all = [Booleans::Undefined, Booleans::ZeroOrOne, Booleans::ZeroOrAllOnes];
        // The constructor is long, so it is run only if its words leave a choice.
        let written = self.program.booleans.or(compared.is_vector(), || {
            let (code, class) = (self.program.code, self.context.class(Singleton::Lowering));
            let constructors =
                code.class_and_bases(&class).into_iter().flat_map(|it| code.methods(it, it));
            let mut given: Vec<&str> =
                constructors.flat_map(|it| code.arguments_of(it, setter)).collect();
            given.dedup();
            let names = [
                "UndefinedBooleanContent",
                "ZeroOrOneBooleanContent",
                "ZeroOrNegativeOneBooleanContent",
            ];
            Some(all[names.iter().position(|it| given == [*it])?])
        });
        written.or_else(|| match self.setting(setter) {
            // One for integers, and perhaps another for floats.
            Some(given) => all
                .get(
                    if compared.is_float() { given.last() } else { given.first() }?
                        .unsigned()
                        .ok()? as usize,
                )
                .copied(),
            None => self
                .context
                .lowering
                .borrow()
                .doubt_of_classes
                .is_none()
                .then_some(Booleans::Undefined),
        })
    }
}
