//! Reads one instruction: `%2:gpr(s32) = nsw G_ADD %0, %1(s32) :: (load (s32))`.
//!
//! LLVM's counterpart is `MIParser`.

use std::sync::Arc;

use isel_dag::{MemOperand, Type};
use isel_source::{Diagnostic, SourceFile, Span, describe_char};
use rustc_hash::FxHashMap;

use super::{Function, Instruction, Llt, Operand, Register, VirtualRegister};
use crate::codes;

const REGISTER_FLAGS: [&str; 10] = [
    "implicit",
    "implicit-def",
    "def",
    "dead",
    "killed",
    "undef",
    "internal",
    "early-clobber",
    "debug-use",
    "renamable",
];

#[rustfmt::skip]
const INSTRUCTION_FLAGS: [&str; 21] = [
    "frame-setup", "frame-destroy", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc",
    "nuw", "nsw", "exact", "nofpexcept", "nomerge", "unpredictable", "noconvergent", "nneg",
    "disjoint", "nusw", "samesign", "inbounds",
];

/// Things that start with `%` and are not registers.
const NOT_REGISTERS: [&str; 8] = [
    "%bb.",
    "%stack.",
    "%fixed-stack.",
    "%const.",
    "%jump-table.",
    "%subreg.",
    "%ir.",
    "%ir-block.",
];

/// What may follow the operands, and means nothing to a selector.
const REMARKS: [&str; 8] = [
    "debug-location",
    "debug-instr-number",
    "pcsections",
    "mmra",
    "cfi-type",
    "heap-alloc-marker",
    "pre-instr-symbol",
    "post-instr-symbol",
];

pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

