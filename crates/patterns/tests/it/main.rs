//! Patterns, built from small backends.

mod generated;
mod limits;
mod model;
mod numbering;
mod stages;

use std::path::{Path, PathBuf};

use isel_patterns::{Backend, Built, prelude};
use isel_source::{SourceMap, Sources};
use isel_tablegen::Loader;

const MACHINE: &str = include_str!("machine.td");

/// Some text as the file `test.td`, and any file on the disk.
struct Files(String);

impl Sources for Files {
    fn read(&self, path: &Path) -> std::io::Result<String> {
        match path.to_str() {
            Some("test.td") => Ok(self.0.clone()),
            _ => std::fs::read_to_string(path),
        }
    }

    fn list(&self, _: &Path) -> Vec<PathBuf> {
        vec![]
    }
}

/// Builds `machine.td` followed by `text`.
fn built<T>(text: &str, then: impl FnOnce(Built, &SourceMap) -> T) -> T {
    built_whole(&format!("{MACHINE}{text}"), &[], then)
}

/// Builds `text` with the headers in `include`, or else with the prelude.
fn built_whole<T>(text: &str, include: &[PathBuf], then: impl FnOnce(Built, &SourceMap) -> T) -> T {
    let (files, mut map) = (Files(text.to_owned()), SourceMap::new());
    let loader = Loader::new(&files).include_dirs(include).embedded(prelude::FILES, "");
    let loaded = loader.load("test.td", &mut map);
    let records = loaded.records.unwrap_or_else(|| panic!("{:?}", loaded.diagnostics));
    then(Backend::build(&records), &map)
}

fn backend<T>(text: &str, then: impl FnOnce(&Backend) -> T) -> T {
    built(text, |built, _| {
        then(built.backend.as_ref().unwrap_or_else(|| panic!("{:?}", built.diagnostics)))
    })
}

fn codes(text: &str) -> Vec<&'static str> {
    built(text, |built, _| built.diagnostics.iter().map(|error| error.code).collect())
}
