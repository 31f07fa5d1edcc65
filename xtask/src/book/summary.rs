//! Reads `SUMMARY.md`, and numbers the chapters as mdBook does.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Each page's path, with its number if it stands in a list. Numbers run on from part to part.
pub fn pages(summary: &str) -> Vec<(String, Option<String>)> {
    let (mut pages, mut number, mut depth) = (Vec::new(), Vec::<u32>::new(), 0);
    for event in Parser::new(summary) {
        match event {
            Event::Start(Tag::List(_)) => depth += 1,
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) => {
                number.resize(depth, 0);
                number[depth - 1] += 1;
            }
            // A link to nowhere is a chapter not yet written.
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.is_empty() => {
                let parts: Vec<_> = number.iter().map(u32::to_string).collect();
                pages.push((
                    dest_url.trim_start_matches("./").to_owned(),
                    (depth > 0).then(|| parts.join(".")),
                ));
            }
            _ => {}
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_run_on_across_parts_and_drafts() {
        let pages = super::pages(
            "[P](p.md)\n\n- [A](a.md)\n  - [B](b.md)\n\n# Two\n\n- [C]()\n- [D](d.md)\n",
        );
        let numbers: Vec<_> = pages.iter().map(|(_, number)| number.as_deref()).collect();
        assert_eq!(numbers, [None, Some("1"), Some("1.1"), Some("3")]);
    }
}
