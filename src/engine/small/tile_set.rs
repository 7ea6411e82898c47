//! Sets of a bit plane's tiles, and the populations that are kept with them.

use super::tile::{Phase, Tile};

pub(super) const WORD: usize = u64::BITS as usize;

/// A bit for each tile, by its number.
#[derive(Clone, Default)]
pub(super) struct TileSet(pub(super) Vec<u64>);

impl TileSet {
    pub(super) fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.div_ceil(WORD), 0);
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, tile: usize) {
        self.0[tile / WORD] |= 1 << (tile % WORD);
    }

    pub(super) fn contains(&self, tile: usize) -> bool {
        self.0[tile / WORD] >> (tile % WORD) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| tiles_in(index, word))
    }
}

/// The tiles of the word with this index.
#[inline(always)]
pub(super) fn tiles_in(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| index * WORD + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The populations of the tiles in one of their two generations. Only tiles that may have changed are counted again.
#[derive(Clone, Default)]
pub(super) struct Populations {
    pub(super) stale: TileSet,
    /// The rest is true after a refresh.
    pub(super) of_tile: Vec<u16>,
    pub(super) with_life: TileSet,
    pub(super) total: usize,
}

impl Populations {
    pub(super) fn make_room(&mut self, tiles: usize) {
        self.stale.make_room(tiles);
        self.with_life.make_room(tiles);
        self.of_tile.resize(tiles.next_multiple_of(WORD), 0);
    }

    #[inline(always)]
    pub(super) fn refresh(&mut self, tiles: &[Tile], phase: Phase) {
        for (index, (stale, with_life)) in self.stale.0.iter_mut().zip(&mut self.with_life.0).enumerate() {
            *with_life &= !*stale;
            for tile in tiles_in(index, std::mem::take(stale)) {
                let count = tiles[tile].population(phase);
                self.total = self.total + count - usize::from(self.of_tile[tile]);
                self.of_tile[tile] = count as u16;
                *with_life |= u64::from(count > 0) << (tile % WORD);
            }
        }
    }
}
