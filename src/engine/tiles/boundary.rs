//! What a tile must know when its window reaches past the board.
//!
//! Beyond a joined edge the halo is filled from the tiles that show there. Beyond a dead edge, and beyond
//! the coordinate limit, cells are killed after every generation, and their births are reported.

use super::tile::{Cells, HALO, WINDOW, area_of, low_bits, place_of};
use crate::engine::simd::LANES;
use crate::world::{Board, Cell, Rect, Topology};

/// A set of a window's cells, with its rows in the order of a `Square`.
pub(super) type Mask = [[u64; LANES]; LANES];

pub(super) struct Boundary {
    pub(super) on_board: Mask,
    pub(super) wall: Option<Box<Wall>>,
    pub(super) joins: Vec<Join>,
}

pub(super) struct Wall {
    /// Where cells may live.
    pub(super) open: Mask,
    /// The cells just behind a dead edge whose births this tile reports.
    pub(super) past_edge: Mask,
    /// The cells just behind the coordinate limit whose births this tile reports.
    pub(super) past_limit: Mask,
}

/// The parts of one tile that show in the halo.
pub(super) struct Join {
    pub(super) place: Cell,
    patches: Vec<Patch>,
}

#[derive(Clone, Copy)]
struct Patch {
    /// Where the patch shows in the window.
    area: Rect,
    /// The offset from a cell of `area` to its source, which is measured from the corner of the source's tile.
    to_source: Cell,
}

/// How many cells deep a halo can be filled. Behind a mirrored join a cell would follow the mirrored rule, and
/// around the corner of a sphere there is no grid at all, so on such boards a step is one generation.
pub(super) fn depth(board: Board) -> usize {
    if matches!(board.topology(), Topology::Plane | Topology::Torus { .. }) { HALO } else { 1 }
}

impl Boundary {
    /// `None` for a tile whose whole window lies on the board.
    pub(super) fn of(place: Cell, board: Board) -> Option<Boundary> {
        let area = board.area();
        let window = area_of(place).grown(HALO as i64);
        let own = area_of(place).intersection(area).filter(|_| !area.encloses(window))?;
        let open = if board.topology() == Topology::Plane { area } else { Rect::UNIVERSE };
        let wall = (!open.encloses(window)).then(|| Box::new(Wall::new(own, open, window)));
        let joins = if board.topology() == Topology::Plane { Vec::new() } else { joins(own, window, board) };
        Some(Boundary { on_board: mask(area, window), wall, joins })
    }
}

impl Wall {
    fn new(own: Rect, open: Rect, window: Rect) -> Wall {
        let first = own.corner() - Cell::new((own.x == open.x).into(), (own.y == open.y).into());
        let past = Cell::new(own.right(), own.bottom());
        let last = past - Cell::new((past.x != open.right()).into(), (past.y != open.bottom()).into());
        let watched = mask(Rect::spanning(first, last), window);
        let open = mask(open, window);
        let universe = mask(Rect::UNIVERSE, window);
        let without = |other: &Mask| each_row(|vector, lane| watched[vector][lane] & !other[vector][lane]);
        Wall { past_edge: without(&open), past_limit: without(&universe), open }
    }
}

fn each_row(row: impl Fn(usize, usize) -> u64) -> Mask {
    std::array::from_fn(|vector| std::array::from_fn(|lane| row(vector, lane)))
}

fn mask(area: Rect, window: Rect) -> Mask {
    let Some(area) = area.intersection(window).map(|area| area.moved(-window.corner())) else { return Mask::default() };
    let holds = |row: usize| (area.y..area.bottom()).contains(&(row as i64));
    each_row(|vector, lane| if holds(lane * LANES + vector) { low_bits(area.width) << area.x } else { 0 })
}

fn joins(own: Rect, window: Rect, board: Board) -> Vec<Join> {
    let area = board.area();
    let mut joins = Vec::<Join>::new();
    let halo =
        own.grown(depth(board) as i64).cells().filter(|&cell| !area.contains(cell) && Rect::UNIVERSE.contains(cell));
    for (cell, source) in halo.filter_map(|cell| Some((cell - window.corner(), board.source(cell)?))) {
        let place = place_of(source);
        let index = joins.iter().position(|join| join.place == place).unwrap_or_else(|| {
            joins.push(Join { place, patches: Vec::new() });
            joins.len() - 1
        });
        joins[index].add(cell, source - area_of(place).corner() - cell);
    }
    joins
}

impl Join {
    /// Extends a patch only by the next cell in reading order: on a mirrored join, one offset need not form a rectangle.
    fn add(&mut self, cell: Cell, to_source: Cell) {
        let continues = |patch: &&mut Patch| {
            let Rect { x, y, height, .. } = patch.area;
            let right = Cell::new(patch.area.right(), y);
            let below = Cell::new(x, patch.area.bottom());
            patch.to_source == to_source && (patch.area.contains(cell) || cell == below || cell == right && height == 1)
        };
        match self.patches.iter_mut().rev().find(continues) {
            Some(patch) => patch.area = patch.area.union(Rect::square(cell, 1)),
            None => self.patches.push(Patch { area: Rect::square(cell, 1), to_source }),
        }
    }

    #[inline(always)]
    pub(super) fn show(&self, source: &Cells, window: &mut [u64; WINDOW]) {
        for &Patch { area, to_source } in &self.patches {
            let from = area.corner() + to_source;
            let columns = low_bits(area.width);
            let rows = window[area.y as usize..area.bottom() as usize].iter_mut().zip(&source.0[from.y as usize..]);
            for (row, source) in rows {
                *row |= (source >> (from.x + HALO as i64) & columns) << area.x;
            }
        }
    }
}
