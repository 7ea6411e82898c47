//! Saving the pattern.

use std::path::{Path, PathBuf};

use super::naming::{ask_for_a_name, confirm_saved, proposed_name};
use crate::app::dialogs::{Question, Saving};
use crate::app::{App, Effect, JobKind, PathKind, file_name};
use crate::format;
use crate::text::grouped;

pub(crate) fn save(app: &mut App) {
    let Some(path) = app.work.document.path().filter(|path| check_name(path).is_ok()).map(Path::to_owned) else {
        return save_as(app);
    };
    let (task, sheet) = (app.effects.ask(|reply| Effect::Inspect(path.clone(), reply)), app.work.document.sheet());
    app.jobs.add(JobKind::ChangesBoard, "Saving", task, move |app, kind| {
        if app.work.document.sheet() == sheet {
            save_over(app, path, kind);
        }
    });
}

/// Asks first if the file holds something that this window's work does not continue.
fn save_over(app: &mut App, path: PathBuf, kind: PathKind) {
    let (name, now) = (file_name(&path), grouped(app.world().generation.0));
    let doubt = match app.work.document.generation_at_risk() {
        _ if kind == PathKind::ChangedFile => format!("Another window or program has changed {name}. Replace it?"),
        Some(old) => format!("{name} holds generation {}. Replace it with generation {now}?", grouped(old.0)),
        None => return write(app, path),
    };
    let question = Question::new("Save", doubt).answer("&Replace", move |app| write(app, path));
    app.open_dialog(question.answer("Save &As...", save_as));
}

pub(crate) fn save_as(app: &mut App) {
    /// RLE takes about a byte a cell, where a macrocell file stores each repeated part once.
    const MOST_CELLS_FOR_RLE: u128 = 20_000_000;
    let extension = if app.world().pattern.population() > MOST_CELLS_FOR_RLE { "mc" } else { "rle" };
    ask_for_a_name(app, Saving::new("Save As", proposed_name(&app.work.document, "", extension), check_name), write);
}

fn write(app: &mut App, path: PathBuf) {
    let (version, world, info) = (app.work.document.version(), app.world().clone(), app.work.document.info().clone());
    let task = app.effects.ask(|reply| Effect::Save(path.clone(), world, info, reply));
    app.jobs.add(JobKind::SavesWork, format!("Saving {}", file_name(&path)), task, move |app, notes| {
        confirm_saved(app, &file_name(&path), &notes);
        app.work.document.saved(version, path);
        // A note may mean that the format could not hold everything.
        if version == app.work.document.version() && notes.is_empty() {
            app.recovery.release(version.sheet, &mut app.effects);
        }
    });
}

/// Whether a pattern can be saved under this name. The folder is left out, so that the disk is not asked.
fn check_name(path: &Path) -> Result<(), String> {
    let name = Path::new(path.file_name().unwrap_or_default());
    format::check_output(name).map_err(|_| "End it in .rle, .cells, .lif or .mc".into())
}
