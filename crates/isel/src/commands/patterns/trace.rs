//! `--trace-types`. It works on a file with errors too, since that is when it is wanted most.

use std::io;

use isel_source::glob_matches;
use isel_tablegen::{Record, Value};

use super::{Args, text::heading};
use crate::Host;
use crate::commands::Status;

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let report = host.workspace.records(&args.file.get());
    host.report(&report.map, &report.diagnostics)?;
    let Some(records) = &report.value else { return Ok(Status::Failed) };
    let (built, map) = (records.built(), &report.map);
    let mut chosen: Vec<_> = match &built.backend {
        Some(backend) => {
            backend.original_patterns().filter(|&it| args.wants(it)).map(|it| it.record()).collect()
        }
        None => {
            let all =
                ["Instruction", "Pattern"].into_iter().flat_map(|class| records.derived(class));
            all.filter(|&record| args.wants_as_written(record)).collect()
        }
    };
    chosen.sort_by_key(|record| record.creation_order());
    chosen.dedup();
    if let (Some(backend), []) = (&built.backend, &chosen[..]) {
        writeln!(host.err, "{}", args.nothing_found(backend))?;
    }

    let traces = chosen.into_iter().filter_map(|record| Some((record, built.trace_types(record)?)));
    for (index, (record, trace)) in traces.enumerate() {
        let mut text = format!("{}{}\n", if index == 0 { "" } else { "\n" }, heading(record, map));
        for (number, step) in trace.steps.iter().enumerate() {
            text += &if number == 0 {
                "start\n".to_owned()
            } else {
                format!("step {number}: {}\n", step.reason)
            };
            text.extend(
                step.sources.iter().chain(&step.result).flat_map(|tree| ["  ", tree, "\n"]),
            );
        }
        host.out.write_all(text.as_bytes())?;
    }
    host.out.flush()?;
    Ok(if host.report(map, &built.diagnostics)? { Status::Failed } else { Status::Done })
}

impl Args {
    /// With errors there are no finished patterns to search, so this searches the records.
    fn wants_as_written(&self, record: Record<'_>) -> bool {
        let has = |glob: &str, fields: &[&str]| {
            let mut pending: Vec<_> =
                fields.iter().filter_map(|field| record.value(field)).collect();
            while let Some(value) = pending.pop() {
                match value {
                    Value::Def(def) if glob_matches(glob, def.name()) => return true,
                    Value::List(list) => pending.extend(list.iter()),
                    Value::Dag(dag) => {
                        pending.extend(dag.args().map(|arg| arg.value).chain([dag.operator()]))
                    }
                    _ => {}
                }
            }
            false
        };
        self.instruction
            .as_ref()
            .is_none_or(|glob| glob_matches(glob, record.name()) || has(glob, &["ResultInstrs"]))
            && self.node.as_ref().is_none_or(|name| has(name, &["PatternToMatch", "Pattern"]))
    }
}
