//! What the panel's buttons do to the board.

use super::attempt::Attempt;
use super::exercise::{Exercise, OwnWork};
use super::{Content, Welcome};
use crate::app::App;
use crate::app::dialogs::{Courses, score_key};
use crate::app::tools::Toolbox;
use crate::app::work::{Mode, Speed};
use crate::format::course::{Course, CourseKind, Goal, Step, built_in};
use crate::format::library::{self, Entry, SHOWPIECES};
use crate::paint::Zoom;
use crate::ui::List;
use crate::world::{Generation, Info, Pattern, Rect};

pub(crate) fn open_welcome(app: &mut App) {
    close(app);
    show_welcome(app, None);
}

fn show_welcome(app: &mut App, surprise: Option<(&'static Entry, usize)>) {
    app.side.content = Some(Content::Welcome(Welcome::new(surprise, &mut app.dialogs_in_context().1)));
    app.arrange();
}

/// Runs the next showpiece. The first is picked by the moment of the click.
pub(crate) fn surprise(app: &mut App) {
    let last = if let Some(Content::Welcome(welcome)) = &app.side.content { welcome.surprise } else { None };
    let index = last.map_or(app.fresh_seed() as usize, |(_, index)| index + 1) % SHOWPIECES.len();
    let (slug, margin) = SHOWPIECES[index];
    let Some(entry) = library::find(slug) else { return };
    close(app);
    app.open(entry.file(), None);
    show_welcome(app, Some((entry, index)));
    app.work
        .world()
        .pattern
        .bounds()
        .into_iter()
        .for_each(|bounds| app.work.view.show(bounds.grown(margin), Zoom::MEDIUM));
    // A gun's stream has no end, and following it would shrink the gun to nothing.
    app.work.view.set_follow(!slug.ends_with("gun"));
    app.work.playback.set_speed(Speed::of_at_least(30));
    app.work.start(Mode::Running);
}

/// Closes the panel. After a lesson or a puzzle, the user's own work comes back as it was.
pub(crate) fn close(app: &mut App) {
    if let Some(Content::Exercise(exercise)) = app.side.content.take() {
        let OwnWork { document, paused, toolbox, speed } = exercise.own_work;
        app.work.go_back(|present| present.return_to(document));
        app.work.resume(paused);
        app.work.playback.set_speed(speed);
        app.toolbox = toolbox;
    }
}

pub(crate) fn begin(app: &mut App, course: Course) {
    begin_at(app, course, 0);
}

fn begin_at(app: &mut App, course: Course, step: usize) {
    close(app);
    let (paused, toolbox) = (app.work.pause(), std::mem::replace(&mut app.toolbox, Toolbox::new()));
    let own_work =
        OwnWork { document: app.work.document.bookmark(), paused, toolbox, speed: app.work.playback.speed() };
    let Step { given, goal, .. } = course.steps[step].clone();
    // A prediction is drawn on an empty board, over which the given cells are only marked.
    let world = if goal == Some(Goal::Predict) { given.with_pattern(Pattern::default()) } else { given };
    app.start_sheet("Lesson", world, Info::default());
    app.work.document.start_exercise(drawing_area(&course.steps[step]));
    let (sheet, page) = (app.work.document.sheet(), List::default());
    let exercise = Exercise { course, step, sheet, own_work, attempt: None, shows_hint: false, page };
    // Whatever there is to watch takes about six seconds.
    app.work.playback.set_speed(Speed::of_at_least((exercise.patience() / 6).max(2)));
    app.side.content = Some(Content::Exercise(Box::new(exercise)));
    app.arrange();
    frame_step(app);
}

/// `None` if there is nowhere to draw.
fn drawing_area(step: &Step) -> Option<Rect> {
    step.drawing_box.or((step.goal == Some(Goal::Predict)).then_some(Rect::UNIVERSE))
}

fn frame_step(app: &mut App) {
    let Some(step) = app.side.exercise().map(Exercise::step) else { return };
    let target = match &step.goal {
        Some(Goal::Becomes(shape, _)) => shape.bounds(),
        Some(Goal::Reaches(lamp, _)) => Some(*lamp),
        _ => None,
    };
    let parts = [step.given.pattern.bounds(), step.guide.bounds(), step.drawing_box, step.view, target];
    app.work
        .view
        .show(parts.into_iter().flatten().reduce(Rect::union).unwrap_or(Rect::centred(8, 8)).grown(2), Zoom::NEAREST);
    app.work.view.set_follow(false);
}

/// Starts the step afresh, which is what Clear means in a lesson.
pub(crate) fn restart_step(app: &mut App) {
    if let Some((course, step)) = app.side.exercise().map(|exercise| (exercise.course.clone(), exercise.step)) {
        begin_at(app, course, step);
    }
}

/// Goes to the next or the previous step, puzzle or lesson. After a lesson's end comes the list of lessons.
pub(super) fn turn_page(app: &mut App, is_forward: bool) {
    let Some(exercise) = app.side.exercise() else { return };
    let neighbour = |index: usize| if is_forward { Some(index + 1) } else { index.checked_sub(1) };
    let (course, other) = (exercise.course.clone(), exercise.number().and_then(neighbour));
    if let Some(step) = neighbour(exercise.step).filter(|&step| step < course.steps.len()) {
        return begin_at(app, course, step);
    }
    let ends_lesson = is_forward && course.kind == CourseKind::Lesson;
    if ends_lesson {
        app.configure(|settings| _ = settings.scores.insert(score_key(&course), 0));
    }
    match other.and_then(|index| built_in(course.kind).get(index)) {
        Some(other) if !ends_lesson => begin(app, other.clone()),
        _ => {
            close(app);
            Courses::open(app, course.kind, begin);
        }
    }
}

pub(super) fn toggle_hint(app: &mut App) {
    app.side.exercise_mut().into_iter().for_each(|exercise| exercise.shows_hint ^= true);
}

/// Runs the drawing, or checks it if it is a prediction. After a run, goes back to the drawing.
pub(super) fn try_it(app: &mut App) {
    let Some(exercise) = app.side.exercise_mut() else { return };
    (exercise.attempt, exercise.shows_hint) = (None, false);
    let step = exercise.step().clone();
    if app.world().generation > Generation::ZERO {
        app.work.return_to_last_edit();
        return frame_step(app);
    }
    let attempt = step.goal.is_some().then(|| Attempt::new(&step, &mut app.dialogs_in_context().1));
    app.side.exercise_mut().into_iter().zip(attempt).for_each(|(exercise, attempt)| exercise.attempt = Some(attempt));
    if step.goal != Some(Goal::Predict) {
        app.work.view.set_follow(matches!(step.goal, Some(Goal::Lives(_))));
        app.work.start(Mode::Running);
    }
}

/// The verdict is due: stops the board where it shows the point, and keeps the score.
pub(super) fn conclude(app: &mut App) {
    let Some(exercise) = app.side.exercise() else { return };
    let (Some(judgement), Some(goal)) = (exercise.judgement().cloned(), exercise.step().goal.clone()) else { return };
    let (key, is_puzzle) = (score_key(&exercise.course), exercise.course.kind == CourseKind::Puzzle);
    match goal {
        _ if judgement.shows_by == 0 && (!judgement.is_met || goal == Goal::Predict) => app.work.return_to_last_edit(),
        Goal::Run(generations) | Goal::Becomes(_, generations) if app.work.playback.is_going() => {
            app.work.seek(Generation(generations))
        }
        _ => {}
    }
    app.messages.clear();
    if is_puzzle && judgement.is_met {
        let better = if goal.scores_by_lifespan() { u64::max } else { u64::min };
        app.configure(|settings| {
            let best = settings.scores.entry(key).or_insert(judgement.score);
            *best = better(*best, judgement.score);
        });
    }
}
