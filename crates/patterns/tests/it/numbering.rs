//! The numbers of register classes.

use std::path::Path;
use std::process::Command;

use isel_patterns::Backend;
use xtask_oracle::tools;

use crate::{MACHINE, backend, built_whole};

const CLASSES: &str = include_str!("numbering.td");

fn number(backend: &Backend, name: &str) -> Option<u32> {
    backend.register_class_number(backend.records().def(name).unwrap())
}

#[test]
fn llvm_gives_the_same_numbers() {
    let Some(tblgen) = tools::tblgen(21) else { return };
    let include = tools::headers(21).unwrap();
    let text = format!("{MACHINE}{CLASSES}");
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("numbering.td");
    std::fs::write(&file, &text).unwrap();
    let mut command = Command::new(tblgen);
    let output =
        command.args(["-gen-register-info", "-I"]).args([&include, &file]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let theirs = String::from_utf8(output.stdout).unwrap();
    assert!(theirs.contains("_with_") && theirs.contains("_and_"), "nothing was inferred");
    built_whole(&text, &[include], |built, _| {
        let backend = built.backend.unwrap();
        for class in backend.register_classes() {
            let name = class.record.name();
            let line = format!(" {name}RegClassID = {},", number(&backend, name).unwrap());
            assert!(theirs.contains(&line), "LLVM has no{line}");
        }
    });
}

#[test]
fn an_operand_has_the_number_of_its_class() {
    backend(CLASSES, |backend| {
        assert_eq!(number(backend, "N"), Some(0));
        assert!(number(backend, "Pair").is_some());
        assert_eq!(number(backend, "PairOperand"), number(backend, "Pair"));
        assert_eq!(number(backend, "G0"), None);
    });
}

#[test]
fn a_name_like_an_inferred_one_has_no_number() {
    let text = r#"
        def A : RegisterClass<"M", [i32], 32, (add C0, C1)>;
        def B : RegisterClass<"M", [i32], 32, (add C1, C2)>;
        def A_and_C : RegisterClass<"M", [i32], 32, (add C3)>;"#;
    backend(text, |backend| {
        assert_eq!(number(backend, "A_and_C"), None);
        assert_eq!(number(backend, "B"), Some(4));
    });
}

#[test]
fn classes_that_imply_billions_have_no_numbers() {
    let text = r#"
        foreach n = 0...39 in def G#n : Register<"g">;
        foreach n = 0...39 in
          def Without#n : RegisterClass<"M", [i32], 32,
                                        (sub (sequence "G%u", 0, 39), !cast<Register>("G" # n))>;"#;
    backend(text, |backend| assert_eq!(number(backend, "Without0"), None));
}
