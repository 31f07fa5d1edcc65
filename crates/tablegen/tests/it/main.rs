//! The crate as its callers see it.

mod differential;
mod errors;
mod generate;
mod language;
mod limits;
mod saved;

use isel_source::{MemorySources, SourceMap, Style};
use isel_tablegen::{Loaded, Loader, Records};

struct Reading {
    loaded: Loaded,
    map: SourceMap,
}

fn read(text: &str) -> Reading {
    read_files(&[("test.td", text)])
}

/// Reads the first of `files`.
fn read_files(files: &[(&str, &str)]) -> Reading {
    let add = |sources: MemorySources, &(path, text): &(&str, &str)| sources.with(path, text);
    let (sources, mut map) = (files.iter().fold(MemorySources::new(), add), SourceMap::new());
    // Without the `threads` feature, the caller provides the stack.
    let loaded = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(isel_tablegen::limits::STACK_BYTES);
        let load = || Loader::new(&sources).load(files[0].0, &mut map);
        thread.spawn_scoped(scope, load).unwrap().join().unwrap()
    });
    Reading { loaded, map }
}

fn read_beside(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/it/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Reading {
    #[track_caller]
    fn records(&self) -> &Records {
        self.loaded.records.as_ref().unwrap_or_else(|| panic!("{}", self.messages(3)))
    }

    fn text(&self) -> String {
        let mut out = vec![];
        self.records().write_text(None, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn json(&self) -> String {
        let mut out = vec![];
        self.records().write_json(&self.map, None, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// The code and the line of each error.
    fn errors(&self) -> Vec<(&'static str, usize)> {
        let errors = self.loaded.diagnostics.iter().filter(|found| found.is_error());
        let line = |span| self.map.location(span).map_or(0, |place| place.line);
        errors.map(|error| (error.code, line(error.span()))).collect()
    }

    /// The first few errors, as a user sees them.
    fn messages(&self, count: usize) -> String {
        let errors = self.loaded.diagnostics.iter().filter(|found| found.is_error());
        errors.take(count).map(|error| error.render(&self.map, Style::Plain)).collect()
    }
}
