//! The selection of one function, from its last instruction to its first.
//!
//! LLVM's counterpart is the pass `InstructionSelect`.

use std::cell::RefCell;

use isel_dag::{Dag, NodeId, Value};
use isel_hooks::Unknown;
use isel_mir::{Body, Checkpoint, Function, Id, Llt, Operand, View};
use isel_patterns::Pattern;
use isel_select::{Attempt, Decision, Effort, Failure, Outcome, Reason, Rewrite, Walk};
use isel_source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::emit::Emitter;
use super::matcher::{Match, POINTER_FORMS};
use super::prepare::Input;
use super::table::Route;
use super::{Selector, access};
use crate::Rule;
use crate::registers::bank_name;

/// One function in the middle of selection. It is driven through [`Walk`].
pub struct Run<'s, 'a> {
    pub(super) selector: &'s Selector<'a>,
    pub(super) body: Body,
    /// The constants that `ImmLeaf`s have been asked about.
    pub(super) constants: RefCell<Dag>,
    pub(super) view: View,
    /// The instruction whose turn it is.
    pub(super) turn: Option<NodeId>,
    /// The instructions that have not had their turn.
    waiting: Vec<Id>,
    /// For each register, how many of its uses are by something that is left to C++.
    left_to_cxx: FxHashMap<usize, usize>,
    /// The registers that an instruction reads which `select()` could not be run on.
    doubted: FxHashSet<usize>,
    /// The instructions that nothing needs any more. Each is erased only when its turn comes, and
    /// until then still counts as a use of its operands.
    absorbed: FxHashSet<Id>,
    /// For each register, how many of its uses are by those.
    dead_uses: FxHashMap<usize, usize>,
    /// Whether this is all of a function. In a few typed lines, what has no user is the very thing
    /// to select.
    is_whole: bool,
}

impl<'s, 'a> Run<'s, 'a> {
    pub(super) fn new(selector: &'s Selector<'a>, input: &Input) -> Self {
        selector.hooks.begin_block();
        let mut body = Body::new(input.function.clone());
        input
            .placements
            .iter()
            .enumerate()
            .for_each(|(register, it)| body.place(register, it.clone()));
        let has = |flag: &str| {
            let records = selector.rules.backend.records();
            let mut all = input.function.instructions().filter_map(|it| records.def(&it.opcode));
            all.any(|it| it.bit(flag) == Some(true))
        };
        let is_named = !input.function.name.is_empty() && !input.function.is_error;
        Run {
            selector,
            is_whole: has("isReturn") || is_named && (has("isTerminator") || has("isCall")),
            constants: RefCell::new(Dag::new("")),
            view: View::new(&body),
            waiting: body.order(),
            turn: None,
            left_to_cxx: FxHashMap::default(),
            doubted: FxHashSet::default(),
            absorbed: FxHashSet::default(),
            dead_uses: FxHashMap::default(),
            body,
        }
    }

    /// The function as it is now.
    pub fn function(&self) -> Function {
        let mut function = self.body.to_function();
        for (index, register) in function.registers.iter_mut().enumerate() {
            let placement = self.body.placement(index);
            if let Some(class) = &placement.class {
                register.class_or_bank = Some(class.to_lowercase());
                register.ty = register.ty.filter(|_| self.has_generic_definition(index));
            } else if let Some(bank) = &placement.bank {
                register.class_or_bank =
                    self.selector.rules.backend.records().def(bank).map(bank_name);
            }
        }
        function
    }

    fn has_generic_definition(&self, register: usize) -> bool {
        self.body.definition(register).is_some_and(|id| self.is_generic(id))
    }

    pub(super) fn is_generic(&self, id: Id) -> bool {
        let opcode = &self.body[id].opcode;
        let record = self.selector.rules.backend.records().def(opcode);
        record
            .map_or(opcode.starts_with("G_"), |record| record.bit("isPreISelOpcode") == Some(true))
    }

    /// An instruction that selection made stands for the register that it writes. `None` if the
    /// input did not have that register.
    pub(super) fn node(&self, id: Id) -> Option<NodeId> {
        let made = || self.body[id].defined().find_map(|it| self.value(it)).map(|it| it.node);
        self.view.nodes.get(id).copied().or_else(made)
    }

    pub(super) fn value(&self, register: usize) -> Option<Value> {
        self.view.values.get(register).copied()
    }

