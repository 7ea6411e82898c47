//! Events on their way to the app, and where the pointer is.

use std::collections::VecDeque;
use std::time::Duration;

use super::commands::Command;
use crate::paint::{Area, Point};
use crate::ui::{Event, Pointer};

#[derive(Default)]
pub(crate) struct Input {
    /// Events not yet acted on, each with its time.
    queue: VecDeque<(Event, Duration)>,
    double_click: Option<Event>,
    pointer: Pointer,
    pub(super) pushed: Option<PushedButton>,
}

/// A button of the strip or the status bar that the mouse holds down.
#[derive(Clone, Copy)]
pub(super) struct PushedButton {
    pub(super) command: &'static Command,
    pub(super) area: Area,
    /// Holding it has had an effect, so its release has none.
    pub(super) has_acted: bool,
}

/// How long an event waits for the result of the one before. Ctrl+V and Enter in quick succession
/// should drop the paste, and Space and F12 should show the next generation.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

impl Input {
    pub(crate) fn push(&mut self, event: Event, now: Duration) {
        self.queue.push_back((event, now));
    }

    /// The next event to act on, including the double clicks and holds that time makes.
    pub(crate) fn next(&mut self, now: Duration, awaits_a_result: bool) -> Option<Event> {
        if self.double_click.is_some() || self.queue.is_empty() {
            return self.double_click.take().or_else(|| self.pointer.hold(now));
        }
        let (event, at) =
            self.queue.pop_front_if(|(_, at)| !awaits_a_result || now.saturating_sub(*at) >= LONGEST_WAIT)?;
        self.double_click = self.pointer.observe(&event, at);
        Some(event)
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.pushed.is_some()
    }

    /// Whether the mouse is holding this command's button in.
    pub(super) fn is_pushing(&self, command: &Command) -> bool {
        self.pushed.is_some_and(|pushed| {
            pushed.command == command && self.pointer().is_some_and(|at| pushed.area.contains(at))
        })
    }

    /// Where the pointer is, unless it has left the window.
    pub(crate) fn pointer(&self) -> Option<Point> {
        self.pointer.at()
    }
}
