//! What LLVM demands of registers, their parts and their classes, though no pattern depends on it.
//!
//! `llvm-tblgen` builds its whole model of the registers before it reads a pattern, so a slip in
//! any of these fields stops `-gen-dag-isel` too.

use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::registers::listed_parts;
use super::sets::{Sets, bad};
use super::{Register, Target, field_span};
use crate::LlvmVersion;
use crate::report::{Fallible, Report};

impl<'r> Target<'r> {
    pub(super) fn check_registers(&self, sets: &mut Sets<'r>, report: &mut Report) {
        let mut composed = FxHashMap::default();
        for index in self.records.derived("SubRegIndex") {
            report.take(index, check_index(index, &mut composed));
        }
        for register in self.records.derived("Register") {
            report.take(register, check_parts(register).and_then(|()| check_names(register)));
        }
        let mut made = FxHashMap::default();
        for record in self.records.derived("RegisterTuples") {
            let tuples = sets.tuples.get(&record.id()).map_or(&[][..], Vec::as_slice);
            report.take(record, check_tuples(record, tuples, &mut made));
        }
        for class in &self.classes {
            let record = class.record;
            let checked = check_size(record).and_then(|()| check_priority(record, self.version));
            report.take(record, checked.and_then(|()| check_orders(record, sets)));
        }
    }
}

/// `composed` holds the index that has claimed each pair of others.
fn check_index<'r>(
    index: Record<'r>,
    composed: &mut FxHashMap<[Record<'r>; 2], Record<'r>>,
) -> Fallible<()> {
    if index.defs("CoveringSubRegIndices").count() == 1 {
        let place = field_span(index, "CoveringSubRegIndices");
        Err(bad(format!("`{index}` cannot be covered by one other index"), place)
            .help("list two or more that together make it up, or none"))?;
    }
    let place = field_span(index, "ComposedOf");
    match index.defs("ComposedOf").collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [outer, inner] => match composed.insert([outer, inner], index) {
            None => Ok(()),
            Some(other) => {
                let message = format!("`{other}` and `{index}` both name `{inner}` of `{outer}`");
                Err(bad(message, index.span())
                    .also(other.span(), "the other")
                    .help("keep one of them"))?
            }
        },
        _ => Err(bad(format!("`{index}` must be composed of exactly two indices"), place)
            .help("give a part, and then a part of that part"))?,
    }
}

fn check_parts(register: Record<'_>) -> Fallible<()> {
    let indices: Vec<_> = register.defs("SubRegIndices").collect();
    let mut seen = FxHashSet::default();
    let fault = if indices.len() != register.defs("SubRegs").count() {
        format!("`{register}` needs one entry in `SubRegIndices` for each of its `SubRegs`")
    } else if register.defs("SubRegs").any(|part| part == register) {
        format!("`{register}` is listed as a part of itself")
    } else if let Some(index) = indices.iter().find(|&index| !seen.insert(index)) {
        format!("`{register}` has two parts with the index `{index}`")
    } else {
        return Ok(());
    };
    Err(bad(fault, register.span()).into())
}

/// A register has the parts of its parts too, and each must have just one index.
fn check_names(register: Record<'_>) -> Fallible<()> {
    let own: FxHashMap<_, _> = listed_parts(register).map(|(index, part)| (part, index)).collect();
    let inherited = register.defs("SubRegs").flat_map(listed_parts);
    for (index, part) in listed_parts(register).chain(inherited) {
        let is_another =
            |other: &&Record| **other != index && other.defs("ComposedOf").count() == 0;
        if let Some(other) = own.get(&part).filter(is_another) {
            let message = format!("`{part}` is both `{index}` and `{other}` of `{register}`");
            Err(bad(message, register.span())
                .help("list each part once, and leave out the parts of a part"))?;
        }
    }
    Ok(())
}

/// `made` holds the record that made each tuple.
fn check_tuples<'r, 't>(
    record: Record<'r>,
    tuples: &'t [Vec<Register<'r>>],
    made: &mut FxHashMap<&'t [Register<'r>], Record<'r>>,
) -> Fallible<()> {
    let names = record.list("RegAsmNames").map_or(0, |names| names.len());
    if (1..tuples.len()).contains(&names) {
        let message = format!("`{record}` makes {} tuples, and names only {names}", tuples.len());
        Err(bad(message, record.span()).help("give a name for each tuple, or for none"))?;
    }
    match tuples.iter().find_map(|tuple| made.insert(tuple, record)) {
        Some(other) => Err(bad(format!("`{record}` makes a tuple twice over"), record.span())
            .also(other.span(), "this makes one of the same registers")
            .help("make each tuple once; any number of classes may then hold it"))?,
        None => Ok(()),
    }
}

fn check_size(class: Record<'_>) -> Fallible<()> {
    let is_sized = class.int("Size") != Some(0) || class.def("RegInfos").is_some();
    let has_no_size = |ty: &Record| {
        ty.bit("isScalable").unwrap_or(ty.name().starts_with("nxv"))
            || ty.bit("isRISCVVecTuple") == Some(true)
    };
    match class.defs("RegTypes").next().filter(has_no_size) {
        Some(ty) if !is_sized => {
            Err(bad(format!("the size of the registers in `{class}` is not known"), class.span())
                .note(format!("it is taken from the first type, and `{ty}` has no fixed size"))
                .help("give the least size in bits, as in `let Size = 128;`"))?
        }
        _ => Ok(()),
    }
}

/// The bits of a class's `AllocationPriority` are packed into a larger number by the allocator.
fn check_priority(class: Record<'_>, version: LlvmVersion) -> Fallible<()> {
    let highest = if version <= LlvmVersion::V15 { 63 } else { 31 };
    match class.int("AllocationPriority").filter(|it| !(0..=highest).contains(it)) {
        None => Ok(()),
        Some(priority) => {
            let place = field_span(class, "AllocationPriority");
            Err(bad(format!("`{class}` cannot have the priority {priority}"), place)
                .help(format!("choose one from 0 to {highest}")))?
        }
    }
}

fn check_orders<'r>(class: Record<'r>, sets: &mut Sets<'r>) -> Fallible<()> {
    let place = field_span(class, "AltOrders");
    for order in class.list("AltOrders").into_iter().flat_map(|orders| orders.iter()) {
        let members: FxHashSet<_> = sets.members(class, place)?.into_iter().collect();
        if let Some(outsider) = sets.evaluate(order, place)?.iter().find(|it| !members.contains(it))
        {
            let (Register::Def(record) | Register::Tuple(record, _)) = outsider;
            Err(bad(
                format!("`{record}` is in an order of `{class}`, but not in the class"),
                place,
            )
            .help("an entry of `AltOrders` may only reorder the members, or leave some out"))?;
        }
    }
    Ok(())
}
