//! The payload of a node: `<5>`, `%0`, `<ptr @g> + 4 [TF=1]`, `<0,u,2,3>`.

use isel_source::describe_char;

use super::cursor::{Cursor, is_word_char};
use super::{Result, memory};
use crate::{Float, Isd, Node, Opcode, Payload, Register, Symbol, SymbolKind, Type};

/// Reads the payload that `node`'s opcode calls for.
pub(super) fn read(cursor: &mut Cursor<'_>, node: &mut Node) -> Result<()> {
    let ty = node.types[0];
    node.payload = match node.opcode.generic().map(Isd::plain_form) {
        Some(Isd::Constant) => {
            let opaque = node.payload != Payload::None;
            let what = format_args!("a whole number that fits `{ty}`");
            // `isel select` prints a register class that it cannot number by its name in C++.
            let class = |text: &str| {
                let is_class = node.is(Isd::TargetConstant) && text.ends_with("RegClassID");
                is_class.then(|| Payload::Text(format!("<{text}>").into()))
            };
            between_angles(cursor, &what, |text| integer(text, ty, opaque).or_else(|| class(text)))?
        }
        Some(Isd::ConstantFP) => between_angles(cursor, &"a number", |text| float(text, ty))?,
        Some(Isd::FrameIndex) => {
            between_angles(cursor, &"an index", |text| text.parse().ok().map(Payload::FrameIndex))?
        }
        Some(Isd::Register) => Payload::Register(register(cursor)?),
        Some(Isd::GlobalAddress | Isd::GlobalTLSAddress) => symbol(cursor, SymbolKind::Global)?,
        Some(Isd::ExternalSymbol) => symbol(cursor, SymbolKind::External)?,
        Some(Isd::ConstantPool) => symbol(cursor, SymbolKind::ConstantPool)?,
        Some(Isd::JumpTable) => symbol(cursor, SymbolKind::JumpTable)?,
        Some(Isd::BlockAddress) => symbol(cursor, SymbolKind::BlockAddress)?,
        Some(Isd::TargetIndex) => symbol(cursor, SymbolKind::TargetIndex)?,
        Some(Isd::ADDRSPACECAST) if cursor.touches("[") => {
            cursor.attempt(address_spaces).ok_or_else(|| cursor.expected("`[0 -> 1]`"))?
        }
        _ if !cursor.rest().starts_with('<') => return Ok(()),
        Some(Isd::BasicBlock) => Payload::BasicBlock(basic_block(cursor)?.into()),
        Some(Isd::VECTOR_SHUFFLE) => {
            let what = format_args!("a lane number or `u` for each lane of `{ty}`");
            between_angles(cursor, &what, |text| shuffle(text, ty))?
        }
        Some(Isd::AssertAlign) => {
            between_angles(cursor, &"an alignment", |text| text.parse().ok().map(Payload::Align))?
        }
        _ => other(cursor, node)?,
    };
    Ok(())
}

fn between_angles(
    cursor: &mut Cursor<'_>,
    what: &dyn std::fmt::Display,
    read: impl FnOnce(&str) -> Option<Payload>,
) -> Result<Payload> {
    let start = cursor.next_start();
    if !cursor.rest().starts_with('<') {
        return Err(cursor.expected(&format!("`<` and {what}")));
    }
    let text = cursor.angled()?;
    read(text).ok_or_else(|| {
        let message = match text.chars().find(|c| !c.is_ascii()) {
            Some(stray) => format!("expected {what}, but found {}", describe_char(stray)),
            None => format!("expected {what} here"),
        };
        cursor.wrong(start, message)
    })
}

/// LLVM prints constants signed, and people also write them unsigned and in hexadecimal.
fn integer(text: &str, ty: Type, opaque: bool) -> Option<Payload> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let magnitude = match digits.strip_prefix("0x") {
        Some(hex) => u128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    };
    let bits = ty.element().bits().unwrap_or(128);
    if bits > 128 && magnitude.is_none_or(|magnitude| magnitude > i128::MAX as u128) {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        return is_number.then(|| Payload::Text(format!("<{text}>").into()));
    }
    let unsigned_max = u128::MAX >> (128 - bits.min(128));
    let value = match magnitude? {
        magnitude if text.starts_with('-') && magnitude <= unsigned_max / 2 + 1 => {
            magnitude.wrapping_neg()
        }
        magnitude if !text.starts_with('-') && magnitude <= unsigned_max => magnitude,
        _ => return None,
    };
    Some(Payload::Integer { value: ty.wrap(value as i128), opaque })
}

fn float(text: &str, ty: Type) -> Option<Payload> {
    Some(Payload::Float(match text.strip_prefix("APFloat(") {
        Some(bits) => Float::from_bits(ty, bits.strip_suffix(')')?.parse().ok()?),
        None => Float::new(ty, text.parse().ok()?),
    }))
}

