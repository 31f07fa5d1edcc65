//! Finds the functions in a text. MIR reaches a person in four ways: as the YAML file of
//! `-stop-before`, as the listing of `-print-before`, as the one line of a `cannot select` error,
//! and as a few lines typed by hand.
//!
//! LLVM's `MIRParser` reads only the first.

use isel_source::{Diagnostic, SourceFile, Span};

use super::statement::{Read, Reader};
use super::{Block, Function};
use crate::codes;

const MOST_LINES: usize = 1_000_000;
const MOST_BYTES: usize = 64 << 20;

const LISTING_START: &str = "# Machine code for function ";
const LISTING_END: &str = "# End machine code";
const ERROR_START: &str = "cannot select: ";

/// Whether `text` is meant as MIR rather than as a dump of a DAG.
pub fn is_mir(text: &str) -> bool {
    let is_dag =
        |line: &str| line.contains("SelectionDAG has ") || line.contains("Cannot select: ");
    let is_mir = |line: &str| {
        let defines = line.starts_with(['%', '$']) && line.contains('=');
        let starts = ["body:", "G_", LISTING_START].iter().any(|start| line.starts_with(start));
        defines || starts || is_label(line) || line.contains(ERROR_START)
    };
    // LLVM IR has `%x = …` too. A `.mir` file may hold some, but then it has a `body:` as well.
    let is_ir = text.lines().any(|line| line.starts_with("define "))
        && !["body:", LISTING_START, ERROR_START].iter().any(|mark| text.contains(mark));
    !is_ir && !text.lines().any(is_dag) && text.lines().map(unquoted).any(is_mir)
}

/// Reads every function of a file.
pub fn parse(file: &SourceFile) -> Result<Vec<Function>, Diagnostic> {
    let text = file.text();
    if text.len() > MOST_BYTES || text.lines().count() > MOST_LINES {
        let message = format!("MIR is limited to {MOST_LINES} lines and {} MiB", MOST_BYTES >> 20);
        let error = Diagnostic::error(isel_dag::codes::LIMIT, message);
        return Err(error.help("cut it down to the functions that matter"));
    }
    let functions = if text.lines().any(|line| unquoted(line).starts_with("body:")) {
        yaml(file)
    } else if text.contains(LISTING_START) {
        listings(file)
    } else if text.contains(ERROR_START) {
        errors(file)
    } else {
        function(Reader::new(file), text.lines()).map(|function| vec![function])
    };
    let functions = functions.map_err(|error| *error)?;
    if functions.iter().all(|function| function.instructions().next().is_none()) {
        let error = Diagnostic::error(codes::MIR_SYNTAX, "there are no instructions in this MIR");
        let help = "`llc -global-isel -stop-before=instruction-select` writes what is needed";
        return Err(error.at(file.span(0, 0), "").help(help));
    }
    Ok(functions)
}

/// A line without its indentation, or the `>` of a quotation.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end()
}

fn is_label(line: &str) -> bool {
    line.starts_with("bb.") && line.contains(':')
}

/// Only a few keys matter, and llc writes each in one way, so this is no reader of YAML.
fn yaml(file: &SourceFile) -> Read<Vec<Function>> {
    let mut functions = Vec::new();
    let mut reader = Reader::new(file);
    let mut lines = file.text().lines().peekable();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '>']).len();
    let mut in_registers = false;
    while let Some(whole) = lines.next() {
        let line = unquoted(whole);
        let mut nested = || {
            let is_nested = |next: &&str| indent(next) > indent(whole) || is_remark(unquoted(next));
            std::iter::from_fn(|| lines.next_if(is_nested)).collect::<Vec<_>>()
        };
        match line.split_once(':') {
            _ if line.starts_with("--- |") => drop(nested()),
            Some(("name", name)) => reader.function.name = name.trim().to_owned(),
            Some((key, value))
                if matches!(
                    (key, value.trim()),
                    ("legalized", "false") | ("failedISel", "true")
                ) =>
            {
                reader.function.not_legalized = Some(reader.span(line));
            }
            Some(("body", _)) => {
                let finished = std::mem::replace(&mut reader, Reader::new(file));
                functions.push(function(finished, nested().into_iter())?);
                // Whatever ended the body, no instruction may be left between it and the next one.
                let is_end =
                    |line: &&str| matches!(*line, "..." | "---") || line.starts_with("name:");
                let mut rest = lines.clone().map(unquoted).take_while(|line| !is_end(line));
                if let Some(stray) = rest.clone().next().filter(|_| rest.any(is_mir)) {
                    let error =
                        Diagnostic::error(codes::MIR_SYNTAX, "this line is outside `body:`");
                    let cure = if is_mir(stray) {
                        "indent it"
                    } else {
                        "it interrupts the function: delete it"
                    };
                    return Err(error.at(reader.span(stray), cure).into());
                }
            }
            Some(("- { id", rest)) if in_registers => {
                let mut fields = rest.split([',', '}']).map(str::trim);
                let name = fields.next().unwrap_or_default();
                let class_or_bank = fields.find_map(|field| field.strip_prefix("class:"));
                reader.declare(name, line, class_or_bank.map(str::trim), None)?;
            }
            Some((key, _)) if !key.contains(' ') => in_registers = key == "registers",
            _ => {}
        }
    }
    Ok(functions)
}

