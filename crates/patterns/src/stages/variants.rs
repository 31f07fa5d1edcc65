//! Adds the commuted and reassociated forms of each source, unless somebody has written them.
//!
//! This is `CodeGenDAGPatterns::GenerateVariants`.
//!
//! | source | with its operands exchanged | |
//! |---|---|---|
//! | `(add (shl GPR:$a, 2), GPR:$b)` | `(add GPR:$b, (shl GPR:$a, 2))` | a variant |
//! | `(add GPR:$a, GPR:$b)` | `(add GPR:$b, GPR:$a)` | isomorphic to the source |
//! | `(add GPR:$a, imm:$b)` | `(add imm:$b, GPR:$a)` | no DAG has a constant there |

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use isel_source::Diagnostic;
use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use crate::pipeline::{Budget, Entry, Patterns};
use crate::report::{Fallible, Report};
use crate::target::{Role, Target};
use crate::tree::{Head, Id, Tree, for_each_choice};
use crate::{DropReason, LlvmVersion, codes, limits, threads};

/// What comparing costs, in the terms of the [`Budget`].
const COMPARISONS_PER_NODE: usize = 8;

pub(crate) fn add<'r>(
    target: &Target<'r>,
    patterns: &mut Patterns<'r>,
    budget: &Budget,
    report: &mut Report,
) {
    let made = threads::map(&patterns.table, |(): &mut (), entry| {
        (key(target, entry, &entry.source), variants_of(target, entry, budget))
    });
    // LLVM compares each variant with every pattern. An index by shape finds the same ones.
    let mut by_shape: FxHashMap<u64, SmallVec<[usize; 2]>> = FxHashMap::default();
    for (index, (key, _)) in made.iter().enumerate() {
        by_shape.entry(*key).or_default().push(index);
    }
    for (index, (_, variants)) in made.into_iter().enumerate() {
        let original = patterns.table[index].clone();
        let variants = report.take(original.shared.record, variants).unwrap_or_default();
        if variants.is_empty() {
            continue;
        }
        let isomorphism = Isomorphism::new(target, &original.source);
        // ANCHOR: add
        for (key, source) in variants {
            let candidates = by_shape.entry(key).or_default();
            let duplicate = candidates.iter().map(|&other| &patterns.table[other]).find(|other| {
                other.shared.conditions == original.shared.conditions
                    && isomorphism.holds(&source, 0, &other.source, 0)
            });
            let mut variant =
                Entry { source: Arc::new(source), is_variant: true, ..original.clone() };
            match duplicate {
                None => {
                    variant.rank.order = patterns.next_order();
                    candidates.push(patterns.table.len());
                    patterns.table.push(variant);
                }
                Some(duplicate) if duplicate.original == original.original => {}
                Some(_) => patterns.dropped.push((variant, DropReason::DuplicateVariant)),
            }
        }
        // ANCHOR_END: add
        if budget.spend(isomorphism.work.get() / COMPARISONS_PER_NODE).is_err() {
            return;
        }
    }
}

/// Equal for any two patterns that [`Isomorphism`] could find the same.
fn key(target: &Target, entry: &Entry, source: &Tree) -> u64 {
    let mut hasher = FxHasher::default();
    entry.shared.conditions.hash(&mut hasher);
    for node in &source.nodes {
        (node.head, node.predicates()).hash(&mut hasher);
    }
    source.cells.iter().for_each(|&types| target.type_system.table.plain(types).hash(&mut hasher));
    hasher.finish()
}

