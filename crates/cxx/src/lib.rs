//! Evaluates the C++ that instruction-selection patterns refer to.
