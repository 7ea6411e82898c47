//! Which tiles are awake.

use super::mosaic::{Full, Mosaic, NOWHERE, TileId};
use super::step::Task;
use super::tile::{Cells, HALO, ITSELF, SIDE, Sides, low_bits, seen_by, towards};
use crate::engine::simd::nonzero_of_eight;

#[derive(Default)]
pub(super) struct Agenda {
    /// In the order of their tiles, which is the order in memory.
    pub(super) tasks: Vec<Task>,
    /// A flag for each tile, clear between calls.
    woken: Vec<u8>,
}

impl Agenda {
    /// Acts as if a step had just made every live cell out of nothing.
    pub(super) fn restart(&mut self, mosaic: &Mosaic, cells: &[Cells]) {
        self.tasks.clear();
        self.tasks.extend(mosaic.ids().map(|tile| Task { tile, changed: watchers_of_life(&cells[tile as usize]) }));
    }

    /// Has every tile that was awake take the next step too.
    pub(super) fn keep_awake(&mut self) {
        self.tasks.iter_mut().for_each(|task| task.changed |= 1 << ITSELF);
    }

    /// Whether this tile changed in the last step.
    pub(super) fn has_changed(&self, tile: TileId) -> bool {
        self.tasks.binary_search_by_key(&tile, |task| task.tile).is_ok_and(|index| self.tasks[index].changed != 0)
    }

    /// Replaces the finished tasks by one for each tile that can see a change.
    pub(super) fn renew(&mut self, mosaic: &mut Mosaic) -> Result<(), Full> {
        let result = self.wake_watchers(mosaic);
        self.tasks.clear();
        self.woken[NOWHERE as usize] = 0;
        for (flags, first) in self.woken.chunks_exact_mut(8).zip((0..).step_by(8)) {
            if flags != [0; 8] {
                let tiles = ones(nonzero_of_eight(flags).into()).map(|offset| first + offset as TileId);
                self.tasks.extend(tiles.map(|tile| Task { tile, changed: 0 }));
                flags.fill(0);
            }
        }
        result
    }

    fn wake_watchers(&mut self, mosaic: &mut Mosaic) -> Result<(), Full> {
        fit(&mut self.woken, mosaic);
        for &Task { tile, changed } in self.tasks.iter().filter(|task| task.changed != 0) {
            let tile = &mosaic.tiles[tile as usize];
            for (side, &beside) in tile.around.iter().enumerate() {
                // No branch, because it could not be predicted: a side that saw nothing wakes `NOWHERE`.
                self.woken[(beside * TileId::from(changed >> side & 1)) as usize] = 1;
            }
            if changed & tile.missing != 0 || tile.rim.is_some() {
                wake_by_place(tile.around[ITSELF] as usize, changed, mosaic, &mut self.woken)?;
            }
        }
        Ok(())
    }
}

/// Wakes the watchers that a tile has no link to: those that do not exist yet, and those across a join.
fn wake_by_place(tile: usize, changed: Sides, mosaic: &mut Mosaic, woken: &mut Vec<u8>) -> Result<(), Full> {
    let mut wake = |mosaic: &mut Mosaic, place| {
        let id = mosaic.obtain(place)?;
        fit(woken, mosaic);
        woken[id as usize] = 1;
        Ok(())
    };
    for side in ones(changed & mosaic.tiles[tile].missing) {
        wake(mosaic, mosaic.tiles[tile].place + towards(side))?;
    }
    // Joins are mutual, so the tiles that this one sees are the ones that see it.
    let mut index = 0;
    while let Some(join) = mosaic.tiles[tile].rim.as_ref().and_then(|rim| rim.joins.get(index)) {
        wake(mosaic, join.place)?;
        index += 1;
    }
    Ok(())
}

fn fit(woken: &mut Vec<u8>, mosaic: &Mosaic) {
    woken.resize(mosaic.tiles.len().next_multiple_of(8), 0);
}

fn watchers_of_life(cells: &Cells) -> Sides {
    let watchers = |rows: &[u64]| {
        let (columns, strip) = (rows.iter().fold(0, |columns, row| columns | row), low_bits(HALO as i64));
        seen_by(columns & strip << HALO != 0, columns != 0, columns & strip << SIDE != 0)
    };
    watchers(&cells.0[..HALO]) | watchers(&cells.0) << 3 | watchers(&cells.0[SIDE - HALO..]) << 6
}

/// The places of the set bits, lowest first.
fn ones(bits: u16) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
