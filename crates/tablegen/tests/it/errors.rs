//! What a mistake is called, and that each is reported once.

use crate::differential::compare;
use crate::{read, read_files};

/// The code, and a file with that one mistake.
const MISTAKES: &[(&str, &str)] = &[
    ("syntax", "def a\ndef b;"),
    ("syntax", "def a { string S = \u{201c}x\u{201d}; }"),
    ("syntax", "def\u{a0}a;"),
    ("syntax", "def a { int N = \u{2212}1; }"),
    ("syntax", "def a { int N = !ad(1, 2); }"),
    ("syntax", "def op; def a { dag D = (op, 1); }"),
    ("syntax", "def op; def a { dag D = (op 1:x); }"),
    ("syntax", "class A { int N; } def a : A { N = 1; }"),
    ("syntax", "#ifdef A\ndef a;\n"),
    ("syntax", "def a; /* one /* two */"),
    ("missing-file", "include \"absent.td\""),
    ("unknown-name", "class Register; def a : Regsiter;"),
    ("unknown-name", "class A { int Size; } def a : A { let size = 4; }"),
    ("unknown-name", "multiclass M { def x; } def a : M;"),
    ("unknown-name", "class A; def r1 : A; def a { A R = !cast<A>(\"r\" # 2); }"),
    ("duplicate", "multiclass M { def x; }\ndefm a : M;\ndefm a : M;"),
    ("wrong-type", "class A<int n> { int N = n; }\ndef a : A<\"one\">;"),
    ("wrong-type", "def a { list<int> L = [1, \"two\"]; }"),
    ("template-arguments", "class A<int n, int m = 2> { int N = !add(n, m); }\ndef a : A;"),
    ("bad-operation", "class A<int n> { int N = !div(8, n); }\ndef a : A<0>;"),
    ("unresolved", "class A<int n> { bits<2> B = n; }\ndef a : A<4>;"),
    ("assertion", "class A<int n> { assert n, \"n is \" # n; }\nforeach i = 0...9 in def : A<0>;"),
];

#[test]
fn each_mistake_has_one_error_where_llvm_has_it() {
    let tblgen = xtask_oracle::tools::tblgen(21);
    let mut shown = String::new();
    for &(code, text) in MISTAKES {
        let reading = read(text);
        let codes: Vec<_> = reading.errors().iter().map(|&(code, _)| code).collect();
        assert_eq!(codes, [code], "{}", reading.messages(9));
        shown += &(reading.messages(1) + "\n");
        if let Some(tblgen) = &tblgen {
            assert_eq!(compare(tblgen, text, false), (None, false));
        }
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn independent_errors_are_all_reported_and_their_consequences_are_not() {
    let text = "class A<int n> { int N = n; }
        class Broken : Absent;
        def a : Broken;
        def b : A<\"one\">;
        def c { int N = b.N; int M = missing; string S = 1; }
        multiclass M<int n> { def x : A<!div(1, n)>; }
        defm d : M<0>;
        def e { A Other = dx; }
        def f : A<1> { let N = ; }
        def g : A<2, 3>;
        def h { int N = missing; }";
    let expected = [
        ("unknown-name", 2),
        ("wrong-type", 4),
        ("unknown-name", 5),
        ("wrong-type", 5),
        ("bad-operation", 6),
        ("syntax", 9),
        ("template-arguments", 10),
    ];
    assert_eq!(read(text).errors(), expected);
}

#[test]
fn a_record_s_assertions_run_before_its_dumps() {
    let text = "def a {\n dump ?;\n assert 0, \"no\";\n}";
    assert_eq!(read(text).errors()[0], ("assertion", 3));
}

#[test]
fn an_include_cycle_is_an_error_unless_a_guard_ends_it() {
    let other = ("b.td", "include \"a.td\"");
    assert_eq!(read_files(&[("a.td", "include \"b.td\""), other]).errors(), [("include-cycle", 1)]);
    let guarded = "#ifndef A\n#define A\ninclude \"b.td\"\ndef a;\n#endif";
    assert!(read_files(&[("a.td", guarded), other]).records().def("a").is_some());
}
