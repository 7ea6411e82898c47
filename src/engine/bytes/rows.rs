//! Rows of numbers, and loops over them that the compiler turns into vector instructions.

use std::marker::PhantomData;
use std::ops::{Add, Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::grid::Span;
use crate::world::{Cell, Rect, State};

/// Rows are worked on in whole blocks of this many cells, so that the loops over them have no ragged end.
pub(super) const BLOCK: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Whole blocks that start on a cache line. A vector that lies across two lines costs twice as much.
pub(super) struct Row<T>(Vec<CacheLine>, PhantomData<T>);

impl<T> Row<T> {
    /// At least this many zeros.
    pub(super) fn new(length: usize) -> Row<T> {
        Row(vec![CacheLine::zeroed(); length.div_ceil(BLOCK) * size_of::<T>()], PhantomData)
    }
}

impl<T: Pod> Deref for Row<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// For each place in a row, how many of the cells from there on, up to some number, are in state 1.
pub(super) struct Across<T> {
    pub(super) sums: Row<T>,
    /// The whole blocks outside which those cells are all in state 0.
    pub(super) used: Span,
}

impl<T: Pod + From<bool> + Add<Output = T>> Across<T> {
    pub(super) fn new(length: usize) -> Across<T> {
        Across { sums: Row::new(length), used: Span::EMPTY }
    }

    /// Counts an odd number of cells at each place. The scratch rows are that much longer than `states`.
    #[inline(always)]
    pub(super) fn set(&mut self, states: &[State], count: usize, [live, wide, wider]: &mut [Row<T>; 3]) {
        let used = live_part(states, Cell::default()).map_or(Span::EMPTY, |live| Span {
            start: (live.x as usize).saturating_sub(count - 1) / BLOCK * BLOCK,
            end: (live.right() as usize).next_multiple_of(BLOCK),
        });
        let before = std::mem::replace(&mut self.used, used);
        if before.within(used) != before {
            self.sums[before.range()].fill(false.into());
        }
        let states = &states[used.range()];
        for row in [&mut *live, &mut *wide, &mut *wider] {
            row[states.len()..][..count].fill(false.into());
        }
        combine(live, states, states, |_, state, _| (state == 1).into());
        sum_across(live, count, &mut self.sums[used.range()], [wide, wider]);
    }
}

/// The bounds of the live ones among cells side by side.
#[inline(always)]
pub(super) fn live_part(states: &[State], start: Cell) -> Option<Rect> {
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
pub(super) fn combine<T: Copy, A: Copy, B: Copy>(into: &mut [T], a: &[A], b: &[B], change: impl Fn(T, A, B) -> T) {
    let blocks = into.as_chunks_mut::<BLOCK>().0.iter_mut().zip(a.as_chunks::<BLOCK>().0).zip(b.as_chunks::<BLOCK>().0);
    for ((into, a), b) in blocks {
        let mut block = *into;
        let a = *a;
        let b = *b;
        for place in 0..BLOCK {
            block[place] = change(block[place], a[place], b[place]);
        }
        *into = block;
    }
}

/// Sets each sum to that of an odd number of columns from its own on. The other rows end in that many more zeros.
#[inline(always)]
fn sum_across<S: Copy + Add<Output = S>>(
    columns: &[S],
    count: usize,
    sums: &mut [S],
    [mut wide, mut wider]: [&mut [S]; 2],
) {
    let used = sums.len();
    let mut taken = 1;
    for half in (0..count.ilog2()).map(|bit| 1 << bit) {
        let narrow = if half == 1 { columns } else { &*wide };
        combine(&mut wider[..used], narrow, &narrow[half..], |_, left, right| left + right);
        std::mem::swap(&mut wide, &mut wider);
        match (count & (2 * half) != 0, taken) {
            (false, _) => continue,
            (true, 1) => combine(sums, columns, &wide[1..], |_, first, part| first + part),
            (true, _) => combine(sums, columns, &wide[taken..], |sum, _, part| sum + part),
        }
        taken += 2 * half;
    }
}
