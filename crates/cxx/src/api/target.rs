//! The function being compiled, the target machine, the triple and the subtarget's generated half.
//!
//! A dump shows none of these. The triple and the features come from the user; for the rest there
//! are defaults, and each one that is used is recorded so that the user can be told.

use isel_dag::Type;

use super::{Call, Entity, Modelled};
use crate::Assumption;
use crate::eval::Machine;
use crate::eval::shape::Shape;
use crate::eval::value::{Family, Outcome, Service, Val, because};
use crate::subtarget::triple::Triple;

fn named(name: &str) -> Val {
    Val::symbol(Family::Other, name)
}

impl Machine<'_, '_> {
    /// What the user says of `name`, or else `value`.
    fn assume(&self, name: &str, value: bool, meaning: &str) -> bool {
        self.program.assumed(name).unwrap_or_else(|| {
            let mut made = self.world.assumptions.borrow_mut();
            if made.iter().all(|known| known.name != name) {
                made.insert(Assumption {
                    name: name.to_owned(),
                    value,
                    meaning: meaning.to_owned(),
                });
            }
            value
        })
    }

    pub fn triple(&self) -> Outcome<&Triple> {
        let triple = self.world.triple.as_ref();
        let triple = triple.ok_or_else(|| {
            because("it depends on the triple, and `--mtriple` names none that LLVM knows")
        })?;
        if self.world.triple_is_assumed {
            self.assume("--mtriple", true, &format!("the triple is {}", triple.text));
        }
        Ok(triple)
    }

    /// The data layout that the backend gave its target machine. It serves for a triple that LLVM
    /// does not know, as a new backend's is.
    fn layout(&self) -> Option<String> {
        let layout = self.world.object(Service::Machine)?.field("DataLayoutString")?.get();
        layout
            .text()
            .ok()
            .filter(|text| !text.is_empty() && self.world.triple.is_none())
            .map(str::to_owned)
    }

    pub fn pointer_type(&self) -> Outcome<Type> {
        let Some(layout) = self.layout() else {
            return Ok(Type::integer(self.triple()?.pointer_bits()));
        };
        let pointer =
            layout.split('-').find_map(|part| part.strip_prefix("p:").or(part.strip_prefix("p0:")));
        Ok(Type::integer(
            pointer
                .and_then(|part| part.split(':').next()?.parse::<u8>().ok())
                .unwrap_or(64)
                .into(),
        ))
    }

    fn is_little_endian(&self) -> Outcome<bool> {
        self.layout()
            .map_or_else(|| Ok(self.triple()?.little_endian), |layout| Ok(!layout.starts_with('E')))
    }

    fn optimizes_for_size(&self) -> bool {
        let said = ["hasMinSize", "shouldOptForSize"].map(|name| self.program.assumed(name));
        said.contains(&Some(true))
            || self.assume("hasOptSize", false, "the function is not optimised for size")
    }

    pub(super) fn target_option(&self, name: &str) -> Option<Val> {
        Some(match name {
            "MCOptions" => Service::Options.into(),
            "FloatABIType" => named("Default"),
            "ExceptionModel" => named("None"),
            "AllowFPOpFusion" => {
                let fast = self.assume(
                    name,
                    false,
                    "only floating-point operations marked `contract` may be fused",
                );
                named(if fast { "Fast" } else { "Standard" })
            }
            _ if name.ends_with("FPMath") || name.ends_with("FPMathOption") => {
                self.assume(name, false, &format!("the option `{name}` is off")).into()
            }
            _ => return None,
        })
    }

    pub(super) fn target_function(&mut self, call: &Call<'_>) -> Modelled {
        Ok(match (call.name, call.template) {
            ("shouldOptForSize" | "shouldOptimizeForSize", _) => {
                Some(self.optimizes_for_size().into())
            }
            ("make_unique", [Val::Shape(Shape::Service(Service::Subtarget))]) => {
                self.world.subtarget_arguments.replace(Some(call.operands.to_vec()));
                Some(Service::Subtarget.into())
            }
            ("llvm_unreachable" | "report_fatal_error" | "reportFatalUsageError", _) => {
                Some(Val::unknown(format!("it reaches `{}`", call.name)))
            }
            _ => None,
        })
    }

