//! Saving screenshots, pictures and the graph's data.

use std::path::{Path, PathBuf};

use super::naming::proposed_name;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Files, Picture, Saving};
use crate::app::effects::{Effect, Reply};
use crate::app::jobs::{Job, JobKind};
use crate::app::messages::file_name;
use crate::app::work::Notice;
use crate::export::{Census, PictureKind, Plan, Screenshot};
use crate::paint::Canvas;
use crate::text::counted;

pub(crate) fn save_screenshot(path: Option<PathBuf>, picture: Screenshot) -> Action {
    Action::ask(|context| {
        let task = context.effects.ask(|reply| Effect::SaveScreenshot(path, picture, reply));
        let confirm = |(path, notes): (PathBuf, Vec<String>)| confirm_export(file_name(&path), &path, notes);
        Job::new(JobKind::SavesWork, "Saving the screenshot", task, confirm).into()
    })
}

pub(crate) fn name_export(context: &mut Context<'_>, picture: Picture, preview: &Canvas) -> Action {
    let saving = saving_for(&picture, proposed_name(&context.work.document));
    Files::open(context, Some(saving.showing(preview)), move |path| match &picture {
        Picture::Finished(window) => save_screenshot(Some(path), Screenshot::clone(window)),
        Picture::Cells(plan) => {
            let plan = Box::new(Plan::clone(plan));
            let frames = plan.frames();
            let what = if plan.kind() == PictureKind::Frames { counted(frames, "frame") } else { file_name(&path) };
            write_file(what, path, frames.into(), |path, reply| Effect::Export(path, plan, reply))
        }
        Picture::Worksheet(sheet) => {
            let sheet = sheet.clone();
            write_file(file_name(&path), path, 1, |path, reply| Effect::SaveWorksheet(path, sheet, reply))
        }
    })
}

/// Pictures that share an extension are proposed different names, so that one does not replace another.
fn saving_for(picture: &Picture, name: String) -> Saving {
    let kind = match picture {
        Picture::Worksheet(_) => return Saving::new("Export Worksheet", name + "-worksheet.pdf", wants_pdf),
        Picture::Cells(plan) => plan.kind(),
        Picture::Finished(_) => PictureKind::Png,
    };
    match kind {
        PictureKind::Frames => Saving::new("Export Frames", name, wants(kind)).completing(frames_in),
        PictureKind::Strip => Saving::new("Export Picture", name + "-strip.png", wants(PictureKind::Png)),
        PictureKind::Worksheet => Saving::new("Export Worksheet", name + "-worksheet.png", wants(PictureKind::Png)),
        _ => Saving::new("Export Picture", format!("{name}.{}", kind.extension()), wants(kind)),
    }
}

/// A name is that of a folder for the frames, unless it has a place for their numbers as on the command line.
fn frames_in(name: PathBuf) -> PathBuf {
    if matches!(PictureKind::of(&name), Ok(PictureKind::Frames)) { name } else { name.join("frame-%04d.png") }
}

pub(crate) fn save_series(context: &mut Context<'_>) -> Action {
    let chart = context.work.chart();
    let end = context.work.series().end;
    let saving = Saving::new("Save Graph Data", proposed_name(&context.work.document) + ".csv", |_| Ok(()));
    Files::open(context, Some(saving), move |path| {
        let chart = chart.clone();
        write_file(file_name(&path), path, end.0, |path, reply| Effect::SaveSeries(path, chart, reply))
    })
}

pub(crate) fn save_census(context: &mut Context<'_>, census: Census) -> Action {
    let saving = Saving::new("Save Census", "census.json".into(), |_| Ok(()));
    Files::open(context, Some(saving), move |path| {
        let census = Box::new(census.clone());
        write_file(file_name(&path), path, 1, |path, reply| Effect::SaveCensus(path, census, reply))
    })
}

/// Has the effect write `what` to the path, and reports its progress as a share of `total`.
fn write_file(
    what: String,
    path: PathBuf,
    total: u64,
    effect: impl FnOnce(PathBuf, Reply<Vec<String>>) -> Effect + 'static,
) -> Action {
    Action::ask(move |context| {
        let doing = format!("Writing {what}");
        let task = context.effects.ask(|reply| effect(path.clone(), reply));
        let confirm = move |notes| confirm_export(what, &path, notes);
        Job::new(JobKind::Other, doing, task, confirm).counting_to(total).into()
    })
}

fn confirm_export(what: String, path: &Path, notes: Vec<String>) -> Action {
    Action::from(Notice::Saved(what, path.parent().unwrap_or(path).into())).then(Action::notes(notes))
}

pub(crate) fn show_folder(folder: PathBuf) -> Action {
    Action::ask(|context| {
        let task = context.effects.ask(|reply| Effect::ShowFolder(folder, reply));
        Job::new(JobKind::Other, "Showing the folder", task, |()| Action::Nothing).into()
    })
}

/// The check that a name suits this kind of picture.
fn wants(kind: PictureKind) -> impl Fn(&Path) -> Result<(), String> {
    move |path| match PictureKind::of(path) {
        Ok(named) if named == kind => Ok(()),
        _ if kind == PictureKind::Frames => Err("Name a folder for the frames".into()),
        _ => Err(format!("End it in .{}", kind.extension())),
    }
}

fn wants_pdf(path: &Path) -> Result<(), String> {
    let is_pdf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"));
    if is_pdf { Ok(()) } else { Err("End it in .pdf".into()) }
}
