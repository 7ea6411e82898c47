//! Every way in which a ship can hit a pattern, grouped by what is left.

use std::sync::Mutex;

use super::request::{Request, cells_of_answer, refuse_if};
use super::workers::{SharedList, locked, on_threads};
use super::{BadQuestion, BoxSize, check};
use crate::engine::SmallEngine;
use crate::lab::cells::{bounds, moved, sorted};
use crate::lab::motion::{Cycle, Track, lcm};
use crate::lab::objects::{Orbit, OrbitCache, census, has_apgcodes};
use crate::lab::report::in_words;
use crate::lab::search::settle_cells;
use crate::lab::{CensusRow, SearchPlan};
use crate::progress::Progress;
use crate::text::grouped;
use crate::world::{Cell, Generation, Orientation, Pattern, Rect, World};

const GLIDER: [Cell; 5] = [Cell::new(0, 2), Cell::new(1, 0), Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2)];
const LONGEST_PERIOD: u64 = 256;
const LONGEST_SHIP_PERIOD: u64 = 64;
const LARGEST_SHIP: BoxSize = BoxSize { width: 64, height: 64 };
const MOST_CELLS: u128 = 5000;
const MOST_APPROACHES: usize = 50_000;
const MOST_NAMED_KINDS: usize = 4;
/// The cells that a ship flies before it comes near, so that it can be seen coming.
const RUN_UP: i64 = 6;

/// The crashes of a ship with a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crashes {
    /// One group for each different census, the simplest first. Those that never settle come last.
    pub groups: Vec<CrashGroup>,
    /// Whether every crash was run before the search was cancelled.
    pub is_complete: bool,
}

/// The crashes that leave the same objects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrashGroup {
    /// Like `2 blinkers, 1 block` or `Nothing left`.
    pub name: String,
    /// False for the one group of crashes that were still changing when they were given up. Its census is empty.
    pub has_settled: bool,
    /// The objects that are left, commonest first.
    pub census: Vec<CensusRow>,
    /// What the first crash leaves, at the generation in which it has settled.
    pub result: World,
    /// There is at least one. Those that leave the pattern as it was come first, and then the quickest.
    pub crashes: Vec<Crash>,
}

/// One crash, ready to run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crash {
    /// The pattern in its place, and the ship on its way there.
    pub setup: World,
    /// The ship's cells in the setup.
    pub ship: Pattern,
    /// Whether the pattern ends in its place as if nothing had happened, as an eater or a reflector does.
    pub pattern_survives: bool,
}

pub(super) fn all(request: &Request, ship: Option<&Pattern>, progress: &Progress) -> Result<Crashes, BadQuestion> {
    let target = target(request)?;
    let mut approaches = Vec::new();
    let ships = ships(request, ship)?;
    for ship in &ships {
        add_approaches(&target, ship, &mut approaches)?;
    }
    let shared = SharedList::new(&approaches);
    let groups = Mutex::new(Vec::new());
    on_threads(request.threads, || {
        let mut orbits = OrbitCache::new(SmallEngine::new(request.table, Generation::ZERO, progress));
        while let Some((index, approach)) = shared.take() {
            progress.set_activity(format!(
                "Crash {} of {}",
                grouped(index as u64 + 1),
                grouped(approaches.len() as u64)
            ));
            let remains = run(request, &target, approach, &mut orbits);
            if progress.is_cancelled() {
                return;
            }
            if let Some(remains) = remains {
                enter(&mut locked(&groups), index, remains);
            }
        }
    });
    let mut groups = std::mem::take(&mut *locked(&groups));
    groups.sort_by_cached_key(Tally::simplicity);
    let groups = groups.into_iter().map(|tally| tally.into_group(request, &approaches)).collect();
    Ok(Crashes { groups, is_complete: !progress.is_cancelled() })
}

/// A periodic pattern.
struct Body {
    cycle: Cycle,
    phases: Vec<Vec<Cell>>,
}

impl Body {
    fn of(cells: &[Cell], longest_period: u64, engine: &SmallEngine) -> Option<Body> {
        let cycle = Orbit::cycle_of(cells, longest_period, engine)?;
        Some(Body { cycle, phases: check::phases(engine, cells, cycle.period) })
    }

    fn shift_at(&self, age: u64) -> Cell {
        self.cycle.after((age / self.cycle.period) as i64)
    }