    /// Finds the instructions that were needed only by what has been replaced since `before`.
    fn absorb_since(&mut self, before: Checkpoint) -> Vec<NodeId> {
        let (body, mut found) = (&self.body, Vec::new());
        let mut registers = body.released_since(before);
        while let Some(register) = registers.pop() {
            let Some(id) = body.definition(register).filter(|&id| id < body.inputs()) else {
                continue;
            };
            let is_unused =
                |it: usize| body.use_count(it) == self.dead_uses.get(&it).copied().unwrap_or(0);
            if body[id].defined().all(is_unused)
                && access::is_removable(self.selector.rules.backend, body, id)
                && self.absorbed.insert(id)
            {
                body[id]
                    .used()
                    .for_each(|register| *self.dead_uses.entry(register).or_default() += 1);
                registers.extend(body[id].used());
                found.push(self.view.nodes[id]);
            }
        }
        found
    }

    /// LLVM's `isTriviallyDead`, for what selection would otherwise work on or keep alive.
    fn is_dead(&self, id: Id) -> bool {
        let instruction = &self.body[id];
        let is_unused =
            |it: &Operand| it.virtual_register().is_some_and(|it| self.body.use_count(it) == 0);
        self.is_whole
            && instruction.results > 0
            && instruction.operands.iter().take(instruction.results).all(is_unused)
            && (self.is_generic(id)
                || instruction.opcode == "COPY" && instruction.used().count() > 0)
            && access::is_removable(self.selector.rules.backend, &self.body, id)
    }

    fn try_rule(&self, rule: &'a Rule<'a>, id: Id, effort: Effort) -> Match<'_, 'a> {
        Match::try_rule(self, rule, id, effort)
    }

    fn without_a_rule(&self, id: Id) -> Outcome<'a> {
        let is_left = |it: usize| {
            self.left_to_cxx.get(&it).is_some_and(|&uses| uses >= self.body.use_count(it))
        };
        match self.selector.hooks.selector_case(&self.body[id].opcode) {
            Some(case) => Outcome::Custom(case),
            None if self.body[id].defined().any(is_left) => Outcome::LeftToUser,
            None => Outcome::NoMatch,
        }
    }

    fn leave_to_cxx(&mut self, registers: Vec<usize>) {
        registers
            .into_iter()
            .for_each(|register| *self.left_to_cxx.entry(register).or_default() += 1);
    }

    /// What the rules make of an instruction.
    pub(super) fn first_match(&self, id: Id) -> Outcome<'a> {
        let rules = self.selector.rules_for(&self.body[id].opcode).iter();
        let rules = rules.filter(|rule| self.selector.conditions.allow(rule.pattern));
        Outcome::first_match(rules.map(|rule| self.try_rule(rule, id, Effort::Quick).attempt))
    }

    pub(super) fn rule_of(&self, decision: &Decision<'a>) -> Option<&'a Rule<'a>> {
        self.selector.by_pattern.get(&decision.choice()?.pattern.position())?.ok()
    }

    /// Also gives the registers that a matcher which is unknown might have looked through.
    pub(super) fn emit(&mut self, rule: &'a Rule<'a>, id: Id) -> (Rewrite, Vec<usize>) {
        let Match { insn_matchers, op_matchers, outputs, .. } =
            self.try_rule(rule, id, Effort::Quick);
        let mut emitter = Emitter {
            selector: self.selector,
            body: &mut self.body,
            insn_matchers,
            op_matchers,
            outputs,
            built: vec![],
            unknowns: vec![],
            left_to_cxx: Vec::new(),
        };
        let mut rewrite = Rewrite::default();
        if let Err(name) = emitter.emit(&rule.build) {
            rewrite.refusal = Some(format!("the rule has nothing to put for `${name}`"));
            return (rewrite, Vec::new());
        }
        let Emitter { built, unknowns, left_to_cxx, .. } = emitter;
        rewrite.unknown_operands = unknowns;
        self.body.replace(id, built);
        (rewrite, left_to_cxx)
    }

    /// `select()` has a turn at what is already selected, too. It gives a `COPY` its classes.
    fn revisit(&mut self, id: Id) {
        let before = self.body.checkpoint();
        if !matches!(self.select(id), Ok(Route::Taken(_))) {
            self.body.roll_back(before);
        }
    }

    /// At the end, a copy within one class is removed.
    fn remove_copies(&mut self) {
        for id in self.body.instructions().collect::<Vec<_>>().into_iter().rev() {
            let whole = |it: &Operand| {
                it.virtual_register().filter(|_| matches!(it, Operand::Register { part: None, .. }))
            };
            let class = |register: usize| self.body.placement(register).class.as_ref();
            if let ("COPY", [to, from]) = (&*self.body[id].opcode, &self.body[id].operands[..])
                && let (Some(to), Some(from)) = (whole(to), whole(from))
                && class(to).is_some()
                && class(to) == class(from)
                && self.body.use_count(to) > 0
            {
                self.body.erase(id);
                self.body.rename(to, from);
            }
        }
    }

    fn choose(&mut self, id: Id) -> (Outcome<'a>, Option<Unknown>) {
        let before = self.body.checkpoint();
        let route = self.select(id);
        self.body.roll_back(before);
        let by_user = self.body[id].defined().any(|it| self.doubted.contains(&it)).then(|| {
            Unknown::new(
                "select",
                "it may fold this into a user, which is itself undecided",
                Span::NONE,
            )
        });
        match route {
            Ok(Route::Taken(taken)) => (Outcome::Taken(taken), by_user),
            Ok(Route::Refused) if by_user.is_some() => (Outcome::LeftToUser, None),
            Ok(Route::Refused) => (Outcome::NoMatch, None),
            Ok(Route::Table) | Err(_) => match (self.first_match(id), route.err()) {
                (Outcome::NoMatch, Some(doubt)) => {
                    let case = self.selector.hooks.selector_case(&self.body[id].opcode);
                    (Outcome::Custom(case.unwrap_or(doubt.span)), Some(doubt))
                }
                (Outcome::NoMatch, None) => (self.without_a_rule(id), None),
                (outcome, doubt) => (outcome, doubt.or(by_user)),
            },
        }
    }

    /// A hint hands its operand on, if it has one, and leaves no instruction.
    fn drop_hint(&mut self, id: Id) {
        let registers: Vec<_> =
            self.body[id].operands.iter().map(Operand::virtual_register).collect();
        if let [Some(result), Some(source), ..] = registers[..] {
            self.body.replace(id, vec![]);
            self.body.rename(result, source);
            for counts in [&mut self.dead_uses, &mut self.left_to_cxx] {
                if let Some(count) = counts.remove(&result) {
                    *counts.entry(source).or_default() += count;
                }
            }
            self.doubted.extend(self.doubted.contains(&result).then_some(source));
            let mut placement = self.body.placement(source).clone();
            placement.class = self.body.placement(result).class.clone().or(placement.class);
            self.body.place(source, placement);
        } else if registers.is_empty() {
            self.body.replace(id, vec![]);
        }
    }
}

