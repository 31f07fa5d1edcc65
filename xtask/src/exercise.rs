//! `exercise`: the reader works on a copy in `exercises/`, which git ignores.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, bail};
use isel::{Disk, Sources};
use isel_judge::{CheckResult, Files, Verdict};
use regex_lite::{Captures, Regex};

use crate::book::Book;
use crate::files::{self, Snapshot};
use crate::listing::answer::Judge;
use crate::listing::manifest::Exercise;
use crate::listing::{Listing, answer};
use crate::live::is_input;
use crate::project::Project;
use crate::report::{BAD, BOLD, GOOD, NOTE};

/// Each takes an exercise as `CHAPTER/NAME`, `NAME` or its number, or else the first that is not yet solved.
#[derive(clap::Subcommand)]
pub enum Action {
    /// List the exercises, and which of them are solved (the default)
    List,
    /// Check your answer; the first time, copy the exercise to exercises/
    Check { name: Option<String> },
    /// Check your answer each time you save it, until it passes
    Watch { name: Option<String> },
    /// Show one more hint
    Hint { name: Option<String> },
    /// Start again; your files are kept in a folder beside the new ones
    Reset { name: String },
}

/// An exercise, and the reader's copy of it.
struct Work<'a> {
    listing: &'a Listing,
    exercise: &'a Exercise,
    /// As the book has it: `10-2`.
    number: &'a str,
    folder: PathBuf,
}

pub fn run(action: Option<Action>) -> Result<bool> {
    let project = Project::load()?;
    let book = Book::load(&project)?;
    let all = book.exercises().filter_map(|(listing, label)| {
        let number = label.split_whitespace().last().unwrap_or_default();
        let folder = project.root.join("exercises").join(&listing.id);
        Some(Work { listing, exercise: listing.manifest.exercise.as_ref()?, number, folder })
    });
    let all: Vec<_> = all.collect();
    match action.unwrap_or(Action::List) {
        Action::List => list(&all),
        Action::Check { name } => return choose(&all, name)?.check(),
        Action::Watch { name } => choose(&all, name)?.watch()?,
        Action::Hint { name } => choose(&all, name)?.hint()?,
        Action::Reset { name } => choose(&all, Some(name))?.reset()?,
    }
    Ok(true)
}

fn list(all: &[Work<'_>]) {
    let width = all.iter().map(|work| work.listing.id.len()).max().unwrap_or(0);
    let mut solved = 0;
    for work in all {
        let (colour, state) = match work.folder.exists() {
            true if work.is_solved() => (GOOD, "solved"),
            true => (NOTE, "started"),
            false => (BOLD, ""),
        };
        solved += usize::from(state == "solved");
        let (number, id, caption) = (work.number, &work.listing.id, work.caption());
        println!("{colour}{state:7}{colour:#}  {number:>5}  {id:width$}  {caption}");
    }
    println!("\n{solved} of {} solved. `cargo xtask exercise watch [NAME]` starts one.", all.len());
}

fn choose<'a>(all: &'a [Work<'a>], name: Option<String>) -> Result<&'a Work<'a>> {
    let Some(name) = name else {
        return all.iter().find(|work| !work.is_solved()).context("every exercise is solved");
    };
    let name = name.trim_start_matches("exercises/").trim_end_matches('/');
    let is_named =
        |work: &&Work<'_>| [&work.listing.id, work.listing.name(), work.number].contains(&name);
    let named: Vec<_> = all.iter().filter(is_named).collect();
    match named.as_slice() {
        [] => bail!("there is no exercise `{name}`; `cargo xtask exercise` lists them"),
        [work] => Ok(work),
        [one, other, ..] => bail!("`{name}` could be {} or {}", one.listing.id, other.listing.id),
    }
}

/// Markdown for a terminal: a link is its text, or else the name of what it leads to.
fn plain(markdown: &str) -> String {
    let link = Regex::new(r"\[([^\[\]]*)\]\(([\w./#:-]+)\)").expect("it is valid");
    let text = |found: &Captures<'_>| match &found[1] {
        "" => format!("the {}", found[2].replace(':', " ")),
        text => text.to_owned(),
    };
    link.replace_all(markdown.trim(), text).into_owned()
}

