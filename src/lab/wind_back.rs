//! Running a pattern backwards, where it is separate ships, oscillators and still lifes.
//!
//! Each object is taken back along its own cycle. That is only a guess at the past, because the objects may have met
//! there, so the guess is run forwards and must give the present again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cycle, cycle};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::progress::Progress;
use crate::world::{Board, Cell, Generation, Pattern, Rect, State, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnknownPast {
    #[error("only ships, oscillators and still lifes run back")]
    NotPeriodic,
    #[error("further back, two of its objects would have met")]
    WouldHaveMet,
    #[error("a pattern of over 200,000 cells cannot run backwards")]
    TooLarge,
}

const MOST_CELLS: u128 = 200_000;
const LONGEST_PERIOD: u64 = 512;
/// An object may be made of this many clusters that do not repeat by themselves, as a shuttle and its blocks are.
const MOST_CLUSTERS: usize = 8;

type Cluster = Vec<(Cell, State)>;

/// Finds objects' cycles, each shape's only once.
struct Rewinder<'a> {
    world: &'a World,
    generations: u64,
    settings: EngineSettings,
    progress: &'a Progress,
    /// The past of each shape at the origin, if it repeats.
    known: FxHashMap<Cluster, Option<Pattern>>,
}

/// The cells that become the world's in this many generations. Marks stay where they are.
pub(crate) fn wind_back(
    world: &World,
    generations: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Result<Result<Pattern, UnknownPast>, EngineError> {
    let live = World { generation: Generation::ZERO, ..world.without_marks() };
    if live.pattern.population() > MOST_CELLS {
        return Ok(Err(UnknownPast::TooLarge));
    }
    // Under a strobing rule the cells mean something else in every other generation.
    if live.rule.strobes() {
        return Ok(Err(UnknownPast::NotPeriodic));
    }
    let mut rewinder = Rewinder { world: &live, generations, settings, progress, known: FxHashMap::default() };
    let mut reason = UnknownPast::NotPeriodic;
    // Cells that are two reaches apart can affect each other. Close neighbours and loose objects need the other gaps.
    for gap in [2, 1, 4].map(|reaches| reaches * live.rule.reach()) {
        let Some(past) = rewinder.past_of_all(gap)? else { continue };
        let start = live.with_pattern(past);
        if start.fits_its_board() && advanced(&start, generations, settings, progress)? == live.pattern {
            let changed = live.pattern.changes(&start.pattern);
            let kept = world.pattern.difference(&changed);
            return Ok(Ok(kept.union(&start.pattern.difference(&live.pattern.difference(&changed)))));
        }
        reason = UnknownPast::WouldHaveMet;
    }
    Ok(Err(reason))
}

/// The world's cells this many generations later.
pub(crate) fn advanced(
    world: &World,
    generations: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Result<Pattern, EngineError> {
    let mut simulation = Simulation::new(settings);
    simulation.load(world)?;
    simulation.advance_to(world.generation.after(generations).ok_or(EngineError::PastLastGeneration)?, progress)?;
    Ok(simulation.snapshot().pattern)
}

impl Rewinder<'_> {
    /// `None` if some cluster repeats neither by itself nor with its nearest neighbours.
    fn past_of_all(&mut self, gap: i64) -> Result<Option<Pattern>, EngineError> {
        let mut objects: Vec<(Cluster, Option<Pattern>)> = Vec::new();
        for cluster in clusters(&self.world.pattern, gap) {
            let past = self.past_of(&cluster)?;
            objects.push((cluster, past));
        }
        while let Some(index) = objects.iter().position(|(_, past)| past.is_none()) {
            let (mut cluster, mut past) = objects.swap_remove(index);
            for _ in 1..MOST_CLUSTERS {
                let Some(nearest) = nearest_to(&cluster, &objects).filter(|_| past.is_none()) else { break };
                cluster.extend(objects.swap_remove(nearest).0);
                past = self.past_of(&cluster)?;
            }
            if past.is_none() {
                return Ok(None);
            }
            objects.push((cluster, past));
        }
        Ok(Some(objects.iter().flat_map(|(_, past)| past).fold(Pattern::default(), |all, past| all.union(past))))
    }

    fn past_of(&mut self, cluster: &Cluster) -> Result<Option<Pattern>, EngineError> {
        let corner = bounds_of(cluster).corner();
        let mut shape: Cluster = cluster.iter().map(|&(cell, state)| (cell - corner, state)).collect();
        shape.sort();
        if !self.known.contains_key(&shape) {
            let past = self.past_of_shape(&shape)?;
            self.known.insert(shape.clone(), past);
        }
        Ok(self.known[&shape].as_ref().and_then(|past| past.moved(corner).ok()))
    }

    /// The shape goes back by whole periods, and then forwards by what that was too much.
    fn past_of_shape(&self, shape: &Cluster) -> Result<Option<Pattern>, EngineError> {
        let alone = World { board: Board::INFINITE, ..self.world.with_pattern(Pattern::from_states(shape.clone())?) };
        let Some(Cycle { period, displacement }) = cycle(&alone, LONGEST_PERIOD, self.settings, self.progress)? else {
            return Ok(None);
        };
        let periods = self.generations.div_ceil(period);
        let phase = advanced(&alone, periods * period - self.generations, self.settings, self.progress)?;
        let back = |distance: i64| distance.checked_mul(-(periods as i64));
        Ok(back(displacement.x).zip(back(displacement.y)).and_then(|(x, y)| phase.moved(Cell::new(x, y)).ok()))
    }
}

/// The groups of cells that are joined by steps of at most `gap` across and down.
fn clusters(pattern: &Pattern, gap: i64) -> Vec<Cluster> {
    let mut left: FxHashSet<Cell> = pattern.cells().collect();
    let mut clusters = Vec::new();
    for first in pattern.cells() {
        let mut cluster = Vec::new();
        let mut pending = Vec::from_iter(left.take(&first));
        while let Some(cell) = pending.pop() {
            cluster.push((cell, pattern.state(cell)));
            pending.extend(Rect::square(cell, 1).grown(gap).cells().filter(|near| left.remove(near)));
        }
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}

fn bounds_of(cluster: &Cluster) -> Rect {
    cluster.iter().map(|&(cell, _)| Rect::square(cell, 1)).reduce(Rect::union).unwrap_or(Rect::centred(1, 1))
}

/// The object whose bounds are nearest to the cluster's, if it is near enough to take part in the same oscillator.
fn nearest_to(cluster: &Cluster, objects: &[(Cluster, Option<Pattern>)]) -> Option<usize> {
    const FARTHEST: i64 = 24;
    let ours = bounds_of(cluster);
    let distance = |theirs: Rect| {
        let both = ours.union(theirs);
        (both.width - ours.width - theirs.width).max(both.height - ours.height - theirs.height)
    };
    let distances = objects.iter().map(|(other, _)| distance(bounds_of(other))).zip(0..);
    distances.min().filter(|&(distance, _)| distance <= FARTHEST).map(|(_, index)| index)
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::format::library;
    use crate::world::Orientation;
    use crate::world::oracle::{self, picture, rule};

    fn past(world: &World, generations: u64) -> Result<Pattern, UnknownPast> {
        wind_back(world, generations, EngineSettings::default(), &Progress::default()).unwrap()
    }

    /// The objects are further apart than any two can come together in the test's generations.
    fn fleet(seed: u64) -> World {
        let names =
            ["glider", "lightweight-spaceship", "pulsar", "eater-1", "beacon", "pentadecathlon", "queen-bee-shuttle"];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |limit: usize| (random.next_u64() % limit as u64) as usize;
        let mut all = Pattern::default();
        for place in 0..6 {
            let object = library::find(names[below(names.len())]).unwrap().file().world;
            let turn = Orientation::all().nth(below(8)).unwrap();
            let cells = oracle::advance(&object, below(30) as u64).pattern.oriented(turn).at_origin();
            all = all.union(&cells.moved(Cell::new(place % 3 * 120, place / 3 * 120)).unwrap());
        }
        World::new(all)
    }

    #[test]
    fn a_fleet_goes_back_to_where_it_was() {
        for seed in 0..12 {
            let start = fleet(seed);
            let generations = 1 + seed * 5;
            assert_eq!(past(&oracle::advance(&start, generations), generations), Ok(start.pattern), "seed {seed}");
        }
    }

    #[test]
    fn two_ships_go_back_only_until_they_would_have_met() {
        let glider = picture(".O. ..O OOO");
        let leaving = glider.oriented(Orientation::HALF_TURN).at_origin().moved(Cell::new(-20, -20)).unwrap();
        let world = World::new(glider.union(&leaving));
        assert_eq!(oracle::advance(&World::new(past(&world, 20).unwrap()), 20).pattern, world.pattern);
        for generations in [40, 100] {
            assert_eq!(past(&world, generations), Err(UnknownPast::WouldHaveMet));
        }
    }

    #[test]
    fn what_does_not_repeat_has_no_known_past_and_marks_stay() {
        assert_eq!(past(&World::new(picture(".OO OO. .O.")), 1), Err(UnknownPast::NotPeriodic));
        let mark = oracle::states([(Cell::new(9, 9), 4)]);
        let marked = World { rule: rule("LifeHistory"), ..World::new(picture("... OOO").union(&mark)) };
        assert_eq!(past(&marked, 1), Ok(picture(".O. .O. .O.").union(&mark)));
    }
}
