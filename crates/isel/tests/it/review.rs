//! `isel check` on an included file, and with the flags that are for CI.

use isel::{Disk, MemorySources, Sources, Status};
use serde_json::{Value, json};

use crate::check::case;
use crate::{Ran, run};

const TIMES_8: &str = "def : Pat<(mul GPR:$a, 8), (UN GPR:$a)>;\n";
const TIMES_4: &str = "def : Pat<(mul GPR:$a, 4), (BIN GPR:$a, GPR:$a)>;\n";
const LESS: &str = "multiclass Less<int k> { def : Pat<(sub GPR:$a, k), (BINI GPR:$a, k)>; }\n";

/// `case.td`, which includes each of `files`.
fn backend(files: &[(&str, &str)]) -> MemorySources {
    let includes: String = files.iter().map(|(name, _)| format!("include \"{name}\"\n")).collect();
    files.iter().fold(case(&includes), |all, (name, text)| all.with(name, *text))
}

fn check(files: &dyn Sources, args: &str) -> Ran {
    run(files, &["check"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn report(files: &dyn Sources, args: &str) -> Value {
    serde_json::from_str(&check(files, &format!("{args} --format json")).out).unwrap()
}

fn each(report: &Value, field: &str) -> Value {
    report["diagnostics"].as_array().unwrap().iter().map(|found| found[field].clone()).collect()
}

#[track_caller]
fn assert_says(ran: &Ran, status: Status, words: &str) {
    assert!(ran.status == status && ran.err.contains(words), "{:?}: {}", ran.status, ran.err);
}

#[test]
fn an_included_file_gets_its_own_warnings() {
    let files = backend(&[("a.td", TIMES_8), ("sub/b.td", TIMES_4), ("c.td", "")]);
    let found = report(&files, "sub/b.td");
    assert_eq!((each(&found, "file"), &found["main"]), (json!(["sub/b.td"]), &json!("case.td")));
    let ran = check(&files, "c.td --deny all");
    assert_says(&ran, Status::Done, "`c.td` as part of `case.td`: 2 warnings elsewhere.");
    assert!(!check(&files, "case.td").err.contains("elsewhere"));
}

#[test]
fn a_warning_belongs_to_its_place_and_to_each_defm_that_made_it() {
    let (first, second) = ("defm : Less<1>;", "defm : Less<2>;");
    let files = backend(&[("class.td", LESS), ("a.td", first), ("b.td", second)]);
    for (file, through) in [("class.td", "a.td"), ("a.td", "a.td"), ("b.td", "b.td")] {
        let found = report(&files, file);
        assert_eq!(each(&found, "file"), json!(["class.td"]), "{file}");
        assert_eq!(found["diagnostics"][0]["related"][0]["file"], through);
    }
}

#[test]
fn a_warning_does_not_belong_to_a_file_that_it_only_mentions() {
    let winner = "def : Pat<(ctpop GPR:$a), (UN GPR:$a)>;";
    let loser = "def : Pat<(ctpop GPR:$a), (UN (UN GPR:$a))>;";
    let files = backend(&[("a.td", winner), ("b.td", loser)]);
    assert_eq!(each(&report(&files, "a.td"), "code"), json!([]));
    assert_eq!(each(&report(&files, "b.td"), "code"), json!(["shadowed-pattern"]));
}

#[test]
fn an_error_elsewhere_is_no_pass() {
    for broken in
        ["def X : Missing;", "include \"gone.td\"", "def : Pat<(ctpop GPR:$a), (BIN $a)>;"]
    {
        let files = backend(&[("a.td", broken), ("b.td", TIMES_8)]);
        assert_says(&check(&files, "b.td"), Status::Failed, "1 error elsewhere stopped the check");
        let ran = check(&files, "b.td --format known");
        assert_eq!((ran.status, &*ran.out), (Status::Failed, ""));
    }
}

#[test]
fn a_missing_include_folder_is_named_as_the_cause() {
    let main = "include \"base.td\"\ninclude \"a.td\"";
    let files = MemorySources::new().with("main.td", main).with("a.td", TIMES_8);
    assert_eq!(each(&report(&files, "a.td"), "code"), json!(["missing-file"]));
}

#[test]
fn a_file_that_is_not_read_is_no_pass() {
    let files = case("#ifdef X\ninclude \"a.td\"\n#endif\n").with("a.td", TIMES_8);
    assert_says(&check(&files, "a.td"), Status::Failed, "`case.td` does not read `a.td`");
    assert_says(&check(&files, "a.td -DX"), Status::Done, "warning[non-canonical]");
    assert_says(&check(&files, "b.td --main case.td"), Status::Failed, "does not read `b.td`");
    let files = files.with("other.td", "include \"base.td\"\ninclude \"a.td\"");
    assert_eq!(report(&files, "a.td")["main"], "other.td");
}

#[test]
fn the_second_of_two_main_files_is_named_and_can_be_chosen() {
    let files =
        backend(&[("a.td", TIMES_8)]).with("other.td", "include \"base.td\" include \"a.td\"");
    assert_says(&check(&files, "a.td"), Status::Done, "also part of `other.td`");
    assert_eq!(report(&files, "a.td --main other.td")["main"], "other.td");
}

#[test]
fn a_main_file_is_found_above_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    let files = backend(&[("sub/a.td", TIMES_8)]);
    for name in ["base.td", "case.td", "sub/a.td"] {
        std::fs::write(folder.path().join(name), files.read(name.as_ref()).unwrap()).unwrap();
    }
    let found = report(&Disk::at(folder.path().join("sub")), "a.td");
    assert_eq!(each(&found, "code"), json!(["non-canonical"]));
}

#[test]
fn an_instruction_narrows_the_report_and_must_exist() {
    let files = case(&[TIMES_8, TIMES_4].concat());
    let found = report(&files, "case.td --instruction BI*");
    assert_eq!((each(&found, "line"), &found["elsewhere"]), (json!([3]), &json!(1)));
    assert_says(&check(&files, "case.td --instruction BINO"), Status::Failed, "did you mean");
}

#[test]
fn many_skips_become_a_table() {
    let skipped = |k| format!("def : Pat<(addc GPR:$a, {k}), (BINI GPR:$a, {k})>;\n");
    let many: String = (1..=30).map(skipped).collect();
    let files = backend(&[("a.td", &many), ("b.td", &skipped(31))]);
    let short = check(&files, "case.td --gisel");
    assert_says(&short, Status::Done, "does not import 31 patterns");
    assert!(short.err.lines().count() < 12, "{}", short.err);
    let shown = |args| check(&files, args).err.matches("warning[gisel-skipped]").count();
    assert_eq!((shown("case.td --gisel --full"), shown("b.td --gisel")), (31, 1));
    assert_says(&check(&files, "b.td --deny gisel-skipped"), Status::Failed, "1 denied warning");
}

#[test]
fn a_denied_warning_fails() {
    let files = case(TIMES_8);
    for (flags, status) in [
        ("--deny all", Status::Failed),
        ("--deny non-canonical", Status::Failed),
        ("--deny chain-dropped", Status::Done),
        ("--deny all --allow non-canonical", Status::Done),
        ("--deny all --allow all", Status::Done),
        ("--deny all --allow all --warn non-canonical", Status::Failed),
        ("--deny non-canonical --allow all", Status::Failed),
        ("--deny non-canonical --allow non-canonical", Status::Failed),
        ("--deny nonsense", Status::Usage),
    ] {
        assert_eq!(check(&files, &format!("case.td {flags}")).status, status, "{flags}");
    }
    assert_eq!(each(&report(&files, "case.td --deny all"), "denied"), json!([true]));
}

/// Checks `after` against the known warnings of `before`.
fn against(before: &str, after: &str, flags: &str) -> Ran {
    let known = check(&case(before), "case.td --format known").out;
    check(&case(after).with("known.txt", known), &format!("case.td --known known.txt{flags}"))
}

#[test]
fn a_known_warning_survives_moves_and_renumbering() {
    let before = format!("{TIMES_8}{LESS}defm : Less<1>;");
    let after =
        format!("def : Pat<(ctpop GPR:$a), (UN $a)>;\n\n{LESS}defm : Less< 1 >;\n{TIMES_8}");
    assert_says(&against(&before, &after, ""), Status::Done, "besides 2 known warnings");

    let known = check(&case(&before), "case.td --format known").out;
    let moved = MemorySources::new()
        .with("x/base.td", include_str!("../mistakes/base.td"))
        .with("x/y.td", format!("\u{feff}include \"base.td\"\n{after}").replace('\n', "\r\n"))
        .with("known.txt", format!("\u{feff}{known}").replace('\n', "\r\n"));
    assert_says(&check(&moved, "x/y.td --known known.txt"), Status::Done, "2 known warnings");
    assert_eq!(check(&moved, "x/y.td --format known").out, known);
}

#[test]
fn a_new_warning_fails_even_as_a_copy_of_a_known_one() {
    assert_says(&against(TIMES_8, &[TIMES_8, TIMES_4].concat(), ""), Status::Failed, "1 denied");
    assert_says(&against(TIMES_8, &TIMES_8.repeat(2), ""), Status::Failed, "accepts 1");
    let before = format!("{LESS}defm : Less<1>;");
    let after = format!("{before}\ndefm : Less<2>;");
    assert_says(&against(&before, &after, ""), Status::Failed, "Less<2>");
    assert_eq!(against(&before, &after, " --deny chain-dropped").status, Status::Done);
}

#[test]
fn a_known_warning_has_gone_only_if_it_was_looked_for() {
    let ran = against(&[TIMES_8, TIMES_4].concat(), TIMES_4, "");
    assert_says(&ran, Status::Done, "\n  non-canonical (mul GPR:$a, 8) (UN GPR:$a)\n");
    for (after, flags) in
        [(TIMES_8, " --allow all"), (TIMES_8, " --instruction BIN"), ("def X : Missing;", "")]
    {
        assert!(!against(TIMES_8, after, flags).err.contains("gone"), "{flags}");
    }
}

#[test]
fn a_bad_known_file_is_an_error() {
    assert_says(&check(&case(""), "case.td --known k"), Status::Failed, "cannot read `k`");
    for text in ["# é\nnon-canonicl X", "\nnon-canonical", "\n{\"é\": 1}"] {
        assert_says(
            &check(&case("").with("k", text), "case.td --known k"),
            Status::Failed,
            "k:2:1",
        );
    }
}

#[test]
fn sarif_has_rules_relative_places_and_steady_fingerprints() {
    let sarif = |text: &str| -> Value {
        let files = MemorySources::new()
            .with("repo/.git/HEAD", "")
            .with("repo/é#/base.td", include_str!("../mistakes/base.td"))
            .with("repo/é#/m.td", format!("include \"base.td\"\n{text}"));
        serde_json::from_str(&check(&files, "repo/é#/m.td --format sarif").out).unwrap()
    };
    let (log, moved) = (sarif(&TIMES_8.repeat(2)), sarif(&format!("\n{TIMES_4}{TIMES_8}")));
    assert_eq!(log["version"], "2.1.0");
    let (rules, results) = (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"]);
    assert_eq!(rules[0]["id"], results[0]["ruleId"]);
    assert!(rules[0]["help"]["text"].as_str().unwrap().contains("isel explain non-canonical"));
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%C3%A9%23/m.td");
    assert_eq!(
        place["region"],
        json!({"startLine": 2, "startColumn": 11, "endLine": 2, "endColumn": 26})
    );
    let print = |result: &Value| result["partialFingerprints"].clone();
    assert_ne!(print(&results[0]), print(&results[1]));
    assert_eq!(print(&results[0]), print(&moved["runs"][0]["results"][1]));
    assert_eq!(
        sarif("def X : Missing;")["runs"][0]["invocations"][0]["executionSuccessful"],
        false
    );
}
