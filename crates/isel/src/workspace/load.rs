//! From a TableGen file to its records and its patterns.

use std::path::{Path, PathBuf};

use isel_patterns::LlvmVersion;
use isel_source::{SourceMap, Sources};
use isel_tablegen::Loader;

use super::{LoadedBackend, LoadedRecords, Report, WorkspaceRef};

const PRELUDE_NOTE: &str = "LLVM's headers were not found, so `isel` is using its own small \
    prelude; to use all of LLVM's, pass `-I path/to/llvm/include`";

/// Names that belong to a backend's C++, or that old answers and tutorials still use.
const MISPLACED_NAMES: &[(&str, &str)] = &[
    (
        "*ISD",
        "an opcode is C++; a pattern names the `SDNode` record that has it, as `add` for `ISD::ADD`",
    ),
    ("MVT", "`MVT::` is C++; in a pattern, a type is written alone, as in `i32`"),
    (
        "SDNPWantParent",
        "LLVM 20 removed this property: take it out of the list, and write \
         `let WantsParent = true in` before the `ComplexPattern`",
    ),
    (
        "SDNPWantRoot",
        "LLVM 20 removed this property: take it out of the list, and write \
         `let WantsRoot = true in` before the `ComplexPattern`",
    ),
    (
        "implicit",
        "LLVM 20 removed `(implicit REG)`: take it out of the pattern, and list the register \
         in the instruction's `Defs`",
    ),
];

/// A TableGen loader that falls back on the embedded prelude where LLVM's headers are not found.
pub fn loader(sources: &dyn Sources) -> Loader<'_> {
    Loader::new(sources)
        .embedded(isel_patterns::prelude::FILES, PRELUDE_NOTE)
        .hints(MISPLACED_NAMES)
        .wrapper_class("ValueType")
}

/// A TableGen file, and how to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TdFile {
    /// The main file.
    pub path: PathBuf,
    /// Where else to look for included files, as with `-I`.
    pub include_dirs: Vec<PathBuf>,
    /// Names for `#ifdef`, as with `-D`.
    pub defines: Vec<String>,
}

impl TdFile {
    /// With no include folders and no names defined.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), include_dirs: Vec::new(), defines: Vec::new() }
    }
}

/// What an editor needs in order to tell which of its files is the main one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// The file and all that it includes, in the order in which they were read.
    pub files: Vec<PathBuf>,
    /// Whether it defines a `Target`. `None` if an error kept the records from being made.
    pub has_target: Option<bool>,
}

impl WorkspaceRef<'_> {
    pub fn records(self, file: &TdFile) -> Report<Option<LoadedRecords>> {
        let load = || {
            self.begin(&format!("reading {}", file.path.display()));
            self.load(file, loader(self.sources))
        };
        match self.cache {
            Some(cache) => cache.get_or(file, &load),
            None => load(),
        }
    }

    pub(super) fn load(self, file: &TdFile, loader: Loader<'_>) -> Report<Option<LoadedRecords>> {
        let mut map = SourceMap::new();
        let mut loaded = loader
            .include_dirs(&file.include_dirs)
            .include_dirs(folders_of_llvm_tree(&file.path, self.sources))
            .defines(&file.defines)
            .load(&file.path, &mut map);
        // LLVM 13 has no such warning, and so its own headers would get it.
        if loaded.records.as_ref().map(LlvmVersion::of) == Some(LlvmVersion::V13) {
            loaded.diagnostics.retain(|found| found.code != "unused-argument");
        }
        Report::new(loaded.records.map(LoadedRecords::new), loaded.diagnostics, map)
    }

    pub fn outline(self, file: &TdFile) -> Report<Outline> {
        let report = self.records(file);
        let outline = Outline {
            files: report.map.files().iter().map(|file| file.path().to_owned()).collect(),
            has_target: report.value.as_ref().map(|records| !records.derived("Target").is_empty()),
        };
        report.with(outline)
    }

    pub fn patterns(self, file: &TdFile) -> Report<Option<LoadedBackend>> {
        let mut report = self.records(file);
        let Some(records) = report.value.take() else { return report.with(None) };
        self.begin("expanding patterns");
        report.diagnostics.extend_from_slice(&records.built().diagnostics);
        report.with(records.backend())
    }
}

/// What LLVM's own build would pass with `-I`, if `file` lies in an LLVM tree: the backend's
/// folder, `llvm/include` and `llvm/lib/Target`.
pub(super) fn folders_of_llvm_tree(file: &Path, sources: &dyn Sources) -> Vec<PathBuf> {
    let file = sources.absolute(file);
    let is_root = |dir: &&Path| sources.read(&dir.join("include/llvm/Target/Target.td")).is_ok();
    let Some(root) = file.ancestors().skip(1).find(is_root) else { return vec![] };
    let targets = root.join("lib/Target");
    let backend = file.ancestors().skip(1).find(|folder| folder.parent() == Some(&targets));
    backend.map(Path::to_path_buf).into_iter().chain([root.join("include"), targets]).collect()
}
