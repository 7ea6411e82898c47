//! What a lesson or a puzzle draws on the board, and says in the status bar.

use crate::app::tabs::{Attempt, CourseSource, Exercise, Solver};
use crate::app::work::Work;
use crate::format::course::{CellChange, Goal};
use crate::paint::{
    Canvas, Colour, Ink, Look, Viewport, draw_counts, draw_overlay, draw_rings, draw_silhouette, draw_squares, explain,
};
use crate::world::{Cell, Pattern, Rect};

/// The cells of a prediction that are wrong or were missed.
fn slips(exercise: &Exercise) -> Option<Pattern> {
    let truth = exercise.judgement()?.truth.as_ref()?;
    Some(truth.symmetric_difference(&exercise.attempt.as_ref()?.drawing.pattern))
}

pub(super) fn first_slip(exercise: &Exercise) -> Option<String> {
    let cell = slips(exercise)?.cells().next()?;
    let reason = explain(&exercise.step().given, cell).to_lowercase();
    Some(format!("Point at a cell to read why. One of them is: {reason}."))
}

/// For the status bar.
pub(crate) fn advice(exercise: &Exercise, pointer: Option<Cell>) -> Option<String> {
    match (pointer.filter(|_| slips(exercise).is_some()), exercise.step().drawing_box) {
        (Some(cell), _) => Some(explain(&exercise.step().given, cell)),
        _ if exercise.solver != Solver::User => Some("The pink squares are the answer".into()),
        _ if exercise.attempt.as_ref().is_some_and(Attempt::is_met) => Some(
            if matches!(exercise.source, CourseSource::Maker(_)) { "Click Save" } else { "Click Next to go on" }.into(),
        ),
        _ if exercise.is_prediction() => Some("Click the squares that will be alive next".into()),
        (_, None) => None,
        (_, Some(_)) => Some(String::from(match exercise.step().change {
            CellChange::Add => "Add cells in the yellow box",
            CellChange::Remove => "Remove cells with the right button",
            CellChange::AddOrRemove => "Add or remove cells in the yellow box",
        })),
    }
}

pub(crate) fn draw_marks(exercise: &Exercise, canvas: &mut Canvas, work: &Work, look: Look) {
    let step = exercise.step();
    let viewport = work.view.viewport();
    let drawn = &work.world().pattern;
    let paper = look.theme.palette().paper;
    if let Some(slips) = slips(exercise) {
        draw_silhouette(canvas, viewport, &slips.intersection(drawn), Colour::LightRed);
        draw_silhouette(canvas, viewport, &slips.difference(drawn), Colour::Yellow);
    }
    match &step.goal {
        Some(Goal::Predict) => {
            draw_rings(canvas, viewport, &step.given.pattern, Colour::LightBlue);
            if look.why {
                draw_counts(canvas, viewport, &step.given, drawn, paper);
            }
        }
        Some(Goal::Becomes(shape, _)) => draw_overlay(canvas, viewport, shape, Colour::LightMagenta),
        Some(Goal::Reaches(lamp, wanted)) => {
            // The lamp stays lit after a ship has flown through it.
            let was_reached = exercise.judgement().is_some_and(|judgement| {
                judgement.is_met == *wanted && (1..=work.world().generation.0).contains(&judgement.shows_by)
            });
            let is_lit = was_reached || !drawn.inside(*lamp).is_empty();
            let colour = if is_lit { Colour::Yellow } else { Colour::Red };
            canvas.replace(viewport.area_of(*lamp), paper, Ink::solid(colour));
        }
        _ => {}
    }
    draw_squares(canvas, viewport, &step.guide, Colour::LightMagenta);
    if let Some(answer) = exercise.answer_to_show().filter(|_| exercise.solver != Solver::User) {
        draw_squares(canvas, viewport, answer, Colour::LightMagenta);
    }
    if let Some(cells) = step.drawing_box {
        draw_box(canvas, viewport, cells, look);
    }
}

/// The yellow box, in which cells may be changed.
pub(super) fn draw_box(canvas: &mut Canvas, viewport: &Viewport, cells: Rect, look: Look) {
    let yellow = if look.theme.palette().paper == Colour::Black { Colour::Yellow } else { Colour::Brown };
    canvas.outline(viewport.area_of(cells).inset(-2), yellow);
}
