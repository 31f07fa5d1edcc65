//! Shows less of an output, by how far into the book its page is.
//!
//! Most lines of a dump are the same in every dump: a header, the copies in and out, and the
//! return. Once chapter 4 has explained them they are folded, and a checkbox brings them back.

use isel_html::{Line, pre};

/// The chapter that explains the lines that every dump has.
const DUMPS_EXPLAINED: u32 = 4;
/// The chapter that explains the `OPC_*` steps.
const STEPS_EXPLAINED: u32 = 18;

/// The number that a page's path starts with.
fn chapter(page: &str) -> Option<u32> {
    page.split('-').next()?.parse().ok()
}

pub fn folds_dumps(page: &str) -> bool {
    page.starts_with("casebook/") || chapter(page).is_some_and(|it| it > DUMPS_EXPLAINED)
}

pub fn hides_steps(page: &str) -> bool {
    chapter(page).is_some_and(|it| it < STEPS_EXPLAINED)
}

/// An output without the notes that name a step of LLVM's matcher table.
pub fn without_step_notes(text: &str) -> String {
    let mut kept = Vec::<&str>::new();
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        if !(line.trim_start().starts_with("= note:") && line.contains("`OPC_")) {
            kept.push(line);
        } else if !lines.peek().is_some_and(|next| next.trim_start().starts_with("= ")) {
            // A bare gutter only sets the notes apart, so it goes with the last of them.
            kept.pop_if(|before| before.trim() == "|");
        }
    }
    kept.concat()
}

/// What a line of a dump is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// `Selected selection DAG: %bb.0 'f:entry'`
    Header,
    /// The count of nodes, the entry token, a copy or the return.
    Routine,
    /// Any other node.
    Work,
}

fn kind(line: &str) -> Option<Kind> {
    if line.contains(" selection DAG: ") {
        return Some(Kind::Header);
    }
    if line.starts_with("SelectionDAG has ") {
        return Some(Kind::Routine);
    }
    let (id, rest) = line.trim_start().split_once(": ")?;
    id.strip_prefix('t')?.parse::<u32>().ok()?;
    let opcode = rest.split_once(" = ")?.1.split(' ').next()?;
    // Each target names its own return: `RET`, `PseudoRET`, `RISCVISD::RET_GLUE`.
    let returns = opcode.trim_start_matches("Pseudo").split([':', '_']).any(|word| word == "RET");
    let is_routine = returns || ["EntryToken", "CopyFromReg", "CopyToReg"].contains(&opcode);
    Some(if is_routine { Kind::Routine } else { Kind::Work })
}

/// For each line of the text, whether to fold it.
fn folded(text: &str, marks: &[&str]) -> Vec<bool> {
    let lines: Vec<_> = text.lines().map(|line| (line, kind(line))).collect();
    let blocks = lines.iter().filter(|(_, kind)| *kind == Some(Kind::Header)).count();
    let (mut folded, mut before) = (Vec::new(), "");
    // Each run is one block of a dump, or one line of something else.
    for run in lines.chunk_by(|a, b| a.1.is_some() && b.1.is_some_and(|it| it != Kind::Header)) {
        let is_diagnostic = before.contains("Cannot select") && run[0].1 != Some(Kind::Header);
        let may_fold = !is_diagnostic && run.iter().any(|(_, kind)| *kind == Some(Kind::Work));
        folded.extend(run.iter().map(|&(line, kind)| {
            let says_nothing = match kind {
                // The headers of other stages say which stage it is.
                Some(Kind::Header) => {
                    blocks == 1 && (line.starts_with("Selected") || line.starts_with("Optimized"))
                }
                kind => kind == Some(Kind::Routine),
            };
            may_fold && says_nothing && !marks.iter().any(|mark| line.contains(mark))
        }));
        before = run[run.len() - 1].0;
    }
    folded
}

/// The `lines` of `text` with the routine ones folded, and the control that unfolds them.
pub fn dump(text: &str, marks: &[&str], lines: impl Iterator<Item = Line>) -> String {
    let folded = folded(text, marks);
    let count = folded.iter().filter(|&&it| it).count();
    // The control takes a line itself.
    if count < 2 {
        return pre(lines);
    }
    let lines = lines.zip(folded).map(|((class, html), is_folded)| {
        (if is_folded { class + " folded" } else { class }, html)
    });
    // The words are an attribute, which keeps them out of the search index and of copied text.
    let words = format!("Show {count} routine lines: header, copies, return");
    format!(
        "{}<label class=\"unfold\" data-words=\"{words}\">\
         <input type=\"checkbox\" aria-label=\"{words}\"></label>",
        pre(lines)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "Selected selection DAG: %bb.0 'f:entry'\n";
    const ENTRY: &str = "SelectionDAG has 5 nodes:\n  t0: ch,glue = EntryToken\n";
    const COPY: &str = "    t2: i32,ch = CopyFromReg t0, Register:i32 %0\n";
    const WORK: &str = "  t3: i32 = RETAG t2\n";
    const RETURN: &str = "  t5: ch = RISCVISD::RET_GLUE t4\n";

    fn shown(parts: &[&str], marks: &[&str]) -> String {
        let text = parts.concat();
        let lines = text.split_inclusive('\n').zip(folded(&text, marks));
        lines.filter(|(_, is_folded)| !is_folded).map(|(line, _)| line).collect()
    }

    #[test]
    fn only_the_work_and_the_marked_lines_stay() {
        let dump = [HEADER, ENTRY, COPY, WORK, RETURN];
        assert_eq!(shown(&dump, &[]), WORK);
        assert_eq!(shown(&dump, &["%0"]), [COPY, WORK].concat());
    }

    #[test]
    fn several_blocks_keep_their_headers_and_one_with_no_work_is_whole() {
        let dump = [HEADER, ENTRY, WORK, HEADER, ENTRY, COPY, RETURN];
        assert_eq!(shown(&dump, &[]), [HEADER, WORK, HEADER, ENTRY, COPY, RETURN].concat());
    }

    #[test]
    fn a_diagnostic_is_whole() {
        let crash = ["LLVM ERROR: Cannot select: t4: i32 = mul t3, t2\n", WORK, COPY];
        assert_eq!(shown(&crash, &[]), crash.concat());
        let quoted = ["3 |", WORK, "4 |", COPY];
        assert_eq!(shown(&quoted, &[]), quoted.concat());
    }

    #[test]
    fn a_note_on_a_step_goes_and_other_notes_stay() {
        let (step, help) = ("  = note: the step is `OPC_CheckSame`\n", "  = help: swap them\n");
        assert_eq!(without_step_notes(&format!("a\n  |\n{step}\nb\n")), "a\n\nb\n");
        assert_eq!(without_step_notes(&format!("  |\n{step}{help}")), format!("  |\n{help}"));
    }

    #[test]
    fn the_page_decides() {
        let pages = ["04-dag.md", "05-forms.md", "18-table.md", "casebook/a.md", "spec/a-b.md"];
        assert_eq!(pages.map(folds_dumps), [false, true, true, true, false]);
        assert_eq!(pages.map(hides_steps), [true, true, false, false, false]);
    }
}
