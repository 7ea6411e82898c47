//! The engine for small, short runs on the infinite plane, which start from a list of cells.
//!
//! The other engines serve one large world for a long time. The lab runs thousands of small ones a second, takes them
//! apart and reads every generation, so it needs an engine that costs next to nothing to set up and to read.

mod plane;
mod row_rule;
mod tile;

use rustc_hash::FxHashMap;

use self::plane::TilePlane;
use self::row_rule::RowRule;
use self::tile::{Phase, Rows, cells_of, is_empty};
use super::simd::{InstructionSet, Kernel, Vector};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Rect, TwoState, World};

/// What all the small runs of one job share: the compiled rule, and the job's cancel.
#[derive(Clone)]
pub(crate) struct SmallEngine {
    pub(crate) rule: TwoState,
    pub(crate) progress: Progress,
    rules: [RowRule; 2],
    instructions: InstructionSet,
}

impl SmallEngine {
    /// An engine for cells that are taken from this generation, or from one an even number of steps away.
    pub(crate) fn new(rule: TwoState, generation: Generation, progress: &Progress) -> SmallEngine {
        let rules = [0, 1].map(|steps| RowRule::new(&rule.step_from(Generation(generation.0 + steps))));
        SmallEngine { rule, progress: progress.clone(), rules, instructions: InstructionSet::widest() }
    }

    /// An engine for cells that are taken from this world, if its rule has two states.
    pub(crate) fn for_world(world: &World, progress: &Progress) -> Option<SmallEngine> {
        Some(SmallEngine::new(*world.rule.two_state()?, world.generation, progress))
    }

    pub(crate) fn start(&self, cells: &[Cell]) -> SmallRun {
        SmallRun { engine: self.clone(), tiles: TilePlane::new(cells), age: 0, steps_left: SmallRun::STEP_LIMIT }
    }

    /// The generation after these cells. Their age matters only to a strobing rule.
    pub(crate) fn successor(&self, cells: &[Cell], age: i64) -> Option<Vec<Cell>> {
        let mut run = self.start(cells);
        run.engine.rules.rotate_left(age.rem_euclid(2) as usize);
        run.advance(1).map(|()| run.cells())
    }

    /// Whether a pattern that looks the same this many generations later really is.
    pub(crate) fn allows_period(&self, period: u64) -> bool {
        period.is_multiple_of(2) || !self.rule.strobes()
    }

    /// `None` once the job is cancelled.
    pub(crate) fn check_cancel(&self) -> Option<()> {
        (!self.progress.is_cancelled()).then_some(())
    }
}

/// One pattern in the engine. Advancing it gives `None` after a cancel, or when it takes too many tiles or steps.
#[derive(Clone)]
pub(crate) struct SmallRun {
    engine: SmallEngine,
    /// The tiles go two generations at a time, so at an odd age they are one ahead.
    tiles: TilePlane,
    age: u64,
    /// How many more steps of a tile the run may take.
    steps_left: u64,
}

impl SmallRun {
    /// The default number of tile steps, which take a few seconds.
    const STEP_LIMIT: u64 = 200_000_000;
    const MOST_TILES: usize = 200_000;

    /// Allows that many steps of a tile, which are two generations of 28 x 28 cells each.
    pub(crate) fn with_step_limit(self, steps_left: u64) -> SmallRun {
        SmallRun { steps_left, ..self }
    }

    /// The generations since the run started.
    pub(crate) fn age(&self) -> u64 {
        self.age
    }

    pub(crate) fn advance(&mut self, generations: u64) -> Option<()> {
        let steps = (self.age + generations).div_ceil(2) - self.age.div_ceil(2);
        self.age += generations;
        self.engine.instructions.run(Steps(self, steps))
    }

    pub(crate) fn population(&mut self) -> usize {
        self.engine.instructions.run(Count(self))
    }

    /// The population of the area, and of a margin that is always the same for it.
    pub(crate) fn population_near(&mut self, area: Rect) -> usize {
        self.tiles.population_near(area, self.phase())
    }

