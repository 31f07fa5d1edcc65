//! Finds two files that ship in the folders of crates: mdbook-admonish's stylesheet, which so
//! always matches the HTML that it writes, and mdBook's Ace editor.

use std::path::Path;
use std::process::Command;

fn main() {
    let variable = |name| std::env::var(name).expect("cargo sets it");
    let metadata = Command::new(variable("CARGO"))
        .args(["metadata", "--format-version", "1", "--filter-platform", &variable("TARGET")])
        .output()
        .expect("cargo runs");
    assert!(metadata.status.success(), "{}", String::from_utf8_lossy(&metadata.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout).expect("JSON");
    let packages = metadata["packages"].as_array().expect("a list of packages");
    for (variable, name, file) in [
        ("ADMONISH_CSS", "mdbook-admonish", "src/bin/assets/mdbook-admonish.css"),
        ("ACE_JS", "mdbook-html", "front-end/playground_editor/ace.js"),
    ] {
        let package = packages.iter().find(|package| package["name"] == name);
        let manifest = package.and_then(|package| package["manifest_path"].as_str());
        let path = Path::new(manifest.expect("it is a dependency")).with_file_name(file);
        println!("cargo::rustc-env={variable}={}", path.display());
    }
    println!("cargo::rerun-if-changed=Cargo.toml");
}
