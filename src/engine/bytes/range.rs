//! One generation of a Larger than Life rule, by running sums.
//!
//! For a square neighbourhood, sums of 2, 4, 8 and more cells along a row make up the square's width. Each column then
//! keeps the sum of the rows in range, which gains one row and loses one on the way down.
//! Any other neighbourhood is a list of
//! runs, each of which is the difference of two running sums along its row. The loops are left for the compiler to
//! turn into vector instructions, so they are inlined into the kernel.

use std::collections::VecDeque;
use std::ops::{Add, Sub};

use bytemuck::Pod;

use super::grid::{Grid, Span};
use super::rows::{Across, BLOCK, Row, combine, live_part};
use crate::engine::simd::{InstructionSet, Kernel, Vector};
use crate::progress::Progress;
use crate::world::{Board, Cell, CountSet, Generation, RangeRule, Rect, State, Topology, WeightRun};

/// A rule's step from one generation.
pub(in crate::engine) struct Sums {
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

    pub(super) fn work_per_vector(&self) -> u64 {
        const BESIDES_RUNS: u64 = 50;
        const FOR_A_RUN: u64 = 8;
        BESIDES_RUNS + if self.rule.is_square() { 0 } else { FOR_A_RUN * self.runs.len() as u64 }
    }

    /// Steps a square whose corner has even coordinates. `seen` has its rows with all that is in reach around them.
    /// `None` after a cancel, or if the machine lacks the memory.
    pub(in crate::engine) fn step_square(
        &self,
        seen: &[State],
        next: &mut [State],
        instructions: InstructionSet,
        progress: &Progress,
    ) -> Option<()> {
        let side = next.len().isqrt();
        let area = Rect::square(Cell::default(), side as i64);
        let window = area.grown(self.rule.reach());
        let mut from = Grid::new(Grid::frame_for(window))?;
        let mut to = Grid::new(from.frame)?;
        for (row, y) in seen.chunks(window.width as usize).zip(window.y..window.bottom()) {
            from.write(Cell::new(window.x, y), row);
        }
        let board = Board::INFINITE;
        instructions.run(RangeStep { from: &from, to: &mut to, window, board, area, sums: self, progress })?;
        let (left, top) = to.locate(area.corner());
        for (row, y) in next.chunks_mut(side).zip(top..) {
            row.copy_from_slice(&to.row(y)[left..][..side]);
        }
        Some(())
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
trait Sum: Pod + Ord + Add<Output = Self> + Sub<Output = Self> {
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
        let mut rows = NextRows { states: Row::new(width), lives: Row::new(width), bounds: None };
        match self.sums.rule {
            rule if !rule.is_square() => self.by_runs(&mut rows),
            rule if rule.range <= NARROW => self.by_columns::<u8, i16>(&mut rows),
            _ => self.by_columns::<i16, i32>(&mut rows),
        }?;
        Some(rows.bounds)
    }
}

/// The room in which each row's next states are worked out.
struct NextRows {
    states: Row<State>,
    lives: Row<u8>,
    /// The bounds of the life in the rows so far.
    bounds: Option<Rect>,
}

impl RangeStep<'_> {
    #[inline(always)]
    fn by_columns<R: Add<Output = R> + From<bool> + Pod, S: Sum + From<R>>(
        &mut self,
        rows: &mut NextRows,
    ) -> Option<()> {
        let area = self.area;
        let range = self.sums.rule.reach();
        let seen = (area.width + 2 * range) as usize;
        let side = 2 * range as usize + 1;
        let padded = seen.next_multiple_of(BLOCK);
        let mut states = Row::<State>::new(padded);
        let mut sums = Row::<S>::new(padded);
        let mut scratch = [(); 3].map(|()| Row::<R>::new(padded + side));
        let mut across: VecDeque<Across<R>> = (0..=side).map(|_| Across::new(padded)).collect();
        for y in area.y - 2 * range..area.bottom() {
            self.read(Cell::new(area.x - range, y + range), &mut states[..seen])?;
            across.rotate_left(1);
            across[side].set(&states, side, &mut scratch);
            let new = &across[side];
            let old = &across[0];
            let changed = new.used.union(old.used).range();
            let [new, old] = [new, old].map(|across| &across.sums[changed.clone()]);
            combine(&mut sums[changed], new, old, |sum, new, old| sum + S::from(new) - S::from(old));
            let near_life = across.iter().skip(1).fold(Span::EMPTY, |all, across| all.union(across.used));
            if y >= area.y {
                self.finish_row(y, near_life, &sums, rows)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn by_runs(&mut self, rows: &mut NextRows) -> Option<()> {
        let area = self.area;
        let rule = self.sums.rule;
        let range = i64::from(rule.range);
        let reach = rule.reach();
        let width = area.width as usize;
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
                for x in (first_odd..width).step_by(2) {
                    sums[x] = upside_down[x];
                }
            }
            self.finish_row(y, Span::new(0, sums.len()), sums, rows)?;
        }
        Some(())
    }

    /// Copies the cells from `start` to the right, going round a torus. `None` if the step is cancelled.
    fn read(&self, start: Cell, states: &mut [State]) -> Option<()> {
        let board = self.board.area();
        let wraps = self.board.topology() == Topology::TORUS;
        let wrapped = |at: i64, first: i64, side: i64| {
            if wraps && !(first..first + side).contains(&at) { first + (at - first).rem_euclid(side) } else { at }
        };
        let y = wrapped(start.y, board.y, board.height);
        let mut done = 0;
        while done < states.len() {
            let x = wrapped(start.x + done as i64, board.x, board.width);
            let rest = (states.len() - done) as i64;
            let length = if wraps { rest.min(board.right() - x) } else { rest };
            let part = Rect::new(x, y, length, 1).intersection(self.window);
            if part.is_none_or(|part| part.width < length) {
                states[done..][..length as usize].fill(0);
            }
            if let Some(part) = part {
                let (column, row) = self.from.locate(part.corner());
                let count = part.width as usize;
                states[done + (part.x - x) as usize..][..count].copy_from_slice(&self.from.row(row)[column..][..count]);
            }
            done += length as usize;
        }
        (!self.progress.is_cancelled()).then_some(())
    }

    /// Decides the cells of some whole blocks of a row, outside which it has no life now or next.
    #[inline(always)]
    fn finish_row<S: Sum>(&mut self, y: i64, blocks: Span, sums: &[S], rows: &mut NextRows) -> Option<()> {
        let columns = blocks.within(Span::new(0, self.area.width as usize)).range();
        let start = Cell::new(self.area.x + columns.start as i64, y);
        let width = columns.len();
        let padded = columns.len().next_multiple_of(BLOCK);
        let states = &mut rows.states[..padded];
        let lives = &mut rows.lives[..padded];
        let sums = &sums[columns.start..];
        self.read(start, &mut states[..width])?;
        for (wanted, living) in self.sums.living.iter().enumerate() {
            for &(first, last) in living.stretches() {
                let first = S::nearest(first);
                let last = S::nearest(last);
                let wanted = wanted as State;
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
        let Some(live) = live_part(states, start) else { return Some(()) };
        rows.bounds = Some(rows.bounds.map_or(live, |bounds| bounds.union(live)));
        let part_of = |part: Rect| &states[(part.x - start.x) as usize..][..part.width as usize];
        if let Some(kept) = live.intersection(self.window).and_then(|kept| live_part(part_of(kept), kept.corner())) {
            self.to.write(kept.corner(), part_of(kept));
        }
        Some(())
    }
}

/// `running` has the sum of the row's cells before each place, and starts `reach` cells to the left of `sums`.
#[inline(always)]
fn add_run(sums: &mut [i32], running: &[i32], reach: i32, run: &WeightRun) {
    let before = &running[(reach + run.left) as usize..];
    let after = &running[(reach + run.right + 1) as usize..];
    for ((sum, &before), &after) in sums.iter_mut().zip(before).zip(after) {
        *sum = sum.wrapping_add(after.wrapping_sub(before).wrapping_mul(run.weight));
    }
}
