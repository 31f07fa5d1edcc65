//! The defaults that an interpreter's answers have used, and what else the truth might have been.
//!
//! That a default was used does not mean that it mattered. Whoever has the whole answer can find
//! out, by asking again with each of the alternatives.

use std::cmp::Reverse;

use crate::interpreter::Interpreter;
use crate::options::{Assumption, Options};
use crate::subtarget::features::{FeatureSet, member_name};
use crate::subtarget::triple;

/// How many other processors are offered. A few cover every feature that one question reads.
const MOST_PROCESSORS: usize = 12;

impl Interpreter<'_> {
    /// The defaults that answers have used so far.
    pub fn assumptions(&self) -> Vec<Assumption> {
        let mut made: Vec<_> = self.context.assumptions.borrow().iter().cloned().collect();
        if !self.other_processors().is_empty() {
            let meaning = "the processor is the backend's default".to_owned();
            made.push(Assumption { name: "--mcpu".into(), value: true, meaning });
        }
        made
    }

    /// The ways for an assumption to be false. Each is `options` with one flag more, and that flag.
    pub fn alternatives(&self, made: &Assumption, options: &Options) -> Vec<(String, Options)> {
        let with = |flag: String, change: &dyn Fn(&mut Options)| {
            let mut options = options.clone();
            change(&mut options);
            (flag, options)
        };
        match made.name.as_str() {
            "-O0" => vec![with(made.name.clone(), &|it| it.opt_level = Some(0))],
            "--mtriple" => (self.other_triples().into_iter())
                .map(|text| with(format!("--mtriple {text}"), &|it| it.triple = Some(text.clone())))
                .collect(),
            "--mcpu" | "--mattr" => (self.other_processors().into_iter())
                .map(|cpu| with(format!("--mcpu {cpu}"), &|it| it.cpu = Some(cpu.into())))
                .collect(),
            name => {
                let flag = format!("--assume {name}={}", !made.value);
                vec![with(flag, &|it| it.assume.push((name.to_owned(), !made.value)))]
            }
        }
    }

    /// The backend's other architectures, and its own on the systems that backends treat apart.
    fn other_triples(&self) -> Vec<String> {
        let Some(own) = &self.context.triple else { return vec![] };
        let registered = self
            .program
            .code
            .registered_architectures(&self.context.class(crate::value::Singleton::TargetMachine))
            .into_iter();
        let others = registered.filter(|&it| it != own.arch).filter_map(triple::spelling);
        let systems =
            ["linux-gnu", "apple-darwin", "windows-msvc"].map(|it| format!("{}-{it}", own.text));
        others.map(str::to_owned).chain(systems).collect()
    }

    /// If none was named, processors that between them differ in each feature that has been read.
    fn other_processors(&self) -> Vec<&str> {
        let (table, read) = (&self.program.feature_table, self.context.members_read.borrow());
        let own = self.context.features.borrow().clone().unwrap_or_default();
        if self.options.cpu.is_some() || self.options.recorded.is_some() {
            return vec![];
        }
        // A processor of another width is no alternative for this triple.
        let modes = self.program.records.derived("HwMode");
        let modes: Vec<_> = modes.iter().filter_map(|it| it.string("Features")).collect();
        let is_same_mode =
            |on: &FeatureSet| modes.iter().all(|it| table.agrees(on, it) == table.agrees(&own, it));
        let flags = self.options.features.join(",");
        let all = table.processors().into_iter().map(|cpu| (cpu, table.resolve(cpu, cpu, &flags)));
        let all: Vec<_> = all.filter(|(_, on)| is_same_mode(on)).collect();

        let mut open: Vec<_> =
            table.features.iter().filter(|&&it| read.contains(member_name(it))).collect();
        let mut chosen = Vec::new();
        while chosen.len() < MOST_PROCESSORS {
            let differs = |on: &FeatureSet, id| on.contains(&id) != own.contains(&id);
            let gain = |on: &FeatureSet| open.iter().filter(|it| differs(on, it.id())).count();
            let best = all.iter().min_by_key(|(_, on)| Reverse(gain(on)));
            let Some((cpu, on)) = best.filter(|(_, on)| gain(on) > 0) else { break };
            open.retain(|it| !differs(on, it.id()));
            chosen.push(*cpu);
        }
        chosen
    }
}
