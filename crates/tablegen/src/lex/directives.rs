//! The preprocessor: `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use isel_source::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::scan::{Scanner, continues_name, starts_name};
use crate::codes;
use crate::fault::{Fault, Outcome, Report};

/// An `#ifdef` or `#ifndef` that has not reached its `#endif`.
#[derive(Clone)]
pub(super) struct Condition {
    /// Its latest directive.
    span: Span,
    has_else: bool,
    is_active: bool,
    /// Whether the text around it is being read.
    is_reached: bool,
}

pub(super) struct Preprocessor<'a> {
    pub macros: &'a mut FxHashSet<String>,
    /// Those of the current file, outermost first.
    pub conditions: &'a mut Vec<Condition>,
    pub report: &'a mut Report,
}

/// The directive at the scanner's position, if there is one. Any other `#` is a paste.
pub(super) fn directive_at(scanner: &Scanner<'_>) -> Option<&'static str> {
    let rest = scanner.rest();
    ["#ifdef", "#ifndef", "#else", "#endif", "#define"].into_iter().find(|word| {
        let after = (scanner.peek(word.len()), scanner.peek(word.len() + 1));
        rest.starts_with(word) && matches!(after, (b' ' | b'\t' | b'\n', _) | (b'/', b'/' | b'*'))
    })
}

pub(super) fn is_macro_name(name: &str) -> bool {
    name.bytes().next().is_some_and(starts_name) && name.bytes().all(continues_name)
}

impl Preprocessor<'_> {
    /// Obeys a directive, and skips any text that it turns off.
    pub fn obey(&mut self, directive: &str, scanner: &mut Scanner<'_>) -> Outcome {
        self.line(directive, scanner)?;
        while !self.is_active() && !scanner.rest().is_empty() {
            scanner.skip_line();
            scanner.at += usize::from(!scanner.rest().is_empty());
            scanner.skip_blanks()?;
            if let Some(directive) = directive_at(scanner).filter(|&word| word != "#define") {
                self.line(directive, scanner)?;
            }
        }
        Ok(())
    }

    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_active && condition.is_reached)
    }

    fn line(&mut self, directive: &str, scanner: &mut Scanner<'_>) -> Outcome {
        let start = scanner.at;
        scanner.at += directive.len();
        match directive {
            "#else" | "#endif" => self.close_branch(directive, scanner.since(start))?,
            _ => {
                let name = macro_name(directive, scanner)?;
                self.test_or_define(directive, name, scanner.since(start));
            }
        }
        scanner.skip_blanks()?;
        let start = scanner.at;
        scanner.skip_line();
        if scanner.at > start {
            return Err(scanner.error(start, format!("only a comment may follow `{directive}`")));
        }
        Ok(())
    }

    fn test_or_define(&mut self, directive: &str, name: &str, span: Span) {
        if directive != "#define" {
            let is_active = self.macros.contains(name) == (directive == "#ifdef");
            let is_reached = self.is_active();
            self.conditions.push(Condition { span, has_else: false, is_active, is_reached });
        } else if !self.macros.insert(name.to_owned()) {
            let message = format!("`{name}` is defined already");
            self.report.add(Diagnostic::warning(codes::DUPLICATE, message).at(span, ""));
        }
    }

    fn close_branch(&mut self, directive: &str, span: Span) -> Outcome {
        let fault = |message: String| Fault::new(codes::SYNTAX, message).at(span, "");
        let Some(open) = self.conditions.pop() else {
            return Err(fault(format!("this `{directive}` has no `#ifdef` or `#ifndef`")));
        };
        if directive == "#else" {
            if open.has_else {
                return Err(
                    fault("this is a second `#else`".to_owned()).also(open.span, "the first")
                );
            }
            self.conditions.push(Condition {
                span,
                has_else: true,
                is_active: !open.is_active,
                ..open
            });
        }
        Ok(())
    }

    /// At the end of a file, which is at `end`.
    pub fn finish(&self, end: Span) -> Outcome {
        let Some(open) = self.conditions.last() else { return Ok(()) };
        let fault = Fault::new(codes::SYNTAX, "the file ends before `#endif`");
        Err(fault.at(end, "").also(open.span, "this is still open"))
    }
}

fn macro_name<'a>(directive: &str, scanner: &mut Scanner<'a>) -> Outcome<&'a str> {
    scanner.take_while(|byte| matches!(byte, b' ' | b'\t'));
    let start = scanner.at;
    let name = Some(scanner.take_while(continues_name)).filter(|name| is_macro_name(name));
    name.ok_or_else(|| scanner.error(start, format!("a name must follow `{directive}`")))
}
