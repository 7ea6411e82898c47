//! The Edit menu.

use super::command::{CELLS, Command, Groups, Need};
use crate::app::work::Document;
use crate::app::{App, Clip, Effect, JobKind};
use crate::text::counted;
use crate::ui::{Chord, Event, Key};
use crate::world::{Generation, Orientation, Pattern, Soup, World};

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&Undo", "Take back the last change or run", |app| travel(app, "Undid", Document::undo))
            .keys(&[Chord::ctrl('z')])
            .needs(Need(|app| app.work.document.can_undo(), "There is nothing to undo")),
        &Command::new("&Redo", "Bring back what was undone", |app| travel(app, "Redid", Document::redo))
            .keys(&[Chord::ctrl('y'), Chord::ctrl('z').shifted()])
            .needs(Need(|app| app.work.document.can_redo(), "There is nothing to redo")),
    ],
    &[
        &Command::new("Cu&t", "Move the selection to the clipboard", cut).keys(&[Chord::ctrl('x')]).needs(SELECTION),
        &Command::new("&Copy", "Put the selection on the clipboard as RLE", |app| copy(app, "Copied"))
            .keys(&[Chord::ctrl('c')])
            .needs(SELECTION),
        &Command::new("&Paste", "Float the clipboard's pattern over the board, then click to drop it", paste)
            .keys(&[Chord::ctrl('v')]),
        &Command::new("Prev&iew Paste", "Show what the board would become if the paste were dropped", |app| {
            app.work.paste.iter_mut().for_each(|paste| paste.toggle_forecast())
        })
        .keys(&[Chord::char('p')])
        .needs(Need(|app| app.work.paste.is_some(), "Paste or stamp a pattern first"))
        .ticked(|app| app.work.paste.as_ref().is_some_and(|paste| paste.is_forecasting())),
    ],
    &[
        &Command::new("Clear S&election", "Remove the cells inside the selection", |app| {
            app.work.crop("Clear Selection", Pattern::outside)
        })
        .keys(&[Chord::of(Key::Del)])
        .needs(SELECTION),
        &Command::new("Clear &Outside", "Remove the cells outside the selection", |app| {
            app.work.crop("Clear Outside", Pattern::inside)
        })
        .keys(&[Chord::of(Key::Del).shifted()])
        .needs(SELECTION),
        &CLEAR,
        &Command::new("Random &Fill", "Fill the selection with random cells, half of them alive", random_fill)
            .needs(SELECTION),
    ],
    &[
        &Command::new("Flip &Horizontal", "Mirror left and right", |app| {
            turn(app, "Flip", Orientation::FLIP_HORIZONTAL)
        })
        .keys(&[Chord::char('x')])
        .needs(TURNABLE)
        .also_on_paste(),
        &Command::new("Flip &Vertical", "Mirror top and bottom", |app| turn(app, "Flip", Orientation::FLIP_VERTICAL))
            .keys(&[Chord::char('y')])
            .needs(TURNABLE)
            .also_on_paste(),
        &Command::new("Rotate Cloc&kwise", "Turn 90 degrees to the right", |app| {
            turn(app, "Rotate", Orientation::CLOCKWISE)
        })
        .keys(&[Chord::char('>')])
        .needs(TURNABLE)
        .also_on_paste(),
        &Command::new("Rotate &Anticlockwise", "Turn 90 degrees to the left", |app| {
            turn(app, "Rotate", Orientation::ANTICLOCKWISE)
        })
        .keys(&[Chord::char('<')])
        .needs(TURNABLE)
        .also_on_paste(),
    ],
    &[
        &Command::new("&Select Pattern", "Select all the live cells; Shift and a drag select any rectangle", |app| {
            app.work.select(app.world().pattern.bounds());
        })
        .keys(&[Chord::ctrl('a')])
        .needs(CELLS),
        &Command::new("Select &Window", "Select all that is in view", |app| {
            app.work.select(Some(app.work.view.viewport().visible()))
        }),
        &BACK_OUT,
    ],
];

const SELECTION: Need =
    Need(|app| app.work.document.selection().is_some(), "Select some cells first: hold Shift and drag");
const TURNABLE: Need = Need(|app| app.work.paste.is_some() || SELECTION.0(app), SELECTION.1);

pub(in crate::app) static CLEAR: Command = Command::new("Clear &Board", "Empty the board; Undo brings it back", clear);

static BACK_OUT: Command = Command::new("Ca&ncel", "Give up the job, the paste, the run or the selection", back_out)
    .keys(&[Chord::of(Key::Esc)])
    .keeping_drag();

fn back_out(app: &mut App) {
    if app.cancel_drag() {
        return;
    }
    if let Some(doing) = app.jobs.cancel_newest() {
        return app.messages.say(format!("{doing} was cancelled"));
    }
    app.messages.clear();
    match app.work.paste.take() {
        Some(_) => {}
        None if app.work.playback.is_active() => app.work.stop(),
        None => app.work.select(None),
    }
}

fn travel(app: &mut App, verb: &str, step: fn(&mut Document) -> Option<&'static str>) {
    if let Some(change) = app.work.go_back(step) {
        app.messages.say(format!("{verb} {change}"));
    }
}

fn clear(app: &mut App) {
    // A docked dialog speaks of the board, and so goes with it.
    app.ask_dialogs(|dialogs, context| dialogs.handle(Event::Key(Chord::of(Key::Esc)), context));
    app.jobs.cancel_all(|kind| kind == JobKind::ChangesBoard);
    app.work.clear();
}

fn cut(app: &mut App) {
    copy(app, "Cut");
    app.work.crop("Cut", Pattern::outside);
}

fn copy(app: &mut App, verb: &'static str) {
    let Some(area) = app.work.document.selection() else { return };
    let World { pattern, rule, generation, .. } = app.world();
    let board = app.work.document.chosen_board();
    // Under a strobing rule the cells mean something else at an odd generation.
    let generation = Generation((rule.strobes() && generation.is_odd()).into());
    let world = World { pattern: pattern.inside(area), rule: *rule, board, generation };
    let cells = counted(world.pattern.population(), "cell");
    let task = app.effects.ask(|reply| Effect::Copy(Clip::Cells(world, area), reply));
    app.jobs.add(JobKind::Other, "Copying", task, move |app, notes| {
        app.messages.say(format!("{verb} {cells}"));
        app.warn_of(&notes);
    });
}

fn paste(app: &mut App) {
    let task = app.effects.ask(Effect::PastePattern);
    app.jobs.add(JobKind::ChangesBoard, "Reading the clipboard", task, |app, file| {
        let notice = app.work.float("Paste", &file, app.input.pointer());
        app.tell(notice);
        app.warn_of(&file.notes);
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

fn turn(app: &mut App, change: &'static str, orientation: Orientation) {
    let notice = app.work.turn(change, orientation);
    app.tell(notice);
}
