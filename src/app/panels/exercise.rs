//! The words and buttons of a lesson or a puzzle.

use super::{exercise_flow as flow, exercise_marks};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{record_of, score_words, star_signs};
use crate::app::files;
use crate::app::tabs::{Attempt, CourseSource, Exercise, Solver};
use crate::format::course::{CellChange, CourseKind, Goal, MOST_STARS};
use crate::lab::{self, Judgement};
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE, ScrollBar, wrapped};
use crate::world::Generation;

type Paragraph = (String, Colour);

const CELEBRATION_HEIGHT: i32 = 66;

pub(super) fn show(exercise: &mut Exercise, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
    let offers_answer = exercise.shows_hint && exercise.answer_to_show().is_some();
    let bottom = form.bottom_button(0, 1, 1 + i32::from(offers_answer)).y - 3;
    let mut room = Area::new(0, 0, form.size().width, bottom);
    if let Some(celebration) = exercise.celebration.as_ref().filter(|_| !exercise.shows_hint) {
        form.picture(Area { height: CELEBRATION_HEIGHT, ..room }, |canvas, area| celebration.draw(canvas, area));
        room = Area { y: CELEBRATION_HEIGHT + 3, height: bottom - CELEBRATION_HEIGHT - 3, ..room };
    }
    let paragraphs = paragraphs(exercise, context);
    let mut lines = lines_of(&paragraphs, room.width);
    if lines.len() as i32 * LINE > room.height {
        lines = lines_of(&paragraphs, room.width - ScrollBar::THICKNESS);
    }
    form.pages(room, &mut exercise.page, &lines);

    let mut action = None;
    if form.button(form.bottom_button(0, 2, 1), verb(exercise, context), true) {
        action = Some(flow::try_it(exercise, context));
    }
    let is_users_turn = exercise.solver == Solver::User;
    let label = if is_users_turn { "H&int" } else { "&My Turn" };
    if form.button(form.bottom_button(1, 2, 1), label, !is_users_turn || !exercise.step().hint.is_empty()) {
        exercise.shows_hint = is_users_turn && !exercise.shows_hint;
        action = (!is_users_turn).then(|| Action::tabs(flow::restart_step));
    }
    let leaving = show_ways_out(exercise, form, context);
    if offers_answer && form.button(form.bottom_button(0, 1, 2), "&Show Me", true) {
        action = Some(flow::show_answer(exercise, context.now));
    }
    leaving.or(action)
}

fn show_ways_out(exercise: &Exercise, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
    let tab = context.tab;
    let left = form.bottom_button(0, 2, 0);
    let right = form.bottom_button(1, 2, 0);
    if let CourseSource::Maker(puzzle) = &exercise.source {
        let score = exercise.judgement().filter(|judgement| judgement.is_met).map(|judgement| judgement.score);
        let goes_back = form.button(left, "&Back", true);
        if form.button(right, "&Save...", score.is_some()) {
            return Some(files::save_puzzle(context, puzzle, score?));
        }
        return goes_back.then(|| Action::tabs(move |tabs| tabs.close(tab)));
    }
    let has_earlier = exercise.step > 0 || exercise.number().is_some_and(|number| number > 0);
    let pages = isize::from(form.button(right, "&Next", true)) - isize::from(form.button(left, "&Back", has_earlier));
    (pages != 0).then(|| flow::turn_page(exercise, pages, tab))
}

fn verb(exercise: &Exercise, context: &Context<'_>) -> &'static str {
    match exercise.step().goal {
        Some(Goal::Predict) => "&Check",
        _ if context.work.world().generation > Generation::ZERO => "&Again",
        _ if exercise.step().is_only_watched() || exercise.solver != Solver::User => "R&un It",
        _ => "&Try It",
    }
}

fn lines_of(paragraphs: &[Paragraph], width: i32) -> Vec<Paragraph> {
    let written = paragraphs.iter().filter(|(text, _)| !text.is_empty());
    written.flat_map(|(text, colour)| wrapped(text, width).into_iter().map(|line| (line, *colour))).collect()
}

fn gap() -> Paragraph {
    (" ".into(), Colour::Black)
}

/// The panel has room for little, so the verdict or the hint takes the place of the task.
fn paragraphs(exercise: &Exercise, context: &Context<'_>) -> Vec<Paragraph> {
    let step = exercise.step();
    let mut words = vec![(exercise.course.title.clone(), Colour::Red), gap()];
    match exercise.attempt.as_ref().and_then(Attempt::verdict) {
        _ if exercise.shows_hint => words.push((format!("Hint: {}", step.hint), Colour::Blue)),
        _ if exercise.solver != Solver::User => {
            let earns = if exercise.course.kind == CourseKind::Puzzle { "a star" } else { "the tick" };
            words.push((
                format!("Here is one answer. To earn {earns}, click My Turn and draw one yourself."),
                Colour::Blue,
            ));
        }
        Some(Ok(judgement)) if judgement.is_met => {
            if exercise.celebration.is_some() {
                words.clear();
            }
            words.extend(praise(exercise, judgement));
        }
        Some(Ok(Judgement { words: outcome, .. })) => {
            words.push((format!("Not yet. {outcome}"), Colour::Blue));
            words.push((exercise_marks::first_slip(exercise).unwrap_or_else(|| step.text.clone()), Colour::Black));
        }
        Some(Err(error)) => words.push((format!("That could not be run: {error}"), Colour::Red)),
        None => {
            words.push((step.text.clone(), Colour::Black));
            words.extend(standing(exercise, context));
        }
    }
    words
}

fn praise(exercise: &Exercise, judgement: &Judgement) -> Vec<Paragraph> {
    let step = exercise.step();
    let praise = if step.is_only_watched() { "" } else { "Well done!" };
    let has_stars_left = exercise.celebration.as_ref().is_some_and(|celebration| celebration.stars() < MOST_STARS);
    let sequel = match (&exercise.source, step.best) {
        (CourseSource::Maker(_), _) => "It can be solved. Your score becomes the one to match for three stars.".into(),
        (_, Some(best)) if has_stars_left => format!("For three stars: {}.", score_words(step, best)),
        _ => step.reply.clone(),
    };
    vec![(format!("{praise} {}", judgement.words).trim().into(), Colour::Blue), (sequel, Colour::Black)]
}

/// What may be done, how much of that is done, and a puzzle's stars.
fn standing(exercise: &Exercise, context: &Context<'_>) -> Vec<Paragraph> {
    let step = exercise.step();
    let mut words = Vec::new();
    if let Some(limit) = step.limit {
        let used = lab::changes(step, &context.work.document.timeline().origin().pattern).population();
        let verb = match step.change {
            CellChange::Add => "added",
            CellChange::Remove => "removed",
            CellChange::AddOrRemove => "changed",
        };
        words.push(gap());
        words.push((format!("Cells {verb}: {used} of {}", limit.most), Colour::Blue));
    }
    if exercise.course.kind == CourseKind::Puzzle && !matches!(exercise.source, CourseSource::Maker(_)) {
        let (stars, score) = record_of(&exercise.course, &context.preferences.settings);
        words.push((format!("{} {}", star_signs(stars), score.as_deref().unwrap_or("not yet solved")), Colour::Blue));
    }
    words
}
