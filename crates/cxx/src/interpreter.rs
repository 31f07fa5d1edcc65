//! The [`Hooks`] that run a backend's own C++.

use isel_source::{Diagnostic, Span};
use isel_tablegen::{Record, Records};

use crate::{Assumption, Code, Hooks, Options};

/// Answers a selector's questions by interpreting the C++, for one subtarget.
pub struct Interpreter<'a> {
    records: &'a Records,
    code: &'a Code,
    options: Options,
}

impl<'a> Interpreter<'a> {
    /// Fails if `options` name a processor or features that `records` do not define.
    pub fn new(
        records: &'a Records,
        code: &'a Code,
        options: &Options,
    ) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self { records, code, options: options.clone() })
    }

    /// Values for `--mattr`, such as `+zbc`, any one of which makes a false `Predicate` true.
    /// The plainest comes first. One that needs two features holds both: `+a,+b`.
    pub fn enabling_flags(&self, _condition: Record<'_>) -> Vec<String> {
        vec![]
    }

    /// The defaults that answers have used so far.
    pub fn assumptions(&self) -> Vec<Assumption> {
        vec![]
    }

    /// The names in [`Options::assume`] that nothing has asked about so far.
    pub fn unused_assumptions(&self) -> Vec<String> {
        vec![]
    }

    /// The `case` in the backend's own `Select()` for an opcode, spelt as in C++: `ISD::ADD`.
    pub fn select_case(&self, _opcode: &str) -> Option<Span> {
        None
    }

    /// The backend's `setOperationAction` calls that name an opcode, spelt as in C++.
    pub fn operation_actions(&self, _opcode: &str) -> Vec<Span> {
        vec![]
    }
}

impl Hooks for Interpreter<'_> {}
