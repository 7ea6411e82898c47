//! Who gets an event: the dialog on top, the open menu, the side panel, a button, a command or the work.

use super::commands::{self, Command};
use super::input::PushedButton;
use super::work::Mode;
use super::{App, files, screen, side};
use crate::paint::Point;
use crate::ui::{Button, Chord, Event, Key};
use crate::world::Cell;

impl App {
    pub(super) fn route(&mut self, event: Event) {
        if let Event::Dropped(path) = event {
            return files::open_file(self, path);
        }
        let bound = if let Event::Key(chord) = event { commands::bound_to(chord) } else { None };
        if let Some(command) = bound.filter(|command| command.works_everywhere) {
            return self.perform(command);
        }
        let is_deliberate = matches!(event, Event::Key(_) | Event::Press { .. });
        if self.dialogs.is_open() {
            if !self.dialogs.claim(&event) && self.push_button(&event) {
                return;
            }
            if is_deliberate {
                self.messages.clear();
            }
            return self.ask_dialogs(|dialogs, context| dialogs.handle(event, context));
        }
        if self.menu.is_open() {
            let chosen = self.menu.handle(&screen::menus(self), self.layout.size(), &event);
            return chosen.map_or((), |command| self.perform(command));
        }
        if is_deliberate && self.stop_at_a_touch(&event) {
            return;
        }
        let is_dragging = self.work.is_dragging() || self.input.pushed.is_some();
        match event {
            _ if !is_dragging && self.menu.try_open(&screen::menus(self), &event) => {}
            _ if !is_dragging && bound.is_none() && self.side.claims(&event) => {
                self.ask_side_panel(|side, context| side.handle(event, context))
            }
            Event::Key(chord) => self.on_key(chord),
            _ if !self.work.is_dragging() && self.push_button(&event) => {}
            _ => {
                if is_deliberate || matches!(event, Event::Wheel { .. }) {
                    self.messages.clear();
                }
                if matches!(event, Event::Press { at, .. } if self.side.is_welcome() && self.work.view.viewport().area.contains(at))
                {
                    side::close(self);
                }
                let notice = self.work.on_mouse(event, &mut self.toolbox);
                self.tell(notice);
            }
        }
    }

    pub(super) fn perform(&mut self, command: &Command) {
        if let Some(reason) = command.obstacle(self) {
            self.messages.say(reason);
            return self.beep();
        }
        if command.acts_on_paste && self.work.lift_dragged_selection() {
            self.messages.clear();
        } else if !command.keeps_drag {
            self.cancel_drag();
            self.messages.clear();
        }
        (command.run)(self);
    }

    /// Ends whatever the mouse is doing, without what its release would do. Returns whether it was doing anything.
    pub(super) fn cancel_drag(&mut self) -> bool {
        if self.work.playback.mode() == Mode::Held {
            self.work.stop();
        }
        self.input.pushed.take().is_some() | self.work.cancel_drag()
    }

    /// Returns whether the key or click was used up by stopping something.
    fn stop_at_a_touch(&mut self, event: &Event) -> bool {
        let playback = &self.work.playback;
        match *event {
            Event::Press { at, .. }
                if screen::button_at(self, at).is_some_and(|(command, _)| command.works_everywhere) =>
            {
                return false;
            }
            _ if playback.is_fast_forwarding() => playback.interrupt(),
            _ if playback.mode() == Mode::Running && self.preferences.settings.any_key_stops => self.work.stop(),
            _ => return false,
        }
        true
    }

    fn on_key(&mut self, chord: Chord) {
        let mirror = &mut self.toolbox.mirror;
        match arrow(chord.key) {
            Some(way) => self.on_arrow(way, if chord.shift { 8 } else { 1 }),
            None if chord.key == Key::Enter && mirror.is_moving => mirror.is_moving = false,
            None if chord.key == Key::Enter && self.work.paste.is_some() => {
                let notice = self.work.drop_paste_now();
                self.tell(notice);
            }
            None => commands::bound_to(chord).map_or((), |command| self.perform(command)),
        }
    }

    /// An arrow moves what is in hand, or else the view.
    fn on_arrow(&mut self, way: Point, steps: i32) {
        let (way, mirror) = (Point::new(way.x * steps, way.y * steps), &mut self.toolbox.mirror);
        let step = Cell::new(way.x.into(), way.y.into());
        self.messages.clear();
        match &mut self.work.paste {
            _ if mirror.is_moving => mirror.centre = mirror.centre.moved(step),
            Some(paste) => paste.nudge(step),
            None => self.work.view.pan_by_lines(way, self.work.document.world()),
        }
    }

    /// Returns whether the event was for a button of the strip, the toolbox or the status bar.
    fn push_button(&mut self, event: &Event) -> bool {
        let Some(PushedButton { command, area, has_acted }) = self.input.pushed else {
            let button = if let Event::Press { button: Button::Left, at, .. } = *event {
                screen::button_at(self, at)
            } else {
                None
            };
            self.input.pushed = button.map(|(command, area)| PushedButton { command, area, has_acted: false });
            return button.is_some();
        };
        match *event {
            Event::Hold(at) if area.contains(at) => {
                let runs = *command == commands::STEP && self.work.paste.is_none();
                self.input.pushed = Some(PushedButton { command, area, has_acted: runs || command.repeats });
                if runs && !has_acted {
                    self.work.start(Mode::Held);
                } else if command.repeats && command.obstacle(self).is_none() {
                    (command.run)(self);
                }
            }
            Event::Release { button: Button::Left, at } if area.contains(at) && !has_acted => {
                self.input.pushed = None;
                self.perform(command);
            }
            Event::Release { button: Button::Left, .. } | Event::FocusLost => _ = self.cancel_drag(),
            _ => {}
        }
        true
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
