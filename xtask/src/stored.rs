//! Files that the harness writes. One function both checks and updates them, so that `test` and
//! `bless` cannot disagree.

use std::path::Path;

use anstream::println;

use crate::files;
use crate::report::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Check,
    Bless,
}

impl Mode {
    /// Sees to it that the file at `path` holds `fresh`, or is absent if that is `None`.
    pub fn expect(self, root: &Path, path: &str, fresh: Option<&str>) -> Result<(), Problem> {
        let file = root.join(path);
        let stored = files::read(&file).ok();
        if stored.as_deref() == fresh {
            return Ok(());
        }
        if self == Self::Bless {
            println!("{} {path}", if fresh.is_some() { "wrote" } else { "removed" });
            let written = match fresh {
                Some(text) => files::write(&file, text),
                None => std::fs::remove_file(&file).map_err(Into::into),
            };
            return written.map_err(|error| Problem::new(path, error));
        }
        let problem =
            |fault| Problem::new(path, format!("{fault}; `cargo xtask bless` repairs that"));
        Err(match (stored, fresh) {
            (None, _) => problem("a stored output is missing"),
            (_, None) => problem("nothing produces this stored output"),
            (Some(stored), Some(fresh)) => {
                problem("a stored output is stale").with_diff(("stored", &stored), ("today", fresh))
            }
        })
    }
}
