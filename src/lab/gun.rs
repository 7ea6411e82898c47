//! Finding the part of a gun that stays in place, so that a picture can be framed on it.

use rustc_hash::FxHashMap;

use super::cells::{bounds, cell_list, islands, moved, pattern_of};
use super::{Kind, cycle, identify_with};
use crate::engine::{EngineError, EngineSettings, LiveCell, StateCell};
use crate::progress::Progress;
use crate::world::{Rect, World};

/// A larger pattern is too slow to identify for every change in a dialog.
const MOST_CELLS: u128 = 10_000;
/// The ships that guns shoot have short periods.
const LONGEST_SHIP_PERIOD: u64 = 16;

/// If the world is a gun of at most this period: its period, and the bounds of all that is not a ship in flight.
pub(crate) fn gun_body(
    world: &World,
    longest: u64,
    engine: EngineSettings,
    progress: &Progress,
) -> Result<Option<(u64, Rect)>, EngineError> {
    let Some(cells) = Some(&world.pattern).filter(|pattern| pattern.population() <= MOST_CELLS).and_then(cell_list)
    else {
        return Ok(None);
    };
    let Kind::Gun { period, .. } = identify_with(world, 5 * longest, engine, progress)?.kind() else { return Ok(None) };
    let mut known: FxHashMap<Vec<StateCell>, bool> = FxHashMap::default();
    let mut is_ship = |piece: &[StateCell]| {
        *known.entry(moved(piece, -piece[0].place())).or_insert_with_key(|shape| {
            let alone = world.with_pattern(pattern_of(shape.iter().copied()).unwrap_or_default());
            cycle(&alone, LONGEST_SHIP_PERIOD, engine, progress)
                .is_ok_and(|cycle| cycle.is_some_and(|cycle| cycle.moves()))
        })
    };
    let pieces = islands(&cells, 2 * world.rule.reach());
    let body = pieces.iter().filter(|piece| !is_ship(piece)).filter_map(|piece| bounds(piece)).reduce(Rect::union);
    Ok(body.filter(|_| period <= longest).map(|body| (period, body)))
}
