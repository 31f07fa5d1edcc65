//! What each record that a pattern names does for the table, with the C++ that it leads to.
//!
//! A record's own name is left out of its meaning, so renaming a fragment changes nothing.

use std::rc::Rc;

use isel_cxx::{Reach, tokens};
use isel_patterns::{Backend, ComplexPattern, Instruction, Properties, Register};
use isel_source::{SourceMap, Span};
use isel_tablegen::{Record, RecordId};
use rustc_hash::FxHashMap;

use super::PartKind;
use crate::identity::{Digest, Names, Place, without_numbers};

/// A record or a C++ definition that some patterns depend on.
pub(super) struct Part {
    pub kind: PartKind,
    pub name: String,
    pub place: Place,
    /// Its own text and fields.
    pub own: Digest,
    /// The same, with all of `reached`.
    pub meaning: Digest,
    /// The C++ definitions that it may use, at any depth.
    pub reached: Vec<Rc<Part>>,
}

/// One of the tests that a condition joins with `&&`.
#[derive(Clone, Copy)]
pub(super) struct Test {
    /// Its tokens, without a leading `!`.
    pub text: Digest,
    pub holds: bool,
}

/// A `Predicate` or a `HwMode`.
pub(super) struct Condition {
    pub part: Rc<Part>,
    pub tests: Vec<Test>,
}

/// Reads each part once.
pub(super) struct Parts<'p, 'c> {
    reach: &'p mut Reach<'c>,
    map: &'p SourceMap,
    pub names: Names,
    records: FxHashMap<(PartKind, RecordId), Rc<Part>>,
    conditions: FxHashMap<RecordId, Rc<Condition>>,
    classes: FxHashMap<RecordId, Digest>,
    unions: FxHashMap<Vec<Digest>, Digest>,
    definitions: FxHashMap<(Span, String), Rc<Part>>,
}

/// The properties that change the table's steps. `SDNPCommutative` shows as a variant.
pub(super) fn with_properties(digest: Digest, has: Properties) -> Digest {
    let glue = [has.in_glue, has.opt_in_glue, has.out_glue];
    digest.flags(&glue).flags(&[has.has_chain, has.mem_operand, has.variadic])
}

impl<'p, 'c> Parts<'p, 'c> {
    pub fn new(reach: &'p mut Reach<'c>, map: &'p SourceMap) -> Self {
        Self {
            reach,
            map,
            names: Names::default(),
            records: FxHashMap::default(),
            conditions: FxHashMap::default(),
            classes: FxHashMap::default(),
            unions: FxHashMap::default(),
            definitions: FxHashMap::default(),
        }
    }

    pub fn fragment(&mut self, record: Record<'_>) -> Rc<Part> {
        self.part(PartKind::Fragment, record, |_| {
            let code = ["PredicateCode", "ImmediateCode"].map(|it| record.string(it).unwrap_or(""));
            let flags = record.fields().filter(|it| is_test(record, it.name(), it.value()));
            let flags = flags.map(|it| Digest::of(it.name()).text(&it.value().to_string()));
            (Digest::of_set(flags).flags(&code.map(str::is_empty)), code.join("\n"))
        })
    }

    pub fn transform(&mut self, record: Record<'_>) -> Rc<Part> {
        self.part(PartKind::Transform, record, |_| {
            (Digest::default(), record.string("XFormFunction").unwrap_or("").to_owned())
        })
    }

    pub fn complex(&mut self, complex: &ComplexPattern<'_>) -> Rc<Part> {
        let record = complex.record;
        self.part(PartKind::ComplexPattern, record, |_| {
            // Before LLVM 20 these two were properties.
            let wants = ["Root", "Parent"].map(|what| {
                record.bit(&format!("Wants{what}")) == Some(true)
                    || record.defs("Properties").any(|it| it.name() == format!("SDNPWant{what}"))
            });
            let fields = Digest::default().count(complex.operands).flags(&wants);
            (with_properties(fields, complex.properties), complex.function.to_owned())
        })
    }

