//! What the buttons of a lesson or a puzzle do, and what follows from a verdict.

use std::time::Duration;

use crate::app::action::Action;
use crate::app::arrival::frame_exercise;
use crate::app::context::Context;
use crate::app::dialogs::Courses;
use crate::app::settings::score_key;
use crate::app::tabs::{Attempt, Celebration, CourseSource, Exercise, Solver, TabId, Tabs};
use crate::app::work::{Mode, Work};
use crate::format::course::{CourseKind, Goal, built_in};
use crate::world::Generation;

/// Any way of running the drawing is a try, and any change to it ends that try.
pub(super) fn update(exercise: &mut Exercise, context: &mut Context<'_>) -> Option<Action> {
    let work = context.work;
    let generation = work.world().generation;
    if matches!(exercise.solver, Solver::Program(Some(start)) if context.now >= start) {
        exercise.solver = Solver::Program(None);
        return (generation == Generation::ZERO).then(|| try_it(exercise, context));
    }
    if exercise.attempt.take_if(|attempt| attempt.drawing != *work.document.timeline().origin()).is_some() {
        exercise.celebration = None;
        return Some(Action::Nothing);
    }
    if exercise.attempt.is_none() && generation > Generation::ZERO && exercise.step().goal.is_some() {
        exercise.attempt = Some(Attempt::new(exercise.step(), work, context.effects));
    }
    let patience = exercise.patience();
    if exercise.attempt.as_mut()?.update(generation.0, patience, work.playback.has_ended()) {
        return Some(conclude(exercise, context).into());
    }
    exercise.celebration.as_mut()?.update(context.now).then_some(Action::Nothing)
}

/// Puts an answer on the board, which stands long enough to be seen and then runs.
pub(super) fn show_answer(exercise: &Exercise, now: Duration) -> Action {
    const PAUSE: Duration = Duration::from_secs(2);
    turn_to(Exercise { solver: Solver::Program(Some(now + PAUSE)), ..exercise.at_step(exercise.step) })
}

/// Runs the drawing, or checks it if it is a prediction. After a run, goes back to the drawing.
pub(super) fn try_it(exercise: &mut Exercise, context: &mut Context<'_>) -> Action {
    exercise.attempt = None;
    exercise.celebration = None;
    exercise.shows_hint = false;
    if context.work.world().generation > Generation::ZERO {
        return Action::work(Work::return_to_last_edit).then(Action::tabs(frame_exercise));
    }
    let goal = exercise.step().goal.clone();
    if goal.is_some() {
        exercise.attempt = Some(Attempt::new(exercise.step(), context.work, context.effects));
    }
    if goal == Some(Goal::Predict) {
        return Action::Nothing;
    }
    Action::work(move |work| {
        work.view.set_follow(matches!(goal, Some(Goal::Lives(_))));
        work.start(Mode::Running);
    })
}

/// The verdict is due: stops the board where it shows the point, and rewards the user.
fn conclude(exercise: &mut Exercise, context: &mut Context<'_>) -> Option<Action> {
    let judgement = exercise.judgement()?.clone();
    let goal = exercise.step().goal.clone()?;
    let is_earned = judgement.is_met && exercise.solver == Solver::User;
    let reward = is_earned.then(|| reward(exercise, judgement.score, context));
    let stop = Action::work(move |work| match goal {
        _ if judgement.shows_by == 0 && (!judgement.is_met || goal == Goal::Predict) => work.return_to_last_edit(),
        Goal::Run(generations) | Goal::Becomes(_, generations) if work.playback.is_going() => {
            work.seek(Generation(generations))
        }
        _ => {}
    });
    Some(stop.then(reward))
}

/// A lesson gets its tick, and a puzzle its stars, once every step is done.
fn reward(exercise: &mut Exercise, score: u64, context: &mut Context<'_>) -> Action {
    exercise.steps_done.insert(exercise.step);
    if exercise.first_step_to_do().is_some() || matches!(exercise.source, CourseSource::Maker(_)) {
        return Action::Nothing;
    }
    if exercise.course.kind == CourseKind::Lesson {
        return keep_score(exercise, 0);
    }
    exercise.celebration = Some(Celebration::new(exercise.step().stars(score), context.now, context.effects));
    keep_score(exercise, score)
}

fn keep_score(exercise: &Exercise, score: u64) -> Action {
    let key = score_key(&exercise.course);
    let better = if exercise.step().goal.as_ref().is_some_and(Goal::scores_by_lifespan) { u64::max } else { u64::min };
    Action::configure(move |settings| {
        let best = settings.scores.entry(key.clone()).or_insert(score);
        *best = better(*best, score);
    })
}

/// Starts the step afresh, which is what Clear means in a lesson.
pub(crate) fn restart_step(tabs: &mut Tabs) -> Action {
    tabs.shown().exercise.as_ref().map(|exercise| turn_to(exercise.at_step(exercise.step))).into()
}

fn turn_to(exercise: Exercise) -> Action {
    Action::tabs(|tabs| tabs.shown_mut().set_exercise(exercise)).then(Action::tabs(frame_exercise))
}

/// Goes to the next or the previous step, puzzle or lesson. After a lesson's end comes the list of lessons.
pub(super) fn turn_page(exercise: &Exercise, pages: isize, tab: TabId) -> Action {
    let course = &exercise.course;
    if let Some(step) = exercise.step.checked_add_signed(pages).filter(|&step| step < course.steps.len()) {
        return turn_to(exercise.at_step(step));
    }
    let kind = course.kind;
    let back_to_list = Action::tabs(move |tabs| tabs.close(tab)).then(Courses::open(kind));
    if pages > 0 && kind == CourseKind::Lesson {
        return match exercise.first_step_to_do() {
            Some(step) => back_to_list.then(Action::say(format!("No tick yet: page {} was left out", step + 1))),
            None => keep_score(exercise, 0).then(back_to_list),
        };
    }
    let neighbour = exercise.number().and_then(|number| built_in(kind).get(number.checked_add_signed(pages)?));
    neighbour.map_or(back_to_list, |course| turn_to(Exercise::new(course.clone(), CourseSource::NoFile, 0)))
}
