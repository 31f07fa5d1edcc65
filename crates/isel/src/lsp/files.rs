//! The files as the editor sees them: its open documents over the disk, and their URIs.
//!
//! A file is known by its real path, so that two routes to it meet. An open one keeps the URI that
//! the client used, since a client would take any other for another file.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use isel::tablegen::EMBEDDED_FOLDER;
use isel::{Disk, Sources};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tempfile::TempDir;

use super::text::Text;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<Text>,
}

/// A clone is cheap, and is not changed by later edits.
#[derive(Clone, Default)]
pub struct Files {
    pub open: HashMap<PathBuf, Document>,
    /// What a relative path is counted from.
    folder: PathBuf,
    /// The prelude is inside the program, so the editor is shown a copy.
    prelude: Arc<OnceLock<Option<TempDir>>>,
}

impl Files {
    /// With relative paths counted from the folder of `file`, as if `isel` were run there.
    pub fn beside(&self, file: &Path) -> Self {
        Self { folder: file.parent().unwrap_or(file).to_owned(), ..self.clone() }
    }

    /// `None` if it is neither a `file:` nor an `untitled:` URI.
    pub fn path(&self, uri: &Uri) -> Option<PathBuf> {
        // It has no neighbours, so it goes in a folder that is not there.
        if let Some(name) = uri.as_str().strip_prefix("untitled:") {
            let folder = std::env::current_dir().unwrap_or_default().join("<untitled>");
            return Some(folder.join(name.replace('/', "%2F")));
        }
        let rest = uri.as_str().strip_prefix("file:")?;
        let rest = percent_decode_str(rest).decode_utf8().ok()?;
        let local = rest.strip_prefix("//localhost/").or(rest.strip_prefix("///"));
        let path = match local {
            Some(local) if cfg!(windows) => local.to_owned(),
            Some(local) => format!("/{local}"),
            None => rest.to_string(),
        };
        let path = self.absolute(Path::new(&path));
        let copy = self.prelude.get().into_iter().flatten().next();
        let in_copy = copy.and_then(|copy| path.strip_prefix(self.absolute(copy.path())).ok());
        Some(in_copy.map_or_else(|| path.clone(), |rest| Path::new(EMBEDDED_FOLDER).join(rest)))
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some(document) = self.open.get(path) {
            return Some(document.uri.clone());
        }
        let path = match path.strip_prefix(EMBEDDED_FOLDER) {
            Ok(rest) => {
                self.prelude.get_or_init(|| copy_prelude().ok()).as_ref()?.path().join(rest)
            }
            Err(_) => path.to_owned(),
        };
        let mut path = path.to_str()?.to_owned();
        if cfg!(windows) {
            path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
        }
        format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
    }

    /// Adds the open documents below `folder`, which the disk may not have yet.
    fn with_unsaved(&self, mut listed: Vec<PathBuf>, folder: &Path) -> Vec<PathBuf> {
        let root = self.absolute(folder);
        let below = self.open.keys().filter_map(|path| path.strip_prefix(&root).ok());
        listed.extend(below.map(|rest| folder.join(rest)));
        listed.sort();
        listed.dedup();
        listed
    }

    /// Other threads may still hold the folder when the process ends, and would not remove it.
    pub fn remove_prelude(&self) {
        if let Some(Some(copy)) = self.prelude.get() {
            let _ = std::fs::remove_dir_all(copy.path());
        }
    }
}

pub fn is_in_prelude(path: &Path) -> bool {
    path.starts_with(EMBEDDED_FOLDER)
}

fn copy_prelude() -> io::Result<TempDir> {
    let copy = TempDir::with_prefix("isel-prelude-")?;
    for (path, text) in isel::patterns::prelude::FILES {
        let path = copy.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        std::fs::write(&path, text)?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions)?;
    }
    Ok(copy)
}

impl Sources for Files {
    fn read(&self, path: &Path) -> io::Result<String> {
        let path = self.absolute(path);
        if let Some(document) = self.open.get(&path).filter(|_| !is_in_prelude(&path)) {
            return Ok(document.text.as_str().to_owned());
        }
        // A pipe would hold up the load, and standard input is the client's.
        let kind = path.metadata()?.file_type();
        if !kind.is_file() && !kind.is_dir() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Disk::default().read(&path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.with_unsaved(Disk::at(&self.folder).list(folder), folder)
    }

    fn list_shallow(&self, folder: &Path) -> Vec<PathBuf> {
        let mut all = self.with_unsaved(Disk::at(&self.folder).list_shallow(folder), folder);
        all.retain(|path| path.parent() == Some(folder));
        all
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        if is_in_prelude(path) {
            return path.to_owned();
        }
        let path = self.folder.join(path);
        // A new file has no real path until it is saved, but its folder has.
        let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.clone())
    }
}
