//! Builds `toy/` with `llvm-tblgen` and a C++ compiler, doing again only what an edit touches.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::eprintln;
use anyhow::{Context, Result};
use rayon::prelude::*;
use xtask_oracle::tools::variable;

use super::{output, program};
use crate::files;
use crate::llvm::Installed;

/// Each of TableGen's generators, and the file that it writes.
const GENERATED: [(&str, &str); 5] = [
    ("-gen-register-info", "ToyGenRegisterInfo.inc"),
    ("-gen-instr-info", "ToyGenInstrInfo.inc"),
    ("-gen-subtarget", "ToyGenSubtargetInfo.inc"),
    ("-gen-callingconv", "ToyGenCallingConv.inc"),
    ("-gen-dag-isel", "ToyGenDAGISel.inc"),
];

/// A backend that has been built.
pub struct Backend {
    /// The folder `toy`.
    pub source: PathBuf,
    /// The folder of the book's listings that it includes.
    pub listings: PathBuf,
    /// The folder that holds LLVM's `bin` and `include`.
    pub llvm: PathBuf,
    /// Where it is built.
    pub out: PathBuf,
}

impl Backend {
    pub fn build(root: &Path) -> Result<Backend> {
        let llvm =
            Installed::find(root)?.get(21).map(|it| it.prefix.clone()).with_context(|| {
                format!(
                    "Toy needs LLVM 21, with its headers and tools. Install them:\n  \
                 micromamba create -p DIR -c conda-forge llvmdev=21.1.8 llvm-tools=21.1.8\n\
                 and set {} to DIR/bin/llvm-tblgen",
                    variable(21)
                )
            })?;
        let (source, listings) = (root.join("toy"), root.join("listings/shared/toy"));
        Self::make(Backend { source, listings, llvm, out: root.join("target/toy") })
    }

    /// Builds other sources in the same way.
    pub fn variant(&self, source: PathBuf, out: PathBuf) -> Result<Backend> {
        Self::make(Backend {
            source,
            out,
            listings: self.listings.clone(),
            llvm: self.llvm.clone(),
        })
    }

    fn make(backend: Backend) -> Result<Backend> {
        GENERATED.par_iter().try_for_each(|(generator, name)| backend.generate(generator, name))?;

        let mut sources = files::below(&backend.source);
        sources.retain(|name| name.ends_with(".cpp"));
        let objects: Vec<_> =
            sources.par_iter().map(|it| backend.compile(it)).collect::<Result<_>>()?;
        // It needs no library of LLVM's: `llc` has loaded that by the time that it loads this.
        // Another run may be using the old one, so the new one is moved over it whole.
        let linked = tempfile::NamedTempFile::new_in(&backend.out)?;
        output(compiler()?.arg("-shared").args(objects).arg("-o").arg(linked.path()))?;
        linked.persist(backend.out.join("toy.so"))?;
        Ok(backend)
    }

    /// One of LLVM's programs.
    pub fn tool(&self, name: &str) -> Command {
        Command::new(self.llvm.join("bin").join(name))
    }

    pub fn llc(&self) -> Command {
        let mut llc = self.tool("llc");
        llc.arg("-load").arg(self.out.join("toy.so")).args(["-march=toy", "-mtriple=riscv32"]);
        llc
    }

    fn generate(&self, generator: &str, name: &str) -> Result<()> {
        let mut tblgen = self.tool("llvm-tblgen");
        tblgen.arg(generator).arg(self.source.join("Toy.td"));
        for folder in [&self.source, &self.listings, &self.llvm.join("include")] {
            tblgen.arg("-I").arg(folder);
        }
        self.update(&self.out.join(name), "Toy.td", tblgen)
    }

    /// Has `command` make `product` from `source`, unless it has done so and neither has changed since.
    fn update(&self, product: &Path, source: &str, mut command: Command) -> Result<()> {
        let (stamp, mut hasher) = (product.with_extension("stamp"), DefaultHasher::new());
        format!("{:?}", command.arg("-o").arg(product)).hash(&mut hasher);
        self.fingerprint(source, &mut Vec::new(), &mut hasher);
        let fingerprint = hasher.finish().to_string();
        if !product.exists() || files::read(&stamp).ok() != Some(fingerprint.clone()) {
            eprintln!("Making {}", product.file_name().unwrap_or_default().display());
            files::write(&stamp, "")?;
            output(&mut command)?;
            files::write(&stamp, fingerprint)?;
        }
        Ok(())
    }

    /// Hashes a file, and all that it includes but LLVM's headers.
    fn fingerprint(&self, name: &str, seen: &mut Vec<String>, hasher: &mut DefaultHasher) {
        let folders = [&self.source, &self.out, &self.listings];
        let text =
            folders.iter().find_map(|it| files::read(&it.join(name)).ok()).unwrap_or_default();
        text.hash(hasher);
        let rests = text.lines().filter_map(|it| Some(it.split_once("include")?.1));
        for included in rests.filter_map(|it| it.split('"').nth(1)) {
            if !seen.iter().any(|it| it == included) {
                seen.push(included.to_owned());
                self.fingerprint(included, seen, hasher);
            }
        }
    }

    /// Gives the object file.
    fn compile(&self, name: &str) -> Result<PathBuf> {
        let object = self.out.join(name).with_extension("o");
        let mut command = compiler()?;
        command
            .args(["-std=c++17", "-O0", "-fPIC", "-fno-exceptions", "-DNDEBUG", "-isystem"])
            .arg(self.llvm.join("include"));
        command.arg("-I").arg(&self.out).arg("-I").arg(&self.listings);
        command.arg("-c").arg(self.source.join(name));
        self.update(&object, name, command)?;
        Ok(object)
    }
}

fn compiler() -> Result<Command> {
    program(&["clang++-19", "clang++", "g++"], "clang-19")
}
