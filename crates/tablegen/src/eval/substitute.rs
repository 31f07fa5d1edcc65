//! Replacing variables with values, and simplifying whatever that changes.
//!
//! In LLVM, `Init::resolveReferences`. Arguments go in when a class is inherited, and fields only
//! when the def is finished, so a `let` in between is seen:
//!
//! ```text
//! class C<int n> { int B = 1; int A = !add(n, B); }
//! def X : C<2>        A is !add(2, B)
//!   { let B = 5; }    A is still !add(2, B)
//!                     and once X is finished, 7
//! ```

use smallvec::SmallVec;

use super::convert::BitRow;
use super::{Evaluator, Parts};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::store::{Node, Op, Reach, RecordId, Symbol, ValueId};

/// What a variable stands for, and how far working that out has got.
#[derive(Clone, Copy)]
enum Resolution {
    /// It may mention other variables of the same pass.
    Raw(ValueId),
    /// It is being worked out, so a mention of it now is a cycle, and stays as it is.
    Busy,
    Known(ValueId),
}

/// Values for template arguments and loop variables.
#[derive(Clone, Default)]
pub(crate) struct Bindings {
    resolutions: SmallVec<[(Symbol, Resolution); 12]>,
    reach: Reach,
}

impl Bindings {
    /// Adds a variable that is not bound yet.
    pub fn push(&mut self, name: Symbol, value: ValueId) {
        self.resolutions.push((name, Resolution::Raw(value)));
        self.reach |= Reach::variable(name);
    }

    /// These bindings and one more, which hides any of the same name.
    pub fn with(mut self, name: Symbol, value: ValueId) -> Self {
        self.resolutions.retain(|(other, _)| *other != name);
        self.push(name, value);
        self
    }

    /// Changes the value of the variable that was added at `position`.
    pub fn set(&mut self, position: usize, value: ValueId) {
        self.resolutions[position].1 = Resolution::Raw(value);
    }

    pub fn len(&self) -> usize {
        self.resolutions.len()
    }
}

enum Variables {
    Bound(Bindings),
    /// The fields of the record being finished, with what is known of each so far.
    Fields(RecordId, Vec<Option<Resolution>>),
}

/// One pass of substitution: LLVM's `MapResolver` over bindings, or its `RecordResolver` over
/// fields.
pub(super) struct Resolver {
    variables: Variables,
    reach: Reach,
    /// Whether this is the last chance, so that what has been put off must be settled.
    is_last: bool,
    /// An anonymous name that turned out to be taken, and the one to use for it.
    pub renamed: Option<(ValueId, ValueId)>,
    /// Of the variables that were left in place, the [`Binder::level`] of the outermost; 0 for
    /// one that no operator binds. Kept only while [`Scope::tracks_unresolved`].
    outermost_left: usize,
}

impl Resolver {
    pub fn of(bindings: Bindings) -> Self {
        let mut reach = bindings.reach;
        reach |= Reach::ANY_PASS;
        let variables = Variables::Bound(bindings);
        Self { variables, reach, is_last: false, renamed: None, outermost_left: 0 }
    }

    pub fn over_fields(record: RecordId) -> Self {
        Self { variables: Variables::Fields(record, vec![]), ..Self::of(Bindings::default()) }
            .last()
    }

    pub fn last(self) -> Self {
        Self { reach: Reach::ALL, is_last: true, ..self }
    }
}

/// The variables of a `!foreach`, `!filter` or `!foldl`, which hide others of the same name: LLVM's
/// `ShadowResolver`.
struct Binder<'a> {
    names: &'a [ValueId],
    /// Counted from 1, for the outermost.
    level: usize,
    outer: Option<&'a Binder<'a>>,
}

/// What surrounds the expression at hand.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    binder: Option<&'a Binder<'a>>,
    /// Inside the arguments of a `Class<…>`, which becomes a record only if no variable is left.
    tracks_unresolved: bool,
}

impl Scope<'_> {
    fn level(self) -> usize {
        self.binder.map_or(0, |binder| binder.level)
    }
}

