//! Puts one failed check into words: what the pattern wanted, what the DAG has, and the cure.

use isel_cxx::Evidence;
use isel_dag::{Payload, Type, Value};
use isel_matcher::{Action, Step};
use isel_patterns::{Kind, SdNode};
use isel_select::{Attempt, Failure, Reason, Walk};
use isel_source::{Diagnostic, Severity, Span, plural};
use isel_tablegen::Record;

use super::{absent, folds, words};
use crate::selection::SelectionContext;

/// One failed check, explained.
#[derive(Default)]
pub(super) struct FailureText {
    /// Completes a sentence whose subject is the pattern: "wants `mul`, and finds …".
    pub summary: String,
    /// What to write under the pattern, and under the DAG.
    pub wants: String,
    pub has: String,
    pub elsewhere: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

/// What came of an attempt, in a few words whose subject is the pattern.
pub(crate) fn verdict(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    attempt: &Attempt<'_>,
) -> String {
    match (attempt.failures.first(), attempt.unknowns.first()) {
        (Some(failure), _) => FailureText::of(context, walk, failure).summary,
        (None, Some(unknown)) => format!("waits on {}: {}", unknown.name, unknown.why),
        (None, None) => "matches".to_owned(),
    }
}

/// The failure underlined in the pattern and in the dump, under a sentence about `subject`.
pub(super) fn underline(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    subject: &str,
    failure: &Failure<'_>,
) -> Diagnostic {
    let mut text = FailureText::of(context, walk, failure);
    if matches!(failure.reason, Reason::Opcode) {
        text.notes.extend(absent::note(context, walk, failure.part));
    }
    let (written, inner) = (failure.part.written_span(), failure.part.span());
    let mut quoted = Diagnostic::new(Severity::Note, "", format!("{subject} {}.", text.summary))
        .at(written, text.wants);
    let is_shape = matches!(failure.reason, Reason::Opcode | Reason::Leaf | Reason::Mask);
    if is_shape && inner != written {
        quoted = quoted.also(inner, "as this fragment says");
    }
    if !text.has.is_empty() {
        quoted = quoted.also(span_in_dump(context, walk, failure), text.has);
    }
    for (span, text) in text.elsewhere {
        quoted = quoted.also(span, text);
    }
    quoted.notes = text.notes;
    if let Some(step) = failure.step.filter(|_| context.rules.is_none()) {
        quoted
            .notes
            .push(format!("in LLVM's matcher table, the step that fails is `{}`", step.name()));
    }
    quoted.help = text.help;
    quoted
}

/// The cause of it all, if the pattern and the DAG disagree on whether a node has a chain.
pub(super) fn chain_mismatch(walk: &dyn Walk<'_>, attempt: &Attempt<'_>) -> Option<String> {
    let dag = walk.dag();
    let is_chain =
        |value: &Value| dag.type_of(*value) == Type::CHAIN && !dag[value.node].is_inline();
    attempt.pattern.source().walk().find_map(|part| {
        let Kind::Operator(operator) = part.kind() else { return None };
        let &node = attempt.covers.iter().find(|&&node| words::is(&dag[node], operator))?;
        let (record, name) = (operator.record, walk.name(node.into()));
        match (part.properties().has_chain, is_chain(dag[node].operands.first()?)) {
            (false, true) => Some(format!("the first operand of {name} is a chain, so every operand is off by one: add `SDNPHasChain` to the properties of `{record}`")),
            (true, false) => Some(format!("`{record}` has `SDNPHasChain` and {name} has no chain, so every operand is off by one: remove the property, or build the node with a chain")),
            _ => None,
        }
    })
}

/// The line of a node, or the place in its user's line where a leaf is written.
fn span_in_dump(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    failure: &Failure<'_>,
) -> Span {
    let dag = walk.dag();
    let node = &dag[failure.value.node];
    let Some(user) = failure.user.filter(|_| node.is_inline() || node.is_unshown()) else {
        return node.span;
    };
    let (line, leaf) = (dag[user].span, walk.name(failure.value));
    match context.map.text(line).rfind(&leaf) {
        Some(at) => {
            Span { start: line.start + at as u32, end: line.start + (at + leaf.len()) as u32 }
        }
        None if line.contains(node.span) => node.span,
        None => line,
    }
}

impl FailureText {
    pub fn of(
        context: &SelectionContext<'_>,
        walk: &dyn Walk<'_>,
        failure: &Failure<'_>,
    ) -> FailureText {
        let Failure { part, value, .. } = *failure;
        let (name, node) = (walk.name(value), &walk.dag()[value.node]);
        match &failure.reason {
            Reason::Opcode | Reason::Leaf => shape(walk, failure),
            Reason::TooFewOperands => {
                let wanted = plural(part.children().len(), "operand");
                let chain = if part.properties().has_chain { " after the chain" } else { "" };
                let has = format!("has {} in all", node.operands.len());
                FailureText::new(format!("wants {wanted}{chain}"), &name, has)
            }
            Reason::Type { result, wanted } => wrong_type(walk, failure, *result, *wanted),
            Reason::Mask => {
                let is_and =
                    matches!(failure.step, Some(Step { action: Action::CheckAndImm(_), .. }));
                let bit = if is_and { "zero" } else { "one" };
                let note = format!(
                    "a constant with fewer bits set would match too, if the missing bits were known to be {bit} in the other operand"
                );
                FailureText { notes: vec![note], ..shape(walk, failure) }
            }
            Reason::NotSame { part: first, value: earlier } => {
                let (label, earlier) = (part.name().unwrap_or("?"), walk.name(*earlier));
                FailureText {
                    summary: format!(
                        "uses `${label}` twice, and finds two values there, {earlier} and {name}"
                    ),
                    wants: format!("must be {earlier} again"),
                    has: "another value".into(),
                    elsewhere: vec![(
                        first.written_span(),
                        format!("`${label}` is {earlier} here"),
                    )],
                    help: Some(
                        "give the two operands different names, if they need not be one value"
                            .into(),
                    ),
                    ..FailureText::default()
                }
            }
            Reason::Guard { fragment, field, wanted, found } => FailureText {
                summary: format!("wants {wanted}, and finds {found} ({name})"),
                wants: format!("wants {wanted}"),
                has: format!("finds {found}"),
                notes: vec![format!(
                    "the test is the field `{field}` of the fragment `{fragment}`"
                )],
                ..FailureText::default()
            },
            Reason::Predicate(fragment, evidence) => {
                let is_inline = node.is_inline();
                let subject = if is_inline { format!("`{name}`") } else { name };
                FailureText::from_cxx(&code_name(*fragment), &subject, evidence)
            }
            Reason::Complex(evidence) => {
                let matcher = context.rules.and_then(|rules| rules.function_for(part));
                let function = match part.kind() {
                    Kind::Complex(complex) => matcher.unwrap_or(complex.function),
                    _ => "its function",
                };
                FailureText::from_cxx(&format!("`{function}`"), &name, evidence)
            }
            Reason::Condition(record, evidence) => condition(context, walk, *record, evidence),
            Reason::OtherMode(mode) => FailureText {
                summary: format!(
                    "is the copy for the default mode, and the subtarget is in `{mode}`"
                ),
                ..FailureText::default()
            },
            Reason::Fold(obstacle) => folds::explain(walk, failure, obstacle),
            Reason::Mir { wanted, found, advice } => FailureText {
                help: advice.clone(),
                ..FailureText::new(format!("wants {wanted}"), &name, format!("is {found}"))
            },
            Reason::NotImported { reason, advice } => FailureText {
                summary: format!("is not imported by GlobalISel: {reason}"),
                wants: "gives no rule".into(),
                help: Some(advice.clone()),
                ..FailureText::default()
            },
            _ => FailureText { summary: "does not match".into(), ..FailureText::default() },
        }
    }

