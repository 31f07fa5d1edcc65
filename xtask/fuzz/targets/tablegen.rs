//! The TableGen language, and both ways of printing its records.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = [("input.td", text)];
    if isel_fuzz::run("records input.td", &files) {
        assert!(isel_fuzz::run("records input.td --format json", &files));
    }
});
