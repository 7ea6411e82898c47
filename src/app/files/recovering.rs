//! Bringing back an unsaved drawing, or the tabs of an earlier window.

use std::path::PathBuf;

use crate::app::action::Action;
use crate::app::arrival::frame_exercise;
use crate::app::dialogs::MyDrawings;
use crate::app::effects::Effect;
use crate::app::jobs::{Job, JobKind};
use crate::app::recovery::Recovery;
use crate::app::settings::score_key;
use crate::app::stored::{LastWork, LoadedTab, LoadedTabs, StoredExercise, StoredTab, TabStart};
use crate::app::tabs::{Exercise, Solver, Tab, Tabs};
use crate::app::work::{Document, SheetFile, Speed};
use crate::format::PatternFile;
use crate::format::course::{Course, CourseKind, built_in};
use crate::format::worlds::showcases;
use crate::paint::Scene;
use crate::text::counted;
use crate::world::Rect;

/// The drawings on the boards are written first, so that the list has them too.
pub(crate) fn browse_drawings(recovery: &mut Recovery, tabs: &mut Tabs) -> Action {
    let unwritten = recovery.waiting_changes();
    let open = tabs.all().iter().filter_map(|tab| Some((recovery.file_of(tab)?.clone(), tab.id()))).collect();
    Action::ask(|context| {
        let listing = context.effects.ask(|reply| Effect::ListDrawings(unwritten, reply));
        Action::dialog(MyDrawings::new(listing, open, open_drawing))
    })
}

pub(crate) fn recover_last_work(recovery: &mut Recovery, _: &mut Tabs) -> Action {
    match recovery.last_work().cloned() {
        Some(LastWork::Drawing(name)) => open_drawing(name),
        Some(LastWork::Tabs(folder)) => open_tabs(folder),
        None => Action::Nothing,
    }
}

fn open_drawing(name: String) -> Action {
    Action::ask(|context| {
        let task = context.effects.ask(|reply| Effect::OpenDrawing(name.clone(), reply));
        let open = |file: PatternFile| {
            Action::recovery(|recovery, tabs| {
                let tab = tabs.open(drawing_document(file));
                tab.is_pinned = true;
                recovery.note_drawing_recovered(tab, name);
                Action::say("Recovered; save it to give it a name")
            })
        };
        Job::new(JobKind::Opens, "Opening the drawing", task, open).into()
    })
}

fn drawing_document(file: PatternFile) -> Document {
    let mut document = Document::new(file.world, file.info);
    document.mark_irreplaceable();
    document
}

fn open_tabs(folder: PathBuf) -> Action {
    Action::ask(|context| {
        let task = context.effects.ask(|reply| Effect::LoadTabs(folder.clone(), reply));
        let restore = |loaded| Action::recovery(|recovery, tabs| restore_all(loaded, folder, recovery, tabs));
        Job::new(JobKind::Opens, "Opening last time's tabs", task, restore).into()
    })
}

fn restore_all(loaded: LoadedTabs, folder: PathBuf, recovery: &mut Recovery, tabs: &mut Tabs) -> Action {
    let mut failures = Vec::new();
    let mut restored = Vec::new();
    for (index, tab) in loaded.tabs.into_iter().enumerate() {
        match tab {
            Ok(tab) => restored.push((index, restore(tab, recovery, tabs).id())),
            Err(reason) => failures.push(format!("a tab cannot come back: {reason}")),
        }
    }
    if let Some(&(_, id)) = restored.iter().find(|(index, _)| *index == loaded.shown) {
        tabs.show(id);
    }
    recovery.note_tabs_recovered(folder);
    let count = counted(restored.len() as u64, "tab");
    Action::tabs(frame_exercise).then(Action::say(format!("Recovered {count}"))).then(Action::notes(failures))
}

fn restore<'a>(loaded: LoadedTab, recovery: &mut Recovery, tabs: &'a mut Tabs) -> &'a Tab {
    let document = document_of(&loaded);
    let LoadedTab { stored, start, course, .. } = loaded;
    let tab = if tabs.shown().is_blank() { tabs.open(document) } else { tabs.add(document) };
    tab.is_pinned = true;
    if !stored.name.is_empty() {
        tab.fallback_name = stored.name.clone();
    }
    if let Some(exercise) = stored.exercise.as_ref().and_then(|exercise| exercise_of(exercise, course)) {
        tab.set_exercise(exercise);
        if tab.work.world().pattern != start.world.pattern {
            tab.work.document.change("Draw", |document| document.set_pattern(start.world.pattern));
        }
    }
    restore_view(&stored, tab);
    if let TabStart::Drawing(name) = stored.start {
        recovery.note_drawing_recovered(tab, name);
    }
    tab
}

/// If a tab's own file has changed since, the tab shows the file as it now is, without the run.
fn document_of(LoadedTab { stored, start, stamp, run, .. }: &LoadedTab) -> Document {
    let mut document = Document::new(start.world.clone(), start.info.clone());
    let mut file = stored.file.clone();
    let mut run = run.clone();
    match (&stored.start, &mut file) {
        (TabStart::Drawing(_), _) => document.mark_irreplaceable(),
        (TabStart::File, Some(file)) if file.stamp != *stamp => {
            *file = SheetFile::opened(file.path.clone(), *stamp, start);
            run = None;
        }
        _ => {}
    }
    document.set_file(file);
    if let Some(run) = run {
        document.continue_from(Scene::new(run));
    }
    document
}

fn exercise_of(stored: &StoredExercise, file: Option<PatternFile>) -> Option<Exercise> {
    let mut built_ins = [CourseKind::Lesson, CourseKind::Puzzle].into_iter().flat_map(built_in);
    let course = match file {
        Some(file) => Course::of(&file)?.ok()?,
        None => built_ins.find(|course| score_key(course) == stored.course)?.clone(),
    };
    (stored.step < course.steps.len()).then(|| Exercise {
        steps_done: stored.steps_done.clone(),
        solver: if stored.shows_answer { Solver::Program(None) } else { Solver::User },
        ..Exercise::new(course, stored.file.clone().into(), stored.step)
    })
}

fn restore_view(stored: &StoredTab, tab: &mut Tab) {
    if let Some(showcase) = showcases().iter().find(|showcase| Some(&showcase.name) == stored.world.as_ref()) {
        tab.work.enter(showcase);
    }
    if stored.generations_a_second > 0 {
        tab.work.playback.set_speed(Speed::of_at_least(stored.generations_a_second));
    }
    let is_sane = |numbers: &[i64; 4]| numbers.iter().all(|number| number.unsigned_abs() < 1 << 56);
    match stored.view.filter(is_sane) {
        Some([x, y, width, height]) if width > 0 && height > 0 => {
            tab.work.view.show_again(Rect::new(x, y, width, height))
        }
        _ => tab.work.show_arrival(),
    }
}
