//! What to do about an error, when the place that raised it has nothing more exact to say.

use crate::codes::*;

/// The repair that suits every error with this code.
pub(crate) fn general(code: &str) -> Option<&'static str> {
    Some(match code {
        BAD_CAST => "a cast is a type around one pattern, as in `(i32 (add …))`",
        BAD_COMPLEX_PATTERN => {
            "use its outputs under the same names and in the same order everywhere, and as many as it declares"
        }
        BAD_CONSTRAINT => {
            "tie each output to at most one input, as in `$rd = $rs`, by the names in `outs` and `ins`"
        }
        BAD_INTRINSIC => {
            "call the record `int_`, then its `TargetPrefix` and `_` if it has one, then a name of its own"
        }
        BAD_LEAF => {
            "write a register class or a type with a name, a number, or a node such as `imm`"
        }
        BAD_NODE => {
            "make the counts in the node's `SDTypeProfile` and the numbers in its constraints agree"
        }
        BAD_OPERAND_LIST => {
            "write `(outs GPR:$rd), (ins GPR:$rs, i32imm:$k)`; an operand's parts are `(ops GPR, i32imm)`, and are named with `(mem $base, $offset):$p`"
        }
        BAD_REGISTER_CLASS => {
            "a class needs a type and registers that exist; a register needs one index for each of its parts"
        }
        BAD_SET => "set each of `outs` once, as in `(set GPR:$rd, (add …))`",
        FRAGMENT_PARAMETERS => {
            "list each name that the body uses once, and no other: `(ops node:$a, node:$b)`"
        }
        FRAGMENT_PREDICATE => "remove one of the conditions, or write a fragment for each",
        LITERAL_OUT_OF_RANGE => "write a number that fits, or give the value a wider type",
        MISSING_NAME => "add a name after it, as in `GPR:$name`",
        NO_VALUE => {
            "make it the root of a pattern of its own; or, if it does compute a value, declare that in its `outs` or its profile"
        }
        NODE_OPERAND_COUNT => {
            "give it exactly that many, and nest another node for any more, as in `(load (add …))`"
        }
        NOT_AN_OPERATOR => {
            "if it is a leaf, drop the parentheses; to give a value a type, write `(i32 …)`"
        }
        OPERAND_COUNT => {
            "pass one argument for each input, and for each part of one, in the order of `ins`"
        }
        UNKNOWN_OPERAND => "use a name from `outs` or `ins`",
        WRONG_SIDE => {
            "nodes belong in the source, which comes first, and instructions in the result"
        }
        _ => return None,
    })
}
