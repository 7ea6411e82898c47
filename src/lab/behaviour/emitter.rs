//! The proof that a gun or puffer runs for ever.
//!
//! The pattern is split into a core, which after one period is back with a batch of periodic objects beside it,
//! and the rest, which must be ash. That predicts every later generation, unless two of those things meet. So the
//! pattern runs until the first batch and the rest are out of reach of the core and of all batches to come. Any
//! meeting still ahead is then a moved copy of one that the run, or the proof for its ash, has already ruled out.

use rustc_hash::FxHashSet;

use crate::engine::{SmallEngine, StateCell};
use crate::lab::cells::{bounds, islands, minus, moved, sorted};
use crate::lab::motion::{Cycle, Track};
use crate::lab::objects::{Ash, CensusRow, OrbitCache, Placed, census, has_census};
use crate::world::Cell;

pub(in crate::lab) struct Emitter {
    pub(super) cycle: Cycle,
    core: Vec<StateCell>,
    /// The objects that one period makes, as they are at the end of the first.
    batch: Vec<StateCell>,
    pub(in crate::lab) rest: Vec<StateCell>,
}

impl Emitter {
    /// Finds a core by dropping islands until the rest come back by themselves. `later` is `cells` a period on.
    pub(in crate::lab) fn find(
        cells: &[StateCell],
        later: &[StateCell],
        cycle: Cycle,
        engine: &SmallEngine,
    ) -> Option<Emitter> {
        const ROUNDS: usize = 8;
        let islands = |cells: &[StateCell]| islands(cells, engine.rule.reach());
        let mut core = cells.to_vec();
        let mut later = later.to_vec();
        for _ in 0..ROUNDS {
            let returns = |&cell: &StateCell| later.binary_search(&(cell + cycle.displacement)).is_ok();
            let kept = sorted(islands(&core).into_iter().filter(|island| island.iter().all(returns)).flatten());
            if kept.len() == core.len() {
                let batch = minus(&later, &moved(&core, cycle.displacement));
                // What stays attached to its maker is a wick, not an object.
                let is_loose = islands(&later).len() == islands(&core).len() + islands(&batch).len();
                return (is_loose && !batch.is_empty()).then(|| Emitter {
                    cycle,
                    rest: minus(cells, &core),
                    core,
                    batch,
                });
            }
            let mut run = engine.start(&kept);
            run.advance(cycle.period)?;
            core = kept;
            later = run.cells();
        }
        None
    }

    /// Whether the emitter is proven never to be disturbed. The effort allowed grows with the `age` of the pattern.
    pub(in crate::lab) fn lasts(&self, age: u64, orbits: &mut OrbitCache<StateCell>) -> bool {
        self.prove(age, orbits).is_some()
    }

    /// What one period makes, and in how many equal, evenly spaced parts.
    pub(super) fn products(&self, age: u64, orbits: &mut OrbitCache<StateCell>) -> Option<(Vec<CensusRow>, u64)> {
        has_census(&orbits.engine.rule).then_some(())?;
        let batch = Ash::of_cells(&self.batch, self.window(age), orbits)?;
        let objects = batch.objects(orbits)?;
        let parts = (2..=objects.len() as i64).rev().find(|&parts| self.repeats_in(parts, &objects));
        Some((census(&batch, 0, orbits)?, parts.unwrap_or(1) as u64))
    }

    /// Whether the stream looks the same from the emitter after that part of its period: each object is then where
    /// one of this batch, or of one shortly before or after, is now.
    fn repeats_in(&self, parts: i64, objects: &[Placed<StateCell>]) -> bool {
        let period = self.cycle.period as i64;
        let Cell { x, y } = self.cycle.displacement;
        let seen = |object: &Placed<StateCell>, part: i64| {
            sorted(
                object.cells_at(part * period / parts).map(|cell| cell - Cell::new(part * x / parts, part * y / parts)),
            )
        };
        [objects.len() as i64, period, x, y].iter().all(|whole| whole % parts == 0) && {
            let now = FxHashSet::from_iter(
                (-2..=3).flat_map(|periods| objects.iter().map(move |object| seen(object, periods * parts))),
            );
            objects.iter().all(|object| now.contains(&seen(object, 1)))
        }
    }

