//! Lays a pattern's source over the DAG, and runs the steps that need no C++: those about opcodes,
//! leaves, and names that are used twice.
//!
//! ```text
//! (add GPR:$a, (shl GPR:$b, 2))      t7: i32 = add t2, t6      t6: i32 = shl t4, Constant:i32<3>
//!
//! add on t7 fits, $a on t2 fits, shl on t6 fits, $b on t4 fits, and `CheckInteger 2` fails on 3
//! ```

use isel_dag::{CondCode, Operation, Payload, Value, low_bits};
use isel_hooks::Unknown;
use isel_hooks::vectors::{is_all_ones_vector, is_all_zeros_vector};
use isel_matcher::{Action, Step, Visit, root_operations};
use isel_patterns::{Kind, SdNode};

use crate::Reason;
use crate::matching::{Match, Place};

impl<'m, 'a> Match<'m, 'a> {
    pub(crate) fn check_shape(&mut self) {
        let (source, root) = (&self.matcher.root, self.attempt.root);
        if self.lay(source, root.into(), None) && !matches!(source.part.kind(), Kind::Operator(_)) {
            self.attempt.covers.push(root);
        }
    }

    /// Lays a node of the pattern, and all below it, on `value`, and says whether it fits.
    fn lay(&mut self, visit: &'m Visit<'a>, value: Value, parent: Option<usize>) -> bool {
        let at = self.places.len();
        self.places.push(Place { part: visit.part, visit, value, parent, fits: false });
        if visit.steps.iter().all(|&step| self.passes(at, step)) {
            self.attempt.fitted += 1;
            self.places[at].fits = self.lay_operands(at);
        }
        self.places[at].fits
    }

    fn lay_operands(&mut self, at: usize) -> bool {
        let Place { part, visit, value, .. } = self.places[at];
        if self.dag.is_name_only() && !visit.operands.is_empty() {
            self.not_shown("operands", value.node);
            return false;
        }
        let operand_for = |child: &Visit<'a>| match child.steps[0].action {
            Action::MoveChild(operand) => operand,
            _ => unreachable!("a visit to an operand begins by going there"),
        };
        if let Some(last) = visit.operands.last()
            && operand_for(last) >= self.dag[value.node].operands.len()
        {
            self.fail(at, last.steps[0], Reason::TooFewOperands);
            return false;
        }
        let mut fits = true;
        // An intrinsic was matched by name, so its number is passed over.
        for child in visit.operands.iter().skip(usize::from(part.intrinsic().is_some())) {
            let operand = self.dag[value.node].operands[operand_for(child)];
            fits &= self.lay(self.to_lay(child), operand, Some(at));
            if self.is_over() {
                break;
            }
        }
        fits
    }

    /// A repeated name is compared with its first use. If that was never reached, because the shape
    /// above it is wrong or not shown, what the first use asks is asked here instead.
    fn to_lay(&self, visit: &'m Visit<'a>) -> &'m Visit<'a> {
        match visit.same_as() {
            Some(first) if self.value_under(first).is_none() => self.matcher.first_visit(visit),
            _ => visit,
        }
    }

    /// Runs a step, if it is about shape. Any other passes for now.
    fn passes(&mut self, at: usize, step: Step<'a>) -> bool {
        let value = self.places[at].value;
        let node = &self.dag[value.node];
        // `None` is the wrong kind of node, and `false` the right kind with the wrong content.
        let is_equal = match (step.action, &node.payload) {
            (Action::CheckOpcode(wanted) | Action::CheckOpcodeByMask(wanted), _) => {
                return self.has_opcode(at, step, wanted);
            }
            (
                Action::CheckAndImm(mask) | Action::CheckOrImm(mask),
                Payload::Integer { value, .. },
            ) => {
                return self.is_mask(at, step, mask, *value);
            }
            (Action::CheckSame(part), _) => {
                let first = self.value_under(part).expect("or else it is laid here in full");
                if first != value {
                    self.fail(at, step, Reason::NotSame { part, value: first });
                }
                return first == value;
            }
            (Action::CheckRoot, _) => {
                let roots = root_operations(self.pattern());
                node.opcode.operation().filter(|seen| roots.contains(seen)).map(|_| true)
            }
            (Action::CheckInteger(wanted), _) => node.integer().map(|seen| seen == wanted.into()),
            (Action::CheckCondCode(record), Payload::CondCode(seen)) => {
                Some(CondCode::named(record.name()) == Some(*seen))
            }
            (Action::CheckValueType(record), Payload::ValueType(seen)) => {
                let ty = self.selector.backend.value_type(record, self.pattern().mode());
                Some(ty.is_some_and(|ty| self.types.resolve(ty, *seen) == *seen))
            }
            (Action::CheckImmAllOnesV, _) => is_all_ones_vector(self.dag, value).then_some(true),
            (Action::CheckImmAllZerosV, _) => is_all_zeros_vector(self.dag, value).then_some(true),
            (
                Action::CheckAndImm(_)
                | Action::CheckOrImm(_)
                | Action::CheckCondCode(_)
                | Action::CheckValueType(_),
                _,
            ) => None,
            _ => Some(true),
        };
        if is_equal != Some(true) {
            self.fail(at, step, if is_equal.is_some() { Reason::Leaf } else { Reason::Opcode });
        }
        is_equal == Some(true)
    }

    fn has_opcode(&mut self, at: usize, step: Step<'a>, operator: &SdNode<'_>) -> bool {
        let id = self.places[at].value.node;
        let wanted =
            step.origin.intrinsic().map_or(operator.opcode, |it| Operation::Named(&it.name));
        let node = &self.dag[id];
        // LLVM has names for all the generic nodes that patterns use.
        if node.is_unshown() || node.opcode.is_unnamed() && operator.opcode.generic().is_none() {
            self.not_shown("opcode", id);
            return false;
        }
        let is_it = node.opcode.operation() == Some(wanted);
        match is_it {
            true => self.attempt.covers.push(id),
            false => self.fail(at, step, Reason::Opcode),
        }
        is_it
    }

    /// The combiner drops from the constant of an `and` the bits that are known to be zero
    /// already, and from that of an `or` those known to be one. The pattern must still match.
    fn is_mask(&mut self, at: usize, step: Step<'a>, mask: i64, constant: i128) -> bool {
        let width = low_bits(self.dag.type_of(self.places[at].value).bits().unwrap_or(64));
        let (wanted, seen) = (u128::from(mask as u64) & width, constant as u128 & width);
        let dropped = wanted & !seen;
        let is_harmless = if dropped == 0 || seen & !wanted != 0 {
            Some(seen == wanted)
        } else {
            let masked = self.dag[self.user(at).expect("a mask is an operand")].operands[0];
            let known = self.selector.hooks.known_bits(self.dag, masked);
            match step.action {
                Action::CheckAndImm(_) => known.are_zero(dropped),
                _ => known.are_one(dropped),
            }
        };
        match is_harmless {
            Some(true) => {}
            Some(false) => self.fail(at, step, Reason::Mask),
            None => {
                let why = "what LLVM knows of the other operand's bits was not worked out";
                self.attempt.unknowns.push(Unknown::new(
                    "computeKnownBits",
                    why,
                    step.origin.span(),
                ));
            }
        }
        is_harmless != Some(false)
    }
}
