//! `build` and `serve`, with small scripts in place of mdBook and of Rust's tools.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use crate::{Checkout, PAGE, expect};

/// Runs `arguments` with these scripts first on the `PATH`, and a renderer that only copies.
fn with_scripts(checkout: &Checkout, arguments: &str, scripts: &[(&str, &str)]) -> Command {
    let render = ("render", r#"mkdir -p "$2" && cp "$1/src/one.md" "$2/index.html""#);
    for (name, script) in scripts.iter().chain([&render]) {
        let file = format!("bin/{name}");
        // A shell writes it: a file that this process has open for writing could not be run by
        // the children of its other threads.
        let mut write = Command::new("sh");
        write.args([
            "-c",
            r#"mkdir -p bin && printf '#!/bin/sh\n%s\n' "$1" > "$0""#,
            &file,
            script,
        ]);
        assert!(write.current_dir(checkout.path("")).status().unwrap().success());
        std::fs::set_permissions(checkout.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", checkout.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = checkout.command(arguments);
    command.env("PATH", path).env("XTASK_SITE", "render").env_remove("RUSTC").env_remove("CARGO");
    command
}

fn build_without_target(checkout: &Checkout, rustup: &str) -> Command {
    checkout.write("book/theme/edit.js", "offerToEdit()").write("built.wasm", "wasm");
    let scripts = [
        ("rustc", "echo \"$PWD/wasm-target\""),
        ("rustup", rustup),
        ("cargo", r#"echo "{\"filenames\": [\"$PWD/built.wasm\"]}""#),
    ];
    let mut command = with_scripts(checkout, "build", &scripts);
    command.env_remove("XTASK_WASM");
    command
}

#[test]
fn a_missing_wasm_target_is_added() {
    let checkout = Checkout::new();
    let rustup = r#"[ "$*" = "target add wasm32-unknown-unknown" ] && mkdir wasm-target"#;
    expect(&mut build_without_target(&checkout, rustup), true, &["Adding Rust's wasm32"]);
    assert_eq!(checkout.read("target/book/live/isel.wasm"), "wasm");
    assert_eq!(checkout.read("target/book-src/theme/edit.js"), "offerToEdit()");
    let bundle = checkout.read("target/book/live/listings/one/sum.json");
    assert!(bundle.contains("!add(1, 2)") && !bundle.contains("ANCHOR"), "{bundle}");
}

#[test]
fn if_it_cannot_be_added_the_listings_are_static() {
    let checkout = Checkout::new();
    expect(&mut build_without_target(&checkout, "exit 1"), true, &["static listings"]);
    assert!(checkout.read("target/book/index.html").contains("sum.td"));
    assert!(!checkout.path("target/book/live").exists());
    assert_eq!(checkout.read("target/book-src/theme/edit.js"), "");
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn serve_gives_the_pages_before_the_wasm_and_rebuilds_it_on_a_change() {
    let checkout = Checkout::new();
    let cargo = r#"until [ -e built.wasm ] || [ ! -e book ]; do sleep 0.1; done
        echo "{\"filenames\": [\"$PWD/built.wasm\"]}""#;
    let mut command =
        with_scripts(&checkout, "serve --port 0", &[("rustc", "echo /"), ("cargo", cargo)]);
    command.env_remove("XTASK_WASM");
    let mut server = Server(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.contains("http://127.0.0.1:")).unwrap();
    let address = line.split("http://").nth(1).unwrap().split(". ").next().unwrap();
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    assert!(get("/").contains("sum.td"));
    assert!(get("/live/isel.wasm").contains("404"));
    assert!(get("/.build").ends_with("\n0"));

    checkout.write("built.wasm", "wasm");
    lines.find(|line| line.starts_with("The book is in")).unwrap();
    assert!(get("/live/isel.wasm").contains("application/wasm"));
    assert!(get("/.build").ends_with("\n1"));
    assert!(get("/../../book/book.toml").contains("404"));

    checkout.append(PAGE, "Fresh words.");
    lines.find(|line| line.starts_with("The book is in")).unwrap();
    assert!(get("/").contains("Fresh words."));
}

#[test]
fn a_skipped_crate_test_is_not_counted_as_passed() {
    let checkout = Checkout::new();
    let cargo = r#"printf '1 a\n1 a\n1 b\n' >>"$XTASK_SKIPPED"
        echo "test result: ok. 10 passed; 0 failed; $LLVM_TBLGEN_21""#;
    let mut command = with_scripts(&checkout, "test --no-llvm", &[("cargo", cargo)]);
    command.env("LLVM_TBLGEN_21", "left out");
    expect(&mut command, true, &["0 failed; \n", "11 passed, 0 failed, 5 skipped"]);
}

#[test]
fn what_npm_installs_is_not_staged() {
    let checkout = Checkout::new();
    checkout.write("book/node_modules/a/index.js", "").write("book/theme/a.js", "");
    expect(&mut with_scripts(&checkout, "build", &[]), true, &[]);
    assert!(checkout.path("target/book-src/theme/a.js").exists());
    assert!(!checkout.path("target/book-src/node_modules").exists());
}

#[test]
fn count_gives_the_words_listings_and_rules() {
    let said = Checkout::new().succeeds("count");
    let total = said.lines().find(|line| line.starts_with("total")).unwrap();
    assert_eq!(
        total.split_whitespace().collect::<Vec<_>>(),
        ["total", "2", "4", "1", "0", "1", "0"]
    );
}
