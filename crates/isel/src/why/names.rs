//! The instructions that a question means: by their records, their mnemonic, or an alias.

use isel_patterns::{Kind, Pattern};
use isel_source::{Diagnostic, glob_matches};
use isel_tablegen::Record;
use rustc_hash::FxHashSet;

use super::{history, words};
use crate::selection::{SelectionContext, unknown};

pub(super) struct Wanted<'a> {
    pub names: FxHashSet<&'a str>,
    /// What the answer calls them.
    pub shown: String,
    /// How they come to be meant, if that is not plain.
    pub remark: Option<String>,
}

/// The first word of an `AsmString` in each of its two dialects: `movl` and `mov` for `mov{l}\t…`.
fn mnemonics(text: &str) -> [String; 2] {
    [0, 1].map(|dialect| {
        let (mut word, mut choice) = (String::new(), None);
        for c in text.trim_start().chars() {
            match c {
                '{' => choice = Some(0),
                '|' if choice.is_some() => choice = choice.map(|it| it + 1),
                '}' => choice = None,
                _ if choice.is_some_and(|it| it != dialect) => {}
                ' ' | '\t' | '$' => break,
                _ => word.push(c.to_ascii_lowercase()),
            }
        }
        word
    })
}

impl<'a> Wanted<'a> {
    pub fn find(context: &SelectionContext<'a>, name: &str) -> Result<Self, Diagnostic> {
        let (backend, word) = (context.backend, name.to_lowercase());
        let all = || backend.instructions().iter().map(|it| it.record);
        let by_record: FxHashSet<_> =
            all().map(Record::name).filter(|it| glob_matches(name, it)).collect();
        if !by_record.is_empty() {
            return Ok(Self { names: by_record, shown: name.to_owned(), remark: None });
        }

        let is_written = |record: Record<'_>, word: &str| {
            record.string("AsmString").is_some_and(|it| {
                mnemonics(it).iter().any(|it| glob_matches(word, it) && !it.is_empty())
            })
        };
        let written = |word: &str| {
            all().filter(|&it| is_written(it, word)).map(Record::name).collect::<Vec<_>>()
        };
        let mut names = written(&word);
        names.extend(all().map(Record::name).filter(|it| it.eq_ignore_ascii_case(name)));
        let is_alias = names.is_empty();
        if is_alias {
            let records = backend.records();
            let aliases =
                records.derived("InstAlias").into_iter().filter(|&it| is_written(it, &word));
            names.extend(
                aliases.filter_map(|it| Some(it.dag("ResultInst")?.operator().as_def()?.name())),
            );
            let renamings = records.derived("MnemonicAlias").into_iter();
            let renamings = renamings.filter(|it| it.string("FromMnemonic") == Some(&word));
            names.extend(renamings.filter_map(|it| it.string("ToMnemonic")).flat_map(written));
            let is_instruction =
                |name: &str| records.def(name).is_some_and(|it| it.is_a("Instruction"));
            names.extend(context.code.printed_as(&word, &is_instruction));
        }
        names.sort_unstable();
        names.dedup();
        if names.is_empty() {
            let mut words: Vec<_> =
                all().filter_map(|it| it.string("AsmString")).flat_map(mnemonics).collect();
            words.sort();
            words.dedup();
            words.retain(|_| name == word);
            words.extend(all().map(|it| it.name().to_owned()));
            return Err(unknown(
                "instruction",
                name,
                "the backend",
                words.iter().map(String::as_str),
            ));
        }

        let how = if is_alias { "is an alias of" } else { "is the mnemonic of" };
        let is_plain = matches!(names[..], [only] if only.eq_ignore_ascii_case(name));
        let remark =
            (!is_plain).then(|| format!("`{name}` {how} {}.", words::some_of(&names, "and")));
        // Of the many that share a mnemonic, those that the compiler used are the ones in question.
        if names.iter().any(|it| history::mentions(context, it)) {
            names.retain(|it| history::mentions(context, it));
        }
        let shown = if let [only] = names[..] { only.to_owned() } else { format!("`{name}`") };
        Ok(Self { names: names.into_iter().collect(), shown, remark })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether a pattern's result has one of them, at any depth.
    pub fn is_in(&self, pattern: Pattern<'_>) -> bool {
        let mut parts = pattern.result().walk();
        parts.any(|part| matches!(part.kind(), Kind::Instruction(it) if self.has(it.record.name())))
    }
}
