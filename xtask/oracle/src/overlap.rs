//! Checks rank against LLVM's matcher table.
//!
//! The table is not in rank order, because LLVM regroups patterns that cannot match the same node.
//! So two patterns may trade places only if their `Src` lines prove that no node matches both.
//! The proof is made here from the text alone, with none of `isel`'s code.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, Error, Result};

/// The text after `Src: ` and after `Dst: `.
pub type Pair<'a> = (&'a str, &'a str);

/// The `Src:` and `Dst:` lines of a matcher table or of `isel patterns`, in order.
pub fn pairs(text: &str) -> Vec<Pair<'_>> {
    let lines = || text.lines().map(|line| line.trim_start().trim_start_matches("// "));
    let pairs = lines().zip(lines().skip(1));
    pairs
        .filter_map(|(src, dst)| Some((src.strip_prefix("Src: ")?, dst.strip_prefix("Dst: ")?)))
        .collect()
}

/// What each record that can be checked for stands for: the opcode of an `SDNode`, and for a
/// `CondCode` or a `ValueType`, itself.
pub type Opcodes = HashMap<String, String>;

/// Reads them from llvm-tblgen's printed records.
pub fn opcodes(records: impl BufRead) -> Result<Opcodes> {
    let (mut opcodes, mut node) = (Opcodes::new(), None);
    for line in records.lines() {
        let line = line?;
        if let Some((name, classes)) =
            line.strip_prefix("def ").and_then(|rest| rest.split_once(" {"))
        {
            let is_a = |class| classes.split_whitespace().any(|word| word == class);
            node = is_a("SDNode").then(|| name.to_owned());
            if is_a("CondCode") || is_a("ValueType") {
                opcodes.insert(name.to_owned(), name.to_owned());
            }
        } else if let Some(opcode) = line.strip_prefix("  string Opcode = ") {
            opcodes.extend(node.take().map(|name| (name, opcode.to_owned())));
        }
    }
    Ok(opcodes)
}

/// A node of a source pattern.
#[derive(Debug, Default)]
struct Tree<'a> {
    /// What the node must be, if the pattern says: an opcode, a number, a condition or a type.
    must_be: Option<&'a str>,
    types: Vec<&'a str>,
    children: Vec<Tree<'a>>,
}

impl<'a> Tree<'a> {
    /// Reads `(add:{ *:[i32] } GPR:{ *:[i32] }:$a, 1:{ *:[i32] })<<P:Predicate_x>>:$b`.
    fn read(rest: &mut &'a str, opcodes: &'a Opcodes) -> Option<Tree<'a>> {
        let is_operator = eat(rest, "(");
        let name = take_until(rest, &[':', ' ', ',', ')', '<']);
        let mut tree = Tree::default();
        while eat(rest, ":{") {
            tree.types.push(
                take_until(rest, &['}']).trim().trim_start_matches("*:[").trim_end_matches(']'),
            );
            eat(rest, "}");
        }
        while is_operator && !eat(rest, ")") {
            (eat(rest, " ") || eat(rest, ", ")).then_some(())?;
            tree.children.push(Tree::read(rest, opcodes)?);
        }
        let has_predicate = rest.starts_with("<<P");
        while eat(rest, "<<") {
            *rest = rest.split_once(">>")?.1;
        }
        let is_named = !take_until(rest, &[' ', ',', ')']).is_empty();

