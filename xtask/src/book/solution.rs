//! An exercise's solution, as the definitions that it changes. Each is shown whole.

use isel_html::{GAP, Highlighter, Language, pre};
use similar::{Change, ChangeTag, TextDiff};

use super::excerpt::without_anchors;
use super::frame;

pub fn changed_definitions(file: &str, starter: &str, solved: &str) -> String {
    let (starter, solved) = (without_anchors(starter), without_anchors(solved));
    let diff = TextDiff::from_lines(&starter, &solved);
    let changes: Vec<_> = diff.iter_all_changes().collect();
    let lines = shown(&changes).into_iter().map(|change| {
        let Some(change) = change else { return ("gap".to_owned(), GAP.to_owned()) };
        let class = match change.tag() {
            ChangeTag::Insert => "added",
            ChangeTag::Delete => "removed",
            ChangeTag::Equal => "",
        };
        (
            class.to_owned(),
            Highlighter::new(Language::of_file(file)).line(change.value().trim_end()),
        )
    });
    format!("<div class=\"frame\">{}{}</div>", frame::title(file, ""), pre(lines))
}

/// The lines of the changed definitions. `None` stands for the definitions between two of them.
fn shown<'a, 't>(changes: &'a [Change<&'t str>]) -> Vec<Option<&'a Change<&'t str>>> {
    let (mut lines, mut skipped) = (Vec::new(), Vec::<&Change<&str>>::new());
    for definition in definitions(changes) {
        if definition.iter().all(|change| change.tag() == ChangeTag::Equal) {
            skipped.extend(definition);
            continue;
        }
        let between = std::mem::take(&mut skipped);
        if !lines.is_empty() {
            match between.iter().all(|change| change.value().trim().is_empty()) {
                true => lines.extend(between.into_iter().map(Some)),
                false => lines.push(None),
            }
        }
        lines.extend(definition.iter().map(Some));
    }
    lines
}

/// Cuts after each line of the solution that is outside all braces, and is empty or ends a statement.
fn definitions<'a, 't>(changes: &'a [Change<&'t str>]) -> Vec<&'a [Change<&'t str>]> {
    let mut depth = 0;
    let ends = |change: &Change<&str>| {
        if change.tag() == ChangeTag::Delete {
            return false;
        }
        let line = change.value().trim();
        let code = line.split("//").next().unwrap_or_default().trim_end();
        depth = (depth + code.matches('{').count()).saturating_sub(code.matches('}').count());
        depth == 0 && (line.is_empty() || code.ends_with([';', '}']))
    };
    changes.split_inclusive(ends).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_definition_is_whole_and_its_neighbours_are_left_out() {
        let starter = "def A;\ndef B {\n  a;\n  b;\n  c;\n  d;\n}\n\ndef C : X<1,\n  2>;\n";
        let solved = starter.replace("  a;", "  z;") + "def D;\n\ndef E;\n";
        let diff = TextDiff::from_lines(starter, &solved);
        let changes: Vec<_> = diff.iter_all_changes().collect();
        let text: String =
            shown(&changes).iter().map(|line| line.map_or("⋮\n", Change::value)).collect();
        assert_eq!(text, "def B {\n  a;\n  z;\n  b;\n  c;\n  d;\n}\n⋮\ndef D;\n\ndef E;\n");
    }
}
