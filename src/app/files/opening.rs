//! Opening a file, the clipboard or the library.

use std::path::PathBuf;

use super::rule_files::{adopt_rule, offer_rule_on_disk};
use crate::app::action::Action;
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::dialogs::{Files, Library, QuestionDialog};
use crate::app::effects::Effect;
use crate::app::jobs::{Job, JobKind};
use crate::app::launch::OpenedPattern;
use crate::app::messages::{file_name, sentence};
use crate::app::tabs::Tab;
use crate::format::{CellSize, Contents, PatternFile, Pixels};

/// Gives each pattern a tab, and shows the first.
pub(crate) fn open_at_launch(patterns: Vec<OpenedPattern>) -> Action {
    let are_several = patterns.len() > 1;
    let opening = patterns.into_iter().map(|pattern| open_read(pattern, move |tab| tab.is_pinned = are_several));
    Action::InOrder(opening.collect()).then(Action::tabs(|tabs| {
        tabs.forget_closed();
        tabs.show(tabs.all()[0].id());
    }))
}

pub(crate) fn browse(context: &mut Context<'_>) -> Action {
    Files::open(context, None, open_file)
}

pub(crate) fn browse_library(context: &mut Context<'_>) -> Action {
    Library::open(context, open_file)
}

pub(crate) fn open_file(path: PathBuf) -> Action {
    open_files(vec![path])
}

/// The tabs of several files are pinned, or each file would take the untouched tab of the one before.
pub(crate) fn open_files(paths: Vec<PathBuf>) -> Action {
    let are_several = paths.len() > 1;
    let open = |path| open_as(path, Pixels::Auto, move |tab| tab.is_pinned |= are_several);
    Action::InOrder(paths.into_iter().map(open).collect())
}

fn open_as(path: PathBuf, pixels: Pixels, adjust: impl FnOnce(&mut Tab) + 'static) -> Action {
    Action::ask(move |context| {
        let task = context.effects.ask(|reply| Effect::Open(path.clone(), pixels, reply));
        let name = file_name(&path);
        let doing = format!("Opening {name}");
        let open = move |(contents, stamp)| {
            take_in(contents, name, |file| open_read(OpenedPattern { file, path: Some(path), stamp }, adjust))
        };
        Job::new(JobKind::Opens, doing, task, open).into()
    })
}

/// Goes on with a single pattern. Many are listed to pick from, and a rule file becomes the present rule.
fn take_in(contents: Contents, title: String, take: impl FnOnce(PatternFile) -> Action) -> Action {
    match contents {
        Contents::Pattern(file) => take(*file),
        Contents::Patterns(files, notes) => Library::open_list(title, files, open_file).then(Action::notes(notes)),
        Contents::Rule(rule) => adopt_rule(rule),
    }
}

fn open_read(mut pattern: OpenedPattern, adjust: impl FnOnce(&mut Tab) + 'static) -> Action {
    let other_rule = offer_rule_on_disk(&mut pattern.file);
    let Some(path) = pattern.path.clone() else { return arrival::open_and(pattern, adjust).then(other_rule) };
    let question = other_rule.or_else(|| offer_single_pixels(&mut pattern.file, path.clone()));
    let remember = Action::configure(move |settings| settings.add_recent_file(&path));
    arrival::open_and(pattern, adjust).then(remember).then(question)
}

/// The size of a picture's cells is a guess, so the other reading is one click away. The question takes the notes.
fn offer_single_pixels(file: &mut PatternFile, path: PathBuf) -> Option<Action> {
    let Some(CellSize { used: 2.., .. }) = file.cell_size else { return None };
    let lines: Vec<String> = file.notes.drain(..).map(|note| sentence(&note)).collect();
    let question = QuestionDialog::new("Picture", lines.join("\n"))
        .answer("OK", Action::Nothing)
        .answer("A Cell for Each &Pixel", open_as(path, Pixels::EACH_ONE, |_| {}));
    Some(Action::dialog(question.without_cancel()))
}

/// The clipboard may soon hold something else, so its pattern is kept like a drawing.
pub(crate) fn open_clipboard(context: &mut Context<'_>) -> Action {
    read_clipboard(context, JobKind::Opens, |file| open_read(file.into(), |tab| tab.work.document.mark_irreplaceable()))
}

pub(crate) fn paste(context: &mut Context<'_>) -> Action {
    read_clipboard(context, JobKind::ChangesBoard, |file| {
        let notes = Action::notes(file.notes.clone());
        Action::work(move |work| work.float("Paste", &file)).then(notes)
    })
}

fn read_clipboard(context: &mut Context<'_>, kind: JobKind, take: fn(PatternFile) -> Action) -> Action {
    let task = context.effects.ask(Effect::PastePattern);
    Job::new(kind, "Reading the clipboard", task, move |contents| take_in(contents, "The clipboard".into(), take))
        .into()
}
