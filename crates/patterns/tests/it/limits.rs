//! Patterns that would grow without bound are refused.

use crate::codes;

/// `leaf`, wrapped `depth` times. `#` in `around` is what it wraps, and `@` the level.
fn nest(around: &str, leaf: &str, depth: usize) -> String {
    (0..depth).fold(leaf.to_owned(), |inner, level| {
        around.replace('@', &level.to_string()).replace('#', &inner)
    })
}

fn pat(source: &str) -> String {
    format!("def : Pat<{source}, (TO_R $a)>;")
}

#[test]
fn depth() {
    assert_eq!(codes(&pat(&nest("(bswap #)", "R:$a", 200))), [""; 0]);
    assert_eq!(codes(&pat(&nest("(bswap #)", "R:$a", 1_000))), ["limit"]);
}

#[test]
fn alternatives_that_multiply() {
    assert_eq!(codes(&pat(&nest("(plus #, @)", "R:$a", 40))), ["limit"]);
}

#[test]
fn variants_that_multiply() {
    assert_eq!(codes(&pat(&nest("(mulhs #, R:$a)", "R:$a", 40))), ["limit"]);
}

#[test]
fn fragments_that_double() {
    let mut text = "def f_0 : PatFrag<(ops node:$a), (sub node:$a, node:$a)>;".to_owned();
    for n in 1..40 {
        text += &format!("def f_{n} : PatFrag<(ops node:$a), (f_{0} (f_{0} node:$a))>;", n - 1);
    }
    assert_eq!(codes(&(text + &pat("(f_39 R:$a)"))), ["limit"]);
}

#[test]
fn a_tree_that_is_small_only_as_written() {
    let mut text = "defvar t0 = (ctpop R:$a);".to_owned();
    (1..19).for_each(|n| text += &format!("defvar t{n} = (sub t{0}, t{0});", n - 1));
    assert_eq!(codes(&(text + &pat("t18"))), ["limit"]);
}

#[test]
fn names() {
    let text = r#"defvar names = !foreach(n, !range(100000), "v" # n);
                  def : Pat<!dag(build_vector, !listsplat(R, 100000), names), (TO_V)>;"#;
    assert_eq!(codes(text), ["limit"]);
}

#[test]
fn many_large_fragments() {
    let fragment = |name: &str, body: &str| format!("def {name} : PatFrag<(ops node:$a), {body}>;");
    let mut text = fragment("g_0", "(bswap node:$a)");
    for n in 1..=15 {
        text += &fragment(&format!("g_{n}"), &format!("(sub (g_{0} $a), (g_{0} $a))", n - 1));
    }
    text += &format!("foreach n = 0...999 in {}", fragment("large#n", "(g_15 $a)"));
    assert_eq!(codes(&text), ["limit"]);
}
