//! Where everything goes: the classic layered layout, in three steps.
//!
//! Each box is put one layer below its lowest user, and an edge that skips a layer gets a waypoint
//! in it. Each layer is then ordered so that few edges cross, and last its members are spaced so
//! that edges run as nearly straight down as they can.

use isel_source::Diagnostic;

use super::Graph;
use super::size::{SHADE_MARGIN, Size, sizes};
use isel_dag::codes;

const MAX_PLACES: usize = 5_000;
const BOX_GAP: f32 = 14.0;
const LINE_GAP: f32 = 10.0;
const MARGIN: f32 = SHADE_MARGIN + 2.0;

/// A box, or a waypoint of an edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub x: f32,
    pub layer: usize,
    /// The room that it needs to the left and right of `x`.
    reach: (f32, f32),
    is_box: bool,
    /// Its neighbours in the layers above and below. With each is how far to the right of that
    /// neighbour this place would be if the edge were upright.
    above: Vec<(usize, f32)>,
    below: Vec<(usize, f32)>,
}

/// An edge, through the places that it passes.
pub(super) struct Route {
    pub user: usize,
    pub operand: usize,
    pub waypoints: Vec<usize>,
    pub used: usize,
}

pub(super) struct Layout {
    pub sizes: Vec<Size>,
    /// The boxes, in the order of the graph's items, and then the waypoints.
    pub places: Vec<Place>,
    pub routes: Vec<Route>,
    /// The top and bottom of each layer.
    pub bands: Vec<(f32, f32)>,
    pub width: f32,
    pub height: f32,
}

impl Layout {
    pub fn new(graph: &Graph) -> Result<Layout, Diagnostic> {
        let sizes = sizes(graph);
        let (mut places, routes) = places_and_routes(graph, &sizes)?;
        let mut layers = first_order(&places);
        untangle(&mut layers, &mut places);
        straighten(&layers, &mut places, graph.is_tree);

        let left = places.iter().map(|place| place.x - place.reach.0).fold(f32::MAX, f32::min);
        places.iter_mut().for_each(|place| place.x += 2.0 - left);
        let width = places.iter().map(|place| place.x + place.reach.1).fold(0.0, f32::max) + 2.0;
        let bands = bands(&layers, &places, &sizes, graph.is_tree);
        let height = bands.last().map_or(0.0, |band| band.1) + MARGIN;
        Ok(Layout { sizes, places, routes, bands, width: width.ceil(), height: height.ceil() })
    }

    /// The top of a box.
    pub fn top(&self, item: usize) -> f32 {
        self.bands[self.places[item].layer].0
    }
}

fn depths(graph: &Graph) -> Result<Vec<usize>, Diagnostic> {
    let count = graph.items.len();
    let (mut users, mut operands) = (vec![0; count], vec![Vec::new(); count]);
    for (user, _, used) in graph.edges() {
        users[used] += 1;
        operands[user].push(used);
    }
    let mut depths = vec![0; count];
    let mut ready: Vec<usize> = (0..count).filter(|&item| users[item] == 0).collect();
    while let Some(item) = ready.pop() {
        for &used in &operands[item] {
            depths[used] = depths[used].max(depths[item] + 1);
            users[used] -= 1;
            ready.extend((users[used] == 0).then_some(used));
        }
    }
    match users.iter().all(|&waiting| waiting == 0) {
        true => Ok(depths),
        false => Err(Diagnostic::error(codes::DUMP_GRAPH, "a graph with a cycle cannot be drawn")),
    }
}

fn places_and_routes(
    graph: &Graph,
    sizes: &[Size],
) -> Result<(Vec<Place>, Vec<Route>), Diagnostic> {
    let depths = depths(graph)?;
    let bends: usize = graph.edges().map(|(user, _, used)| depths[used] - depths[user]).sum();
    if depths.len() + bends > MAX_PLACES {
        let message = "the drawing passes the limit of 5,000 boxes and stretches of edge";
        return Err(Diagnostic::error(codes::LIMIT, message).help("draw a part of it, or use DOT"));
    }
    let boxes = sizes.iter().zip(&depths).map(|(size, &layer)| {
        let reach = (size.width / 2.0 + size.margins.0, size.width / 2.0 + size.margins.1);
        Place { layer, reach, is_box: true, ..Place::default() }
    });
    let mut places: Vec<Place> = boxes.collect();
    let mut routes = Vec::new();
    for (user, operand, used) in graph.edges() {
        let first = places.len();
        places.extend(
            (depths[user] + 1..depths[used]).map(|layer| Place { layer, ..Place::default() }),
        );
        let waypoints: Vec<usize> = (first..places.len()).collect();
        let (mut upper, mut offset) = (user, sizes[user].port(operand));
        for &lower in waypoints.iter().chain([&used]) {
            places[upper].below.push((lower, -offset));
            places[lower].above.push((upper, offset));
            (upper, offset) = (lower, 0.0);
        }
        routes.push(Route { user, operand, waypoints, used });
    }
    Ok((places, routes))
}

