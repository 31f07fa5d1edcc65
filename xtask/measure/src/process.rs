//! Running a program for its output, or for what it costs.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn output(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}

/// The first error in what a tool printed, or else its first line.
pub fn complaint(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let line = text.lines().find(|line| line.contains("error") || line.contains("panicked"));
    line.or(text.lines().find(|line| !line.is_empty())).unwrap_or("no message").to_owned()
}

/// Runs a program that must succeed, and keeps what it prints in `path`.
pub fn into_file(command: &mut Command, path: &Path) -> Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let ran = output(command.stdout(file))?;
    ensure!(ran.status.success(), "{}: {}", ran.status, complaint(&ran.stderr));
    Ok(())
}

/// What one run cost.
#[derive(Clone, Debug)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub stderr: String,
}

/// Runs a program that must succeed, and throws its output away.
pub fn cost(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child =
        child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut stderr = Vec::new();
    child.stderr.take().context("no pipe")?.read_to_end(&mut stderr)?;
    let (succeeded, peak_bytes) = wait(child)?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(succeeded, "{command:?} failed: {}", complaint(&stderr));
    Ok(Cost { seconds, peak_bytes, stderr: String::from_utf8_lossy(&stderr).into_owned() })
}

/// Whether the child succeeded, and its peak resident memory.
#[cfg(unix)]
fn wait(child: Child) -> Result<(bool, u64)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and `wait4` only writes through the two pointers.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage), usage)
    };
    ensure!(waited > 0, std::io::Error::last_os_error());
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((status == 0, usage.ru_maxrss as u64 * unit))
}

#[cfg(not(unix))]
fn wait(_: Child) -> Result<(bool, u64)> {
    anyhow::bail!("peak memory can be measured only on Unix")
}
