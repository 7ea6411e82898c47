//! Choosing the state to draw in, and adding or removing the states that are only marks.

use super::command::{Command, Groups, Need};
use crate::app::App;
use crate::ui::Chord;
use crate::world::{Rule, State};

/// How many inks the toolbox shows at a time.
const PAGE: State = 8;

const HAS_INKS: Need = Need(|app| app.toolbox.inks.rule().has_states(), "This rule has only one kind of live cell");

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&Next Ink", "Draw in the next state", |app| step(app, 1))
            .keys(&[Chord::char('}')])
            .needs(HAS_INKS),
        &Command::new("&Previous Ink", "Draw in the state before", |app| step(app, -1))
            .keys(&[Chord::char('{')])
            .needs(HAS_INKS),
        &Command::new("Ink &under Pointer", "Draw in the state of the cell under the pointer", pick_up)
            .keys(&[Chord::char(',')])
            .needs(HAS_INKS),
    ],
    &[
        &Command::new("Leave a &Trail", "Mark every cell that has lived, as LifeHistory does", |app| {
            change_rule(app, "Leave a Trail", app.world().rule.with_history())
        })
        .needs(Need(
            |app| app.world().rule.with_history().is_some(),
            "Only a plain rule with two states can start a trail",
        ))
        .ticked(|app| app.world().rule.has_marks()),
        &Command::new("&Flatten", "Drop trails, marks and colours, and keep the live cells", |app| {
            change_rule(app, "Flatten", app.world().rule.flattened())
        })
        .needs(Need(|app| app.world().rule.flattened().is_some(), "This rule has no marks or colours to drop")),
    ],
];

macro_rules! swatches {
    ($($place:literal)*) => {[$(
        Command::new("Ink", "", |app| ink_at(app, $place).into_iter().for_each(|state| app.toolbox.inks.pick(state)))
            .ticked(|app| ink_at(app, $place) == Some(app.toolbox.inks.state()))
    ),*]};
}

/// The toolbox's buttons for the inks of one page.
pub(in crate::app) static SWATCHES: [Command; PAGE as usize] = swatches!(0 1 2 3 4 5 6 7);

pub(in crate::app) static INK_PAGES: [Command; 2] = [
    Command::new("◄", "Show the inks before these", |app| turn_page(app, -1)).repeating(),
    Command::new("►", "Show more inks", |app| turn_page(app, 1)).repeating(),
];

/// The ink at a place on the page that holds the one in hand.
pub(in crate::app) fn ink_at(app: &App, place: State) -> Option<State> {
    let inks = app.toolbox.inks;
    let state = ((inks.state() - 1) / PAGE * PAGE + 1).checked_add(place)?;
    (inks.rule().has_states() && state <= inks.rule().last_state()).then_some(state)
}

fn turn_page(app: &mut App, pages: i32) {
    let inks = &mut app.toolbox.inks;
    let page =
        (i32::from((inks.state() - 1) / PAGE) + pages).rem_euclid(inks.rule().last_state().div_ceil(PAGE).into());
    inks.pick(page as State * PAGE + 1);
}

fn step(app: &mut App, places: i32) {
    app.toolbox.inks.step(places);
    announce(app);
}

fn pick_up(app: &mut App) {
    let viewport = app.work.view.viewport();
    let at = app.input.pointer().filter(|&at| viewport.area.contains(at));
    match at.map_or(0, |at| app.world().pattern.state(viewport.cell_at(at))) {
        0 => app.messages.say("Point at a cell, and press the comma key"),
        state => {
            app.toolbox.inks.pick(state);
            announce(app);
        }
    }
}

fn announce(app: &mut App) {
    app.messages.say(app.toolbox.inks.describe(app.toolbox.inks.state()));
}

fn change_rule(app: &mut App, change: &'static str, rule: Option<Rule>) {
    let Some(world) = rule.map(|rule| app.world().with_rule(rule)) else { return };
    app.messages.say(format!("The rule is {}", world.rule.title()));
    app.work.edit(change, |document| document.set_world(world));
}
