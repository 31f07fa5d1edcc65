//! The imported rules, lent to the backend's own `select()`, which calls them as `selectImpl`.

use isel_hooks::{MirTable, Unknown};
use isel_mir::{Body, Checkpoint, Id};
use isel_patterns::Pattern;
use isel_select::{Decision, Taken};
use isel_source::Span;

use super::Run;
use crate::display::physical_name;

/// What the backend's `select()` does with an instruction.
pub(super) enum Route<'a> {
    /// No more than the rules do, or it came to them and they were not sure.
    Table,
    Taken(Taken<'a>),
    /// It returns `false`.
    Refused,
}

struct Callback<'r, 's, 'a> {
    run: &'r mut Run<'s, 'a>,
    /// The instruction whose turn it is, and the function as it was then.
    turn: (Id, Checkpoint),
    used: Vec<Pattern<'a>>,
    /// The function as the rules left it, if they were the first to touch it.
    after_rules: Option<Checkpoint>,
}

impl<'a> Run<'_, 'a> {
    /// Runs `select()`, and keeps its edits. They are for the caller to roll back.
    pub(super) fn select(&mut self, id: Id) -> Result<Route<'a>, Unknown> {
        let (hooks, before) = (self.selector.hooks, self.body.checkpoint());
        if !hooks.has_instruction_selector() {
            return Ok(Route::Table);
        }
        let register = self.body[id].defined().next();
        let mut table =
            Callback { run: self, turn: (id, before), used: Vec::new(), after_rules: None };
        let result = hooks.select_instruction(&mut table, id);
        let Callback { used, after_rules, .. } = table;
        if after_rules == Some(self.body.checkpoint()) && !matches!(result, Ok(None)) {
            return Ok(Route::Table);
        }
        let Some(trail) = result? else { return Ok(Route::Refused) };
        if !self.body.is_erased(id) && self.is_generic(id) {
            return Err(Unknown::new(
                "select",
                "it returns true, and leaves the instruction generic",
                Span::NONE,
            ));
        }
        let mut made = self.body.edited_since(before);
        made.retain(|&it| {
            !self.body.is_erased(it)
                && !self.is_generic(it)
                && (it == id || it >= self.body.inputs())
        });
        // What stands for the instruction comes last, as the root does among nodes.
        made.sort_by_key(|&it| {
            register.map_or(it == id, |register| self.body.definition(register) == Some(it))
        });
        let mut taken =
            Taken::new(trail, made.iter().map(|&it| self.body[it].opcode.clone()).collect());
        taken.patterns = used;
        Ok(Route::Taken(taken))
    }
}

impl MirTable for Callback<'_, '_, '_> {
    fn body(&self) -> &Body {
        &self.run.body
    }

    fn body_mut(&mut self) -> &mut Body {
        &mut self.run.body
    }

    fn select_impl(&mut self, id: Id) -> Result<bool, Unknown> {
        let is_first = self.turn == (id, self.run.body.checkpoint());
        let node = self.run.view.nodes[self.turn.0];
        let decision = Decision::new(node, self.run.first_match(id));
        let Some(rule) = self.run.rule_of(&decision) else { return Ok(false) };
        let unknown = decision.needs().first().map(|&it| it.clone()).or_else(|| {
            let (rewrite, _) = self.run.emit(rule, id);
            let refusal = rewrite.refusal.map(|why| Unknown::new("select", why, Span::NONE));
            rewrite.unknown_operands.into_iter().next().or(refusal)
        });
        self.used.push(rule.pattern());
        self.after_rules = is_first.then(|| self.run.body.checkpoint());
        unknown.map_or(Ok(true), Err)
    }

    fn constrain(&mut self, register: usize, class: &str) {
        let rules = self.run.selector.rules;
        let class = rules.backend.records().def(class).expect("a class is named by its record");
        rules.constrain(&mut self.run.body, register, class);
    }

    fn constrain_operands(&mut self, id: Id) {
        let (rules, body) = (self.run.selector.rules, &mut self.run.body);
        if let Some(record) = rules.backend.records().def(&body[id].opcode) {
            rules.constrain_operands(body, record, &body[id].operands.clone(), None);
        }
    }

    fn bank_of(&self, class: &str) -> Option<String> {
        let rules = self.run.selector.rules;
        Some(rules.registers.only_bank_of(rules.backend.records().def(class)?)?.name().to_owned())
    }

    fn class_of(&self, physical: &str) -> Option<String> {
        let rules = self.run.selector.rules;
        let records = rules.backend.records();
        let by_search =
            || records.derived("Register").into_iter().find(|&it| physical_name(it) == physical);
        let register = records.def(&physical.to_uppercase()).or_else(by_search)?;
        Some(rules.registers.smallest_class(register)?.name().to_owned())
    }

    fn restart(&mut self) {
        (self.used, self.after_rules) = (Vec::new(), None);
    }
}
