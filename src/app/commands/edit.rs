//! The Edit menu.

use super::command::{Command, Groups, Need, SELECTION};
use super::{selection, tools};
use crate::app::tools::Tool;
use crate::app::work::{Document, PasteMode};
use crate::app::{App, Clip, Effect, JobKind, side};
use crate::text::counted;
use crate::ui::{Chord, Event, Key};
use crate::world::{Generation, Pattern, World};

macro_rules! paste_mode {
    ($mode:ident, $label:literal, $help:literal) => {
        &Command::new($label, $help, |app| set_paste_mode(app, PasteMode::$mode))
            .ticked(|app| app.work.paste_mode == PasteMode::$mode)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &UNDO,
        &Command::new("&Redo", "Bring back what was undone", |app| travel(app, "Redid", Document::redo))
            .keys(&[Chord::ctrl('y'), Chord::ctrl('z').shifted()])
            .needs(Need(|app| app.work.document.can_redo(), "There is nothing to redo")),
    ],
    tools::MENU,
    &[
        &Command::new("Cu&t", "Move the selection to the clipboard", cut).keys(&[Chord::ctrl('x')]).needs(SELECTION),
        &Command::new("&Copy", "Put the selection on the clipboard as RLE, and on the stamp", |app| {
            copy(app, "Copied")
        })
        .keys(&[Chord::ctrl('c')])
        .needs(SELECTION),
        &Command::new("&Paste", "Float the clipboard's pattern over the board, then click to drop it", paste)
            .keys(&[Chord::ctrl('v')]),
        &Command::submenu("Past&ing", "Choose how a paste meets the cells under it, or preview it", PASTING),
    ],
    selection::MENU,
    &[&CLEAR, &BACK_OUT],
];

static PASTING: Groups = &[
    &[
        paste_mode!(Or, "Paste as &OR", "A paste adds its live cells"),
        paste_mode!(Xor, "Paste as &XOR", "A paste's live cells flip the cells under them"),
        paste_mode!(Copy, "Paste as &Copy", "A paste replaces all that is under its rectangle"),
    ],
    &[&Command::new("&Preview Paste", "Show what the board would become if the paste were dropped", |app| {
        app.work.paste.iter_mut().for_each(|paste| paste.toggle_forecast())
    })
    .keys(&[Chord::char('p')])
    .needs(Need(|app| app.work.paste.is_some(), "Paste a pattern first"))
    .ticked(|app| app.work.paste.as_ref().is_some_and(|paste| paste.is_forecasting()))],
];

pub(in crate::app) static UNDO: Command =
    Command::new("&Undo", "Undo: take back the last change or run", |app| travel(app, "Undid", Document::undo))
        .keys(&[Chord::ctrl('z')])
        .icon("undo")
        .needs(Need(can_undo, "There is nothing to undo"));

pub(in crate::app) static CLEAR: Command = Command::new("Clear &Board", "Empty the board; Undo brings it back", clear);

static BACK_OUT: Command = Command::new("Ca&ncel", "Give up the stroke, job, paste, run, selection or tool", back_out)
    .keys(&[Chord::of(Key::Esc)])
    .keeping_drag();

/// Each press gives up one thing, the most recent kind first.
fn back_out(app: &mut App) {
    app.work.abandon_stroke();
    if app.cancel_drag() | std::mem::take(&mut app.toolbox.mirror.is_moving) {
        return;
    }
    if let Some(doing) = app.jobs.cancel_newest() {
        return app.messages.say(format!("{doing} was cancelled"));
    }
    app.messages.clear();
    match app.work.paste.take() {
        Some(_) => {}
        None if app.work.playback.is_active() => app.work.stop(),
        None if app.work.document.selection().is_some() => app.work.select(None),
        None if app.side.is_welcome() => side::close(app),
        None => app.toolbox.pick(Tool::Pencil),
    }
}

fn set_paste_mode(app: &mut App, mode: PasteMode) {
    app.work.paste_mode = mode;
    app.work.paste.iter_mut().for_each(|paste| paste.mode = mode);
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
    if app.side.is_exercise() { side::restart_step(app) } else { app.work.clear() }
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
    app.work.copied_from = Some(area);
    if !world.pattern.is_empty() {
        app.toolbox.set_stamp(world.clone(), None);
    }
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

/// One Undo too many must not end a lesson or a puzzle.
fn can_undo(app: &App) -> bool {
    let document = &app.work.document;
    document.can_undo() && !(app.side.is_exercise() && document.undo_changes_sheet())
}
