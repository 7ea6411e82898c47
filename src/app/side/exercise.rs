//! A lesson or a puzzle under way: its words, its buttons, and its marks on the board.

use super::attempt::Attempt;
use super::{buttons, flow};
use crate::app::Action;
use crate::app::dialogs::{Context, best_score};
use crate::app::tools::Toolbox;
use crate::app::work::{Bookmark, Document, Paused, SheetId, Speed};
use crate::format::course::{Course, CourseKind, Goal, Step, built_in};
use crate::lab::{self, Judgement};
use crate::paint::{Area, Canvas, Colour, Ink, Look, Viewport, draw_overlay, draw_silhouette, draw_squares, explain};
use crate::ui::{Form, LINE, List, ScrollBar, wrapped};
use crate::world::{Cell, Generation, Pattern};

pub(super) struct Exercise {
    pub(super) course: Course,
    pub(super) step: usize,
    pub(super) sheet: SheetId,
    pub(super) own_work: OwnWork,
    pub(super) attempt: Option<Attempt>,
    pub(super) shows_hint: bool,
    pub(super) page: List,
}

/// What closing the panel puts back.
pub(super) struct OwnWork {
    pub(super) document: Bookmark,
    pub(super) paused: Paused,
    pub(super) toolbox: Toolbox,
    pub(super) speed: Speed,
}

impl Exercise {
    pub(super) fn step(&self) -> &Step {
        &self.course.steps[self.step]
    }

    /// The course's place among the built-in ones of its kind.
    pub(super) fn number(&self) -> Option<usize> {
        built_in(self.course.kind).iter().position(|course| *course == self.course)
    }

    pub(super) fn heading(&self) -> String {
        match (self.course.kind, self.number()) {
            (kind @ CourseKind::Puzzle, Some(index)) => format!("{kind} {}/{}", index + 1, built_in(kind).len()),
            (kind, _) if self.course.steps.len() == 1 => kind.to_string(),
            _ => format!("Step {} of {}", self.step + 1, self.course.steps.len()),
        }
    }

    pub(super) fn is_prediction(&self) -> bool {
        self.step().goal == Some(Goal::Predict)
    }

    pub(super) fn judgement(&self) -> Option<&Judgement> {
        self.attempt.as_ref()?.verdict()?.as_ref().ok()
    }

    /// How many generations the user is made to watch, at most, before the verdict.
    pub(super) fn patience(&self) -> u64 {
        match self.step().goal {
            Some(Goal::Run(generations) | Goal::Becomes(_, generations) | Goal::Lives(generations)) => generations,
            Some(Goal::Reaches(..) | Goal::Settles | Goal::Empty(_)) => 180,
            _ => 60,
        }
    }

    /// Any way of running the drawing is a try, and any change to it ends that try.
    pub(super) fn update(&mut self, context: &mut Context<'_>) -> Option<Action> {
        let (document, patience) = (&context.work.document, self.patience());
        let generation = document.world().generation;
        if self.attempt.take_if(|attempt| attempt.drawing != *document.timeline().origin()).is_some() {
            return Some(Box::new(|_| {}));
        }
        if self.attempt.is_none() && generation > Generation::ZERO && self.step().goal.is_some() {
            self.attempt = Some(Attempt::new(self.step(), context));
        }
        let has_ended = context.work.playback.has_ended();
        self.attempt.as_mut()?.update(generation.0, patience, has_ended).then(|| Box::new(flow::conclude) as Action)
    }

    pub(super) fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Action> {
        let (size, has_run) = (form.size(), context.work.world().generation > Generation::ZERO);
        let room = Area::new(0, 0, size.width, size.height - 2 * Form::BUTTON_HEIGHT - 6);
        let lines = |width: i32| {
            let paragraphs = self.paragraphs(context).into_iter().filter(|(text, _)| !text.is_empty());
            Vec::from_iter(
                paragraphs.flat_map(|(text, colour)| wrapped(&text, width).into_iter().map(move |line| (line, colour))),
            )
        };
        let fitting = Some(lines(room.width)).filter(|lines| lines.len() as i32 * LINE <= room.height);
        let lines = fitting.unwrap_or_else(|| lines(room.width - ScrollBar::THICKNESS));
        form.pages(room, &mut self.page, &lines);
        let (step, half) = (self.step(), size.width / 2 - 2);
        let verb = match step.goal {
            Some(Goal::Predict) => "&Check",
            _ if has_run => "&Again",
            _ if step.is_only_watched() => "R&un It",
            _ => "&Try It",
        };
        let area_of = |index: i32| {
            Area::new(index % 2 * (size.width - half), room.height + 2 + index / 2 * 24, half, Form::BUTTON_HEIGHT)
        };
        let has_earlier = self.step > 0 || self.number().is_some_and(|number| number > 0);
        buttons(
            form,
            area_of,
            [
                (verb, true, flow::try_it),
                ("H&int", !step.hint.is_empty(), flow::toggle_hint),
                ("&Back", has_earlier, |app| flow::turn_page(app, false)),
                ("&Next", true, |app| flow::turn_page(app, true)),
            ],
        )
    }

