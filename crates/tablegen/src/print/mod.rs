//! Types, values and records, spelt as `llvm-tblgen` spells them.

mod json;
mod write;

use crate::store::{
    DagParts, Declaration, Form, Node, Op, RecordId, Store, Symbol, Type, TypeId, ValueId,
};

/// Appends to a buffer. Hundreds of megabytes pass through here, so it avoids `fmt`.
pub(crate) struct Printer<'a> {
    store: &'a Store,
    out: &'a mut Vec<u8>,
}

impl Printer<'_> {
    /// What `print` writes.
    pub fn collect(store: &Store, print: impl FnOnce(&mut Printer<'_>)) -> String {
        let mut out = vec![];
        print(&mut Printer { store, out: &mut out });
        String::from_utf8(out).expect("only text is pushed")
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn symbol(&mut self, symbol: Symbol) {
        self.out.extend_from_slice(self.store.strings.utf8(symbol));
    }

    fn number(&mut self, number: i64) {
        self.push(itoa::Buffer::new().format(number));
    }

    fn joined<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(separator);
            }
            each(self, item);
        }
    }

    fn values<'v>(&mut self, open: &str, values: impl Iterator<Item = &'v ValueId>, close: &str) {
        self.push(open);
        self.joined(values, ", ", |printer, &value| printer.value(value));
        self.push(close);
    }

    pub fn ty(&mut self, ty: TypeId) {
        let store = self.store;
        match &store.types[ty] {
            Type::Bit => self.push("bit"),
            Type::Int => self.push("int"),
            Type::String => self.push("string"),
            Type::Dag => self.push("dag"),
            &Type::Bits(width) => {
                self.push("bits<");
                self.number(width.into());
                self.push(">");
            }
            &Type::List(element) => {
                self.push("list");
                self.type_argument(element);
            }
            Type::Record(classes) if classes.len() == 1 => self.push(store.name(classes[0])),
            Type::Record(classes) => {
                self.push("{");
                self.joined(classes, ", ", |printer, &class| printer.push(store.name(class)));
                self.push("}");
            }
        }
    }

    fn type_argument(&mut self, ty: TypeId) {
        self.push("<");
        self.ty(ty);
        self.push(">");
    }

    pub fn value(&mut self, value: ValueId) {
        let store = self.store;
        match store.values.form(value) {
            Form::Unset => self.out.push(b'?'),
            Form::Bit(set) => self.out.push(if set { b'1' } else { b'0' }),
            Form::Int(number) => self.number(number),
            Form::String(text) => {
                self.out.push(b'"');
                self.symbol(text);
                self.out.push(b'"');
            }
            Form::Def(id) => self.unquoted(store.record(id).name),
            Form::AnonymousName(number) => {
                self.push("anonymous_");
                self.number(number.into());
            }
            Form::Node(node) => self.node(node),
        }
    }

    /// A value, without the quotes if it is a string.
    pub fn unquoted(&mut self, value: ValueId) {
        match self.store.values.symbol(value) {
            Some(text) => self.symbol(text),
            None => self.value(value),
        }
    }

    fn node(&mut self, node: &Node) {
        let parts = self.store.values.operands(node);
        match node.op {
            Op::Bits => self.values("{ ", parts.iter().rev(), " }"),
            Op::List => self.values("[", parts.iter(), "]"),
            Op::Dag => self.dag(DagParts::of(parts)),
            Op::Code => {
                self.push("[{");
                self.unquoted(parts[0]);
                self.push("}]");
            }
            Op::Variable => self.unquoted(parts[0]),
            Op::BitOf => self.suffixed(parts, "{", "}"),
            Op::Element | Op::Slice => self.suffixed(parts, "[", "]"),
            Op::Interval => self.suffixed(parts, "...", ""),
            Op::Field => {
                self.value(parts[0]);
                self.push(".");
                self.unquoted(parts[1]);
            }
            Op::Instance => {
                self.value(parts[0]);
                self.pairs("<", &parts[1..], ">");
            }
            Op::Cond => self.pairs("!cond(", parts, ")"),
            _ => self.bang(node, parts),
        }
    }

    fn suffixed(&mut self, parts: &[ValueId], open: &str, close: &str) {
        self.value(parts[0]);
        self.values(open, parts[1..].iter(), close);
    }

    fn pairs(&mut self, open: &str, parts: &[ValueId], close: &str) {
        self.push(open);
        self.joined(parts.chunks(2), ", ", |printer, pair| printer.suffixed(pair, ": ", ""));
        self.push(close);
    }

    fn bang(&mut self, node: &Node, mut parts: &[ValueId]) {
        self.push("!");
        self.push(node.op.name());
        match node.op {
            Op::Cast | Op::GetDagArg => self.type_argument(node.ty),
            Op::IsA | Op::Exists | Op::Instances => {
                self.type_argument(TypeId(parts[1].payload()));
                parts = &parts[..1];
            }
            Op::MakeDag => parts = &parts[..3],
            _ => {}
        }
        self.push("(");
        self.joined(parts.iter().enumerate(), ", ", |printer, (index, &part)| {
            match (node.op, index) {
                (Op::Foreach | Op::Filter, 0) | (Op::Foldl, 2 | 3) => printer.unquoted(part),
                _ => printer.value(part),
            }
        });
        self.push(")");
    }

    fn dag(&mut self, dag: DagParts<'_>) {
        self.push("(");
        self.named(dag.operator, dag.name);
        if !dag.args.is_empty() {
            self.push(" ");
        }
        let args = dag.args.iter().zip(dag.names);
        self.joined(args, ", ", |printer, (&arg, &name)| printer.named(arg, name));
        self.push(")");
    }

    fn named(&mut self, value: ValueId, name: ValueId) {
        self.value(value);
        if !name.is_unset() {
            self.push(":$");
            self.unquoted(name);
        }
    }

    /// A record from its name to its closing brace.
    pub fn record(&mut self, id: RecordId) {
        self.record_head(id);
        let record = self.store.record(id);
        let fields = self.store.layouts.declarations(record.layout).iter().zip(&record.slots);
        for may_stay_unresolved in [true, false] {
            for (&field, slot) in
                fields.clone().filter(|(field, _)| field.may_stay_unresolved == may_stay_unresolved)
            {
                self.field(field, slot.value);
            }
        }
        self.push("}\n");
    }

    fn record_head(&mut self, id: RecordId) {
        let (store, record) = (self.store, self.store.record(id));
        self.unquoted(record.name);
        if !record.parameters.is_empty() {
            self.push("<");
            self.joined(&record.parameters, ", ", |printer, parameter| {
                printer.binding(parameter.ty, parameter.variable, parameter.default);
            });
            self.push(">");
        }
        self.push(" {");
        if !store.superclasses(id).is_empty() {
            self.push("\t// ");
        }
        self.joined(store.superclasses(id), " ", |printer, &class| printer.push(store.name(class)));
        self.push("\n");
    }

    fn field(&mut self, field: Declaration, value: ValueId) {
        self.push(if field.may_stay_unresolved { "  field " } else { "  " });
        self.binding(field.ty, field.name, value);
        self.push(";\n");
    }

    fn binding(&mut self, ty: TypeId, name: Symbol, value: ValueId) {
        if ty == TypeId::STRING && self.store.values.parts(value, Op::Code).is_some() {
            self.push("code");
        } else {
            self.ty(ty);
        }
        self.push(" ");
        self.symbol(name);
        self.push(" = ");
        self.value(value);
    }
}
