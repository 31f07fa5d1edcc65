//! Generic MIR, read and then selected. Seeded with dumps, it selects those.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = [("input.mir", text)];
    isel_fuzz::run_on_one_backend("select toy15.td input.mir", &files);
    isel_fuzz::run_on_one_backend("why toy15.td input.mir", &files);
});
