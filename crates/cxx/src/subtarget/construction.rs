//! Makes the subtarget as `llc` does: by running the backend's own constructors.
//!
//! Much that patterns test is set there and in no record: a default processor, features that the
//! triple implies, a member such as `IsPPC64`.

use isel_tablegen::Record;

use super::features::{FeatureSet, member_name};
use crate::code::Declaration;
use crate::eval::value::{Family, Operand, Outcome, Service, Val};
use crate::eval::{Frame, Machine};
use crate::limits;
use crate::syntax::ast::{Initializer, Variable};
use crate::syntax::tokens::Origin;

impl Machine<'_, '_> {
    /// `cpu` is empty if the user named none.
    pub fn set_up(&mut self, cpu: &str, flags: &str) {
        self.tolerant = true;
        let machine = Operand::from(Service::Machine);
        self.run_constructor(Service::Machine, None, cpu, flags);
        let [cpu_seen, flags_seen] =
            [("TargetCPU", cpu), ("TargetFS", flags)].map(|(name, given)| {
                let Ok(Some(cell)) = self.member(Service::Machine, &name.into()) else {
                    return given.to_owned();
                };
                let text = cell.get().text().unwrap_or(given).to_owned();
                cell.set(text.as_str().into());
                text
            });
        // It ends at what it cannot run, which is usually after it has made the subtarget.
        let _ = self.method(&machine, &"getSubtargetImpl".into(), &[], &[Service::Function.into()]);
        let arguments = self.world.subtarget_arguments.take();
        self.run_constructor(Service::Subtarget, arguments, &cpu_seen, &flags_seen);
        if self.world.features.borrow().is_none() {
            self.world.steps.set(limits::STEPS);
            let cpu = if cpu_seen.is_empty() { "generic" } else { &cpu_seen };
            self.parse_features(cpu, cpu, &flags_seen);
        }
        // Setting up asks about everything; only the triple bears on every answer.
        self.world.assumptions.borrow_mut().retain(|assumption| assumption.name.starts_with("--"));
    }

    /// Whether the selector leaves this subtarget's functions to another.
    pub fn declines(&mut self) -> bool {
        let (selector, function) = (Service::Selector.into(), Service::Function.into());
        let ran = self.method(&selector, &"runOnMachineFunction".into(), &[], &[function]);
        ran.is_ok_and(|result| result.is_some_and(|result| result.truth() == Some(false)))
    }

    /// Where an argument is not `given`, or is unknown, its parameter's name says what it is.
    fn run_constructor(
        &mut self,
        service: Service,
        given: Option<Vec<Operand>>,
        cpu: &str,
        flags: &str,
    ) {
        self.world.steps.set(limits::STEPS);
        let class = self.world.class(service).into();
        let length =
            |found: &&&Declaration| self.program.function(found).map(|f| f.parameters.len());
        let Some(&constructor) = self.program.methods(&class, &class).iter().max_by_key(length)
        else {
            return;
        };
        let Some(function) = self.program.function(constructor) else { return };
        let defaults = self.with_defaults(constructor, &function);
        let mut arguments = vec![];
        for (at, parameter) in function.parameters.iter().enumerate() {
            let known = given.iter().find_map(|given| given.get(at)).map(Operand::get);
            let known = known.filter(|val| !matches!(val, Val::Unknown(_)));
            let val =
                known.or_else(|| self.usual_argument(parameter, cpu, flags)).unwrap_or_else(|| {
                    match &defaults.parameters[at].initializer {
                        Initializer::Value(default) => {
                            self.eval(default).unwrap_or_else(Val::Unknown)
                        }
                        _ => Val::unknown(format!(
                            "`{}` is chosen by the compiler's driver",
                            parameter.name
                        )),
                    }
                });
            arguments.push(val.into());
        }
        // What it could not run has been made unknown.
        let _ = self.invoke(constructor, service.into(), &[], &arguments);
    }

    fn usual_argument(&mut self, parameter: &Variable, cpu: &str, flags: &str) -> Option<Val> {
        let name = parameter.name.to_lowercase();
        Some(match &*parameter.ty.path.name {
            "StringRef" | "string" if name.contains("cpu") || name.contains("gpu") => cpu.into(),
            "StringRef" | "string" if name == "fs" || name.contains("feature") => flags.into(),
            "StringRef" | "string" => "".into(),
            "bool" if name.contains("little") => self.triple().ok()?.little_endian.into(),
            "bool" if name.contains("64") => (self.triple().ok()?.bits == 64).into(),
            "bool" if name == "jit" => false.into(),
            "optional" => Val::Optional(None),
            "CodeGenOptLevel" => 2.into(),
            class => crate::eval::shape::service_named(class)?.into(),
        })
    }

    /// `ParseSubtargetFeatures`, which TableGen writes: each feature that is on sets its member.
    pub fn parse_features(&mut self, cpu: &str, tuning: &str, flags: &str) {
        let on: FeatureSet = self.program.catalog.resolve(cpu, tuning, flags);
        let features: Vec<_> =
            self.program.catalog.features.iter().filter(|found| on.contains(&found.id())).collect();
        self.world.features.replace(Some(on));
        for &feature in features {
            let Ok(Some(cell)) = self.member(Service::Subtarget, &member_name(feature).into())
            else {
                continue;
            };
            let val = self.feature_value(feature).unwrap_or_else(Val::Unknown);
            // A member that is not a flag is a level, and only rises.
            let is_flag = matches!(feature.string("Value"), Some("true" | "false"));
            let rises =
                is_flag || self.combine("<", cell.get(), val.clone()).truth() != Some(false);
            if rises && let Err(why) = self.assign(&cell, val) {
                cell.set(Val::Unknown(why));
            }
        }
    }

    fn feature_value(&mut self, feature: Record<'_>) -> Outcome {
        let class = self.world.class(Service::Subtarget);
        let text = || {
            (
                format!("return {};", feature.string("Value").unwrap_or("")),
                Origin::Within(feature.span()),
            )
        };
        let body = self.program.snippet((feature.id(), "Value"), 0, text);
        let frame = Frame {
            base: 0,
            this: Service::Subtarget.into(),
            scopes: [class.into()].into(),
            file: 0,
        };
        self.in_frame(frame, |machine| machine.run(&body))
    }

    pub fn has_feature(&mut self, feature: &Val) -> Outcome<bool> {
        let name = feature.name_in(Family::Feature)?;
        let (record, on) = (self.program.records.def(name), self.world.features.borrow());
        let on = on
            .as_ref()
            .ok_or_else(|| crate::eval::value::because("the features are not set yet"))?;
        let has = record.is_some_and(|record| on.contains(&record.id()));
        self.trail.read_member(&record.map_or(name, member_name).into(), &has.into());
        Ok(has)
    }
}
