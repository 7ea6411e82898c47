//! The Rings theme: each cell has the colour of the time when it was born, so that what grows shows its growth.

use super::Colour::{self, *};
use super::Ink;
use crate::world::{Generation, Pattern, State, World};

const COLOURS: [Colour; 12] =
    [White, Yellow, LightRed, Red, Magenta, LightMagenta, LightBlue, Blue, Cyan, LightCyan, LightGreen, Green];
const GENERATIONS_A_RING: u64 = 4;

#[derive(Clone, Debug)]
pub(super) struct Rings {
    /// The live cells, each in the state that is the number of its ring.
    cells: Pattern,
    generation: Generation,
    /// How many generations have been seen since one was last skipped.
    unbroken: usize,
}

impl Rings {
    /// The generations after which the colours come round again.
    pub(super) const PERIOD: u64 = GENERATIONS_A_RING * COLOURS.len() as u64;

    pub(super) fn new(world: &World) -> Rings {
        Rings { cells: world.pattern.painted(ring_of(world.generation)), generation: world.generation, unbroken: 0 }
    }

    /// Takes in the same or a later generation. The cells that were not alive before count as born in it.
    pub(super) fn follow(&mut self, world: &World) {
        let newborn = world.pattern.difference(&self.cells);
        let dead = self.cells.difference(&world.pattern);
        self.cells = self.cells.difference(&dead).union(&newborn.painted(ring_of(world.generation)));
        self.unbroken = match world.generation.since(self.generation) {
            steps @ (0 | 1) => self.unbroken + steps as usize,
            _ => 0,
        };
        self.generation = world.generation;
    }

    pub(super) fn unbroken_generations(&self) -> usize {
        self.unbroken
    }

    pub(super) fn cells(&self) -> &Pattern {
        &self.cells
    }

    /// The ink of each state of [`Rings::cells`], from state 0.
    pub(super) fn inks() -> Vec<Ink> {
        [Black].into_iter().chain(COLOURS).map(Ink::solid).collect()
    }
}

fn ring_of(Generation(generation): Generation) -> State {
    (generation / GENERATIONS_A_RING % COLOURS.len() as u64) as State + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::oracle::{self, picture, rule};

    #[test]
    fn each_cell_has_the_ring_of_its_last_birth() {
        let mut worlds = vec![World { rule: rule("B3/S12345"), ..World::new(picture(".OO OO. .O. OOO")) }];
        let mut rings = Rings::new(&worlds[0]);
        for _ in 0..70 {
            worlds.push(oracle::advance(&worlds[worlds.len() - 1], 1));
            rings.follow(&worlds[worlds.len() - 1]);
        }
        assert_eq!(rings.cells().painted(1), worlds[70].pattern);
        for cell in worlds[70].pattern.cells() {
            let born = worlds.iter().rposition(|world| !world.pattern.contains(cell)).map_or(0, |dead| dead + 1);
            assert_eq!(usize::from(rings.cells().state(cell)), born / 4 % 12 + 1, "{cell:?}");
        }
    }
}
