//! The program behind the window: events and the time go in, a canvas and effects come out.
//!
//! The app starts no thread and touches no file. Whatever takes time or needs the outside world is an
//! [`Effect`] for the host, which answers through a task that the app looks at on each update.

mod commands;
mod dialogs;
mod effects;
mod files;
mod hints;
mod input;
mod jobs;
mod layout;
mod messages;
mod notices;
mod quitting;
mod recovery;
mod recovery_change;
mod routing;
mod screen;
mod settings;
mod side;
#[cfg(test)]
mod tests;
mod tools;
mod work;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use effects::{Clip, Effect, Entry, PathKind, Runnable};
pub(crate) use quitting::Asking;
pub(crate) use recovery_change::{RecoveryChange, RecoverySlot};
pub(crate) use settings::Settings;
pub(crate) use work::{Advance, Frame, FrameMaker};

use crate::engine::EngineSettings;
use crate::format::course::Course;
use crate::format::{FileStamp, PatternFile};
use crate::paint::Size;
use crate::text::printable;
use crate::ui::{Event, MenuBar};
use crate::world::{Info, Rule, World};
use dialogs::{Dialog, Dialogs};
use effects::Effects;
use hints::Hints;
use input::Input;
use jobs::{JobKind, Jobs};
use layout::Layout;
use messages::Messages;
use quitting::Exit;
use recovery::Recovery;
use settings::Preferences;
use side::SidePanel;
use tools::Toolbox;
use work::{Document, SheetFile, Work};

/// Something to do to the app later: when a dialog is answered, or a job is done.
type Action = Box<dyn FnOnce(&mut App)>;

/// What the host knows at the start.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    pub(crate) settings: Settings,
    /// Where the file browser starts if the settings name no folder.
    pub(crate) folder: PathBuf,
    pub(crate) home: Option<PathBuf>,
    /// The largest window that the display shows whole.
    pub(crate) room: Option<Size>,
    pub(crate) recovery_folder: Option<PathBuf>,
    /// The newest recovery file of a window that is no longer open.
    pub(crate) recoverable: Option<PathBuf>,
    pub(crate) notes: Vec<String>,
}

/// What the command line asks of the window.
#[derive(Debug, Default)]
pub(crate) struct Launch {
    pub(crate) file: PatternFile,
    pub(crate) path: Option<PathBuf>,
    /// The file's stamp from before it was read.
    pub(crate) stamp: Option<FileStamp>,
    /// Whether the board was named, and so is not just the default.
    pub(crate) board_was_chosen: bool,
    /// Whether no pattern was named, so that Welcome may show.
    pub(crate) is_bare: bool,
    pub(crate) scale: Option<i32>,
    pub(crate) play: bool,
    pub(crate) engine: EngineSettings,
}

/// Joins the parts, each of which owns its state.
pub(crate) struct App {
    work: Work,
    toolbox: Toolbox,
    recovery: Recovery,
    jobs: Jobs<App>,
    effects: Effects,
    preferences: Preferences,
    layout: Layout,
    messages: Messages,
    menu: MenuBar,
    dialogs: Dialogs,
    side: SidePanel,
    hints: Hints,
    input: Input,
    now: Duration,
    /// Counts the changes that may show, so that an idle window draws nothing.
    revision: u64,
    exit: Exit,
}

