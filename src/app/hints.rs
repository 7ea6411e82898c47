//! Help at the right moment: a line and one click, when a newcomer's run goes in a way that needs a word.

use super::effects::{Effects, Task};
use super::tabs::{Tab, TabId};
use super::work::{Version, Work};
use crate::lab::{self, Identity};
use crate::world::Pattern;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Hint {
    /// A few lone cells died at once.
    DiedAtOnce,
    /// All that still moves is outside the view.
    OutOfView,
    /// A scribble has become these objects.
    Settled(String),
}

#[derive(Default)]
pub(super) struct Hints {
    hint: Option<Hint>,
    /// The tab and the version that the hint is about.
    seen: Option<(TabId, Version)>,
    /// The census of a scribble that has settled. It is taken once for each edit.
    census: Option<Task<Identity>>,
    has_counted: bool,
}

/// Looking for changes in a larger pattern would slow the frames, and it is no newcomer's.
const MOST_CELLS: u128 = 20_000;

impl Hints {
    pub(super) fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Returns whether the hint has changed.
    pub(super) fn update(&mut self, tab: &Tab, effects: &mut Effects) -> bool {
        let before = self.hint.clone();
        let work = &tab.work;
        let version = work.document.version();
        let is_same_run = |(id, seen): (TabId, Version)| {
            id == tab.id() && seen.edit == version.edit && seen.generation <= version.generation
        };
        if !self.seen.is_some_and(is_same_run) {
            *self = Hints::default();
        }
        if self.seen.replace((tab.id(), version)) != Some((tab.id(), version))
            && tab.exercise.is_none()
            && work.world().pattern.population() <= MOST_CELLS
        {
            self.look(work, effects);
        }
        self.hint.take_if(|hint| *hint == Hint::OutOfView && work.view.follows());
        if let Some(identity) =
            Task::finish(&mut self.census).and_then(Result::ok).filter(|identity| !identity.census().is_empty())
        {
            self.hint = Some(Hint::Settled(identity.leftovers()));
        }
        self.hint != before
    }

    fn look(&mut self, work: &Work, effects: &mut Effects) {
        let (document, world, visible) = (&work.document, work.world(), work.view.viewport().visible());
        let (origin, changes) = (document.timeline().origin(), document.scene().lasting_changes());
        let age = world.generation.since(origin.generation);
        let is_out_of_view = |cells: &Pattern| !cells.is_empty() && cells.inside(visible).is_empty();
        if world.pattern.is_empty() {
            self.hint = (document.is_hand_made() && (1..=2).contains(&age) && !origin.pattern.is_empty())
                .then_some(Hint::DiedAtOnce);
        } else if changes.as_ref().is_some_and(|changes| changes.is_empty()) || work.playback.has_ended() {
            if document.is_hand_made() && !std::mem::replace(&mut self.has_counted, true) {
                let (world, engine) = (world.without_colours(), work.engine);
                self.census = Some(effects.compute(move |progress| lab::identify_with(&world, 100, engine, progress)));
            }
        } else if work.playback.is_going() {
            self.hint = is_out_of_view(changes.as_ref().unwrap_or(&world.pattern)).then_some(Hint::OutOfView);
        }
    }
}
