//! The engines that take turns with HashLife: the tiles for two states, and the byte grid for more.

use crate::engine::bytes::Bytes;
use crate::engine::hashlife::{BitLeaf, ByteLeaf, Leaf};
use crate::engine::repeats::Stepwise;
use crate::engine::simd::{InstructionSet, VECTOR_BYTES};
use crate::engine::tiles::Tiles;
use crate::engine::{Engine, EngineKind, EngineSettings};
use crate::progress::Progress;
use crate::world::{LEAF_SIDE, World};

/// An engine that computes every generation and counts its work, in about nanoseconds.
pub(in crate::engine) trait Stepper: Stepwise {
    const KIND: EngineKind;

    /// The leaves of the HashLife that runs the same rules.
    type Leaf: Leaf;

    fn with_settings(settings: EngineSettings) -> Self;

    /// Whether loading a pattern of so many leaves would cost far more than they do.
    fn is_wasteful(world: &World, leaves: u128) -> bool;

    /// Takes effect at the next load.
    fn limit_memory(&mut self, bytes: usize);

    /// Empties the board and gives back its memory.
    fn clear(&mut self);

    /// The work that may still be done. An advance returns early once it is used up.
    fn work_left(&mut self) -> &mut u64;

    /// The work for each generation in the last step.
    fn pace(&self) -> f64;

    /// About how many leaves a snapshot has.
    fn leaves(&self) -> u64;

    /// Measures the pace on a world that is advanced `span` at a time.
    fn probe(self, world: &World, span: u64, progress: &Progress) -> Option<f64>;
}

impl Stepper for Tiles {
    const KIND: EngineKind = EngineKind::Tiles;

    type Leaf = BitLeaf;

    fn with_settings(settings: EngineSettings) -> Tiles {
        Tiles::new(settings, InstructionSet::widest())
    }

    fn is_wasteful(_: &World, _: u128) -> bool {
        false
    }

    fn limit_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    fn clear(&mut self) {
        Tiles::clear(self);
    }

    fn work_left(&mut self) -> &mut u64 {
        &mut self.work_left
    }

    fn pace(&self) -> f64 {
        self.cost_per_generation()
    }

    fn leaves(&self) -> u64 {
        self.tile_count() * 3 / 2
    }

    /// A few steps let the settled tiles fall asleep.
    fn probe(mut self, world: &World, span: u64, progress: &Progress) -> Option<f64> {
        self.load(world).ok()?;
        let step_size = span.min(self.longest_step());
        for _ in 0..4 {
            self.advance_to(self.generation().after(step_size)?, progress).ok()?;
        }
        (!progress.is_cancelled()).then(|| self.pace())
    }
}

const LEAF_AREA: u64 = (LEAF_SIDE * LEAF_SIDE) as u64;

impl Stepper for Bytes {
    const KIND: EngineKind = EngineKind::Bytes;

    type Leaf = ByteLeaf;

    fn with_settings(settings: EngineSettings) -> Bytes {
        Bytes::new(settings.memory, InstructionSet::widest())
    }

    /// The grid covers the whole of the pattern's bounds.
    fn is_wasteful(world: &World, leaves: u128) -> bool {
        const SMALL_GRID: u128 = 4 << 20;
        const TOLERATED_WASTE: u128 = 8;
        world
            .pattern
            .bounds()
            .is_some_and(|bounds| bounds.area() > SMALL_GRID + TOLERATED_WASTE * leaves * u128::from(LEAF_AREA))
    }

    fn limit_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    fn clear(&mut self) {
        Bytes::clear(self);
    }

    fn work_left(&mut self) -> &mut u64 {
        self.work_left.get_or_insert(u64::MAX)
    }

    fn pace(&self) -> f64 {
        self.cost_per_generation() as f64
    }

    fn leaves(&self) -> u64 {
        self.vectors() / (LEAF_AREA / VECTOR_BYTES as u64)
    }

    fn probe(mut self, world: &World, _: u64, progress: &Progress) -> Option<f64> {
        self.load(world).ok()?;
        self.advance_to(self.generation().after(1)?, progress).ok()?;
        Some(self.pace())
    }
}
