//! The [`Hooks`] that run a backend's own C++.

use std::cell::OnceCell;

use isel_dag::{Dag, Isd, NewNode, NodeId, Opcode, Type, Value};
use isel_hooks::{
    Answer, Evidence, Hooks, KnownBits, Phase, Route, Site, Table, Trail, Unknown, select_function,
};
use isel_patterns::Backend;
use isel_source::{Diagnostic, Span};
use isel_tablegen::{Record, RecordId, Records};
use isel_term::{Term, Terms};
use rustc_hash::FxHashMap;

use crate::api::{self, Llvm};
use crate::code::Code;
use crate::eval::program::{Memo, Program};
use crate::eval::{Evaluator, Graph};
use crate::formula;
use crate::limits;
use crate::options::Options;
use crate::selecting::{Changed, OwnSelector, unknown};
use crate::snippets::{self, wants};
use crate::subtarget::features::{FeatureSet, flag_name, member_name, turn_on};
use crate::subtarget::lowering::ACTIONS;
use crate::subtarget::triple::{self, Triple};
use crate::subtarget::{Classes, SubtargetContext};
use crate::value::{Cell, Family, Outcome, Singleton, Val, because};

/// Answers a selector's questions by interpreting the C++, for one subtarget.
///
/// Here Rust answers for a fragment whose C++ asks what no dump shows, and the interpreter for
/// the rest:
///
/// ```
/// use isel_cxx::{Answer, Code, Hooks, Interpreter, Options};
/// use isel_dag::{Dag, NewNode, Type, Value};
/// use isel_source::{MemorySources, SourceMap};
/// use isel_tablegen::{Loader, Record};
///
/// struct Pages;
///
/// impl Hooks for Pages {
///     fn predicate(&self, fragment: Record<'_>, dag: &Dag, value: Value, _: &[Value]) -> Answer {
///         match (fragment.name(), dag[value.node].integer()) {
///             ("page", Some(address)) => (address % 4096 == 0).into(),
///             _ => ().predicate(fragment, dag, value, &[]),
///         }
///     }
/// }
///
/// let text = "def page  { code ImmediateCode = [{ return Imm % sys::getPageSize() == 0; }]; }
///             def small { code ImmediateCode = [{ return isInt<12>(Imm); }]; }";
/// let files = MemorySources::new().with("a.td", text);
/// let records = Loader::new(&files).load("a.td", &mut SourceMap::new()).records.unwrap();
/// let code = Code::default();
/// let hooks = Pages.over(Interpreter::new(&records, &code, &Options::default()).unwrap());
///
/// let mut dag = Dag::new("f:entry");
/// let constant = dag.add(NewNode::constant(8192, Type::I32)).into();
/// let ask = |name| hooks.predicate(records.def(name).unwrap(), &dag, constant, &[]).as_bool();
/// assert_eq!((ask("page"), ask("small")), (Some(true), Some(false)));
/// ```
pub struct Interpreter<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) context: SubtargetContext,
    classes: Classes,
    pub(crate) options: Options,
    conditions: Memo<RecordId, Answer>,
    changed: Changed,
    cases: OnceCell<FxHashMap<String, Span>>,
    pub(crate) mir_cases: OnceCell<FxHashMap<String, Span>>,
    pub(crate) mir_selector: OnceCell<(String, usize)>,
}

fn assumed(holds: bool) -> Answer {
    if holds {
        Answer::Yes(())
    } else {
        Answer::No(Evidence { assumed: true, ..Evidence::default() })
    }
}

/// Asks a question of yes or no, on every path. It is blamed on `name`, written at `place`.
pub(crate) fn decide(
    mut evaluator: Evaluator<'_, '_>,
    (name, place): (&str, Span),
    mut question: impl FnMut(&mut Evaluator<'_, '_>) -> Outcome,
) -> Answer {
    if let Some(holds) = evaluator.program.assumed(name) {
        return assumed(holds);
    }
    match evaluator
        .on_every_path(|evaluator| question(evaluator).and_then(|val| evaluator.truth(&val)))
    {
        Ok(true) => Answer::Yes(()),
        Ok(false) => Answer::No(evaluator.log.evidence()),
        Err(why) => Answer::Unknown(unknown(name, place, &why)),
    }
}

