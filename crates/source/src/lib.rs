//! Source files, spans and diagnostics: what every other crate needs in order to say *where*.
//!
//! Text enters through [`Sources`], the only door to the outside world. It is kept in a
//! [`SourceMap`], which hands out [`Span`]s, and a [`Diagnostic`] points back at those spans.

mod diagnostic;
mod map;
mod render;
mod sources;
mod words;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use map::{Location, SourceFile, SourceMap, Span};
pub use render::Style;
pub use sources::{MemorySources, Sources, without_dots};
pub use words::{
    HTML_ESCAPE_HELP, describe_char, describe_html_escape, glob_matches, near_names, plural,
};
