//! From an included file to the main file of its backend.
//!
//! Nothing is loaded for this, so it is quick, and works while a file has errors. The text is
//! skimmed for `include` lines and for the two marks of a whole backend: it includes LLVM's
//! `Target.td`, and it defines a `Target`. `#ifdef` is not obeyed.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use isel_source::{Sources, without_dots};
use rustc_hash::{FxHashMap, FxHashSet};

use super::load::folders_of_llvm_tree;
use super::{TdFile, Workspace, WorkspaceRef, backend};

/// How many folders above a file its main file may be.
const LEVELS: usize = 4;

impl Workspace {
    /// The file to load in order to understand `file`, with the same `-I` and `-D`: the first of
    /// [`main_files`](Self::main_files), or else `file` itself.
    pub fn main_file(&self, file: &TdFile) -> TdFile {
        self.main_files(file).into_iter().next().unwrap_or_else(|| file.clone())
    }

    /// The backends that include `file`, directly or through others. None if it is a whole backend
    /// itself. They are looked for beside it, then in the folders above, then in those of `-I`.
    /// Those that `CMakeLists.txt` makes a selector from come first.
    pub fn main_files(&self, file: &TdFile) -> Vec<TdFile> {
        self.borrowed().main_files(file, false)
    }
}

impl WorkspaceRef<'_> {
    /// With `for_gisel`, a file that adds GlobalISel's records to a backend stands for that backend.
    pub(super) fn main_files(self, file: &TdFile, for_gisel: bool) -> Vec<TdFile> {
        // A pipe can be read only once.
        if !is_tablegen(&file.path) {
            return vec![];
        }
        let mut graph = IncludeGraph::new(file, self.sources);
        let own = graph.reach(&file.path).marks;
        if own == Marks::WHOLE {
            return vec![];
        }
        let beside = file.path.parent().map(Path::to_owned);
        let above = std::iter::successors(beside, |folder| Some(parent(folder))).take(LEVELS + 1);
        let target = identity(&file.path, self.sources);
        let mut folders = above.chain(file.include_dirs.iter().cloned());
        let found = folders.find_map(|folder| {
            let found = graph.main_files_in(&folder, &target, own, for_gisel);
            (!found.is_empty()).then_some(found)
        });
        found.into_iter().flatten().map(|path| TdFile { path, ..file.clone() }).collect()
    }
}

/// One name for all the ways to spell a path.
pub(super) fn identity(path: &Path, sources: &dyn Sources) -> PathBuf {
    without_dots(&sources.absolute(path))
}

fn is_tablegen(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "td")
}

/// The folder above, spelled from where the user is, so that messages keep short paths.
fn parent(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => folder.join(".."),
    }
}

/// How much of a backend some text is. More is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Marks {
    includes_header: bool,
    defines_target: bool,
}

impl Marks {
    const WHOLE: Self = Self { includes_header: true, defines_target: true };
}

/// A file together with all that it includes.
#[derive(Default)]
struct Reach {
    files: FxHashSet<PathBuf>,
    marks: Marks,
}

struct IncludeGraph<'a> {
    sources: &'a dyn Sources,
    include_dirs: Vec<PathBuf>,
    /// By identity. `None` for a file that cannot be read.
    skimmed: FxHashMap<PathBuf, Option<Rc<Skimmed>>>,
}

impl<'a> IncludeGraph<'a> {
    fn new(file: &TdFile, sources: &'a dyn Sources) -> Self {
        let mut include_dirs = vec![PathBuf::new()];
        include_dirs.extend(file.include_dirs.iter().cloned());
        include_dirs.extend(folders_of_llvm_tree(&file.path, sources));
        Self { sources, include_dirs, skimmed: FxHashMap::default() }
    }

