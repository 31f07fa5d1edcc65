//! The nodes that LLVM deals with itself, before it looks at any pattern: the first `switch` of
//! `SelectCodeCommon`.

use isel_dag::{Dag, Isd, NewNode, Node, NodeId, Property};

/// What LLVM does with such a node.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Keep,
    /// Its users get its operand.
    Bypass,
    /// It turns into an instruction that every target has.
    Become(&'static str),
}

impl BuiltIn {
    pub fn of(node: &Node) -> Option<BuiltIn> {
        Some(match node.opcode.generic()? {
            // Already what the scheduler wants, as a `CopyToReg` or a `TargetConstant` is.
            opcode if opcode.has(Property::KeptAsIs) => BuiltIn::Keep,
            opcode if opcode.has(Property::Assertion) => BuiltIn::Bypass,
            Isd::UNDEF | Isd::POISON => BuiltIn::Become("IMPLICIT_DEF"),
            Isd::FREEZE => BuiltIn::Become("COPY"),
            Isd::FAKE_USE => BuiltIn::Become("FAKE_USE"),
            Isd::ARITH_FENCE => BuiltIn::Become("ARITH_FENCE"),
            Isd::MEMBARRIER => BuiltIn::Become("MEMBARRIER"),
            Isd::CONVERGENCECTRL_ANCHOR => BuiltIn::Become("CONVERGENCECTRL_ANCHOR"),
            Isd::CONVERGENCECTRL_ENTRY => BuiltIn::Become("CONVERGENCECTRL_ENTRY"),
            Isd::CONVERGENCECTRL_LOOP => BuiltIn::Become("CONVERGENCECTRL_LOOP"),
            _ => return None,
        })
    }

    pub fn instruction(self) -> Option<&'static str> {
        if let BuiltIn::Become(name) = self { Some(name) } else { None }
    }

    pub fn apply(self, dag: &mut Dag, id: NodeId) {
        let node = &dag[id];
        let results = 0..node.types.len() as u32;
        let moves: Vec<_> = match self {
            BuiltIn::Keep => return,
            BuiltIn::Bypass => {
                node.operands.first().map(|&to| (id.into(), to)).into_iter().collect()
            }
            BuiltIn::Become(name) => {
                let new = dag.morph(id, NewNode::machine(name, &node.types, &node.operands));
                results.map(|result| (id.value(result), new.value(result))).collect()
            }
        };
        dag.replace(&moves);
        dag.remove_if_dead(id);
    }
}
