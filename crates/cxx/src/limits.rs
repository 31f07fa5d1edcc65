//! How far the interpreter goes before it answers unknown.

/// Expressions and statements evaluated for one question.
pub const STEPS: u32 = 200_000;
/// Those for each node, besides, in a pass over a whole DAG.
pub const STEPS_FOR_A_NODE: u32 = 5_000;
/// Those in the constructor of the backend's `TargetLowering`, or of another part of its subtarget.
pub const LOWERING_STEPS: u32 = 5_000_000;
/// Lines that are kept of the way that C++ took to its edits.
pub const TRAIL: usize = 40;
/// Expressions, statements and calls that are under way at once.
pub const DEPTH: u32 = 320;
/// Nesting of brackets, statements and operators in one function, and of scopes in one file.
pub const NESTING: u32 = 200;
/// Tokens in one function, once its macros are expanded.
pub const TOKENS: usize = 200_000;
/// Elements of one array, and bytes of one string.
pub const LENGTH: usize = 1 << 16;
/// Unknown conditions on one path. Both ways are tried at each, in case they agree.
pub const FORKS: usize = 6;
/// Paths tried for one question.
pub const PATHS: usize = 24;
/// Tests of the constant on one path of a formula.
pub const DECISIONS: usize = 160;
/// Paths in one formula.
pub const FORMULA_PATHS: usize = 2_048;
/// Expressions and statements evaluated on all the paths of one formula.
pub const FORMULA_STEPS: u32 = 1_000_000;
/// C++ files read from one folder and the folders below it. LLVM's largest backend has 400.
pub const FILES: usize = 2_000;
/// Features changed at once in the search for flags that make a condition true.
pub const FLAGS: usize = 3;
