//! Noticing tiles that a shorter step would put to sleep.

use super::cache::WindowKey;
use super::task::Task;

/// The digests of each tile's window in the last three steps.
#[derive(Default)]
pub(super) struct RecentWindows([Vec<WindowKey>; 3]);

impl RecentWindows {
    /// Takes the tasks of a step, and counts those whose window is that of three steps ago. With steps of eight
    /// generations they have a period of 3, 6, 12 or 24.
    pub(super) fn count_repeats(&mut self, tasks: &[Task], tiles: usize) -> usize {
        self.0.rotate_left(1);
        let keys = &mut self.0[0];
        keys.resize(tiles, WindowKey::default());
        let mut repeats = 0;
        for task in tasks {
            if let Some(key) = task.lookup.key() {
                repeats += usize::from(std::mem::replace(&mut keys[task.tile as usize], key) == key);
            }
        }
        repeats
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::simd::InstructionSet;
    use crate::engine::tiles::Tiles;
    use crate::engine::{Engine, EngineSettings};
    use crate::progress::Progress;
    use crate::world::{Generation, Rect, Soup, World, oracle};

    fn takes_shorter_steps(rule: &str) -> bool {
        let pattern = Soup { density: 0.375, seed: 1 }.fill(Rect::centred(300, 300)).unwrap();
        let mut tiles = Tiles::new(EngineSettings::default(), InstructionSet::widest());
        tiles.load(&World { rule: oracle::rule(rule), ..World::new(pattern) }).unwrap();
        tiles.advance_to(Generation(1200), &Progress::default()).unwrap();
        tiles.has_many_oscillators
    }

    #[test]
    fn steps_shrink_for_oscillators_and_not_for_ships() {
        assert!(takes_shorter_steps("B2-a/S12"));
        assert!(!takes_shorter_steps("B3/S2-i34q"));
    }
}
