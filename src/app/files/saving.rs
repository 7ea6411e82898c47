//! Saving the pattern.

use std::path::{Path, PathBuf};

use super::naming::{ask_for_a_name, confirm_saved, proposed_name};
use crate::app::dialogs::{Question, Saving};
use crate::app::work::SheetFile;
use crate::app::{App, Effect, JobKind, PathKind, file_name};
use crate::format;
use crate::text::grouped;

pub(crate) fn save(app: &mut App) {
    let Some(file) = app.work.document.file().filter(|file| check_name(&file.path).is_ok()).cloned() else {
        return save_as(app);
    };
    let (task, sheet) = (app.effects.ask(|reply| Effect::Inspect(file.path.clone(), reply)), app.work.document.sheet());
    app.jobs.add(JobKind::ChangesBoard, "Saving", task, move |app, kind| {
        if app.work.document.sheet() == sheet {
            let replacement = replacement(app, &file, kind);
            write_unless_in_doubt(app, file.path, replacement);
        }
    });
}

/// The question to ask if the file holds something that this window's work does not continue.
fn replacement(app: &App, file: &SheetFile, kind: PathKind) -> Option<String> {
    let (name, now) = (file_name(&file.path), app.world().generation);
    match kind {
        PathKind::File(stamp) if Some(stamp) != file.stamp => {
            Some(format!("Another window or program has changed {name}. Replace it?"))
        }
        PathKind::File(_) => file.opened_at.filter(|&old| old != now).map(|old| {
            format!("{name} holds generation {}. Replace it with generation {}?", grouped(old.0), grouped(now.0))
        }),
        _ => None,
    }
}

/// What saving under this name would lose, unless the user has agreed to that before.
fn loss(app: &App, path: &Path) -> Option<String> {
    let document = &app.work.document;
    let file = document.file().filter(|file| file.path == path).cloned().unwrap_or_default();
    let mut parts = format::losses(path, document.world(), document.info());
    parts.retain(|part| !file.accepted_losses.contains(part));
    let advice = if parts.is_empty() { "" } else { " A name that ends in .rle keeps more." };
    let lost: Vec<String> = parts.iter().map(|part| format!("the {part}")).chain(file.omitted).collect();
    (!lost.is_empty()).then(|| format!("Saving {} would lose {}.{advice}", file_name(path), lost.join(", ")))
}

fn write_unless_in_doubt(app: &mut App, path: PathBuf, replacement: Option<String>) {
    let question = match (loss(app, &path), replacement) {
        (None, None) => return write(app, path),
        (None, Some(words)) => {
            Question::new("Save", words).answer("&Replace", |app| write(app, path)).answer("Save &As...", save_as)
        }
        (Some(loss), words) => Question::new("Save", Vec::from_iter([loss].into_iter().chain(words)).join("\n"))
            .answer("Save &As...", save_as)
            .answer("&Save Anyway", |app| write(app, path)),
    };
    app.open_dialog(question);
}

pub(crate) fn save_as(app: &mut App) {
    /// RLE takes about a byte a cell, where a macrocell file stores each repeated part once.
    const MOST_CELLS_FOR_RLE: u128 = 20_000_000;
    let extension = if app.world().pattern.population() > MOST_CELLS_FOR_RLE { "mc" } else { "rle" };
    let saving = Saving::new("Save As", proposed_name(&app.work.document) + "." + extension, check_name);
    ask_for_a_name(app, saving, |app, path| write_unless_in_doubt(app, path, None));
}

fn write(app: &mut App, path: PathBuf) {
    let (version, world, info) = (app.work.document.version(), app.world().clone(), app.work.document.info().clone());
    let accepted_losses = format::losses(&path, &world, &info);
    let task = app.effects.ask(|reply| Effect::Save(path.clone(), world, info, reply));
    app.jobs.add(JobKind::SavesWork, format!("Saving {}", file_name(&path)), task, move |app, (notes, stamp)| {
        // The writer's first note is about the losses, which the user has heard of.
        let is_whole = accepted_losses.is_empty();
        confirm_saved(app, &file_name(&path), notes.get(usize::from(!is_whole)..).unwrap_or_default());
        app.work.document.saved(version, SheetFile { path, stamp, accepted_losses, ..SheetFile::default() });
        if is_whole && version == app.work.document.version() {
            app.recovery.release(&app.work.document);
        }
    });
}

/// Whether a pattern can be saved under this name. The folder is left out, so that the disk is not asked.
fn check_name(path: &Path) -> Result<(), String> {
    let name = Path::new(path.file_name().unwrap_or_default());
    format::check_output(name).map_err(|_| "End it in .rle, .cells, .lif or .mc".into())
}
