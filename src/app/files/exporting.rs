//! Saving screenshots, pictures and the graph's data.

use std::path::{Path, PathBuf};

use super::naming::{ask_for_a_name, confirm_saved, proposed_name};
use crate::app::dialogs::{Picture, Saving};
use crate::app::effects::Task;
use crate::app::{App, Effect, JobKind, file_name};
use crate::export::{Census, PictureKind, Screenshot};
use crate::paint::Canvas;
use crate::text::counted;

pub(crate) fn save_screenshot(app: &mut App, path: Option<PathBuf>, picture: Screenshot) {
    let task = app.effects.ask(|reply| Effect::SaveScreenshot(path, picture, reply));
    app.jobs.add(JobKind::SavesWork, "Saving the screenshot", task, |app, (path, notes)| {
        confirm_saved(app, &file_name(&path), &notes);
    });
}

pub(crate) fn name_export(app: &mut App, picture: Picture, preview: &Canvas) {
    let kind = match picture {
        Picture::Cells(_, kind) if !kind.is_strip() => kind,
        _ => PictureKind::Png,
    };
    let name = proposed_name(&app.work.document);
    let saving = match kind {
        PictureKind::Frames => Saving::new("Export Frames", name, wants(kind)).completing(frames_in),
        _ => Saving::new("Export Picture", format!("{name}.{}", kind.extension()), wants(kind)),
    };
    ask_for_a_name(app, saving.showing(preview), move |app, path| match picture.clone() {
        Picture::Finished(window) => save_screenshot(app, Some(path), *window),
        Picture::Cells(plan, _) => {
            let frames = plan.frames();
            let what = if kind == PictureKind::Frames { counted(frames, "frame") } else { file_name(&path) };
            let task = app.effects.ask(|reply| Effect::Export(path, plan, reply));
            await_file(app, what, task, frames.into());
        }
    });
}

/// A name is that of a folder for the frames, unless it has a place for their numbers as on the command line.
fn frames_in(name: PathBuf) -> PathBuf {
    if matches!(PictureKind::of(&name), Ok(PictureKind::Frames)) { name } else { name.join("frame-%04d.png") }
}

pub(crate) fn save_series(app: &mut App) {
    let (chart, end, name) = (app.work.chart(), app.work.series().end, proposed_name(&app.work.document) + ".csv");
    ask_for_a_name(app, Saving::new("Save Graph Data", name, |_| Ok(())), move |app, path| {
        let task = app.effects.ask(|reply| Effect::SaveSeries(path.clone(), chart.clone(), reply));
        await_file(app, file_name(&path), task, end.0);
    });
}

pub(crate) fn save_census(app: &mut App, census: Census) {
    ask_for_a_name(app, Saving::new("Save Census", "census.json".into(), |_| Ok(())), move |app, path| {
        let task = app.effects.ask(|reply| Effect::SaveCensus(path.clone(), census.clone().into(), reply));
        await_file(app, file_name(&path), task, 1);
    });
}

fn await_file(app: &mut App, what: String, task: Task<Vec<String>>, total: u64) {
    let doing = format!("Writing {what}");
    app.jobs.add(JobKind::Other, doing, task, move |app, notes| confirm_saved(app, &what, &notes)).total = Some(total);
}

/// The check that a name suits this kind of picture.
fn wants(kind: PictureKind) -> impl Fn(&Path) -> Result<(), String> {
    move |path| match PictureKind::of(path) {
        Ok(named) if named == kind => Ok(()),
        _ if kind == PictureKind::Frames => Err("Name a folder for the frames".into()),
        _ => Err(format!("End it in .{}", kind.extension())),
    }
}
