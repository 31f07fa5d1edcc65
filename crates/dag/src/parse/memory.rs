//! Memory accesses, in the three ways that LLVM has printed them: `(load (s32) from %ir.p)` since
//! LLVM 13, `(load 4 from %ir.p)` since LLVM 7, and `LD4[%p]` before that.

use std::sync::Arc;

use crate::{Extension, Indexing, MemOperand, Memory, Ordering, Payload, Type};

/// Whether `text` starts as an access does.
pub(super) fn is_access(text: &str) -> bool {
    text.starts_with('(') || old_kind(text.trim_start_matches("Volatile ")).is_some()
}

/// Splits `text` at each `separator` that is outside all brackets and quotes.
fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0, None);
    let parts = text.split(move |c| {
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('"' | '`', None) => quote = Some(c),
            ('(' | '[' | '<', None) => depth += 1,
            (')' | ']' | '>', None) => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0 && quote.is_none()
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// What follows `Mem:`.
pub(super) fn mem_refs(text: &str) -> Option<Payload> {
    let text = text.replace("Volatile ", "Volatile_");
    let accesses =
        split_outside(&text, ' ').map(|one| access(&one.replace("Volatile_", "Volatile ")));
    accesses.collect::<Option<_>>().map(Payload::MemRefs)
}

/// An access and the remarks after it. Where they do not give the memory type, it is left out.
pub(super) fn memory(text: &str) -> Option<Payload> {
    let mut parts = split_outside(text, ',');
    let mut memory = Memory::plain(access(parts.next()?)?);
    for part in parts {
        let words: Vec<&str> = part.split(' ').collect();
        match words[..] {
            [word, "from", ty] => {
                memory.extension = Some(Extension::ALL.into_iter().find(|e| e.word() == word)?);
                memory.memory_type = Some(Type::builtin(ty)?);
            }
            ["trunc", "to", ty] => {
                (memory.truncating, memory.memory_type) = (true, Some(Type::builtin(ty)?))
            }
            ["memory", "type", ty] => memory.memory_type = Some(Type::builtin(ty)?),
            ["expanding" | "compressing"] | [_, _, "offset"] => {
                memory.remarks.push(part.to_owned())
            }
            _ => memory.indexing = Some(Indexing::ALL.into_iter().find(|i| i.word() == part)?),
        }
    }
    Some(Payload::Memory(Arc::new(memory)))
}

impl MemOperand {
    /// Reads one access as a dump or MIR prints it: `(load (s32) from %ir.p, align 2)`.
    pub fn parse(text: &str) -> Option<MemOperand> {
        let mut access = MemOperand { text: text.to_owned(), ..MemOperand::default() };
        match text.strip_prefix('(') {
            Some(inner) => read_modern(inner.strip_suffix(')')?, &mut access)?,
            None => read_old(text, &mut access)?,
        }
        access.align = access.align.or(access.bits.map(|bits| bits.div_ceil(8)));
        (access.load || access.store).then_some(access)
    }
}

pub(super) fn access(text: &str) -> Option<Arc<MemOperand>> {
    MemOperand::parse(text).map(Arc::new)
}

fn read_modern(text: &str, access: &mut MemOperand) -> Option<()> {
    let mut parts = split_outside(text, ',');
    let mut words = split_outside(parts.next()?, ' ');
    for word in words.by_ref().take_while(|word| !["from", "into", "on"].contains(word)) {
        match word.strip_prefix('(').and_then(|ty| ty.strip_suffix(')')) {
            Some(ty) => access.bits = low_level_bits(ty),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => {
                access.bits = bits_of_bytes(word)
            }
            None => read_property(word, access),
        }
    }
    let mut pointer: Vec<&str> = words.collect();
    if let [.., sign @ ("+" | "-"), offset] = pointer[..] {
        access.offset = format!("{sign}{offset}").parse().ok()?;
        pointer.truncate(pointer.len() - 2);
    }
    access.pointer = (!pointer.is_empty()).then(|| pointer.join(" "));
    parts
        .filter_map(|part| part.split_once(' '))
        .try_for_each(|(key, value)| read_setting(key, value, access))
}

fn bits_of_bytes(digits: &str) -> Option<u64> {
    digits.parse::<u64>().ok()?.checked_mul(8)
}

/// The size of `s32`, `<4 x s32>` or `<vscale x 2 x s64>`. That of a pointer, `p0`, is not known.
fn low_level_bits(ty: &str) -> Option<u64> {
    let factors = ty.trim_matches(['<', '>']).split(" x ").filter(|&factor| factor != "vscale");
    let mut factors =
        factors.map(|factor| factor.trim_start_matches(['s', 'i', 'f', 'b']).parse().ok());
    factors.try_fold(1u64, |product, factor| product.checked_mul(factor?))
}

/// A word that says what kind of access it is. Others, such as a target's own flags, are skipped.
fn read_property(word: &str, access: &mut MemOperand) {
    let ordering = match word {
        "load" => return access.load = true,
        "store" => return access.store = true,
        "volatile" => return access.volatile = true,
        "non-temporal" | "nontemporal" => return access.non_temporal = true,
        "dereferenceable" => return access.dereferenceable = true,
        "invariant" => return access.invariant = true,
        "unordered" => Ordering::Unordered,
        "monotonic" => Ordering::Monotonic,
        "acquire" => Ordering::Acquire,
        "release" => Ordering::Release,
        "acq_rel" => Ordering::AcquireRelease,
        "seq_cst" => Ordering::SequentiallyConsistent,
        _ => return,
    };
    match access.ordering {
        None => access.ordering = Some(ordering),
        Some(_) => access.failure_ordering = Some(ordering),
    }
}

fn read_setting(key: &str, value: &str, access: &mut MemOperand) -> Option<()> {
    match key {
        "align" => access.align = Some(value.parse().ok()?),
        "addrspace" => access.address_space = value.parse().ok()?,
        _ => {}
    }
    Some(())
}

/// Splits `LDST4[…` into `LDST` and the rest.
fn old_kind(text: &str) -> Option<(&str, &str)> {
    let (kind, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    ["LD", "ST", "LDST"].contains(&kind).then_some((kind, rest))
}

/// `Volatile LD4[%p(addrspace=1)+8](align=2)(invariant)`.
fn read_old(text: &str, access: &mut MemOperand) -> Option<()> {
    access.volatile = text.starts_with("Volatile ");
    let (kind, rest) = old_kind(text.trim_start_matches("Volatile "))?;
    (access.load, access.store) = (kind.starts_with("LD"), kind.ends_with("ST"));
    let (size, rest) = rest.split_once('[')?;
    access.bits = bits_of_bytes(size);
    let (place, _) = rest.rsplit_once(']')?;
    let offset = place.rsplit_once('+').and_then(|(_, offset)| offset.parse().ok());
    access.offset = offset.unwrap_or(0);
    access.pointer = place.split(['(', '+']).next().map(str::to_owned);
    // An alignment inside the brackets is that of the base, and a later one overrides it.
    for remark in rest.split('(').skip(1).filter_map(|remark| Some(remark.split_once(')')?.0)) {
        match remark.split_once('=') {
            Some(("ordering", word)) => read_property(word, access),
            Some((key, value)) => read_setting(key, value, access)?,
            None => read_property(remark, access),
        }
    }
    Some(())
}
