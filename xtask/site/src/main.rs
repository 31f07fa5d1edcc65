//! Renders the book with mdBook, from pages whose directives `xtask` has already expanded.
//!
//! It is a binary of its own so that nothing else waits for mdBook to compile.

use anyhow::{Context, Result, bail};
use mdbook::preprocess as old;
use mdbook_driver::MDBook;
use mdbook_preprocessor::book::{Book, BookItem, Chapter};
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use serde_json::json;

/// mdbook-admonish's own stylesheet, which `build.rs` finds.
const ADMONISH_CSS: &str = include_str!(env!("ADMONISH_CSS"));
/// mdBook would have every page load its editor. Here only the first edit does.
const ACE_JS: &str = include_str!(env!("ACE_JS"));

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).map(std::path::PathBuf::from).collect();
    let [folder, output] = args.as_slice() else { bail!("usage: xtask-site BOOK OUTPUT") };
    std::fs::write(folder.join("theme/admonish.css"), ADMONISH_CSS)?;
    let mut book = MDBook::load(folder)?;
    book.config.build.build_dir = output.clone();
    book.with_preprocessor(Admonish).build()?;
    Ok(std::fs::write(output.join("ace.js"), ACE_JS)?)
}

/// mdbook-admonish, which is written for mdBook 0.4, as a preprocessor of 0.5. `bridge/` is the
/// other half.
struct Admonish;

impl Preprocessor for Admonish {
    fn name(&self) -> &str {
        "admonish"
    }

    fn run(&self, context: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let settings: Option<serde_json::Value> = context.config.get("preprocessor.admonish")?;
        let context = old::PreprocessorContext {
            config: old::Config(json!({"admonish": settings})),
            renderer: context.renderer.clone(),
        };
        // A page at a time, so that an error can name it.
        let mut outcome = Ok(());
        book.for_each_chapter_mut(|chapter| match admonish(&context, &chapter.content) {
            Ok(content) => chapter.content = content,
            Err(error) => outcome = Err(error).with_context(|| format!("in {}", chapter.name)),
        });
        outcome.map(|()| book)
    }
}

fn admonish(context: &old::PreprocessorContext, text: &str) -> Result<String> {
    let mut book = Book::new();
    book.push_item(Chapter::new("", text.to_owned(), "page.md", Vec::new()));
    match old::Preprocessor::run(&mdbook_admonish::Admonish, context, book)?.items.pop() {
        Some(BookItem::Chapter(chapter)) => Ok(chapter.content),
        _ => bail!("mdbook-admonish lost the page"),
    }
}