    pub(super) fn target_method(&mut self, service: Service, call: &Call<'_>) -> Modelled {
        let small = |machine: &Self| match machine.assume(
            "SmallCodeModel",
            true,
            "the code model is small",
        ) {
            true => Ok(()),
            false => Err(because("the code model is not known")),
        };
        Ok(Some(match (service, call.name, call.arguments) {
            (Service::Triple, ..) => return triple_method(self.triple()?, call),
            (Service::Function, ..) if let Some(val) = self.function_method(call) => val,
            (_, "getSubtarget" | "getSubtargetImpl", _) => Service::Subtarget.into(),
            (_, "getTarget" | "getTargetMachine", []) => Service::Machine.into(),
            (_, "getTargetLowering" | "getTargetLoweringInfo", []) => Service::Lowering.into(),
            (_, "getInstrInfo", []) => Service::Instructions.into(),
            (_, "getDataLayout" | "createDataLayout", []) => Service::Layout.into(),
            (_, "getTargetTriple", []) => Service::Triple.into(),
            (_, "getContext", []) | (Service::Token, "getNode", []) => Service::Token.into(),
            (_, "getFeatureBits", []) => Service::Features.into(),
            (_, "getOptLevel", []) => 2.into(),
            (_, "shouldOptForSize", _) => self.optimizes_for_size().into(),
            (Service::Subtarget, "hasFeature", [feature])
            | (Service::Features, "test", [feature]) => self.has_feature(feature)?.into(),
            (Service::Subtarget, ..) => return self.subtarget_method(call),
            (Service::Layout, "isLittleEndian", []) => self.is_little_endian()?.into(),
            (Service::Layout, "isBigEndian", []) => (!self.is_little_endian()?).into(),
            // Other address spaces may have other widths.
            (_, "getPointerSizeInBits", space) if !Val::flag(space, 0)? => {
                self.pointer_type()?.bits().unwrap_or(0).into()
            }
            (_, "getPointerSize", space) if !Val::flag(space, 0)? => {
                (self.pointer_type()?.bits().unwrap_or(0) / 8).into()
            }
            (Service::Lowering, "getPointerTy", [_, space @ ..]) if !Val::flag(space, 0)? => {
                self.pointer_type()?.into()
            }
            (Service::Machine, "getCodeModel", []) => small(self).map(|()| named("Small"))?,
            (Service::Machine, "isLargeGlobalValue", [_]) => small(self).map(|()| false.into())?,
            (Service::Machine | Service::Lowering, "isPositionIndependent", []) => {
                self.is_position_independent().into()
            }
            (Service::Machine, "getRelocationModel", []) => {
                named(if self.is_position_independent() { "PIC_" } else { "Static" })
            }
            (Service::Options, "getABIName", []) => "".into(),
            (Service::Options, "HonorSignDependentRoundingFPMath", []) => {
                return Ok(self.target_option(call.name));
            }
            (Service::Instructions, "get", [opcode]) => {
                return Ok(self
                    .program
                    .records
                    .def(opcode.name_in(Family::Instruction)?)
                    .map(|found| Val::Record(found.id())));
            }
            _ => return Ok(None),
        }))
    }

    /// By default, as `llc` is for this triple.
    fn is_position_independent(&mut self) -> bool {
        let model =
            self.member(Service::Machine, &"RM".into()).ok().flatten().map(|cell| cell.get());
        let usual = model
            .is_some_and(|model| model.name_in(Family::Other).is_ok_and(|name| name == "PIC_"));
        let meaning = if usual {
            "the code is position-independent"
        } else {
            "the code is not position-independent"
        };
        self.assume("isPositionIndependent", usual, meaning)
    }

