//! What the user says about the machine, which a dump does not show.

/// The subtarget, as `llc`'s flags give it, and answers for what cannot be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// As for `-mtriple`. Without it, the architecture that is named after the backend, if any.
    pub triple: Option<String>,
    /// As for `-mcpu`. Without it, the backend's own default, or else `generic`.
    pub cpu: Option<String>,
    /// As for `-mattr`, one to an element: `+m`, `-c`. Later ones override earlier ones.
    pub features: Vec<String>,
    /// Answers by name: of a `Predicate`, a fragment, a `ComplexPattern`, or a C++ function.
    pub assume: Vec<(String, bool)>,
}

/// A default that stood in for something that a dump does not show, and that some answer used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Assumption {
    /// The name by which `--assume NAME=true` overrides it, such as `hasOptSize`; or, if it
    /// starts with `--`, the flag that does.
    pub name: String,
    /// What was assumed of that name.
    pub value: bool,
    /// The same in words: "the function is not optimised for size".
    pub meaning: String,
}