    /// The files of `folder` that include `target`, and are more of a backend than its `own` marks.
    fn main_files_in(
        &mut self,
        folder: &Path,
        target: &Path,
        own: Marks,
        for_gisel: bool,
    ) -> Vec<PathBuf> {
        let sources = self.sources;
        let files = sources.list_shallow(folder).into_iter().filter(|path| is_tablegen(path));
        let mut found: Vec<_> = files.map(|path| (self.reach(&path), path)).collect();
        found.retain(|(reach, _)| reach.files.contains(target) && reach.marks > own);
        let best = found.iter().map(|(reach, _)| reach.marks).max();
        found.retain(|(reach, _)| Some(reach.marks) == best && reach.marks.includes_header);

        let mut built = backend::given_to("-gen-dag-isel", folder, sources);
        if for_gisel {
            built.splice(..0, backend::given_to("-gen-global-isel", folder, sources));
        }
        found.sort_by_key(|(_, path)| built.iter().position(|it| it == path).unwrap_or(usize::MAX));
        // A file that only adds to another of these, as `RISCVGISel.td` does, is the same backend.
        // One of the two is kept: the one that is built, or else the inner one.
        found.sort_by_key(|(reach, path)| if built.contains(path) { 0 } else { reach.files.len() });
        let mut kept: Vec<(Reach, PathBuf)> = Vec::new();
        for (reach, path) in found {
            let holds = |reach: &Reach, path: &Path| reach.files.contains(&identity(path, sources));
            if !kept.iter().any(|(other, its)| holds(&reach, its) || holds(other, &path)) {
                kept.push((reach, path));
            }
        }
        kept.into_iter().map(|(_, path)| path).collect()
    }

    fn reach(&mut self, main: &Path) -> Reach {
        let (mut reach, mut waiting) = (Reach::default(), vec![main.to_owned()]);
        while let Some(path) = waiting.pop() {
            let Some(skimmed) = self.skim(&path) else { continue };
            if !reach.files.insert(identity(&path, self.sources)) {
                continue;
            }
            reach.marks.defines_target |= skimmed.defines_target;
            for name in &skimmed.includes {
                if Path::new(name).ends_with("Target/Target.td") {
                    reach.marks.includes_header = true;
                    continue;
                }
                // The loader's order.
                let beside = [&*path, main].into_iter().filter_map(Path::parent);
                let folders = self.include_dirs.iter().map(PathBuf::as_path).chain(beside);
                let tries: Vec<_> = folders.map(|folder| folder.join(name)).collect();
                let found = tries.into_iter().find(|path| self.skim(path).is_some());
                // It may be what brings the header. Loading this main file then names the missing
                // `-I`, where the included file alone would give a flood of unknown names.
                reach.marks.includes_header |= found.is_none();
                waiting.extend(found);
            }
        }
        reach
    }

    fn skim(&mut self, path: &Path) -> Option<Rc<Skimmed>> {
        let sources = self.sources;
        let read = || sources.read(path).ok().map(|text| Rc::new(Skimmed::of(&text)));
        self.skimmed.entry(identity(path, sources)).or_insert_with(read).clone()
    }
}

/// What one file's text says, outside comments and code.
#[derive(Default)]
struct Skimmed {
    includes: Vec<String>,
    defines_target: bool,
}

impl Skimmed {
    fn of(mut text: &str) -> Self {
        let (mut found, mut previous) = (Self::default(), "");
        while !text.is_empty() {
            let (token, rest) = text.split_at(token_length(text));
            text = rest;
            if token.trim().is_empty() || token.starts_with("//") || token.starts_with("/*") {
                continue;
            }
            if previous == "include" && token.starts_with('"') {
                found.includes.push(token.trim_matches('"').to_owned());
            }
            found.defines_target |= token == "Target" && matches!(previous, ":" | ",");
            previous = token;
        }
        found
    }
}

/// The length of the comment, code, string, word or other character that `text` starts with.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let bytes = text.as_bytes();
    let end = match bytes {
        [b'/', b'/', ..] => text.find(['\r', '\n']),
        [b'[', b'{', ..] => text.find("}]").map(|at| at + 2),
        [b'/', b'*', ..] => {
            // TableGen's comments nest.
            let (mut depth, mut at) = (1, 2);
            while depth > 0 && at < bytes.len() {
                (depth, at) = match &bytes[at..] {
                    [b'/', b'*', ..] => (depth + 1, at + 2),
                    [b'*', b'/', ..] => (depth - 1, at + 2),
                    _ => (depth, at + 1),
                };
            }
            Some(at)
        }
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let close = rest.iter().position(|&byte| {
                let ends = byte == b'\n' || byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                ends
            });
            close.map(|at| at + 2)
        }
        _ if text.starts_with(is_word) => text.find(|c| !is_word(c)),
        _ => text.chars().next().map(char::len_utf8),
    };
    end.unwrap_or(text.len())
}
