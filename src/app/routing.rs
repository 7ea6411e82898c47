//! Who gets an event: the dialog on top, the open menu, the side panel, the tab bar, a button, a command or the work.

use super::action::Action;
use super::commands::{self, Command};
use super::input::PushedButton;
use super::screen::{self, TabBar};
use super::tools::{Tool, Toolbox};
use super::work::{Mode, Work};
use super::{App, files};
use crate::paint::Point;
use crate::ui::{Button, Chord, Event, Key};
use crate::world::Cell;

impl App {
    pub(super) fn route(&mut self, event: Event) -> Action {
        if matches!(event, Event::Move(_) | Event::Press { .. }) {
            self.full_screen.show_button(self.now);
        }
        if let Event::Dropped(paths) = event {
            return files::open_files(paths);
        }
        let bound = if let Event::Key(chord) = event { commands::bound_to(chord) } else { None };
        if let Some(command) = bound.filter(|command| command.works_everywhere) {
            return self.perform(command);
        }
        if self.dialogs.is_open() {
            return self.route_with_dialog(event);
        }
        if self.menu.is_open() {
            let chosen = self.menu.handle(&screen::menus(self), self.layout.size(), &event);
            return chosen.map(|command| self.perform(command)).into();
        }
        if is_deliberate(&event) && self.stop_at_a_touch(&event) {
            return Action::Nothing;
        }
        if !self.work().is_dragging() && self.input.pushed.is_none() {
            let can_reach_menus = !self.full_screen.is_on() || matches!(event, Event::Key(_));
            if can_reach_menus && self.menu.try_open(&screen::menus(self), &event) {
                return Action::Nothing;
            }
            if bound.is_none() && self.side.claims(&event) {
                return self.give_to_side_panel(event);
            }
            if let Some(action) = TabBar::of(&self.tabs).handle(&event) {
                return action;
            }
        }
        match event {
            Event::Key(chord) => self.on_key(chord),
            _ => self.on_mouse(event),
        }
    }

    /// The five buttons work beside a docked dialog.
    fn route_with_dialog(&mut self, event: Event) -> Action {
        if !self.dialogs.claim(&event)
            && let Some(action) = self.push_button(&event)
        {
            return action;
        }
        if is_deliberate(&event) {
            self.messages.clear();
        }
        self.give_to_dialog(event)
    }

    pub(super) fn perform(&mut self, command: &Command) -> Action {
        if let Some(reason) = command.obstacle(self) {
            return Action::say(reason).then(Action::Beep);
        }
        if command.acts_on_paste && self.tabs.shown_mut().work.lift_dragged_selection() {
            self.messages.clear();
        } else if !command.keeps_drag {
            self.cancel_drag();
            self.messages.clear();
        }
        command.action()
    }

    /// Ends whatever the mouse is doing, without what its release would do. Returns whether it was doing anything.
    pub(super) fn cancel_drag(&mut self) -> bool {
        self.input.pushed.take().is_some() | self.tabs.shown_mut().work.cancel_drag()
    }

    /// Gives Esc to the part that began something most recently, so that each press gives up one thing.
    fn back_out(&mut self) -> Action {
        self.tabs.shown_mut().work.abandon_stroke();
        if self.cancel_drag() | std::mem::take(&mut self.toolbox.mirror.is_moving) {
            return Action::Nothing;
        }
        if let Some(doing) = self.jobs.cancel_newest() {
            return Action::say(format!("{doing} was cancelled"));
        }
        self.messages.clear();
        if self.full_screen.is_on() {
            Action::ToggleFullScreen
        } else if self.tabs.shown_mut().work.back_out() {
            Action::Nothing
        } else if self.side.is_open_on_own_work() {
            Action::ClosePanel
        } else {
            Action::tools(|toolbox, _| toolbox.pick(Tool::Pencil))
        }
    }

    /// Returns whether the key or click was used up by stopping something.
    fn stop_at_a_touch(&mut self, event: &Event) -> bool {
        let button = if let Event::Press { at, .. } = *event { screen::button_at(self, at) } else { None };
        let work = &mut self.tabs.shown_mut().work;
        match work.playback.mode() {
            _ if button.is_some_and(|(command, _)| command.works_everywhere) => return false,
            _ if work.playback.is_fast_forwarding() => work.playback.interrupt(),
            Mode::Running if self.preferences.settings.any_key_stops => work.stop(),
            _ => return false,
        }
        true
    }

    fn on_key(&mut self, chord: Chord) -> Action {
        if self.work().cursor_takes(chord) && !self.toolbox.mirror.is_moving {
            self.messages.clear();
            return Action::tools(move |toolbox, work| work.on_cursor_key(chord, toolbox));
        }
        match chord.key.direction().filter(|_| !chord.ctrl) {
            Some(way) => {
                self.messages.clear();
                let steps = if chord.shift { 8 } else { 1 };
                Action::tools(move |toolbox, work| on_arrow(toolbox, work, Point::new(way.x * steps, way.y * steps)))
            }
            None if chord == Chord::of(Key::Esc) => self.back_out(),
            None if chord.key == Key::Enter && self.toolbox.mirror.is_moving => {
                Action::tools(|toolbox, _| toolbox.mirror.is_moving = false)
            }
            None if chord.key == Key::Enter && self.work().paste.is_some() => Action::work(Work::drop_paste_now),
            None => commands::bound_to(chord).map(|command| self.perform(command)).into(),
        }
    }

    fn on_mouse(&mut self, event: Event) -> Action {
        if !self.work().is_dragging()
            && let Some(action) = self.push_button(&event)
        {
            return action;
        }
        if is_deliberate(&event) || matches!(event, Event::Wheel { .. }) {
            self.messages.clear();
        }
        Action::tools(move |toolbox, work| work.on_mouse(event, toolbox))
    }

    /// `None` unless the event is for a button of the strip, the toolbox or the status bar.
    fn push_button(&mut self, event: &Event) -> Option<Action> {
        let Some(PushedButton { command, area, has_acted }) = self.input.pushed else {
            let Event::Press { button: Button::Left, at, .. } = *event else { return None };
            let (command, area) = screen::button_at(self, at)?;
            self.input.pushed = Some(PushedButton { command, area, has_acted: false });
            return Some(Action::Nothing);
        };
        match *event {
            Event::Hold(at) if area.contains(at) => {
                let runs = *command == commands::STEP && self.work().paste.is_none();
                self.input.pushed = Some(PushedButton { command, area, has_acted: runs || command.repeats });
                if runs && !has_acted {
                    return Some(Action::work(|work| work.start(Mode::Held)));
                } else if command.repeats && command.obstacle(self).is_none() {
                    return Some(command.action());
                }
            }
            Event::Release { button: Button::Left, at } if area.contains(at) && !has_acted => {
                self.input.pushed = None;
                return Some(self.perform(command));
            }
            Event::Release { button: Button::Left, .. } | Event::FocusLost => _ = self.cancel_drag(),
            _ => {}
        }
        Some(Action::Nothing)
    }
}

fn is_deliberate(event: &Event) -> bool {
    matches!(event, Event::Key(_) | Event::Press { .. })
}

/// An arrow moves what is in hand, or else the view.
fn on_arrow(toolbox: &mut Toolbox, work: &mut Work, way: Point) {
    let step = Cell::new(way.x.into(), way.y.into());
    match &mut work.paste {
        _ if toolbox.mirror.is_moving => toolbox.mirror.centre = toolbox.mirror.centre.moved(step),
        Some(paste) => paste.nudge(step),
        None => work.view.pan_by_lines(way, work.document.world()),
    }
}
