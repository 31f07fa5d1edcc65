//! Diagnostics and output as the page shows them: HTML, and the places to underline.

use std::path::Path;

use isel::workspace::Report;
use isel_html::{self as html, Language};
use isel_source::{Diagnostic, Severity, SourceMap, Style};
use serde::Serialize;

use crate::advice;

/// A page would take seconds to lay out much more than this.
const MOST_LINES: usize = 3000;
const MOST_BYTES: usize = 300_000;
const MOST_DIAGNOSTICS: usize = 50;

/// The diagnostics of one request.
#[derive(Default, Serialize)]
pub struct Messages(Vec<Message>);

/// A diagnostic, as the page needs it.
#[derive(PartialEq, Serialize)]
struct Message {
    severity: &'static str,
    code: &'static str,
    message: String,
    place: Option<Place>,
    html: String,
}

/// Each end is a row and a column, from 0, in UTF-16 units.
#[derive(PartialEq, Serialize)]
struct Place {
    file: String,
    start: [usize; 2],
    end: [usize; 2],
}

impl Messages {
    pub fn add_all<T>(&mut self, report: &Report<T>) {
        report.diagnostics.iter().for_each(|diagnostic| self.add(diagnostic, &report.map));
    }

    /// Keeps a diagnostic, unless an earlier question gave the same one.
    pub fn add(&mut self, diagnostic: &Diagnostic, map: &SourceMap) {
        if self.0.len() == MOST_DIAGNOSTICS {
            return;
        }
        let message = Message {
            severity: match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "note",
            },
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            place: place(diagnostic, map),
            html: output_html(
                Language::Dump,
                &advice::for_page(diagnostic).render(map, Style::Plain),
            ),
        };
        if !self.0.contains(&message) {
            self.0.push(message);
        }
    }
}

fn place(diagnostic: &Diagnostic, map: &SourceMap) -> Option<Place> {
    let file = map.file(diagnostic.span())?;
    let range = file.range(diagnostic.span());
    let position = |offset: usize| {
        let before = file.text().get(..offset)?;
        let line = before.rsplit('\n').next()?;
        Some([before.matches('\n').count(), line.encode_utf16().count()])
    };
    Some(Place {
        file: file_name(file.path()),
        start: position(range.start)?,
        end: position(range.end)?,
    })
}

/// What the page calls a file.
pub fn file_name(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches("./").to_owned()
}

/// The HTML of an output, or of as much of it as a page can bear.
pub fn output_html(language: Language, text: &str) -> String {
    let length = text.split_inclusive('\n').take(MOST_LINES).map(str::len).sum::<usize>();
    match text.split_at(text.floor_char_boundary(length.min(MOST_BYTES))) {
        ("", _) => String::new(),
        (all, "") => html::output(language, all, &[]),
        (start, rest) => {
            let note = format!("note: {} more lines are not shown", rest.lines().count());
            html::output(language, &format!("{}\n{note}", start.trim_end()), &[])
        }
    }
}
