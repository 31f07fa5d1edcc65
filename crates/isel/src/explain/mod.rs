//! The pages that `isel explain` shares with the book, and how a topic finds its page.
//!
//! The Markdown is the only source. A page's names are the code spans of its title, an opcode's
//! short forms and an error's messages are the items that start with one, and an error's rule is
//! its link into the spec.

mod message;
mod terminal;

use isel_source::near_names;

pub(crate) use message::find_message;
pub(crate) use terminal::render;

static PAGES: &[Page] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// What a page is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Error,
    Word,
    Opcode,
}

/// One file of `explain/`.
#[derive(Debug)]
pub(crate) struct Page {
    pub kind: Kind,
    pub text: &'static str,
}

/// A short form of an opcode, with what its suffix means.
pub(crate) struct Form {
    pub name: String,
    pub meaning: String,
}

impl Page {
    pub fn all(kind: Kind) -> impl Iterator<Item = &'static Page> {
        PAGES.iter().filter(move |page| page.kind == kind)
    }

    /// The page of an error or warning code.
    pub fn of_code(code: &str) -> Option<&'static Page> {
        Self::all(Kind::Error).find(|page| page.names().any(|name| name == code))
    }

    /// The first line, without its `#`.
    pub fn title(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The topics that it answers to. What follows a colon in the title is a summary.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let names = self.title().split(':').next().unwrap_or_default();
        names.split('`').skip(1).step_by(2)
    }

    /// The id of the first spec rule that it links to, and that rule's page in the book.
    pub fn rule(&self) -> Option<(&'static str, String)> {
        let (_, link) = self.text.split_once("](../spec/")?;
        let (page, id) = link.split_once(')')?.0.split_once(".md#r-")?;
        Some((id, format!("spec/{page}.html")))
    }

    /// The items that start with a code span, as that span and the rest of the line.
    fn items(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.text.lines().filter_map(|line| line.strip_prefix("- `")?.split_once('`'))
    }

    /// `OPC_MoveChild{0-7}` stands for eight forms, and `*n*` in its text for the digit.
    fn forms(&self) -> Vec<Form> {
        let mut forms = Vec::new();
        for (name, meaning) in self.items().filter(|(name, _)| name.starts_with("OPC_")) {
            let Some((start, range)) = name.split_once("{0-") else {
                forms.push(Form { name: name.into(), meaning: meaning.into() });
                continue;
            };
            let (last, end) = range.split_once('}').unwrap_or_default();
            forms.extend((0..=last.parse().unwrap_or(0u8)).map(|n| Form {
                name: format!("{start}{n}{end}"),
                meaning: meaning.replace("*n*", &n.to_string()),
            }));
        }
        forms
    }
}

/// The page that `topic` names, in any case, and the short form if it names one. An opcode may
/// lack its `OPC_`, or be pasted with the operands that follow it in a table.
pub(crate) fn find(topic: &str) -> Option<(&'static Page, Option<Form>)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let topic = match topic.find("OPC_") {
        Some(start) => topic[start..].split(|c| !is_part(c)).next().unwrap_or_default(),
        None => topic.trim().trim_matches(['`', '[', ']']),
    };
    [topic.to_owned(), format!("OPC_{topic}")].iter().find_map(|topic| {
        let is_topic = |name: &str| name.eq_ignore_ascii_case(topic);
        PAGES.iter().find_map(|page| match page.names().any(is_topic) {
            true => Some((page, None)),
            false => Some((page, Some(page.forms().into_iter().find(|f| is_topic(&f.name))?))),
        })
    })
}

/// Topics that `topic` may be a slip for, or else a part of.
pub(crate) fn near(topic: &str) -> Vec<String> {
    let names = || PAGES.iter().flat_map(Page::names).map(str::to_owned);
    let forms = Page::all(Kind::Opcode).flat_map(Page::forms).map(|form| form.name);
    let all: Vec<String> = names().chain(forms).collect();
    let slips = near_names(topic, all.iter().map(String::as_str));
    if slips.is_empty() && topic.len() > 2 {
        let part = topic.trim().to_lowercase();
        return names().filter(|name| name.to_lowercase().contains(&part)).take(6).collect();
    }
    slips.into_iter().map(str::to_owned).collect()
}

/// The line under a diagnostic that says where to read more.
pub(crate) fn further_reading(code: &str) -> Option<String> {
    let (rule, page) = Page::of_code(code)?.rule()?;
    Some(format!("See `isel explain {code}`, and rule {rule} ({page})."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_pages_answer_to_one_name() {
        let mut seen = std::collections::HashSet::new();
        for page in PAGES {
            assert!(page.names().next().is_some(), "no name in {:?}", page.title());
            let forms = page.forms().into_iter().map(|form| form.name);
            for name in page.names().map(str::to_owned).chain(forms) {
                assert!(seen.insert(name.to_lowercase()), "{name} names two pages");
            }
        }
    }
}
