//! Which tiles are awake.

use super::map::{Full, NO_TILE, TileId, TileMap};
use super::step::Task;
use super::tile::{Cells, HALO, ITSELF, SIDE, Sides, low_bits, seen_by, towards};
use crate::engine::simd::nonzero_of_eight;

#[derive(Default)]
pub(super) struct AwakeTiles {
    /// A task for each awake tile, in the order of the tiles in memory.
    pub(super) tasks: Vec<Task>,
    /// A flag for each tile, clear between calls.
    woken: Vec<u8>,
}

impl AwakeTiles {
    /// Acts as if a step had just made every live cell out of nothing.
    pub(super) fn restart(&mut self, map: &TileMap, cells: &[Cells]) {
        self.tasks.clear();
        self.tasks.extend(map.ids().map(|tile| Task { tile, changed: affected_by_life(&cells[tile as usize]) }));
    }

    /// Makes every tile that was awake take the next step too.
    pub(super) fn keep_awake(&mut self) {
        self.tasks.iter_mut().for_each(|task| task.changed |= 1 << ITSELF);
    }

    /// Whether this tile changed in the last step.
    pub(super) fn has_changed(&self, tile: TileId) -> bool {
        self.tasks.binary_search_by_key(&tile, |task| task.tile).is_ok_and(|index| self.tasks[index].changed != 0)
    }

    /// Replaces the finished tasks by one for each tile that can see a change.
    pub(super) fn renew(&mut self, map: &mut TileMap) -> Result<(), Full> {
        let result = self.wake_affected(map);
        self.tasks.clear();
        self.woken[NO_TILE as usize] = 0;
        for (flags, first) in self.woken.chunks_exact_mut(8).zip((0..).step_by(8)) {
            if flags != [0; 8] {
                let tiles = ones(nonzero_of_eight(flags).into()).map(|offset| first + offset as TileId);
                self.tasks.extend(tiles.map(|tile| Task { tile, changed: 0 }));
                flags.fill(0);
            }
        }
        result
    }

    fn wake_affected(&mut self, map: &mut TileMap) -> Result<(), Full> {
        fit(&mut self.woken, map);
        for &Task { tile, changed } in self.tasks.iter().filter(|task| task.changed != 0) {
            let tile = &map.tiles[tile as usize];
            for (side, &beside) in tile.around.iter().enumerate() {
                // No branch, because it could not be predicted: a side that saw nothing wakes `NO_TILE`.
                self.woken[(beside * TileId::from(changed >> side & 1)) as usize] = 1;
            }
            if changed & tile.missing != 0 || tile.boundary.is_some() {
                wake_by_place(tile.around[ITSELF] as usize, changed, map, &mut self.woken)?;
            }
        }
        Ok(())
    }
}

/// Wakes the affected tiles that a tile has no link to: those that do not exist yet, and those across a join.
fn wake_by_place(tile: usize, changed: Sides, map: &mut TileMap, woken: &mut Vec<u8>) -> Result<(), Full> {
    let mut wake = |map: &mut TileMap, place| {
        let id = map.find_or_add(place)?;
        fit(woken, map);
        woken[id as usize] = 1;
        Ok(())
    };
    for side in ones(changed & map.tiles[tile].missing) {
        wake(map, map.tiles[tile].place + towards(side))?;
    }
    // Joins are mutual, so the tiles that this one sees are the ones that see it.
    let mut index = 0;
    while let Some(join) = map.tiles[tile].boundary.as_ref().and_then(|boundary| boundary.joins.get(index)) {
        wake(map, join.place)?;
        index += 1;
    }
    Ok(())
}

fn fit(woken: &mut Vec<u8>, map: &TileMap) {
    woken.resize(map.tiles.len().next_multiple_of(8), 0);
}

fn affected_by_life(cells: &Cells) -> Sides {
    let affected = |rows: &[u64]| {
        let (columns, strip) = (rows.iter().fold(0, |columns, row| columns | row), low_bits(HALO as i64));
        seen_by(columns & strip << HALO != 0, columns != 0, columns & strip << SIDE != 0)
    };
    affected(&cells.0[..HALO]) | affected(&cells.0) << 3 | affected(&cells.0[SIDE - HALO..]) << 6
}

/// The places of the set bits, lowest first.
fn ones(bits: u16) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
