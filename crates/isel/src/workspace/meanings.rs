//! Finds what says what a backend's instructions compute, and what sort of machine it is.

use std::io;
use std::path::{Path, PathBuf};

use isel_cxx::Code;
use isel_meaning::{Booleans, Fit, Machine, Meanings, SHIPPED};
use isel_patterns::Backend;
use isel_source::{Diagnostic, SourceMap, Sources};

use super::MeaningsText;

/// The `named` files, then `NAME.meanings` beside each file in `map`, and then what comes with
/// `isel` for this target. The first to cover an instruction's operands is believed.
pub(super) fn read(
    named: &[PathBuf],
    backend: &Backend<'_>,
    map: &mut SourceMap,
    sources: &dyn Sources,
) -> (Meanings, Vec<Diagnostic>) {
    let mut paths = named.to_vec();
    for path in map.files().iter().map(|file| file.path().with_extension("meanings")) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    let (mut meanings, mut faults) = (Meanings::default(), Vec::new());
    let mut add = |path: &Path, text: &str, fit: Fit| {
        let file = map.add(path, text)?;
        let (parsed, target) = Meanings::parse(&file).map_err(|fault| *fault)?;
        match target.filter(|target| target != backend.target().name()) {
            None => meanings.link(parsed, backend, fit).map_err(|fault| *fault),
            Some(_) if fit == Fit::Loose => Ok(()),
            Some(target) => {
                let message = format!("this file is for `{target}`, not `{}`", backend.target());
                Err(Diagnostic::error(isel_meaning::BAD_MEANING, message).at(file.span(0, 0), ""))
            }
        }
    };
    for path in paths {
        faults.extend(match sources.read(&path) {
            Ok(text) => add(&path, &text, Fit::Exact).err(),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !named.contains(&path) => None,
            Err(error) => Some(Diagnostic::error(
                "missing-file",
                format!("cannot read `{}`: {error}", path.display()),
            )),
        });
    }
    let is_for_target =
        |name: &str| name.strip_suffix(".meanings") == Some(backend.target().name());
    for (name, text) in SHIPPED.iter().filter(|(name, _)| is_for_target(name)) {
        faults.extend(add(&Path::new("<isel>").join(name), text, Fit::Loose).err());
    }
    (meanings, faults)
}

/// What `texts` say of the things that `backend` has, and nothing else.
pub(super) fn link(
    texts: &[MeaningsText],
    backend: &Backend<'_>,
    map: &mut SourceMap,
) -> (Meanings, Vec<Diagnostic>) {
    let mut meanings = Meanings::default();
    let mut add = |MeaningsText { path, text }: &MeaningsText| {
        let (parsed, _) = Meanings::parse(&*map.add(path, text)?).map_err(|fault| *fault)?;
        meanings.link(parsed, backend, Fit::Loose).map_err(|fault| *fault)
    };
    let faults = texts.iter().filter_map(|text| add(text).err()).collect();
    (meanings, faults)
}

/// The machine that a backend's records and its `TargetLowering` describe.
pub(super) fn machine(backend: &Backend<'_>, code: &Code) -> Machine {
    let plain = Machine::with_subregisters(backend.records());
    // With two arguments, the last is for floats. Which of several calls is made is not worked out.
    let set_by = |function, argument: fn(&[&str]) -> Option<Booleans>| {
        let all = code.calls_of(function).into_iter().filter_map(|call| argument(&call));
        all.reduce(|one, other| if one == other { one } else { Booleans::Unsettled })
    };
    let first = |call: &[&str]| Booleans::named(call.first()?);
    let last = |call: &[&str]| Booleans::named(call.last()?);
    Machine {
        booleans: set_by("setBooleanContents", first).unwrap_or(plain.booleans),
        float_booleans: set_by("setBooleanContents", last).unwrap_or(plain.float_booleans),
        vector_booleans: set_by("setBooleanVectorContents", first).unwrap_or(plain.vector_booleans),
        ..plain
    }
}
