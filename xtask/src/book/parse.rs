//! Splits Markdown into the pieces that the harness cares about, and refuses fences that it could
//! not check.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use isel_html::Language;
use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::directive::Directive;
use crate::files;
use crate::report::Problem;

pub const EXPLAIN_FOLDER: &str = "crates/isel/explain";
/// Ends the text that `bless` writes after a directive in a comment.
pub const END_OF_BLESSED: &str = "<!-- end -->";
const ADMONITIONS: [&str; 5] = ["note", "tip", "warning", "info", "question"];

pub enum Piece {
    Text(String),
    /// The start of a heading. The heading itself follows as text.
    Heading {
        title: String,
        id: Option<String>,
    },
    Directive(Directive),
    /// An inline link replaces its source, and has its text. Any other is only checked.
    Link {
        text: Option<String>,
        target: String,
    },
    Code {
        language: Language,
        text: String,
        indent: usize,
    },
}

/// A piece, and the `file:line` that it came from.
pub struct Placed {
    pub place: String,
    pub piece: Piece,
}

pub struct Parsed {
    pub pieces: Vec<Placed>,
    pub problems: Vec<Problem>,
}

/// Parses a page, with the text of each `{{#explain}}` after that directive.
pub fn page(root: &Path, file: &str, text: &str) -> Parsed {
    let Parsed { pieces, mut problems } = markdown(file, text);
    let mut whole = Vec::new();
    for placed in pieces {
        let shared = match &placed.piece {
            Piece::Directive(directive) if directive.kind == "explain" => {
                explanation(root, directive)
            }
            _ => Ok(Parsed { pieces: Vec::new(), problems: Vec::new() }),
        };
        match shared {
            Ok(shared) => {
                whole.extend([placed].into_iter().chain(shared.pieces));
                problems.extend(shared.problems);
            }
            Err(error) => problems.push(Problem::new(placed.place, error)),
        }
    }
    Parsed { pieces: whole, problems }
}

fn explanation(root: &Path, directive: &Directive) -> Result<Parsed> {
    let file = format!("{EXPLAIN_FOLDER}/{}.md", directive.words.word(1, "the name of a text")?);
    let shift = "#".repeat(directive.words.number("shift")?.unwrap_or(0));
    let mut parsed = markdown(&file, &files::read(&root.join(&file))?);
    let mut follows_heading = false;
    for placed in &mut parsed.pieces {
        if let (Piece::Text(text), true) = (&mut placed.piece, follows_heading) {
            text.insert_str(0, &shift);
        }
        follows_heading = matches!(placed.piece, Piece::Heading { .. });
    }
    Ok(parsed)
}

pub fn markdown(file: &str, text: &str) -> Parsed {
    let mut scan = Scan::new(text);
    scan.find_directives_and_admonitions();
    scan.find_markdown();
    scan.found.sort_by_key(|(range, _)| (range.start, range.end));

    let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let place = |at: usize| format!("{file}:{}", breaks.partition_point(|&end| end < at) + 1);
    let (mut pieces, mut done) = (Vec::new(), 0);
    let end = (text.len()..text.len(), Piece::Text(String::new()));
    for (range, piece) in scan.found.into_iter().chain([end]) {
        if done < range.start {
            pieces.push(Placed {
                place: place(done),
                piece: Piece::Text(text[done..range.start].to_owned()),
            });
        }
        pieces.push(Placed { place: place(range.start), piece });
        done = done.max(range.end);
    }
    let problems =
        scan.faults.into_iter().map(|(at, fault)| Problem::new(place(at), fault)).collect();
    Parsed { pieces, problems }
}

/// Each directive of a text, with all the text that it stands for.
pub fn directives(text: &str) -> impl Iterator<Item = (Range<usize>, Directive)> {
    let mut scan = Scan::new(text);
    scan.find_directives_and_admonitions();
    scan.found.into_iter().filter_map(|(range, piece)| match piece {
        Piece::Directive(directive) => Some((range, directive)),
        _ => None,
    })
}

struct Scan<'a> {
    text: &'a str,
    /// The text with directives and the fences of admonitions blanked out, so that the Markdown
    /// parser sees what is inside an admonition, and not what is inside a directive.
    masked: String,
    admonitions: Vec<Range<usize>>,
    found: Vec<(Range<usize>, Piece)>,
    faults: Vec<(usize, anyhow::Error)>,
}

