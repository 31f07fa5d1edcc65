//! The comparison with LLVM, against a script that stands in for `llvm-tblgen` and can be made to
//! disagree.

#![cfg(unix)]

use std::process::Command;

use crate::{Checkout, MANIFEST, SUM, expect};

impl Checkout {
    /// Installs an LLVM 21 that runs `script`, and hides every other.
    fn with_llvm(&self, script: &str, arguments: &str) -> Command {
        let tool = format!(
            "#!/bin/sh\n[ \"$1\" = --version ] && echo 'LLVM version 21.1.0' && exit\n{script}\n"
        );
        self.write("llvm/include/llvm/Target/Target.td", "").write("llvm/script", &tool);
        // Another process copies it, since a file that a test thread has open cannot be run.
        let install =
            "mkdir -p bin path; cp script bin/llvm-tblgen; chmod +x bin/*; ln -sf /bin/sh path";
        assert!(
            Command::new("sh")
                .args(["-c", install])
                .current_dir(self.path("llvm"))
                .status()
                .unwrap()
                .success()
        );

        let mut command = self.command(arguments);
        command.env_clear().env("PATH", self.path("llvm/path"));
        command.env("LLVM_TBLGEN_21", self.path("llvm/bin/llvm-tblgen"));
        command
    }
}

const AGREES: &str = "echo >>\"$LLVM/calls\"; /bin/cat records.out";

#[test]
fn a_tool_after_a_pipe_is_the_same_llvms() {
    let checkout = Checkout::new();
    checkout.append(MANIFEST, "piped = 'llvm-tblgen sum.td | llvm-tblgen --version'");
    expect(&mut checkout.with_llvm(AGREES, "bless"), true, &[]);
    assert_eq!(checkout.read("listings/one/sum/piped.out"), "LLVM version 21.1.0\n");
}

#[test]
fn other_records_fail() {
    let phrases = ["isel and LLVM 21 give different records", "-def Other;"];
    expect(&mut Checkout::new().with_llvm("echo 'def Other;'", "test --quick"), false, &phrases);
}

#[test]
fn another_verdict_fails_unless_it_is_declared() {
    let (checkout, crashes) = (Checkout::new(), "echo 'error: no' >&2; kill -SEGV $$");
    expect(
        &mut checkout.with_llvm(crashes, "bless"),
        false,
        &["isel accepts this, but LLVM 21 does not"],
    );
    assert_eq!(checkout.read("listings/one/sum/llvm-21.out"), "error: no\nSegmentation fault\n");
    checkout.append(MANIFEST, "[differs]\n21 = 'It crashes.'");
    expect(&mut checkout.with_llvm(crashes, "test --quick"), true, &[]);
}

#[test]
fn a_declared_difference_that_is_not_real_fails() {
    let checkout = Checkout::new();
    checkout.append(MANIFEST, "[differs]\nall = 'It crashes.'");
    expect(&mut checkout.with_llvm(AGREES, "test --quick"), false, &["LLVM 21, which agrees"]);
}

#[test]
fn llvm_is_asked_again_only_when_a_file_has_changed() {
    let checkout = Checkout::new();
    let calls_after_test = || {
        expect(
            &mut checkout.with_llvm(AGREES, "test --quick"),
            true,
            &["went through llvm-tblgen 21"],
        );
        checkout.read("llvm/calls").len()
    };
    assert_eq!([calls_after_test(), calls_after_test()], [1, 1]);
    checkout.append(SUM, "// A comment.");
    assert_eq!(calls_after_test(), 2);
}

#[test]
fn a_listing_that_fails_with_short_headers_is_judged_with_the_whole() {
    let checkout = Checkout::new();
    checkout.write("llvm/include/llvm/IR/Intrinsics.td", "include \"llvm/IR/IntrinsicsA.td\"\n");
    let script = r#"case "$*" in
        *-null-backend*) echo 'note: anonymous_7' >&2 ;;
        *headers-*) echo short >>"$LLVM/calls"; /bin/cat short.out ;;
        *) echo whole >>"$LLVM/calls"; /bin/cat records.out ;;
    esac"#;
    expect(&mut checkout.with_llvm(script, "test --quick"), true, &[]);
    assert_eq!(checkout.read("llvm/calls"), "short\nwhole\n");

    checkout.append(SUM, "// A comment.").write("llvm/calls", "");
    expect(
        &mut checkout.with_llvm(&script.replace("short.", "records."), "test --quick"),
        true,
        &[],
    );
    assert_eq!(checkout.read("llvm/calls"), "short\n");
}

#[test]
fn a_missing_or_wrong_version_fails_when_it_was_asked_for() {
    let checkout = Checkout::new();
    expect(
        &mut checkout.with_llvm(AGREES, "test --quick --require-llvm"),
        false,
        &["LLVM 22 was not found"],
    );
    let mut command = checkout.with_llvm(AGREES, "test --quick");
    command.env("LLVM_TBLGEN_22", checkout.path("llvm/bin/llvm-tblgen"));
    expect(&mut command, false, &["is not LLVM 22"]);
}