/// The order in which a walk from the roots meets the places. For a tree it cannot be bettered.
fn first_order(places: &[Place]) -> Vec<Vec<usize>> {
    let mut layers =
        vec![Vec::new(); places.iter().map(|place| place.layer + 1).max().unwrap_or(0)];
    let mut seen = vec![false; places.len()];
    let mut pending: Vec<usize> =
        (0..places.len()).rev().filter(|&at| places[at].layer == 0).collect();
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut seen[at], true) {
            layers[places[at].layer].push(at);
            pending.extend(places[at].below.iter().rev().map(|&(lower, _)| lower));
        }
    }
    layers
}

/// The mean of where `neighbours` would have a place be.
fn pull<'a>(neighbours: impl Iterator<Item = &'a (usize, f32)>, places: &[Place]) -> Option<f32> {
    let wishes = neighbours.map(|&(other, offset)| places[other].x + offset);
    let (sum, count) = wishes.fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// Sorts each layer by where its neighbours are, sweeping down and up, and keeps the best order.
fn untangle(layers: &mut Vec<Vec<usize>>, places: &mut [Place]) {
    layers.iter().for_each(|layer| pack(layer, places, |_, _| 0.0));
    let mut best = (crossings(layers, places), layers.clone());
    for sweep in 0..12 {
        let downward = sweep % 2 == 0;
        for step in 0..layers.len() {
            let index = if downward { step } else { layers.len() - 1 - step };
            let wish = |place: &Place| {
                let neighbours = if downward { &place.above } else { &place.below };
                pull(neighbours.iter(), places).unwrap_or(place.x)
            };
            layers[index].sort_by(|&a, &b| wish(&places[a]).total_cmp(&wish(&places[b])));
            pack(&layers[index], places, |_, _| 0.0);
        }
        let count = crossings(layers, places);
        if count < best.0 {
            best = (count, layers.clone());
        }
    }
    *layers = best.1;
}

fn crossings(layers: &[Vec<usize>], places: &[Place]) -> usize {
    let in_layer = |layer: &Vec<usize>| {
        // Upper ends come in order, so a crossing is a pair of lower ends that do not.
        let ends: Vec<f32> = layer
            .iter()
            .flat_map(|&at| &places[at].below)
            .map(|&(lower, _)| places[lower].x)
            .collect();
        (0..ends.len())
            .map(|n| ends[..n].iter().filter(|&&earlier| earlier > ends[n]).count())
            .sum::<usize>()
    };
    layers.iter().map(in_layer).sum()
}

/// Moves each place towards its neighbours until all settle. A tree's nodes are then centred over
/// their children.
fn straighten(layers: &[Vec<usize>], places: &mut [Place], is_tree: bool) {
    layers.iter().for_each(|layer| pack(layer, places, |_, _| 0.0));
    let balanced = |place: &Place, places: &[Place]| {
        pull(place.above.iter().chain(&place.below), places).unwrap_or(place.x)
    };
    for _ in 0..40 {
        layers.iter().chain(layers.iter().rev()).for_each(|layer| pack(layer, places, balanced));
    }
    if is_tree {
        let centred =
            |place: &Place, places: &[Place]| pull(place.below.iter(), places).unwrap_or(place.x);
        layers.iter().rev().for_each(|layer| pack(layer, places, centred));
    }
}

/// Puts each member of a layer as near its wish as order and spacing allow. Members that would
/// overlap are pooled into a run, which moves as one to the mean of their wishes.
fn pack(layer: &[usize], places: &mut [Place], wish: impl Fn(&Place, &[Place]) -> f32) {
    // Each member's distance from the first when all touch. Less these, wishes must not decrease.
    let mut offsets = vec![0.0; layer.len()];
    for (index, pair) in layer.windows(2).enumerate() {
        let (left, right) = (&places[pair[0]], &places[pair[1]]);
        let gap = if left.is_box && right.is_box { BOX_GAP } else { LINE_GAP };
        offsets[index + 1] = offsets[index] + left.reach.1 + gap + right.reach.0;
    }
    let mut runs: Vec<(f32, usize)> = Vec::new();
    for (&at, offset) in layer.iter().zip(&offsets) {
        let (mut sum, mut count) = (wish(&places[at], places) - offset, 1);
        while let Some(run) = runs.pop_if(|run| run.0 / run.1 as f32 > sum / count as f32) {
            (sum, count) = (sum + run.0, count + run.1);
        }
        runs.push((sum, count));
    }
    let starts =
        runs.iter().flat_map(|&(sum, count)| std::iter::repeat_n(sum / count as f32, count));
    for ((&at, offset), start) in layer.iter().zip(&offsets).zip(starts) {
        places[at].x = start + offset;
    }
}

/// The further the edges below a layer have to slant, the more room they get.
fn bands(
    layers: &[Vec<usize>],
    places: &[Place],
    sizes: &[Size],
    is_tree: bool,
) -> Vec<(f32, f32)> {
    let least_gap = if is_tree { 22.0 } else { 24.0 };
    let mut top = MARGIN;
    let band = |layer: &Vec<usize>| {
        let height = layer
            .iter()
            .filter_map(|&at| sizes.get(at))
            .map(|size| size.height)
            .fold(0.0, f32::max);
        let slants = layer.iter().flat_map(|&at| {
            places[at]
                .below
                .iter()
                .map(move |&(lower, offset)| (places[lower].x + offset - places[at].x).abs())
        });
        let band = (top, top + height);
        top = band.1 + (least_gap + slants.fold(0.0, f32::max) / 10.0).min(56.0).round();
        band
    };
    layers.iter().map(band).collect()
}
