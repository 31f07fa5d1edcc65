//! What a node does: `SDNode::getOpcode`, with a name in place of each number.

mod generic;
#[rustfmt::skip]
mod table;

use std::sync::Arc;

pub use generic::Property;
pub use table::Isd;

/// How a placeholder's name begins, in text.
const PLACEHOLDER: &str = "UNKNOWN_";
/// How LLVM begins the name of an opcode that it has no name for: `<<Unknown Target Node #512>>`.
pub(crate) const UNNAMED: &str = "<<Unknown ";
/// How this crate prints a node that its dump mentioned, and did not show.
pub(crate) const UNSHOWN: &str = "<unshown>";

/// An operation of the DAG or, once it is selected, an instruction. It displays as a dump spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opcode {
    kind: Kind,
    /// What a dump calls it, where that does not follow from `kind`.
    spelling: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Generic(Isd),
    /// A backend's own, or a generic one that the table lacks, by its name in C++.
    Named(Arc<str>),
    Machine(Arc<str>),
    Placeholder(Arc<str>),
    Unnamed(Arc<str>),
    Unshown,
}

/// An operation as a pattern asks for it: see [`Opcode::operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation<'a> {
    /// One that every target has.
    Generic(Isd),
    /// A backend's own, such as `X86ISD::CMP`, or an intrinsic, such as `llvm.x86.pdep`.
    Named(&'a str),
}

impl<'a> Operation<'a> {
    /// From the `Opcode` field of an `SDNode` record.
    pub fn from_cpp_name(name: &'a str) -> Self {
        Isd::from_cpp_name(name).map_or(Self::Named(name), Self::Generic)
    }

    /// Its name in C++, or the intrinsic's.
    pub fn name(self) -> &'a str {
        match self {
            Self::Generic(isd) => isd.cpp_name(),
            Self::Named(name) => name,
        }
    }

    /// Which generic opcode it is, if it is one.
    pub fn generic(self) -> Option<Isd> {
        if let Self::Generic(isd) = self { Some(isd) } else { None }
    }
}

impl From<Isd> for Opcode {
    fn from(isd: Isd) -> Opcode {
        Opcode::of(Kind::Generic(isd))
    }
}

impl From<Operation<'_>> for Opcode {
    fn from(operation: Operation<'_>) -> Opcode {
        match operation {
            Operation::Generic(isd) => isd.into(),
            Operation::Named(name) => Opcode::of(Kind::Named(name.into())),
        }
    }
}

impl Opcode {
    pub(crate) const UNSHOWN: Opcode = Opcode::of(Kind::Unshown);

    const fn of(kind: Kind) -> Opcode {
        Opcode { kind, spelling: None }
    }

    /// An operation, from its name in C++: `ISD::ADD`, `RISCVISD::RET_GLUE`.
    pub fn node(name: &str) -> Opcode {
        Operation::from_cpp_name(name).into()
    }

    /// The instruction whose record is called `name`.
    pub fn machine(name: &str) -> Opcode {
        Opcode::of(Kind::Machine(name.into()))
    }

    /// What stands for the result of C++ that was not evaluated. It prints as `UNKNOWN_` and `name`.
    pub fn placeholder(name: &str) -> Opcode {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        Opcode::of(Kind::Placeholder(format!("{PLACEHOLDER}{name}").into()))
    }

    /// What a dump prints as `word`. A word with no namespace that is not generic is taken for an
    /// instruction, though only the backend can tell.
    pub(crate) fn from_dump_name(word: &str) -> Opcode {
        // Newer versions of LLVM add to these families.
        let is_generic =
            ["vp_", "experimental_vp_", "strict_"].iter().any(|it| word.starts_with(it));
        match Isd::from_dump_name(word) {
            Some(isd) => isd.into(),
            None if is_generic => {
                Opcode::node(&format!("ISD::{}", word.to_uppercase())).spelt(word)
            }
            None if word == "OpaqueConstant" => Opcode::from(Isd::Constant).spelt(word),
            None if word == "OpaqueTargetConstant" => Opcode::from(Isd::TargetConstant).spelt(word),
            None if word == UNSHOWN => Opcode::UNSHOWN,
            None if word.starts_with(UNNAMED) => Opcode::of(Kind::Unnamed(word.into())),
            None if word.starts_with(PLACEHOLDER) => Opcode::of(Kind::Placeholder(word.into())),
            None if word.contains("::") => Opcode::node(word),
            None => Opcode::machine(word),
        }
    }

    /// The same opcode, for a dump that calls it `word`.
    #[must_use]
    pub fn spelt(self, word: &str) -> Opcode {
        let usual = Opcode::of(self.kind);
        Opcode { spelling: (usual.printed() != word).then(|| word.into()), ..usual }
    }

    /// Its name in C++, with the namespace, or the name of the instruction.
    pub fn name(&self) -> &str {
        match &self.kind {
            Kind::Generic(isd) => isd.cpp_name(),
            Kind::Named(name)
            | Kind::Machine(name)
            | Kind::Placeholder(name)
            | Kind::Unnamed(name) => name,
            Kind::Unshown => UNSHOWN,
        }
    }

    /// Its name in a dump.
    pub fn printed(&self) -> &str {
        let usual = || self.generic().and_then(Isd::dump_name).unwrap_or(self.name());
        self.spelling.as_deref().unwrap_or_else(usual)
    }

    /// Which generic opcode it is, if it is one.
    pub fn generic(&self) -> Option<Isd> {
        if let Kind::Generic(isd) = self.kind { Some(isd) } else { None }
    }

    /// Whether it is a generic opcode with this property.
    pub fn has(&self, property: Property) -> bool {
        self.generic().is_some_and(|isd| isd.has(property))
    }

    /// What a pattern would have to ask for. `None` if it is selected already, or is not known.
    pub fn operation(&self) -> Option<Operation<'_>> {
        match (&self.kind, self.intrinsic()) {
            (_, Some(intrinsic)) => Some(Operation::Named(intrinsic)),
            (Kind::Generic(isd), None) => Some(Operation::Generic(*isd)),
            (Kind::Named(name), None) => Some(Operation::Named(name)),
            _ => None,
        }
    }

    /// Whether it is one of a backend's own operations: `SDNode::isTargetOpcode`.
    pub fn is_target(&self) -> bool {
        matches!(&self.kind, Kind::Named(name) if !name.starts_with("ISD::"))
    }

    /// Whether selection is done with it: it is an instruction, or a placeholder.
    pub fn is_machine(&self) -> bool {
        matches!(self.kind, Kind::Machine(_) | Kind::Placeholder(_))
    }

    /// Whether it is a [`placeholder`](Self::placeholder).
    pub fn is_placeholder(&self) -> bool {
        matches!(self.kind, Kind::Placeholder(_))
    }

    /// Whether LLVM had no name for it, so that it might be any that a backend has.
    pub fn is_unnamed(&self) -> bool {
        matches!(self.kind, Kind::Unnamed(_))
    }

    /// For an `INTRINSIC_…` node, the intrinsic: `llvm.aarch64.crc32w`.
    pub fn intrinsic(&self) -> Option<&str> {
        self.spelling.as_deref().filter(|_| self.has(Property::Intrinsic))
    }
}

impl std::fmt::Display for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.printed())
    }
}
