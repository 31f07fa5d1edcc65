//! `isel why`: why a node got the instruction that it did, or did not get another.

use std::io;

use isel_dag::Label;

use super::Status;
use super::input::InputArgs;
use crate::Host;
use crate::workspace::WhyQuestion;

#[derive(clap::Args)]
pub struct Args {
    /// The node to ask about, such as t7
    #[arg(long, value_name = "tN", value_parser = label)]
    node: Option<String>,
    /// The instruction that was hoped for, by its record, its mnemonic or an alias; * and ? are wildcards
    #[arg(long, value_name = "NAME")]
    instruction: Option<String>,
    /// Show every pattern and every failed check, not only the nearest
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    input: InputArgs,
}

/// A label is often copied with the colon or the result number that follows it.
fn label(text: &str) -> Result<String, std::convert::Infallible> {
    let bare = text.split(':').next().filter(|bare| Label::parse(bare).is_some());
    Ok(bare.unwrap_or(text).to_owned())
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let question = WhyQuestion {
        node: args.node.clone(),
        instruction: args.instruction.clone(),
        all: args.all,
    };
    let mut recorded = match args.input.read(host)? {
        Ok(recorded) => recorded,
        Err(status) => return Ok(status),
    };
    let report = host.workspace.why_text(&args.input.get(), &recorded.text, &question);
    // The answer opens with where the compiler stopped.
    if recorded.messages.contains("annot select") {
        recorded.problems.retain(|it| it.code != isel_dag::codes::DUMP_INCOMPLETE);
    }
    super::dump::report(&recorded, host)?;
    host.print(&report, |explanation, host| {
        host.out.write_all(explanation.render(&report.map, host.style).as_bytes())
    })
}
