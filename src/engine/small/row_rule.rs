//! One generation of a square of 32 x 32 cells, a row of bits at a time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tile::{PARTS, Rows, each_part, loaded, stored};
use crate::engine::by_total::{ByTotal, Life, Totalistic};
use crate::engine::simd::Narrow;
use crate::world::TwoState;

/// A rule without B0, made ready to run on rows of bits.
#[derive(Clone)]
pub(super) enum RowRule {
    Life,
    ByTotal(ByTotal),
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
        if let Some(counts) = rule.counts() {
            return RowRule::ByTotal(ByTotal::new(counts));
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
    pub(super) fn step<N: Narrow>(&self, cells: [N; PARTS], scratch: &mut Vec<Rows>) -> [N; PARTS] {
        match self {
            RowRule::Life => Life.step_ring(cells),
            RowRule::ByTotal(rule) => rule.step_ring(cells),
            RowRule::Gates(gates) => run_gates(gates, cells, scratch),
        }
    }
}

#[inline(always)]
fn run_gates<N: Narrow>(gates: &[Gate], cells @ [a, b, c, d]: [N; PARTS], results: &mut Vec<Rows>) -> [N; PARTS] {
    let mut neighbours = [cells; 9];
    // A tile's rows are the plane's columns. The lowest bit of a neighbourhood is its south-east cell.
    for (column, row) in [[b, c, d, a.lanes_down()], cells, [d.lanes_up(), a, b, c]].into_iter().enumerate() {
        neighbours[column] = each_part!(|part| row[part].shift_down(1));
        neighbours[column + 3] = row;
        neighbours[column + 6] = each_part!(|part| row[part].shift_up(1));
    }
    results.clear();
    results.extend([Rows::default(), [[!0; _]; PARTS]]);
    let mut answer = [a.splat(0); PARTS];
    for gate in gates {
        let (if_dead, if_alive) = (loaded(a, &results[gate.if_dead]), loaded(a, &results[gate.if_alive]));
        answer = each_part!(|part| neighbours[gate.bit][part].select(if_alive[part], if_dead[part]));
        results.push(stored(answer));
    }
    answer
}
