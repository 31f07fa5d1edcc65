//! What a command may touch: files to read and two streams to write.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use isel_source::{Diagnostic, SourceMap, Sources, Style};

use crate::recording::Recorder;
use crate::workspace::{Report, WorkspaceRef};
use crate::{Cache, SmtSolver, Status};

/// Serves an editor until it leaves, and writes to the given stream. The file has no path, only the
/// folders and names to read every file with.
#[cfg(not(target_family = "wasm"))]
pub type LanguageServer = fn(crate::workspace::TdFile, &mut dyn Write) -> io::Result<Status>;

/// The world outside a command.
pub struct Host<'a> {
    pub(crate) workspace: WorkspaceRef<'a>,
    pub(crate) out: &'a mut dyn Write,
    pub(crate) err: &'a mut dyn Write,
    pub(crate) style: Style,
    pub(crate) solver: Option<SmtSolver>,
    pub(crate) recorder: Option<Recorder>,
    #[cfg(not(target_family = "wasm"))]
    pub(crate) language_server: Option<LanguageServer>,
    listener: &'a dyn Fn(&Diagnostic, &SourceMap),
}

impl<'a> Host<'a> {
    /// Results go to `out` and diagnostics to `err`. A `DUMP` of `-` is read from `sources`
    /// under that name.
    pub fn new(sources: &'a dyn Sources, out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self {
            workspace: WorkspaceRef { sources, cache: None, progress: &|_| {} },
            out,
            err,
            style: Style::Plain,
            solver: None,
            recorder: None,
            #[cfg(not(target_family = "wasm"))]
            language_server: None,
            listener: &|_, _| {},
        }
    }

    /// Chooses between plain and coloured messages.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Has `progress` told of each stage of a load, and given `None` before anything is written.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(Option<&str>) + Sync)) -> Self {
        Self { workspace: WorkspaceRef { progress, ..self.workspace }, ..self }
    }

    /// Has `listener` given each diagnostic that is printed, as an editor needs to underline it.
    #[must_use]
    pub fn with_listener(self, listener: &'a dyn Fn(&Diagnostic, &SourceMap)) -> Self {
        Self { listener, ..self }
    }

    /// Has a TableGen file taken from `cache` if an earlier command left it there.
    #[must_use]
    pub fn with_cache(self, cache: &'a Cache) -> Self {
        Self { workspace: WorkspaceRef { cache: Some(cache), ..self.workspace }, ..self }
    }

    /// Lets `verify` prove patterns. With no solver it only tests them.
    #[must_use]
    pub fn with_solver(self, solver: Option<SmtSolver>) -> Self {
        Self { solver, ..self }
    }

    /// Lets `dump`, `select` and `why` run a compiler.
    #[must_use]
    pub fn with_recorder(self, recorder: Recorder) -> Self {
        Self { recorder: Some(recorder), ..self }
    }

    /// Lets `lsp` serve an editor.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn with_language_server(self, server: LanguageServer) -> Self {
        Self { language_server: Some(server), ..self }
    }

    /// Prints the diagnostics of a report, and has `write` print its answer if it has one.
    pub(crate) fn print<T>(
        &mut self,
        report: &Report<Option<T>>,
        write: impl FnOnce(&T, &mut Self) -> io::Result<()>,
    ) -> io::Result<Status> {
        let (above, below) =
            report.diagnostics.split_at(report.diagnostics.len() - report.trailing);
        self.report(&report.map, above)?;
        if let Some(value) = &report.value {
            write(value, self)?;
            self.out.flush()?;
        }
        self.report(&report.map, below)?;
        Ok(if report.value.is_none() || report.has_errors() {
            Status::Failed
        } else {
            Status::Done
        })
    }

    /// Prints diagnostics, and says whether any was an error.
    pub(crate) fn report(&mut self, map: &SourceMap, found: &[Diagnostic]) -> io::Result<bool> {
        (self.workspace.progress)(None);
        for diagnostic in found {
            (self.listener)(diagnostic, map);
            self.err
                .write_all(crate::render::diagnostic(diagnostic, map, self.style).as_bytes())?;
        }
        Ok(found.iter().any(Diagnostic::is_error))
    }
}

/// The file system, with relative paths counted from one folder. The path `-` is standard input.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    folder: PathBuf,
}

impl Disk {
    /// Counts relative paths from `folder`. The default is the current directory.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }
}

impl Sources for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let input: Box<dyn io::Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(std::fs::File::open(self.folder.join(path))?),
        };
        // An endless file is cut where the source map refuses it, even at UTF-16's two bytes a letter.
        let (most, mut bytes) = (2 * SourceMap::CAPACITY as u64 + 2, Vec::new());
        io::Read::read_to_end(&mut io::Read::take(input, most), &mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let root = self.absolute(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|file| Some(folder.join(file.path().strip_prefix(&root).ok()?))).collect()
    }

    fn list_shallow(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.absolute(folder)).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        let mut files: Vec<_> = files.map(|file| folder.join(file.file_name())).collect();
        files.sort();
        files
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let path = Path::new(".").join(&self.folder).join(path);
        path.canonicalize().unwrap_or(path)
    }
}
