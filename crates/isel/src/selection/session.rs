//! From the arguments to a loaded backend, its C++ and the blocks of a dump.

use std::io;
use std::path::PathBuf;

use isel_cxx::Interpreter;
use isel_dag::{Dag, NodeId};
use isel_gisel::Rules;
use isel_patterns::{Backend, Pattern};
use isel_select::{Selector, Walk};
use isel_source::{Diagnostic, Severity, SourceFile, SourceMap, Span, near_names};

use crate::commands::subtarget::Subtarget;
use crate::commands::td_file::TdFile;
use crate::{Host, Status, load};

/// A backend, a dump and a subtarget.
#[derive(clap::Args, Clone)]
pub(crate) struct Inputs {
    #[command(flatten)]
    pub file: TdFile,
    /// A dump of DAGs, a debug log, a `Cannot select` error or MIR; - for standard input
    #[arg(value_name = "DUMP")]
    pub dump: PathBuf,
    /// Only this function, or one block of it: sum, or sum:for.body
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub subtarget: Subtarget,
}

/// All that is needed to select any block of the dump, as often as is wanted.
pub(crate) struct Session<'a> {
    pub backend: &'a Backend<'a>,
    pub interpreter: &'a Interpreter<'a>,
    pub map: &'a SourceMap,
    pub blocks: Vec<Dag>,
    /// What GlobalISel imports, if the dump is MIR. Each block is then a whole function.
    pub rules: Option<&'a Rules<'a>>,
    engine: Engine<'a>,
}

enum Engine<'a> {
    Dag(Box<Selector<'a>>),
    Mir(isel_gisel::Selector<'a>, Vec<isel_gisel::Input<'a>>),
}

/// What a dump holds.
enum Read<'a> {
    Dags(Vec<Dag>),
    Mir(&'a Rules<'a>, Vec<isel_gisel::Input<'a>>),
}

impl Inputs {
    /// The text of the dump. It is read first, since a backend may take seconds to load.
    pub fn read_dump(&self, host: &mut Host<'_>) -> io::Result<Option<String>> {
        match host.sources.read(&self.dump) {
            Ok(text) => Ok(Some(text)),
            Err(error) => {
                let message = format!("cannot read {}: {error}", self.dump.display());
                host.report(&SourceMap::new(), &[Diagnostic::error("missing-file", message)])?;
                Ok(None)
            }
        }
    }

    /// Loads everything and gives it to `then`, or prints why it cannot.
    pub fn open(
        &self,
        dump: &str,
        host: &mut Host<'_>,
        then: impl FnOnce(&Session<'_>, &mut Host<'_>) -> io::Result<Status>,
    ) -> io::Result<Status> {
        load::with_backend(&self.file, host, |backend, map, host| {
            let (code, options) = self.subtarget.prepare(&self.file, host.sources, map);
            let mut diagnostics = Vec::new();
            let name = if self.dump.as_os_str() == "-" { "<stdin>".as_ref() } else { &*self.dump };
            let file = crate::add_dump(map, name, dump);
            let is_mir = file.as_ref().is_ok_and(|file| isel_mir::is_mir(file.text()));
            let rules = is_mir.then(|| Rules::import(backend));
            let left_out = || crate::gisel::file_left_out(&self.file.path, host.sources, map);
            diagnostics.extend(rules.as_ref().and_then(|_| left_out()));
            let read =
                file.and_then(|file| self.parse(&file, backend, rules.as_ref(), &mut diagnostics));
            let read = read.map_err(|it| diagnostics.push(it));
            let interpreter = Interpreter::new(backend.records(), &code, &options);
            let interpreter = interpreter.map_err(|errors| diagnostics.extend(errors));
            host.report(map, &diagnostics)?;
            let (Ok(read), Ok(interpreter)) = (read, interpreter) else {
                return Ok(Status::Failed);
            };
            let session = Session::new(backend, &interpreter, map, read);
            host.report(map, super::other_target::in_dags(&session).as_slice())?;
            let status = then(&session, host)?;
            host.out.flush()?;
            host.report(map, &session.assumptions())?;
            Ok(status)
        })
    }

