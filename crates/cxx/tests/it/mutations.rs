//! Damaged C++ never makes the interpreter panic or hang.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use crate::answers::ADDRESS;
use crate::language::HELPERS;
use crate::subtargets::SUBTARGET;

const PIECES: [&str; 24] = [
    "",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "[[",
    ";",
    ",",
    "::",
    ":",
    "\"",
    "'",
    "/*",
    "\n#if 0\n",
    "\n#define X(",
    "##",
    "\\",
    "é",
    "struct",
    "enum",
    "~0ULL",
    "=",
];

#[test]
fn damaged_code_is_survived() {
    let whole = [HELPERS, ADDRESS, SUBTARGET].concat();
    let finished = isel_cxx::run_everything(&whole);
    assert!(finished >= 6, "only {finished} functions ran, so the mutants would test little");

    let edits = prop::collection::vec((any::<Index>(), 0..12usize, select(&PIECES[..])), 1..6);
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(Default::default(), seeded).run(&edits, |edits| {
        let mut text: Vec<char> = whole.chars().collect();
        for (place, length, piece) in edits {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + length), piece.chars());
        }
        isel_cxx::run_everything(&String::from_iter(text));
        Ok(())
    });
    outcome.unwrap();
}
