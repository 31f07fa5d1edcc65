//! A load that goes on from a bookmark gives what a whole load gives.

use std::path::Path;

use isel::tablegen::Bookmark;
use isel::workspace::{CheckOptions, TdFile};
use isel::{MemorySources, Workspace};

use super::{BASE, MAIN, OPS};

fn workspace([main, base, ops]: &[String; 3]) -> Workspace {
    Workspace::new(
        MemorySources::new().with("main.td", main).with("base.td", base).with("ops.td", ops),
    )
}

#[test]
fn any_series_of_edits_gives_the_records_and_diagnostics_of_a_whole_load() {
    let names = ["main.td", "base.td", "ops.td"];
    let lines = [
        "def : Register<\"anonymous\">;\n",
        "defvar v = 1;\n",
        "#define LATE\n",
        "#ifdef LATE\ndef late;\n#endif\n",
        "class Unused<int n>;\n",
        "def : Absent;\n",
        "def open {\n",
        "let Namespace = \"N\" in\n",
        "// nothing\r\n",
    ];
    let (file, bookmark) = (TdFile::new("main.td"), Bookmark::default());
    let mut random = fastrand::Rng::with_seed(1);
    let original = [MAIN, BASE, OPS].map(str::to_owned);
    let mut texts = original.clone();
    for _ in 0..60 {
        let edited = [0, 1, 2, 2, 2][random.usize(..5)];
        let (line, text) = (lines[random.usize(..lines.len())], &original[edited]);
        texts[edited] = match random.usize(..3) {
            0 => format!("{line}{text}"),
            1 => format!("{text}{line}"),
            _ => text.clone(),
        };
        let (resumed, whole) = (workspace(&texts), workspace(&texts));
        let reports = [resumed.reload(&file, &bookmark.at(names[edited])), whole.records(&file)];
        let [resumed, whole] = reports.map(|report| {
            let mut printed = Vec::new();
            report.value.iter().for_each(|it| it.write_text(None, &mut printed).unwrap());
            (report.diagnostics, String::from_utf8(printed).unwrap())
        });
        assert!(resumed == whole, "{texts:#?}");
        if whole.1.is_empty() {
            texts[edited] = text.clone();
        }
    }
}

#[test]
fn what_comes_before_the_bookmark_is_not_made_again() {
    let (file, bookmark) = (TdFile::new("main.td"), Bookmark::default().at("ops.td"));
    let load =
        |ops: &str| workspace(&[MAIN, BASE, ops].map(str::to_owned)).reload(&file, &bookmark).map;
    let (first, second) = (load(OPS), load(""));
    assert!(std::sync::Arc::ptr_eq(&first.files()[1], &second.files()[1]));
}

#[test]
fn a_part_has_the_faults_of_its_own_patterns() {
    let wrong = "def : Pat<(mul GPR:$a, GPR:$b), (ADDrr $a)>;\n";
    let workspace = workspace(&[MAIN.to_owned() + wrong, BASE.into(), OPS.to_owned() + wrong]);
    let file = TdFile::new("main.td");
    let whole = workspace.check(&file, &CheckOptions::default()).diagnostics;
    assert_eq!(whole.len(), 2);
    assert_eq!(workspace.check_part(&file, Path::new("ops.td")).diagnostics, whole[1..]);
}
