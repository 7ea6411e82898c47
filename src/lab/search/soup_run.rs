//! A soup's run, without the gliders that have flown off. They would be half of all the work.

use crate::engine::SmallRun;
use crate::lab::motion::{Cycle, Track};
use crate::lab::objects::{OrbitCache, Placed};
use crate::world::Cell;

/// The generations between counts of the population. Nearly every period in Life's ash divides it.
pub(super) const STEP: u64 = 12;

/// The generations between searches for gliders.
const SEARCH_EVERY: u64 = 4 * STEP;

const GLIDER_CELLS: usize = 5;

pub(super) struct SoupRun {
    run: SmallRun,
    /// Their paths miss each other.
    gliders: Vec<Glider>,
}

/// A glider that has been taken out of the run.
struct Glider {
    placed: Placed,
    taken_at: u64,
    /// Nothing in the run can touch it up to this age.
    safe_until: u64,
}

impl Glider {
    fn cells_at(&self, age: u64) -> impl Iterator<Item = Cell> {
        self.placed.cells_at((age - self.taken_at) as i64)
    }

    fn track_at(&self, age: u64) -> Track {
        self.placed.track().at((age - self.taken_at) as i64)
    }
}

impl SoupRun {
    pub(super) fn new(run: SmallRun) -> SoupRun {
        SoupRun { run, gliders: Vec::new() }
    }

    pub(super) fn age(&self) -> u64 {
        self.run.age()
    }

    pub(super) fn population(&mut self) -> usize {
        self.run.population() + GLIDER_CELLS * self.gliders.len()
    }

    /// The run with all its gliders put back.
    pub(super) fn whole(&mut self) -> &mut SmallRun {
        let age = self.age();
        self.gliders.drain(..).for_each(|glider| self.run.toggle(glider.cells_at(age)));
        &mut self.run
    }

    /// Advances from an even age, by at most [`STEP`].
    pub(super) fn advance(&mut self, generations: u64, orbits: &mut OrbitCache) -> Option<()> {
        if generations < STEP {
            return self.whole().advance(generations);
        }
        if self.age().is_multiple_of(SEARCH_EVERY) {
            self.take_out_gliders(orbits);
        }
        self.put_back_endangered();
        self.run.advance(STEP)
    }

    fn take_out_gliders(&mut self, orbits: &mut OrbitCache) {
        let age = self.age();
        for cells in self.run.lone_groups(GLIDER_CELLS) {
            let Some(placed) = orbits.place(cells, STEP).filter(|placed| is_glider(placed.orbit.cycle)) else {
                continue;
            };
            if self.gliders.iter().all(|other| other.track_at(age).misses(placed.track())) {
                self.run.toggle(placed.cells_at(0));
                self.gliders.push(Glider { placed, taken_at: age, safe_until: age });
            }
        }
    }

    fn put_back_endangered(&mut self) {
        let age = self.age();
        while let Some(index) = self.gliders.iter().position(|glider| glider.safe_until < age + STEP) {
            let glider = &mut self.gliders[index];
            // Neither side is faster than a cell a generation, and a track may be rounded by one more.
            let gap = self.run.gap_to(glider.track_at(age).area.grown(1)) - Track::REACH;
            glider.safe_until = age + gap.max(0) as u64 / 2;
            if glider.safe_until < age + STEP {
                self.run.toggle(self.gliders.swap_remove(index).cells_at(age));
                // Whatever it hits may reach the others sooner than they have reckoned.
                self.gliders.iter_mut().for_each(|other| other.safe_until = age);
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
    use crate::world::{Generation, TwoState, oracle};

    /// Compares with a run that keeps all its cells, and gives the most gliders that were out at once.
    fn gliders_out(cells: &[Cell]) -> usize {
        let engine = SmallEngine::new(TwoState::life(), Generation::ZERO, &Progress::default());
        let (mut run, mut plain, mut most) = (SoupRun::new(engine.start(cells)), engine.start(cells), 0);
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
