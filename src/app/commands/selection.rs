//! The commands that work on the selection, or on what is in hand.

use super::command::{CELLS, Command, Groups, Need, Run, SELECTION};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::Place;
use crate::app::jobs::{Job, JobKind};
use crate::app::tools::{Tool, Toolbox};
use crate::app::work::Work;
use crate::ui::{Chord, Key};
use crate::world::{Orientation, Pattern, Rect, Soup};

macro_rules! turn {
    ($label:literal, $help:literal, $key:literal, $change:literal, $orientation:ident) => {
        Command::new($label, $help, Run::Tools(|toolbox, work| turn(toolbox, work, $change, Orientation::$orientation)))
            .keys(&[Chord::char($key)])
            .for_own_work()
            .needs(TURNABLE)
            .also_on_paste()
    };
}

pub(super) static MENU: Groups = &[
    &[
        &Command::new(
            "Select &Pattern",
            "Select all the live cells",
            Run::Work(|work| select(work, work.world().pattern.bounds())),
        )
        .keys(&[Chord::ctrl('a')])
        .needs(CELLS),
        &Command::new(
            "Select &Window",
            "Select all that is in view",
            Run::Work(|work| select(work, Some(work.view.viewport().visible()))),
        ),
        &Command::new("&Shrink Selection", "Select only as much as holds the selected cells", Run::Work(shrink))
            .needs(SELECTION),
    ],
    &[
        &Command::new(
            "&Clear Selection",
            "Remove the cells inside the selection",
            Run::Work(|work| crop(work, "Clear Selection", Pattern::outside)),
        )
        .keys(&[Chord::of(Key::Del)])
        .for_own_work()
        .needs(SELECTION),
        &Command::new(
            "Clear &Outside",
            "Remove the cells outside the selection",
            Run::Work(|work| crop(work, "Clear Outside", Pattern::inside)),
        )
        .keys(&[Chord::of(Key::Del).shifted()])
        .for_own_work()
        .needs(SELECTION),
        &Command::new(
            "Random &Fill",
            "Fill the selection with random cells, half of them alive",
            Run::Ask(random_fill),
        )
        .for_own_work()
        .needs(SELECTION),
        &Command::new(
            "&Move By...",
            "Move the selection by an exact number of cells",
            Run::Plain(Place::move_selection),
        )
        .keys(&[Chord::ctrl('t')])
        .for_own_work()
        .needs(SELECTION),
        &Command::new("&Invert", "Make the selection's dead cells alive, and its live cells dead", Run::Work(invert))
            .for_own_work()
            .needs(SELECTION),
        &Command::submenu("Flip and &Rotate", "Turn the paste, the selection or the stamp", TURNING),
    ],
];

static TURNING: Groups = &[&[
    &FLIP,
    &turn!("Flip &Vertical", "Flip top and bottom", 'y', "Flip", FLIP_VERTICAL),
    &ROTATE,
    &turn!("Rotate &Anticlockwise", "Turn a quarter to the left", '<', "Rotate", ANTICLOCKWISE),
]];

pub(in crate::app) static FLIP: Command =
    turn!("Flip &Horizontal", "Flip left and right", 'x', "Flip", FLIP_HORIZONTAL).icon("flip");
pub(in crate::app) static ROTATE: Command =
    turn!("Rotate &Clockwise", "Turn a quarter to the right", '>', "Rotate", CLOCKWISE).icon("turn");

const TURNABLE: Need =
    Need(|app| app.work().paste.is_some() || app.toolbox.tool() == Tool::Stamp || SELECTION.0(app), SELECTION.1);

fn select(work: &mut Work, cells: Option<Rect>) -> Action {
    work.select(cells);
    Action::Nothing
}

fn shrink(work: &mut Work) -> Action {
    let cells = work.document.selection().and_then(|area| work.world().pattern.inside(area).bounds());
    if cells.is_some() { select(work, cells) } else { Action::say("There are no cells in the selection") }
}

fn invert(work: &mut Work) -> Action {
    if let Some(area) = work.document.selection() {
        let cells = &work.world().pattern;
        let inverted = cells.outside(area).union(&Pattern::filled(area).difference(cells));
        work.edit("Invert", |document| document.set_pattern(inverted));
    }
    Action::Nothing
}

fn crop(work: &mut Work, change: &'static str, keep: fn(&Pattern, Rect) -> Pattern) -> Action {
    work.crop(change, keep);
    Action::Nothing
}

fn turn(toolbox: &mut Toolbox, work: &mut Work, change: &'static str, orientation: Orientation) -> Action {
    if work.paste.is_none() && work.document.selection().is_none() {
        toolbox.stamp = toolbox.stamp.oriented(orientation);
    }
    work.turn(change, orientation).into()
}

fn random_fill(context: &mut Context<'_>) -> Action {
    let Some(area) = context.work.document.selection() else { return Action::Nothing };
    let soup = Soup { density: 0.5, seed: context.fresh_seed() };
    let task = context.effects.compute(move |_| soup.fill(area));
    let fill = move |cells: Pattern| {
        Action::work(move |work| {
            let pattern = work.world().pattern.outside(area).union(&cells).inside(work.world().board.area());
            work.edit("Random Fill", |document| document.set_pattern(pattern));
        })
    };
    Job::new(JobKind::ChangesBoard, "Filling", task, fill).into()
}
