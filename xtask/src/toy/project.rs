//! The project that closes the book: its extension must build into Toy, and make its program shorter.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Backend;
use super::compile::{self, Settings, Unit};
use crate::files;

pub const FOLDER: &str = "listings/27-project/minmax";

/// A copy of Toy, with the edits that the page tells the reader to make.
fn extended(backend: &Backend, folder: &Path) -> Result<Backend> {
    let source = backend.out.join("extended/toy");
    files::copy_all(&backend.source, &source)?;
    let read = |name| files::read(&source.join(name));
    files::write(
        &source.join("Toy.td"),
        read("Toy.td")? + &files::read(&folder.join("extension.td"))?,
    )?;
    let mut lowering = read("ToyISelLowering.cpp")?;
    let end = lowering.find("\n}\n").context("the constructor is not the file's first function")?;
    lowering.insert_str(end + 1, &files::read(&folder.join("actions.inc"))?);
    files::write(&source.join("ToyISelLowering.cpp"), lowering)?;
    backend.variant(source, backend.out.join("extended"))
}

/// How many instructions the program takes, as the page shows it.
pub fn counts(backend: &Backend, root: &Path) -> Result<String> {
    let folder = root.join(FOLDER);
    let backend = extended(backend, &folder)?;
    let library = compile::library(&backend)?;
    let run = |mattr: Option<&str>| {
        let settings = Settings { level: 2, mattr: mattr.map(str::to_owned) };
        let unit = Unit::new(&backend, &folder.join("program.c"), &settings, &[])?;
        let mut qemu = unit.link(&backend, &library)?;
        let printed = super::output(&mut qemu)?;
        anyhow::Ok((printed, compile::count(qemu.stdout(std::process::Stdio::null()))?.1))
    };
    let (without, with) = (run(None)?, run(Some("+minmax"))?);
    ensure!(without.0 == with.0, "the extension changes what the program prints");
    ensure!(with.1 < without.1, "the extension saves no instruction");
    Ok(format!("without: {}\nwith: {}\n", without.1, with.1))
}
