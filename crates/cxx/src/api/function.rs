//! The function being compiled: its attributes, its stack frame, and the options that it is
//! compiled with.

use isel_dag::Surroundings;

use super::target::named;
use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{CxxType, Family, Outcome, Singleton, Val, because};

/// One spelling for the name of a calling convention in IR, `amdgpu_kernel`, and in C++, `AMDGPU_KERNEL`.
pub(super) fn convention_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

impl Evaluator<'_, '_> {
    /// What the user says of `name`, or else what was recorded, or else `false`.
    fn flag(&self, name: &str, recorded: Option<bool>, if_false: &str) -> bool {
        match recorded {
            Some(value) => self.program.assumed(name).unwrap_or(value),
            None => self.assume(name, false, if_false),
        }
    }

    /// `None` if nothing was recorded.
    fn has_attribute(&self, name: &str) -> Option<bool> {
        Some(self.context.facts.as_ref()?.attribute(name).is_some())
    }

    pub(super) fn opt_level(&self) -> i32 {
        let usual = || if self.assume("-O0", true, "the code is optimised") { 2 } else { 0 };
        self.context.opt_level.map_or_else(usual, i32::from)
    }

    pub(super) fn optimizes_for_size(&self) -> bool {
        let said = ["hasMinSize", "shouldOptForSize"].map(|name| self.program.assumed(name));
        let recorded = self.has_attribute("optsize").max(self.has_attribute("minsize"));
        said.contains(&Some(true))
            || self.flag("hasOptSize", recorded, "the function is not optimised for size")
    }

    pub(super) fn target_option(&self, name: &str) -> Option<Val> {
        let facts = self.context.facts.as_ref();
        Some(match name {
            "MCOptions" => Singleton::Options.into(),
            "FloatABIType" => named("Default"),
            "ExceptionModel" => named("None"),
            "AllowFPOpFusion" => {
                let if_false = "only floating-point operations marked `contract` may be fused";
                let is_fast = self.flag(name, facts.map(|it| it.fuses_floats), if_false);
                named(if is_fast { "Fast" } else { "Standard" })
            }
            _ if name.ends_with("FPMath") || name.ends_with("FPMathOption") => {
                let recorded = facts.map(|it| it.attribute(name) == Some("true"));
                self.flag(name, recorded, &format!("the option `{name}` is off")).into()
            }
            _ => return None,
        })
    }

    /// A member of `CodeModel::Model`. By default, what `llc` chooses for this triple.
    pub(super) fn code_model(&mut self) -> Outcome<String> {
        let chosen = self
            .member(Singleton::TargetMachine, &"CMModel".into())
            .ok()
            .flatten()
            .map(|it| it.get());
        let usual =
            chosen.as_ref().and_then(|it| it.name_in(Family::Other).ok()).unwrap_or("Small");
        let recorded =
            self.context.facts.as_ref().map(|it| it.code_model.as_deref().unwrap_or(usual));
        let models = ["Tiny", "Small", "Kernel", "Medium", "Large"];
        let model = match (self.program.assumed("SmallCodeModel"), recorded) {
            (Some(is_small), _) => {
                if is_small {
                    Some("Small")
                } else {
                    Some(usual).filter(|&it| it != "Small")
                }
            }
            (None, Some(recorded)) => {
                models.into_iter().find(|it| it.eq_ignore_ascii_case(recorded))
            }
            (None, None) => {
                self.assume(
                    "SmallCodeModel",
                    usual == "Small",
                    &format!("the code model is {}", usual.to_lowercase()),
                );
                Some(usual)
            }
        };
        model.map(str::to_owned).ok_or_else(|| because("the code model is not known"))
    }

