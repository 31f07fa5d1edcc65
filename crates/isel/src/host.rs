//! What a command may touch: files to read and two streams to write.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use isel_source::{Diagnostic, SourceMap, Sources, Style};

use crate::Cache;

/// The world outside a command.
pub struct Host<'a> {
    pub(crate) sources: &'a dyn Sources,
    pub(crate) out: &'a mut dyn Write,
    pub(crate) err: &'a mut dyn Write,
    pub(crate) style: Style,
    pub(crate) progress: &'a (dyn Fn(Option<&str>) + Sync),
    pub(crate) cache: Option<&'a Cache>,
    listener: &'a (dyn Fn(&Diagnostic, &SourceMap) + Sync),
}

impl<'a> Host<'a> {
    /// Results go to `out` and diagnostics to `err`. A `DUMP` of `-` is read from `sources`
    /// under that name.
    pub fn new(sources: &'a dyn Sources, out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self {
            sources,
            out,
            err,
            style: Style::Plain,
            progress: &|_| {},
            cache: None,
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
        Self { progress, ..self }
    }

    /// Has `listener` given each diagnostic that is printed, as an editor needs to underline it.
    #[must_use]
    pub fn with_listener(self, listener: &'a (dyn Fn(&Diagnostic, &SourceMap) + Sync)) -> Self {
        Self { listener, ..self }
    }

    /// Has a TableGen file taken from `cache` if an earlier command left it there.
    #[must_use]
    pub fn with_cache(self, cache: &'a Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Prints diagnostics, and says whether any was an error.
    pub(crate) fn report(&mut self, map: &SourceMap, found: &[Diagnostic]) -> io::Result<bool> {
        (self.progress)(None);
        for diagnostic in found {
            (self.listener)(diagnostic, map);
            let mut text = diagnostic.render(map, self.style);
            if let Some(line) = crate::explain::further_reading(diagnostic.code) {
                text = format!("{text}{line}\n");
            }
            writeln!(self.err, "{text}")?;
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

    fn absolute(&self, path: &Path) -> PathBuf {
        let path = Path::new(".").join(&self.folder).join(path);
        path.canonicalize().unwrap_or(path)
    }
}
