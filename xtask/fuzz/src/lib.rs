//! What the fuzz targets share: running `isel` on files in memory.

use std::io::sink;

use isel::{Cache, Host, MemorySources, Status};

macro_rules! toy {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../listings/shared/toy/", $name)))),*]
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
    run_with(command, files, &Cache::default())
}

/// The same, for a target whose TableGen never changes. Loading it would take most of each run.
pub fn run_on_one_backend(command: &str, files: &[(&str, &str)]) -> bool {
    thread_local!(static CACHE: Cache = Cache::default());
    CACHE.with(|cache| run_with(command, files, cache))
}

fn run_with(command: &str, files: &[(&str, &str)], cache: &Cache) -> bool {
    let add = |sources: MemorySources, &(path, text): &(&str, &str)| sources.with(path, text);
    let sources = TOY.iter().chain(files).fold(MemorySources::new(), add);
    let (mut out, mut err) = (sink(), sink());
    let mut host = Host::new(&sources, &mut out, &mut err).with_cache(cache);
    let status = isel::run(command.split(' '), &mut host);
    let status = status.expect("a sink takes anything");
    assert_ne!(status, Status::Usage, "`isel {command}` is not a command");
    status == Status::Done
}
