//! The rule on a small square of bits, which shares nothing with the solvers, their clauses or the engines.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::world::{Cell, Counts, Pattern, Rect, TwoState};

const SIDE: usize = 24;
/// The row and column of the origin.
const MIDDLE: i64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Square([u32; SIDE]);

impl Square {
    /// Every pattern in the area but the empty one.
    pub(super) fn all_in(area: Rect) -> impl Iterator<Item = Square> {
        (1..1u32 << area.area()).map(move |bits| {
            Square::of(area.cells().enumerate().filter(|(index, _)| bits >> index & 1 == 1).map(|(_, cell)| cell))
        })
    }

    pub(super) fn of(cells: impl Iterator<Item = Cell>) -> Square {
        let mut rows = [0; SIDE];
        for Cell { x, y } in cells {
            rows[(y + MIDDLE) as usize] |= 1 << (x + MIDDLE);
        }
        Square(rows)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let row =
            move |y: usize| crate::world::set_bits(self.0[y]).map(move |x| Cell::new(x - MIDDLE, y as i64 - MIDDLE));
        (0..SIDE).flat_map(row)
    }

    pub(super) fn pattern(self) -> Pattern {
        Pattern::from_cells(self.cells()).unwrap()
    }

    pub(super) fn bounds(self) -> Option<Rect> {
        self.cells().map(|cell| Rect::square(cell, 1)).reduce(Rect::union)
    }

    pub(super) fn moved(self, step: Cell) -> Square {
        Square::of(self.cells().map(|cell| cell + step))
    }

    pub(super) fn next(self, table: &TwoState) -> Square {
        let mut rows = [0; SIDE];
        for (y, near) in (1..).zip(self.0.array_windows::<3>()).filter(|(_, near)| **near != [0; 3]) {
            for x in 1..SIDE - 1 {
                // The table has the west in a higher bit than the east.
                let three = |row: u32| (row >> (x - 1) & 1) << 2 | (row >> x & 1) << 1 | row >> (x + 1) & 1;
                let neighbourhood = three(near[0]) << 6 | three(near[1]) << 3 | three(near[2]);
                rows[y] |= u32::from(table.next(neighbourhood as u16)) << x;
            }
        }
        Square(rows)
    }

    pub(super) fn after(self, generations: u64, table: &TwoState) -> Square {
        (0..generations).fold(self, |square, _| square.next(table))
    }
}

pub(super) struct Dice(SplitMix64);

impl Dice {
    pub(super) fn new(seed: u64) -> Dice {
        Dice(SplitMix64::seed_from_u64(seed))
    }

    pub(super) fn below(&mut self, count: u64) -> u64 {
        self.0.next_u64() % count
    }

    pub(super) fn cells_in(&mut self, area: Rect) -> Square {
        Square::of(area.cells().filter(|&cell| cell == area.corner() || self.below(2) == 0))
    }

    /// A rule in which so little lives that it has tiny Gardens of Eden.
    pub(super) fn barren_rule(&mut self) -> TwoState {
        let lives = Vec::from_iter((0..512).map(|near| near != 0 && self.below(12) == 0));
        TwoState::from_fn(|near| lives[usize::from(near)])
    }

    /// A rule without B0 that counts its neighbours, or is isotropic, or is neither. Few have B1, since it allows
    /// nothing periodic.
    pub(super) fn rule(&mut self) -> TwoState {
        let kind = self.below(3);
        let fewest_for_birth = if self.below(8) == 0 { 1 } else { 2 };
        let percent = 20 + self.below(30);
        let lives = Vec::from_iter((0..512).map(|_| self.below(100) < percent));
        let any = TwoState::from_fn(|near| {
            let is_possible = near & TwoState::CENTRE != 0 || near.count_ones() >= fewest_for_birth;
            is_possible && lives[usize::from(if kind == 1 { least_image(near) } else { near })]
        });
        let counts = Counts {
            birth: self.below(512) as u16 >> fewest_for_birth << fewest_for_birth,
            survival: self.below(512) as u16,
        };
        if kind == 0 { TwoState::from_counts(counts) } else { any }
    }
}

/// The same neighbourhood for all its turns and mirror images.
fn least_image(near: u16) -> u16 {
    let rearranged = |near: u16, places: [u16; 9]| (0..9).map(|bit| (near >> places[bit] & 1) << bit).sum::<u16>();
    let turns = std::iter::successors(Some(near), |&near| Some(rearranged(near, [6, 3, 0, 7, 4, 1, 8, 5, 2])));
    turns.take(4).flat_map(|near| [near, rearranged(near, [2, 1, 0, 5, 4, 3, 8, 7, 6])]).min().unwrap()
}
