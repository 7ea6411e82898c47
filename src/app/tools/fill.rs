//! Flood fill.

use rustc_hash::FxHashSet;

use crate::world::{Cell, Pattern, Rect, World};

/// Finding this many takes a few hundredths of a second.
const MOST_CELLS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unfillable {
    #[error("this area is open: draw a closed shape, and fill that")]
    Open,
    #[error("this area is too large: Fill takes up to 250,000 cells")]
    TooLarge,
}

/// The dead cells that can be reached from `start` by steps along rows and columns. The area is open if it runs
/// out of both the view and the pattern, so the board's edge closes it only where the user sees that.
pub(super) fn dead_area(world: &World, start: Cell, visible: Rect) -> Result<Pattern, Unfillable> {
    let steps = [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|(x, y)| Cell::new(x, y));
    let bounds = world.pattern.bounds();
    flood(start, &steps, |cell| match world.board.area().contains(cell) && !world.pattern.contains(cell) {
        true if !visible.contains(cell) && !bounds.is_some_and(|bounds| bounds.contains(cell)) => Err(Unfillable::Open),
        is_dead => Ok(is_dead),
    })
}

/// The live cells that touch the one at `start`, also at corners, as those of a slanting line do.
pub(super) fn live_area(world: &World, start: Cell) -> Result<Pattern, Unfillable> {
    flood(start, &Vec::from_iter(Rect::centred(3, 3).cells()), |cell| Ok(world.pattern.contains(cell)))
}

/// The cells of [`live_area`] that are joined to `start` through its own state.
pub(super) fn same_state_area(world: &World, start: Cell) -> Result<Pattern, Unfillable> {
    let state = world.pattern.state(start);
    flood(start, &Vec::from_iter(Rect::centred(3, 3).cells()), |cell| Ok(world.pattern.state(cell) == state))
}

fn flood(
    start: Cell,
    steps: &[Cell],
    belongs: impl Fn(Cell) -> Result<bool, Unfillable>,
) -> Result<Pattern, Unfillable> {
    let mut found = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        if !found.contains(&cell) && belongs(cell)? {
            found.insert(cell);
            pending.extend(steps.iter().map(|&step| cell + step));
        }
        if found.len() > MOST_CELLS {
            return Err(Unfillable::TooLarge);
        }
    }
    Ok(Pattern::from_cells(found).unwrap_or_default())
}
