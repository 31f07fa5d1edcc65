//! Runs an `isel` command line in this process, to see what a reader's terminal would show.

use isel::{Host, Sources, Status};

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
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let args = args.iter().map(AsRef::as_ref);
    let status = isel::run(args, &mut Host::new(sources, &mut out, &mut err))
        .expect("writing to memory cannot fail");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status, out: text(&out), err: text(&err) }
}

/// The codes of the diagnostics in `text` whose severity is `error` or `warning`.
pub fn codes<'a>(text: &'a str, severity: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = text.lines().filter_map(move |line| line.strip_prefix(severity)?.strip_prefix('['));
    rests.filter_map(|rest| Some(rest.split_once(']')?.0))
}
