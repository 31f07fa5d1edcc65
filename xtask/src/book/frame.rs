//! The HTML around code: a file's name and badges, an output's command, a recording's C.
//!
//! Each block of HTML is one line, since a blank line would end it for Markdown.

use anyhow::{Result, ensure};

use super::excerpt::GAP;
use super::highlight::{Highlighter, Language, escape, span};
use super::render::Renderer;
use super::shown::{Origin, Shown};
use crate::listing::Listing;
use crate::listing::manifest::Recording;
use crate::listing::recording::Cut;
use crate::llvm::VERSIONS;

/// A longer line of output is wrapped, since nobody chose where it should break.
const WIDEST: usize = 90;

/// A `<pre>` of lines, each given as its classes and its HTML.
pub fn pre(lines: impl IntoIterator<Item = (String, String)>) -> String {
    let line = |(class, html): (String, String)| {
        format!("<span class=\"{}\">{html}&#10;</span>", format!("line {class}").trim())
    };
    format!(
        "<pre class=\"code\" tabindex=\"0\">{}</pre>",
        lines.into_iter().map(line).collect::<String>()
    )
}

/// Source text, with the lines that hold one of `marks` highlighted.
pub fn code(language: Language, text: &str, marks: &[&str]) -> String {
    let mut highlighter = Highlighter::new(language);
    lines(text, marks, |line| ("", highlighter.line(line)))
}

