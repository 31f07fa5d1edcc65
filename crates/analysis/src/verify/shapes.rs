//! Learns what a `ComplexPattern` does by running its C++ on the shapes that addresses and
//! operands usually have: `x`, `(add x, 8)`, `(and x, 31)` and so on.

use std::rc::Rc;

use isel_dag::{CondCode, Dag, Flags, Isd, NewNode, NodeId, Payload, Register, Type, Value};
use isel_hooks::{Answer, Hooks, Site};
use isel_meaning::{Access, samples};
use isel_patterns::ComplexPattern;

use super::graph::{BEST_ALIGNMENT, memory, register};
use crate::probe::use_whole;

/// One value that it matches, and the operands that it makes of that.
pub(super) struct Match {
    pub dag: Dag,
    pub value: Value,
    pub outputs: Vec<Value>,
    /// The nodes for `x` and `y`.
    pub registers: [NodeId; 2],
    /// Such as `(add x, 8)`.
    pub text: String,
}

impl Match {
    /// The physical registers among its outputs, as their records are named.
    pub fn physical_registers(&self) -> impl Iterator<Item = String> {
        let outputs = self.outputs.iter().map(|output| &self.dag[output.node]);
        let read =
            outputs.flat_map(|it| it.operands.iter().map(|it| &self.dag[it.node]).chain([it]));
        read.filter_map(|node| match &node.payload {
            Payload::Register(Register::Physical(name)) => Some(name.to_uppercase()),
            _ => None,
        })
    }
}

#[derive(Clone)]
enum Shape {
    Register(usize),
    Slot,
    /// The constant that is being tried.
    Constant,
    Fixed(i128),
    Code(&'static str),
    Type(u32),
    Node(Isd, Vec<Shape>),
}

/// Each shape, and whether its constant is an offset or a mask, as opposed to a small count.
fn shapes(width: u32) -> Vec<(Shape, bool)> {
    use Isd::*;
    let (x, y, c) = (|| Shape::Register(0), || Shape::Register(1), || Shape::Constant);
    let node = |opcode, a, b| Shape::Node(opcode, vec![a, b]);
    let mut all =
        vec![(x(), false), (Shape::Slot, false), (c(), true), (node(ADD, x(), y()), false)];
    all.extend([ADD, AND, OR].map(|opcode| (node(opcode, x(), c()), true)));
    all.extend([SHL, SRL, SRA, ROTR, XOR].map(|opcode| (node(opcode, x(), c()), false)));
    all.extend(
        [node(SUB, c(), x()), node(ADD, Shape::Slot, c()), node(OR, Shape::Slot, c())]
            .map(|it| (it, false)),
    );
    all.push((node(ADD, x(), node(SHL, y(), c())), false));
    all.push((node(ADD, node(ADD, x(), y()), c()), false));
    all.push((node(ADD, node(ADD, x(), c()), c()), true));
    all.push((node(SUB, x(), c()), true));
    for (shift, by) in [(SHL, 1), (SHL, 5), (SRL, 1), (SRL, 5)] {
        all.push((node(AND, node(shift, x(), Shape::Fixed(by)), c()), true));
    }
    for from in [8, 16, 32].into_iter().filter(|&from| from < width) {
        all.push((node(SIGN_EXTEND_INREG, x(), Shape::Type(from)), false));
    }
    for code in ["SETEQ", "SETNE"] {
        all.extend(
            [y(), c()].map(|it| (Shape::Node(SETCC, vec![x(), it, Shape::Code(code)]), true)),
        );
    }
    all
}

/// The small counts, and the ends of the ranges and the masks that fields of the usual sizes have.
fn constants(width: u32, is_wide: bool) -> Vec<i128> {
    let mut all = vec![1, 2, 3, 4, 8, 16, 31, 32, 63, 64, 0, -1];
    if is_wide {
        for bits in [3, 4, 5, 7, 8, 9, 10, 11, 12, 15, 16, 20, 31, 32] {
            all.extend([(1 << bits) - 1, 1 << bits, -1 << bits, (-1 << bits) - 1]);
        }
        all.extend([
            -2,
            -4,
            -8,
            12,
            0xffff_fffe,
            0xffff_fffc,
            0xffff_fff8,
            0x1_ffff_fffe,
            0x1234_5678,
        ]);
    }
    all.retain(|&value| samples::wrap(value, width) == value || value == (1 << width) - 1);
    all
}

impl Shape {
    fn has_constant(&self) -> bool {
        match self {
            Shape::Node(_, operands) => operands.iter().any(Shape::has_constant),
            other => matches!(other, Shape::Constant),
        }
    }

