//! Turning expressions into values, and finishing records.
//!
//! TableGen evaluates by rewriting. An expression is simplified as far as it will go when it is
//! parsed, and again each time some of its variables are replaced: a class's arguments when it is
//! inherited, a multiclass's when it is used, and a record's own fields when it is finished. The
//! order shows, because each `Class<…>` takes the next anonymous number when it becomes known.

mod budget;
mod convert;
mod expand;
mod explain;
mod finish;
mod fold;
mod fold_dags;
mod fold_lists;
mod fold_records;
mod fold_strings;
mod inherit;
mod instance;
mod regex;
mod substitute;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::fault::{Fault, Outcome, Report};
use crate::limits;
use crate::store::{Op, RecordId, Store, Symbol, TypeId, ValueId};
pub(crate) use expand::{Entry, Expansion, Loop};
pub(crate) use explain::Advice;
pub(crate) use finish::Defset;
pub(crate) use inherit::{Argument, Let};
pub(crate) use substitute::Bindings;

/// The operands of a node that is being built.
pub(crate) type Parts = SmallVec<[ValueId; 12]>;

/// Whose value is being worked out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    /// No record's: that of a `defvar` or a loop, say.
    #[default]
    Nobody,
    /// A record that may yet change.
    Unfinished,
    /// A record whose fields are being settled, and which may now refer to itself.
    Finishing(RecordId),
}

#[derive(Default)]
pub(crate) struct Evaluator<'a> {
    pub store: Store,
    pub report: Report,
    pub advice: Advice<'a>,
    pub budget: budget::Budget,
    pub subject: Subject,
    /// The `defset`s that are open, each collecting the defs made.
    pub defsets: Vec<Defset>,
    instances: instance::Instances,
    regexes: FxHashMap<Symbol, Arc<regex::Regex>>,
    records_made: u32,
    anonymous_names: u32,
    depth: usize,
}

impl Evaluator<'_> {
    /// A copy of it as it is between two statements, without what it borrows from its loader.
    #[cfg(not(target_family = "wasm"))]
    pub fn detached(&self) -> Evaluator<'static> {
        Evaluator {
            store: self.store.clone(),
            report: self.report.clone(),
            // The rest of the advice is about errors, and nothing is copied after one.
            advice: Advice {
                embedded_note: self.advice.embedded_note.map(|_| ""),
                ..Advice::default()
            },
            budget: self.budget.clone(),
            subject: self.subject,
            defsets: Vec::new(),
            instances: self.instances.clone(),
            regexes: self.regexes.clone(),
            records_made: self.records_made,
            anonymous_names: self.anonymous_names,
            depth: self.depth,
        }
    }

    pub fn next_serial(&mut self) -> u32 {
        self.records_made += 1;
        self.records_made
    }

    pub fn next_anonymous_name(&mut self) -> ValueId {
        self.anonymous_names += 1;
        ValueId::anonymous_name(self.anonymous_names - 1)
    }

    pub fn string(&mut self, text: &str) -> ValueId {
        ValueId::string(self.store.strings.intern(text))
    }

    /// The node with these parts, unevaluated.
    pub fn node(&mut self, op: Op, ty: TypeId, parts: &[ValueId]) -> Outcome<ValueId> {
        self.budget.spend(8 + parts.len() / 2, &self.store)?;
        let value = self.store.values.intern(op, ty, parts, &self.store.strings);
        match self.store.values.node(value) {
            Some(node) if usize::from(node.height) > limits::VALUE_DEPTH => {
                Err(Fault::limit("the nesting of a value", limits::VALUE_DEPTH, "levels"))
            }
            Some(node) if node.weight as usize > limits::VALUE_SIZE => {
                Err(Fault::limit("a value", limits::VALUE_SIZE, "parts"))
            }
            _ => Ok(value),
        }
    }

    pub fn list(&mut self, element: TypeId, elements: &[ValueId]) -> Outcome<ValueId> {
        check_length(elements.len() as u64)?;
        let ty = self.store.types.list(element);
        self.node(Op::List, ty, elements)
    }

    /// `bits` are lowest first.
    pub fn bits(&mut self, bits: &[ValueId]) -> Outcome<ValueId> {
        check_width(bits.len() as u64)?;
        let ty = self.store.types.bits(bits.len());
        self.node(Op::Bits, ty, bits)
    }

    /// Runs `work` on behalf of `subject`.
    fn on_behalf_of<T>(&mut self, subject: Subject, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.subject, subject);
        let result = work(self);
        self.subject = outer;
        result
    }
}

pub(crate) fn check_length(length: u64) -> Outcome {
    if length > limits::LIST_LENGTH as u64 {
        return Err(Fault::limit("a list", limits::LIST_LENGTH, "elements"));
    }
    Ok(())
}

pub(crate) fn check_width(width: u64) -> Outcome {
    if width > limits::BITS_WIDTH as u64 {
        return Err(Fault::limit("a `bits` value", limits::BITS_WIDTH, "bits"));
    }
    Ok(())
}
