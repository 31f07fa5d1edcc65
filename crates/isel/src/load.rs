//! From a `FILE.td` argument to its records.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use isel_patterns::Backend;
use isel_source::{SourceMap, Sources};
use isel_tablegen::Loader;

use crate::Host;
use crate::cache::{Cache, Read};
use crate::commands::Status;
use crate::commands::td_file::TdFile;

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

/// Reads `file`, and prints what there is to say about it.
pub(crate) fn load(file: &TdFile, host: &mut Host<'_>) -> io::Result<Rc<Read>> {
    let read = read(file, host);
    if !read.diagnostics.is_empty() {
        host.report(&read.map, &read.diagnostics)?;
    }
    Ok(read)
}

/// Reads `file`, and leaves the diagnostics to the caller.
pub(crate) fn read(file: &TdFile, host: &Host<'_>) -> Rc<Read> {
    host.cache.unwrap_or(&Cache::default()).get_or(file, || {
        (host.progress)(Some(&format!("reading {}", file.path.display())));
        let mut map = SourceMap::new();
        let loaded = loader(host.sources)
            .include_dirs(&file.include_dirs)
            .include_dirs(folders_of_llvm_tree(&file.path, host.sources))
            .defines(&file.defines)
            .load(&file.path, &mut map);
        Read::new(loaded, map)
    })
}

/// What LLVM's own build would pass with `-I`, if `file` lies in an LLVM tree: the backend's
/// folder, `llvm/include` and `llvm/lib/Target`.
fn folders_of_llvm_tree(file: &Path, sources: &dyn Sources) -> Vec<PathBuf> {
    let file = sources.absolute(file);
    let is_root = |dir: &&Path| sources.read(&dir.join("include/llvm/Target/Target.td")).is_ok();
    let Some(root) = file.ancestors().skip(1).find(is_root) else { return vec![] };
    let targets = root.join("lib/Target");
    let backend = file.ancestors().skip(1).find(|folder| folder.parent() == Some(&targets));
    backend.map(Path::to_path_buf).into_iter().chain([root.join("include"), targets]).collect()
}

/// Reads `file`, builds its backend and gives that to `then`, with the map of every file read.
/// If the file has errors, they are printed instead.
pub(crate) fn with_backend(
    file: &TdFile,
    host: &mut Host<'_>,
    then: impl FnOnce(&Backend<'_>, &mut SourceMap, &mut Host<'_>) -> io::Result<Status>,
) -> io::Result<Status> {
    let read = load(file, host)?;
    let Some(model) = &read.model else { return Ok(Status::Failed) };
    (host.progress)(Some("expanding patterns"));
    let (built, mut map) = (model.built(), read.map.clone());
    host.report(&map, &built.diagnostics)?;
    match &built.backend {
        Some(backend) => then(backend, &mut map, host),
        None => Ok(Status::Failed),
    }
}
