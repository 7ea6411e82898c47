//! Sorted lists of cells, and the groups that they fall into.

use crate::world::{Cell, Pattern, Rect};

/// The pattern's cells, sorted, unless they are too many to take apart.
pub(super) fn cell_list(pattern: &Pattern) -> Option<Vec<Cell>> {
    const MOST_CELLS: u128 = 2_000_000;
    (pattern.population() <= MOST_CELLS).then(|| sorted(pattern.cells()))
}

pub(super) fn bounds(cells: &[Cell]) -> Option<Rect> {
    cells.iter().map(|&cell| Rect::square(cell, 1)).reduce(Rect::union)
}

pub(super) fn moved(cells: &[Cell], step: Cell) -> Vec<Cell> {
    cells.iter().map(|&cell| cell + step).collect()
}

pub(super) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}

pub(super) fn minus(cells: &[Cell], others: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().filter(|cell| others.binary_search(cell).is_err()).collect()
}

/// The step that takes `cells` to `later`, if they have one shape.
pub(super) fn displacement(cells: &[Cell], later: &[Cell]) -> Option<Cell> {
    let step = *later.first()? - *cells.first()?;
    cells.iter().map(|&cell| cell + step).eq(later.iter().copied()).then_some(step)
}

/// Joins the cells that lie at most `reach` apart on both axes, by their places in the list.
pub(super) fn link(cells: &[Cell], reach: i64) -> UnionFind {
    let mut groups = UnionFind::new(cells.len());
    for (index, [above, cell]) in cells.array_windows().enumerate() {
        if above.x == cell.x && cell.y - above.y <= reach {
            groups.join(index, index + 1);
        }
    }
    for columns_back in 1..=reach {
        let mut first = 0;
        for (index, &cell) in cells.iter().enumerate() {
            let (from, to) = (cell - Cell::new(columns_back, reach), cell - Cell::new(columns_back, -reach));
            while cells[first] < from {
                first += 1;
            }
            // Of the cells in reach in that column, each is joined to the first or to the last.
            if let Some(last) = (first..index).take_while(|&other| cells[other] <= to).last() {
                groups.join(index, first);
                groups.join(index, last);
            }
        }
    }
    groups
}

/// The pieces whose cells touch by a side or a corner.
pub(super) fn islands(cells: &[Cell]) -> Vec<Vec<Cell>> {
    link(cells, 1).partition(cells.iter().copied().enumerate())
}

/// Disjoint sets of the numbers below some count.
pub(super) struct UnionFind {
    parents: Vec<usize>,
    count: usize,
}

impl UnionFind {
    fn new(count: usize) -> UnionFind {
        UnionFind { parents: (0..count).collect(), count }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The member that stands for this one's whole group.
    pub(super) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// Gives each cell to the group of its member, keeping their order. Groups that get none are left out.
    pub(super) fn partition(&mut self, cells: impl Iterator<Item = (usize, Cell)>) -> Vec<Vec<Cell>> {
        let mut share_of = vec![None; self.parents.len()];
        let mut shares = Vec::with_capacity(self.count);
        for (member, cell) in cells {
            let share = *share_of[self.root(member)].get_or_insert_with(|| {
                shares.push(Vec::with_capacity(8));
                shares.len() - 1
            });
            shares[share].push(cell);
        }
        shares
    }
}
