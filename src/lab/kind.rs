//! The things that a pattern can turn out to be, and the sentence for each.

use std::fmt;

use super::motion::Cycle;
use crate::text::counted;
use crate::world::{Cell, Generation, World};

/// What a pattern is or becomes. Generations are the world's own, counted from its generation 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is alive.
    Empty,
    /// The pattern never changes.
    StillLife,
    /// The pattern recurs in the same place.
    Oscillator {
        /// The first number of generations after which it recurs, unturned.
        period: u64,
    },
    /// The pattern recurs in another place.
    Spaceship {
        /// The first number of generations after which it recurs, unturned.
        period: u64,
        /// The pattern's shift over one period.
        displacement: Cell,
    },
    /// The pattern stays in place and sends out spaceships for ever.
    Gun {
        /// The generations after which it and its stream repeat.
        period: u64,
        /// When its steady growth begins, if not at once.
        from: Option<Generation>,
    },
    /// The pattern moves and leaves objects behind for ever. Rakes are puffers too.
    Puffer {
        /// The generations after which it and its trail repeat.
        period: u64,
        /// The pattern's shift over one period.
        displacement: Cell,
        /// When its steady growth begins, if not at once.
        from: Option<Generation>,
    },
    /// Every cell dies.
    Dies {
        /// The first empty generation.
        lifespan: Generation,
    },
    /// The pattern becomes still lifes, oscillators and spaceships that never meet again.
    Settles {
        /// The first generation that holds only those.
        lifespan: Generation,
        /// The live cells of that generation.
        population: u128,
    },
    /// Nothing was proven.
    Unknown {
        /// How many generations were run.
        generations: u64,
    },
}

impl Kind {
    pub(super) fn settles_as(end: &World) -> Kind {
        Kind::Settles { lifespan: end.generation, population: end.without_marks().pattern.population() }
    }

    pub(super) fn periodic(cycle: Cycle) -> Kind {
        match cycle {
            Cycle { period, displacement } if cycle.moves() => Kind::Spaceship { period, displacement },
            Cycle { period: 1, .. } => Kind::StillLife,
            Cycle { period, .. } => Kind::Oscillator { period },
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = |from: Option<Generation>| from.map_or(String::new(), |from| format!(", from generation {from}"));
        match *self {
            Kind::Empty => write!(f, "Empty"),
            Kind::StillLife => write!(f, "Still life"),
            Kind::Oscillator { period } => write!(f, "Oscillator, period {period}"),
            Kind::Spaceship { period, displacement } => {
                write!(f, "Spaceship, {}, period {period}", Cycle { period, displacement }.speed())
            }
            Kind::Gun { period, from } => write!(f, "Gun, period {period}{}", since(from)),
            Kind::Puffer { period, from, .. } => write!(f, "Puffer, period {period}{}", since(from)),
            Kind::Dies { lifespan } => write!(f, "Dies at generation {lifespan}"),
            Kind::Settles { lifespan, population: 1 } => write!(f, "Settles at generation {lifespan} with 1 cell"),
            Kind::Settles { lifespan, population } => {
                write!(f, "Settles at generation {lifespan} with {population} cells")
            }
            Kind::Unknown { generations } => write!(f, "Unknown after {}", counted(generations, "generation")),
        }
    }
}
