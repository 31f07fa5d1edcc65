//! What comes of asking the C++ a question: yes, no, or unknown.

use isel_source::Span;

/// The outcome of a predicate or a matcher. `T` is what a success brings with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T = ()> {
    /// It holds, or it matched.
    Yes(T),
    /// It surely does not.
    No(Evidence),
    /// It could not be worked out.
    Unknown(Unknown),
}

impl<T> Answer<T> {
    /// `None` if it is unknown.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Answer::Yes(_) => Some(true),
            Answer::No(_) => Some(false),
            Answer::Unknown(_) => None,
        }
    }
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        if holds { Answer::Yes(()) } else { Answer::No(Evidence::default()) }
    }
}

/// What helps to explain a no. Any of it may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// The last test that the C++ made.
    pub test: Span,
    /// Names and the values that they had: `("Imm", "5000")`, or for a subtarget condition the
    /// members that it read, `("HasStdExtZbc", "false")`.
    pub seen: Vec<(String, String)>,
    /// The conditions on which the same function would have said yes before it came to say no,
    /// each with the values that it read. All were false.
    pub passed_over: Vec<(Span, Vec<(String, String)>)>,
    /// How many tests were made in all. The more, the nearer it came.
    pub tests: u32,
    /// Whether the answer was given by an assumption, and no C++ was run.
    pub assumed: bool,
}

/// What an undecided answer waits on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// The predicate, fragment, transform or function, as `--assume NAME=true` spells it.
    pub name: String,
    /// What was not understood: "`getObjectAlign` is not modelled".
    pub why: String,
    /// Where that is.
    pub span: Span,
}

impl Unknown {
    /// Blames `name`.
    pub fn new(name: impl Into<String>, why: impl Into<String>, span: Span) -> Self {
        Self { name: name.into(), why: why.into(), span }
    }
}
