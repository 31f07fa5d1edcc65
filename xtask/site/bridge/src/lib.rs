//! mdBook 0.5, under the names that mdbook-admonish knows from 0.4.
//!
//! mdbook-admonish asks for all of mdBook 0.4, with its web server, and uses only these few items.
//! Without this crate, every reader would compile two mdBooks.

pub use mdbook_preprocessor::{book, errors};

/// What a preprocessor is, and what it is told.
pub mod preprocess {
    use crate::book::Book;
    use crate::errors::Result;

    /// Changes the book before it is rendered.
    pub trait Preprocessor {
        /// Its name in `book.toml`.
        fn name(&self) -> &str;
        /// Gives the changed book.
        fn run(&self, context: &PreprocessorContext, book: Book) -> Result<Book>;
        /// Whether it is to run before that renderer.
        fn supports_renderer(&self, renderer: &str) -> bool;
    }

    /// The build that a preprocessor is part of.
    pub struct PreprocessorContext {
        /// The settings.
        pub config: Config,
        /// The renderer that comes next.
        pub renderer: String,
    }

    /// The `preprocessor` table of `book.toml`.
    pub struct Config(pub serde_json::Value);

    impl Config {
        /// The settings of one preprocessor.
        pub fn get_preprocessor(&self, name: &str) -> Option<&serde_json::Value> {
            self.0.get(name)
        }
    }
}

/// Anchors.
pub mod utils {
    use std::collections::HashMap;

    /// The anchor for a title in HTML: `a-title`, and `a-title-1` when `seen` has it already.
    pub fn unique_id_from_content(title: &str, seen: &mut HashMap<String, usize>) -> String {
        let mut text = title.to_owned();
        while let Some((before, (_, after))) =
            text.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
        {
            text = format!("{before}{after}");
        }
        let entities = ["&lt;", "&gt;", "&amp;", "&#39;", "&quot;"];
        let text = entities.iter().fold(text, |text, entity| text.replace(entity, ""));
        let mut id = text.trim().replace(char::is_whitespace, "-").to_ascii_lowercase();
        id.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');

        let count = seen.entry(id.clone()).or_default();
        *count += 1;
        if *count == 1 { id } else { format!("{id}-{}", *count - 1) }
    }
}
