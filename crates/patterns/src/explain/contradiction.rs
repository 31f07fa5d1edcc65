//! The two errors of type inference: no type is left, or more than one is.

use isel_source::{Diagnostic, Span};

use super::{InferenceStep, Log, RuleInput, Why, phrase};
use crate::builder::PatternBuilder;
use crate::codes;
use crate::report::{Fallible, Stop};
use crate::stages::parse;
use crate::target::Role;
use crate::tree::{Head, Id};
use crate::types::{DEFAULT_MODE, Rule, ValueType};

/// A message in the making.
#[derive(Default)]
struct Evidence {
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    has_cast: bool,
    has_operand: bool,
    has_literal: bool,
    has_register: bool,
}

impl Evidence {
    fn label(&mut self, span: Span, text: String) {
        if !self.labels.iter().any(|(other, said)| (*other, said) == (span, &text)) {
            self.labels.push((span, text));
        }
    }

    /// Puts the labels on `error`. The first that is at its own place becomes its text.
    fn attach(mut self, mut error: Diagnostic) -> Diagnostic {
        let own = error.span();
        if let Some(at) = self.labels.iter().position(|&(span, _)| span == own) {
            error = error.at(own, self.labels.remove(at).1);
        }
        let error =
            self.labels.into_iter().fold(error, |error, (span, text)| error.also(span, text));
        self.notes.dedup();
        self.notes.into_iter().fold(error, Diagnostic::note)
    }
}

