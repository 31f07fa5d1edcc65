//! What the language computes, and where each value came from. None of this needs LLVM.

use isel_source::{MemorySources, SourceMap};
use isel_tablegen::Loader;

use crate::differential::compare;
use crate::{read, read_beside};

/// A type, an expression, and how the result is printed.
const RESULTS: &[(&str, &str, &str)] = &[
    ("int", "!add(9223372036854775807, 1)", "-9223372036854775808"),
    ("int", "!div(-7, 2)", "-3"),
    ("int", "!srl(-1, 60)", "15"),
    ("int", "!sra(-16, 2)", "-4"),
    ("int", "!logtwo(1025)", "10"),
    ("int", "!find(\"banana\", \"an\", 2)", "3"),
    ("int", "!foldl(0, [1, 2, 3], sum, n, !add(!mul(sum, 10), n))", "123"),
    ("int", "0b1011{3, 0}", "3"),
    ("bit", "!lt(\"R10\", \"R2\")", "1"),
    ("bit", "!match(\"d\", \"^\\\\d$\")", "1"),
    ("bit", "!exists<Reg>(\"op\")", "0"),
    ("bit", "!isa<Reg>(R1)", "1"),
    ("bits<4>", "-2", "{ 1, 1, 1, 0 }"),
    ("bits<4>", "{0b10, ?, true}", "{ 1, 0, ?, 1 }"),
    ("string", "R1 # _ # 0b11", "\"R1_3\""),
    ("string", "!interleave(!range(6, 0, -2), \"+\")", "\"6+4+2\""),
    ("string", "!subst(\"a\", \"aa\", !substr(\"banana\", 1, 3))", "\"aanaa\""),
    ("list<int>", "[5, 6, 7, 8][3...1, 0]", "[8, 7, 6, 5]"),
    ("list<int>", "!listremove(!listflatten([[1, 2], [2, 3]]), [2])", "[1, 3]"),
    ("list<Reg>", "!filter(r, !instances<Reg>(), !gt(r.Number, 1))", "[R2, R10]"),
    ("dag", "!con((op R1:$a), (? 2))", "(op R1:$a, 2)"),
    ("dag", "!foreach(r, (op R1, (op R1:$b)), !subst(R1, R2, r))", "(op R2, (op R2:$b))"),
    ("dag", "!setdagname(!dag(op, [1, 2], [\"a\", ?]), 1, \"b\")", "(op 1:$a, 2:$b)"),
];

const REGISTERS: &str =
    "def op; class Reg<int n> { int Number = n; } foreach n = [10, 1, 2] in def R#n : Reg<n>;\n";

fn assert_result(&(ty, expression, expected): &(&str, &str, &str)) -> String {
    let text = format!("{REGISTERS}def z {{ {ty} x = {expression}; }}\n");
    let printed = read(&text).text();
    assert_eq!(printed.lines().nth_back(1), Some(&*format!("  {ty} x = {expected};")));
    text
}

#[test]
fn operators_give_these_results() {
    let tblgen = xtask_oracle::tools::tblgen(21);
    for text in RESULTS.iter().map(assert_result) {
        if let Some(tblgen) = &tblgen {
            assert_eq!(compare(tblgen, &text, false), (None, true));
        }
    }
}

#[test]
fn regular_expressions_are_posix_ones() {
    let tblgen = xtask_oracle::tools::tblgen(21);
    let matching =
        ["^a{2} ", "[[:<:]]b", "a[[:>:]]", "[[.a.]][[=a=]]", "^aa b..$", "[]a-]", "[^[:alpha:]]"];
    let others = ["a{3,}", "a[[:<:]]a", "^aa b.$", "[c-z-]"];
    let invalid = ["a{256}", "a{1", "[--/]", "[a-c-e]", "a**", "(|a)", "[a"];
    let cases = [(&matching[..], Some(1)), (&others, Some(0)), (&invalid, None)];
    for (patterns, expected) in cases {
        for pattern in patterns {
            let text = format!("def z {{ int N = !match(\"aa bé\", \"{pattern}\"); }}");
            let records = read(&text).loaded.records;
            assert_eq!(records.and_then(|all| all.def("z")?.int("N")), expected, "{pattern}");
            if let Some(tblgen) = &tblgen {
                assert_eq!(compare(tblgen, &text, false).0, None);
            }
        }
    }
}

#[test]
fn the_operators_of_llvm_22_are_known() {
    let tblgen = xtask_oracle::tools::tblgen(22);
    let results = [
        ("string", "!getdagopname((op:$top 1))", "\"top\""),
        ("dag", "!setdagopname((op 1), \"top\")", "(op:$top 1)"),
    ];
    for text in results.iter().map(assert_result) {
        if let Some(tblgen) = &tblgen {
            assert_eq!(compare(tblgen, &text, false), (None, true));
        }
    }
}

#[test]
fn every_statement_gives_its_records() {
    let tblgen = xtask_oracle::tools::tblgen(21);
    let text = read_beside("tour.td");
    insta::assert_snapshot!(read(&text).text());
    if let Some(tblgen) = &tblgen {
        assert_eq!(compare(tblgen, &text, false), (None, true));
        assert_eq!(compare(tblgen, &text, true), (None, true));
    }
}

#[test]
fn json_holds_any_text_and_the_way_through_multiclasses() {
    let text = "multiclass M {\n def x { string S = \"\\\"\\\\\\n</script>é\"; }\n}\ndefm a : M;";
    let json: serde_json::Value = serde_json::from_str(&read(text).json()).unwrap();
    assert_eq!(json["ax"]["S"], "\"\\\n</script>é");
    assert_eq!(json["ax"]["!locs"], serde_json::json!(["test.td:2", "test.td:4"]));
}

#[test]
fn a_macro_chooses_a_branch() {
    let text = "#ifdef A\ndef yes;\n#else\n#ifndef B\ndef no;\n#endif\n#endif\n";
    let files = MemorySources::new().with("a.td", text);
    for (defines, expected) in [(&[][..], &["no"][..]), (&["A"], &["yes"]), (&["B"], &[])] {
        let loader = Loader::new(&files).defines(defines.iter().copied());
        let records = loader.load("a.td", &mut SourceMap::new()).records.unwrap();
        assert_eq!(records.defs().iter().map(|def| def.name()).collect::<Vec<_>>(), expected);
    }
}
