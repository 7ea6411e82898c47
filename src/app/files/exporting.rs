//! Saving screenshots, pictures and the graph's data.

use std::path::{Path, PathBuf};

use super::naming::{ask_for_a_name, confirm_saved, proposed_name};
use crate::app::dialogs::Saving;
use crate::app::effects::Task;
use crate::app::{App, Effect, JobKind, file_name};
use crate::export::{Medium, Plan, Screenshot};
use crate::text::counted;

pub(crate) fn name_screenshot(app: &mut App, picture: Screenshot) {
    let saving = Saving::new("Save Screenshot", proposed_name(&app.work.document, "", "png"), wants(Medium::Png));
    ask_for_a_name(app, saving, move |app, path| save_screenshot(app, Some(path), picture.clone()));
}

pub(crate) fn save_screenshot(app: &mut App, path: Option<PathBuf>, picture: Screenshot) {
    let task = app.effects.ask(|reply| Effect::SaveScreenshot(path, picture, reply));
    app.jobs.add(JobKind::SavesWork, "Saving the screenshot", task, |app, (path, notes)| {
        confirm_saved(app, &file_name(&path), &notes);
    });
}

pub(crate) fn name_export(app: &mut App, plan: Plan, medium: Medium) {
    let suffix = if medium == Medium::Frames { "/frame-%04d" } else { "" };
    let name = proposed_name(&app.work.document, suffix, medium.extension());
    ask_for_a_name(app, Saving::new("Export Picture", name, wants(medium)), move |app, path| {
        let task = app.effects.ask(|reply| Effect::Export(path.clone(), Box::new(plan.clone()), reply));
        let what = if medium == Medium::Frames { counted(plan.frames(), "frame") } else { file_name(&path) };
        await_file(app, what, task, plan.frames().into());
    });
}

pub(crate) fn save_series(app: &mut App) {
    let (series, name) = (app.work.series(), proposed_name(&app.work.document, "", "csv"));
    ask_for_a_name(app, Saving::new("Save Graph Data", name, |_| Ok(())), move |app, path| {
        let task = app.effects.ask(|reply| Effect::SaveSeries(path.clone(), series.clone(), reply));
        await_file(app, file_name(&path), task, series.end.0);
    });
}

fn await_file(app: &mut App, what: String, task: Task<Vec<String>>, total: u64) {
    let doing = format!("Writing {what}");
    app.jobs.add(JobKind::Other, doing, task, move |app, notes| confirm_saved(app, &what, &notes)).total = Some(total);
}

/// The check that a name suits this medium.
fn wants(medium: Medium) -> impl Fn(&Path) -> Result<(), String> {
    move |path| match Medium::of(path) {
        Ok(named) if named == medium => Ok(()),
        _ if medium == Medium::Frames => Err("End it like -%04d.png".into()),
        _ => Err(format!("End it in .{}", medium.extension())),
    }
}
