//! What a printed module says of its functions and its globals.

use std::collections::HashMap;

use isel_cxx::FunctionFacts;

use super::attributes;
use super::layout::Layout;

/// A module of IR, read line by line.
#[derive(Default)]
pub struct Module<'t> {
    /// Its `target triple`.
    pub triple: Option<&'t str>,
    /// Each function that it defines, and its group of attributes, such as `#0`.
    pub functions: HashMap<String, Option<&'t str>>,
    /// By name, with its `@`.
    alignments: HashMap<&'t str, u64>,
    /// The line that declares each variable, function and alias, by its name with its `@`.
    declarations: HashMap<&'t str, &'t str>,
    layout: Layout<'t>,
    groups: HashMap<&'t str, &'t str>,
    is_in_function: bool,
}

/// The name at the start of `text`, which is past its `@`. In quotes, `\0A` is one byte.
pub fn name(text: &str) -> String {
    let Some((quoted, _)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) else {
        return text.split('(').next().unwrap_or(text).to_owned();
    };
    let mut parts = quoted.split('\\');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let escaped = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.extend(escaped.into_iter().chain(part.bytes().skip(2 * escaped.iter().len())));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The name of the global that a line declares or defines, as it is written.
fn declared_name(line: &str) -> Option<&str> {
    ["@", "define ", "declare "].iter().find(|it| line.starts_with(**it))?;
    let rest = &line[line.find('@')?..];
    let length = rest
        .strip_prefix("@\"")
        .map_or_else(|| rest.find(['(', ' ']), |it| Some(it.find('"')? + 3))?;
    Some(&rest[..length])
}

/// The words of a declaration that a selector may ask about, and the starts of others.
#[rustfmt::skip]
const TRAITS: [&str; 24] = [
    "private", "internal", "available_externally", "linkonce", "weak", "common", "appending", "extern_weak",
    "dso_local", "hidden", "protected", "dllimport", "thread_local", "constant", "section", "code_model",
    "!absolute_symbol", "amdgpu_", "ptx_", "spir_", "x86_", "arm_", "aarch64_", "preserve_",
];

impl<'t> Module<'t> {
    /// What kind of global `name` is, whether it is defined here, and its other traits.
    pub fn declaration(&self, name: &str) -> Option<String> {
        let line = *self.declarations.get(name)?;
        let (before, after) = line.split_once(name)?;
        let is_function = !before.is_empty();
        let head = if is_function { before } else { after };
        let words: Vec<_> = head.split(' ').collect();
        // A variable's type and value come next, and may hold any word.
        let end = words.iter().position(|it| ["global", "constant", "alias", "ifunc"].contains(it));
        let (words, last) =
            (&words[..end.map_or(words.len(), |it| it + 1)], end.map(|it| words[it]));
        let kind = last.filter(|it| ["alias", "ifunc"].contains(it)).unwrap_or(if is_function {
            "function"
        } else {
            "variable"
        });
        let is_declared =
            words.iter().any(|it| ["declare", "external", "extern_weak"].contains(it));
        let mut all = vec![kind, if is_declared { "declaration" } else { "definition" }];
        let is_type = |word: &&&str| ["x86_fp80", "x86_amx", "x86_mmx"].contains(word);
        let is_trait = |word: &&str| {
            TRAITS.iter().any(|it| word.starts_with(it))
                || word.ends_with("cc")
                || word.starts_with("cc")
        };
        all.extend(words.iter().filter(|it| !is_type(it)).copied().filter(is_trait));

        let tail = after
            .rsplit_once([')', ']', '}'])
            .filter(|_| is_function || !after.contains("!absolute"))
            .map_or(after, |it| it.1);
        all.extend(
            tail.split([' ', ','])
                .filter(|it| ["section", "code_model", "!absolute_symbol"].contains(it)),
        );
        let group =
            tail.split([' ', ',']).find_map(|it| self.groups.get(it)).filter(|_| !is_function);
        all.extend(group.iter().flat_map(|it| it.split_whitespace()));
        all.extend((is_function && after.contains("...)")).then_some("vararg"));
        Some(all.join(" "))
    }

    /// In bytes. A variable that states none has that of its type.
    pub fn alignment(&self, name: &str) -> Option<u64> {
        self.alignments.get(name).copied().or_else(|| {
            let (line, words) = (self.declarations.get(name)?, self.declaration(name)?);
            let (_, ty) = line
                .split_once(" global ")
                .or(line.split_once(" constant "))
                .filter(|_| words.starts_with("variable"))?;
            let is_weak = ["weak", "linkonce", "common", "available_externally"]
                .iter()
                .any(|it| words.contains(it));
            self.layout.of_variable(ty, words.contains("definition") && !is_weak)
        })
    }

    /// Takes the next line, unless it is no part of a module.
    pub fn take(&mut self, line: &'t str) -> bool {
        const STARTS: [&str; 10] =
            [";", "@", "%", "$", "!", " ", "declare ", "target ", "source_filename ", "module asm"];
        if !self.is_in_function
            && let Some(name) = declared_name(line)
        {
            self.declarations.insert(name, line);
        }
        if self.is_in_function {
            self.is_in_function = line != "}";
        } else if let Some(text) = line.strip_prefix("target datalayout = ") {
            self.layout.text = text.trim_matches('"');
        } else if let Some((name, body)) =
            line.split_once(" = type ").filter(|_| line.starts_with('%'))
        {
            self.layout.structures.insert(name, body);
        } else if let Some(triple) = line.strip_prefix("target triple = ") {
            self.triple = Some(triple.trim_matches('"'));
        } else if let Some((_, rest)) =
            line.strip_prefix("define ").and_then(|it| it.split_once('@'))
        {
            let group = rest
                .rsplit(' ')
                .find(|word| word.strip_prefix('#').is_some_and(|it| it.parse::<u32>().is_ok()));
            self.functions.insert(name(rest), group);
            self.is_in_function = true;
        } else if let Some((group, list)) =
            line.strip_prefix("attributes ").and_then(|it| it.split_once(" = {"))
        {
            self.groups.insert(group, list.trim_end_matches('}'));
        } else if let Some((global, rest)) =
            line.split_once(" = ").filter(|_| line.starts_with('@'))
        {
            let bytes = rest
                .rsplit_once(", align ")
                .and_then(|it| it.1.split([',', ' ']).next()?.parse().ok());
            self.alignments.extend(bytes.map(|bytes| (global, bytes)));
        } else {
            return line.is_empty() || STARTS.iter().any(|start| line.starts_with(start));
        }
        true
    }

    /// `facts`, which hold for the whole run, and what the attributes of a function add to them.
    pub fn facts(&self, function: &str, mut facts: FunctionFacts) -> Option<FunctionFacts> {
        let group = self.functions.get(function)?.and_then(|group| self.groups.get(group));
        let machine = (facts.cpu.clone(), facts.features.clone());
        for (name, value) in group.map(|list| attributes(list)).unwrap_or_default() {
            match name.as_str() {
                "target-cpu" => facts.cpu = Some(value).filter(|it| !it.is_empty()),
                "target-features" => {
                    facts.features = value.split_terminator(',').map(str::to_owned).collect()
                }
                _ => facts.attributes.push((name, value)),
            }
        }
        facts.machine = Some(machine).filter(|it| it.0 != facts.cpu || it.1 != facts.features);
        let spellings = [format!("@{function}"), format!("@\"{function}\"")];
        facts.declaration = spellings.iter().find_map(|it| self.declaration(it));
        if facts.attribute("optnone").is_some() {
            facts.opt_level = Some(0);
        }
        Some(facts)
    }
}
