//! What the fuzz targets share: running `isel` on files in memory.

use std::io::sink;

use isel::{Host, MemorySources, Status};

macro_rules! toy {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../listings/shared/toy/", $name)))),*]
    };
}

/// The book's target, which most seeds include.
const TOY: [(&str, &str); 13] = toy![
    "toy-base.td",
    "toy01.td",
    "toy06.td",
    "toy07.td",
    "toy08.td",
    "toy09.td",
    "toy10.td",
    "toy11.td",
    "toy12.td",
    "toy13.td",
    "toy14.td",
    "toy15.td",
    "ToyISelDAGToDAG.cpp"
];

/// Runs `isel COMMAND` beside the book's target and `files`, and says whether it succeeded.
pub fn run(command: &str, files: &[(&str, &str)]) -> bool {
    let add = |sources: MemorySources, &(path, text): &(&str, &str)| sources.with(path, text);
    let sources = TOY.iter().chain(files).fold(MemorySources::new(), add);
    let status = isel::run(command.split(' '), &mut Host::new(&sources, &mut sink(), &mut sink()));
    let status = status.expect("a sink takes anything");
    assert_ne!(status, Status::Usage, "`isel {command}` is not a command");
    status == Status::Done
}
