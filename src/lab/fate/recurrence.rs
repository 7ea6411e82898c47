//! Noticing that a world repeats, without looking at every generation.
//!
//! Looking at n generations in a row and then at every nth finds any period, since one of the later looks
//! falls a whole period after one of the first. Only digests are kept, and a match is then checked by running.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Halt, Runner};
use crate::engine::{EngineError, EngineSettings};
use crate::lab::cells::moved;
use crate::lab::dish::{Medium, listed};
use crate::lab::motion::Cycle;
use crate::lab::shape::Shape;
use crate::progress::Progress;
use crate::world::{Board, Generation, World};

/// Whether the world as it stands recurs within `limit` generations. `None` also after a cancel.
pub(crate) fn cycle(
    world: &World,
    limit: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Result<Option<Cycle>, EngineError> {
    Ok(Halt::allow_cancel(shortest_cycle(world, limit, &mut Runner::new(settings, progress)))?.flatten())
}

pub(super) fn shortest_cycle(start: &World, limit: u64, runner: &mut Runner) -> Result<Option<Cycle>, Halt> {
    let limit = limit.min(Generation::MAX.since(start.generation));
    let stride = looks_in_a_row(limit);
    let mut sightings = Sightings::new(start);
    let (mut world, mut age) = (start.clone(), 0);
    while age < limit {
        let step = if age < stride { 1 } else { stride.min(limit - age) };
        (world, age) = (runner.advance(&world, step)?, age + step);
        if let Some(ship) = ship_between_edges(start, &world, &runner.progress) {
            return Ok(Some(ship));
        }
        if let Some(period) = sightings.note(&world) {
            return recurs_after(start, period, runner);
        }
    }
    Ok(None)
}

/// How many generations to look at first, so that any period up to `limit` is found with few looks.
pub(super) fn looks_in_a_row(limit: u64) -> u64 {
    (limit.isqrt() + 1).clamp(128, 4096)
}

pub(super) fn recurs_after(world: &World, period: u64, runner: &mut Runner) -> Result<Option<Cycle>, Halt> {
    let later = runner.advance(world, period)?;
    let step = Shape::of(world).step_to(&Shape::of(&later), world.board);
    Ok(step.map(|displacement| Cycle { period, displacement }))
}

/// A board's edges make each place different, but a pattern that has moved just as it would without them is a ship.
pub(super) fn ship_between_edges(start: &World, later: &World, progress: &Progress) -> Option<Cycle> {
    let (before, after) = (start.pattern.bounds()?, later.pattern.bounds()?);
    let displacement = after.corner() - before.corner();
    let alike = start.pattern.population() == later.pattern.population() && before.moved(displacement) == after;
    if !alike || before == after || start.board == Board::INFINITE {
        return None;
    }
    let period = later.generation.since(start.generation);
    let (cells, later_cells) = (listed(&start.pattern)?, listed(&later.pattern)?);
    let medium = Medium::new(start.rule, start.generation, progress);
    if !medium.allows_period(period) || moved(&cells, displacement) != later_cells {
        return None;
    }
    let mut dish = medium.dish(&cells);
    dish.advance(period)?;
    (dish.cells() == later_cells).then_some(Cycle { period, displacement })
}

/// When each shape was last seen.
pub(super) struct Sightings(FxHashMap<u64, Generation>);

impl Sightings {
    pub(super) fn new(start: &World) -> Sightings {
        let mut sightings = Sightings(FxHashMap::default());
        sightings.note(start);
        sightings
    }

    /// How long ago the world seems to have had this shape before.
    pub(super) fn note(&mut self, world: &World) -> Option<u64> {
        let background = world.rule.strobes() && world.generation.is_odd();
        let pattern = Shape::of(world).pattern;
        let digest = FxBuildHasher.hash_one((&pattern, pattern.population(), background));
        Some(world.generation.since(self.0.insert(digest, world.generation)?))
    }
}
