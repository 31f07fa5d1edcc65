//! Writes a `doctest!` for each page of the book, so that no page can be forgotten.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let variable = |name| std::env::var(name).expect("cargo sets it");
    let pages = Path::new(&variable("CARGO_MANIFEST_DIR")).join("../../book/src");
    println!("cargo::rerun-if-changed={}", pages.display());

    let mut code = String::new();
    for entry in walkdir::WalkDir::new(&pages).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "md") {
            let page = path.strip_prefix(&pages).expect("it was found there").with_extension("");
            let name = page.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            code += &format!("doc_comment::doctest!({path:?}, page_{});\n", name.to_lowercase());
        }
    }
    std::fs::write(Path::new(&variable("OUT_DIR")).join("pages.rs"), code)
}
