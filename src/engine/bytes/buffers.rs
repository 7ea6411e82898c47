//! The two grids over a window of the board, and the halo that carries the board's joins.

use std::collections::TryReserveError;

use super::grid::{Extent, Grid};
use super::lookup::Lookup;
use super::step::Step;
use crate::engine::simd::InstructionSet;
use crate::progress::Progress;
use crate::world::{Bitmap, Board, Cell, Rect, Topology, World};

pub(super) struct Buffers {
    window: Rect,
    front: Grid,
    back: Grid,
    joins: Vec<Join>,
}

/// A place in the halo and the cell that shows there, as columns and rows.
struct Join {
    place: (usize, usize),
    source: (usize, usize),
}

impl Buffers {
    pub(super) fn memory(window: Rect, board: Board) -> u128 {
        2 * Grid::memory(Grid::frame_for(window)) + halo_size(window, board) * size_of::<Join>() as u128
    }

    pub(super) fn new(window: Rect, world: &World) -> Result<Buffers, TryReserveError> {
        let frame = Grid::frame_for(window);
        let (mut front, back) = (Grid::new(frame)?, Grid::new(frame)?);
        front.draw(&world.pattern);
        let mut joins = Vec::new();
        joins.try_reserve_exact(halo_size(window, world.board) as usize)?;
        joins.extend(halo(window, world.board).flat_map(Rect::cells).filter_map(|place| {
            let source = world.board.source(place).filter(|&source| window.contains(source))?;
            Some(Join { place: front.locate(place), source: front.locate(source) })
        }));
        Ok(Buffers { window, front, back, joins })
    }

    pub(super) fn window(&self) -> Rect {
        self.window
    }

    /// A rectangle around the live cells, at most a little too large.
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.front.extent.placed(self.front.frame)?.intersection(self.window)
    }

    pub(super) fn leaves(&self) -> Vec<(Cell, Bitmap)> {
        self.front.leaves()
    }

    /// Computes the next generation without showing it yet. Returns `None` if cancelled, and else the
    /// bounds that it would have if births in the halo were kept.
    pub(super) fn prepare(
        &mut self,
        lookup: &Lookup,
        set: InstructionSet,
        progress: &Progress,
    ) -> Option<Option<Rect>> {
        for join in &self.joins {
            self.front.set(join.place, self.front.is_alive(join.source));
        }
        let window = Extent::of(self.window, self.front.frame);
        let reach = set.run(Step { from: &self.front, to: &mut self.back, window, lookup, progress });
        Some(reach?.placed(self.front.frame))
    }

    pub(super) fn commit(&mut self) {
        std::mem::swap(&mut self.front, &mut self.back);
    }

    /// Gives up the generation that was prepared.
    pub(super) fn abandon(&mut self) {
        for join in &self.joins {
            self.front.set(join.place, false);
        }
    }
}

/// The sides of the ring around the window, if the board has joins to show in it.
fn halo(window: Rect, board: Board) -> impl Iterator<Item = Rect> {
    let ring = window.grown(1);
    let sides = [
        Rect { height: 1, ..ring },
        Rect { y: window.bottom(), height: 1, ..ring },
        Rect { x: ring.x, width: 1, ..window },
        Rect { x: window.right(), width: 1, ..window },
    ];
    let joined = board.topology() != Topology::Plane;
    sides.into_iter().filter(move |_| joined).filter_map(|side| side.intersection(Rect::UNIVERSE))
}

fn halo_size(window: Rect, board: Board) -> u128 {
    halo(window, board).map(Rect::area).sum()
}