    fn cells_at(&self, age: u64) -> Vec<Cell> {
        moved(&self.phases[(age % self.cycle.period) as usize], self.shift_at(age))
    }

    /// A rectangle that holds every generation up to that age, which is a number of whole periods.
    fn swept(&self, age: u64) -> Rect {
        let first = bounds(&self.phases.concat()).unwrap_or(Rect::new(0, 0, 1, 1));
        first.union(first.moved(self.shift_at(age)))
    }
}

fn target(request: &Request) -> Result<Body, BadQuestion> {
    let is_large = request.drawing.population() > MOST_CELLS;
    refuse_if(is_large, format!("a pattern to crash into can have {} cells at most", grouped(MOST_CELLS)))?;
    let reason = format!(
        "the pattern must stand still or repeat within {LONGEST_PERIOD} steps; let it run until it has settled"
    );
    Body::of(&sorted(request.drawing.cells()), LONGEST_PERIOD, &request.engine).ok_or(BadQuestion::new(reason))
}

/// The ship in each orientation in which it flies, but for those that are only a later phase of another.
fn ships(request: &Request, ship: Option<&Pattern>) -> Result<Vec<Body>, BadQuestion> {
    let is_large = ship.and_then(Pattern::bounds).is_some_and(|area| !LARGEST_SHIP.holds(area));
    refuse_if(is_large, format!("the ship must fit a box of {LARGEST_SHIP}"))?;
    let cells = ship.map_or(GLIDER.into(), |ship| cells_of_answer(&ship.at_origin()).unwrap_or_default());
    let mut shapes = Vec::new();
    let mut ships = Vec::new();
    for turn in Orientation::all() {
        let turned = sorted(cells.iter().map(|&cell| turn.apply(cell)));
        let Some(body) = Body::of(&turned, LONGEST_SHIP_PERIOD, &request.engine) else { continue };
        let shape = check::shape_of(&body.phases);
        if body.cycle.moves() && !shapes.contains(&shape) {
            shapes.push(shape);
            ships.push(body);
        }
    }
    let reason = match ship {
        None => "the glider does not fly in this rule; choose a ship that does".into(),
        Some(_) => format!("the ship is no spaceship in this rule, or its period is over {LONGEST_SHIP_PERIOD}"),
    };
    refuse_if(ships.is_empty(), reason)?;
    Ok(ships)
}

/// A ship on a lane that passes near the target.
struct Approach<'a> {
    ship: &'a Body,
    phase: u64,
    place: Cell,
    /// By this age a ship that misses has left the target behind.
    passed_at: u64,
}

impl Approach<'_> {
    fn cells_at(&self, age: u64) -> Vec<Cell> {
        moved(&self.ship.cells_at(self.phase + age), self.place)
    }
}

/// Both bodies are back in their first phases after a common period, and the ship has then gained a step on the target.
/// So places that are whole steps apart give the same crash, and the first within reach stands for them all.
fn add_approaches<'a>(target: &Body, ship: &'a Body, approaches: &mut Vec<Approach<'a>>) -> Result<(), BadQuestion> {
    let period = lcm(target.cycle.period, ship.cycle.period).unwrap_or(1);
    let step = ship.shift_at(period) - target.shift_at(period);
    if step == Cell::default() {
        return Ok(());
    }
    let near = target.swept(period).grown(Track::REACH);
    let own = ship.swept(period + ship.cycle.period);
    let within_reach = Rect::spanning(
        near.corner() - Cell::new(own.right() - 1, own.bottom() - 1),
        Cell::new(near.right() - 1, near.bottom() - 1) - own.corner(),
    );
    let too_many = || format!("there are more than {} ways to try", grouped(MOST_APPROACHES as u64));
    refuse_if(within_reach.area() > 100 * MOST_APPROACHES as u128, too_many())?;
    let run_up = 1 + RUN_UP / step.x.abs().max(step.y.abs());
    // The ship's other phases come about by themselves, as the two periods drift apart.
    let phases = target.cycle.period * ship.cycle.period / period;
    for entry in within_reach.cells().filter(|&place| !within_reach.contains(place - step)) {
        let lane = std::iter::successors(Some(entry), |&place| Some(place + step));
        let steps = lane.take_while(|&place| within_reach.contains(place)).count() as u64;
        let place = entry - Cell::new(step.x * run_up, step.y * run_up);
        let passed_at = (run_up as u64 + steps) * period;
        approaches.extend((0..phases).map(|phase| Approach { ship, phase, place, passed_at }));
        if approaches.len() > MOST_APPROACHES {
            return Err(BadQuestion::new(too_many()));
        }
    }
    Ok(())
}

