//! A dish: a piece of the infinite plane in which a list of cells grows on its own.
//!
//! The engines serve one large world for a long time. The lab runs thousands of small ones a second, takes
//! them apart and reads every generation, so it needs something that costs next to nothing to set up and to read.

mod kernel;
mod tile;
mod tiles;

use rustc_hash::FxHashMap;

use self::kernel::{Kernel, Rows};
use self::tile::{Phase, cells_of, is_empty};
use self::tiles::Tiles;
use crate::progress::Progress;
use crate::world::{Cell, Generation, Pattern, Rect, Rule};

/// What all dishes of one job share: the rule, and the line on which a cancel comes.
#[derive(Clone)]
pub(super) struct Medium {
    pub(super) rule: Rule,
    pub(super) progress: Progress,
    kernels: [Kernel; 2],
    vectors: pulp::Arch,
}

impl Medium {
    /// For cells that are taken from this generation, or from one an even number of steps away.
    pub(super) fn new(rule: Rule, generation: Generation, progress: &Progress) -> Medium {
        let kernels = [0, 1].map(|steps| Kernel::new(&rule.step_from(Generation(generation.0 + steps))));
        Medium { rule, progress: progress.clone(), kernels, vectors: pulp::Arch::new() }
    }

    pub(super) fn dish(&self, cells: &[Cell]) -> Dish {
        Dish { medium: self.clone(), tiles: Tiles::new(cells), age: 0, effort_left: Dish::EFFORT }
    }

    /// The generation after these cells, which have that age.
    pub(super) fn successor(&self, cells: &[Cell], age: i64) -> Option<Vec<Cell>> {
        let mut dish = self.dish(cells);
        dish.medium.kernels.rotate_left(age.rem_euclid(2) as usize);
        dish.advance(1).map(|()| dish.cells())
    }

    /// Whether a pattern that looks the same this many generations later really is.
    pub(super) fn allows_period(&self, period: u64) -> bool {
        period.is_multiple_of(2) || !self.rule.strobes()
    }

    /// `None` once the job is cancelled.
    pub(super) fn go_on(&self) -> Option<()> {
        (!self.progress.is_cancelled()).then_some(())
    }
}

/// The pattern's cells, sorted, unless they are too many to take apart.
pub(super) fn listed(pattern: &Pattern) -> Option<Vec<Cell>> {
    const MOST_CELLS: u128 = 2_000_000;
    let mut cells: Vec<Cell> = (pattern.population() <= MOST_CELLS).then(|| pattern.cells().collect())?;
    cells.sort_unstable();
    Some(cells)
}

/// Whatever advances a dish gives `None` after a cancel, or when the cells take too much room or effort.
#[derive(Clone)]
pub(super) struct Dish {
    medium: Medium,
    /// At an odd age they are a generation ahead.
    tiles: Tiles,
    age: u64,
    /// In steps of a tile.
    effort_left: u64,
}

impl Dish {
    /// A few seconds' worth.
    const EFFORT: u64 = 200_000_000;
    const MOST_TILES: usize = 200_000;

    /// Allows that many steps of a tile, which are two generations of 28 x 28 cells each.
    pub(super) fn with_effort(self, effort_left: u64) -> Dish {
        Dish { effort_left, ..self }
    }

    /// The generations since the dish was filled.
    pub(super) fn age(&self) -> u64 {
        self.age
    }

    pub(super) fn advance(&mut self, generations: u64) -> Option<()> {
        let steps = (self.age + generations).div_ceil(2) - self.age.div_ceil(2);
        self.age += generations;
        self.medium.vectors.dispatch(Steps(self, steps))
    }

    pub(super) fn population(&mut self) -> usize {
        self.medium.vectors.dispatch(Count(self))
    }

    /// The population of the area, and of a margin that is always the same for it.
    pub(super) fn population_near(&mut self, area: Rect) -> usize {
        self.tiles.population_near(area, self.phase())
    }

    /// Sorted.
    pub(super) fn cells(&self) -> Vec<Cell> {
        cells_of(self.tiles.all(self.phase()))
    }

