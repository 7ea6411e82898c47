//! Finding a world's period with few snapshots, since one snapshot costs as much as hundreds of generations.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Halt, Replayer};
use crate::engine::{EngineError, EngineSettings, SmallEngine, StateCell};
use crate::lab::cells::cell_list;
use crate::lab::motion::Cycle;
use crate::lab::objects::{Ash, Orbit, OrbitCache};
use crate::lab::shape::Shape;
use crate::progress::Progress;
use crate::world::{Board, Cell, Generation, World};

/// Whether the world as it stands recurs within `limit` generations. `None` also after a cancel.
pub(crate) fn cycle(
    world: &World,
    limit: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Result<Option<Cycle>, EngineError> {
    let world = &world.without_idle_marks();
    let mut replayer = Replayer::new(settings, progress);
    let found = match ship_between_edges(world, limit, &mut replayer) {
        Ok(None) => shortest_cycle(world, limit, &mut replayer),
        found => found,
    };
    Ok(Halt::allow_cancel(found)?.flatten())
}

/// A period with which the population repeats from this world on, if a look `limit` generations ahead proves one.
pub(crate) fn population_period(
    world: &World,
    limit: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Option<u64> {
    // The replayer leaves trails out, which count as population.
    if world.rule.has_marks() {
        return None;
    }
    let of_ash = (world.board == Board::INFINITE).then(|| population_period_of_ash(world, progress)).flatten();
    of_ash.or_else(|| Some(shortest_cycle(world, limit, &mut Replayer::new(settings, progress)).ok()??.period))
}

fn population_period_of_ash(world: &World, progress: &Progress) -> Option<u64> {
    let mut orbits = OrbitCache::<StateCell>::new(SmallEngine::for_world(world, progress));
    Ash::of_cells(&cell_list(&world.pattern)?, Ash::SHORT_WINDOW, &mut orbits)?.population_period()
}

/// Takes snapshots of n generations in a row and then of every nth (baby steps, giant steps), so that a later one falls
/// a whole period after one of the first. Only digests are kept, and a match is then checked by running.
pub(super) fn shortest_cycle(start: &World, limit: u64, replayer: &mut Replayer) -> Result<Option<Cycle>, Halt> {
    let limit = limit.min(Generation::MAX.since(start.generation));
    let stride = (limit.isqrt() + 1).min(1 << 16);
    let digest = |world: &World| {
        let background = world.rule.strobes() && world.generation.is_odd();
        FxBuildHasher.hash_one((Shape::of(world).pattern, world.pattern.population(), background))
    };
    let mut ages = FxHashMap::from_iter([(digest(start), 0)]);
    let mut world = start.clone();
    let mut age = 0;
    while age < limit {
        let step = if age < stride { 1 } else { stride.min(limit - age) };
        world = replayer.advance(&world, step)?;
        age += step;
        if let Some(earlier) = ages.insert(digest(&world), age) {
            return recurs_after(start, age - earlier, replayer);
        }
    }
    Ok(None)
}

/// The shortest cycle of a world that is known to have the given one.
pub(super) fn reduced(world: &World, mut cycle: Cycle, replayer: &mut Replayer) -> Result<Cycle, Halt> {
    let mut world = world.clone();
    for prime in prime_factors(cycle.period) {
        while cycle.period.is_multiple_of(prime) {
            // Any later generation serves as well, and saves the engine from going back.
            let later = replayer.advance(&world, cycle.period / prime)?;
            let Some(shorter) = recurrence(&std::mem::replace(&mut world, later), &world) else { break };
            cycle = shorter;
        }
    }
    Ok(cycle)
}

/// The distinct prime factors, the largest first.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while number > 1 {
        divisor = (divisor..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor)).unwrap_or(number);
        primes.insert(0, divisor);
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
    }
    primes
}

pub(super) fn recurs_after(world: &World, period: u64, replayer: &mut Replayer) -> Result<Option<Cycle>, Halt> {
    Ok(recurrence(world, &replayer.advance(world, period)?))
}

/// The cycle that leads from one world to the other, if they have the same future.
pub(super) fn recurrence(world: &World, later: &World) -> Option<Cycle> {
    let period = later.generation.since(world.generation);
    if world.pattern.population() != later.pattern.population() || world.rule.strobes() && period % 2 == 1 {
        return None;
    }
    if world.pattern == later.pattern {
        return Some(Cycle { period, displacement: Cell::default() });
    }
    let displacement = Shape::of(world).step_to(&Shape::of(later), world.board)?;
    world.rule.is_same_after(displacement).then_some(Cycle { period, displacement })
}

/// The cycle of a pattern that is a ship on the open plane and starts the same way on its board, whatever edge is ahead.
pub(super) fn ship_between_edges(world: &World, limit: u64, replayer: &mut Replayer) -> Result<Option<Cycle>, Halt> {
    const MOST_CELLS: u128 = 20_000;
    const LONGEST_PERIOD: u64 = 512;
    /// Enough for the largest such ship, and little for an explosion.
    const MOST_TILE_STEPS: u64 = 1_000_000;
    if world.board == Board::INFINITE || world.pattern.population() > MOST_CELLS {
        return Ok(None);
    }
    let engine = SmallEngine::for_world(world, &replayer.progress);
    let free = cell_list::<StateCell>(&world.pattern).and_then(|cells| {
        let run = engine.start(&cells).with_step_limit(MOST_TILE_STEPS);
        Orbit::cycle_of_run(run, &cells, limit.min(LONGEST_PERIOD), &engine)
    });
    let Some(ship) = free.filter(|cycle| cycle.moves()) else { return Ok(None) };
    let later = replayer.advance(world, ship.period)?;
    Ok((world.pattern.moved(ship.displacement) == Ok(later.pattern)).then_some(ship))
}
