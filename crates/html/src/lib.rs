//! Code and output as HTML. A page's stored output and its live output both come from here, so
//! they look alike. Every piece of text passes through [`escape`].

mod highlight;

pub use highlight::{Highlighter, Language, escape, span};

/// Stands for lines that are left out.
pub const GAP: &str = "⋮";

/// A longer line of output is wrapped, since nobody chose where it should break.
const WIDEST: usize = 90;

/// A line's classes, and its HTML.
pub type Line = (String, String);

/// A `<pre>` of lines.
pub fn pre(lines: impl IntoIterator<Item = Line>) -> String {
    let line = |(class, html): Line| {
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
    pre(lines(text, marks, |line| ("", highlighter.line(line))))
}

/// Each line of a text. `colour` gives the class and the HTML of each that is not a gap.
pub fn lines(
    text: &str,
    marks: &[&str],
    mut colour: impl FnMut(&str) -> (&'static str, String),
) -> impl Iterator<Item = Line> {
    text.lines().map(move |line| {
        let (class, html) = if line == GAP { ("gap", escape(line)) } else { colour(line) };
        let mark = if marks.iter().any(|mark| line.contains(mark)) { " marked" } else { "" };
        (format!("{class}{mark}"), html)
    })
}

/// What a command printed, in which diagnostics look as they do in a terminal.
pub fn output(language: Language, text: &str, marks: &[&str]) -> String {
    pre(output_lines(language, text, marks))
}

/// The lines of [`output`].
pub fn output_lines(language: Language, text: &str, marks: &[&str]) -> impl Iterator<Item = Line> {
    let (mut highlighter, mut severity) = (Highlighter::new(language), "error");
    let mut quotes_source = false;
    lines(text, marks, move |line| {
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
