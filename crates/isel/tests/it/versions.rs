//! `isel` with the headers of each LLVM, against that version's own `llvm-tblgen`.
//!
//! Each case of `tests/versions` is a line `== code generator`, and then TableGen. The generator
//! says whether it is wrong. If so, `isel check` must fail with that code, and otherwise pass.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use isel::{Disk, Status};
use xtask_oracle::{overlap, tools};

use crate::check::root;
use crate::run;

/// Listings that every version from 13 on accepts.
const LISTINGS: &[&str] = &[
    "06-instructions/register-operand/register-operand.td",
    "07-nodes/commutative/commutative.td",
    "14-results/pairs/pairs.td",
    "15-rank/ties/ties.td",
    "15-rank/variants/variants.td",
    "16-records-to-patterns/displaced/displaced.td",
    "reference/forms/forms.td",
    "spec/intr-kinds/intr-kinds.td",
    "spec/rank-counts/rank-counts.td",
    "spec/subreg-others/subreg-others.td",
    "spec/xform-where/xform-where.td",
];

/// One version, and a folder to work in.
struct Llvm {
    tblgen: PathBuf,
    folder: PathBuf,
    flags: Vec<String>,
}

impl Llvm {
    fn find(version: u32, test: &str) -> Option<Self> {
        let (tblgen, headers) = (tools::tblgen(version)?, tools::headers(version)?);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{version}"));
        // The intrinsics of LLVM's own backends take most of the time, so empty files hide them.
        fs::create_dir_all(folder.join("short/llvm/IR")).unwrap();
        let text = fs::read_to_string(headers.join("llvm/IR/Intrinsics.td")).unwrap();
        for name in text.split('"').filter(|name| name.starts_with("llvm/IR/Intrinsics")) {
            fs::write(folder.join("short").join(name), "").unwrap();
        }
        fs::write(folder.join("base.td"), include_str!("../versions/base.td")).unwrap();
        let folders = [folder.join("short"), headers, root().join("listings/shared/toy")];
        let flags = folders.iter().map(|folder| format!("-I{}", folder.display()));
        let flags = flags.chain([format!("-DLLVM{version}")]).collect();
        Some(Self { tblgen, folder, flags })
    }

    /// What it prints, if it accepts `file`.
    fn tblgen(&self, action: &str, file: &str) -> Option<String> {
        let mut command = Command::new(&self.tblgen);
        command.args([action, file]).args(&self.flags).current_dir(&self.folder);
        let output = command.env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn isel(&self, args: &[&str]) -> crate::Ran {
        let flags = self.flags.iter().map(String::as_str);
        run(&Disk::at(&self.folder), &args.iter().copied().chain(flags).collect::<Vec<_>>())
    }

    /// How `isel`'s patterns differ from those of `table`, or stand in another order.
    fn difference(&self, file: &str, table: &str) -> Option<String> {
        let ran = self.isel(&["patterns", file, "--format", "llvm"]);
        let (ours, theirs) = (overlap::pairs(&ran.out), overlap::pairs(table));
        let (mut our_set, mut their_set) = (ours.clone(), theirs.clone());
        our_set.sort_unstable();
        their_set.sort_unstable();
        // The table has a `ComplexPattern` at the root once for each of its opcodes.
        our_set.dedup();
        their_set.dedup();
        if ran.status != Status::Done || our_set != their_set {
            return Some(format!("{}isel has {our_set:#?}\nLLVM has {their_set:#?}", ran.err));
        }
        if ours == theirs {
            return None;
        }
        let opcodes = overlap::opcodes(self.tblgen("-print-records", file)?.as_bytes()).unwrap();
        let inversions = overlap::inversions(&ours, &theirs, &opcodes).unwrap();
        inversions.first().map(|pair| format!("these are in the other order: {pair:#?}"))
    }

    /// The cases on which the two disagree.
    fn disagreements(&self, cases: &str) -> String {
        let mut wrong = String::new();
        for case in cases.split("== ").skip(1) {
            let (heading, text) = case.split_once('\n').unwrap();
            let (code, generator) = heading.split_once(' ').unwrap();
            fs::write(self.folder.join("case.td"), format!("include \"base.td\"\n{text}")).unwrap();
            let ran = self.isel(&["check", "case.td"]);
            let fault = match self.tblgen(&format!("-gen-{generator}"), "case.td") {
                None if ran.err.contains(&format!("error[{code}]")) => None,
                None => Some(format!("LLVM rejects it\n{}", ran.err)),
                Some(_) if ran.status != Status::Done => Some(ran.err),
                Some(table) if generator == "dag-isel" => self.difference("case.td", &table),
                Some(_) => None,
            };
            wrong.extend(fault.map(|fault| format!("== {case}{fault}\n")));
        }
        wrong
    }
}

fn patterns_agree(version: u32) {
    let Some(llvm) = Llvm::find(version, "patterns") else { return };
    let mut wrong = llvm.disagreements(include_str!("../versions/patterns.txt"));
    for name in LISTINGS {
        let file = root().join("listings").join(name).display().to_string();
        let table = llvm.tblgen("-gen-dag-isel", &file).unwrap_or_else(|| panic!("{name}"));
        wrong.extend(llvm.difference(&file, &table).map(|fault| format!("{name}: {fault}\n")));
    }
    assert!(wrong.is_empty(), "{wrong}");

    // Once with nothing hidden: the headers themselves must give no warning.
    let whole = Llvm { flags: llvm.flags[1..].to_vec(), ..llvm };
    let ran = whole.isel(&["check", "base.td"]);
    assert!(ran.status == Status::Done && !ran.err.contains("warning["), "{}", ran.err);
}

fn generators_agree(version: u32) {
    let Some(llvm) = Llvm::find(version, "generators") else { return };
    let wrong = llvm.disagreements(include_str!("../versions/generators.txt"));
    assert!(wrong.is_empty(), "{wrong}");
}

macro_rules! tests {
    ($($name:ident: $test:expr,)*) => {$(
        #[test]
        fn $name() {
            $test;
        }
    )*};
}

tests! {
    patterns_are_those_of_llvm_13: patterns_agree(13),
    patterns_are_those_of_llvm_14: patterns_agree(14),
    patterns_are_those_of_llvm_15: patterns_agree(15),
    patterns_are_those_of_llvm_16: patterns_agree(16),
    other_generators_agree_in_llvm_16: generators_agree(16),
    other_generators_agree_in_llvm_21: generators_agree(21),
    other_generators_agree_in_llvm_22: generators_agree(22),
}
