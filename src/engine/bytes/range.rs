//! One generation of a Larger than Life rule, by running sums.
//!
//! For a square neighbourhood each column keeps the sum of the rows in range, which gains one row and loses one on the
//! way down. Sums of 2, 4, 8 and more columns then make up the square's width. Any other neighbourhood is a list of
//! runs, each of which is the difference of two running sums along its row. The loops are left for the compiler to
//! turn into vector instructions, so they are inlined into the kernel.

use std::ops::{Add, Sub};

use super::grid::Grid;
use crate::engine::simd::{Kernel, Vector};
use crate::progress::Progress;
use crate::world::{Board, Cell, CountSet, Generation, RangeRule, Rect, State, Topology, WeightRun};

/// Rows are worked on in whole blocks of this many cells, so that the loops over them have no ragged end.
const BLOCK: usize = 64;

/// A rule's step from one generation.
pub(super) struct Sums {
    rule: &'static RangeRule,
    /// The sums at which a cell in state 0, and one in state 1, is in state 1 next.
    living: [CountSet; 2],
    runs: Vec<WeightRun>,
    /// What each state counts for.
    factors: [i32; 256],
}

impl Sums {
    pub(super) fn new(rule: &'static RangeRule, generation: Generation) -> Sums {
        let factors = rule.state_factors().unwrap_or(&[0, 1]);
        let factors = std::array::from_fn(|state| factors.get(state).map_or(0, |&factor| factor.into()));
        Sums { rule, living: rule.sums_from(generation), runs: rule.weight_runs(), factors }
    }
}

/// Writes the successor of `from` over whatever `to` holds, keeping only the cells in `window`.
pub(super) struct RangeStep<'a> {
    pub(super) from: &'a Grid,
    pub(super) to: &'a mut Grid,
    pub(super) window: Rect,
    pub(super) board: Board,
    /// The cells to compute.
    pub(super) area: Rect,
    pub(super) sums: &'a Sums,
    pub(super) progress: &'a Progress,
}

/// A sum of cells. Narrow ones go twice as fast.
trait Sum: Copy + Ord + From<bool> + Add<Output = Self> + Sub<Output = Self> {
    fn nearest(sum: i32) -> Self;
}

