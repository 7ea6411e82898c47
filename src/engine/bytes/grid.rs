//! One generation as a byte for each cell, with a note of where in each row the live ones are.

use std::ops::Range;

use crate::engine::simd::{VECTOR_BYTES, nonzero_of_eight};
use crate::world::{Bitmap, Cell, LEAF_LEVEL, LEAF_SIDE, Node, Pattern, Rect, State, StateSquare};

/// A stretch of columns or rows, counted from the frame's corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    /// The empty span adds nothing to a union, and stays empty when grown.
    pub(super) const EMPTY: Span = Span { start: usize::MAX, end: 0 };

    pub(super) fn new(start: usize, length: usize) -> Span {
        Span { start, end: start + length }
    }

    pub(super) fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub(super) fn union(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub(super) fn within(self, other: Span) -> Span {
        let common = Span { start: self.start.max(other.start), end: self.end.min(other.end) };
        if common.is_empty() { Span::EMPTY } else { common }
    }

    pub(super) fn grown(self) -> Span {
        Span { start: self.start - 1, end: self.end + 1 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start.min(self.end)..self.end
    }
}

/// The columns and rows around some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LiveBounds {
    pub(super) columns: Span,
    pub(super) rows: Span,
}

impl LiveBounds {
    pub(super) const EMPTY: LiveBounds = LiveBounds { columns: Span::EMPTY, rows: Span::EMPTY };

    pub(super) fn of(area: Rect, frame: Rect) -> LiveBounds {
        let Rect { x, y, width, height } = area.moved(-frame.corner());
        LiveBounds { columns: Span::new(x as usize, width as usize), rows: Span::new(y as usize, height as usize) }
    }

    pub(super) fn placed(self, frame: Rect) -> Option<Rect> {
        let columns = self.columns.range();
        let rows = self.rows.range();
        let area = Rect::new(columns.start as i64, rows.start as i64, columns.len() as i64, rows.len() as i64);
        (area.width > 0).then(|| area.moved(frame.corner()))
    }

    pub(super) fn add(&mut self, row: usize, columns: Span) {
        if !columns.is_empty() {
            *self = LiveBounds { columns: self.columns.union(columns), rows: self.rows.union(Span::new(row, 1)) };
        }
    }
}

pub(super) struct Grid {
    /// The area that is stored. Its width is a whole number of leaves.
    pub(super) frame: Rect,
    pub(super) cells: Vec<State>,
    /// For each row, the columns outside which the row is dead.
    pub(super) spans: Vec<Span>,
    /// The bounds of all the spans.
    pub(super) extent: LiveBounds,
}

impl Grid {
    /// The frame in which the cells of `window` and of the halo around it can all be computed by whole vectors.
    pub(super) fn frame_for(window: Rect) -> Rect {
        let Rect { x, y, width, height } = window.grown(2);
        let left = x >> LEAF_LEVEL << LEAF_LEVEL;
        let width = ((x - left + width) as u64 + VECTOR_BYTES as u64).next_multiple_of(LEAF_SIDE as u64);
        Rect::new(left, y, width as i64, height)
    }

    pub(super) fn memory(frame: Rect) -> u128 {
        frame.area() + frame.height as u128 * size_of::<Span>() as u128
    }

    /// `None` if the machine lacks the memory. Cells take real memory only where they are written.
    pub(super) fn new(frame: Rect) -> Option<Grid> {
        let cells = bytemuck::try_zeroed_vec(frame.area() as usize).ok()?;
        let mut spans = Vec::new();
        spans.try_reserve_exact(frame.height as usize).ok()?;
        spans.resize(frame.height as usize, Span::EMPTY);
        Some(Grid { frame, cells, spans, extent: LiveBounds::EMPTY })
    }

    pub(super) fn stride(&self) -> usize {
        self.frame.width as usize
    }

    /// The column and row of a cell in the frame.
    pub(super) fn locate(&self, cell: Cell) -> (usize, usize) {
        ((cell.x - self.frame.x) as usize, (cell.y - self.frame.y) as usize)
    }

