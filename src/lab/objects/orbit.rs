//! Cells that return to their own shape when they are left alone.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::object_type::ObjectType;
use super::separate::separate;
use crate::engine::{LiveCell, SmallEngine, SmallRun};
use crate::lab::cells::{bounds, displacement};
use crate::lab::motion::{Cycle, Track};
use crate::world::{Board, Cell, Rect};

/// Every phase of a periodic pattern on the infinite plane.
pub(in crate::lab) struct Orbit<C = Cell> {
    pub(in crate::lab) cycle: Cycle,
    phases: Vec<Vec<C>>,
    /// A rectangle that holds every phase, when it moves at the orbit's average velocity.
    hull: Rect,
    object_type: OnceCell<Arc<ObjectType>>,
    /// The separate objects that the orbit consists of; empty if it is a single object.
    parts: OnceCell<Vec<Placed<C>>>,
}

impl<C: LiveCell> Orbit<C> {
    /// The most cells that are stored, over all phases.
    const MOST_CELLS: usize = 8_000_000;

    /// Runs the cells until they recur, for at most `limit` generations.
    pub(in crate::lab) fn of(cells: &[C], limit: u64, engine: &SmallEngine) -> Option<Orbit<C>> {
        let cycle = Orbit::cycle_of(cells, limit, engine)?;
        let mut run = engine.start(cells);
        let mut phases = Vec::new();
        let mut room = Self::MOST_CELLS;
        let mut hull = bounds(cells)?;
        for age in 0..cycle.period as i64 {
            let phase = run.cells();
            room = room.checked_sub(phase.len())?;
            // The average velocity leads between cells, so the hull takes in the drift rounded both ways.
            let behind = Cycle { displacement: -cycle.displacement, ..cycle }.drift(age);
            hull = hull.union(bounds(&phase)?.moved(behind)).union(bounds(&phase)?.moved(-cycle.drift(age)));
            phases.push(phase);
            run.advance(1)?;
        }
        let hull = hull.grown(engine.rule.reach() - 1);
        Some(Orbit { cycle, phases, hull, object_type: OnceCell::new(), parts: OnceCell::new() })
    }

    /// Finds only the cycle, without storing the phases.
    pub(in crate::lab) fn cycle_of(cells: &[C], limit: u64, engine: &SmallEngine) -> Option<Cycle> {
        Orbit::cycle_of_run(engine.start(cells), cells, limit, engine)
    }

    /// [`Orbit::cycle_of`] for a run that has just started from these cells. One that explodes is given up.
    pub(in crate::lab) fn cycle_of_run(
        mut run: SmallRun<C>,
        cells: &[C],
        limit: u64,
        engine: &SmallEngine,
    ) -> Option<Cycle> {
        let explosion = 64 * cells.len() + 100_000;
        for period in 1..=limit {
            run.advance(1)?;
            let population = Some(run.population()).filter(|population| (1..explosion).contains(population))?;
            if population == cells.len()
                && engine.allows_period(period)
                && let Some(displacement) = displacement(cells, &run.cells())
                && engine.rule.is_same_after(displacement)
            {
                return Some(Cycle { period, displacement });
            }
        }
        None
    }

    /// The orbit's code, name and description. `None` after a cancel.
    pub(in crate::lab) fn object_type(&self, engine: &SmallEngine) -> Option<&Arc<ObjectType>> {
        if self.object_type.get().is_none() {
            let object_type = ObjectType::of(&self.phases, self.cycle, engine)?;
            self.object_type.get_or_init(|| Arc::new(object_type));
        }
        self.object_type.get()
    }
}

/// An orbit somewhere on the plane. Its ages count from the generation in which it was found.
#[derive(Clone)]
pub(in crate::lab) struct Placed<C = Cell> {
    pub(in crate::lab) orbit: Rc<Orbit<C>>,
    origin: Cell,
}

impl<C: LiveCell> Placed<C> {
    /// The cells at an age. At a negative age they are those that the object would have had, had it always been there.
    pub(in crate::lab) fn cells_at(&self, age: i64) -> impl ExactSizeIterator<Item = C> {
        let period = self.orbit.cycle.period as i64;
        let origin = self.origin + self.orbit.cycle.after(age.div_euclid(period));
        self.orbit.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| cell + origin)
    }

    /// The same object with its ages counted from that many generations later, which are whole periods.
    pub(in crate::lab) fn aged(&self, generations: u64) -> Placed<C> {
        let origin = self.origin + self.orbit.cycle.after((generations / self.orbit.cycle.period) as i64);
        Placed { orbit: self.orbit.clone(), origin }
    }

    pub(in crate::lab) fn track(&self) -> Track {
        Track { area: self.orbit.hull.moved(self.origin), cycle: self.orbit.cycle }
    }
}

/// Remembers the orbits that have been found, since the same few make up nearly all of any ash.
pub(in crate::lab) struct OrbitCache<C = Cell> {
    pub(in crate::lab) engine: SmallEngine,
    /// The orbits by their cells, moved so that the first is at the origin.
    known: FxHashMap<Vec<C>, Rc<Orbit<C>>>,
    cells_held: usize,
}

impl<C: LiveCell> OrbitCache<C> {
    /// Beyond this many cells the cache is emptied, which keeps a long search's memory flat.
    const MOST_CELLS: usize = 100_000;

    pub(in crate::lab) fn new(engine: SmallEngine) -> OrbitCache<C> {
        OrbitCache { engine, known: FxHashMap::default(), cells_held: 0 }
    }

    /// The orbit of these cells, if its period is at most `limit`. The cells are left moved to the origin.
    pub(in crate::lab) fn place(&mut self, mut cells: impl AsMut<[C]>, limit: u64) -> Option<Placed<C>> {
        let cells = cells.as_mut();
        let mut origin = cells.first()?.place();
        // Triangles may only move to others that point the same way.
        origin.x -= i64::from(!self.engine.rule.is_same_after(origin));
        for cell in &mut *cells {
            *cell = *cell - origin;
        }
        if let Some(orbit) = self.known.get(cells) {
            return (orbit.cycle.period <= limit).then(|| Placed { orbit: orbit.clone(), origin });
        }
        let orbit = Rc::new(Orbit::of(cells, limit, &self.engine)?);
        if self.cells_held > Self::MOST_CELLS {
            self.known.clear();
            self.cells_held = 0;
        }
        self.cells_held += orbit.phases.iter().map(Vec::len).sum::<usize>();
        self.known.insert(cells.to_vec(), orbit.clone());
        Some(Placed { orbit, origin })
    }

    /// Adds the objects that make up a group; `None` if telling them apart takes too long.
    pub(super) fn take_apart(&mut self, group: &Placed<C>, objects: &mut Vec<Placed<C>>) -> Option<()> {
        let Orbit { cycle, phases, parts, .. } = &*group.orbit;
        if parts.get().is_none() {
            let found = match separate(&phases[0], *cycle, Board::INFINITE, &self.engine)? {
                pieces if pieces.len() == 1 => Vec::new(),
                pieces => pieces.into_iter().map(|piece| self.place(piece, cycle.period)).collect::<Option<_>>()?,
            };
            parts.get_or_init(|| found);
        }
        match parts.get()?.as_slice() {
            [] => objects.push(group.clone()),
            parts => {
                objects.extend(parts.iter().map(|part| Placed { origin: part.origin + group.origin, ..part.clone() }))
            }
        }
        Some(())
    }
}