    /// The panel has room for little, so the verdict or the hint takes the place of the task.
    fn paragraphs(&self, context: &Context<'_>) -> Vec<(String, Colour)> {
        let (step, gap) = (self.step(), (" ".to_string(), Colour::Black));
        let mut words = vec![(self.course.title.clone(), Colour::Red), gap.clone()];
        match self.attempt.as_ref().and_then(Attempt::verdict) {
            _ if self.shows_hint => words.push((format!("Hint: {}", step.hint), Colour::Blue)),
            Some(Ok(Judgement { is_met: true, words: outcome, .. })) => {
                let praise = if step.is_only_watched() { "" } else { "Well done!" };
                words.extend([
                    (format!("{praise} {outcome}").trim().into(), Colour::Blue),
                    (step.reply.clone(), Colour::Black),
                ]);
            }
            Some(Ok(Judgement { words: outcome, .. })) => {
                words.extend([
                    (format!("Not yet. {outcome}"), Colour::Blue),
                    (self.first_slip().unwrap_or_else(|| step.text.clone()), Colour::Black),
                ]);
                return words;
            }
            Some(Err(error)) => words.push((format!("That could not be run: {error}"), Colour::Red)),
            None => words.push((step.text.clone(), Colour::Black)),
        }
        if let Some(limit) = step.limit {
            let used = lab::changes(step, &context.work.document.timeline().origin().pattern).population();
            words.extend([
                gap,
                (
                    format!("Cells used: {used} of {}", limit.most),
                    if used > limit.most { Colour::Red } else { Colour::Blue },
                ),
            ]);
        }
        if self.course.kind == CourseKind::Puzzle {
            let best = best_score(&self.course, &context.preferences.settings);
            words.push((format!("Best: {}", best.as_deref().unwrap_or("not yet solved")), Colour::Blue));
        }
        words
    }

    /// The cells of a prediction that are wrong or were missed.
    fn slips(&self) -> Option<Pattern> {
        Some(self.judgement()?.truth.as_ref()?.symmetric_difference(&self.attempt.as_ref()?.drawing.pattern))
    }

    fn first_slip(&self) -> Option<String> {
        let cell = self.slips()?.cells().next()?;
        Some(format!(
            "Point at a cell to read why. One of them is: {}.",
            explain(&self.step().given, cell).to_lowercase()
        ))
    }

    pub(super) fn advice(&self, pointer: Option<Cell>) -> Option<String> {
        match (pointer.filter(|_| self.slips().is_some()), self.step().drawing_box) {
            (Some(cell), _) => Some(explain(&self.step().given, cell)),
            _ if self.attempt.as_ref().is_some_and(Attempt::is_met) => Some("Click Next to go on".into()),
            _ if self.is_prediction() => Some("Draw the next generation".into()),
            (_, drawing_box) => drawing_box.map(|_| "Draw inside the yellow box".into()),
        }
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas, viewport: &Viewport, document: &Document, look: Look) {
        let (step, drawn, palette) = (self.step(), &document.world().pattern, look.theme.palette());
        let yellow = if palette.paper == Colour::Black { Colour::Yellow } else { Colour::Brown };
        if let Some(slips) = self.slips() {
            draw_silhouette(canvas, viewport, &slips.intersection(drawn), Colour::LightRed);
            draw_silhouette(canvas, viewport, &slips.difference(drawn), Colour::Yellow);
        }
        match &step.goal {
            Some(Goal::Predict) => draw_overlay(canvas, viewport, &step.given.pattern, Colour::LightBlue),
            Some(Goal::Becomes(shape, _)) => draw_squares(canvas, viewport, shape, Colour::LightMagenta),
            Some(Goal::Reaches(lamp, wanted)) => {
                // The lamp stays lit after a ship has flown through it.
                let was_reached = self.judgement().is_some_and(|judgement| {
                    judgement.is_met == *wanted && (1..=document.world().generation.0).contains(&judgement.shows_by)
                });
                let (area, is_lit) = (viewport.area_of(*lamp), was_reached || !drawn.inside(*lamp).is_empty());
                canvas.replace(area, palette.paper, Ink::solid(if is_lit { Colour::Yellow } else { Colour::Red }));
            }
            _ => {}
        }
        draw_squares(canvas, viewport, &step.guide, Colour::LightMagenta);
        step.drawing_box.into_iter().for_each(|cells| canvas.outline(viewport.area_of(cells).inset(-2), yellow));
    }
}
