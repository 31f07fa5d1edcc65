//! What the compiler did to each function, in words: which selector had it, how many of an
//! instruction it selected, and which later pass made or removed some.

use isel_source::Diagnostic;

use super::explanation::Writer;
use super::names::Wanted;
use super::words::{counted, some_of};
use crate::recording::{Changes, CompiledFunction, Selector};
use crate::selection::{SelectedBlock, SelectionContext};

/// Whether the compiler ever had an instruction, as far as the dump says.
pub(super) fn mentions(context: &SelectionContext<'_>, name: &str) -> bool {
    context.dump.functions.iter().any(|function| {
        let mut all = function.selection.iter().chain(function.passes.iter().map(|it| &it.1));
        all.any(|changes| changes.contains_key(name))
    })
}

/// ` in f and g`, or nothing if the dump has but one function.
pub(super) fn among(context: &SelectionContext<'_>, names: &[&str]) -> String {
    let mut names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    names.dedup();
    if context.dump.functions.len() > 1 {
        format!(" in {}", some_of(&names, "and"))
    } else {
        String::new()
    }
}

/// What one pass did, in all the functions in which it changed an instruction that is in question.
struct Pass<'f> {
    name: &'f str,
    functions: Vec<&'f str>,
    changes: Changes,
}

fn passes<'f>(
    functions: impl Iterator<Item = &'f CompiledFunction>,
    counts: &dyn Fn(&str) -> bool,
) -> Vec<Pass<'f>> {
    let mut all: Vec<Pass<'f>> = Vec::new();
    for function in functions {
        for (name, changes) in function.passes.iter().filter(|it| it.1.keys().any(|it| counts(it)))
        {
            let index = all.iter().position(|it| it.name == name).unwrap_or(all.len());
            all.extend((index == all.len()).then(|| Pass {
                name,
                functions: vec![],
                changes: Changes::new(),
            }));
            all[index].functions.push(&function.name);
            for (opcode, count) in changes {
                let sum = all[index].changes.entry(opcode.clone()).or_default();
                *sum = sum.saturating_add(*count);
            }
        }
    }
    all
}

impl Pass<'_> {
    /// "`aarch64-ldst-opt` replaced 2 × LDRXui with LDPXi". Of each side, what `counts` picks is
    /// shown if it has any, or else what has a like name, since a pass may do other work too.
    fn told(&self, context: &SelectionContext<'_>, counts: &dyn Fn(&str) -> bool) -> String {
        let is_akin = |name: &str| {
            self.changes
                .keys()
                .any(|it| counts(it) && it.get(..3).is_some_and(|stem| name.starts_with(stem)))
        };
        let side = |sign: i32| {
            let all = self.changes.iter().map(|(opcode, count)| (opcode.as_str(), count * sign));
            let all: Vec<_> = all.filter(|it| it.1 > 0).collect();
            let tests: [&dyn Fn(&str) -> bool; 2] = [counts, &is_akin];
            let test = tests.into_iter().find(|test| all.iter().any(|it| test(it.0)));
            counted(all.into_iter().filter(|it| test.is_none_or(|test| test(it.0))))
        };
        let did = match [side(-1), side(1)] {
            [removed, made] if removed.is_empty() => format!("made {made}"),
            [removed, made] if made.is_empty() => format!("removed {removed}"),
            [removed, made] => format!("removed {removed}, and made {made}"),
        };
        format!("the pass `{}` {did}{}", self.name, among(context, &self.functions))
    }
}

/// Opens the answer for an instruction. `None` if the dump does not say what the compiler did, and
/// else whether it selected one.
pub(super) fn of_instruction(
    out: &mut Writer<'_, '_>,
    wanted: &Wanted<'_>,
    blocks: &[SelectedBlock],
) -> Option<bool> {
    let (context, shown) = (out.context, &wanted.shown);
    let functions = || context.dump.functions.iter().map(|it| &**it);
    let is_watched = functions().any(|it| it.selection.is_some());
    let selected: Vec<(&str, &str, i32)> = if is_watched {
        let each = functions().flat_map(|it| {
            it.selection.iter().flatten().map(|(opcode, &count)| (&*it.name, &**opcode, count))
        });
        each.filter(|it| wanted.has(it.1)).collect()
    } else {
        blocks.iter().find(|it| it.compiler.is_some())?;
        let each = blocks.iter().flat_map(|block| {
            block
                .compiler
                .iter()
                .flat_map(|it| &it.instructions)
                .map(|it| (block.before.function(), &**it, 1))
        });
        each.filter(|it| wanted.has(it.1)).collect()
    };
    let counts = |name: &str| wanted.has(name);
    let passes = passes(functions(), &counts);
    let first = match selected.is_empty() {
        true => format!("The compiler did not select {shown}"),
        false => {
            let places: Vec<_> = selected.iter().map(|it| it.0).collect();
            format!(
                "The compiler selected {}{}",
                counted(selected.iter().map(|it| (it.1, it.2))),
                among(context, &places)
            )
        }
    };
    match (&passes[..], is_watched, selected.is_empty()) {
        ([], true, true) => out.paragraph(format!("{first}, and no later pass made it.")),
        ([], true, false) => {
            out.paragraph(format!("{first}, and no later pass changed how many there are."))
        }
        ([], false, _) => out.paragraph(format!("{first}.")),
        ([only], ..) => {
            out.paragraph(format!("{first}. Afterwards, {}.", only.told(context, &counts)))
        }
        _ => out.list(
            &format!("{first}. Afterwards:"),
            passes.len(),
            passes.iter().map(|it| it.told(context, &counts)),
        ),
    }
    for pass in &passes {
        let made = pass.changes.iter().filter(|(opcode, count)| wanted.has(opcode) && **count > 0);
        let places = made.flat_map(|(opcode, _)| {
            super::comparison::makers(context, opcode, &format!("\"{}\"", pass.name))
        });
        let places: Vec<_> = places.collect();
        out.list(&format!("`{}` can make it here:", pass.name), places.len(), places.into_iter());
    }
    Some(!selected.is_empty())
}

