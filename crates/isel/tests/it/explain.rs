//! `isel explain`.

use isel::{MemorySources, Status};
use xtask_oracle::tools;

use crate::check::root;
use crate::{Ran, run};

fn explain(topic: &str) -> Ran {
    run(&MemorySources::default(), &["explain", topic])
}

#[test]
fn a_word_is_found_in_any_case_and_by_any_of_its_names() {
    assert!(explain("patfrag").out.starts_with("PatFrag\n-------\n"));
    assert_eq!(explain("OUTS").out, explain("ins").out);
}

#[test]
fn a_short_form_says_what_its_suffix_means() {
    let text = explain("/* 41*/ OPC_CheckChild2TypeI32, 7,").out;
    assert!(text.starts_with("`OPC_CheckChild2TypeI32` checks that operand 2 of"), "{text}");
    assert!(text.ends_with(&explain("checktype").out));
    assert!(explain("OPC_EmitMergeInputChains1_2").out.contains("recorded value number 2"));
    assert_eq!(explain("OPC_EmitMergeInputChains1_3").status, Status::Failed);
}

#[test]
fn an_unknown_topic_gets_near_ones() {
    let ran = explain("PatFarg");
    assert_eq!((ran.status, ran.out.as_str()), (Status::Failed, ""));
    assert!(ran.err.contains("did you mean `PatFrag`"), "{}", ran.err);
    assert!(explain("MergeInput").err.contains("OPC_EmitMergeInputChains"));
}

#[test]
fn every_listed_topic_prints_without_markup() {
    let list = run(&MemorySources::default(), &["explain"]).out;
    let (errors, others) = list.split_once("\nWords\n").unwrap();
    let codes = errors.lines().filter_map(|line| line.strip_prefix("  - `")?.split('`').next());
    let names = others.lines().filter(|line| line.contains(',')).flat_map(|line| line.split(','));
    let topics: Vec<&str> = codes.chain(names.map(str::trim)).filter(|t| !t.is_empty()).collect();
    assert!(topics.len() > 100);
    for topic in topics {
        let ran = explain(topic);
        assert_eq!(ran.status, Status::Done, "{topic}");
        for markup in ["<!--", "{{#", "```", "](", "**"] {
            assert!(!ran.out.contains(markup), "{topic} shows {markup}");
        }
    }
}

#[test]
fn every_opcode_of_llvm_is_explained() {
    for headers in [19, 21, 22].into_iter().filter_map(tools::headers) {
        let header =
            std::fs::read_to_string(headers.join("llvm/CodeGen/SelectionDAGISel.h")).unwrap();
        let words = header.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let opcodes: Vec<&str> = words.filter(|word| word.starts_with("OPC_")).collect();
        assert!(opcodes.len() > 150);
        for opcode in opcodes {
            let text = explain(opcode).out;
            assert!(text.contains(opcode) && text.contains("Fails"), "{opcode}: {text}");
        }
    }
}

/// Whether the answer is the page of `code`, or a list of pages that has it.
fn leads_to(pasted: &str, code: &str) -> bool {
    let out = explain(pasted).out;
    out == explain(code).out || out.starts_with("LLVM says") && out.contains(&format!("`{code}`:"))
}

/// Each error's code, with the text of its page.
fn error_pages() -> Vec<(String, String)> {
    let files = std::fs::read_dir(root().join("crates/isel/explain/errors")).unwrap();
    let page = |path: std::path::PathBuf| {
        let code = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (code, std::fs::read_to_string(path).unwrap())
    };
    files.map(|file| page(file.unwrap().path())).collect()
}

#[test]
fn every_template_leads_to_its_page_with_other_names_and_a_path_in_front() {
    let pages = error_pages();
    let templates: Vec<_> = pages
        .iter()
        .flat_map(|(code, text)| {
            text.lines()
                .filter_map(move |line| Some((code, line.strip_prefix("- `")?.split_once('`')?.0)))
        })
        .collect();
    assert!(templates.len() > 150);
    for &(code, template) in &templates {
        let is_shared = templates.iter().any(|other| other.1 == template && other.0 != code);
        for (front, name) in [
            ("", "VR128"),
            ("/src/input/value/FooInstrInfo.td:12:1: error: In anonymous_4411: ", "my_op2"),
            ("[3/9] C:\\llvm\\Foo.td:7:3: \x1b[0;1;31merror: \x1b[0m\x1b[1m", "17"),
        ] {
            let pasted = format!("{front}{}", template.replace('…', name));
            assert!(leads_to(&pasted, code), "{pasted}");
            assert_eq!(explain(&pasted).out.starts_with("LLVM says"), is_shared, "{pasted}");
        }
    }
}

#[test]
fn all_that_llvm_prints_for_an_errors_listing_leads_to_that_error() {
    let (mut tried, mut lost) = (0, Vec::new());
    for (code, _) in error_pages().into_iter().filter(|(_, text)| text.contains("\n- `")) {
        let path = root().join(format!("listings/errors/{code}/llvm-21.out"));
        // For some mistakes LLVM only crashes.
        let printed = std::fs::read_to_string(path).ok().filter(|text| text.contains("error:"));
        let Some(printed) = printed else { continue };
        tried += 1;
        if !leads_to(&printed, &code) {
            lost.push(printed);
        }
    }
    assert!(tried > 30 && lost.is_empty(), "of {tried}:\n{}", lost.join("\n"));
}

#[test]
fn a_message_is_found_however_it_was_pasted() {
    for (pasted, code) in [
        ("In MYADD: Unrecognized node 'VR128'!", "not-an-operator"),
        ("Unrecognized node 'implicit_zext'!", "not-an-operator"),
        ("Variable not defined: 'implicit'", "implicit-removed"),
        ("Value hasSideEffect unknown", "unknown-name"),
        ("Variable not defined: ‘OPC_LOAD’", "unknown-name"),
        ("In ADD: Operand  does not appear in the\n  instruction pattern", "operand-mismatch"),
        ("expects more than the provided", "operand-count"),
        ("error[unused-name]: `$b` is never used", "unused-name"),
        (
            "LLVM ERROR: Cannot select: t5: i32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i32",
            "cannot-select",
        ),
    ] {
        assert_eq!(explain(pasted).out, explain(code).out, "{pasted}");
    }
    for pasted in ["Foo.td:1:1: error: the moon is full", "unknown! Value", "… …", "error[ [é"]
    {
        let ran = explain(pasted);
        assert!(ran.status == Status::Failed && ran.err.contains("isel check"), "{pasted}");
    }
}
