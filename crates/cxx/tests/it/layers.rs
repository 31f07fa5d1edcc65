//! The modules use each other in one direction: that of the table in `lib.rs`.

use std::fs;
use std::path::{Path, PathBuf};

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}

/// The modules that the first column of the table names, lowest first.
fn layers() -> Vec<String> {
    let text = fs::read_to_string(source("lib.rs")).unwrap();
    let cells = text.lines().filter_map(|line| line.strip_prefix("//! | ")?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// Each Rust file of a module, with its text.
fn files(module: &str) -> Vec<(PathBuf, String)> {
    fn below(path: PathBuf) -> Vec<PathBuf> {
        match fs::read_dir(&path) {
            Ok(entries) => entries.flat_map(|entry| below(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }
    let folder = source(module);
    let paths = below(if folder.is_dir() { folder } else { folder.with_extension("rs") });
    let rust = paths.into_iter().filter(|path| path.extension().is_none_or(|end| end != "h"));
    rust.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_table_lists_every_module() {
    let entries = fs::read_dir(source("")).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        entries.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    let mut listed = layers();
    listed.push("lib".to_owned());
    found.sort();
    listed.sort();
    assert_eq!(found, listed);
}

/// A path must name its module, so `crate::Interpreter` and `crate::{…}` fail too.
#[test]
fn no_module_names_a_higher_one() {
    let layers = layers();
    for (at, module) in layers.iter().enumerate() {
        for (path, text) in files(module) {
            let parts = path.strip_prefix(source("")).unwrap().components().count();
            let to_root = "super::".repeat(parts - usize::from(path.ends_with("mod.rs")));
            for rest in text.split("crate::").skip(1).chain(text.split(&to_root).skip(1)) {
                let named = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let is_lower = layers[..=at].iter().any(|lower| lower == named);
                assert!(is_lower, "{} names `crate::{named}`", path.display());
            }
        }
    }
}

/// A call of a method names no module, so this is left to privacy: the evaluator cannot call what
/// `api` adds to it, as long as none of that is visible outside `api`.
#[test]
fn the_model_adds_no_method_that_the_evaluator_can_see() {
    for (path, text) in files("api") {
        let is_visible = |line: &&str| {
            line.starts_with("    pub") && !line.trim_start().starts_with("pub(super) ")
        };
        assert_eq!(text.lines().find(is_visible), None, "in {}", path.display());
    }
}
