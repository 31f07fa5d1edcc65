//! Finding the programs and the sources to measure with.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::backends::Backend;

/// The options that both tasks share.
#[derive(clap::Args)]
pub struct Options {
    /// A checkout of LLVM 21: llvm-project, or its `llvm` folder
    #[arg(long, value_name = "DIR")]
    llvm_src: PathBuf,
    /// Measure this binary, instead of building the release one
    #[arg(long, value_name = "PATH")]
    isel: Option<PathBuf>,
    /// LLVM 21's llvm-tblgen [default: $LLVM_TBLGEN_21, or the one on PATH]
    #[arg(long, value_name = "PATH")]
    llvm_tblgen: Option<PathBuf>,
}

pub struct Tools {
    /// The folder that holds `lib/Target` and `include`.
    llvm: PathBuf,
    isel: PathBuf,
    tblgen: Option<PathBuf>,
    scratch: tempfile::TempDir,
}

/// The project's top folder.
pub fn project() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

impl Tools {
    pub fn find(options: &Options) -> Result<Tools> {
        let folders = [options.llvm_src.join("llvm"), options.llvm_src.clone()];
        let llvm = folders.iter().find(|folder| folder.join("lib/Target").is_dir());
        let llvm = llvm
            .with_context(|| format!("{} holds no llvm/lib/Target", options.llvm_src.display()))?;
        let isel = match &options.isel {
            Some(path) => {
                path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?
            }
            None => build_isel()?,
        };
        let tblgen = find_tblgen(options.llvm_tblgen.as_deref())?;
        Ok(Tools { llvm: llvm.canonicalize()?, isel, tblgen, scratch: tempfile::tempdir()? })
    }

    pub fn isel(&self, command: &str) -> Command {
        let mut isel = Command::new(&self.isel);
        isel.arg(command).env("NO_COLOR", "1");
        isel
    }

    /// A program of LLVM 21's: `llvm-tblgen`, or another from the same folder.
    pub fn llvm(&self, program: &str) -> Result<Command> {
        let tblgen = self.tblgen.as_ref().context(
            "cannot find LLVM 21's llvm-tblgen: pass --llvm-tblgen, or set LLVM_TBLGEN_21",
        )?;
        Ok(Command::new(if program == "llvm-tblgen" {
            tblgen.clone()
        } else {
            tblgen.with_file_name(program)
        }))
    }

    pub fn checkout(&self) -> &Path {
        &self.llvm
    }

    pub fn include_folder(&self) -> PathBuf {
        self.llvm.join("include")
    }

    /// The arguments that make either tool read `backend`.
    pub fn backend_args(&self, backend: Backend<'_>) -> [OsString; 5] {
        let targets = self.llvm.join("lib/Target");
        let (file, folder) = (targets.join(backend.0), targets.join(backend.folder()));
        [file.into(), "-I".into(), folder.into(), "-I".into(), self.include_folder().into()]
    }

    /// A path for a file that is deleted when the task ends.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

fn build_isel() -> Result<PathBuf> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "-p", "isel", "--bin", "isel"]);
    cargo.arg("--message-format=json-render-diagnostics").current_dir(project());
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "isel did not build");
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let executables =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    executables.last().context("cargo did not say where it put isel")
}

fn find_tblgen(given: Option<&Path>) -> Result<Option<PathBuf>> {
    let is_21 = |path: &Path| {
        let output = Command::new(path).arg("--version").output();
        output.is_ok_and(|output| {
            String::from_utf8_lossy(&output.stdout).contains("LLVM version 21.")
        })
    };
    if let Some(path) =
        given.map(PathBuf::from).or(std::env::var_os("LLVM_TBLGEN_21").map(PathBuf::from))
    {
        ensure!(is_21(&path), "{} is not LLVM 21's llvm-tblgen", path.display());
        return Ok(Some(path.canonicalize().unwrap_or(path)));
    }
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let mut paths = folders
        .iter()
        .flat_map(|folder| ["llvm-tblgen-21", "llvm-tblgen"].map(|name| folder.join(name)));
    Ok(paths.find(|path| is_21(path)).and_then(|path| path.canonicalize().ok()))
}
