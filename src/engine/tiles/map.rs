//! The tiles that exist, and which lie next to which.

use rustc_hash::FxHashMap;

use super::boundary::Boundary;
use super::tile::{Cells, ITSELF, Sides, area_of, opposite, towards};
use crate::world::{Board, Cell};

/// A tile's number. It indexes [`TileMap::tiles`] and whatever else is kept for each tile.
pub(super) type TileId = u32;
/// Stands in for every tile that does not exist. Its cells are always dead.
pub(super) const NO_TILE: TileId = 0;

#[derive(Default)]
pub(super) struct Tile {
    pub(super) place: Cell,
    /// The neighbouring tiles in reading order, with the tile itself in the middle.
    pub(super) around: [TileId; 9],
    /// The sides on which the board has room for a tile that does not exist.
    pub(super) missing: Sides,
    pub(super) boundary: Option<Box<Boundary>>,
}

/// There is no memory for another tile.
pub(super) struct Full;

pub(super) struct TileMap {
    pub(super) tiles: Vec<Tile>,
    /// Two generations of every tile.
    pub(super) cells: [Vec<Cells>; 2],
    pub(super) ids: FxHashMap<Cell, TileId>,
    free: Vec<TileId>,
    board: Board,
    memory: usize,
    boundaries: usize,
}

impl TileMap {
    /// A tile's memory, including its entry in the index, its flags and its task.
    pub(super) const BYTES_PER_TILE: usize = 2 * size_of::<Cells>() + size_of::<Tile>() + 80;
    const BYTES_PER_BOUNDARY: usize = 3000;

    pub(super) fn new(board: Board, memory: usize) -> TileMap {
        let tiles = vec![Tile::default()];
        let cells = [vec![Cells::DEAD], vec![Cells::DEAD]];
        TileMap { tiles, cells, ids: FxHashMap::default(), free: Vec::new(), board, memory, boundaries: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn memory_used(&self) -> usize {
        self.count() * TileMap::BYTES_PER_TILE + self.boundaries * TileMap::BYTES_PER_BOUNDARY
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TileId> {
        self.tiles.iter().map(|tile| tile.around[ITSELF]).filter(|&id| id != NO_TILE)
    }

    pub(super) fn find(&self, place: Cell) -> TileId {
        self.ids.get(&place).copied().unwrap_or(NO_TILE)
    }

    /// The tile at a place on the board, made dead if it does not exist yet.
    pub(super) fn find_or_add(&mut self, place: Cell) -> Result<TileId, Full> {
        match self.find(place) {
            NO_TILE => self.add(place),
            id => Ok(id),
        }
    }

    /// Removes the tiles that are dead in both generations, except those to `keep`.
    pub(super) fn prune(&mut self, keep: impl Fn(TileId) -> bool) {
        for index in 1..self.tiles.len() {
            let id = self.tiles[index].around[ITSELF];
            if id != NO_TILE && !keep(id) && self.cells.iter().all(|cells| cells[index] == Cells::DEAD) {
                self.remove(id);
            }
        }
    }

    fn add(&mut self, place: Cell) -> Result<TileId, Full> {
        if self.memory_used() + TileMap::BYTES_PER_TILE > self.memory {
            return Err(Full);
        }
        self.ids.try_reserve(1).map_err(|_| Full)?;
        let id = self.free.pop().map_or_else(|| self.grow(), Ok)?;
        self.ids.insert(place, id);
        let mut tile = Tile { place, boundary: Boundary::of(place, self.board).map(Box::new), ..Tile::default() };
        for side in 0..9 {
            let beside = place + towards(side);
            tile.around[side] = self.find(beside);
            if tile.around[side] != NO_TILE {
                self.link(tile.around[side], opposite(side), id);
            } else if tile.boundary.is_none() || area_of(beside).intersection(self.board.area()).is_some() {
                tile.missing |= 1 << side;
            }
        }
        self.boundaries += usize::from(tile.boundary.is_some());
        self.tiles[id as usize] = tile;
        Ok(id)
    }

    /// Makes room for that many tiles in all, as far as the memory allows. Growing by small steps would copy more.
    pub(super) fn reserve(&mut self, tiles: usize) -> Result<(), Full> {
        let most = self.memory / TileMap::BYTES_PER_TILE + 1;
        // Growing may copy, so the last growth comes while both copies fit in the limit.
        let room = if 2 * tiles > most { most } else { tiles };
        make_room(&mut self.tiles, room)?;
        self.cells.iter_mut().try_for_each(|cells| make_room(cells, room))
    }

    fn grow(&mut self) -> Result<TileId, Full> {
        let id = TileId::try_from(self.tiles.len()).map_err(|_| Full)?;
        if self.tiles.len() == self.tiles.capacity() {
            self.reserve(2 * self.tiles.len())?;
        }
        self.tiles.push(Tile::default());
        for cells in &mut self.cells {
            cells.push(Cells::DEAD);
        }
        Ok(id)
    }

    fn remove(&mut self, id: TileId) {
        let tile = std::mem::take(&mut self.tiles[id as usize]);
        for (side, &beside) in tile.around.iter().enumerate().filter(|&(_, &beside)| ![NO_TILE, id].contains(&beside)) {
            self.link(beside, opposite(side), NO_TILE);
        }
        self.boundaries -= usize::from(tile.boundary.is_some());
        self.ids.remove(&tile.place);
        self.free.push(id);
    }

    fn link(&mut self, id: TileId, side: usize, beside: TileId) {
        let tile = &mut self.tiles[id as usize];
        tile.around[side] = beside;
        tile.missing = tile.missing & !(1 << side) | Sides::from(beside == NO_TILE) << side;
    }
}

/// Makes room for that many items in all, and at least for one more.
fn make_room<T>(items: &mut Vec<T>, room: usize) -> Result<(), Full> {
    items.try_reserve_exact(room.saturating_sub(items.len()).max(1)).map_err(|_| Full)?;
    crate::huge_pages::advise(items);
    Ok(())
}
