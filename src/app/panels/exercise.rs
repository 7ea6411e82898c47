//! The words and buttons of a lesson or a puzzle.

use super::{exercise_flow as flow, exercise_marks};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::best_score;
use crate::app::tabs::{Attempt, Exercise};
use crate::format::course::{CourseKind, Goal};
use crate::lab::{self, Judgement};
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE, ScrollBar, wrapped};
use crate::world::Generation;

pub(super) fn show(exercise: &mut Exercise, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
    let size = form.size();
    let room = Area::new(0, 0, size.width, size.height - 2 * Form::BUTTON_HEIGHT - 6);
    let paragraphs = paragraphs(exercise, context);
    let mut lines = lines_of(&paragraphs, room.width);
    if lines.len() as i32 * LINE > room.height {
        lines = lines_of(&paragraphs, room.width - ScrollBar::THICKNESS);
    }
    form.pages(room, &mut exercise.page, &lines);

    let has_earlier = exercise.step > 0 || exercise.number().is_some_and(|number| number > 0);
    let mut action = None;
    if form.button(form.bottom_button(0, 2, 1), verb(exercise, context), true) {
        action = Some(flow::try_it(exercise, context));
    }
    if form.button(form.bottom_button(1, 2, 1), "H&int", !exercise.step().hint.is_empty()) {
        exercise.shows_hint = !exercise.shows_hint;
    }
    if form.button(form.bottom_button(0, 2, 0), "&Back", has_earlier) {
        action = Some(flow::turn_page(exercise, -1, context.tab));
    }
    if form.button(form.bottom_button(1, 2, 0), "&Next", true) {
        action = Some(flow::turn_page(exercise, 1, context.tab));
    }
    action
}

fn verb(exercise: &Exercise, context: &Context<'_>) -> &'static str {
    match exercise.step().goal {
        Some(Goal::Predict) => "&Check",
        _ if context.work.world().generation > Generation::ZERO => "&Again",
        _ if exercise.step().is_only_watched() => "R&un It",
        _ => "&Try It",
    }
}

fn lines_of(paragraphs: &[(String, Colour)], width: i32) -> Vec<(String, Colour)> {
    let written = paragraphs.iter().filter(|(text, _)| !text.is_empty());
    written.flat_map(|(text, colour)| wrapped(text, width).into_iter().map(|line| (line, *colour))).collect()
}

/// The panel has room for little, so the verdict or the hint takes the place of the task.
fn paragraphs(exercise: &Exercise, context: &Context<'_>) -> Vec<(String, Colour)> {
    let step = exercise.step();
    let gap = (" ".to_string(), Colour::Black);
    let mut words = vec![(exercise.course.title.clone(), Colour::Red), gap.clone()];
    match exercise.attempt.as_ref().and_then(Attempt::verdict) {
        _ if exercise.shows_hint => words.push((format!("Hint: {}", step.hint), Colour::Blue)),
        Some(Ok(Judgement { is_met: true, words: outcome, .. })) => {
            let praise = if step.is_only_watched() { "" } else { "Well done!" };
            words.push((format!("{praise} {outcome}").trim().into(), Colour::Blue));
            words.push((step.reply.clone(), Colour::Black));
        }
        Some(Ok(Judgement { words: outcome, .. })) => {
            words.push((format!("Not yet. {outcome}"), Colour::Blue));
            words.push((exercise_marks::first_slip(exercise).unwrap_or_else(|| step.text.clone()), Colour::Black));
            return words;
        }
        Some(Err(error)) => words.push((format!("That could not be run: {error}"), Colour::Red)),
        None => words.push((step.text.clone(), Colour::Black)),
    }
    if let Some(limit) = step.limit {
        let used = lab::changes(step, &context.work.document.timeline().origin().pattern).population();
        let colour = if used > limit.most { Colour::Red } else { Colour::Blue };
        words.push(gap);
        words.push((format!("Cells used: {used} of {}", limit.most), colour));
    }
    if exercise.course.kind == CourseKind::Puzzle {
        let best = best_score(&exercise.course, &context.preferences.settings);
        words.push((format!("Best: {}", best.as_deref().unwrap_or("not yet solved")), Colour::Blue));
    }
    words
}
