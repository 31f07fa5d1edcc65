//! Printing a DAG as LLVM dumps it.

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashMap;

use crate::{
    Dag, Float, Isd, Label, Memory, Node, NodeId, Payload, Property, Symbol, SymbolKind, Type,
    Value,
};

/// LLVM indents a node under its only user without end, which makes the dump of a deep block
/// quadratic in size. Indentation here stops at this many levels.
const MAX_DEPTH: usize = 128;

impl Display for Dag {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.stage.is_some() || !self.name.is_empty() {
            write!(f, "{}:", self.stage.as_deref().unwrap_or("A selection DAG"))?;
            if let Some(number) = self.block_number {
                write!(f, " %bb.{number}")?;
            }
            writeln!(f, " '{}'", self.name)?;
        }
        let part = if self.is_fragment { " fragment" } else { "" };
        writeln!(f, "SelectionDAG{part} has {} nodes:", self.nodes().count())?;
        for (id, depth) in self.outline() {
            writeln!(f, "{:indent$}{}", "", self.line(id), indent = 2 * depth.min(MAX_DEPTH))?;
        }
        Ok(())
    }
}

impl Dag {
    /// The nodes that a dump gives a line, in order, each with its level of indentation, from 1.
    ///
    /// A node with one use stands above that user, one level deeper. The others are at level 1,
    /// and the root is last.
    pub fn outline(&self) -> Vec<(NodeId, usize)> {
        let root = self.root.map(|root| root.node);
        let stands_alone = |&id: &NodeId| match self.uses(id).len() {
            _ if Some(id) == root => false,
            0 => true,
            1 => false,
            _ => !self[id].is_inline(),
        };
        let is_nested =
            |&id: &NodeId| self.uses(id).len() == 1 && !self[id].is_inline() && Some(id) != root;

        // Users are visited first and operands from the right, which is the dump backwards.
        let mut pending: Vec<_> =
            self.nodes().filter(stands_alone).chain(root).map(|id| (id, 1)).collect();
        let mut lines = Vec::new();
        while let Some((id, depth)) = pending.pop() {
            lines.push((id, depth));
            let nested = self[id].operands.iter().map(|operand| operand.node).filter(is_nested);
            pending.extend(nested.map(|id| (id, depth + 1)));
        }
        lines.reverse();
        lines
    }

    /// Replaces addresses with `t0`, `t1` and so on, from the top of the dump down, and gives the
    /// new label of each. A DAG whose labels are short already is left alone.
    ///
    /// `earlier` is what this gave for an earlier state of the same DAG. Those labels are kept, and
    /// new nodes come after them, as in LLVM.
    pub fn shorten_labels(&mut self, earlier: &FxHashMap<Label, Label>) -> FxHashMap<Label, Label> {
        let (mut labels, mut next) = (FxHashMap::default(), earlier.len() as u32);
        if !self.nodes().any(|id| matches!(self[id].label, Some(Label::Address(_)))) {
            return labels;
        }
        let mut lines: Vec<_> =
            self.outline().into_iter().map(|(id, _)| (id, self[id].label)).collect();
        lines.sort_by_key(|&(id, _)| !self[id].is(Isd::EntryToken));
        self.slots.iter_mut().for_each(|slot| slot.node.label = None);
        for (id, old) in lines {
            let new = old.and_then(|old| earlier.get(&old).copied()).unwrap_or_else(|| {
                next += 1;
                Label::Number(next - 1)
            });
            self.slots[id.index()].node.label = Some(new);
            labels.extend(old.map(|old| (old, new)));
        }
        self.next_label = next;
        labels
    }

    /// One node as a dump prints it: `t4: i64 = add nuw t2, Constant:i64<40>`.
    pub fn line(&self, id: NodeId) -> impl Display {
        fmt::from_fn(move |f| {
            let node = &self[id];
            // A leaf that nothing uses gets a line, and so needs a label that no node has.
            let label = node.label.unwrap_or(Label::Number(self.next_label.saturating_add(id.0)));
            write!(f, "{label}: {} = {}{}", node.types_text(), node.opcode, node.details())?;
            if node.divergent {
                f.write_str(" # D:1")?;
            }
            for (index, &operand) in node.operands.iter().enumerate() {
                write!(f, "{} {}", if index == 0 { "" } else { "," }, self.operand_text(operand))?;
            }
            Ok(())
        })
    }

    /// A value as a dump prints an operand: `t7`, `t7:1` or `Constant:i64<40>`.
    pub fn operand_text(&self, value: Value) -> impl Display {
        fmt::from_fn(move |f| {
            let node = &self[value.node];
            match node.label.filter(|_| !node.is_inline()) {
                None => write!(f, "{}:{}{}", node.opcode, node.types_text(), node.details()),
                Some(label) if value.result == 0 => write!(f, "{label}"),
                Some(label) => write!(f, "{label}:{}", value.result),
            }
        })
    }
}

