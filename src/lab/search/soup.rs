//! Running one soup to its end.

use std::collections::VecDeque;
use std::sync::Arc;

use super::SearchPlan;
use super::report::LongLived;
use crate::lab::dish::Dish;
use crate::lab::objects::{Ash, Catalogue, Species};
use crate::world::Cell;

/// What a soup left.
pub(super) struct Harvest {
    pub(super) objects: Vec<Arc<Species>>,
    /// Worked out only if it might be a record.
    pub(super) life: Option<LongLived>,
}

/// The periods of nearly everything in Life's ash divide this, so its population is the same at each such step.
const STRIDE: u64 = 12;
/// How many populations in a row must be the same before a proof is tried.
const QUIET_STRIDES: usize = 3;
/// At this age and each doubling of it, a population that repeats in some longer rhythm earns a longer look.
const FIRST_LONG_LOOK: u64 = 512;
const SHORTEST_LONG_LOOK: u64 = 32;
const REMEMBERED_STRIDES: usize = 1024;

/// `None` if the soup does not settle, or after a cancel. A lifespan of at most `record` is of no interest.
pub(super) fn harvest(
    plan: &SearchPlan,
    index: u64,
    record: Option<u64>,
    catalogue: &mut Catalogue,
) -> Option<Harvest> {
    let cells = plan.cells(index);
    let (ash, age) = settle(catalogue.medium.dish(&cells).with_effort(effort(plan)), plan.limit, catalogue)?;
    let objects = ash.objects(catalogue)?;
    let objects =
        objects.iter().map(|object| object.orbit.species(&catalogue.medium).cloned()).collect::<Option<_>>()?;
    let life = if Some(age) > record { Some(life(index, &cells, &ash, age, catalogue)?) } else { None };
    Some(Harvest { objects, life })
}

/// Far more than a soup needs that settles within the limit, and little for one that explodes.
fn effort(plan: &SearchPlan) -> u64 {
    let tiles = (plan.side * plan.side / 256) as u64;
    plan.limit.max(1000).saturating_mul(40 + tiles)
}

/// The ash, and the age of the soup when it was proven.
fn settle(mut dish: Dish, limit: u64, catalogue: &mut Catalogue) -> Option<(Ash, u64)> {
    let mut populations = VecDeque::new();
    let (mut quiet, mut patience, mut long_look) = (0, QUIET_STRIDES, FIRST_LONG_LOOK);
    while dish.age() < limit {
        let (age, population) = (dish.age(), dish.population());
        quiet = if populations.front() == Some(&population) { quiet + 1 } else { 1 };
        populations.truncate(REMEMBERED_STRIDES);
        populations.push_front(population);
        if quiet >= patience && age + STRIDE <= limit {
            if let Some(ash) = Ash::of(&mut dish, STRIDE, catalogue) {
                return Some((ash, age));
            }
            // Waiting longer each time keeps a glider on its long way to a crash from costing many proofs.
            (quiet, patience) = (0, 2 * patience);
            continue;
        }
        if age >= long_look {
            long_look *= 2;
            if let Some(ash) = long_proof(&dish, &mut populations, catalogue) {
                return Some((ash, age));
            }
        }
        dish.advance(STRIDE.min(limit - age))?;
    }
    let last = long_proof(&dish, &mut populations, catalogue);
    Some((last.or_else(|| Ash::of_cells(&dish.cells(), SHORTEST_LONG_LOOK, catalogue))?, limit))
}

/// It is tried only if the latest few populations, which come first, have been seen in that order before.
fn long_proof(dish: &Dish, populations: &mut VecDeque<usize>, catalogue: &mut Catalogue) -> Option<Ash> {
    let mut stretches = populations.make_contiguous().windows(8);
    let latest = stretches.next()?;
    stretches.find(|&earlier| earlier == latest)?;
    Ash::of_cells(&dish.cells(), (dish.age() / 8).clamp(SHORTEST_LONG_LOOK, 4096), catalogue)
}

/// Runs the soup again, to the first generation from which it is what its ash predicts.
fn life(index: u64, cells: &[Cell], ash: &Ash, proven_at: u64, catalogue: &Catalogue) -> Option<LongLived> {
    let mut unsettled = catalogue.medium.dish(cells).with_effort(u64::MAX);
    let age_of_ash = |age: u64| age as i64 - proven_at as i64;
    let undisturbed = ash.undisturbed_since(age_of_ash(0), &catalogue.medium)?;
    let (mut earliest, mut lifespan) = (proven_at - undisturbed.unsigned_abs(), proven_at);
    while earliest < lifespan {
        let mut dish = unsettled.clone();
        dish.advance(earliest.midpoint(lifespan) - dish.age())?;
        let age = age_of_ash(dish.age());
        if dish.population() == ash.population_at(age) && dish.cells() == ash.cells_at(age) {
            lifespan = dish.age();
        } else {
            (earliest, unsettled) = (dish.age() + 1, dish);
        }
    }
    Some(LongLived { soup: index, lifespan, population: ash.population_at(age_of_ash(lifespan)) as u64 })
}
