//! Reading a pattern's cells, leaves and coarse blocks.

use rustc_hash::FxHashSet;

use super::node::quarter_corner;
use super::{Bitmap, LEAF_LEVEL, Level, Node, Pattern};
use crate::world::{Cell, Rect, State};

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

    /// Visits each aligned square of 2^`level` cells a side that has live cells, with its top left cell and its
    /// approximate population. It finds all that touch the area and may find some near it, in a time proportional to
    /// their number.
    pub(crate) fn for_each_block(&self, area: Rect, level: Level, mut visit: impl FnMut(Cell, f32)) {
        if level >= LEAF_LEVEL {
            let aligned = |corner: Cell| Cell::new(corner.x >> level << level, corner.y >> level << level);
            for (corner, node) in self.nodes(area, level) {
                visit(aligned(corner), node.population() as f32);
            }
            return;
        }
        for (corner, rows) in self.leaves(area) {
            match level {
                0 => blocks_of_leaf::<0>(corner, rows, &mut visit),
                1 => blocks_of_leaf::<1>(corner, rows, &mut visit),
                2 => blocks_of_leaf::<2>(corner, rows, &mut visit),
                3 => blocks_of_leaf::<3>(corner, rows, &mut visit),
                _ => blocks_of_leaf::<4>(corner, rows, &mut visit),
            }
        }
    }

    /// Visits the runs of cells in one state in reading order, each by its first cell, its length and the state.
    pub(crate) fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Cell, i64, State) -> Result<(), E>,
    ) -> Result<(), E> {
        let corner = self.corner();
        runs_of_band(&[(corner.x, &self.root)], corner.y, &mut visit)
    }

    /// About how many bytes keeping this pattern costs when `other` is kept anyway.
    pub(crate) fn memory_beside(&self, other: &Pattern) -> usize {
        let level = self.root.level().max(other.root.level());
        unshared_memory(&self.root_at(level), &other.root_at(level), &mut FxHashSet::default())
    }

    /// The nodes of this level, or the root's quarters if they are smaller, whose cells may reach into the area.
    pub(super) fn nodes(&self, area: Rect, level: Level) -> impl Iterator<Item = (Cell, &Node)> {
        let level = level.min(self.root.level().saturating_sub(1));
        let mut pending = vec![(self.corner(), &self.root, self.root.level())];
        std::iter::from_fn(move || {
            loop {
                let (corner, node, own_level) = pending.pop()?;
                // A node that lies wholly in the area is taken without reading its bounds, which would often miss the
                // cache.
                let reaches_in = || node.bounds().and_then(|bounds| bounds.moved(corner).intersection(area)).is_some();
                if node.is_empty() || !area.encloses(Rect::square(corner, 1 << own_level)) && !reaches_in() {
                    continue;
                }
                if own_level == level {
                    return Some((corner, node));
                }
                let quarters = node.children().iter().enumerate().rev();
                pending.extend(
                    quarters
                        .map(|(quarter, child)| (corner + quarter_corner(own_level, quarter), child, own_level - 1)),
                );
            }
        })
    }
}

/// Counts all the blocks of a band at once, in fields of one word. The level is a constant so that the masks are.
fn blocks_of_leaf<const LEVEL: u32>(corner: Cell, rows: &Bitmap, visit: &mut impl FnMut(Cell, f32)) {
    /// The low half of each field of 2, 4, 8, 16 and 32 bits.
    const HALVES: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
    let side = 1 << LEVEL;
    let half = HALVES[LEVEL as usize];
    let count = |row: u32| {
        (0..LEVEL as usize).fold(row, |sums, step| (sums & HALVES[step]) + (sums >> (1 << step) & HALVES[step]))
    };
    for (band, y) in rows.chunks_exact(side).zip((0..).step_by(side)) {
        // Every other block gets a word to itself, where its sum has room to grow.
        let sums = [0, side].map(|shift| band.iter().map(|&row| count(row) >> shift & half).sum::<u32>());
        let columns = band.iter().fold(0, |columns, row| columns | row);
        let blocks = (0..LEVEL).fold(columns, |bits, step| bits | bits >> (1 << step)) & (u32::MAX / ((1 << side) - 1));
        for x in set_bits(blocks) {
            let population =
                sums[x as usize / side % 2] >> (x as usize & !(2 * side - 1)) & u32::MAX >> (32 - 2 * side);
            visit(corner + Cell::new(x, y), population as f32);
        }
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
fn runs_of_band<E>(
    band: &[(i64, &Node)],
    y: i64,
    visit: &mut impl FnMut(Cell, i64, State) -> Result<(), E>,
) -> Result<(), E> {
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
    visit: &mut impl FnMut(Cell, i64, State) -> Result<(), E>,
) -> Result<(), E> {
    let mut start = 0;
    let mut end = 0;
    let mut state = 1;
    for &(left, leaf) in leaves {
        for column in set_bits(leaf.rows()[row]) {
            let here = if leaf.layers() == 1 { 1 } else { leaf.state(Cell::new(column, row as i64)) };
            if left + column != end || here != state {
                if start < end {
                    visit(Cell::new(start, y), end - start, state)?;
                }
                start = left + column;
                state = here;
            }
            end = left + column + 1;
        }
    }
    if start < end { visit(Cell::new(start, y), end - start, state) } else { Ok(()) }
}

fn unshared_memory(node: &Node, other: &Node, counted: &mut FxHashSet<usize>) -> usize {
    if node.is_empty() || node.id() == other.id() || !counted.insert(node.id()) {
        return 0;
    }
    let quarters = node.children().iter().zip(other.children());
    node.memory() + quarters.map(|(child, other)| unshared_memory(child, other, counted)).sum::<usize>()
}
