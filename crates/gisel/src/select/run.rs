//! The selection of one function, from its last instruction to its first.
//!
//! The trace and the explanations speak of the nodes of a DAG, so each instruction is given one.
//! That graph is only a set of names: it is the MIR that gets rewritten.

use std::cell::RefCell;

use isel_dag::{Dag, NewNode, NodeId, Opcode, Payload, Type, Value};
use isel_mir::{Body, Function, Id, Operand};
use isel_patterns::Pattern;
use isel_select::{Attempt, Decision, Effort, Failure, Outcome, Reason, Rewrite, Walk};

use super::emit::Emitter;
use super::matcher::{Match, TWINS};
use super::prepare::{self, Checked, Home};
use super::{Selector, access};
use crate::Rule;

/// One function in the middle of selection. It is driven through [`Walk`].
pub struct Run<'s, 'a> {
    pub(super) selector: &'s Selector<'a>,
    pub(super) body: Body,
    /// For each virtual register.
    pub(super) homes: Vec<Home<'a>>,
    /// The constants that `ImmLeaf`s have been asked about.
    pub(super) constants: RefCell<Dag>,
    view: View,
    /// The instructions that have not had their turn.
    waiting: Vec<Id>,
    /// Whether each register is read by something that C++ selects, and by nothing else so far.
    left_to_cxx: Vec<usize>,
    /// Whether the text goes on to use its results. A few typed lines need not.
    is_whole: Vec<bool>,
}

/// The nodes that stand for the input's instructions, and for its registers.
struct View {
    dag: Dag,
    nodes: Vec<NodeId>,
    values: Vec<Value>,
    /// By [`NodeId::index`]: the instruction, if it is one, and what to call each result.
    origins: Vec<(Option<Id>, Vec<String>)>,
}

impl View {
    fn new(body: &Body) -> View {
        let registers = &body.heading().registers;
        let mut dag = Dag::new(body.heading().name.clone());
        let (mut nodes, mut origins) = (Vec::new(), Vec::new());
        let mut values = vec![None; registers.len()];
        let mut add =
            |opcode: &str, id, results: Vec<usize>, operands: &[Value], span, unnamed: String| {
                let ty =
                    |&at: &usize| registers[at].ty.map_or(Type::UNTYPED, |ty| ty.as_integers(64));
                let types: Vec<_> = results.iter().map(ty).chain([Type::CHAIN]).collect();
                // Equal instructions are still two, so each is given a text of its own.
                let text = Payload::Text(origins.len().to_string().into());
                let new = NewNode::new(Opcode::printed_as(opcode, opcode), &types, operands);
                let names = results.iter().map(|&at| format!("%{}", registers[at].name));
                origins.push((id, names.chain([unnamed]).collect()));
                dag.add(new.with_payload(text).with_span(span))
            };
        for (at, register) in
            registers.iter().enumerate().filter(|(at, _)| body.definition(*at).is_none())
        {
            values[at] =
                Some(add("input", None, vec![at], &[], register.span, String::new()).into());
        }
        let mut counts = rustc_hash::FxHashMap::<&str, usize>::default();
        for id in 0..body.inputs() {
            let instruction = &body[id];
            let operands: Vec<Value> = instruction.used().filter_map(|at| values[at]).collect();
            let count = counts.entry(&instruction.opcode).or_default();
            *count += 1;
            let unnamed = format!("{}.{count}", instruction.opcode);
            let results = instruction.defined().collect();
            let node =
                add(&instruction.opcode, Some(id), results, &operands, instruction.span, unnamed);
            instruction
                .defined()
                .zip(0..)
                .for_each(|(at, result)| values[at] = Some(node.value(result)));
            nodes.push(node);
        }
        View { dag, nodes, values: values.into_iter().flatten().collect(), origins }
    }
}

impl<'s, 'a> Run<'s, 'a> {
    pub(super) fn new(selector: &'s Selector<'a>, mut function: Function) -> Checked<Self> {
        prepare::check_generic(&mut function, selector.rules)?;
        let homes = prepare::homes(&function, selector.rules)?;
        selector.hooks.begin_block();
        let body = Body::new(function);
        let is_whole = (0..homes.len()).map(|register| body.use_count(register) > 0).collect();
        let (view, waiting, left_to_cxx) = (View::new(&body), body.order(), vec![0; homes.len()]);
        let constants = RefCell::new(Dag::new(""));
        Ok(Run { selector, body, homes, constants, view, waiting, left_to_cxx, is_whole })
    }

