//! Measures isel against LLVM.

fn main() {}
