//! Sorted lists of cells, and the groups that they fall into.

use crate::engine::LiveCell;
use crate::world::{Cell, Pattern, PatternBuilder, Rect};

/// The pattern's cells, sorted, unless they are too many to take apart.
pub(super) fn cell_list<C: LiveCell>(pattern: &Pattern) -> Option<Vec<C>> {
    const MOST_CELLS: u128 = 2_000_000;
    let has_states = pattern.has_states();
    let with_state = |cell: Cell| C::in_state(cell, if has_states { pattern.state(cell) } else { 1 });
    (pattern.population() <= MOST_CELLS).then(|| sorted(pattern.cells().map(with_state)))
}

/// `None` if a cell lies beyond the coordinate limit.
pub(super) fn pattern_of<C: LiveCell>(cells: impl IntoIterator<Item = C>) -> Option<Pattern> {
    let mut builder = PatternBuilder::default();
    for cell in cells {
        builder.add_states(cell.place(), 1, cell.state()).ok()?;
    }
    Some(builder.finish())
}

pub(super) fn bounds<C: LiveCell>(cells: &[C]) -> Option<Rect> {
    cells.iter().map(|cell| Rect::square(cell.place(), 1)).reduce(Rect::union)
}

pub(super) fn moved<C: LiveCell>(cells: &[C], step: Cell) -> Vec<C> {
    cells.iter().map(|&cell| cell + step).collect()
}

pub(super) fn sorted<C: LiveCell>(cells: impl IntoIterator<Item = C>) -> Vec<C> {
    let mut cells: Vec<C> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}

pub(super) fn minus<C: LiveCell>(cells: &[C], others: &[C]) -> Vec<C> {
    cells.iter().copied().filter(|cell| others.binary_search(cell).is_err()).collect()
}

/// The step that takes `cells` to `later`, if they have one shape.
pub(super) fn displacement<C: LiveCell>(cells: &[C], later: &[C]) -> Option<Cell> {
    let step = later.first()?.place() - cells.first()?.place();
    cells.iter().map(|&cell| cell + step).eq(later.iter().copied()).then_some(step)
}

/// Joins the cells that lie at most `reach` apart on both axes, by their places in the list.
pub(super) fn link<C: LiveCell>(cells: &[C], reach: i64) -> UnionFind {
    let mut groups = UnionFind::new(cells.len());
    let runs = link_columns(cells, reach, &mut groups);
    let columns = Vec::from_iter(runs.chunk_by(|a, b| a.x == b.x));
    for (index, column) in columns.iter().enumerate() {
        for earlier in columns[..index].iter().rev().take_while(|earlier| column[0].x - earlier[0].x <= reach) {
            link_runs(column, earlier, reach, &mut groups);
        }
    }
    groups
}

/// Cells of one column, each in reach of the next.
struct ColumnRun {
    x: i64,
    top: i64,
    bottom: i64,
    /// The first cell's place in the list.
    member: usize,
}

fn link_columns<C: LiveCell>(cells: &[C], reach: i64, groups: &mut UnionFind) -> Vec<ColumnRun> {
    let mut runs: Vec<ColumnRun> = Vec::with_capacity(cells.len());
    for (member, cell) in cells.iter().enumerate() {
        let Cell { x, y } = cell.place();
        match runs.last_mut().filter(|run| run.x == x && y - run.bottom <= reach) {
            Some(run) => {
                run.bottom = y;
                groups.attach(member, run.member);
            }
            None => runs.push(ColumnRun { x, top: y, bottom: y, member }),
        }
    }
    runs
}

/// Joins the runs of two columns whose rows come within reach.
fn link_runs(column: &[ColumnRun], mut others: &[ColumnRun], reach: i64, groups: &mut UnionFind) {
    for run in column {
        while others.first().is_some_and(|other| other.bottom + reach < run.top) {
            others = &others[1..];
        }
        for other in others.iter().take_while(|other| other.top - reach <= run.bottom) {
            groups.join(run.member, other.member);
        }
    }
}

/// The pieces whose cells see each other, in a rule of that reach.
pub(super) fn islands<C: LiveCell>(cells: &[C], reach: i64) -> Vec<Vec<C>> {
    link(cells, reach).partition(cells.iter().copied().enumerate())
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

    /// [`UnionFind::join`] for a member that is still alone and a root before it.
    fn attach(&mut self, member: usize, root: usize) {
        self.parents[member] = root;
        self.count -= 1;
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|member| self.root(member));
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// Gives each cell to the group of its member, keeping their order. Groups that get none are left out.
    pub(super) fn partition<C: Copy>(&mut self, cells: impl Iterator<Item = (usize, C)>) -> Vec<Vec<C>> {
        self.groups(cells).iter_mut().map(|group| group.to_vec()).collect()
    }

    /// [`UnionFind::partition`] without a list for each group, which a search would make by the million.
    pub(super) fn groups<C: Copy>(&mut self, cells: impl Iterator<Item = (usize, C)>) -> Groups<C> {
        let mut group_of = vec![None; self.parents.len()];
        let mut sizes = Vec::with_capacity(self.count);
        let mut numbered = Vec::with_capacity(self.parents.len());
        for (member, cell) in cells {
            let group = *group_of[self.root(member)].get_or_insert(sizes.len());
            sizes.resize(sizes.len().max(group + 1), 0);
            sizes[group] += 1;
            numbered.push((group, cell));
        }
        let mut next_places = vec![0; sizes.len()];
        for group in 1..sizes.len() {
            next_places[group] = next_places[group - 1] + sizes[group - 1];
        }
        let mut cells = Vec::from_iter(numbered.iter().map(|&(_, cell)| cell));
        for (group, cell) in numbered {
            cells[next_places[group]] = cell;
            next_places[group] += 1;
        }
        Groups { cells, sizes }
    }
}

/// Groups of cells, one after the other in a single list.
pub(super) struct Groups<C> {
    cells: Vec<C>,
    sizes: Vec<usize>,
}

impl<C> Groups<C> {
    pub(super) fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [C]> {
        let mut rest = &mut self.cells[..];
        self.sizes.iter().map(move |&size| rest.split_off_mut(..size).unwrap_or_default())
    }
}
