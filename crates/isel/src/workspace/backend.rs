//! Finds the TableGen file that is meant, when a folder is given in its place.

use std::path::{Path, PathBuf};

use isel_cxx::Code;
use isel_source::{Diagnostic, SourceMap, Sources};

const MISSING: &str = "missing-file";

/// `path` is a file, a backend's folder, or a checkout of LLVM, in which `triple` picks the backend.
pub(super) fn main_file(
    path: &Path,
    triple: Option<&str>,
    is_mir: bool,
    sources: &dyn Sources,
) -> Result<PathBuf, Diagnostic> {
    if path.extension().is_some_and(|it| it == "td") || sources.read(path).is_ok() {
        return Ok(path.to_owned());
    }
    let roots = ["llvm/lib/Target", "lib/Target", "Target", ""].map(|it| path.join(it));
    let has = |folder: &Path, file: &str| sources.read(&folder.join(file)).is_ok();
    let is_root = |it: &&PathBuf| {
        has(it, "TargetMachine.cpp") || it.ends_with("lib/Target") && !sources.list(it).is_empty()
    };
    let folder = match roots.iter().find(is_root) {
        Some(root) => by_triple(root, triple, sources)?,
        None => path.to_owned(),
    };
    in_folder(&folder, triple, is_mir, sources)
}

/// Each backend says in its `TargetInfo` which architectures it is for.
fn by_triple(
    root: &Path,
    triple: Option<&str>,
    sources: &dyn Sources,
) -> Result<PathBuf, Diagnostic> {
    let Some(triple) = triple else {
        let message =
            format!("the dump does not say which backend in `{}` it is for", root.display());
        return Err(Diagnostic::error(MISSING, message)
            .help("pass `--mtriple`, or give the backend's folder"));
    };
    let files = sources.list(root);
    let mut folders: Vec<_> =
        files.iter().filter_map(|it| it.parent()).filter(|it| it.ends_with("TargetInfo")).collect();
    folders.dedup();
    let is_it = |it: &&Path| {
        Code::read(sources, &[it.to_path_buf()], &mut SourceMap::new()).registers(triple)
    };
    folders.into_iter().find(is_it).and_then(Path::parent).map(Path::to_owned).ok_or_else(|| {
        Diagnostic::error(MISSING, format!("no backend in `{}` is for `{triple}`", root.display()))
            .help("give the backend's folder, or its `.td` file")
    })
}

/// The files that the `CMakeLists.txt` of `folder` runs `generator` on.
pub(super) fn given_to(generator: &str, folder: &Path, sources: &dyn Sources) -> Vec<PathBuf> {
    let build = sources.read(&folder.join("CMakeLists.txt")).unwrap_or_default();
    let parts = build.split("set(LLVM_TARGET_DEFINITIONS").skip(1);
    let parts =
        parts.filter(|part| part.split([' ', ')', '\r', '\n']).any(|word| word == generator));
    parts.filter_map(|part| Some(folder.join(part.split_once(')')?.0.trim()))).collect()
}

/// One folder may hold two backends, as AMDGPU's does. The second is named after its triple.
pub(super) fn is_named_after(file: &Path, triple: Option<&str>) -> bool {
    let arch = triple.and_then(|it| it.split('-').next()).unwrap_or_default();
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(arch))
}

/// The file that `CMakeLists.txt` gives the selector's generator, or else the one that no other
/// includes.
fn in_folder(
    folder: &Path,
    triple: Option<&str>,
    is_mir: bool,
    sources: &dyn Sources,
) -> Result<PathBuf, Diagnostic> {
    let given_to = |generator| given_to(generator, folder, sources);
    let mut found = if is_mir { given_to("-gen-global-isel") } else { vec![] };
    if found.is_empty() {
        found = given_to("-gen-dag-isel");
    }
    let named = found.iter().find(|it| is_named_after(it, triple));
    if let Some(file) = named.or(found.first()) {
        return Ok(file.clone());
    }

    let mut files = sources.list(folder);
    let is_missing = files.is_empty();
    files.retain(|it| it.parent() == Some(folder) && it.extension().is_some_and(|it| it == "td"));
    let includes = |file: &Path, name: &str| {
        sources.read(file).is_ok_and(|text| text.contains(&format!("{name}\"")))
    };
    let is_included = |file: &Path| {
        let name = format!("\"{}", file.file_name().unwrap_or_default().display());
        files.iter().any(|other| includes(other, &name))
    };
    let tops: Vec<_> = files.iter().filter(|it| !is_included(it)).collect();
    match &tops[..] {
        // The loader says that there is no such file.
        [] if is_missing => Ok(folder.to_owned()),
        [only] => Ok((*only).clone()),
        [] => Err(Diagnostic::error(MISSING, format!("`{}` holds no backend", folder.display()))
            .help("give a `.td` file, a backend's folder, or a checkout of LLVM")),
        several => {
            let names: Vec<_> =
                several.iter().take(4).map(|it| format!("`{}`", it.display())).collect();
            Err(Diagnostic::error(
                MISSING,
                format!("`{}` holds several backends", folder.display()),
            )
            .help(format!("name one, such as {}", names.join(" or "))))
        }
    }
}