fn shuffle(text: &str, ty: Type) -> Option<Payload> {
    let lane = |word: &str| if word.trim() == "u" { Some(-1) } else { word.trim().parse().ok() };
    let mask: Vec<i32> = text.split(',').map(lane).collect::<Option<_>>()?;
    (ty.lanes() == Some(mask.len() as u32)).then(|| Payload::Shuffle(mask.into()))
}

/// `%0`, `$x10` and `$noreg`, which until LLVM 6 were `%vreg0`, `%X10` and `%noreg`.
fn register(cursor: &mut Cursor<'_>) -> Result<Register> {
    let sigil_and_name = |ahead: &mut Cursor<'_>| {
        let is_percent = ahead.eat("%");
        let named = (is_percent || ahead.eat("$")) && !ahead.touches(" ");
        let name = ahead.take_while(|c| is_word_char(c) || c == '#');
        Some(match name.strip_prefix("vreg").unwrap_or(name).parse() {
            _ if !named || name.is_empty() => return None,
            Ok(number) if is_percent => Register::Virtual(number),
            _ if name == "noreg" => Register::None,
            _ => Register::physical(name),
        })
    };
    cursor
        .attempt(sigil_and_name)
        .ok_or_else(|| cursor.expected("a register such as `%0` or `$x10`"))
}

fn symbol(cursor: &mut Cursor<'_>, kind: SymbolKind) -> Result<Payload> {
    let text = match kind {
        SymbolKind::External if cursor.eat("'") => external_name(cursor)?,
        SymbolKind::External => return Err(cursor.expected("a name in quotes, as in `'memcpy'`")),
        _ if cursor.rest().starts_with('<') => cursor.angled()?,
        _ => return Err(cursor.expected("`<` and what it is the address of")),
    };
    let offset = match cursor.eat("+") {
        true => cursor.number().ok_or_else(|| cursor.expected("an offset"))?,
        false => cursor.number().unwrap_or(0),
    };
    let flags = |ahead: &mut Cursor<'_>| ahead.number().filter(|_| ahead.eat("]"));
    let target_flags = match cursor.eat("[TF=") {
        true => cursor.attempt(flags).ok_or_else(|| cursor.expected("a number and `]`"))?,
        false => 0,
    };
    Ok(Payload::Symbol(Symbol { kind, text: text.into(), offset, target_flags }))
}

/// The text of an `inlineasm` can hold quotes of its own, and ends where the `MDNode` begins.
fn external_name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    let rest = cursor.rest();
    let is_assembly = cursor.before().rsplit(' ').take(8).any(|word| word.starts_with("inlineasm"));
    match is_assembly.then(|| rest.find("', MDNode:")).flatten() {
        Some(end) => Ok(&cursor.take(end + 1)[..end]),
        None => cursor.take_through("'"),
    }
}

fn address_spaces(cursor: &mut Cursor<'_>) -> Option<Payload> {
    cursor.eat("[");
    let (from, to) = cursor.take_through("]").ok()?.split_once("->")?;
    Some(Payload::AddressSpaces { from: from.trim().parse().ok()?, to: to.trim().parse().ok()? })
}

/// A block's name is not escaped, and may hold any bracket. Its address marks the end.
fn basic_block<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    let rest = cursor.rest();
    let mut ends = rest.match_indices('>').map(|(at, _)| at).take(64);
    let is_last =
        |&at: &usize| rest[..at].trim_end_matches(|c: char| c.is_ascii_hexdigit()).ends_with("0x");
    match ends.find(is_last).filter(|&end| !rest[..end].contains(">, ")) {
        Some(end) => Ok(&cursor.take(end + 1)[1..end]),
        None => cursor.angled(),
    }
}

fn other(cursor: &mut Cursor<'_>, node: &mut Node) -> Result<Payload> {
    let start = cursor.next_start();
    let text = cursor.angled()?;
    let payload = match text.strip_prefix("Mem:") {
        Some(accesses) => memory::mem_refs(accesses),
        None if memory::is_access(text) || node.is(Isd::LOAD) || node.is(Isd::STORE) => {
            // An instruction would have said `Mem:`, so this is a node with no namespace.
            if node.opcode.is_machine() {
                node.opcode = Opcode::node(node.opcode.name());
            }
            memory::memory(text)
        }
        None => return Ok(Payload::Text(format!("<{text}>").into())),
    };
    payload.ok_or_else(|| {
        let help = "it is written like `<(load (s8) from %ir.p), zext from i8>`";
        cursor.wrong(start, "cannot read this memory access").help(help)
    })
}
