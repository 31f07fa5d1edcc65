//! Real dumps, as they arrive in mail, forums and terminals.

use crate::corpus::recordings;
use crate::{dags, printed, refusal, try_parse};

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// Breaks lines at spaces, as a mail client does.
fn wrapped(text: &str, width: usize) -> String {
    each_line(text, |line| {
        let (mut lines, mut used) = (String::new(), 0);
        for word in line.split_inclusive(' ') {
            if used + word.len() > width && !lines.trim().is_empty() {
                (lines, used) = (lines.trim_end().to_owned() + "\n", 0);
            }
            lines += word;
            used += word.len();
        }
        lines
    })
}

fn quoted(text: &str, mark: &str) -> String {
    each_line(text, |line| format!("{mark}{line}"))
}

#[track_caller]
fn assert_changes_nothing(change: impl Fn(&str) -> String) {
    for (path, text) in ["dag", "selected", "txt"].into_iter().flat_map(recordings) {
        let (expected, found) = (printed(&dags(&text)), printed(&dags(&change(&text))));
        let difference = expected.lines().zip(found.lines()).find(|(clean, other)| clean != other);
        assert_eq!((difference, found.len()), (None, expected.len()), "in {}", path.display());
    }
}

#[test]
fn saved_on_windows_or_copied_from_a_page() {
    assert_changes_nothing(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_changes_nothing(|text| text.replace("  ", "\t"));
    assert_changes_nothing(|text| text.replace(' ', "\u{a0}"));
    assert_changes_nothing(|text| text.replace('\n', "  \n\n"));
    assert_changes_nothing(|text| each_line(text, |line| line.trim().to_owned()));
    assert_changes_nothing(|text| text.trim_end().to_owned());
}

#[test]
fn coloured() {
    assert_changes_nothing(|text| each_line(text, |line| format!("\x1b[0;1;31m{line}\x1b[0m")));
}

#[test]
fn fenced_among_prose() {
    assert_changes_nothing(|text| {
        format!("Hi all,\n\nI get:\n```llvm\n{text}```\nWhy is t7 left?\n")
    });
    assert_changes_nothing(|text| format!("Note: this fails.\n{text}\nThanks,\nSam\n"));
}

#[test]
fn wrapped_at_any_width() {
    for width in [36, 41, 56, 64, 72, 76, 80, 100] {
        assert_changes_nothing(|text| wrapped(text, width));
    }
}

#[test]
fn quoted_before_or_after_wrapping() {
    assert_changes_nothing(|text| quoted(text, ">>"));
    assert_changes_nothing(|text| quoted(&wrapped(text, 72), "> > "));
    assert_changes_nothing(|text| wrapped(&quoted(text, "> "), 72));
}

#[test]
fn a_quoted_log_gives_the_same_dags() {
    for (_, log) in recordings("log") {
        assert_eq!(printed(&dags(&quoted(&wrapped(&log, 76), "> "))), printed(&dags(&log)));
    }
}

#[test]
fn an_error_is_a_fragment_whose_root_comes_first() {
    let errors = recordings("txt").into_iter().map(|(_, text)| dags(&text).remove(0));
    let summary = |dag: isel_dag::Dag| {
        assert!(dag.is_fragment);
        let root = &dag[dag.root().unwrap().node];
        format!("{} {} {}", root.opcode, root.operands.len(), dag.is_name_only())
    };
    insta::assert_debug_snapshot!(errors.map(summary).collect::<Vec<_>>());
}

#[test]
fn an_error_is_found_in_a_crash_report() {
    let error = "t5: i32 = mulhs t2, t2\n  t2: i32,ch = CopyFromReg t0, Register:i32 %0\n  \
                 t2: i32,ch = CopyFromReg t0, Register:i32 %0\nIn function: f\n";
    let report = format!(
        "fatal error: error in backend: Cannot select: {error}PLEASE submit a bug report\n\
         Stack dump:\n0.\tProgram arguments: clang -c a.c\n #0 0x00007f3a llvm::sys::Print()\n"
    );
    assert_eq!(printed(&dags(&report)), printed(&dags(&format!("Cannot select: {error}"))));
    assert_eq!(dags(&report)[0].function(), "f");
}

#[test]
fn a_dump_that_is_cut_short_is_never_taken_for_whole() {
    for (_, text) in recordings("dag") {
        let lines: Vec<_> = text.lines().take_while(|line| !line.is_empty()).collect();
        for kept in 1..lines.len() {
            let cut = lines[..kept].join("\n");
            assert!(refusal(&cut).starts_with("dump-"), "{cut}");
        }
    }
}

#[test]
fn an_early_stage_gets_a_warning() {
    let text =
        "Initial selection DAG: %bb.0 'f:entry'\nSelectionDAG has 1 nodes:\n t0: ch = EntryToken";
    assert_eq!(try_parse(text).unwrap().warnings[0].code, "dump-stage");
}
