//! Runs a compiler, and records the DAGs that reach its selector, what it knew, and what it did.
//!
//! The DAGs come from a debug [`log`], or by a [`watch`] under gdb. The rest comes from options that
//! every build has: the [module](isel::recording::module), and each function after the [`passes`] that change it,
//! and the [`assembly`].
//!
//! This is part of the binary and not of the library, which starts no compiler.

mod assembly;
mod block;
mod compiler;
mod flags;
mod gdb;
mod log;
mod passes;
mod process;
mod values;
mod watch;

use std::io;
use std::process::{Command, Output, Stdio};

use isel::recording::{CompiledFunction, Recorded, Request, Selector};
use isel_dag::codes::{DUMP_INCOMPLETE, NO_DAG};
use isel_source::{Diagnostic, near_names};

use block::Block;
use compiler::{Job, Kind};
use passes::{History, Printed};

type Result<T> = std::result::Result<T, Diagnostic>;

/// What was seen of one process.
#[derive(Default)]
struct Capture {
    blocks: Vec<Block>,
    /// The functions that SelectionDAG's pass was seen to run on, and those that it gave to FastISel.
    functions: Vec<String>,
    fast: Vec<String>,
    /// All else that it wrote to standard error.
    printed: String,
    /// Whether most of that is a debug log, which the user did not ask for.
    is_chatty: bool,
    /// Whether every DAG that it built was seen.
    is_watched: bool,
    /// Why not.
    obstacle: Option<Diagnostic>,
    failed: bool,
}

/// What has been recorded so far, of all the processes.
#[derive(Default)]
struct Recorder {
    recorded: Recorded,
    /// The text of each function: its comments, its DAGs, and its MIR.
    functions: Vec<[String; 3]>,
    /// Every function that was compiled, wanted or not.
    names: Vec<String>,
    obstacle: Option<Diagnostic>,
    has_fast_isel: bool,
    failed: bool,
}

/// What the compiler writes to standard output is dropped.
pub fn record(request: &Request<'_>) -> Recorded {
    let mut recorder = Recorder::default();
    if let Err(error) = recorder.run(request) {
        recorder.obstacle = Some(error);
    }
    recorder.finish(request)
}

fn capture(
    job: &Job,
    request: &Request<'_>,
    wanted: &[&str],
    scratch: &std::path::Path,
) -> Result<Capture> {
    if job.has_assertions() {
        return log::capture(job, wanted);
    }
    let args = job.watched_args(wanted)?;
    watch::capture(job, &args, request, wanted, scratch).or_else(|obstacle| {
        if job.kind == Kind::Other {
            return Err(obstacle);
        }
        let ran = execute(Command::new(&job.program).args(&args).stdin(Stdio::inherit()))?;
        let (printed, failed) =
            (String::from_utf8_lossy(&ran.stderr).into_owned(), !ran.status.success());
        Ok(Capture { printed, failed, obstacle: Some(obstacle), ..Capture::default() })
    })
}

impl Recorder {
    fn run(&mut self, request: &Request<'_>) -> Result<()> {
        // Declared first and so dropped last: a signal takes effect once the folder is gone.
        let _signals = process::Signals::defer();
        let scratch = tempfile::tempdir()
            .map_err(|error| missing(format!("cannot make a temporary folder: {error}")))?;
        (request.progress)(&format!("running {}", request.command[0].display()));
        // `sum:for.body` is a block of `sum`, unless a function has that name.
        let names = request.function.into_iter();
        let wanted: Vec<_> =
            names.flat_map(|it| [Some(it), it.rsplit_once(':').map(|it| it.0)]).flatten().collect();

        let jobs = compiler::jobs(request.command, scratch.path(), &mut self.recorded.messages)?;
        self.failed = jobs.is_none();
        for job in jobs.into_iter().flatten() {
            let capture = capture(&job, request, &wanted, scratch.path())?;
            let assembly = if capture.failed { String::new() } else { assembly::of(&job)? };
            self.take(&job, capture, &assembly, &wanted);
            if self.failed {
                break;
            }
        }
        Ok(())
    }