    /// A member of `Reloc::Model`. By default, what `llc` chooses for this triple.
    pub(super) fn relocation_model(&mut self) -> &'static str {
        let chosen = self.member(Singleton::TargetMachine, &"RM".into()).ok().flatten();
        let usual = chosen
            .is_some_and(|cell| cell.get().name_in(Family::Other).is_ok_and(|name| name == "PIC_"));
        let recorded = self.context.facts.as_ref().map(|it| it.relocation_model.as_deref());
        let is_independent = match (self.program.assumed("isPositionIndependent"), recorded) {
            (Some(said), _) => said,
            (_, Some(Some("dynamic-no-pic"))) => return "DynamicNoPIC",
            (_, Some(Some("ropi"))) => return "ROPI",
            (_, Some(Some("rwpi"))) => return "RWPI",
            (_, Some(Some("ropi-rwpi"))) => return "ROPI_RWPI",
            (_, Some(model)) => model.map_or(usual, |model| model == "pic"),
            (_, None) => {
                let not = if usual { "" } else { "not " };
                let meaning = format!("the code is {not}position-independent");
                self.assume("isPositionIndependent", usual, &meaning)
            }
        };
        if is_independent { "PIC_" } else { "Static" }
    }

    /// `MachineFrameInfo`.
    fn frame_method(&self, call: &Call<'_>) -> Modelled {
        let frame = || {
            self.surroundings()?
                .frame
                .as_ref()
                .ok_or_else(|| because("the dump does not show the stack frame"))
        };
        let slot = |index: &Val| {
            frame()?
                .get(&(index.number()? as i32))
                .copied()
                .ok_or_else(|| because("the frame has no such slot"))
        };
        Ok(Some(match call.parts() {
            ("isFixedObjectIndex", [index]) => (index.number()? < 0).into(),
            ("getObjectAlign", [index]) => {
                let known =
                    self.surroundings()?.slot_alignments.get(&(index.number()? as i32)).copied();
                known.ok_or_else(|| because("the dump does not show the slot's alignment"))?.into()
            }
            ("getObjectSize", [index]) => (slot(index)?.size.unwrap_or(0) as i64).into(),
            ("getStackID", [index]) => i32::from(slot(index)?.stack).into(),
            ("isVariableSizedObjectIndex", [index]) => slot(index)?.size.is_none().into(),
            ("hasVarSizedObjects", []) => frame()?.values().any(|it| it.size.is_none()).into(),
            ("getMaxAlign", []) => {
                let ordinary = frame()?.keys().filter(|&&it| it >= 0);
                ordinary
                    .filter_map(|it| self.surroundings().ok()?.slot_alignments.get(it).copied())
                    .max()
                    .unwrap_or(1)
                    .into()
            }
            // A recorded alignment is the one that selection left.
            (name, _) if name.starts_with("set") => Val::Void,
            _ => return Ok(None),
        }))
    }

    pub(super) fn surroundings(&self) -> Outcome<&Surroundings> {
        Ok(&self.dag()?.surroundings)
    }

    /// A member of `CallingConv`.
    fn calling_convention(&self) -> Outcome {
        let words = self.context.facts.as_ref().and_then(|it| it.declaration.as_deref());
        let words = words
            .ok_or_else(|| because("the dump does not show the function's calling convention"))?;
        let is_one = |word: &&str| {
            word.ends_with("cc")
                || word.starts_with("cc")
                || ["amdgpu_", "ptx_", "spir_", "aarch64_"].iter().any(|it| word.starts_with(it))
        };
        let word = words.split(' ').find(is_one).unwrap_or("c");
        Ok(named(&convention_name(word.strip_suffix("cc").unwrap_or(word))))
    }

    pub(super) fn function_method(&mut self, call: &Call<'_>) -> Modelled {
        let declared = self.context.facts.as_ref().and_then(|it| it.declaration.as_deref());
        if let Some(val) =
            self.frame_method(call)?.or_else(|| super::globals::trait_of(declared?, call))
        {
            return Ok(Some(val));
        }
        let has = |name: &str, attribute: &str| {
            let if_false = format!("the function has no `{name}` attribute");
            self.flag(name, self.has_attribute(attribute), &if_false)
        };
        let argument = match call.arguments {
            [Val::Text(name)] => name.to_string(),
            [Val::Symbol(symbol)] => symbol.name.to_string(),
            _ => String::new(),
        };
        Ok(Some(match (call.name, argument.as_str()) {
            ("getFunction" | "getParent" | "getProperties" | "getFrameInfo", _) => {
                Singleton::Function.into()
            }
            ("getRegInfo", _) => Singleton::VirtualRegisters.into(),
            ("hasOptSize", _) => self.optimizes_for_size().into(),
            ("hasMinSize", _) => (self.optimizes_for_size() && has("hasMinSize", "minsize")).into(),
            ("hasOptNone", _) => has("hasOptNone", "optnone").into(),
            ("getInfo", _) if let [Val::CxxType(CxxType::Class(class))] = call.template => {
                self.context.choose_class(Singleton::FunctionInfo, class);
                Singleton::FunctionInfo.into()
            }
            ("getCallingConv", _) => self.calling_convention()?,
            ("getOverrideStackAlignment", _) => 0u32.into(),
            // Only GlobalISel sets these.
            ("hasLegalized" | "hasFailedISel", _) => false.into(),
            (_, "") => return Ok(None),
            ("hasFnAttribute", name) => has(name, name).into(),
            ("getFnAttribute", name) => {
                let value = self.context.facts.as_ref().and_then(|it| it.attribute(name));
                let arguments = match (has(name, name), value) {
                    (false, _) => vec![],
                    (true, Some(value)) => vec![Val::from(value).into()],
                    (true, None) => return Ok(None),
                };
                self.construct(&CxxType::Class("Attribute".into()), &arguments)?
            }
            ("getModuleFlag", name)
                if !self.assume(name, false, &format!("the module has no flag `{name}`")) =>
            {
                Val::Null
            }
            _ => return Ok(None),
        }))
    }
}
