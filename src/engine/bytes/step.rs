//! One generation of the byte grid.

use super::grid::{Grid, LiveBounds, Span};
use crate::engine::byte_rule::{ByteRule, Living, NextState};
use crate::engine::simd::{Kernel, VECTOR_BYTES, Vector};
use crate::progress::Progress;

/// Writes the successor of `from` over whatever `to` holds, keeping only the cells in `window`.
pub(super) struct Step<'a> {
    pub(super) from: &'a Grid,
    pub(super) to: &'a mut Grid,
    pub(super) window: LiveBounds,
    pub(super) rule: &'a ByteRule,
    pub(super) progress: &'a Progress,
}

impl Kernel for Step<'_> {
    /// How far life would reach if the halo were kept too; `None` if the step was cancelled.
    type Output = Option<LiveBounds>;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> Option<LiveBounds> {
        match self.rule {
            ByteRule::TwoState(Living::ByCount(rule)) => self.all_rows(zero, rule),
            ByteRule::TwoState(Living::ByShape(rule)) => self.all_rows(zero, rule),
            ByteRule::Decay(rule) => self.all_rows(zero, rule),
            ByteRule::Marks(rule) => self.all_rows(zero, rule),
            &ByteRule::Tree(rule) => self.all_rows(zero, rule),
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn all_rows<V: Vector>(self, zero: V, rule: &impl NextState) -> Option<LiveBounds> {
        let Step { from, to, window, progress, .. } = self;
        let stride = from.stride();
        let rows = from.extent.rows.grown().union(to.extent.rows).within(window.rows.grown());
        let mut reach = LiveBounds::EMPTY;
        let mut kept = LiveBounds::EMPTY;
        to.extent.rows = rows;
        for y in rows.range() {
            let near = from.spans[y - 1].union(from.spans[y]).union(from.spans[y + 1]);
            // What the row held two generations ago has to be overwritten as well.
            let columns = near.grown().union(to.spans[y]).within(window.columns.grown());
            if columns.is_empty() {
                continue;
            }
            if progress.is_cancelled() {
                return None;
            }
            let row = &mut to.cells[y * stride..][..stride];
            let live = step_row(zero, rule, &from.cells[(y - 1) * stride..][..3 * stride], row, columns);
            let allowed = if window.rows.range().contains(&y) { window.columns } else { Span::EMPTY };
            to.spans[y] = trim(row, live, allowed);
            reach.add(y, live);
            kept.add(y, to.spans[y]);
        }
        to.extent = kept;
        Some(reach)
    }
}

/// Computes at least these columns of the middle one of three rows, and returns where it has life.
#[inline(always)]
fn step_row<V: Vector>(zero: V, rule: &impl NextState, three: &[u8], row: &mut [u8], columns: Span) -> Span {
    let stride = row.len();
    let mut live = Span::EMPTY;
    for x in columns.range().step_by(VECTOR_BYTES) {
        let [nw, n, ne] = side_by_side(zero, &three[x - 1..]);
        let [w, centre, e] = side_by_side(zero, &three[stride + x - 1..]);
        let [sw, s, se] = side_by_side(zero, &three[2 * stride + x - 1..]);
        let next = rule.next([nw, n, ne, w, centre, e, sw, s, se]);
        next.store(&mut row[x..]);
        if let Some(last) = next.nonzero_bytes().checked_ilog2() {
            let first = next.nonzero_bytes().trailing_zeros();
            live = Span { start: live.start.min(x + first as usize), end: x + last as usize + 1 };
        }
    }
    live
}

#[inline(always)]
fn side_by_side<V: Vector>(zero: V, cells: &[u8]) -> [V; 3] {
    let cells = &cells[..VECTOR_BYTES + 2];
    [zero.load(cells), zero.load(&cells[1..]), zero.load(&cells[2..])]
}

/// Kills the row's cells outside `allowed`.
#[inline(always)]
fn trim(row: &mut [u8], live: Span, allowed: Span) -> Span {
    let kept = live.within(allowed);
    if kept != live {
        row[live.start..kept.start.min(live.end)].fill(0);
        row[kept.end.max(live.start)..live.end].fill(0);
    }
    kept
}