    fn parse<'a>(
        &self,
        file: &SourceFile,
        backend: &Backend<'_>,
        rules: Option<&'a Rules<'a>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Read<'a>, Diagnostic> {
        if let Some(rules) = rules {
            let functions = self.chosen(isel_mir::parse(file)?, |it| [&it.name, &it.name])?;
            warnings.extend(crate::gisel::not_legalized(&functions));
            warnings.extend(super::other_target::in_mir(backend, &functions));
            let inputs = functions.into_iter().map(|it| isel_gisel::Input::new(it, rules));
            return Ok(Read::Mir(rules, inputs.collect::<Result<_, _>>()?));
        }
        let dump = isel_dag::parse(file)?;
        warnings.extend(dump.warnings);
        self.chosen(dump.dags, |dag| [dag.function(), &dag.name]).map(Read::Dags)
    }

    /// Those that `--function` asks for. `names` gives each one's function, and its own name.
    fn chosen<T>(&self, all: Vec<T>, names: fn(&T) -> [&str; 2]) -> Result<Vec<T>, Diagnostic> {
        let Some(wanted) = self.function.as_deref() else { return Ok(all) };
        let (chosen, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| names(it).contains(&wanted));
        if chosen.is_empty() {
            let mut names: Vec<_> = others.iter().map(|it| names(it)[0]).collect();
            names.retain(|name| !name.is_empty());
            names.dedup();
            return Err(unknown("function", wanted, "the dump", names));
        }
        Ok(chosen)
    }
}

/// The error for a name on the command line that names nothing.
pub(crate) fn unknown<'n>(
    kind: &str,
    name: &str,
    owner: &str,
    known: impl IntoIterator<Item = &'n str>,
) -> Diagnostic {
    let error = Diagnostic::error("unknown-name", format!("{owner} has no {kind} `{name}`"));
    match near_names(name, known).as_slice() {
        [] => error,
        near => error.help(format!("did you mean `{}`?", near.join("`, or `"))),
    }
}

impl<'a> Session<'a> {
    fn new(
        backend: &'a Backend<'a>,
        interpreter: &'a Interpreter<'a>,
        map: &'a SourceMap,
        read: Read<'a>,
    ) -> Self {
        let (blocks, rules, engine) = match read {
            Read::Dags(dags) => {
                (dags, None, Engine::Dag(Box::new(Selector::new(backend, interpreter))))
            }
            Read::Mir(rules, inputs) => {
                let selector = isel_gisel::Selector::new(rules, interpreter);
                let views =
                    inputs.iter().map(|input| selector.start(input).dag().clone()).collect();
                (views, Some(rules), Engine::Mir(selector, inputs))
            }
        };
        Session { backend, interpreter, map, blocks, rules, engine }
    }

    /// The backend's hand-written function that is given each node first.
    pub fn own_selector(&self) -> &'static str {
        if self.rules.is_some() { "select()" } else { "Select()" }
    }

    /// Begins to select one of [`Session::blocks`].
    pub fn walk(&self, block: usize) -> Box<dyn Walk<'a> + '_> {
        match &self.engine {
            Engine::Dag(selector) => Box::new(selector.start(self.blocks[block].clone())),
            Engine::Mir(selector, inputs) => Box::new(selector.start(&inputs[block])),
        }
    }

    /// Selects a block until it is the turn of `node`.
    pub fn walk_to(&self, block: usize, node: NodeId) -> Box<dyn Walk<'a> + '_> {
        let mut walk = self.walk(block);
        while let Some(next) = walk.next_node().filter(|&next| next != node) {
            let decision = walk.decide(next);
            walk.apply(&decision);
        }
        walk
    }

    /// The patterns that a walk may try, best first.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern<'a>> {
        self.backend.patterns()
    }

    /// `Toy.td:12`.
    pub fn place(&self, span: Span) -> String {
        self.map.location(span).map_or_else(|| "?".to_owned(), |location| location.short())
    }

    /// What was taken for granted on the way to the answers, and what was given for nothing.
    fn assumptions(&self) -> Vec<Diagnostic> {
        let note = |text: String| Diagnostic::new(Severity::Note, "", text);
        let made = self.interpreter.assumptions().into_iter().map(|it| {
            let flag = match it.name.starts_with("--") {
                true => it.name,
                false => format!("--assume {}={}", it.name, !it.value),
            };
            note(format!(
                "a dump does not say, so it was assumed that {}; if not, pass `{flag}`",
                it.meaning
            ))
        });
        let unused = self.interpreter.unused_assumptions().into_iter();
        made.chain(
            unused
                .map(|name| note(format!("nothing asked about `{name}`, which `--assume` names"))),
        )
        .collect()
    }
}
