//! A Rust program of the reader's, compiled by `rustc` alone and run with a limit on its time.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::files;

/// Far more than the book's selector takes for the most blocks that can be asked for.
const LIMIT: Duration = Duration::from_secs(60);

pub struct Program {
    folder: TempDir,
}

impl Program {
    pub fn compile(main: &Path) -> Result<Self> {
        let program = Self { folder: tempfile::tempdir()? };
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        // An early step has no use yet for all that its modules hold.
        rustc.args(["--edition", "2024", "--crate-name", "munch", "-A", "dead_code", "-o"]);
        rustc.arg(program.executable()).arg(main.file_name().context("it is no file")?);
        let compiled = rustc.current_dir(main.with_file_name(".")).output();
        let compiled = compiled.context("cannot run rustc")?;
        let said = String::from_utf8_lossy(&compiled.stderr);
        ensure!(compiled.status.success(), "it does not compile\n{said}");
        Ok(program)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn executable(&self) -> PathBuf {
        self.file("munch").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// What it prints. Its arguments are `names`, and a file that holds `dump`, if there is one.
    pub fn run(&self, records: &str, dump: &str, names: &[&String]) -> Result<String> {
        files::write(&self.file("records"), records)?;
        files::write(&self.file("blocks.dag"), dump)?;
        let mut child = Command::new(self.executable())
            .args(names)
            .args((!dump.is_empty()).then(|| self.file("blocks.dag")))
            .env_remove("RUST_BACKTRACE")
            .stdin(File::open(self.file("records"))?)
            .stdout(File::create(self.file("out"))?)
            .stderr(File::create(self.file("err"))?)
            .spawn()?;
        let started = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if started.elapsed() > LIMIT {
                child.kill()?;
                child.wait()?;
                bail!("it had not finished after {} seconds", LIMIT.as_secs());
            }
            std::thread::sleep(Duration::from_millis(10));
        };
        let (out, err) = (files::read(&self.file("out"))?, files::read(&self.file("err"))?);
        ensure!(status.success(), "the program panicked or crashed ({status})\n{}", err.trim());
        anstream::eprint!("{err}");
        Ok(out)
    }
}
