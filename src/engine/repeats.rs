//! Skipping whole periods once a world is seen to repeat.
//!
//! A long advance is sampled at intervals, and each sample is compared with an anchor that is moved up
//! ever more seldom (Brent's method). Two equal samples are a whole number of periods apart.

use super::{Engine, EngineError};
use crate::progress::Progress;
use crate::world::{Generation, World};

/// The generations between samples: a multiple of the common periods (up to 8, 14, 15, 16, 30), and long enough to pay.
const INTERVAL: u64 = 1680;
/// A run that ends before this age is not sampled.
const LONG_RUN: u64 = 16 * INTERVAL;

/// An engine that computes every generation, and so gains from being told what it may leave out.
pub(super) trait Stepwise: Engine {
    /// Adds an even number to the generation and leaves the cells as they are.
    fn skip(&mut self, generations: u64);
}

pub(super) struct Skipping<E> {
    pub(super) engine: E,
    loaded_at: Generation,
    search: PeriodSearch,
}

#[derive(Default)]
struct PeriodSearch {
    anchor: Option<World>,
    /// How often the anchor has moved.
    round: u32,
    samples: u64,
    period: Option<u64>,
}

impl PeriodSearch {
    fn consider(&mut self, sample: World) {
        let repeated = self.anchor.as_ref().filter(|anchor| anchor.pattern == sample.pattern);
        // An odd distance would not bring a strobing background back.
        self.period = repeated.map(|anchor| sample.generation.since(anchor.generation)).filter(|apart| apart % 2 == 0);
        self.samples += 1;
        if self.samples >> self.round != 0 {
            self.anchor = Some(sample);
            self.round += 1;
            self.samples = 0;
        }
    }
}

impl<E: Stepwise> Skipping<E> {
    pub(super) fn new(engine: E) -> Skipping<E> {
        Skipping { loaded_at: engine.generation(), engine, search: PeriodSearch::default() }
    }

    fn next_sample(&self, target: Generation) -> Option<Generation> {
        let is_searching = self.search.period.is_none() && target.since(self.loaded_at) >= LONG_RUN;
        self.generation().after(INTERVAL).filter(|&sample| is_searching && sample <= target)
    }
}

impl<E: Stepwise> Engine for Skipping<E> {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        self.loaded_at = world.generation;
        self.search = PeriodSearch::default();
        self.engine.load(world)
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        while let Some(sample) = self.next_sample(target) {
            self.engine.advance_to(sample, progress)?;
            if self.generation() < sample {
                return Ok(());
            }
            self.search.consider(self.engine.snapshot());
        }
        if let Some(period) = self.search.period.filter(|_| !progress.is_cancelled()) {
            self.engine.skip(target.since(self.generation()) / period * period);
            progress.report(self.generation().0);
        }
        self.engine.advance_to(target, progress)
    }

    fn generation(&self) -> Generation {
        self.engine.generation()
    }

    fn snapshot(&mut self) -> World {
        self.engine.snapshot()
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.engine.edge_hit()
    }
}
