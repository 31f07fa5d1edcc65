//! `isel why`: why a node got the instruction that it did, or did not get another.

use std::io;

use isel_dag::Label;

use super::Status;
use crate::Host;
use crate::selection::Inputs;
use crate::why::{self, Question};

#[derive(clap::Args)]
pub struct Args {
    /// The node to ask about, such as t7
    #[arg(long, value_name = "tN", value_parser = label)]
    node: Option<String>,
    /// The instruction that was hoped for; * and ? are wildcards
    #[arg(long, value_name = "NAME")]
    instruction: Option<String>,
    /// Show every pattern and every failed check, not only the nearest
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    inputs: Inputs,
}

/// A label is often copied with the colon or the result number that follows it.
fn label(text: &str) -> Result<String, std::convert::Infallible> {
    let bare = text.split(':').next().filter(|bare| Label::parse(bare).is_some());
    Ok(bare.unwrap_or(text).to_owned())
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let Some(dump) = args.inputs.read_dump(host)? else { return Ok(Status::Failed) };
    let (node, instruction) = (args.node.as_deref(), args.instruction.as_deref());
    let question = Question { node, instruction, all: args.all };
    args.inputs.open(&dump, host, |session, host| {
        match why::answer(session, &question, host.style) {
            Ok(text) => host.out.write_all(text.as_bytes()).map(|()| Status::Done),
            Err(error) => host.report(session.map, &[error]).map(|_| Status::Failed),
        }
    })
}
