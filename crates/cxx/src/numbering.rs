//! The numbers that TableGen's output gives to instructions, registers and value types.
//!
//! C++ mostly compares these for equality, for which their names do. A table here is made only when
//! it does more, as in `RISCV::X0 + Index` or `Opcode >= TargetOpcode::GENERIC_OP_END`.

use std::cell::OnceCell;

use isel_dag::Type;
use isel_patterns::{Backend, Register};
use isel_tablegen::{Record, Records};
use rustc_hash::FxHashMap;

use crate::syntax::ast::Name;

/// Names and their numbers, both ways.
pub(crate) struct Enumeration<T> {
    numbers: FxHashMap<T, i128>,
    names: FxHashMap<i128, T>,
}

impl<T: Clone + Eq + std::hash::Hash> FromIterator<(i128, T)> for Enumeration<T> {
    /// Of several names for one number, the last is the one that is given for it.
    fn from_iter<I: IntoIterator<Item = (i128, T)>>(all: I) -> Self {
        let (numbers, names) = all.into_iter().map(|(n, it)| ((it.clone(), n), (n, it))).unzip();
        Self { numbers, names }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Enumeration<T> {
    pub fn number(&self, name: &T) -> Option<i128> {
        self.numbers.get(name).copied()
    }

    pub fn name(&self, number: i128) -> Option<T> {
        self.names.get(&number).cloned()
    }

    pub fn in_order(&self) -> Vec<T> {
        let mut all: Vec<_> = self.names.iter().collect();
        all.sort_by_key(|it| it.0);
        all.into_iter().map(|it| it.1.clone()).collect()
    }
}

#[derive(Default)]
pub(crate) struct Numbering {
    instructions: OnceCell<Enumeration<Name>>,
    registers: OnceCell<Enumeration<Name>>,
    types: OnceCell<Enumeration<Type>>,
    /// The backend's own nodes. Their numbers come from its C++, so the evaluator fills this in.
    pub nodes: OnceCell<Enumeration<Name>>,
}

impl Numbering {
    /// The generic ones come first, then the backend's pseudo-instructions, then the rest.
    pub fn instructions(&self, records: &Records) -> &Enumeration<Name> {
        self.instructions.get_or_init(|| {
            let mut all = records.derived("Instruction");
            all.sort_by_cached_key(|it| match it.string("Namespace") {
                Some("TargetOpcode") => (0, it.creation_order(), ""),
                _ => (if it.bit("isPseudo") == Some(true) { 1 } else { 2 }, 0, it.name()),
            });
            (0..).zip(all.iter().map(|it| it.name().into())).collect()
        })
    }

    /// By their names in a dump. 0 is no register.
    pub fn registers(
        &self,
        records: &Records,
        backend: Option<&Backend<'_>>,
    ) -> &Enumeration<Name> {
        self.registers.get_or_init(|| {
            let order = |it: Record<'_>| it.int("PositionOrder").unwrap_or(0);
            let defined = records.derived("Register").into_iter();
            let mut all: Vec<_> = defined.map(|it| (order(it), it.name().to_owned())).collect();
            for backend in backend.iter() {
                let members = backend.register_classes().iter().flat_map(|it| &it.registers);
                all.extend(members.filter_map(|&it| match it {
                    Register::Tuple(record, _) => Some((order(record), register_name(backend, it))),
                    Register::Def(_) => None,
                }));
            }
            all.sort_by_cached_key(|(order, name)| (*order, register_order(name)));
            all.dedup();
            (1..).zip(all.iter().map(|it| format!("${}", it.1.to_lowercase()).into())).collect()
        })
    }

    pub fn types(&self, records: &Records) -> &Enumeration<Type> {
        self.types.get_or_init(|| {
            let all = records.derived("ValueType").into_iter();
            // An alias, such as a backend's `XLenVT`, has a number that is not its own.
            let all = all.filter(|it| {
                !it.is_a("HwModeSelect") && !it.is_a("PtrValueType") && !it.is_anonymous()
            });
            let mut all: Vec<_> = all.collect();
            all.sort_by_key(|it| it.creation_order());
            (1..).zip(all.iter().map(|it| Type::named(it.name()))).collect()
        })
    }
}

/// The name of a register's enumerator. A tuple's is made of those of its parts: `D0_D1`.
pub(crate) fn register_name<'r>(backend: &Backend<'r>, register: Register<'r>) -> String {
    let parts =
        || backend.subregisters(register).into_iter().map(|it| register_name(backend, it.1));
    register
        .record()
        .map_or_else(|| parts().collect::<Vec<_>>().join("_"), |it| it.name().to_owned())
}

/// TableGen cuts a name into letters and digits, and sorts by how many pieces there are, then by
/// the letters, then by the numbers. So `X2` comes before `X10`, and both before `F0_D`.
fn register_order(name: &str) -> impl Ord + use<> {
    let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let (numbers, letters): (Vec<_>, Vec<_>) =
        pieces.map(<[u8]>::to_vec).partition(|it| it[0].is_ascii_digit());
    (
        letters.len() + numbers.len(),
        letters,
        numbers.into_iter().map(|it| (it.len(), it)).collect::<Vec<_>>(),
    )
}
