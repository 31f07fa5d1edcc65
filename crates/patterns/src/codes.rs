//! The codes of this crate's diagnostics. `isel explain CODE` says more about each.

pub(crate) use isel_tablegen::codes::LIMIT;

pub(crate) const BAD_CAST: &str = "bad-cast";
pub(crate) const BAD_COMPLEX_PATTERN: &str = "bad-complex-pattern";
pub(crate) const BAD_CONSTRAINT: &str = "bad-constraint";
pub(crate) const BAD_INTRINSIC: &str = "bad-intrinsic";
pub(crate) const BAD_LEAF: &str = "bad-leaf";
pub(crate) const BAD_MODE: &str = "bad-mode";
pub(crate) const BAD_NODE: &str = "bad-node";
pub(crate) const BAD_OPERAND_LIST: &str = "bad-operand-list";
pub(crate) const BAD_REGISTER_CLASS: &str = "bad-register-class";
pub(crate) const BAD_SET: &str = "bad-set";
pub(crate) const CANNOT_BE_NAMED: &str = "cannot-be-named";
pub(crate) const CANNOT_INFER: &str = "cannot-infer";
pub(crate) const FLAG_MISMATCH: &str = "flag-mismatch";
pub(crate) const FRAGMENT_CYCLE: &str = "fragment-cycle";
pub(crate) const FRAGMENT_PARAMETERS: &str = "fragment-parameters";
pub(crate) const FRAGMENT_PREDICATE: &str = "fragment-predicate";
pub(crate) const IMPLICIT_REMOVED: &str = "implicit-removed";
pub(crate) const LITERAL_OUT_OF_RANGE: &str = "literal-out-of-range";
pub(crate) const MISSING_NAME: &str = "missing-name";
pub(crate) const NAME_CONFLICT: &str = "name-conflict";
pub(crate) const NO_INTEGER_TYPE: &str = "no-integer-type";
pub(crate) const NO_TARGET: &str = "no-target";
pub(crate) const NO_VALUE: &str = "no-value";
pub(crate) const NODE_OPERAND_COUNT: &str = "node-operand-count";
pub(crate) const NOT_AN_OPERATOR: &str = "not-an-operator";
pub(crate) const OPERAND_COUNT: &str = "operand-count";
pub(crate) const OPERAND_MISMATCH: &str = "operand-mismatch";
pub(crate) const SEVERAL_RESULTS: &str = "several-results";
pub(crate) const TYPE_CONTRADICTION: &str = "type-contradiction";
pub(crate) const UNBOUND_NAME: &str = "unbound-name";
pub(crate) const UNKNOWN_OPERAND: &str = "unknown-operand";
pub(crate) const UNSET_FIELD: &str = "unset-field";
pub(crate) const UNUSED_NAME: &str = "unused-name";
pub(crate) const WRONG_SIDE: &str = "wrong-side";
