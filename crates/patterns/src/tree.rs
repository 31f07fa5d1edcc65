//! How trees are stored: the nodes in one vector, their children and their types in two more.
//!
//! While a record is worked on, its [`Tree`] holds many trees that share nodes. A finished one
//! holds a single tree, parents first, with the root at 0.
//!
//! A [`TreeNode`] is LLVM's `TreePatternNode`.

use std::ops::Range;
use std::sync::Arc;

use isel_source::Span;
use isel_tablegen::{Record, RecordId};

use crate::types::Types;

/// A node of a [`Tree`].
pub(crate) type Id = u32;

#[derive(Clone, Default)]
pub(crate) struct Tree<'r> {
    pub nodes: Vec<TreeNode<'r>>,
    edges: Vec<Id>,
    /// One for each result of each node.
    pub cells: Vec<Types>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    /// What follows a parenthesis. `imm` is short for `(imm)`, so it is one too.
    Operator(RecordId),
    Leaf(RecordId),
    Int(i64),
    /// A bare `$name`.
    Unset,
}

#[derive(Clone)]
pub(crate) struct TreeNode<'r> {
    pub head: Head,
    pub name: Option<&'r str>,
    pub span: Span,
    /// What fragments have left on it, and the fragments that it came through.
    pub marks: Option<Arc<Marks<'r>>>,
    pub via: Option<Arc<Via<'r>>>,
    edges: Range<u32>,
    cells: Range<u32>,
    /// Itself and the nodes below it.
    pub size: u32,
}

/// Tells apart the uses of a fragment whose predicate reads its operands. 0 for other fragments.
pub(crate) type Scope = u32;

#[derive(Clone, Default)]
pub(crate) struct Marks<'r> {
    /// Innermost fragment first.
    pub predicates: Vec<(Record<'r>, Scope)>,
    /// The parameters that it was passed for, of fragments that have a scope.
    pub parameters: Vec<(Scope, &'r str)>,
    pub transform: Option<Record<'r>>,
    pub gisel_flags: Option<Record<'r>>,
}

/// A place where a `PatFrag` is named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FragmentUse<'r> {
    /// The fragment.
    pub fragment: Record<'r>,
    /// Where it is used, operands included.
    pub span: Span,
}

/// The fragments around a node: those around `at`, then `at`, then those inside it.
pub(crate) struct Via<'r> {
    pub outer: Option<Arc<Via<'r>>>,
    pub at: FragmentUse<'r>,
    pub inner: Option<Arc<Via<'r>>>,
}

impl<'r> TreeNode<'r> {
    pub fn new(head: Head, name: Option<&'r str>, span: Span) -> Self {
        TreeNode { head, name, span, marks: None, via: None, edges: 0..0, cells: 0..0, size: 1 }
    }

    pub fn is_leaf(&self) -> bool {
        !matches!(self.head, Head::Operator(_))
    }

    pub fn record(&self) -> Option<RecordId> {
        match self.head {
            Head::Operator(record) | Head::Leaf(record) => Some(record),
            Head::Int(_) | Head::Unset => None,
        }
    }

    pub fn results(&self) -> usize {
        self.cells.len()
    }

    /// Where in [`Tree::cells`] the types of its results are.
    pub fn cells(&self) -> Range<usize> {
        self.cells.start as usize..self.cells.end as usize
    }

    pub fn predicates(&self) -> &[(Record<'r>, Scope)] {
        self.marks.as_ref().map_or(&[], |marks| &marks.predicates)
    }

    pub fn parameters(&self) -> &[(Scope, &'r str)] {
        self.marks.as_ref().map_or(&[], |marks| &marks.parameters)
    }

    pub fn transform(&self) -> Option<Record<'r>> {
        self.marks.as_ref()?.transform
    }

    pub fn marks_mut(&mut self) -> &mut Marks<'r> {
        Arc::make_mut(self.marks.get_or_insert_default())
    }

