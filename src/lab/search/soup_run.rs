//! A soup's run, without the gliders that have flown off. They would be half of all the work.

use crate::engine::{LiveCell, SmallRun};
use crate::lab::motion::{Cycle, Track};
use crate::lab::objects::{Ash, OrbitCache, Placed};
use crate::world::Rect;

/// The generations between counts of the population. Nearly every period in Life's ash divides it.
pub(super) const STEP: u64 = 12;

/// The generations between searches for gliders.
const SEARCH_EVERY: u64 = 2 * STEP;

const GLIDER_CELLS: usize = 5;
/// A glider that is nearer than this to other cells could be caught within a step, even if it flies away.
const GLIDER_GAP: i64 = 14;

#[derive(Clone)]
pub(super) struct SoupRun<C> {
    run: SmallRun<C>,
    /// Their paths miss each other. Only a rule with two states has any.
    gliders: Vec<Glider<C>>,
}

/// A glider that has been taken out of the run.
#[derive(Clone)]
struct Glider<C> {
    placed: Placed<C>,
    taken_at: u64,
    /// Nothing in the run can touch it up to this age.
    safe_until: u64,
}

impl<C: LiveCell> Glider<C> {
    fn track_at(&self, age: u64) -> Track {
        self.placed.track().at((age - self.taken_at) as i64)
    }

    /// How long nothing can touch the glider, given the gap from an area to the other cells at this age. `None` if that
    /// is less than a step.
    fn next_safe_until(&self, age: u64, gap_to: impl FnOnce(Rect) -> i64) -> Option<u64> {
        // The rest is no faster than a cell a generation and the glider is slower, so within a step the gap is least at
        // its end. A track may be rounded by one more cell.
        let gap = gap_to(self.track_at(age + STEP).area.grown(1)) - Track::REACH;
        let spare = u64::try_from(gap).ok()?.checked_sub(STEP)?;
        let Cycle { period, displacement } = self.placed.orbit.cycle;
        let closing_in_a_period = period + displacement.x.unsigned_abs().max(displacement.y.unsigned_abs());
        Some(age + STEP + spare * period / closing_in_a_period)
    }

    fn set_in(&self, run: &mut SmallRun<C>, is_present: bool) {
        let cells = self.placed.cells_at((run.age() - self.taken_at) as i64);
        if let Some(bits) = run.bits() {
            bits.set(cells.map(C::place), is_present);
        }
    }
}

impl<C: LiveCell> SoupRun<C> {
    pub(super) fn new(run: SmallRun<C>) -> SoupRun<C> {
        SoupRun { run, gliders: Vec::new() }
    }

    /// A copy that may run for as long as it takes.
    pub(super) fn without_limit(&self) -> SoupRun<C> {
        SoupRun { run: self.run.clone().with_step_limit(u64::MAX), gliders: self.gliders.clone() }
    }

    pub(super) fn age(&self) -> u64 {
        self.run.age()
    }

    pub(super) fn population(&mut self) -> usize {
        self.run.population() + GLIDER_CELLS * self.gliders.len()
    }

    /// The run with all its gliders put back.
    pub(super) fn whole(&mut self) -> &mut SmallRun<C> {
        for glider in self.gliders.drain(..) {
            glider.set_in(&mut self.run, true);
        }
        &mut self.run
    }

    /// Gliders stay out only for whole steps, which start at multiples of [`STEP`].
    pub(super) fn advance(&mut self, generations: u64, orbits: &mut OrbitCache<C>) -> Option<()> {
        let end = self.age() + generations;
        while self.age() < end {
            let stride = (STEP - self.age() % STEP).min(end - self.age());
            if stride < STEP {
                self.whole();
            } else if self.age().is_multiple_of(SEARCH_EVERY) {
                self.take_out_gliders(orbits);
            }
            self.put_back_endangered();
            self.run.advance(stride)?;
        }
        Some(())
    }

    /// Advances by [`STEP`], and gives the ash if that proves the soup to have settled before.
    pub(super) fn advance_proving(&mut self, orbits: &mut OrbitCache<C>) -> Option<Ash<C>> {
        self.put_back_endangered();
        let gliders = self.gliders.iter().map(|glider| glider.placed.aged(self.run.age() - glider.taken_at)).collect();
        Ash::of(&mut self.run, gliders, STEP, orbits)
    }

    fn take_out_gliders(&mut self, orbits: &mut OrbitCache<C>) {
        let age = self.age();
        let Some(bits) = self.run.bits() else { return };
        for cells in bits.lone_groups(GLIDER_CELLS, GLIDER_GAP) {
            let Some(placed) = orbits.place(cells, STEP).filter(|placed| is_glider(placed.orbit.cycle)) else {
                continue;
            };
            if self.gliders.iter().all(|other| other.track_at(age).misses(placed.track())) {
                let glider = Glider { placed, taken_at: age, safe_until: age };
                glider.set_in(&mut self.run, false);
                self.gliders.push(glider);
            }
        }
    }

    fn put_back_endangered(&mut self) {
        let age = self.age();
        while let Some(index) = self.gliders.iter().position(|glider| glider.safe_until < age + STEP) {
            let Some(bits) = self.run.bits() else { return };
            let glider = &mut self.gliders[index];
            if let Some(safe_until) = glider.next_safe_until(age, |area| bits.gap_to(area)) {
                glider.safe_until = safe_until;
            } else {
                self.gliders.swap_remove(index).set_in(&mut self.run, true);
                // Whatever it hits may reach the others sooner than they have reckoned.
                for other in &mut self.gliders {
                    other.safe_until = age;
                }
            }
        }
    }
}

/// Whether it moves, and has its first population again after each step.
fn is_glider(cycle: Cycle) -> bool {
    cycle.moves() && STEP.is_multiple_of(cycle.period)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::SmallEngine;
    use crate::lab::SearchPlan;
    use crate::lab::cells::sorted;
    use crate::progress::Progress;
    use crate::world::{Cell, Generation, TwoState, oracle};

    /// Compares with a run that keeps all its cells, and gives the most gliders that were out at once.
    fn gliders_out(cells: &[Cell]) -> usize {
        let engine = SmallEngine::new(TwoState::life(), Generation::ZERO, &Progress::default());
        let mut run = SoupRun::new(engine.start(cells));
        let mut plain = engine.start(cells);
        let mut most = 0;
        let mut orbits = OrbitCache::new(engine);
        while plain.age() < 2400 {
            run.advance(STEP, &mut orbits).and(plain.advance(STEP)).unwrap();
            assert_eq!(run.population(), plain.population());
            most = most.max(run.gliders.len());
        }
        assert_eq!(run.whole().cells(), plain.cells());
        most
    }

    #[test]
    fn taking_gliders_out_changes_no_soup() {
        assert!((0..100).map(|soup| gliders_out(&SearchPlan::default().cells(soup))).sum::<usize>() > 100);
    }

    #[test]
    fn a_glider_is_back_in_time_for_a_crash() {
        let glider = oracle::picture(".O. ..O OOO");
        for target in ["OO OO", ".O. O.. OOO", ".OO OO. .O."] {
            let target = oracle::picture(target)
                .moved(Cell::new(200, if target.starts_with(".O. ") { 0 } else { 200 }))
                .unwrap();
            assert!(gliders_out(&sorted(glider.union(&target).cells())) > 0);
        }
    }
}
