//! The wording of errors about values and names, and the advice that goes with them.

use isel_source::{glob_matches, near_names, plural};
use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::codes;
use crate::fault::Fault;
use crate::print::Printer;
use crate::store::{
    Declaration, Layout, Node, Op, OriginKind, RecordData, RecordId, RecordKind, Symbol, TypeId,
    ValueId,
};

/// What is known about missing names.
#[derive(Default)]
pub(crate) struct Advice<'a> {
    pub hints: &'a [(&'a str, &'a str)],
    /// Set once an embedded file has been included.
    pub embedded_note: Option<&'a str>,
    /// Names whose definitions failed. A use of one is not a second mistake.
    pub failed: FxHashSet<Symbol>,
    /// The beginnings of such names: `ADD`, for a `defm ADD` that failed.
    pub failed_prefixes: FxHashSet<Symbol>,
    /// Names that have been reported as undefined.
    pub reported: FxHashSet<Symbol>,
}

/// Longer values are cut short in messages.
const LONGEST_SHOWN: usize = 100;

impl Evaluator<'_> {
    pub fn unquoted(&self, value: ValueId) -> String {
        Printer::collect(&self.store, |printer| printer.unquoted(value))
    }

    /// `value`, on one line and of a length to put in a message.
    pub fn show(&self, value: ValueId) -> String {
        let mut text = Printer::collect(&self.store, |printer| printer.value(value));
        let end = text.floor_char_boundary(LONGEST_SHOWN);
        let end = text[..end].find('\n').unwrap_or(end);
        if end < text.len() {
            text.replace_range(end.., "…");
        }
        text
    }

    pub fn type_name(&self, ty: TypeId) -> String {
        match ty {
            TypeId::ANY_RECORD => "record".to_owned(),
            _ => Printer::collect(&self.store, |printer| printer.ty(ty)),
        }
    }

    /// A clause that gives the type of `value`.
    pub fn describe(&self, value: ValueId) -> String {
        match self.store.type_of(value) {
            Some(ty) => format!("`{}` has type `{}`", self.show(value), self.type_name(ty)),
            None => "`?` has no type".to_owned(),
        }
    }

    pub(super) fn misfit(&self, field: Declaration, value: ValueId) -> Fault {
        let (name, ty) = (self.store.strings.text(field.name), self.type_name(field.ty));
        let message = format!("`{name}` needs `{ty}`, but {}", self.describe(value));
        self.suggest_brackets(Fault::new(codes::WRONG_TYPE, message), value, field.ty)
    }

    /// Adds the repair, if `value` would do as the one element of the list that is `wanted`.
    pub fn suggest_brackets(&self, fault: Fault, value: ValueId, wanted: TypeId) -> Fault {
        match (self.store.type_of(value), self.store.types.element(wanted)) {
            (Some(ty), Some(element)) if self.store.is_convertible(ty, element) => {
                fault.help("even a list of one needs its square brackets: write `[…]` around it")
            }
            _ => fault,
        }
    }

    /// `what` had to be `wanted` by now, but is `value`.
    pub(super) fn unusable(&self, what: &str, wanted: &str, value: ValueId) -> Fault {
        if !self.store.values.is_concrete(value) {
            return self.unresolved(what, value);
        }
        Fault::new(
            codes::WRONG_TYPE,
            format!("{what} must be {wanted}, but {}", self.describe(value)),
        )
    }

    /// Blames the innermost part of `value` that has no value, since the rest only waits for it.
    pub(super) fn unresolved(&self, what: &str, mut value: ValueId) -> Fault {
        let values = &self.store.values;
        while let Some(node) = values.node(value) {
            // A loop's body mentions the loop's variable, which is no fault of the body's.
            let binds = matches!(node.op, Op::Foreach | Op::Filter | Op::Foldl);
            let operands = &values.operands(node)[..node.len() - usize::from(binds)];
            match operands.iter().find(|&&part| !values.is_concrete(part)) {
                Some(&part) => value = part,
                None => break,
            }
        }
        let reason = values.node(value).and_then(|node| self.why_stuck(node));
        let reason = reason.unwrap_or_else(|| format!("`{}` has no value", self.show(value)));
        Fault::new(codes::UNRESOLVED, format!("{what} cannot be worked out: {reason}"))
    }

    fn why_stuck(&self, node: &Node) -> Option<String> {
        let parts = self.store.values.operands(node);
        let first = self.show(*parts.first()?);
        let length = self.store.values.list(parts[0]).map(<[_]>::len);
        Some(match (node.op, length) {
            (Op::Variable, _) if !parts[0].as_name().is_parameter() => {
                format!(
                    "`{}` is never given a value, or depends on itself",
                    self.unquoted(parts[0])
                )
            }
            (Op::Cast, _) if self.store.values.symbol(parts[0]).is_none() => {
                format!("`{first}` does not fit the type `{}`", self.type_name(node.ty))
            }
            (Op::Element | Op::Slice, Some(length)) => {
                let (index, size) = (self.show(parts[1]), plural(length, "element"));
                format!("the index {index} is outside a list of {size}")
            }
            (Op::Head | Op::Tail, Some(0)) => {
                format!("`!{}` is given an empty list", node.op.name())
            }
            _ => return None,
        })
    }

    /// Adds the record in which `fault` arose, and the way to it through multiclasses.
    pub fn in_record(&self, fault: Fault, record: &RecordData) -> Fault {
        let label = match self.store.text(record.name) {
            Some(name) if record.kind != RecordKind::AnonymousDef => format!("in `{name}`"),
            _ => "in this record".to_owned(),
        };
        let span = self.store.origins.definition(record.trail);
        self.along_trail(fault.at(span, "").noticed_at(span, label), record, "")
    }

    pub fn along_trail(&self, fault: Fault, record: &RecordData, prefix: &str) -> Fault {
        let steps = self.store.origins.steps(record.trail);
        steps.filter(|step| step.kind != OriginKind::Definition).fold(fault, |fault, step| {
            let multiclass = self.store.strings.text(step.multiclass);
            fault.also(step.span, format!("{prefix}made by this use of `{multiclass}`"))
        })
    }

    pub(super) fn defined_twice(&self, record: &RecordData, earlier: RecordId) -> Fault {
        let message = format!("there is already a def named `{}`", self.store.name(earlier));
        let earlier = self.store.record(earlier);
        let fault = self.in_record(Fault::new(codes::DUPLICATE, message), record);
        let fault = fault.also(self.store.origins.definition(earlier.trail), "the first is here");
        self.along_trail(fault, earlier, "the first was ")
    }

    pub fn has_failed(&self, name: Symbol) -> bool {
        let text = self.store.strings.text(name);
        let begins = |&prefix: &Symbol| text.starts_with(self.store.strings.text(prefix));
        let Advice { failed, failed_prefixes, reported, .. } = &self.advice;
        failed.contains(&name) || reported.contains(&name) || failed_prefixes.iter().any(begins)
    }

    /// An error for a `name` that is none of `known`, with the best advice at hand.
    pub fn unknown(
        &self,
        message: String,
        name: Symbol,
        known: impl Iterator<Item = Symbol>,
    ) -> Fault {
        let name = self.store.strings.text(name);
        let fault = Fault::new(codes::UNKNOWN_NAME, message);
        if let Some((_, hint)) = self.advice.hints.iter().find(|(glob, _)| glob_matches(glob, name))
        {
            return fault.help(*hint);
        }
        let fault = self.advice.embedded_note.into_iter().fold(fault, Fault::note);
        match &near_names(name, known.map(|other| self.store.strings.text(other)))[..] {
            [] => fault,
            near => fault.help(format!("did you mean `{}`?", near.join("` or `"))),
        }
    }

    pub(super) fn no_such_def(&self, name: Symbol, ty: TypeId) -> Fault {
        if self.has_failed(name) {
            return Fault::REPORTED;
        }
        let (text, ty) = (self.store.strings.text(name), self.type_name(ty));
        let message = format!("`!cast<{ty}>` finds no def named `{text}`");
        self.unknown(message, name, self.store.defs.keys().copied())
    }

    pub fn no_such_field(&self, layout: Layout, name: Symbol) -> Fault {
        let message = format!("this record has no field `{}`", self.store.strings.text(name));
        self.unknown(
            message,
            name,
            self.store.layouts.declarations(layout).iter().map(|field| field.name),
        )
    }
}