    /// The registers that an operand of this kind may have, whatever their class is called.
    pub fn registers(&mut self, operand: Record<'_>, backend: &Backend<'_>) -> Digest {
        if let Some(&known) = self.classes.get(&operand.id()) {
            return known;
        }
        // There may be a class for each mode, or one that C++ picks by its number.
        let mut digest = Digest::default().integer(operand.int("RegClassKind").unwrap_or(-1));
        for record in [operand].into_iter().chain(operand.def("RegClass")) {
            let classes = [record].into_iter().chain(record.defs("Objects"));
            for class in classes.filter_map(|it| backend.register_class(it)) {
                digest = digest.and(Digest::of_set(class.registers.iter().map(|it| match *it {
                    Register::Def(record) => self.names.of(record),
                    Register::Tuple(record, at) => self.names.of(record).count(at),
                })));
            }
        }
        self.classes.insert(operand.id(), digest);
        digest
    }

    /// What LLVM reads as it turns the node into a machine instruction.
    fn emitted(&mut self, instruction: &Instruction<'_>, backend: &Backend<'_>) -> Digest {
        let record = instruction.record;
        let hooks =
            ["usesCustomInserter", "hasPostISelHook", "mayRaiseFPException", "isConvergent"];
        let flow =
            ["isCall", "isReturn", "isBranch", "isIndirectBranch", "isTerminator", "isBarrier"];
        let is_set = |field| record.bit(field) == Some(true);
        let mut digest = Digest::default().flags(&hooks.map(is_set)).flags(&flow.map(is_set));
        for registers in [&instruction.implicit_defs, &instruction.implicit_uses] {
            digest = digest.and(Digest::of_set(registers.iter().map(|&it| self.names.of(it))));
        }
        let constraints = record.string("Constraints").unwrap_or("").split(',');
        let early: Vec<_> =
            constraints.filter_map(|it| it.trim().strip_prefix("@earlyclobber")).collect();
        for operand in &instruction.operands {
            let is_early =
                early.iter().any(|it| it.trim().split(['$', '.']).nth(1) == Some(operand.name));
            digest = digest.flags(&[is_early]).count(operand.tied_to.map_or(0, |at| at + 1));
            for kind in operand.parts.iter().map(|it| it.record).chain([operand.record]) {
                digest = digest.and(self.registers(kind, backend));
            }
        }
        digest
    }

    /// Only what decides how it is built counts, and not its encoding, assembly or scheduling.
    pub fn instruction(
        &mut self,
        instruction: &Instruction<'_>,
        backend: &Backend<'_>,
    ) -> Rc<Part> {
        if let Some(known) = self.records.get(&(PartKind::Instruction, instruction.record.id())) {
            return Rc::clone(known);
        }
        let emitted = self.emitted(instruction, backend);
        self.part(PartKind::Instruction, instruction.record, |names| {
            let is = instruction.flags;
            let implicit = instruction.implicit_result.map(|it| names.of(it)).unwrap_or_default();
            let fields = (names.of(instruction.record).and(implicit).count(instruction.outs))
                .flags(&[is.may_load, is.may_store, is.has_side_effects, is.has_ctrl_dep])
                .flags(&[is.can_fold_as_load, is.has_chain == Some(true), instruction.is_variadic]);
            (fields.and(emitted), String::new())
        })
    }

    pub fn condition(&mut self, record: Record<'_>) -> Rc<Condition> {
        if let Some(known) = self.conditions.get(&record.id()) {
            return Rc::clone(known);
        }
        let texts =
            record.defs("Predicates").chain([record]).filter_map(|it| it.string("CondString"));
        let mut texts: Vec<&str> = texts.collect();
        // A mode of LLVM 16 or before has only these.
        let features = record.string("Features").map(|it| format!("checkFeatures({it:?})"));
        if texts.is_empty() {
            texts.extend(features.as_deref());
        }
        let tests = texts.iter().flat_map(|text| split_tests(&tokens(text))).collect();
        let part =
            self.part(PartKind::Predicate, record, |_| (Digest::default(), texts.join("\n;")));
        let condition = Rc::new(Condition { part, tests });
        self.conditions.insert(record.id(), Rc::clone(&condition));
        condition
    }

    /// All the C++ that any of `parts` reaches. Thousands of patterns have the same predicates.
    pub fn reached_by(&mut self, parts: &[Rc<Part>]) -> Digest {
        let reached = parts.iter().flat_map(|it| &it.reached).map(|it| it.meaning);
        let known = self.unions.entry(parts.iter().map(|it| it.meaning).collect());
        *known.or_insert_with(|| Digest::of_set(reached))
    }