impl App {
    pub(crate) fn new(surroundings: Surroundings, launch: Launch) -> App {
        let Surroundings { settings, folder, home, room, recovery_folder, recoverable, notes } = surroundings;
        let Launch { mut file, path, stamp, board_was_chosen, is_bare, scale, play, engine } = launch;
        let layout = Layout::new(scale.or(settings.scale), room);
        let mut document = Document::new(file.world.clone(), file.info.clone());
        document.set_file(path.map(|path| files::opened(path, stamp, &file)));
        document.choose_board(board_was_chosen);
        let mut app = App {
            work: Work::new(document, engine, layout.beside_toolbox(settings.toolbox)),
            toolbox: Toolbox::new(),
            recovery: Recovery::new(recovery_folder, recoverable),
            jobs: Jobs::new(),
            effects: Effects::default(),
            preferences: Preferences::new(settings, folder, home),
            layout,
            messages: Messages::default(),
            menu: MenuBar::default(),
            dialogs: Dialogs::default(),
            side: SidePanel::new(),
            hints: Hints::default(),
            input: Input::default(),
            now: Duration::ZERO,
            revision: 0,
            exit: Exit::Staying,
        };
        app.arrange();
        file.notes.splice(..0, notes);
        if play {
            app.perform(&commands::GO);
        }
        app.act(|app| {
            files::greet(app, &file);
            if is_bare && app.preferences.settings.welcome {
                side::open_welcome(app);
            }
        });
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
        let mut changed = self.messages.set_time(now);
        let had_ended = self.work.playback.has_ended();
        if let Some(notices) = self.work.receive_frame() {
            self.act(|app| notices.into_iter().for_each(|notice| app.tell(Some(notice))));
        }
        self.finish_jobs();
        self.ask_dialogs(Dialogs::update);
        while let Some(event) = self.input.next(now, self.awaits_a_result()) {
            self.act(|app| app.route(event));
        }
        self.ask_side_panel(SidePanel::update);
        changed |= self.work.update(now, self.dialogs.hold_the_run() || self.is_quitting(), &mut self.effects);
        // A dialog's preview is on the board only for the moment.
        if !self.dialogs.is_open() {
            self.work.keep_run();
        }
        let has_new_hint = self.hints.update(&self.work, &mut self.effects);
        // A hint or a lesson says more than the message about the run's end, which would hide it.
        let has_advice = self.hints.hint().is_some() || self.side.is_exercise();
        if has_advice && self.work.playback.has_ended() && (has_new_hint || !had_ended) {
            self.messages.clear();
        }
        changed |= has_new_hint;
        changed |= self.messages.set_report(self.work.playback.report().or_else(|| self.jobs.report()));
        self.revision += u64::from(changed);
        self.keep_work_safe();
    }

