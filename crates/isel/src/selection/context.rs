//! A backend, its C++ and the blocks of a dump, ready to be selected by either of LLVM's selectors.

use std::rc::Rc;

use isel_cxx::Interpreter;
use isel_dag::{Dag, NodeId};
use isel_gisel::Rules;
use isel_patterns::{Backend, Pattern};
use isel_select::{Selector, Walk};
use isel_source::{Diagnostic, Severity, SourceMap, Span, near_names};

/// All that is needed to select any block of the dump, as often as is wanted.
pub(crate) struct SelectionContext<'a> {
    pub backend: &'a Backend<'a>,
    pub interpreter: &'a Interpreter<'a>,
    pub map: &'a SourceMap,
    pub blocks: Vec<Rc<Dag>>,
    /// What GlobalISel imports, if the dump is MIR. Each block is then a whole function.
    pub rules: Option<&'a Rules<'a>>,
    engine: Engine<'a>,
}

enum Engine<'a> {
    Dag(Box<Selector<'a>>),
    Mir(isel_gisel::Selector<'a>, Vec<isel_gisel::Input<'a>>),
}

/// What a dump holds.
pub(crate) enum ParsedDump<'a> {
    Dags(Vec<Dag>),
    Mir(&'a Rules<'a>, Vec<isel_gisel::Input<'a>>),
}

/// The error for a name in a question that names nothing.
pub(crate) fn unknown<'n>(
    kind: &str,
    name: &str,
    owner: &str,
    known: impl IntoIterator<Item = &'n str>,
) -> Diagnostic {
    let error = Diagnostic::error("unknown-name", format!("{owner} has no {kind} `{name}`"));
    match near_names(name, known).as_slice() {
        [] => error,
        near => error.help(format!("did you mean `{}`?", near.join("`, or `"))),
    }
}

impl<'a> SelectionContext<'a> {
    pub fn new(
        backend: &'a Backend<'a>,
        interpreter: &'a Interpreter<'a>,
        map: &'a SourceMap,
        dump: ParsedDump<'a>,
    ) -> Self {
        let (blocks, rules, engine) = match dump {
            ParsedDump::Dags(dags) => {
                (dags, None, Engine::Dag(Box::new(Selector::new(backend, interpreter))))
            }
            ParsedDump::Mir(rules, inputs) => {
                let selector = isel_gisel::Selector::new(rules, interpreter);
                let views =
                    inputs.iter().map(|input| selector.start(input).dag().clone()).collect();
                (views, Some(rules), Engine::Mir(selector, inputs))
            }
        };
        let blocks = blocks.into_iter().map(Rc::new).collect();
        SelectionContext { backend, interpreter, map, blocks, rules, engine }
    }

    /// Begins to select one of [`SelectionContext::blocks`].
    pub fn walk(&self, block: usize) -> Box<dyn Walk<'a> + '_> {
        match &self.engine {
            Engine::Dag(selector) => Box::new(selector.start(Dag::clone(&self.blocks[block]))),
            Engine::Mir(selector, inputs) => Box::new(selector.start(&inputs[block])),
        }
    }

    /// Selects a block until it is the turn of `node`.
    pub fn walk_to(&self, block: usize, node: NodeId) -> Box<dyn Walk<'a> + '_> {
        let mut walk = self.walk(block);
        while let Some(next) = walk.next_node().filter(|&next| next != node) {
            let decision = walk.decide(next);
            walk.apply(&decision);
        }
        walk
    }

    /// The patterns that a walk may try, best first.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern<'a>> {
        self.backend.patterns()
    }

    /// `Toy.td:12`.
    pub fn place(&self, span: Span) -> String {
        crate::render::place(span, self.map)
    }

    /// What was taken for granted on the way to the answers, and what was given for nothing.
    pub fn assumptions(&self) -> Vec<Diagnostic> {
        let note = |text: String| Diagnostic::new(Severity::Note, "", text);
        let made = self.interpreter.assumptions().into_iter().map(|it| {
            let flag = match it.name.starts_with("--") {
                true => it.name,
                false => format!("--assume {}={}", it.name, !it.value),
            };
            note(format!(
                "a dump does not say, so it was assumed that {}; if not, pass `{flag}`",
                it.meaning
            ))
        });
        let unused = self.interpreter.unused_assumptions().into_iter();
        made.chain(
            unused
                .map(|name| note(format!("nothing asked about `{name}`, which `--assume` names"))),
        )
        .collect()
    }
}
