//! Subregister indices that name no part of the register that they are applied to.

use isel_patterns::{Backend, HwMode, Kind, Node, Pattern, Register, RegisterClass};
use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::{Report, at};
use crate::codes::BAD_SUBREGISTER;

/// Whether some register of a class has a part, for each pair that has been asked about.
#[derive(Default)]
pub(super) struct Parts<'a>(FxHashMap<(Record<'a>, Record<'a>), bool>);

impl<'a> Parts<'a> {
    pub fn check(&mut self, pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
        let backend = pattern.backend();
        for node in pattern.result().walk() {
            let Kind::Instruction(instruction) = node.kind() else { continue };
            let whole = match instruction.record.name() {
                "EXTRACT_SUBREG" | "REG_SEQUENCE" => node.child(0),
                "INSERT_SUBREG" | "SUBREG_TO_REG" => Some(node),
                _ => None,
            };
            let Some(whole) = whole else { continue };
            let classes = classes_of(backend, whole, instruction.record.name() == "REG_SEQUENCE");
            // `InstrEmitter::ConstrainForSubReg` copies a value that lacks the part to the class
            // that its type is kept in.
            let is_copied = instruction.record.name() == "EXTRACT_SUBREG";
            let copies = || of_type(backend, whole, &[pattern.mode()]);
            for child in node.children() {
                let Kind::SubRegIndex(index) = child.kind() else { continue };
                if classes.is_empty()
                    || classes.iter().any(|c| self.has(backend, c, index))
                    || is_copied && copies().iter().any(|c| self.has(backend, c, index))
                {
                    continue;
                }
                let warning = self.explain(backend, &classes, index);
                report.add(pattern.record(), at(warning, pattern, child, "no such part"));
            }
        }
    }

    fn has(&mut self, backend: &Backend<'a>, class: &RegisterClass<'a>, index: Record<'a>) -> bool {
        let has = |&register: &Register<'a>| has_part(backend, register, index, 0);
        *self.0.entry((class.record, index)).or_insert_with(|| class.registers.iter().any(has))
    }

    fn explain(
        &mut self,
        backend: &Backend<'a>,
        classes: &[&RegisterClass<'a>],
        index: Record<'a>,
    ) -> Diagnostic {
        let names: Vec<&str> = classes.iter().take(3).map(|class| class.record.name()).collect();
        let message = format!("no register of `{}` has a part `{index}`", names.join("` or `"));
        let mut indices = backend.records().derived("SubRegIndex");
        indices.retain(|&other| self.has(backend, classes[0], other));
        let others: Vec<&str> = indices.iter().take(8).map(|other| other.name()).collect();
        let help = match others[..] {
            [] => format!("give the registers of `{}` `SubRegs` and `SubRegIndices`", names[0]),
            _ => format!("use a part that it has: `{}`", others.join("`, `")),
        };
        Diagnostic::warning(BAD_SUBREGISTER, message).help(help)
    }
}

/// An index may be defined as a part of a part, or as several parts side by side.
fn has_part<'a>(
    backend: &Backend<'a>,
    register: Register<'a>,
    index: Record<'a>,
    depth: u32,
) -> bool {
    // Indices that are defined in terms of each other are LLVM's to refuse.
    if depth > 3 || backend.part_of(register, index).is_some() {
        return true;
    }
    let has = |register, index| has_part(backend, register, index, depth + 1);
    match index.defs("ComposedOf").collect::<Vec<_>>()[..] {
        [outer, inner] => match backend.part_of(register, outer) {
            Some(part) => has(part, inner),
            None => has(register, outer),
        },
        _ => {
            let mut pieces = index.defs("CoveringSubRegIndices").peekable();
            pieces.peek().is_some() && pieces.all(|piece| has(register, piece))
        }
    }
}

/// The classes that the value of `node` may be in. With `is_name`, the node is a class itself.
fn classes_of<'a>(
    backend: &'a Backend<'a>,
    node: Node<'a>,
    is_name: bool,
) -> Vec<&'a RegisterClass<'a>> {
    let stated = match node.kind() {
        Kind::RegisterClass(class) if is_name => Some(class),
        Kind::Instruction(instruction) => match instruction.record.name() {
            "COPY_TO_REGCLASS" => node.child(1).and_then(Node::record),
            "REG_SEQUENCE" => node.child(0).and_then(Node::record),
            _ => instruction.operands[..instruction.outs].first().map(|out| out.record),
        },
        _ => None,
    };
    if let Some(class) = stated.and_then(|record| backend.register_class(record)) {
        return vec![class];
    }
    // A class in a pattern stands only for its types, so any class of the type will do.
    let modes: Vec<_> = backend.modes().iter().map(Some).chain([None]).collect();
    of_type(backend, node, &modes)
}

/// The classes that hold the type of `node` in one of `modes`.
fn of_type<'a>(
    backend: &'a Backend<'a>,
    node: Node<'a>,
    modes: &[Option<&HwMode<'a>>],
) -> Vec<&'a RegisterClass<'a>> {
    let Some(ty) = node.ty(0) else { return vec![] };
    let is_it = |&record: &Record<'a>| {
        modes
            .iter()
            .any(|&mode| backend.value_type(record, mode).is_some_and(|t| t.name == ty.name))
    };
    backend.register_classes().iter().filter(|class| class.types.iter().any(is_it)).collect()
}
