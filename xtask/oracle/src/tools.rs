//! The programs that a test needs and that a reader may not have.
//!
//! Rust's test runner knows of no skip, and hides what a passing test prints. So asking here for a
//! tool that is absent says so on the real standard error, and tells `cargo xtask test`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The variable that makes every skip a failure.
pub const REQUIRE: &str = "XTASK_REQUIRE_TOOLS";
/// The variable that names a file, to which each skip adds a line that stands for its test.
pub const SKIPPED: &str = "XTASK_SKIPPED";

/// The variable that names the `llvm-tblgen` of LLVM `version`.
pub fn variable(version: u32) -> String {
    format!("LLVM_TBLGEN_{version}")
}

/// The `llvm-tblgen` of LLVM `version`. The other tools lie beside it.
pub fn tblgen(version: u32) -> Option<PathBuf> {
    let variable = variable(version);
    let Some(path) = std::env::var_os(&variable) else {
        skip(&format!("{variable} is not set"));
        return None;
    };
    Some(Path::new(&path).canonicalize().unwrap_or_else(|error| panic!("{variable}: {error}")))
}

/// The `include` folder of LLVM `version`.
pub fn headers(version: u32) -> Option<PathBuf> {
    Some(tblgen(version)?.ancestors().nth(2).expect("it is in a `bin` folder").join("include"))
}

/// Whether `program` is on the `PATH`.
pub fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        skip(&format!("{program} is not installed"));
    }
    found
}

fn skip(why: &str) {
    assert!(std::env::var_os(REQUIRE).is_none(), "{why}, and no test may be skipped");
    // The runner names each thread after its test.
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    // Each line is one write, so that those of other threads do not cut into it.
    let said = format!("skipped: {test}: {why}\n");
    std::io::stderr().write_all(said.as_bytes()).expect("stderr is open");
    if let Some(log) = std::env::var_os(SKIPPED) {
        let line = format!("{} {test}\n", std::process::id());
        let log = File::options().append(true).open(log);
        log.and_then(|mut log| log.write_all(line.as_bytes())).expect("the log can be written");
    }
}
