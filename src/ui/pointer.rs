use std::time::Duration;

use super::{Button, Event};
use crate::paint::{Point, Size};

/// Follows the mouse, and makes the events that depend on time: double clicks and holds.
#[derive(Default)]
pub(crate) struct Pointer {
    at: Option<Point>,
    last_click: Option<(Point, Duration)>,
    /// The button that is down, and when its next hold is due.
    held: Option<(Button, Duration)>,
}

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const FIRST_HOLD: Duration = Duration::from_millis(400);
const NEXT_HOLD: Duration = Duration::from_millis(50);

impl Pointer {
    /// Where it is, unless it has left the window.
    pub(crate) fn at(&self) -> Option<Point> {
        self.at
    }

    /// Takes note of an event, and returns the double click that it completes.
    pub(crate) fn observe(&mut self, event: &Event, now: Duration) -> Option<Event> {
        match *event {
            Event::Press { button, at, .. } => {
                self.at = Some(at);
                self.held = self.held.or(Some((button, now + FIRST_HOLD)));
                return (button == Button::Left && self.completes_double_click(at, now))
                    .then_some(Event::DoubleClick(at));
            }
            Event::Release { button, .. } => self.held = self.held.filter(|&(held, _)| held != button),
            Event::Move(at) | Event::Wheel { at, .. } => self.at = Some(at),
            Event::PointerLeft if self.held.is_none() => self.at = None,
            Event::FocusLost => self.held = None,
            _ => {}
        }
        None
    }

    /// The hold that is due by now.
    pub(crate) fn hold(&mut self, now: Duration) -> Option<Event> {
        let (_, due) = self.held.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + NEXT_HOLD;
        self.at.map(Event::Hold)
    }

    fn completes_double_click(&mut self, at: Point, now: Duration) -> bool {
        let near = Size::new(1, 1).at(at).inset(-2);
        let double = self.last_click.is_some_and(|(first, then)| near.contains(first) && now - then < DOUBLE_CLICK);
        self.last_click = (!double).then_some((at, now));
        double
    }
}
