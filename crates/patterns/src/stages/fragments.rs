//! The library of fragments: each body parsed once, expanded, and typed as far as it can be.
//!
//! In LLVM, `CodeGenDAGPatterns::ParsePatternFragments` and `ParseDefaultOperands`.

use isel_source::{Diagnostic, Span, near_names};
use isel_tablegen::{Record, RecordId, Value};
use rustc_hash::FxHashMap;

use super::parse::{Side, root};
use super::predicates::FragmentPredicate;
use crate::builder::{BackendContext, PatternBuilder};
use crate::pipeline::Budget;
use crate::report::{Fallible, Report, Stop};
use crate::target::{Role, Target, required};
use crate::tree::{Head, Id, Scope, Tree};
use crate::types::Memo;
use crate::{codes, limits};

pub(crate) struct Fragment<'r> {
    pub record: Record<'r>,
    pub parameters: Vec<&'r str>,
    pub alternatives: Vec<Tree<'r>>,
    /// What it asks of a node, apart from its shape.
    pub predicate: FragmentPredicate,
    pub sets_gisel_flags: bool,
    is_output: bool,
}

#[derive(Default)]
pub(crate) struct FragmentLibrary<'r> {
    /// In the order of [`Target::fragments`]. `None` for one with an error.
    fragments: Vec<Option<Fragment<'r>>>,
    /// The `DefaultOps` of each operand that has some.
    pub defaults: FxHashMap<RecordId, Vec<Tree<'r>>>,
    pub next_scope: Scope,
}

impl<'r> FragmentLibrary<'r> {
    /// Parses every fragment, each after those that it uses.
    pub fn parse(target: &Target<'r>, budget: &Budget, report: &mut Report) -> FragmentLibrary<'r> {
        let mut library = FragmentLibrary { next_scope: 1, ..FragmentLibrary::default() };
        library.fragments.resize_with(target.fragments.len(), || None);
        let mut order =
            Order { target, state: vec![Visit::New; target.fragments.len()], list: vec![] };
        for (index, &record) in target.fragments.iter().enumerate() {
            report.take(record, order.visit(index, &mut vec![]));
        }
        let mut memo = Memo::default();
        for index in order.list {
            let record = target.fragments[index];
            let context = BackendContext { target, library: &library };
            library.fragments[index] = report.take(
                record,
                context.attempt(record, &mut memo, budget, |builder| builder.fragment()),
            );
        }
        library
    }

    /// Expands and types the fragments of one side. LLVM takes them by name, so one may paste in
    /// another that is still unexpanded; that shows in the numbers of scopes, so this does too.
    pub fn expand(
        &mut self,
        target: &Target<'r>,
        side: Side,
        budget: &Budget,
        report: &mut Report,
    ) {
        let mut memo = Memo::default();
        for index in 0..self.fragments.len() {
            let Some(fragment) = &self.fragments[index] else { continue };
            if fragment.is_output != (side == Side::Result) {
                continue;
            }
            let outcome = BackendContext { target, library: self }.attempt(
                fragment.record,
                &mut memo,
                budget,
                |builder| {
                    builder.next_scope = self.next_scope;
                    let roots: Vec<_> =
                        fragment.alternatives.iter().map(|tree| builder.import(tree, 0)).collect();
                    let mut roots = builder.expand_all(&roots)?;
                    builder.allows_empty_sets = true;
                    builder.infer_alone(&mut roots)?;
                    Ok((roots.iter().map(|&root| builder.keep(root)).collect(), builder.next_scope))
                },
            );
            match (report.take(fragment.record, outcome), &mut self.fragments[index]) {
                (Some(done), Some(fragment)) => {
                    (fragment.alternatives, self.next_scope) = done;
                    let roots = fragment.alternatives.iter().map(|tree| target.node_of(&tree[0]));
                    fragment.predicate.check_roots(fragment.record, roots);
                }
                (_, broken) => *broken = None,
            }
        }
    }

    pub fn read_defaults(&mut self, target: &Target<'r>, budget: &Budget, report: &mut Report) {
        let mut memo = Memo::default();
        for record in target.records.derived("OperandWithDefaultOps") {
            let context = BackendContext { target, library: self };
            let trees = report.take(
                record,
                context.attempt(record, &mut memo, budget, |builder| builder.defaults()),
            );
            self.defaults.insert(record.id(), trees.unwrap_or_default());
        }
    }

    pub fn get(&self, index: u32) -> Fallible<&Fragment<'r>> {
        self.fragments[index as usize].as_ref().ok_or(Stop::Reported)
    }

