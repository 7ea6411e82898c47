//! Finding guns and puffers. The population suggests a period, the islands of cells a displacement, and
//! [`Source`] has the last word.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::milestones::Milestones;
use super::source::Source;
use crate::lab::cells::{islands, moved};
use crate::lab::dish::{Dish, Medium, listed};
use crate::lab::motion::Cycle;
use crate::lab::objects::Catalogue;
use crate::progress::Progress;
use crate::world::{Cell, Generation, World};

/// Something that repeats for ever and leaves more objects each time.
#[derive(Clone, Copy, Debug)]
pub(in crate::lab) struct Growth {
    pub(in crate::lab) cycle: Cycle,
    /// From here on the population keeps a steady rhythm.
    pub(in crate::lab) from: Generation,
}

/// Follows a world in a dish of its own, since it needs the population of every generation.
#[derive(Default)]
pub(super) struct GrowthWatch {
    dish: Option<Dish>,
    /// By age.
    populations: Vec<i64>,
    /// The same for the area in which the world started.
    populations_at_home: Vec<i64>,
    /// The age for it; `u64::MAX` once the dish has given up.
    next_attempt: u64,
}

impl GrowthWatch {
    const OLDEST: u64 = 1 << 22;

    /// Tries a proof if the population grows about as a source makes it, and the last try was a while ago.
    pub(super) fn look(&mut self, milestones: &Milestones, last: bool, progress: &Progress) -> Option<Growth> {
        let age = milestones.age();
        let due = age >= self.next_attempt || last && self.next_attempt != u64::MAX;
        let likely = age <= GrowthWatch::OLDEST && (f64::MIN_POSITIVE..1.5).contains(&milestones.growth_order());
        (due && likely).then(|| self.prove(milestones.start(), age, progress))?
    }

    fn prove(&mut self, start: &World, age: u64, progress: &Progress) -> Option<Growth> {
        let medium = Medium::new(start.rule, start.generation, progress);
        self.next_attempt = u64::MAX;
        let cells = self.catch_up(start, age - age % 2, &medium)?;
        self.next_attempt = age + age / 2;
        let mut catalogue = Catalogue::new(medium);
        let overall = rhythm(&self.populations).filter(|rhythm| rhythm.gain > 0);
        // A gun and its ships may have periods that take too long to fall into step, so the gun alone gets a say.
        let at_home = || rhythm(&self.populations_at_home).filter(|rhythm| rhythm.gain == 0);
        let rhythm = overall.or_else(at_home)?;
        let cycle = lasting_source(&cells, rhythm.period, age, &mut catalogue)?;
        Some(Growth { cycle, from: start.generation.after(rhythm.from)? })
    }

    /// The cells at that age; `None` if the dish cannot get there.
    fn catch_up(&mut self, start: &World, age: u64, medium: &Medium) -> Option<Vec<Cell>> {
        let mut dish = self.dish.take().or_else(|| Some(medium.dish(&listed(&start.pattern)?)))?;
        while dish.age() < age {
            self.populations.push(dish.population() as i64);
            self.populations_at_home.push(dish.population_near(start.pattern.bounds()?) as i64);
            dish.advance(1)?;
        }
        Some(self.dish.insert(dish).cells())
    }
}

/// The shortest time in which a population's gains have lately repeated.
struct Rhythm {
    period: u64,
    /// The age since which they have.
    from: u64,
    /// Over the first such period.
    gain: i64,
}

fn rhythm(populations: &[i64]) -> Option<Rhythm> {
    let count = populations.len();
    (1..=count / 6).find_map(|period| {
        let gain = |age: usize| populations[age + period] - populations[age];
        let from = (0..count - 2 * period).rfind(|&age| gain(age) != gain(age + period)).map_or(0, |age| age + 1);
        (from <= count / 2).then(|| Rhythm { period: period as u64, from: from as u64, gain: gain(from) })
    })
}

/// The population may repeat sooner than the source, if that flips, or later, if its products blink.
fn lasting_source(cells: &[Cell], rhythm: u64, age: u64, catalogue: &mut Catalogue) -> Option<Cycle> {
    let medium = catalogue.medium.clone();
    let mut dish = medium.dish(cells);
    let longest = 4 * rhythm;
    (1..=longest).filter(|&period| longest.is_multiple_of(period) && medium.allows_period(period)).find_map(|period| {
        dish.advance(period - dish.age())?;
        let later = dish.cells();
        let lasts = |&cycle: &Cycle| {
            Source::find(cells, &later, cycle, &medium).is_some_and(|source| source.lasts(age, catalogue))
        };
        displacements(cells, &later, period).map(|displacement| Cycle { period, displacement }).find(lasts)
    })
}

/// The likeliest steps of a source: those by which most kinds of island have moved.
fn displacements(cells: &[Cell], later: &[Cell], period: u64) -> impl Iterator<Item = Cell> + use<> {
    const TRIED: usize = 4;
    let (before, after) = (outermost_islands(cells), outermost_islands(later));
    let mut votes: FxHashMap<Cell, usize> = FxHashMap::default();
    for (shape, places) in &before {
        for (&from, &to) in places.iter().zip(after.get(shape).into_iter().flatten()) {
            *votes.entry(to - from).or_default() += shape.len();
        }
    }
    let mut steps: Vec<Cell> = votes.keys().copied().collect();
    steps.retain(|step| step.x.unsigned_abs().max(step.y.unsigned_abs()) <= period);
    steps.sort_by_key(|step| (Reverse(votes[step]), *step));
    steps.into_iter().take(TRIED)
}

/// For each shape of island, where the first and the last one lie.
fn outermost_islands(cells: &[Cell]) -> FxHashMap<Vec<Cell>, [Cell; 2]> {
    let mut places: FxHashMap<Vec<Cell>, [Cell; 2]> = FxHashMap::default();
    for island in islands(cells) {
        places.entry(moved(&island, -island[0])).or_insert([island[0]; 2])[1] = island[0];
    }
    places
}