    /// Advances at least that far from an even age, and gives every cell that was alive on the way, sorted.
    pub(super) fn trace(&mut self, generations: u64) -> Option<Vec<Cell>> {
        let mut trace = FxHashMap::default();
        overlay(&mut trace, self.tiles.all(Phase::Latest));
        for step in 0..generations.div_ceil(2) {
            self.advance(2)?;
            // A sleeping tile shows nothing that it has not shown two generations before.
            match step {
                0 => overlay(&mut trace, self.tiles.all(Phase::Between).chain(self.tiles.all(Phase::Latest))),
                _ => overlay(&mut trace, self.tiles.stepped()),
            }
        }
        Some(cells_of(trace.iter().map(|(&place, rows)| (place, rows))))
    }

    fn phase(&self) -> Phase {
        if self.age.is_multiple_of(2) { Phase::Latest } else { Phase::Between }
    }
}

/// Work that is compiled once for each kind of vector instructions, with all that is inlined into it.
struct Steps<'a>(&'a mut Dish, u64);

impl pulp::WithSimd for Steps<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Option<()> {
        let Steps(Dish { medium, tiles, effort_left, .. }, steps) = self;
        for _ in 0..steps {
            *effort_left = effort_left.checked_sub(tiles.step(&medium.kernels) as u64)?;
            medium.go_on().filter(|()| tiles.count() <= Dish::MOST_TILES)?;
        }
        Some(())
    }
}

struct Count<'a>(&'a mut Dish);

impl pulp::WithSimd for Count<'_> {
    type Output = usize;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> usize {
        self.0.tiles.population(self.0.phase())
    }
}

fn overlay<'a>(trace: &mut FxHashMap<Cell, Rows>, tiles: impl Iterator<Item = (Cell, &'a Rows)>) {
    for (place, rows) in tiles.filter(|(_, rows)| !is_empty(rows)) {
        trace.entry(place).or_default().iter_mut().zip(rows).for_each(|(seen, row)| *seen |= row);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::{Soup, World, oracle};

    fn rules() -> impl Strategy<Value = Rule> {
        let table =
            any::<[u64; 8]>().prop_map(|bits| Rule::from_fn(|n| bits[usize::from(n / 64)] >> (n % 64) & 1 == 1));
        prop_oneof![Just(Rule::life()), Just("B36/S23".parse().unwrap()), table]
    }

    proptest! {
        #![proptest_config(oracle::seeded(24))]

        #[test]
        fn a_dish_agrees_with_the_oracle(rule in rules(), seed: u64, x in -30..30i64, y in -30..30i64, start in 0..2u64) {
            let pattern = Soup { density: 0.4, seed }.fill(Rect::new(x, y, 18, 18)).unwrap();
            let mut world = World { pattern, rule, generation: Generation(start), ..World::default() };
            let medium = Medium::new(rule, world.generation, &Progress::default());
            let cells = listed(&world.pattern).unwrap();
            let (mut dish, mut trace) = (medium.dish(&cells), world.pattern.clone());
            for _ in 0..14 {
                world = oracle::advance(&world, 1);
                trace = trace.union(&world.pattern);
                dish.advance(1).unwrap();
                prop_assert_eq!(Some(dish.cells()), listed(&world.pattern));
                prop_assert_eq!(dish.population() as u128, world.pattern.population());
            }
            prop_assert_eq!(medium.dish(&cells).trace(14), listed(&trace));
        }
    }

    #[test]
    fn a_glider_leaves_no_tiles_behind() {
        let glider = listed(&oracle::picture(".O. ..O OOO")).unwrap();
        let mut dish = Medium::new(Rule::life(), Generation::ZERO, &Progress::default()).dish(&glider);
        dish.advance(40_000).unwrap();
        assert_eq!(dish.cells(), glider.iter().map(|&cell| cell + Cell::new(10_000, 10_000)).collect::<Vec<_>>());
        assert!(dish.tiles.count() < 200);
    }
}