fn joined<T: Display>(
    f: &mut Formatter<'_>,
    items: impl Iterator<Item = T>,
    between: &str,
) -> fmt::Result {
    items
        .enumerate()
        .try_for_each(|(n, item)| write!(f, "{}{item}", if n == 0 { "" } else { between }))
}

impl Node {
    /// Its types as a dump prints them: `i32,ch`.
    pub fn types_text(&self) -> impl Display {
        fmt::from_fn(|f| joined(f, self.types.iter(), ","))
    }

    /// Whether LLVM's dump of it tells its type in memory. An atomic moves its own type or an
    /// integer, and for the others the dump says if the type differs from the value's.
    pub fn implies_memory_type(&self) -> bool {
        use Isd::*;
        self.opcode.generic().is_some_and(|it| {
            it.has(Property::Atomic)
                || matches!(it, LOAD | STORE | MLOAD | MSTORE | MGATHER | MSCATTER)
        })
    }

    /// Its flags and payload, as a dump prints them straight after the opcode.
    pub fn details(&self) -> impl Display {
        fmt::from_fn(|f| {
            self.flags.words().try_for_each(|word| write!(f, " {word}"))?;
            match &self.payload {
                Payload::None | Payload::CondCode(_) => Ok(()),
                Payload::Integer { value, .. } => write!(f, "<{value}>"),
                Payload::Float(value) => write_float(f, *value, self.types[0]),
                Payload::Register(register) => write!(f, " {register}"),
                Payload::ValueType(ty) => write!(f, ":{ty}"),
                Payload::FrameIndex(index) => write!(f, "<{index}>"),
                Payload::Symbol(symbol) => write_symbol(f, symbol),
                Payload::BasicBlock(text) => write!(f, "<{text}>"),
                Payload::Shuffle(mask) => {
                    let lanes =
                        mask.iter().map(|&n| if n < 0 { "u".to_owned() } else { n.to_string() });
                    write!(f, "<{}>", lanes.collect::<Vec<_>>().join(","))
                }
                Payload::Memory(memory) => write_memory(f, memory, self.implies_memory_type()),
                Payload::MemRefs(accesses) if accesses.is_empty() => Ok(()),
                Payload::MemRefs(accesses) => {
                    f.write_str("<Mem:")?;
                    joined(f, accesses.iter().map(|access| &access.text), " ")?;
                    f.write_str(">")
                }
                Payload::Align(bytes) => write!(f, "<{bytes}>"),
                Payload::AddressSpaces { from, to } => write!(f, "[{from} -> {to}]"),
                Payload::Instruction(caption) => write!(f, "<{}>", caption.name),
                Payload::Text(text) => f.write_str(text),
            }
        })
    }
}

fn write_float(f: &mut Formatter<'_>, float: Float, ty: Type) -> fmt::Result {
    let value = float.value();
    let is_exact = |text: &String| text.parse().is_ok_and(|read| Float::new(ty, read) == float);
    let texts = (6..=16).map(|digits| format!("{value:.digits$e}"));
    let Some(text) = texts.filter(|_| ty == Type::F32 || ty == Type::F64).find(is_exact) else {
        return write!(f, "<APFloat({})>", float.bits());
    };
    // C gives the exponent a sign and two digits, and Rust does neither.
    match text
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => write!(f, "<{digits}e{power:+03}>"),
        None if value.is_nan() => f.write_str("<nan>"),
        None => write!(f, "<{}>", text.to_uppercase()),
    }
}

fn write_symbol(f: &mut Formatter<'_>, symbol: &Symbol) -> fmt::Result {
    let Symbol { kind, text, offset, target_flags } = symbol;
    match kind {
        SymbolKind::External => write!(f, "'{text}'")?,
        SymbolKind::JumpTable | SymbolKind::TargetIndex => write!(f, "<{text}>")?,
        _ if *offset > 0 => write!(f, "<{text}> + {offset}")?,
        _ => write!(f, "<{text}> {offset}")?,
    }
    if *target_flags == 0 { Ok(()) } else { write!(f, " [TF={target_flags}]") }
}

fn write_memory(f: &mut Formatter<'_>, memory: &Memory, is_implied: bool) -> fmt::Result {
    write!(f, "<{}", memory.operand.text)?;
    match (memory.extension, memory.memory_type) {
        (Some(extension), Some(ty)) => write!(f, ", {} from {ty}", extension.word())?,
        (None, Some(ty)) if memory.truncating => write!(f, ", trunc to {ty}")?,
        (None, Some(ty)) if !is_implied => write!(f, ", memory type {ty}")?,
        _ => {}
    }
    let remarks = memory.remarks.iter().map(String::as_str);
    for remark in memory.indexing.map(|indexing| indexing.word()).into_iter().chain(remarks) {
        write!(f, ", {remark}")?;
    }
    f.write_str(">")
}