    fn take(&mut self, job: &Job, mut capture: Capture, assembly: &str, wanted: &[&str]) {
        let (text, mut blocks) =
            (std::mem::take(&mut capture.printed), std::mem::take(&mut capture.blocks));
        let printed = Printed::read(&text);
        let is_chatter = |line: &&str| {
            capture.is_chatty
                && !(capture.failed && ["LLVM ERROR", "error: "].iter().any(|it| line.contains(it)))
        };
        self.recorded
            .messages
            .extend(printed.messages.split_inclusive('\n').skip_while(is_chatter));

        let mut names: Vec<String> = printed.functions.iter().map(|it| it.0.to_owned()).collect();
        for name in blocks.iter().map(|it| &it.function) {
            names.extend(
                (names.last() != Some(name) && !names.contains(name)).then(|| name.clone()),
            );
        }
        let defined: Vec<_> = printed.module.functions.keys().cloned().collect();
        let mut mnemonics = assembly::mnemonics(assembly, &defined);
        let (none, histories) = (History::default(), printed.functions.iter().map(|it| &it.1));
        for (name, history) in names.iter().zip(histories.chain(std::iter::repeat(&none))) {
            let own: Vec<_> = blocks.extract_if(.., |it| it.function == *name).collect();
            if wanted.is_empty() || wanted.contains(&name.as_str()) {
                let mut function = describe(name, job, &capture, &printed, history, &own);
                function.assembly = mnemonics.remove(name.as_str());
                let cannot_select = printed.messages.contains("Cannot select");
                let Recorded { map, problems, .. } = &mut self.recorded;
                let dags =
                    own.into_iter().map(|it| it.write(cannot_select, map, problems)).collect();
                let mir = history.generic().map(|text| format!("{text}\n")).unwrap_or_default();
                self.functions.push([format!("{function}\n"), dags, mir]);
            }
        }
        self.names.extend(printed.module.functions.keys().cloned().chain(capture.functions));
        self.has_fast_isel |= !capture.fast.is_empty();
        self.obstacle = self.obstacle.take().or(capture.obstacle);
        self.failed = capture.failed;
    }

    fn finish(mut self, request: &Request<'_>) -> Recorded {
        // A dump holds DAGs or MIR, and never both.
        let has = |part: usize| self.functions.iter().any(|it| !it[part].is_empty());
        let (part, has_code) = (if has(1) { 1 } else { 2 }, has(1) || has(2));
        self.recorded.text = self.functions.iter().flat_map(|it| [&*it[0], &*it[part]]).collect();

        if has(1) && has(2) {
            let message = "GlobalISel gave up on some functions, and the dump has only those";
            let help = "a dump holds DAGs or MIR; for another function, name it with `--function`";
            self.recorded.problems.push(Diagnostic::warning(DUMP_INCOMPLETE, message).help(help));
        }

        let program = request.command[0].display().to_string();
        let is_absent = |name: &&str| {
            self.functions.is_empty()
                && !self.failed
                && !self.names.is_empty()
                && !self.names.iter().any(|it| it == name)
        };
        let problem = match (request.function.filter(is_absent), self.obstacle) {
            (Some(name), _) => Some(no_function(name, &self.names)),
            // GlobalISel needs no gdb.
            (_, Some(obstacle)) if !has_code || part == 1 => Some(obstacle),
            _ if !has_code => Some(no_dags(&program, self.failed, self.has_fast_isel)),
            _ if !self.failed => None,
            _ => {
                // A node that cannot be selected is the usual reason for wanting the dump.
                let is_expected = self.recorded.messages.contains("annot select");
                let new = if is_expected { Diagnostic::warning } else { Diagnostic::error };
                Some(new(
                    DUMP_INCOMPLETE,
                    format!("`{program}` failed, so the dump ends where it stopped"),
                ))
            }
        };
        self.recorded.problems.extend(problem);
        self.recorded
    }
}

