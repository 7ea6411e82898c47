//! The commands that work on the selection, or on what is in hand.

use super::command::{CELLS, Command, Groups, Need, SELECTION};
use crate::app::dialogs::Place;
use crate::app::tools::Tool;
use crate::app::work::cells_after;
use crate::app::{App, JobKind};
use crate::ui::{Chord, Key};
use crate::world::{Orientation, Pattern, Soup};

macro_rules! turn {
    ($label:literal, $help:literal, $key:literal, $change:literal, $orientation:ident) => {
        Command::new($label, $help, |app| turn(app, $change, Orientation::$orientation))
            .keys(&[Chord::char($key)])
            .needs(TURNABLE)
            .also_on_paste()
    };
}

pub(super) static MENU: &[&Command] = &[
    &Command::submenu("&Selection", "Select cells; clear, fill or move the selection", SELECTING),
    &Command::submenu("&Flip and Rotate", "Turn the paste, the selection or the stamp", TURNING),
];

static SELECTING: Groups = &[
    &[
        &Command::new("Select &Pattern", "Select all the live cells", |app| {
            app.work.select(app.world().pattern.bounds())
        })
        .keys(&[Chord::ctrl('a')])
        .needs(CELLS),
        &Command::new("Select &Window", "Select all that is in view", |app| {
            app.work.select(Some(app.work.view.viewport().visible()))
        }),
    ],
    &[
        &Command::new("&Clear Selection", "Remove the cells inside the selection", |app| {
            app.work.crop("Clear Selection", Pattern::outside)
        })
        .keys(&[Chord::of(Key::Del)])
        .needs(SELECTION),
        &Command::new("Clear &Outside", "Remove the cells outside the selection", |app| {
            app.work.crop("Clear Outside", Pattern::inside)
        })
        .keys(&[Chord::of(Key::Del).shifted()])
        .needs(SELECTION),
        &Command::new("Random &Fill", "Fill the selection with random cells, half of them alive", random_fill)
            .needs(SELECTION),
        &Command::new("&Move By...", "Move the selection by an exact number of cells", Place::move_selection)
            .keys(&[Chord::ctrl('t')])
            .needs(SELECTION),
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

pub(super) static STEPS: Groups = &[&[
    &Command::new("Step &Selection", "One generation of the selection by itself, in place", |app| step_part(app, true))
        .keys(&[Chord::ctrl(' ')])
        .needs(SELECTION),
    &Command::new("Step &Outside", "One generation of all but the selection", |app| step_part(app, false))
        .keys(&[Chord::ctrl(' ').shifted()])
        .needs(SELECTION),
]];

const TURNABLE: Need =
    Need(|app| app.work.paste.is_some() || app.toolbox.tool() == Tool::Stamp || SELECTION.0(app), SELECTION.1);

fn turn(app: &mut App, change: &'static str, orientation: Orientation) {
    if app.work.paste.is_none() && app.work.document.selection().is_none() {
        app.toolbox.stamp = app.toolbox.stamp.oriented(orientation);
    }
    let notice = app.work.turn(change, orientation);
    app.tell(notice);
}

/// Steps the cells on one side of the selection's edge as if the others were not there. No birth crosses the edge,
/// and the generation stays.
fn step_part(app: &mut App, is_inside: bool) {
    let Some(area) = app.work.document.selection() else { return };
    let part = move |cells: &Pattern| if is_inside { cells.inside(area) } else { cells.outside(area) };
    app.work.stop();
    let (world, engine, version) =
        (app.world().with_pattern(part(&app.world().pattern)), app.work.engine, app.work.document.version());
    let others = app.world().pattern.difference(&world.pattern);
    let task = app.effects.compute(move |progress| cells_after(&world, 1, engine, progress));
    app.jobs.add(JobKind::ChangesBoard, "Stepping", task, move |app, cells| {
        if app.work.document.version() == version {
            app.work.edit("Step", |document| document.set_pattern(others.union(&part(&cells))));
        }
    });
}

fn random_fill(app: &mut App) {
    let Some(area) = app.work.document.selection() else { return };
    let (soup, sheet) = (Soup { density: 0.5, seed: app.fresh_seed() }, app.work.document.sheet());
    let task = app.effects.compute(move |_| soup.fill(area));
    app.jobs.add(JobKind::ChangesBoard, "Filling", task, move |app, cells| {
        if app.work.document.sheet() == sheet {
            let pattern = app.world().pattern.outside(area).union(&cells).inside(app.world().board.area());
            app.work.edit("Random Fill", |document| document.set_pattern(pattern));
        }
    });
}
