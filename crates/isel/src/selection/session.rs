//! From the arguments to a loaded backend, its C++ and the blocks of a dump.

use std::io;
use std::path::PathBuf;

use isel_cxx::Interpreter;
use isel_dag::{Dag, NodeId};
use isel_patterns::{Backend, Pattern};
use isel_select::{Selector, Walk};
use isel_source::{Diagnostic, Severity, SourceMap, Span, near_names};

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
    selector: Selector<'a>,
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
            let blocks =
                self.blocks(dump, map, &mut diagnostics).map_err(|it| diagnostics.push(it));
            let interpreter = Interpreter::new(backend.records(), &code, &options);
            let interpreter = interpreter.map_err(|errors| diagnostics.extend(errors));
            host.report(map, &diagnostics)?;
            let (Ok(blocks), Ok(interpreter)) = (blocks, interpreter) else {
                return Ok(Status::Failed);
            };
            let (selector, interpreter) = (Selector::new(backend, &interpreter), &interpreter);
            let session = Session { backend, interpreter, map, blocks, selector };
            let status = then(&session, host)?;
            host.out.flush()?;
            host.report(map, &session.assumptions())?;
            Ok(status)
        })
    }

    fn blocks(
        &self,
        text: &str,
        map: &mut SourceMap,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Dag>, Diagnostic> {
        let name = if self.dump.as_os_str() == "-" { "<stdin>".into() } else { self.dump.clone() };
        let dump = isel_dag::parse(&*map.add(name, text)?)?;
        warnings.extend(dump.warnings);
        let Some(wanted) = &self.function else { return Ok(dump.dags) };
        let (chosen, others): (Vec<_>, Vec<_>) =
            dump.dags.into_iter().partition(|dag| dag.name == *wanted || dag.function() == wanted);
        if chosen.is_empty() {
            let mut names: Vec<_> = others.iter().map(Dag::function).collect();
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
    /// Begins to select one of [`Session::blocks`].
    pub fn walk(&self, block: usize) -> Box<dyn Walk<'a> + '_> {
        Box::new(self.selector.start(self.blocks[block].clone()))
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
            let flag = format!("--assume {}={}", it.name, !it.value);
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