    /// The longest period that an object may have.
    fn window(&self, age: u64) -> u64 {
        self.cycle.period.max(age / 8).clamp(32, 1024)
    }

    fn prove(&self, age: u64, orbits: &mut OrbitCache<StateCell>) -> Option<()> {
        let Cycle { period, displacement } = self.cycle;
        let window = self.window(age);
        let batch = Ash::of_cells(&self.batch, window, orbits)?;
        let rest = Ash::of_cells(&self.rest, window, orbits)?;
        let swept = bounds(&orbits.engine.start(&self.core).trace(period)?)?.grown(orbits.engine.rule.reach() - 1);
        let core = Track { area: swept.union(swept.moved(-displacement)), cycle: self.cycle };
        let mut counts = (1..).map(|doublings| 1 << doublings).take_while(|count| count * period <= 8 * age);
        let count = counts.find(|&count| self.is_clear_after(count, core, &batch, &rest, &orbits.engine))?;

        let batches = self.batches_after(count, &batch);
        let ash = sorted(rest.cells_at((count * period) as i64).into_iter().chain(batches.iter().copied()));
        Ash::of_cells(&batches, window, orbits)?;
        let proven = Ash::of_cells(&ash, window, orbits)?;
        let predicted = rest.cells_at(((count + 1) * period) as i64).into_iter();
        let predicted = sorted(predicted.chain(self.batches_after(count + 1, &batch)));
        self.runs_as_predicted(count, &proven, &predicted, &orbits.engine)
    }

    /// Whether, after that many periods, the oldest things are out of reach of the core and of all that it will make.
    fn is_clear_after(
        &self,
        count: u64,
        core: Track,
        batch: &Ash<StateCell>,
        rest: &Ash<StateCell>,
        engine: &SmallEngine,
    ) -> bool {
        let period = self.cycle.period;
        let core = core.moved(self.cycle.after(count as i64));
        let newest: Vec<Track> = batch.tracks().map(|track| track.moved(self.cycle.after(count as i64 - 1))).collect();
        let first_batch = batch.tracks().map(|track| track.at(((count - 1) * period) as i64));
        let mut oldest = first_batch.chain(rest.tracks().map(|track| track.at((count * period) as i64)));
        let work_for_each = (1 + newest.len() as u64) * Track::WORK_TO_COMPARE;
        let is_clear = |old: Track| core.misses(old) && newest.iter().all(|new| new.misses_from(self.cycle, old));
        oldest.all(|old| engine.spend(work_for_each).is_some() && is_clear(old))
    }

    fn batches_after(&self, count: u64, batch: &Ash<StateCell>) -> Vec<StateCell> {
        let age = |made: u64| ((count - 1 - made) * self.cycle.period) as i64;
        sorted((0..count).flat_map(|made| moved(&batch.cells_at(age(made)), self.cycle.after(made as i64))))
    }

    /// Runs the whole for `count` periods, and for one more beside the core alone. `ash` is all else at the
    /// start of that period and `next_ash` at its end.
    fn runs_as_predicted(
        &self,
        count: u64,
        ash: &Ash<StateCell>,
        next_ash: &[StateCell],
        engine: &SmallEngine,
    ) -> Option<()> {
        let with_core = |ash: &[StateCell], periods: u64| {
            sorted(moved(&self.core, self.cycle.after(periods as i64)).into_iter().chain(ash.iter().copied()))
        };
        let mut whole = engine.start(&with_core(&self.rest, 0));
        let mut core = engine.start(&self.core);
        whole.advance(count * self.cycle.period)?;
        (whole.cells() == with_core(&ash.cells_at(0), count)).then_some(())?;
        for age in 0..self.cycle.period as i64 {
            (whole.population() == core.population() + ash.population_at(age)).then_some(())?;
            whole.advance(1)?;
            core.advance(1)?;
        }
        (whole.cells() == with_core(next_ash, count + 1)).then_some(())
    }
}
