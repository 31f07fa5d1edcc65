//! Follows each function through the passes that change it, by what `-print-changed` prints.

use std::collections::{BTreeMap, HashMap};

use isel::recording::Changes;
use isel::recording::module::{self, Module};
use isel_dag::StackSlot;

use super::values;

/// The words that may stand between an instruction's results and its opcode.
#[rustfmt::skip]
const FLAGS: [&str; 21] = [
    "frame-setup", "frame-destroy", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "nuw", "nsw",
    "exact", "nofpexcept", "nomerge", "noconvergent", "nneg", "disjoint", "nusw", "samesign", "inbounds",
    "unpredictable",
];

/// What a compiler wrote to standard error, taken apart.
#[derive(Default)]
pub struct Printed<'t> {
    pub module: Module<'t>,
    /// In the order in which they were compiled.
    pub functions: Vec<(&'t str, History<'t>)>,
    /// The IR of each function as selection was given it, by its name.
    pub inputs: HashMap<String, &'t str>,
    /// All the rest.
    pub messages: String,
}

/// One function after each pass that changed it: the pass, and the text.
#[derive(Default)]
pub struct History<'t>(Vec<(&'t str, &'t str)>);

/// Whether a pass is the first of a selector, such as `riscv-isel`.
pub fn starts_selection(pass: &str) -> bool {
    pass == "irtranslator" || pass.ends_with("-isel") && pass != "finalize-isel"
}

impl<'t> Printed<'t> {
    pub fn read(text: &'t str) -> Self {
        let (mut printed, mut places) = (Self::default(), HashMap::new());
        let (mut rest, mut is_in_module, mut is_after_dump) = (text, false, false);
        while let Some(whole) = rest.split_inclusive('\n').next() {
            let line = whole.trim_end_matches(['\n', '\r']);
            rest = &rest[whole.len()..];
            if line == values::HEADING
                && let Some((text, after)) =
                    rest.split_once("\n}\n").filter(|it| !it.0.contains("\n*** "))
            {
                let start = text.find("\ndefine ").map_or(0, |it| it + 1);
                let name = text[start..].split_once('@').map(|it| module::name(it.1));
                printed.inputs.extend(name.map(|name| (name, &text[start..])));
                printed.messages.truncate(printed.messages.trim_end().len());
                printed.messages.extend((!printed.messages.is_empty()).then_some('\n'));
                (rest, is_in_module, is_after_dump) = (after, false, true);
            } else if let Some(title) =
                line.strip_prefix("*** IR Dump ").or(line.strip_prefix("*** IR Deleted "))
            {
                let code = rest.strip_prefix("# Machine code for function ");
                let end = code.and_then(|_| rest.find("\n# End machine code for function"));
                (is_in_module, is_after_dump) = (end.is_none(), true);
                let (Some(code), Some(end)) = (code, end) else { continue };
                let end =
                    end + 1 + rest[end + 1..].find('\n').map_or(rest.len() - end - 1, |it| it + 1);
                let head = code.lines().next().unwrap_or_default();
                let name = head.rsplit_once(':').map_or(head, |it| it.0);
                let pass = title
                    .split_once(") on ")
                    .and_then(|it| it.0.rsplit_once('('))
                    .map_or("", |it| it.1);
                let place = *places.entry(name).or_insert(printed.functions.len());
                printed
                    .functions
                    .extend((place == printed.functions.len()).then(|| (name, History::default())));
                printed.functions[place].1.0.push((pass, &rest[..end]));
                rest = &rest[end..];
            } else if !(is_in_module && printed.module.take(line)
                || is_after_dump && line.is_empty())
            {
                (is_in_module, is_after_dump) = (false, false);
                printed.messages += whole;
            }
        }
        printed
    }
}

/// The opcode on a line of a function, if it holds an instruction.
fn opcode(line: &str) -> Option<&str> {
    // While registers are allocated, each line starts with its slot, as in `16B` and a tab.
    let line = line.split_once('\t').filter(|it| !it.0.contains(' ')).map_or(line, |it| it.1);
    let mut line = line.strip_prefix("  ")?.trim_start();
    if let Some((results, rest)) = line.split_once(" = ")
        && results
            .split(' ')
            .find(|word| !word.starts_with(char::is_lowercase))
            .is_some_and(|it| it.starts_with(['%', '$']))
        && !results.split(' ').next()?.contains(char::is_uppercase)
    {
        line = rest;
    }
    let word = line.split(' ').find(|word| !FLAGS.contains(word))?;
    let is_opcode =
        word.starts_with(char::is_alphabetic) && !word.ends_with(':') && !word.starts_with("DBG_");
    is_opcode.then_some(word)
}

fn opcodes(text: &str) -> BTreeMap<&str, i32> {
    let mut counts = BTreeMap::new();
    let body = text.lines().skip_while(|line| block(line).is_none());
    body.filter_map(opcode).for_each(|opcode| *counts.entry(opcode).or_default() += 1);
    counts
}

