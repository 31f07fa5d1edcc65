//! The codes of this crate's diagnostics.

/// An `AsmString` or an encoding names an operand that the instruction lacks.
pub const UNKNOWN_OPERAND: &str = "unknown-operand";
/// The dag or the text of an `InstAlias` does not fit its instruction.
pub(crate) const BAD_ALIAS: &str = "bad-alias";
/// The dag of a `PseudoInstExpansion` does not fit its instruction.
pub(crate) const BAD_EXPANSION: &str = "bad-expansion";
/// A choice by mode lists a mode twice, or lacks one. A warning before LLVM 22.
pub(crate) const BAD_MODE: &str = "bad-mode";
/// Here, what LLVM 22 has begun to reject in a register class. A warning before that.
pub(crate) const BAD_REGISTER_CLASS: &str = "bad-register-class";
/// A pattern's source and result compute different values.
pub(crate) const WRONG_VALUE: &str = "wrong-value";

/// A warning: a pattern is left out of the table.
pub(crate) const PATTERN_DROPPED: &str = "pattern-dropped";
/// A warning: `imm` where only a `timm` arrives, or the reverse.
pub(crate) const IMMEDIATE_KIND: &str = "immediate-kind";
/// A warning: an earlier pattern matches everything that this one does.
pub(crate) const SHADOWED_PATTERN: &str = "shadowed-pattern";
/// A warning: a narrow immediate loses to a wider one, only because it is defined later.
pub(crate) const WIDER_IMMEDIATE_WINS: &str = "wider-immediate-wins";
/// A warning: a source tests no opcode.
pub(crate) const MATCHES_EVERYTHING: &str = "matches-everything";
/// A warning: the combiner rewrites this form before selection.
pub(crate) const NON_CANONICAL: &str = "non-canonical";
/// A warning: the source has a chain, and no instruction of the result takes it.
pub(crate) const CHAIN_DROPPED: &str = "chain-dropped";
/// A warning: the result gives fewer values than the source has.
pub(crate) const RESULT_COUNT: &str = "result-count";
/// A warning: an instruction is given a constant for a register, or the like.
pub(crate) const ARGUMENT_KIND: &str = "argument-kind";
/// A warning: a subregister index names no part of the register.
pub(crate) const BAD_SUBREGISTER: &str = "bad-subregister";
/// A warning: a fragment sets a condition that LLVM does not read.
pub(crate) const IGNORED_CONDITION: &str = "ignored-condition";
/// A warning: a pattern emits an instruction whose features it does not require.
pub(crate) const MISSING_FEATURE: &str = "missing-feature";
/// A warning: a `let` around a record replaces its `Predicates`.
pub(crate) const PREDICATES_REPLACED: &str = "predicates-replaced";
/// A warning: a pattern sets a fixed register that LLVM does not take for its result.
pub(crate) const FIXED_RESULT: &str = "fixed-result";

/// Every code that this crate can give as a warning.
pub const WARNINGS: &[&str] = &[
    PATTERN_DROPPED,
    IMMEDIATE_KIND,
    SHADOWED_PATTERN,
    WIDER_IMMEDIATE_WINS,
    MATCHES_EVERYTHING,
    NON_CANONICAL,
    CHAIN_DROPPED,
    RESULT_COUNT,
    ARGUMENT_KIND,
    BAD_SUBREGISTER,
    IGNORED_CONDITION,
    MISSING_FEATURE,
    PREDICATES_REPLACED,
    FIXED_RESULT,
    UNKNOWN_OPERAND,
    BAD_MODE,
    BAD_REGISTER_CLASS,
];
