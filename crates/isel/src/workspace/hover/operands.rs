//! Describes a `$name`, with the types that were inferred at the very place where it is written.
//!
//! A pattern's nodes have the types, and its record's dags have the places. The name joins them,
//! within that one pattern, so `$a` in one pattern never takes the type of `$a` in another.

use isel_patterns::{Backend, Node, Pattern};
use isel_source::Span;
use isel_tablegen::Value;
use rustc_hash::FxHashMap;

use super::names::Resolver;
use super::{Hover, HoverFact};

/// The types of each named argument, by where it ends and by its name.
pub(super) type InferredTypes<'a> = FxHashMap<(u32, &'a str), Vec<&'a str>>;

impl Resolver<'_, '_> {
    pub fn operand(&self, at: usize) -> Hover {
        let (file, name) = (self.file, self.file.text(at));
        let types = self.index.types().get(&(file.span(at..=at).end, &name[1..]));

        let statement = file.statements_around(at).next();
        let uses = statement.into_iter().flat_map(|it| it.keyword..=it.last);
        let lists = |&at: &usize| match file.operator(at) {
            "ins" | "outs" => true,
            // `ops` also lists the parts of an operand, which are never `node`.
            "ops" => file.before(at) == ":" && file.before(at - 1) == "node",
            _ => false,
        };
        let declared = [at].into_iter().chain(uses).filter(|&it| file.text(it) == name).find(lists);
        let (summary, topic) = match declared.map(|at| file.operator(at)) {
            Some("ins") => ("An input of the instruction.", "ins"),
            Some("outs") => ("An output of the instruction.", "ins"),
            Some(_) => {
                ("A parameter of the fragment. It stands for whatever each use passes.", "node")
            }
            None if types.is_some() => (
                "A name for a value that the source matches, so that the result can use it.",
                "Pat",
            ),
            None => ("A name for this argument of the dag.", "dag"),
        };
        let types = types.map(|types| types.iter().map(|&it| it.to_owned()).collect());
        Hover {
            facts: types.map(HoverFact::Types).into_iter().collect(),
            topic: Some(topic),
            definition: declared.map(|at| file.span(at..=at)),
            ..Hover::new(summary)
        }
    }
}

pub(super) fn infer<'a>(backend: &'a Backend<'a>) -> InferredTypes<'a> {
    let mut found = InferredTypes::default();
    for pattern in backend.patterns() {
        for field in
            ["PatternToMatch", "ResultInstrs", "Pattern", "InOperandList", "OutOperandList"]
        {
            let Some(value) = pattern.record().value(field) else { continue };
            let side = if field == "ResultInstrs" { pattern.result() } else { pattern.source() };
            each_name(value, &mut |name, span| {
                if let Some(ty) = type_of(name, side, pattern) {
                    let types = found.entry((span.end, name)).or_default();
                    if let Err(place) = types.binary_search(&ty) {
                        types.insert(place, ty);
                    }
                }
            });
        }
    }
    found
}

fn type_of<'a>(name: &str, side: Node<'a>, pattern: Pattern<'a>) -> Option<&'a str> {
    let ty = match side.walk().find(|node| node.name() == Some(name)) {
        Some(node) => node.ty(0),
        // What `set` names is in neither tree. It is a result of the instruction.
        None => {
            let mut outs = pattern.record().dag("OutOperandList")?.args();
            let index = outs.position(|out| out.name == Some(name))?;
            pattern.result().ty(index).filter(|_| index < pattern.result_order().len())
        }
    };
    ty.map(|ty| ty.name)
}

fn each_name<'a>(value: Value<'a>, visit: &mut impl FnMut(&'a str, Span)) {
    match value {
        Value::List(list) => list.iter().for_each(|item| each_name(item, visit)),
        Value::Dag(dag) => {
            for argument in dag.args() {
                if let Some(name) = argument.name {
                    visit(name, argument.span);
                }
                each_name(argument.value, visit);
            }
        }
        _ => {}
    }
}
