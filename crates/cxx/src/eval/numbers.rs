//! From a name to its number and back, for C++ that does arithmetic on opcodes and registers.
//!
//! ```text
//! RISCV::X10 + 1           the symbol `$x10` becomes an integer
//! getRegister(that, VT)    and the integer becomes `$x11`
//! ```
//!
//! Generic opcodes are in LLVM's order, which is all that C++ may rely on: every version has other numbers.

use isel_dag::{Isd, Type};

use super::Evaluator;
use crate::code::DeclKind;
use crate::integer::IntType;
use crate::numbering::Enumeration;
use crate::syntax::ast::Name;
use crate::value::{Family, Outcome, Symbol, Val, because};

const FIRST_VIRTUAL_REGISTER: i128 = 1 << 31;

/// `ISD::BUILTIN_OP_END`.
fn first_target_opcode() -> i128 {
    Isd::all().next_back().map_or(0, |last| last as i128 + 2)
}

impl Evaluator<'_, '_> {
    /// `val`, with its number in place of a symbol or a value type.
    pub fn numbered(&mut self, val: &Val) -> Outcome {
        let number = match val {
            Val::Symbol(symbol) => self.number_of(symbol),
            Val::Type(ty) if *ty == Type::named("INVALID_SIMPLE_VALUE_TYPE") => Some(0),
            Val::Type(ty) => self.program.numbering.types(self.program.records).number(ty),
            other => return Ok(other.clone()),
        };
        // An enumerator is an `int`, unless it does not fit one.
        let typed = |number| {
            if IntType::I32.holds(number) { IntType::I32 } else { IntType::U32 }.of(number)
        };
        number.map(|it| Val::Int(typed(it))).ok_or_else(|| val.not_a("a number"))
    }

    pub fn integer(&mut self, val: &Val) -> Outcome<i128> {
        self.numbered(val)?.number()
    }

    fn number_of(&mut self, Symbol { family, name }: &Symbol) -> Option<i128> {
        let (numbering, records) = (&self.program.numbering, self.program.records);
        match (family, &**name) {
            (Family::Node, "ISD::DELETED_NODE") => Some(0),
            (Family::Node, "ISD::BUILTIN_OP_END") => Some(first_target_opcode()),
            // Up to LLVM 19.
            (Family::Node, "ISD::FIRST_TARGET_STRICTFP_OPCODE") => {
                Some(first_target_opcode() + 400)
            }
            (Family::Node, "ISD::FIRST_TARGET_MEMORY_OPCODE") => Some(first_target_opcode() + 500),
            (Family::Node, _) if let Some(isd) = Isd::from_cpp_name(name) => Some(isd as i128 + 1),
            (Family::Node, _) if let Some(name) = name.strip_prefix('~') => {
                Some(IntType::U32.of(!numbering.instructions(records).number(&name.into())?).value)
            }
            (Family::Node, _) if name.starts_with("ISD::") => None,
            (Family::Node, _) => self.target_nodes().number(name),
            (Family::Instruction, _) => numbering.instructions(records).number(name),
            (Family::Register, _) if let Some(index) = name.strip_prefix('%') => {
                Some(FIRST_VIRTUAL_REGISTER + index.parse::<i128>().ok()?)
            }
            (Family::Register, _) => {
                numbering.registers(records, self.program.backend).number(name)
            }
            (Family::Class, _) => {
                Some(self.program.backend?.register_class_number(records.def(name)?)?.into())
            }
            (Family::Intrinsic, _) => {
                let seen = self.context.intrinsics.borrow();
                let in_block = seen.iter().find(|it| it.1 == name).map(|it| *it.0);
                let record = format!("int_{}", name.strip_prefix("llvm_")?);
                let in_records = || {
                    self.program.backend?.intrinsics().iter().find(|it| it.record.name() == record)
                };
                // The dump may be from a version that numbers them otherwise.
                in_block
                    .or_else(|| Some(in_records()?.id.into()).filter(|it| !seen.contains_key(it)))
            }
            (Family::Feature | Family::Other, _) => None,
        }
    }

