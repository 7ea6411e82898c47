//! The program behind the window: events and the time go in, a canvas and effects come out.
//!
//! The app starts no thread and touches no file. Whatever takes time or needs the outside world is an
//! [`Effect`] for the host, which answers through a task that the app looks at on each update.

mod action;
mod arrival;
mod commands;
mod context;
mod dialogs;
mod dispatch;
mod effects;
mod files;
mod full_screen;
mod hints;
mod input;
mod jobs;
mod launch;
mod layout;
mod messages;
mod notices;
mod panels;
mod quitting;
mod recovery;
mod routing;
mod screen;
mod settings;
pub(crate) mod stored;
mod tabs;
#[cfg(test)]
mod tests;
mod timing;
mod tools;
mod work;

use std::time::Duration;

pub(crate) use effects::{Clip, Effect, Entry, PathKind, Runnable};
pub(crate) use launch::{Launch, OpenedPattern, Surroundings};
pub(crate) use quitting::Asking;
pub(crate) use settings::{Settings, SettingsChange};
pub(crate) use work::{Advance, Frame, FrameMaker};

use crate::export::Screenshot;
use crate::paint::{Canvas, Scene, Size};
use crate::ui::{Event, MenuBar};
use crate::world::{Board, Info, Rule, World};
use action::Action;
use context::KeptDialogs;
use dialogs::Dialogs;
use effects::Effects;
use full_screen::FullScreen;
use hints::Hints;
use input::Input;
use jobs::{JobKind, Jobs};
use layout::Layout;
use messages::Messages;
use panels::SidePanel;
use quitting::Exit;
use recovery::Recovery;
use settings::Preferences;
use tabs::{TabId, Tabs};
use tools::Toolbox;
use work::{Document, SheetId, Work};

/// Owns the parts, routes events to them (`routing.rs`) and carries out what they answer (`dispatch.rs`).
pub(crate) struct App {
    tabs: Tabs,
    toolbox: Toolbox,
    recovery: Recovery,
    jobs: Jobs<Action>,
    effects: Effects,
    preferences: Preferences,
    layout: Layout,
    full_screen: FullScreen,
    messages: Messages,
    menu: MenuBar,
    dialogs: Dialogs,
    kept_dialogs: KeptDialogs,
    side: SidePanel,
    hints: Hints,
    input: Input,
    /// The sheet that was in view after the last action.
    sheet_in_view: (TabId, SheetId),
    now: Duration,
    /// Counts the changes that may show, so that an idle window draws nothing.
    revision: u64,
    exit: Exit,
}

impl App {
    pub(crate) fn new(surroundings: Surroundings, launch: Launch) -> App {
        let Surroundings { settings, folder, home, room, window_name, last_work, notes } = surroundings;
        let layout = Layout::new(launch.scale.or(settings.scale), room);
        let board = launch.rule.fit_board(settings.new_board()).unwrap_or(Board::STANDARD);
        let empty = Document::new(World { rule: launch.rule, board, ..World::default() }, Info::default());
        let work = Work::new(empty, launch.engine, layout.beside_toolbox(settings.toolbox));
        let tabs = Tabs::new(work, settings.new_board());
        let mut app = App {
            sheet_in_view: (tabs.shown().id(), tabs.shown().work.document.sheet()),
            tabs,
            toolbox: Toolbox::new(),
            recovery: Recovery::new(&window_name, last_work),
            jobs: Jobs::new(),
            effects: Effects::default(),
            preferences: Preferences::new(settings, folder, home),
            layout,
            full_screen: FullScreen::default(),
            messages: Messages::default(),
            menu: MenuBar::default(),
            dialogs: Dialogs::default(),
            kept_dialogs: KeptDialogs::default(),
            side: SidePanel::new(),
            hints: Hints::default(),
            input: Input::default(),
            now: Duration::ZERO,
            revision: 0,
            exit: Exit::Staying,
        };
        let shows_welcome = launch.is_bare && app.preferences.settings.welcome;
        app.act(files::open_at_launch(launch.patterns).then(Action::notes(notes)));
        app.act(files::open_files(launch.other_files));
        if launch.play {
            app.act(commands::GO.action());
        }
        if shows_welcome {
            app.act(Action::ask(panels::open_welcome));
        }
        app
    }

    /// Takes an event, to be acted on in the next update.
    pub(crate) fn handle(&mut self, event: Event, now: Duration) {
        self.input.push(event, now);
    }

    /// Lets time pass: takes in what jobs have finished, acts on events, and asks for what is due.
    pub(crate) fn update(&mut self, now: Duration) {
        self.now = now;
        self.jobs.set_time(now);
        let mut changed = self.messages.set_time(now) | self.full_screen.set_time(now);
        let had_ended = self.work().playback.has_ended();
        self.take_in_results();
        while let Some(event) = self.input.next(now, self.awaits_a_result()) {
            self.tabs.shown_mut().work.mouse = self.input.pointer();
            let action = self.route(event);
            self.act(action);
        }
        // A panel waits under a dialog, so that it cannot change the tab that the dialog speaks of.
        if !self.dialogs.is_open()
            && let Some(action) = self.update_side_panel()
        {
            self.act(action);
        }
        changed |= self.update_work(had_ended);
        changed |= self.messages.set_report(self.work().playback.report().or_else(|| self.jobs.report()));
        self.revision += u64::from(changed);
        self.keep_work_safe();
    }

