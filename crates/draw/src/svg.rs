//! Writing a laid-out graph as SVG. Colours and type are left to `style.css`. It uses no `id`, so
//! any number of drawings can share a page.

use std::fmt::{self, Display, Formatter};

use isel_source::Diagnostic;

use super::layout::{Layout, Route};
use super::size::{HEAD_HEIGHT, NOTE_HEIGHT, ROW_HEIGHT, SHADE_MARGIN, WORD_GAP, label_width};
use super::{Edge, EdgeKind, Graph, Item, Look, Shade, Target};

/// How many shades `style.css` has.
const SHADES: usize = 6;
const ARROW: f32 = 6.0;

/// Text that is safe in XML, and inside Markdown, as content or as a quoted attribute.
pub(super) fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' | '*' | '`' | '\\' | '[' | '{' => {
                write!(f, "&#{};", u32::from(c))
            }
            _ if c.is_control() || c == '\u{fffe}' || c == '\u{ffff}' => f.write_str(" "),
            _ => write!(f, "{c}"),
        })
    })
}

impl Graph {
    /// An `<svg>` element, on one line, for a page that has the [stylesheet](super::STYLESHEET).
    ///
    /// It fails on a cycle, and on a graph far too large to read.
    pub fn svg(&self) -> Result<String, Diagnostic> {
        let layout = Layout::new(self)?;
        let paths = paths(self, &layout);
        Ok(Svg { graph: self, layout, paths }.to_string())
    }
}

/// The line of a [`Route`], and where it ends.
struct Path {
    data: String,
    end: (f32, f32),
}

fn paths(graph: &Graph, layout: &Layout) -> Vec<Path> {
    let Layout { places, sizes, routes, .. } = layout;
    let last_x = |route: &Route| match route.waypoints.last() {
        Some(&waypoint) => places[waypoint].x,
        None => places[route.user].x + sizes[route.user].port(route.operand),
    };
    let mut arrivals = vec![Vec::new(); sizes.len()];
    routes.iter().enumerate().for_each(|(index, route)| arrivals[route.used].push(index));

    // Edges meet the top of a box in the order in which they come, as near upright as they can.
    let mut ends = vec![0.0; routes.len()];
    for (item, arriving) in arrivals.iter_mut().enumerate() {
        arriving.sort_by(|&a, &b| last_x(&routes[a]).total_cmp(&last_x(&routes[b])));
        let half = if graph.is_tree { 0.0 } else { sizes[item].width / 2.0 - 12.0 };
        let step = (2.0 * half / arriving.len() as f32).min(14.0);
        let mut least = places[item].x - half;
        for (index, &route) in arriving.iter().enumerate() {
            let most = places[item].x + half - step * (arriving.len() - 1 - index) as f32;
            ends[route] = last_x(&routes[route]).min(most).max(least);
            least = ends[route] + step;
        }
    }
    routes.iter().zip(ends).map(|(route, end)| path(route, end, layout, graph.is_tree)).collect()
}

/// Upright through each layer, and an S-curve between layers, so that it never crosses a box.
fn path(route: &Route, end_x: f32, layout: &Layout, is_tree: bool) -> Path {
    let size = &layout.sizes[route.user];
    let mut x = layout.places[route.user].x + size.port(route.operand);
    let start =
        layout.top(route.user) + size.height - if size.has_row { ROW_HEIGHT / 2.0 } else { 0.0 };
    let mut data = format!("M{x:.1} {start:.1}");
    let stops = route.waypoints.iter().map(|&at| (layout.places[at].x, 0.0));
    let last = (end_x, if is_tree { 0.0 } else { ARROW });
    for (layer, (next_x, short)) in (layout.places[route.user].layer..).zip(stops.chain([last])) {
        let (from, to) = (layout.bands[layer].1, layout.bands[layer + 1].0 - short);
        let middle = from.midpoint(to);
        data += &match is_tree {
            true => format!("V{from:.1}L{next_x:.1} {to:.1}"),
            false => {
                format!("V{from:.1}C{x:.1} {middle:.1} {next_x:.1} {middle:.1} {next_x:.1} {to:.1}")
            }
        };
        x = next_x;
    }
    Path { data, end: (end_x, layout.top(route.used)) }
}

fn edge_classes(edge: Edge) -> String {
    let kind = match edge.kind {
        EdgeKind::Value => "dag-value",
        EdgeKind::Chain => "dag-chain",
        EdgeKind::Glue => "dag-glue",
    };
    format!("{kind}{}", if edge.marked { " dag-marked" } else { "" })
}

struct Svg<'a> {
    graph: &'a Graph,
    layout: Layout,
    paths: Vec<Path>,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (graph, Layout { width, height, .. }) = (self.graph, &self.layout);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" class="dag-drawing" role="img" "#)?;
        write!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#)?;
        for (element, text) in [("title", &graph.title), ("desc", &graph.description)] {
            if !text.is_empty() {
                write!(f, "<{element}>{}</{element}>", escaped(text))?;
            }
        }
        graph
            .shades
            .iter()
            .enumerate()
            .try_for_each(|(index, shade)| self.shade(f, index, shade))?;
        graph.items.iter().enumerate().try_for_each(|(index, item)| self.item(f, index, item))?;
        self.routes().try_for_each(|(route, path)| self.edge(f, route, path))?;
        f.write_str("</svg>")
    }
}

impl Svg<'_> {
    fn routes(&self) -> impl Iterator<Item = (&Route, &Path)> {
        self.layout.routes.iter().zip(&self.paths)
    }

    /// The outline of a box, grown by `margin` all round and by `extra` on the right.
    fn rect(
        &self,
        f: &mut Formatter<'_>,
        item: usize,
        margin: f32,
        extra: f32,
        radius: f32,
    ) -> fmt::Result {
        let size = &self.layout.sizes[item];
        let (x, y) = (
            self.layout.places[item].x - size.width / 2.0 - margin,
            self.layout.top(item) - margin,
        );
        let (width, height) = (size.width + 2.0 * margin + extra, size.height + 2.0 * margin);
        write!(
            f,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
        )
    }

    /// A patch behind each member, joined by broad strokes along the edges between them.
    fn shade(&self, f: &mut Formatter<'_>, index: usize, shade: &Shade) -> fmt::Result {
        let Some(&first) = shade.members.first() else { return Ok(()) };
        write!(f, r#"<g class="dag-shade dag-shade-{}"><g>"#, index % SHADES)?;
        for &member in &shade.members {
            let extra = if member == first { label_width(&shade.label) } else { 0.0 };
            self.rect(f, member, SHADE_MARGIN, extra, 11.0)?;
        }
        for (route, path) in self.routes() {
            if shade.members.contains(&route.user) && shade.members.contains(&route.used) {
                write!(f, r#"<path d="{}"/>"#, path.data)?;
            }
        }
        f.write_str("</g>")?;
        if !shade.label.is_empty() {
            let x = self.layout.places[first].x + self.layout.sizes[first].width / 2.0 + WORD_GAP;
            let y = self.layout.top(first) + 16.0;
            write!(f, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(&shade.label))?;
        }
        f.write_str("</g>")
    }

    fn item(&self, f: &mut Formatter<'_>, index: usize, item: &Item) -> fmt::Result {
        let (look, radius) = match item.look {
            Look::Operator => ("dag-operator", 6.0),
            Look::Machine => ("dag-machine", 2.0),
            Look::Leaf => ("dag-leaf", 12.0),
            Look::Faded => ("dag-faded", 6.0),
        };
        write!(f, r#"<g class="dag-node {look}{}""#, if item.marked { " dag-marked" } else { "" })?;
        if !item.key.is_empty() {
            write!(f, r#" data-node="{}""#, escaped(&item.key))?;
        }
        f.write_str(">")?;
        if !item.tooltip.is_empty() {
            write!(f, "<title>{}</title>", escaped(&item.tooltip))?;
        }
        self.rect(f, index, 0.0, 0.0, radius)?;
        self.words(f, index, item)?;
        if self.layout.sizes[index].has_row {
            self.row(f, index, item)?;
        }
        f.write_str("</g>")
    }

    fn words(&self, f: &mut Formatter<'_>, index: usize, item: &Item) -> fmt::Result {
        let (x, top) = (self.layout.places[index].x, self.layout.top(index));
        write!(f, r#"<text x="{x:.1}" y="{:.1}">"#, top + 16.5)?;
        let words =
            [("dag-quiet", &item.tag), ("dag-name", &item.text), ("dag-quiet", &item.aside)];
        for (n, (class, text)) in words.into_iter().filter(|(_, text)| !text.is_empty()).enumerate()
        {
            let gap = if n == 0 { 0.0 } else { WORD_GAP };
            write!(f, r#"<tspan class="{class}" dx="{gap}">{}</tspan>"#, escaped(text))?;
        }
        f.write_str("</text>")?;
        item.notes.iter().enumerate().try_for_each(|(n, note)| {
            let y = top + HEAD_HEIGHT + NOTE_HEIGHT * n as f32 + 7.5;
            write!(f, r#"<text class="dag-quiet" x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(note))
        })
    }

    /// One cell for each operand: a dot from which its edge leaves, or the operand itself.
    fn row(&self, f: &mut Formatter<'_>, index: usize, item: &Item) -> fmt::Result {
        let (size, middle) = (&self.layout.sizes[index], self.layout.places[index].x);
        let top = self.layout.top(index) + size.height - ROW_HEIGHT;
        write!(
            f,
            r#"<path class="dag-rule" d="M{:.1} {top:.1}h{:.1}"#,
            middle - size.width / 2.0,
            size.width
        )?;
        for (left, _) in &size.cells[1..] {
            write!(f, "M{:.1} {top:.1}v{ROW_HEIGHT}", middle + left)?;
        }
        f.write_str(r#""/>"#)?;
        item.operands.iter().enumerate().try_for_each(|(place, operand)| {
            let (x, classes) = (middle + size.port(place), edge_classes(operand.edge));
            match &operand.target {
                Target::Item(_) => {
                    write!(
                        f,
                        r#"<circle class="{classes}" cx="{x:.1}" cy="{:.1}" r="2.4"/>"#,
                        top + ROW_HEIGHT / 2.0
                    )
                }
                Target::Inline(text) => {
                    write!(
                        f,
                        r#"<text class="dag-inline {classes}" x="{x:.1}" y="{:.1}">{}</text>"#,
                        top + 12.6,
                        escaped(text)
                    )
                }
            }
        })
    }

    fn edge(&self, f: &mut Formatter<'_>, route: &Route, path: &Path) -> fmt::Result {
        let edge = self.graph.items[route.user].operands[route.operand].edge;
        write!(f, r#"<g class="dag-edge {}"><path d="{}"/>"#, edge_classes(edge), path.data)?;
        let (x, y) = path.end;
        if !self.graph.is_tree {
            write!(f, r#"<path class="dag-arrow" d="M{x:.1} {y:.1}l-3.2 -{ARROW}h6.4z"/>"#)?;
        }
        if let Some(result) = edge.result {
            write!(f, r#"<text x="{:.1}" y="{:.1}">{result}</text>"#, x + 8.0, y - 4.0)?;
        }
        f.write_str("</g>")
    }
}
