//! What `-gen-asm-matcher` demands of the text of an `InstAlias`: that it names the arguments of
//! the dag, and nothing else. Each syntax of the assembler is checked apart.
//!
//! LLVM's counterpart is `MatchableInfo`.

use isel_patterns::Backend;
use isel_source::{Diagnostic, Span};
use isel_tablegen::Record;

use super::{Checked, within};
use crate::codes::BAD_ALIAS;

/// An argument of the dag that the assembler fills from the text.
pub(super) struct Binding {
    pub name: String,
    /// The part of its operand that it is for, unless it is for the whole.
    pub part: Option<usize>,
    pub span: Span,
}

/// `ties` counts the instruction's tied inputs, for each of which the text may repeat a name.
pub(super) fn check(
    backend: &Backend<'_>,
    alias: Record<'_>,
    bindings: &[Binding],
    ties: usize,
) -> Checked {
    let (target, only) = (backend.target(), alias.string("AsmVariantName").unwrap_or_default());
    let parser = target.defs("AssemblyParsers").next();
    let has_mnemonic = parser.and_then(|it| it.bit("HasMnemonicFirst")) == Some(true);
    for syntax in target.defs("AssemblyParserVariants") {
        let setting = |field| syntax.string(field).unwrap_or_default();
        if !only.is_empty() && only != setting("Name") {
            continue;
        }
        let number = syntax.int("Variant").unwrap_or(0) as usize;
        let text = in_syntax(alias.string("AsmString").unwrap_or_default(), number);
        let unparsable = |fault: &str, help: &str| {
            Diagnostic::error(BAD_ALIAS, format!("the text {text:?} {fault}"))
                .at(alias.span(), "`-gen-asm-matcher` cannot parse this alias")
                .help(help)
        };
        let (start, comment) = (text.trim_start(), setting("CommentDelimiter"));
        if start.is_empty() || (has_mnemonic && start.starts_with('$')) {
            Err(unparsable("has no mnemonic", "start it with the name of the instruction"))?;
        }
        if text.contains('\n') || (!comment.is_empty() && text.contains(comment)) {
            Err(unparsable(
                "has a line break or a comment",
                "keep to one instruction, on one line",
            ))?;
        }

        let ends = ["SeparatorCharacters", "TokenizingCharacters", "BreakCharacters"].map(setting);
        let names = names(&text, &(ends.concat() + "$\\"));
        let first_binding = |name: &str| bindings.iter().find(|it| it.name == name);
        for &name in &names {
            if name.contains(':') {
                Err(unparsable("has a modifier", "only a printer knows `${name:modifier}`"))?;
            } else if first_binding(name).is_none() {
                if !is_register(backend, name, setting("RegisterPrefix")) {
                    let help = match bindings.iter().find(|it| it.name.starts_with(name)) {
                        Some(near) => format!("did you mean `${{{}}}`?", near.name),
                        None => "use the same names in the text and in the dag".to_owned(),
                    };
                    Err(unparsable(&format!("has `${name}`, which the dag does not name"), &help))?;
                }
            } else if names.iter().filter(|&&other| other == name).count() > 1 + ties {
                let help = "only a tied operand can be written again";
                Err(unparsable(&format!("repeats `${name}`"), help))?;
            }
        }
        for Binding { name, part, span } in bindings {
            // A name is parsed once, for the first argument that has it.
            let is_alike = first_binding(name).is_some_and(|first| first.part == *part);
            if !is_alike || !names.contains(&name.as_str()) {
                let help = "add it to the text, or put a register or a number in its place";
                Err(unparsable(&format!("gives no value to this `${name}`"), help)
                    .at(within(alias, *span), ""))?;
            }
        }
    }
    Ok(())
}

/// `text` with each `{first|second}` replaced by the choice of syntax `number`.
fn in_syntax(text: &str, number: usize) -> String {
    let (mut chosen, mut depth, mut choice, mut last) = (String::new(), 0, 0, ' ');
    for c in text.chars() {
        let before = std::mem::replace(&mut last, c);
        match (c, depth) {
            ('{', 0) if !matches!(before, '$' | '\\') => (depth, choice) = (1, 0),
            ('}', 1) if before != '\\' => depth = 0,
            ('|', 1..) => choice += 1,
            _ => {
                match (c, depth) {
                    ('{', 1..) => depth += 1,
                    ('}', 2..) if before != '\\' => depth -= 1,
                    _ => {}
                }
                chosen.extend((depth == 0 || choice == number).then_some(c));
            }
        }
    }
    chosen
}

/// What follows each `$` of `text`: all that is in braces, or else up to one of `ends`.
fn names<'t>(text: &'t str, ends: &str) -> Vec<&'t str> {
    let signs = text.match_indices('$').filter(|&(at, _)| !text[..at].ends_with('\\'));
    let names = signs.filter_map(|(at, _)| match text[at + 1..].strip_prefix('{') {
        Some(braced) => braced.split('}').next(),
        None => text[at + 1..].split(|c| ends.contains(c)).next(),
    });
    // `$1` is plain text.
    names.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit())).collect()
}

/// Whether `$name` is how the assembler spells a register, as `$zero` is on MIPS.
fn is_register(backend: &Backend<'_>, name: &str, prefix: &str) -> bool {
    let token = format!("${name}");
    let registers = backend.records().derived("Register");
    let mut spellings = registers.iter().filter_map(|register| register.string("AsmName"));
    token.strip_prefix(prefix).is_some_and(|it| spellings.any(|own| own.eq_ignore_ascii_case(it)))
}
