//! Compiles each C++ listing of the book against LLVM's headers.
//!
//! A listing is some methods, with no class around them. So their classes are written here from the
//! listing's own definitions, with names for what TableGen would generate. Only LLVM's part is real.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use regex_lite::Regex;

use super::{Backend, output, program};
use crate::files;

const HEADERS: [&str; 10] = [
    "CodeGen/GlobalISel/GenericMachineInstrs.h",
    "CodeGen/GlobalISel/InstructionSelector.h",
    "CodeGen/GlobalISel/MIPatternMatch.h",
    "CodeGen/GlobalISel/MachineIRBuilder.h",
    "CodeGen/GlobalISel/Utils.h",
    "CodeGen/MachineFrameInfo.h",
    "CodeGen/RegisterBankInfo.h",
    "CodeGen/SelectionDAGISel.h",
    "CodeGen/TargetInstrInfo.h",
    "CodeGen/TargetLowering.h",
];

/// Each class that a listing may add methods to, its base, and the members that a backend's would have.
const CLASSES: [(&str, &str, &str); 3] = [
    (
        "ToyDAGToDAGISel",
        "SelectionDAGISel",
        "const ToySubtarget *Subtarget; void SelectCode(SDNode *);",
    ),
    ("ToyTargetLowering", "TargetLowering", "const ToySubtarget *Subtarget;"),
    (
        "ToyInstructionSelector",
        "InstructionSelector",
        "MachineRegisterInfo *MRI; const TargetInstrInfo &TII; const TargetRegisterInfo &TRI; const RegisterBankInfo &RBI; \
         bool selectImpl(MachineInstr &, CodeGenCoverage &) const;",
    ),
];

/// The first group of each match.
fn names<'t>(pattern: &str, text: &'t str) -> BTreeSet<&'t str> {
    let pattern = Regex::new(pattern).expect("it is valid");
    pattern.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str())).collect()
}

/// What must come before `listing`. `shared` has more methods, which it may call.
fn declarations(listing: &str, shared: &str) -> String {
    // The casebook's smallest target has another name.
    if listing.contains("MiniDAGToDAGISel") {
        return declarations(&listing.replace("Mini", "Toy"), "").replace("Toy", "Mini");
    }
    let mut text = String::from("using namespace llvm;\nnamespace Toy {\n");
    for (number, name) in (1000..).zip(names(r"\bToy::(\w+)", listing)) {
        text += &match name.ends_with("RegClass") {
            true => format!("extern const TargetRegisterClass {name};\n"),
            false => format!("enum {{ {name} = {number} }};\n"),
        };
    }
    text += "}\n";
    for space in ["RISCVISD", "ToyISD"]
        .into_iter()
        .filter(|it| !listing.contains(&format!("namespace {it}")))
    {
        let nodes: Vec<_> = names(&format!(r"\b{space}::(\w+)"), listing).into_iter().collect();
        text += &format!(
            "namespace {space} {{ enum {{ First = ISD::BUILTIN_OP_END, {} }}; }}\n",
            nodes.join(", ")
        );
    }
    let features = names(r"(?:Subtarget->|STI\.)((?:has|is)[A-Z0-9]\w*)\(\)", listing);
    let getters: String = features.iter().map(|it| format!("bool {it}() const; ")).collect();
    text += &format!("struct ToySubtarget : TargetSubtargetInfo {{ {getters}}};\n");

    let definition = Regex::new(
        r"(?m)^((?:template.*\n)?(?:[A-Za-z][\w:<>*& ]*\n?)??)\b(Toy\w+)::(\w+)(\([^{;]*?\)(?: const)?)\s*[{:]",
    );
    let definition = definition.expect("it is valid");
    for (class, base, members) in CLASSES {
        // The listing's own comes last, and so wins.
        let found = definition.captures_iter(shared).chain(definition.captures_iter(listing));
        let methods: BTreeMap<_, _> = found
            .filter(|it| it[2] == *class)
            .map(|it| (it[3].to_owned(), format!("{} {}{};\n", &it[1], &it[3], &it[4])))
            .collect();
        text += &format!(
            "struct {class} : {base} {{\n{members}\n{}}};\n",
            methods.into_values().collect::<String>()
        );
    }
    text
}

pub struct Compiler<'b> {
    backend: &'b Backend,
    /// LLVM's headers, compiled once for all the listings.
    headers: PathBuf,
    shared: String,
}

impl<'b> Compiler<'b> {
    pub fn new(backend: &'b Backend) -> Result<Self> {
        let sources = files::below(&backend.listings).into_iter().filter(|it| it.ends_with(".cpp"));
        let shared =
            sources.map(|it| files::read(&backend.listings.join(it))).collect::<Result<_>>()?;
        let (source, headers) = (backend.out.join("llvm.h"), backend.out.join("llvm.pch"));
        files::write(&source, HEADERS.map(|it| format!("#include \"llvm/{it}\"\n")).concat())?;
        let compiler = Self { backend, headers, shared };
        output(
            compiler
                .clang()?
                .args(["-x", "c++-header"])
                .arg(source)
                .arg("-o")
                .arg(&compiler.headers),
        )?;
        Ok(compiler)
    }

    fn clang(&self) -> Result<Command> {
        let mut clang = program(&["clang++-19", "clang++"], "clang-19")?;
        clang.args(["-std=c++17", "-w", "-isystem"]).arg(self.backend.llvm.join("include"));
        Ok(clang)
    }

    pub fn check(&self, listing: &Path) -> Result<()> {
        let before = tempfile::NamedTempFile::new()?;
        files::write(before.path(), declarations(&files::read(listing)?, &self.shared))?;
        let mut clang = self.clang()?;
        clang
            .arg("-fsyntax-only")
            .arg("-include-pch")
            .arg(&self.headers)
            .arg("-include")
            .arg(before.path());
        output(clang.arg(listing)).map(drop)
    }
}