fn lines(
    text: &str,
    marks: &[&str],
    mut colour: impl FnMut(&str) -> (&'static str, String),
) -> String {
    pre(text.lines().map(|line| {
        let (class, html) = if line == GAP { ("gap", escape(line)) } else { colour(line) };
        let mark = if marks.iter().any(|mark| line.contains(mark)) { " marked" } else { "" };
        (format!("{class}{mark}"), html)
    }))
}

/// What a command printed, in which diagnostics look as they do in a terminal.
fn output(language: Language, text: &str, marks: &[&str]) -> String {
    let (mut highlighter, mut severity) = (Highlighter::new(language), "error");
    let mut quotes_source = false;
    lines(text, marks, |line| {
        if std::mem::take(&mut quotes_source) {
            return ("", Highlighter::new(Language::TableGen).line(line));
        }
        let opens = |word: &&str| {
            let tagged = line.strip_prefix(*word).is_some_and(|rest| rest.starts_with([':', '[']));
            tagged || line.contains(&format!(": {word}: "))
        };
        let crashed = ["LLVM ERROR", "Segmentation fault", "Aborted"]
            .iter()
            .any(|text| line.starts_with(text));
        if let Some(found) =
            ["error", "warning", "note"].into_iter().find(opens).or(crashed.then_some("error"))
        {
            severity = found;
            // LLVM follows `FILE.td:8:1: error: …` with that line of the file.
            quotes_source = line.split(' ').next().is_some_and(|place| place.contains(".td:"));
            return ("wrap", span(&format!("message {severity}"), line));
        }
        let rest = line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        let (gutter, after_gutter) =
            line.split_at(line.len() - rest.strip_prefix('|').unwrap_or(rest).len());
        match rest.chars().next() {
            Some('|') if gutter.trim() == "|" => {
                ("", span("dim", gutter) + &span(severity, after_gutter))
            }
            Some('|') => {
                ("", span("dim", gutter) + &Highlighter::new(Language::TableGen).line(after_gutter))
            }
            _ if line.starts_with("See `isel explain") => ("wrap", span("dim", line)),
            Some('^') => ("", span(severity, line)),
            _ if rest.starts_with("--> ") || rest.starts_with("::: ") => ("", span("dim", line)),
            _ if rest.starts_with("= help:") || rest.starts_with("= note:") => {
                ("wrap", escape(line))
            }
            _ => (if line.len() > WIDEST { "wrap" } else { "" }, highlighter.line(line)),
        }
    })
}

pub fn title(name: &str, badges: &str) -> String {
    format!("<div class=\"frame-title\">{}{badges}</div>", span("file", name))
}

impl Renderer<'_> {
    pub fn frame(&mut self, shown: &Shown<'_>, marks: &[&str]) -> Result<String> {
        for mark in marks {
            ensure!(shown.text.contains(mark), "no line here holds `{mark}`");
        }
        let listing =
            shown.listing.map(|listing| format!(" data-listing=\"{}\"", escape(&listing.id)));
        let listing = listing.unwrap_or_default();
        match &shown.origin {
            Origin::File(file) => {
                let (class, inside) = self.file(shown, file, marks)?;
                Ok(format!(
                    "<div class=\"{class}\"{listing} data-file=\"{}\">{inside}</div>",
                    escape(file)
                ))
            }
            Origin::Command { written, added, tail, version } => {
                let badge = version
                    .map(|version| span("badge", &format!("LLVM {version}")))
                    .unwrap_or_default();
                let command = escape(written) + &span("dim", added) + &escape(tail);
                let printed = match shown.text.as_str() {
                    "" => pre([("gap".to_owned(), "(no output)".to_owned())]),
                    text => output(shown.language, text, marks),
                };
                Ok(format!(
                    "<div class=\"frame output\"{listing}><div class=\"frame-title\">\
                     <kbd class=\"command\">{command}</kbd>{badge}</div>{printed}</div>"
                ))
            }
        }
    }

    /// The classes of a file's frame, and what is inside it.
    fn file(
        &mut self,
        shown: &Shown<'_>,
        file: &str,
        marks: &[&str],
    ) -> Result<(&'static str, String)> {
        let code = code(shown.language, &shown.text, marks);
        let Some(listing) = shown.listing else { return Ok(("frame", title(file, "") + &code)) };
        let fails = &listing.manifest.fails;
        if let Some(recording) = listing.manifest.recorded.get(file) {
            let (by, language, source) = self.recorded_from(listing, recording)?;
            let source =
                if source.is_empty() { source } else { self::code(language, &source, &[]) };
            let badge = span("badge", &format!("recorded from {by}"));
            Ok(("frame recording", title(file, &badge) + &source + &code))
        } else if !listing.main().is_ok_and(|main| main == file) {
            Ok(("frame", title(file, "") + &code))
        } else {
            let fails = fails.iter().map(|code| self.badge("error", "fails", code));
            let warns =
                listing.manifest.warns.iter().map(|code| self.badge("warning", "warns", code));
            let inside = title(file, &fails.chain(warns).collect::<String>())
                + &code
                + &self.differences(listing);
            Ok((if listing.manifest.fails.is_empty() { "frame" } else { "frame failing" }, inside))
        }
    }

    /// What made a recording, and the program that it was given.
    fn recorded_from(
        &self,
        listing: &Listing,
        recording: &Recording,
    ) -> Result<(String, Language, String)> {
        Ok(match recording {
            Recording::Corpus(cut) => {
                let cut = Cut::new(cut);
                let source = cut.source(&self.book.project.root)?;
                let target = if source.is_empty() {
                    String::new()
                } else {
                    format!(" for {}", cut.target())
                };
                (format!("llc {}{target}", VERSIONS[0]), Language::Cpp, source)
            }
            Recording::Own { from, by } => {
                let source = Shown::file(listing, from)?;
                (by.clone(), source.language, source.text)
            }
        })
    }

    /// Names a code, and links to its page in the error index if it has one.
    fn badge(&self, class: &str, verb: &str, code: &str) -> String {
        let text = format!("{verb}: {code}");
        match self.book.index.target("explain", &format!("errors/{code}")) {
            Some(page) => format!(
                "<a class=\"badge {class}\" href=\"{}\">{}</a>",
                self.link_to(page),
                escape(&text)
            ),
            None => span(&format!("badge {class}"), &text),
        }
    }

    fn differences(&mut self, listing: &Listing) -> String {
        let notes = listing.manifest.differs.iter().map(|(version, how)| {
            let who = if version == "all" { "LLVM".to_owned() } else { format!("LLVM {version}") };
            self.prose("<div class=\"differs\">", &format!("**{who} differs.** {how}"), "</div>")
        });
        notes.collect()
    }
}
