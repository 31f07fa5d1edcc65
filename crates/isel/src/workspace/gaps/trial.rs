//! Gives a probe to the selector, and says what became of it.

use isel_cxx::Unknown;
use isel_dag::{Dag, NodeId};
use isel_patterns::Pattern;
use isel_select::{Attempt, Effort, Outcome, Reason, Selector, Walk};
use isel_source::{SourceMap, Span};

use super::NearPattern;
use super::probe::Probe;

pub(super) enum Verdict {
    Selected,
    /// `llc` would stop with `Cannot select`.
    Unselected(Option<NearPattern>),
}

fn parse(dump: &str) -> Result<Dag, Unknown> {
    let parsed = SourceMap::new().add("probe.dag", dump).and_then(|file| isel_dag::parse(&file));
    let refused = |why: &str| Unknown::new("", format!("no DAG was built: {why}"), Span::NONE);
    parsed.map_err(|it| refused(&it.message))?.dags.pop().ok_or_else(|| refused("it is empty"))
}

pub(super) fn select(selector: &Selector<'_>, dump: &str) -> Result<Verdict, Unknown> {
    let dag = parse(dump)?;
    // What `PreprocessISelDAG` or `Select()` puts in the node's place has to be selected too.
    let (probed, first_new) = (dag.find(Probe::LABEL), dag.id_limit());
    let mut walk = selector.start(dag);
    let mut doubt = None;
    while let Some(node) = walk.next_node() {
        let decision = walk.decide(node);
        if Some(node) == probed || node.index() >= first_new {
            match &decision.outcome {
                Outcome::NoMatch if doubt.is_none() => {
                    return Ok(Verdict::Unselected(nearest(&mut walk, node)));
                }
                Outcome::BuiltIn(_) | Outcome::Taken(_) => {}
                // Which of them wins may be open, but one does.
                Outcome::Patterns(all) if all.iter().any(|it| it.matches() == Some(true)) => {}
                _ => {
                    let of_pass = walk.phases().iter().find_map(|it| it.trail.clone().err());
                    let of_node = decision.needs().first().map(|&it| it.clone());
                    doubt = doubt.or(of_node).or(of_pass).or_else(|| {
                        let why = "it could not be run on the node's user";
                        Some(Unknown::new("Select", why, Span::NONE))
                    });
                }
            }
        }
        walk.apply(&decision);
    }
    doubt.map_or(Ok(Verdict::Selected), Err)
}

/// A pattern for the node that fails only for want of a feature, or else one that asks more of
/// its operands.
fn nearest<'a>(walk: &mut impl Walk<'a>, node: NodeId) -> Option<NearPattern> {
    let candidates = walk.candidates(node).into_iter();
    let attempts: Vec<_> = candidates.map(|it| walk.attempt(it, node, Effort::Thorough)).collect();
    let near = |pattern: Pattern<'_>, needs: Option<&str>| {
        let record = pattern.record();
        NearPattern {
            source: pattern.source().brief(),
            span: record.instantiations().last().map_or(record.span(), |it| it.span),
            needs: needs.map(str::to_owned),
        }
    };
    let for_a_feature = attempts.iter().find_map(|attempt| match &attempt.failures[..] {
        [only] if let Reason::Condition(predicate, _) = only.reason => {
            Some(near(attempt.pattern, Some(predicate.name())))
        }
        _ => None,
    });
    // A load or a store mostly fails on its width or its extension, which is no matter of operands.
    let is_access = walk.dag()[node].memory().is_some();
    let asks_more = |attempt: &&Attempt<'_>| {
        !is_access
            && attempt.failures.iter().all(|it| {
                it.user.is_some() && matches!(it.reason, Reason::Opcode | Reason::Complex(_))
                    || it.user.is_none()
                        && matches!(it.reason, Reason::Predicate(..))
                        && it.part.is_leaf()
            })
    };
    for_a_feature.or_else(|| {
        let simplest =
            attempts.iter().filter(asks_more).min_by_key(|it| it.pattern.source().walk().len());
        simplest.map(|it| near(it.pattern, None))
    })
}
