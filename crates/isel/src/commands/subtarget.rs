//! The arguments that say which machine a dump is for, and where its backend's C++ is.

use std::path::{Path, PathBuf};

use isel_cxx::{Code, Options};
use isel_source::{SourceMap, Sources};

use super::td_file::TdFile;

/// The subtarget, in `llc`'s own words.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Subtarget")]
pub struct Subtarget {
    /// The target triple, such as riscv64-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    pub mtriple: Option<String>,
    /// The processor [default: the backend's own]
    #[arg(long, value_name = "CPU")]
    pub mcpu: Option<String>,
    /// Features to turn on or off, such as +m,-c
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// Answer for a predicate, a fragment or a C++ function, whatever its code says
    #[arg(long, value_name = "NAME=true|false", value_parser = assumption)]
    pub assume: Vec<(String, bool)>,
}

fn assumption(text: &str) -> Result<(String, bool), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    match (name.trim(), value.trim().parse()) {
        (name, Ok(value)) if !name.is_empty() => Ok((name.to_owned(), value)),
        _ => Err("write NAME=true or NAME=false"),
    }
}

impl Subtarget {
    /// What an `Interpreter` needs, for a `file` that has been loaded into `map`.
    pub(crate) fn prepare(
        &self,
        file: &TdFile,
        sources: &dyn Sources,
        map: &mut SourceMap,
    ) -> (Code, Options) {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let mut options = Options::default();
        options.triple = given(&self.mtriple);
        options.cpu = given(&self.mcpu);
        options.features = self.mattr.iter().map(|flag| flag.trim().to_owned()).collect();
        options.features.retain(|flag| !flag.is_empty());
        options.assume = self.assume.clone();
        let folders = code_folders(file, sources, map);
        (Code::read(sources, &folders, map), options)
    }
}

/// Makes an interpreter for any hardware mode, by turning on the mode's `Features`.
pub(crate) fn hooks_by_mode<'a>(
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

/// The folder of the main file, then those of the files that it includes, but for LLVM's headers.
fn code_folders(file: &TdFile, sources: &dyn Sources, map: &SourceMap) -> Vec<PathBuf> {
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
