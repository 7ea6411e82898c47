//! From a pattern to tiles, and back at a cost that follows what has changed.

use super::map::{Full, TileId, TileMap};
use super::tile::{Cells, HALO, OWN_COLUMNS, SIDE, area_of, places_over};
use crate::engine::tree;
use crate::world::{Bitmap, Cell, LEAF_SIDE, Pattern, Rect};

/// The last snapshot of one of the tile map's two generations. Each has its own, because a sleeping
/// blinker differs between the two but changes in neither.
#[derive(Default)]
pub(super) struct SnapshotCache {
    pattern: Pattern,
    /// For each tile, whether it has changed since the snapshot; `None` if any may have.
    stale: Option<Vec<bool>>,
}

impl SnapshotCache {
    pub(super) fn of(pattern: &Pattern) -> SnapshotCache {
        SnapshotCache { pattern: pattern.clone(), stale: Some(Vec::new()) }
    }

    pub(super) fn forget_changes(&mut self) {
        self.stale = None;
    }

    pub(super) fn note_changes(&mut self, map: &TileMap, tiles: impl Iterator<Item = TileId>) {
        if let Some(stale) = &mut self.stale {
            stale.resize(map.tiles.len(), false);
            for tile in tiles {
                stale[tile as usize] = true;
            }
        }
    }

    pub(super) fn refreshed(&mut self, map: &TileMap, cells: &[Cells]) -> Pattern {
        self.pattern = match self.stale.replace(Vec::new()) {
            Some(stale) => {
                let tiles = stale.iter().zip(0..).filter(|&(&stale, _)| stale).map(|(_, tile)| tile);
                tree::patched(&self.pattern, &leaves_over(tiles, map, cells))
            }
            None => {
                let tiles = map.ids().filter(|&tile| cells[tile as usize] != Cells::DEAD);
                tree::rebuilt(&self.pattern, &leaves_over(tiles, map, cells))
            }
        };
        self.pattern.clone()
    }
}

/// Adds a pattern to the tile map's first generation.
pub(super) fn draw(pattern: &Pattern, map: &mut TileMap) -> Result<(), Full> {
    for (corner, leaf) in pattern.leaves(Rect::UNIVERSE) {
        for overlap in overlaps(corner) {
            let rows = leaf[overlap.in_leaf..][..overlap.rows].iter().map(|&row| overlap.to_tile(row));
            if rows.clone().fold(0, |columns, row| columns | row) != 0 {
                let tile = map.find_or_add(overlap.place)? as usize;
                for (row, part) in map.cells[0][tile].0[overlap.in_tile..].iter_mut().zip(rows) {
                    *row |= part;
                }
            }
        }
    }
    Ok(())
}

fn leaves_over(tiles: impl Iterator<Item = TileId>, map: &TileMap, cells: &[Cells]) -> Vec<(Cell, Bitmap)> {
    let over = |tile: TileId| places_over(area_of(map.tiles[tile as usize].place), LEAF_SIDE).cells();
    let mut places: Vec<Cell> = tiles.flat_map(over).collect();
    places.sort_unstable();
    places.dedup();
    places.into_iter().map(|place| (place, leaf_at(place, map, cells))).collect()
}

fn leaf_at(place: Cell, map: &TileMap, cells: &[Cells]) -> Bitmap {
    let mut leaf = Bitmap::default();
    for overlap in overlaps(Cell::new(place.x * LEAF_SIDE, place.y * LEAF_SIDE)) {
        let rows = &cells[map.find(overlap.place) as usize].0[overlap.in_tile..][..overlap.rows];
        for (row, &part) in leaf[overlap.in_leaf..].iter_mut().zip(rows) {
            *row |= overlap.to_leaf(part);
        }
    }
    leaf
}

/// The rows that a leaf shares with one tile.
struct Overlap {
    place: Cell,
    in_leaf: usize,
    in_tile: usize,
    rows: usize,
    /// The shifts up and down that take a row of the leaf to the tile. One of them is zero.
    up: u32,
    down: u32,
}

impl Overlap {
    fn to_tile(&self, row: u32) -> u64 {
        u64::from(row) << self.up >> self.down & OWN_COLUMNS
    }

    fn to_leaf(&self, row: u64) -> u32 {
        (row >> self.up << self.down) as u32
    }
}

fn overlaps(leaf_corner: Cell) -> impl Iterator<Item = Overlap> {
    places_over(Rect::square(leaf_corner, LEAF_SIDE), SIDE as i64).cells().map(move |place| {
        let Cell { x, y } = leaf_corner - area_of(place).corner();
        let in_leaf = (-y).max(0) as usize;
        let in_tile = y.max(0) as usize;
        let shift = x + HALO as i64;
        let rows = (LEAF_SIDE as usize - in_leaf).min(SIDE - in_tile);
        Overlap { place, in_leaf, in_tile, rows, up: shift.max(0) as u32, down: (-shift).max(0) as u32 }
    })
}
