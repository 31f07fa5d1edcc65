//! The most that a backend may ask for. Past a limit, the error has the code `limit`.

/// Levels in a pattern, counting each fragment that it passes through as one.
pub const DEPTH: usize = 250;
/// Nodes in all the alternatives of one record, or in all the variants of one pattern.
pub const NODES: usize = 500_000;
/// `$names` written in one record's patterns, and operands of one instruction.
pub const NAMES: usize = 4_000;
/// Variants of one pattern.
pub const VARIANTS: usize = 5_000;
/// Nodes that the patterns of any backend may have together.
pub const TOTAL_NODES: usize = 4_000_000;
/// Further nodes for each `Pat`, instruction and fragment, so that no backend is too large.
pub const TOTAL_NODES_PER_RECORD: usize = 200;
/// Passes of type inference over one record.
pub const PASSES: usize = 1_000;
/// Distinct value types.
pub const VALUE_TYPES: usize = 512;
/// `HwMode`s, not counting the default one.
pub const MODES: usize = 63;
/// Registers that the member lists of all classes may mention together.
pub const SET_STEPS: usize = 50_000_000;
/// Steps in numbering the register classes. Past it there is no error: they have no numbers.
pub const NUMBERING_STEPS: usize = 30_000_000;
/// Errors that are reported.
pub const ERRORS: usize = isel_tablegen::limits::ERRORS;
