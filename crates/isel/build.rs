//! Lists the pages in `explain/`, so that adding a file is all it takes to add a topic.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=explain");
    // The limits on nesting allow for 8 MiB of stack, and Windows gives a main thread one.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
    let mut table = String::from("&[\n");
    for (folder, kind) in [("errors", "Error"), ("words", "Word"), ("opcodes", "Opcode")] {
        let entries = fs::read_dir(Path::new("explain").join(folder))?;
        let mut files =
            entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        for file in files.iter().filter_map(|file| file.to_str()).filter(|f| f.ends_with(".md")) {
            let path =
                format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/explain/{folder}/{file}\")");
            let _ = writeln!(table, "Page {{ kind: Kind::{kind}, text: include_str!({path}) }},");
        }
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("pages.rs"), table + "]")
}
