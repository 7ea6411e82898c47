//! Cells that return to their own shape when they are left alone.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apgcode::Canonical;
use super::census::Species;
use super::separate::separate;
use crate::lab::cells::{bounds, displacement};
use crate::lab::dish::Medium;
use crate::lab::motion::{Cycle, Track};
use crate::world::{Board, Cell, Rect};

/// Every phase of a periodic pattern on the infinite plane.
pub(in crate::lab) struct Orbit {
    pub(in crate::lab) cycle: Cycle,
    phases: Vec<Vec<Cell>>,
    /// Flying evenly, it holds every phase.
    hull: Rect,
    species: OnceCell<Arc<Species>>,
    /// Empty if it is one object.
    parts: OnceCell<Vec<Placed>>,
}

impl Orbit {
    /// Over all phases.
    const MOST_CELLS: usize = 8_000_000;

    /// Runs the cells until they recur, for at most `limit` generations.
    pub(in crate::lab) fn of(cells: &[Cell], limit: u64, medium: &Medium) -> Option<Orbit> {
        let cycle = Orbit::cycle_of(cells, limit, medium)?;
        let mut dish = medium.dish(cells);
        let (mut phases, mut room) = (Vec::new(), Orbit::MOST_CELLS);
        let mut hull = bounds(cells)?;
        for age in 0..cycle.period as i64 {
            let phase = dish.cells();
            room = room.checked_sub(phase.len())?;
            // An even flight passes between cells, so both the cell before and the one after count.
            let behind = Cycle { displacement: -cycle.displacement, ..cycle }.drift(age);
            hull = hull.union(bounds(&phase)?.moved(behind)).union(bounds(&phase)?.moved(-cycle.drift(age)));
            phases.push(phase);
            dish.advance(1)?;
        }
        Some(Orbit { cycle, phases, hull, species: OnceCell::new(), parts: OnceCell::new() })
    }

    /// Just the cycle, which takes no room.
    pub(in crate::lab) fn cycle_of(cells: &[Cell], limit: u64, medium: &Medium) -> Option<Cycle> {
        let mut dish = medium.dish(cells);
        for period in 1..=limit {
            dish.advance(1)?;
            let population = Some(dish.population()).filter(|&population| population > 0)?;
            if population == cells.len()
                && medium.allows_period(period)
                && let Some(displacement) = displacement(cells, &dish.cells())
            {
                return Some(Cycle { period, displacement });
            }
        }
        None
    }

    /// `None` after a cancel.
    pub(in crate::lab) fn species(&self, medium: &Medium) -> Option<&Arc<Species>> {
        if self.species.get().is_none() {
            let codes = self.phases.iter().map(|phase| medium.go_on().and_then(|()| Canonical::of(phase)));
            let best = codes.reduce(|best, other| Some(best?.better(other?))).flatten();
            medium.go_on()?;
            let species = match best {
                Some(best) => Species::new(Some(best.apgcode(self.cycle)), self.cycle, &best.cells),
                None => Species::new(None, self.cycle, &self.phases[0]),
            };
            self.species.get_or_init(|| Arc::new(species));
        }
        self.species.get()
    }
}

/// An orbit somewhere on the plane. Its ages count from the generation in which it was found.
#[derive(Clone)]
pub(in crate::lab) struct Placed {
    pub(in crate::lab) orbit: Rc<Orbit>,
    origin: Cell,
}

impl Placed {
    /// At a negative age, the cells that it would have had if it had always been there.
    pub(super) fn cells_at(&self, age: i64) -> impl ExactSizeIterator<Item = Cell> {
        let period = self.orbit.cycle.period as i64;
        let origin = self.origin + self.orbit.cycle.after(age.div_euclid(period));
        self.orbit.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| cell + origin)
    }

    pub(super) fn track(&self) -> Track {
        Track { area: self.orbit.hull.moved(self.origin), cycle: self.orbit.cycle }
    }
}

/// Remembers the orbits that it has met, since the same few make up nearly all of any ash.
pub(in crate::lab) struct Catalogue {
    pub(in crate::lab) medium: Medium,
    /// By their cells, the first of which is at the origin.
    orbits: FxHashMap<Vec<Cell>, Rc<Orbit>>,
    cells_held: usize,
}

impl Catalogue {
    /// Beyond this it starts afresh, which keeps a long search's memory flat.
    const MOST_CELLS: usize = 20_000;

    pub(in crate::lab) fn new(medium: Medium) -> Catalogue {
        Catalogue { medium, orbits: FxHashMap::default(), cells_held: 0 }
    }

    /// The orbit of these cells, if its period is at most `limit`.
    pub(in crate::lab) fn place(&mut self, mut cells: Vec<Cell>, limit: u64) -> Option<Placed> {
        let origin = *cells.first()?;
        cells.iter_mut().for_each(|cell| *cell = *cell - origin);
        if let Some(orbit) = self.orbits.get(&cells) {
            return (orbit.cycle.period <= limit).then(|| Placed { orbit: orbit.clone(), origin });
        }
        let orbit = Rc::new(Orbit::of(&cells, limit, &self.medium)?);
        if self.cells_held > Catalogue::MOST_CELLS {
            self.orbits.clear();
            self.cells_held = 0;
        }
        self.cells_held += orbit.phases.iter().map(Vec::len).sum::<usize>();
        self.orbits.insert(cells, orbit.clone());
        Some(Placed { orbit, origin })
    }

    /// Adds the objects that make up a group; `None` if telling them apart takes too long.
    pub(super) fn take_apart(&mut self, group: &Placed, objects: &mut Vec<Placed>) -> Option<()> {
        let Orbit { cycle, phases, parts, .. } = &*group.orbit;
        if parts.get().is_none() {
            let found = match separate(&phases[0], *cycle, Board::INFINITE, &self.medium)? {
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