/// A function that is being read.
pub(super) struct Reader<'a> {
    pub file: &'a SourceFile,
    pub function: Function,
    by_name: FxHashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        Reader { file, function: Function::default(), by_name: FxHashMap::default() }
    }

    /// Where `part`, a slice of the file's text, lies.
    pub fn span(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.file.text().as_ptr() as usize;
        self.file.span(start, start + part.len())
    }

    fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(codes::MIR_SYNTAX, message).at(self.span(part), "")
    }

    /// Splits `text` at each `separator` that is outside all brackets, quotes and `/* */`, up to a `;`.
    fn split(&self, text: &'a str, separator: &str) -> Read<Vec<&'a str>> {
        let (mut parts, mut start, mut end) = (Vec::new(), 0, text.len());
        let (mut open, mut quote) = (Vec::new(), None);
        let mut comment_end = 0;
        for (at, c) in text.char_indices() {
            let here = &text[at..at + c.len_utf8()];
            match (c, quote) {
                _ if at < comment_end => {}
                (_, Some((mark, _))) => quote = quote.filter(|_| c != mark),
                ('"' | '`', _) => quote = Some((c, here)),
                ('/', _) if text[at..].starts_with("/*") => {
                    comment_end =
                        text[at..].find("*/").map_or(text.len(), |length| at + length + 2);
                }
                ('(' | '<' | '[' | '{', _) => open.push(here),
                (')' | '>' | ']' | '}', _) => {
                    let pair = open.pop().map(|opener| [opener, here].concat());
                    pair.filter(|pair| ["()", "<>", "[]", "{}"].contains(&pair.as_str()))
                        .ok_or_else(|| self.error(here, format!("this `{c}` closes nothing")))?;
                }
                (';', _) => {
                    end = at;
                    break;
                }
                _ if !c.is_ascii() || (c.is_control() && c != '\t') => {
                    return Err(self
                        .error(here, format!("unexpected {}", describe_char(c)))
                        .into());
                }
                _ if open.is_empty() && at >= start && text[at..].starts_with(separator) => {
                    parts.push(text[start..at].trim());
                    start = at + separator.len();
                }
                _ => {}
            }
        }
        if let Some(opener) = quote.map(|(_, at)| at).or(open.pop()) {
            let error = self.error(opener, format!("this `{opener}` is never closed"));
            return Err(error.help("an instruction must be on one line").into());
        }
        parts.push(text[start..end].trim());
        Ok(parts)
    }

    pub fn instruction(&mut self, line: &'a str) -> Read<Instruction> {
        let mut instruction = Instruction::default();
        let halves = self.split(line, "::")?;
        let last = halves[halves.len() - 1];
        instruction.span = self.span(halves[0]).to(self.span(last));
        for accesses in &halves[1..] {
            for text in self.split(accesses, ",")? {
                let access = MemOperand::parse(text).filter(|_| text.starts_with('('));
                let error = || self.error(text, "expected an access such as `(load (s32))`");
                instruction.memory.push(Arc::new(access.ok_or_else(error)?));
            }
        }

        let mut rest = match self.split(halves[0], "=")?[..] {
            [results, rest] => {
                for text in self.split(results, ",")? {
                    let Some(result) = self.register(text, true)? else {
                        return Err(self.error(text, "expected a register before `=`").into());
                    };
                    instruction.operands.push(result);
                }
                rest
            }
            [_, second, _, ..] => {
                let error = self.error(second, "this line has more than one `=`");
                return Err(error.help("each instruction needs a line of its own").into());
            }
            _ => halves[0],
        };
        instruction.results = instruction.operands.len();
        instruction.flags = take_words(&mut rest, &INSTRUCTION_FLAGS);
        let (opcode, rest) = first_word(rest);
        if !opcode.starts_with(|c: char| c.is_ascii_alphabetic()) || !opcode.bytes().all(is_name) {
            return Err(self.error(opcode, "expected an opcode, such as `G_ADD`").into());
        }
        instruction.opcode = opcode.to_owned();
        if !rest.is_empty() {
            for text in self.split(rest, ",")? {
                if !REMARKS.contains(&first_word(text).0) {
                    instruction.operands.push(self.operand(text)?);
                }
            }
        }
        Ok(instruction)
    }

    fn operand(&mut self, text: &'a str) -> Read<Operand> {
        // llc explains some numbers in a comment: `14 /* CC::al */`.
        let text = text.split_once("/*").map_or(text, |(before, _)| before.trim_end());
        if let Some(register) = self.register(text, false)? {
            return Ok(register);
        }
        if text.is_empty() {
            return Err(self.error(text, "expected an operand").into());
        }
        if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            let value = text.parse().ok().or(text.parse::<u64>().ok().map(|value| value as i64));
            let error = || self.error(text, "expected an integer of at most 64 bits").into();
            return value.map(Operand::Immediate).ok_or_else(error);
        }
        let (word, digits) = first_word(text);
        let Some(bits) = word.strip_prefix('i').and_then(|bits| bits.parse().ok()) else {
            return Ok(Operand::Other(text.to_owned()));
        };
        let value = match digits {
            "true" => Some(1),
            "false" => Some(0),
            _ => digits.parse().ok().or(digits.parse::<u128>().ok().map(|value| value as i128)),
        };
        match value.filter(|_| bits > 0) {
            Some(value) => Ok(Operand::Constant { bits, value: Type::integer(bits).wrap(value) }),
            None => Err(self
                .error(text, "expected a constant of at most 128 bits, such as `i32 7`")
                .into()),
        }
    }

    /// Reads `flags %name.part:class_or_bank(type)`, or gives nothing if `text` is no register.
    fn register(&mut self, mut text: &'a str, is_result: bool) -> Read<Option<Operand>> {
        let flags = take_words(&mut text, &REGISTER_FLAGS);
        let is_virtual = text.starts_with('%');
        if !(is_virtual || text.starts_with('$'))
            || NOT_REGISTERS.iter().any(|not| text.starts_with(not))
        {
            return Ok(None);
        }
        let mut rest = text;
        let mut name_after = |mark: &[char]| {
            let after = rest.strip_prefix(mark)?;
            let name;
            (name, rest) = after.split_at(after.bytes().take_while(|&b| is_name(b)).count());
            Some(name)
        };
        let (name, part, class_or_bank) =
            (name_after(&['%', '$']), name_after(&['.']), name_after(&[':']));
        if let Some(empty) =
            [name, part, class_or_bank].into_iter().flatten().find(|name| name.is_empty())
        {
            return Err(self.error(empty, "expected a name").into());
        }
        let mut ty = None;
        while let Some((inner, after)) = rest.strip_prefix('(').and_then(|it| it.split_once(')')) {
            if !inner.starts_with("tied-def") {
                ty = Some(Llt::parse(inner).ok_or_else(|| self.not_a_type(inner))?);
            }
            rest = after;
        }
        if !rest.is_empty() {
            let expected = if is_result { "`,` or `=`" } else { "`,`" };
            return Err(self.error(rest.trim_start(), format!("expected {expected}")).into());
        }
        let name = name.unwrap_or_default();
        let register = if is_virtual {
            let index = self.declare(name, text, class_or_bank, ty)?;
            if is_result {
                self.function.registers[index].span = self.span(text);
            }
            Register::Virtual(index)
        } else {
            Register::Physical(name.to_owned())
        };
        Ok(Some(Operand::Register { register, part: part.map(str::to_owned), flags }))
    }

    fn not_a_type(&self, text: &str) -> Diagnostic {
        let error = self.error(text, format!("`{text}` is not a low-level type"));
        match Llt::of(Type::named(text)) {
            Some(ty) => error.help(format!("MIR gives only sizes: write `{ty}`")),
            None => {
                error.help("write a scalar as `s32`, a pointer as `p0`, a vector as `<4 x s32>`")
            }
        }
    }

    /// Notes what `mention` says about the register `name`, and gives its index.
    pub fn declare(
        &mut self,
        name: &'a str,
        mention: &str,
        class_or_bank: Option<&str>,
        ty: Option<Llt>,
    ) -> Read<usize> {
        let span = self.span(mention);
        let registers = &mut self.function.registers;
        let index = *self.by_name.entry(name).or_insert_with(|| {
            registers.push(VirtualRegister { name: name.to_owned(), span, ..Default::default() });
            registers.len() - 1
        });
        let known = &mut registers[index];
        let class_or_bank =
            class_or_bank.filter(|&class_or_bank| class_or_bank != "_").map(str::to_lowercase);
        let clash =
            match (known.ty.zip(ty), known.class_or_bank.as_ref().zip(class_or_bank.as_ref())) {
                (Some((old, new)), _) if old != new => Some((old.to_string(), new.to_string())),
                (_, Some((old, new))) if old != new => Some((old.clone(), new.clone())),
                _ => None,
            };
        if let Some((old, new)) = clash {
            let message = format!("`%{name}` is both `{old}` and `{new}`");
            let error = Diagnostic::error(codes::MIR_INVALID, message);
            return Err(error.at(span, format!("`{new}` here")).also(known.span, "").into());
        }
        known.ty = known.ty.or(ty);
        known.class_or_bank = known.class_or_bank.take().or(class_or_bank);
        Ok(index)
    }
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Takes from the front of `text` the words that are among `words`.
fn take_words(text: &mut &str, words: &[&str]) -> Vec<String> {
    let mut taken = Vec::new();
    while let (word, rest) = first_word(text)
        && words.contains(&word)
    {
        taken.push(word.to_owned());
        *text = rest;
    }
    taken
}
