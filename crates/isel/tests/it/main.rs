//! The commands, run as a user runs them, and the `Workspace` under them.

mod answers;
mod check;
mod compiler;
mod coverage;
mod diff;
mod dump;
mod explain;
mod gaps;
mod gisel;
mod hover;
mod input;
mod lsp;
mod main_file;
mod mutation;
mod patterns;
mod records;
mod review;
mod select;
mod selector;
mod verify;
mod versions;
mod workspace;

use isel::{Host, Sources, Status};

/// What a command did.
struct Ran {
    status: Status,
    out: String,
    err: String,
}

fn run(sources: &dyn Sources, args: &[&str]) -> Ran {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = isel::run(args, &mut Host::new(sources, &mut out, &mut err)).unwrap();
    Ran { status, out: String::from_utf8(out).unwrap(), err: String::from_utf8(err).unwrap() }
}