fn listings(file: &SourceFile) -> Read<Vec<Function>> {
    let each = file.text().split(LISTING_START).skip(1).map(|listing| {
        let mut reader = Reader::new(file);
        reader.function.name = listing.split([':', '\n']).next().unwrap_or_default().to_owned();
        let lines = listing.lines().skip_while(|line| !is_label(unquoted(line)));
        function(reader, lines.take_while(|line| !line.contains(LISTING_END)))
    });
    each.collect()
}

fn errors(file: &SourceFile) -> Read<Vec<Function>> {
    let found = file.text().lines().filter_map(|line| line.split_once(ERROR_START));
    let each = found.map(|(_, rest)| {
        let (line, name) = rest.split_once(" (in function: ").unwrap_or((rest, ""));
        let mut reader = Reader::new(file);
        reader.function.name = name.split(')').next().unwrap_or_default().to_owned();
        reader.function.is_error = true;
        function(reader, [line].into_iter())
    });
    each.collect()
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || line.starts_with([';', '#']) || line.starts_with("```")
}

fn function<'a>(mut reader: Reader<'a>, lines: impl Iterator<Item = &'a str>) -> Read<Function> {
    let mut blocks = Vec::new();
    for line in
        lines.map(unquoted).filter(|line| !is_remark(line) && !["---", "..."].contains(line))
    {
        if is_label(line) {
            let label = line.split(';').next().unwrap_or(line).trim_end().trim_end_matches(':');
            blocks.push(Block { label: label.to_owned(), ..Block::default() });
            continue;
        }
        let mut block = blocks.pop().unwrap_or_default();
        if line.starts_with("successors:") || line.starts_with("liveins:") {
            block.headings.push(line.to_owned());
        } else {
            block.instructions.push(reader.instruction(line)?);
        }
        blocks.push(block);
    }
    let function = Function { blocks, ..reader.function };
    check_definitions(&function)?;
    Ok(function)
}

/// A selector relies on each register having one definition, which comes before its uses.
fn check_definitions(function: &Function) -> Read<()> {
    let invalid = |register: usize, what: &str, span: Span| {
        let message = format!("`%{}` is {what}", function.registers[register].name);
        Diagnostic::error(codes::MIR_INVALID, message).at(span, "")
    };
    let mut definitions = vec![None; function.registers.len()];
    for (number, block) in function.blocks.iter().enumerate() {
        for instruction in &block.instructions {
            for register in instruction.defined() {
                if let Some((_, first)) = definitions[register].replace((number, instruction.span))
                {
                    let error = invalid(register, "defined twice", instruction.span);
                    return Err(error.also(first, "first here").into());
                }
            }
        }
    }
    for (number, block) in function.blocks.iter().enumerate() {
        for instruction in block.instructions.iter().filter(|one| !one.is_debug()) {
            for register in instruction.used() {
                let known = &function.registers[register];
                match definitions[register] {
                    None if known.ty.is_none() && known.class_or_bank.is_none() => {
                        let help = format!("define it, or give its type: `%{}(s32)`", known.name);
                        return Err(invalid(register, "never defined", known.span)
                            .help(help)
                            .into());
                    }
                    Some((class_or_bank, span))
                        if class_or_bank == number
                            && span.start >= instruction.span.start
                            && !instruction.is_phi() =>
                    {
                        let error =
                            invalid(register, "used before it is defined", instruction.span);
                        return Err(error.also(span, "defined here").into());
                    }
                    _ => {}
                }
            }
        }
    }
    Ok(())
}
