//! The notes under an answer: what it takes for granted, and where flags set a recording aside.
//!
//! A default is mentioned only if the answer depends on it. That is found out by asking again with
//! each alternative, until one gives another answer.

use std::rc::Rc;

use isel_cxx::{Assumption, FunctionFacts, Options};
use isel_dag::{Dag, Float, NodeId, Payload};
use isel_source::{Diagnostic, Severity};

use super::{SelectedBlock, SelectionContext, Subject, preprocessing};

/// Whether a context gives the same answer as the one in hand.
pub(crate) type IsSame<'q> = &'q dyn Fn(&SelectionContext<'_>) -> bool;

fn note(text: String) -> Diagnostic {
    Diagnostic::new(Severity::Note, "", text)
}

pub(crate) fn that_matter(
    subject: Subject<'_>,
    context: &SelectionContext<'_>,
    blocks: &[SelectedBlock],
    is_same: IsSame<'_>,
) -> Vec<Diagnostic> {
    let (first, options) = (&context.interpreters[0], context.options);
    let mut made: Vec<_> = context.interpreters.iter().flat_map(|it| it.assumptions()).collect();
    made.sort();
    made.dedup();
    let differs = |options: &Options| subject.ask(options, |it| !is_same(it)).unwrap_or(false);
    let alternatives = |it: &Assumption| {
        let owner = context.interpreters.iter().find(|owner| owner.assumptions().contains(it));
        owner.unwrap_or(first).alternatives(it, options)
    };

    let mut notes = Vec::new();
    for assumption in &made {
        let Some((flag, _)) = alternatives(assumption).into_iter().find(|it| differs(&it.1)) else {
            continue;
        };
        let cure = match assumption.name.starts_with("--") {
            true => format!("`{}`: with `{flag}`, the answer is another", assumption.name),
            false => format!("`{flag}`"),
        };
        let meaning = &assumption.meaning;
        notes.push(note(format!(
            "the dump does not say, so it was assumed that {meaning}; if not, pass {cure}"
        )));
    }
    if blocks.iter().any(|it| it.assumes_no_preprocessing) {
        notes.push(note(format!(
            "the dump does not say, so it was assumed that it is from before `PreprocessISelDAG`, as a debug log's is; if not, pass `--assume {}=true`",
            preprocessing::NAME
        )));
    }
    notes.extend(digits(subject, context, is_same));
    let is_unused = |name: &String| {
        context.interpreters.iter().all(|it| it.unused_assumptions().contains(name))
    };
    let unused = first
        .unused_assumptions()
        .into_iter()
        .filter(|it| it != preprocessing::NAME)
        .filter(is_unused);
    notes.extend(
        unused.map(|name| note(format!("nothing asked about `{name}`, which `--assume` names"))),
    );
    notes
}

/// A note if a float that LLVM would print just the same gives another answer.
fn digits(
    subject: Subject<'_>,
    context: &SelectionContext<'_>,
    is_same: IsSame<'_>,
) -> Option<Diagnostic> {
    let lookalike = |dag: &Dag, id: NodeId, which: usize| -> Option<Float> {
        let Payload::Float(float) = dag[id].payload else { return None };
        float.lookalikes(dag[id].types[0]).nth(which)
    };
    let differs = |which: usize| {
        let (mut blocks, mut has_changed) = (context.blocks.clone(), false);
        for (dag, record) in blocks.iter_mut().zip(&context.dump.records) {
            let is_exact = record.block.as_ref().is_some_and(|it| it.has_exact_floats);
            let others = dag.nodes().filter_map(|id| Some((id, lookalike(dag, id, which)?)));
            for (id, float) in others.filter(|_| !is_exact).collect::<Vec<_>>() {
                Rc::make_mut(dag).set_payload(id, Payload::Float(float));
                has_changed = true;
            }
        }
        let ask = |other: &mut SelectionContext<'_>| {
            other.blocks = blocks;
            !is_same(other)
        };
        has_changed && subject.ask(context.options, ask).unwrap_or(false)
    };
    let text = "LLVM prints seven digits of a float, and the answer depends on the rest, which were taken to be \
                the nearest; `isel dump` keeps them all";
    (0..2).any(differs).then(|| note(text.into()))
}

/// Each way in which the user's flags differ from what the compiler had.
pub(crate) fn what_ifs(context: &SelectionContext<'_>) -> Vec<String> {
    let options = context.options;
    let differences = |facts: &FunctionFacts| {
        let level = |level: Option<u8>| level.map(|it| it.to_string());
        let flags = [
            ("--mtriple ", options.triple.clone(), facts.triple.clone()),
            ("--mcpu ", options.cpu.clone(), facts.cpu.clone()),
            ("-O", level(options.opt_level), level(facts.opt_level)),
        ];
        // A module's triple is spelt out in full.
        let plain = |text: &str| text.replace("-unknown", "");
        let flags = flags.into_iter().filter_map(|(flag, given, had)| {
            let given = given.filter(|given| had.as_deref().map(plain) != Some(plain(given)))?;
            Some(format!(
                "`{flag}{given}` in place of {}",
                had.map_or("the default".into(), |it| format!("`{it}`"))
            ))
        });
        let is_new = |flag: &&String| {
            !facts
                .features
                .iter()
                .any(|it| it.trim_start_matches('+') == flag.trim_start_matches('+'))
        };
        let features =
            options.features.iter().filter(is_new).map(|flag| format!("`--mattr {flag}`"));
        let assumed =
            options.assume.iter().map(|(name, value)| format!("`--assume {name}={value}`"));
        flags.chain(features).chain(assumed).collect::<Vec<_>>()
    };
    let mut all: Vec<String> = Vec::new();
    for text in context.dump.functions.iter().flat_map(|it| &it.facts).flat_map(differences) {
        all.extend((!all.contains(&text)).then_some(text));
    }
    all
}

/// The note that says so.
pub(crate) fn what_if(context: &SelectionContext<'_>) -> Option<Diagnostic> {
    let flags = Some(what_ifs(context)).filter(|it| !it.is_empty())?.join(", ");
    Some(note(format!(
        "this is a what-if: it is the answer with {flags}, which the compiler did not have"
    )))
}