    /// How many results a use of a fragment has: as many as its longest alternative.
    pub fn results(&self, index: u32, side: Side, span: Span) -> Fallible<usize> {
        let fragment = self.get(index)?;
        if fragment.is_output && side == Side::Source {
            let message = format!(
                "`{}` is an `OutPatFrag`, and cannot be in a pattern's source",
                fragment.record
            );
            Err(Diagnostic::error(codes::WRONG_SIDE, message).at(span, ""))?;
        }
        Ok(fragment.alternatives.iter().map(|tree| tree[0].results()).max().unwrap_or(0))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

/// Sorts the fragments so that each comes after those that it uses.
struct Order<'t, 'r> {
    target: &'t Target<'r>,
    state: Vec<Visit>,
    list: Vec<usize>,
}

impl Order<'_, '_> {
    /// `path` is the fragments that led here, each with the place where it uses the next.
    fn visit(&mut self, index: usize, path: &mut Vec<(usize, Span)>) -> Fallible<()> {
        let record = self.target.fragments[index];
        match self.state[index] {
            Visit::Done => return Ok(()),
            Visit::Open => return Err(self.cycle(index, path).into()),
            Visit::New if path.len() > limits::DEPTH => {
                let message = format!("fragments are nested more than {} deep", limits::DEPTH);
                Err(Diagnostic::error(codes::LIMIT, message).at(record.span(), ""))?;
            }
            Visit::New => self.state[index] = Visit::Open,
        }
        let mut pending: Vec<_> = record
            .list("Fragments")
            .into_iter()
            .flat_map(|list| list.iter().map(root))
            .map(|arg| (arg.value, arg.span))
            .collect();
        let mut outcome = Ok(());
        while let (Some((value, span)), Ok(())) = (pending.pop(), &outcome) {
            if let Value::Dag(dag) = value {
                pending.push((dag.operator(), dag.operator_span()));
                pending.extend(dag.args().map(|arg| (arg.value, arg.span)));
            } else if let Some(Role::Fragment(used)) =
                value.as_def().map(|def| self.target.role(def.id()))
            {
                path.push((index, span));
                outcome = self.visit(used as usize, path);
                path.pop();
            }
        }
        self.state[index] = Visit::Done;
        outcome.map(|()| self.list.push(index))
    }

    fn cycle(&self, index: usize, path: &[(usize, Span)]) -> Diagnostic {
        let fragments = &self.target.fragments;
        let message = format!("the fragment `{}` contains itself", fragments[index]);
        let mut error = Diagnostic::error(codes::FRAGMENT_CYCLE, message)
            .help("a fragment is pasted in, not called: write out the depth that you need");
        for &(user, span) in path.iter().skip_while(|&&(user, _)| user != index) {
            let label = format!("used by `{}`", fragments[user]);
            error = if user == index { error.at(span, label) } else { error.also(span, label) };
        }
        error
    }
}

impl<'r> PatternBuilder<'_, 'r> {
    fn fragment(&mut self) -> Fallible<Fragment<'r>> {
        let record = self.record;
        let is_output = record.is_a("OutPatFrag");
        let side = if is_output { Side::Result } else { Side::Source };
        let bodies = required(record, "Fragments", Record::list)?.iter();
        let roots =
            bodies.map(|body| self.parse(root(body), side)).collect::<Fallible<Vec<_>>>()?;
        let parameters = self.parameters()?;

        let transform = required(record, "OperandTransform", Record::def)?;
        if transform.has_code("XFormFunction") {
            roots.iter().for_each(|&root| self.tree[root].marks_mut().transform = Some(transform));
        }
        Ok(Fragment {
            record,
            parameters,
            alternatives: roots.iter().map(|&root| self.keep(root)).collect(),
            predicate: FragmentPredicate::read(record)?,
            sets_gisel_flags: record.is_a("GISelFlags"),
            is_output,
        })
    }

