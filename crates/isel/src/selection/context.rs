//! A backend, its C++ and the blocks of a dump, ready to be selected by either of LLVM's selectors.

use std::cell::OnceCell;
use std::rc::Rc;

use isel_cxx::{Interpreter, Options};
use isel_dag::{Dag, NodeId};
use isel_gisel::Rules;
use isel_patterns::{Backend, Pattern};
use isel_select::{Selector, Walk};
use isel_source::{Diagnostic, SourceMap, Span, near_names};

use super::dump::{Code, ParsedDump};
use super::preprocessing;

/// A backend and a dump, with no subtarget yet.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub backend: &'a Backend<'a>,
    pub code: &'a isel_cxx::Code,
    pub map: &'a SourceMap,
    pub dump: &'a ParsedDump<'a>,
}

/// All that is needed to select any block of the dump, as often as is wanted.
pub(crate) struct SelectionContext<'a> {
    pub backend: &'a Backend<'a>,
    pub code: &'a isel_cxx::Code,
    pub map: &'a SourceMap,
    pub dump: &'a ParsedDump<'a>,
    /// What the user gave, without what was recorded.
    pub options: &'a Options,
    /// One for each subtarget that some function has. There is at least one.
    pub interpreters: &'a [Interpreter<'a>],
    pub blocks: Vec<Rc<Dag>>,
    /// What GlobalISel imports, if the dump is MIR. Each block is then a whole function.
    pub rules: Option<&'a Rules<'a>>,
    /// For each block, an index into `interpreters` and `engines`.
    subtargets: Vec<usize>,
    engines: Vec<OnceCell<Engine<'a>>>,
}

enum Engine<'a> {
    Dag(Box<Selector<'a>>),
    Mir(isel_gisel::Selector<'a>),
}

impl Subject<'_> {
    /// Sets up the subtarget of each function, and calls `ask`. It fails if one is not the backend's.
    pub fn ask<T>(
        self,
        options: &Options,
        ask: impl FnOnce(&mut SelectionContext<'_>) -> T,
    ) -> Result<T, Vec<Diagnostic>> {
        let Self { backend, code, map, dump } = self;
        let (mut all, mut subtargets) = (Vec::new(), Vec::new());
        for record in &dump.records {
            let facts = record.function.as_ref().and_then(|it| it.facts.as_ref());
            subtargets.push(all.iter().position(|&it| it == facts).unwrap_or(all.len()));
            all.extend((subtargets.last() == Some(&all.len())).then_some(facts));
        }
        all.extend(all.is_empty().then(|| dump.functions.first().and_then(|it| it.facts.as_ref())));
        let interpreter = |facts: Option<&_>| {
            let mut options = options.clone();
            options.recorded = facts.cloned();
            Interpreter::new(backend.records(), code, &options).map(|it| it.with_backend(backend))
        };
        let interpreters = all.into_iter().map(interpreter).collect::<Result<Vec<_>, _>>()?;
        let engines = interpreters.iter().map(|_| OnceCell::new()).collect();
        let rules = if let Code::Mir(rules, _) = dump.code { Some(rules) } else { None };
        let (interpreters, blocks) = (&interpreters[..], Vec::new());
        let mut context = SelectionContext {
            backend,
            code,
            map,
            dump,
            options,
            interpreters,
            blocks,
            rules,
            subtargets,
            engines,
        };
        context.blocks = match &dump.code {
            Code::Dags(dags) => dags.clone(),
            Code::Mir(_, inputs) => {
                (0..inputs.len()).map(|it| Rc::new(context.walk(it).dag().clone())).collect()
            }
        };
        Ok(ask(&mut context))
    }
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
    /// Begins to select one of [`SelectionContext::blocks`].
    pub fn walk(&self, block: usize) -> Box<dyn Walk<'a> + '_> {
        match (self.engine(block), &self.dump.code) {
            (Engine::Mir(selector), Code::Mir(_, inputs)) => {
                Box::new(selector.start(&inputs[block]))
            }
            _ => {
                let is_preprocessed = preprocessing::said(self, block) == Some(true);
                self.walk_of(block, Dag::clone(&self.blocks[block]), is_preprocessed)
            }
        }
    }

    /// Begins to select a DAG, with the subtarget of one of the blocks.
    pub fn walk_of(&self, block: usize, dag: Dag, is_preprocessed: bool) -> Box<dyn Walk<'a> + '_> {
        let Engine::Dag(selector) = self.engine(block) else { unreachable!("only MIR has rules") };
        Box::new(if is_preprocessed { selector.resume(dag) } else { selector.start(dag) })
    }

    fn engine(&self, block: usize) -> &Engine<'a> {
        let (index, interpreters) = (self.subtargets[block], self.interpreters);
        self.engines[index].get_or_init(|| match self.rules {
            None => Engine::Dag(Box::new(Selector::new(self.backend, &interpreters[index]))),
            Some(rules) => Engine::Mir(isel_gisel::Selector::new(rules, &interpreters[index])),
        })
    }

    /// Which of [`SelectionContext::blocks`] a walk is over.
    pub fn block_of(&self, walk: &dyn Walk<'_>) -> usize {
        let is_it =
            |block: &Rc<Dag>| (block.span, &block.name) == (walk.dag().span, &walk.dag().name);
        self.blocks.iter().position(is_it).expect("every walk starts from one of them")
    }

    /// The C++, as it runs for the block of a walk.
    pub fn interpreter(&self, walk: &dyn Walk<'_>) -> &'a Interpreter<'a> {
        &self.interpreters[self.subtargets[self.block_of(walk)]]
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
}
