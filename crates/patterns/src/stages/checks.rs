//! What LLVM finds out only when it writes the matcher table, often by crashing.

use smallvec::SmallVec;

use crate::builder::PatternBuilder;
use crate::codes;
use crate::report::{Fallible, Stop};
use crate::target::Role;
use crate::tree::{Head, Id};

impl<'r> PatternBuilder<'_, 'r> {
    /// Checks that the matcher has an instruction for each node of a source.
    pub fn check_source(&self, root: Id) -> Fallible<()> {
        if let Some(complex) =
            self.target.complex_of(&self.tree[root]).filter(|complex| complex.roots.is_empty())
        {
            let message =
                format!("`{}` is the whole source, but lists no root nodes", complex.record);
            Err(self.error_at(root, codes::BAD_COMPLEX_PATTERN, message, "the matcher would never try it")
                .also(complex.record.span(), "defined here")
                .help("list the nodes that it may match as its fourth argument, such as `[add, frameindex]`"))?;
        }
        self.check_matched(root, &mut SmallVec::new())
    }

    fn check_matched(&self, id: Id, seen: &mut SmallVec<[&'r str; 16]>) -> Fallible<()> {
        let node = &self.tree[id];
        // The second use of a name is only compared with the first.
        if node.name.is_some_and(|name| seen.contains(&name)) {
            return Ok(());
        }
        seen.extend(node.name);
        for &(fragment, _) in node.predicates() {
            if let Role::Fragment(index) = self.target.role(fragment.id())
                && let Some(fault) = &self.library.get(index)?.predicate.fault
            {
                return Err(Stop::Error(fault.clone()));
            }
        }
        let bad = |message: &str, help: String| {
            let message = format!("`{}` {message}", self.head_name(id));
            Err(self.error_at(id, codes::BAD_LEAF, message, "").help(help).into())
        };
        let name = node.name.unwrap_or("name");
        match self.role(id) {
            Role::Complex(_) if node.is_leaf() && node.name.is_none() => {
                let head = self.head_name(id);
                let message = format!("`{head}` needs a name, for the operands that it gives back");
                Err(self
                    .error_at(id, codes::MISSING_NAME, message, "")
                    .help(format!("write `{head}:$name`"))
                    .into())
            }
            Role::Complex(_) => Ok(()),
            Role::Operand => bad(
                "is an `Operand`, which says nothing of what to match",
                format!(
                    "write `imm:${name}` to match any constant, or make the record an `ImmLeaf` too"
                ),
            ),
            Role::Parameter => bad(
                "stands for a parameter, and this is no fragment",
                format!("give a type or a class, as in `i32:${name}`"),
            ),
            Role::ZeroReg | Role::UndefTiedInput => {
                bad("can only be in a result", "to match the constant zero, write `0`".into())
            }
            _ => {
                self.tree.children(id).iter().try_for_each(|&child| self.check_matched(child, seen))
            }
        }
    }

    /// Checks that the matcher can make an operand of each node of a result.
    pub fn check_result(&self, id: Id) -> Fallible<()> {
        if self.tree[id].name.is_some() {
            return Ok(());
        }
        let error = |code, fault: &str| {
            self.error_near(id, code, format!("`{}` {fault}", self.written_name(id)), "")
        };
        match (self.tree[id].head, self.role(id)) {
            (_, Role::Instruction(_) | Role::Transform) => self.tree.children(id).iter().try_for_each(|&child| {
                self.cell(child, 0)?;
                self.check_result(child)
            }),
            (Head::Int(_), _) => Ok(()),
            (_, Role::Register | Role::ZeroReg | Role::UndefTiedInput) => Ok(()),
            (_, Role::RegisterClass | Role::RegisterOperand | Role::SubRegIndex) => Ok(()),
            (Head::Operator(_), _) => Err(error(codes::WRONG_SIDE, "cannot be made by a result")
                .help("a result can only pass on such a node: name it in the source, and use the name here"))?,
            _ => Err(error(codes::BAD_LEAF, "cannot be an operand of an instruction")
                .help("write a number, a register, or a name from the source"))?,
        }
    }
}