    /// Turns dead cells alive and live ones dead, at an even age.
    pub(crate) fn toggle(&mut self, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|cell| self.tiles.toggle(cell));
    }

    /// At an even age, some of the changing groups of just so many cells that have no larger one near them, each sorted.
    pub(crate) fn lone_groups(&mut self, population: usize) -> Vec<Vec<Cell>> {
        self.tiles.lone_groups(population)
    }

    /// At an even age, at least this many rows or columns lie between the area and each live cell.
    pub(crate) fn gap_to(&mut self, area: Rect) -> i64 {
        self.tiles.gap_to(area)
    }

    /// The live cells, sorted.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        cells_of(self.tiles.all(self.phase()))
    }

    /// Advances at least that far from an even age, and gives every cell that was alive on the way, sorted.
    pub(crate) fn trace(&mut self, generations: u64) -> Option<Vec<Cell>> {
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
struct Steps<'a>(&'a mut SmallRun, u64);

impl Kernel for Steps<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> Option<()> {
        let Steps(SmallRun { engine, tiles, steps_left, .. }, steps) = self;
        for _ in 0..steps {
            *steps_left = steps_left.checked_sub(tiles.step(zero, &engine.rules) as u64)?;
            engine.check_cancel().filter(|()| tiles.count() <= SmallRun::MOST_TILES)?;
        }
        Some(())
    }
}

struct Count<'a>(&'a mut SmallRun);

impl Kernel for Count<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> usize {
        self.0.tiles.population(self.0.phase())
    }
}

fn overlay<'a>(trace: &mut FxHashMap<Cell, Rows>, tiles: impl Iterator<Item = (Cell, &'a Rows)>) {
    for (place, rows) in tiles.filter(|(_, rows)| !is_empty(rows)) {
        let seen = trace.entry(place).or_default().as_flattened_mut();
        seen.iter_mut().zip(rows.as_flattened()).for_each(|(seen, row)| *seen |= row);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::{Pattern, Soup, World, oracle};

    fn listed(pattern: &Pattern) -> Vec<Cell> {
        let mut cells: Vec<Cell> = pattern.cells().collect();
        cells.sort_unstable();
        cells
    }

    fn rules() -> impl Strategy<Value = TwoState> {
        let table =
            any::<[u64; 8]>().prop_map(|bits| TwoState::from_fn(|n| bits[usize::from(n / 64)] >> (n % 64) & 1 == 1));
        prop_oneof![Just(TwoState::life()), Just(*oracle::rule("B36/S23").two_state().unwrap()), table]
    }

    proptest! {
        #![proptest_config(oracle::seeded(60))]

        #[test]
        fn a_small_run_agrees_with_the_oracle(rule in rules(), seed: u64, x in -30..30i64, y in -30..30i64, start in 0..2u64, set in 0..3usize) {
            let pattern = Soup { density: 0.4, seed }.fill(Rect::new(x, y, 18, 18)).unwrap();
            let mut world = World { pattern, rule: rule.into(), generation: Generation(start), ..World::default() };
            let instructions = InstructionSet::available().nth(set).unwrap_or(InstructionSet::Portable);
            let engine = SmallEngine { instructions, ..SmallEngine::new(rule, world.generation, &Progress::default()) };
            let cells = listed(&world.pattern);
            let (mut run, mut trace) = (engine.start(&cells), world.pattern.clone());
            for _ in 0..14 {
                world = oracle::advance(&world, 1);
                trace = trace.union(&world.pattern);
                run.advance(1).unwrap();
                prop_assert_eq!(run.cells(), listed(&world.pattern));
                prop_assert_eq!(run.population() as u128, world.pattern.population());
            }
            prop_assert_eq!(engine.start(&cells).trace(14), Some(listed(&trace)));
        }
    }

    #[test]
    fn a_glider_leaves_no_tiles_behind() {
        let glider = listed(&oracle::picture(".O. ..O OOO"));
        let mut run = SmallEngine::new(TwoState::life(), Generation::ZERO, &Progress::default()).start(&glider);
        run.advance(40_000).unwrap();
        assert_eq!(run.cells(), glider.iter().map(|&cell| cell + Cell::new(10_000, 10_000)).collect::<Vec<_>>());
        assert!(run.tiles.count() < 200);
    }
}