    /// The name of a symbol of one family, or of its number.
    pub fn named(&mut self, family: Family, val: &Val) -> Outcome<Name> {
        let number = match val {
            Val::Symbol(symbol) if symbol.family == family => return Ok(symbol.name.clone()),
            Val::Int(int) => int.value,
            other => return Err(other.not_a("a name from the records")),
        };
        self.name_of(family, number)
            .ok_or_else(|| because(format!("it is not known what has the number {number}")))
    }

    pub(super) fn name_of(&mut self, family: Family, number: i128) -> Option<Name> {
        let (numbering, records) = (&self.program.numbering, self.program.records);
        match family {
            Family::Node if (number as i32) < 0 => Some(
                format!("~{}", self.name_of(Family::Instruction, (!(number as i32)).into())?)
                    .into(),
            ),
            Family::Node if number < first_target_opcode() => {
                Some(Isd::nth(usize::try_from(number - 1).ok()?)?.cpp_name().into())
            }
            Family::Node => self.target_nodes().name(number),
            Family::Instruction => numbering.instructions(records).name(number),
            Family::Register if number >= FIRST_VIRTUAL_REGISTER => {
                Some(format!("%{}", number - FIRST_VIRTUAL_REGISTER).into())
            }
            Family::Register => numbering.registers(records, self.program.backend).name(number),
            Family::Class => {
                let backend = self.program.backend?;
                let mut classes = backend.register_classes().iter().map(|it| it.record);
                let is_it =
                    |it: &_| backend.register_class_number(*it).map(i128::from) == Some(number);
                Some(classes.find(is_it)?.name().into())
            }
            Family::Intrinsic => {
                self.context.intrinsics.borrow().get(&number).cloned().or_else(|| {
                    let mut all = self.program.backend?.intrinsics().iter();
                    Some(
                        all.find(|it| i128::from(it.id) == number)?
                            .record
                            .name()
                            .replacen("int_", "llvm_", 1)
                            .into(),
                    )
                })
            }
            Family::Feature | Family::Other => None,
        }
    }

    /// A value type, or the one with a number.
    pub fn value_type(&self, val: &Val) -> Outcome<Type> {
        let Val::Int(int) = val else { return val.ty() };
        let found = self.program.numbering.types(self.program.records).name(int.value);
        let invalid = || (int.value == 0).then(|| Type::named("INVALID_SIMPLE_VALUE_TYPE"));
        found.or_else(invalid).ok_or_else(|| val.not_a("a value type"))
    }

    /// Those of the backend's enums, or if it has none, those that TableGen would make one of.
    fn target_nodes(&mut self) -> &Enumeration<Name> {
        let program = self.program;
        if program.numbering.nodes.get().is_none() {
            let mut all: Vec<(i128, Name)> = vec![];
            let enums = program.code.index.all.iter().filter(|it| it.what == DeclKind::Enum);
            for found in enums.filter(|it| it.file != 0 && it.owner().ends_with("ISD")) {
                for (name, val) in self.enumerators(found).iter().flat_map(|it| it.iter()) {
                    let is_bound = name.starts_with("FIRST_") || name.starts_with("LAST_");
                    let name = format!("{}::{name}", found.owner()).into();
                    all.extend(
                        val.number().ok().filter(|_| !is_bound).map(|number| (number, name)),
                    );
                }
            }
            if all.is_empty() {
                let nodes = program.records.derived("SDNode").into_iter();
                let mut names: Vec<_> = nodes.filter_map(|it| it.string("Opcode")).collect();
                names.retain(|name| !name.starts_with("ISD::"));
                names.sort_unstable();
                names.dedup();
                all.extend((first_target_opcode()..).zip(names.into_iter().map(Name::from)));
            }
            program.numbering.nodes.get_or_init(|| all.into_iter().collect());
        }
        program.numbering.nodes.get().expect("it has just been set")
    }
}