/// The number of the block that a line starts.
fn block(line: &str) -> Option<u32> {
    let label = line.rsplit('\t').next()?.strip_prefix("bb.")?;
    label.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

impl<'t> History<'t> {
    /// Which entry is the function as selection left it. GlobalISel may give up, and be followed.
    fn selection(&self) -> Option<usize> {
        let ends = |pass: &str| {
            pass == "instruction-select" || starts_selection(pass) && pass != "irtranslator"
        };
        let first =
            || (!self.0.is_empty() && self.0.iter().all(|it| it.0 != "irtranslator")).then_some(0);
        self.0.iter().rposition(|it| ends(it.0)).or_else(first)
    }

    /// Whether GlobalISel had the last word, even if that was an error.
    pub fn is_global(&self) -> bool {
        self.0.iter().any(|it| it.0 == "irtranslator")
            && self.selection().is_none_or(|it| self.0[it].0 == "instruction-select")
    }

    /// The MIR that GlobalISel's selector was given.
    pub fn generic(&self) -> Option<&'t str> {
        let text = self.0[..self.selection().unwrap_or(self.0.len())].last()?.1;
        (self.is_global() && text.lines().next()?.contains("RegBankSelected")).then_some(text)
    }

    fn selected_lines(&self) -> impl Iterator<Item = &'t str> {
        self.selection().into_iter().flat_map(|it| self.0[it].1.lines())
    }

    /// The numbers of its blocks after selection.
    pub fn blocks(&self) -> impl Iterator<Item = u32> {
        self.selected_lines().filter_map(block)
    }

    /// What the IR calls each, from labels such as `bb.1.loop:` and `bb.2 (%ir-block.7):`.
    pub fn block_names(&self) -> BTreeMap<u32, &'t str> {
        let name = |line: &'t str| {
            let numbered = || line.split_once("%ir-block.")?.1.split([')', ',']).next();
            let named = line.split([' ', ':']).next()?.splitn(3, '.').nth(2);
            Some((block(line)?, named.or_else(numbered)?))
        };
        self.selected_lines().filter_map(name).collect()
    }

    /// For each block with two successors, how likely the first is, in 2^31 parts.
    pub fn odds(&self) -> BTreeMap<u32, u32> {
        let mut number = None;
        let of_line = |line: &str| {
            number = block(line).or(number);
            let list = line.trim_start().strip_prefix("successors: ")?.split(';').next()?;
            let [_, first, _] = list.split("(0x").collect::<Vec<_>>()[..] else { return None };
            Some((number?, u32::from_str_radix(first.get(..8)?, 16).ok()?))
        };
        self.selected_lines().filter_map(of_line).collect()
    }

    /// The alignment of each stack slot, from lines such as `fi#0: size=4, align=4, …`.
    pub fn slots(&self) -> BTreeMap<i32, u64> {
        let slot = |line: &str| {
            let (index, rest) = line.trim_start().strip_prefix("fi#")?.split_once(':')?;
            Some((
                index.parse().ok()?,
                rest.split_once("align=")?.1.split(',').next()?.parse().ok()?,
            ))
        };
        self.selected_lines().filter_map(slot).collect()
    }

    /// Every stack slot. `None` if the function was not seen after selection.
    pub fn frame(&self) -> Option<BTreeMap<i32, StackSlot>> {
        let slot = |line: &str| {
            let (index, rest) = line.trim_start().strip_prefix("fi#")?.split_once(':')?;
            let number =
                |key: &str| rest.split_once(key)?.1.split([',', ' ']).next()?.parse::<u64>().ok();
            let size = (!rest.contains("variable sized")).then(|| number("size=").unwrap_or(0));
            Some((index.parse().ok()?, StackSlot { size, stack: number("id=").unwrap_or(0) as u8 }))
        };
        self.selection().map(|_| self.selected_lines().filter_map(slot).collect())
    }

    /// The class of each virtual register, from operands such as `%5:gpr`.
    pub fn classes(&self) -> BTreeMap<u32, &'t str> {
        let class = |word: &'t str| {
            let (register, class) = word.strip_prefix('%')?.split_once(':')?;
            Some((register.parse().ok()?, class))
        };
        self.selected_lines()
            .flat_map(|line| line.split([' ', ',', '(']))
            .filter_map(class)
            .collect()
    }

    /// What selection made, and then what each pass changed of that.
    pub fn changes(&self) -> Option<(Changes, Vec<(String, Changes)>)> {
        let (mut before, mut all) = (BTreeMap::new(), Vec::new());
        for &(pass, text) in &self.0[self.selection()?..] {
            let now = opcodes(text);
            let difference = |opcode: &&str| {
                let count = |counts: &BTreeMap<&str, i32>| counts.get(opcode).copied().unwrap_or(0);
                ((*opcode).to_owned(), count(&now) - count(&before))
            };
            let changes: Changes =
                now.keys().chain(before.keys()).map(difference).filter(|it| it.1 != 0).collect();
            // A pass that is not registered has no name to print.
            let name = if pass.is_empty() { "unnamed" } else { pass };
            all.extend((all.is_empty() || !changes.is_empty()).then(|| (name.to_owned(), changes)));
            before = now;
        }
        Some((all.remove(0).1, all))
    }
}
