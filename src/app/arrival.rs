//! Bringing a pattern, a lesson or a puzzle into a tab.

use std::path::PathBuf;

use super::action::Action;
use super::launch::OpenedPattern;
use super::messages::file_name;
use super::tabs::{Tab, Tabs};
use super::tools::Toolbox;
use super::work::{Document, Notice, SheetFile, Work};
use crate::format::course::Course;

/// Opens a pattern and passes on the reader's notes, or begins the lesson or puzzle that it is.
pub(crate) fn open(pattern: impl Into<OpenedPattern>) -> Action {
    open_and(pattern.into(), |_| {})
}

/// The same, with something to do to the tab of a pattern.
pub(crate) fn open_and(pattern: OpenedPattern, adjust: impl FnOnce(&mut Tab) + 'static) -> Action {
    let OpenedPattern { file, path, stamp } = pattern;
    let news = match Course::of(&file) {
        Some(Ok(course)) => return begin(course, path),
        Some(Err(mistake)) => Notice::Alert(format!("this lesson or puzzle has a mistake in {mistake}")),
        None => Notice::Notes(file.notes.clone()),
    };
    let name = Some(file.info.name.clone()).filter(|name| !name.is_empty()).or_else(|| path.as_deref().map(file_name));
    let source = path.map(|path| SheetFile::opened(path, stamp, &file));
    let mut document = Document::new(file.world, file.info);
    document.set_file(source);
    Action::tabs(|tabs| adjust(tabs.open(document)))
        .then(Action::tools(show_with_the_first_ink))
        .then(name.map(|name| Action::say(format!("Opened {name}"))))
        .then(news)
}

/// The pattern is framed again here, since only now is it known how the new tab is covered and staggered.
fn show_with_the_first_ink(toolbox: &mut Toolbox, work: &mut Work) {
    toolbox.inks.pick(1);
    work.show_arrival();
    work.show_as_posted();
}

/// Begins a lesson or a puzzle, which is a teacher's if it has a file.
pub(crate) fn begin(course: Course, file: Option<PathBuf>) -> Action {
    Action::tabs(|tabs| tabs.begin_exercise(course, file.into()))
        .then(Action::ClosePanel)
        .then(Action::tools(|toolbox, _| toolbox.pick_plain_pencil()))
        .then(Action::tabs(frame_exercise))
}

/// Shows all that the step of the tab in view speaks of.
pub(crate) fn frame_exercise(tabs: &mut Tabs) {
    let Tab { exercise, work, .. } = tabs.shown_mut();
    if let Some(exercise) = exercise {
        exercise.frame(&mut work.view);
    }
}
