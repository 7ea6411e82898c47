//! The proof that a pattern has settled.
//!
//! The pattern runs on for a while, and every cell that is alive in that time is marked. Groups of marks with two clear
//! cells between them cannot have affected each other. If each group's cells recur in that time when run alone, they go
//! on doing so until two groups meet. Each group moves in a straight line, so geometry tells if any will.

use std::cell::LazyCell;
use std::sync::Arc;

use super::ObjectType;
use super::orbit::{OrbitCache, Placed};
use crate::engine::{LiveCell, SmallEngine, SmallRun};
use crate::lab::cells::{Groups, link, pattern_of, sorted};
use crate::lab::motion::{Cycle, Track, lcm};
use crate::lab::track_tree::TrackTree;
use crate::world::{Cell, Pattern};

/// Periodic groups of cells that will never disturb each other. Ages count from the start of the proof.
pub(in crate::lab) struct Ash<C = Cell> {
    groups: Vec<Placed<C>>,
}

impl Ash {
    /// Enough generations for every period that is common in Life's ash.
    pub(in crate::lab) const SHORT_WINDOW: u64 = 32;
    pub(in crate::lab) const LONGEST_WINDOW: u64 = 1 << 15;
}

impl<C: LiveCell> Ash<C> {
    /// Proves that the cells of the run, whose age is even, have settled into periods of at most `window`. The run is
    /// left that much older. The ash takes in `others`, which must be out of the run's reach for the length of the window.
    pub(in crate::lab) fn of(
        run: &mut SmallRun<C>,
        others: Vec<Placed<C>>,
        window: u64,
        orbits: &mut OrbitCache<C>,
    ) -> Option<Ash<C>> {
        let cells = run.cells();
        Ash::proven(grouped(&cells, &run.trace(window)?, &orbits.engine).iter_mut(), others, window, orbits)
    }

    /// Proves that a list of cells has settled, trying longer and longer windows up to `longest`.
    pub(in crate::lab) fn of_cells(cells: &[C], longest: u64, orbits: &mut OrbitCache<C>) -> Option<Ash<C>> {
        let mut window = 4;
        let mut proof = Ash::of(&mut orbits.engine.start(cells), Vec::new(), window, orbits);
        while proof.is_none() && window < longest {
            orbits.engine.check_cancel()?;
            window = longest.min(window * 8);
            proof = Ash::with_sparks(cells, window, orbits);
        }
        proof
    }

    /// Proves a later generation, whose past is marked too, and then goes back. A spark that has fallen behind a ship
    /// needs that, because only its past ties it to the ship.
    fn with_sparks(cells: &[C], window: u64, orbits: &mut OrbitCache<C>) -> Option<Ash<C>> {
        let mut run = orbits.engine.start(cells);
        let mut marks = run.trace(window)?;
        let start = -(run.age() as i64);
        let later_cells = run.cells();
        marks.extend(run.trace(window)?);
        marks.sort();
        marks.dedup();
        let later = Ash::proven(grouped(&later_cells, &marks, &orbits.engine).iter_mut(), Vec::new(), window, orbits)?;
        let groups = later.groups.iter().map(|group| Vec::from_iter(group.cells_at(start)));
        (later.cells_at(start) == cells).then(|| Ash::proven(groups, Vec::new(), window, orbits))?
    }

    /// Checks that each group recurs and that none will meet. They must have kept apart for the length of the window.
    fn proven(
        groups: impl ExactSizeIterator<Item = impl AsMut<[C]>>,
        mut placed: Vec<Placed<C>>,
        window: u64,
        orbits: &mut OrbitCache<C>,
    ) -> Option<Ash<C>> {
        placed.reserve(groups.len());
        for group in groups {
            placed.push(orbits.place(group, window)?);
        }
        Some(Ash { groups: placed }).filter(|ash| ash.stays_apart(window, orbits))
    }

    fn stays_apart(&self, window: u64, orbits: &OrbitCache<C>) -> bool {
        let tree = LazyCell::new(|| TrackTree::new(self.tracks()));
        // Ships that fly side by side, with a common period within the window, have been seen not to interact.
        let in_formation = |a: Cycle, b: Cycle| a.shared_with(b).is_some_and(|both| both.period <= window);
        self.ships().all(|ship| {
            let track = ship.track();
            let met = select_counting(&tree, &orbits.engine, |other| !track.misses(other));
            met.is_some_and(|met| met.iter().all(|&other| in_formation(track.cycle, self.groups[other].orbit.cycle)))
        })
    }

    fn ships(&self) -> impl Iterator<Item = &Placed<C>> {
        self.groups.iter().filter(|group| group.orbit.cycle.moves())
    }

