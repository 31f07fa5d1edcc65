//! Going on past a statement that cannot be run.
//!
//! A subtarget's constructor sets the members that patterns test, among much else that is outside
//! the subset. So there, a statement that fails makes unknown whatever it could have assigned, as
//! its words show, and the next one is run.
//!
//! Take this body, in which `makeInfo` is not known:
//!
//! ```text
//! Info = makeInfo(new Table());   // fails, and makes `Info` unknown
//! Is64 = TT.isArch64Bit();        // still runs
//! ```
//!
//! A statement that fails and might have jumped clobbers the rest of its block as well.

use isel_source::Span;

use super::Evaluator;
use super::statements::Flow;
use crate::syntax::ast::{Expr, Name, Stmt, StmtKind};
use crate::syntax::lexer::Lexer;
use crate::value::{ExprValue, Outcome, Val, Why};

impl Evaluator<'_, '_> {
    /// Deals with the failure of the first of `rest`.
    pub(super) fn recover(&mut self, rest: &[Stmt], why: Why) -> Outcome<Flow> {
        if !self.recovers {
            return Err(why);
        }
        self.spend(1)?;
        if let StmtKind::Declare(variables) = &rest[0].kind {
            for variable in variables {
                self.bind(&variable.name, Val::Unknown(why.clone()));
            }
        }
        let text = self.program.code.text_at(rest[0].span);
        let jumps = |word| matches!(word, "return" | "break" | "continue" | "goto");
        let is_switch = matches!(
            rest[0].kind,
            StmtKind::Switch(..) | StmtKind::Loop(_) | StmtKind::ForEach(..)
        );
        let may_leave =
            Lexer::new(text).any(|word| word.text == "return" || !is_switch && jumps(word.text));
        for statement in if may_leave { rest } else { &rest[..1] } {
            self.clobber(statement.span, &why, &mut vec![]);
        }
        // Whatever is around this block must now be clobbered too.
        if may_leave || text.is_empty() { Err(why) } else { Ok(Flow::Next) }
    }

    pub(super) fn recover_initializer(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        why: Why,
    ) -> Outcome<()> {
        if !self.recovers {
            return Err(why);
        }
        self.clobber_name(name, &why);
        arguments.iter().for_each(|argument| self.clobber(argument.span, &why, &mut vec![]));
        Ok(())
    }

    /// Makes unknown all that `span` assigns to, itself or through methods not yet `visited`.
    fn clobber(&mut self, span: Span, why: &Why, visited: &mut Vec<Name>) {
        let words: Vec<_> =
            Lexer::new(self.program.code.text_at(span)).map(|word| word.text).collect();
        self.program.api.doubt(self, &words, why);
        for (at, &word) in words.iter().enumerate() {
            match (&words[..at], &words[at + 1..]) {
                // A member of some other object.
                ([.., "." | "->"], _) => {}
                (_, ["(", ..]) => self.clobber_in_methods(word.into(), why, visited),
                ([.., "++" | "--"], _) => self.clobber_name(&word.into(), why),
                (_, after) if starts_with_assignment(after) => self.clobber_name(&word.into(), why),
                _ => {}
            }
        }
    }

    fn clobber_in_methods(&mut self, name: Name, why: &Why, visited: &mut Vec<Name>) {
        if visited.len() < 64 && !visited.contains(&name) {
            if let Some(Val::Lambda(closure)) = self.local(&name).map(|it| it.get()) {
                visited.push(name);
                return closure
                    .function
                    .body
                    .iter()
                    .for_each(|it| self.clobber(it.span, why, visited));
            }
            let Some(class) = self.class_of(&self.frame.this) else { return };
            for method in &*self.program.methods(&class, &name) {
                visited.push(name.clone());
                // Its variables are its own.
                self.within(method, self.frame.this.clone(), |evaluator| {
                    evaluator.clobber(evaluator.program.code.span(method), why, visited);
                });
            }
        }
    }

    fn clobber_name(&mut self, name: &Name, why: &Why) {
        let local = self.local(name).cloned().map(ExprValue::LValue);
        let lvalue = local.or_else(|| self.field(&self.frame.this.clone(), name).ok()?);
        if let Some(ExprValue::LValue(cell)) =
            lvalue.filter(|lvalue| !matches!(lvalue.get(), Val::Singleton(_)))
        {
            cell.set(Val::Unknown(why.clone()));
        }
    }
}

fn starts_with_assignment(words: &[&str]) -> bool {
    const OPERATORS: [&str; 12] =
        ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", "++", "--"];
    // The lexer leaves each `>` by itself.
    matches!(words, [">", ">", "=", ..])
        || words.first().is_some_and(|word| OPERATORS.contains(word))
}