    /// Whether `id` stands for one of a fragment's operands.
    pub fn is_parameter(&self, id: Id) -> bool {
        self.tree[id].head == Head::Unset || self.role(id) == Role::Parameter
    }

    /// Reads `(ops …)`, which must declare exactly the names that the bodies use.
    fn parameters(&self) -> Fallible<Vec<&'r str>> {
        let record = self.record;
        let bad = |message: String, span| {
            Diagnostic::error(codes::FRAGMENT_PARAMETERS, message).at(span, "")
        };
        let list = required(record, "Operands", Record::dag)?;
        if !matches!(list.operator().as_def().map(Record::name), Some("ops" | "ins" | "outs")) {
            Err(bad(
                format!("the parameters of `{record}` must start with `ops`"),
                list.operator_span(),
            )
            .help("a fragment's first argument is `(ops node:$a, …)`, and its body comes second"))?;
        }
        let mut declared = Vec::new();
        for arg in list.args() {
            let is_node =
                arg.value.as_def().is_some_and(|def| self.target.role(def.id()) == Role::Parameter);
            let (Some(name), true) = (arg.name, is_node) else {
                let help = format!(
                    "write `node:${}`; a type or a class goes where the fragment is used",
                    arg.name.unwrap_or("name")
                );
                return Err(bad(
                    "a fragment's parameter is always `node`, with a name".into(),
                    arg.span,
                )
                .help(help)
                .into());
            };
            if declared.contains(&name) {
                Err(bad(format!("`{record}` declares `${name}` twice"), arg.span))?;
            }
            declared.push(name);
        }

        let uses = || {
            (0..self.tree.nodes.len() as Id)
                .filter(|&id| self.is_parameter(id))
                .map(|id| &self.tree[id])
        };
        if let Some(node) =
            uses().find(|node| node.name.is_none_or(|name| !declared.contains(&name)))
        {
            let Some(name) = node.name else {
                return Err(bad("`node` needs a name".into(), node.span)
                    .help("`srcvalue` matches anything without one")
                    .into());
            };
            let unused =
                declared.iter().copied().filter(|&name| uses().all(|node| node.name != Some(name)));
            let help = match near_names(name, unused).first() {
                Some(near) => format!("did you mean `${near}`?"),
                None => format!("add `node:${name}` to `(ops …)`"),
            };
            Err(bad(format!("`{record}` does not declare `${name}`"), node.span)
                .also(list.span(), "its parameters")
                .help(help))?;
        }
        if let Some(arg) = list.args().find(|arg| uses().all(|node| node.name != arg.name)) {
            let name = arg.name.expect("a parameter with no name is refused above");
            let mut error =
                bad(format!("the body of `{record}` never uses `node:${name}`"), arg.span);
            if let Some(node) = self.tree.nodes.iter().find(|node| node.name == arg.name) {
                error = error
                    .also(node.span, "only `node` stands for a parameter")
                    .help(format!("write `node:${name}` in the body too"));
            }
            Err(error)?;
        }
        Ok(declared)
    }

    fn defaults(&mut self) -> Fallible<Vec<Tree<'r>>> {
        let mut trees = Vec::new();
        for arg in required(self.record, "DefaultOps", Record::dag)?.args() {
            let written = self.parse(arg.into(), Side::Result)?;
            let mut roots = self.expand_all(&[written])?;
            self.infer_alone(&mut roots)?;
            self.check_inferred(&roots, Side::Result)?;
            trees.extend(roots.first().map(|&root| self.keep(root)));
        }
        Ok(trees)
    }

    /// Copies a finished tree into the builder.
    pub fn import(&mut self, tree: &Tree<'r>, id: Id) -> Id {
        let children: Vec<_> =
            tree.children(id).iter().map(|&child| self.import(tree, child)).collect();
        self.tree.push(tree[id].clone(), &children, tree.types(id).iter().copied())
    }
}