impl Sum for i16 {
    fn nearest(sum: i32) -> i16 {
        sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

impl Sum for i32 {
    fn nearest(sum: i32) -> i32 {
        sum
    }
}

impl Kernel for RangeStep<'_> {
    /// The bounds of the life in `area`; `None` if the step was cancelled.
    type Output = Option<Option<Rect>>;

    #[inline(always)]
    fn run<V: Vector>(mut self, _: V) -> Option<Option<Rect>> {
        /// The widest range whose square has fewer than 2^15 cells.
        const NARROW: i32 = 90;
        self.to.clear();
        let width = self.area.width as usize;
        let (states, lives) = (vec![0; width.next_multiple_of(BLOCK)], vec![0; width.next_multiple_of(BLOCK)]);
        let mut rows = NextRows { states, lives, bounds: None };
        match self.sums.rule {
            rule if !rule.is_square() => self.by_runs(&mut rows),
            rule if rule.range <= NARROW => self.by_columns::<i16>(&mut rows),
            _ => self.by_columns::<i32>(&mut rows),
        }?;
        Some(rows.bounds)
    }
}

/// The room in which each row's next states are worked out.
struct NextRows {
    states: Vec<State>,
    lives: Vec<u8>,
    /// The bounds of the life in the rows so far.
    bounds: Option<Rect>,
}

impl RangeStep<'_> {
    #[inline(always)]
    fn by_columns<S: Sum>(&mut self, rows: &mut NextRows) -> Option<()> {
        let (area, range) = (self.area, self.sums.rule.reach());
        let (seen, side) = ((area.width + 2 * range) as usize, 2 * range as usize + 1);
        let (mut entering, mut leaving) =
            (vec![0; seen.next_multiple_of(BLOCK)], vec![0; seen.next_multiple_of(BLOCK)]);
        let [mut columns, mut sums, mut wide, mut wider] =
            [(); 4].map(|()| vec![S::from(false); entering.len() + side]);
        for y in area.y - 2 * range..area.bottom() {
            self.read(Cell::new(area.x - range, y + range), &mut entering[..seen])?;
            if y > area.y {
                self.read(Cell::new(area.x - range, y - range - 1), &mut leaving[..seen])?;
            }
            combine(&mut columns, &entering, &leaving, |column, new, old| {
                column + S::from(new == 1) - S::from(old == 1)
            });
            if y >= area.y {
                sum_across(&columns, side, &mut sums, [&mut wide, &mut wider]);
                self.finish_row(y, &sums, rows)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn by_runs(&mut self, rows: &mut NextRows) -> Option<()> {
        let (area, rule) = (self.area, self.sums.rule);
        let (range, reach, width) = (i64::from(rule.range), rule.reach(), area.width as usize);
        let mut states = vec![0; width + 2 * reach as usize];
        let mut running = vec![vec![0i32; states.len() + 1]; 2 * range as usize + 1];
        let slot = |y: i64| y.rem_euclid(2 * range + 1) as usize;
        let mut sums = [(); 2].map(|()| vec![0; rows.states.len()]);
        for y in area.y - 2 * range..area.bottom() {
            self.read(Cell::new(area.x - reach, y + range), &mut states)?;
            let row = &mut running[slot(y + range)];
            for (x, &state) in states.iter().enumerate() {
                row[x + 1] = row[x].wrapping_add(self.sums.factors[usize::from(state)]);
            }
            if y < area.y {
                continue;
            }
            for (sums, upright) in sums.iter_mut().zip([1, -1]).take(1 + usize::from(rule.is_triangular())) {
                sums.fill(0);
                for run in &self.sums.runs {
                    add_run(sums, &running[slot(y + upright * i64::from(run.down))], reach as i32, run);
                }
            }
            let [sums, upside_down] = &mut sums;
            if rule.is_triangular() {
                let first_odd = (area.x + y + 1).rem_euclid(2) as usize;
                (first_odd..width).step_by(2).for_each(|x| sums[x] = upside_down[x]);
            }
            self.finish_row(y, sums, rows)?;
        }
        Some(())
    }

    /// Copies the cells from `start` to the right, going round a torus. `None` if the step is cancelled.
    fn read(&self, start: Cell, states: &mut [State]) -> Option<()> {
        let (board, wraps) = (self.board.area(), self.board.topology() == Topology::TORUS);
        let wrapped = |at: i64, first: i64, side: i64| {
            if wraps && !(first..first + side).contains(&at) { first + (at - first).rem_euclid(side) } else { at }
        };
        let (y, mut done) = (wrapped(start.y, board.y, board.height), 0);
        while done < states.len() {
            let (x, rest) = (wrapped(start.x + done as i64, board.x, board.width), (states.len() - done) as i64);
            let length = if wraps { rest.min(board.right() - x) } else { rest };
            let part = Rect::new(x, y, length, 1).intersection(self.window);
            if part.is_none_or(|part| part.width < length) {
                states[done..][..length as usize].fill(0);
            }
            if let Some(part) = part {
                let ((column, row), count) = (self.from.locate(part.corner()), part.width as usize);
                states[done + (part.x - x) as usize..][..count].copy_from_slice(&self.from.row(row)[column..][..count]);
            }
            done += length as usize;
        }
        (!self.progress.is_cancelled()).then_some(())
    }

    #[inline(always)]
    fn finish_row<S: Sum>(
        &mut self,
        y: i64,
        sums: &[S],
        NextRows { states, lives, bounds }: &mut NextRows,
    ) -> Option<()> {
        let width = self.area.width as usize;
        self.read(Cell::new(self.area.x, y), &mut states[..width])?;
        for (wanted, living) in self.sums.living.iter().enumerate() {
            for &(first, last) in living.stretches() {
                let (first, last, wanted) = (S::nearest(first), S::nearest(last), wanted as State);
                combine(lives, states, sums, |lives, state, sum| {
                    lives | u8::from((state == wanted) & (first <= sum) & (sum <= last))
                });
            }
        }
        let last = self.sums.rule.last;
        for (states, lives) in states.as_chunks_mut::<BLOCK>().0.iter_mut().zip(lives.as_chunks_mut::<BLOCK>().0) {
            for (state, lives) in states.iter_mut().zip(std::mem::replace(lives, [0; BLOCK])) {
                *state = if (lives == 1) | (*state == 0) | (*state == last) { lives } else { state.wrapping_add(1) };
            }
        }
        let states = &states[..width];
        let Some(live) = live_part(states, Cell::new(self.area.x, y)) else { return Some(()) };
        *bounds = Some(bounds.map_or(live, |bounds| bounds.union(live)));
        let part_of = |part: Rect| &states[(part.x - self.area.x) as usize..][..part.width as usize];
        if let Some(kept) = live.intersection(self.window).and_then(|kept| live_part(part_of(kept), kept.corner())) {
            self.to.write(kept.corner(), part_of(kept));
        }
        Some(())
    }
}

/// The bounds of the live ones among cells side by side.
#[inline(always)]
fn live_part(states: &[State], start: Cell) -> Option<Rect> {
    let first = first_live_chunk(states.chunks(32))? * 32;
    let first = first + states[first..].iter().position(|&state| state != 0)?;
    let end = states.len() - first_live_chunk(states.rchunks(32))? * 32;
    let last = states[..end].iter().rposition(|&state| state != 0)?;
    Some(Rect::new(start.x + first as i64, start.y, (last + 1 - first) as i64, 1))
}

/// The number of the first chunk with life. A fold looks at a whole chunk at a time.
#[inline(always)]
fn first_live_chunk<'a>(mut chunks: impl Iterator<Item = &'a [State]>) -> Option<usize> {
    chunks.position(|chunk| chunk.iter().fold(0, |any, state| any | state) != 0)
}

/// Changes each item of `into` by the items at its place in the other two, in whole blocks.
#[inline(always)]
fn combine<T: Copy, A: Copy, B: Copy>(into: &mut [T], a: &[A], b: &[B], change: impl Fn(T, A, B) -> T) {
    let blocks = into.as_chunks_mut::<BLOCK>().0.iter_mut().zip(a.as_chunks::<BLOCK>().0).zip(b.as_chunks::<BLOCK>().0);
    for ((into, a), b) in blocks {
        let (mut block, a, b) = (*into, *a, *b);
        for place in 0..BLOCK {
            block[place] = change(block[place], a[place], b[place]);
        }
        *into = block;
    }
}

/// Sets each sum to that of an odd number of columns from its own on. That many at the end of each list stay 0.
#[inline(always)]
fn sum_across<S: Sum>(columns: &[S], count: usize, sums: &mut [S], [mut wide, mut wider]: [&mut [S]; 2]) {
    let (used, mut taken) = (columns.len() - count, 1);
    for half in (0..count.ilog2()).map(|bit| 1 << bit) {
        let narrow = if half == 1 { columns } else { &*wide };
        combine(&mut wider[..used], narrow, &narrow[half..], |_, left, right| left + right);
        std::mem::swap(&mut wide, &mut wider);
        match (count & (2 * half) != 0, taken) {
            (false, _) => continue,
            (true, 1) => combine(&mut sums[..used], columns, &wide[1..], |_, first, part| first + part),
            (true, _) => combine(&mut sums[..used], columns, &wide[taken..], |sum, _, part| sum + part),
        }
        taken += 2 * half;
    }
}

/// `running` has the sum of the row's cells before each place, and starts `reach` cells to the left of `sums`.
#[inline(always)]
fn add_run(sums: &mut [i32], running: &[i32], reach: i32, run: &WeightRun) {
    let (before, after) = (&running[(reach + run.left) as usize..], &running[(reach + run.right + 1) as usize..]);
    for ((sum, &before), &after) in sums.iter_mut().zip(before).zip(after) {
        *sum = sum.wrapping_add(after.wrapping_sub(before).wrapping_mul(run.weight));
    }
}
