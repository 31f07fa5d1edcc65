//! The most that a file may ask for. Past a limit, loading stops with the code `limit`.

/// Brackets, operators and blocks written inside one another.
pub const NESTING: usize = 2_000;
/// Levels in a value, however it was built.
pub const VALUE_DEPTH: usize = 4_000;
/// Expressions, fields and `Class<…>` uses being evaluated inside one another.
pub const RECURSION: usize = 20_000;
/// The same in wasm, where the browser sets the size of the stack.
pub const RECURSION_IN_A_BROWSER: usize = 800;
/// Files included inside one another.
pub const INCLUDE_DEPTH: usize = 200;
/// `include` lines obeyed.
pub const INCLUDES: usize = 20_000;
/// Bytes read from files that have been included before.
pub const REINCLUDED_BYTES: usize = 32 << 20;
/// Elements in a list, and so the turns of one loop.
pub const LIST_LENGTH: usize = 1 << 22;
/// Bytes in a computed string.
pub const STRING_LENGTH: usize = 1 << 24;
/// Bits in a `bits<n>`.
pub const BITS_WIDTH: usize = 1 << 16;
/// Parts of one value, with a shared part counted each time that it appears.
pub const VALUE_SIZE: usize = 1 << 24;
/// Superclasses of one record.
pub const SUPERCLASSES: usize = 4_000;
/// Template arguments of one class or multiclass.
pub const TEMPLATE_ARGUMENTS: usize = 500;
/// Errors reported before loading gives up.
pub const ERRORS: usize = 50;

/// Steps of evaluation that one statement may take, with all that it expands to.
pub const STEPS: u64 = 200_000_000;
/// Further steps that the whole input may take for each of its bytes, so that no backend is too
/// large.
pub const STEPS_PER_BYTE: u64 = 400;
/// Bytes that the records of one statement may fill.
pub const MEMORY: u64 = 600 << 20;
/// Further bytes that the whole input may fill for each of its bytes.
pub const MEMORY_PER_BYTE: u64 = 200;
/// Bytes that no input may pass, since ids have 32 bits.
pub const MEMORY_CEILING: u64 = 4 << 30;

/// The stack that the deepest input needs. With the `threads` feature, loading and printing
/// provide it themselves.
pub const STACK_BYTES: usize = 64 << 20;
