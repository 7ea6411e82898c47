//! Opening a file, the clipboard or recovered work.

use std::path::{Path, PathBuf};

use crate::app::dialogs::{Files, Question, Recover};
use crate::app::messages::sentence;
use crate::app::work::SheetFile;
use crate::app::{App, Effect, JobKind, file_name, side};
use crate::format::course::Course;
use crate::format::{CellSize, FileStamp, PatternFile, Pixels};

/// Says what has just been opened, and passes on the reader's notes. A lesson or a puzzle begins.
pub(crate) fn greet(app: &mut App, file: &PatternFile) {
    let path = app.work.document.path().map(Path::to_owned);
    let name = Some(file.info.name.clone()).filter(|name| !name.is_empty());
    if let Some(name) = name.or_else(|| path.as_deref().map(file_name)) {
        app.messages.say(format!("Opened {name}"));
    }
    match Course::of(file) {
        Some(Ok(course)) => return side::begin(app, course),
        Some(Err(mistake)) => return app.alert(&format!("this lesson or puzzle has a mistake in {mistake}")),
        None => {}
    }
    match (file.cell_size, path) {
        (Some(CellSize { used: 2.., .. }), Some(path)) => offer_single_pixels(app, path, &file.notes),
        _ => app.warn_of(&file.notes),
    }
}

/// The size of a picture's cells is a guess, so the other reading is one click away.
fn offer_single_pixels(app: &mut App, path: PathBuf, notes: &[String]) {
    let lines: Vec<String> = notes.iter().map(|note| sentence(note)).collect();
    let question = Question::new("Picture", lines.join("\n")).answer("OK", |_| {});
    app.open_dialog(
        question.answer("A Cell for Each &Pixel", |app| open_as(app, path, Pixels::EACH_ONE)).without_cancel(),
    );
}

pub(crate) fn opened(path: PathBuf, stamp: Option<FileStamp>, file: &PatternFile) -> SheetFile {
    let (opened_at, omitted) = (Some(file.world.generation), file.omitted.clone());
    SheetFile { path, stamp, opened_at, omitted, accepted_losses: Vec::new() }
}

pub(crate) fn browse(app: &mut App) {
    Files::open(app, None, open_file);
}

pub(crate) fn browse_recovery(app: &mut App) {
    if let Some(folder) = app.recovery.folder() {
        Recover::open(app, folder.into(), open_file);
    }
}

pub(crate) fn recover(app: &mut App) {
    if let Some(path) = app.recovery.offer().map(Path::to_owned) {
        open_file(app, path);
    }
}

pub(crate) fn open_file(app: &mut App, path: PathBuf) {
    open_as(app, path, Pixels::Auto);
}

fn open_as(app: &mut App, path: PathBuf, pixels: Pixels) {
    let task = app.effects.ask(|reply| Effect::Open(path.clone(), pixels, reply));
    app.jobs.add(JobKind::ChangesBoard, format!("Opening {}", file_name(&path)), task, move |app, (file, stamp)| {
        // A recovery file is no home for the work, because it is cleared away in time.
        if app.recovery.folder().is_some_and(|folder| path.parent() == Some(folder)) {
            app.open(file, None);
            app.recovery.note_recovered(app.work.document.version(), path);
            app.messages.say("Recovered; save it to keep it");
        } else {
            let source = opened(path, stamp, &file);
            app.open(file, Some(source));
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
