//! Reads the intrinsics, and numbers them as LLVM does.

use isel_source::Diagnostic;
use isel_tablegen::Record;

use super::{Intrinsic, Properties, Role, Target, nodes::bad_property, required};
use crate::report::{Fallible, Report};
use crate::types::Types;
use crate::{codes, threads};

impl<'r> Target<'r> {
    pub(super) fn read_intrinsics(&mut self, report: &mut Report) {
        let mut read = threads::map(&self.records.derived("Intrinsic"), |(): &mut (), &record| {
            let has_target = record.string("TargetPrefix").is_some_and(|prefix| !prefix.is_empty());
            ((has_target, ir_name(record), record.creation_order()), record, self.intrinsic(record))
        });
        read.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for index in 1..read.len() {
            let ((_, name, _), first, _) = &read[index - 1];
            let ((_, next_name, _), second, _) = &read[index];
            if name == next_name {
                let message = format!("two intrinsics are called `{name}`");
                let error = Diagnostic::error(codes::BAD_INTRINSIC, message)
                    .at(second.span(), "this one")
                    .also(first.span(), "and this one");
                read[index].2 = Err(error.into());
            }
        }
        let numbered = read.into_iter().enumerate().map(|(index, (key, record, intrinsic))| {
            let id = index as u32 + 1;
            (record, intrinsic.map(|intrinsic| Intrinsic { name: key.1, id, ..intrinsic }))
        });
        self.intrinsics = self.keep(numbered, Role::Intrinsic, report);
    }

    fn intrinsic(&self, record: Record<'r>) -> Fallible<Intrinsic<'r>> {
        check_name(record)?;
        let signature = required(record, "TypeInfo", Record::def)?.defs("Types");
        let mut results: Vec<_> = signature
            .map(|ty| ty.def("VT").map_or(Types::UNKNOWN, |ty| self.types_of(ty)))
            .collect();
        let count = required(record, "RetTypes", Record::list)?.len().min(results.len());
        let mut intrinsic = Intrinsic {
            record,
            name: String::new(),
            id: 0,
            properties: Properties::read(record)
                .map_err(|property| bad_property(codes::BAD_INTRINSIC, record, property.name()))?,
            is_commutative: false,
            reads_memory: true,
            writes_memory: true,
            has_side_effects: false,
            immediate_arguments: vec![],
            parameters: results.split_off(count),
            results,
        };
        let mut anywhere = true;
        for property in record.defs("IntrProperties") {
            let Intrinsic { reads_memory: reads, writes_memory: writes, .. } = &mut intrinsic;
            match property.name() {
                "IntrNoMem" => (*reads, *writes) = (false, false),
                "IntrReadMem" if *reads => *writes = false,
                "IntrWriteMem" if *writes => *reads = false,
                "IntrReadMem" | "IntrWriteMem" => {
                    let message =
                        format!("`{property}` contradicts an earlier property of `{record}`");
                    Err(Diagnostic::error(codes::BAD_INTRINSIC, message)
                        .at(record.span(), "")
                        .note("`IntrReadMem` means that it only reads, and `IntrWriteMem` that it only writes")
                        .help("for an intrinsic that does both, give neither"))?
                }
                "IntrArgMemOnly"
                | "IntrInaccessibleMemOnly"
                | "IntrInaccessibleMemOrArgMemOnly" => {
                    anywhere = false;
                }
                "IntrHasSideEffects" => intrinsic.has_side_effects = true,
                "Commutative" => intrinsic.is_commutative = true,
                _ if property.is_a("ImmArg") => {
                    let number = property.int("ArgNo").and_then(|n| usize::try_from(n).ok());
                    intrinsic.immediate_arguments.extend(number.and_then(|n| n.checked_sub(1)));
                }
                _ => {}
            }
        }
        intrinsic.has_side_effects |= anywhere && intrinsic.reads_memory && intrinsic.writes_memory;
        Ok(intrinsic)
    }
}

fn ir_name(record: Record<'_>) -> String {
    match record.string("LLVMName") {
        Some("") | None => {
            let name = record.name();
            format!("llvm.{}", name.strip_prefix("int_").unwrap_or(name).replace('_', "."))
        }
        Some(name) => name.to_owned(),
    }
}

fn check_name(record: Record<'_>) -> Fallible<()> {
    let bad = |message| Diagnostic::error(codes::BAD_INTRINSIC, message).at(record.span(), "");
    let Some(rest) = record.name().strip_prefix("int_") else {
        return Err(
            bad(format!("the name of the intrinsic `{record}` must start with `int_`")).into()
        );
    };
    let prefix = record.string("TargetPrefix").unwrap_or_default();
    let start = if prefix.is_empty() { "llvm.".to_owned() } else { format!("llvm.{prefix}.") };
    let name = ir_name(record);
    if !name.starts_with(&start) {
        let help = match record.string("LLVMName") {
            Some("") | None => format!("call the record `int_{prefix}_{rest}`"),
            Some(_) => "correct the name that is given as its fourth argument".to_owned(),
        };
        Err(bad(format!("the intrinsic `{name}` must start with `{start}`")).help(help))?;
    }
    Ok(())
}
