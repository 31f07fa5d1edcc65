//! One line of a dump: `label: types = opcode flags details operands`.

use isel_source::Span;
use smallvec::{SmallVec, smallvec};

use super::cursor::Cursor;
use super::line::Line;
use super::{MAX_NAMED_TYPES, MAX_NODES, MAX_OPERANDS, Result, Totals, details, limit};
use crate::opcode::{UNNAMED, UNSHOWN};
use crate::{CondCode, Dag, Flags, Isd, Label, NewNode, Node, NodeId, Opcode, Payload, Type};

/// A node whose operands may not have been defined yet.
pub(super) struct Statement {
    /// All but the operands.
    pub node: Node,
    pub operands: Vec<WrittenOperand>,
}

#[derive(Clone, Copy)]
pub(super) enum WrittenOperand {
    /// Printed in place, and already in the DAG.
    Leaf(NodeId),
    Labelled {
        label: Label,
        result: u32,
        span: Span,
    },
}

/// Reads a line. Its inline leaves are added to `dag`.
pub(super) fn read(line: &Line, dag: &mut Dag, totals: &mut Totals) -> Result<Statement> {
    let mut reader = Reader { cursor: Cursor::new(line), dag, totals };
    let mut statement = reader.intrinsic_name().map_or_else(|| reader.definition(), Ok)?;
    statement.node.span = line.whole();
    Ok(statement)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    dag: &'a mut Dag,
    totals: &'a mut Totals,
}

impl<'a> Reader<'a> {
    /// `intrinsic %llvm.x`, which is all that LLVM says of an intrinsic that it cannot select.
    fn intrinsic_name(&mut self) -> Option<Statement> {
        let name = self.cursor.attempt(|ahead| {
            (ahead.eat("intrinsic") && ahead.eat("%")).then(|| ahead.word().trim_end_matches('.'))
        })?;
        let mut node = bare_node(name, smallvec![Type::UNTYPED]);
        node.label = Some(Label::Number(0));
        Some(Statement { node, operands: Vec::new() })
    }

    fn definition(&mut self) -> Result<Statement> {
        let label = self.label().ok_or_else(|| self.cursor.expected("a label such as `t3`"))?;
        self.expect(":", "`:` and the node's type")?;
        let mut types = smallvec![self.ty()?];
        while self.cursor.eat(",") {
            types.push(self.ty()?);
        }
        self.expect("=", "`=`")?;
        let name = if self.cursor.eat(UNSHOWN) { UNSHOWN } else { self.opcode_name()? };
        let mut node = self.described(name, types)?;
        node.label = Some(label);

        let operands = self.operands()?;
        // LLVM 3 printed the details after the operands.
        if node.payload == Payload::None && self.cursor.touches("<") {
            details::read(&mut self.cursor, &mut node)?;
        }
        self.annotations(&mut node)?;
        match self.cursor.rest() {
            "" => Ok(Statement { node, operands }),
            _ => Err(self.cursor.expected("`,` or the end of the line")),
        }
    }

    fn expect(&mut self, text: &str, what: &str) -> Result<()> {
        if self.cursor.eat(text) { Ok(()) } else { Err(self.cursor.expected(what)) }
    }

    fn label(&mut self) -> Option<Label> {
        self.cursor.attempt(|ahead| Label::parse(ahead.word()))
    }

