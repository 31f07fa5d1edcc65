//! What went wrong, and how it is shown.

use std::fmt::Display;

use anstream::println;
use anstyle::{AnsiColor, Style};
use similar::TextDiff;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// One fault in a listing or a page.
#[derive(Debug)]
pub struct Problem {
    /// The file, and its line if that is known.
    pub place: String,
    message: String,
    diff: String,
}

impl Problem {
    pub fn new(place: impl Display, message: impl Display) -> Self {
        Self { place: place.to_string(), message: format!("{message:#}"), diff: String::new() }
    }

    /// Adds the lines in which two texts differ. Each comes with a word on whose it is.
    pub fn with_diff(self, old: (&str, &str), new: (&str, &str)) -> Self {
        let diff = TextDiff::from_lines(old.1, new.1);
        Self { diff: diff.unified_diff().header(old.0, new.0).to_string(), ..self }
    }

    /// Prints it, with the lines of the pages that show the listing at fault.
    pub fn print(&self, shown_at: &[&str]) {
        let (title, rest) = self.message.split_once('\n').unwrap_or((&self.message, ""));
        println!("{BAD}error{BAD:#}{BOLD}: {title}{BOLD:#}\n  --> {}", self.place);
        for place in shown_at {
            println!("  shown at {place}");
        }
        for line in rest.trim_end().lines() {
            println!("    {line}");
        }
        for line in self.diff.lines() {
            let colour = match line.chars().next() {
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                Some('@') => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            println!("    {colour}{line}{colour:#}");
        }
        println!();
    }
}

/// How many listings, pages and crate tests passed, failed and were skipped.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Tally {
    pub fn count(&mut self, passed: bool) {
        *(if passed { &mut self.passed } else { &mut self.failed }) += 1;
    }

    pub fn print(&self) {
        let colour = if self.failed == 0 { GOOD } else { BAD };
        let skipped = match self.skipped {
            0 => String::new(),
            count => format!(", {NOTE}{count} skipped{NOTE:#}"),
        };
        println!("{colour}{} passed, {} failed{colour:#}{skipped}", self.passed, self.failed);
    }
}
