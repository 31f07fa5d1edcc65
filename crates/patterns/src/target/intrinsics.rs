//! Reads the intrinsics, and numbers them as LLVM does.
//!
//! LLVM's counterpart is `CodeGenIntrinsicTable`.

use isel_source::Diagnostic;
use isel_tablegen::Record;

use super::intrinsic_names::{Names, check_name, ir_name};
use super::{Intrinsic, Properties, Role, Target, nodes::bad_property, required};
use crate::report::{Fallible, Report};
use crate::types::Types;
use crate::{LlvmVersion, codes, threads};

const MOST_RESULTS: usize = 9;

impl<'r> Target<'r> {
    pub(super) fn read_intrinsics(&mut self, report: &mut Report) {
        let mut read = threads::map(&self.records.derived("Intrinsic"), |(): &mut (), &record| {
            let has_target = record.string("TargetPrefix").is_some_and(|prefix| !prefix.is_empty());
            ((has_target, ir_name(record), record.creation_order()), record, self.intrinsic(record))
        });
        read.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let mut names = Names::default();
        names
            .targets
            .extend(read.iter().filter_map(|(_, record, _)| record.string("TargetPrefix")));
        // LLVM 19 does not compare the names, and has some that later versions would refuse.
        let compared = read.iter_mut().filter(|_| self.version > LlvmVersion::V19);
        for ((_, name, _), record, intrinsic) in compared {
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
        let signature = match self.version <= LlvmVersion::V16 {
            true => resolve_signature(record)?,
            false => required(record, "TypeInfo", Record::def)?.defs("Types").collect(),
        };
        let mut results: Vec<_> = signature
            .into_iter()
            .map(|ty| ty.def("VT").map_or(Types::UNKNOWN, |ty| self.types_of(ty)))
            .collect();
        let count = required(record, "RetTypes", Record::list)?.len().min(results.len());
        // Until LLVM 22 and its `IIT_STRUCT`, each number of results had a code of its own.
        // Up to 16, only the generator of IR's own tables minded.
        if count > MOST_RESULTS && matches!(self.version, LlvmVersion::V19 | LlvmVersion::V21) {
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

/// The types of the results and then of the parameters, with each `LLVMMatchType<n>` replaced by
/// the overloaded type that it refers to. After LLVM 16 the headers do this, in `TypeInfo`.
fn resolve_signature(record: Record<'_>) -> Fallible<Vec<Record<'_>>> {
    let all = || record.defs("RetTypes").chain(record.defs("ParamTypes"));
    if record.defs("RetTypes").any(|ty| ty.def("VT").is_some_and(|it| it.name() == "isVoid")) {
        Err(Diagnostic::error(codes::BAD_INTRINSIC, format!("a result of `{record}` is `void`"))
            .at(record.span(), "")
            .help("for no result, write `[]`"))?;
    }
    let is_match = |ty: &Record<'_>| ty.is_a("LLVMMatchType");
    let is_open = |ty: &Record<'_>| ty.def("VT").is_some_and(|it| it.name().ends_with("Any"));
    let overloaded: Vec<_> = all().filter(|ty| !is_match(ty) && is_open(ty)).collect();
    let resolve = |ty| match is_match(&ty) {
        false => Some(ty),
        true => overloaded.get(usize::try_from(ty.int("Number")?).ok()?).copied(),
    };
    all().map(resolve).collect::<Option<_>>().ok_or_else(|| {
        let message = format!("`{record}` matches an overloaded type that it does not have");
        Diagnostic::error(codes::BAD_INTRINSIC, message)
            .at(record.span(), "")
            .help("`LLVMMatchType` counts only types such as `llvm_anyint_ty`, from 0")
            .into()
    })
}
