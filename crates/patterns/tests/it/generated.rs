//! Random patterns: properties that always hold, and the same answers as `llvm-tblgen`.
//!
//! `PATTERNS=0..200` chooses other seeds. LLVM is found through `LLVM_TBLGEN_19`, `_21` and `_22`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use xtask_oracle::{overlap, tools};

use crate::{MACHINE, backend, built_whole};

const OPERATORS: &[(&str, usize)] = &[
    ("add", 2),
    ("add", 2),
    ("sub", 2),
    ("and", 2),
    ("mul", 2),
    ("shl", 2),
    ("plus", 2),
    ("apart", 2),
    ("fadd", 2),
    ("seteq", 2),
    ("extractelt", 2),
    ("concat_vectors", 2),
    ("twice", 1),
    ("not", 1),
    ("zext", 1),
    ("trunc", 1),
    ("bitconvert", 1),
    ("load", 1),
    ("sint_to_fp", 1),
    ("fpextend", 1),
    ("select", 3),
];
const TYPES: &[&str] = &["i32", "i32", "i32", "Word", "i64", "i16", "f32", "f64", "v4i32", "v2i32"];
const CLASSES: &[&str] = &["R", "R", "W", "N", "F", "V", "imm", "small", "addr"];
const RESULTS: &[&str] = &["ANY", "ANY", "ANY", "ANY", "TO_R", "TO_W", "TO_V", "TO_F"];

/// Pairs of patterns for one node, which each part of the rank puts in order. Random patterns seldom
/// tie so far. But for the last pair, the better one is written second.
const TIES: &str = "
let mayLoad = false, mayStore = false, hasSideEffects = false in {
  let CodeSize = 4 in def LONG : Inst<(outs R:$d), (ins R:$a)>;
  let CodeSize = 2 in def SHORT : Inst<(outs R:$d), (ins R:$a)>;
  let usesCustomInserter = true in def INSERTED : Inst<(outs R:$d), (ins R:$a)>;
}
def : Pat<(i32 (abs R:$a)), (TO_R $a)>;
let AddedComplexity = 1 in def : Pat<(i32 (abs R:$a)), (LONG $a)>;
def : Pat<(i32 (ctpop R:$a)), (TO_R (TO_R $a))>;
def : Pat<(i32 (ctpop R:$a)), (LONG $a)>;
def : Pat<(i32 (ctlz R:$a)), (INSERTED $a)>;
def : Pat<(i32 (ctlz R:$a)), (LONG (LONG $a))>;
def : Pat<(i32 (cttz R:$a)), (LONG $a)>;
def : Pat<(i32 (cttz R:$a)), (SHORT $a)>;
def : Pat<(i32 (bswap R:$a)), (LONG (SHORT $a))>;
def : Pat<(i32 (bswap R:$a)), (SHORT (LONG $a))>;
";

struct Generator {
    random: TestRng,
    /// The named leaves of the pattern that is being made.
    leaves: Vec<String>,
}

impl Generator {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.random.random_range(0..all.len())]
    }

    /// A tree that leans towards the type `ty`, so that a fair share of them make sense.
    fn tree(&mut self, ty: &str, depth: usize) -> String {
        let ty = if self.random.random_bool(0.12) { self.pick(TYPES) } else { ty };
        if depth > 0 {
            let (operator, count) = self.pick(OPERATORS);
            let operands = (0..count).map(|_| {
                let depth = self.random.random_range(0..depth);
                self.tree(ty, depth)
            });
            let node = format!("({operator} {})", operands.collect::<Vec<_>>().join(", "));
            return if self.random.random_bool(0.5) { format!("({ty} {node})") } else { node };
        }
        let head = match self.random.random_range(0..10) {
            0 => return format!("({ty} {})", self.pick(&[1, -1, 255, 70000])),
            1 if !self.leaves.is_empty() => return self.leaves[0].clone(),
            2..=4 => self.pick(CLASSES),
            _ => ty,
        };
        self.leaves.push(format!("{head}:$v{}", self.leaves.len()));
        self.leaves[self.leaves.len() - 1].clone()
    }

    fn pattern(&mut self) -> String {
        self.leaves.clear();
        let (ty, depth) = (self.pick(TYPES), self.pick(&[1, 2, 2, 3]));
        let source = self.tree(ty, depth);
        let prefix =
            self.pick(&["", "", "let Predicates = [HasExtra] in ", "let AddedComplexity = 3 in "]);
        format!(
            "{prefix}def : Pat<{source}, ({} {})>;\n",
            self.pick(RESULTS),
            self.leaves.join(", ")
        )
    }
}

