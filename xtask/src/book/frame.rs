//! The HTML around code: a file's name and badges, an output's command, a recording's C.
//!
//! Each block of HTML is one line, since a blank line would end it for Markdown.

use anyhow::{Result, ensure};
use isel_html::{Highlighter, Language, Line, code, escape, lines, output_lines, pre, span};

use super::fold;
use super::render::Renderer;
use super::shown::{Origin, Shown};
use crate::listing::Listing;
use crate::listing::manifest::Recording;
use crate::listing::recording::Cut;
use crate::live;
use crate::llvm::VERSIONS;

pub fn title(name: &str, badges: &str) -> String {
    format!("<div class=\"frame-title\">{}{badges}</div>", span("file", name))
}

impl Renderer<'_> {
    pub fn frame(&mut self, shown: &Shown<'_>, marks: &[&str]) -> Result<String> {
        for mark in marks {
            ensure!(shown.text.contains(mark), "no line here holds `{mark}`");
        }
        match &shown.origin {
            Origin::File(file) => {
                let (class, inside) = self.file(shown, file, marks)?;
                let live = shown.listing.filter(|own| live::is_input(file) && live::is_live(own));
                let live = live.filter(|own| !own.manifest.inert.iter().any(|name| name == file));
                let live = live.map(|listing| {
                    format!(
                        " data-listing=\"{}\" data-file=\"{}\"",
                        escape(&listing.id),
                        escape(file)
                    )
                });
                Ok(format!("<div class=\"{class}\"{}>{inside}</div>", live.unwrap_or_default()))
            }
            Origin::Command { written, added, tail, version } => {
                let badge = version
                    .map(|version| span("badge", &format!("LLVM {version}")))
                    .unwrap_or_default();
                let command = escape(written) + &span("dim", added) + &escape(tail);
                let printed = match shown.text.as_str() {
                    "" => pre([("gap".to_owned(), "(no output)".to_owned())]),
                    _ => self.printed(shown, marks),
                };
                Ok(format!(
                    "<div class=\"frame output\"><div class=\"frame-title\">\
                     <kbd class=\"command\">{command}</kbd>{badge}</div>{printed}</div>"
                ))
            }
        }
    }

    /// What a program printed, less what the reader has yet to meet or no longer needs.
    fn printed(&self, shown: &Shown<'_>, marks: &[&str]) -> String {
        let text = match fold::hides_steps(&self.page.path) {
            true => &fold::without_step_notes(&shown.text),
            false => &shown.text,
        };
        self.folded(shown, text, marks, output_lines(shown.language, text, marks))
    }

    /// What someone wrote.
    fn written(&mut self, shown: &Shown<'_>, file: &str, marks: &[&str]) -> String {
        if file.ends_with(".td") {
            return pre(self.lines_with_cards(shown, file, marks));
        }
        let mut highlighter = Highlighter::new(shown.language);
        let lines = lines(&shown.text, marks, |line| ("", highlighter.line(line)));
        self.folded(shown, &shown.text, marks, lines)
    }

    fn folded(
        &self,
        shown: &Shown<'_>,
        text: &str,
        marks: &[&str],
        lines: impl Iterator<Item = Line>,
    ) -> String {
        let folds = shown.language == Language::Dump && fold::folds_dumps(&self.page.path);
        if folds && !shown.whole { fold::dump(text, marks, lines) } else { pre(lines) }
    }

    /// The classes of a file's frame, and what is inside it.
    fn file(
        &mut self,
        shown: &Shown<'_>,
        file: &str,
        marks: &[&str],
    ) -> Result<(&'static str, String)> {
        let code = self.written(shown, file, marks);
        let Some(listing) = shown.listing else {
            let badge =
                file.starts_with("crates/").then(|| span("badge", "the reference: only to read"));
            return Ok(("frame", title(file, &badge.unwrap_or_default()) + &code));
        };
        let fails = &listing.manifest.fails;
        let is_dump = file.ends_with(".dag") || file.ends_with(".mir");
        let origin = if is_dump { span("badge", "not a recording") } else { String::new() };
        if let Some(recording) = listing.manifest.recorded.get(file) {
            let (by, language, source) = self.recorded_from(listing, recording)?;
            let source =
                if source.is_empty() { source } else { self::code(language, &source, &[]) };
            let badge = span("badge", &format!("recorded from {by}"));
            // A program printed it, so its long lines wrap as those of an output do.
            let recorded = self.printed(shown, marks);
            Ok(("frame recording", title(file, &badge) + &source + &recorded))
        } else if !listing.main().is_ok_and(|main| main == file) {
            Ok(("frame", title(file, &origin) + &code))
        } else {
            let fails = fails.iter().map(|code| self.badge("error", "fails", code));
            let warns =
                listing.manifest.warns.iter().map(|code| self.badge("warning", "warns", code));
            let inside = title(file, &(origin + &fails.chain(warns).collect::<String>()))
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
