//! Measures `isel` against LLVM: `conform` for whether it agrees, `bench` for how fast it is.
//!
//! Both drive the release binary through its command line, as a user would, and print Markdown.

mod backends;
mod bench;
mod conform;
mod corpus;
mod process;
mod table;
mod tools;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare isel's records, patterns and selections with LLVM 21's
    Conform(conform::Args),
    /// Time isel beside llvm-tblgen and llc
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let shortfalls = match Task::parse() {
        Task::Conform(args) => conform::run(&args),
        Task::Bench(args) => bench::run(&args),
    };
    match shortfalls {
        Ok(shortfalls) if shortfalls.is_empty() => return ExitCode::SUCCESS,
        Ok(shortfalls) => shortfalls.iter().for_each(|what| eprintln!("below target: {what}")),
        Err(error) => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}
