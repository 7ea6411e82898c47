//! Which tiles are awake.

use super::map::{Full, NO_TILE, TileId, TileMap};
use super::task::{Changes, Pass, Task};
use super::tile::{ALL_BANDS, Bands, Cells, ITSELF, towards};
use crate::engine::simd::nonzero_of_eight;
use crate::world::set_bits;

#[derive(Default)]
pub(super) struct AwakeTiles {
    /// A task for each awake tile, in the order of the tiles in memory.
    pub(super) tasks: Vec<Task>,
    /// How many bands the tasks work on, and how many tasks were served by the cache and so work on none.
    pub(super) bands: usize,
    pub(super) cache_hits: usize,
    /// The woken bands of each tile, clear between calls.
    woken: Vec<Bands>,
}

impl AwakeTiles {
    /// Acts as if a step had just made every live cell out of nothing.
    pub(super) fn restart(&mut self, map: &TileMap, cells: &[Cells]) {
        self.tasks.clear();
        for tile in map.ids() {
            self.tasks.push(Task { changes: Changes::of_life(&cells[tile as usize]), ..Task::new(tile, ALL_BANDS) });
        }
    }

    /// Makes every band that was awake take the next step too.
    pub(super) fn keep_awake(&mut self) {
        for task in &mut self.tasks {
            task.changes.add_inside(task.awake);
        }
    }

    /// Whether this tile changed in the last step.
    pub(super) fn has_changed(&self, tile: TileId) -> bool {
        self.tasks
            .binary_search_by_key(&tile, |task| task.tile)
            .is_ok_and(|index| !self.tasks[index].changes.is_empty())
    }

    /// Replaces the finished tasks by one for each tile that can see a change.
    pub(super) fn renew(&mut self, map: &mut TileMap) -> Result<(), Full> {
        let result = self.wake_affected(map);
        self.tasks.clear();
        self.woken[NO_TILE as usize] = 0;
        for (flags, first) in
            self.woken.as_chunks_mut::<8>().0.iter_mut().zip((0..).step_by(8)).filter(|(flags, _)| **flags != [0; 8])
        {
            let flags = std::mem::take(flags);
            for offset in set_bits(nonzero_of_eight(&flags).into()) {
                self.tasks.push(Task::new(first + offset as TileId, flags[offset as usize]));
            }
        }
        self.bands = self.tasks.iter().map(|task| task.bands().len()).sum();
        self.cache_hits = 0;
        result
    }

    /// Takes the finished tasks that the cache has served out of the count of bands.
    pub(super) fn count_cache_hits(&mut self) {
        for task in self.tasks.iter().filter(|task| task.pass == Pass::Cache) {
            self.cache_hits += 1;
            self.bands -= task.bands().len();
        }
    }

    fn wake_affected(&mut self, map: &mut TileMap) -> Result<(), Full> {
        fit(&mut self.woken, map);
        for &Task { tile, changes, .. } in self.tasks.iter().filter(|task| !task.changes.is_empty()) {
            let tile = &map.tiles[tile as usize];
            for (side, &beside) in tile.around.iter().enumerate() {
                self.woken[beside as usize] |= changes.seen_from(side);
            }
            if tile.missing != 0 || tile.boundary.is_some() {
                wake_by_place(tile.around[ITSELF] as usize, changes, map, &mut self.woken)?;
            }
        }
        Ok(())
    }
}

/// Wakes the affected tiles that a tile has no link to: those that do not exist yet, and those across a join.
fn wake_by_place(tile: usize, changes: Changes, map: &mut TileMap, woken: &mut Vec<Bands>) -> Result<(), Full> {
    let mut wake = |map: &mut TileMap, place, bands| {
        let id = map.find_or_add(place)?;
        fit(woken, map);
        woken[id as usize] |= bands;
        Ok(())
    };
    let seeing = (0..9).fold(0, |sides, side| sides | u16::from(changes.seen_from(side) != 0) << side);
    for side in set_bits((seeing & map.tiles[tile].missing).into()).map(|side| side as usize) {
        wake(map, map.tiles[tile].place + towards(side), changes.seen_from(side))?;
    }
    // Joins are mutual, so the tiles that this one sees are the ones that see it.
    let mut index = 0;
    while let Some(join) = map.tiles[tile].boundary.as_ref().and_then(|boundary| boundary.joins.get(index)) {
        wake(map, join.place, ALL_BANDS)?;
        index += 1;
    }
    Ok(())
}

fn fit(woken: &mut Vec<Bands>, map: &TileMap) {
    woken.resize(map.tiles.len().next_multiple_of(8), 0);
}
