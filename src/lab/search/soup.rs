//! Running one soup to its end.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::SearchPlan;
use super::soup_run::{STEP, SoupRun};
use super::switch_engine::SwitchEngines;
use crate::lab::objects::{Ash, ObjectType, OrbitCache};
use crate::world::Cell;

/// What became of a soup.
pub(super) enum SoupResult {
    /// The lifespan is worked out only if it might be a record.
    Settled(Vec<Arc<ObjectType>>, Option<LongLived>),
    MakesSwitchEngines(SwitchEngines),
    Explodes,
    Unsettled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LongLived {
    pub(crate) soup: u64,
    /// The generation at which the soup settles.
    pub(crate) lifespan: u64,
    /// The population of that generation.
    pub(crate) population: u64,
}

/// How many populations in a row must be the same before a proof is tried.
const EQUAL_POPULATIONS: usize = 3;
/// At this age and each doubling of it, a soup whose population repeats with a longer period gets a longer proof.
const FIRST_LONG_PROOF: u64 = 512;
const SHORTEST_LONG_WINDOW: u64 = 32;
const REMEMBERED_STEPS: usize = 1024;

/// A soup explodes if it has tripled while its age doubled, to more than this many cells and twice its own square.
const EXPLOSION: usize = 20_000;

/// Runs a soup and lists its objects. After a cancel the result means nothing. `record` is the lifespan to beat.
pub(super) fn run_soup(plan: &SearchPlan, index: u64, record: Option<u64>, orbits: &mut OrbitCache) -> SoupResult {
    let cells = plan.cells(index);
    let (ash, age) = match settle(SoupRun::new(orbits.engine.start(&cells).with_step_limit(effort(plan))), plan, orbits)
    {
        Ok(proof) => proof,
        Err(NoAsh::Explodes) => return SoupResult::Explodes,
        Err(NoAsh::Unsettled) => {
            return SwitchEngines::of(&cells, plan.limit, orbits)
                .map_or(SoupResult::Unsettled, SoupResult::MakesSwitchEngines);
        }
    };
    let settled = ash.object_types(orbits).and_then(|objects| {
        let life =
            if Some(age) > record { Some(life(index, &cells, &ash, record.unwrap_or(0)..age, orbits)?) } else { None };
        Some(SoupResult::Settled(objects, life))
    });
    settled.unwrap_or(SoupResult::Unsettled)
}

/// The end of cells that were run as a soup is.
pub(in crate::lab) struct Settled {
    pub(in crate::lab) ash: Ash,
    /// The generation at which the cells settle.
    pub(in crate::lab) lifespan: u64,
    /// The ash's age in that generation.
    pub(in crate::lab) ash_age: i64,
}

/// Runs any cells as a soup of the plan. `None` if they do not settle with the work that it allows, or after a cancel.
pub(in crate::lab) fn settle_cells(plan: &SearchPlan, cells: &[Cell], orbits: &mut OrbitCache) -> Option<Settled> {
    let run = SoupRun::new(orbits.engine.start(cells).with_step_limit(effort(plan)));
    let (ash, proven_at) = settle(run, plan, orbits).ok()?;
    let lifespan = life(0, cells, &ash, 0..proven_at, orbits)?.lifespan;
    Some(Settled { ash, lifespan, ash_age: lifespan as i64 - proven_at as i64 })
}

enum NoAsh {
    Explodes,
    Unsettled,
}

/// The tile steps allowed: far more than a soup needs that settles within the limit, and few for one that explodes.
fn effort(plan: &SearchPlan) -> u64 {
    let tiles = (plan.side().pow(2) / 256) as u64;
    plan.limit.max(1000).saturating_mul(40 + tiles)
}

/// The ash, and the age of the soup when it was proven.
fn settle(mut run: SoupRun, plan: &SearchPlan, orbits: &mut OrbitCache) -> Result<(Ash, u64), NoAsh> {
    let (limit, explosion, mut at_half_age) = (plan.limit, EXPLOSION.max(2 * plan.side().pow(2) as usize), usize::MAX);
    let mut populations = VecDeque::new();
    let (mut equal, mut needed, mut next_long_proof) = (0, EQUAL_POPULATIONS, FIRST_LONG_PROOF);
    while run.age() < limit {
        let (age, population) = (run.age(), run.population());
        equal = if populations.front() == Some(&population) { equal + 1 } else { 1 };
        populations.truncate(REMEMBERED_STEPS);
        populations.push_front(population);
        if equal >= needed && age + STEP <= limit {
            if let Some(ash) = Ash::of(run.whole(), STEP, orbits) {
                return Ok((ash, age));
            }
            // Waiting longer each time keeps a glider on its long way to a crash from costing many proofs.
            (equal, needed) = (0, 2 * needed);
            continue;
        }
        if age >= next_long_proof {
            next_long_proof *= 2;
            if population > explosion && population / 3 >= at_half_age {
                return Err(NoAsh::Explodes);
            }
            at_half_age = population;
            if let Some(ash) = long_proof(&mut run, &mut populations, orbits) {
                return Ok((ash, age));
            }
        }
        run.advance(STEP.min(limit - age), orbits).ok_or(NoAsh::Unsettled)?;
    }
    let last = long_proof(&mut run, &mut populations, orbits);
    Ok((
        last.or_else(|| Ash::of_cells(&run.whole().cells(), SHORTEST_LONG_WINDOW, orbits)).ok_or(NoAsh::Unsettled)?,
        limit,
    ))
}

/// Tries a proof with a long window, but only if the latest few populations have been seen in that order before.
fn long_proof(run: &mut SoupRun, populations: &mut VecDeque<usize>, orbits: &mut OrbitCache) -> Option<Ash> {
    let mut stretches = populations.make_contiguous().windows(8);
    let latest = stretches.next()?;
    stretches.find(|&earlier| earlier == latest)?;
    Ash::of_cells(&run.whole().cells(), (run.age() / 8).clamp(SHORTEST_LONG_WINDOW, 4096), orbits)
}

/// Runs the soup again, to the first generation from which it is what its ash predicts. `ages` goes from
/// the least lifespan that matters, which is given for any shorter one, to the age of the proof.
fn life(index: u64, cells: &[Cell], ash: &Ash, ages: Range<u64>, orbits: &OrbitCache) -> Option<LongLived> {
    let proven_at = ages.end;
    let mut unsettled = orbits.engine.start(cells).with_step_limit(u64::MAX);
    let age_of_ash = |age: u64| age as i64 - proven_at as i64;
    let undisturbed = ash.undisturbed_since(age_of_ash(ages.start), &orbits.engine)?;
    let (mut earliest, mut lifespan) = (proven_at - undisturbed.unsigned_abs(), proven_at);
    unsettled.advance(earliest)?;
    while earliest < lifespan {
        let mut run = unsettled.clone();
        run.advance(earliest.midpoint(lifespan) - run.age())?;
        let age = age_of_ash(run.age());
        if run.population() == ash.population_at(age) && run.cells() == ash.cells_at(age) {
            lifespan = run.age();
        } else {
            (earliest, unsettled) = (run.age() + 1, run);
        }
    }
    Some(LongLived { soup: index, lifespan, population: ash.population_at(age_of_ash(lifespan)) as u64 })
}
