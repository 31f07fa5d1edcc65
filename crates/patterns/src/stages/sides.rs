//! Finds the two sides of a pattern. A `Pat` writes them both. An instruction writes only a
//! source, and its result is made from `ins`.
//!
//! In LLVM, `CodeGenDAGPatterns::parseInstructionPattern`. For `SUB` with `(ins GPR:$a, GPR:$b)`:
//!
//! ```text
//! pattern  (set GPR:$d, (sub GPR:$a, GPR:$b))
//! source   (sub GPR:$a, GPR:$b)
//! result   (SUB GPR:$a, GPR:$b)
//! ```

use isel_source::{Diagnostic, near_names};
use isel_tablegen::Record;
use smallvec::SmallVec;

use super::names::Inputs;
use super::parse::{Arg, Side, implicit_removed, root};
use crate::LlvmVersion;
use crate::builder::PatternBuilder;
use crate::codes;
use crate::explain::Why;
use crate::report::Fallible;
use crate::target::{Instruction, OperandInfo, Role, required};
use crate::tree::{Head, Id, TreeNode};
use crate::types::Types;

pub(crate) struct Sides<'r> {
    pub source: Id,
    pub result: Id,
    /// The physical registers that are `set`.
    pub implicit_defs: Vec<Record<'r>>,
    /// For each output, its place among the destinations of `set`.
    pub result_order: Vec<usize>,
}

