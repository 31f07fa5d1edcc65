//! Runs commands on the reader's files, and keeps their diagnostics with the places to underline.

use std::collections::BTreeMap;
use std::sync::Mutex;

use isel::{Cache, MemorySources, Status};
use isel_source::{Diagnostic, Severity, SourceFile, SourceMap, Style};
use serde::Serialize;
use xtask_judge::Ran;

use crate::advice;
use crate::html::{self, Language};

/// A page would take seconds to lay out much more than this.
const MOST_LINES: usize = 3000;
const MOST_BYTES: usize = 300_000;
const MOST_DIAGNOSTICS: usize = 50;

pub struct Session {
    /// What `files` was made from.
    texts: BTreeMap<String, String>,
    pub files: MemorySources,
    pub cache: Cache,
    diagnostics: Mutex<Vec<Shown>>,
}

/// A diagnostic, as the page needs it.
#[derive(PartialEq, Serialize)]
pub struct Shown {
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

impl Session {
    /// Goes on with `last` if it is about the same files, since it has loaded them already.
    pub fn resume(last: Option<Self>, texts: BTreeMap<String, String>) -> Self {
        last.filter(|last| last.texts == texts).unwrap_or_else(|| Self {
            files: texts
                .iter()
                .fold(MemorySources::new(), |all, (name, text)| all.with(name, text)),
            texts,
            cache: Cache::default(),
            diagnostics: Mutex::default(),
        })
    }

    /// Runs `isel`. Arguments that it refuses are the error.
    pub fn run(&self, arguments: &[String]) -> Result<Ran, String> {
        let kept = &self.diagnostics;
        let listener = |diagnostic: &Diagnostic, map: &SourceMap| keep(kept, diagnostic, map);
        let ran = xtask_judge::run_with(&self.files, &self.cache, arguments, &listener);
        if ran.status == Status::Usage { Err(ran.err) } else { Ok(ran) }
    }

    pub fn note(&self, diagnostic: &Diagnostic, map: &SourceMap) {
        keep(&self.diagnostics, diagnostic, map);
    }

    pub fn take_diagnostics(&mut self) -> Vec<Shown> {
        std::mem::take(self.diagnostics.get_mut().expect("nothing panics while it is locked"))
    }
}

/// Keeps a diagnostic, unless an earlier command gave the same one.
fn keep(kept: &Mutex<Vec<Shown>>, diagnostic: &Diagnostic, map: &SourceMap) {
    let mut kept = kept.lock().expect("nothing panics while it is locked");
    if kept.len() == MOST_DIAGNOSTICS {
        return;
    }
    let shown = Shown {
        severity: match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "note",
        },
        code: diagnostic.code,
        message: diagnostic.message.clone(),
        place: place(diagnostic, map),
        html: shown(Language::Dump, &advice::for_page(diagnostic).render(map, Style::Plain)),
    };
    if !kept.contains(&shown) {
        kept.push(shown);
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
    Some(Place { file: name(file), start: position(range.start)?, end: position(range.end)? })
}

/// What the page calls a file.
pub fn name(file: &SourceFile) -> String {
    file.path().to_string_lossy().trim_start_matches("./").to_owned()
}

/// The words of a command line, as a shell would split it.
pub fn words(line: &str) -> Result<Vec<String>, String> {
    shlex::split(line).ok_or_else(|| format!("A quote is not closed in `{line}`."))
}

/// The HTML of an output, or of as much of it as a page can bear.
pub fn shown(language: Language, text: &str) -> String {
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
