//! What makes the listings live: `isel` as wasm, the scripts of `book/live`, and a bundle of files
//! for each listing. A page loads none of it until the reader edits something.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::println;
use anyhow::{Context, Result};
use isel_judge::{Check, Rubric};
use serde::Serialize;

use crate::listing::{Listing, answer};
use crate::project::Project;
use crate::report::NOTE;
use crate::{cargo, files};

const TARGET: &str = "wasm32-unknown-unknown";
/// The flags of a run that say what to select for. Each takes a value.
const TARGET_FLAGS: [&str; 5] = ["--mtriple", "--mcpu", "--mattr", "--assume", "-D"];

/// Whether the wasm can be had. If Rust has no wasm target and cannot be given one, says so.
pub fn is_possible(root: &Path) -> bool {
    if prebuilt().is_some() {
        return true;
    }
    if !has_target(root) {
        println!("Adding Rust's {TARGET} target, for the live listings.");
        // Whatever went wrong, the test below tells the same story.
        let _ = Command::new("rustup").args(["target", "add", TARGET]).current_dir(root).status();
    }
    if !has_target(root) {
        println!(
            "{NOTE}note{NOTE:#}: Rust has no {TARGET} target, and rustup could not add it. \
             The book is built with static listings."
        );
        return false;
    }
    true
}

/// Builds the wasm, and says where it is.
pub fn wasm(root: &Path) -> Result<PathBuf> {
    prebuilt().map_or_else(|| cargo::build_wasm(root, TARGET), Ok)
}

fn prebuilt() -> Option<PathBuf> {
    std::env::var_os("XTASK_WASM").map(PathBuf::from)
}

fn has_target(root: &Path) -> bool {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let asked = rustc.args(["--print", "target-libdir", "--target", TARGET]).current_dir(root);
    asked
        .output()
        .is_ok_and(|said| Path::new(String::from_utf8_lossy(&said.stdout).trim()).is_dir())
}

/// Writes `live/` into the rendered book.
pub fn write(project: &Project, wasm: &Path, book: &Path) -> Result<()> {
    let live = book.join("live");
    files::copy_all(&project.root.join("book/live"), &live)?;
    let code = std::fs::read(wasm).with_context(|| format!("cannot read {}", wasm.display()))?;
    files::write(&live.join("isel.wasm"), code)?;
    for listing in project.listings.values().filter(|listing| is_live(listing)) {
        let bundle = Bundle::of(listing).with_context(|| format!("in listings/{}", listing.id))?;
        let path = live.join(format!("listings/{}.json", listing.id));
        files::write(&path, serde_json::to_string(&bundle)?)?;
    }
    Ok(())
}

/// Whether `isel` reads such a file. C, LLVM IR and `.inc` are only for LLVM's tools.
pub fn is_input(file: &str) -> bool {
    let extension = file.rsplit('.').next().unwrap_or_default();
    ["td", "cpp", "h", "dag", "mir", "meanings", "log", "txt"].contains(&extension)
}

/// Whether there is something that the page could run or draw.
pub fn is_live(listing: &Listing) -> bool {
    listing
        .own_files()
        .iter()
        .any(|file| [".td", ".dag", ".mir"].iter().any(|ending| file.ends_with(ending)))
}

/// A listing as the page gets it. Its files and the shared ones lie in one folder, so its commands
/// need no `-I`.
#[derive(Serialize)]
struct Bundle<'a> {
    files: BTreeMap<String, String>,
    /// Those of `files` that come from an included folder.
    shared: Vec<String>,
    main: Option<String>,
    /// The runs that need no LLVM, by name.
    runs: BTreeMap<&'a str, &'a str>,
    /// What its selections are for, as in `--mattr +m`.
    flags: String,
    /// All that judges an exercise, and the name of this edition of it.
    checks: Option<Rubric>,
    edition: Option<String>,
}

impl<'a> Bundle<'a> {
    fn of(listing: &'a Listing) -> Result<Self> {
        let exercise = listing.manifest.exercise.as_ref();
        let runs = listing.manifest.run.iter().map(|(name, line)| (name.as_str(), line.as_str()));
        let runs: BTreeMap<_, _> = runs.filter(|(_, line)| is_live_run(line)).collect();
        let (mut files, own) = (answer::starter(listing)?, listing.own_files());
        files.retain(|name, _| is_input(name) || runs.values().any(|line| line.contains(name)));

        let checks = exercise.map(|exercise| exercise.check.as_slice());
        let rubric = answer::rubric(listing)?;
        let mut selections = (runs.values().copied())
            .filter(|line| line.starts_with("isel select") || line.starts_with("isel why"))
            .chain(checks.into_iter().flatten().filter_map(Check::flags));
        Ok(Self {
            shared: files.keys().filter(|name| !own.contains(name)).cloned().collect(),
            main: listing.main().ok().filter(|main| files.contains_key(main)),
            flags: selections.next().map(target_flags).unwrap_or_default(),
            files,
            runs,
            edition: rubric.as_ref().map(answer::edition).transpose()?,
            checks: rubric,
        })
    }
}

/// The wasm has neither LLVM's headers nor the commands that are only for a terminal.
fn is_live_run(line: &str) -> bool {
    // The page's `check` has none of the flags that are for CI.
    let is_for_ci = |flag| line.starts_with("isel check ") && line.contains(flag);
    if ["--deny", "--known", "--main", "--instruction", "--format known", "--format sarif"]
        .into_iter()
        .any(is_for_ci)
    {
        return false;
    }
    let command = line.strip_prefix("isel ").and_then(|rest| rest.split(' ').next());
    command.is_some_and(|it| !["diff", "coverage", "gaps"].contains(&it)) && !line.contains("$LLVM")
}

fn target_flags(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_flag = |word: &str| TARGET_FLAGS.contains(&word.split('=').next().unwrap_or_default());
    let is_kept =
        |&at: &usize| is_flag(words[at]) || at > 0 && TARGET_FLAGS.contains(&words[at - 1]);
    (0..words.len()).filter(is_kept).map(|at| words[at]).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_flags_that_describe_the_target_carry_over() {
        let line = "isel why a.td a.dag --mattr +m --node t4 --mcpu=big --trace";
        assert_eq!(super::target_flags(line), "--mattr +m --mcpu=big");
    }
}
