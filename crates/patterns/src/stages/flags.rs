//! Infers what each instruction does from its first pattern, and checks the others against that.
//!
//! In LLVM, `CodeGenDAGPatterns::InferInstructionFlags` and `VerifyInstructionFlags`. Given
//! `Pat<(load GPR:$p), (LW GPR:$p)>`, an `LW` that leaves `mayLoad` unset gains it, and one that
//! sets it to 0 is an error.

use isel_source::Diagnostic;
use isel_tablegen::Record;

use crate::codes;
use crate::pipeline::{Entry, Patterns};
use crate::report::{Report, list};
use crate::target::{Flags, Role, Target, field_span};
use crate::tree::{Id, Tree};

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    SideEffects,
    Store,
    Load,
}

const EFFECTS: [Effect; 3] = [Effect::SideEffects, Effect::Store, Effect::Load];

impl Effect {
    fn field(self) -> &'static str {
        ["hasSideEffects", "mayStore", "mayLoad"][self as usize]
    }

    fn phrase(self) -> &'static str {
        ["has side effects", "may write memory", "may read memory"][self as usize]
    }

    fn of<'a>(self, flags: &'a mut Flags) -> &'a mut bool {
        match self {
            Effect::SideEffects => &mut flags.has_side_effects,
            Effect::Store => &mut flags.may_store,
            Effect::Load => &mut flags.may_load,
        }
    }
}

/// For each effect, a node of a source that has it.
struct Effects {
    nodes: [Option<Id>; 3],
    has_chain: bool,
}

impl Effects {
    fn of(target: &Target, source: &Tree) -> Effects {
        let mut all = Effects { nodes: [None; 3], has_chain: false };
        for id in 0..source.nodes.len() as Id {
            let own = target.properties_at(source, id);
            let called = target.intrinsic_at(source, id);
            let called = called
                .map(|f| [f.has_side_effects, f.writes_memory, f.reads_memory])
                .unwrap_or_default();
            for (at, has) in [own.side_effect, own.may_store, own.may_load].into_iter().enumerate()
            {
                if has || called[at] {
                    all.nodes[at].get_or_insert(id);
                }
            }
            all.has_chain |= own.has_chain && !source[id].is_leaf();
        }
        all
    }

    fn has(&self, effect: Effect) -> bool {
        self.nodes[effect as usize].is_some()
    }
}

pub(crate) fn infer<'r>(target: &mut Target<'r>, patterns: &Patterns<'r>, report: &mut Report) {
    // Variants and copies for a mode do what their original does.
    let mut seen = vec![false; patterns.originals.len()];
    let firsts: Vec<_> = patterns
        .table
        .iter()
        .filter(|entry| !std::mem::replace(&mut seen[entry.original], true))
        .collect();
    let effects =
        crate::threads::map(&firsts, |(): &mut (), entry| Effects::of(target, &entry.source));

    for (entry, effects) in firsts.iter().zip(&effects) {
        let mut instructions =
            entry.shared.result.nodes.iter().filter_map(|node| match target.role_of(node) {
                Role::Instruction(index) => Some(index as usize),
                _ => None,
            });
        // With several instructions, nothing says which of them has the effect.
        if let (Some(index), None) = (instructions.next(), instructions.next()) {
            let instruction = &mut target.instructions[index];
            if instruction.flags.inferred_from.is_none() {
                learn(instruction.record, &mut instruction.flags, entry, effects, report);
            }
        }
    }
    guess(target, report);
    for (entry, effects) in firsts.iter().zip(&effects) {
        if let Some(error) = verify(target, entry, effects) {
            report.add(entry.shared.record, error);
        }
    }
}

fn mismatch(message: String, entry: &Entry, effects: &Effects, effect: Effect) -> Diagnostic {
    let error = Diagnostic::error(codes::FLAG_MISMATCH, message);
    match effects.nodes[effect as usize] {
        Some(id) => error.at(entry.source[id].written_span(), format!("this {}", effect.phrase())),
        None => error.at(entry.source[0].written_span(), "nothing here does"),
    }
}

fn learn<'r>(
    instruction: Record<'r>,
    flags: &mut Flags<'r>,
    entry: &Entry<'r>,
    effects: &Effects,
    report: &mut Report,
) {
    let from = entry.shared.record;
    for effect in EFFECTS {
        let (field, has) = (effect.field(), effects.has(effect));
        match instruction.bit(field) {
            None => flags.inferred_from = Some(from),
            // An instruction may claim to read or to have side effects, but not to write.
            Some(_) if *effect.of(flags) != has && (has || effect == Effect::Store) => {
                let does = if has { effect.phrase() } else { "writes no memory" };
                let message = format!(
                    "`{instruction}` has `{field} = {}`, but its pattern {does}",
                    u8::from(!has)
                );
                let error = mismatch(message, entry, effects, effect)
                    .also(field_span(instruction, field), "set here")
                    .help(format!(
                        "give `{instruction}` `let {field} = {}`, or leave the flag unset",
                        u8::from(has)
                    ));
                report.add(from, error);
            }
            Some(_) => {}
        }
        *effect.of(flags) |= has;
    }
    if from == instruction {
        flags.has_chain = Some(flags.has_chain == Some(true) || effects.has_chain);
    }
}

/// With no pattern to learn from, an instruction is taken to have side effects.
fn guess(target: &mut Target, report: &mut Report) {
    let set = target.record.def("InstructionSet");
    let may_guess = set.and_then(|set| set.bit("guessInstructionProperties")) != Some(false);
    for instruction in target
        .instructions
        .iter_mut()
        .filter(|instruction| instruction.flags.inferred_from.is_none())
    {
        let record = instruction.record;
        instruction.flags.has_side_effects |= record.bit("hasSideEffects").is_none();
        let mut unset = EFFECTS
            .map(Effect::field)
            .into_iter()
            .filter(|field| !may_guess && record.bit(field).is_none())
            .peekable();
        if unset.peek().is_some() {
            let message =
                format!("`{record}` has no pattern from which to infer {}", list(unset, "and"));
            let error = Diagnostic::error(codes::FLAG_MISMATCH, message)
                .at(record.span(), "")
                .note("the target has `guessInstructionProperties = 0`")
                .help("set each of them, to 0 or 1");
            report.add(record, error);
        }
    }
}

/// Whatever a source does, some instruction of its result must admit to.
fn verify(target: &Target, entry: &Entry, effects: &Effects) -> Option<Diagnostic> {
    let instructions = || target.instructions_in(&entry.shared.result);
    let first = instructions().next()?;
    let effect = EFFECTS.into_iter().find(|&effect| {
        // Each effect is taken to cover the next one.
        let is_covered =
            (effect as usize).checked_sub(1).is_some_and(|above| effects.has(EFFECTS[above]));
        effects.has(effect)
            && !is_covered
            && !instructions().any(|each| *effect.of(&mut each.flags.clone()))
    })?;
    let (field, does) = (effect.field(), effect.phrase());
    let message = match instructions().count() {
        1 => format!("this pattern {does}, but `{}` does not have `{field}`", first.record),
        _ => format!("this pattern {does}, but none of its instructions has `{field}`"),
    };
    let mut error = mismatch(message, entry, effects, effect)
        .help(format!("give the instruction `let {field} = 1`"));
    for instruction in instructions() {
        error = error.also(instruction.record.span(), "defined here");
        if let Some(from) =
            instruction.flags.inferred_from.filter(|&from| from != instruction.record)
        {
            error = error.also(
                from.span(),
                format!("the flags of `{}` were inferred from this pattern", instruction.record),
            );
        }
    }
    Some(error)
}
