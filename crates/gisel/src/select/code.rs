//! The tests of a rule that are written in C++.

use isel_dag::{Float, Isd, NewNode, Payload, Type};
use isel_hooks::{Answer, Unknown};
use isel_mir::Operand;
use isel_select::Reason;
use isel_tablegen::Record;

use super::matcher::{At, Match};
use crate::rule::{InstructionPredicate, OperandPredicate};

impl<'a> Match<'_, 'a> {
    pub fn check_code(&mut self) {
        let (hooks, body) = (self.run.selector.hooks, &self.run.body);
        for (insn_matcher, id) in self.insn_matchers.clone().into_iter().rev() {
            let at = At { part: insn_matcher.part, instruction: id, operand: None };
            for test in &insn_matcher.tests {
                let (fragment, answer) = match test {
                    _ if self.is_over() => return,
                    InstructionPredicate::Immediate(fragment) => {
                        (*fragment, self.immediate(*fragment, body[id].operands.last()))
                    }
                    InstructionPredicate::Code(predicate) => {
                        let place = |part| {
                            self.op_matchers
                                .iter()
                                .find(|(op_matcher, _)| op_matcher.part == part)
                                .map(|it| it.1)
                        };
                        let operands: Vec<_> =
                            predicate.operands().into_iter().filter_map(place).collect();
                        (
                            predicate.fragment(),
                            hooks.accepts_instruction(predicate.fragment(), body, id, &operands),
                        )
                    }
                    _ => continue,
                };
                self.note(at, answer, |evidence| Reason::Predicate(fragment, evidence));
            }
        }
        for (op_matcher, place) in self.op_matchers.clone() {
            let at = At {
                part: op_matcher.part,
                instruction: place.instruction,
                operand: Some(place.operand),
            };
            for test in &op_matcher.tests {
                let (fragment, answer) = match *test {
                    _ if self.is_over() => return,
                    OperandPredicate::ImmediateCode(fragment) => {
                        (fragment, self.immediate(fragment, Some(&body[place])))
                    }
                    OperandPredicate::LeafCode(fragment) => {
                        (fragment, hooks.accepts_operand(fragment, body, place))
                    }
                    OperandPredicate::Complex(matcher) => {
                        let outputs = self.note(
                            at,
                            hooks.match_operand(matcher, body, place),
                            Reason::Complex,
                        );
                        self.outputs.extend(
                            op_matcher.name.as_deref().zip(outputs.filter(|it| !it.is_empty())),
                        );
                        continue;
                    }
                    _ => continue,
                };
                self.note(at, answer, |evidence| Reason::Predicate(fragment, evidence));
            }
        }
    }

    /// An `ImmLeaf` is the same C++ for both selectors, so it is shown the constant as a DAG node.
    fn immediate(&self, fragment: Record<'a>, operand: Option<&Operand>) -> Answer {
        let node = match operand {
            Some(Operand::Constant { bits, value }) => {
                Some(NewNode::constant(*value, Type::integer(*bits)))
            }
            Some(Operand::Immediate(value)) => Some(NewNode::constant((*value).into(), Type::I64)),
            Some(Operand::Other(text)) => float(text),
            _ => None,
        };
        let Some(node) = node else {
            return Answer::Unknown(Unknown::new(
                fragment.name(),
                "the constant cannot be read",
                fragment.span(),
            ));
        };
        let mut constants = self.run.constants.borrow_mut();
        let value = constants.add(node).into();
        self.run.selector.hooks.predicate(fragment, &constants, value, &[])
    }
}

/// Reads `float 1.5`, `double 0x3FF8000000000000` or `half 0xH3E00`.
fn float(text: &str) -> Option<NewNode> {
    let (ty, digits) = text.split_once(' ')?;
    let ty = Type::float(
        [("half", 16), ("float", 32), ("double", 64)].into_iter().find(|it| it.0 == ty)?.1,
    );
    let value = match (digits.strip_prefix("0xH"), digits.strip_prefix("0x")) {
        (Some(bits), _) => Float::from_bits(ty, u128::from_str_radix(bits, 16).ok()?),
        (_, Some(bits)) => Float::new(ty, f64::from_bits(u64::from_str_radix(bits, 16).ok()?)),
        _ => Float::new(ty, digits.parse().ok()?),
    };
    Some(NewNode::leaf(Isd::ConstantFP, ty, Payload::Float(value)))
}
