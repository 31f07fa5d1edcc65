//! `isel patterns`: every pattern, expanded and ranked.

mod json;
mod rules;
mod text;
mod trace;

use std::io;

use isel_gisel::{Rule, Rules};
use isel_patterns::{Backend, Kind, Node, Pattern};
use isel_source::{SourceMap, glob_matches};

use super::{Status, td_file::TdFileArgs};
use crate::Host;
use crate::selection::yields;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Only those whose result has an instruction that fits GLOB, such as 'ADD32r*'
    #[arg(long, value_name = "GLOB")]
    instruction: Option<String>,
    /// Only those whose source has this node, fragment, intrinsic or ComplexPattern
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Show how their types are inferred, step by step
    #[arg(long, conflicts_with = "format")]
    trace_types: bool,
    /// Show the rules that GlobalISel imports from them, in the order in which it tries them
    #[arg(long, conflicts_with = "trace_types")]
    gisel: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For people: each record as written, and the patterns that it gives
    Text,
    /// The `Src:` and `Dst:` comments of `llvm-tblgen -gen-dag-isel`, in rank order
    Llvm,
    /// For programs: whole trees, in rank order
    Json,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    if args.trace_types {
        return trace::run(args, host);
    }
    let report = host.workspace.patterns(&args.file.get());
    host.print(&report, |loaded, host| {
        let (backend, map) = (loaded.get(), &report.map);
        if args.gisel {
            return write_rules(args, backend, map, host);
        }
        let mut patterns = match args.format {
            Format::Llvm => loaded.listed_patterns(),
            Format::Text | Format::Json => backend.patterns().collect(),
        };
        patterns.retain(|&pattern| args.wants(pattern));
        match args.format {
            Format::Llvm => write_llvm(&patterns, host.out)?,
            Format::Json => json::write(&patterns, map, host.out)?,
            Format::Text => {
                let dropped: Vec<_> =
                    backend.dropped().filter(|dropped| args.wants(dropped.pattern)).collect();
                if patterns.is_empty() && dropped.is_empty() {
                    writeln!(host.err, "{}", args.nothing_found(backend))?;
                }
                text::write(&patterns, &dropped, map, host.out)?;
            }
        }
        Ok(())
    })
}

fn write_rules(
    args: &Args,
    backend: &Backend<'_>,
    map: &SourceMap,
    host: &mut Host<'_>,
) -> io::Result<()> {
    let left_out = crate::gisel::file_left_out(&args.file.get().path, host.workspace.sources, map);
    host.report(map, left_out.as_slice())?;
    let imported = Rules::import(backend);
    let rules = imported.rules().iter().filter(|rule| args.wants(rule.pattern()));
    match args.format {
        Format::Llvm => write_llvm(&rules.map(Rule::pattern).collect::<Vec<_>>(), host.out),
        Format::Json => {
            let rules: Vec<_> = rules.map(|rule| rules::to_json(rule, map)).collect();
            writeln!(host.out, "{:#}", serde_json::json!({ "rules": rules }))
        }
        Format::Text if backend.patterns().any(|pattern| args.wants(pattern)) => {
            rules::write_text(&imported, |pattern| args.wants(pattern), map, host.out)
        }
        Format::Text => writeln!(host.err, "{}", args.nothing_found(backend)),
    }
}

impl Args {
    fn wants(&self, pattern: Pattern<'_>) -> bool {
        let is = |name: &str, node: Node| {
            let own = node.record().into_iter().chain(node.intrinsic().map(|it| it.record));
            let fragments = node.fragments().into_iter().map(|used| used.fragment);
            own.chain(fragments).any(|record| glob_matches(name, record.name()))
                || matches!(node.kind(), Kind::Operator(it) if it.opcode.name() == name)
        };
        self.instruction.as_ref().is_none_or(|glob| yields(pattern, glob))
            && self
                .node
                .as_ref()
                .is_none_or(|name| pattern.source().walk().any(|node| is(name, node)))
    }

    /// Says why the list is empty.
    fn nothing_found(&self, backend: &Backend<'_>) -> String {
        let unknown = |kind: &str, name: &str, all: Vec<&str>| {
            if all.iter().any(|other| glob_matches(name, other)) {
                return None;
            }
            let near = isel_source::near_names(name, all);
            let near = near.first().map(|near| format!("; did you mean `{near}`?"));
            Some(format!("there is no {kind} `{name}`{}", near.unwrap_or_default()))
        };
        let names = |classes: &[&str]| {
            classes
                .iter()
                .flat_map(|class| backend.records().derived(class))
                .map(|def| def.name())
                .collect()
        };
        let node = self.node.as_deref().filter(|name| !name.contains("::"));
        let typo = (self.instruction.as_deref())
            .and_then(|glob| unknown("instruction", glob, names(&["Instruction"])))
            .or_else(|| unknown("node", node?, names(&["SDPatternOperator", "ComplexPattern"])));
        typo.unwrap_or_else(|| match (&self.instruction, &self.node) {
            (Some(instruction), Some(node)) => {
                format!("no pattern matches `{node}` and gives `{instruction}`")
            }
            (Some(instruction), None) => format!("no pattern gives `{instruction}`"),
            (None, Some(node)) => format!("no pattern matches `{node}`"),
            (None, None) => "there are no patterns".to_owned(),
        })
    }
}

fn write_llvm(patterns: &[Pattern<'_>], out: &mut dyn io::Write) -> io::Result<()> {
    let mut text = String::new();
    for batch in patterns.chunks(256) {
        text.clear();
        for pattern in batch {
            text.push_str("Src: ");
            pattern.source().write_to(&mut text);
            text.extend([" - Complexity = ", &pattern.rank().complexity.to_string(), "\nDst: "]);
            pattern.result().write_to(&mut text);
            text.push('\n');
        }
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}
