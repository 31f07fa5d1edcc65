//! Makes the subtarget as `llc` does: by running the backend's own constructors.
//!
//! Much that patterns test is set there and in no record: a default processor, features that the
//! triple implies, a member such as `IsPPC64`.

use isel_tablegen::Record;

use crate::code::Declaration;
use crate::eval::{Evaluator, Graph};
use crate::limits;
use crate::subtarget::features::{FeatureSet, member_name};
use crate::syntax::ast::{Initializer, Variable};
use crate::syntax::tokens::Origin;
use crate::value::{ExprValue, Family, Frame, Outcome, Singleton, Val, because, singleton_named};

impl Evaluator<'_, '_> {
    /// `cpu` is empty if the user named none.
    pub(super) fn set_up(&mut self, cpu: &str, flags: &str) {
        self.recovers = true;
        let target_machine = ExprValue::from(Singleton::TargetMachine);
        self.run_constructor(Singleton::TargetMachine, None, cpu, flags);
        let [cpu_seen, flags_seen] =
            [("TargetCPU", cpu), ("TargetFS", flags)].map(|(name, given)| {
                let Ok(Some(cell)) = self.member(Singleton::TargetMachine, &name.into()) else {
                    return given.to_owned();
                };
                let text = cell.get().text().unwrap_or(given).to_owned();
                cell.set(text.as_str().into());
                text
            });
        // It ends at what it cannot run, which is usually after it has made the subtarget.
        let _ = self.method(
            &target_machine,
            &"getSubtargetImpl".into(),
            &[],
            &[Singleton::Function.into()],
        );
        let arguments = self.context.subtarget_arguments.take();
        self.run_constructor(Singleton::Subtarget, arguments, &cpu_seen, &flags_seen);
        if self.context.features.borrow().is_none() {
            self.context.steps.set(limits::STEPS);
            let cpu = if cpu_seen.is_empty() { "generic" } else { &cpu_seen };
            self.parse_features(cpu, cpu, &flags_seen);
        }
        // Setting up asks about everything; only the triple bears on every answer.
        self.context
            .assumptions
            .borrow_mut()
            .retain(|assumption| assumption.name.starts_with("--"));
        self.context.members_read.borrow_mut().clear();
    }

    /// Runs the constructor of one of the subtarget's parts, when something first asks for a member of it.
    pub(super) fn construct_part(&self, singleton: Singleton) {
        if singleton == Singleton::Lowering {
            return self.construct_lowering();
        }
        let is_part = matches!(
            singleton,
            Singleton::Instructions | Singleton::Registers | Singleton::FunctionInfo
        );
        if is_part && !self.context.constructed.borrow().contains(&singleton) {
            self.context.constructed.borrow_mut().push(singleton);
            let mut inner = Evaluator::new(self.program, self.context, Graph::None);
            (inner.recovers, inner.log.is_off) = (true, true);
            self.context.with_budget(limits::LOWERING_STEPS, || {
                inner.run_constructor(singleton, None, "", "")
            });
        }
    }

    /// Where an argument is not `given`, or is unknown, its parameter's name says what it is.
    fn run_constructor(
        &mut self,
        singleton: Singleton,
        given: Option<Vec<ExprValue>>,
        cpu: &str,
        flags: &str,
    ) {
        self.context.steps.set(self.context.budget.get());
        let class = self.context.class(singleton);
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
            let known = given.iter().find_map(|given| given.get(at)).map(ExprValue::get);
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
        let _ = self.invoke(constructor, singleton.into(), &[], &arguments);
    }

    pub(super) fn usual_argument(
        &mut self,
        parameter: &Variable,
        cpu: &str,
        flags: &str,
    ) -> Option<Val> {
        let name = parameter.name.to_lowercase();
        Some(match &*parameter.ty.path.name {
            "StringRef" | "string" if name.contains("cpu") || name.contains("gpu") => cpu.into(),
            "StringRef" | "string" if name == "fs" || name.contains("feature") => flags.into(),
            "StringRef" | "string" => "".into(),
            "bool" if name.contains("little") => self.triple().ok()?.little_endian.into(),
            "bool" if name.contains("64") => (self.triple().ok()?.bits == 64).into(),
            "bool" if name == "jit" => false.into(),
            "Function" => Singleton::Function.into(),
            "optional" => Val::Optional(None),
            "CodeGenOptLevel" => self.opt_level().into(),
            class => singleton_named(class)?.into(),
        })
    }

    /// `ParseSubtargetFeatures`, which TableGen writes: each feature that is on sets its member.
    pub(super) fn parse_features(&mut self, cpu: &str, tuning: &str, flags: &str) {
        let on: FeatureSet = self.program.feature_table.resolve(cpu, tuning, flags);
        let features: Vec<_> = self
            .program
            .feature_table
            .features
            .iter()
            .filter(|found| on.contains(&found.id()))
            .collect();
        self.context.features.replace(Some(on));
        for &feature in features {
            let Ok(Some(cell)) = self.member(Singleton::Subtarget, &member_name(feature).into())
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
        let class = self.context.class(Singleton::Subtarget);
        let text = || {
            (
                format!("return {};", feature.string("Value").unwrap_or("")),
                Origin::Within(feature.span()),
            )
        };
        let body = self.program.snippet((feature.id(), "Value"), 0, text);
        let frame = Frame {
            base: 0,
            this: Singleton::Subtarget.into(),
            scopes: [(*class).into()].into(),
            file: 0,
        };
        self.in_frame(frame, |evaluator| evaluator.run(&body))
    }

    pub(super) fn has_feature(&mut self, feature: &Val) -> Outcome<bool> {
        let name = feature.name_in(Family::Feature)?;
        let (record, on) = (self.program.records.def(name), self.context.features.borrow());
        let first = self.context.first_features.borrow();
        let on = on
            .as_ref()
            .or(first.as_ref())
            .ok_or_else(|| because("the features are not set yet"))?;
        let has = record.is_some_and(|record| on.contains(&record.id()));
        self.read_member(&record.map_or(name, member_name).into(), &has.into());
        Ok(has)
    }
}