fn is_transparent(instruction: &isel_mir::Instruction) -> bool {
    instruction.is_hint()
        || ["G_CONSTANT_FOLD_BARRIER", "G_INVOKE_REGION_START"]
            .contains(&instruction.opcode.as_str())
}

impl Run<'_, '_> {
    /// All intrinsics share a few opcodes, but a pattern for one is no candidate for another.
    fn calls_the_same(&self, node: NodeId, pattern: Pattern<'_>) -> bool {
        let operands =
            self.view.instruction(node).into_iter().flat_map(|id| &self.body[id].operands);
        let called =
            operands.filter_map(|it| it.argument_of("intrinsic")?.strip_prefix('@')).next();
        called.is_none_or(|name| pattern.source().intrinsic().is_some_and(|it| it.name == name))
    }
}

impl<'a> Walk<'a> for Run<'_, 'a> {
    fn dag(&self) -> &Dag {
        &self.view.dag
    }

    fn next_node(&mut self) -> Option<NodeId> {
        while let Some(id) = self.waiting.pop() {
            self.turn = Some(self.view.nodes[id]);
            if self.absorbed.contains(&id) {
                self.body[id]
                    .used()
                    .for_each(|register| *self.dead_uses.entry(register).or_default() -= 1);
                self.body.erase(id);
            } else if self.body.is_erased(id) {
                continue;
            } else if self.is_dead(id) {
                let before = self.body.checkpoint();
                self.body.erase(id);
                self.absorb_since(before);
            } else if self.is_generic(id) {
                return self.turn;
            } else if self.body[id].opcode == "COPY" {
                self.revisit(id);
            }
        }
        if self.turn.take().is_some() && self.selector.hooks.has_instruction_selector() {
            self.remove_copies();
        }
        None
    }