/// What one crash leaves.
struct Remains {
    /// `None` if it has not settled.
    census: Option<Vec<CensusRow>>,
    cells: Vec<Cell>,
    age: u64,
    target_survives: bool,
}

/// `None` for a miss. After a cancel the result means nothing.
fn run(request: &Request, target: &Body, approach: &Approach, orbits: &mut OrbitCache) -> Option<Remains> {
    let undisturbed = |age: u64| sorted([target.cells_at(age), approach.cells_at(age)].concat());
    let setup = undisturbed(0);
    let mut flight = orbits.engine.start(&setup);
    flight.advance(approach.passed_at)?;
    if flight.cells() == undisturbed(approach.passed_at) {
        return None;
    }
    let plan = SearchPlan { rule: request.rule, ..SearchPlan::default() };
    let settled =
        settle_cells(&plan, &setup, orbits).and_then(|end| Some((census(&end.ash, end.ash_age, orbits)?, end)));
    let Some((mut census, end)) = settled else {
        return Some(Remains { census: None, cells: flight.cells(), age: approach.passed_at, target_survives: false });
    };
    let cells = end.ash.cells_at(end.ash_age);
    let target_survives = target.cells_at(end.lifespan).iter().all(|cell| cells.binary_search(cell).is_ok());
    if !has_apgcodes(&request.rule) {
        for row in &mut census {
            row.apgcode = None;
        }
    }
    Some(Remains { census: Some(census), cells, age: end.lifespan, target_survives })
}

/// A crash's place in its group: whether it harms the target, when it settles, and the index of its approach.
type Rank = (bool, u64, usize);

/// A group while the crashes are being run.
struct Tally {
    first: Remains,
    /// Sorted.
    ranks: Vec<Rank>,
}

fn enter(tallies: &mut Vec<Tally>, index: usize, remains: Remains) {
    let rank = (!remains.target_survives, remains.age, index);
    let Some(tally) = tallies.iter_mut().find(|tally| tally.first.has_objects_of(&remains)) else {
        return tallies.push(Tally { first: remains, ranks: vec![rank] });
    };
    let position = tally.ranks.partition_point(|&other| other < rank);
    tally.ranks.insert(position, rank);
    if position == 0 {
        tally.first = remains;
    }
}

impl Remains {
    fn has_objects_of(&self, other: &Remains) -> bool {
        let is_same = |own: &CensusRow, others: &CensusRow| own.count == others.count && own.picture == others.picture;
        match (&self.census, &other.census) {
            (Some(own), Some(others)) => {
                own.len() == others.len() && own.iter().all(|row| others.iter().any(|other| is_same(row, other)))
            }
            (own, others) => own.is_none() && others.is_none(),
        }
    }
}

impl Tally {
    /// Fewer objects come first, and among single objects the unharmed target.
    fn simplicity(&self) -> impl Ord + use<> {
        let rows = self.first.census.as_deref();
        let objects: u64 = rows.map_or(u64::MAX, |rows| rows.iter().map(|row| row.count).sum());
        (objects, !self.first.target_survives, self.first.cells.len(), self.ranks[0])
    }

    fn into_group(self, request: &Request, approaches: &[Approach]) -> CrashGroup {
        let crash = |&(harms_target, _, index): &Rank| {
            let ship = request.world(&approaches[index].cells_at(0));
            let setup = ship.with_pattern(request.drawing.union(&ship.pattern));
            Crash { setup, ship: ship.pattern, pattern_survives: !harms_target }
        };
        let name = match self.first.census.as_deref() {
            None => "Does not settle".into(),
            Some([]) => "Nothing left".into(),
            Some(rows) => in_words(rows, 1, MOST_NAMED_KINDS),
        };
        CrashGroup {
            name,
            has_settled: self.first.census.is_some(),
            result: World { generation: Generation(self.first.age), ..request.world(&self.first.cells) },
            census: self.first.census.unwrap_or_default(),
            crashes: self.ranks.iter().map(crash).collect(),
        }
    }
}