        tree.must_be = match opcodes.get(name) {
            // A type with a name, as in `i32:$a`, stands for any value of that type.
            Some(itself) if itself == name && is_named && tree.types != ["Other"] => None,
            _ if name.starts_with("immAll") => Some(name),
            Some(opcode) => Some(opcode.as_str()),
            None => name.parse::<i64>().is_ok().then_some(name),
        };
        match &mut tree.children[..] {
            // The operands of a `ComplexPattern` are its results, and say nothing of the node.
            _ if tree.must_be.is_none() => tree.children.clear(),
            // A mask also matches a narrower constant, if the other bits are known.
            [_, mask] if ["and", "or"].contains(&name) && !has_predicate && mask.is_number() => {
                mask.must_be = None
            }
            _ => {}
        }
        Some(tree)
    }

    fn is_number(&self) -> bool {
        self.must_be.is_some_and(|what| what.parse::<i64>().is_ok())
    }

    /// Whether no node can match both.
    fn excludes(&self, other: &Tree<'_>) -> bool {
        // A number is also an `imm`, and an all-ones vector may be any of several opcodes.
        let kind = |tree: &Tree<'_>| {
            (tree.is_number(), tree.must_be.is_some_and(|what| what.starts_with("immAll")))
        };
        let differ = self.must_be.zip(other.must_be).is_some_and(|(a, b)| a != b);
        let is_scalar_integer = |ty: &str| ty.starts_with('i');
        let clash = |(a, b): (&&str, &&str)| match (*a, *b) {
            ("iPTR", ty) | (ty, "iPTR") => !is_scalar_integer(ty),
            _ => a != b,
        };
        (differ && kind(self) == kind(other))
            || self.types.iter().zip(&other.types).any(clash)
            || (!differ && self.children.iter().zip(&other.children).any(|(a, b)| a.excludes(b)))
    }

    /// Patterns in different groups exclude each other, so only those within one are compared.
    fn group(&self) -> (Option<&'a str>, Option<&'a str>) {
        let is_intrinsic = self.must_be.is_some_and(|opcode| opcode.contains("ISD::INTRINSIC_"));
        let opcode = if self.is_number() { Some("\"ISD::Constant\";") } else { self.must_be };
        (opcode, self.children.first().filter(|_| is_intrinsic).and_then(|number| number.must_be))
    }
}

fn eat(rest: &mut &str, text: &str) -> bool {
    rest.strip_prefix(text).map(|after| *rest = after).is_some()
}

fn take_until<'a>(rest: &mut &'a str, ends: &[char]) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// The patterns that `ours` puts before one that LLVM tries first on the same node. Each is given
/// as LLVM orders them: the one that was overtaken, and then the one that overtook it.
pub fn inversions<'a>(
    ours: &[Pair<'a>],
    theirs: &[Pair<'a>],
    opcodes: &'a Opcodes,
) -> Result<Vec<(Pair<'a>, Pair<'a>)>> {
    // Patterns that differ only in their predicates print alike, and are paired off in order.
    let mut places: HashMap<Pair<'_>, Vec<usize>> = HashMap::new();
    theirs
        .iter()
        .enumerate()
        .rev()
        .for_each(|(place, &pair)| places.entry(pair).or_default().push(place));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &pair in ours {
        let Some(place) = places.get_mut(&pair).and_then(Vec::pop) else { continue };
        let tree = Tree::read(&mut { pair.0 }, opcodes)
            .ok_or_else(|| Error::other(format!("cannot read {}", pair.0)))?;
        groups.entry(tree.group()).or_default().push((place, tree));
    }
    let mut found = Vec::new();
    // A `ComplexPattern` at the root is entered under each of its opcodes, and has no one place.
    for group in groups.iter().filter(|(key, _)| key.0.is_some()).map(|(_, group)| group) {
        for (index, (place, tree)) in group.iter().enumerate() {
            let overtaken = group[index + 1..]
                .iter()
                .find(|(earlier, other)| earlier < place && !tree.excludes(other));
            found.extend(overtaken.map(|&(earlier, _)| (theirs[earlier], theirs[*place])));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_patterns_that_share_a_node_must_keep_their_order() {
        let node = |name, opcode| {
            format!("def {name} {{\t// SDNode\n  string Opcode = \"{opcode}\";\n}}\n")
        };
        let records =
            node("add", "ISD::ADD") + &node("plus", "ISD::ADD") + &node("imm", "ISD::Constant");
        let opcodes = opcodes(records.as_bytes()).unwrap();
        let must_keep_order = |a, b| {
            let (a, b) = ((a, "A"), (b, "B"));
            assert!(inversions(&[a, b], &[a, b], &opcodes).unwrap().is_empty());
            inversions(&[b, a], &[a, b], &opcodes).unwrap() == [(a, b)]
        };
        let one = "(add:{ *:[i32] } GPR:{ *:[i32] }:$a, 1:{ *:[i32] }) - Complexity = 8";
        assert!(must_keep_order(one, "(plus:{ *:[i32] } GPR:{ *:[i32] }:$a, GPR:{ *:[i32] }:$b)"));
        assert!(must_keep_order(
            one,
            "(add:{ *:[iPTR] } GPR:$a, (imm:{ *:[i32] })<<P:Predicate_x>>:$b)"
        ));
        assert!(!must_keep_order(one, "(add:{ *:[i32] } GPR:{ *:[i32] }:$a, 2:{ *:[i32] })"));
        assert!(!must_keep_order(one, "(add:{ *:[i64] } GPR:{ *:[i64] }:$a, 1:{ *:[i64] })"));
    }
}
