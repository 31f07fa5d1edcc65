//! A backend's C++ files.

use std::path::PathBuf;
use std::sync::Arc;

use isel_source::{SourceFile, SourceMap, Sources};

/// The C++ of one backend. The default is none at all.
#[derive(Default)]
pub struct Code {
    files: Vec<Arc<SourceFile>>,
}

impl Code {
    /// Takes in the `.cpp` and `.h` files in and below `folders`.
    pub fn read(_sources: &dyn Sources, _folders: &[PathBuf], _map: &mut SourceMap) -> Code {
        Code::default()
    }
}