    fn candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        let rules = self.selector.rules_for(self.dag()[node].opcode.name()).iter();
        rules.map(Rule::pattern).filter(|&pattern| self.calls_the_same(node, pattern)).collect()
    }

    fn near_candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        let (rules, opcode) = (self.selector.rules, self.dag()[node].opcode.name());
        let on_integers = POINTER_FORMS.iter().filter_map(|&(a, b)| (opcode == b).then_some(a));
        let imported =
            on_integers.flat_map(|opcode| self.selector.rules_for(opcode)).map(Rule::pattern);
        let first = self.view.instruction(node).and_then(|id| self.body[id].operands.first());
        let ty = first.and_then(|it| self.body.type_of(it)).filter(|ty| !ty.is_pointer());
        let was_meant = |pattern: &Pattern<'a>| {
            let root = pattern.source();
            let wanted = root.ty(0).and_then(|it| Llt::of(it.dag_type?));
            rules.opcode_of(root) == Some(opcode)
                && wanted.zip(ty).is_none_or(|(wanted, ty)| wanted == ty)
                && self.selector.conditions.allow(*pattern)
                && self.calls_the_same(node, *pattern)
        };
        rules.skips().iter().map(|skip| skip.pattern()).filter(was_meant).chain(imported).collect()
    }

    fn attempt(&mut self, pattern: Pattern<'a>, node: NodeId, effort: Effort) -> Attempt<'a> {
        let (reason, advice) = match (
            self.selector.by_pattern.get(&pattern.position()),
            self.view.instruction(node),
        ) {
            (Some(Ok(rule)), Some(id)) => return self.try_rule(rule, id, effort).attempt,
            (Some(Err(skip)), _) => skip.words(),
            _ => ("it is not among the patterns that it reads".into(), String::new()),
        };
        let mut attempt = Attempt::new(pattern, node);
        let reason = Reason::NotImported { reason, advice };
        attempt.failures.push(Failure {
            step: None,
            part: pattern.source(),
            value: node.into(),
            user: None,
            reason,
        });
        attempt
    }

    fn decide(&mut self, node: NodeId) -> Decision<'a> {
        let (outcome, doubt) = match self.view.instruction(node).filter(|&id| self.is_generic(id)) {
            Some(id) if self.body[id].is_phi() => (Outcome::BuiltIn(Some("PHI")), None),
            Some(id) if !is_transparent(&self.body[id]) => self.choose(id),
            _ => (Outcome::BuiltIn(None), None),
        };
        Decision { node, outcome, doubt }
    }

    fn apply(&mut self, decision: &Decision<'a>) -> Rewrite {
        let Some(id) = self.view.instruction(decision.node) else { return Rewrite::default() };
        let (before, mut rewrite) = (self.body.checkpoint(), Rewrite::default());
        if self.selector.hooks.has_instruction_selector() && !decision.needs().is_empty() {
            self.doubted.extend(self.body[id].used());
        }
        if let Some(rule) = self.rule_of(decision) {
            let left_to_cxx;
            (rewrite, left_to_cxx) = self.emit(rule, id);
            self.leave_to_cxx(left_to_cxx);
        }
        match decision.outcome {
            Outcome::BuiltIn(Some(opcode)) => {
                self.body.change(id, |it| it.opcode = opcode.into());
                self.revisit(id);
            }
            Outcome::Taken(_) => rewrite.unknown_operands.extend(self.select(id).err()),
            Outcome::BuiltIn(None) if is_transparent(&self.body[id]) => {
                self.drop_hint(id);
                return rewrite;
            }
            Outcome::Custom(_) | Outcome::LeftToUser => {
                self.leave_to_cxx(self.body[id].used().collect())
            }
            _ => {}
        }
        rewrite.absorbed = self.absorb_since(before);
        rewrite
    }

    fn select_case(&self, node: NodeId) -> Option<Span> {
        self.selector.hooks.selector_case(self.dag()[node].opcode.name())
    }

    fn instructions(&self) -> Vec<String> {
        let selected =
            self.body.instructions().filter(|&id| !self.is_generic(id)).map(|id| &self.body[id]);
        // The copies that were there already only say where arguments and results are.
        let counts = |it: &&isel_mir::Instruction| !it.is_debug() && it.opcode != "COPY";
        selected.filter(counts).map(|it| it.opcode.clone()).collect()
    }

    fn into_result(self: Box<Self>) -> Dag {
        self.function().graph()
    }

    fn text(&self) -> String {
        self.function().to_string()
    }

    fn line(&self, node: NodeId) -> String {
        let Some(id) = self.view.instruction(node) else { return self.name(node.into()) };
        self.body.heading().instruction_text(&self.body[id])
    }

    fn name(&self, value: Value) -> String {
        self.view.name(value).to_owned()
    }
}
