//! From a `FILE.td` argument to its records.
