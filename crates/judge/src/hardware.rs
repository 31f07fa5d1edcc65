//! Fits the exercise's meanings to the instructions as the answer declares them.
//!
//! The reader may list an instruction's operands in any order. A meaning that gives each parameter
//! a class or a range is put in that order, one kind of operand at a time: by name if the answer
//! uses the meaning's names for that kind, and else first to first.
//!
//! ```text
//! (BCLR GPR:$rs, i32imm:$mask, label:$target)   the meaning
//! (ins label:$to, GPR:$a, i32imm:$bits)         the answer
//! (BCLR $target, $rs, $mask)                    the meaning, fitted
//! ```

use isel::meaning::{Meaning, Meanings, Range};
use isel::patterns::Backend;
use isel::source::{SourceMap, Style};
use isel::workspace::{MachineOperand, MeaningsText, OperandKind, machine_inputs};

use crate::Rubric;
use crate::answer::Judged;

/// What messages call the meanings of the shared files.
pub const SHARED: &str = "shared.meanings";
const OWN: &str = "exercise.meanings";

/// `map` holds the files that `backend` was read from. `guesses` is told of each instruction whose
/// operands had to be matched up by their places.
pub fn meanings(
    rubric: &Rubric,
    backend: &Backend<'_>,
    map: &SourceMap,
    guesses: &mut Vec<String>,
) -> Judged<Vec<MeaningsText>> {
    let mut own = String::new();
    for (meaning, line) in lines(OWN, &rubric.meanings)? {
        own += &(fitted(&meaning, &line, backend, guesses)? + "\n");
    }
    // An instruction that the reader adds does not come to exist by having the name of a later one.
    let is_given = |meaning: &Meaning| {
        let Some(record) = backend.records().def(&meaning.name) else { return true };
        let path = map.file(record.span()).and_then(|file| file.path().to_str());
        path.is_some_and(|path| rubric.files.contains_key(path))
    };
    let shared = lines(SHARED, &rubric.shared_meanings)?.into_iter().filter(|it| is_given(&it.0));
    let shared = shared.map(|(_, line)| line + "\n").collect();
    Ok([(OWN, own), (SHARED, shared)]
        .map(|(path, text)| MeaningsText { path: path.into(), text })
        .into())
}

/// Each meaning of a file, with its text.
fn lines(name: &str, text: &str) -> Judged<Vec<(Meaning, String)>> {
    let mut map = SourceMap::new();
    let file = map.add(name, text).map_err(|error| error.message)?;
    let (meanings, _) = Meanings::parse(&file).map_err(|error| error.render(&map, Style::Plain))?;
    Ok(meanings.all().iter().map(|it| (it.clone(), map.text(it.span).to_owned())).collect())
}

fn fitted(
    meaning: &Meaning,
    line: &str,
    backend: &Backend<'_>,
    guesses: &mut Vec<String>,
) -> Judged<String> {
    let (name, records) = (&meaning.name, backend.records());
    let kinds = meaning.parameters.iter().map(|parameter| match parameter.range.as_ref()? {
        Range::Leaf(class) => records.def(class).map(OperandKind::of),
        _ => Some(OperandKind::Immediate),
    });
    let instruction = records.def(name).and_then(|record| backend.instruction(record));
    let (Some(kinds), Some(instruction), Some((head, body))) =
        (kinds.collect::<Option<Vec<_>>>(), instruction, line.split_once(')'))
    else {
        return Ok(line.to_owned());
    };
    let wanted: Vec<_> =
        meaning.parameters.iter().map(|it| &it.name[1.min(it.name.len())..]).zip(kinds).collect();
    let declared = machine_inputs(instruction);
    let order = order(&wanted, &declared).ok_or_else(|| {
        let kinds: Vec<_> = wanted.iter().map(|(_, kind)| kind.words()).collect();
        format!("the inputs of {name} must be, in any order: {}", kinds.join(", "))
    })?;
    let has_rival = |kind| wanted.iter().filter(|it| it.1 == kind).count() > 1;
    let guessed = declared
        .iter()
        .zip(&order)
        .filter(|&(it, &at)| it.name != wanted[at].0 && has_rival(it.kind));
    let guessed: Vec<_> =
        guessed.map(|(it, &at)| format!("${} for ${}", it.name, wanted[at].0)).collect();
    if !guessed.is_empty() {
        guesses.push(format!(
            "The inputs of {name} do not have the exercise's names, so they are taken in order: {}.",
            guessed.join(", ")
        ));
    }
    // A class has served its turn, but a range is still to be checked.
    let written: Vec<_> = head.split_once(name).map_or("", |it| it.1).split(',').collect();
    let parameter = |&index: &usize| match meaning.parameters[index].range {
        Some(Range::Leaf(_)) => &*meaning.parameters[index].name,
        _ => written[index].trim(),
    };
    Ok(format!("({name} {}){body}", order.iter().map(parameter).collect::<Vec<_>>().join(", ")))
}

/// For each of `declared`, which of `wanted` it is. `None` if their kinds are not the same.
fn order(wanted: &[(&str, OperandKind)], declared: &[MachineOperand]) -> Option<Vec<usize>> {
    let one = |(position, operand): (usize, &MachineOperand)| {
        let ours: Vec<_> = (0..wanted.len()).filter(|&at| wanted[at].1 == operand.kind).collect();
        let theirs: Vec<_> =
            (0..declared.len()).filter(|&at| declared[at].kind == operand.kind).collect();
        let named = |at: usize| ours.iter().copied().find(|&it| wanted[it].0 == declared[at].name);
        match theirs.iter().all(|&at| named(at).is_some()) {
            _ if ours.len() != theirs.len() => None,
            true => named(position),
            false => Some(ours[theirs.iter().position(|&at| at == position)?]),
        }
    };
    (wanted.len() == declared.len()).then(|| declared.iter().enumerate().map(one).collect())?
}