    fn function_method(&mut self, call: &Call<'_>) -> Option<Val> {
        let attribute = || match call.arguments {
            [Val::Text(name)] => Some(name.clone()),
            [Val::Symbol(symbol)] => Some(symbol.name.clone()),
            _ => None,
        };
        let has = |name: &str| {
            self.assume(name, false, &format!("the function has no `{name}` attribute"))
        };
        Some(match call.name {
            "getFunction" | "getParent" | "getProperties" => Service::Function.into(),
            "getRegInfo" => Entity::Registers.into(),
            "hasOptSize" => self.optimizes_for_size().into(),
            "hasMinSize" => (self.optimizes_for_size() && has("hasMinSize")).into(),
            "hasOptNone" => has("hasOptNone").into(),
            "hasFnAttribute" => has(&attribute()?).into(),
            "getFnAttribute" if !has(&attribute()?) => {
                self.construct(&Shape::Class("Attribute".into()), &[]).ok()?
            }
            "getModuleFlag" if !has(&attribute()?) => Val::Null,
            "getOverrideStackAlignment" => 0u32.into(),
            // Only GlobalISel sets these.
            "hasLegalized" | "hasFailedISel" => false.into(),
            _ => return None,
        })
    }

    /// Where what the backend makes of the user's processor or flags is unknown, they stand as given.
    fn text_or_given(&mut self, made: &Val, member: &str) -> Outcome<String> {
        if let Ok(text) = made.text() {
            return Ok(text.to_owned());
        }
        self.assume("--mattr", true, "the triple turns on no feature that the flags do not");
        let given =
            self.member(Service::Machine, &member.into())?.map_or(Val::Void, |cell| cell.get());
        given.text().map(str::to_owned)
    }

    fn subtarget_method(&mut self, call: &Call<'_>) -> Modelled {
        if let ("ParseSubtargetFeatures", [cpu, .., flags]) = call.parts() {
            let tuning = &call.arguments[call.arguments.len() - 2];
            let (cpu, tuning) =
                (self.text_or_given(cpu, "TargetCPU")?, self.text_or_given(tuning, "TargetCPU")?);
            let flags = self.text_or_given(flags, "TargetFS")?;
            self.parse_features(&cpu, &tuning, &flags);
            return Ok(Some(Val::Void));
        }
        if let ("checkFeatures", [flags]) = call.parts() {
            let on = self.world.features.borrow();
            return Ok(on
                .as_ref()
                .zip(flags.text().ok())
                .map(|(on, flags)| self.program.catalog.agrees(on, flags).into()));
        }
        // TableGen writes a getter for each feature that is a flag: `hasFoo()` for `HasFoo`.
        let name = call.name.strip_prefix("get").unwrap_or(call.name);
        let is_it =
            |member: &&&str| member.eq_ignore_ascii_case(name) && member.get(1..) == name.get(1..);
        let Some(&member) = self.program.catalog.members.keys().find(is_it) else {
            return Ok(None);
        };
        Ok(self.field(&Service::Subtarget.into(), &member.into())?.map(|field| field.get()))
    }
}

fn triple_method(triple: &Triple, call: &Call<'_>) -> Modelled {
    Ok(Some(match call.name {
        "getArch" => named(triple.arch),
        "getOS" => named(triple.os),
        "getEnvironment" => named(triple.environment),
        "getObjectFormat" => named(triple.object_format()),
        "getSubArch"
            if !triple.text.contains("v")
                && !triple.text.contains("r6")
                && !triple.text.starts_with("arm64e") =>
        {
            named("NoSubArch")
        }
        "getArchName" => triple.text.split('-').next().unwrap_or("").into(),
        "str" | "getTriple" => triple.text.as_str().into(),
        name => return Ok(name.strip_prefix("is").and_then(|what| triple.is(what)).map(Val::from)),
    }))
}
