//! One generation of a square of 32 x 32 cells, a row of bits at a time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::world::TwoState;

pub(super) const SIDE: usize = 32;

/// Rows from the top, with the leftmost cell in the lowest bit.
pub(super) type Rows = [u32; SIDE];

/// Rows with a spare one above and below, so that every row has neighbours to read.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Padded([u32; SIDE + 2 * Padded::MARGIN]);

impl Padded {
    /// The spare rows on each side: enough to keep the real rows aligned as the struct is.
    const MARGIN: usize = 4;
    pub(super) const EMPTY: Padded = Padded([0; SIDE + 2 * Padded::MARGIN]);

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> &mut Rows {
        self.0[Padded::MARGIN..].first_chunk_mut().expect("the margins are added to the rows")
    }

    /// Row `y` with the ones above and below it.
    #[inline(always)]
    fn around(&self, y: usize) -> [u32; 3] {
        let y = y + Padded::MARGIN;
        [self.0[y - 1], self.0[y], self.0[y + 1]]
    }
}

/// A rule without B0, made ready to run on rows of bits.
#[derive(Clone)]
pub(super) enum RowRule {
    Life,
    /// Any table, as a decision diagram whose last gate gives the answer.
    Gates(Arc<[Gate]>),
}

/// Chooses between two earlier results by one cell of the neighbourhood. Results 0 and 1 are dead and alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gate {
    bit: usize,
    if_dead: usize,
    if_alive: usize,
}

impl RowRule {
    pub(super) fn new(rule: &TwoState) -> RowRule {
        if *rule == TwoState::life() {
            return RowRule::Life;
        }
        let mut gates = Vec::new();
        let mut known = FxHashMap::default();
        let mut results: Vec<usize> = (0..=TwoState::ALL_ALIVE).map(|cells| rule.next(cells).into()).collect();
        for bit in 0..9 {
            let mut result_of = |gate: Gate| {
                *known.entry(gate).or_insert_with(|| {
                    gates.push(gate);
                    gates.len() + 1
                })
            };
            let choose = |pair: &[usize]| match *pair {
                [if_dead, if_alive] if if_dead != if_alive => result_of(Gate { bit, if_dead, if_alive }),
                _ => pair[0],
            };
            results = results.chunks(2).map(choose).collect();
        }
        RowRule::Gates(gates.into())
    }

    /// The next generation. Its outermost cells are wrong, since their neighbours are not known.
    #[inline(always)]
    pub(super) fn step(&self, cells: &Padded, scratch: &mut Vec<Rows>) -> Rows {
        match self {
            RowRule::Life => each_row(|y| life(cells.around(y))),
            RowRule::Gates(gates) => run_gates(gates, cells, scratch),
        }
    }
}

/// Like `std::array::from_fn`, which is not always inlined and would then lose the caller's vector instructions.
#[inline(always)]
pub(super) fn each_row(row: impl Fn(usize) -> u32) -> Rows {
    let mut rows = [0; SIDE];
    for (y, bits) in rows.iter_mut().enumerate() {
        *bits = row(y);
    }
    rows
}

#[inline(always)]
fn life([above, row, below]: [u32; 3]) -> u32 {
    let (above_ones, above_twos) = add(above << 1, above, above >> 1);
    let (beside_ones, beside_twos) = add(row << 1, 0, row >> 1);
    let (below_ones, below_twos) = add(below << 1, below, below >> 1);
    let (ones, carry) = add(above_ones, beside_ones, below_ones);
    let (twos, fours) = add(above_twos, beside_twos, below_twos);
    (ones | row) & (twos ^ carry) & !fours
}

/// The low and the high bit of 32 sums.
#[inline(always)]
fn add(a: u32, b: u32, c: u32) -> (u32, u32) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

#[inline(always)]
fn run_gates(gates: &[Gate], cells: &Padded, results: &mut Vec<Rows>) -> Rows {
    let mut neighbours = [[0; SIDE]; 9];
    for (row, [east, middle, west]) in neighbours.as_chunks_mut().0.iter_mut().rev().enumerate() {
        *middle = each_row(|y| cells.around(y)[row]);
        *east = each_row(|y| middle[y] >> 1);
        *west = each_row(|y| middle[y] << 1);
    }
    results.clear();
    results.extend([[0; SIDE], [u32::MAX; SIDE]]);
    let mut answer = [0; SIDE];
    for gate in gates {
        let (cell, if_dead, if_alive) = (&neighbours[gate.bit], &results[gate.if_dead], &results[gate.if_alive]);
        answer = each_row(|y| cell[y] & if_alive[y] | !cell[y] & if_dead[y]);
        results.push(answer);
    }
    answer
}