impl<'r> PatternBuilder<'_, 'r> {
    /// The error for the last step in the log, which left some value with no type.
    #[cold]
    pub fn contradiction(&self) -> Stop {
        let Some((log, (last, earlier))) =
            self.log.as_ref().and_then(|log| Some((log, log.steps.split_last()?)))
        else {
            return Stop::Contradiction;
        };
        let mut evidence = Evidence::default();
        let cell = last.a.cell.or(last.b.cell).expect("a rule is applied to at least one cell");
        for side in [last.a, last.b] {
            if let Some(cell) = side.cell {
                self.trace_back(log, earlier, cell, &mut evidence);
            }
        }
        self.cite(last, cell, &mut evidence);

        let subject = self.subject(cell);
        let (has, wants) = (self.in_words(last.a.types), self.in_words(last.b.types));
        let is_unary = matches!(last.rule, Rule::Integer | Rule::Float | Rule::Vector);
        let mut help = self.repair(last, &evidence);
        let message = if last.a.types.is_impossible()
            || last.b.types.is_impossible()
            || (is_unary && last.a.types.is_unknown())
        {
            help = "only the types of some register class exist: add one, or leave the pattern out"
                .into();
            match is_unary {
                true => format!(
                    "{subject} must be {}, and no register class holds such a type",
                    phrase(last.rule)
                ),
                false => format!("no register class holds a type that {subject} could have"),
            }
        } else if last.rule == Rule::Within {
            match has.contains(" or ")
                || wants.contains(" or ")
                || has.contains(" in ")
                || wants.contains(" in ")
            {
                true => format!("{subject} must be {has}, and also {wants}"),
                false => format!("{subject} cannot be both {has} and {wants}"),
            }
        } else if is_unary {
            format!("{subject} is {has}, but must be {}", phrase(last.rule))
        } else {
            let say = |side: RuleInput| match side.cell {
                Some(cell) if side.types.is_unknown() => self.subject(cell),
                Some(cell) => format!("{} ({})", self.subject(cell), self.in_words(side.types)),
                None => self.in_words(side.types),
            };
            format!("{} cannot be {} {}", say(last.a), phrase(last.rule), say(last.b))
        };
        let error =
            Diagnostic::error(codes::TYPE_CONTRADICTION, message).at(self.place(last, cell), "");
        evidence.attach(error).help(help).into()
    }

    /// The likeliest repair, going by the two types that met and where they came from.
    fn repair(&self, last: &InferenceStep<'r>, evidence: &Evidence) -> String {
        let type_system = &self.target.type_system;
        let met = [last.a, last.b].map(|side| type_system.only(side.types, DEFAULT_MODE));
        let has =
            |test: &dyn Fn(&ValueType<'_>) -> bool| met.into_iter().flatten().find(|ty| test(ty));
        let legal = type_system.names(type_system.legal);
        let illegal = has(&|ty| (ty.is_integer || ty.is_float) && !legal.contains(&ty.name));
        if has(&|ty| ty.name == "Other").is_some() {
            "`Other` is the type of what is not a value: a block, a condition code, or a type such as the `i8` of `sext_inreg`. An instruction takes a block as an `Operand<OtherVT>`"
        } else if let Some(ty) = illegal.filter(|_| evidence.has_register) {
            return format!(
                "no register class holds `{ty}`, so LLVM widens or splits such values before selection: match what they become, or add the type to a class"
            );
        } else if evidence.has_literal && has(&|ty| ty.is_float).is_some() {
            "a number in a pattern is an integer: match a floating-point constant with an `FPImmLeaf`"
        } else if has(&|ty| ty.name == "iPTR").is_some() && !evidence.has_cast {
            "an address must be an integer: check the order of the operands, since a store takes the value first"
        } else if evidence.has_cast {
            "a cast converts nothing: change whichever of the two is wrong"
        } else if evidence.has_operand {
            "nothing is converted on its way to an instruction: use one whose operand has this type, change the operand's type, or for a constant apply an `SDNodeXForm`"
        } else {
            "use a register class that holds the type that the node needs, or the node that is meant for this type"
        }
        .to_owned()
    }

    /// Follows the types of `cell` back through equalities to the constraint that gave them.
    fn trace_back(
        &self,
        log: &Log<'r>,
        mut steps: &[InferenceStep<'r>],
        mut cell: usize,
        evidence: &mut Evidence,
    ) {
        while let Some((step, earlier)) = steps.split_last() {
            steps = earlier;
            if !step.changes().any(|(changed, _)| log.lineage(cell).any(|cell| cell == changed)) {
                continue;
            }
            self.cite(step, cell, evidence);
            match (step.rule, step.b.cell) {
                (Rule::Within, Some(from)) => cell = from,
                // Two sets had only this in common, so the earlier one is part of the story.
                (Rule::Within, None) if step.after.0 != step.b.types => {}
                _ => return,
            }
        }
    }

    fn cite(&self, step: &InferenceStep<'r>, cell: usize, evidence: &mut Evidence) {
        evidence.has_cast |= matches!(step.why, Why::Cast(..));
        evidence.has_operand |= matches!(step.why, Why::Operand(..));
        evidence.has_literal |= matches!(step.why, Why::Literal(_));
        let role = match step.why {
            Why::Leaf(id) => self.role(id),
            Why::Operand(_, class, ..) => self.target.role(class.id()),
            _ => Role::None,
        };
        evidence.has_register |= matches!(role, Role::RegisterClass | Role::RegisterOperand);
        match (step.why, step.rule, step.b.cell) {
            (Why::Carried, ..) => {}
            (_, Rule::Within, Some(_)) => evidence.notes.push(self.reason(step)),
            _ => evidence.label(self.place(step, cell), self.reason(step)),
        }
        let node = &self.tree[self.owner(cell)];
        if let (Why::Fragment(_), Some(innermost)) = (step.why, node.fragments().last()) {
            evidence.label(node.span, format!("in the fragment `{}`", innermost.fragment));
        }
    }

    /// Refuses a value that still has several types.
    pub fn check_inferred(&self, roots: &[Id], side: parse::Side) -> Fallible<()> {
        let nodes = roots.iter().flat_map(|&root| self.tree.walk(root));
        let open = nodes
            .flat_map(|id| self.tree[id].cells())
            .filter(|&cell| self.tree.cells[cell].is_open());
        // A cast on one of them will often settle the rest. Prefer one that the record itself wrote.
        let depth = |&cell: &usize| self.tree[self.owner(cell)].fragments().len();
        let Some(cell) = open.min_by_key(depth) else { return Ok(()) };
        let (id, types) = (self.owner(cell), self.tree.cells[cell]);
        let type_system = &self.target.type_system;
        let sets = type_system.table.get(types);
        let first =
            sets.modes().chain([DEFAULT_MODE]).find_map(|mode| sets.get(mode).iter().next());
        let example = first.map_or("i32", |ty| type_system.list[ty].record.name());

        let node = &self.tree[id];
        let mut written = self.written_name(id);
        if !self.tree.children(id).is_empty() {
            written = format!("({written} …)");
        }
        let written = match (node.head, node.name) {
            (Head::Unset, Some(name)) => format!("${name}"),
            (_, Some(name)) => format!("{written}:${name}"),
            (_, None) => written,
        };
        let place = if side == parse::Side::Source { "" } else { " in the result" };
        let message = format!("the type of {}{place} is not settled", self.subject(cell));
        let help = match node.results() {
            1 => format!("say which with a cast, as in `({example} {written})`"),
            _ => format!(
                "say which with one type for each result, as in `([{example}, …] {written})`"
            ),
        };
        let label = format!("this could be {}", self.in_words(types));
        Err(self.error_at(id, codes::CANNOT_INFER, message, &label).help(help).into())
    }
}
