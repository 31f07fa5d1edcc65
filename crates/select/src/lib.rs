//! Selects instructions for a SelectionDAG by LLVM's rules.
