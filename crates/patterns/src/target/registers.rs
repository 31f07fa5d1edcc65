//! Reads the register classes, and from them the types of classes, operands and registers.
//!
//! LLVM's counterpart is `CodeGenRegBank`.

use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sets::{Sets, bad};
use super::{Register, RegisterClass, Role, Target, by_mode};
use crate::codes;
use crate::report::{Fallible, Report};
use crate::types::{ByMode, Types};

impl<'r> Target<'r> {
    pub(super) fn read_registers(&mut self, report: &mut Report) -> Fallible<()> {
        let classes = self.records.derived("RegisterClass");
        self.check_for_integers(&classes)?;
        let mut sets = Sets::new(self.records);
        // For each register, the types of all the classes that have it.
        let mut held: FxHashMap<Record, Vec<Types>> = FxHashMap::default();
        for record in classes {
            let types: Vec<_> = record.defs("RegTypes").collect();
            if types.is_empty() {
                report
                    .add(record, bad(format!("the class `{record}` has no types"), record.span()));
            }
            let registers =
                report.take(record, sets.members(record, record.span())).unwrap_or_default();
            let members: Vec<_> =
                registers.iter().filter_map(|register| register.record()).collect();
            let each: Vec<_> = types.iter().map(|&ty| self.types_of(ty)).collect();
            for &member in &members {
                let known = held.entry(member).or_default();
                for &ty in &each {
                    if !known.contains(&ty) {
                        known.push(ty);
                    }
                }
            }
            let role = if types.is_empty() { Role::Broken } else { Role::RegisterClass };
            self.define_class(record, role, self.union(each));
            self.classes.push(RegisterClass { record, types, members, registers });
        }
        for record in self.records.derived("RegisterTuples") {
            report.take(record, sets.members(record, record.span()));
        }
        self.check_registers(&mut sets, report);
        self.tuples = sets.tuples;

        for record in self.records.derived("RegClassByHwMode") {
            let choice =
                |(mode, class)| (mode, self.type_system.table.get(self.types_of(class)).get(mode));
            let sets = by_mode(record, &self.modes).map(choice).collect();
            let types = self.type_system.table.intern(ByMode { sets, address_space: None });
            self.define_class(record, Role::RegisterClass, types);
        }
        for record in self.records.derived("RegisterOperand") {
            let types = record.def("RegClass").map_or(Types::UNKNOWN, |class| self.types_of(class));
            self.define_class(record, Role::RegisterOperand, types);
        }

        let mut unions = FxHashMap::default();
        for record in self.records.derived("Register") {
            let held = held.remove(&record).unwrap_or_default();
            let types = *unions.entry(held).or_insert_with_key(|held| {
                // The order matters to a union, and LLVM's is by mode and then by type.
                let mut sorted = held.clone();
                sorted.sort_by_cached_key(|&types| {
                    let sets = self.type_system.table.get(types).sets;
                    sets.iter().map(|(mode, set)| (*mode, set.iter().next())).collect::<Vec<_>>()
                });
                self.union(sorted)
            });
            self.define(record, Role::Register, types);
        }
        Ok(())
    }

    fn define_class(&mut self, record: Record<'_>, role: Role, types: Types) {
        self.define(record, role, types).as_operand.get_or_insert(types);
    }

    fn union(&self, each: Vec<Types>) -> Types {
        let mut all = ByMode::default();
        each.into_iter().for_each(|types| all.add(&self.type_system.table.get(types)));
        self.type_system.table.intern(all)
    }

    fn check_for_integers(&self, classes: &[Record<'r>]) -> Fallible<()> {
        let Some(first) = classes.first() else {
            let message = format!("the target `{}` has no register class", self.record);
            return Err(Diagnostic::error(codes::NO_TARGET, message)
                .at(self.record.span(), "")
                .help("define one, such as `def GPR : RegisterClass<\"Toy\", [i32], 32, (add …)>;`")
                .into());
        };
        let type_system = &self.type_system;
        if !type_system.legal.is_empty() && !type_system.legal.meets(type_system.integers) {
            let held = crate::report::list(type_system.names(type_system.legal), "and");
            Err(Diagnostic::error(
                codes::NO_INTEGER_TYPE,
                "no register class holds an integer type",
            )
            .at(first.span(), format!("the classes hold only {held}"))
            .note("LLVM types its own fragments, used or not, and some of them need an integer")
            .help("add an integer type, such as `i32`, to a class"))?;
        }
        Ok(())
    }

    /// The direct parts of `register`, each with its `SubRegIndex`.
    pub fn subregisters(&self, register: Register<'r>) -> Vec<(Record<'r>, Register<'r>)> {
        match register {
            Register::Def(record) => {
                listed_parts(record).map(|(index, part)| (index, Register::Def(part))).collect()
            }
            Register::Tuple(record, index) => {
                let parts = self.tuples.get(&record.id()).and_then(|tuples| tuples.get(index));
                record.defs("SubRegIndices").zip(parts.into_iter().flatten().copied()).collect()
            }
        }
    }

    /// The part of `register` that `index` names: its own, or else a part's.
    pub fn subregister(&self, register: Register<'r>, index: Record<'_>) -> Option<Register<'r>> {
        let mut found = self.subregisters(register);
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(&(name, part)) = found.get(next) {
            if name.id() == index.id() {
                return Some(part);
            }
            if seen.insert(part) {
                for (inner, innermost) in self.subregisters(part) {
                    let composed =
                        index.defs("ComposedOf").map(Record::id).eq([name.id(), inner.id()]);
                    if composed {
                        return Some(innermost);
                    }
                    found.push((inner, innermost));
                }
            }
            next += 1;
        }
        None
    }
}

/// The parts that a `Register` record lists, each after its `SubRegIndex`.
pub(super) fn listed_parts(register: Record<'_>) -> impl Iterator<Item = (Record<'_>, Record<'_>)> {
    register.defs("SubRegIndices").zip(register.defs("SubRegs"))
}

impl<'r> Register<'r> {
    /// Its own record, unless it is a tuple.
    pub fn record(self) -> Option<Record<'r>> {
        match self {
            Register::Def(record) => Some(record),
            Register::Tuple(..) => None,
        }
    }
}
