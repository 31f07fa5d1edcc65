//! Where text comes from. The core does no I/O of its own: the terminal, the book's harness
//! and the browser each implement [`Sources`].

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// A tree of text files.
pub trait Sources: Sync {
    /// The text of a file. A file that does not exist is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<String>;

    /// The files in `folder` and below it, sorted, each starting with `folder`.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The files in `folder` itself, sorted. A tree on disk should answer without the walk that
    /// [`list`](Self::list) makes, since this is asked of the folders above a file too.
    fn list_shallow(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files = self.list(folder);
        files.retain(|file| file.parent() == Some(folder));
        files
    }

    /// `path` from the root of the tree, so that the folders above it can be searched.
    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_path_buf()
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemorySources {
    files: BTreeMap<PathBuf, String>,
}

impl MemorySources {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.files.insert(without_dots(path.as_ref()), text.into());
        self
    }
}

impl Sources for MemorySources {
    fn read(&self, path: &Path) -> io::Result<String> {
        let text = self.files.get(&without_dots(path));
        text.cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let prefix = without_dots(folder);
        let below = self.files.keys().filter_map(|path| path.strip_prefix(&prefix).ok());
        below.map(|path| folder.join(path)).collect()
    }
}

/// `a/./b/../c` as `a/c`. The two name the same file where there are no symbolic links.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => {
                plain.pop();
            }
            _ => plain.push(part),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_in_a_path_name_the_same_file() {
        let files = MemorySources::new().with("a/b.td", "x").with("c.td", "y");
        assert_eq!(files.read(Path::new("./a/../a/b.td")).unwrap(), "x");
        assert!(files.read(Path::new("../c.td")).is_err());
        assert_eq!(files.list(Path::new("a")), [PathBuf::from("a/b.td")]);
        assert_eq!(files.list(Path::new("")).len(), 2);
    }
}
