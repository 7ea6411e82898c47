//! One bound on the memory for undo and the past, for all tabs together.

use super::Tabs;

impl Tabs {
    /// In bytes.
    pub(crate) const MOST_MEMORY: usize = 512 << 20;

    fn memory(&self) -> usize {
        let open = self.open.iter().map(|tab| tab.work.document.memory());
        let closed = self.closed.iter().map(|closed| closed.tab.work.document.memory_with_cells());
        open.chain(closed).sum()
    }

    /// Forgets what is least likely to be missed, until the rest fits this many bytes.
    pub(crate) fn trim_to(&mut self, most: usize) {
        while self.memory() > most && self.forget_something() {}
    }

    /// Checkpoints out of view go first, because a replay makes them again. Closed tabs go next, and then the oldest
    /// steps of the tab that has been out of view the longest.
    fn forget_something(&mut self) -> bool {
        let mut by_age: Vec<usize> = (0..self.open.len()).collect();
        by_age.sort_by_key(|&index| (index == self.shown, self.open[index].last_shown));
        let hidden = &by_age[..by_age.len() - 1];
        hidden.iter().any(|&index| self.open[index].work.document.forget_checkpoints())
            || self.closed.iter_mut().any(|closed| closed.tab.work.document.forget_checkpoints())
            || self.forget_the_oldest_closed()
            || by_age.iter().any(|&index| self.open[index].work.document.forget_a_step())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::work::{Document, Work};
    use crate::engine::EngineSettings;
    use crate::paint::Area;
    use crate::world::{Board, Info, Pattern, Rect, Soup, World};

    fn soup(seed: u64) -> Pattern {
        Soup { density: 0.5, seed }.fill(Rect::centred(320, 320)).unwrap()
    }

    fn fill_with_soups(tabs: &mut Tabs, most: usize) {
        for seed in 0..10 {
            tabs.shown_mut().work.edit("Fill", |document| document.set_pattern(soup(seed)));
            tabs.trim_to(most);
        }
    }

    fn count_undos(tabs: &mut Tabs) -> usize {
        std::iter::from_fn(|| tabs.shown_mut().work.document.undo()).count()
    }

    #[test]
    fn the_oldest_steps_of_the_tab_out_of_view_give_way_first() {
        let most = soup(0).memory_beside(&Pattern::default()) * 11 / 2;
        let document = Document::new(World::default(), Info::default());
        let work = Work::new(document, EngineSettings::default(), Area::new(0, 0, 640, 300));
        let mut tabs = Tabs::new(work, Board::INFINITE);
        fill_with_soups(&mut tabs, most);
        tabs.add(tabs.blank_document());
        fill_with_soups(&mut tabs, most);

        assert!(tabs.memory() <= most);
        assert_eq!(count_undos(&mut tabs), 4);
        assert_eq!(tabs.shown().work.world().pattern, soup(5));
        tabs.step(1);
        assert_eq!(count_undos(&mut tabs), 1);
    }
}
