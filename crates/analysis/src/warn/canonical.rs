//! Sources in a form that LLVM rewrites before selection, on every target.

use isel_dag::Isd;
use isel_meaning::samples::wrap;
use isel_patterns::{Kind, Node, Pattern};
use isel_source::{Diagnostic, Span};
use isel_tablegen::Record;
use rustc_hash::FxHashSet;

use super::{Report, at, origin};
use crate::codes::NON_CANONICAL;
use crate::probe::integer_width;

pub(super) fn check<'a>(patterns: &[Pattern<'a>], report: &mut Report<'_, 'a>) {
    let is_live =
        |pattern: &&Pattern<'_>| pattern.source().walk().all(|it| rewritten(it).is_none());
    let live = patterns.iter().filter(is_live).map(|pattern| pattern.record());
    let in_use: FxHashSet<Span> = live.flat_map(|it| [it.span(), origin(it)]).collect();
    for &pattern in patterns {
        // `defm SUB : ALU<sub>` gets a form with a constant because `add` needs one, and no edit
        // to either line would be an improvement. So it is with a `foreach` over operators.
        let record = pattern.record();
        let is_by_product = in_use.contains(&record.span()) && in_use.contains(&origin(record));
        check_one(pattern, is_by_product, report);
    }
}

fn check_one<'a>(pattern: Pattern<'a>, is_by_product: bool, report: &mut Report<'_, 'a>) {
    for node in pattern.source().walk() {
        if let Some(own) = own_node(pattern, node) {
            let message = "this intrinsic has a node of its own, and never arrives as a call";
            let warning = Diagnostic::warning(NON_CANONICAL, message);
            let warning = at(warning, pattern, node, &format!("arrives as `{own}`"));
            report.add(pattern.record(), warning.help(format!("match `{own}` in its place")));
        }
        let Some((arrives, help)) = rewritten(node) else { continue };
        if is_by_product && node.generic() == Some(Isd::SUB) {
            continue;
        }
        // It does no harm as one alternative of several.
        let has_others =
            |fragment: Record<'_>| fragment.list("Fragments").is_some_and(|list| list.len() > 1);
        if node.fragments().iter().any(|used| has_others(used.fragment)) {
            continue;
        }
        let message = "the combiner rewrites this form before selection";
        let warning = Diagnostic::warning(NON_CANONICAL, message);
        let warning = at(warning, pattern, node, &format!("arrives as {arrives}")).help(help);
        report.add(pattern.record(), warning);
    }
}

/// The node that an intrinsic of every target becomes as the DAG is built. LLVM names the two
/// alike: `int_ctpop` and `ctpop`, `int_sqrt` and `fsqrt`, `int_sadd_sat` and `saddsat`.
fn own_node<'a>(pattern: Pattern<'a>, node: Node<'a>) -> Option<Record<'a>> {
    let intrinsic = node.intrinsic()?.record;
    let name = intrinsic.name().strip_prefix("int_")?;
    let is_generic = intrinsic.string("TargetPrefix").is_none_or(str::is_empty);
    let for_floats = node.ty(0).is_some_and(|ty| ty.is_float).then(|| format!("f{name}"));
    let names = for_floats.into_iter().chain([name.to_owned(), name.replace('_', "")]);
    let mut records = names.filter_map(|name| pattern.backend().records().def(&name));
    // `vector_extract` is named like an intrinsic, but its opcode shows that it is another thing.
    records.find(|record| {
        let opcode = pattern.backend().sd_node(*record).and_then(|node| node.opcode.generic());
        let letters = |name: &str| name.replace('_', "").to_ascii_lowercase();
        is_generic && opcode.is_some_and(|it| letters(&format!("{it:?}")) == letters(record.name()))
    })
}

/// What arrives in place of `node`, and what to do about it.
fn rewritten(node: Node<'_>) -> Option<(String, &'static str)> {
    let (name, width) = (node.generic()?, integer_width(node)?);
    let (left, right) = (node.child(0)?, node.child(1)?);
    let is_constant =
        |n: Node<'_>| matches!(n.kind(), Kind::Int(_)) || n.generic() == Some(Isd::Constant);
    if is_constant(left) {
        return None;
    }
    let Kind::Int(literal) = right.kind() else {
        let help = "match `add`, and negate the constant with an `SDNodeXForm`";
        return (name == Isd::SUB && is_constant(right))
            .then(|| ("an `add` of the negated constant".to_owned(), help));
    };
    let value = wrap(literal.into(), width);
    let shift = (value > 0 && value.count_ones() == 1).then(|| value.trailing_zeros());
    let x = || left.brief();
    let form = match (name, value, shift) {
        (
            Isd::ADD
            | Isd::SUB
            | Isd::OR
            | Isd::XOR
            | Isd::SHL
            | Isd::SRL
            | Isd::SRA
            | Isd::ROTL
            | Isd::ROTR,
            0,
            _,
        )
        | (Isd::MUL | Isd::SDIV | Isd::UDIV, 1, _)
        | (Isd::AND, -1, _) => {
            let help = "the operation does nothing, so no node is left to match: remove it";
            return Some((format!("just `{}`", x()), help));
        }
        (Isd::MUL | Isd::AND, 0, _) | (Isd::UREM | Isd::SREM, 1, _) => "0".to_owned(),
        (Isd::OR, -1, _) => "-1".to_owned(),
        (Isd::SUB, _, _) => format!("(add {}, {})", x(), wrap(-value, width)),
        (Isd::MUL | Isd::SDIV, -1, _) => format!("(sub 0, {})", x()),
        (Isd::MUL, _, Some(shift)) => format!("(shl {}, {shift})", x()),
        (Isd::UDIV, _, Some(shift)) => format!("(srl {}, {shift})", x()),
        (Isd::UREM, _, Some(_)) => format!("(and {}, {})", x(), value - 1),
        _ => return None,
    };
    Some((format!("`{form}`"), "match the form that arrives"))
}
