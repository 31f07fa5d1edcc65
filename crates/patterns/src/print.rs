//! Trees as text: in LLVM's notation, or in a shorter one.
//!
//! LLVM's notation is that of `TreePatternNode::print`.

use std::fmt::Write;

use crate::target::Target;
use crate::tree::{Head, Id, Tree};
use crate::types::{DEFAULT_MODE, Mode, Types};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// What follows `Src:` in a matcher table.
    Llvm,
    /// The same, with nothing for a value of which nothing is known, and no predicates.
    Trace,
    /// Nearly as written: `(add GPR:$a, imm<simm12>:$b)`.
    Brief,
    /// The same, with each type that is not that of the node above.
    Typed,
    /// As `Brief`, without the predicates, which mean nothing in a result.
    Bare,
}

pub(crate) struct Printer<'a, 'r> {
    pub target: &'a Target<'r>,
    pub tree: &'a Tree<'r>,
    pub style: Style,
    /// The mode whose types to show, or `None` for all of them.
    pub mode: Option<Mode>,
}

impl Printer<'_, '_> {
    pub fn text(&self, id: Id) -> String {
        let mut out = String::new();
        self.write(id, &mut out);
        out
    }

    pub fn write(&self, id: Id, out: &mut String) {
        match self.style {
            Style::Llvm | Style::Trace => self.llvm(id, out),
            Style::Brief | Style::Typed | Style::Bare => self.brief(id, None, out),
        }
    }

    fn head(&self, id: Id, out: &mut String) {
        match self.tree[id].head {
            Head::Operator(record) | Head::Leaf(record) => {
                out.push_str(self.target.records.get(record).name())
            }
            Head::Int(value) => _ = write!(out, "{value}"),
            Head::Unset => out.push('?'),
        }
    }

    fn llvm(&self, id: Id, out: &mut String) {
        let node = &self.tree[id];
        let is_full = self.style == Style::Llvm;
        if !node.is_leaf() {
            out.push('(');
        }
        self.head(id, out);
        if is_full || self.tree.types(id).iter().any(|types| !types.is_unknown()) {
            self.tree.types(id).iter().for_each(|&types| self.sets(types, out));
        }
        for (index, &child) in self.tree.children(id).iter().enumerate() {
            out.push_str(if index == 0 { " " } else { ", " });
            self.llvm(child, out);
        }
        if !node.is_leaf() {
            out.push(')');
        }
        for (fragment, scope) in node.predicates().iter().filter(|_| is_full) {
            out.push_str("<<P:");
            if *scope != 0 {
                _ = write!(out, "{scope}:");
            }
            out.extend(["Predicate_", fragment.name(), ">>"]);
        }
        if let Some(transform) = node.transform().filter(|_| is_full) {
            out.extend(["<<X:", transform.name(), ">>"]);
        }
        if let Some(name) = node.name {
            out.extend([":$", name]);
        }
        for (scope, name) in node.parameters().iter().filter(|_| is_full) {
            _ = write!(out, ":$pred:{scope}:{name}");
        }
    }

    fn sets(&self, types: Types, out: &mut String) {
        let type_system = &self.target.type_system;
        if let Some(ty) = self.mode.and_then(|mode| type_system.only(types, mode)) {
            return out.extend([":{ *:[", ty.name, "] }"]);
        }
        let mut sets = type_system.table.get(types);
        if let Some(mode) = self.mode.filter(|_| !types.is_unknown()) {
            sets.sets = vec![(DEFAULT_MODE, sets.get(mode))];
        }
        out.push_str(":{");
        for &(mode, set) in &sets.sets {
            let mode = if mode == DEFAULT_MODE { "*".to_owned() } else { format!("m{mode}") };
            _ = write!(out, " {mode}:[{}]", type_system.names(set).join(" "));
        }
        out.push_str(if types.is_unknown() { "}" } else { " }" });
    }

    fn brief(&self, id: Id, above: Option<&str>, out: &mut String) {
        let (node, target) = (&self.tree[id], self.target);
        let intrinsic = target.intrinsic_at(self.tree, id);
        let children = &self.tree.children(id)[usize::from(intrinsic.is_some())..];
        let in_parentheses =
            !children.is_empty() || intrinsic.is_some() || target.instruction_of(node).is_some();
        if in_parentheses {
            out.push('(');
        }
        let start = out.len();
        match intrinsic {
            Some(intrinsic) => out.push_str(intrinsic.record.name()),
            None if node.head == Head::Unset => {}
            None => self.head(id, out),
        }
        if self.style != Style::Bare && !node.predicates().is_empty() {
            let names: Vec<_> =
                node.predicates().iter().map(|(fragment, _)| fragment.name()).collect();
            _ = write!(out, "<{}>", names.join(", "));
        }
        let only = |&types| {
            target
                .type_system
                .only(types, self.mode.unwrap_or(DEFAULT_MODE))
                .map_or("?", |ty| ty.name)
        };
        let types: Vec<_> = self.tree.types(id).iter().map(only).collect();
        let is_plain = |ty: &str| Some(ty) == above || ty == "Other" || ty == &out[start..];
        if self.style == Style::Typed && !matches!(types[..], [ty] if is_plain(ty)) {
            types.iter().for_each(|ty| out.extend([":", ty]));
        }
        for (index, &child) in children.iter().enumerate() {
            out.push_str(if index == 0 { " " } else { ", " });
            self.brief(child, types.first().copied(), out);
        }
        if in_parentheses {
            out.push(')');
        }
        if let Some(name) = node.name {
            out.extend([if out.len() > start { ":$" } else { "$" }, name]);
        }
    }
}
