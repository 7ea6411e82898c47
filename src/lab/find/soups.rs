//! Looking for an oscillator or a ship among what random cells leave.
//!
//! The solvers slow down steeply as the period grows, but a rule's common objects turn up in soups whatever their
//! period: the pentadecathlon is found this way.

use super::check;
use super::request::Request;
use super::solvers::{NoSolution, SolverBudget};
use crate::engine::SmallEngine;
use crate::lab::cells::sorted;
use crate::lab::objects::{OrbitCache, Placed};
use crate::lab::search::settle_cells;
use crate::lab::{SearchPlan, Soups};
use crate::world::{Cell, Generation, Orientation};

/// The generations after which a soup is given up.
const LIMIT: u64 = 2000;
const WORK_PER_SETTLED_SOUP: u64 = 8;
const WORK_PER_UNSETTLED_SOUP: u64 = 100;

/// Runs soups of that side and of one less, with each symmetry in turn, until one leaves an answer.
pub(super) fn search(request: &Request, side: i64, budget: SolverBudget) -> Result<Vec<Cell>, NoSolution> {
    let mut orbits = OrbitCache::new(SmallEngine::new(request.table, Generation::ZERO, &budget.progress));
    let mut work = 0;
    for (index, (_, symmetry)) in (0..).zip(SearchPlan::SYMMETRIES.into_iter().cycle()) {
        if work > budget.work || budget.progress.is_cancelled() {
            break;
        }
        let side = side - (index / SearchPlan::SYMMETRIES.len() % 2) as i64;
        let source = Soups::Seeded { seed: budget.seed, side, density: SearchPlan::DENSITY, symmetry };
        let plan = SearchPlan { rule: request.rule, source, limit: LIMIT, ..SearchPlan::default() };
        let objects = objects_left(&plan, &plan.cells(index as u64), &mut orbits);
        work += if objects.is_some() { WORK_PER_SETTLED_SOUP } else { WORK_PER_UNSETTLED_SOUP };
        if let Some(cells) = objects.iter().flatten().find_map(|object| as_answer(request, object, &budget)) {
            return Ok(cells);
        }
    }
    Err(NoSolution::Unfinished)
}

/// `None` if the soup does not settle. A short run comes first, since an explosion would use up all that a soup may take.
fn objects_left(plan: &SearchPlan, soup: &[Cell], orbits: &mut OrbitCache) -> Option<Vec<Placed>> {
    const SHORT_RUN: u64 = 256;
    const TILE_STEPS: u64 = 3000;
    orbits.engine.start(soup).with_step_limit(TILE_STEPS).advance(SHORT_RUN)?;
    settle_cells(plan, soup, orbits)?.ash.objects(orbits)
}

/// The object near the origin, turned so that it answers the question, if it can be.
fn as_answer(request: &Request, object: &Placed, budget: &SolverBudget) -> Option<Vec<Cell>> {
    let cycle = object.orbit.cycle;
    if !request.cycle().map_or(cycle.moves(), |wanted| wanted.period == cycle.period) {
        return None;
    }
    let first = object.cells_at(0).next()?;
    let turned = |turn: Orientation| sorted(object.cells_at(0).map(|cell| turn.apply(cell - first)));
    Orientation::all().find_map(|turn| check::accepted(request, turned(turn), &budget.progress))
}
