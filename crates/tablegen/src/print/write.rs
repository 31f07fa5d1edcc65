//! Writing out all the records, a batch at a time.

use std::io::{self, Write};

use isel_source::{SourceMap, glob_matches};

use super::{Printer, json};
use crate::store::Store;
use crate::{Record, Records};

/// Records that one thread prints at a go: about as much text as stays in its cache.
const CHUNK: usize = 64;
/// Chunks that are held in memory before they are written.
const BATCH: usize = 16;

impl Records {
    /// Writes what `llvm-tblgen` prints. With a `glob`, writes only the classes and defs whose
    /// names fit it, and no headings.
    pub fn write_text(&self, glob: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        let sections = [("Classes", "class ", self.classes()), ("Defs", "def ", self.defs())];
        for (heading, keyword, records) in sections {
            if glob.is_none() {
                writeln!(out, "------------- {heading} -----------------")?;
            }
            write_each(&self.store, &selected(records, glob), out, |printer, record| {
                printer.push(keyword);
                printer.record(record.id);
            })?;
        }
        Ok(())
    }

    /// Writes what `llvm-tblgen -dump-json` prints; with a `glob`, for the defs whose names fit it.
    pub fn write_json(
        &self,
        map: &SourceMap,
        glob: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let defs = selected(self.defs(), glob);
        let mut classes = self.classes();
        let members = json::members(self, &defs);
        classes.retain(|class| glob.is_none() || !members[class.id.index()].is_empty());

        out.write_all(b"{\"!instanceof\":{")?;
        write_each(&self.store, &classes, out, |printer, class| {
            printer.push(if class == classes[0] { "" } else { "," });
            printer.json_members(class, &members[class.id.index()]);
        })?;
        out.write_all(b"},\"!tablegen_json_version\":1")?;
        let orders = json::field_orders(&self.store, &defs);
        write_each(&self.store, &defs, out, |printer, def| {
            printer.push(",");
            printer.json_def(def, &orders[&def.data().layout], map);
        })?;
        out.write_all(b"}\n")
    }
}

fn selected<'a>(mut records: Vec<Record<'a>>, glob: Option<&str>) -> Vec<Record<'a>> {
    records.retain(|record| glob.is_none_or(|glob| glob_matches(glob, record.name())));
    records
}

fn write_each<'a>(
    store: &Store,
    records: &[Record<'a>],
    out: &mut dyn Write,
    print: impl Fn(&mut Printer<'_>, Record<'a>) + Sync,
) -> io::Result<()> {
    let mut buffers = vec![vec![]; BATCH];
    for batch in records.chunks(CHUNK * BATCH) {
        let mut jobs: Vec<_> = batch.chunks(CHUNK).zip(&mut buffers).collect();
        crate::threads::for_each(&mut jobs, |(chunk, buffer)| {
            buffer.clear();
            chunk.iter().for_each(|&record| print(&mut Printer { store, out: buffer }, record));
        });
        jobs.into_iter().try_for_each(|(_, buffer)| out.write_all(buffer))?;
    }
    Ok(())
}
