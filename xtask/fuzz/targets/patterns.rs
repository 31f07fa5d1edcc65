//! A backend, from its text to its typed and ranked patterns.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = [("input.td", text)];
    if isel_fuzz::run("patterns input.td", &files) {
        isel_fuzz::run("check input.td --gisel", &files);
    }
});
