//! What is known of a world's past since its last edit.

use std::collections::BTreeMap;

use crate::world::{Generation, World};

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// Worlds to replay from, oldest first and sparser the older they are. The first is the last edit.
    checkpoints: Vec<World>,
    /// The counts seen so far. The counts outlast a step back, so that the graph can be dragged both ways.
    populations: BTreeMap<Generation, u128>,
    /// When a dead edge first changed the pattern's fate.
    pub(crate) edge_hit: Option<Generation>,
}

/// Roughly what the checkpoints of one run may take: half of what the window allows for undo and the past.
const MEMORY: u128 = 256 << 20;
const FEWEST_CHECKPOINTS: u128 = 4;
const MOST_POPULATIONS: usize = 4096;

impl Timeline {
    pub(crate) fn new(origin: World) -> Timeline {
        let populations = BTreeMap::from([(origin.generation, origin.pattern.population())]);
        Timeline { checkpoints: vec![origin], populations, edge_hit: None }
    }

    /// The world as it was last edited.
    pub(crate) fn origin(&self) -> &World {
        &self.checkpoints[0]
    }

    pub(super) fn has_checkpoints(&self) -> bool {
        self.checkpoints.len() > 1
    }

    pub(super) fn forget_checkpoints(&mut self) {
        self.checkpoints.truncate(1);
    }

    /// Roughly the bytes of the checkpoints after the last edit.
    pub(super) fn memory(&self) -> usize {
        self.checkpoints[1..].iter().map(Timeline::memory_of).sum()
    }

    /// Roughly the bytes of a world. The estimate is capped, because only a tree that shares most nodes exceeds the cap.
    pub(super) fn memory_of(world: &World) -> usize {
        rough_size(world).min(MEMORY / FEWEST_CHECKPOINTS) as usize
    }

    /// The same history in next to no memory: going back replays from the origin.
    pub(crate) fn slimmed(&self) -> Timeline {
        Timeline { edge_hit: self.edge_hit, ..Timeline::new(self.origin().clone()) }
    }

    /// The latest known world that is not past this generation.
    pub(crate) fn before(&self, generation: Generation) -> &World {
        self.checkpoints.iter().rfind(|world| world.generation <= generation).unwrap_or(self.origin())
    }

    pub(crate) fn record(&mut self, world: &World) {
        self.count(world.generation, world.pattern.population());
        if world.generation > self.origin().generation {
            self.checkpoints.retain(|earlier| earlier.generation < world.generation);
            self.checkpoints.push(world.clone());
            let room = (MEMORY / rough_size(world)).clamp(FEWEST_CHECKPOINTS, 64) as usize;
            while self.checkpoints.len() > room {
                self.drop_a_checkpoint(world.generation);
            }
        }
    }

    pub(crate) fn count(&mut self, generation: Generation, population: u128) {
        self.populations.insert(generation, population);
        if self.populations.len() > MOST_POPULATIONS {
            let last = self.furthest();
            let mut next = Generation::ZERO;
            let gap = last.since(self.origin().generation).div_ceil(MOST_POPULATIONS as u64 / 2) | 1;
            self.populations.retain(|&generation, _| {
                let kept = generation >= next || generation == last;
                next = if kept { Generation(generation.0 + gap) } else { next };
                kept
            });
        }
    }

    pub(crate) fn populations(&self) -> &BTreeMap<Generation, u128> {
        &self.populations
    }

    /// The latest generation that was reached.
    pub(crate) fn furthest(&self) -> Generation {
        self.populations.last_key_value().map_or(self.origin().generation, |(&generation, _)| generation)
    }

    /// Drops the checkpoint whose neighbours are closest together, measured against its age.
    fn drop_a_checkpoint(&mut self, now: Generation) {
        let gaps = self
            .checkpoints
            .windows(3)
            .map(|three| three[2].generation.since(three[0].generation) as f64 / now.since(three[1].generation) as f64);
        let index = gaps.zip(1..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |(_, index)| index);
        self.checkpoints.remove(index);
    }
}

/// At most this many bytes, found without walking the tree: a leaf for each cell, or for each 32x32 of the bounds.
pub(super) fn rough_size(world: &World) -> u128 {
    let area = world.pattern.bounds().map_or(0, |bounds| bounds.area());
    (world.pattern.population().min(area / 1024) + 1) * 256
}
