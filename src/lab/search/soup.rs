//! Running one soup to its end.

use std::collections::VecDeque;
use std::sync::Arc;

use super::SearchPlan;
use super::lifespan::{ProvenSoup, RunCopies};
use super::soup_run::{STEP, SoupRun};
use super::switch_engine::SwitchEngines;
use super::totals::{LongLived, SoupSource};
use crate::engine::LiveCell;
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

/// How many populations in a row must be the same before a proof is tried.
const EQUAL_POPULATIONS: usize = 3;
/// At this age and each doubling of it, a soup whose population repeats with a longer period gets a longer proof.
const FIRST_LONG_PROOF: u64 = 512;
const SHORTEST_LONG_WINDOW: u64 = 32;
const REMEMBERED_STEPS: usize = 1024;

/// A soup explodes if it has tripled while its age doubled, to more than this many cells and twice its own square.
const EXPLOSION: usize = 20_000;

/// Runs a soup and lists its objects. After a cancel the result means nothing. `record` is the lifespan to beat.
pub(super) fn run_soup<C: LiveCell>(
    plan: &SearchPlan,
    index: u64,
    record: Option<u64>,
    orbits: &mut OrbitCache<C>,
) -> SoupResult {
    let cells = plan.live_cells(index);
    let least = record.unwrap_or(0);
    let soup = match settle(&cells, plan, least, orbits) {
        Ok(soup) => soup,
        Err(NoAsh::Explodes) => return SoupResult::Explodes,
        Err(NoAsh::Unsettled) => {
            return SwitchEngines::of(plan, index, &orbits.engine)
                .map_or(SoupResult::Unsettled, SoupResult::MakesSwitchEngines);
        }
    };
    let Some(objects) = soup.ash.object_types(orbits) else { return SoupResult::Unsettled };
    if record.is_some_and(|record| soup.proven_at <= record) {
        return SoupResult::Settled(objects, None);
    }
    let Some(lifespan) = soup.lifespan(&cells, least, orbits) else { return SoupResult::Unsettled };
    let population = soup.ash.population_at(soup.ash_age(lifespan)) as u64;
    SoupResult::Settled(objects, Some(LongLived { soup: index, lifespan, population, source: SoupSource::default() }))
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
    let soup = settle(cells, plan, 0, orbits).ok()?;
    let lifespan = soup.lifespan(cells, 0, orbits)?;
    Some(Settled { lifespan, ash_age: soup.ash_age(lifespan), ash: soup.ash })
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

/// Runs the cells until they are proven to have settled. `record` is the least lifespan that will be asked for.
fn settle<C: LiveCell>(
    cells: &[C],
    plan: &SearchPlan,
    record: u64,
    orbits: &mut OrbitCache<C>,
) -> Result<ProvenSoup<C>, NoAsh> {
    let mut copies = RunCopies::new(record);
    let mut run = SoupRun::new(orbits.engine.start(cells).with_step_limit(effort(plan)));
    let limit = plan.limit;
    let explosion = EXPLOSION.max(2 * plan.side().pow(2) as usize);
    let mut at_half_age = usize::MAX;
    let mut populations = VecDeque::with_capacity(REMEMBERED_STEPS + 1);
    let mut equal = 0;
    let mut needed = EQUAL_POPULATIONS;
    let mut next_long_proof = FIRST_LONG_PROOF;
    while run.age() < limit {
        let age = run.age();
        copies.offer(&run);
        let population = run.population();
        equal = if populations.front() == Some(&population) { equal + 1 } else { 1 };
        populations.truncate(REMEMBERED_STEPS);
        populations.push_front(population);
        if equal >= needed && age + STEP <= limit {
            if let Some(ash) = run.advance_proving(orbits) {
                return Ok(ProvenSoup { ash, proven_at: age, copies });
            }
            // Waiting longer each time keeps a glider on its long way to a crash from costing many proofs.
            equal = 0;
            needed *= 2;
            continue;
        }
        if age >= next_long_proof {
            next_long_proof *= 2;
            if population > explosion && population / 3 >= at_half_age {
                return Err(NoAsh::Explodes);
            }
            at_half_age = population;
            if let Some(ash) = long_proof(&mut run, &mut populations, orbits) {
                return Ok(ProvenSoup { ash, proven_at: age, copies });
            }
        }
        run.advance(STEP.min(limit - age), orbits).ok_or(NoAsh::Unsettled)?;
    }
    let last = long_proof(&mut run, &mut populations, orbits);
    let last = last.or_else(|| Ash::of_cells(&run.whole().cells(), SHORTEST_LONG_WINDOW, orbits));
    Ok(ProvenSoup { ash: last.ok_or(NoAsh::Unsettled)?, proven_at: limit, copies })
}

/// Tries a proof with a long window, but only if the latest few populations have been seen in that order before.
fn long_proof<C: LiveCell>(
    run: &mut SoupRun<C>,
    populations: &mut VecDeque<usize>,
    orbits: &mut OrbitCache<C>,
) -> Option<Ash<C>> {
    let mut stretches = populations.make_contiguous().windows(8);
    let latest = stretches.next()?;
    stretches.find(|&earlier| earlier == latest)?;
    Ash::of_cells(&run.whole().cells(), (run.age() / 8).clamp(SHORTEST_LONG_WINDOW, 4096), orbits)
}
