//! Saving a puzzle that the maker's user has solved: as a puzzle file, or as a picture that opens as the puzzle.

use std::path::{Path, PathBuf};

use super::exporting::save_screenshot;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Files, Saving};
use crate::app::effects::Effect;
use crate::app::jobs::{Job, JobKind};
use crate::app::messages::file_name;
use crate::app::work::Notice;
use crate::export::Screenshot;
use crate::format::PatternFile;
use crate::format::course::{Course, CourseStep};
use crate::paint::{Area, Canvas, Colour, Look, Point, Scene, Size, Viewport, Zoom, draw_scene};
use crate::text::{counted, slug};
use crate::ui::{LINE, wrapped};
use crate::world::{Info, Rect, World};

const CARD: Size = Size::new(640, 360);
const CARD_SCALE: i32 = 2;
const BOARD: Area = Area::new(8, 8, 384, 344);
const WORDS: Area = Area::new(404, 12, 228, 336);

/// `score` is that of the maker's own solution, which becomes the best.
pub(crate) fn save_puzzle(context: &mut Context<'_>, puzzle: &PatternFile, score: u64) -> Action {
    let Some(Ok(course)) = Course::of(puzzle) else { return Action::Nothing };
    let world = puzzle.world.clone();
    let mut info = puzzle.info.clone();
    if let Some(goal) = info.comments.last_mut() {
        *goal = format!("{goal}, best {score}");
    }
    let canvas = draw_card(&course.title, &course.steps[0]);
    let proposal = format!("{}.png", slug(&course.title).unwrap_or_else(|| "puzzle".into()));
    let check = |path: &Path| match has_extension(path, "png") || has_extension(path, "rle") {
        true => Ok(()),
        false => Err("End it in .png or .rle".into()),
    };
    let saving = Saving::new("Save Puzzle", proposal, check).showing(&canvas);
    Files::open(context, Some(saving), move |path| {
        if has_extension(&path, "rle") {
            return save_text(path, world.clone(), info.clone());
        }
        let embedded = Some((world.clone(), info.clone()));
        let card = Screenshot { canvas: canvas.clone(), scale: CARD_SCALE, size: CARD.times(CARD_SCALE), embedded };
        save_screenshot(Some(path), card)
    })
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn save_text(path: PathBuf, world: World, info: Info) -> Action {
    Action::ask(|context| {
        let saved = Notice::Saved(file_name(&path), path.parent().unwrap_or(&path).into());
        let task = context.effects.ask(|reply| Effect::Save(path, world, info, reply));
        Job::new(JobKind::SavesWork, "Saving the puzzle", task, |(notes, _)| {
            Action::from(saved).then(Action::notes(notes))
        })
        .into()
    })
}

/// The start and its box, beside the words.
fn draw_card(title: &str, step: &CourseStep) -> Canvas {
    let mut canvas = Canvas::new(CARD, Colour::Blue);
    let drawing_box = step.drawing_box.unwrap_or(Rect::centred(2, 2));
    let cells = step.given.pattern.bounds().map_or(drawing_box, |bounds| bounds.union(drawing_box));
    let viewport = Viewport::fitting(BOARD, Zoom::NEAREST, cells.grown(2));
    canvas.within(BOARD, |canvas| {
        draw_scene(canvas, &viewport, &Scene::new(step.given.clone()), Look { grid: true, ..Look::default() });
        canvas.outline(viewport.area_of(drawing_box).inset(-2), Colour::Yellow);
    });
    let limit = step
        .limit
        .map(|limit| format!("Use up to {}. The rule is {}.", counted(limit.most, "cell"), step.given.rule.title()));
    let paragraphs = [
        (title, Colour::Yellow),
        (&step.text, Colour::White),
        (&limit.unwrap_or_default(), Colour::White),
        ("To play, open this picture in egalife.", Colour::LightCyan),
    ];
    let mut at = WORDS.corner();
    for (text, colour) in paragraphs {
        for line in wrapped(text, WORDS.width) {
            canvas.text(at, &line, colour);
            at = at + Point::new(0, LINE);
        }
        at = at + Point::new(0, LINE / 2);
    }
    canvas
}