    /// "wants X, and NAME has Y".
    fn new(wants: String, name: &str, has: String) -> FailureText {
        FailureText {
            summary: format!("{wants}, and {name} {has}"),
            wants,
            has,
            ..FailureText::default()
        }
    }

    /// C++ that was given `subject` returned false.
    pub fn from_cxx(code: &str, subject: &str, evidence: &Evidence) -> FailureText {
        let how = if evidence.assumed { ", as `--assume` says" } else { "" };
        FailureText {
            summary: format!("is turned down by {code}, which is false for {subject}{how}"),
            wants: format!("{code} is false"),
            has: "for this".into(),
            elsewhere: tests(evidence),
            ..FailureText::default()
        }
    }
}

/// An anonymous fragment, such as an `ImmLeaf` written in place, has no name that the user knows.
fn code_name(fragment: Record<'_>) -> String {
    if fragment.is_anonymous() { "its predicate".into() } else { format!("`{fragment}`") }
}

/// The conditions that decided: the last few on which the C++ would have said yes, and its last test.
fn tests(evidence: &Evidence) -> Vec<(Span, String)> {
    let with = |words: &str, seen: &[(String, String)]| {
        let seen: Vec<_> = seen.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        if seen.is_empty() {
            words.to_owned()
        } else {
            format!("{words}, with {}", seen.join(", "))
        }
    };
    let passed = evidence.passed_over.iter().rev().take(3).rev();
    let mut all: Vec<_> = passed.map(|(span, seen)| (*span, with("false", seen))).collect();
    if !all.iter().any(|(span, _)| span.contains(evidence.test)) {
        all.push((evidence.test, with("decided here", &evidence.seen)));
    }
    all
}

/// Another operation, or another leaf.
fn shape(walk: &dyn Walk<'_>, failure: &Failure<'_>) -> FailureText {
    let (wanted, dag) = (words::wanted(failure.part), walk.dag());
    let node = &dag[failure.value.node];
    let help = match (failure.part.kind(), &node.payload) {
        (Kind::Operator(operator), _) => {
            absent::rewritten(operator.opcode, dag, failure.value.node)
                .or_else(|| swapped(walk, failure, operator))
        }
        (Kind::Int(number), Payload::Integer { value, .. })
            if dag.type_of(failure.value).wrap(number.into()) == *value =>
        {
            Some(format!("constants are compared after sign extension: write `{value}`"))
        }
        _ => None,
    };
    FailureText {
        summary: format!("wants {wanted}, and finds {}", words::seen(walk, failure.value)),
        wants: format!("wants {wanted}"),
        has: if node.is_inline() {
            "finds this".into()
        } else {
            format!("finds `{}`", node.opcode)
        },
        help,
        ..FailureText::default()
    }
}

/// Advice for when the wanted node is there, as the user's other operand.
fn swapped(walk: &dyn Walk<'_>, failure: &Failure<'_>, operator: &SdNode<'_>) -> Option<String> {
    let (dag, user) = (walk.dag(), failure.user?);
    let [left, right] = dag[user].operands[..] else { return None };
    let (other, side) = if left == failure.value { (right, "second") } else { (left, "first") };
    let is_there = words::is(&dag[other.node], operator) && !dag[other.node].is_inline();
    is_there.then(|| {
        let (user, other) = (walk.name(user.into()), words::seen(walk, other));
        format!("{user} has {other} as its {side} operand: are the pattern's operands the wrong way round?")
    })
}

fn wrong_type(
    walk: &dyn Walk<'_>,
    failure: &Failure<'_>,
    result: usize,
    wanted: Type,
) -> FailureText {
    let value = failure.value.node.value(result as u32);
    let seen = walk.dag().type_of(value);
    let mut text = FailureText::new(
        format!("wants the type {wanted}"),
        &walk.name(value),
        format!("is {seen}"),
    );
    text.help = Some(format!(
        "a pattern matches one type, which its register classes and casts settle: {seen} needs a pattern of its own"
    ));
    text
}

fn condition(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    record: Record<'_>,
    evidence: &Evidence,
) -> FailureText {
    let flags = context.interpreter(walk).enabling_flags(record);
    let first = flags.first().map(|flag| format!(" (`--mattr {flag}`)")).unwrap_or_default();
    let flags: Vec<_> = flags.iter().take(3).map(|flag| format!("`--mattr {flag}`")).collect();
    let help = match flags.is_empty() {
        true => format!(
            "no feature flag turns it on: check `--mtriple` and `--mcpu`, or pass `--assume {record}=true`"
        ),
        false => format!("turn it on with {}; `llc` spells it `-mattr`", flags.join(" or ")),
    };
    let mode = if record.is_a("HwMode") { "the mode " } else { "" };
    let test = if evidence.test.is_none() { record.span() } else { evidence.test };
    FailureText {
        summary: format!("needs {mode}`{record}`, which this subtarget lacks{first}"),
        wants: format!("needs `{record}`"),
        elsewhere: vec![(test, "false here".into())],
        help: Some(help),
        ..FailureText::default()
    }
}
