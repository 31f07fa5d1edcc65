//! Finds the stylesheet that ships in mdbook-admonish's own folder, so that it always matches the
//! HTML which that crate writes.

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
    let admonish = packages.iter().find(|package| package["name"] == "mdbook-admonish");
    let manifest = admonish.and_then(|package| package["manifest_path"].as_str());
    let stylesheet = Path::new(manifest.expect("mdbook-admonish is a dependency"))
        .with_file_name("src/bin/assets/mdbook-admonish.css");
    println!("cargo::rustc-env=ADMONISH_CSS={}", stylesheet.display());
    println!("cargo::rerun-if-changed=Cargo.toml");
}