    fn take_in_results(&mut self) {
        if let Some(notices) = self.tabs.shown_mut().work.receive_frame() {
            self.act(Action::InOrder(notices.into_iter().map(Action::Tell).collect()));
        }
        while let Some((kind, result)) = self.jobs.take_finished(self.dialogs.is_open()) {
            let action = match result {
                Ok(action) => action,
                Err(error) if kind == JobKind::SavesWork => self.exit.fail_save(error, &mut self.effects),
                Err(error) => Action::complain(error),
            };
            self.act(action);
        }
        if let Some(action) = self.update_dialogs() {
            self.act(action);
        }
    }

    /// Only the tab in view runs. Returns whether the picture has changed.
    fn update_work(&mut self, had_ended: bool) -> bool {
        let holds_run = self.dialogs.hold_the_run() || self.exit.is_under_way();
        let tab = self.tabs.shown_mut();
        let has_changed = tab.work.update(self.now, holds_run, &self.toolbox, &mut self.effects);
        // A dialog's preview is on the board only for the moment.
        if !self.dialogs.is_open() {
            tab.work.keep_run();
        }
        let has_new_hint = self.hints.update(tab, &mut self.effects);
        // A hint or a lesson says more than the message about the run's end, which would hide it.
        let has_advice = self.hints.hint().is_some() || tab.exercise.is_some();
        if has_advice && tab.work.playback.has_ended() && (has_new_hint || !had_ended) {
            self.messages.clear();
        }
        has_changed || has_new_hint
    }

    fn keep_work_safe(&mut self) {
        let failure = self.recovery.update(&self.tabs, self.now, &mut self.effects);
        if let Some(failure) = failure.filter(|_| !self.is_quitting()) {
            self.act(Action::complain(failure));
        }
        if let Some(action) = self.exit.update(self.jobs.has(JobKind::SavesWork), &mut self.recovery, &mut self.effects)
        {
            self.act(action);
        }
        if self.exit_status().is_some() {
            self.jobs.cancel_all(|kind| kind != JobKind::SavesWork);
        }
    }

    fn awaits_a_result(&self) -> bool {
        self.work().awaits_a_result() || self.jobs.has_new() || self.dialogs.awaits_a_result()
    }

    /// Begins to quit. If the question about unkept work is already open, a second request quits without asking again.
    pub(crate) fn quit(&mut self, asking: Asking) {
        let is_second_try = self.dialogs.title() == Some(Exit::QUESTION);
        self.exit.begin(if is_second_try { Asking::Impossible } else { asking }, &mut self.recovery);
    }

    pub(crate) fn is_quitting(&self) -> bool {
        self.exit.is_under_way()
    }

    /// Once the app has quit: a note for the terminal, or the reason why work was lost.
    pub(crate) fn exit_status(&self) -> Option<&Result<Option<String>, String>> {
        if let Exit::Done(status) = &self.exit { Some(status) } else { None }
    }

    pub(crate) fn resize(&mut self, window: Size) {
        if window != self.layout.window {
            self.layout.window = window;
            self.act(Action::Nothing);
        }
    }

    /// Keeps the View menu from making a window larger than the display.
    pub(crate) fn set_room(&mut self, room: Option<Size>) {
        self.layout.set_room(room);
    }

    pub(crate) fn least_window(&self) -> Size {
        self.layout.least_window()
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.take()
    }

    /// A number that changes whenever the picture may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether something is under way, so that the next update should come soon.
    pub(crate) fn is_busy(&self) -> bool {
        self.work().is_busy() || self.input.is_busy() || self.is_quitting()
    }

    /// The size that the window has, or should be given.
    pub(crate) fn window(&self) -> Size {
        self.layout.window
    }

    /// Whether the window should cover its display.
    pub(crate) fn is_full_screen(&self) -> bool {
        self.full_screen.is_on()
    }

    pub(crate) fn scale(&self) -> i32 {
        self.layout.scale()
    }

    pub(crate) fn title(&self) -> String {
        let rule = self.world().rule;
        let rule = if rule == Rule::life() { String::new() } else { format!(" ({})", rule.title()) };
        let file = self.work().document.path().map(|path| format!(" - {}", messages::file_name(path)));
        format!("egalife{rule}{}", file.unwrap_or_default())
    }

    pub(crate) fn draw(&self) -> Canvas {
        screen::draw(self)
    }

    /// The window with this scene of its world on the board, ages and all.
    pub(crate) fn screenshot_of(&mut self, scene: Scene) -> Screenshot {
        self.tabs.shown_mut().work.document.set_scene(scene);
        screen::screenshot(self)
    }

    /// The work of the tab in view.
    fn work(&self) -> &Work {
        &self.tabs.shown().work
    }

    pub(crate) fn world(&self) -> &World {
        self.work().world()
    }
}
