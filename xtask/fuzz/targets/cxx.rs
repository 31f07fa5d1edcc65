//! A backend's C++, which the selector runs on loads, stores and constants.
#![no_main]

const DUMP: &str = include_str!("../../../listings/corpus/dags/riscv32/memory.dag");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = [("ToyISelDAGToDAG.cpp", text), ("input.dag", DUMP)];
    isel_fuzz::run_on_one_backend("select toy15.td input.dag", &files);
});
