//! How far cells are from all others, which tells a soup search when a glider can leave the run.

use super::BitPlane;
use crate::engine::small::LiveCell;
use crate::engine::small::tile::{Phase, cells_of};
use crate::world::Rect;

impl BitPlane {
    /// The sorted cells of each awake tile that has just so many close together, and no other live cell within `gap`
    /// of them. The gap must be less than a tile's side.
    pub(crate) fn lone_groups<C: LiveCell>(&mut self, population: usize, gap: i64) -> Vec<Vec<C>> {
        self.population(Phase::Latest);
        let counts = &self.populations[Phase::Latest as usize].of_tile;
        let candidates = self.awake.iter().filter(|&tile| usize::from(counts[tile]) == population);
        let lone = candidates.filter(|&index| {
            let area = self.tiles[index].live_area();
            let others = self.tiles[index].around.iter().map(|&other| other as usize).filter(|&other| other != index);
            area.width.max(area.height) < population as i64
                && self.least_gap(area, others.filter(|&other| counts[other] > 0)) >= gap
        });
        lone.map(|tile| cells_of([(self.tiles[tile].place, self.tiles[tile].latest)].into_iter())).collect()
    }

    /// At least this many rows or columns lie between the area and each live cell.
    pub(crate) fn gap_to(&mut self, area: Rect) -> i64 {
        self.population(Phase::Latest);
        self.least_gap(area, self.populations[Phase::Latest as usize].with_life.iter())
    }

    /// [`BitPlane::gap_to`] for some of the tiles with life.
    fn least_gap(&self, area: Rect, tiles: impl Iterator<Item = usize>) -> i64 {
        const FAR: i64 = 1 << 40;
        /// From this gap on it hardly matters where in a tile its cells are.
        const NEAR: i64 = 40;
        let gap = |own: Rect| {
            (area.x - own.right()).max(own.x - area.right()).max(area.y - own.bottom()).max(own.y - area.bottom())
        };
        tiles.map(|tile| &self.tiles[tile]).fold(FAR, |least, tile| match gap(tile.area()) {
            rough if rough < least.min(NEAR) => least.min(gap(tile.live_area())),
            rough => least.min(rough),
        })
    }
}
