//! A rule with two states is a table of the 512 neighbourhoods.

use crate::world::Generation;

/// How a cell and its eight neighbours, each dead or alive, decide whether the cell lives on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TwoState {
    table: [u64; 8],
}

impl TwoState {
    /// A neighbourhood is nine bits in reading order, from north-west in the highest to
    /// south-east in the lowest. This bit is the cell itself.
    pub(crate) const CENTRE: u16 = 1 << 4;
    pub(crate) const ALL_ALIVE: u16 = 511;

    /// Conway's Life, B3/S23.
    pub(crate) fn life() -> TwoState {
        TwoState::from_counts(Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 })
    }

    pub(crate) fn from_fn(lives: impl Fn(u16) -> bool) -> TwoState {
        let mut table = [0; 8];
        for neighbourhood in (0..=TwoState::ALL_ALIVE).filter(|&n| lives(n)) {
            table[usize::from(neighbourhood / 64)] |= 1 << (neighbourhood % 64);
        }
        TwoState { table }
    }

    pub(crate) fn from_counts(counts: Counts) -> TwoState {
        TwoState::from_fn(|neighbourhood| {
            let alive = neighbourhood & TwoState::CENTRE != 0;
            let allowed = if alive { counts.survival } else { counts.birth };
            allowed >> (neighbourhood & !TwoState::CENTRE).count_ones() & 1 == 1
        })
    }

    /// Whether the cell in the middle of this neighbourhood is alive a generation later.
    pub(crate) fn next(&self, neighbourhood: u16) -> bool {
        self.table[usize::from(neighbourhood / 64)] >> (neighbourhood % 64) & 1 == 1
    }

    /// The birth and survival counts, if the number of the eight neighbours is all that matters.
    pub(crate) fn counts(&self) -> Option<Counts> {
        const RING: [u16; 9] = [0, 1, 3, 7, 15, 47, 111, 239, 495];
        let allowed = |centre: u16| (0..9).map(|n| u16::from(self.next(RING[n] | centre)) << n).sum();
        let counts = Counts { birth: allowed(0), survival: allowed(TwoState::CENTRE) };
        (TwoState::from_counts(counts) == *self).then_some(counts)
    }

    pub(crate) fn has_b0(&self) -> bool {
        self.next(0)
    }

    /// Whether the background flips each generation, so that a generation's parity matters.
    pub(crate) fn strobes(&self) -> bool {
        self.has_b0() && !self.next(TwoState::ALL_ALIVE)
    }

    /// The table that takes the stored cells from this generation to the next.
    ///
    /// With B0 the background comes alive, so a pattern stores the cells that differ from it.
    /// The table returned never has B0: empty space stays empty.
    pub(crate) fn step_from(&self, generation: Generation) -> TwoState {
        let background = |odd: bool| self.has_b0() && (odd || !self.strobes());
        let before = background(generation.is_odd());
        let after = background(!generation.is_odd());
        TwoState::from_fn(|stored| self.next(if before { stored ^ TwoState::ALL_ALIVE } else { stored }) != after)
    }
}

/// The neighbour counts of a B/S rule: bit n stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) birth: u16,
    pub(crate) survival: u16,
}