fn variants_of<'r>(
    target: &Target<'r>,
    entry: &Entry<'r>,
    budget: &Budget,
) -> Fallible<Vec<(u64, Tree<'r>)>> {
    let source = &*entry.source;
    let can_move = |id| {
        target.commutes_from(source, id).is_some()
            || target.node_of(&source[id]).is_some_and(|node| node.properties.associative)
    };
    if !(0..source.nodes.len() as Id).any(can_move) {
        return Ok(vec![]);
    }
    budget.spend(0)?;
    let (isomorphism, shapes) = (Isomorphism::new(target, source), vec![0; source.nodes.len()]);
    let mut generator = VariantGenerator { isomorphism, tree: source.clone(), shapes };
    for id in (0..source.nodes.len()).rev() {
        generator.shapes[id] = generator.shape(id as Id);
    }
    let roots = generator.variants(0).map_err(|TooMany| {
        let message =
            format!("this pattern has too many variants: the limit is {}", limits::VARIANTS);
        Diagnostic::error(codes::LIMIT, message)
            .at(entry.shared.record.span(), "")
            .note("each commutative node doubles their number")
    });
    budget.spend(
        generator.tree.nodes.len() + generator.isomorphism.work.get() / COMPARISONS_PER_NODE,
    )?;
    let roots = roots?;
    if roots.len() == 1 {
        return Ok(vec![]);
    }
    budget.spend(roots.len() * source.nodes.len())?;
    let trees = roots.into_iter().map(|root| generator.tree.extract(root));
    Ok(trees.map(|tree| (key(target, entry, &tree), tree)).collect())
}

/// Says whether two trees match the same DAGs: `TreePatternNode::isIsomorphicTo`. Names do not
/// matter, unless they are repeated.
struct Isomorphism<'t, 'r> {
    target: &'t Target<'r>,
    repeated: Vec<&'r str>,
    /// Nodes compared so far.
    work: Cell<usize>,
}

impl<'t, 'r> Isomorphism<'t, 'r> {
    fn new(target: &'t Target<'r>, source: &Tree<'r>) -> Self {
        let leaves = source.nodes.iter().filter(|node| matches!(node.head, Head::Leaf(_)));
        let mut names: Vec<_> = leaves.filter_map(|node| node.name).collect();
        names.sort_unstable();
        let repeated = names.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        Isomorphism { target, repeated: repeated.collect(), work: Cell::new(0) }
    }

    fn holds(&self, tree: &Tree, id: Id, other_tree: &Tree, other: Id) -> bool {
        if id == other && std::ptr::eq(tree, other_tree) {
            return true;
        }
        self.work.set(self.work.get() + 1);
        let (a, b) = (&tree[id], &other_tree[other]);
        let plain = |&types| self.target.type_system.table.plain(types);
        let is_repeated = || {
            matches!(a.head, Head::Leaf(_))
                && a.name.is_some_and(|name| self.repeated.contains(&name))
        };
        let (children, others) = (tree.children(id), other_tree.children(other));
        a.head == b.head
            && children.len() == others.len()
            && (a.name == b.name || !is_repeated())
            && (a.predicates(), a.transform()) == (b.predicates(), b.transform())
            && (tree.types(id) == other_tree.types(other)
                || tree.types(id).iter().map(plain).eq(other_tree.types(other).iter().map(plain)))
            && children.iter().zip(others).all(|(&a, &b)| self.holds(tree, a, other_tree, b))
    }
}

struct TooMany;

/// Makes the forms of one source: `GenerateVariantsOf`.
struct VariantGenerator<'t, 'r> {
    isomorphism: Isomorphism<'t, 'r>,
    /// The source, and after it the nodes of its variants.
    tree: Tree<'r>,
    /// For each node, a hash of the heads at and below it. Trees that differ here are not alike.
    shapes: Vec<u64>,
}

