//! How large each box is. The type is monospaced, so widths follow from counts of characters.

use super::{Graph, Item, Target};

/// The widths of a character in the two sizes of type that `style.css` sets.
const LARGE: f32 = 13.0 * 0.6;
const SMALL: f32 = 11.0 * 0.6;
pub(super) const HEAD_HEIGHT: f32 = 24.0;
pub(super) const NOTE_HEIGHT: f32 = 14.0;
pub(super) const ROW_HEIGHT: f32 = 18.0;
pub(super) const WORD_GAP: f32 = 6.0;
/// How far a shade reaches past its boxes.
pub(super) const SHADE_MARGIN: f32 = 6.0;
const PADDING: f32 = 9.0;
const EDGE_CELL: f32 = 18.0;

fn small_width(text: &str) -> f32 {
    text.chars().count() as f32 * SMALL
}

/// The room that a shade's label takes beside a box.
pub(super) fn label_width(label: &str) -> f32 {
    if label.is_empty() { 0.0 } else { small_width(label) + WORD_GAP + 2.0 }
}

#[derive(Clone, Debug)]
pub(super) struct Size {
    pub width: f32,
    pub height: f32,
    /// Whether the operands have a row at the bottom.
    pub has_row: bool,
    /// The left and right edges of each operand's cell, counted from the middle of the box.
    pub cells: Vec<(f32, f32)>,
    /// The room that shades need on each side.
    pub margins: (f32, f32),
}

impl Size {
    /// Where an operand's edge leaves, counted from the middle of the box.
    pub fn port(&self, place: usize) -> f32 {
        self.cells[place].0.midpoint(self.cells[place].1)
    }
}

pub(super) fn sizes(graph: &Graph) -> Vec<Size> {
    let mut sizes: Vec<Size> = graph.items.iter().map(|item| size(item, graph.is_tree)).collect();
    for shade in &graph.shades {
        for (index, &member) in shade.members.iter().enumerate() {
            let label = if index == 0 { label_width(&shade.label) } else { 0.0 };
            let margins = &mut sizes[member].margins;
            *margins = (SHADE_MARGIN, margins.1.max(SHADE_MARGIN + label));
        }
    }
    sizes
}

fn size(item: &Item, is_tree: bool) -> Size {
    let beside = |text: &str| if text.is_empty() { 0.0 } else { small_width(text) + WORD_GAP };
    let head = beside(&item.tag) + item.text.chars().count() as f32 * LARGE + beside(&item.aside);
    let words =
        item.notes.iter().map(|note| small_width(note)).fold(head, f32::max) + 2.0 * PADDING;

    let widths = item.operands.iter().map(|operand| match &operand.target {
        Target::Item(_) => EDGE_CELL,
        Target::Inline(text) => small_width(text) + 10.0,
    });
    let widths: Vec<f32> = widths.collect();
    let natural: f32 = widths.iter().sum();
    let has_inline =
        item.operands.iter().any(|operand| matches!(operand.target, Target::Inline(_)));
    let has_row = has_inline || !(is_tree || widths.is_empty());
    let width = if has_row { words.max(natural) } else { words }.ceil();

    // The cells share out the width of the box; the lines of a tree leave from near its middle.
    let row = if has_row { width } else { (natural * 0.6).min(width * 0.7) };
    let spare = (row - natural) / widths.len().max(1) as f32;
    let cells = widths.iter().scan(-row / 2.0, |left, width| {
        let cell = (*left, *left + width + spare);
        *left = cell.1;
        Some(cell)
    });
    let height = HEAD_HEIGHT
        + NOTE_HEIGHT * item.notes.len() as f32
        + if has_row { ROW_HEIGHT } else { 0.0 };
    Size { width, height, has_row, cells: cells.collect(), margins: (0.0, 0.0) }
}