    pub(super) fn state(&self, (x, y): (usize, usize)) -> State {
        self.cells[y * self.stride() + x]
    }

    pub(super) fn row(&self, y: usize) -> &[State] {
        &self.cells[y * self.stride()..][..self.stride()]
    }

    /// How many vectors the live parts of the rows fill.
    pub(super) fn vectors(&self) -> u64 {
        self.spans[self.extent.rows.range()].iter().map(|span| span.range().len().div_ceil(VECTOR_BYTES) as u64).sum()
    }

    pub(super) fn clear(&mut self) {
        let stride = self.stride();
        for y in std::mem::replace(&mut self.extent, LiveBounds::EMPTY).rows.range() {
            self.cells[y * stride..][std::mem::replace(&mut self.spans[y], Span::EMPTY).range()].fill(0);
        }
    }

    /// Writes cells side by side, of which the first and the last are alive.
    pub(super) fn write(&mut self, start: Cell, states: &[State]) {
        let (x, y) = self.locate(start);
        let stride = self.stride();
        self.cells[y * stride + x..][..states.len()].copy_from_slice(states);
        self.note(y, Span::new(x, states.len()));
    }

    pub(super) fn set(&mut self, (x, y): (usize, usize), state: State) {
        let stride = self.stride();
        self.cells[y * stride + x] = state;
        if state != 0 {
            self.note(y, Span::new(x, 1));
        }
    }

    /// Adds a pattern that lies in the frame.
    pub(super) fn draw(&mut self, pattern: &Pattern) {
        for (corner, leaf) in pattern.leaf_nodes(self.frame) {
            let states = leaf.states();
            for (down, &bits) in leaf.rows().iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                let first = bits.trailing_zeros() as usize;
                let last = bits.ilog2() as usize;
                self.write(corner + Cell::new(first as i64, down as i64), &states[down][first..=last]);
            }
        }
    }

    /// The leaves that hold life, each with its place counted in leaves.
    pub(super) fn leaves(&self) -> Vec<(Cell, Bitmap)> {
        const SIDE: usize = LEAF_SIDE as usize;
        let mut leaves = Vec::new();
        let mut band = vec![Bitmap::default(); self.stride() / SIDE];
        for y in self.extent.rows.range() {
            let row = &self.cells[y * self.stride()..];
            let top = (self.frame.y + y as i64) >> LEAF_LEVEL;
            let down = (self.frame.y + y as i64) as usize % SIDE;
            for leaf in self.spans[y].start / SIDE..self.spans[y].end.div_ceil(SIDE) {
                let eight = |x: usize| u32::from(nonzero_of_eight(&row[leaf * SIDE + x..])) << x;
                band[leaf][down] = eight(0) | eight(8) | eight(16) | eight(24);
            }
            if down == SIDE - 1 || y + 1 == self.extent.rows.end {
                let live = band.iter_mut().zip(self.frame.x >> LEAF_LEVEL..).filter(|(rows, _)| **rows != [0; SIDE]);
                leaves.extend(live.map(|(rows, left)| (Cell::new(left, top), std::mem::take(rows))));
            }
        }
        leaves
    }

    /// [`Grid::leaves`] for a rule with many states.
    pub(super) fn state_leaves(&self) -> Vec<(Cell, Node)> {
        let with_states = |(place, rows): (Cell, Bitmap)| {
            let mut states = StateSquare::default();
            for (down, row) in states.iter_mut().enumerate().filter(|&(down, _)| rows[down] != 0) {
                let (x, y) = self.locate(Cell::new(place.x << LEAF_LEVEL, (place.y << LEAF_LEVEL) + down as i64));
                row.copy_from_slice(&self.row(y)[x..][..LEAF_SIDE as usize]);
            }
            (place, Node::of_states(&states))
        };
        self.leaves().into_iter().map(with_states).collect()
    }

    fn note(&mut self, row: usize, columns: Span) {
        self.spans[row] = self.spans[row].union(columns);
        self.extent.add(row, columns);
    }
}
