//! The engine for small, short runs on the infinite plane, which start from a list of cells.
//!
//! The other engines serve one large world for a long time. The lab runs thousands of small ones a second, takes them
//! apart and reads every generation, so it needs an engine that costs next to nothing to set up and to read.

mod bit_plane;
mod byte_plane;
mod live_cell;
#[cfg(test)]
mod tests;
mod tile;
mod tile_set;

use std::marker::PhantomData;
use std::sync::Arc;

use self::bit_plane::BitPlane;
use self::byte_plane::{BytePlane, TileRule};
pub(crate) use self::live_cell::{LiveCell, StateCell};
use self::tile::{Phase, StepTile};
use super::bit_rule::BitRule;
use super::simd::{InstructionSet, Kernel, Vector};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Rect, Rule, World};

/// The work to put a cell into a run or to list it. It includes the sorting and comparing that callers do with it.
const WORK_PER_CELL: u64 = 40;
/// The work to make a run, whatever its size.
const WORK_PER_RUN: u64 = 500;

/// What all the small runs of one job share: the compiled rule, and the job's cancel and count of work.
#[derive(Clone)]
pub(crate) struct SmallEngine {
    pub(crate) rule: Rule,
    pub(crate) progress: Progress,
    steps: Arc<Steps>,
    /// Which of the two steps a run starts with.
    first_step: usize,
    instructions: InstructionSet,
}

/// The steps from an even generation and from an odd one.
enum Steps {
    Bits([BitRule; 2]),
    Bytes([TileRule; 2]),
}

impl SmallEngine {
    /// An engine for cells that are taken from this generation, or from one an even number of steps away.
    pub(crate) fn new(rule: impl Into<Rule>, generation: Generation, progress: &Progress) -> SmallEngine {
        let rule: Rule = rule.into();
        let parities = [Generation(0), Generation(1)];
        let steps = match rule.two_state() {
            Some(table) => Steps::Bits(parities.map(|parity| BitRule::new(&table.transposed().into(), parity))),
            None => Steps::Bytes(parities.map(|parity| TileRule::new(&rule, parity))),
        };
        SmallEngine {
            rule,
            progress: progress.clone(),
            steps: Arc::new(steps),
            first_step: generation.is_odd().into(),
            instructions: InstructionSet::widest(),
        }
    }

    /// An engine for cells that are taken from this world.
    pub(crate) fn for_world(world: &World, progress: &Progress) -> SmallEngine {
        SmallEngine::new(world.rule, world.generation, progress)
    }

    /// A rule with more than two states needs cells of a type that holds them.
    pub(crate) fn start<C: LiveCell>(&self, cells: &[C]) -> SmallRun<C> {
        self.progress.spend(WORK_PER_RUN + WORK_PER_CELL * cells.len() as u64);
        let plane = match &*self.steps {
            Steps::Bits(_) => Plane::Bits(BitPlane::new(cells)),
            Steps::Bytes([rule, _]) => Plane::Bytes(BytePlane::new(cells, rule)),
        };
        SmallRun {
            runner: Runner { engine: self.clone(), plane, age: 0, steps_left: Runner::STEP_LIMIT },
            cells: PhantomData,
        }
    }

    /// The generation after these cells. Their age matters only to a strobing rule.
    pub(crate) fn successor<C: LiveCell>(&self, cells: &[C], age: i64) -> Option<Vec<C>> {
        let mut run = self.start(cells);
        run.runner.engine.first_step ^= age.rem_euclid(2) as usize;
        run.advance(1).map(|()| run.cells())
    }

    /// Whether a pattern that looks the same this many generations later really is.
    pub(crate) fn allows_period(&self, period: u64) -> bool {
        period.is_multiple_of(2) || !self.rule.strobes()
    }

    /// Counts work that a caller does beside the runs. `None` once the job is cancelled.
    pub(crate) fn spend(&self, work: u64) -> Option<()> {
        self.progress.spend(work);
        self.check_cancel()
    }

    /// `None` once the job is cancelled.
    pub(crate) fn check_cancel(&self) -> Option<()> {
        (!self.progress.is_cancelled()).then_some(())
    }
}

/// One pattern in the engine. Advancing it gives `None` after a cancel, or when it takes too many tiles or steps.
#[derive(Clone)]
pub(crate) struct SmallRun<C = Cell> {
    runner: Runner,
    cells: PhantomData<C>,
}

/// The part of a run that does not depend on the type of its cells, so that the kernels are compiled only once.
#[derive(Clone)]
struct Runner {
    engine: SmallEngine,
    plane: Plane,
    age: u64,
    /// How many more steps of a tile the run may take.
    steps_left: u64,
}

#[derive(Clone)]
enum Plane {
    /// These tiles go two generations at a time, so at an odd age they are one ahead.
    Bits(BitPlane),
    Bytes(BytePlane),
}

impl<C: LiveCell> SmallRun<C> {
    /// Allows that many steps of a tile: two generations of 28 x 28 bits, or one of 16 x 16 bytes.
    pub(crate) fn with_step_limit(mut self, steps: u64) -> SmallRun<C> {
        self.runner.steps_left = steps;
        self
    }

    /// The generations since the run started.
    pub(crate) fn age(&self) -> u64 {
        self.runner.age
    }

    pub(crate) fn advance(&mut self, generations: u64) -> Option<()> {
        self.runner.advance(generations)
    }

