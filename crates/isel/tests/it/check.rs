//! `isel check`, on mistakes from public reports and on small ones of every kind.

use std::path::{Path, PathBuf};

use isel::{Disk, MemorySources, Sources, Status};
use serde_json::Value;
use xtask_oracle::tools;

use crate::run;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// `case.td`, which is `text` after a line that includes a small target.
pub fn case(text: &str) -> MemorySources {
    MemorySources::new()
        .with("base.td", include_str!("../mistakes/base.td"))
        .with("case.td", format!("include \"base.td\"\n{text}"))
}

fn diagnostics(sources: &dyn Sources, args: &[&str]) -> Vec<Value> {
    let ran = run(sources, &[&["check", "--format", "json"], args].concat());
    let json: Value = serde_json::from_str(&ran.out).unwrap();
    let found = json["diagnostics"].as_array().unwrap().clone();
    let failed = found.iter().any(|found| found["severity"] == "error");
    assert_eq!(ran.status, if failed { Status::Failed } else { Status::Done }, "{args:?}");
    found
}

/// Each broken file of the corpus: its code, its line, and words that name the cause or the fix.
const CORPUS: &[(&str, &str, u64, &str)] = &[
    ("cases/name-a-store", "cannot-be-named", 9, "WantsParent"),
    ("cases/name-this", "unbound-name", 9, "WantsParent"),
    ("cases/tied-operand", "operand-count", 8, "IMPLICIT_DEF"),
    ("field/cast-fights-operand", "type-contradiction", 29, "$cc"),
    ("field/chain-dropped", "chain-dropped", 23, "own pattern"),
    ("field/class-with-two-types", "cannot-infer", 18, "f32"),
    ("field/frameindex-has-no-operand", "node-operand-count", 20, "frameindex:$"),
    ("field/gisel-wrong-subreg-index", "bad-subregister", 29, "low_word"),
    ("field/imm-for-immarg", "immediate-kind", 23, "timm"),
    ("field/implicit-node-removed", "implicit-removed", 22, "Defs"),
    ("field/list-of-result-instructions", "several-results", 23, "pseudo"),
    ("field/mayload-contradicts-pattern", "flag-mismatch", 20, "mayLoad"),
    ("field/only-untyped-registers", "no-integer-type", 11, "integer"),
    ("field/operand-as-source-leaf", "bad-leaf", 21, "imm:$k"),
    ("field/pattern-silently-dropped", "pattern-dropped", 26, "word_vt"),
    ("field/two-address-without-outs", "bad-set", 19, "Constraints"),
    ("field/type-on-operator", "syntax", 19, "(i32 (srl"),
    ("field/wide-immediate-wins", "wider-immediate-wins", 25, "AddedComplexity"),
];

#[test]
fn each_file_of_the_corpus_gets_its_true_cause_or_nothing() {
    let disk = Disk::at(root().join("listings/corpus"));
    let files = ["cases", "field"].map(|folder| disk.list(Path::new(folder))).concat();
    let headers = tools::headers(21).into_iter();
    let flags = headers.map(|folder| vec![format!("-I{}", folder.display())]);
    for flags in std::iter::once(vec![]).chain(flags) {
        let mut broken = 0;
        for file in files.iter().filter_map(|file| file.to_str()) {
            let Some(name) = file.strip_suffix(".td") else { continue };
            let args: Vec<&str> = flags.iter().map(String::as_str).chain([file]).collect();
            let found = diagnostics(&disk, &args);
            let Some(&(_, code, line, words)) = CORPUS.iter().find(|row| row.0 == name) else {
                assert!(found.is_empty(), "{args:?}: {found:#?}");
                continue;
            };
            let [only] = &found[..] else { panic!("{args:?}: {found:#?}") };
            let place = (only["code"].as_str(), only["file"].as_str(), only["line"].as_u64());
            assert_eq!(place, (Some(code), Some(file), Some(line)), "{args:?}");
            assert!(only.to_string().contains(words), "{args:?} lacks {words}: {only:#}");
            broken += 1;
        }
        assert_eq!(broken, CORPUS.len());
    }
}