    /// The fragments that it came through, outermost first.
    pub fn fragments(&self) -> Vec<FragmentUse<'r>> {
        fn collect<'r>(via: &Option<Arc<Via<'r>>>, uses: &mut Vec<FragmentUse<'r>>) {
            if let Some(via) = via {
                collect(&via.outer, uses);
                uses.push(via.at);
                collect(&via.inner, uses);
            }
        }
        let mut uses = Vec::new();
        collect(&self.via, &mut uses);
        uses
    }

    /// Where the record's own text has it.
    pub fn written_span(&self) -> Span {
        self.fragments().first().map_or(self.span, |outermost| outermost.span)
    }
}

impl<'r> std::ops::Index<Id> for Tree<'r> {
    type Output = TreeNode<'r>;

    fn index(&self, id: Id) -> &TreeNode<'r> {
        &self.nodes[id as usize]
    }
}

impl<'r> std::ops::IndexMut<Id> for Tree<'r> {
    fn index_mut(&mut self, id: Id) -> &mut TreeNode<'r> {
        &mut self.nodes[id as usize]
    }
}

impl<'r> Tree<'r> {
    pub fn with_capacity(nodes: usize) -> Self {
        Tree {
            nodes: Vec::with_capacity(nodes),
            edges: Vec::with_capacity(nodes.saturating_sub(1)),
            cells: Vec::with_capacity(nodes),
        }
    }

    pub fn children(&self, id: Id) -> &[Id] {
        let edges = &self[id].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    pub fn set_child(&mut self, id: Id, index: usize, child: Id) {
        let first = self[id].edges.start as usize;
        self.edges[first + index] = child;
    }

    pub fn types(&self, id: Id) -> &[Types] {
        &self.cells[self[id].cells()]
    }

    /// Adds a node that is like `node`, but has these children and types.
    pub fn push(
        &mut self,
        mut node: TreeNode<'r>,
        children: &[Id],
        types: impl IntoIterator<Item = Types>,
    ) -> Id {
        node.size = children.iter().fold(1, |size, &child| self[child].size.saturating_add(size));
        node.edges = extend(&mut self.edges, children.iter().copied());
        node.cells = extend(&mut self.cells, types);
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    /// Adds a node that is like `id`, but has these children.
    pub fn push_like(&mut self, id: Id, children: &[Id]) -> Id {
        let types = smallvec::SmallVec::<[Types; 4]>::from_slice(self.types(id));
        self.push(self[id].clone(), children, types)
    }

    /// `id` and the nodes below it, parents first.
    pub fn walk(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        let mut stack: smallvec::SmallVec<[Id; 16]> = smallvec::smallvec![id];
        std::iter::from_fn(move || {
            let id = stack.pop()?;
            stack.extend(self.children(id).iter().rev().copied());
            Some(id)
        })
    }

    /// The tree below `root` by itself, with no node shared.
    pub fn extract(&self, root: Id) -> Tree<'r> {
        let mut copy = Tree::with_capacity(self[root].size as usize);
        copy.append(self, root);
        copy
    }

    fn append(&mut self, from: &Tree<'r>, id: Id) -> Id {
        let new = self.push(from[id].clone(), &[], from.types(id).iter().copied());
        self[new].edges = extend(&mut self.edges, from.children(id).iter().copied());
        for (index, &child) in from.children(id).iter().enumerate() {
            let child = self.append(from, child);
            self.set_child(new, index, child);
        }
        self[new].size = self.nodes.len() as Id - new;
        new
    }
}

fn extend<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}

/// Calls `visit` with each way of taking one of each list. The last list changes fastest.
pub(crate) fn for_each_choice<E>(
    lists: &[impl AsRef<[Id]>],
    mut visit: impl FnMut(&[Id]) -> Result<(), E>,
) -> Result<(), E> {
    let firsts = lists.iter().map(|list| list.as_ref().first().copied());
    let Some(mut choice) = firsts.collect::<Option<smallvec::SmallVec<[Id; 8]>>>() else {
        return Ok(());
    };
    let mut positions: smallvec::SmallVec<[usize; 8]> = smallvec::smallvec![0; lists.len()];
    loop {
        visit(&choice)?;
        let has_more = |&at: &usize| positions[at] + 1 < lists[at].as_ref().len();
        let Some(turning) = (0..lists.len()).rev().find(has_more) else { return Ok(()) };
        positions[turning] += 1;
        positions[turning + 1..].fill(0);
        for at in turning..lists.len() {
            choice[at] = lists[at].as_ref()[positions[at]];
        }
    }
}
