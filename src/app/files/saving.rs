//! Saving the pattern.

use std::path::{Path, PathBuf};

use super::naming::proposed_name;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Files, QuestionDialog, Saving};
use crate::app::effects::{Effect, PathKind};
use crate::app::jobs::{Job, JobKind};
use crate::app::messages::file_name;
use crate::app::tabs::TabId;
use crate::app::work::{SheetFile, Version};
use crate::format::{self, FileStamp};
use crate::text::grouped;
use crate::world::{Info, World};

/// The work as it was when the user asked to save it. The tab may have gone on, or out of view, since.
#[derive(Clone)]
struct SaveRequest {
    tab: TabId,
    version: Version,
    world: World,
    info: Info,
    file: Option<SheetFile>,
}

pub(crate) fn save(context: &mut Context<'_>) -> Action {
    let request = SaveRequest::of(context);
    let Some(file) = request.file.clone().filter(|file| check_name(&file.path).is_ok()) else {
        return save_as(context);
    };
    let task = context.effects.ask(|reply| Effect::Inspect(file.path.clone(), reply));
    let write = move |kind| {
        let replacement = request.replacement(&file, kind);
        request.write_unless_in_doubt(file.path, replacement)
    };
    Job::new(JobKind::SavesWork, "Saving", task, write).into()
}

pub(crate) fn save_as(context: &mut Context<'_>) -> Action {
    /// RLE takes about a byte a cell, where a macrocell file stores each repeated part once.
    const MOST_CELLS_FOR_RLE: u128 = 20_000_000;
    let request = SaveRequest::of(context);
    let extension = if request.world.pattern.population() > MOST_CELLS_FOR_RLE { "mc" } else { "rle" };
    let saving = Saving::new("Save As", proposed_name(&context.work.document) + "." + extension, check_name);
    Files::open(context, Some(saving), move |path| request.clone().write_unless_in_doubt(path, None))
}

impl SaveRequest {
    fn of(context: &Context<'_>) -> SaveRequest {
        let document = &context.work.document;
        SaveRequest {
            tab: context.tab,
            version: document.version(),
            world: document.world().clone(),
            info: document.info().clone(),
            file: document.file().cloned(),
        }
    }

    /// The question to ask if the file holds something that this work does not continue.
    fn replacement(&self, file: &SheetFile, kind: PathKind) -> Option<String> {
        let name = file_name(&file.path);
        let now = self.world.generation.0;
        match kind {
            PathKind::File(stamp) if Some(stamp) != file.stamp => {
                Some(format!("Another tab, window or program has changed {name}. Replace it?"))
            }
            PathKind::File(_) => file.opened_at.filter(|&old| old != now).map(|old| {
                format!("{name} holds generation {}. Replace it with generation {}?", grouped(old), grouped(now))
            }),
            _ => None,
        }
    }

    /// What saving under this name would lose, unless the user has agreed to that before.
    fn loss(&self, path: &Path) -> Option<String> {
        let file = self.file.clone().filter(|file| file.path == path).unwrap_or_default();
        let mut parts = format::losses(path, &self.world, &self.info);
        parts.retain(|part| !file.accepted_losses.contains(part));
        let advice = if parts.is_empty() { "" } else { " A name that ends in .rle keeps more." };
        let lost: Vec<String> = parts.iter().map(|part| format!("the {part}")).chain(file.omitted).collect();
        (!lost.is_empty()).then(|| format!("Saving {} would lose {}.{advice}", file_name(path), lost.join(", ")))
    }

    fn write_unless_in_doubt(self, path: PathBuf, replacement: Option<String>) -> Action {
        let tab = self.tab;
        let loss = self.loss(&path);
        let write = Action::ask(|context| self.write(path, context));
        let other_name = Action::tabs(move |tabs| tabs.show(tab)).then(Action::ask(save_as));
        let question = match (loss, replacement) {
            (None, None) => return write,
            (None, Some(words)) => {
                QuestionDialog::new("Save", words).answer("&Replace", write).answer("Save &As...", other_name)
            }
            (Some(loss), words) => {
                QuestionDialog::new("Save", Vec::from_iter([loss].into_iter().chain(words)).join("\n"))
                    .answer("Save &As...", other_name)
                    .answer("&Save Anyway", write)
            }
        };
        Action::dialog(question)
    }

    fn write(self, path: PathBuf, context: &mut Context<'_>) -> Action {
        let SaveRequest { tab, version, world, info, .. } = self;
        let accepted_losses = format::losses(&path, &world, &info);
        let task = context.effects.ask(|reply| Effect::Save(path.clone(), world, info, reply));
        let name = file_name(&path);
        let doing = format!("Saving {name}");
        let finish = move |(notes, stamp): (Vec<String>, Option<FileStamp>)| {
            // The writer's first note is about the losses, which the user has heard of.
            let notes = notes.into_iter().skip(usize::from(!accepted_losses.is_empty())).collect();
            let file = SheetFile { path: path.clone(), stamp, accepted_losses, ..SheetFile::default() };
            Action::tabs(move |tabs| tabs.find_mut(tab).map(|tab| tab.work.document.note_saved(version, file)))
                .then(Action::configure(move |settings| settings.add_recent_file(&path)))
                .then(Action::say(format!("Saved {name}")))
                .then(Action::notes(notes))
        };
        Job::new(JobKind::SavesWork, doing, task, finish).into()
    }
}

/// Whether a pattern can be saved under this name. The folder is left out, so that the disk is not asked.
fn check_name(path: &Path) -> Result<(), String> {
    let name = Path::new(path.file_name().unwrap_or_default());
    format::check_output(name).map_err(|_| "End it in .rle, .cells, .lif or .mc".into())
}
