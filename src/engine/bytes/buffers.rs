//! The two grids over a window of the board, and the halo that carries the board's joins.

use super::grid::{Grid, LiveBounds};
use super::range::{RangeStep, Sums};
use super::step::Step;
use crate::engine::byte_rule::ByteRule;
use crate::engine::simd::InstructionSet;
use crate::engine::tree;
use crate::progress::Progress;
use crate::world::{Board, Pattern, Rect, Topology, World};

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

    /// `None` if the machine lacks the memory.
    pub(super) fn new(window: Rect, world: &World) -> Option<Buffers> {
        let frame = Grid::frame_for(window);
        let mut front = Grid::new(frame)?;
        let back = Grid::new(frame)?;
        front.draw(&world.pattern);
        let mut joins = Vec::new();
        joins.try_reserve_exact(halo_size(window, world.board) as usize).ok()?;
        joins.extend(halo(window, world.board).flat_map(Rect::cells).filter_map(|place| {
            let source = world.board.source(place).filter(|&source| window.contains(source))?;
            Some(Join { place: front.locate(place), source: front.locate(source) })
        }));
        Some(Buffers { window, front, back, joins })
    }

    pub(super) fn window(&self) -> Rect {
        self.window
    }

    /// A rectangle around the live cells, at most a little too large.
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.front.extent.placed(self.front.frame)?.intersection(self.window)
    }

    /// The present cells. They share what has not changed with the pattern of `earlier`.
    pub(super) fn pattern(&self, earlier: &World) -> Pattern {
        match earlier.rule.has_states() {
            true => tree::rebuilt(&earlier.pattern, &self.front.state_leaves()),
            false => tree::rebuilt(&earlier.pattern, &self.front.leaves()),
        }
    }

    pub(super) fn vectors(&self) -> u64 {
        self.front.vectors()
    }

    /// Computes the next generation without showing it yet. Returns `None` if cancelled, and else the
    /// bounds that it would have if births in the halo were kept.
    pub(super) fn prepare(
        &mut self,
        rule: &ByteRule,
        set: InstructionSet,
        progress: &Progress,
    ) -> Option<Option<Rect>> {
        for join in &self.joins {
            self.front.set(join.place, self.front.state(join.source));
        }
        let window = LiveBounds::of(self.window, self.front.frame);
        let reach = set.run(Step { from: &self.front, to: &mut self.back, window, rule, progress });
        Some(reach?.placed(self.front.frame))
    }

    /// [`Buffers::prepare`] for Larger than Life, which needs no halo. Births are looked for in `area`.
    pub(super) fn prepare_range(
        &mut self,
        sums: &Sums,
        board: Board,
        area: Rect,
        set: InstructionSet,
        progress: &Progress,
    ) -> Option<Option<Rect>> {
        set.run(RangeStep { from: &self.front, to: &mut self.back, window: self.window, board, area, sums, progress })
    }

    pub(super) fn commit(&mut self) {
        std::mem::swap(&mut self.front, &mut self.back);
    }

    /// Gives up the generation that was prepared.
    pub(super) fn abandon(&mut self) {
        for join in &self.joins {
            self.front.set(join.place, 0);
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
