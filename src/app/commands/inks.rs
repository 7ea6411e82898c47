//! Choosing the state to draw in, and adding or removing the states that are only marks.

use super::command::{Command, Groups, Need, Run};
use crate::app::action::Action;
use crate::app::tools::Toolbox;
use crate::app::work::Work;
use crate::ui::Chord;
use crate::world::{Rule, State};

/// How many inks the toolbox shows at a time.
const PAGE: State = 8;

const HAS_INKS: Need = Need(|app| app.toolbox.inks.rule().has_states(), "This rule has only one kind of live cell");

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&Next Ink", "Draw in the next state", Run::Tools(|toolbox, _| step(toolbox, 1)))
            .keys(&[Chord::char('}')])
            .needs(HAS_INKS),
        &Command::new("&Previous Ink", "Draw in the state before", Run::Tools(|toolbox, _| step(toolbox, -1)))
            .keys(&[Chord::char('{')])
            .needs(HAS_INKS),
        &Command::new("Ink &under Pointer", "Draw in the state of the cell under the pointer", Run::Tools(pick_up))
            .keys(&[Chord::char(',')])
            .needs(HAS_INKS),
        &ERASER,
    ],
    &[
        &Command::new(
            "Leave a &Trail",
            "Mark every cell that has lived, as LifeHistory does",
            Run::Work(|work| change_rule(work, "Leave a Trail", work.world().rule.with_history())),
        )
        .for_own_work()
        .needs(Need(
            |app| app.world().rule.with_history().is_some(),
            "Only a plain rule with two states can start a trail",
        ))
        .ticked(|app| app.world().rule.has_marks()),
        &Command::new(
            "&Flatten",
            "Drop trails, marks and colours, and keep the live cells",
            Run::Work(|work| change_rule(work, "Flatten", work.world().rule.flattened())),
        )
        .for_own_work()
        .needs(Need(|app| app.world().rule.flattened().is_some(), "This rule has no marks or colours to drop")),
    ],
];

pub(in crate::app) static ERASER: Command =
    Command::new("&Eraser", "Eraser: every tool removes cells, also with the left button", Run::Tools(toggle_eraser))
        .keys(&[Chord::char('0')])
        .icon("eraser")
        .ticked(|app| app.toolbox.inks.is_eraser());

macro_rules! swatches {
    ($($place:literal)*) => {[$(
        Command::new("Ink", "", Run::Tools(|toolbox, _| pick(toolbox, $place)))
            .ticked(|app| !app.toolbox.inks.is_eraser() && ink_at(&app.toolbox, $place) == Some(app.toolbox.inks.state()))
    ),*]};
}

/// The toolbox's buttons for the inks of one page.
pub(in crate::app) static SWATCHES: [Command; PAGE as usize] = swatches!(0 1 2 3 4 5 6 7);

pub(in crate::app) static INK_PAGES: [Command; 2] = [
    Command::new("◄", "Show the inks before these", Run::Tools(|toolbox, _| turn_page(toolbox, -1))).repeating(),
    Command::new("►", "Show more inks", Run::Tools(|toolbox, _| turn_page(toolbox, 1))).repeating(),
];

/// The ink at a place on the page that holds the one in hand.
pub(in crate::app) fn ink_at(toolbox: &Toolbox, place: State) -> Option<State> {
    let inks = toolbox.inks;
    let state = ((inks.state() - 1) / PAGE * PAGE + 1).checked_add(place)?;
    (state <= inks.rule().last_state()).then_some(state)
}

fn pick(toolbox: &mut Toolbox, place: State) -> Action {
    if let Some(state) = ink_at(toolbox, place) {
        toolbox.inks.pick(state);
    }
    Action::Nothing
}

fn toggle_eraser(toolbox: &mut Toolbox, _: &mut Work) -> Action {
    toolbox.inks.toggle_eraser();
    Action::Nothing
}

fn turn_page(toolbox: &mut Toolbox, pages: i32) -> Action {
    let inks = &mut toolbox.inks;
    let count = inks.rule().last_state().div_ceil(PAGE);
    let page = (i32::from((inks.state() - 1) / PAGE) + pages).rem_euclid(count.into());
    inks.pick(page as State * PAGE + 1);
    Action::Nothing
}

fn step(toolbox: &mut Toolbox, places: i32) -> Action {
    toolbox.inks.step(places);
    announce(toolbox)
}

fn pick_up(toolbox: &mut Toolbox, work: &mut Work) -> Action {
    let viewport = work.view.viewport();
    let at = work.pointer().filter(|&at| viewport.area.contains(at));
    match at.map_or(0, |at| work.world().pattern.state(viewport.cell_at(at))) {
        0 => Action::say("Point at a cell, and press the comma key"),
        state => {
            toolbox.inks.pick(state);
            announce(toolbox)
        }
    }
}

fn announce(toolbox: &Toolbox) -> Action {
    Action::say(toolbox.inks.describe(toolbox.inks.state()))
}

fn change_rule(work: &mut Work, change: &'static str, rule: Option<Rule>) -> Action {
    rule.map(|rule| work.replace_world(change, work.world().with_rule(rule))).into()
}
