//! The files of LLVM's own that belong to one backend.
//!
//! Some of a backend's code lives outside its folder, so that clang can use it too: RISC-V's
//! `llvm/TargetParser/RISCVTargetParser.h`, for one. Such a header is named after the backend.

use std::path::{Path, PathBuf};

use isel_source::SourceMap;

use super::preprocess::included_path;

/// It says which version LLVM is.
const CONFIGURATION: &str = "llvm/Config/llvm-config.h";

/// The folder of LLVM's headers, if the TableGen files in `map` came from one.
pub(super) fn include_folder(map: &SourceMap) -> Option<PathBuf> {
    let mut paths = map.files().iter().map(|file| file.path());
    let header = paths.find(|path| path.ends_with("include/llvm/Target/Target.td"))?;
    header.ancestors().nth(3).map(Path::to_owned)
}

/// The backend's name, as its files spell it.
pub(super) fn prefixes<'p>(paths: impl Iterator<Item = &'p Path>) -> Vec<String> {
    let names = paths.filter_map(|path| path.file_name()?.to_str());
    let prefixes = names.filter_map(|name| name.strip_suffix("TargetMachine.cpp"));
    prefixes.filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// The headers of that kind which `text` includes, each with the source file that it may have.
pub(super) fn wanted_by(text: &str, prefixes: &[String], include: &Path) -> Vec<PathBuf> {
    let directives = text.match_indices("#include").filter_map(|(at, _)| text[at..].lines().next());
    let mut wanted = vec![];
    for written in directives.filter_map(included_path) {
        let Some((folder, name)) = written.strip_prefix("llvm/").and_then(|it| it.split_once('/'))
        else {
            continue;
        };
        if written == CONFIGURATION || prefixes.iter().any(|it| name.starts_with(it)) {
            wanted.push(include.join(written));
            wanted
                .push(include.with_file_name("lib").join(folder).join(name).with_extension("cpp"));
        }
    }
    wanted
}
