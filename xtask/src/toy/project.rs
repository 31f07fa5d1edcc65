//! The project that closes the book: its extension must build into Toy, and make its program shorter.

use std::path::Path;

use anyhow::{Result, ensure};

use super::compile::{self, Settings, Unit};
use super::{Backend, extension};
use crate::files;

pub const FOLDER: &str = "listings/27-project/minmax";

/// How many instructions the program takes, as the page shows it.
pub fn counts(backend: &Backend, root: &Path) -> Result<String> {
    let folder = root.join(FOLDER);
    let additions = ["extension.td", "actions.inc"]
        .map(|name| Ok((name.to_owned(), files::read(&folder.join(name))?)));
    let backend =
        extension::build(backend, "project", &additions.into_iter().collect::<Result<_>>()?)?;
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
