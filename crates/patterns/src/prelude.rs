//! A small stand-in for LLVM's headers, so that a listing runs with no LLVM installed.
//!
//! The text is in `prelude/`; start reading at `llvm/Target/Target.td`.

macro_rules! files {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../prelude/", $path))),)*]
    };
}

/// The prelude's files, by the path that an `include` gives.
pub const FILES: &[(&str, &str)] = files![
    "llvm/CodeGen/SDNodeProperties.td",
    "llvm/CodeGen/ValueTypes.td",
    "llvm/IR/Intrinsics.td",
    "llvm/Target/GenericOpcodes.td",
    "llvm/Target/GlobalISel/SelectionDAGCompat.td",
    "llvm/Target/Prelude/Assembly.td",
    "llvm/Target/Prelude/Features.td",
    "llvm/Target/Prelude/FloatNodes.td",
    "llvm/Target/Prelude/Fragments.td",
    "llvm/Target/Prelude/Instructions.td",
    "llvm/Target/Prelude/Memory.td",
    "llvm/Target/Prelude/Nodes.td",
    "llvm/Target/Prelude/Operands.td",
    "llvm/Target/Prelude/Profiles.td",
    "llvm/Target/Prelude/Pseudos.td",
    "llvm/Target/Prelude/Registers.td",
    "llvm/Target/Target.td",
    "llvm/Target/TargetCallingConv.td",
    "llvm/Target/TargetSchedule.td",
    "llvm/Target/TargetSelectionDAG.td",
];