    pub(crate) fn population(&mut self) -> usize {
        self.runner.population()
    }

    /// The population of the area, and of a margin that is always the same for it.
    pub(crate) fn population_near(&mut self, area: Rect) -> usize {
        let phase = self.runner.phase();
        match &mut self.runner.plane {
            Plane::Bits(plane) => plane.population_near(area, phase),
            Plane::Bytes(plane) => {
                self.runner.engine.progress.spend(WORK_PER_CELL * plane.count() as u64);
                plane.population_near(area)
            }
        }
    }

    /// The run's tiles, if the rule has two states. They can be read and changed at an even age.
    pub(crate) fn bits(&mut self) -> Option<&mut BitPlane> {
        if let Plane::Bits(plane) = &mut self.runner.plane { Some(plane) } else { None }
    }

    /// The live cells, sorted.
    pub(crate) fn cells(&self) -> Vec<C> {
        let cells = match &self.runner.plane {
            Plane::Bits(plane) => plane.cells(self.runner.phase()),
            Plane::Bytes(plane) => plane.cells(),
        };
        self.runner.engine.progress.spend(WORK_PER_CELL * cells.len() as u64);
        cells
    }

    /// Advances at least that far from an even age, and gives every cell that was alive on the way, sorted.
    pub(crate) fn trace(&mut self, generations: u64) -> Option<Vec<Cell>> {
        self.runner.trace(generations)
    }
}

impl Runner {
    /// The default number of tile steps, which take a few seconds with two states.
    const STEP_LIMIT: u64 = 200_000_000;

    fn advance(&mut self, generations: u64) -> Option<()> {
        let Runner { engine, plane, age, steps_left } = self;
        let ages = *age..*age + generations;
        *age = ages.end;
        match (plane, &*engine.steps) {
            (Plane::Bits(plane), Steps::Bits(rules)) => {
                let steps = ages.end.div_ceil(2) - ages.start.div_ceil(2);
                let work_per_tile = 20 + 2 * rules[0].work_per_generation();
                let steps = BitSteps { plane, steps, steps_left, work_per_tile, engine };
                match [&rules[engine.first_step], &rules[1 - engine.first_step]] {
                    [BitRule::Life(a), BitRule::Life(b)] => engine.instructions.run((steps, [a, b])),
                    [BitRule::ByTotal(a), BitRule::ByTotal(b)] => engine.instructions.run((steps, [a, b])),
                    [BitRule::ByShape(a), BitRule::ByShape(b)] => engine.instructions.run((steps, [a, b])),
                    _ => unreachable!("all the steps of a rule have the same form"),
                }
            }
            (Plane::Bytes(plane), Steps::Bytes(rules)) => {
                /// The work of a tile in the cheapest rules. A costlier tile counts as several steps.
                const WORK_PER_STEP: u64 = 200;
                for age in ages {
                    let rule = &rules[(age % 2) as usize ^ engine.first_step];
                    let tiles = plane.step(rule, engine.instructions, &engine.progress)? as u64;
                    *steps_left = steps_left.checked_sub(tiles * (rule.work_per_tile() / WORK_PER_STEP))?;
                    engine.spend(WORK_PER_STEP)?;
                }
                Some(())
            }
            _ => unreachable!("a plane is made for its engine's steps"),
        }
    }

    fn population(&mut self) -> usize {
        let phase = self.phase();
        match &mut self.plane {
            Plane::Bits(plane) => {
                self.engine.progress.spend(WORK_PER_CELL + plane.count() as u64 / 8);
                self.engine.instructions.run(BitCount { plane, phase })
            }
            Plane::Bytes(plane) => plane.population(),
        }
    }

    fn trace(&mut self, generations: u64) -> Option<Vec<Cell>> {
        match &mut self.plane {
            Plane::Bits(plane) => plane.begin_trace(),
            Plane::Bytes(plane) => plane.begin_trace(),
        }
        self.advance(generations.next_multiple_of(2))?;
        let marks = match &mut self.plane {
            Plane::Bits(plane) => plane.end_trace(),
            Plane::Bytes(plane) => plane.end_trace(),
        };
        self.engine.spend(WORK_PER_CELL * marks.len() as u64).map(|()| marks)
    }

    fn phase(&self) -> Phase {
        if self.age.is_multiple_of(2) { Phase::Latest } else { Phase::Between }
    }
}

struct BitSteps<'a> {
    plane: &'a mut BitPlane,
    work_per_tile: u64,
    steps: u64,
    steps_left: &'a mut u64,
    engine: &'a SmallEngine,
}

impl<R: StepTile> Kernel for (BitSteps<'_>, [&R; 2]) {
    type Output = Option<()>;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> Option<()> {
        const MOST_TILES: usize = 200_000;
        let (BitSteps { plane, steps, steps_left, work_per_tile, engine }, rules) = self;
        for _ in 0..steps {
            let tiles = plane.step(zero, rules) as u64;
            *steps_left = steps_left.checked_sub(tiles)?;
            engine.spend((tiles + 1) * work_per_tile).filter(|()| plane.count() <= MOST_TILES)?;
        }
        Some(())
    }
}

struct BitCount<'a> {
    plane: &'a mut BitPlane,
    phase: Phase,
}

impl Kernel for BitCount<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> usize {
        self.plane.population(self.phase)
    }
}
