//! The Run menu.

use super::command::{CELLS, Command, Groups, Need, Run, SELECTION};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Identify, Jump, SearchDialog};
use crate::app::timing::{self, Way};
use crate::app::tools::Tool;
use crate::app::work::{Document, Mode, Work};
use crate::app::{files, panels};
use crate::text::grouped;
use crate::ui::{Chord, Key};
use crate::world::Generation;

pub(super) static MENU: Groups = &[
    &[
        &GO,
        &STEP,
        &Command::new(
            "Step &Back",
            "Go back one generation; ships and oscillators also before the start",
            Run::Ask(|context| step(context, Way::Backwards)),
        )
        .keys(&[Chord::char('b'), Chord::of(Key::Backspace)])
        .also_on_paste(),
        &Command::new("&Jump...", "Go straight to a generation, or set how far a step goes", Run::Ask(Jump::open))
            .keys(&[Chord::char('j')]),
        &Command::new("&Auto", "Run at full speed until the pattern dies, settles or repeats", Run::Work(run_to_end))
            .keys(&[Chord::char('a')])
            .needs(CELLS),
        &REWIND,
        &Command::submenu("&More", "Change the speed, or step only a part", MORE),
    ],
    &[
        &IDENTIFY,
        &Command::new(
            "&Find",
            "Find what came before, a still life, a spaceship or a crash",
            Run::Ask(panels::open_find),
        )
        .keys(&[Chord::ctrl('f')])
        .for_own_work(),
        &Command::new("S&earch...", "Run random soups by the thousand, and see what they leave", Run::Ask(search)),
    ],
];

static MORE: Groups = &[
    &[&FASTER, &SLOWER],
    &[
        &Command::new(
            "Step &Selection",
            "One generation of the selection by itself, or of the stamp",
            Run::Ask(|context| step_part(context, Way::Forwards)),
        )
        .keys(&[Chord::ctrl(' '), Chord::char(';')])
        .for_own_work()
        .needs(PART),
        &Command::new(
            "Step Selection &Back",
            "Run the selection or the stamp one generation backwards",
            Run::Ask(|context| step_part(context, Way::Backwards)),
        )
        .keys(&[Chord::ctrl('b')])
        .for_own_work()
        .needs(PART),
        &Command::new(
            "Step &Outside",
            "One generation of all but the selection",
            Run::Ask(|context| timing::step_part(context, false)),
        )
        .keys(&[Chord::ctrl(' ').shifted(), Chord::char(':')])
        .for_own_work()
        .needs(SELECTION),
    ],
    &[
        &Command::new(
            "Set &Rewind Point",
            "Have Rewind come back to the board as it is now",
            Run::Work(set_rewind_point),
        )
        .needs(CELLS),
        // Identify brings the census back by itself while its object shows, so this is only a key.
        &Command::new("Last &Census", "Show again what Identify last found", Run::Ask(Identify::open_last))
            .keys(&[Chord::char('c')])
            .labelled(|_| None),
    ],
];

const PART: Need = Need(|app| app.toolbox.tool() == Tool::Stamp || SELECTION.0(app), SELECTION.1);

/// The status bar's offer where Step Back knows no past.
pub(in crate::app) static FIND_PARENT: Command =
    Command::new("What Came Before?", "Find a pattern that turns into this one", Run::Ask(panels::find_parent))
        .for_own_work();

pub(super) const STOP_LABEL: &str = "S&top";

pub(in crate::app) static GO: Command = Command::new("&Go", "Start or stop the run", Run::Work(start_or_stop))
    .labelled(|app| Some(if app.work().playback.is_going() { STOP_LABEL } else { GO.label }.into()))
    .keys(&[Chord::of(Key::Enter)]);

pub(in crate::app) static STEP: Command =
    Command::new("&Step", "One generation; hold to run", Run::Ask(|context| step(context, Way::Forwards)))
        .keys(&[Chord::char(' ')])
        .also_on_paste();

pub(in crate::app) static IDENTIFY: Command =
    Command::new("&Identify", "Find out what the pattern or the selection is, or becomes", Run::Ask(Identify::open))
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
            |app| app.work().is_forecasting() || app.work().playback.speed().faster().is_some(),
            "This is the top speed",
        ))
        .repeating();

pub(in crate::app) static SLOWER: Command =
    Command::new("S&lower", "Halve the speed", Run::Work(|work| change_pace(work, false)))
        .keys(&[Chord::char('-')])
        .needs(Need(
            |app| app.work().is_forecasting() || app.work().playback.speed().slower().is_some(),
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

/// A paste that floats takes the step in place of the board, and so does a stamp that is being previewed.
fn step(context: &mut Context<'_>, way: Way) -> Action {
    let work = context.work;
    let Generation(now) = work.destination();
    let Generation(earliest) = work.document.timeline().origin().generation;
    let seek = |generation: u64| Action::work(move |work| work.seek(Generation(generation)));
    match way {
        _ if work.paste.is_some() => Action::work(move |work| timing::step_paste(work, way)),
        _ if work.is_forecasting() => timing::step_stamp(context, way),
        Way::Forwards => seek(now + work.stride),
        Way::Backwards if now > earliest => seek(now.saturating_sub(work.stride).max(earliest)),
        Way::Backwards if !work.is_own() => Action::say("This is where the task begins"),
        Way::Backwards if work.world().pattern.is_empty() => Action::say("The board is empty"),
        Way::Backwards => timing::wind_back(context, work.stride),
    }
}

fn step_part(context: &mut Context<'_>, way: Way) -> Action {
    match way {
        _ if context.work.document.selection().is_none() => timing::step_stamp(context, way),
        Way::Forwards => timing::step_part(context, true),
        Way::Backwards => timing::wind_back(context, 1),
    }
}

/// While a collision is previewed, the pace is how far the preview looks.
fn change_pace(work: &mut Work, faster: bool) -> Action {
    let speed = work.playback.speed();
    if work.is_forecasting() {
        work.change_reach(faster);
    } else {
        work.playback.set_speed(if faster { speed.faster() } else { speed.slower() }.unwrap_or(speed));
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
    Action::dialog(context.kept.take().unwrap_or_else(|| SearchDialog::new(seed, files::save_census)))
}
