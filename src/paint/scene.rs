//! A world with as much of its past as its colours need.

use std::ops::Range;

use crate::world::{Pattern, World};

/// Colours and dots come from the remembered generations, so they are the same in every engine,
/// after any pan and in exported pictures.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) world: World,
    /// The generations just before, newest first; none if the display skipped them.
    past: Vec<Pattern>,
    /// How many generations are remembered.
    depth: usize,
}

impl Scene {
    /// How many generations the ages of live cells need.
    pub(crate) const DEPTH: usize = 6;
    /// The least age given to a cell that has been alive for as long as is known.
    pub(super) const ASSUMED_AGE: usize = 2;

    pub(crate) fn new(world: World) -> Scene {
        Scene { world, past: Vec::new(), depth: Scene::DEPTH }
    }

    /// The same scene, remembering this many generations from now on.
    pub(crate) fn with_depth(self, depth: usize) -> Scene {
        Scene { depth, ..self }
    }

    pub(crate) fn depth(&self) -> usize {
        Scene::depth_for(&self.world, self.depth)
    }

    /// A large world gets only its ages, because each remembered generation is a whole pattern. States show no trail.
    pub(crate) fn depth_for(world: &World, wanted: usize) -> usize {
        const MOST_CELLS: u128 = 1_000_000;
        if world.pattern.population() > MOST_CELLS || world.rule.has_states() { Scene::DEPTH } else { wanted }
    }

    /// Puts other cells on the board. Those that change lose their past, so an edit neither ages cells nor leaves dots.
    pub(crate) fn edit(&mut self, pattern: Pattern) {
        if !self.past.is_empty() {
            let changed = self.world.pattern.changes(&pattern);
            self.past = self.past.iter().map(|past| past.difference(&changed)).collect();
        }
        self.world.pattern = pattern;
    }

    /// Goes on to a later generation of the same world. Skipping any generation loses the past.
    pub(crate) fn show(&mut self, world: World) {
        let steps = world.generation.since(self.world.generation);
        self.past.insert(0, std::mem::replace(&mut self.world, world).pattern);
        self.past.truncate(if steps == 1 { self.depth() } else { 0 });
    }

    /// The cells that differ from six generations ago, if that is known. Nearly all ash repeats within that time.
    pub(crate) fn lasting_changes(&self) -> Option<Pattern> {
        Some(self.past.get(Scene::DEPTH - 1)?.changes(&self.world.pattern))
    }

    /// How many generations before the present one are known.
    pub(crate) fn remembered(&self) -> usize {
        self.past.len()
    }

    pub(super) fn past(&self, generations: Range<usize>) -> &[Pattern] {
        &self.past[generations.start.min(self.past.len())..generations.end.min(self.past.len())]
    }
}
