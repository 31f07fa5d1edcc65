//! Lays a pattern's source over the DAG, and checks what can be seen without any C++: opcodes,
//! leaves, and names that are used twice.

use isel_cxx::{Unknown, is_all_ones_vector, is_all_zeros_vector};
use isel_dag::{CondCode, Payload, Value};
use isel_patterns::{Kind, Node, SdNode};

use crate::matcher::{Match, Place};
use crate::{Reason, index, root_opcodes};

impl<'a> Match<'_, 'a> {
    pub(crate) fn check_shape(&mut self) {
        let (source, root) = (self.pattern().source(), self.attempt.root);
        self.lay(source, root.into(), None);
        // A leaf would match anything, but as a root it is tried only on certain opcodes.
        if !matches!(source.kind(), Kind::Operator(_)) && self.places[0].fits {
            let opcodes = root_opcodes(self.pattern());
            if !opcodes.is_empty() && !opcodes.contains(&index::key(&self.dag[root])) {
                self.fail(0, Reason::Opcode);
                self.places[0].fits = false;
            }
            self.attempt.covers.push(root);
        }
    }

    // ANCHOR: lay
    /// Lays `part` and all below it on `value`, and says whether it fits.
    fn lay(&mut self, part: Node<'a>, value: Value, parent: Option<usize>) -> bool {
        let earlier = self.places.iter().find(|place| same_name(place.part, part)).copied();
        let at = self.places.len();
        self.places.push(Place { part, value, parent, fits: false, is_repeat: earlier.is_some() });

        let fits = match (earlier, part.kind()) {
            (Some(Place { part, value: first, .. }), _) => {
                self.require(at, first == value, Reason::NotSame { part, value: first })
            }
            (None, Kind::Operator(operator)) => self.lay_operator(at, operator),
            (None, leaf) => self.lay_leaf(at, leaf),
        };
        self.places[at].fits = fits;
        fits
    }

    fn lay_operator(&mut self, at: usize, operator: &SdNode<'_>) -> bool {
        let Place { part, value, .. } = self.places[at];
        // LLVM has names for the generic nodes that patterns use.
        let may_be_it = self.dag[value.node].is_unnamed() && !operator.opcode.starts_with("ISD::");
        if self.dag[value.node].is_unshown() || may_be_it {
            self.not_shown("opcode", value.node);
            return false;
        }
        let opcode = part.intrinsic().map_or(operator.opcode, |intrinsic| &intrinsic.name);
        let node = &self.dag[value.node];
        let is_opcode = !node.opcode.is_machine() && index::key(node) == opcode;
        if self.require(at, is_opcode, Reason::Opcode) {
            self.attempt.covers.push(value.node);
            self.lay_operands(at)
        } else {
            false
        }
    }
    // ANCHOR_END: lay

    // ANCHOR: operands
    fn lay_operands(&mut self, at: usize) -> bool {
        let Place { part, value, .. } = self.places[at];
        if self.dag.is_name_only() {
            self.not_shown("operands", value.node);
            return false;
        }
        // The chain is operand 0, and patterns do not write it.
        let first = usize::from(part.properties().has_chain);
        if self.dag[value.node].operands.len() < first + part.children().len() {
            return self.require(at, false, Reason::TooFewOperands);
        }
        // An intrinsic was matched by name: its number differs from one LLVM to the next.
        let children = part.children().enumerate().skip(usize::from(part.intrinsic().is_some()));
        let mut fits = true;
        for (number, child) in children {
            let operand = self.dag[value.node].operands[first + number];
            fits &= match mask(part).filter(|_| number == 1) {
                Some(mask) => self.lay_mask(at, child, operand, mask),
                None => self.lay(child, operand, Some(at)),
            };
            if self.is_over() {
                break;
            }
        }
        fits
    }
    // ANCHOR_END: operands

    fn lay_leaf(&mut self, at: usize, leaf: Kind<'a>) -> bool {
        let Place { part, value, .. } = self.places[at];
        let node = &self.dag[value.node];
        // `None` is the wrong kind of node, and `false` the right kind with the wrong content.
        let is_equal = match (leaf, &node.payload) {
            (Kind::ValueType(_), _) if part.name().is_some() => Some(true),
            (Kind::ValueType(record), Payload::ValueType(seen)) => {
                let ty = self.selector.backend.value_type(record, self.pattern().mode());
                Some(ty.is_some_and(|ty| self.types.resolve(ty, *seen) == *seen))
            }
            (Kind::CondCode(record), Payload::CondCode(seen)) => {
                Some(CondCode::named(record.name()) == Some(*seen))
            }
            (Kind::ValueType(_) | Kind::CondCode(_), _) => None,
            (Kind::Int(wanted), _) => node.integer().map(|seen| seen == wanted.into()),
            (Kind::AllOnes, _) => is_all_ones_vector(self.dag, value).then_some(true),
            (Kind::AllZeros, _) => is_all_zeros_vector(self.dag, value).then_some(true),
            // A register class does not ask for a register. It only gives the value a type.
            _ => Some(true),
        };
        let reason = if is_equal.is_some() { Reason::Leaf } else { Reason::Opcode };
        self.require(at, is_equal == Some(true), reason)
    }

    // ANCHOR: mask
    /// The combiner drops from the constant of an `and` the bits that are known to be zero
    /// already, and from that of an `or` those known to be one. The pattern must still match.
    fn lay_mask(&mut self, parent: usize, part: Node<'a>, value: Value, mask: i64) -> bool {
        let at = self.places.len();
        self.places.push(Place { part, value, parent: Some(parent), fits: true, is_repeat: true });
        let Some(constant) = self.dag[value.node].integer() else {
            return self.require(at, false, Reason::Opcode);
        };
        let operation = &self.dag[self.places[parent].value.node];
        let width = self.dag.type_of(value).bits().unwrap_or(64).clamp(1, 128);
        let bits = |number: u128| number & (u128::MAX >> (128 - width));
        let (wanted, seen) = (bits((mask as u64).into()), bits(constant as u128));
        if seen == wanted || seen & !wanted != 0 {
            return self.require(at, seen == wanted, Reason::Mask);
        }
        let known = self.selector.hooks.known_bits(self.dag, operation.operands[0]);
        let dropped = wanted & !seen;
        let is_harmless =
            if operation.is("ISD::AND") { known.are_zero(dropped) } else { known.are_one(dropped) };
        if is_harmless.is_none() {
            let why = "what LLVM knows of the other operand's bits was not worked out";
            self.attempt.unknowns.push(Unknown::new("computeKnownBits", why, part.span()));
        }
        self.require(at, is_harmless != Some(false), Reason::Mask)
    }
    // ANCHOR_END: mask

    fn require(&mut self, at: usize, holds: bool, reason: Reason<'a>) -> bool {
        match holds {
            true => self.attempt.fitted += 1,
            false => self.fail(at, reason),
        }
        holds
    }
}

/// Whether two parts must lie on the same value. A `ComplexPattern` that is written as an operator
/// is known by the names of its outputs.
fn same_name(first: Node<'_>, second: Node<'_>) -> bool {
    let names =
        |part: Node<'_>| part.children().map(|it| it.name().map(str::to_owned)).collect::<Vec<_>>();
    match (first.name(), second.name(), second.kind()) {
        (Some(first), Some(second), _) => first == second,
        (None, None, Kind::Complex(_)) => {
            first.record() == second.record() && names(first) == names(second)
        }
        _ => false,
    }
}

/// The literal of `(and x, 255)` or `(or x, 255)`, if LLVM would let a narrower constant match it.
fn mask(part: Node<'_>) -> Option<i64> {
    let literal = part.child(1)?;
    let Kind::Int(mask) = literal.kind() else { return None };
    let is_plain = part.predicates().len() + literal.predicates().len() == 0;
    let is_logical = matches!(part.record()?.name(), "and" | "or");
    (is_logical && is_plain && !(mask as u32).is_power_of_two()).then_some(mask)
}