impl<'a> Interpreter<'a> {
    /// Fails if `options` name a triple, a processor or features that are not the backend's.
    pub fn new(
        records: &'a Records,
        code: &'a Code,
        options: &Options,
    ) -> Result<Self, Vec<Diagnostic>> {
        let program = Program::new(records, code, Box::<Llvm>::default(), &options.assume);
        let target = records.derived("Target").first().map_or("", |target| target.name());
        let classes = Classes::find(code, target);
        let mut faults = program.feature_table.check(options);
        let options = &options.merged(|it| code.mentions(it));
        if let Some(text) = &options.triple {
            faults.extend(triple::check(
                text,
                &code.registered_architectures(classes.machine()),
                target,
            ));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let triple =
            options.triple.as_deref().map_or_else(|| Triple::named_after(target), Triple::parse);
        let context_of =
            |classes: &Classes| make_context(&program, classes, triple.clone(), options, "");
        let accepts = |classes: &Classes| {
            !api::selector_declines(Evaluator::new(&program, &context_of(classes), Graph::None))
        };
        let refined = classes.selector_subclasses(code).find(accepts);
        let classes = refined.unwrap_or(classes);
        let context = context_of(&classes);
        let (conditions, cases) = (Memo::default(), OnceCell::new());
        Ok(Self {
            program,
            context,
            classes,
            options: options.clone(),
            conditions,
            changed: Changed::default(),
            cases,
            mir_cases: OnceCell::new(),
            mir_selector: OnceCell::new(),
        })
    }

    /// The same, with what has been worked out of the records. Without it, C++ that asks for the
    /// members of a register class, or the operands of an instruction, is unknown.
    #[must_use]
    pub fn with_backend(mut self, backend: &'a Backend<'a>) -> Self {
        self.program.backend = Some(backend);
        self
    }

    fn own_selector(&self) -> OwnSelector<'_, 'a> {
        OwnSelector { program: &self.program, context: &self.context, changed: &self.changed }
    }

    pub(crate) fn evaluator<'m>(&'m self, graph: Graph<'m>) -> Evaluator<'m, 'a> {
        self.context.steps.set(limits::STEPS);
        Evaluator::new(&self.program, &self.context, graph)
    }

    fn condition_in(&self, context: &SubtargetContext, condition: Record<'_>) -> Answer {
        let mut evaluator = Evaluator::new(&self.program, context, Graph::None);
        evaluator.log.members_only = true;
        let body = snippets::condition(&evaluator, condition);
        decide(evaluator, (condition.name(), condition.span()), |evaluator| evaluator.run(&body))
    }

    /// Values for `--mattr`, such as `+zbc`, any one of which makes a false `Predicate` true.
    /// The plainest comes first. One that needs two features holds both: `+a,+b`.
    pub fn enabling_flags(&self, condition: Record<'_>) -> Vec<String> {
        let mut tried = vec![String::new()];
        for _ in 0..limits::FLAGS {
            tried = tried
                .iter()
                .flat_map(|flags| self.further_flags(condition, flags))
                .take(32)
                .collect();
            let holds =
                |flags: &&String| self.condition_with(condition, flags).1 == Answer::Yes(());
            let found: Vec<String> = tried.iter().filter(holds).take(3).cloned().collect();
            if !found.is_empty() {
                return found;
            }
        }
        vec![]
    }

    fn condition_with(&self, condition: Record<'_>, flags: &str) -> (FeatureSet, Answer) {
        let context = make_context(
            &self.program,
            &self.classes,
            self.context.triple.clone(),
            &self.options,
            flags,
        );
        let answer = self.condition_in(&context, condition);
        (context.features.take().unwrap_or_default(), answer)
    }

    /// `flags` with one more, for each feature whose member the condition reads with them.
    fn further_flags(&self, condition: Record<'_>, flags: &str) -> Vec<String> {
        let (on, Answer::No(evidence)) = self.condition_with(condition, flags) else {
            return vec![];
        };
        let mut changes = vec![];
        for (member, _) in &evidence.seen {
            let features = self.program.feature_table.features.iter().copied();
            let mut features: Vec<_> =
                features.filter(|&found| member_name(found) == member).collect();
            // Of the levels of one member, the lowest implies the fewest others.
            features.sort_by_cached_key(|&feature| {
                let mut implied = FeatureSet::default();
                turn_on(&mut implied, feature);
                implied.len()
            });
            let is_level = features.len() > 1;
            let flag = |found: &Record<'_>| {
                let sign = if on.contains(&found.id()) { '-' } else { '+' };
                format!("{flags},{sign}{}", flag_name(*found)).trim_start_matches(',').to_owned()
            };
            let works = |flags: &String| self.condition_with(condition, flags).1 == Answer::Yes(());
            let all: Vec<String> = features.iter().map(flag).collect();
            match all.iter().find(|flags| is_level && works(flags)) {
                Some(lowest) => changes.push(lowest.clone()),
                None => changes.extend(all),
            }
        }
        changes
    }

    /// The names in [`Options::assume`] that nothing has asked about so far.
    pub fn unused_assumptions(&self) -> Vec<String> {
        let names = self.options.assume.iter().map(|(name, _)| name);
        names.filter(|name| !self.program.asked.borrow().contains(*name)).cloned().collect()
    }

    /// Whether the backend's C++ declares anything in a namespace or a class of this name.
    pub fn declares_scope(&self, name: &str) -> bool {
        self.program.code.index.all.iter().any(|found| found.owner() == name)
    }

    /// What the legalizer does with an operation on a type, by the constructor of the backend's
    /// `TargetLowering`.
    pub fn operation_action(&self, opcode: Isd, ty: Type) -> Result<Action, Unknown> {
        let (opcode, blame) = (Val::symbol(Family::Node, opcode.cpp_name()), |why| {
            unknown("setOperationAction", Span::NONE, &why)
        });
        let (action, span) =
            api::operation_action(self.evaluator(Graph::None), &opcode, ty).map_err(blame)?;
        let is_legal_type = api::is_legal_type(self.evaluator(Graph::None), ty).ok();
        Ok(Action { name: ACTIONS[action], span, is_legal_type })
    }
}

