//! Runs an `isel` command in this process, and reads what it prints.

use isel::{Cache, Host, Sources, Status};
use isel_source::{Diagnostic, SourceMap};

/// What a command printed, and how it ended.
pub struct Ran {
    /// The exit status.
    pub status: Status,
    /// Its results.
    pub out: String,
    /// Its diagnostics.
    pub err: String,
}

/// Runs `isel` with `args`.
pub fn run(sources: &dyn Sources, args: &[impl AsRef<str>]) -> Ran {
    run_with(sources, &Cache::default(), args, &|_, _| {})
}

/// The same with a `cache`, and gives each diagnostic to `listener` too.
pub fn run_with(
    sources: &dyn Sources,
    cache: &Cache,
    args: &[impl AsRef<str>],
    listener: &(dyn Fn(&Diagnostic, &SourceMap) + Sync),
) -> Ran {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let args = args.iter().map(AsRef::as_ref);
    let status = isel::run(
        args,
        &mut Host::new(sources, &mut out, &mut err).with_cache(cache).with_listener(listener),
    )
    .expect("writing to memory cannot fail");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status, out: text(&out), err: text(&err) }
}

/// The codes of the diagnostics in `text` whose severity is `error` or `warning`.
pub fn codes<'a>(text: &'a str, severity: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = text.lines().filter_map(move |line| line.strip_prefix(severity)?.strip_prefix('['));
    rests.filter_map(|rest| Some(rest.split_once(']')?.0))
}

/// The source and result of each pattern, from `isel patterns --format llvm` or from the comments
/// of `llvm-tblgen -gen-dag-isel`. The source ends with its complexity.
pub fn pairs(text: &str) -> Vec<(&str, &str)> {
    let after = |label| {
        let lines = text.lines().map(|line| line.trim_start_matches([' ', '/']));
        lines.filter_map(move |line| line.strip_prefix(label))
    };
    after("Src: ").zip(after("Dst: ")).collect()
}