impl Evaluator<'_> {
    #[inline]
    pub(super) fn substitute(
        &mut self,
        value: ValueId,
        resolver: &mut Resolver,
    ) -> Outcome<ValueId> {
        self.visit(value, resolver, Scope::default())
    }

    /// `value` with everything settled that can be, but no variable replaced.
    pub fn settle(&mut self, value: ValueId) -> Outcome<ValueId> {
        self.substitute(value, &mut Resolver::of(Bindings::default()).last())
    }

    /// Whether `value` mentions a variable that it does not itself bind.
    pub(super) fn has_variables(&mut self, value: ValueId) -> Outcome<bool> {
        if !value.is_open() {
            return Ok(false);
        }
        let mut resolver =
            Resolver { outermost_left: usize::MAX, ..Resolver::of(Bindings::default()) };
        self.visit(value, &mut resolver, Scope { binder: None, tracks_unresolved: true })?;
        Ok(resolver.outermost_left == 0)
    }

    #[inline]
    fn visit(
        &mut self,
        value: ValueId,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        if value.is_open() { self.visit_open(value, resolver, scope) } else { Ok(value) }
    }

    fn visit_open(
        &mut self,
        value: ValueId,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        let Some(&node) = self.store.values.node(value) else {
            return Ok(self.visit_anonymous_name(value, resolver, scope));
        };
        let is_searching = scope.tracks_unresolved && resolver.outermost_left > 0;
        if !node.reach.meets(resolver.reach) && !is_searching {
            return Ok(value);
        }
        self.budget.spend(1 + node.len() / 2, &self.store)?;
        self.deeper(|this| match node.op {
            Op::Variable => this.visit_variable(value, &node, resolver, scope),
            Op::Bits => this.visit_bits(value, &node, resolver, scope),
            Op::Instance => this.visit_instance(value, &node, resolver, scope),
            #[cfg(not(target_family = "wasm"))]
            Op::Cast => this
                .visit_operands(value, &node, resolver, scope)
                .inspect(|&new| this.store.note_cast_step(value, new)),
            _ => this.visit_operands(value, &node, resolver, scope),
        })
    }

    /// Runs `work` one level further down the stack.
    #[inline]
    pub(super) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let is_wasm = cfg!(target_family = "wasm");
        if self.depth == if is_wasm { limits::RECURSION_IN_A_BROWSER } else { limits::RECURSION } {
            return Err(too_deep());
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn visit_operands(
        &mut self,
        value: ValueId,
        node: &Node,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        let mut parts = Parts::new();
        let mut changed = false;
        for index in 0..node.len() {
            let old = self.store.values.operand(node, index);
            let new = match (node.op, index) {
                (Op::Foreach | Op::Filter, 2) => {
                    self.visit_body(old, &parts[..1], resolver, scope)?
                }
                (Op::Foldl, 4) => self.visit_body(old, &parts[2..], resolver, scope)?,
                _ => self.visit(old, resolver, scope)?,
            };
            // A branch that is not taken must not be evaluated: that is what ends a recursion.
            match (node.op, index) {
                (Op::If, 0) if let Some(condition) = self.store.values.number(new) => {
                    let branch =
                        self.store.values.operand(node, if condition != 0 { 1 } else { 2 });
                    return self.visit(branch, resolver, scope);
                }
                (Op::And | Op::Or, 0)
                    if let Some(n) = self.store.values.decides_alone(node.op, new) =>
                {
                    return Ok(self.store.values.int(n));
                }
                _ => {}
            }
            changed |= new != old;
            parts.push(new);
        }
        if resolver.is_last && !scope.tracks_unresolved && node.op.looks_up_records() {
            return self.apply_at_last(node.op, node.ty, &parts);
        }
        if changed { self.apply(node.op, node.ty, &parts) } else { Ok(value) }
    }

    fn visit_body(
        &mut self,
        body: ValueId,
        names: &[ValueId],
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        let binder = Binder { names, level: scope.level() + 1, outer: scope.binder };
        self.visit(body, resolver, Scope { binder: Some(&binder), ..scope })
    }

    #[inline(never)]
    fn visit_bits(
        &mut self,
        value: ValueId,
        node: &Node,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        // An encoding says `rd{0}` for a field that is `?`, and that has to stay for the encoder.
        let keeps_references = matches!(resolver.variables, Variables::Fields(..))
            && scope.binder.is_none()
            && !scope.tracks_unresolved;
        let mut bits = BitRow::from_slice(self.store.values.operands(node));
        // Neighbouring bits mostly come from the same value.
        let mut last_source = (ValueId::UNSET, ValueId::UNSET);
        let mut changed = false;
        for bit in &mut bits {
            let Some(inner) = self.store.values.node(*bit) else { continue };
            let (source, place) = match self.store.values.operands(inner) {
                &[source, place] if inner.op == Op::BitOf => (source, place.payload()),
                _ => (*bit, 0),
            };
            if source != last_source.0 {
                last_source = (source, self.visit(source, resolver, scope)?);
            }
            if last_source.1 == source && source != *bit {
                continue;
            }
            let new = self.bit_of(last_source.1, place)?;
            if !(new.is_unset() && keeps_references) {
                changed |= new != std::mem::replace(bit, new);
            }
        }
        if changed { self.node(Op::Bits, node.ty, &bits) } else { Ok(value) }
    }

    #[inline(never)]
    fn visit_instance(
        &mut self,
        value: ValueId,
        node: &Node,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        let left_before = std::mem::replace(&mut resolver.outermost_left, usize::MAX);
        let mut parts = Parts::from_slice(self.store.values.operands(node));
        let mut changed = false;
        for part in &mut parts {
            let new = self.visit(*part, resolver, Scope { tracks_unresolved: true, ..scope })?;
            changed |= new != std::mem::replace(part, new);
        }
        let left = resolver.outermost_left;
        resolver.outermost_left =
            if scope.tracks_unresolved { left.min(left_before) } else { left_before };
        if !changed {
            return Ok(value);
        }
        let instance = self.derive_instance(value, node.ty, &parts)?;
        if left > scope.level() { self.instantiate(instance) } else { Ok(instance) }
    }

    fn visit_anonymous_name(
        &mut self,
        name: ValueId,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> ValueId {
        let renamed = resolver.renamed.filter(|&(old, _)| old == name).map(|(_, new)| new);
        if renamed.is_none() && scope.tracks_unresolved {
            resolver.outermost_left = 0;
        } else if resolver.is_last {
            let text = self.unquoted(renamed.unwrap_or(name));
            return self.string(&text);
        }
        name
    }

    fn visit_variable(
        &mut self,
        variable: ValueId,
        node: &Node,
        resolver: &mut Resolver,
        scope: Scope<'_>,
    ) -> Outcome<ValueId> {
        let name = self.store.values.operand(node, 0);
        let mut binders = std::iter::successors(scope.binder, |binder| binder.outer);
        let hidden_at = binders.find(|binder| binder.names.contains(&name));
        let resolution =
            if hidden_at.is_none() { self.look_up(name.as_name(), resolver)? } else { None };
        if scope.tracks_unresolved && resolver.outermost_left > 0 {
            let left = match resolution {
                Some(value) => self.has_variables(value)?.then_some(0),
                None => Some(hidden_at.map_or(0, |binder| binder.level)),
            };
            resolver.outermost_left = resolver.outermost_left.min(left.unwrap_or(usize::MAX));
        }
        Ok(resolution.unwrap_or(variable))
    }

    /// What `name` stands for. A value is worked out when it is first asked for, and only once.
    fn look_up(&mut self, name: Symbol, resolver: &mut Resolver) -> Outcome<Option<ValueId>> {
        let Some((position, resolution)) = self.resolution(name, resolver) else { return Ok(None) };
        match resolution {
            Resolution::Busy => Ok(None),
            Resolution::Raw(value) if value.is_open() => {
                resolver.remember(position, Resolution::Busy);
                let value = self.substitute(value, resolver)?;
                resolver.remember(position, Resolution::Known(value));
                Ok(Some(value))
            }
            Resolution::Raw(value) | Resolution::Known(value) => Ok(Some(value)),
        }
    }

    #[inline]
    fn resolution(&self, name: Symbol, resolver: &Resolver) -> Option<(usize, Resolution)> {
        match &resolver.variables {
            Variables::Bound(Bindings { resolutions, .. }) => {
                let position = resolutions.iter().position(|&(other, _)| other == name)?;
                Some((position, resolutions[position].1))
            }
            Variables::Fields(id, resolutions) => {
                let record = self.store.record(*id);
                let position = self.store.layouts.position(record.layout, name)?;
                let value = record.slots[position].value;
                let raw = (!value.is_unset()).then_some(Resolution::Raw(value));
                Some((position, resolutions.get(position).copied().flatten().or(raw)?))
            }
        }
    }
}

impl Resolver {
    fn remember(&mut self, position: usize, resolution: Resolution) {
        match &mut self.variables {
            Variables::Bound(bindings) => bindings.resolutions[position].1 = resolution,
            Variables::Fields(_, resolutions) => {
                resolutions.resize(resolutions.len().max(position + 1), None);
                resolutions[position] = Some(resolution);
            }
        }
    }
}

#[cold]
fn too_deep() -> Fault {
    let unit = format!("levels, or {} in a browser", limits::RECURSION_IN_A_BROWSER);
    Fault::limit("recursion", limits::RECURSION, &unit)
        .help("a class that uses itself must stop in an `!if`; `!cond` evaluates all its branches")
}
