//! The program behind the window: events and the time go in, a canvas and effects come out.
//!
//! It starts no thread and touches no file. Whatever takes time or needs the outside world is an
//! [`Effect`] for the host, which answers through a [`Task`] that the app looks at on each update.

mod advance;
mod commands;
mod dialogs;
mod document;
mod effects;
mod errand;
mod gesture;
mod ghost;
mod input;
mod playback;
mod recovery;
mod screen;
mod scrolling;
mod settings;
mod speed;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use advance::{Advance, Frame, Runner};
pub(crate) use document::SheetId;
pub(crate) use effects::{Clip, Effect, Entry, Job, PathKind};
pub(crate) use recovery::Work;
pub(crate) use settings::Settings;

use crate::engine::EngineSettings;
use crate::format::PatternFile;
use crate::paint::{Size, Viewport, Zoom};
use crate::text::printable;
use crate::ui::{Event, MenuBar, Pointer};
use crate::world::{Rule, World};
use dialogs::Dialogs;
use document::{Document, State};
use effects::{Effects, Task};
use errand::{Errand, Stake};
use gesture::Gesture;
use ghost::Ghost;
use playback::Playback;
use recovery::Recovery;
use screen::{Graph, Layout, Message};

/// Something to do to the app later: when a dialog is answered, or a job is done.
type Action = Box<dyn FnOnce(&mut App)>;

/// What the host knows at the start.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    pub(crate) settings: Settings,
    /// Where the file browser starts if the settings name no folder.
    pub(crate) folder: PathBuf,
    pub(crate) home: Option<PathBuf>,
    /// The newest recovery file of a window that is no longer open.
    pub(crate) recoverable: Option<PathBuf>,
    pub(crate) notes: Vec<String>,
}

/// What the command line asks of the window.
#[derive(Debug, Default)]
pub(crate) struct Launch {
    pub(crate) file: PatternFile,
    pub(crate) path: Option<PathBuf>,
    /// Whether the board was named, and so is not just the default.
    pub(crate) walls_chosen: bool,
    pub(crate) scale: Option<i32>,
    pub(crate) play: bool,
    pub(crate) engine: EngineSettings,
}

pub(crate) struct App {
    document: Document,
    /// What Save Pattern keeps.
    kept: Option<State>,
    playback: Playback,
    ghost: Option<Ghost>,
    errands: Vec<Errand>,
    recovery: Recovery,
    effects: Effects,

    settings: Settings,
    engine: EngineSettings,
    folder: PathBuf,
    home: Option<PathBuf>,

    /// In the screen's pixels.
    window: Size,
    /// The scale asked for, which may differ from the remembered one and from what fits.
    scale: i32,
    largest_scale: i32,
    viewport: Viewport,
    follow: bool,
    show_why: bool,
    graph: Option<Graph>,
    message: Option<Message>,
    /// What the status bar last said of a long job.
    last_report: Option<String>,
    menu: MenuBar,
    dialogs: Dialogs,

    /// Events not yet acted on, each with its time.
    inbox: VecDeque<(Event, Duration)>,
    pointer: Pointer,
    gesture: Option<Gesture>,

    now: Duration,
    /// Counts the changes that may show, so that an idle window draws nothing.
    revision: u64,
    has_quit: bool,
    last_error: Option<String>,
}

impl App {
    pub(crate) fn new(surroundings: Surroundings, launch: Launch) -> App {
        let Surroundings { settings, folder, home, recoverable, mut notes } = surroundings;
        let scale = launch.scale.unwrap_or(settings.scale);
        let Launch { file, path, walls_chosen, play, engine, .. } = launch;
        let mut document = Document::new(file.world, file.info, path);
        document.state.walls_chosen = walls_chosen;
        let mut app = App {
            viewport: Viewport::new(Layout::SMALLEST.area(), Zoom::MEDIUM, document.world().board.area()),
            document,
            kept: None,
            playback: Playback::default(),
            ghost: None,
            errands: Vec::new(),
            recovery: Recovery::new(recoverable),
            effects: Effects::default(),
            settings,
            engine,
            folder,
            home,
            window: Layout::SMALLEST.times(scale),
            scale,
            largest_scale: *Settings::SCALES.end(),
            follow: false,
            show_why: false,
            graph: None,
            message: None,
            last_report: None,
            menu: MenuBar::default(),
            dialogs: Dialogs::default(),
            inbox: VecDeque::new(),
            pointer: Pointer::default(),
            gesture: None,
            now: Duration::ZERO,
            revision: 0,
            has_quit: false,
            last_error: None,
        };
        app.arrange();
        app.show_arrival();
        notes.extend(file.notes);
        if play {
            app.go();
        }
        app.warn_of(&notes);
        app
    }

    /// Takes an event. It is acted on in the next update.
    pub(crate) fn handle(&mut self, event: Event, now: Duration) {
        self.inbox.push_back((event, now));
    }

    /// Lets time pass: takes in what jobs have finished, acts on events, and asks for what is due.
    pub(crate) fn update(&mut self, now: Duration) {
        self.now = now;
        self.receive_frame();
        self.finish_errands();
        self.update_dialog();
        self.act_on_events();
        self.request_frame();
        self.update_forecast();
        self.update_graph();
        self.update_message();
        self.keep_work_safe();
    }

    pub(crate) fn resize(&mut self, window: Size) {
        if window != self.window {
            self.window = window;
            self.arrange();
        }
    }

    /// Keeps the View menu from making a window larger than the display.
    pub(crate) fn set_display(&mut self, display: Size) {
        self.largest_scale = self.largest_scale.min(Layout::scale_for(display));
    }

    /// Ends the program without a question, as closing the window must.
    pub(crate) fn quit(&mut self) {
        (self.has_quit, self.last_error) = (true, None);
        self.keep_errands(|stake| stake == Stake::Saving);
        self.keep_work_safe();
    }

    /// What went wrong with the files that were still being written when it quit.
    pub(crate) fn last_words(&mut self) -> Option<String> {
        self.finish_errands();
        self.keep_work_safe();
        self.last_error.take()
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.take()
    }

    /// It changes whenever the picture may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether something is under way, so that the next update should come soon.
    pub(crate) fn is_busy(&self) -> bool {
        self.playback.is_active() || !self.inbox.is_empty() || self.gesture.is_some()
    }

    /// The size that the window has, or should be given.
    pub(crate) fn window(&self) -> Size {
        self.window
    }

    pub(crate) fn title(&self) -> String {
        let rule = self.world().rule;
        let rule = if rule == Rule::life() { String::new() } else { format!(" ({})", rule.title()) };
        let file = self.document.path().map(|path| format!(" - {}", file_name(path))).unwrap_or_default();
        format!("egalife{rule}{file}")
    }

    pub(crate) fn world(&self) -> &World {
        self.document.world()
    }

    fn redraw(&mut self) {
        self.revision += 1;
    }

    /// Changes the settings, and has them remembered.
    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.effects.push(Effect::Remember(self.settings.clone()));
    }
}

fn file_name(path: &std::path::Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