    /// The first age, from the negative `earliest` on, since which the groups would have left each other alone. Before
    /// that age a pattern can look like this ash and yet have a meeting ahead, from which all parts recover. `None`
    /// after a cancel.
    pub(in crate::lab) fn undisturbed_since(&self, earliest: i64, engine: &SmallEngine) -> Option<i64> {
        let tree = LazyCell::new(|| TrackTree::new(self.tracks()));
        self.ships().try_fold(earliest, |since, ship| {
            let track = ship.track().at(since);
            // The ship is among those met, since it does not miss itself.
            let met = select_counting(&tree, engine, |other| !track.misses(other.at(since)))?
                .into_iter()
                .map(|index| &self.groups[index]);
            let interaction = last_interaction(ship, &met.collect::<Vec<_>>(), since, engine);
            engine.check_cancel().map(|()| interaction.map_or(since, |age| age + 1))
        })
    }

    pub(in crate::lab) fn tracks(&self) -> impl Iterator<Item = Track> {
        self.groups.iter().map(Placed::track)
    }

    /// How the whole recurs, if nothing flies off from the rest.
    pub(in crate::lab) fn cycle(&self) -> Option<Cycle> {
        let mut cycles = self.groups.iter().map(|group| group.orbit.cycle);
        let first = cycles.next()?;
        cycles.try_fold(first, Cycle::shared_with)
    }

    /// The least common multiple of the groups' periods, unless that overflows.
    pub(in crate::lab) fn population_period(&self) -> Option<u64> {
        self.groups.iter().try_fold(1, |period, group| lcm(period, group.orbit.cycle.period))
    }

    /// The cells at an age, sorted. At a negative age they are those of ash that had always been settled.
    pub(in crate::lab) fn cells_at(&self, age: i64) -> Vec<C> {
        sorted(self.groups.iter().flat_map(|group| group.cells_at(age)))
    }

    /// Whether the pattern is just what [`Ash::cells_at`] gives.
    pub(in crate::lab) fn is_at(&self, age: i64, pattern: &Pattern) -> bool {
        pattern.population() == self.population_at(age) as u128
            && pattern_of(self.groups.iter().flat_map(|group| group.cells_at(age))).as_ref() == Some(pattern)
    }

    pub(in crate::lab) fn population_at(&self, age: i64) -> usize {
        self.groups.iter().map(|group| group.cells_at(age).len()).sum()
    }

    /// The type of each of [`Ash::objects`].
    pub(in crate::lab) fn object_types(&self, orbits: &mut OrbitCache<C>) -> Option<Vec<Arc<ObjectType>>> {
        self.objects(orbits)?.iter().map(|object| object.orbit.object_type(&orbits.engine).cloned()).collect()
    }

    /// The separate objects of all groups. `None` after a cancel, or if telling them apart takes too long.
    pub(in crate::lab) fn objects(&self, orbits: &mut OrbitCache<C>) -> Option<Vec<Placed<C>>> {
        let mut objects = Vec::with_capacity(2 * self.groups.len());
        self.groups.iter().try_for_each(|group| orbits.take_apart(group, &mut objects))?;
        Some(objects)
    }
}

/// [`TrackTree::select`] with its work counted. `None` after a cancel.
fn select_counting(tree: &TrackTree, engine: &SmallEngine, test: impl Fn(Track) -> bool) -> Option<Vec<usize>> {
    let mut comparisons = 0;
    let selected = tree.select(|track| {
        comparisons += 1;
        test(track)
    });
    engine.spend(comparisons * Track::WORK_TO_COMPARE).map(|()| selected)
}

/// The last negative age, from `earliest` on, at which the ship is near one of the groups and they do not all
/// take the step that they would take alone.
fn last_interaction<C: LiveCell>(
    ship: &Placed<C>,
    groups: &[&Placed<C>],
    earliest: i64,
    engine: &SmallEngine,
) -> Option<i64> {
    let cells_at = |age| sorted(groups.iter().flat_map(|group| group.cells_at(age)));
    let passing = groups.iter().filter(|other| !other.orbit.cycle.has_velocity_of(ship.orbit.cycle));
    let mut age = -1;
    while age >= earliest {
        engine.spend(groups.len() as u64 * Track::WORK_TO_COMPARE)?;
        let gap = passing.clone().map(|other| ship.track().at(age).gap(other.track().at(age))).min()?;
        if gap <= Track::REACH && engine.successor(&cells_at(age), age)? != cells_at(age + 1) {
            return Some(age);
        }
        // Nothing moves further than the rule's reach in a generation, and each track may be rounded by one more cell.
        age -= ((gap - Track::REACH) / (2 * engine.rule.reach()) - 1).max(1);
    }
    None
}

/// The cells, which are among the marks, by the group of marks that they lie in.
fn grouped<C: LiveCell>(cells: &[C], marks: &[Cell], engine: &SmallEngine) -> Groups<C> {
    let mut wanted = cells.iter().copied().peekable();
    let member = |(index, &mark): (usize, &Cell)| Some((index, wanted.next_if(|cell| cell.place() == mark)?));
    link(marks, 2 * engine.rule.reach()).groups(marks.iter().enumerate().filter_map(member))
}
