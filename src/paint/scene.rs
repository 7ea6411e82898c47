//! A world with as much of its past as its colours need.

use crate::world::{Pattern, World};

/// Colours and dots come from the remembered generations, so they are the same in every engine,
/// after any pan and in exported pictures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) world: World,
    /// The generations just before, newest first; none if the display skipped them.
    past: Vec<Pattern>,
}

impl Scene {
    /// How many generations are remembered.
    pub(crate) const DEPTH: usize = 6;
    /// The least age given to a cell that has been alive for as long as is known.
    pub(super) const ASSUMED_AGE: usize = 2;

    pub(crate) fn new(world: World) -> Scene {
        Scene { world, past: Vec::new() }
    }

    /// Puts other cells on the board. Those that change lose their past, so an edit neither ages cells nor leaves dots.
    pub(crate) fn edit(&mut self, pattern: Pattern) {
        if !self.past.is_empty() {
            let changed = self.world.pattern.differences(&pattern);
            self.past = self.past.iter().map(|past| past.minus(&changed)).collect();
        }
        self.world.pattern = pattern;
    }

    /// Goes on to a later generation of the same world. Skipping any generation loses the past.
    pub(crate) fn show(&mut self, world: World) {
        let steps = world.generation.since(self.world.generation);
        self.past.insert(0, std::mem::replace(&mut self.world, world).pattern);
        self.past.truncate(if steps == 1 { Scene::DEPTH } else { 0 });
    }

    /// How many generations before the present one are known.
    pub(crate) fn remembered(&self) -> usize {
        self.past.len()
    }

    pub(super) fn past(&self) -> &[Pattern] {
        &self.past
    }
}