/// Whether a later pass made an instruction.
pub(super) fn is_made_later(context: &SelectionContext<'_>, wanted: &Wanted<'_>) -> bool {
    let changes = context.dump.functions.iter().flat_map(|it| &it.passes).flat_map(|it| &it.1);
    changes.into_iter().any(|(opcode, &count)| count > 0 && wanted.has(opcode))
}

/// Lists the passes that changed a function's count of what `counts` picks.
pub(super) fn later<'f>(
    out: &mut Writer<'_, '_>,
    heading: &str,
    functions: impl Iterator<Item = &'f CompiledFunction>,
    counts: &dyn Fn(&str) -> bool,
) {
    let (context, passes) = (out.context, passes(functions, counts));
    out.list(heading, passes.len(), passes.iter().map(|it| it.told(context, counts)));
}

/// What the dump has no DAG for, because another selector took it or the compiler stopped.
fn taken_elsewhere(context: &SelectionContext<'_>) -> Vec<String> {
    let names = |selector| -> Vec<String> {
        let functions = context
            .dump
            .functions
            .iter()
            .filter(|it| it.selector == Some(selector) && it.error.is_none());
        let named = |it: &std::rc::Rc<CompiledFunction>| match &it.fast_blocks[..] {
            [] if selector == Selector::FastISel => format!("part of `{}`", it.name),
            [] => format!("`{}`", it.name),
            blocks => format!("`{}` ({})", it.name, some_of(blocks, "and")),
        };
        functions.map(named).collect()
    };
    let (fast, global) = (names(Selector::FastISel), names(Selector::GlobalISel));
    let fast = (!fast.is_empty()).then(|| {
        format!("FastISel selected {}. It builds no DAG, and leaves to the pattern table only what it gives up on. It runs at `-O0`, unless LLVM is given `-fast-isel=false`.", some_of(&fast, "and"))
    });
    let global = (!global.is_empty() && context.rules.is_none()).then(|| {
        format!(
            "GlobalISel selected {}. Ask about its MIR with `--function`.",
            some_of(&global, "and")
        )
    });
    let stopped = context.dump.functions.iter().filter_map(|it| {
        Some(format!(
            "The compiler stopped in `{}`, before any pattern was tried: {}",
            it.name,
            it.error.as_ref()?
        ))
    });
    stopped.chain(fast).chain(global).collect()
}

/// Says so.
pub(super) fn other_selectors(out: &mut Writer<'_, '_>) {
    taken_elsewhere(out.context).into_iter().for_each(|text| out.paragraph(text));
}

/// The error for a question that needs a DAG, of a dump that has none.
pub(crate) fn no_dag(context: &SelectionContext<'_>) -> Diagnostic {
    let error = Diagnostic::error(
        isel_dag::codes::NO_DAG,
        "the dump says what the compiler did, but holds no DAG",
    );
    let error =
        error.help("`isel why --instruction NAME` can still say which pass made an instruction");
    taken_elsewhere(context).into_iter().fold(error, Diagnostic::note)
}

/// For a word of the assembly that leads to no opcode, lists those that it may have come from.
pub(super) fn last_opcodes(out: &mut Writer<'_, '_>, word: &str) {
    let mut left = Changes::new();
    let has_word =
        |it: &Changes| it.keys().any(|it| isel_source::glob_matches(&word.to_lowercase(), it));
    for function in
        out.context.dump.functions.iter().filter(|it| it.assembly.as_ref().is_some_and(has_word))
    {
        let all = function.selection.iter().chain(function.passes.iter().map(|it| &it.1));
        for (opcode, count) in all.flatten() {
            let sum = left.entry(opcode.clone()).or_default();
            *sum = sum.saturating_add(*count);
        }
    }
    left.retain(|_, count| *count > 0);
    let heading = "The backend's records do not say which instruction is written so. Ask about one of those that were printed there:";
    out.list(heading, left.len(), left.into_keys());
}