    pub(crate) fn resize(&mut self, window: Size) {
        if window != self.layout.window {
            self.act(|app| app.layout.window = window);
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
        self.work.is_busy() || self.input.is_busy() || self.is_quitting()
    }

    /// The size that the window has, or should be given.
    pub(crate) fn window(&self) -> Size {
        self.layout.window
    }

    pub(crate) fn scale(&self) -> i32 {
        self.layout.scale()
    }

    pub(crate) fn title(&self) -> String {
        let rule = self.world().rule;
        let rule = if rule == Rule::life() { String::new() } else { format!(" ({})", rule.title()) };
        let file = self.work.document.path().map(|path| format!(" - {}", file_name(path))).unwrap_or_default();
        format!("egalife{rule}{file}")
    }

    pub(crate) fn world(&self) -> &World {
        self.work.world()
    }

    /// Makes a change, and then has the parts catch up with each other.
    fn act(&mut self, change: impl FnOnce(&mut App)) {
        change(self);
        self.side.follow(&self.work.document);
        self.arrange();
        self.recovery.note_changes(&self.work.document, self.now);
        let (dialogs, mut context) = self.dialogs_in_context();
        dialogs.repaint(&mut context);
        let (side, mut context) = self.side_in_context();
        side.repaint(&mut context);
        self.revision += 1;
    }

    fn arrange(&mut self) {
        self.work.arrange(self.layout.beside_toolbox(self.preferences.settings.toolbox));
        if let Some(mirror) = self.work.paste.as_mut().and_then(|paste| paste.mirror.as_mut()) {
            *mirror = self.toolbox.mirror;
        }
        let rule = self.world().rule;
        self.toolbox.inks.follow(rule, !self.work.document.is_exercise());
        self.work.view.stagger(self.preferences.settings.staggered && rule.is_hexagonal());
        self.work.playback.depth = self.preferences.settings.theme.depth();
        self.dialogs.arrange(self.layout.middle());
        self.side.arrange(self.work.view.viewport().area);
        self.work.view.cover_from(self.dialogs.docked().into_iter().chain(self.side.area()).map(|panel| panel.x).min());
    }

    fn awaits_a_result(&self) -> bool {
        self.work.awaits_a_result() || self.jobs.has_new() || self.dialogs.awaits_a_result()
    }

    fn finish_jobs(&mut self) {
        while let Some((kind, result)) = self.jobs.take_finished(!self.dialogs.is_open()) {
            self.act(|app| match result {
                Ok(follow_up) => follow_up(app),
                Err(error) if kind == JobKind::SavesWork => app.fail_save(&error),
                Err(error) => app.complain(&error),
            });
        }
    }

    fn keep_work_safe(&mut self) {
        if let Some(failure) = self.recovery.update(self.now, &mut self.effects).filter(|_| !self.is_quitting()) {
            self.act(|app| app.complain(&failure));
        }
        self.continue_quitting();
    }

    /// Puts other work on the board, and drops the jobs that were for the present work.
    fn start_sheet(&mut self, change: &'static str, world: World, info: Info) {
        self.jobs.cancel_all(|kind| kind == JobKind::ChangesBoard);
        self.messages.clear();
        self.work.start_sheet(change, world, info);
    }

    /// A lesson or a puzzle begins beside the user's work instead of replacing it.
    fn open(&mut self, file: PatternFile, source: Option<SheetFile>) {
        if let Some(Ok(course)) = Course::of(&file) {
            return side::begin(self, course);
        }
        side::close(self);
        self.toolbox.inks.pick(1);
        self.start_sheet("Open", file.world.clone(), file.info.clone());
        self.work.document.set_file(source);
        self.arrange();
        self.work.view.set_follow(false);
        self.work.view.show_arrival(self.work.document.world());
        files::greet(self, &file);
    }

    fn open_dialog(&mut self, dialog: impl Dialog) {
        self.cancel_drag();
        self.work.playback.drop_frame();
        self.messages.clear();
        self.menu = MenuBar::default();
        self.act(|app| app.dialogs.open(dialog));
    }

    /// Lets the dialogs have their say, and does what they answer.
    fn ask_dialogs(&mut self, ask: impl FnOnce(&mut Dialogs, &mut dialogs::Context<'_>) -> Option<Action>) {
        let (dialogs, mut context) = self.dialogs_in_context();
        if let Some(action) = ask(dialogs, &mut context) {
            self.arrange();
            self.act(action);
        }
    }

    fn dialogs_in_context(&mut self) -> (&mut Dialogs, dialogs::Context<'_>) {
        let App { dialogs, work, preferences, effects, now, .. } = self;
        (dialogs, dialogs::Context { work, preferences, effects, now: *now })
    }

    fn ask_side_panel(&mut self, ask: impl FnOnce(&mut SidePanel, &mut dialogs::Context<'_>) -> Option<Action>) {
        let (side, mut context) = self.side_in_context();
        ask(side, &mut context).into_iter().for_each(|action| self.act(action));
    }

    fn side_in_context(&mut self) -> (&mut SidePanel, dialogs::Context<'_>) {
        let App { side, work, preferences, effects, now, .. } = self;
        (side, dialogs::Context { work, preferences, effects, now: *now })
    }

    /// Changes the settings, and has them remembered.
    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.preferences.settings);
        self.effects.push(Effect::Remember(self.preferences.settings.clone()));
    }

    /// A number that is short enough to note down, taken from the moment at which the user asked.
    fn fresh_seed(&self) -> u64 {
        (self.now.as_micros() % 99_991) as u64
    }
}

fn file_name(path: &std::path::Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
