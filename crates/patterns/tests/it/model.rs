//! What other crates ask of a finished pattern.

use crate::{backend, built};

#[test]
fn the_matcher_tests_only_types_that_do_not_follow() {
    backend("def : Pat<(shl (sub R:$a, R:$b), (i8 1)), (ADD $a, $b)>;", |backend| {
        let pattern = backend.pattern(0);
        let checks = isel_patterns::TypeChecker::default().checks(pattern);
        let tested = pattern.source().walk().filter(|&node| checks.on(node).count() > 0);
        assert_eq!(tested.map(|node| node.index()).collect::<Vec<_>>(), [0, 4]);
    });
}

#[test]
fn arguments_take_in_defaults_and_parts() {
    backend("def : Pat<(sub R:$a, R:$b), (ADDI (LOAD $a, 4), $b)>;", |backend| {
        let result = backend.pattern(0).result();
        let of = |node: isel_patterns::Node| {
            let arguments = node.arguments().into_iter();
            arguments.map(|it| format!("{:?} {}", it.nodes, it.is_default)).collect::<Vec<_>>()
        };
        assert_eq!(of(result), ["[(LOAD $a, 4)] false", "[$b] false", "[14] true"]);
        assert_eq!(of(result.child(0).unwrap()), ["[$a, 4] false"]);
    });
}

#[test]
fn a_predicate_finds_its_operands_in_a_variant_too() {
    backend("def : Pat<(apart (twice R:$x), R:$y), (ADD $x, $y)>;", |backend| {
        assert_eq!(backend.patterns().len(), 2);
        for pattern in backend.patterns() {
            let operands = pattern.source().predicates().next().unwrap().operands();
            assert_eq!(operands.last().unwrap().name(), Some("y"));
        }
    });
}

#[test]
fn a_node_remembers_the_fragments_that_it_came_through() {
    let text = "def quad : PatFrag<(ops node:$a), (twice (twice node:$a))>;
                def : Pat<(quad R:$a), (TO_R $a)>;";
    built(text, |built, map| {
        let backend = built.backend.unwrap();
        let one = backend.pattern(0).source().child(1).unwrap();
        let uses: Vec<_> = one.fragments().iter().map(|used| map.text(used.span)).collect();
        assert_eq!(uses, ["(quad R:$a)", "(twice (twice node:$a))"]);
        assert_eq!(map.text(one.span()), "1");
    });
}

#[test]
fn flags_come_from_the_first_pattern() {
    backend("def : Pat<(i32 (load addr:$p)), (LOAD addr:$p)>;", |backend| {
        let flags = |name| backend.instruction(backend.records().def(name).unwrap()).unwrap().flags;
        assert!(flags("LOAD").may_load && !flags("LOAD").has_side_effects);
        assert!(!flags("ADD").may_load && flags("ADD").has_side_effects);
    });
}

#[test]
fn a_trace_ends_at_the_contradiction() {
    let text = "def Bad : Pat<(add R:$a, N:$b), (ADD $a, $b)>;";
    let (files, mut map) =
        (crate::Files(format!("{}{text}", crate::MACHINE)), isel_source::SourceMap::new());
    let loader = isel_tablegen::Loader::new(&files).embedded(isel_patterns::prelude::FILES, "");
    let records = loader.load("test.td", &mut map).records.unwrap();
    let trace = isel_patterns::Backend::build(&records).trace_types(records.def("Bad").unwrap());
    let last = trace.unwrap().steps.pop().unwrap();
    assert!(last.reason.starts_with("`add` needs") && last.sources[0].contains("{ *:[] }"));
}
