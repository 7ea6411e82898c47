//! Showing nothing but the board, with a button that leads out whenever the mouse moves.

use std::time::Duration;

#[derive(Default)]
pub(super) struct FullScreen {
    is_on: bool,
    /// When the button goes, while it shows.
    button_until: Option<Duration>,
}

const BUTTON_TIME: Duration = Duration::from_secs(4);

impl FullScreen {
    pub(super) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(super) fn toggle(&mut self, now: Duration) {
        self.is_on = !self.is_on;
        self.show_button(now);
    }

    pub(super) fn show_button(&mut self, now: Duration) {
        self.button_until = self.is_on.then_some(now + BUTTON_TIME);
    }

    pub(super) fn shows_button(&self) -> bool {
        self.button_until.is_some()
    }

    /// Returns whether the button has just gone.
    pub(super) fn set_time(&mut self, now: Duration) -> bool {
        self.button_until.take_if(|until| now >= *until).is_some()
    }
}