impl<'a> Scan<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            masked: text.to_owned(),
            admonitions: Vec::new(),
            found: Vec::new(),
            faults: Vec::new(),
        }
    }

    fn mask(&mut self, range: Range<usize>) {
        self.masked.replace_range(range.clone(), &"\n".repeat(range.len()));
    }

    fn find_directives_and_admonitions(&mut self) {
        let (mut next, mut open) = (0, None);
        while let Some(line) = self.text[next..].split_inclusive('\n').next() {
            let (content, start) = (line.trim(), next + line.len() - line.trim_start().len());
            let (indent, end) = (start - next, next + line.len());
            let info = content.trim_start_matches(['`', '~']);
            let fence = &content[..content.len() - info.len()];
            next = end;
            let outcome = if content.starts_with("{{#") || content.starts_with("<!-- {{#") {
                self.directive(start, indent).map(|end| next = next.max(end))
            } else if let (Some(rest), 3..) =
                (info.trim_start().strip_prefix("admonish"), fence.len())
            {
                open = Some((start, fence));
                self.mask(start..end);
                check_admonition(rest)
            } else {
                if let Some((opened, _)) = open.take_if(|&mut (_, fence)| fence == content) {
                    self.admonitions.push(opened..end);
                    self.mask(start..end);
                }
                Ok(())
            };
            self.faults.extend(outcome.err().map(|fault| (start, fault)));
        }
        self.faults.extend(
            open.map(|(start, _)| (start, anyhow::anyhow!("this admonition is never closed"))),
        );
    }

    /// Reads the directive at `start`, and says where it ends.
    fn directive(&mut self, start: usize, indent: usize) -> Result<usize> {
        let opening = self.text[start..].find("{{#").unwrap_or(0);
        let (directive, length) = Directive::parse(&self.text[start + opening..], indent)?;
        let mut end = start + opening + length;
        if opening > 0 {
            let rest = &self.text[end..];
            ensure!(rest.starts_with(" -->"), "a directive in a comment ends with `}}}} -->`");
            let next_comment =
                rest.find("<!--").filter(|&at| rest[at..].starts_with(END_OF_BLESSED));
            end += next_comment.map_or(" -->".len(), |at| at + END_OF_BLESSED.len());
        }
        self.mask(start..end);
        self.found.push((start..end, Piece::Directive(directive)));
        Ok(end)
    }

    fn find_markdown(&mut self) {
        let masked = std::mem::take(&mut self.masked);
        let mut undefined = Vec::new();
        let note_undefined = |link: BrokenLink<'_>| {
            // A lone `[i32]` is text, not a link that has lost its definition.
            if link.link_type != LinkType::Shortcut {
                undefined.push((
                    link.span.start,
                    anyhow::anyhow!("broken link: nothing defines [{}]", link.reference),
                ));
            }
            None
        };
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_HEADING_ATTRIBUTES;
        let events: Vec<_> =
            Parser::new_with_broken_link_callback(&masked, options, Some(note_undefined))
                .into_offset_iter()
                .collect();
        self.faults.extend(undefined);
        for (index, (event, range)) in events.iter().enumerate() {
            if let Err(fault) = self.event(event, range.clone(), &events[index..]) {
                self.faults.push((range.start, fault));
            }
        }
    }

    fn event(
        &mut self,
        event: &Event<'_>,
        range: Range<usize>,
        rest: &[(Event<'_>, Range<usize>)],
    ) -> Result<()> {
        let (source, before) = (&self.text[range.clone()], range.start..range.start);
        let found = match event {
            Event::Start(tag @ Tag::Heading { id, .. }) => {
                let id = id.as_deref().map(str::to_owned);
                (before, Piece::Heading { title: text_until(tag.to_end(), rest), id })
            }
            Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) => {
                let text = source[1..].rsplit_once("](").map(|(text, _)| text.to_owned());
                (range, Piece::Link { text, target: dest_url.to_string() })
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                (before, Piece::Link { text: None, target: dest_url.to_string() })
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                ensure!(!dest_url.contains("//"), "a page loads nothing from another host");
                ensure!(!text_until(TagEnd::Image, rest).is_empty(), "an image needs alt text");
                (before, Piece::Link { text: None, target: dest_url.to_string() })
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = fence_language(kind)?;
                let is_boxed =
                    self.admonitions.iter().any(|admonition| admonition.contains(&range.start));
                ensure!(
                    !(is_boxed && language == Language::Rust),
                    "Rust inside an admonition would not be tested"
                );
                let indent = self.text[..range.start].rsplit('\n').next().map_or(0, str::len);
                (range, Piece::Code { language, text: text_until(TagEnd::CodeBlock, rest), indent })
            }
            Event::Text(text) if text.contains("{{#") => bail!("a directive must start its line"),
            Event::Html(html) | Event::InlineHtml(html) if html.contains("<pre") => {
                bail!("a <pre> block would not be checked: show a listing")
            }
            _ => return Ok(()),
        };
        self.found.push(found);
        Ok(())
    }
}

fn text_until(end: TagEnd, events: &[(Event<'_>, Range<usize>)]) -> String {
    let inside =
        events.iter().map(|(event, _)| event).take_while(|event| **event != Event::End(end));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

fn fence_language(kind: &CodeBlockKind<'_>) -> Result<Language> {
    let CodeBlockKind::Fenced(info) = kind else {
        bail!("an indented block would not be checked: show a listing, or indent less");
    };
    Ok(match &**info {
        "rust" | "rust,should_panic" | "rust,compile_fail" => Language::Rust,
        "sh" => Language::Shell,
        "grammar" => Language::Grammar,
        _ => bail!(
            "unknown fence `{info}`: only rust, sh, grammar and admonish can be written in a page"
        ),
    })
}

/// mdbook-admonish takes a kind that it does not know for a note, and ignores unknown options.
fn check_admonition(info: &str) -> Result<()> {
    let text = format!("{{{{#admonish {info}}}}}");
    let (Directive { words, .. }, _) = Directive::parse(&text, 0)?;
    let kind = words.word(1, "a kind, such as `note`")?;
    ensure!(
        ADMONITIONS.contains(&kind),
        "unknown admonition `{kind}`: use one of {}",
        ADMONITIONS.join(", ")
    );
    for key in ["title", "collapsible"] {
        words.option(key);
    }
    words.finish()
}
