//! Draws a pattern or a `dag` value as a tree, with its root at the top.

use std::fmt::Write;

use anyhow::{Result, ensure};
use xtask_judge::Tree;

use super::shade;
use crate::book::directive::Words;
use crate::book::highlight::escape;

// In pixels. The theme's monospace font is 0.6 em wide, at 13 px for a label and 11 for a detail.
const LABEL_ADVANCE: f32 = 7.8;
const DETAIL_ADVANCE: f32 = 6.6;
const LABEL_HEIGHT: f32 = 27.0;
const DETAIL_HEIGHT: f32 = 14.0;
const PADDING: f32 = 10.0;
const SIBLING_GAP: f32 = 12.0;
const ROW_GAP: f32 = 26.0;
const MARGIN: f32 = 3.0;

/// A node, with its subtree laid out.
struct Node<'a> {
    tree: &'a Tree,
    class: String,
    /// The small lines under the label, each with its class.
    details: Vec<(&'static str, String)>,
    width: f32,
    /// Each child, and how far to the right of this node's centre its own is.
    children: Vec<(f32, Node<'a>)>,
    /// How far the subtree reaches to the left and the right on each of its rows.
    outline: Vec<(f32, f32)>,
}

struct Style<'a> {
    marks: Vec<&'a str>,
    shades: Vec<&'a str>,
    types: bool,
}

pub fn draw(tree: &Tree, words: &Words) -> Result<String> {
    let types = words.flag("types") || words.get(0) == Some("tree");
    let style = Style { marks: words.list("mark"), shades: words.list("shade"), types };
    for word in style.marks.iter().chain(&style.shades) {
        ensure!(tree.any(&|node| is_called(node, word)), "{tree} has no node `{word}`");
    }
    let root = Node::new(tree, &style, None);
    let left = root.outline.iter().map(|reach| reach.0).fold(0.0, f32::min);
    let right = root.outline.iter().map(|reach| reach.1).fold(0.0, f32::max);
    let mut heights = vec![0.0; root.outline.len()];
    root.measure_rows(&mut heights);

    let width = (right - left + 2.0 * MARGIN).ceil();
    let height = heights.iter().map(|height| height + ROW_GAP).sum::<f32>() - ROW_GAP + 2.0 * MARGIN;
    let mut svg = format!("<svg class=\"tree\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">");
    root.write(&mut svg, MARGIN - left, MARGIN, &heights)?;
    Ok(svg + "</svg>")
}

fn is_called(node: &Tree, word: &str) -> bool {
    node.label == word || node.name.as_deref() == Some(word)
}

impl<'a> Node<'a> {
    fn new(tree: &'a Tree, style: &Style<'_>, inherited_shade: Option<usize>) -> Self {
        let own_shade = style.shades.iter().position(|word| is_called(tree, word)).or(inherited_shade);
        let mut class = format!("node {}", if tree.is_operator { "inner" } else { "leaf" });
        class.extend(own_shade.map(|index| format!(" {}", shade(index))));
        class.extend(style.marks.iter().any(|word| is_called(tree, word)).then_some(" mark"));

        let types = tree.types.iter().filter(|_| style.types).map(|set| ("types", short_types(set)));
        let notes = tree.notes.iter().map(|note| ("predicate", format!("‹{}›", short_note(note))));
        let details: Vec<_> = types.chain(notes).collect();
        let label = tree.label.chars().count() + tree.name.as_ref().map_or(0, |name| name.len() + 1);
        let widths = details.iter().map(|(_, text)| text.chars().count() as f32 * DETAIL_ADVANCE);
        let width = widths.fold(label as f32 * LABEL_ADVANCE, f32::max) + 2.0 * PADDING;

        let (children, below) = side_by_side(tree.children.iter().map(|child| Self::new(child, style, own_shade)));
        let outline = [(-width / 2.0, width / 2.0)].into_iter().chain(below).collect();
        Self { tree, class, details, width, children, outline }
    }

    fn height(&self) -> f32 {
        LABEL_HEIGHT + DETAIL_HEIGHT * self.details.len() as f32
    }

    fn measure_rows(&self, heights: &mut [f32]) {
        heights[0] = heights[0].max(self.height());
        self.children.iter().for_each(|(_, child)| child.measure_rows(&mut heights[1..]));
    }

    fn write(&self, svg: &mut String, x: f32, y: f32, rows: &[f32]) -> std::fmt::Result {
        let (width, height) = (self.width, self.height());
        let (bottom, next_row) = (y + height, y + rows[0] + ROW_GAP);
        for (offset, child) in &self.children {
            let start = x + (offset / 5.0).clamp(-width / 4.0, width / 4.0);
            write!(svg, "<path class=\"branch\" d=\"M{start:.1} {bottom}L{:.1} {next_row}\"/>", x + offset)?;
            child.write(svg, x + offset, next_row, &rows[1..])?;
        }
        let (left, radius) = (x - width / 2.0, if self.tree.is_operator { 5 } else { 13 });
        write!(svg, "<g class=\"{}\">", self.class)?;
        write!(svg, "<rect x=\"{left:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"{height}\" rx=\"{radius}\"/>")?;
        let name = self.tree.name.as_ref().map(|name| format!(":<tspan class=\"name\">{}</tspan>", escape(name)));
        let label = escape(&self.tree.label) + &name.unwrap_or_default();
        write!(svg, "<text x=\"{x:.1}\" y=\"{}\">{label}</text>", y + 18.0)?;
        for (index, (class, text)) in self.details.iter().enumerate() {
            let baseline = y + 18.0 + DETAIL_HEIGHT * (index + 1) as f32;
            write!(svg, "<text class=\"{class}\" x=\"{x:.1}\" y=\"{baseline}\">{}</text>", escape(text))?;
        }
        write!(svg, "</g>")
    }
}

type Row<'a> = (Vec<(f32, Node<'a>)>, Vec<(f32, f32)>);

/// Pushes subtrees together until their outlines touch, and centres the row on its parent.
fn side_by_side<'a>(nodes: impl Iterator<Item = Node<'a>>) -> Row<'a> {
    let (mut placed, mut outline): Row<'a> = Default::default();
    for node in nodes {
        let clearances = outline.iter().zip(&node.outline).map(|(taken, own)| taken.1 + SIBLING_GAP - own.0);
        let x = clearances.fold(0.0, f32::max);
        for (row, (left, right)) in node.outline.iter().enumerate() {
            match outline.get_mut(row) {
                Some(taken) => taken.1 = x + right,
                None => outline.push((x + left, x + right)),
            }
        }
        placed.push((x, node));
    }
    let centre = placed.last().map_or(0.0, |(x, _)| x / 2.0);
    placed.iter_mut().for_each(|(x, _)| *x -= centre);
    (placed, outline.into_iter().map(|(left, right)| (left - centre, right - centre)).collect())
}

/// `{ *:[i32 i64] }` as `i32 i64`. A set that depends on the hardware mode stays as it is.
fn short_types(set: &str) -> String {
    let only_mode = set.strip_prefix("{ *:[").and_then(|rest| rest.strip_suffix("] }"));
    only_mode.filter(|types| !types.contains('[')).unwrap_or(set).to_owned()
}

/// `P:Predicate_simm12` as `simm12`, and `X:lo12` as `xform lo12`.
fn short_note(note: &str) -> String {
    note.trim_start_matches("P:").trim_start_matches("Predicate_").replace("X:", "xform ")
}
