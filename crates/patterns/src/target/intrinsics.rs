//! Reads the intrinsics, and numbers them as LLVM does.
//!
//! LLVM's counterpart is `CodeGenIntrinsicTable`.

use isel_source::Diagnostic;
use isel_tablegen::Record;

use super::intrinsic_names::{Names, check_name, ir_name};
use super::{Intrinsic, Properties, Role, Target, nodes::bad_property, required};
use crate::report::{Fallible, Report};
use crate::types::Types;
use crate::{codes, threads};

const MOST_RESULTS: usize = 9;

impl<'r> Target<'r> {
    pub(super) fn read_intrinsics(&mut self, report: &mut Report) {
        let mut read = threads::map(&self.records.derived("Intrinsic"), |(): &mut (), &record| {
            let has_target = record.string("TargetPrefix").is_some_and(|prefix| !prefix.is_empty());
            ((has_target, ir_name(record), record.creation_order()), record, self.intrinsic(record))
        });
        read.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let mut names = Names::default();
        names.may_be_ambiguous = self.known.old_headers;
        names
            .targets
            .extend(read.iter().filter_map(|(_, record, _)| record.string("TargetPrefix")));
        for ((_, name, _), record, intrinsic) in &mut read {
            if let Err(error) = names.add(name, *record) {
                *intrinsic = Err(error);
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
        // Until LLVM 22 and its `IIT_STRUCT`, each number of results had a code of its own.
        if count > MOST_RESULTS && self.records.def("IIT_STRUCT").is_none() {
            let message = format!("`{record}` has more than {MOST_RESULTS} results");
            Err(Diagnostic::error(codes::BAD_INTRINSIC, message)
                .at(record.span(), "")
                .help("return a vector, or split the intrinsic"))?;
        }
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
