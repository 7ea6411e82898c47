//! The File menu.

use super::command::{Command, Groups, Need};
use crate::app::dialogs::{Export, Library, PatternInfo};
use crate::app::{App, Asking, files, side};
use crate::ui::{Chord, Key};
use crate::world::{Board, Info, World};

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&New", "Start afresh with Life on an empty 400x400 board", new_sheet).keys(&[Chord::ctrl('n')]),
        &Command::new("&Open...", "Open a pattern file or a picture", files::browse).keys(&[Chord::ctrl('o')]),
        &Command::new(
            "Open &Clipboard",
            "Open the pattern that was copied from a web page or Golly",
            files::open_clipboard,
        )
        .keys(&[Chord::ctrl('o').shifted()]),
        &Command::new("&Library...", "Pick one of the famous patterns", Library::open).keys(&[Chord::ctrl('l')]),
        &Command::new("&Recover Work...", "Pick from the work that was left unsaved", files::browse_recovery)
            .needs(Need(|app| app.recovery.folder().is_some(), "There is no home folder to keep unsaved work in")),
    ],
    &[
        &Command::new("&Save", "Save the pattern to its file", files::save).keys(&[Chord::ctrl('s')]),
        &Command::new("Save &As...", "Save the pattern under a new name", files::save_as)
            .keys(&[Chord::ctrl('s').shifted()]),
        &Command::new("Pattern &Info...", "Read and edit the pattern's name and comments", |app| {
            app.open_dialog(PatternInfo::new(app.work.document.info()))
        })
        .keys(&[Chord::ctrl('i')]),
    ],
    &[
        &SCREENSHOT,
        &Command::new("Export &Picture...", "Make a PNG, a looping GIF or numbered frames", |app| {
            Export::open(app, files::name_export)
        })
        .keys(&[Chord::ctrl('e')]),
        &Command::new("Save &Graph Data...", "Save the population of each generation as CSV", files::save_series)
            .needs(Need(|app| app.work.series().end > app.work.series().start.generation, "Run the pattern first")),
    ],
    &[&QUIT],
];

/// The status bar's short cut to the first row of Recover Work.
pub(in crate::app) static RECOVER: Command =
    Command::new("Recover Last Work", "Open what the last window left unsaved", files::recover)
        .needs(Need(|app| app.recovery.offer().is_some(), "No earlier window left unsaved work"));

pub(in crate::app) static SCREENSHOT: Command =
    Command::new("Screens&hot", "Camera: save the window as a picture in the current folder", |app| {
        files::save_screenshot(app, None, app.screenshot())
    })
    .keys(&[Chord::of(Key::Function(12))])
    .icon("camera")
    .everywhere();

pub(in crate::app) static QUIT: Command =
    Command::new("&Quit", "Leave; unsaved work is kept", |app| app.quit(Asking::Possible))
        .keys(&[Chord::ctrl('q'), Chord::alt('x')])
        .everywhere();

fn new_sheet(app: &mut App) {
    side::close(app);
    app.arrange();
    app.start_sheet("New", World { board: Board::STANDARD, ..World::default() }, Info::default());
    app.work.view.show_arrival(app.work.document.world());
}
