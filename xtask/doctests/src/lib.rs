//! The book's pages as documentation, so that their Rust blocks run as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
