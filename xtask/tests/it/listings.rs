use crate::{Checkout, MANIFEST, PAGE, SUM, expect};

#[test]
fn a_stale_output_fails_with_a_diff_and_the_line_that_shows_it() {
    let checkout = Checkout::new();
    checkout.replace(SUM, "1, 2", "1, 3");
    checkout.fails_with(&["stale", "-  int N = 3;", "+  int N = 4;", "shown at book/src/one.md:5"]);
    checkout.bless().passes();
}

#[test]
fn an_output_that_nothing_produces_fails() {
    let checkout = Checkout::new();
    checkout.write("listings/one/sum/old.out", "").fails_with(&["nothing produces", "old.out"]);
    checkout.bless().passes();
}

#[test]
fn files_saved_on_windows_change_nothing() {
    let checkout = Checkout::new();
    for file in [PAGE, MANIFEST, SUM, "listings/one/sum/records.out"] {
        checkout
            .replace(file, "\n", "\r\n")
            .write(file, &format!("\u{feff}{}", checkout.read(file)));
    }
    checkout.passes();
}

#[test]
fn an_orphaned_listing_or_file_fails() {
    Checkout::new()
        .write("listings/one/lost/listing.toml", "")
        .fails_with(&["orphaned listing", "one/lost"]);
    Checkout::new()
        .write("listings/one/lost/lost.td", "")
        .fails_with(&["orphaned file", "lost.td"]);
}

#[test]
fn a_misspelt_key_fails() {
    Checkout::new().prepend(MANIFEST, "fail = 'x'").fails_with(&["unknown field `fail`"]);
}

#[test]
fn a_listing_must_fail_with_the_code_that_it_names_and_no_other() {
    let checkout = Checkout::new();
    checkout.prepend(MANIFEST, "fails = 'other'").fails_with(&["must give the error `other`"]);

    checkout.append(SUM, "def Broken : Missing;");
    let said =
        expect(&mut checkout.command("bless --no-llvm"), false, &["which `fails` does not name"]);
    let code = said.split("it fails with `").nth(1).unwrap().split('`').next().unwrap();
    checkout.replace(MANIFEST, "other", code).passes();
}

#[test]
fn a_file_that_no_run_names_is_still_checked() {
    Checkout::new()
        .write("listings/one/sum/sum.fixed.td", "def")
        .fails_with(&["only the main file may fail"]);
}

#[test]
fn a_run_with_wrong_flags_cannot_be_blessed() {
    let checkout = Checkout::new();
    checkout.replace(MANIFEST, "sum.td", "sum.td --nope");
    expect(&mut checkout.command("bless --no-llvm"), false, &["isel refuses these arguments"]);
}

#[test]
fn a_run_that_a_shell_would_change_fails() {
    Checkout::new()
        .replace(MANIFEST, "records sum.td", "records sum.td --name *")
        .fails_with(&["in quotes"]);
}

#[test]
fn a_recording_is_cut_from_the_corpus_and_cannot_be_edited() {
    let block = |name| {
        format!("Optimized legalized selection DAG: %bb.0 '{name}:entry'\n  t0: ch = EntryToken\n")
    };
    let checkout = Checkout::new();
    checkout
        .write("listings/corpus/dags/toy/a.dag", &["f", "ff", "g"].map(block).join("\n"))
        .append(MANIFEST, "[recorded]\n'f.dag' = 'toy/a.dag f'")
        .bless();
    assert_eq!(checkout.read("listings/one/sum/f.dag"), block("f"));
    checkout.replace("listings/one/sum/f.dag", "t0", "t1").fails_with(&["stale", "f.dag"]);
}

#[test]
fn a_shared_text_keeps_a_fresh_copy_of_its_listing() {
    let text = "crates/isel/explain/words/add.md";
    let checkout = Checkout::new();
    checkout.write(text, "# add\n\n<!-- {{#listing one/sum :sum}} -->\n\nSo.\n").bless();
    checkout.fails_with(&["orphaned text"]);
    checkout
        .append(PAGE, "{{#explain words/add}}")
        .replace(SUM, "1, 2", "2, 1")
        .fails_with(&["stale", text]);
    checkout.bless().passes();
    assert_eq!(
        checkout.read(text),
        "# add\n\n<!-- {{#listing one/sum :sum}} -->\n```tablegen\ndef Sum { int N = !add(2, 1); }\n```\n\
         <!-- end -->\n\nSo.\n"
    );
}