impl VariantGenerator<'_, '_> {
    /// Every form of the tree at `id`, itself included.
    fn variants(&mut self, id: Id) -> Result<Vec<Id>, TooMany> {
        let target = self.isomorphism.target;
        let Some(node) = target.node_of(&self.tree[id]) else { return Ok(vec![id]) };
        let mut out = Vec::new();
        if let (true, &[a, b, c]) = (node.properties.associative, &self.run_of(id)[..]) {
            let three = [self.variants(a)?, self.variants(b)?, self.variants(c)?];
            self.regroup(id, &three, &mut out)?;
            return Ok(out);
        }
        let children = self.tree.children(id).to_vec();
        let mut choices =
            children.iter().map(|&child| self.variants(child)).collect::<Result<Vec<_>, _>>()?;
        self.combine(id, &choices, &mut out)?;

        if let Some(first) = target.commutes_from(&self.tree, id) {
            // A physical register is tied to its place by the instruction.
            let is_free = |&child: &Id| target.role_of(&self.tree[child]) != Role::Register;
            // LLVM 13 wants that of a node's other operands too.
            let is_strict = target.version == LlvmVersion::V13 && first == 0;
            let end = if is_strict { children.len().max(2) } else { first + 2 };
            if children.get(first..end).is_some_and(|moved| moved.iter().all(is_free)) {
                choices.swap(first, first + 1);
                self.combine(id, &choices, &mut out)?;
            }
        }
        Ok(out)
    }

    fn shape(&self, id: Id) -> u64 {
        let mut hasher = FxHasher::default();
        self.tree[id].head.hash(&mut hasher);
        self.tree
            .children(id)
            .iter()
            .for_each(|&child| self.shapes[child as usize].hash(&mut hasher));
        hasher.finish()
    }

    /// The operands of a run of one operator: `a`, `b` and `c` in `(add (add a, b), c)`. A node
    /// with a name or a test must stay as it is, and so ends the run.
    fn run_of(&self, top: Id) -> SmallVec<[Id; 4]> {
        let (mut operands, mut pending) = (SmallVec::new(), vec![top]);
        while let Some(id) = pending.pop() {
            let node = &self.tree[id];
            let is_plain =
                node.name.is_none() && node.predicates().is_empty() && node.transform().is_none();
            match self.tree.children(id) {
                &[left, right] if is_plain && node.head == self.tree[top].head => {
                    pending.extend([right, left])
                }
                _ => operands.push(id),
            }
        }
        operands
    }

    /// The twelve ways to join three operands: the pair in either order, on either side.
    fn regroup(&mut self, id: Id, three: &[Vec<Id>; 3], out: &mut Vec<Id>) -> Result<(), TooMany> {
        let mut groupings = Vec::new();
        for (first, second, rest) in
            [(0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0)]
        {
            let mut pair = Vec::new();
            self.combine(id, &[&three[first], &three[second]], &mut pair)?;
            groupings.push((pair, &three[rest]));
        }
        groupings.iter().try_for_each(|(pair, rest)| self.combine(id, &[pair, rest], out))?;
        groupings.iter().try_for_each(|(pair, rest)| self.combine(id, &[rest, pair], out))
    }

    /// Adds a node like `id` for each choice of children, if it is new and could match.
    fn combine(
        &mut self,
        id: Id,
        choices: &[impl AsRef<[Id]>],
        out: &mut Vec<Id>,
    ) -> Result<(), TooMany> {
        for_each_choice(choices, |children| {
            let new = self.tree.push_like(id, children);
            self.shapes.push(self.shape(new));
            let (tree, shapes) = (&self.tree, &self.shapes);
            let is_same = |&old: &Id| {
                shapes[old as usize] == shapes[new as usize]
                    && self.isomorphism.holds(tree, new, tree, old)
            };
            if !self.isomorphism.target.has_constant_on_left(tree, new) && !out.iter().any(is_same)
            {
                out.push(new);
            }
            let work = &self.isomorphism.work;
            work.set(work.get() + children.len() + out.len() / 16);
            let nodes = tree.nodes.len().max(out.len() * tree[new].size as usize);
            let too_many = out.len() > limits::VARIANTS
                || nodes > limits::NODES
                || work.get() > limits::VARIANTS.pow(2);
            if too_many { Err(TooMany) } else { Ok(()) }
        })
    }
}
