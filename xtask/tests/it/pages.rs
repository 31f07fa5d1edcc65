use crate::{Checkout, MANIFEST, PAGE, SUM, expect};

/// Sees that each text, added to the page, fails at its own first line with its phrase.
#[track_caller]
fn each_fails(cases: &[(&str, &str)]) {
    for (text, phrase) in cases {
        Checkout::new().append(PAGE, text).fails_with(&[phrase, "book/src/one.md:7"]);
    }
}

#[test]
fn a_missing_include_fails() {
    each_fails(&[
        ("{{#listing gone}}", "no listing `gone`"),
        ("{{#listing sum gone.td}}", "no file `gone.td`"),
        ("{{#listing sum :gone}}", "no `ANCHOR: gone`"),
        ("{{#output sum gone}}", "no run `gone`"),
        ("{{#output sum records from=gone}}", "no line here holds `gone`"),
        ("{{#output sum records mark=gone}}", "no line here holds `gone`"),
        ("{{#llvm sum}}", "no message of LLVM 21"),
        ("{{#source crates/gone.rs:x}}", "cannot read"),
        ("{{#explain errors/gone}}", "cannot read"),
        ("{{#errors gone}}", "cannot read"),
        ("{{#include sum.td}}", "unknown directive `include`"),
    ]);
}

#[test]
fn a_malformed_directive_fails() {
    each_fails(&[
        ("{{#listing sum captoin=x}}", "`captoin` means nothing here"),
        ("{{#listing sum\n\nText.", "no closing"),
        ("See {{#listing sum}}", "must start its line"),
    ]);
}

#[test]
fn a_block_that_nothing_would_check_fails() {
    each_fails(&[
        ("```tablegen\ndef X;\n```", "unknown fence `tablegen`"),
        ("```\ndef X;\n```", "unknown fence ``"),
        ("```rust,ignore\nx\n```", "unknown fence `rust,ignore`"),
        ("    def X;", "an indented block"),
        ("<pre>def X;</pre>", "<pre>"),
        ("```sh\n$ isel records x.td\n```", "no prompt"),
        ("```sh\nisel records x.td --nope\n```", "isel refuses"),
    ]);
}

#[test]
fn an_admonition_is_checked_inside_and_out() {
    each_fails(&[
        ("```admonish warnign\nx\n```", "unknown admonition `warnign`"),
        ("```admonish note titel=\"x\"\nx\n```", "`titel` means nothing here"),
    ]);
    Checkout::new()
        .append(PAGE, "```admonish note\n[x](gone.md)\n```")
        .fails_with(&["broken link", "one.md:8"]);
    Checkout::new()
        .append(PAGE, "````admonish note\n```rust\nlet x = 1;\n```\n````")
        .fails_with(&["would not be tested"]);
}

#[test]
fn a_broken_link_or_anchor_fails() {
    each_fails(&[
        ("[x](gone.md)", "no page `gone.md`"),
        ("[x](spec/rules.md#gone)", "no anchor `#gone`"),
        ("[x](../../README.md)", "leaves the book"),
        ("[x][gone]", "nothing defines [gone]"),
        ("[](figure:gone)", "no page has the figure `gone`"),
        ("[](rule:gone)", "no page has the rule `gone`"),
        ("{{#listing sum caption=\"[x](#gone)\"}}", "no anchor `#gone`"),
        ("![x](https://example.org/x.png)", "another host"),
    ]);
    Checkout::new()
        .append(PAGE, "## `ops`, then?\n\n[a](#ops-then) [b](spec/rules.md#rules) [i32]")
        .passes();
}

#[test]
fn an_orphaned_rule_or_page_fails() {
    Checkout::new()
        .replace(MANIFEST, "'bang.add'", "")
        .fails_with(&["orphaned rule", "rules.md:3"]);
    Checkout::new().replace(MANIFEST, "'bang.add'", "'bang.add', 'x'").fails_with(&["no rule `x`"]);
    Checkout::new().append(PAGE, "{{#rule bang.add}}").fails_with(&["defined twice"]);
    Checkout::new().write("book/src/two.md", "").fails_with(&["orphaned page"]);
}

#[test]
fn a_figure_needs_alt_text_and_nodes_that_exist() {
    let with_panel = |head: &str, panel: &str| {
        let checkout = Checkout::new();
        checkout
            .append(SUM, "def op; def D { dag Value = (op (op 1):$inner, 2); }")
            .write("listings/one/sum/a.dag", "t1: i32 = add Constant:i32<1>, Constant:i32<2>\n")
            .append(PAGE, &format!("{{{{#figure f caption=x {head}\n  {panel}\n}}}}"))
            .bless();
        checkout
    };
    with_panel("alt=x", "field sum D.Value\n  -> so\n  dag sum a.dag mark=t1").passes();
    with_panel("", "field sum D.Value").fails_with(&["needs alt="]);
    with_panel("alt=x", "field sum D.Value mark=$gone").fails_with(&["no node `$gone`"]);
    with_panel("alt=x", "dag sum a.dag mark=t9").fails_with(&["no node `t9`"]);
}

#[test]
fn a_book_with_a_fault_is_not_built() {
    let checkout = Checkout::new();
    expect(
        &mut checkout.append(PAGE, "{{#listing gone}}").command("build"),
        false,
        &["was not built"],
    );
}

#[cfg(unix)]
#[test]
fn mdbook_is_given_numbers_links_and_escaped_code() {
    let checkout = Checkout::new();
    checkout
        .replace(SUM, "}", "} // <script>")
        .append(PAGE, "See [](listing:sum) and [](rule:bang.add).");
    // `true` stands in for mdBook, whose input is what this test is about.
    expect(checkout.command("build").env("XTASK_SITE", "true"), true, &[]);

    let page = checkout.read("target/book-src/src/one.md");
    assert!(page.contains(
        "See [Listing\u{a0}1-1](#listing-sum) and [`bang.add`](spec/rules.md#r-bang.add)."
    ));
    assert!(page.contains("data-listing=\"one/sum\"") && page.contains("&lt;script&gt;"));
    assert!(!page.contains("ANCHOR") && !page.contains("<script>"));
    let spec = checkout.read("target/book-src/src/spec/rules.md");
    assert!(spec.contains("Tested by [Listing\u{a0}1-1](../one.md#listing-sum)."));
}

#[cfg(unix)]
#[test]
fn a_rule_is_tested_by_a_listings_td_file_and_not_by_its_dump() {
    let checkout = Checkout::new();
    checkout.write("listings/one/sum/a.dag", "t0: ch = EntryToken\n").replace(
        PAGE,
        "# One\n",
        "# One\n\n{{#listing sum a.dag id=dump}}\n",
    );
    expect(checkout.command("build").env("XTASK_SITE", "true"), true, &[]);
    let spec = checkout.read("target/book-src/src/spec/rules.md");
    assert!(spec.contains("Tested by [Listing\u{a0}1-2](../one.md#listing-sum)."), "{spec}");
}

#[test]
fn the_readme_quotes_an_answer_that_the_book_tests() {
    let answer = include_str!("../../../listings/01-first-selection/backwards/why.out");
    assert!(include_str!("../../../README.md").contains(answer), "paste this in:\n{answer}");
}
