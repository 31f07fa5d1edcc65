//! Puts a TableGen file through both `isel` and real `llvm-tblgen`, and compares the two.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::Result;
use isel::Status;
use regex_lite::Regex;
use xtask_oracle::overlap::{self, Pair, pairs};

use super::Listing;
use super::command::{self, Command};
use super::in_process::Ran;
use crate::llvm::{Answer, Llvm};
use crate::report::Problem;

/// How much of a file can be compared.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// It includes nothing of LLVM's, so its records are its own.
    Records,
    /// It has no target, and the prelude's records are not LLVM's.
    Verdict,
    /// It defines a target.
    Patterns,
}

/// One TableGen file of a listing.
pub struct Subject<'a> {
    listing: &'a Listing,
    file: &'a str,
    depth: Depth,
    /// As printed. They say which opcode each node of a pattern stands for.
    records: OnceCell<String>,
}

impl<'a> Subject<'a> {
    pub fn new(listing: &'a Listing, file: &'a str) -> Self {
        let files = listing.with_includes(vec![file.to_owned()]);
        let has_target = files.values().flatten().flat_map(|text| text.lines()).any(defines_target);
        let depth = match files.keys().any(|name| name.starts_with("llvm/")) {
            false => Depth::Records,
            true if has_target => Depth::Patterns,
            true => Depth::Verdict,
        };
        Self { listing, file, depth, records: OnceCell::new() }
    }

    pub fn ask_isel(&self) -> Ran {
        match self.depth {
            Depth::Patterns => {
                command::isel(self.listing, "patterns", self.file, &["--format", "llvm"])
            }
            _ => command::isel(self.listing, "records", self.file, &[]),
        }
    }

    /// The command that gives LLVM's verdict.
    pub fn llvm_command(&self, version: u32) -> String {
        let action = match self.depth {
            Depth::Records => "",
            Depth::Verdict => "-null-backend ",
            Depth::Patterns => "-gen-dag-isel ",
        };
        format!("llvm-tblgen-{version} {action}{}", self.file)
    }

    pub fn ask_llvm(&self, llvm: &Llvm, version: u32) -> Result<Answer> {
        Command::parse(self.listing, &self.llvm_command(version))?.run_tool(llvm)
    }

    /// How the two disagree, if they do.
    pub fn disagreement(&self, ours: &Ran, theirs: &Answer, version: u32) -> Option<Problem> {
        let problem = |message| Problem::new(self.listing.path(self.file), message);
        let (what, our_text, their_text) = match (ours.status == Status::Done, theirs.accepted) {
            (true, false) => {
                return Some(problem(format!(
                    "isel accepts this, but LLVM {version} does not\n{}",
                    theirs.err
                )));
            }
            (false, true) => {
                return Some(problem(format!(
                    "LLVM {version} accepts this, but isel does not\n{}",
                    ours.err
                )));
            }
            (true, true) if self.depth == Depth::Records => {
                ("records", ours.out.clone(), theirs.out.clone())
            }
            (true, true) if self.depth == Depth::Patterns => {
                ("patterns", pair_set(&ours.out), pair_set(&theirs.out))
            }
            _ => return None,
        };
        if our_text != their_text {
            let problem = problem(format!("isel and LLVM {version} give different {what}"));
            return Some(problem.with_diff(("llvm-tblgen", &their_text), ("isel", &our_text)));
        }
        if self.depth != Depth::Patterns {
            return None;
        }
        let records = || command::isel(self.listing, "records", self.file, &[]).out;
        match inversion(&ours.out, &theirs.out, self.records.get_or_init(records)) {
            Ok(found) => found.map(|pair| {
                problem(format!("isel ranks two patterns otherwise than LLVM {version}\n{pair}"))
            }),
            Err(error) => Some(problem(error.to_string())),
        }
    }
}

/// Whether a line derives a record from `Target`.
fn defines_target(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or_default();
    let mut parents =
        code.split(':').skip(1).map(|rest| rest.trim_start().split([' ', ';', '{', '<']).next());
    parents.any(|parent| parent == Some("Target"))
}

/// A pattern without the numbers of anonymous records and of intrinsics. Those count what LLVM's
/// headers define, which is far more than the prelude does.
fn unnumbered((source, result): Pair<'_>) -> String {
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(anonymous_|\(intrinsic_\w+(?::\{[^}]*\})* )\d+").unwrap());
    let pair = format!("Src: {source}\nDst: {result}\n");
    let is_numbered = pair.contains("anonymous_") || pair.contains("(intrinsic_");
    if is_numbered { NUMBERED.replace_all(&pair, "${1}N").into_owned() } else { pair }
}

/// The patterns in a fixed order.
fn pair_set(text: &str) -> String {
    pairs(text).into_iter().map(unnumbered).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Two patterns that can match one node, and that LLVM's table has in the other order.
fn inversion(ours: &str, theirs: &str, records: &str) -> Result<Option<String>> {
    let ours = pairs(ours);
    // The numbers tell two intrinsics apart, so LLVM's patterns are given ours.
    let mut numbered = HashMap::<_, Vec<_>>::new();
    ours.iter().rev().for_each(|&pair| numbered.entry(unnumbered(pair)).or_default().push(pair));
    let renumber = |pair| numbered.get_mut(&unnumbered(pair))?.pop();
    let theirs: Vec<_> = pairs(theirs).into_iter().filter_map(renumber).collect();

    let opcodes = overlap::opcodes(records.as_bytes())?;
    Ok(overlap::inversions(&ours, &theirs, &opcodes)?.first().map(|(first, second)| {
        format!("LLVM tries {} → {}\n    before {} → {}", first.0, first.1, second.0, second.1)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_has_no_order_and_no_anonymous_numbers() {
        let ours = "Src: (a anonymous_7) - Complexity = 3\nDst: (A)\nSrc: (b) - Complexity = 3\nDst: (B)\n";
        let theirs = "  // Src: (b) - Complexity = 3\n  // Dst: (B)\n\
                      // Src: (a anonymous_8650) - Complexity = 3\n// Dst: (A)\n";
        assert_eq!(pair_set(ours), pair_set(theirs));
        assert_ne!(pair_set(ours), pair_set(&theirs.replace("= 3", "= 4")));
    }

    #[test]
    fn order_counts_between_patterns_for_one_node() {
        let records = "def add {\t// SDNode\n  string Opcode = \"ISD::ADD\";\n}\n";
        let pattern = |number, result| format!("Src: (add anonymous_{number})\nDst: ({result})\n");
        let ours = pattern(1, "A") + &pattern(1, "B");
        let against = |a, b| inversion(&ours, &(pattern(9, a) + &pattern(9, b)), records).unwrap();
        assert_eq!(against("A", "B"), None);
        assert!(against("B", "A").unwrap().starts_with("LLVM tries (add anonymous_1) → (B)"));
    }

    #[test]
    fn the_number_of_an_intrinsic_does_not_count_but_its_operands_do() {
        let pattern = |id, operand| {
            pair_set(&format!("Src: (intrinsic_wo_chain:{{ *:[i32] }} {id}, {operand})\nDst: (A)"))
        };
        assert_eq!(pattern(3, 1), pattern(12049, 1));
        assert_ne!(pattern(3, 1), pattern(3, 2));
    }
}
