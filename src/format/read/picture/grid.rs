//! The grid of a picture whose cells are several pixels wide.
//!
//! Along either axis, ink starts at the same place in every cell and ends at another, a grid line's width from the
//! first. So each edge is taken as an angle, with one turn to a cell: at the right pitch the starts all point one way
//! and so do the ends. That holds with or without lines, in any margin, and for a pitch that is no whole number.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::edges::{Edge, length_at, sides_of_squares};

/// How well the edges must agree, from 0 to 1. Rounding to whole pixels alone costs 0.08 at a pitch of 4.5.
const LEAST_AGREEMENT: f64 = 0.88;
/// The share of the pitch that a grid line may take, if it is wider than a pixel.
const WIDEST_LINE: f64 = 0.27;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The pixels from one cell to the next.
    pub(super) pitch: f64,
    /// The x and the y of some boundary between cells.
    origin: [f64; 2],
    /// How well the edges fit, less a little for a wide line; 0 if they do not.
    score: f64,
}

impl Grid {
    /// The grid of all the edges, or of the cells' sides alone where lettering or a frame hides it.
    pub(super) fn likely(edges: &[Edge]) -> Option<Grid> {
        // The straight part of a round cell's side is about a third of the cell.
        let grids = [Grid::widest(edges, 2.0), Grid::widest(&sides_of_squares(edges), 4.0)];
        grids.into_iter().flatten().reduce(|all, sides| if sides.pitch < 0.9 * all.pitch { sides } else { all })
    }

    /// The widest grid that the edges fit about as well as any, up to `reach` times the length of the short ones.
    fn widest(edges: &[Edge], reach: f64) -> Option<Grid> {
        const AS_WELL: f64 = 0.03;
        let tally = Tally::of(edges);
        // A pattern is at least two cells across, and its shortest edges are a cell long or two.
        let widest = (length_at(edges, 0.2) * reach - 0.9).min(tally.span / 1.5);
        let narrowest = (length_at(edges, 0.03) / 2.5).max(2.0);
        // The pitches are so close together that the angle of the farthest edge changes by a sixteenth of a turn from
        // one to the next.
        let pitches = (0..).map(|step| 1.0 / (1.0 / narrowest - f64::from(step) / (16.0 * tally.span)));
        let pitches = pitches.take_while(|&pitch| pitch > 0.0 && pitch <= widest);
        let grids: Vec<Grid> = pitches.map(|pitch| tally.fit(pitch)).collect();
        let best = grids.iter().map(|grid| grid.score).fold(0.0, f64::max);
        let is_good = |grid: &&Grid| grid.score > (best - AS_WELL).max(0.0);
        let peak = grids.iter().rev().skip_while(|grid| !is_good(grid)).take_while(is_good);
        let found = *peak.max_by(|a, b| a.score.total_cmp(&b.score))?;
        let whole = tally.fit(found.pitch.round());
        Some(if whole.score > found.score - AS_WELL / 3.0 { whole } else { found })
    }

    /// A grid of this pitch that lies on the edges if they fit one, and otherwise starts in the corner.
    pub(super) fn with_pitch(edges: &[Edge], pitch: f64) -> Grid {
        let grid = Tally::of(edges).fit(pitch);
        if grid.score > 0.0 { grid } else { Grid { origin: [0.0; 2], ..grid } }
    }

    /// The middles of the cells along an axis of this many pixels.
    pub(super) fn middles(self, axis: usize, side: u32) -> Vec<f64> {
        let first = (self.origin[axis] + self.pitch / 2.0).rem_euclid(self.pitch);
        (0..).map(|cell| first + f64::from(cell) * self.pitch).take_while(|&middle| middle < side.into()).collect()
    }
}

/// The places where most edges lie.
struct Tally {
    /// By axis, for the ends of ink and then its starts: a place and the number of edges there.
    places: [[Vec<(u32, u32)>; 2]; 2],
    /// The greatest distance between two places on one axis.
    span: f64,
}

impl Tally {
    fn of(edges: &[Edge]) -> Tally {
        const MOST_PLACES: usize = 64;
        let shortest = 0.3 * length_at(edges, 0.2);
        let mut counts: [[BTreeMap<u32, u32>; 2]; 2] = Default::default();
        for edge in edges.iter().filter(|edge| f64::from(edge.length) >= shortest) {
            *counts[edge.axis][usize::from(edge.starts_ink)].entry(edge.place).or_default() += 1;
        }
        let places = counts.map(|axis| {
            axis.map(|counts| {
                let mut places = Vec::from_iter(counts);
                // Places with equal counts are ordered by a hash, so that those that are kept lie far apart. Only such
                // places give the pitch exactly.
                places.sort_by_key(|&(place, count)| (u32::MAX - count, place.wrapping_mul(0x9e37_79b9)));
                places.truncate(MOST_PLACES);
                places
            })
        });
        let spans = places.iter().filter_map(|axis| {
            let places = axis.iter().flatten().map(|&(place, _)| place);
            Some(places.clone().max()? - places.min()?)
        });
        Tally { span: spans.max().unwrap_or(0).into(), places }
    }

    fn fit(&self, pitch: f64) -> Grid {
        let mean = |places: &Vec<(u32, u32)>| {
            Arrow::sum(places.iter().map(|&(at, count)| Arrow { length: count.into(), turns: f64::from(at) / pitch }))
        };
        let axes = self.places.each_ref().map(|axis| axis.each_ref().map(mean));
        let gaps = axes.map(|[end, start]| Arrow { length: end.length * start.length, turns: start.turns - end.turns });
        let line = Arrow::sum(gaps).turns;
        let boundaries = axes.map(|[end, start]| Arrow::sum([end.turned(line / 2.0), start.turned(-line / 2.0)]));
        let edges: u32 = self.places.iter().flatten().flatten().map(|&(_, count)| count).sum();
        let agreement = (boundaries[0].length + boundaries[1].length) / f64::from(edges);
        let is_thin = line.abs() <= WIDEST_LINE || pitch > 2.9 && line.abs() * pitch < 1.1;
        let score = if agreement >= LEAST_AGREEMENT && is_thin { agreement - line.abs() / 4.0 } else { 0.0 };
        Grid { pitch, origin: boundaries.map(|boundary| boundary.turns * pitch), score }
    }
}

#[derive(Clone, Copy)]
struct Arrow {
    length: f64,
    turns: f64,
}

impl Arrow {
    /// The sum, whose angle lies within half a turn of 0.
    fn sum(arrows: impl IntoIterator<Item = Arrow>) -> Arrow {
        let (x, y) = arrows.into_iter().fold((0.0, 0.0), |(x, y), arrow| {
            let (sin, cos) = (arrow.turns * TAU).sin_cos();
            (x + arrow.length * cos, y + arrow.length * sin)
        });
        Arrow { length: f64::hypot(x, y), turns: f64::atan2(y, x) / TAU }
    }

    fn turned(self, turns: f64) -> Arrow {
        Arrow { turns: self.turns + turns, ..self }
    }
}
