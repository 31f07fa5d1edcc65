//! A copy of Toy with a reader's additions, as the book's project and its exercises on lowering make.

use anyhow::{Context, Result};
use isel_judge::Files;

use super::Backend;
use crate::files;

/// Each file that an extension may have, the file of Toy's that includes it, and the text of that file
/// before which it goes.
const PLACES: [(&str, &str, &str); 3] = [
    ("extension.td", "Toy.td", "// ANCHOR_END: whole"),
    ("actions.inc", "ToyISelLowering.cpp", "}\n\nconst char *ToyTargetLowering::getTargetNodeName"),
    ("cases.inc", "ToyISelLowering.cpp", "  case ISD::VASTART:"),
];

/// Builds it in a folder called `name`. The additions are included, not pasted, so that a compiler's
/// message names the reader's own file and line.
pub fn build(backend: &Backend, name: &str, additions: &Files) -> Result<Backend> {
    let out = backend.out.join("extended").join(name);
    let source = out.join("toy");
    files::copy_all(&backend.source, &source)?;
    for (added, host, before) in PLACES {
        files::write(&source.join(added), additions.get(added).map_or("", String::as_str))?;
        let mut text = files::read(&source.join(host))?;
        let at =
            text.find(before).with_context(|| format!("toy/{host} has no place for {added}"))?;
        let directive = if host.ends_with(".td") { "include" } else { "#include" };
        text.insert_str(at, &format!("{directive} \"{added}\"\n"));
        files::write(&source.join(host), text)?;
    }
    backend.variant(source, out)
}
