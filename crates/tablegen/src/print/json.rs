//! The format of `llvm-tblgen -dump-json`. Keys are in byte order, as LLVM writes them.

use isel_source::SourceMap;
use rustc_hash::FxHashMap;

use super::Printer;
use crate::store::{DagParts, Form, Layout, Op, Store, ValueId};
use crate::{Record, Records};

/// For each class, by its id, those of `defs` that derive from it.
pub(super) fn members<'a>(records: &Records, defs: &[Record<'a>]) -> Vec<Vec<&'a str>> {
    let mut members = vec![vec![]; records.id_limit()];
    for def in defs {
        def.superclasses().for_each(|class| members[class.id.index()].push(def.name()));
    }
    members
}

/// For each layout among `defs`, the positions of its fields in the order of their names.
pub(super) fn field_orders(store: &Store, defs: &[Record<'_>]) -> FxHashMap<Layout, Vec<usize>> {
    let mut orders = FxHashMap::default();
    for def in defs {
        orders.entry(def.data().layout).or_insert_with_key(|&layout| {
            let fields = store.layouts.declarations(layout);
            let mut order: Vec<_> = (0..fields.len()).collect();
            order.sort_unstable_by_key(|&position| store.strings.text(fields[position].name));
            order
        });
    }
    orders
}

impl Printer<'_> {
    pub(super) fn json_members(&mut self, class: Record<'_>, members: &[&str]) {
        self.json_string(class.name());
        self.push(":");
        self.json_array(members, |printer, name| printer.json_string(name));
    }

    pub(super) fn json_def(&mut self, def: Record<'_>, order: &[usize], map: &SourceMap) {
        let (store, data) = (self.store, def.data());
        let fields = store.layouts.declarations(data.layout);
        self.json_string(def.name());
        self.push(":{\"!anonymous\":");
        self.push(if def.is_anonymous() { "true" } else { "false" });
        self.push(",\"!fields\":");
        let loose = fields.iter().filter(|field| field.may_stay_unresolved);
        self.json_array(loose, |printer, field| {
            printer.json_string(store.strings.text(field.name))
        });
        self.push(",\"!locs\":");
        let places = def.locations().into_iter().filter_map(|span| map.location(span));
        self.json_array(places, |printer, place| printer.json_string(&place.short()));
        self.push(",\"!name\":");
        self.json_string(def.name());
        self.push(",\"!superclasses\":");
        self.json_array(def.superclasses(), |printer, class| printer.json_string(class.name()));
        for &position in order {
            self.push(",\"");
            self.symbol(fields[position].name);
            self.push("\":");
            self.json_value(data.slots[position].value);
        }
        self.push("}");
    }

    fn json_value(&mut self, value: ValueId) {
        let store = self.store;
        match store.values.form(value) {
            Form::Unset => self.push("null"),
            Form::Bit(_) | Form::Int(_) => self.value(value),
            Form::Def(id) => {
                self.push("{\"def\":");
                self.json_string(store.name(id));
                self.push(",\"kind\":\"def\",\"printable\":");
                self.json_string(store.name(id));
                self.push("}");
            }
            Form::Node(node) if matches!(node.op, Op::Bits | Op::List) => {
                self.json_array(store.values.operands(node), |printer, &item| {
                    printer.json_value(item)
                });
            }
            _ => match store.text(value) {
                Some(text) => self.json_string(text),
                None => self.json_object(value),
            },
        }
    }

    fn json_object(&mut self, value: ValueId) {
        let values = &self.store.values;
        let bit_of = values.parts(value, Op::BitOf);
        let variable = values.parts(bit_of.map_or(value, |parts| parts[0]), Op::Variable);
        match (values.dag(value), variable, bit_of) {
            (Some(dag), ..) => self.json_dag(dag),
            (_, Some(_), Some(parts)) => {
                self.push("{\"index\":");
                self.value(parts[1]);
                self.push(",\"kind\":\"varbit\"");
            }
            (_, Some(_), None) => self.push("{\"kind\":\"var\""),
            _ => self.push("{\"kind\":\"complex\""),
        }
        self.push(",\"printable\":");
        self.json_string(&Printer::collect(self.store, |printer| printer.value(value)));
        if let Some(name) = variable {
            self.push(",\"var\":");
            self.json_value(name[0]);
        }
        self.push("}");
    }

    fn json_dag(&mut self, dag: DagParts<'_>) {
        self.push("{\"args\":");
        self.json_array(dag.args.iter().zip(dag.names), |printer, (&arg, &name)| {
            printer.json_array([arg, name], Self::json_value);
        });
        self.push(",\"kind\":\"dag\"");
        if !dag.name.is_unset() {
            self.push(",\"name\":");
            self.json_value(dag.name);
        }
        self.push(",\"operator\":");
        self.json_value(dag.operator);
    }

    fn json_array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        each: impl FnMut(&mut Self, T),
    ) {
        self.push("[");
        self.joined(items, ",", each);
        self.push("]");
    }

    fn json_string(&mut self, text: &str) {
        serde_json::to_writer(&mut *self.out, text).expect("writing to memory cannot fail");
    }
}
