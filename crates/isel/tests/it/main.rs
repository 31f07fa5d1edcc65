//! The commands, run as a user runs them, and the `Workspace` under them.

mod check;
mod dump;
mod explain;
mod gisel;
mod input;
mod mutation;
mod patterns;
mod records;
mod select;
mod verify;
mod workspace;

use std::path::{Path, PathBuf};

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

/// The `include` folder of LLVM `version`, if the environment names its `llvm-tblgen`.
fn llvm_headers(version: u32) -> Option<PathBuf> {
    let tblgen = std::env::var_os(format!("LLVM_TBLGEN_{version}"))?;
    Some(Path::new(&tblgen).canonicalize().unwrap().ancestors().nth(2)?.join("include"))
}
