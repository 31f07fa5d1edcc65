//! The selection of one function, from its last instruction to its first.
//!
//! LLVM's counterpart is the pass `InstructionSelect`.

use std::cell::RefCell;

use isel_dag::{Dag, NodeId, Value};
use isel_mir::{Body, Function, Id, Llt, Operand, View};
use isel_patterns::Pattern;
use isel_select::{Attempt, Decision, Effort, Failure, Outcome, Reason, Rewrite, Walk};
use isel_source::Span;
use rustc_hash::FxHashSet;

use super::emit::Emitter;
use super::matcher::{Match, POINTER_FORMS};
use super::prepare::{ClassAndBank, Input};
use super::{Selector, access};
use crate::Rule;

/// One function in the middle of selection. It is driven through [`Walk`].
pub struct Run<'s, 'a> {
    pub(super) selector: &'s Selector<'a>,
    pub(super) body: Body,
    /// For each virtual register.
    pub(super) classes_and_banks: Vec<ClassAndBank<'a>>,
    /// The constants that `ImmLeaf`s have been asked about.
    pub(super) constants: RefCell<Dag>,
    view: View,
    /// The instructions that have not had their turn.
    waiting: Vec<Id>,
    /// For each register, how many of its uses are by something that is left to C++.
    left_to_cxx: Vec<usize>,
    /// The instructions that nothing needs any more. Each is erased only when its turn comes, and
    /// until then still counts as a use of its operands.
    absorbed: FxHashSet<Id>,
    /// For each register, how many of its uses are by those.
    dead_uses: Vec<usize>,
}

impl<'s, 'a> Run<'s, 'a> {
    pub(super) fn new(selector: &'s Selector<'a>, input: &Input<'a>) -> Self {
        selector.hooks.begin_block();
        let (body, classes_and_banks) =
            (Body::new(input.function.clone()), input.classes_and_banks.clone());
        Run {
            selector,
            constants: RefCell::new(Dag::new("")),
            view: View::new(&body),
            waiting: body.order(),
            left_to_cxx: vec![0; classes_and_banks.len()],
            absorbed: FxHashSet::default(),
            dead_uses: vec![0; classes_and_banks.len()],
            body,
            classes_and_banks,
        }
    }

    /// The function as it is now.
    pub fn function(&self) -> Function {
        let mut function = self.body.to_function();
        let is_generic: Vec<bool> =
            (0..self.classes_and_banks.len()).map(|it| self.has_generic_definition(it)).collect();
        for ((register, class_or_bank), is_generic) in
            function.registers.iter_mut().zip(&self.classes_and_banks).zip(is_generic)
        {
            if let Some(class) = class_or_bank.class {
                register.class_or_bank = Some(class.name().to_lowercase());
                register.ty = register.ty.filter(|_| is_generic);
            }
        }
        function
    }

    fn has_generic_definition(&self, register: usize) -> bool {
        self.body.definition(register).is_some_and(|id| self.is_generic(id))
    }

    fn is_generic(&self, id: Id) -> bool {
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

    /// Finds the instructions that were needed only by `replaced`. LLVM also drops those that never
    /// had a user, but in a few typed lines that is the very one to select.
    fn absorb_operands_of(&mut self, replaced: Id) -> Vec<NodeId> {
        self.dead_uses.resize(self.classes_and_banks.len(), 0);
        let (body, mut found) = (&self.body, Vec::new());
        let mut registers: Vec<usize> = body[replaced].used().collect();
        while let Some(register) = registers.pop() {
            let Some(id) = body.definition(register).filter(|&id| id < body.inputs()) else {
                continue;
            };
            let is_unused = |register: usize| body.use_count(register) == self.dead_uses[register];
            if body[id].defined().all(is_unused)
                && access::is_removable(self.selector.rules.backend, body, id)
                && self.absorbed.insert(id)
            {
                body[id].used().for_each(|register| self.dead_uses[register] += 1);
                registers.extend(body[id].used());
                found.push(self.view.nodes[id]);
            }
        }
        found
    }

    fn try_rule(&self, rule: &'a Rule<'a>, id: Id, effort: Effort) -> Match<'_, 'a> {
        Match::try_rule(self, rule, id, effort)
    }

    fn without_a_rule(&self, id: Id) -> Outcome<'a> {
        let is_left =
            |it: usize| self.left_to_cxx[it] > 0 && self.left_to_cxx[it] >= self.body.use_count(it);
        match self.selector.hooks.selector_case(&self.body[id].opcode) {
            Some(case) => Outcome::Custom(case),
            None if self.body[id].defined().any(is_left) => Outcome::LeftToUser,
            None => Outcome::NoMatch,
        }
    }