/// For each seed, the lines that are accepted after `start` and those that are not.
fn samples(
    default: &str,
    start: &str,
    include: &[PathBuf],
) -> impl Iterator<Item = (Vec<String>, Vec<String>)> {
    let range = std::env::var("PATTERNS").unwrap_or(default.to_owned());
    let (from, to) = range.split_once("..").expect("a range such as 0..200");
    (from.parse::<u64>().unwrap()..to.parse().unwrap()).map(move |seed| {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut generator = Generator { random, leaves: vec![] };
        let mut accepted: Vec<_> = (0..120).map(|_| generator.pattern()).collect();
        let mut rejected = Vec::new();
        while let Some(lines) = lines_with_errors(start, &accepted.concat(), include) {
            rejected.extend(lines.into_iter().rev().map(|line| accepted.remove(line)));
        }
        assert!(accepted.len() > 4 && rejected.len() > 4, "seed {seed} is one-sided");
        (accepted, rejected)
    })
}

fn lines_with_errors(start: &str, text: &str, include: &[PathBuf]) -> Option<BTreeSet<usize>> {
    built_whole(&format!("{start}{text}"), include, |built, map| {
        let lines = built.diagnostics.iter().map(|error| {
            let line = map.location(error.span()).unwrap().line;
            line.checked_sub(start.lines().count() + 1).expect("an error is at its own pattern")
        });
        Some(lines.collect()).filter(|_| built.backend.is_none())
    })
}

#[test]
fn every_pattern_is_typed_sorted_and_like_its_original() {
    for (accepted, _) in samples("0..4", MACHINE, &[]) {
        backend(&accepted.concat(), |backend| {
            assert!(backend.patterns().map(|pattern| pattern.rank()).is_sorted());
            for pattern in backend.patterns() {
                let mut nodes = pattern.source().walk().chain(pattern.result().walk());
                assert!(nodes.all(|node| (0..node.results()).all(|at| node.ty(at).is_some())));
                let parts = |pattern: isel_patterns::Pattern| {
                    let parts = pattern
                        .source()
                        .walk()
                        .map(|node| (node.span(), node.name().map(String::from)));
                    parts.filter(|(_, name)| name.is_some()).collect::<BTreeSet<_>>()
                };
                assert_eq!(parts(pattern), parts(pattern.original()), "{pattern:?}");
                assert_eq!(pattern.rank().complexity, pattern.original().rank().complexity);
            }
        });
    }
}

/// What LLVM writes for `action`, or `None` if it rejects the text.
fn llvm(tblgen: &Path, action: &str, include: &Path, text: &str) -> Option<String> {
    let mut child = Command::new(tblgen)
        .args([action, "-I"])
        .arg(include)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

/// The `Src` and `Dst` lines of the patterns in `text`, best first.
fn listed(text: &str, include: &[PathBuf]) -> String {
    built_whole(text, include, |built, _| {
        let backend = built.backend.unwrap_or_else(|| panic!("{:?}", built.diagnostics));
        let pairs = isel_matcher::listed_patterns(&backend).into_iter().map(|it| {
            let (source, complexity, result) = (it.source(), it.rank().complexity, it.result());
            format!("Src: {source} - Complexity = {complexity}\nDst: {result}\n")
        });
        pairs.collect()
    })
}

#[test]
fn llvm_gives_the_same_patterns_in_the_same_order_and_rejects_the_same() {
    for version in [19, 21, 22] {
        let Some(tblgen) = tools::tblgen(version) else { continue };
        let include = [tools::headers(version).unwrap()];
        let start = format!("#define LLVM{version}\n{MACHINE}{TIES}");
        let ask = |action, text: &str| llvm(&tblgen, action, &include[0], &(start.clone() + text));
        let opcodes = overlap::opcodes(ask("-print-records", "").unwrap().as_bytes()).unwrap();
        for (accepted, rejected) in samples("0..1", &start, &include) {
            let text = accepted.concat();
            let ours = listed(&format!("{start}{text}"), &include);
            let theirs = ask("-gen-dag-isel", &text)
                .unwrap_or_else(|| panic!("LLVM {version} rejects one of\n{text}"));
            let (ours, theirs) = (overlap::pairs(&ours), overlap::pairs(&theirs));

            let (our_set, their_set) = (BTreeSet::from_iter(&ours), BTreeSet::from_iter(&theirs));
            let differences: Vec<_> = (our_set.symmetric_difference(&their_set))
                .map(|pair| (our_set.contains(pair), pair))
                .collect();
            assert!(differences.is_empty(), "LLVM {version}: {differences:#?}");
            let inverted = overlap::inversions(&ours, &theirs, &opcodes).unwrap();
            assert!(inverted.is_empty(), "LLVM {version} tries them in this order: {inverted:#?}");

            for line in rejected.iter().step_by(rejected.len() / 2) {
                assert!(ask("-gen-dag-isel", line).is_none(), "LLVM {version} accepts {line}");
            }
        }
    }
}
