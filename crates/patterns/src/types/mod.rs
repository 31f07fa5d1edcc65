//! Value types, sets of them, and the rules by which sets shrink.

mod by_name;
mod rules;
mod set;
mod table;

use isel_source::Diagnostic;
use isel_tablegen::{Record, Records};
use rustc_hash::FxHashMap;

use crate::{HwMode, LlvmVersion, codes, limits};
pub(crate) use rules::{Memo, Rule};
pub(crate) use set::{ByMode, DEFAULT_MODE, Mode, Set, TypeIndex};
pub(crate) use table::Types;

/// One `ValueType` record, such as `i32`. It displays as LLVM's messages spell it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueType<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// Its name in LLVM's `MVT`: `Other` for `OtherVT`, `Untyped` for `untyped`.
    pub name: &'r str,
    /// The same type in a DAG. `None` for `iPTR`, which is an integer as wide as a pointer.
    pub dag_type: Option<isel_dag::Type>,
    /// Its size in bits: the least size, if it is scalable.
    pub bits: u32,
    /// How many elements it has, or 0 if it is no vector.
    pub lanes: u32,
    /// Whether it is an integer or a vector of them. `iPTR` is not.
    pub is_integer: bool,
    /// Whether it is a floating-point number or a vector of them.
    pub is_float: bool,
    /// Whether it is a vector whose length is known only at run time.
    pub is_scalable: bool,
    element: Option<TypeIndex>,
    is_tuple: bool,
}

impl<'r> ValueType<'r> {
    fn read(record: Record<'r>) -> Self {
        let bit = |field| record.bit(field) == Some(true);
        let number = |field| record.int(field).and_then(|n| u32::try_from(n).ok()).unwrap_or(0);
        let name = record.string("LLVMName").unwrap_or(by_name::llvm_name(record.name()));
        let ty = ValueType {
            record,
            name,
            dag_type: (name != "iPTR").then(|| isel_dag::Type::named(name)),
            bits: number("Size"),
            lanes: if bit("isVector") { number("nElem") } else { 0 },
            is_integer: bit("isInteger"),
            is_float: bit("isFP"),
            is_scalable: bit("isScalable"),
            element: None,
            is_tuple: bit("isRISCVVecTuple"),
        };
        if record.field("isInteger").is_some() { ty } else { ty.described_by_name() }
    }

    /// Its bits, and whether they are multiplied at run time.
    fn size(&self) -> (u32, bool) {
        (self.bits, self.is_scalable || self.is_tuple)
    }
}

impl std::fmt::Display for ValueType<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// What makes two `ValueType` records the same type: a number, or from LLVM 22 on a name.
type Identity<'r> = Result<i64, &'r str>;

fn identity(record: Record<'_>) -> Identity<'_> {
    record.int("Value").ok_or_else(|| record.string("LLVMName").unwrap_or(record.name()))
}

/// Every value type of a backend, and the sets of them that rules need.
pub(crate) struct TypeSystem<'r> {
    pub list: Vec<ValueType<'r>>,
    pub table: table::Table,
    /// The types that some register class holds in some mode.
    pub legal: Set,
    /// With vectors of integers, and `iPTR`.
    pub integers: Set,
    /// The types that `iPTR` may turn out to be: scalar integers, or up to LLVM 14 any at all.
    pointer_sized: Set,
    version: LlvmVersion,
    floats: Set,
    vectors: Set,
    pointer: Set,
    indices: FxHashMap<Identity<'r>, TypeIndex>,
}

impl<'r> TypeSystem<'r> {
    pub fn read(records: &'r Records, modes: &[HwMode<'r>]) -> Result<Self, Box<Diagnostic>> {
        let mut types = records.derived("ValueType");
        types.retain(|ty| !ty.is_a("HwModeSelect") && !ty.is_a("PtrValueType"));
        types.sort_by_key(|ty| (ty.int("Value"), ty.creation_order()));
        types.dedup_by_key(|ty| identity(*ty));
        if let Some(extra) = types.get(limits::VALUE_TYPES) {
            let message = format!("there are more than {} value types", limits::VALUE_TYPES);
            return Err(Diagnostic::error(codes::LIMIT, message).at(extra.span(), "").into());
        }

        let indices: FxHashMap<_, _> = types.iter().map(|&ty| identity(ty)).zip(0..).collect();
        let mut list: Vec<_> = types.into_iter().map(ValueType::read).collect();
        for ty in list.iter_mut().filter(|ty| ty.lanes > 0) {
            let named = || records.def(by_name::split(ty.name).1);
            let element = ty.record.def("ElementType").or_else(named);
            ty.element = element.and_then(|e| indices.get(&identity(e))).copied();
        }
        let those =
            |test: fn(&ValueType) -> bool| (0..list.len()).filter(|&i| test(&list[i])).collect();
        let version = LlvmVersion::of(records);
        let mut type_system = TypeSystem {
            version,
            pointer_sized: match version <= LlvmVersion::V14 {
                true => those(|_| true),
                false => those(|ty| ty.is_integer && ty.lanes == 0),
            },
            table: table::Table::new(list.len()),
            legal: Set::default(),
            integers: those(|ty| ty.is_integer || ty.dag_type.is_none()),
            floats: those(|ty| ty.is_float),
            vectors: those(|ty| ty.lanes > 0),
            pointer: those(|ty| ty.dag_type.is_none()),
            indices,
            list,
        };
        for ty in records.derived("RegisterClass").iter().flat_map(|class| class.defs("RegTypes")) {
            let sets = type_system.of_record(ty, modes).sets;
            type_system.legal = sets.iter().fold(type_system.legal, |all, &(_, set)| all.or(set));
        }
        Ok(type_system)
    }

    /// What a `ValueType` record stands for: one type, one for each mode, or a family like `iAny`.
    pub fn of_record(&self, record: Record<'r>, modes: &[HwMode<'r>]) -> ByMode {
        let choices = crate::target::by_mode(record, modes);
        ByMode {
            sets: choices.map(|(mode, ty)| (mode, self.family(ty))).collect(),
            address_space: record.int("AddrSpace").map(|space| space as u32),
        }
    }

    fn family(&self, record: Record<'r>) -> Set {
        match record.name() {
            "pAny" | "iPTRAny" => self.pointer,
            "iAny" => self.legal.and(self.integers).without(self.pointer),
            "fAny" => self.legal.and(self.floats),
            "vAny" => self.legal.and(self.vectors),
            "Any" => self.legal.without(self.pointer),
            _ => self.indices.get(&identity(record)).copied().into_iter().collect(),
        }
    }

    /// The type that LLVM calls `name`. Unknown if the headers have no such type.
    pub fn named(&self, name: &str) -> Types {
        let index = self.list.iter().position(|ty| ty.name == name);
        index.map_or(Types::UNKNOWN, |index| self.table.single(index))
    }

    /// The type that `types` comes to in `mode`, if it is just one.
    pub fn only(&self, types: Types, mode: Mode) -> Option<&ValueType<'r>> {
        self.table.only(types, mode).map(|index| &self.list[index])
    }

    pub fn names(&self, set: Set) -> Vec<&'r str> {
        set.iter().map(|ty| self.list[ty].name).collect()
    }
}
