//! Reading and writing files, with the path in every error.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The text of a file, the same however an editor or git saved it.
pub fn read(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The files in `folder` and below it, sorted, as `a/b.td`. Hidden files are left out, and
/// so is what npm installs.
pub fn below(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "node_modules").flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let names = files.filter_map(|file| {
        Some(file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
    });
    names.filter(|name| !name.split('/').any(|part| part.starts_with('.'))).collect()
}

/// Copies every file below `from` to the same place below `to`.
pub fn copy_all(from: &Path, to: &Path) -> Result<()> {
    below(from).iter().try_for_each(|name| write(&to.join(name), fs::read(from.join(name))?))
}

/// Which files some folders hold, and when each was last changed.
#[derive(PartialEq)]
pub struct Snapshot(Vec<(String, Option<SystemTime>)>);

impl Snapshot {
    pub fn of(folders: &[impl AsRef<Path>]) -> Self {
        let stamps = folders.iter().map(AsRef::as_ref).flat_map(|folder| {
            below(folder).into_iter().map(move |name| {
                let changed = fs::metadata(folder.join(&name)).and_then(|file| file.modified());
                (name, changed.ok())
            })
        });
        Self(stamps.collect())
    }

    /// Returns once the folders no longer look like this.
    pub fn wait_for_change(&self, folders: &[impl AsRef<Path>]) {
        while Self::of(folders) == *self {
            std::thread::sleep(Duration::from_millis(500));
        }
    }
}
