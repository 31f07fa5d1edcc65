//! One node on operands of which nothing is known, written as a dump and as a pattern.

use isel_cxx::TableEntry;
use isel_dag::{Extension, Isd, Label, Type};

#[derive(Clone)]
pub(super) enum Operand {
    Chain,
    /// A copy from a register.
    Opaque(Type),
    /// The carry of an `addc` or a `subc` on this type.
    Carry(Type),
    /// A leaf as a dump prints it, and as a pattern spells it. Some have no place in a pattern.
    Leaf(String, Option<String>),
}

impl Operand {
    pub fn leaf(in_dump: impl Into<String>, in_pattern: &str) -> Self {
        Self::Leaf(in_dump.into(), Some(in_pattern.to_owned()).filter(|it| !it.is_empty()))
    }

    pub fn target_constant(ty: Type, value: u32) -> Self {
        Self::leaf(format!("TargetConstant:{ty}<{value}>"), "timm")
    }

    pub fn block() -> Self {
        Self::leaf("BasicBlock:ch<next 0x1000>", "bb:$to")
    }
}

#[derive(Clone)]
pub(super) struct Probe {
    pub opcode: Isd,
    /// The type that the report names. `ch` is none.
    pub ty: Type,
    /// What tells it from others of that opcode and type: `from i8`, `setlt`.
    pub variant: Option<String>,
    /// The node is legal if all of these are. The last is the most particular.
    pub entries: Vec<TableEntry>,
    /// The type in memory, of an access that is atomic or that converts.
    pub memory: Option<Type>,
    pub results: Vec<Type>,
    pub operands: Vec<Operand>,
    /// What a dump prints right after the opcode.
    pub details: String,
}

impl Probe {
    /// What its dump calls the node.
    pub const LABEL: Label = Label::Number(10);

    /// A node whose action is looked up by `ty`.
    pub fn new(opcode: Isd, ty: Type, results: &[Type], operands: Vec<Operand>) -> Self {
        let (entries, results) = (vec![TableEntry::Operation(opcode, ty)], results.to_vec());
        Self {
            opcode,
            ty,
            variant: None,
            entries,
            memory: None,
            results,
            operands,
            details: String::new(),
        }
    }

    pub fn variant(self, variant: String) -> Self {
        Self { variant: Some(variant), ..self }
    }

    pub fn details(self, details: String) -> Self {
        Self { details, ..self }
    }

    /// For a node whose action is looked up by something other than its opcode and its type.
    pub fn entry(self, entry: TableEntry) -> Self {
        let memory = match entry {
            TableEntry::ExtendingLoad(_, _, memory) | TableEntry::TruncatingStore(_, memory) => {
                Some(memory)
            }
            _ => None,
        };
        Self { entries: vec![entry], memory, ..self }
    }

