//! Turns the pieces of a page into the Markdown and HTML that mdBook is given.

use anyhow::{Context, Result, ensure};
use isel::{MemorySources, Status};
use isel_html::{self as html, Language, escape};

use super::cards::Cards;
use super::directive::Directive;
use super::index::Target;
use super::parse::{self, Piece, Placed};
use super::shown::Shown;
use super::{Book, Page};
use crate::report::Problem;

pub struct Renderer<'a> {
    pub book: &'a Book<'a>,
    pub page: &'a Page,
    /// The line of the page that is being rendered.
    place: &'a str,
    /// What ends the rule whose text is being rendered.
    pub end_of_rule: String,
    pub cards: Cards,
    problems: Vec<Problem>,
}

pub fn page(book: &Book<'_>, page: &Page) -> (String, Vec<Problem>) {
    let mut renderer = Renderer {
        book,
        page,
        place: "",
        end_of_rule: String::new(),
        cards: Cards::default(),
        problems: Vec::new(),
    };
    let mut text = String::new();
    for (position, Placed { place, piece }) in page.pieces.iter().enumerate() {
        renderer.place = place;
        let starts_rule = matches!(piece, Piece::Directive(directive) if directive.kind == "rule");
        if starts_rule || matches!(piece, Piece::Heading { .. }) {
            text += &std::mem::take(&mut renderer.end_of_rule);
        }
        text += &renderer.piece(piece, book.index.own(page, position));
    }
    (text + &renderer.end_of_rule + &renderer.cards.script(), renderer.problems)
}

impl Renderer<'_> {
    fn piece(&mut self, piece: &Piece, own: Option<&Target>) -> String {
        let rendered = match piece {
            Piece::Text(text) => Ok(text.clone()),
            Piece::Heading { .. } => Ok(String::new()),
            Piece::Link { text, target } => self.link(text.as_deref(), target),
            Piece::Code { language, text, indent } => {
                fence(*language, text).map(|html| block(&html, *indent))
            }
            Piece::Directive(directive) => {
                self.directive(directive, own).map(|html| block(&html, directive.indent))
            }
        };
        rendered.unwrap_or_else(|fault| {
            self.problems.push(Problem::new(self.place, &fault));
            // Only `serve` gets this far, and it shows the fault where the writer is looking.
            format!("<span class=\"fault\">{}</span>", escape(&format!("{fault:#}")))
        })
    }

    /// Markdown from a caption or a manifest, between two pieces of HTML.
    pub fn prose(&mut self, open: &str, markdown: &str, close: &str) -> String {
        let parsed = parse::markdown(self.place, markdown);
        self.problems.extend(parsed.problems);
        let text: String =
            parsed.pieces.iter().map(|placed| self.piece(&placed.piece, None)).collect();
        format!("{open}\n\n{}\n\n{close}", text.trim())
    }

    pub fn link_to(&self, target: &Target) -> String {
        target.link_from(&self.page.path)
    }

    fn link(&self, text: Option<&str>, link: &str) -> Result<String> {
        let (index, page) = (&self.book.index, &self.page.path);
        let Some(target) = index.resolve(page, link)? else {
            index.check_link(self.book.project, page, link)?;
            ensure!(text != Some(""), "this link has no text");
            return Ok(text.map(|text| format!("[{text}](<{link}>)")).unwrap_or_default());
        };
        let text = text.with_context(|| format!("write this link as `[…]({link})`"))?;
        Ok(format!(
            "[{}]({})",
            if text.is_empty() { target.label_from(page) } else { text.to_owned() },
            self.link_to(target)
        ))
    }

    fn directive(&mut self, directive: &Directive, own: Option<&Target>) -> Result<String> {
        let words = &directive.words;
        let listing =
            || self.book.project.listing(&self.page.path, words.word(1, "the name of a listing")?);
        let target = || own.context("this needs a name, and can only stand in a page");
        let html = match directive.kind.as_str() {
            // Without the blank line, the text's title would be taken for more HTML.
            "explain" => format!("<div id=\"{}\"></div>\n", target()?.anchor),
            "exercise" => self.exercise(listing()?, target()?)?,
            "figure" => self.figure(directive, own)?,
            "rule" => self.rule(words.word(1, "an id")?, target()?)?,
            "exercises" => self.table_of_exercises()?,
            "errors" => self.table_of_errors(words)?,
            "rules" => self.table_of_rules(),
            _ => self.code(directive, own)?,
        };
        words.finish().map(|()| html)
    }

    fn code(&mut self, directive: &Directive, own: Option<&Target>) -> Result<String> {
        let words = &directive.words;
        let shown = Shown::of_directive(self.book.project, &self.page.path, directive)?;
        let frame = self.frame(&shown, &words.all("mark"))?;
        let Some(own) = own else { return Ok(frame) };
        if directive.kind == "snippet" {
            return Ok(format!("<div class=\"snippet\" id=\"{}\">{frame}</div>", own.anchor));
        }
        let caption = words
            .option("caption")
            .or(shown.listing.and_then(|listing| listing.manifest.caption.as_deref()));
        let caption = caption.context("a listing needs a caption, here or in its manifest")?;
        Ok(self.captioned("listing", own, &frame, caption))
    }

    /// Something numbered, with its caption below it.
    pub fn captioned(
        &mut self,
        class: &str,
        Target { anchor, label, .. }: &Target,
        html: &str,
        caption: &str,
    ) -> String {
        let open = format!("<figure class=\"{class}\" id=\"{anchor}\">{html}<figcaption>");
        self.prose(&open, &format!("[{label}](#{anchor}) {caption}"), "</figcaption></figure>")
    }
}

/// HTML as a block of its own, which stays in the list item that it was written in.
fn block(html: &str, indent: usize) -> String {
    format!("{html}\n").replace('\n', &format!("\n{}", " ".repeat(indent)))
}

fn fence(language: Language, text: &str) -> Result<String> {
    if language == Language::Shell {
        text.replace("\\\n", " ").lines().try_for_each(check_command)?;
    }
    // As in rustdoc, a doctest hides the lines that only make it compile.
    let is_hidden = |line: &str| {
        language == Language::Rust && (line.trim() == "#" || line.trim().starts_with("# "))
    };
    let shown: String = text.split_inclusive('\n').filter(|line| !is_hidden(line)).collect();
    Ok(format!("<div class=\"frame\">{}</div>", html::code(language, &shown, &[])))
}

/// A command for the reader to type cannot be run, since its files are the reader's. Its flags can
/// still be checked.
fn check_command(line: &str) -> Result<()> {
    ensure!(
        !line.starts_with("$ "),
        "an `sh` fence has no prompt and no output: for output, show a run"
    );
    let words = shlex::split(line).with_context(|| format!("a quote is not closed in `{line}`"))?;
    for command in words.split(|word| ["|", "&&", ";"].contains(&word.as_str())) {
        let is_argument = |word: &&String| !word.starts_with(['<', '>']) && !word.starts_with("2>");
        let command: Vec<_> = command.iter().take_while(is_argument).map(String::as_str).collect();
        if let ["isel", arguments @ ..] = command.as_slice() {
            let ran = crate::listing::in_process::run(&MemorySources::new(), arguments);
            // With good flags, a command that names the reader's compiler gets as far as that.
            let needs_compiler = ran.err.contains("which only the `isel` binary can do");
            ensure!(
                ran.status != Status::Usage || needs_compiler,
                "isel refuses `{line}`\n{}",
                ran.err
            );
        }
    }
    Ok(())
}
