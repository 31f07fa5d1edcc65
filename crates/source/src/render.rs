//! Prints a [`Diagnostic`] as rustc would: the source lines, underlined.

use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Diagnostic, Label, Severity, SourceFile, SourceMap};

/// Whether rendered text may hold a terminal's colour codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Text alone.
    #[default]
    Plain,
    /// With ANSI colours.
    Coloured,
}

impl Diagnostic {
    /// The whole message, ending in a line break.
    pub fn render(&self, map: &SourceMap, style: Style) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut title = level.primary_title(self.message.as_str());
        if !self.code.is_empty() {
            title = title.id(self.code);
        }

        let mut group = Group::with_title(title);
        for (file, labels) in self.passages(map) {
            group = group.element(snippet(file, labels));
        }
        group = group.elements(self.notes.iter().map(|note| Level::NOTE.message(note.as_str())));
        group = group.elements(self.help.iter().map(|help| Level::HELP.message(help.as_str())));

        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&[group]) + "\n"
    }

    /// The quoted lines and the advice, with no first line: for an answer that has its own.
    pub fn render_body(&self, map: &SourceMap, style: Style) -> String {
        let whole = Diagnostic { message: String::new(), ..self.clone() }.render(map, style);
        whole.split_once('\n').map(|(_, body)| body.to_owned()).unwrap_or_default()
    }

    /// The labels, grouped by the part of a file that they are in, the place to blame first.
    fn passages<'a>(&'a self, map: &'a SourceMap) -> Vec<FileLabels<'a>> {
        let primary = self.primary.iter().map(|label| (AnnotationKind::Primary, label));
        let related = self.related.iter().map(|label| (AnnotationKind::Context, label));
        let mut files: Vec<FileLabels<'a>> = Vec::new();
        for (kind, label) in primary.chain(related) {
            let Some(file) = map.file(label.span) else { continue };
            let line = |label: &Label| file.line_at(file.range(label.span).start).0;
            let is_near = |(seen, labels): &&mut FileLabels<'a>| {
                Arc::ptr_eq(seen, file)
                    && line(labels[0].1).abs_diff(line(label)) <= MOST_LINES_APART
            };
            match files.iter_mut().find(is_near) {
                Some((_, labels)) => labels.push((kind, label)),
                None => files.push((file, vec![(kind, label)])),
            }
        }
        files
    }
}

/// The renderer reads every line between two labels, so those further apart are quoted apart.
const MOST_LINES_APART: usize = 200;
const MOST_AFTER_LABELS: usize = 1000;

type Labels<'a> = Vec<(AnnotationKind, &'a Label)>;
type FileLabels<'a> = (&'a Arc<SourceFile>, Labels<'a>);

/// Only the lines from the first label to the last, since the renderer reads all that it is given.
fn snippet<'a>(file: &'a SourceFile, labels: Labels<'a>) -> Snippet<'a, Annotation<'a>> {
    let (text, ranges) = (file.text(), labels.iter().map(|(_, label)| file.range(label.span)));
    let (line, start) = file.line_at(ranges.clone().map(|range| range.start).min().unwrap_or(0));
    let last = ranges.map(|range| range.end).max().unwrap_or(0);
    // It trims a long line to the width of a screen, but only after reading all of it.
    let most = text.floor_char_boundary(last + MOST_AFTER_LABELS);
    let end = text[last..most].find('\n').map_or(most, |length| last + length);
    // The line break makes a line even of the nothing at the end of a file.
    let source = format!("{}\n", &text[start..end]);
    let annotations = labels.into_iter().map(|(kind, label)| {
        let range = file.range(label.span);
        let text = Some(label.text.as_str()).filter(|text| !text.is_empty());
        kind.span(range.start - start..range.end - start).label(text)
    });
    let path = file.path().to_string_lossy();
    Snippet::source(source).line_start(line).path(path).annotations(annotations)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_each_file_and_then_the_advice() {
        let mut map = SourceMap::new();
        let library = map.add("library.td", "class A;\n").unwrap();
        let user = map.add("user.td", "\ndef x : A<1>;\n").unwrap();
        let diagnostic = Diagnostic::error("template-arguments", "`A` takes no arguments")
            .at(user.span(11, 12), "one too many")
            .also(library.span(6, 7), "declared here")
            .help("remove `<1>`");
        insta::assert_snapshot!(diagnostic.render(&map, Style::Plain));
    }

    #[test]
    fn labels_far_apart_keep_their_lines() {
        let mut map = SourceMap::new();
        let file = map.add("a.td", &"x\n".repeat(5000)).unwrap();
        let diagnostic = Diagnostic::error("duplicate", "")
            .at(file.span(9000, 9001), "late")
            .also(file.span(2, 3), "early");
        let text = diagnostic.render(&map, Style::Plain);
        assert!(text.contains("4501 | x") && text.contains(" 2 | x"), "{text}");
    }

    #[test]
    fn an_empty_span_is_shown_where_the_map_places_it() {
        let mut map = SourceMap::new();
        for text in ["one\n\ntwo\n", "one", "\n", ""] {
            let file = map.add("a.td", text).unwrap();
            for span in (0..=text.len()).map(|at| file.span(at, at)) {
                let shown =
                    Diagnostic::error("syntax", "m").at(span, "").render(&map, Style::Plain);
                let place = map.location(span).unwrap();
                assert!(shown.contains(&format!("--> {place}:{}\n", place.column)), "{shown}");
            }
        }
    }
}
