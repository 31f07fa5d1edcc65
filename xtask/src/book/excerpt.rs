//! Chooses the lines to show: by anchor, or by what they say.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use isel_html::GAP;

use super::directive::Words;

/// The anchor that a line starts (`true`) or ends, if it is such a comment.
fn anchor_of(line: &str) -> Option<(&str, bool)> {
    let comment = line.trim_start().strip_prefix(['/', ';', '#'])?.trim_start_matches(['/', ' ']);
    let starts = comment.strip_prefix("ANCHOR:").map(|name| (name.trim(), true));
    starts.or(comment.strip_prefix("ANCHOR_END:").map(|name| (name.trim(), false)))
}

pub fn without_anchors(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| anchor_of(line).is_none()).collect()
}

pub fn has_anchor(text: &str, name: &str) -> bool {
    text.lines().any(|line| anchor_of(line) == Some((name, true)))
}

/// For each line of an excerpt, its bytes in the file. A gap has none.
pub type LinePlaces = Vec<Option<Range<usize>>>;

/// The parts of `text` that the anchor names, moved to the left margin. With no name, all of it.
pub fn anchored(text: &str, name: &str) -> Result<String> {
    let line = |place: Option<Range<usize>>| format!("{}\n", place.map_or(GAP, |it| &text[it]));
    Ok(anchored_places(text, name)?.into_iter().map(line).collect())
}

/// Where each line of [`anchored`] comes from.
pub fn anchored_places(text: &str, name: &str) -> Result<LinePlaces> {
    // Each line is a slice of `text`.
    let place = |line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Some(start..start + line.len())
    };
    if name.is_empty() {
        return Ok(text.lines().filter(|line| anchor_of(line).is_none()).map(place).collect());
    }
    let (mut parts, mut inside) = (Vec::<Vec<&str>>::new(), false);
    for line in text.lines() {
        match (anchor_of(line), parts.last_mut()) {
            (Some((found, starts)), _) if found == name => {
                inside = starts;
                parts.extend(starts.then(Vec::new));
            }
            (None, Some(part)) if inside => part.push(line),
            _ => {}
        }
    }
    ensure!(!parts.is_empty(), "the file has no `ANCHOR: {name}`");
    ensure!(!inside, "the file has no `ANCHOR_END: {name}`");

    let lines = parts.iter().flatten().filter(|line| !line.trim().is_empty());
    let margin = lines
        .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    let moved = |part: &Vec<&str>| -> LinePlaces {
        let lines: Vec<_> =
            part.iter().map(|line| line.get(margin..).unwrap_or(&line[..0])).collect();
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let end = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        lines[first..end].iter().copied().map(place).collect()
    };
    Ok(parts.iter().map(moved).collect::<Vec<_>>().join(&None))
}

/// The lines that `from`, `to` and `lines` choose, with a gap where something is left out. `places`
/// are those of `text`, and are cut in the same way.
pub(super) fn narrowed(text: &str, places: &mut LinePlaces, words: &Words) -> Result<String> {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let find = |wanted: &str, start: usize| {
        let found = lines.iter().skip(start).position(|line| line.contains(wanted));
        found.map(|offset| start + offset).with_context(|| format!("no line here holds `{wanted}`"))
    };
    let from = words.option("from").map(|wanted| find(wanted, 0)).transpose()?;
    let to = words
        .option("to")
        .map(|wanted| find(wanted, from.map_or(0, |from| from + 1)))
        .transpose()?;
    let start = from.unwrap_or(0);
    let end = to
        .map_or(lines.len(), |to| to + 1)
        .min(start + words.number("lines")?.unwrap_or(lines.len()));
    let gap = |left_out: &[&str]| left_out.iter().any(|line| !line.is_empty()).then_some(GAP);
    if let Some(kept) = places.get(start..end) {
        let (above, below) = (gap(&lines[..start]).map(|_| None), gap(&lines[end..]).map(|_| None));
        *places = above.into_iter().chain(kept.iter().cloned()).chain(below).collect();
    }
    let kept = gap(&lines[..start])
        .into_iter()
        .chain(lines[start..end].iter().copied())
        .chain(gap(&lines[end..]));
    Ok(kept.map(|line| format!("{line}\n")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::directive::Directive;

    #[test]
    fn parts_with_one_name_are_joined_and_other_anchors_hidden() {
        let text = "a\n  // ANCHOR: x\n  b\n  // ANCHOR: xy\n    c\n  // ANCHOR_END: x\nd\n\
                    ; ANCHOR: x\n  e\n; ANCHOR_END: x\n";
        assert_eq!(anchored(text, "x").unwrap(), "b\n  c\n⋮\ne\n");
        assert_eq!(anchored(text, "").unwrap(), "a\n  b\n    c\nd\n  e\n");
        assert!(anchored(text, "xy").is_err());
    }

    #[test]
    fn each_line_of_an_excerpt_knows_its_place_in_the_file() {
        let text = "a\n// ANCHOR: x\n  a\n  b\n  a\n// ANCHOR_END: x\n";
        let mut places = anchored_places(text, "x").unwrap();
        let words = Directive::parse("{{#listing from=b}}", 0).unwrap().0.words;
        let shown = narrowed(&anchored(text, "x").unwrap(), &mut places, &words).unwrap();
        assert_eq!((shown.as_str(), places), ("⋮\nb\na\n", vec![None, Some(21..22), Some(25..26)]));
    }

    #[test]
    fn an_excerpt_shows_where_it_was_cut() {
        let cut = |options| {
            narrowed("a\nb\nc\nb\nd\n", &mut vec![], &Directive::parse(options, 0).unwrap().0.words)
                .unwrap()
        };
        assert_eq!(cut("{{#output from=b to=b}}"), "⋮\nb\nc\nb\n⋮\n");
        assert_eq!(cut("{{#output lines=1}}"), "a\n⋮\n");
        assert_eq!(cut("{{#output from=d lines=9}}"), "⋮\nd\n");
    }
}
