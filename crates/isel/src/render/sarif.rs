//! A [`Review`] as SARIF 2.1.0, the format that GitHub's code scanning reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use isel_source::{Diagnostic, Severity, SourceMap, Sources, Span, without_dots};
use pulldown_cmark::{Event, Parser};
use serde_json::{Value, json};

use crate::explain::{Page, further_reading};
use crate::workspace::check::warning_codes;
use crate::workspace::{Report, Review};

const BASE: &str = "%SRCROOT%";

pub(crate) fn log(report: &Report<Review>, sources: &dyn Sources) -> Value {
    let review = &report.value;
    let places = Places { root: root(&review.main, sources), sources, map: &report.map };
    let findings = || report.findings().filter(|(found, _)| found.severity != Severity::Note);
    let codes = Vec::from_iter(findings().map(|(found, _)| found.code).collect::<BTreeSet<_>>());
    let results = findings().map(|(found, finding)| {
        let related = found.related.iter().filter_map(|it| Some((places.of(it.span)?, &it.text)));
        let related = related.enumerate().map(|(id, (place, text))| {
            json!({ "id": id, "physicalLocation": place, "message": { "text": text } })
        });
        // Code scanning refuses a result that has no place.
        let mut spans = std::iter::once(found.span()).chain(found.related.iter().map(|it| it.span));
        let place = spans.find_map(|span| places.of(span)).unwrap_or_else(|| {
            json!({ "artifactLocation": places.file(&review.main), "region": { "startLine": 1 } })
        });
        json!({
            "ruleId": found.code,
            "ruleIndex": codes.iter().position(|&code| code == found.code),
            "level": if found.is_error() { "error" } else { "warning" },
            "message": { "text": message(found) },
            "locations": [{ "physicalLocation": place }],
            "relatedLocations": related.collect::<Vec<_>>(),
            "partialFingerprints": { "primaryLocationLineHash": finding.fingerprint },
        })
    });
    let mut run = json!({
        "tool": { "driver": {
            "name": "isel",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": codes.iter().map(|code| rule(code)).collect::<Vec<_>>(),
        }},
        "invocations": [{ "executionSuccessful": review.patterns.is_some() }],
        "columnKind": "unicodeCodePoints",
        "results": results.collect::<Vec<_>>(),
    });
    if places.root.is_absolute() {
        let uri = format!("{}/", uri(&places.root).trim_end_matches('/'));
        run["originalUriBaseIds"] = json!({ BASE: { "uri": uri } });
    }
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    })
}

fn message(found: &Diagnostic) -> String {
    let label = found.primary.iter().map(|label| &label.text).filter(|text| !text.is_empty());
    let lines = std::iter::once(&found.message).chain(label).chain(&found.notes).chain(&found.help);
    lines.map(String::as_str).collect::<Vec<_>>().join("\n")
}

/// A code, with the title and the first paragraph of its page.
fn rule(code: &str) -> Value {
    let page = Page::of_code(code);
    let title = page.and_then(|page| page.title().split_once(": ")).map_or(code, |(_, it)| it);
    let paragraph = page.and_then(|page| page.text.split("\n\n").nth(1)).unwrap_or(title);
    // Its links are relative to the book, so only their words are kept.
    let words = Parser::new(paragraph).map(|event| match event {
        Event::Text(text) => text.into_string(),
        Event::Code(code) => format!("`{code}`"),
        Event::SoftBreak => " ".to_owned(),
        _ => String::new(),
    });
    let description: String = words.collect();
    let more = further_reading(code).unwrap_or_else(|| format!("See `isel explain {code}`."));
    let help = format!("{description}\n\n{more}");
    let level = if warning_codes().any(|it| it == code) { "warning" } else { "error" };
    json!({
        "id": code,
        "shortDescription": { "text": title },
        "fullDescription": { "text": description },
        "help": { "text": help, "markdown": help },
        "defaultConfiguration": { "level": level },
    })
}

/// The folder that paths count from: the main file's repository, or else the current folder if the
/// file lies in it, or else the file's own.
fn root(main: &Path, sources: &dyn Sources) -> PathBuf {
    let absolute = |path| without_dots(&sources.absolute(path));
    let (main, current) = (absolute(main), absolute(Path::new("")));
    // In a worktree or a submodule, `.git` is a file.
    let is_repository = |folder: &&Path| {
        [".git/HEAD", ".git"].iter().any(|it| sources.read(&folder.join(it)).is_ok())
    };
    let repository = main.ancestors().skip(1).find(is_repository);
    let current = main.starts_with(&current).then_some(&*current);
    repository.or(current).or(main.parent()).unwrap_or(&main).to_owned()
}

struct Places<'a> {
    root: PathBuf,
    sources: &'a dyn Sources,
    map: &'a SourceMap,
}

impl Places<'_> {
    /// `None` for a place in no file, as one in the prelude is.
    fn of(&self, span: Span) -> Option<Value> {
        let start = self.map.location(span).filter(|it| !it.path.starts_with("<prelude>"))?;
        let end = self.map.location(Span { start: span.end, ..span });
        let end = end.filter(|end| end.path == start.path).unwrap_or(start);
        Some(json!({
            "artifactLocation": self.file(start.path),
            "region": {
                "startLine": start.line,
                "startColumn": start.column,
                "endLine": end.line,
                "endColumn": end.column,
            },
        }))
    }

    fn file(&self, path: &Path) -> Value {
        let path = without_dots(&self.sources.absolute(path));
        match path.strip_prefix(&self.root) {
            Ok(inside) if inside.is_relative() => json!({ "uri": uri(inside), "uriBaseId": BASE }),
            _ => json!({ "uri": uri(&path) }),
        }
    }
}

fn uri(path: &Path) -> String {
    let text = path.to_string_lossy();
    // A canonical path on Windows starts with `\\?\`.
    let text = text.trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    let is_absolute = path.is_absolute();
    let escaped = text.trim_start_matches('/').bytes().map(|byte| {
        let is_plain = byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
        match is_plain || byte == b':' && is_absolute {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        }
    });
    format!("{}{}", if is_absolute { "file:///" } else { "" }, escaped.collect::<String>())
}