/// Each case of `tests/mistakes` is a line `== code`, and then TableGen. It must get that one
/// diagnostic, at a line of its own, with advice and a rule; or none, if the code is `clean`.
#[test]
fn each_small_mistake_gets_one_diagnostic_with_advice() {
    let cases = [
        include_str!("../mistakes/records.txt"),
        include_str!("../mistakes/patterns.txt"),
        include_str!("../mistakes/warnings.txt"),
    ];
    let mut wrong = String::new();
    for text in cases.iter().flat_map(|file| file.split("== ").skip(1)) {
        let (code, text) = text.split_once('\n').unwrap();
        let found = diagnostics(&case(text), &["case.td", "--warn", "all"]);
        let is_right = match &found[..] {
            [] => code == "clean",
            [only] => {
                let teaches = only["help"] != "" && only["rule"].is_string();
                only["code"] == code && only["file"] == "case.td" && only["line"] != 1 && teaches
            }
            _ => false,
        };
        if !is_right {
            wrong += &format!("== {code}\n{text}{}\n", Value::from(found));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// Two places omit `HasA`, so each is reported only if the lowering lets its node through.
#[test]
fn a_lowering_that_expands_a_node_excuses_its_pattern() {
    let text = r#"
        def A : SubtargetFeature<"a", "HasA", "true", "">;
        def HasA : Predicate<"Subtarget->hasA()">;
        def X : Inst<(outs GPR:$d), (ins GPR:$a)>, Requires<[HasA]>;
        def : Pat<(ctpop GPR:$a), (X GPR:$a)>;
        def : Pat<(xor GPR:$a, -1), (X GPR:$a)>;"#;
    let lowering = "
        TTargetLowering::TTargetLowering(const TargetMachine &TM, const TSubtarget &STI)
            : TargetLowering(TM) {
          addRegisterClass(MVT::i32, &T::GPRRegClass);
          setOperationAction(ISD::CTPOP, MVT::i32, STI.hasA() ? Legal : Expand);
        }";
    let lines = |sources: MemorySources| -> Vec<_> {
        let found = diagnostics(&sources, &["case.td"]);
        found.iter().map(|found| found["line"].as_u64().unwrap()).collect()
    };
    assert_eq!(lines(case(text)), [6, 7]);
    assert_eq!(lines(case(text).with("TISelLowering.cpp", lowering)), [7]);
}

fn codes(text: &str, flags: &[&str]) -> Vec<String> {
    let found = diagnostics(&case(text), &[&["case.td"], flags].concat());
    found.iter().map(|found| found["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn advice_names_the_cause() {
    for (text, cause) in [
        ("def : Pat<(i32 (sext i8:$a)), (UN $a)>;", "no register class holds `i8`"),
        ("def : Pat<(fadd FPR:$a, 1), (FBIN $a, $a)>;", "FPImmLeaf"),
        ("def : Pat<(store GPR:$p, FPR:$v), (PUT $p, $p)>;", "the value first"),
        ("def : Pat<(ISD::CTPOP GPR:$a), (UN $a)>;", "`SDNode` record"),
    ] {
        let found = diagnostics(&case(text), &["case.td"]);
        assert!(found[0]["help"].as_str().unwrap().contains(cause), "{text}: {found:#?}");
    }
}

#[test]
fn a_warning_can_be_allowed_and_an_error_cannot() {
    let text = "def : Pat<(mul GPR:$a, 8), (UN GPR:$a)>;\ndef : Pat<(i32 GPR:$a), (UN GPR:$a)>;";
    assert_eq!(codes(text, &[]), ["non-canonical", "matches-everything"]);
    assert_eq!(codes(text, &["--allow", "non-canonical"]), ["matches-everything"]);
    assert_eq!(codes(text, &["--allow", "all", "--warn", "non-canonical"]), ["non-canonical"]);
    let ran = run(&case(text), &["check", "case.td", "--allow", "operand-count"]);
    assert_eq!(ran.status, Status::Usage);
}

#[test]
fn one_run_reports_each_independent_error_once() {
    let text = "foreach n = 1...5 in def : Pat<(ctpop GPR:$a), (BIN GPR:$a)>;\n\
        def : Pat<(fadd GPR:$a, GPR:$b), (BIN GPR:$a, GPR:$b)>;\n\
        def X : Inst<(outs), (ins GPR:$a)> { let AsmString = \"x $b\"; }\n\
        def : Pat<(ctlz GPR:$a), (UN GPR:$b)>;";
    let expected = ["operand-count", "type-contradiction", "unknown-operand", "unbound-name"];
    assert_eq!(codes(text, &[]), expected);
}

#[test]
fn a_warning_in_a_multiclass_is_given_once_and_shows_the_way() {
    let text = "multiclass Less<int k> {\n  def : Pat<(sub GPR:$a, k), (BINI GPR:$a, k)>;\n}\n\
        defm : Less<1>;\ndefm : Less<2>;";
    let found = diagnostics(&case(text), &["case.td"]);
    assert_eq!((found.len(), &found[0]["line"]), (1, &Value::from(3)));
    assert_eq!(found[0]["related"][0]["line"], 5);
    assert!(found[0]["notes"].to_string().contains("1 more record"));
}

/// Codes are written in two ways: as a constant in a `codes.rs`, or in the call that raises them.
#[test]
fn every_code_that_can_be_raised_has_a_page() {
    let disk = Disk::at(root().join("crates"));
    let mut codes = std::collections::BTreeSet::new();
    for path in disk.list(Path::new("")) {
        if path.extension().is_none_or(|end| end != "rs") || path.iter().any(|part| part == "tests")
        {
            continue;
        }
        let text: String = disk.read(&path).unwrap().split_whitespace().collect();
        let constant = path.ends_with("codes.rs").then_some("&str=\"");
        for start in ["error(\"", "warning(\""].into_iter().chain(constant) {
            let quoted = text.split(start).skip(1).filter_map(|rest| rest.split_once('"'));
            let is_code = |code: &&str| code.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            let ended = quoted.filter(|(_, after)| after.starts_with([',', ';']));
            codes.extend(ended.map(|(code, _)| code).filter(is_code).map(str::to_owned));
        }
    }
    assert!(codes.len() > 60, "{codes:?}");
    let index = std::fs::read_to_string(root().join("book/src/errors/index.md")).unwrap();
    codes.retain(|code| {
        let page = run(&MemorySources::new(), &["explain", code]);
        !page.out.starts_with(&format!("{code}:")) && !page.out.starts_with(&format!("`{code}`:"))
            || !index
                .lines()
                .any(|line| line.starts_with("  ") && line.split(' ').any(|word| word == code))
    });
    assert!(codes.is_empty(), "these have no page, or no line in the index: {codes:?}");
}
