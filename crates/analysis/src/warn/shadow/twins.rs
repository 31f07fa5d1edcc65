//! Whether a pattern is meant to lose, because its instruction is another encoding of the winner's.
//!
//! Such an instruction gets its pattern from the class that it shares with its twin, and its flags
//! from that pattern. The assembler or a later pass chooses it. A `Pat` has no such second use, so
//! it is excused only if a `CompressPat` gives its instruction anyway.

use isel_patterns::Pattern;
use isel_source::SourceMap;
use isel_tablegen::Record;

use super::Hidden;
use crate::warn::{code_files, origin};

pub(super) fn is_meant(hidden: &Hidden<'_>, map: &SourceMap) -> bool {
    let Hidden { later, earlier, .. } = *hidden;
    let (loser, Some(winner)) = (later.record(), earlier.result().record()) else { return false };
    let size = |pattern: Pattern<'_>| pattern.rank().complexity - pattern.added_complexity();
    let is_alike = hidden.wider.is_none() && size(later) == size(earlier);
    // A loop or a multiclass may come to one source twice.
    let is_repeat =
        loser.span() == earlier.record().span() && origin(loser) == origin(earlier.record());
    if is_compressed(later, winner) {
        return true;
    }
    if later.backend().instruction(loser).is_none() {
        return is_alike && is_repeat && later.result().record() == Some(winner);
    }
    let is_one_mnemonic = mnemonic(loser).is_some() && mnemonic(loser) == mnemonic(winner);
    let is_one_text = later.source().written_span() == earlier.source().written_span();
    let is_for_cxx = || {
        let is_hidden = ["isPseudo", "isCodeGenOnly"].iter().any(|it| loser.bit(it) == Some(true));
        let is_other_bank = is_one_text && !classes(later).eq(classes(earlier));
        (is_hidden || is_other_bank) && is_named(loser, map)
    };
    // A coprocessor's load, say, which only the assembler can give a register to.
    let is_for_assembler = || {
        let is_reserved = |operand: Record<'_>| {
            operand.def("RegClass").unwrap_or(operand).bit("isAllocatable") == Some(false)
        };
        classes(later).any(is_reserved) && (is_one_text || !classes(earlier).any(is_reserved))
    };
    is_alike && (is_repeat || is_one_mnemonic || is_for_cxx() || is_for_assembler())
        || is_mapped(later, winner)
        || is_rewritten(winner, loser, map)
}

/// The register classes and other operands of the instruction at the root of the result.
fn classes<'a>(pattern: Pattern<'a>) -> impl Iterator<Item = Record<'a>> {
    let root = pattern.result().record().and_then(|it| pattern.backend().instruction(it));
    root.into_iter().flat_map(|it| &it.operands).map(|operand| operand.record)
}

/// Whether the backend's C++ names an instruction, other than after `case`.
fn is_named(instruction: Record<'_>, map: &SourceMap) -> bool {
    let name = format!("::{instruction}");
    let mut uses = code_files(map, ".cpp").flat_map(|text| text.split(&name).skip(1));
    uses.any(|rest| rest.starts_with([',', ')', ';', ' ']))
}

fn mnemonic(instruction: Record<'_>) -> Option<&str> {
    let text = instruction.string("AsmString")?.trim_start();
    text.split([' ', '\t', '$']).next().filter(|word| !word.is_empty())
}

/// Whether a `CompressPat` turns `winner` into the instruction that `later` would have given.
fn is_compressed<'a>(later: Pattern<'a>, winner: Record<'a>) -> bool {
    later.backend().records().derived("CompressPat").into_iter().any(|rule| {
        let side = |name| rule.dag(name)?.operator().as_def();
        (side("Input"), side("Output")) == (Some(winner), later.result().record())
    })
}

/// Whether an `InstrMapping` has `winner` and the instruction of `later` in one row.
fn is_mapped<'a>(later: Pattern<'a>, winner: Record<'a>) -> bool {
    let (records, loser) = (later.backend().records(), later.record());
    let relates = |mapping: Record<'a>| {
        let class = mapping.string("FilterClass").unwrap_or_default();
        let mut row = mapping.list("RowFields").into_iter().flat_map(|list| list.iter());
        loser.is_a(class)
            && winner.is_a(class)
            && row.all(|field| {
                let [a, b] = [loser, winner].map(|it| Some(it.value(field.as_str()?)?.to_string()));
                a == b && a.is_some_and(|text| text != "\"\"")
            })
    };
    records.derived("InstrMapping").into_iter().any(relates)
}

/// Whether the backend's C++ has `case X::WINNER:`, and then a statement that names the loser.
fn is_rewritten(winner: Record<'_>, loser: Record<'_>, map: &SourceMap) -> bool {
    let label = format!("::{winner}:");
    let mut cases = code_files(map, ".cpp").flat_map(|text| text.split(&label).skip(1));
    cases.any(|rest| {
        let statement = rest.split(';').next().unwrap_or_default();
        let mut words = statement.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.any(|word| word == loser.name()) && !statement.contains(&format!("::{loser}:"))
    })
}
