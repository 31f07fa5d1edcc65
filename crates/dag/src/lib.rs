//! The SelectionDAG: its nodes, LLVM's dump syntax, and drawings.
