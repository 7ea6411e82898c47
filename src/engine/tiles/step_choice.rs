//! The size of the steps in a costly rule, which decides the periods that sleep.
//!
//! Steps of eight generations are the fastest for chaos, and let the periods 8 and 16 sleep. Steps of six let 3, 6 and
//! 12 sleep. They get one trial, once many tiles show such a period, and stay if they leave fewer tiles awake.

use super::cache::WindowKey;
use super::task::Task;
use super::tile::HALO;

const LONG: usize = HALO;
const SHORT: usize = 6;
/// The trial begins when one tile in this many repeats after three long steps.
const FEW_TILES: usize = 16;
/// A change of size wakes all tiles, and they are asleep again after this many steps.
const TRIAL_STEPS: usize = 4;

pub(super) enum StepChoice {
    /// Long steps, with the digests of each tile's window in the last three.
    Watching([Vec<WindowKey>; 3]),
    Trying {
        awake_before: usize,
        steps: usize,
    },
    Chosen(usize),
}

impl Default for StepChoice {
    fn default() -> StepChoice {
        StepChoice::Watching(Default::default())
    }
}

impl StepChoice {
    pub(super) fn longest(&self) -> usize {
        match *self {
            StepChoice::Watching(_) => LONG,
            StepChoice::Trying { .. } => SHORT,
            StepChoice::Chosen(size) => size,
        }
    }

    /// Takes the finished tasks of a step of that size, in a world of that many tiles.
    pub(super) fn note_step(&mut self, size: usize, tasks: &[Task], tiles: usize) {
        let is_whole_step = size == self.longest();
        match self {
            StepChoice::Watching(keys) if is_whole_step => {
                keys.rotate_left(1);
                if FEW_TILES * count_repeats(&mut keys[0], tasks) > tiles {
                    *self = StepChoice::Trying { awake_before: tasks.len(), steps: 0 };
                }
            }
            StepChoice::Trying { awake_before, steps } => {
                *steps = if is_whole_step { *steps + 1 } else { 0 };
                if *steps == TRIAL_STEPS {
                    *self = StepChoice::Chosen(if tasks.len() < *awake_before { SHORT } else { LONG });
                }
            }
            _ => {}
        }
    }
}

/// Counts the tasks whose window has the digest that `keys` has for their tile, and enters the new digests.
fn count_repeats(keys: &mut Vec<WindowKey>, tasks: &[Task]) -> usize {
    let needed = tasks.last().map_or(0, |task| task.tile as usize + 1);
    keys.resize(keys.len().max(needed), WindowKey::default());
    let mut repeats = 0;
    for task in tasks {
        if let Some(key) = task.key {
            repeats += usize::from(std::mem::replace(&mut keys[task.tile as usize], key) == key);
        }
    }
    repeats
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::InstructionSet;
    use crate::engine::tiles::Tiles;
    use crate::engine::{Engine, EngineSettings};
    use crate::progress::Progress;
    use crate::world::{Generation, Rect, Soup, World, oracle};

    fn after_a_soup(rule: &str) -> StepChoice {
        let pattern = Soup { density: 0.375, seed: 1 }.fill(Rect::centred(500, 500)).unwrap();
        let mut tiles = Tiles::new(EngineSettings::default(), InstructionSet::widest());
        tiles.load(&World { rule: oracle::rule(rule), ..World::new(pattern) }).unwrap();
        tiles.advance_to(Generation(1200), &Progress::default()).unwrap();
        tiles.step_choice
    }

    #[test]
    fn steps_shrink_only_where_more_tiles_sleep() {
        assert!(matches!(after_a_soup("B2-a/S12"), StepChoice::Chosen(SHORT)), "oscillators of period 3");
        assert!(matches!(after_a_soup("B3/S2-i34q"), StepChoice::Watching(_)), "ships");
        assert!(
            matches!(after_a_soup("B2c3einqy4ijrwy5akn6c8/S012akn3eik4ejrtz5ceijr6en"), StepChoice::Chosen(LONG)),
            "more of period 8 than of 3"
        );
    }
}
