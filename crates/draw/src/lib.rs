//! Drawing DAGs and trees, as inline SVG and as Graphviz's DOT.
//!
//! A [`Graph`] is only boxes, edges and shades, so it serves for a pattern or a TableGen `dag` as
//! well as for a SelectionDAG. [`Picture`] makes one from a [`Dag`](isel_dag::Dag). The root is at
//! the top, and each node's operands hang below it from left to right.
//!
//! ```
//! use isel_draw::{Edge, Graph, Item, Look};
//!
//! let mut tree = Graph::tree();
//! let add = tree.add(Item::new("add"));
//! for name in ["$a", "$b"] {
//!     let leaf = tree.add(Item::new("GPR").aside(name).look(Look::Leaf));
//!     tree.connect(add, leaf, Edge::default());
//! }
//! assert!(tree.svg().unwrap().contains(">GPR<"));
//! ```

mod dot;
mod layout;
mod picture;
mod size;
mod svg;

pub use dot::dot;
pub use picture::Picture;

/// The CSS that the SVG needs, for the page to include once.
///
/// Colours are mixed from the page's `--fg` and `--bg`, or failing those from the browser's, so a
/// drawing follows the theme. The `--dag-*` variables at its top can be overridden.
pub const STYLESHEET: &str = include_str!("style.css");

/// A box of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId(usize);

/// What kind of thing a box is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// An operation.
    #[default]
    Operator,
    /// An instruction.
    Machine,
    /// Something with no operands.
    Leaf,
    /// Something that is only context, and whose operands are not drawn.
    Faded,
}

/// The words in a box. The first line is `tag text aside`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Item {
    text: String,
    tag: String,
    aside: String,
    notes: Vec<String>,
    key: String,
    tooltip: String,
    look: Look,
    marked: bool,
    operands: Vec<Operand>,
}

impl Item {
    /// A box whose main word is `text`.
    pub fn new(text: impl Into<String>) -> Item {
        Item { text: text.into(), ..Item::default() }
    }

    /// A quiet word before the text, such as `t4`.
    pub fn tag(self, tag: impl Into<String>) -> Item {
        Item { tag: tag.into(), ..self }
    }

    /// A quiet word after the text, such as `i32` or `$a`.
    pub fn aside(self, aside: impl Into<String>) -> Item {
        Item { aside: aside.into(), ..self }
    }

    /// One more line, in small type.
    pub fn note(mut self, note: impl Into<String>) -> Item {
        self.notes.push(note.into());
        self
    }

    /// The value of its `data-node` attribute, by which a script can find it.
    pub fn key(self, key: impl Into<String>) -> Item {
        Item { key: key.into(), ..self }
    }

    /// What to show when the pointer rests on it.
    pub fn tooltip(self, tooltip: impl Into<String>) -> Item {
        Item { tooltip: tooltip.into(), ..self }
    }

    /// What kind of thing it is.
    pub fn look(self, look: Look) -> Item {
        Item { look, ..self }
    }

    /// Whether it is highlighted.
    pub fn marked(self, marked: bool) -> Item {
        Item { marked, ..self }
    }
}

/// What an edge carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgeKind {
    /// A value: a plain line.
    #[default]
    Value,
    /// A chain: dashed and blue, as LLVM draws it.
    Chain,
    /// Glue: thick and red, as LLVM draws it.
    Glue,
}

/// How an operand is drawn.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Edge {
    kind: EdgeKind,
    marked: bool,
    result: Option<u32>,
}

impl Edge {
    /// An edge of this kind.
    pub fn new(kind: EdgeKind) -> Edge {
        Edge { kind, ..Edge::default() }
    }

    /// Whether it is highlighted.
    pub fn marked(self, marked: bool) -> Edge {
        Edge { marked, ..self }
    }
}

#[derive(Clone, Debug)]
struct Operand {
    edge: Edge,
    target: Target,
}

#[derive(Clone, Debug)]
enum Target {
    Item(usize),
    /// Written in the user's box.
    Inline(String),
}

#[derive(Clone, Debug)]
struct Shade {
    label: String,
    members: Vec<usize>,
}

/// Boxes and the edges between them, which must form no cycle.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// What it shows, in a few words.
    pub title: String,
    /// What it shows, for someone who cannot see it.
    pub description: String,
    is_tree: bool,
    items: Vec<Item>,
    shades: Vec<Shade>,
}

impl Graph {
    /// An empty graph, in which each box has a row of operands and each edge an arrow.
    pub fn new() -> Graph {
        Graph::default()
    }

    /// An empty tree, in which plain lines fan out from each box.
    pub fn tree() -> Graph {
        Graph { is_tree: true, ..Graph::default() }
    }

    /// Adds a box.
    pub fn add(&mut self, item: Item) -> ItemId {
        self.items.push(item);
        ItemId(self.items.len() - 1)
    }

    /// Makes `operand` the next operand of `user`.
    pub fn connect(&mut self, user: ItemId, operand: ItemId, edge: Edge) {
        self.items[user.0].operands.push(Operand { edge, target: Target::Item(operand.0) });
    }

    /// Writes the next operand of `user` inside its box.
    pub fn inline(&mut self, user: ItemId, text: impl Into<String>, edge: Edge) {
        self.items[user.0].operands.push(Operand { edge, target: Target::Inline(text.into()) });
    }

    /// Gives `members` a background of their own. The label, if any, stands beside the first.
    pub fn shade(&mut self, label: impl Into<String>, members: &[ItemId]) {
        let members = members.iter().map(|member| member.0).collect();
        self.shades.push(Shade { label: label.into(), members });
    }

    /// Each edge, as its user, its place among that user's operands, and its operand.
    fn edges(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.items.iter().enumerate().flat_map(|(user, item)| {
            item.operands.iter().enumerate().filter_map(move |(place, operand)| {
                match operand.target {
                    Target::Item(used) => Some((user, place, used)),
                    Target::Inline(_) => None,
                }
            })
        })
    }
}
