//! `isel explain`.

use isel::{MemorySources, Status};

use crate::{Ran, llvm_headers, run};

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
    for headers in [19, 21, 22].into_iter().filter_map(llvm_headers) {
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