    fn build(&self, dag: &mut Dag, ty: Type, constant: i128) -> (Value, String) {
        let (new, text) = match *self {
            Shape::Register(index) => {
                return (register(dag, index as u32 + 1, ty), ["x", "y"][index].into());
            }
            Shape::Slot => {
                (NewNode::leaf(Isd::FrameIndex, ty, Payload::FrameIndex(0)), "frameindex".into())
            }
            Shape::Constant => (NewNode::constant(ty.wrap(constant), ty), constant.to_string()),
            Shape::Fixed(value) => (NewNode::constant(value, ty), value.to_string()),
            Shape::Code(name) => {
                (NewNode::cond_code(CondCode::named(name).expect("it is one")), name.into())
            }
            Shape::Type(bits) => (NewNode::value_type(Type::integer(bits)), format!("i{bits}")),
            Shape::Node(opcode, ref operands) => {
                let (operands, texts): (Vec<_>, Vec<_>) =
                    operands.iter().map(|it| it.build(dag, ty, constant)).unzip();
                // LLVM marks an `or` so when it makes one of an `add`.
                let is_sum = opcode == Isd::OR && dag[operands[0].node].is(Isd::FrameIndex);
                let flags = Flags::named("disjoint").filter(|_| is_sum).unwrap_or(Flags::NONE);
                let text = format!(
                    "({} {})",
                    opcode.tablegen_name().unwrap_or_default(),
                    texts.join(", ")
                );
                (NewNode::new(opcode, &[ty], &operands).with_flags(flags), text)
            }
        };
        (dag.add(new).into(), text)
    }
}

/// What `complex` matches among integers of type `ty`. An address has a load for its user.
pub(super) fn matches(
    hooks: &dyn Hooks,
    complex: &ComplexPattern<'_>,
    ty: Type,
    is_address: bool,
) -> Rc<[Match]> {
    let width = ty.bits().expect("it is an integer");
    let mut all = Vec::new();
    for (shape, is_wide) in shapes(width.min(64)) {
        let mut constants =
            if shape.has_constant() { constants(width.min(64), is_wide) } else { vec![0] };
        if matches!(&shape, Shape::Node(Isd::AND, it) if matches!(it[0], Shape::Register(_))) {
            // C++ that drops a mask must look at each of the bits that a shift's amount has.
            constants.extend(
                (0..6).map(|bit| 63 & !(1 << bit)).filter(|&it| it < 1 << (width.min(64) - 1)),
            );
        }
        let mut found: Vec<_> = constants
            .into_iter()
            .filter_map(|it| run(hooks, complex, &shape, it, ty, is_address))
            .collect();
        // That it passes a value on whole is learnt from `x`, and once more from a sum.
        let mut allowed = usize::from(matches!(
            shape,
            Shape::Register(_) | Shape::Slot | Shape::Node(Isd::ADD, _)
        ));
        found.retain(|it| !it.outputs.contains(&it.value) || std::mem::take(&mut allowed) > 0);
        all.extend(found);
    }
    all.into()
}

fn run(
    hooks: &dyn Hooks,
    complex: &ComplexPattern<'_>,
    shape: &Shape,
    constant: i128,
    ty: Type,
    is_address: bool,
) -> Option<Match> {
    let mut dag = Dag::new("");
    let (value, text) = shape.build(&mut dag, ty, constant);
    let mut user = value;
    if is_address {
        let operands =
            [dag.entry_token().into(), value, dag.add(NewNode::new(Isd::UNDEF, &[ty], &[])).into()];
        let load = NewNode::new(Isd::LOAD, &[ty, Type::CHAIN], &operands);
        user = dag
            .add(load.with_payload(memory(Isd::LOAD, (Access::plain(ty), BEST_ALIGNMENT), ty)))
            .into();
    }
    let root = use_whole(&mut dag, user).node;
    let parent = if is_address { user.node } else { root };
    hooks.begin_block();
    let Answer::Yes(outputs) =
        hooks.complex(complex.record, &mut dag, Site::new(parent, Some(parent), value))
    else {
        return None;
    };
    let registers = [1, 2].map(|number| register(&mut dag, number, ty).node);
    let is_whole = outputs.len() == complex.operands && !dag.is_deleted(value.node);
    // Then it has taken its type from a subtarget that the pattern is not for.
    let is_foreign = |&it: &Value| dag[it.node].is(Isd::TargetFrameIndex) && dag.type_of(it) != ty;
    (is_whole && !outputs.iter().any(is_foreign)).then_some(Match {
        dag,
        value,
        outputs,
        registers,
        text,
    })
}
