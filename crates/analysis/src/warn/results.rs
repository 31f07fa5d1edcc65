//! Results that do not give back what their source had.

use isel_patterns::{Instruction, Kind, Node, Pattern};
use isel_source::{Diagnostic, plural};

use super::{Report, at, head, place};
use crate::codes::{CHAIN_DROPPED, FIXED_RESULT, RESULT_COUNT};

fn instruction<'a>(node: Node<'a>) -> Option<&'a Instruction<'a>> {
    match node.kind() {
        Kind::Instruction(instruction) => Some(instruction),
        _ => None,
    }
}

/// A chain that no instruction of the result takes over.
pub(super) fn chain<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    let Some(root) = instruction(pattern.result()) else { return };
    let takes_chain = |instruction: &Instruction<'_>| {
        let flags = &instruction.flags;
        let effects = flags.may_load || flags.may_store || flags.has_side_effects;
        effects || flags.has_ctrl_dep || flags.can_fold_as_load || flags.has_chain == Some(true)
    };
    // The root takes the chain unless its own pattern has shown that it has none.
    if root.flags.has_chain != Some(false)
        || pattern.result().walk().filter_map(instruction).any(takes_chain)
    {
        return;
    }
    let Some(node) = pattern.source().walk().find(|node| node.properties().has_chain) else {
        return;
    };
    let name = root.record;
    let message = format!("`{name}` is emitted without the chain of `{}`", head(node));
    let warning = at(Diagnostic::warning(CHAIN_DROPPED, message), pattern, node, "has a chain")
        .also(name.span(), "its own pattern has no chain, and that decides for every `Pat`")
        .note("the instruction is then free to move, or to be deleted if its value is unused")
        .help(format!(
            "move the pattern of `{name}` into a `Pat`, or let it cover both nodes with a `PatFrags`"
        ));
    report.add(pattern.record(), warning);
}

/// A source with more values than its result.
pub(super) fn count<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    let (source, result) = (pattern.source(), pattern.result());
    let is_value =
        |&index: &usize| source.ty(index).is_none_or(|ty| !["Other", "Glue"].contains(&ty.name));
    let needed = (0..source.results()).filter(is_value).count();
    let given = match instruction(result) {
        Some(_) => result.results() + pattern.implicit_defs().len(),
        None => result.width(),
    };
    // A pattern may be for a node whose value nothing reads, such as an atomic operation.
    let is_unused = source.predicates().map(|test| test.fragment()).any(|fragment| {
        let code = fragment.string("PredicateCode").unwrap_or_default();
        fragment.bit("HasNoUse") == Some(true)
            || code.contains("use_empty")
            || code.contains("hasAnyUse")
    });
    if given >= needed || is_unused {
        return;
    }
    let (node, name) = (head(source), head(result));
    let message = format!("`{node}` has {}, but `{name}` gives {given}", plural(needed, "value"));
    let warning = Diagnostic::warning(RESULT_COUNT, message)
        .at(place(pattern, result), format!("gives {}", plural(given, "value")))
        .also(place(pattern, source), format!("has {}", plural(needed, "value")))
        .note("each value of the node is replaced by the one in the same position, and LLVM does not count them")
        .help("give the instruction an entry in `outs` for each value");
    report.add(pattern.record(), warning);
}

/// A `set` of a physical register other than the one that LLVM takes for a result: the first of
/// `Defs`, if it has one type. `MatcherGen::EmitResultCode` counts any other a second time.
pub(super) fn fixed_registers<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    let (record, source) = (pattern.record(), pattern.source());
    let Some(own) = pattern.backend().instruction(record) else { return };
    // Those past the node's values come from an `(implicit …)`, in older headers.
    let set = pattern.implicit_defs().iter().take(source.results().saturating_sub(own.results));
    let Some(register) = set.copied().find(|&it| Some(it) != own.implicit_result) else { return };
    let (why, help) = match own.implicit_defs.first() {
        Some(&first) if first == register => {
            ("its classes do not give it exactly one type".into(), None)
        }
        Some(first) => (format!("that is `{first}`"), Some("put it first in")),
        None => ("there is none".to_owned(), Some("list it in")),
    };
    let help = match help.filter(|_| source.results() == own.results + 1) {
        Some(verb) => format!("{verb} `Defs`"),
        None => format!("give `{register}` a register class of its own, and list it in `outs`"),
    };
    let message = format!("LLVM miscounts the results of `{record}`, which sets `{register}`");
    let warning = Diagnostic::warning(FIXED_RESULT, message)
        .at(place(pattern, source), format!("a value of this goes to `{register}`"))
        .note(format!("only the first register of `Defs` can be a result, and {why}"))
        .note("the selector then replaces a value that the node lacks, or reads another register");
    report.add(record, warning.help(help));
}

/// An instruction whose own pattern computes nothing, though it has an entry in `outs`.
pub(super) fn idle_output(pattern: Pattern<'_>) -> Option<Diagnostic> {
    let (record, source) = (pattern.record(), pattern.source());
    let own = pattern.backend().instruction(record)?;
    let output = own.operands[..own.outs].first().filter(|_| source.results() == 0)?;
    let name = output.name;
    let (node, label, help) = match source.walk().find(|node| node.name() == Some(name)) {
        Some(read) => {
            (read, "read here", format!("move `${name}` to `ins`, even if it is what is stored"))
        }
        None => {
            (source, "has no value", format!("take `${name}` out of `outs`, and out of any `set`"))
        }
    };
    let message =
        format!("`${name}` is an output of `{record}`, but `{}` has no value for it", head(source));
    let warning = at(Diagnostic::warning(RESULT_COUNT, message), pattern, node, label)
        .also(output.span, "`outs` lists the registers that the instruction writes");
    Some(warning.help(help))
}
