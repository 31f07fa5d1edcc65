//! Every command, on listings and corpus files that have been damaged at random. Whatever the
//! damage, the command must end with a result or a message. `MUTATIONS=FIRST..END` chooses other
//! seeds, for a longer run.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use isel::{Disk, Sources, Status};

const INPUTS: [&str; 7] = ["td", "dag", "txt", "log", "mir", "cpp", "h"];
const ODD_PIECES: [&str; 16] = [
    "0 ",
    "-1 ",
    "64 ",
    "65536 ",
    "4294967296 ",
    "9223372036854775807 ",
    "? ",
    "[] ",
    "\"\" ",
    "(",
    ")",
    "<",
    "\n",
    "é",
    "\u{a0}",
    "\0",
];

/// A command, where to run it, and the files to damage one of.
struct Case {
    folder: PathBuf,
    args: Vec<String>,
    files: Vec<PathBuf>,
}

/// The disk, with other text for one file.
struct Damaged {
    disk: Disk,
    path: PathBuf,
    text: String,
}

impl Sources for Damaged {
    fn read(&self, path: &Path) -> io::Result<String> {
        if self.absolute(path) == self.path { Ok(self.text.clone()) } else { self.disk.read(path) }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.list(folder)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.disk.absolute(path)
    }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).canonicalize().unwrap()
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Disk::default().list(folder);
    files.retain(|path| extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())));
    files
}

fn read_toml(path: &Path) -> toml::Table {
    std::fs::read_to_string(path).unwrap_or_default().parse().unwrap()
}

/// The `isel` commands that the book shows.
fn listing_cases() -> Vec<Case> {
    let mut cases = vec![];
    for manifest in files_in(&project("listings"), &["toml"]) {
        let (folder, listing) = (manifest.parent().unwrap(), read_toml(&manifest));
        let chapter = read_toml(&folder.with_file_name("chapter.toml"));
        let shared = listing.get("include").or(chapter.get("include")).and_then(|v| v.as_array());
        let shared = shared.into_iter().flatten().filter_map(|name| name.as_str());
        let flags = shared.map(|name| format!("-I{}/{name}", project("listings").display()));
        let runs = listing.get("run").and_then(|runs| runs.as_table()).into_iter().flatten();
        let lines = runs.filter_map(|(_, line)| line.as_str()?.strip_prefix("isel "));
        for line in lines.filter(|line| line.contains(".td") && !line.contains("$LLVM")) {
            let words = shlex::split(line.trim_end_matches(" 2>&1")).unwrap();
            let args = words.into_iter().chain(flags.clone()).collect();
            cases.push(Case { folder: folder.into(), args, files: files_in(folder, &INPUTS) });
        }
    }
    cases
}

fn corpus_cases() -> Vec<Case> {
    let toy = project("listings/shared/toy/toy15.td");
    let on_a_backend = ["records --format json", "patterns", "check", "check --gisel", "verify"];
    let on_a_dump = ["select --trace", "select --format dot", "select --format json", "why"];
    let mut cases = vec![];
    for file in files_in(&project("listings/corpus"), &["td", "dag", "txt"]) {
        let (commands, paths) = match file.extension() == Some("td".as_ref()) {
            true => (&on_a_backend[..], vec![&file]),
            false => (&on_a_dump[..], vec![&toy, &file]),
        };
        for command in commands {
            let paths = paths.iter().map(|path| path.display().to_string());
            let args = command.split(' ').map(str::to_owned).chain(paths).collect();
            cases.push(Case {
                folder: project("listings/corpus"),
                args,
                files: vec![file.clone()],
            });
        }
    }
    cases
}

/// Most changes trade a word for another of the file's, since what still parses goes deepest.
fn damage(text: &str, random: &mut Rng) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces: Vec<&str> = text.split_inclusive(|c| !is_word(c)).collect();
    let words: Vec<usize> =
        (0..pieces.len()).filter(|&at| pieces[at].starts_with(is_word)).collect();
    let (Some(&at), Some(&other)) = (random.choice(&words), random.choice(&words)) else {
        return text.to_owned();
    };
    let word = |at: usize| pieces[at].trim_end_matches(|c| !is_word(c));
    let replacement = match random.u32(..10) {
        0 => String::new(),
        1 => pieces[at].repeat(2),
        2 | 3 => pieces[at].replacen(word(at), random.choice(ODD_PIECES).unwrap(), 1),
        4 => return pieces[..at].concat(),
        5 => {
            let mut lines: Vec<&str> = text.lines().collect();
            let line = lines.remove(random.usize(..lines.len()));
            lines.insert(random.usize(..=lines.len()), if random.bool() { line } else { "" });
            return lines.join("\n");
        }
        _ => pieces[at].replacen(word(at), word(other), 1),
    };
    pieces[at] = &replacement;
    pieces.concat()
}

/// How the command ended, unless it panicked or failed in silence.
fn try_damaged(case: &Case, seed: u64, random: &mut Rng) -> Option<Status> {
    let path = random.choice(&case.files).unwrap().clone();
    let original = std::fs::read_to_string(&path).unwrap();
    let text = (0..random.u32(1..4)).fold(original, |text, _| damage(&text, random));
    let sources = Damaged { disk: Disk::at(&case.folder), path, text };
    let args: Vec<&str> = case.args.iter().map(String::as_str).collect();
    let ran = catch_unwind(AssertUnwindSafe(|| crate::run(&sources, &args))).ok();
    let is_silent = |ran: &crate::Ran| ran.err.is_empty() && ran.out.is_empty();
    let status =
        ran.filter(|ran| ran.status == Status::Done || !is_silent(ran)).map(|ran| ran.status);
    if status.is_none() {
        let Damaged { path, text, .. } = sources;
        println!("=== seed {seed}: isel {}, with {} as:\n{text}", args.join(" "), path.display());
    }
    status
}

fn assert_survives(mut cases: Vec<Case>) {
    cases.retain(|case| !case.files.is_empty());
    let range = std::env::var("MUTATIONS").unwrap_or("0..400".to_owned());
    let (first, end) = range.split_once("..").expect("MUTATIONS is FIRST..END");
    let ending = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        try_damaged(random.choice(&cases).unwrap(), seed, &mut random)
    };
    let endings: Vec<_> = (first.parse().unwrap()..end.parse().unwrap()).map(ending).collect();
    let count = |ending| endings.iter().filter(|&&other| other == ending).count();
    assert_eq!(count(None), 0);
    for status in [Status::Done, Status::Failed] {
        assert!(count(Some(status)) >= endings.len() / 20, "too few runs end as {status:?}");
    }
}

#[test]
fn damaged_listings_never_crash_a_command() {
    assert_survives(listing_cases());
}

#[test]
fn damaged_corpus_files_never_crash_a_command() {
    assert_survives(corpus_cases());
}
