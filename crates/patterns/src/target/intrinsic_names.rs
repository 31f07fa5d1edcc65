//! The name that an intrinsic has in IR, which must lead back to it and to no other.

use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codes;
use crate::report::Fallible;

pub(super) fn ir_name(record: Record<'_>) -> String {
    match record.string("LLVMName") {
        Some("") | None => {
            let name = record.name();
            format!("llvm.{}", name.strip_prefix("int_").unwrap_or(name).replace('_', "."))
        }
        Some(name) => name.to_owned(),
    }
}

pub(super) fn check_name(record: Record<'_>) -> Fallible<()> {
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

/// The names that are taken.
#[derive(Default)]
pub(super) struct Names<'r> {
    pub targets: FxHashSet<&'r str>,
    taken: FxHashMap<String, Record<'r>>,
}

impl<'r> Names<'r> {
    /// Takes a name. They must come in order, so that a name follows those that it starts with.
    pub fn add(&mut self, name: &str, record: Record<'r>) -> Fallible<()> {
        let bad = |message| Diagnostic::error(codes::BAD_INTRINSIC, message).at(record.span(), "");
        if let Some(first) = self.taken.insert(name.to_owned(), record) {
            Err(bad(format!("two intrinsics are called `{name}`")).also(first.span(), "the other"))?;
        }
        let has_target = record.string("TargetPrefix").is_some_and(|prefix| !prefix.is_empty());
        let second = name.split('.').nth(1).filter(|word| !word.is_empty());
        if let Some(target) = second.filter(|word| !has_target && self.targets.contains(word)) {
            Err(bad(format!(
                "`{name}` is named like an intrinsic of `{target}`, but has no target"
            ))
            .help(format!("put `let TargetPrefix = \"{target}\" in` before it")))?;
        }
        for (dot, _) in name.match_indices('.') {
            let word = name[dot + 1..].split('.').next().unwrap_or_default();
            let shorter = self.taken.get(&name[..dot]).filter(|_| looks_like_a_type(word));
            if let Some(shorter) = shorter.filter(|shorter| is_overloaded(**shorter)) {
                Err(bad(format!(
                    "`{name}` could also be `{}` at the type `{word}`",
                    &name[..dot]
                ))
                .also(shorter.span(), "this is overloaded, so IR adds its types to its name")
                .help("rename one of them"))?;
            }
        }
        Ok(())
    }
}

fn is_overloaded(intrinsic: Record<'_>) -> bool {
    intrinsic.def("TypeInfo").and_then(|info| info.bit("isOverloaded")) == Some(true)
}

/// Whether IR might write `word` for a type: `i32`, `p0`, `v4f32`, `sl_i8i8s` and so on.
fn looks_like_a_type(word: &str) -> bool {
    let (letters, rest) =
        word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    word.contains('_')
        || match letters {
            "a" | "v" | "nxv" => !rest.is_empty(),
            "i" | "p" => !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()),
            "f" => ["16", "32", "64", "80", "128"].contains(&rest),
            _ => ["bf16", "ppcf128", "x86amx", "isVoid", "Metadata"].contains(&word),
        }
}
