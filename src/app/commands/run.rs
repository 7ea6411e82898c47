//! The Run menu.

use super::command::{CELLS, Command, Groups, Need};
use super::selection;
use crate::app::dialogs::{Identify, Jump, Search};
use crate::app::work::{Document, Mode};
use crate::app::{App, JobKind};
use crate::text::grouped;
use crate::ui::{Chord, Key};
use crate::world::{Board, Generation, World};

pub(super) static MENU: Groups = &[
    &[
        &GO,
        &STEP,
        &Command::new("Step &Back", "Go back one generation, as far as the last edit", |app| step(app, false))
            .keys(&[Chord::char('b'), Chord::of(Key::Backspace)])
            .needs(Need(
                |app| {
                    app.work.paste.is_some()
                        || app.work.destination() > app.work.document.timeline().origin().generation
                },
                "This is where the last edit left it",
            ))
            .also_on_paste(),
        &Command::submenu("Step a &Part", "Step only the selection, or all but it", selection::STEPS),
        &Command::new("&Jump...", "Go straight to a generation, earlier or later", |app| {
            app.open_dialog(Jump::new(app.world().generation))
        })
        .keys(&[Chord::char('j')]),
        &Command::new("&Auto", "Run at full speed until the pattern dies, settles or repeats", |app| {
            app.work.start(Mode::RunningToEnd)
        })
        .keys(&[Chord::char('a')])
        .needs(CELLS),
    ],
    &[&FASTER, &SLOWER],
    &[
        &REWIND,
        &Command::new("Set Rewi&nd Point", "Have Rewind come back to the board as it is now", keep_pattern)
            .needs(CELLS),
        &REPLAY,
    ],
    &[
        &IDENTIFY,
        &Command::new("Last &Census", "Show again what Identify last found", show_last_census)
            .keys(&[Chord::char('c')])
            .needs(Need(|app| app.dialogs.remembers::<Identify>(), "Identify a pattern first")),
        &Command::new("S&earch...", "Run random soups by the thousand, and see what they leave", |app| {
            let dialog = app.dialogs.take_kept().unwrap_or_else(|| Search::new(app.fresh_seed()));
            app.open_dialog(dialog);
        })
        .needs(Need(
            |app| app.world().rule.without_marks().two_state().is_some(),
            "A search needs a rule with two states and eight neighbours",
        )),
    ],
];

pub(in crate::app) static GO: Command =
    Command::new("&Go", "Start or stop the run", start_or_stop).while_running("S&top").keys(&[Chord::of(Key::Enter)]);

pub(in crate::app) static STEP: Command = Command::new("&Step", "One generation; hold to run", |app| step(app, true))
    .keys(&[Chord::char(' ')])
    .also_on_paste();

pub(in crate::app) static IDENTIFY: Command =
    Command::new("&Identify", "Find out what the pattern or the selection is, or becomes", Identify::open)
        .keys(&[Chord::char('i')])
        .needs(CELLS);

pub(in crate::app) static REWIND: Command =
    Command::new("&Rewind", "Rewind: back to what was drawn, before it ran", rewind)
        .keys(&[Chord::ctrl('r')])
        .icon("rewind")
        .needs(Need(|app| app.work.document.can_rewind(), "Nothing has run yet"));

pub(in crate::app) static FASTER: Command = Command::new("&Faster", "Double the speed", |app| change_pace(app, true))
    .keys(&[Chord::char('+'), Chord::char('=')])
    .needs(Need(|app| is_forecasting(app) || app.work.playback.speed().faster().is_some(), "This is the top speed"))
    .repeating();

pub(in crate::app) static SLOWER: Command = Command::new("S&lower", "Halve the speed", |app| change_pace(app, false))
    .keys(&[Chord::char('-')])
    .needs(Need(|app| is_forecasting(app) || app.work.playback.speed().slower().is_some(), "This is the lowest speed"))
    .repeating();

pub(in crate::app) static REPLAY: Command =
    Command::new("Replay Without &Walls", "Run again from the last edit, on the infinite plane", replay_without_walls)
        .needs(Need(|app| app.work.document.timeline().edge_hit.is_some(), "The pattern has not hit a dead edge"));

fn start_or_stop(app: &mut App) {
    if app.work.playback.is_going() {
        app.work.stop();
    } else if app.world().pattern.is_empty() {
        app.messages.say("Draw some cells first, or pick a pattern from File, Library");
    } else {
        app.work.start(Mode::Running);
    }
}

/// A paste that floats takes the step in place of the board.
fn step(app: &mut App, is_forward: bool) {
    let Generation(now) = app.work.destination();
    let Some(paste) = &app.work.paste else {
        return app.work.seek(Generation(if is_forward { now + 1 } else { now - 1 }));
    };
    let task = paste.step(is_forward, app.work.world(), app.work.engine, &mut app.effects);
    app.jobs.add(JobKind::Other, "Advancing the paste", task, |app, step| {
        let notice = app.work.paste.as_mut().and_then(|paste| paste.show_step(step));
        app.tell(notice);
    });
}

fn is_forecasting(app: &App) -> bool {
    app.work.paste.as_ref().is_some_and(|paste| paste.is_forecasting())
}

/// While a paste is previewed, the pace is how far the preview looks.
fn change_pace(app: &mut App, faster: bool) {
    let speed = app.work.playback.speed();
    match app.work.paste.as_mut().filter(|paste| paste.is_forecasting()) {
        Some(paste) => paste.change_reach(faster),
        None => app.work.playback.set_speed(if faster { speed.faster() } else { speed.slower() }.unwrap_or(speed)),
    }
}

fn keep_pattern(app: &mut App) {
    app.work.document.keep();
    app.messages.say("Rewind will come back here");
}

fn rewind(app: &mut App) {
    app.work.go_back(Document::rewind);
    app.messages.say(format!("Back at generation {}", grouped(app.world().generation.0)));
}

fn replay_without_walls(app: &mut App) {
    let origin = app.work.document.timeline().origin().clone();
    app.work.stop_everything();
    app.work.edit("Replay", |document| document.set_world(World { board: Board::INFINITE, ..origin }));
    app.work.start(Mode::Running);
}

fn show_last_census(app: &mut App) {
    if let Some(dialog) = app.dialogs.take_kept::<Identify>() {
        app.open_dialog(dialog);
    }
}
