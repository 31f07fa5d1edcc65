//! The instructions that a question means: by their records, their mnemonic, or an alias.

use std::collections::BTreeSet;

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
    /// What the assembly has, where the opcodes do not settle that.
    pub in_assembly: Option<String>,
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

fn is_written(record: Record<'_>, word: &str) -> bool {
    let text = record.string("AsmString").unwrap_or_default();
    mnemonics(text).iter().any(|it| glob_matches(word, it) && !it.is_empty())
}

/// The instructions whose own mnemonic is `word`.
fn written<'a>(context: &SelectionContext<'a>, word: &str) -> Vec<Record<'a>> {
    let all = context.backend.instructions().iter().map(|it| it.record);
    all.filter(|&it| is_written(it, word) || it.name().eq_ignore_ascii_case(word)).collect()
}

/// The other instructions that may be written `word`: by an alias, by the backend's printer, or
/// because they become one of `own` or of those as they are printed.
fn aliased<'a>(context: &SelectionContext<'a>, word: &str, own: &[&'a str]) -> Vec<&'a str> {
    let records = context.backend.records();
    let head = |record: Record<'a>, field| Some(record.dag(field)?.operator().as_def()?.name());
    let aliases = records.derived("InstAlias").into_iter().filter(|&it| is_written(it, word));
    let mut names: Vec<_> = aliases.filter_map(|it| head(it, "ResultInst")).collect();
    let renamings = records.derived("MnemonicAlias").into_iter();
    let renamings = renamings.filter(|it| it.string("FromMnemonic") == Some(word));
    let renamed =
        renamings.filter_map(|it| it.string("ToMnemonic")).flat_map(|it| written(context, it));
    names.extend(renamed.map(Record::name));
    let is_instruction = |name: &str| records.def(name).is_some_and(|it| it.is_a("Instruction"));
    names.extend(context.code.printed_as(word, &is_instruction));

    let is_meant = |name: &Option<&str>, names: &[&str]| {
        name.is_some_and(|it| own.contains(&it) || names.contains(&it))
    };
    for compression in records.derived("CompressPat") {
        names.extend(
            head(compression, "Input").filter(|_| is_meant(&head(compression, "Output"), own)),
        );
    }
    for pseudo in records.derived("PseudoInstExpansion") {
        names.extend(is_meant(&head(pseudo, "ResultInst"), &names).then(|| pseudo.name()));
    }
    names.retain(|it| !own.contains(it));
    names
}

/// Says where the assembly has any of `spellings`, and whether it does. `None` if it was not recorded.
fn in_assembly(
    context: &SelectionContext<'_>,
    word: &str,
    spellings: &[String],
) -> Option<(String, bool)> {
    let functions =
        context.dump.functions.iter().map(|it| Some((it.name.as_str(), it.assembly.as_ref()?)));
    let functions = functions.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
    let all =
        || functions.iter().flat_map(|(function, all)| all.keys().map(move |it| (*function, it)));
    let is_it = |it: &String| glob_matches(word, it) || spellings.contains(it);
    let places: Vec<_> = all().filter(|it| is_it(it.1)).map(|it| it.0).collect();
    if !places.is_empty() {
        return Some((
            format!("The assembly has `{word}`{}.", history::among(context, &places)),
            true,
        ));
    }
    let like: BTreeSet<_> =
        all().filter(|it| it.1.starts_with(word)).map(|it| format!("`{}`", it.1)).collect();
    let like = words::some_of(&like.into_iter().collect::<Vec<_>>(), "and");
    let though = if like.is_empty() { like } else { format!(", though it has {like}") };
    Some((format!("The assembly has no `{word}`{though}."), false))
}

impl<'a> Wanted<'a> {
    /// It has no `names` if the assembly has the word, and none of the opcodes is known to be written so.
    pub fn find(context: &SelectionContext<'a>, name: &str) -> Result<Self, Diagnostic> {
        let all = || context.backend.instructions().iter().map(|it| it.record);
        let by_record: FxHashSet<_> =
            all().map(Record::name).filter(|it| glob_matches(name, it)).collect();
        if !by_record.is_empty() {
            return Ok(Self {
                names: by_record,
                shown: name.to_owned(),
                remark: None,
                in_assembly: None,
            });
        }

        let word = name.to_lowercase();
        let records = written(context, &word);
        let texts = records
            .iter()
            .filter(|&&it| is_written(it, &word))
            .filter_map(|it| it.string("AsmString"));
        let assembly = in_assembly(context, &word, &texts.flat_map(mnemonics).collect::<Vec<_>>());
        let is_printed = assembly.as_ref().map(|it| it.1);
        let mut own: Vec<_> = records.iter().map(|it| it.name()).collect();
        let mut others = aliased(context, &word, &own);
        if own.is_empty() && others.is_empty() && is_printed != Some(true) {
            let texts = all().filter_map(|it| it.string("AsmString")).filter(|_| name == word);
            let records = all().map(|it| it.name().to_owned());
            let words: BTreeSet<_> = texts.flat_map(mnemonics).chain(records).collect();
            return Err(unknown(
                "instruction",
                name,
                "the backend",
                words.iter().map(String::as_str),
            ));
        }

        // Of the many that share a word, those that the compiler used are the ones in question. An
        // opcode is written as an alias only for some operands, so the assembly has the last word.
        let is_used = |it: &&str| history::mentions(context, it);
        let has_alias = others.iter().any(is_used) && is_printed != Some(false);
        if own.iter().any(is_used) || has_alias || is_printed == Some(true) {
            own.retain(is_used);
            others.retain(|it| has_alias && is_used(it));
        }
        let [own, others] = [own, others].map(|it| Vec::from_iter(BTreeSet::from_iter(it)));
        let is_plain =
            others.is_empty() && matches!(own[..], [only] if only.eq_ignore_ascii_case(name));
        let remark = match [words::some_of(&own, "and"), words::some_of(&others, "or")] {
            [own, others] if is_plain || own.is_empty() && others.is_empty() => None,
            [own, others] if others.is_empty() => {
                Some(format!("`{name}` is the mnemonic of {own}."))
            }
            [own, others] if own.is_empty() => {
                Some(format!("`{name}` may stand for {others}, depending on the operands."))
            }
            [own, others] => {
                Some(format!("`{name}` is the mnemonic of {own}. It may also stand for {others}."))
            }
        };
        let is_settled = others.is_empty() && is_printed == Some(own.iter().any(is_used));
        let in_assembly = assembly.filter(|_| !is_settled).map(|it| it.0);
        let names = [own, others].concat();
        let shown = if let [only] = names[..] { only.to_owned() } else { format!("`{name}`") };
        Ok(Self { names: names.into_iter().collect(), shown, remark, in_assembly })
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
