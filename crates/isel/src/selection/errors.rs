//! The errors for nodes that cannot be selected.

use isel_select::{Decision, Outcome, Rewrite, Walk};
use isel_source::{Diagnostic, Severity, plural};

use super::SelectionContext;
use crate::why;

const CANNOT_SELECT: &str = "cannot-select";
/// One missing pattern can fail a thousand nodes, and the first few say all that there is to say.
const MOST_SHOWN: usize = 20;
/// How the note that counts the rest ends.
const NOT_SHOWN: &str = " cannot be selected";

/// Whether a diagnostic is one of those that are made here.
pub(crate) fn is_about_unselected_nodes(found: &Diagnostic) -> bool {
    found.code == CANNOT_SELECT || found.code.is_empty() && found.message.ends_with(NOT_SHOWN)
}

#[derive(Default)]
pub(super) struct Errors {
    shown: Vec<Diagnostic>,
    count: usize,
}

impl Errors {
    /// Looks at a decision while the DAG is as it was when that was made.
    pub fn before<'a>(
        &mut self,
        context: &SelectionContext<'a>,
        walk: &mut dyn Walk<'a>,
        decision: &Decision<'a>,
    ) {
        if matches!(decision.outcome, Outcome::NoMatch) {
            self.add(|| no_match(context, walk, decision));
        }
    }

    /// Looks at what came of it.
    pub fn after(&mut self, walk: &dyn Walk<'_>, decision: &Decision<'_>, rewrite: &Rewrite) {
        if let (Some(refusal), Some(choice)) = (&rewrite.refusal, decision.choice()) {
            let name = walk.name(decision.node.into());
            self.add(|| {
                Diagnostic::error(
                    CANNOT_SELECT,
                    format!("the pattern that matches {name} cannot replace it"),
                )
                .at(choice.pattern.source().written_span(), refusal)
                .also(walk.dag()[decision.node].span, "")
                .note("LLVM does not check this: it would crash, or build a broken DAG")
            });
        }
    }

    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        if self.count > MOST_SHOWN {
            let more = plural(self.count - MOST_SHOWN, "more node");
            self.shown.push(Diagnostic::new(Severity::Note, "", format!("{more}{NOT_SHOWN}")));
        }
        self.shown
    }

    fn add(&mut self, error: impl FnOnce() -> Diagnostic) {
        self.count += 1;
        if self.count <= MOST_SHOWN {
            self.shown.push(error());
        }
    }
}

fn no_match<'a>(
    context: &SelectionContext<'a>,
    walk: &mut dyn Walk<'a>,
    decision: &Decision<'a>,
) -> Diagnostic {
    let (id, name) = (decision.node, walk.name(decision.node.into()));
    let nearest = why::nearest_misses(walk, id).into_iter().next();
    let (dag, node) = (walk.dag(), &walk.dag()[id]);
    let label = match nearest {
        Some(miss) => format!(
            "the nearest, {}, {}",
            why::title(context, miss.pattern),
            why::verdict(context, walk, &miss)
        ),
        None => format!("no pattern has `{}` at its root", why::written_opcode(context, node)),
    };
    let mut flags = String::new();
    if context.blocks.len() > 1 && !dag.name.is_empty() {
        flags += &format!(" --function {}", dag.name);
    }
    flags.extend(node.label.map(|_| format!(" --node {name}")));
    let help = match flags.trim() {
        "" => "`isel why`, given the same arguments, says more".to_owned(),
        flags => format!("`isel why`, given the same arguments and `{flags}`, says more"),
    };
    Diagnostic::error(CANNOT_SELECT, format!("no pattern matches {name}"))
        .at(node.span, "")
        .note(label)
        .help(help)
}
