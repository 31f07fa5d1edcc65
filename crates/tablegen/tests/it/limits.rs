//! Input that asks for too much is refused by name, and input just inside the limits is read.

use isel_tablegen::limits;

use crate::{Reading, read, read_files};

#[track_caller]
fn assert_refused(reading: &Reading, what: &str) {
    let last = reading.loaded.diagnostics.last().expect("it is refused");
    assert!(last.code == "limit" && last.message.contains(what), "{:.300}", last.message);
    assert!(!last.span().is_none(), "{} has no place", last.message);
}

fn nest(open: &str, middle: &str, close: &str, levels: usize) -> String {
    [&open.repeat(levels), middle, &close.repeat(levels)].concat()
}

/// `first`, and then `step` with `{0}` and `{1}` as 0 and 1, 1 and 2, and so on.
fn steps(first: &str, step: &str, count: usize) -> String {
    let nth = |n: usize| step.replace("{0}", &n.to_string()).replace("{1}", &(n + 1).to_string());
    first.to_owned() + &(0..count).map(|n| nth(n) + "\n").collect::<String>()
}

fn nestings(levels: usize) -> [String; 7] {
    [
        format!("def op; def a {{ dag D = {}; }}", nest("(op ", "1", ")", levels)),
        format!("def a {{ int N = {}; }}", nest("!add(1, ", "1", ")", levels)),
        format!("def a {{ string S = {}; }}", nest("\"a\" # ", "1", "", levels)),
        format!("def a {{ {} L; }}", nest("list<", "int", ">", levels)),
        format!("class A<int n> {{ int N = n; }} defvar v = {};", nest("A<", "1", ">.N", levels)),
        nest("if 1 then {", "def a;", "}", levels),
        nest("let N = 1 in ", "def a { }", "", levels).replace("a { }", "a : A;").replacen(
            "let",
            "class A { int N; } let",
            1,
        ),
    ]
}

#[test]
fn nesting() {
    for text in nestings(limits::NESTING - 4) {
        assert!(read(&text).text().contains("def "));
    }
    for text in nestings(100_000) {
        assert_refused(&read(&text), "nesting");
    }
}

#[test]
fn values_that_grow_deep_or_large() {
    let wrapped = steps("def op; defvar v0 = (op);", "defvar v{1} = (op v{0});", 5_000);
    assert_refused(&read(&wrapped), "the nesting of a value");
    let doubled = steps("def op; defvar v0 = (op);", "defvar v{1} = (op v{0}, v{0});", 60);
    assert_refused(&read(&doubled), "parts");
    let text = steps("defvar v0 = \"x\";", "defvar v{1} = !strconcat(v{0}, v{0});", 60);
    assert_refused(&read(&text), "a string");
    for list in ["!range(1000000000000)", "!listsplat(0, 1000000000000)", "[1][0...1000000000]"] {
        assert_refused(&read(&format!("defvar v = {list};")), "a list");
    }
    assert_refused(&read("foreach i = 0...1000000000 in def a#i;"), "a list");
    assert_refused(&read("def a { bits<1000000000> B; }"), "bits");
}

#[test]
fn recursion() {
    let count = "class Count<int n> { int N = !if(n, !add(1, Count<!sub(n, 1)>.N), 0); }";
    let reading = read(&format!("{count} def a : Count<1000>;"));
    assert_eq!(reading.records().def("a").unwrap().int("N"), Some(1000));
    assert_refused(&read(&format!("{count} def a : Count<-1>;")), "recursion");
}

#[test]
fn loops_and_multiclasses_that_multiply() {
    let loops = "foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in";
    assert_refused(&read(&format!("{loops} assert 1, \"\";")), "steps");
    let step = "multiclass M{1} { defm a : M{0}; defm b : M{0}; }";
    assert_refused(&read(&steps("multiclass M0 { def x; }", step, 60)), "limit");
    let diamonds = "class A{1} : C{0}; class B{1} : C{0}; class C{1} : A{1}, B{1};";
    assert_refused(&read(&steps("class C0;", diamonds, 60)), "superclasses");
}

#[test]
fn includes() {
    let chain = |count: usize, copies: usize| {
        let text =
            |n: usize| format!("include \"{}\"\n", n + 1).repeat(copies * usize::from(n < count));
        let files: Vec<_> = (0..=count).map(|n| (n.to_string(), text(n))).collect();
        read_files(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
    };
    assert_eq!(chain(limits::INCLUDE_DEPTH, 1).errors(), []);
    assert_refused(&chain(limits::INCLUDE_DEPTH + 1, 1), "the nesting of includes");
    assert_refused(&chain(60, 2), "`include` lines");
}

#[test]
fn errors() {
    assert_eq!(read(&steps("", "def a{0} : B{0};", 1_000)).errors().len(), limits::ERRORS);
}