impl<'r> PatternBuilder<'_, 'r> {
    /// The sides of a `Pattern` record. `None` if it is switched off.
    pub fn sides_of_pat(&mut self) -> Fallible<Option<Sides<'r>>> {
        let source =
            root(isel_tablegen::Value::Dag(required(self.record, "PatternToMatch", Record::dag)?));
        if self.target.mentions_null_frag(source.value) {
            return Ok(None);
        }
        let source = self.parse(source, Side::Source)?;
        let mut results = required(self.record, "ResultInstrs", Record::list)?.iter().map(root);
        let Some(result) = results.next() else { return Ok(None) };
        if let Some(second) = results.next() {
            Err(Diagnostic::error(codes::SEVERAL_RESULTS, "a pattern can have only one result tree")
                .at(second.span, "LLVM cannot emit a second one")
                .help("nest one instruction in the other, or select a pseudo-instruction and expand it later"))?;
        }
        let result = self.parse(result, Side::Result)?;
        self.find_inputs(source, &mut Inputs::new())?;
        Ok(Some(Sides { source, result, implicit_defs: vec![], result_order: vec![] }))
    }

    /// The sides of an instruction's own pattern.
    pub fn sides_of_instruction(
        &mut self,
        instruction: &Instruction<'r>,
    ) -> Fallible<Option<Sides<'r>>> {
        let mut found = Statements::default();
        for tree in required(self.record, "Pattern", Record::list)?.iter() {
            self.statement(root(tree), &mut found)?;
        }
        let Statements { source: Some(source), outputs, mut inputs, implicit_defs } = found else {
            return Ok(None);
        };
        let result_order = self.match_outputs(instruction, &outputs)?;

        let mut arguments = SmallVec::<[Id; 8]>::new();
        for (index, operand) in instruction.operands.iter().enumerate().skip(outputs.len()) {
            match inputs.iter().position(|&(name, _)| name == operand.name) {
                Some(at) => arguments.push(self.as_argument(inputs.remove(at).1, operand)?),
                None if operand.has_default => {}
                None => Err(self.missing_from_pattern(instruction, index, source, &inputs))?,
            }
        }
        if let Some(&(name, id)) = inputs.first() {
            let is_output = outputs.iter().any(|&output| self.tree[output].name == Some(name));
            let help = match is_output {
                true => format!(
                    "an output is no input: add an input with a new name, and tie it to `${name}` with `Constraints`"
                ),
                false => "add it to `ins`, or match the value without a name".to_owned(),
            };
            let message = format!("`${name}` is not an input of `{}`", self.record);
            Err(self
                .error_at(id, codes::OPERAND_MISMATCH, message, "nothing in `ins` has this name")
                .help(help))?;
        }

        let node = TreeNode::new(Head::Operator(self.record.id()), None, self.record.span());
        let result = self.tree.push(
            node,
            &arguments,
            std::iter::repeat_n(Types::UNKNOWN, instruction.values),
        );
        for (cell, &at) in self.tree[result].cells().zip(&result_order) {
            self.follow(cell, self.tree[outputs[at]].cells().start, || Why::Carried)?;
        }
        Ok(Some(Sides { source, result, implicit_defs, result_order }))
    }

    /// One element of `Pattern`. Only the first is matched; the others just name operands.
    fn statement(&mut self, tree: Arg<'r>, found: &mut Statements<'r>) -> Fallible<()> {
        let dag = tree.value.as_dag();
        let role =
            dag.and_then(|dag| dag.operator().as_def()).map(|def| self.target.role(def.id()));
        let value = match (dag, role) {
            (Some(dag), Some(Role::Implicit)) if self.target.version <= LlvmVersion::V19 => {
                found.implicit_defs.extend(dag.args().filter_map(|arg| arg.value.as_def()));
                return Ok(());
            }
            (Some(_), Some(Role::Implicit)) => Err(implicit_removed(tree.span))?,
            (Some(dag), Some(Role::Set)) => {
                let mut args = dag.args().map(Arg::from);
                let value = args
                    .next_back()
                    .ok_or_else(|| bad_set("`set` needs a destination and a value".into(), tree))?;
                for destination in args {
                    self.destination(destination, found)?;
                }
                self.parse(value, Side::Source)?
            }
            _ => {
                let id = self.parse(tree, Side::Source)?;
                if self.tree[id].results() > 0 {
                    let message = format!(
                        "`{}` gives a value, and nothing says where it goes",
                        self.head_name(id)
                    );
                    Err(bad_set(message, tree)
                        .help("wrap it in `(set GPR:$rd, …)`, with an operand from `outs`"))?;
                }
                id
            }
        };
        found.source.get_or_insert(value);
        self.find_inputs(value, &mut found.inputs)
    }

    fn destination(&mut self, arg: Arg<'r>, found: &mut Statements<'r>) -> Fallible<()> {
        let written = self.parse(arg, Side::Source)?;
        let id = self.resolve(written)?;
        let node = &self.tree[id];
        match (self.role(id), node.head, node.name) {
            (Role::Register, Head::Leaf(register), _) => {
                found.implicit_defs.push(self.target.records.get(register))
            }
            (
                Role::RegisterClass | Role::RegisterOperand | Role::PointerClass | Role::ValueType,
                _,
                name,
            ) => {
                let name = name.ok_or_else(|| {
                    bad_set("this destination has no name".into(), arg)
                        .help("use the name that it has in `outs`")
                })?;
                if found.outputs.iter().any(|&other| self.tree[other].name == Some(name)) {
                    Err(bad_set(format!("`${name}` is set twice"), arg))?;
                }
                found.outputs.push(id);
            }
            _ => Err(bad_set("`set` can only set a register".into(), arg).help(
                "give its class or type too, as in `GPR:$rd`; the value to compute comes last",
            ))?,
        }
        Ok(())
    }

    /// Checks that the destinations are the instruction's first operands, in any order.
    fn match_outputs(&self, instruction: &Instruction<'r>, outputs: &[Id]) -> Fallible<Vec<usize>> {
        let record = self.record;
        let first = &instruction.operands[..outputs.len().min(instruction.operands.len())];
        let outs = &instruction.operands[..instruction.outs];
        let mut order = vec![0; first.len()];
        for (at, &id) in outputs.iter().enumerate() {
            let name = self.tree[id].name.expect("`destination` refuses an output with no name");
            let Some(index) = first.iter().position(|operand| operand.name == name) else {
                let error = |message| self.error_at(id, codes::BAD_SET, message, "set here");
                return Err(match instruction
                    .operands
                    .iter()
                    .position(|operand| operand.name == name)
                {
                    Some(index) if index < outs.len() => {
                        let unset = first.iter().find(|out| {
                            outputs.iter().all(|&id| self.tree[id].name != Some(out.name))
                        });
                        error(format!("`${name}` is set, but an output before it is not"))
                            .also(unset.unwrap_or(&outs[0]).span, "never set")
                            .help("put the outputs that the pattern sets first in `outs`")
                    }
                    Some(index) => self.input_is_set(id, &instruction.operands[index]),
                    None => {
                        let error = error(format!("`{record}` has no output `${name}`"));
                        match near_names(name, outs.iter().map(|out| out.name)).first() {
                            Some(near) => error.help(format!("did you mean `${near}`?")),
                            None if outs.len() == 1 => error.help(format!(
                                "its output is `${}`: use one name in both places",
                                outs[0].name
                            )),
                            None => error
                                .help(format!("add `{}:${name}` to `outs`", self.head_name(id))),
                        }
                    }
                }
                .into());
            };
            self.check_class(id, &first[index], codes::BAD_SET)?;
            order[index] = at;
        }
        // LLVM takes the first operands for the outputs, and has no room for one from `ins`.
        match first.get(outs.len().max(instruction.values)) {
            Some(input) => {
                Err(self.input_is_set(outputs[order[outs.len().max(instruction.values)]], input))?
            }
            None => Ok(order),
        }
    }

    fn input_is_set(&self, id: Id, input: &OperandInfo<'r>) -> Diagnostic {
        let (name, class) = (input.name, input.record);
        let message = format!("`${name}` is set, but it is an input of `{}`", self.record);
        self.error_at(id, codes::BAD_SET, message, "set here")
            .also(input.span, "this is in `ins`, not `outs`")
            .help(format!(
                "add an output with a new name, `(outs {class}:$result)`, set that, and tie the two \
                 with `let Constraints = \"$result = ${name}\"`"
            ))
    }

    /// A leaf must name the very class that the operand list names, or else be a type.
    fn check_class(&self, id: Id, operand: &OperandInfo<'r>, code: &'static str) -> Fallible<()> {
        let Head::Leaf(record) = self.tree[id].head else { return Ok(()) };
        if record == operand.record.id()
            || matches!(self.role(id), Role::ValueType | Role::Complex(_))
        {
            return Ok(());
        }
        let (name, class, here) = (operand.name, operand.record, self.head_name(id));
        let message =
            format!("`${name}` is `{here}` in the pattern, but `{class}` in the operand list");
        Err(self
            .error_at(id, code, message, "")
            .also(operand.span, "declared here")
            .help("name the same in both places")
            .into())
    }

    /// The node of the result for an input that the source matched.
    fn as_argument(&mut self, input: Id, operand: &OperandInfo<'r>) -> Fallible<Id> {
        self.check_class(input, operand, codes::OPERAND_MISMATCH)?;
        let id = self.copy(input);
        if !self.tree[id].predicates().is_empty() {
            self.tree[id].marks_mut().predicates.clear();
        }
        Ok(self.promote(id))
    }

    fn missing_from_pattern(
        &self,
        instruction: &Instruction<'r>,
        index: usize,
        source: Id,
        spare: &Inputs<'r>,
    ) -> Diagnostic {
        let OperandInfo { name, span, .. } = instruction.operands[index];
        let is_output = index < instruction.outs;
        let verb = if is_output { "set" } else { "use" };
        let message = format!("the pattern of `{}` does not {verb} `${name}`", self.record);
        let error = Diagnostic::error(codes::OPERAND_MISMATCH, message).at(span, "declared here");
        let is_stray = |&&(name, _): &&(&str, Id)| {
            instruction.operands.iter().all(|operand| operand.name != name)
        };
        match spare.iter().find(is_stray) {
            Some(&(stray, id)) if !is_output => error
                .also(self.tree[id].written_span(), "and this is not in `ins`")
                .help(format!("if `${stray}` and `${name}` are the same, give them one name")),
            _ => error.also(self.tree[source].span, format!("no `${name}` here")).help(
                "every operand must be in the pattern, or have a default; otherwise leave the pattern empty and write a `Pat`",
            ),
        }
    }
}

/// What the trees of an instruction's `Pattern` say.
#[derive(Default)]
struct Statements<'r> {
    source: Option<Id>,
    outputs: SmallVec<[Id; 2]>,
    inputs: Inputs<'r>,
    implicit_defs: Vec<Record<'r>>,
}

fn bad_set(message: String, place: Arg<'_>) -> Diagnostic {
    Diagnostic::error(codes::BAD_SET, message).at(place.span, "")
}
