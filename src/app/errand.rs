//! Jobs that the status bar reports on: opening, saving, exporting, pasting.

use std::time::Duration;

use super::{Action, App, Task};
use crate::progress::Progress;

pub(super) struct Errand {
    /// What it is doing: "Opening gun.rle".
    doing: String,
    /// What its progress counts up to, if it counts.
    total: Option<u64>,
    stake: Stake,
    started: Duration,
    progress: Progress,
    poll: Box<dyn FnMut(Stake) -> Option<Action>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stake {
    Ordinary,
    /// It writes work down, so the program finishes it before it quits.
    Saving,
    /// It will change the board. So it waits while a dialog is open, and is dropped with the sheet that it was for.
    Board,
}

impl Errand {
    /// One that is over sooner is not worth a word.
    const QUIET: Duration = Duration::from_millis(200);

    pub(super) fn counting_to(&mut self, total: u64) {
        self.total = Some(total);
    }

    pub(super) fn staking(&mut self, stake: Stake) {
        self.stake = stake;
    }

    pub(super) fn is_young(&self, now: Duration) -> bool {
        now - self.started < Errand::QUIET
    }

    pub(super) fn report(&self, now: Duration) -> Option<String> {
        let share =
            self.total.map(|total| format!(" {}%", u128::from(self.progress.done()) * 100 / u128::from(total.max(1))));
        (!self.is_young(now)).then(|| format!("{}…{} (Esc cancels)", self.doing, share.unwrap_or_default()))
    }
}

impl App {
    /// Goes on with `then` when the task succeeds, and shows the error if it fails.
    pub(super) fn when_done<T: 'static>(
        &mut self,
        doing: impl Into<String>,
        task: Task<T>,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> &mut Errand {
        let (progress, mut then) = (task.progress().clone(), Some(then));
        let poll = Box::new(move |stake: Stake| {
            let (outcome, then, cancelled) = (task.outcome()?, then.take()?, task.progress().is_cancelled());
            Some(Box::new(move |app: &mut App| match outcome {
                Ok(value) => then(app, value),
                Err(_) if cancelled => {}
                Err(error) if stake == Stake::Saving => app.alert(&error),
                Err(error) => app.complain(&error),
            }) as Action)
        });
        self.errands.push_mut(Errand {
            doing: doing.into(),
            total: None,
            stake: Stake::Ordinary,
            started: self.now,
            progress,
            poll,
        })
    }

    pub(super) fn finish_errands(&mut self) {
        while let Some(action) = self.take_a_finished_errand() {
            action(self);
            self.redraw();
        }
    }

    fn take_a_finished_errand(&mut self) -> Option<Action> {
        let in_dialog = self.dialogs.is_open();
        let mut due =
            self.errands.iter_mut().enumerate().filter(|(_, errand)| !in_dialog || errand.stake != Stake::Board);
        let (index, action) = due.find_map(|(index, errand)| Some((index, (errand.poll)(errand.stake)?)))?;
        self.errands.remove(index);
        Some(action)
    }

    /// Returns whether there was one to cancel.
    pub(super) fn cancel_errand(&mut self) -> bool {
        self.errands.pop().inspect(|errand| self.say(format!("{} was cancelled", errand.doing))).is_some()
    }

    pub(super) fn keep_errands(&mut self, wanted: fn(Stake) -> bool) {
        self.errands.retain(|errand| wanted(errand.stake));
    }
}
