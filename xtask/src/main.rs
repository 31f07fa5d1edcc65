//! `cargo xtask`: builds the book, and sees that nothing on its pages is unchecked.

mod book;
mod cargo;
mod exercise;
mod files;
mod listing;
mod live;
mod llvm;
mod munch;
mod project;
mod report;
mod serve;
mod site;
mod stored;
mod test;
mod toy;

use std::process::ExitCode;

use anstream::eprintln;
use anyhow::Result;
use clap::Parser;

use report::BAD;

/// Builds and tests The ISel Pattern Book.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build the book, serve it on this machine, and rebuild it when a file changes
    Serve {
        /// The port on 127.0.0.1; 0 takes any that is free
        #[arg(long, default_value_t = 3000)]
        port: u16,
    },
    /// Write the book to target/book
    Build {
        /// Write it even if something cannot be shown, with each fault in its place
        #[arg(long)]
        draft: bool,
    },
    /// Run the listings, check the pages, and run the doctests and the crates' tests
    Test {
        #[command(flatten)]
        scope: test::Scope,
        /// Only the listings and the pages, with no call to cargo
        #[arg(long)]
        quick: bool,
    },
    /// Store what the listings print today
    Bless(test::Scope),
    /// List the exercises, or work on one
    Exercise {
        #[command(subcommand)]
        action: Option<exercise::Action>,
    },
    /// Count the words, listings, figures, rules and exercises
    Count {
        /// Count instead the mutants of each exercise's solution, by what the judge says of them
        #[arg(long)]
        mutants: bool,
    },
    /// Compile and run the small selector of chapters 16 and 17, or your own
    Munch(munch::Arguments),
    /// Build Toy as a backend of LLVM 21, and compile C with it
    Toy {
        #[command(subcommand)]
        action: toy::Action,
    },
    /// Compare isel with llvm-tblgen and llc on real backends
    Conform(Forwarded),
    /// Time isel beside llvm-tblgen
    Bench(Forwarded),
}

/// Arguments that another binary reads.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<String>,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{BAD}error{BAD:#}: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Says whether all went well.
fn run(task: Task) -> Result<bool> {
    match task {
        Task::Serve { port } => serve::serve(port),
        Task::Build { draft } => site::build(draft),
        Task::Test { scope, quick } => test::test(&scope, quick),
        Task::Bless(scope) => test::bless(&scope),
        Task::Exercise { action } => exercise::run(action),
        Task::Count { mutants: true } => {
            listing::answer::trial::print_counts(&project::Project::load()?).map(|()| true)
        }
        Task::Count { mutants: false } => {
            book::Book::load(&project::Project::load()?)?.print_counts();
            Ok(true)
        }
        Task::Munch(arguments) => munch::run(&arguments).map(|()| true),
        Task::Toy { action } => toy::run(action),
        Task::Conform(Forwarded { arguments }) => cargo::measure("conform", &arguments),
        Task::Bench(Forwarded { arguments }) => cargo::measure("bench", &arguments),
    }
}
