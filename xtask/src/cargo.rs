//! The tasks that are cargo's to do.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anstream::println;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask_oracle::tools;

use crate::files;
use crate::llvm::{Installed, KNOWN_VERSIONS};
use crate::report::Tally;

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` describes this package in the environment. A build script that watches such a
    // variable would be run again whenever cargo is next called without it.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

/// The command that builds and runs one of the workspace's binaries. Its arguments come next.
pub fn run(package: &str) -> Command {
    let mut command = cargo();
    command.args(["run", "--package", package, "--"]);
    command
}

/// Runs a build, and gives the last path that cargo's messages have at this JSON pointer.
fn artifact(build: &mut Command, name: &str, pointer: &str) -> Result<PathBuf> {
    let output = build
        .args(["--message-format", "json-render-diagnostics"])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "{name} did not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let built =
        messages.flatten().filter_map(|said| said.pointer(pointer)?.as_str().map(PathBuf::from));
    built.last().with_context(|| format!("cargo did not say where it put {name}"))
}

/// Builds `isel-web` for the browser, and says where the wasm is.
pub fn build_wasm(root: &Path, target: &str) -> Result<PathBuf> {
    let mut build = cargo();
    build
        .args(["rustc", "--package", "isel-web", "--crate-type", "cdylib", "--profile", "web"])
        .args(["--target", target])
        .current_dir(root);
    artifact(&mut build, "isel-web", "/filenames/0")
}

/// Builds the command `isel`, and says where it is.
pub fn build_isel() -> Result<PathBuf> {
    let mut build = cargo();
    // With this package, the crates below have the features that they were already built with.
    build.args(["build", "--package", "isel", "--package", "xtask", "--bin", "isel"]);
    artifact(&mut build, "isel", "/executable")
}

pub fn measure(task: &str, arguments: &[String]) -> Result<bool> {
    Ok(run("xtask-measure")
        .arg(task)
        .args(arguments)
        .status()
        .context("cannot run cargo")?
        .success())
}

/// Runs the crates' tests and the book's doctests, and adds them to the tally.
pub fn test(
    root: &Path,
    filter: Option<&str>,
    installed: &Installed,
    require_tools: bool,
    tally: &mut Tally,
) -> Result<()> {
    let skips = tempfile::NamedTempFile::new()?;
    let mut command = cargo();
    for version in KNOWN_VERSIONS {
        command.env_remove(tools::variable(version));
    }
    let mut child = command
        .args(["test", "--workspace", "--exclude", "xtask-site", "--exclude", "mdbook"])
        .args(["--no-fail-fast", "--", "--quiet"])
        .args(filter)
        .envs(installed.variables())
        .env(tools::SKIPPED, skips.path())
        .envs(require_tools.then_some((tools::REQUIRE, "1")))
        .current_dir(root)
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run cargo")?;
    let failed_before = tally.failed;
    for line in BufReader::new(child.stdout.take().expect("it is piped")).lines() {
        let line = line?;
        println!("{line}");
        if line.starts_with("test result:") {
            let count = |word| line.split(word).next()?.rsplit(' ').next()?.parse::<usize>().ok();
            tally.passed += count(" passed").unwrap_or(0);
            tally.failed += count(" failed").unwrap_or(0);
        }
    }
    // Tests that do not compile, or that crash, print no result.
    if !child.wait()?.success() && tally.failed == failed_before {
        tally.count(false);
    }
    // The test runner took these for passes.
    let skipped = files::read(skips.path())?.lines().collect::<BTreeSet<_>>().len();
    tally.passed = tally.passed.saturating_sub(skipped);
    tally.skipped += skipped;
    Ok(())
}
