//! `munch`: runs the small selector that the reader writes in chapters 16 and 17, and compares it
//! with the reference.

mod compare;
pub mod exercise;
mod program;
mod seeded;

use std::path::{Path, PathBuf};

use anstream::{eprintln, print};
use anyhow::{Context, Result, ensure};
use isel::{Disk, Status};
use regex_lite::Regex;

use crate::listing::in_process;
use crate::report::NOTE;
use crate::{files, project};
use compare::Reference;
use program::Program;

/// Where a file is looked for, under `listings/`, if it is not in the current folder.
const FOLDERS: [&str; 5] =
    ["shared/munch", "shared/toy", "corpus/dags/riscv32", "16-records-to-patterns", "17-matching"];

#[derive(clap::Parser)]
pub struct Arguments {
    /// The Rust file that has `main`. Its modules lie beside it
    #[arg(value_name = "PROGRAM.rs")]
    program: String,
    /// The program reads the records of this file on its standard input
    #[arg(value_name = "FILE.td")]
    td: String,
    /// The program's arguments: names of instructions, or dumps
    words: Vec<String>,
    /// Print no DAGs, but see that each block is selected as isel selects it
    #[arg(long)]
    compare: bool,
    /// Compare on this many generated blocks too
    #[arg(long, value_name = "COUNT", requires = "compare", value_parser = clap::value_parser!(u64).range(..=10_000))]
    seeded: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let text = printed(arguments, &std::env::current_dir()?)?;
    print!("{text}");
    if !Path::new(&arguments.program).is_file() {
        eprintln!(
            "{NOTE}note{NOTE:#}: that was the book's {}, and not your own code",
            arguments.program
        );
    }
    if text.is_empty() {
        eprintln!("{NOTE}note{NOTE:#}: it printed nothing; name an instruction, or a dump");
    }
    Ok(())
}

/// What the command prints when it is run in `folder`.
pub fn printed(arguments: &Arguments, folder: &Path) -> Result<String> {
    let listings = project::root()?.join("listings");
    let find = |name: &str| {
        let below =
            |folder: PathBuf| files::below(&folder).into_iter().map(move |it| folder.join(it));
        let mut books = FOLDERS.iter().flat_map(|it| below(listings.join(it)));
        let own = Some(folder.join(name)).filter(|it| it.is_file());
        own.or_else(|| books.find(|it| it.ends_with(name))).with_context(|| {
            format!("there is no {name} here, or among the files that chapters 16 and 17 use")
        })
    };
    let backend = Backend { td: find(&arguments.td)?, toy: listings.join("shared/toy") };
    let records = backend.records()?;
    let program = Program::compile(&find(&arguments.program)?)?;

    let (dumps, names): (Vec<_>, Vec<_>) = arguments.words.iter().partition(|it| it.contains('.'));
    let mut dump = String::new();
    for name in dumps {
        dump += &with_heading(name, files::read(&find(name)?)?);
    }
    if !arguments.compare {
        return program.run(&records, &dump, &names);
    }
    dump += &seeded::blocks(arguments.seeded.unwrap_or(0), &seeded::Vocabulary::default());
    let reference = Reference::new(&backend, dump)?;
    let count = reference.compare(&program.run(&records, &reference.dump, &names)?)?;
    Ok(format!("Blocks compared, node for node: {count}. Each is as isel selects it.\n"))
}

/// The book's short dumps are only their nodes.
fn with_heading(name: &str, dump: String) -> String {
    match dump.contains("selection DAG: ") {
        true => dump + "\n",
        false => format!("Optimized legalized selection DAG: %bb.0 '{name}:'\n{dump}\n"),
    }
}

/// A TableGen file, which may include Toy's.
struct Backend {
    td: PathBuf,
    toy: PathBuf,
}

impl Backend {
    fn records(&self) -> Result<String> {
        self.ask("records", &[])
    }

    /// The reader's selector takes every `Predicate` to be true, so all features are on.
    fn select(&self, dump: &Path) -> Result<String> {
        let feature =
            Regex::new(r#"SubtargetFeature\n  string Name = "(.*)""#).expect("it is valid");
        let records = self.records()?;
        let flags = feature.captures_iter(&records).map(|it| format!("--mattr=+{}", &it[1]));
        self.ask("select", &flags.chain([dump.display().to_string()]).collect::<Vec<_>>())
    }

    /// What `isel COMMAND FILE.td MORE…` prints.
    fn ask(&self, command: &str, more: &[String]) -> Result<String> {
        let [td, toy] = [&self.td, &self.toy].map(|it| it.display().to_string());
        let words = [&[command.to_owned(), td, "-I".to_owned(), toy], more].concat();
        let ran = in_process::run(&Disk::at(Path::new("")), &words);
        ensure!(ran.status == Status::Done, "`isel {command}` fails\n{}", ran.err);
        Ok(ran.out)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    /// The reader runs the chapters' commands in a folder that has none of their files.
    #[test]
    fn a_listings_files_are_found_from_any_folder() {
        let empty = tempfile::tempdir().unwrap();
        let run = |words: &str| printed(&Arguments::parse_from(words.split(' ')), empty.path());
        assert!(run("munch step8.rs fold.td add_loaded.dag").unwrap().contains("= ADDM"));
        assert!(run("munch step8.rs nothing.td").unwrap_err().to_string().contains("nothing.td"));
    }
}
