//! A world's cells apart from where they lie.

use crate::world::{Board, Cell, Pattern, Rect, Topology, World};

/// Two worlds with equal shapes have the same future, but for the step between their anchors.
pub(super) struct Shape {
    pub(super) pattern: Pattern,
    anchor: Cell,
}

impl Shape {
    /// The world's shape, without its position along each axis on which all positions are alike.
    pub(super) fn of(world: &World) -> Shape {
        let board = world.board;
        if board.topology() == Topology::TORUS {
            return Shape::anywhere(world);
        }
        let corner = world.pattern.bounds().map_or(Cell::default(), Rect::corner);
        let along = |side: Option<i64>, start: i64| if side.is_none() { start } else { 0 };
        Shape::seen_from(Cell::new(along(board.width(), corner.x), along(board.height(), corner.y)), &world.pattern)
    }

    /// The world's shape, without its position at all. What lies across the seam of a torus is put together again.
    pub(super) fn anywhere(world: &World) -> Shape {
        let mut pattern = world.pattern.clone();
        if world.board.topology() == Topology::TORUS {
            pattern = world.board.width().map_or(pattern.clone(), |width| unrolled(&pattern, Cell::new(width, 0)));
            pattern = world.board.height().map_or(pattern.clone(), |height| unrolled(&pattern, Cell::new(0, height)));
        }
        Shape::seen_from(pattern.bounds().map_or(Cell::default(), Rect::corner), &pattern)
    }

    /// A pattern too wide to move stays where it is.
    fn seen_from(anchor: Cell, pattern: &Pattern) -> Shape {
        let unmoved = || Shape { pattern: pattern.clone(), anchor: Cell::default() };
        pattern.moved(-anchor).map_or_else(|_| unmoved(), |pattern| Shape { pattern, anchor })
    }

    /// The step to `later`, the short way round a torus, if the shapes are equal.
    pub(super) fn step_to(&self, later: &Shape, board: Board) -> Option<Cell> {
        let step = later.anchor - self.anchor;
        let wraps = board.topology() == Topology::TORUS;
        let short = |step: i64, side: Option<i64>| match side {
            Some(side) if wraps => (step + side / 2).rem_euclid(side) - side / 2,
            _ => step,
        };
        (self.pattern == later.pattern).then(|| Cell::new(short(step.x, board.width()), short(step.y, board.height())))
    }
}

/// Cuts a torus open at its widest empty band instead of its seam. `around` is the step once round it.
fn unrolled(pattern: &Pattern, around: Cell) -> Pattern {
    const MOST_CELLS: u128 = 20_000;
    let along = |cell: Cell| if around.x == 0 { cell.y } else { cell.x };
    let Some(bounds) = pattern.bounds() else { return Pattern::default() };
    let gap_at_seam = along(around) + 1 - along(Cell::new(bounds.width, bounds.height));
    if gap_at_seam > along(around) / 2 || pattern.population() > MOST_CELLS {
        return pattern.clone();
    }
    let mut places: Vec<i64> = pattern.cells().map(along).collect();
    places.sort_unstable();
    let widest = places.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).max();
    let Some((_, cut)) = widest.filter(|&(gap, _)| gap > gap_at_seam) else { return pattern.clone() };
    let before_cut = if around.x == 0 {
        Rect { height: cut - bounds.y, ..bounds }
    } else {
        Rect { width: cut - bounds.x, ..bounds }
    };
    pattern
        .inside(before_cut)
        .moved(around)
        .map_or_else(|_| pattern.clone(), |moved| pattern.outside(before_cut).union(&moved))
}