/// A `LegalizeAction`, and where it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// `Legal`, `Promote`, `Expand`, `LibCall` or `Custom`.
    pub name: &'static str,
    /// The call that set it last. None, if it is LLVM's default.
    pub span: Span,
    /// Whether the type has a register class, if that is known.
    pub is_legal_type: Option<bool>,
}

/// The subtarget that `options` describe, with `more` flags after theirs.
fn make_context(
    program: &Program<'_>,
    classes: &Classes,
    triple: Option<Triple>,
    options: &Options,
    more: &str,
) -> SubtargetContext {
    let context = SubtargetContext::new(program.code, classes, triple, options);
    let signed = |flag: &str| {
        if flag.starts_with(['+', '-']) { flag.to_owned() } else { format!("+{flag}") }
    };
    let flags =
        options.features.iter().map(|flag| &**flag).chain([more]).filter(|flag| !flag.is_empty());
    let flags: Vec<String> = flags.map(signed).collect();
    let cpu = options.cpu.as_deref().unwrap_or("");
    api::construct_subtarget(Evaluator::new(program, &context, Graph::None), cpu, &flags.join(","));
    context
}

impl Hooks for Interpreter<'_> {
    fn condition(&self, condition: Record<'_>) -> Answer {
        self.conditions.or(condition.id(), || self.condition_in(&self.context, condition))
    }

    fn predicate(
        &self,
        fragment: Record<'_>,
        dag: &Dag,
        value: Value,
        operands: &[Value],
    ) -> Answer {
        let evaluator = self.evaluator(Graph::Shared(dag));
        let is_immediate = fragment.has_code("ImmediateCode");
        let body = snippets::field(
            &evaluator,
            fragment,
            if is_immediate { "ImmediateCode" } else { "PredicateCode" },
        );
        decide(evaluator, (fragment.name(), fragment.span()), |evaluator| {
            evaluator.bind("Op", value);
            evaluator.bind("N", value.node);
            if is_immediate {
                let immediate = snippets::immediate(evaluator, fragment, value)?;
                evaluator.bind("Imm", immediate);
            } else if !operands.is_empty() {
                evaluator.bind("Operands", Val::list_of(operands.iter().copied()));
            }
            evaluator.run(&body)
        })
    }

    fn transform(&self, xform: Record<'_>, dag: &mut Dag, value: Value) -> Result<Value, Unknown> {
        let mut evaluator = self.evaluator(Graph::Mutable(dag));
        let body = snippets::field(&evaluator, xform, "XFormFunction");
        let result = evaluator.edit_on_every_path(|evaluator| {
            evaluator.bind("V", value);
            evaluator.bind("N", value.node);
            let result = evaluator.run(&body)?;
            Ok(Some(vec![evaluator.result(&result)?]))
        });
        let only = |values: Option<Vec<Value>>| values.expect("each path gives one value")[0];
        result.map(only).map_err(|why| unknown(xform.name(), xform.span(), &why))
    }

    fn complex(&self, pattern: Record<'_>, dag: &mut Dag, site: Site) -> Answer<Vec<Value>> {
        let name = select_function(pattern);
        let said = self.program.assumed(name).or_else(|| self.program.assumed(pattern.name()));
        if said == Some(false) {
            return Answer::No(Evidence { assumed: true, ..Evidence::default() });
        }
        let mut evaluator = self.evaluator(Graph::Mutable(dag));
        let count = snippets::result_count(pattern);
        let body = snippets::complex(&evaluator, pattern);
        let results = evaluator.edit_on_every_path(|evaluator| {
            if wants(pattern, "Root") {
                evaluator.bind("Root", site.root);
            }
            evaluator.bind("Parent", site.parent.map_or(Val::Null, Val::Node));
            evaluator.bind("N", site.value);
            let cells: Vec<Cell> = (0..count)
                .map(|at| evaluator.bind(&snippets::result_name(at), Val::Value(None)))
                .collect();
            let matched = evaluator.run_ignoring_assumption(&body)?;
            let result = |cell: &Cell| match cell.get() {
                Val::Value(None) => Err(because("it returns true, and leaves a result unset")),
                val => evaluator.result(&val),
            };
            // A pattern that uses only the first results does not mind if the last are unset.
            let set = cells
                .iter()
                .rposition(|it| !matches!(it.get(), Val::Value(None)))
                .map_or(count, |it| it + 1);
            matched
                .then(|| cells[..set].iter().map(result).collect::<Outcome<Vec<_>>>())
                .transpose()
        });
        match (results, said) {
            (Ok(Some(results)), _) => Answer::Yes(results),
            (Ok(None), None) => Answer::No(evaluator.log.evidence()),
            (Err(why), None) => Answer::Unknown(unknown(name, pattern.span(), &why)),
            // It is said to match, but only its code could say with what.
            (_, Some(_)) => Answer::Yes(
                (0..count).map(|at| self.placeholder(dag, name, at, site.value)).collect(),
            ),
        }
    }

    fn is_profitable_to_fold(
        &self,
        dag: &Dag,
        value: Value,
        user: NodeId,
        root: NodeId,
    ) -> Option<Answer> {
        let name = "IsProfitableToFold";
        let class = &self.context.class(Singleton::Selector);
        let method =
            *self.program.methods(class, &name.into()).first().filter(|found| found.file != 0)?;
        let operands = [value.into(), user.into(), root.into()];
        let blame = (name, self.program.code.span(method));
        let ask = |evaluator: &mut Evaluator<'_, '_>| {
            evaluator.invoke(method, Singleton::Selector.into(), &[], &operands)
        };
        Some(decide(self.evaluator(Graph::Shared(dag)), blame, ask))
    }

    fn known_bits(&self, dag: &Dag, value: Value) -> KnownBits {
        api::known_bits(self.evaluator(Graph::Shared(dag)), value).expect("it is given a DAG")
    }

    fn pointer_bits(&self) -> Option<u32> {
        api::pointer_bits(self.evaluator(Graph::None))
    }

    fn is_big_endian(&self) -> Option<bool> {
        api::is_big_endian(self.evaluator(Graph::None))
    }

    fn is_optimizing(&self) -> bool {
        api::is_optimizing(self.evaluator(Graph::None))
    }

    fn formula(&self, code: Record<'_>, terms: &Terms, constant: Term) -> Result<Term, Unknown> {
        formula::of(&self.program, &self.context, code, terms, constant)
            .map_err(|why| unknown(code.name(), code.span(), &why))
    }

    fn select(&self, dag: &mut Dag, node: NodeId, table: &mut dyn Table) -> Result<Route, Unknown> {
        self.own_selector().select(dag, node, table)
    }

    fn process(&self, dag: &mut Dag, phase: Phase) -> Result<Trail, Unknown> {
        self.own_selector().process(dag, phase)
    }

    fn keeps_strict(&self, opcode: Isd, ty: Type) -> Answer {
        // With no lowering to go by, the patterns are all that there is.
        let class = self.context.class(Singleton::Lowering);
        let Some(constructor) =
            self.program.methods(&class, &class).iter().copied().find(|it| it.file != 0)
        else {
            return Answer::Yes(());
        };
        let operands = [Val::symbol(Family::Node, opcode.cpp_name()).into(), ty.into()];
        let blame = ("IsStrictFPEnabled", self.program.code.span(constructor));
        decide(self.evaluator(Graph::None), blame, |evaluator| {
            let kept = evaluator.method(
                &Singleton::Lowering.into(),
                &"keepsStrict".into(),
                &[],
                &operands,
            )?;
            kept.ok_or_else(|| because("the backend's lowering is no `TargetLowering`"))
        })
    }

    fn select_case(&self, opcode: &Opcode) -> Option<Span> {
        let cases = self.cases.get_or_init(|| {
            self.program.code.select_cases(&self.context.class(Singleton::Selector))
        });
        cases.get(opcode.name()).copied()
    }

    fn begin_block(&self) {
        self.context.unsure.borrow_mut().clear();
        self.context.stale_members.borrow_mut().clear();
        self.changed.clear();
    }

    fn unsure(&self, node: NodeId) {
        self.context.unsure.borrow_mut().insert(node);
    }
}

impl Interpreter<'_> {
    /// Stands for result `at` of a complex pattern. It keeps the matched value alive.
    fn placeholder(&self, dag: &mut Dag, function: &str, at: usize, matched: Value) -> Value {
        let (opcode, ty) = (Opcode::placeholder(&format!("{function}_{at}")), dag.type_of(matched));
        let node = dag.add(NewNode::new(opcode, &[ty], &[matched]));
        self.unsure(node);
        node.into()
    }
}