    fn ty(&mut self) -> Result<Type> {
        let start = self.cursor.next_start();
        if !self.cursor.rest().starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(self.cursor.expected("a type such as `i32` or `ch`"));
        }
        let name = self.cursor.word();
        let named = &mut self.totals.named_types;
        if Type::builtin(name).is_none() && !named.iter().any(|known| known == name) {
            named.push(name.to_owned());
            if named.len() > MAX_NAMED_TYPES {
                return Err(limit("256 unfamiliar types", self.cursor.since(start)));
            }
        }
        Ok(Type::named(name))
    }

    /// What follows an opcode's name and types: its flags, details and annotations.
    fn described(&mut self, name: &str, types: SmallVec<[Type; 2]>) -> Result<Node> {
        let mut node = bare_node(name, types);
        while let Some(flag) = self.cursor.attempt(|ahead| Flags::named(ahead.word())) {
            node.flags = node.flags | flag;
        }
        if node.is(Isd::VALUETYPE) {
            self.expect(":", "`:` and a type")?;
            node.payload = Payload::ValueType(self.ty()?);
        } else {
            details::read(&mut self.cursor, &mut node)?;
        }
        self.annotations(&mut node)?;
        Ok(node)
    }

    /// Reads the divergence, and skips what `-dag-dump-verbose` and debug information add.
    fn annotations(&mut self, node: &mut Node) -> Result<()> {
        const SKIPPED: [&str; 5] = ["[ORD=", "[ID=", "[NoOfDbgValues", "[pcsections", "[mmra"];
        let cursor = &mut self.cursor;
        loop {
            if cursor.eat("# D:") {
                node.divergent = cursor.word() == "1";
            } else if SKIPPED.iter().any(|start| cursor.eat(start)) {
                cursor.take_through("]")?;
            } else if cursor.eat("DbgVal(") {
                cursor.take_through(":\"")?;
                cursor.take_through("\"")?;
            } else if cursor.eat("dbg:") || at_location(*cursor) {
                cursor.take(cursor.rest().len());
            } else {
                return Ok(());
            }
        }
    }

    fn operands(&mut self) -> Result<Vec<WrittenOperand>> {
        let mut operands = Vec::new();
        if self.cursor.rest().is_empty() {
            return Ok(operands);
        }
        loop {
            operands.push(self.operand()?);
            if at_location(self.cursor) || !self.cursor.eat(",") {
                return Ok(operands);
            }
        }
    }

    fn operand(&mut self) -> Result<WrittenOperand> {
        let start = self.cursor.next_start();
        self.totals.operands += 1;
        if self.totals.operands > MAX_OPERANDS {
            return Err(limit("four million operands", self.cursor.since(start)));
        }
        if self.totals.nodes + self.dag.id_limit() > MAX_NODES {
            return Err(limit("a million nodes", self.cursor.since(start)));
        }
        let Some(label) = self.label() else { return self.leaf(start).map(WrittenOperand::Leaf) };
        let result = match self.cursor.eat(":") {
            true => self.cursor.number().ok_or_else(|| self.cursor.expected("a result number"))?,
            false => 0,
        };
        Ok(WrittenOperand::Labelled { label, result, span: self.cursor.since(start) })
    }

    /// `Constant:i32<5>`.
    fn leaf(&mut self, start: usize) -> Result<NodeId> {
        let name = match self.cursor.rest() {
            rest if rest.starts_with(UNNAMED) => self.opcode_name()?,
            rest if rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') => {
                self.cursor.qualified_word()
            }
            _ => return Err(self.cursor.expected("an operand such as `t1` or `Constant:i32<5>`")),
        };
        let mut types = smallvec![Type::CHAIN];
        if self.cursor.eat(":") {
            types[0] = self.ty()?;
            // No space follows a comma between types, and one follows a comma between operands.
            let more = |ahead: &mut Cursor<'_>| {
                (!ahead.touches(", ") && ahead.eat(",")).then(|| Type::builtin(ahead.word()))?
            };
            types.extend(std::iter::from_fn(|| self.cursor.attempt(more)));
        } else if CondCode::named(name).is_none() {
            let message = format!("`{name:.40}` is neither a label nor a leaf with a type");
            let help = "write a label as `t1`, and a leaf as `Constant:i32<5>` or `undef:i32`";
            return Err(self.cursor.wrong(start, message).help(help));
        }
        let mut node = self.described(name, types)?;
        node.span = self.cursor.since(start);
        Ok(self.dag.add_as_is(node))
    }

    fn opcode_name(&mut self) -> Result<&'a str> {
        let mut ahead = self.cursor;
        if ahead.rest().starts_with(UNNAMED) {
            let rest = ahead.rest();
            return Ok(&rest[..self.cursor.take_through(">>")?.len() + 2]);
        }
        let name = ahead.qualified_word();
        if name.is_empty() || name.ends_with(':') || Label::parse(name).is_some() {
            return Err(self.cursor.expected("an opcode such as `add`"));
        }
        self.cursor = ahead;
        Ok(name)
    }
}

/// Whether the rest of the line is a comma and a source location. A file may be called anything,
/// so a location is what ends as one does, and does not begin as operands do.
fn at_location(mut cursor: Cursor<'_>) -> bool {
    let place = cursor.rest().trim_end_matches([' ', ']']);
    let file = place.trim_end_matches(|c: char| c.is_ascii_digit());
    if !(cursor.eat(",") && file.ends_with(':') && file.len() < place.len()) {
        return false;
    }
    let word = cursor.qualified_word();
    let is_operand = match Label::parse(word) {
        Some(_) => {
            let has_result = !cursor.eat(":") || cursor.number::<u32>().is_some();
            has_result && (cursor.rest().is_empty() || cursor.touches(","))
        }
        None => {
            let is_leaf = match cursor.eat(":") {
                true => cursor.rest().starts_with(char::is_alphabetic),
                false => CondCode::named(word).is_some() && cursor.touches(","),
            };
            is_leaf && cursor.rest().contains(',')
        }
    };
    !is_operand
}

/// The node that a dump calls `name`, with as much of its payload as the name gives.
fn bare_node(name: &str, types: SmallVec<[Type; 2]>) -> Node {
    let code = CondCode::named(name).filter(|_| name.starts_with("set"));
    let node = match code {
        Some(code) => NewNode::cond_code(code),
        None => NewNode::new(opcode(name, &types), &[], &[]),
    };
    let mut node = Node { types, ..node.0 };
    if name.starts_with("Opaque") && !node.opcode.is_machine() {
        node.payload = Payload::Integer { value: 0, opaque: true };
    }
    node
}

fn opcode(name: &str, types: &[Type]) -> Opcode {
    let intrinsic = match types {
        _ if !name.starts_with("llvm.") => return Opcode::from_dump_name(name),
        [Type::CHAIN, ..] => Isd::INTRINSIC_VOID,
        _ if types.contains(&Type::CHAIN) => Isd::INTRINSIC_W_CHAIN,
        _ => Isd::INTRINSIC_WO_CHAIN,
    };
    Opcode::from(intrinsic).spelt(name)
}
