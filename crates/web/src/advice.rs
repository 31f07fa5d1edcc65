//! Rewords the advice that only a terminal can follow. A page has no folders and starts no compiler.

use isel_source::Diagnostic;

/// A part of a note or a help, and what the page says in place of the whole.
const REWORDED: &[(&str, &str)] = &[
    (
        "`-I path/to/llvm/include`",
        "this page has `isel`'s own small prelude, not all of LLVM's headers",
    ),
    ("`-I DIR`", "check the name against the tabs above; in the playground, Files… adds a file"),
    (
        "the output of `isel dump",
        "paste a DAG dump, a debug log, a `Cannot select` error, or lines such as \
         `t3: i32 = add t1, Constant:i32<5>`",
    ),
    ("the whole DAG from `isel dump`", "paste all the lines of the error, or the whole DAG"),
];

pub fn for_page(diagnostic: &Diagnostic) -> Diagnostic {
    let mut diagnostic = diagnostic.clone();
    for text in diagnostic.notes.iter_mut().chain(&mut diagnostic.help) {
        if let Some(&(_, reworded)) = REWORDED.iter().find(|(part, _)| text.contains(part)) {
            *text = reworded.into();
        }
    }
    diagnostic
}
