//! What a field holds. Every value displays as LLVM prints it.

use std::fmt;

use isel_source::Span;

use super::Record;
use crate::print::Printer;
use crate::store::{DagParts, Form, Op, SiteId, Store, ValueId};

/// The value of a field, of a list's element or of a dag's argument.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(Text<'a>),
    /// A `list<…>`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A record.
    Def(Record<'a>),
    /// An expression that still waits for something: in a class, or in an encoding's bits.
    Unresolved(Unresolved<'a>),
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            store: &'a Store,
            id: ValueId,
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&Printer::collect(self.store, |printer| printer.value(self.id)))
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

handles! {
    /// A row of bits, each `0`, `1`, `?` or a reference to a field.
    Bits,
    /// A string or a code block.
    Text,
    /// A list.
    List,
    /// `(operator:$name argument:$name, …)`, and where it was written.
    Dag,
    /// An expression that has no value yet.
    Unresolved,
}

impl<'a> Value<'a> {
    pub(crate) fn new(store: &'a Store, id: ValueId) -> Self {
        match store.values.form(id) {
            Form::Unset => Self::Unset,
            Form::Bit(set) => Self::Bit(set),
            Form::Int(number) => Self::Int(number),
            Form::String(_) => Self::String(Text { store, id }),
            Form::Def(id) => Self::Def(Record { store, id }),
            Form::AnonymousName(_) => Self::Unresolved(Unresolved { store, id }),
            Form::Node(node) => match node.op {
                Op::Bits => Self::Bits(Bits { store, id }),
                Op::Code => Self::String(Text { store, id }),
                Op::List => Self::List(List { store, id }),
                Op::Dag => Self::Dag(Dag { store, id }),
                _ => Self::Unresolved(Unresolved { store, id }),
            },
        }
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self, Self::Unset)
    }

    /// A `bit`.
    pub fn as_bit(self) -> Option<bool> {
        if let Self::Bit(set) = self { Some(set) } else { None }
    }

    /// An `int`, a `bit`, or `bits` that are all known.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Bit(set) => Some(set.into()),
            Self::Bits(bits) => bits.store.values.number(bits.id),
            _ => None,
        }
    }

    /// The text of a string or a code block.
    pub fn as_str(self) -> Option<&'a str> {
        self.as_text().map(Text::as_str)
    }

    /// A string or a code block.
    pub(crate) fn as_text(self) -> Option<Text<'a>> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// A list.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// A dag.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }

    /// A record.
    pub fn as_def(self) -> Option<Record<'a>> {
        if let Self::Def(record) = self { Some(record) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.pad("?"),
            Self::Bit(set) => u8::from(*set).fmt(f),
            Self::Bits(bits) => bits.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
            Self::List(list) => list.fmt(f),
            Self::Dag(dag) => dag.fmt(f),
            Self::Def(record) => record.fmt(f),
            Self::Unresolved(expression) => expression.fmt(f),
        }
    }
}

impl<'a> Bits<'a> {
    /// The bits, lowest first.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator {
        let bits =
            self.store.values.parts(self.id, Op::Bits).expect("a `Bits` is made only of bits");
        bits.iter().map(move |&bit| Value::new(self.store, bit))
    }
}

impl<'a> Unresolved<'a> {
    /// The field that it stands for, if it is just `name` or `name{bit}`, as in an encoding.
    pub fn field(self) -> Option<&'a str> {
        let values = &self.store.values;
        let whole = values.parts(self.id, Op::BitOf).map_or(self.id, |parts| parts[0]);
        self.store.text(values.parts(whole, Op::Variable)?[0])
    }
}

impl<'a> Text<'a> {
    /// The text, without quotes or brackets.
    pub fn as_str(self) -> &'a str {
        self.store.text(self.id).expect("a `Text` is made only of a string")
    }

    /// Whether it is a `[{ code block }]`.
    pub fn is_code(self) -> bool {
        self.store.values.node(self.id).is_some()
    }

    /// Where exactly this text stands between `[{` and `}]`. [`Span::NONE`] for a quoted string,
    /// and for code that was pasted together.
    pub fn span(self) -> Span {
        let code = self.store.values.parts(self.id, Op::Code);
        code.map_or(Span::NONE, |code| self.store.origins.span(SiteId(code[1].payload())))
    }
}

impl<'a> List<'a> {
    fn elements(self) -> &'a [ValueId] {
        self.store.values.list(self.id).expect("a `List` is made only of a list")
    }

    /// How many elements it has.
    pub fn len(self) -> usize {
        self.elements().len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.elements().is_empty()
    }

    /// One element.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.elements().get(index).map(|&element| Value::new(self.store, element))
    }

    /// The elements.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.elements().iter().map(move |&element| Value::new(self.store, element))
    }
}

/// One argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DagArg<'a> {
    /// [`Value::Unset`] for a bare `$name`.
    pub value: Value<'a>,
    /// Its name, without the `$`.
    pub name: Option<&'a str>,
    /// Where `value:$name` is written. If `value` there is a template argument, a dag that was
    /// passed for it has a [`span`](Dag::span) of its own.
    pub span: Span,
}

impl<'a> Dag<'a> {
    fn parts(self) -> DagParts<'a> {
        self.store.values.dag(self.id).expect("a `Dag` is made only from a dag")
    }

    fn spans(self) -> &'a [Span] {
        let parts = self.parts();
        self.store.origins.run(parts.site, 2 + parts.args.len())
    }

    /// What follows the opening parenthesis: nearly always a record.
    pub fn operator(self) -> Value<'a> {
        Value::new(self.store, self.parts().operator)
    }

    /// The name after the operator, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        self.store.text(self.parts().name)
    }

    /// How many arguments it has.
    pub fn len(self) -> usize {
        self.parts().args.len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// One argument.
    pub fn arg(self, index: usize) -> Option<DagArg<'a>> {
        self.args().nth(index)
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'a>> + DoubleEndedIterator + Clone {
        let (store, parts, spans) = (self.store, self.parts(), self.spans());
        (0..parts.args.len()).map(move |index| DagArg {
            value: Value::new(store, parts.args[index]),
            name: store.text(parts.names[index]),
            span: spans[2 + index],
        })
    }

    /// Where it is written, parentheses included. A dag that `!con` or another operator built
    /// has the place of the dag that it was built from, and each argument keeps its own.
    pub fn span(self) -> Span {
        self.spans()[0]
    }

    /// Where its operator is written.
    pub fn operator_span(self) -> Span {
        self.spans()[1]
    }
}

/// Equal dags have the same content and the same origin, so one can be the key of a cache.
impl PartialEq for Dag<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Dag<'_> {}

impl std::hash::Hash for Dag<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
