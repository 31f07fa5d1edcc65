//! The target machine, the triple and the subtarget's generated half.
//!
//! LLVM's dump shows none of these. They come from what `isel dump` recorded, or from the user. For
//! the rest there are defaults, and each one that is used is noted so that the user can be told.

use isel_dag::Type;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::options::Assumption;
use crate::subtarget::triple::Triple;
use crate::value::{CxxType, Family, Outcome, Singleton, Val, because};

pub(super) fn named(name: &str) -> Val {
    Val::symbol(Family::Other, name)
}

impl Evaluator<'_, '_> {
    /// What the user says of `name`, or else `value`.
    pub(super) fn assume(&self, name: &str, value: bool, meaning: &str) -> bool {
        self.program.assumed(name).unwrap_or_else(|| {
            let mut made = self.context.assumptions.borrow_mut();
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

    pub(super) fn triple(&self) -> Outcome<&Triple> {
        let triple = self.context.triple.as_ref();
        let triple = triple.ok_or_else(|| {
            because("it depends on the triple, and `--mtriple` names none that LLVM knows")
        })?;
        if self.context.triple_is_assumed {
            self.assume("--mtriple", true, &format!("the triple is {}", triple.text));
        }
        Ok(triple)
    }

    /// The data layout that the backend gave its target machine.
    fn layout(&self) -> Option<String> {
        let layout =
            self.context.object(Singleton::TargetMachine)?.field("DataLayoutString")?.get();
        layout.text().ok().filter(|text| !text.is_empty()).map(str::to_owned)
    }

    pub(super) fn pointer_type(&self) -> Outcome<Type> {
        self.pointer_type_in(0)
    }

    pub(super) fn pointer_type_in(&self, space: u32) -> Outcome<Type> {
        // The triple may only be assumed, which is to be noted.
        let by_triple = self.triple().map(|it| Type::integer(it.pointer_bits()));
        let Some(layout) = self.layout() else {
            return by_triple.and_then(|ty| {
                (space == 0).then_some(ty).ok_or_else(|| because("the data layout is not known"))
            });
        };
        let width = |name: String| {
            layout
                .split('-')
                .find_map(|part| part.strip_prefix(&name)?.split(':').next()?.parse::<u8>().ok())
        };
        let width = width(format!("p{space}:")).or(width("p:".into())).or(width("p0:".into()));
        Ok(Type::integer(width.unwrap_or(64).into()))
    }

    pub(super) fn is_little_endian(&self) -> Outcome<bool> {
        let by_triple = self.triple().map(|it| it.little_endian);
        self.layout().map_or(by_triple, |layout| Ok(!layout.starts_with('E')))
    }

    pub(super) fn target_function(&mut self, call: &Call<'_>) -> Modelled {
        Ok(match (call.name, call.template) {
            ("shouldOptForSize" | "shouldOptimizeForSize", _) => {
                Some(self.optimizes_for_size().into())
            }
            ("make_unique", [Val::CxxType(CxxType::Singleton(Singleton::Subtarget))]) => {
                self.context.subtarget_arguments.replace(Some(call.operands.to_vec()));
                Some(Singleton::Subtarget.into())
            }
            // For the model, where it knows that it does not know.
            ("unmodelled", _) if let [what] = call.arguments => {
                Some(Val::unknown(format!("{} is not modelled", what.text()?)))
            }
            // For the model. `%bb` is the block in hand.
            ("recordedValue", _) if let [name] = call.arguments => {
                let dag = self.dag()?;
                let name = if name.text()? == "%bb" {
                    dag.block_number.map(|it| format!("%bb.{it}"))
                } else {
                    Some(name.text()?.to_owned())
                };
                let words = dag
                    .surroundings
                    .values
                    .as_ref()
                    .zip(name)
                    .map(|(all, name)| all.get(&name).map_or("", String::as_str));
                let words = words
                    .filter(|&it| it != "unknown")
                    .ok_or_else(|| because("the dump does not show the IR"))?;
                Some(format!(",{words},").as_str().into())
            }
            ("currentFunction", _) => Some(Singleton::Function.into()),
            ("isKnown", _) => Some((!matches!(call.arguments, [Val::Unknown(_)])).into()),
            ("isGenericOpcode", _) if let [opcode] = call.arguments => {
                Some(opcode.name_in(Family::Node)?.starts_with("ISD::").into())
            }
            ("llvm_unreachable" | "report_fatal_error" | "reportFatalUsageError", _) => {
                Some(Val::Unknown(self.undefined(because(format!("it reaches `{}`", call.name)))))
            }
            _ => None,
        })
    }

    pub(super) fn target_method(&mut self, singleton: Singleton, call: &Call<'_>) -> Modelled {
        Ok(Some(match (singleton, call.name, call.arguments) {
            (Singleton::Triple, ..) => return triple_method(self.triple()?, call),
            (Singleton::Function, ..) if let Some(val) = self.function_method(call)? => val,
            (_, "getSubtarget" | "getSubtargetImpl", _) => Singleton::Subtarget.into(),
            (_, "getTarget" | "getTargetMachine", []) => Singleton::TargetMachine.into(),
            (_, "getTargetLowering" | "getTargetLoweringInfo", []) => Singleton::Lowering.into(),
            (_, "getInstrInfo", []) => Singleton::Instructions.into(),
            (_, "getRegisterInfo" | "getTargetRegisterInfo", []) => Singleton::Registers.into(),
            (_, "getDataLayout" | "createDataLayout", []) => Singleton::Layout.into(),
            (_, "getTargetTriple", []) => Singleton::Triple.into(),
            (_, "getContext", []) | (Singleton::Token, "getNode", []) => Singleton::Token.into(),
            (_, "getFeatureBits", []) => Singleton::Features.into(),
            (_, "getOptLevel", []) => self.opt_level().into(),
            (_, "shouldOptForSize", _) => self.optimizes_for_size().into(),
            (Singleton::Subtarget, "hasFeature", [feature])
            | (Singleton::Features, "test", [feature]) => self.has_feature(feature)?.into(),
            (Singleton::Subtarget, ..) => return self.subtarget_method(call),
            (Singleton::Layout, "isLittleEndian", []) => self.is_little_endian()?.into(),
            (Singleton::Layout, "isBigEndian", []) => (!self.is_little_endian()?).into(),
            (_, "getPointerSizeInBits" | "getPointerSize", space)
            | (Singleton::Lowering, "getPointerTy" | "getPointerMemTy", [_, space @ ..]) => {
                let ty = self.pointer_type_in(space.first().map_or(Ok(0), Val::unsigned)?)?;
                match call.name {
                    "getPointerSizeInBits" => ty.bits().unwrap_or(0).into(),
                    "getPointerSize" => (ty.bits().unwrap_or(0) / 8).into(),
                    _ => ty.into(),
                }
            }
            (Singleton::TargetMachine, "getCodeModel", []) => named(&self.code_model()?),
            (Singleton::TargetMachine, "isLargeGlobalValue", [_]) => match &*self.code_model()? {
                "Medium" | "Large" => return Err(because("it depends on the size of the global")),
                _ => false.into(),
            },
            (Singleton::TargetMachine | Singleton::Lowering, "isPositionIndependent", []) => {
                (self.relocation_model() == "PIC_").into()
            }
            (Singleton::TargetMachine, "getRelocationModel", []) => named(self.relocation_model()),
            (Singleton::Options, "getABIName", []) => "".into(),
            (Singleton::Options, "HonorSignDependentRoundingFPMath", []) => {
                return Ok(self.target_option(call.name));
            }
            (Singleton::Instructions, "get", [opcode]) => {
                Val::Record(self.instruction_record(opcode)?.id())
            }
            _ => return Ok(None),
        }))
    }

    /// Where what the backend makes of the user's processor or flags is unknown, they stand as given.
    fn text_or_given(&mut self, made: &Val, member: &str) -> Outcome<String> {
        if let Ok(text) = made.text() {
            return Ok(text.to_owned());
        }
        self.assume("--mattr", true, "the triple turns on no feature that the flags do not");
        let given = self
            .member(Singleton::TargetMachine, &member.into())?
            .map_or(Val::Void, |cell| cell.get());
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
        if let ("InitMCProcessorInfo", [.., cpu, tuning, flags]) = call.parts() {
            let on = self.program.feature_table.resolve(cpu.text()?, tuning.text()?, flags.text()?);
            self.context.first_features.replace(Some(on));
            return Ok(Some(Val::Void));
        }
        if let ("checkFeatures", [flags]) = call.parts() {
            let on = self.context.features.borrow();
            return Ok(on
                .as_ref()
                .zip(flags.text().ok())
                .map(|(on, flags)| self.program.feature_table.agrees(on, flags).into()));
        }
        // TableGen writes a getter for each feature that is a flag: `hasFoo()` for `HasFoo`.
        let name = call.name.strip_prefix("get").unwrap_or(call.name);
        let is_it =
            |member: &&&str| member.eq_ignore_ascii_case(name) && member.get(1..) == name.get(1..);
        let Some(&member) = self.program.feature_table.members.keys().find(is_it) else {
            return Ok(None);
        };
        Ok(self.field(&Singleton::Subtarget.into(), &member.into())?.map(|field| field.get()))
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