    /// What a pattern calls it. `None` if LLVM's headers have no name for it.
    fn operator(&self) -> Option<&'static str> {
        Some(match (self.opcode, self.entries.last()?) {
            (_, TableEntry::ExtendingLoad(Extension::Any, ..)) => "extload",
            (_, TableEntry::ExtendingLoad(Extension::Sign, ..)) => "sextload",
            (_, TableEntry::ExtendingLoad(Extension::Zero, ..)) => "zextload",
            (_, TableEntry::TruncatingStore(..)) => "truncstore",
            (Isd::LOAD, _) => "load",
            (Isd::STORE, _) => "store",
            (opcode, _) => opcode.tablegen_name()?,
        })
    }

    /// What the report calls it: as a pattern does, or else as C++ does.
    pub fn name(&self) -> String {
        let in_cpp = || self.opcode.cpp_name().trim_start_matches("ISD::").to_ascii_lowercase();
        self.operator().map_or_else(in_cpp, str::to_owned)
    }

    /// A block in which each of the node's results is used.
    pub fn dump(&self) -> String {
        let mut lines = vec!["t0: ch,glue = EntryToken".to_owned()];
        let mut copies = 0;
        let mut opaque = |ty: Type, lines: &mut Vec<String>| {
            copies += 1;
            let label = format!("t{}", 20 + copies);
            lines.push(format!("{label}: {ty},ch = CopyFromReg t0, Register:{ty} %{copies}"));
            label
        };
        let mut operands = Vec::new();
        for operand in &self.operands {
            operands.push(match *operand {
                Operand::Chain => "t0".to_owned(),
                Operand::Opaque(ty) => opaque(ty, &mut lines),
                Operand::Leaf(ref text, _) => text.clone(),
                Operand::Carry(ty) => {
                    let (left, right) = (opaque(ty, &mut lines), opaque(ty, &mut lines));
                    let first = if self.opcode == Isd::ADDE { "addc" } else { "subc" };
                    lines.push(format!("t9: {ty},glue = {first} {left}, {right}"));
                    "t9:1".to_owned()
                }
            });
        }
        let types: Vec<_> = self.results.iter().map(Type::to_string).collect();
        let (label, name) = (Self::LABEL, self.opcode.dump_name().unwrap_or_default());
        let (types, details, operands) = (types.join(","), &self.details, operands.join(", "));
        lines.push(format!("{label}: {types} = {name}{details} {operands}").trim_end().to_owned());

        let own_chain = self.results.iter().position(|&it| it == Type::CHAIN);
        let mut chain = own_chain.map_or("t0".to_owned(), |at| format!("{label}:{at}"));
        for (at, ty) in self.results.iter().enumerate().filter(|it| it.1.bits().is_some()) {
            let (copy, register) =
                (format!("t{}", 11 + at), format!("Register:{ty} %{}", 900 + at));
            lines.push(format!("{copy}: ch = CopyToReg {chain}, {register}, {label}:{at}"));
            chain = copy;
        }
        lines.join("\n") + "\n"
    }

    /// A `Pat` that matches the node, with its result left open. `None` if there is no short
    /// one: LLVM's headers have no name for the node, or it has two values or many operands.
    pub fn pattern(&self, has_record: impl Fn(&str) -> bool) -> Option<String> {
        let mut operator = self.operator()?.to_owned();
        let values: Vec<_> = self.results.iter().filter(|it| it.bits().is_some()).collect();
        if values.len() > 1 || self.operands.len() > 8 {
            return None;
        }
        // A fragment of LLVM's tests the type in memory, and each family has its own spelling.
        if let Some(memory) = self.memory {
            let (element, bits) = (memory.element(), memory.bits()?);
            let endings = match self.opcode {
                Isd::LOAD | Isd::STORE if memory.is_vector() => vec![format!("v{element}")],
                Isd::LOAD | Isd::STORE => vec![element.to_string()],
                _ if memory != self.ty && self.opcode == Isd::ATOMIC_LOAD => return None,
                _ => vec![format!("_{element}"), format!("_nonext_{bits}"), format!("_{bits}")],
            };
            let mut fragments = endings.iter().map(|ending| format!("{operator}{ending}"));
            operator = fragments.find(|it| has_record(it))?;
        }
        let mut names = 'a'..='z';
        let operands = self.operands.iter().filter_map(|operand| match operand {
            Operand::Opaque(ty) => Some(format!("{ty}:${}", names.next()?)),
            Operand::Leaf(_, text) => text.clone(),
            Operand::Chain | Operand::Carry(_) => None,
        });
        let operands = operands.collect::<Vec<_>>().join(", ");
        let node = match (&*operands, values.is_empty()) {
            ("", false) if self.operands.is_empty() => format!("{operator}:$a"),
            ("", _) => format!("({operator})"),
            _ => format!("({operator} {operands})"),
        };
        let source = values.first().map_or(node.clone(), |ty| format!("({ty} {node})"));
        Some(format!("def : Pat<{source}, (…)>;"))
    }
}
