//! Who gets an event: the dialog on top, the open menu, a command or the board.

use std::time::Duration;

use super::App;
use super::commands::{self, Command};
use super::playback::Mode;
use crate::paint::Point;
use crate::ui::{Chord, Event, Key};
use crate::world::Cell;

/// How long an event waits for the result of the one before. Ctrl+V and Enter in quick succession
/// should drop the paste, and Space and F12 should show the next generation.
const PATIENCE: Duration = Duration::from_millis(250);

impl App {
    pub(super) fn act_on_events(&mut self) {
        loop {
            let (now, awaiting) = (self.now, self.awaits_a_result());
            let Some((event, at)) = self.inbox.pop_front_if(|(_, at)| !awaiting || now.saturating_sub(*at) >= PATIENCE)
            else {
                break;
            };
            let double_click = self.pointer.observe(&event, at);
            [event].into_iter().chain(double_click).for_each(|event| self.act_on(event));
        }
        if self.inbox.is_empty()
            && let Some(hold) = self.pointer.hold(self.now)
        {
            self.act_on(hold);
        }
    }

    fn awaits_a_result(&self) -> bool {
        let stepping = matches!(self.playback.mode, Mode::Seeking(_)) && self.gesture.is_none();
        stepping || self.errands.iter().any(|errand| errand.is_young(self.now)) || self.dialogs.awaits_a_result()
    }

    fn act_on(&mut self, event: Event) {
        self.redraw();
        if let Some(command) = self.command_for(&event).filter(|command| command.works_everywhere) {
            return self.perform(command);
        }
        if self.dialogs.is_open() {
            return self.give_to_dialog(event);
        }
        if self.menu.is_open() {
            let chosen = self.menu.handle(&self.menus(), self.layout().size.width, &event);
            return chosen.map_or((), |command| self.perform(command));
        }
        if matches!(event, Event::Key(_) | Event::Press { .. }) && self.stop_at_a_touch(&event) {
            return;
        }
        if self.gesture.is_none() && self.menu.try_open(&self.menus(), &event) {
            return;
        }
        match event {
            Event::Key(chord) => self.on_key(chord),
            _ => self.on_mouse(event),
        }
    }

    fn command_for(&self, event: &Event) -> Option<&'static Command> {
        if let Event::Key(chord) = event { commands::bound_to(*chord) } else { None }
    }

    /// Returns whether the key or click was used up by stopping something.
    fn stop_at_a_touch(&mut self, event: &Event) -> bool {
        let quits = matches!(*event, Event::Press { at, .. } if self.button_at(at).is_some_and(|(command, _)| command.works_everywhere));
        if self.playback.is_leaping() && !quits {
            self.playback.interrupt();
            return true;
        }
        let stops = self.settings.any_key_stops && self.playback.mode == Mode::Running && !quits;
        if stops {
            self.stop();
        }
        stops
    }

    fn on_key(&mut self, chord: Chord) {
        let steps = if chord.shift { 8 } else { 1 };
        match (arrow(chord.key), &mut self.ghost) {
            (Some(way), Some(ghost)) => ghost.nudge(Cell::new((way.x * steps).into(), (way.y * steps).into())),
            (Some(way), None) => self.scroll_by_lines(Point::new(way.x * steps, way.y * steps)),
            (None, Some(_)) if chord.key == Key::Enter => {
                self.gesture = None;
                self.drop_ghost();
            }
            (None, _) => {
                if let Some(command) = commands::bound_to(chord) {
                    self.perform(command);
                }
            }
        }
    }
}

fn arrow(key: Key) -> Option<Point> {
    match key {
        Key::Left => Some(Point::new(-1, 0)),
        Key::Right => Some(Point::new(1, 0)),
        Key::Up => Some(Point::new(0, -1)),
        Key::Down => Some(Point::new(0, 1)),
        _ => None,
    }
}