    /// `read` gives the fields that count, and the record's C++.
    fn part(
        &mut self,
        kind: PartKind,
        record: Record<'_>,
        read: impl FnOnce(&mut Names) -> (Digest, String),
    ) -> Rc<Part> {
        if let Some(known) = self.records.get(&(kind, record.id())) {
            return Rc::clone(known);
        }
        let (fields, code) = read(&mut self.names);
        let (own, reached) = (fields.text(&tokens(&code).join(" ")), self.reached(&code));
        let part = Rc::new(Part {
            kind,
            name: without_numbers(record.name()),
            place: Place::of(record.span(), self.map),
            own,
            meaning: own.and(Digest::of_set(reached.iter().map(|it| it.meaning))),
            reached,
        });
        self.records.insert((kind, record.id()), Rc::clone(&part));
        part
    }

    fn reached(&mut self, code: &str) -> Vec<Rc<Part>> {
        let mut reached = Vec::new();
        for definition in self.reach.definitions(code) {
            let known = self.definitions.entry((definition.span, definition.name.clone()));
            reached.push(Rc::clone(known.or_insert_with(|| {
                let own = Digest::of(&definition.name).text(&definition.text);
                let (name, place) = (definition.name.clone(), Place::of(definition.span, self.map));
                Rc::new(Part {
                    kind: PartKind::Cxx,
                    name,
                    place,
                    own,
                    meaning: own,
                    reached: vec![],
                })
            })));
        }
        reached
    }
}

/// Whether a field of a fragment is one from which LLVM writes a test, and asks for one.
fn is_test(record: Record<'_>, field: &str, value: isel_tablegen::Value<'_>) -> bool {
    const OTHERS: [&str; 7] = [
        "PredicateCodeUsesOperands",
        "HasNoUse",
        "HasOneUse",
        "AddressSpaces",
        "MinAlignment",
        "MemoryVT",
        "ScalarMemoryVT",
    ];
    // A fragment may be an `Operand` too, with flags of the backend's own.
    let is_llvms = |class: Record<'_>| {
        matches!(class.name(), "PatFrags" | "ImmLeaf") && class.field(field).is_some()
    };
    let counts_if_false = field == "IsTruncStore" || field.ends_with("OrStronger");
    (OTHERS.contains(&field) || field.starts_with("Is") && record.superclasses().any(is_llvms))
        && !value.is_unset()
        && (counts_if_false || value.as_int() != Some(0))
}

/// `(a && !b)` as `a` and `!b`, so that it reads the same as two `Predicates`.
fn split_tests(words: &[&str]) -> Vec<Test> {
    let (mut tests, mut pending) = (Vec::new(), vec![(words, true)]);
    while let Some((words, holds)) = pending.pop() {
        let mut depth = 0;
        let outside = (0..words.len()).filter(|&at| {
            depth -= i32::from(words[at] == ")");
            let is_outside = depth == 0;
            depth += i32::from(words[at] == "(");
            is_outside
        });
        let outside: Vec<usize> = outside.collect();
        let has = |marks: &[&str]| outside.iter().any(|&at| marks.contains(&words[at]));
        let is_name = |word: &str| word.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        // In `!a == b`, the `!` is not about the whole.
        let is_one_operand = outside
            .iter()
            .skip(1)
            .all(|&at| is_name(words[at]) || matches!(words[at], "(" | ")" | "." | "->" | "::"));
        match words {
            [] => {}
            ["(", inside @ .., ")"] if outside.len() == 2 => pending.push((inside, holds)),
            ["!", rest @ ..] if is_one_operand => pending.push((rest, !holds)),
            _ if holds && has(&["&&"]) && !has(&["||", "?", ","]) => {
                let mut start = 0;
                let ends = outside.iter().copied().filter(|&at| words[at] == "&&");
                for end in ends.chain([words.len()]) {
                    pending.push((&words[start..end], true));
                    start = end + 1;
                }
            }
            _ => tests.push(Test { text: Digest::of(&words.join(" ")), holds }),
        }
    }
    tests
}
