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
    /// Little or nothing was left of a drawing after a few seconds.
    DiedYoung,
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
/// A drawing that is over within this many generations has died young.
const YOUNG: u64 = 100;
/// So few cells that die at once were dots, and no picture.
const FEW_CELLS: u128 = 20;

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
        let document = &work.document;
        let world = work.world();
        let visible = work.view.viewport().visible();
        let origin = document.timeline().origin();
        let changes = document.scene().lasting_changes();
        let age = world.generation.since(origin.generation);
        let is_out_of_view = |cells: &Pattern| !cells.is_empty() && cells.inside(visible).is_empty();
        let has_settled = changes.as_ref().is_some_and(|changes| changes.is_empty()) || work.playback.has_ended();
        let drawn = origin.pattern.population();
        let is_young = document.is_hand_made() && (1..=YOUNG).contains(&age) && drawn > 0;
        if world.pattern.is_empty() {
            let hint = if age <= 2 && drawn <= FEW_CELLS { Hint::DiedAtOnce } else { Hint::DiedYoung };
            self.hint = is_young.then_some(hint);
        } else if has_settled && is_young && 4 * world.pattern.population() < drawn {
            self.hint = Some(Hint::DiedYoung);
        } else if has_settled && self.hint != Some(Hint::DiedYoung) {
            if document.is_hand_made() && !std::mem::replace(&mut self.has_counted, true) {
                let world = world.without_colours();
                let engine = work.engine;
                self.census = Some(effects.compute(move |progress| lab::identify_with(&world, 100, engine, progress)));
            }
        } else if !has_settled && work.playback.is_going() {
            self.hint = is_out_of_view(changes.as_ref().unwrap_or(&world.pattern)).then_some(Hint::OutOfView);
        }
    }
}
