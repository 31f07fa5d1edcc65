//! Tests of the harness: each makes one fault in a small sound book, and sees that it is caught.

mod exercises;
mod listings;
mod llvm;
mod pages;
#[cfg(unix)]
mod site;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const PAGE: &str = "book/src/one.md";
const MANIFEST: &str = "listings/one/sum/listing.toml";
const SUM: &str = "listings/one/sum/sum.td";

/// A checkout in a temporary folder.
struct Checkout(TempDir);

impl Checkout {
    /// One page that shows one listing, and a spec with one rule.
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        checkout
            .write("book/book.toml", "")
            .write("book/src/SUMMARY.md", "- [One](one.md)\n- [Spec](spec/rules.md)\n")
            .write(PAGE, "# One\n\n{{#listing sum :sum}}\n\n{{#output sum records}}\n")
            .write("book/src/spec/rules.md", "# Rules\n\n{{#rule bang.add}}\n`!add` adds.\n")
            .write(SUM, "// ANCHOR: sum\ndef Sum { int N = !add(1, 2); }\n// ANCHOR_END: sum\n")
            .write(
                MANIFEST,
                "caption = 'A sum'\nrules = ['bang.add']\n[run]\nrecords = 'isel records sum.td'\n",
            )
            .bless();
        checkout
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
        self
    }

    fn append(&self, file: &str, text: &str) -> &Self {
        self.write(file, &format!("{}\n{text}\n", self.read(file)))
    }

    fn prepend(&self, file: &str, text: &str) -> &Self {
        self.write(file, &format!("{text}\n{}", self.read(file)))
    }

    fn replace(&self, file: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(file).contains(old), "{file} lacks {old}");
        self.write(file, &self.read(file).replace(old, new))
    }

    /// Starts in a folder below the root, as a writer may.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split(' ')).current_dir(self.path("book")).env("NO_COLOR", "1");
        // Any file stands in for the wasm, which only a browser would read.
        command.env("XTASK_WASM", self.path("book/book.toml"));
        command
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        expect(&mut self.command(arguments), true, &[])
    }

    #[track_caller]
    fn bless(&self) -> &Self {
        self.succeeds("bless --no-llvm");
        self
    }

    #[track_caller]
    fn passes(&self) {
        self.succeeds("test --quick --no-llvm");
    }

    #[track_caller]
    fn fails_with(&self, phrases: &[&str]) {
        expect(&mut self.command("test --quick --no-llvm"), false, phrases);
    }
}

/// Runs a command, sees that it ends as expected and says each phrase, and returns all that it said.
#[track_caller]
fn expect(command: &mut Command, success: bool, phrases: &[&str]) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(!success)), "{said}");
    for phrase in phrases {
        assert!(said.contains(phrase), "`{phrase}` is not in:\n{said}");
    }
    said
}

#[test]
fn a_sound_book_passes_and_says_that_llvm_was_left_out() {
    let phrases = ["did not go through llvm-tblgen 21", "3 passed, 0 failed, 3 skipped"];
    expect(&mut Checkout::new().command("test --quick --no-llvm"), true, &phrases);
}

#[test]
fn a_filter_limits_what_is_checked_but_must_match_something() {
    let checkout = Checkout::new();
    checkout.append(PAGE, "[gone](gone.md)");
    assert!(checkout.succeeds("test --quick --no-llvm spec").contains("1 passed, 0 failed"));
    expect(&mut checkout.command("test --quick --no-llvm typo"), false, &["nothing matches"]);
}