    /// The function as it is now.
    pub fn function(&self) -> Function {
        let mut function = self.body.to_function();
        let is_generic: Vec<bool> =
            (0..self.homes.len()).map(|it| self.has_generic_definition(it)).collect();
        for ((register, home), is_generic) in
            function.registers.iter_mut().zip(&self.homes).zip(is_generic)
        {
            if let Some(class) = home.class {
                register.home = Some(class.name().to_lowercase());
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

    /// An instruction that selection made stands for the register that it writes.
    pub(super) fn node(&self, id: Id) -> NodeId {
        let made =
            || self.body[id].defined().find_map(|it| self.view.values.get(it)).map(|it| it.node);
        self.view.nodes.get(id).copied().or_else(made).unwrap_or(self.view.nodes[0])
    }

    pub(super) fn value(&self, register: usize) -> Value {
        self.view.values.get(register).copied().unwrap_or(self.view.nodes[0].into())
    }

    fn instruction(&self, node: NodeId) -> Option<Id> {
        self.view.origins[node.index()].0
    }

    /// Whether its users have all absorbed it. LLVM also drops what never had a user, but in a few
    /// typed lines that is the very instruction to select.
    fn is_absorbed(&self, id: Id) -> bool {
        let instruction = &self.body[id];
        let results = &instruction.operands[..instruction.results];
        let is_unused =
            |it: &Operand| it.virtual_register().is_some_and(|it| self.body.use_count(it) == 0);
        results.iter().all(is_unused)
            && instruction.defined().any(|register| self.is_whole[register])
            && access::is_removable(self.selector.rules.backend, &self.body, id)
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
        self.left_to_cxx.resize(self.homes.len(), 0);
        registers.into_iter().for_each(|register| self.left_to_cxx[register] += 1);
    }

    fn emit(&mut self, rule: &'a Rule<'a>, id: Id) -> Rewrite {
        let Match { shapes, slots, outputs, .. } = self.try_rule(rule, id, Effort::Quick);
        let (selector, body, homes) = (self.selector, &mut self.body, &mut self.homes);
        let mut emitter = Emitter {
            selector,
            body,
            homes,
            shapes,
            slots,
            outputs,
            built: vec![],
            unknowns: vec![],
        };
        let mut rewrite = Rewrite::default();
        if let Err(name) = emitter.emit(&rule.build) {
            rewrite.refusal = Some(format!("the rule has nothing to put for `${name}`"));
            return rewrite;
        }
        let built = emitter.built;
        rewrite.unknown_operands = emitter.unknowns;
        let is_marked = |it: &&Operand| matches!(it, Operand::Register { flags, .. } if flags.iter().any(|it| it.starts_with(isel_select::PLACEHOLDER)));
        let marked = built.iter().flat_map(|it| &it.operands).filter(is_marked);
        self.leave_to_cxx(marked.filter_map(Operand::virtual_register).collect());
        self.body.replace(id, built);
        rewrite
    }

    /// A hint hands its operand on, and leaves no instruction.
    fn drop_hint(&mut self, id: Id) {
        let registers: Vec<_> =
            self.body[id].operands.iter().map(Operand::virtual_register).collect();
        if let [Some(result), Some(source), ..] = registers[..] {
            self.body.replace(id, vec![]);
            self.body.rename(result, source);
            self.is_whole[source] &= self.is_whole[result];
            self.left_to_cxx[source] += self.left_to_cxx[result];
            self.homes[source].class = self.homes[result].class.or(self.homes[source].class);
        }
    }
}

fn is_transparent(instruction: &isel_mir::Instruction) -> bool {
    instruction.is_hint() || instruction.opcode == "G_CONSTANT_FOLD_BARRIER"
}

impl<'a> Walk<'a> for Run<'_, 'a> {
    fn dag(&self) -> &Dag {
        &self.view.dag
    }

    // ANCHOR: next
    fn next_node(&mut self) -> Option<NodeId> {
        while let Some(id) = self.waiting.pop() {
            if self.is_absorbed(id) {
                self.body.replace(id, vec![]);
            } else if self.is_generic(id) {
                return Some(self.node(id));
            }
        }
        None
    }
    // ANCHOR_END: next

    fn candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        self.selector.rules_for(self.dag()[node].opcode.name()).iter().map(Rule::pattern).collect()
    }

    fn near_candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        let (rules, opcode) = (self.selector.rules, self.dag()[node].opcode.name());
        let twins = TWINS.iter().filter_map(|&(a, b)| (opcode == b).then_some(a));
        let imported = twins.flat_map(|twin| self.selector.rules_for(twin)).map(Rule::pattern);
        let skipped = rules.skips().iter().map(|skip| skip.pattern());
        skipped.filter(|it| rules.opcode_of(it.source()) == Some(opcode)).chain(imported).collect()
    }

    fn attempt(&mut self, pattern: Pattern<'a>, node: NodeId, effort: Effort) -> Attempt<'a> {
        let (reason, advice) =
            match (self.selector.by_pattern.get(&pattern.position()), self.instruction(node)) {
                (Some(Ok(rule)), Some(id)) => return self.try_rule(rule, id, effort).attempt,
                (Some(Err(skip)), _) => skip.words(),
                _ => ("it is not among the patterns that it reads".into(), String::new()),
            };
        let mut attempt = Attempt::new(pattern, node);
        let reason = Reason::NotImported { reason, advice };
        attempt.failures.push(Failure {
            part: pattern.source(),
            value: node.into(),
            user: None,
            reason,
        });
        attempt
    }

    fn decide(&mut self, node: NodeId) -> Decision<'a> {
        let outcome = match self.instruction(node).filter(|&id| self.is_generic(id)) {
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
        let Some(id) = self.instruction(decision.node) else { return Rewrite::default() };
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

    fn text(&self) -> String {
        self.function().to_string()
    }

    fn line(&self, node: NodeId) -> String {
        let Some(id) = self.instruction(node) else { return self.name(node.into()) };
        self.body.heading().instruction_text(&self.body[id])
    }

    fn name(&self, value: Value) -> String {
        let names = &self.view.origins[value.node.index()].1;
        names[(value.result as usize).min(names.len() - 1)].clone()
    }
}
