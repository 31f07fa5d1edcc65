//! What each stage makes of a pattern.

use isel_patterns::DropReason;

use crate::{backend, codes};

/// Each pattern in rank order: its complexity, its source with types, and its result.
fn table(text: &str) -> String {
    backend(text, |backend| {
        let lines = backend.patterns().map(|it| {
            format!("{} {} -> {}\n", it.rank().complexity, it.source().typed(), it.result().bare())
        });
        lines.collect()
    })
}

#[test]
fn an_instruction_makes_its_result_from_ins() {
    let text = "def RSUB : Inst<(outs R:$d), (ins R:$a, i32imm:$k, always:$when),
                                [(set R:$d, (sub small:$k, R:$a))]>;";
    insta::assert_snapshot!(table(text), @"7 (sub:i32 imm<small>:$k, R:$a) -> (RSUB R:$a, (negated imm:$k))");
}

#[test]
fn alternatives_come_before_variants() {
    insta::assert_snapshot!(table("def : Pat<(plus (twice R:$a), R:$b), (ADD $a, $b)>;"), @r"
    11 (add:i32 (shl R:$a, 1), R:$b) -> (ADD $a, $b)
    11 (or:i32 (shl R:$a, 1), R:$b) -> (ADD $a, $b)
    11 (add:i32 R:$b, (shl R:$a, 1)) -> (ADD $a, $b)
    11 (or:i32 R:$b, (shl R:$a, 1)) -> (ADD $a, $b)
    ");
}

#[test]
fn a_written_pattern_displaces_the_same_variant_unless_conditions_differ() {
    let both = |second: &str| {
        let text = format!(
            "def : Pat<(add (twice R:$a), R:$b), (ADD $a, $b)>;
             {second} def : Pat<(add R:$y, (twice R:$x)), (ADD $x, $y)>;"
        );
        backend(&text, |backend| (backend.patterns().len(), backend.dropped().count()))
    };
    assert_eq!(both(""), (2, 2));
    assert_eq!(both("let Predicates = [HasExtra] in"), (4, 0));
}

#[test]
fn a_pattern_is_split_by_mode_and_dropped_where_it_has_no_type() {
    let text = "def : Pat<(ctpop W:$a), (TO_W $a)>; def : Pat<(i64 (ctlz W:$a)), (TO_W $a)>;";
    insta::assert_snapshot!(table(text), @r"
    3 (ctpop:i64 W:$a) -> (TO_W $a)
    3 (ctpop:i32 W:$a) -> (TO_W $a)
    3 (ctlz:i64 W:$a) -> (TO_W $a)
    ");
    let dropped = backend(text, |backend| {
        backend.dropped().map(|it| (it.reason, it.pattern.mode().is_some())).collect::<Vec<_>>()
    });
    assert_eq!(dropped, [(DropReason::NoTypeInMode, false)]);
}

#[test]
fn a_bitconvert_that_converts_nothing_is_left_out() {
    let text = "foreach ty = [v4i32, v2i64] in
                  def : Pat<(bswap (v4i32 (bitconvert ty:$a))), (TO_V $a)>;";
    insta::assert_snapshot!(table(text), @r"
    6 (bswap:v4i32 (bitconvert v2i64:$a)) -> (TO_V $a)
    3 (bswap:v4i32 v4i32:$a) -> (TO_V $a)
    ");
}

#[test]
fn a_duplicate_is_listed_only_if_something_stands_between() {
    let listed = |between: &str| {
        let text = format!(
            "def : Pat<(sub R:$a, R:$b), (ADD $a, $b)>; {between}
             def : Pat<(sub i32:$x, i32:$y), (ADD $x, $y)>;"
        );
        backend(&text, |backend| {
            (backend.patterns().len(), isel_matcher::listed_patterns(backend).len())
        })
    };
    assert_eq!(listed(""), (2, 1));
    assert_eq!(listed("def : Pat<(sub i16:$a, i16:$b), (TO_N $a, $b)>;"), (3, 2));
    assert_eq!(listed("def : Pat<(sub R:$a, R:$b), (ADD $b, $a)>;"), (3, 3));
}

#[test]
fn a_predicate_on_roots_of_two_classes_is_refused_only_if_it_is_used() {
    let fragment = |second: &str| {
        format!(
            "def either : PatFrags<(ops node:$a), [(bswap node:$a), ({second} node:$a)], [{{ return true; }}]>;"
        )
    };
    let node = "def fetch : SDNode<\"ISD::CTPOP\", SDTIntUnaryOp, [], \"LoadSDNode\">;";
    let pat = "def : Pat<(either R:$a), (TO_R $a)>;";
    assert_eq!(codes(&format!("{}{pat}", fragment("ctpop"))), [""; 0]);
    assert_eq!(codes(&format!("{node}{}", fragment("fetch"))), [""; 0]);
    assert_eq!(codes(&format!("{node}{}{pat}", fragment("fetch"))), ["fragment-predicate"]);
}

#[test]
fn independent_errors_are_each_reported_once() {
    let text = "def broken : PatFrag<(ops node:$a), (add node:$a, node:$b)>;
                def : Pat<(broken R:$a), (TO_R $a)>;
                foreach op = [add, sub, and] in def : Pat<(op R:$a, R:$b), (ADD $a)>;
                def : Pat<(add R:$a, F:$b), (ADD $a, $b)>;";
    assert_eq!(codes(text), ["fragment-parameters", "operand-count", "type-contradiction"]);
}
