//! Reading on after an error, so that one run reports every mistake, and each only once.
//!
//! The statement that failed is skipped, and the names that it would have defined are marked as
//! failed. A later statement that uses one is skipped in turn, without a word.

use super::Parser;
use crate::codes;
use crate::fault::Outcome;
use crate::lex::{Keyword, Kind};
use crate::store::Symbol;

#[derive(Default)]
pub(super) struct Recovery {
    /// Tokens read.
    progress: usize,
    /// Braces that are open.
    depth: isize,
    /// The names introduced since the current statement began, with the word before each.
    introduced: Vec<(Keyword, Symbol)>,
    /// Statements that have failed, with a message or without.
    pub failures: usize,
}

impl Recovery {
    pub fn observe(&mut self, before: Kind, token: Kind) {
        use Keyword::*;
        self.progress += 1;
        match (before, token) {
            (_, Kind::Sign('{')) => self.depth += 1,
            (_, Kind::Sign('}')) => self.depth -= 1,
            (
                Kind::Keyword(word @ (Class | Def | Defm | Deftype | Defvar | Multiclass)),
                Kind::Name(name),
            ) => {
                self.introduced.push((word, name));
            }
            _ => {}
        }
    }
}

impl Parser<'_, '_> {
    /// Runs `parse` on one statement, or on one line of a record's body. If it fails, reports why
    /// and skips to the next.
    pub(super) fn recovering(&mut self, parse: impl FnOnce(&mut Self) -> Outcome) {
        let Recovery { progress, depth, .. } = self.recovery;
        let (first, introduced) = (self.token, self.recovery.introduced.len());
        if let Err(fault) = parse(self) {
            self.eval.report.add(fault.at(first.span, "in this statement"));
            self.recovery.failures += 1;
            if self.recovery.progress == progress {
                self.advance();
            }
            let holds_statements = self.record.is_none() && {
                use Keyword::*;
                matches!(first.kind, Kind::Keyword(Let | Foreach | If | Multiclass | Defset))
            };
            self.skip_statement(depth, holds_statements);
            for (word, name) in self.recovery.introduced.split_off(introduced) {
                self.mark_failed(word, name);
            }
        }
        self.recovery.introduced.truncate(introduced);
    }

    fn skip_statement(&mut self, depth: isize, holds_statements: bool) {
        loop {
            let (kind, is_level) = (self.token.kind, self.recovery.depth <= depth);
            let has_ended = match self.previous.kind {
                Kind::Sign(';') => kind != Kind::Keyword(Keyword::Else),
                Kind::Sign('}') => kind.starts_statement(),
                _ => kind == Kind::Keyword(Keyword::Let) && !holds_statements,
            };
            if kind == Kind::End
                || (kind.starts_definition() && !holds_statements)
                || (is_level && (has_ended || kind == Kind::Sign('}')))
            {
                self.recovery.depth = depth;
                return;
            }
            self.advance();
        }
    }

    pub(super) fn mark_failed(&mut self, word: Keyword, name: Symbol) {
        let advice = &mut self.eval.advice;
        match word {
            // Such a name is only the end of the names that it will give.
            Keyword::Def | Keyword::Defm if self.multiclass.is_some() => false,
            Keyword::Def if self.bodies.is_empty() => advice.failed.insert(name),
            Keyword::Def | Keyword::Defm => advice.failed_prefixes.insert(name),
            _ => advice.failed.insert(name),
        };
    }

    /// Whether a brace that is out of place may be the result of an earlier mistake.
    pub(super) fn has_lost_track_of_braces(&self) -> bool {
        self.eval.report.has_reported(codes::SYNTAX)
    }
}
