//! The Run menu.

use super::command::{CELLS, Command, Groups, Need, Run};
use super::selection;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Identify, Jump, Search};
use crate::app::jobs::{Job, JobKind};
use crate::app::work::{Document, Mode, Work};
use crate::app::{App, files};
use crate::text::grouped;
use crate::ui::{Chord, Key};
use crate::world::Generation;

pub(super) static MENU: Groups = &[
    &[
        &GO,
        &STEP,
        &Command::new("Step &Back", "Go back one generation", Run::Ask(|context| step(context, false)))
            .keys(&[Chord::char('b'), Chord::of(Key::Backspace)])
            .needs(Need(has_a_past, "This is where the last edit left it"))
            .also_on_paste(),
        &Command::submenu("Step a &Part", "Step only the selection, or all but it", selection::STEPS),
        &Command::new(
            "&Jump...",
            "Go straight to a generation, earlier or later",
            Run::Ask(|context| Action::dialog(Jump::new(context.work.world().generation))),
        )
        .keys(&[Chord::char('j')]),
        &Command::new("&Auto", "Run at full speed until the pattern dies, settles or repeats", Run::Work(run_to_end))
            .keys(&[Chord::char('a')])
            .needs(CELLS),
    ],
    &[&FASTER, &SLOWER],
    &[
        &REWIND,
        &Command::new(
            "Set Rewi&nd Point",
            "Have Rewind come back to the board as it is now",
            Run::Work(set_rewind_point),
        )
        .needs(CELLS),
    ],
    &[
        &IDENTIFY,
        &Command::new(
            "Last &Census",
            "Show again what Identify last found",
            Run::Ask(|context| context.kept.take::<Identify>().map(Action::dialog).into()),
        )
        .keys(&[Chord::char('c')])
        .needs(Need(|app| app.kept_dialogs.has::<Identify>(), "Identify a pattern first")),
        &Command::new("S&earch...", "Run random soups by the thousand, and see what they leave", Run::Ask(search))
            .needs(Need(
                |app| app.world().rule.without_marks().two_state().is_some(),
                "A search needs a rule with two states and eight neighbours",
            )),
    ],
];

pub(super) const STOP_LABEL: &str = "S&top";

pub(in crate::app) static GO: Command = Command::new("&Go", "Start or stop the run", Run::Work(start_or_stop))
    .labelled(|app| Some(if app.work().playback.is_going() { STOP_LABEL } else { GO.label }.into()))
    .keys(&[Chord::of(Key::Enter)]);

pub(in crate::app) static STEP: Command =
    Command::new("&Step", "One generation; hold to run", Run::Ask(|context| step(context, true)))
        .keys(&[Chord::char(' ')])
        .also_on_paste();

pub(in crate::app) static IDENTIFY: Command =
    Command::new("&Identify", "Find out what the pattern or the selection is, or becomes", Run::Work(Identify::open))
        .keys(&[Chord::char('i')])
        .needs(CELLS);

pub(in crate::app) static REWIND: Command =
    Command::new("&Rewind", "Rewind: back to what was drawn, before it ran", Run::Work(rewind))
        .keys(&[Chord::ctrl('r')])
        .icon("rewind")
        .needs(Need(|app| app.work().document.can_rewind(), "Nothing has run yet"));

pub(in crate::app) static FASTER: Command =
    Command::new("&Faster", "Double the speed", Run::Work(|work| change_pace(work, true)))
        .keys(&[Chord::char('+'), Chord::char('=')])
        .needs(Need(
            |app| is_forecasting(app) || app.work().playback.speed().faster().is_some(),
            "This is the top speed",
        ))
        .repeating();

pub(in crate::app) static SLOWER: Command =
    Command::new("S&lower", "Halve the speed", Run::Work(|work| change_pace(work, false)))
        .keys(&[Chord::char('-')])
        .needs(Need(
            |app| is_forecasting(app) || app.work().playback.speed().slower().is_some(),
            "This is the lowest speed",
        ))
        .repeating();

fn start_or_stop(work: &mut Work) -> Action {
    if work.playback.is_going() {
        work.stop();
    } else if work.world().pattern.is_empty() {
        return Action::say("Draw some cells first, or pick a pattern from File, Library");
    } else {
        work.start(Mode::Running);
    }
    Action::Nothing
}

fn run_to_end(work: &mut Work) -> Action {
    work.start(Mode::RunningToEnd);
    Action::Nothing
}

fn has_a_past(app: &App) -> bool {
    let work = app.work();
    work.paste.is_some() || work.destination() > work.document.timeline().origin().generation
}

/// A paste that floats takes the step in place of the board.
fn step(context: &mut Context<'_>, is_forward: bool) -> Action {
    let work = context.work;
    let Some(paste) = &work.paste else {
        let Generation(now) = work.destination();
        return Action::work(move |work| work.seek(Generation(if is_forward { now + 1 } else { now - 1 })));
    };
    let task = paste.step(is_forward, work.world(), work.engine, context.effects);
    let show = |step| Action::work(|work| work.paste.as_mut()?.show_step(step));
    Job::new(JobKind::ChangesBoard, "Advancing the paste", task, show).into()
}

fn is_forecasting(app: &App) -> bool {
    app.work().paste.as_ref().is_some_and(|paste| paste.is_forecasting())
}

/// While a paste is previewed, the pace is how far the preview looks.
fn change_pace(work: &mut Work, faster: bool) -> Action {
    let speed = work.playback.speed();
    match work.paste.as_mut().filter(|paste| paste.is_forecasting()) {
        Some(paste) => paste.change_reach(faster),
        None => work.playback.set_speed(if faster { speed.faster() } else { speed.slower() }.unwrap_or(speed)),
    }
    Action::Nothing
}

fn set_rewind_point(work: &mut Work) -> Action {
    work.document.set_rewind_point();
    Action::say("Rewind will come back here")
}

fn rewind(work: &mut Work) -> Action {
    work.go_back(Document::rewind);
    Action::say(format!("Back at generation {}", grouped(work.world().generation.0)))
}

fn search(context: &mut Context<'_>) -> Action {
    let seed = context.fresh_seed();
    Action::dialog(context.kept.take().unwrap_or_else(|| Search::new(seed, files::save_census)))
}
