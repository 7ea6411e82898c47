//! The File menu.

use std::borrow::Cow;

use super::command::{Command, Groups, Need, Run};
use super::tabs;
use crate::app::action::{Action, QuitStep};
use crate::app::context::Context;
use crate::app::dialogs::{Export, PatternInfo};
use crate::app::messages::file_name;
use crate::app::tabs::Tabs;
use crate::app::{App, files};
use crate::paint::{GLYPH, elided};
use crate::ui::{Chord, Key};

macro_rules! recent_file {
    ($index:literal, $label:literal) => {
        &Command::new($label, "Open this file again", Run::Ask(|context| open_recent(context, $index)))
            .labelled(|app| recent_label(app, $index))
    };
}

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&New", "Start afresh with Life on an empty board", Run::Tabs(new)).keys(&[Chord::ctrl('n')]),
        &Command::new("&Open...", "Open a pattern file or a picture", Run::Ask(files::browse))
            .keys(&[Chord::ctrl('o')]),
        &Command::submenu("Open &Recent", "Open a recent file, the clipboard, or last time's tabs", RECENT),
        &Command::new("&Library...", "Pick a famous pattern, or a part of your own", Run::Ask(files::browse_library))
            .keys(&[Chord::ctrl('l')]),
        &Command::new(
            "&My Drawings...",
            "Pick from all that you drew and did not save",
            Run::Recovery(files::browse_drawings),
        ),
    ],
    &[
        &Command::new("&Save", "Save the pattern to its file", Run::Ask(files::save)).keys(&[Chord::ctrl('s')]),
        &Command::new("Save &As...", "Save the pattern under a new name", Run::Ask(files::save_as))
            .keys(&[Chord::ctrl('s').shifted()]),
        &Command::submenu("&Export", "Make a picture, a film or a table", EXPORTS),
    ],
    &[&Command::submenu("&Tabs", "Add, copy, close or switch boards", tabs::MENU), &QUIT],
];

static RECENT: Groups = &[
    &[
        recent_file!(0, "&1"),
        recent_file!(1, "&2"),
        recent_file!(2, "&3"),
        recent_file!(3, "&4"),
        recent_file!(4, "&5"),
        recent_file!(5, "&6"),
        recent_file!(6, "&7"),
        recent_file!(7, "&8"),
    ],
    &[
        &Command::new(
            "Open &Clipboard",
            "Open the pattern that was copied from a web page or Golly",
            Run::Ask(files::open_clipboard),
        )
        .keys(&[Chord::ctrl('o').shifted()]),
        &RECOVER,
    ],
];

static EXPORTS: Groups = &[&[
    &Command::new("Export &Picture...", "Make a picture, a film or a worksheet", Run::Plain(export))
        .keys(&[Chord::ctrl('e')]),
    &SCREENSHOT,
    &Command::new("Save &Graph Data...", "Save the population of each generation as CSV", Run::Ask(files::save_series))
        .needs(Need(|app| app.work().series().end > app.work().series().start.generation, "Run the pattern first")),
]];

pub(super) static PATTERN_INFO: Command = Command::new(
    "Pattern &Info...",
    "Read and edit the pattern's name and comments",
    Run::Ask(|context| Action::dialog(PatternInfo::new(context.work.document.info()))),
)
.keys(&[Chord::ctrl('i')])
.for_own_work();

pub(in crate::app) static RECOVER: Command = Command::new(
    "Recover &Last Work",
    "Bring back the tabs that the last window had",
    Run::Recovery(files::recover_last_work),
)
.needs(Need(|app| app.recovery.last_work().is_some(), "No earlier window left anything to bring back"));

pub(in crate::app) static SCREENSHOT: Command = Command::new(
    "Screens&hot",
    "Camera: save the window as a picture in the current folder",
    Run::Plain(|| Action::screenshot(|picture| files::save_screenshot(None, picture))),
)
.keys(&[Chord::of(Key::Function(12))])
.icon("camera")
.everywhere();

/// The status bar's offer after a picture was saved.
pub(in crate::app) static SHOW_FOLDER: Command = Command::new(
    "Show the &Folder",
    "Show the folder that the last picture went to",
    Run::Plain(|| Action::ShowSavedFolder),
)
.needs(Need(|app| app.messages.saved_folder().is_some(), "Save a picture first"))
.keeping_drag();

pub(in crate::app) static QUIT: Command =
    Command::new("&Quit", "Leave; unsaved work is kept", Run::Plain(|| Action::Quit(QuitStep::Begin)))
        .keys(&[Chord::ctrl('q'), Chord::alt('x')])
        .everywhere();

fn new(tabs: &mut Tabs) -> Action {
    tabs.open(tabs.blank_document());
    Action::Nothing
}

fn export() -> Action {
    Action::screenshot(|window| Action::ask(|context| Export::open(context, window, files::name_export)))
}

fn recent_label(app: &App, index: usize) -> Option<Cow<'static, str>> {
    let name = file_name(app.preferences.settings.recent_files.get(index)?);
    Some(format!("&{} {}", index + 1, elided(&name, 28 * GLYPH.width)).into())
}

fn open_recent(context: &mut Context<'_>, index: usize) -> Action {
    context.preferences.settings.recent_files.get(index).cloned().map(files::open_file).into()
}
