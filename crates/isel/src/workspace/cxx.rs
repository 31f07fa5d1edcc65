//! Finds a backend's C++, and makes interpreters of it.

use std::path::{Path, PathBuf};

use isel_cxx::{Answer, Code, Hooks, Options};
use isel_dag::{Isd, Type};
use isel_source::{SourceMap, Sources};
use isel_tablegen::limits::STACK_BYTES;

use super::{LoadedBackend, Report, TdFile, WorkspaceRef};

impl WorkspaceRef<'_> {
    /// The patterns of `file`, and its C++. Neither needs the other, so they are made side by side.
    pub(super) fn patterns_and_code(self, file: &TdFile) -> Report<Option<(LoadedBackend, Code)>> {
        let mut report = self.records(file);
        let Some(records) = report.value.take() else { return report.with(None) };
        self.begin("expanding patterns");
        let (sources, map) = (self.sources, &mut report.map);
        let mut read = move || read_code(file, sources, map);
        let code = match cfg!(feature = "threads") {
            false => read(),
            true => std::thread::scope(|scope| {
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                let reader = builder.spawn_scoped(scope, read).expect("a thread can be started");
                records.built();
                reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }),
        };
        report.diagnostics.extend_from_slice(&records.built().diagnostics);
        report.with(records.backend().map(|backend| (backend, code)))
    }
}

/// The C++ that lies beside a `file` that has been loaded into `map`.
pub(super) fn read_code(file: &TdFile, sources: &dyn Sources, map: &mut SourceMap) -> Code {
    let folders = code_folders(file, sources, map);
    Code::read(sources, &folders, map)
}

/// Makes an interpreter for any hardware mode, by turning on the mode's `Features`.
pub(super) fn hooks_by_mode<'a>(
    records: &'a isel_tablegen::Records,
    code: &'a Code,
    options: &'a Options,
) -> isel_analysis::HooksByMode<'a> {
    Box::new(move |mode| {
        let (given, mut options) = (options, options.clone());
        // The default processor may be in another mode, so what selects any mode is turned off first.
        let selectors =
            records.derived("HwMode").into_iter().filter_map(|mode| mode.string("Features"));
        let selectors = selectors.flat_map(|features| features.split(','));
        options
            .features
            .extend(selectors.filter_map(|flag| Some(format!("-{}", flag.strip_prefix('+')?))));
        let features = mode.and_then(|mode| mode.record.string("Features")).unwrap_or_default();
        options.features.extend(features.split_terminator(',').map(str::to_owned));
        // A mode may name a feature that the file does not define. Its C++ then runs without it.
        let make = |options: &Options| isel_cxx::Interpreter::new(records, code, options);
        match make(&options).or_else(|_| make(given)) {
            Ok(interpreter) => Box::new(interpreter),
            Err(_) => Box::new(()),
        }
    })
}

/// The backend's default subtarget, with `flags` as for `-mattr`.
pub(super) fn subtarget<'a>(
    records: &'a isel_tablegen::Records,
    code: &'a Code,
    flags: &[String],
) -> Option<Box<dyn isel_analysis::Subtarget + 'a>> {
    let mut options = Options::default();
    options.features = flags.to_vec();
    Some(Box::new(Subtarget(isel_cxx::Interpreter::new(records, code, &options).ok()?)))
}

struct Subtarget<'a>(isel_cxx::Interpreter<'a>);

impl isel_analysis::Subtarget for Subtarget<'_> {
    fn meets(&self, predicate: isel_tablegen::Record<'_>) -> Option<bool> {
        match self.0.condition(predicate) {
            Answer::Yes(()) => Some(true),
            Answer::No(_) => Some(false),
            Answer::Unknown(_) => None,
        }
    }

    fn has_type(&self, ty: Type) -> Option<bool> {
        self.0.operation_action(Isd::UNDEF, ty).ok()?.is_legal_type
    }

    fn keeps(&self, opcode: Isd, ty: Type) -> Option<bool> {
        Some(self.0.operation_action(opcode, ty).ok()?.name == "Legal")
    }
}

/// The folder of the main file, then those of the files that it includes, but for LLVM's headers.
pub(super) fn code_folders(file: &TdFile, sources: &dyn Sources, map: &SourceMap) -> Vec<PathBuf> {
    let folder_of = |path: &Path| path.parent().unwrap_or(Path::new("")).to_path_buf();
    let is_header = |path: &Path| {
        let mut parts = path.iter().rev().skip(1).take(3);
        parts.any(|part| part == "llvm") && !path.iter().any(|part| part == "lib")
            || path.ancestors().any(|folder| folder.ends_with("include/llvm"))
    };
    let included = map.files().iter().map(|file| file.path());
    let included = included.filter(|path| path.extension().is_some_and(|end| end == "td"));
    let mut folders: Vec<(PathBuf, PathBuf)> = vec![];
    for path in [&*file.path].into_iter().chain(included.filter(|path| !is_header(path))) {
        let folder = folder_of(path);
        if folders.iter().all(|(known, _)| *known != folder) {
            let absolute = sources.absolute(&folder);
            if folders.iter().all(|(_, known)| !absolute.starts_with(known)) {
                folders.push((folder, absolute));
            }
        }
    }
    folders.into_iter().map(|(folder, _)| folder).collect()
}
