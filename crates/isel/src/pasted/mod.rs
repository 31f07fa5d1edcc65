//! A dump, an error or MIR as LLVM printed it, recovered from what a log or a web page made of it.
//!
//! Lines keep their numbers. Wrapping and mail quotes are left to the parsers, which alone can tell
//! where a line should have ended.

mod earlier_stage;
mod prefix;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use isel_source::{Diagnostic, HTML_ESCAPE_HELP, SourceFile, SourceMap, describe_html_escape};

/// Adds `text` to `map` without its colour codes, and without whatever a build tool has put before
/// each line. It fails if the text is plainly not something that a selector could be given.
pub(crate) fn add_dump(
    map: &mut SourceMap,
    path: impl Into<PathBuf>,
    text: &str,
) -> Result<Arc<SourceFile>, Diagnostic> {
    let path = path.into();
    // A map of its own settles the line ends and the size before anything else looks.
    let raw = SourceMap::new().add(&path, text)?;
    let plain = raw.text().split('\n').map(plain_line).collect::<Vec<_>>().join("\n");
    let file = map.add(path, &prefix::remove(&plain))?;
    earlier_stage::error(&file).or_else(|| html_escape(&file)).map_or(Ok(file), Err)
}

/// A line without a terminal's codes, no-break spaces, or the project that MSBuild names after it.
fn plain_line(line: &str) -> Cow<'_, str> {
    let line =
        line.rsplit_once(" [").filter(|(_, end)| end.ends_with("proj]")).map_or(line, |it| it.0);
    if !line.contains(['\x1b', '\u{a0}']) {
        return line.into();
    }
    // Buildkite ends its timestamps with a bell, which only this other kind of code allows.
    let line = line.replace("\x1b_", "\x1b]").replace('\u{a0}', " ");
    anstream::adapter::strip_str(&line).to_string().into()
}

/// The first escape in a line that a parser would read.
fn html_escape(file: &SourceFile) -> Option<Diagnostic> {
    let text = file.text();
    let (mut start, mut in_assembly) = (0, false);
    for line in text.split_inclusive('\n') {
        // The text of an `inlineasm` is printed as it is, and may hold anything.
        in_assembly |= line.contains("= inlineasm");
        let is_read = line.contains('&')
            && !in_assembly
            && !line.trim_start().starts_with(';')
            && (prefix::is_llvms(line) || line.contains("selection DAG:"));
        for (at, _) in line.match_indices('&').filter(|_| is_read) {
            if let Some(message) = describe_html_escape(&line[at..]) {
                let code = match isel_mir::is_mir(text) {
                    true => isel_mir::codes::MIR_SYNTAX,
                    false => isel_dag::codes::DUMP_SYNTAX,
                };
                let span = file.span(start + at, start + at + 1);
                return Some(Diagnostic::error(code, message).at(span, "").help(HTML_ESCAPE_HELP));
            }
        }
        in_assembly &= !line.contains("MDNode:");
        start += line.len();
    }
    None
}
