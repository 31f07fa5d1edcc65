//! `Class<arguments>` as a value: an anonymous def, made once for each set of arguments.
//!
//! In LLVM, `VarDefInit::instantiate`.

use isel_source::Span;
use rustc_hash::FxHashMap;

use super::substitute::Resolver;
use super::{Argument, Evaluator, Parts};
use crate::fault::Outcome;
use crate::store::{AncestryId, Op, RecordData, RecordId, RecordKind, TypeId, ValueId};

#[derive(Clone, Default)]
pub(super) struct Instances {
    /// By the expression without its origins, since `Class<(add)>` is the same def wherever the
    /// dag was written.
    known: FxHashMap<ValueId, Instance>,
    without_origins: FxHashMap<ValueId, ValueId>,
}

#[derive(Clone, Copy)]
struct Instance {
    first_written: Span,
    def: Option<RecordId>,
}

impl Evaluator<'_> {
    /// `class<arguments>`, as written at `span`.
    pub fn instance(
        &mut self,
        class: RecordId,
        arguments: &[Argument],
        span: Span,
    ) -> Outcome<ValueId> {
        let pairs = arguments.iter().flat_map(|argument| [argument.key, argument.value]);
        let parts: Parts = std::iter::once(ValueId::def(class)).chain(pairs).collect();
        let ty = self.store.record_type(&[class]);
        let instance = self.node(Op::Instance, ty, &parts)?;
        let key = self.without_origins(instance);
        let new = Instance { first_written: span, def: None };
        if let Some(def) = self.instances.known.entry(key).or_insert(new).def {
            return Ok(ValueId::def(def));
        }
        for argument in arguments {
            if self.has_variables(argument.value)? {
                return Ok(instance);
            }
        }
        self.instantiate(instance)
    }

    /// The expression `original`, with new arguments.
    pub(super) fn derive_instance(
        &mut self,
        original: ValueId,
        ty: TypeId,
        parts: &[ValueId],
    ) -> Outcome<ValueId> {
        let instance = self.node(Op::Instance, ty, parts)?;
        let key = self.without_origins(instance);
        if !self.instances.known.contains_key(&key) {
            let original = self.without_origins(original);
            let first_written = self.instances.known[&original].first_written;
            self.instances.known.insert(key, Instance { first_written, def: None });
            self.budget.hold(40, &self.store)?;
        }
        Ok(instance)
    }

    pub(super) fn instantiate(&mut self, instance: ValueId) -> Outcome<ValueId> {
        let key = self.without_origins(instance);
        let known = self.instances.known[&key];
        let def = match known.def {
            Some(def) => def,
            None => self.make_instance(instance, known.first_written)?,
        };
        self.instances.known.insert(key, Instance { def: Some(def), ..known });
        Ok(ValueId::def(def))
    }

    #[inline(never)]
    fn make_instance(&mut self, instance: ValueId, span: Span) -> Outcome<RecordId> {
        let parts = self.store.values.parts(instance, Op::Instance).expect("it is a `Class<…>`");
        let class = RecordId(parts[0].payload());
        let pair = |pair: &[ValueId]| Argument { key: pair[0], value: pair[1], span };
        let arguments: Vec<_> = parts[1..].chunks(2).map(pair).collect();
        let bindings = self.bind(class, &arguments);

        let RecordData { layout, slots, checks, .. } = self.store.record(class);
        let mut record = RecordData {
            layout: *layout,
            slots: slots.clone(),
            checks: checks.clone(),
            kind: RecordKind::AnonymousDef,
            name: self.next_anonymous_name(),
            serial: self.next_serial(),
            trail: self.store.origins.start_trail(span),
            ancestry: self.store.extend_ancestry(AncestryId::default(), class),
            ..RecordData::default()
        };
        self.budget.hold(record.bytes(), &self.store)?;
        self.substitute_in_record(&mut record, &mut Resolver::of(bindings))?;
        let id = self.settle_record(record, None)?;
        self.register(id);
        self.run_checks(id)?;
        Ok(id)
    }

    fn without_origins(&mut self, value: ValueId) -> ValueId {
        let Some(&node) = self.store.values.node(value).filter(|node| node.has_origin) else {
            return value;
        };
        if let Some(&known) = self.instances.without_origins.get(&value) {
            return known;
        }
        let mut parts = Parts::from_slice(self.store.values.operands(&node));
        for part in &mut parts {
            *part = self.without_origins(*part);
        }
        if node.op.ends_with_site() {
            parts[node.len() - 1] = ValueId::small(0);
        }
        let plain = self.store.values.intern(node.op, node.ty, &parts, &self.store.strings);
        self.instances.without_origins.insert(value, plain);
        plain
    }
}
