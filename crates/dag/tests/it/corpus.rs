//! The recordings of `llc` in `listings/corpus/dags`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{dags, printed};

/// Every recording with this extension, and its text.
pub fn recordings(extension: &str) -> Vec<(PathBuf, String)> {
    let list =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|e| e.unwrap().path());
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../listings/corpus/dags");
    let mut paths: Vec<PathBuf> = list(&corpus).flat_map(|folder| list(&folder)).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} file in {}", corpus.display());
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_dump_prints_back_byte_for_byte() {
    for (path, text) in recordings("dag").into_iter().chain(recordings("selected")) {
        let again = printed(&dags(&text));
        let difference = text.lines().zip(again.lines()).find(|(before, after)| before != after);
        assert_eq!(difference, None, "in {}", path.display());
        assert_eq!(again.trim_end(), text.trim_end(), "in {}", path.display());
    }
}

#[test]
fn a_log_gives_the_dags_just_before_selection() {
    for (path, log) in recordings("log") {
        let expected = fs::read_to_string(path.with_extension("dag")).unwrap();
        assert_eq!(printed(&dags(&log)).trim_end(), expected.trim_end(), "in {}", path.display());
    }
}
