//! What a printed module says of its functions and its globals.

use std::collections::HashMap;

use isel::cxx::FunctionFacts;
use isel::recording::attributes;

#[derive(Default)]
pub struct Module<'t> {
    pub triple: Option<&'t str>,
    /// Each function that it defines, and its group of attributes, such as `#0`.
    pub functions: HashMap<String, Option<&'t str>>,
    /// By name, with its `@`.
    pub alignments: HashMap<&'t str, u64>,
    groups: HashMap<&'t str, &'t str>,
    is_in_function: bool,
}

/// The name at the start of `text`, which is past its `@`. In quotes, `\0A` is one byte.
fn name(text: &str) -> String {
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

impl<'t> Module<'t> {
    /// Takes the next line, unless it is no part of a module.
    pub fn take(&mut self, line: &'t str) -> bool {
        const STARTS: [&str; 10] =
            [";", "@", "%", "$", "!", " ", "declare ", "target ", "source_filename ", "module asm"];
        if self.is_in_function {
            self.is_in_function = line != "}";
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
        for (name, value) in group.map(|list| attributes(list)).unwrap_or_default() {
            match name.as_str() {
                "target-cpu" => facts.cpu = Some(value).filter(|it| !it.is_empty()),
                "target-features" => {
                    facts.features = value.split_terminator(',').map(str::to_owned).collect()
                }
                _ => facts.attributes.push((name, value)),
            }
        }
        if facts.attribute("optnone").is_some() {
            facts.opt_level = Some(0);
        }
        Some(facts)
    }
}