impl Work<'_> {
    fn caption(&self) -> &str {
        self.listing.manifest.caption.as_deref().unwrap_or_default()
    }

    fn verdict(&self) -> Result<Verdict> {
        let (disk, mut files) = (Disk::at(&self.folder), Files::new());
        let own = self.listing.own_files();
        let is_read = |name: &String| is_input(name) || name.ends_with(".rs") || own.contains(name);
        for name in files::below(&self.folder).into_iter().filter(is_read) {
            // The judge says so if the answer needs a file that cannot be read.
            files.extend(disk.read(Path::new(&name)).ok().map(|text| (name, text)));
        }
        Judge::of(self.listing)?.verdict(&files)
    }

    fn is_solved(&self) -> bool {
        self.folder.exists() && self.verdict().is_ok_and(|verdict| verdict.is_solved())
    }

    /// Copies the files that the reader does not have yet, and never one that they have. Those that
    /// judge the answer are read-only.
    fn start(&self) -> Result<()> {
        let judge = Judge::of(self.listing)?;
        for (name, text) in answer::starter(self.listing)? {
            let path = self.folder.join(&name);
            if !path.exists() {
                files::write(&path, text)?;
                if judge.owns(&name) {
                    let mut permissions = path.metadata()?.permissions();
                    permissions.set_readonly(true);
                    // Some file systems have no such thing, and the judge does not rely on it.
                    let _ = std::fs::set_permissions(&path, permissions);
                }
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<bool> {
        self.start()?;
        let id = &self.listing.id;
        println!("{BOLD}{id}: {}{BOLD:#}\n\n{}\n", self.caption(), plain(&self.exercise.goal));
        let judged = self.verdict()?;
        for CheckResult { goal, fault } in &judged.results {
            let (colour, verdict) = if fault.is_none() { (GOOD, "yes") } else { (BAD, " no") };
            println!("{colour}{verdict}{colour:#}  {goal}");
            fault
                .iter()
                .flat_map(|fault| fault.trim_end().lines())
                .for_each(|line| println!("     {line}"));
        }
        for note in &judged.notes {
            println!("\n{NOTE}note{NOTE:#}: {note}");
        }
        let solved = judged.is_solved();
        if solved {
            println!("\n{GOOD}Solved.{GOOD:#} {}", plain(&self.exercise.why));
        } else {
            println!(
                "\nYour files are in {BOLD}exercises/{id}/{BOLD:#}. For a hint: cargo xtask exercise hint {id}"
            );
        }
        Ok(solved)
    }

    fn watch(&self) -> Result<()> {
        self.start()?;
        loop {
            let snapshot = Snapshot::of(&[&self.folder]);
            if self.check()? {
                return Ok(());
            }
            println!("Waiting for you to save it. Ctrl-C stops.\n");
            snapshot.wait_for_change(&[&self.folder]);
        }
    }

    fn hint(&self) -> Result<()> {
        self.start()?;
        let (counter, hints) = (self.folder.join(".hints"), &self.exercise.hints);
        let seen = files::read(&counter).ok().and_then(|text| text.parse().ok()).unwrap_or(0_usize);
        let shown = hints.len().min(seen.saturating_add(1));
        for (index, hint) in hints[..shown].iter().enumerate() {
            println!("{BOLD}Hint {} of {}.{BOLD:#} {}", index + 1, hints.len(), plain(hint));
        }
        files::write(&counter, shown.to_string())
    }

    fn reset(&self) -> Result<()> {
        let id = &self.listing.id;
        if self.folder.exists() {
            let names = (1..).map(|number| format!("{}.old-{number}", self.listing.name()));
            let kept =
                names.map(|name| self.folder.with_file_name(name)).find(|folder| !folder.exists());
            let kept = kept.expect("the numbers never run out");
            std::fs::rename(&self.folder, &kept)?;
            println!("Your files are now in {}", kept.display());
        }
        self.start()?;
        println!("exercises/{id} is as it was at the start.");
        Ok(())
    }
}
