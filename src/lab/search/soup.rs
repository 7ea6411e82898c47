//! Running one soup to its end.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::SearchPlan;
use super::soup_run::{STEP, SoupRun};
use super::switch_engine::SwitchEngines;
use super::totals::{LongLived, SoupSource};
use crate::engine::LiveCell;
use crate::lab::bisect::first_holding;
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
    let (ash, age) = match settle(&cells, plan, orbits) {
        Ok(proof) => proof,
        Err(NoAsh::Explodes) => return SoupResult::Explodes,
        Err(NoAsh::Unsettled) => {
            return SwitchEngines::of(plan, index, &orbits.engine)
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
    let (ash, proven_at) = settle(cells, plan, orbits).ok()?;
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
fn settle<C: LiveCell>(cells: &[C], plan: &SearchPlan, orbits: &mut OrbitCache<C>) -> Result<(Ash<C>, u64), NoAsh> {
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
        let population = run.population();
        equal = if populations.front() == Some(&population) { equal + 1 } else { 1 };
        populations.truncate(REMEMBERED_STEPS);
        populations.push_front(population);
        if equal >= needed && age + STEP <= limit {
            if let Some(ash) = run.advance_proving(orbits) {
                return Ok((ash, age));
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

/// Runs the soup again, to the first generation from which it is what its ash predicts. `ages` goes from
/// the least lifespan that matters, which is given for any shorter one, to the age of the proof.
fn life<C: LiveCell>(
    index: u64,
    cells: &[C],
    ash: &Ash<C>,
    ages: Range<u64>,
    orbits: &mut OrbitCache<C>,
) -> Option<LongLived> {
    let proven_at = ages.end;
    let age_of_ash = |age: u64| age as i64 - proven_at as i64;
    let mut lifespan = proven_at - ash.undisturbed_since(age_of_ash(ages.start), &orbits.engine)?.unsigned_abs();
    let soup = SoupRun::new(orbits.engine.start(cells).with_step_limit(u64::MAX));
    let mut unsettled_later = |run: &SoupRun<C>, generations: u64| {
        let mut later = run.clone();
        later.advance(generations, orbits).ok_or(NoAsh::Unsettled)?;
        let age = age_of_ash(later.age());
        let whole = later.whole();
        let is_ash = whole.population() == ash.population_at(age) && whole.cells() == ash.cells_at(age);
        Ok::<_, NoAsh>((!is_ash).then_some(later))
    };
    if let Some(unsettled) = unsettled_later(&soup, lifespan).ok()? {
        lifespan += first_holding(unsettled, proven_at - lifespan, unsettled_later).ok()?;
    }
    let population = ash.population_at(age_of_ash(lifespan)) as u64;
    Some(LongLived { soup: index, lifespan, population, source: SoupSource::default() })
}
