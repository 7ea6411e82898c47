//! Reading a pattern's cells, leaves and coarse blocks.

use rustc_hash::FxHashSet;

use super::node::quarter_corner;
use super::{Bitmap, LEAF_LEVEL, Level, Node, Pattern};
use crate::world::{Cell, Rect};

impl Pattern {
    /// The live cells, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.leaves(Rect::UNIVERSE).flat_map(|(corner, rows)| {
            rows.iter().zip(0..).flat_map(move |(&row, y)| set_bits(row).map(move |x| corner + Cell::new(x, y)))
        })
    }

    /// The leaves whose live cells may reach into the area, each with its top left cell.
    pub(crate) fn leaves(&self, area: Rect) -> impl Iterator<Item = (Cell, &Bitmap)> {
        self.nodes(area, LEAF_LEVEL).map(|(corner, node)| (corner, node.rows()))
    }

    /// Visits each aligned square of 2^`level` cells a side that holds life, by its top left cell and about its
    /// population. It finds all that touch the area and may find some near it, in a time that follows their number.
    pub(crate) fn for_each_block(&self, area: Rect, level: Level, mut visit: impl FnMut(Cell, f32)) {
        if level >= LEAF_LEVEL {
            let aligned = |corner: Cell| Cell::new(corner.x >> level << level, corner.y >> level << level);
            return self.nodes(area, level).for_each(|(corner, node)| visit(aligned(corner), node.population() as f32));
        }
        let side = 1 << level;
        let (block, block_starts) = ((1 << side) - 1, u32::MAX / ((1 << side) - 1));
        for (corner, rows) in self.leaves(area) {
            for (band, y) in rows.chunks(side).zip((0..).step_by(side)) {
                let columns = band.iter().fold(0, |columns, row| columns | row);
                let blocks = (0..level).fold(columns, |bits, step| bits | bits >> (1 << step)) & block_starts;
                for x in set_bits(blocks) {
                    let population: u32 = band.iter().map(|row| (row >> x & block).count_ones()).sum();
                    visit(corner + Cell::new(x, y), population as f32);
                }
            }
        }
    }

    /// Visits the runs of live cells in reading order, each by its first cell and its length.
    pub(crate) fn try_for_each_run<E>(&self, mut visit: impl FnMut(Cell, i64) -> Result<(), E>) -> Result<(), E> {
        let corner = self.corner();
        runs_of_band(&[(corner.x, &self.root)], corner.y, &mut visit)
    }

    /// About how many bytes keeping this pattern costs when `other` is kept anyway.
    pub(crate) fn memory_beside(&self, other: &Pattern) -> usize {
        let level = self.root.level().max(other.root.level());
        unshared_memory(&self.root_at(level), &other.root_at(level), &mut FxHashSet::default())
    }

    /// The nodes of this level, or the root's quarters if they are smaller, whose cells may reach into the area.
    fn nodes(&self, area: Rect, level: Level) -> impl Iterator<Item = (Cell, &Node)> {
        let level = level.min(self.root.level().saturating_sub(1));
        let mut pending = vec![(self.corner(), &self.root)];
        std::iter::from_fn(move || {
            loop {
                let (corner, node) = pending.pop()?;
                if node.bounds().and_then(|bounds| bounds.moved(corner).intersection(area)).is_none() {
                    continue;
                }
                if node.level() == level {
                    return Some((corner, node));
                }
                let quarters = node.children().iter().enumerate().rev();
                pending
                    .extend(quarters.map(|(quarter, child)| (corner + quarter_corner(node.level(), quarter), child)));
            }
        })
    }
}

/// The places of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros().into());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A band is the nodes of one level that share the top row `y`, from the left, each with its x.
fn runs_of_band<E>(band: &[(i64, &Node)], y: i64, visit: &mut impl FnMut(Cell, i64) -> Result<(), E>) -> Result<(), E> {
    match band.first().map(|(_, node)| node.level()) {
        None | Some(0) => Ok(()),
        Some(LEAF_LEVEL) => (0..1 << LEAF_LEVEL).try_for_each(|row| runs_of_row(band, row, y + row as i64, visit)),
        Some(level) => [0, 2].into_iter().try_for_each(|west| {
            let halves = band.iter().flat_map(|&(x, node)| {
                [west, west + 1].map(|quarter| (x + quarter_corner(level, quarter).x, &node.children()[quarter]))
            });
            let halves: Vec<_> = halves.filter(|(_, node)| !node.is_empty()).collect();
            runs_of_band(&halves, y + quarter_corner(level, west).y, visit)
        }),
    }
}

fn runs_of_row<E>(
    leaves: &[(i64, &Node)],
    row: usize,
    y: i64,
    visit: &mut impl FnMut(Cell, i64) -> Result<(), E>,
) -> Result<(), E> {
    let (mut start, mut end) = (0, 0);
    for x in leaves.iter().flat_map(|&(left, leaf)| set_bits(leaf.rows()[row]).map(move |x| left + x)) {
        if x != end {
            if start < end {
                visit(Cell::new(start, y), end - start)?;
            }
            start = x;
        }
        end = x + 1;
    }
    if start < end { visit(Cell::new(start, y), end - start) } else { Ok(()) }
}

fn unshared_memory(node: &Node, other: &Node, counted: &mut FxHashSet<usize>) -> usize {
    if node.is_empty() || node.id() == other.id() || !counted.insert(node.id()) {
        return 0;
    }
    let quarters = node.children().iter().zip(other.children());
    node.memory() + quarters.map(|(child, other)| unshared_memory(child, other, counted)).sum::<usize>()
}
