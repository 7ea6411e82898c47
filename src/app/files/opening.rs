//! Opening a file, the clipboard or recovered work.

use std::path::{Path, PathBuf};

use crate::app::dialogs::{Files, Purpose};
use crate::app::{App, Effect, JobKind, file_name};

/// Says what has just been opened.
pub(crate) fn greet(app: &mut App) {
    let name = Some(app.work.document.info().name.clone()).filter(|name| !name.is_empty());
    if let Some(name) = name.or_else(|| app.work.document.path().map(file_name)) {
        app.messages.say(format!("Opened {name}"));
    }
}

pub(crate) fn browse(app: &mut App) {
    Files::open(app, Purpose::Opening, app.preferences.folder(), open_file);
}

pub(crate) fn browse_recovery(app: &mut App) {
    if let Some(folder) = app.recovery.folder() {
        Files::open(app, Purpose::Recovering, folder.into(), open_file);
    }
}

pub(crate) fn recover(app: &mut App) {
    if let Some(path) = app.recovery.offer().map(Path::to_owned) {
        open_file(app, path);
    }
}

pub(crate) fn open_file(app: &mut App, path: PathBuf) {
    let task = app.effects.ask(|reply| Effect::Open(path.clone(), reply));
    app.jobs.add(JobKind::ChangesBoard, format!("Opening {}", file_name(&path)), task, move |app, file| {
        // A recovery file is no home for the work, because it is cleared away in time.
        if app.recovery.folder().is_some_and(|folder| path.parent() == Some(folder)) {
            app.open(file, None);
            app.recovery.note_recovered(app.work.document.sheet(), path);
            app.messages.say("Recovered; save it to keep it");
        } else {
            app.open(file, Some(path));
        }
    });
}

pub(crate) fn open_clipboard(app: &mut App) {
    let task = app.effects.ask(Effect::PastePattern);
    app.jobs.add(JobKind::ChangesBoard, "Reading the clipboard", task, |app, file| {
        app.open(file, None);
        app.work.document.mark_unsaved();
    });
}