/// All that is known of one function.
fn describe(
    name: &str,
    job: &Job,
    capture: &Capture,
    printed: &Printed<'_>,
    history: &History<'_>,
    blocks: &[Block],
) -> CompiledFunction {
    let mut function = CompiledFunction { name: name.to_owned(), ..CompiledFunction::default() };
    function.facts = printed.module.facts(name, flags::facts(job, printed.module.triple));
    function.surroundings.slot_alignments = history.slots();
    function.surroundings.frame = history.frame();
    let (ir, dags) = (
        printed.inputs.get(name),
        blocks.iter().filter_map(|it| Some((it.number, it.dag.as_ref()?))),
    );
    function.surroundings.values = ir
        .filter(|_| !blocks.is_empty())
        .and_then(|ir| values::of(ir, &history.block_names(), &history.odds(), dags));
    let classes = history.classes();
    for dag in blocks.iter().flat_map(|it| &it.dag) {
        for id in dag.nodes() {
            if let isel_dag::Payload::Register(isel_dag::Register::Virtual(number)) =
                dag[id].payload
            {
                function
                    .surroundings
                    .classes
                    .extend(classes.get(&number).map(|&it| (number, it.to_owned())));
            }
        }
        let global = |id| {
            if let isel_dag::Payload::Symbol(it) = &dag[id].payload { it.global() } else { None }
        };
        let known = dag
            .nodes()
            .filter_map(global)
            .filter_map(|it| Some((it.to_owned(), printed.module.alignment(it)?)));
        function.surroundings.global_alignments.extend(known);
        let declared = dag
            .nodes()
            .filter_map(global)
            .filter_map(|it| Some((it.to_owned(), printed.module.declaration(it)?)));
        function.surroundings.globals.extend(declared);
    }
    if let Some((selection, passes)) = history.changes() {
        (function.selection, function.passes) = (Some(selection), passes);
    }
    function.selector = if history.is_global() {
        let place = format!(" (in function: {name})");
        let mut errors = printed.messages.lines().filter(|line| !line.contains("remark: "));
        if let Some((error, _)) = errors.find_map(|line| line.split_once(&place)) {
            let error = ["LLVM ERROR: ", "error in backend: "]
                .iter()
                .find_map(|it| error.split_once(it))
                .map_or(error, |it| it.1);
            match error.strip_prefix("cannot select: ") {
                Some(instruction) => function.cannot_select = Some(instruction.to_owned()),
                None => function.error = Some(error.to_owned()),
            }
        }
        Some(Selector::GlobalISel)
    } else if capture.fast.iter().any(|it| it == name) {
        let whole =
            history.blocks().filter(|&number| blocks.iter().all(|it| it.number != Some(number)));
        function.fast_blocks = whole.map(|number| format!("%bb.{number}")).collect();
        Some(Selector::FastISel)
    } else {
        capture.is_watched.then_some(Selector::SelectionDAG)
    };
    function
}

fn missing(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(NO_DAG, message)
}

fn no_function(name: &str, names: &[String]) -> Diagnostic {
    let error = Diagnostic::error("unknown-name", format!("no function `{name}` was compiled"));
    let mut near = near_names(name, names.iter().map(String::as_str));
    // A name in C++ or Rust is part of its mangled one.
    let is_mangled = |it: &&str| name.split("::").all(|part| it.contains(part));
    near.extend(names.iter().map(String::as_str).filter(is_mangled).take(3));
    near.sort_unstable();
    near.dedup();
    match near[..] {
        [] => error.help(
            "give its name in IR; one that is inlined everywhere is never compiled by itself",
        ),
        _ => error.help(format!("did you mean `{}`?", near.join("`, or `"))),
    }
}

fn no_dags(program: &str, failed: bool, has_fast_isel: bool) -> Diagnostic {
    let error = missing(format!("`{program}` ran, but built no SelectionDAG"));
    if failed {
        missing(format!("`{program}` failed before it built a DAG"))
    } else if has_fast_isel {
        error
            .note("FastISel selected every block")
            .help("compile with `-O1` or higher, or give LLVM `-fast-isel=false`")
    } else {
        error
            .note("`-emit-llvm`, `-flto`, `-E` and `-fsyntax-only` stop before selection")
            .help("compile at least one function to assembly or an object file")
    }
}

fn execute(command: &mut Command) -> Result<Output> {
    process::output(command).map_err(|error| {
        let program = command.get_program().display();
        match error.kind() {
            io::ErrorKind::NotFound => missing(format!("cannot find `{program}`"))
                .help("give its full path, or its name with the version, such as `llc-21`"),
            _ => missing(format!("cannot run `{program}`: {error}")),
        }
    })
}
