//! The nodes that LLVM deals with itself, before it looks at any pattern.

use isel_dag::{Dag, NewNode, Node, NodeId};

// ANCHOR: kept
/// They are already what the scheduler wants: bookkeeping, or operands of instructions.
const KEPT: &str = "EntryToken TokenFactor CopyFromReg CopyToReg BasicBlock Register RegisterMask
    TargetConstant TargetConstantFP TargetConstantPool TargetFrameIndex TargetExternalSymbol
    TargetBlockAddress TargetJumpTable TargetGlobalAddress TargetGlobalTLSAddress TargetIndex
    MCSymbol MDNODE_SDNODE HANDLENODE EH_LABEL ANNOTATION_LABEL LIFETIME_START LIFETIME_END
    PSEUDO_PROBE INLINEASM INLINEASM_BR READ_REGISTER WRITE_REGISTER STACKMAP PATCHPOINT
    JUMP_TABLE_DEBUG_INFO";
// ANCHOR_END: kept

/// They only tell the combiner something about their operand.
const ASSERTIONS: &str = "AssertSext AssertZext AssertAlign AssertNoFPClass";

/// Each becomes an instruction that every target has.
const GENERIC: &[(&str, &str)] = &[
    ("UNDEF", "IMPLICIT_DEF"),
    ("POISON", "IMPLICIT_DEF"),
    ("FREEZE", "COPY"),
    ("FAKE_USE", "FAKE_USE"),
    ("ARITH_FENCE", "ARITH_FENCE"),
    ("MEMBARRIER", "MEMBARRIER"),
    ("CONVERGENCECTRL_ANCHOR", "CONVERGENCECTRL_ANCHOR"),
    ("CONVERGENCECTRL_ENTRY", "CONVERGENCECTRL_ENTRY"),
    ("CONVERGENCECTRL_LOOP", "CONVERGENCECTRL_LOOP"),
];

/// What LLVM does with such a node.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Keep,
    Bypass,
    Become(&'static str),
}

impl BuiltIn {
    pub fn of(node: &Node) -> Option<BuiltIn> {
        static TABLE: std::sync::LazyLock<rustc_hash::FxHashMap<&str, BuiltIn>> =
            std::sync::LazyLock::new(|| {
                let kept = KEPT.split_whitespace().map(|name| (name, BuiltIn::Keep));
                let bypassed = ASSERTIONS.split_whitespace().map(|name| (name, BuiltIn::Bypass));
                let generic = GENERIC.iter().map(|&(name, to)| (name, BuiltIn::Become(to)));
                kept.chain(bypassed).chain(generic).collect()
            });
        TABLE.get(node.opcode.name().strip_prefix("ISD::")?).copied()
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
