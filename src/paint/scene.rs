//! A world with as much of its past as its colours need.

use std::ops::Range;

use super::rings::Rings;
use crate::world::{Generation, Pattern, World};

/// Colours and dots come from the remembered generations, so they are the same in every engine,
/// after any pan and in exported pictures.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) world: World,
    /// The generations just before, newest first; none if the display skipped them.
    past: Vec<Pattern>,
    recall: Recall,
    /// When each live cell was born, if that is recalled.
    rings: Option<Rings>,
}

/// What of its past a scene remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recall {
    /// This many generations before the present one.
    Generations(usize),
    /// When each live cell was born, as well as the ages.
    Births,
}

impl Default for Recall {
    fn default() -> Recall {
        Recall::Generations(Scene::DEPTH)
    }
}

impl Recall {
    /// With Rings, a run shows every generation up to this one, so that each cell's birth is known. After it, a cell
    /// counts as born when it first shows.
    const LAST_EXACT_BIRTH: Generation = Generation(2000);

    /// What is really remembered of this world. A large one gets only its ages, because each remembered generation is a
    /// whole pattern. So does a rule with many states, whose colours do not show the past.
    fn affordable(self, world: &World) -> Recall {
        const MOST_CELLS: u128 = 1_000_000;
        if world.pattern.population() > MOST_CELLS || world.rule.has_states() { Recall::default() } else { self }
    }

    /// How many generations before `target` must be seen one by one, for the colours there to be right.
    pub(crate) fn lead_in(self, world: &World, target: Generation) -> usize {
        match self.affordable(world) {
            Recall::Generations(depth) => depth,
            Recall::Births if target <= Recall::LAST_EXACT_BIRTH => target.0 as usize,
            Recall::Births => 0,
        }
    }

    /// The same for a picture, which has the time to follow the latest births at any age.
    pub(crate) fn lead_in_for_a_picture(self, world: &World, target: Generation) -> usize {
        self.lead_in(world, target.min(Recall::LAST_EXACT_BIRTH))
    }
}

impl Scene {
    /// How many generations the ages of live cells need.
    pub(crate) const DEPTH: usize = 6;
    /// The least age given to a cell that has been alive for as long as is known.
    pub(super) const ASSUMED_AGE: usize = 2;

    pub(crate) fn new(world: World) -> Scene {
        Scene { world, past: Vec::new(), recall: Recall::default(), rings: None }
    }

    /// The same scene, remembering this from now on.
    pub(crate) fn recalling(self, recall: Recall) -> Scene {
        Scene { recall, ..self }
    }

    /// How many generations before `target` must be shown one by one, for the colours there to be right.
    pub(crate) fn lead_in(&self, target: Generation) -> usize {
        self.recall.lead_in(&self.world, target)
    }

    /// [`Scene::lead_in`] for a frame of a fast run. Ages can be skipped there, but births cannot, because a cell keeps
    /// the colour of its birth.
    pub(crate) fn lead_in_while_running(&self, target: Generation) -> usize {
        if self.recall.affordable(&self.world) == Recall::Births { self.lead_in(target) } else { 0 }
    }

    pub(crate) fn lead_in_for_a_picture(&self, target: Generation) -> usize {
        self.recall.lead_in_for_a_picture(&self.world, target)
    }

    /// The generations after which a cell is born in the same colour again, if the colours tell when it was born.
    pub(crate) fn ring_period(&self) -> Option<u64> {
        (self.recall.affordable(&self.world) == Recall::Births).then_some(Rings::PERIOD)
    }

    /// Puts other cells on the board. Those that change lose their past, so an edit neither ages cells nor leaves dots.
    pub(crate) fn edit(&mut self, pattern: Pattern) {
        if !self.past.is_empty() {
            let changed = self.world.pattern.changes(&pattern);
            self.past = self.past.iter().map(|past| past.difference(&changed)).collect();
        }
        self.world.pattern = pattern;
        if let Some(rings) = &mut self.rings {
            rings.follow(&self.world);
        }
    }

    /// Goes on to a later generation of the same world. Skipping any generation loses the ages.
    pub(crate) fn show(&mut self, world: World) {
        let is_next = world.generation.since(self.world.generation) == 1;
        let recall = self.recall.affordable(&world);
        if recall == Recall::Births {
            self.rings.get_or_insert_with(|| Rings::new(&self.world)).follow(&world);
        } else {
            self.rings = None;
        }
        let depth = if let Recall::Generations(depth) = recall { depth } else { Scene::DEPTH };
        self.past.insert(0, std::mem::replace(&mut self.world, world).pattern);
        self.past.truncate(if is_next { depth } else { 0 });
    }

    /// The cells that differ from six generations ago, if that is known. Nearly all ash repeats within that time.
    pub(crate) fn lasting_changes(&self) -> Option<Pattern> {
        Some(self.past.get(Scene::DEPTH - 1)?.changes(&self.world.pattern))
    }

    /// For how many generations before the present one this is known.
    pub(crate) fn remembered(&self, recall: Recall) -> usize {
        match recall.affordable(&self.world) {
            Recall::Generations(_) => self.past.len(),
            Recall::Births => self.rings.as_ref().map_or(0, Rings::unbroken_generations),
        }
    }

    pub(super) fn past(&self, generations: Range<usize>) -> &[Pattern] {
        &self.past[generations.start.min(self.past.len())..generations.end.min(self.past.len())]
    }

    /// When each cell was born. If no births were followed, all cells count as newborn.
    pub(super) fn rings(&self) -> Rings {
        self.rings.clone().unwrap_or_else(|| Rings::new(&self.world))
    }
}
