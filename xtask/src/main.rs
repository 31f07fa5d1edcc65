//! Builds and tests the book.

fn main() {}
