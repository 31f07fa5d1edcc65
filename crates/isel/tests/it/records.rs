//! `isel records`.

use std::io::Read;
use std::process::{Command, Stdio};

use isel::{Disk, MemorySources, Status};
use xtask_oracle::tools;

use crate::run;

#[test]
fn llvm_s_headers_read_as_in_its_own_tblgen() {
    for version in [19, 21, 22] {
        let Some(headers) = tools::headers(version) else { continue };
        let file = headers.join("llvm/Target/Target.td");
        let args = [file.to_str().unwrap(), "-I", headers.to_str().unwrap()];
        let tblgen = tools::tblgen(version).unwrap();
        let theirs = Command::new(tblgen).args(args).output().unwrap();
        let ours = run(&Disk::default(), &[&["records"], &args[..]].concat());
        assert_eq!(ours.status, Status::Done, "{}", ours.err);
        assert!(ours.out.as_bytes() == theirs.stdout, "LLVM {version}'s records differ");
    }
}

#[test]
fn a_glob_chooses_records() {
    let files = MemorySources::new().with("a.td", "def ADDrr; def ADDri; def SUBrr;");
    let ran = run(&files, &["records", "a.td", "--name", "ADD*"]);
    assert_eq!(ran.out, "def ADDri {\n}\ndef ADDrr {\n}\n");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.td"), "foreach i = 0...49999 in def a#i;").unwrap();
    let mut isel = Command::new(env!("CARGO_BIN_EXE_isel"));
    isel.args(["records", "a.td"]).current_dir(&folder);
    let mut child = isel.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
}