    fn leave_to_cxx(&mut self, registers: Vec<usize>) {
        self.left_to_cxx.resize(self.classes_and_banks.len(), 0);
        registers.into_iter().for_each(|register| self.left_to_cxx[register] += 1);
    }

    fn emit(&mut self, rule: &'a Rule<'a>, id: Id) -> Rewrite {
        let Match { insn_matchers, op_matchers, outputs, .. } =
            self.try_rule(rule, id, Effort::Quick);
        let (selector, body, classes_and_banks) =
            (self.selector, &mut self.body, &mut self.classes_and_banks);
        let mut emitter = Emitter {
            selector,
            body,
            classes_and_banks,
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
            return rewrite;
        }
        let built = emitter.built;
        rewrite.unknown_operands = emitter.unknowns;
        let left_to_cxx = emitter.left_to_cxx;
        self.leave_to_cxx(left_to_cxx);
        self.body.replace(id, built);
        rewrite.absorbed = self.absorb_operands_of(id);
        rewrite
    }

    /// A hint hands its operand on, if it has one, and leaves no instruction.
    fn drop_hint(&mut self, id: Id) {
        let registers: Vec<_> =
            self.body[id].operands.iter().map(Operand::virtual_register).collect();
        if let [Some(result), Some(source), ..] = registers[..] {
            self.body.replace(id, vec![]);
            self.body.rename(result, source);
            self.dead_uses[source] += self.dead_uses[result];
            self.left_to_cxx[source] += self.left_to_cxx[result];
            self.classes_and_banks[source].class =
                self.classes_and_banks[result].class.or(self.classes_and_banks[source].class);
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
            if self.absorbed.contains(&id) {
                self.body[id].used().for_each(|register| self.dead_uses[register] -= 1);
                self.body.replace(id, vec![]);
            } else if self.is_generic(id) {
                return Some(self.view.nodes[id]);
            }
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
        let outcome = match self.view.instruction(node).filter(|&id| self.is_generic(id)) {
            Some(id) if self.body[id].is_phi() => Outcome::BuiltIn(Some("PHI")),
            Some(id) if !is_transparent(&self.body[id]) => {
                let rules = self.selector.rules_for(&self.body[id].opcode).iter();
                let rules = rules.filter(|rule| self.selector.conditions.allow(rule.pattern));
                match Outcome::first_match(
                    rules.map(|rule| self.try_rule(rule, id, Effort::Quick).attempt),
                ) {
                    Outcome::NoMatch => self.without_a_rule(id),
                    outcome => outcome,
                }
            }
            _ => Outcome::BuiltIn(None),
        };
        Decision { node, outcome }
    }

    fn apply(&mut self, decision: &Decision<'a>) -> Rewrite {
        let Some(id) = self.view.instruction(decision.node) else { return Rewrite::default() };
        if let Some(Ok(rule)) =
            decision.choice().and_then(|it| self.selector.by_pattern.get(&it.pattern.position()))
        {
            return self.emit(rule, id);
        }
        match decision.outcome {
            Outcome::BuiltIn(Some(opcode)) => {
                let selected =
                    isel_mir::Instruction { opcode: opcode.into(), ..self.body[id].clone() };
                self.body.replace(id, vec![selected]);
            }
            Outcome::BuiltIn(None) if is_transparent(&self.body[id]) => self.drop_hint(id),
            Outcome::Custom(_) | Outcome::LeftToUser => {
                self.leave_to_cxx(self.body[id].used().collect())
            }
            _ => {}
        }
        Rewrite::default()
    }

    fn select_case(&self, node: NodeId) -> Option<Span> {
        self.selector.hooks.selector_case(self.dag()[node].opcode.name())
    }

    fn instructions(&self) -> Vec<String> {
        let now = (0..self.body.inputs()).flat_map(|id| self.body.now(id));
        let selected = now.filter(|&id| !self.is_generic(id)).map(|id| &self.body[id]);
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
