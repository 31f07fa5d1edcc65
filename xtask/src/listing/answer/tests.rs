//! Puts the labelled answers of `xtask/tests` to the book's own exercises.

use isel::workspace::TdFile;
use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
struct Whole {
    exercise: String,
    right: bool,
    note: String,
    files: Files,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Edited {
    exercise: String,
    file: Option<String>,
    starter: bool,
    edits: Vec<(String, String)>,
    add: Option<String>,
    fails: Option<String>,
}

fn load(id: &str) -> Listing {
    Listing::load(std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/..")), id).unwrap()
}

/// All that the judge has against an answer.
fn faults(listing: &Listing, files: &Files) -> String {
    let verdict = rubric(listing).unwrap().unwrap().judge(&listing.main().unwrap(), files);
    verdict
        .results
        .into_iter()
        .filter_map(|it| Some(format!("{}: {}\n", it.goal, it.fault?)))
        .collect()
}

#[test]
fn each_whole_answer_gets_its_verdict() {
    let answers: Vec<Whole> =
        serde_json::from_str(include_str!("../../../tests/answers.json")).unwrap();
    assert!(!answers.is_empty());
    let misjudged = answers.into_iter().filter_map(|Whole { exercise, right, note, files }| {
        let listing = load(&exercise);
        let said = faults(&listing, &starter(&listing).unwrap().into_iter().chain(files).collect());
        (said.is_empty() != right).then(|| format!("{exercise} ({note})\n{said}\n"))
    });
    let misjudged: String = misjudged.collect();
    assert!(misjudged.is_empty(), "{misjudged}");
}

#[test]
fn each_edited_answer_gets_its_verdict() {
    let mut all: BTreeMap<String, Vec<Edited>> =
        toml::from_str(include_str!("../../../tests/answers.toml")).unwrap();
    let misjudged = all.remove("answers").unwrap().into_iter().filter_map(|answer| {
        let listing = load(&answer.exercise);
        let mut files = starter(&listing).unwrap();
        if !answer.starter && answer.add.is_none() {
            files.extend(changes(&listing, SOLUTION).unwrap());
        }
        let text = files.get_mut(&answer.file.clone().unwrap_or(listing.main().unwrap())).unwrap();
        for (old, new) in &answer.edits {
            assert!(text.contains(old), "{} has no `{old}`", answer.exercise);
            *text = text.replace(old, new);
        }
        text.extend(answer.add.clone());
        let said = faults(&listing, &files);
        let is_as_labelled = answer.fails.as_ref().map_or(said.is_empty(), |it| said.contains(it));
        (!is_as_labelled).then(|| format!("{answer:?}\n{said}\n"))
    });
    let misjudged: String = misjudged.collect();
    assert!(misjudged.is_empty(), "{misjudged}");
}

/// The two were written apart, so each checks the other.
#[test]
fn toys_own_patterns_agree_with_the_meanings_that_judge() {
    for id in ["19-globalisel/nibble", "14-results/high-half"] {
        let listing = load(id);
        let text = rubric(&listing).unwrap().unwrap().shared_meanings;
        let meanings = isel::workspace::MeaningsText { path: "toy.meanings".into(), text };
        let options = isel::workspace::VerifyOptions {
            only_meanings: Some(vec![meanings]),
            skipped_files: vec![listing.main().unwrap().into()],
            ..Default::default()
        };
        let workspace = isel_judge::workspace(&starter(&listing).unwrap());
        let report = workspace.verify(&TdFile::new(listing.main().unwrap()), &options);
        let verification = report.value.as_ref().unwrap();
        assert!(!verification.patterns.is_empty());
        let others = verification.patterns.iter();
        let others = others
            .filter(|it| !matches!(it.outcome, isel::workspace::VerifyOutcome::Tested { .. }));
        let others: String =
            others.map(|it| verification.render_pattern(it, &report.map)).collect();
        assert!(others.is_empty(), "{others}");
    }
}
