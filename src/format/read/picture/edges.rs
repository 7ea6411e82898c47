//! The straight edges between a picture's ink and its paper.

/// The most edges that are collected. They are enough to measure a grid, and a photograph would have millions.
const MOST_EDGES: usize = 200_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// 0 for an upright edge, whose `place` is an x, and 1 for a level one.
    pub(super) axis: usize,
    pub(super) place: u32,
    /// Whether the ink lies to the right or below.
    pub(super) starts_ink: bool,
    pub(super) length: u32,
}

/// The edges, shortest first, without those of frames and panels.
pub(super) fn find(size: [u32; 2], is_ink: impl Fn(u32, u32) -> bool) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut growing = size.map(|side| vec![Edge::default(); side as usize]);
    let mut above = Vec::new();
    for y in 0..size[1] {
        let row: Vec<bool> = (0..size[0]).map(|x| is_ink(x, y)).collect();
        for (x, &ink) in row.iter().enumerate() {
            for (axis, place, before) in [(0, x, row.get(x.wrapping_sub(1))), (1, y as usize, above.get(x))] {
                let edge = &mut growing[axis][place];
                let is_edge = before == Some(&!ink);
                if edge.length > 0 && !(is_edge && edge.starts_ink == ink) {
                    edges.push(std::mem::take(edge));
                }
                if is_edge {
                    *edge = Edge { axis, place: place as u32, starts_ink: ink, length: edge.length + 1 };
                }
            }
        }
        if edges.len() > MOST_EDGES {
            break;
        }
        above = row;
    }
    edges.extend(growing.into_iter().flatten().filter(|edge| edge.length > 0));
    edges.sort_by_key(|edge| edge.length);
    let median = edges.get(edges.len() / 2).map_or(0, |edge| edge.length);
    edges.retain(|edge| edge.length <= (8 * median).max(size[1 - edge.axis] / 4));
    edges
}

/// The length that this share of the edges do not exceed. Each counts by its square, so that lettering counts little.
pub(super) fn length_at(edges: &[Edge], share: f64) -> f64 {
    let weight = |edge: &Edge| f64::from(edge.length).powi(2);
    let mut left = share * edges.iter().map(weight).sum::<f64>();
    let reached = edges.iter().find(|edge| {
        left -= weight(edge);
        left <= 0.0
    });
    reached.map_or(0.0, |edge| edge.length.into())
}

/// The edges of the one length that weighs most both upright and level, if there are enough to be the sides of cells.
pub(super) fn sides_of_squares(edges: &[Edge]) -> Vec<Edge> {
    /// Shorter edges than this come from cells of one pixel. Fewer than `FEWEST_EACH_WAY` come from frames.
    const SHORTEST: u32 = 4;
    const FEWEST_EACH_WAY: usize = 5;
    let around = |length: u32| {
        let before = |length: u32| edges.partition_point(|edge| edge.length < length);
        &edges[before((length - length / 8).max(SHORTEST))..before(length + length / 8 + 1)]
    };
    let each_way =
        |sides: &[Edge]| [0, 1].map(|axis| sides.iter().filter(|edge| edge.axis == axis).count()).into_iter().min();
    let lengths = edges.chunk_by(|a, b| a.length == b.length).map(|alike| alike[0].length);
    let weighed = lengths.filter(|&length| length >= SHORTEST).filter_map(|length| {
        let count = each_way(around(length)).filter(|&count| count >= FEWEST_EACH_WAY)?;
        Some((count as u64 * u64::from(length).pow(2), length))
    });
    let sides = weighed.max().map_or(&[][..], |(_, length)| around(length));
    let total = |edges: &[Edge]| edges.iter().map(|edge| u64::from(edge.length)).sum::<u64>();
    if 16 * total(sides) >= total(edges) { sides.to_vec() } else { Vec::new() }
}
