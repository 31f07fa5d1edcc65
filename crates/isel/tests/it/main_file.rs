//! Finding the backend that includes a file.

use isel::workspace::TdFile;
use isel::{MemorySources, Workspace};

/// The text of a whole backend that includes `names`.
fn backend(names: &[&str]) -> String {
    let includes: String = names.iter().map(|name| format!("include \"{name}\"\n")).collect();
    format!("include \"llvm/Target/Target.td\"\n{includes}def T : Target;\n")
}

fn mains(files: &MemorySources, path: &str) -> Vec<String> {
    let found = Workspace::new(files.clone()).main_files(&TdFile::new(path));
    found.iter().map(|main| main.path.to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn a_file_is_found_in_a_subfolder_and_through_others() {
    let files = MemorySources::new()
        .with("cpu/Main.td", backend(&["Instrs.td"]))
        .with("cpu/Instrs.td", "include /* é */ \"ext/Vector.td\" include \"Instrs.td\"")
        .with("cpu/ext/Vector.td", "include \"deep/Masks.td\"")
        .with("cpu/ext/deep/Masks.td", "def broken : \"é")
        .with("cpu/Masks.td", "/* é");
    for path in ["cpu/Instrs.td", "cpu/ext/Vector.td", "cpu/ext/deep/Masks.td"] {
        assert_eq!(mains(&files, path), ["cpu/Main.td"], "{path}");
    }
    for path in ["cpu/Main.td", "cpu/Masks.td", "cpu/Missing.td"] {
        let file = TdFile::new(path);
        assert_eq!(Workspace::new(files.clone()).main_file(&file), file);
    }
}

#[test]
fn an_include_in_a_comment_or_in_code_does_not_count() {
    let text =
        "// include \"a.td\"\n/* /* */ include \"a.td\" */ defvar c = [{ include \"a.td\" }];";
    let files = MemorySources::new().with("Main.td", backend(&[]) + text).with("a.td", "");
    assert!(mains(&files, "a.td").is_empty());
}

#[test]
fn the_build_says_which_of_two_backends_comes_first() {
    let files = MemorySources::new()
        .with("A.td", backend(&["Shared.td"]))
        .with("B.td", backend(&["Shared.td"]))
        .with("AddsToB.td", "include \"B.td\" include \"Combine.td\"")
        .with("Combine.td", "")
        .with("Shared.td", "");
    assert_eq!(mains(&files, "Shared.td"), ["A.td", "B.td"]);
    assert_eq!(mains(&files, "Combine.td"), ["AddsToB.td"]);
    assert!(mains(&files, "B.td").is_empty());
    let build = "set(LLVM_TARGET_DEFINITIONS B.td)\r\ntablegen(LLVM B.inc -gen-dag-isel\r\n)";
    assert_eq!(mains(&files.with("CMakeLists.txt", build), "Shared.td"), ["B.td", "A.td"]);
}
