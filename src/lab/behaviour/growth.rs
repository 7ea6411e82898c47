//! Finding guns and puffers. The population suggests a period, the islands of cells suggest a displacement, and
//! [`Emitter`] proves or rejects the guess.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::Growth;
use super::checkpoints::Checkpoints;
use super::emitter::Emitter;
use crate::engine::{LiveCell, SmallEngine, SmallRun, StateCell};
use crate::lab::cells::{cell_list, islands, moved};
use crate::lab::motion::Cycle;
use crate::lab::objects::{CensusRow, OrbitCache};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Rule, World};

/// Something that repeats for ever and leaves more objects each time.
pub(in crate::lab) struct Emission {
    pub(in crate::lab) cycle: Cycle,
    /// The generation from which the population's gains repeat.
    pub(in crate::lab) from: Generation,
    /// What one period makes.
    pub(in crate::lab) products: Vec<CensusRow>,
    /// In how many equal parts that comes, evenly spaced.
    pub(in crate::lab) parts: u64,
}

/// Follows a world in a small run of its own, since it needs the population of every generation.
#[derive(Default)]
pub(super) struct GrowthDetector {
    run: Option<SmallRun<StateCell>>,
    /// The population at each age.
    populations: Vec<i64>,
    /// The population at each age of the area in which the world started.
    populations_at_start: Vec<i64>,
    /// The age at which to try the next proof; `u64::MAX` once the small run has given up.
    next_attempt: u64,
}

impl GrowthDetector {
    const OLDEST: u64 = 1 << 22;
    /// The most cells at the start, times the age, that are followed generation by generation. They take some seconds.
    const MOST_WORK: u128 = 2_000_000_000;
    /// Following a large pattern costs far more than the engines need for the whole run, so they go first.
    const FIRST_AGE_IF_LARGE: u64 = 256;

    /// Tries a proof if the population grows about linearly, and the last try was a while ago.
    pub(super) fn look(&mut self, checkpoints: &Checkpoints, last: bool, progress: &Progress) -> Option<Emission> {
        let start = checkpoints.start();
        let age = checkpoints.age();
        let is_affordable = |age: u64| {
            age <= GrowthDetector::OLDEST
                && start.pattern.population().saturating_mul(age.into()) <= GrowthDetector::MOST_WORK
        };
        let is_quadratic = checkpoints.measured_growth() == Some(Growth::Quadratic);
        if is_quadratic || !(f64::MIN_POSITIVE..1.5).contains(&checkpoints.growth_order()) {
            return None;
        }
        if start.pattern.population() < Checkpoints::LARGE {
            let due = age >= self.next_attempt || last && self.next_attempt != u64::MAX;
            return (due && is_affordable(age)).then(|| self.prove(start, age, progress))?;
        }
        let first = (last && checkpoints.keeps_growing()).then_some(GrowthDetector::FIRST_AGE_IF_LARGE.min(age));
        let ages = successors(first, |&tried| (tried < age).then(|| age.min(2 * tried)));
        ages.take_while(|&age| is_affordable(age) && !progress.is_cancelled())
            .find_map(|age| self.prove(start, age, progress))
    }

    fn prove(&mut self, start: &World, age: u64, progress: &Progress) -> Option<Emission> {
        let engine = SmallEngine::for_world(start, progress);
        self.next_attempt = u64::MAX;
        let cells = self.catch_up(start, age - age % 2, &engine)?;
        self.next_attempt = age + age / 2;
        let mut orbits = OrbitCache::new(engine);
        let overall = rhythm(&self.populations).filter(|rhythm| rhythm.gain > 0);
        // A gun and its ships may have a very long common period, so the area of the gun alone is tried too.
        let at_start = || rhythm(&self.populations_at_start).filter(|rhythm| rhythm.gain == 0);
        let rhythm = overall.or_else(at_start)?;
        let emitter = lasting_emitter(&cells, rhythm.period, age, &mut orbits)?;
        let (products, parts) = emitter.products(age, &mut orbits).unwrap_or((Vec::new(), 1));
        Some(Emission { cycle: emitter.cycle, from: start.generation.after(rhythm.from)?, products, parts })
    }

    /// The cells at that age; `None` if the small run cannot get there.
    fn catch_up(&mut self, start: &World, age: u64, engine: &SmallEngine) -> Option<Vec<StateCell>> {
        let mut run = self.run.take().or_else(|| Some(engine.start(&cell_list(&start.pattern)?)))?;
        while run.age() < age {
            self.populations.push(run.population() as i64);
            self.populations_at_start.push(run.population_near(start.pattern.bounds()?) as i64);
            run.advance(1)?;
        }
        Some(self.run.insert(run).cells())
    }
}

/// The shortest time in which a population's gains have lately repeated.
struct PopulationPeriod {
    period: u64,
    /// The age since which the gains have repeated.
    from: u64,
    /// The gain in population over the first such period.
    gain: i64,
}

fn rhythm(populations: &[i64]) -> Option<PopulationPeriod> {
    let count = populations.len();
    (1..=count / 6).find_map(|period| {
        let gain = |age: usize| populations[age + period] - populations[age];
        let from = (0..count - 2 * period).rfind(|&age| gain(age) != gain(age + period)).map_or(0, |age| age + 1);
        (from <= count / 2).then(|| PopulationPeriod { period: period as u64, from: from as u64, gain: gain(from) })
    })
}

/// Tries each divisor of four times the population's period: an emitter may flip, and its products may blink.
fn lasting_emitter(cells: &[StateCell], rhythm: u64, age: u64, orbits: &mut OrbitCache<StateCell>) -> Option<Emitter> {
    let engine = orbits.engine.clone();
    let mut run = engine.start(cells);
    let longest = 4 * rhythm;
    (1..=longest).filter(|&period| longest.is_multiple_of(period) && engine.allows_period(period)).find_map(|period| {
        run.advance(period - run.age())?;
        let later = run.cells();
        let lasting =
            |cycle: Cycle| Emitter::find(cells, &later, cycle, &engine).filter(|emitter| emitter.lasts(age, orbits));
        displacements(cells, &later, period, &engine.rule)
            .map(|displacement| Cycle { period, displacement })
            .find_map(lasting)
    })
}

/// The likeliest displacements of an emitter: those by which most kinds of island have moved.
fn displacements(
    cells: &[StateCell],
    later: &[StateCell],
    period: u64,
    rule: &Rule,
) -> impl Iterator<Item = Cell> + use<> {
    const TRIED: usize = 4;
    let [before, after] = [cells, later].map(|cells| outermost_islands(cells, rule.reach()));
    let mut votes: FxHashMap<Cell, usize> = FxHashMap::default();
    for (shape, places) in &before {
        for (&from, &to) in places.iter().zip(after.get(shape).into_iter().flatten()) {
            *votes.entry(to - from).or_default() += shape.len();
        }
    }
    let mut steps: Vec<Cell> = votes.keys().copied().collect();
    steps.retain(|&step| step.x.abs().max(step.y.abs()) <= period as i64 * rule.reach() && rule.is_same_after(step));
    steps.sort_by_key(|step| (Reverse(votes[step]), *step));
    steps.into_iter().take(TRIED)
}

/// For each shape of island, where the first and the last one lie.
fn outermost_islands(cells: &[StateCell], reach: i64) -> FxHashMap<Vec<StateCell>, [Cell; 2]> {
    let mut places: FxHashMap<Vec<StateCell>, [Cell; 2]> = FxHashMap::default();
    for island in islands(cells, reach) {
        let place = island[0].place();
        places.entry(moved(&island, -place)).or_insert([place; 2])[1] = place;
    }
    places
}
