//! The Edit menu.

use super::command::{Command, Groups, Need, Run, SELECTION};
use super::{selection, tabs, tools};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::effects::{Clip, Effect};
use crate::app::jobs::{Job, JobKind};
use crate::app::panels;
use crate::app::tabs::Tabs;
use crate::app::tools::Toolbox;
use crate::app::work::{Document, PasteMode, Work};
use crate::format::PatternFile;
use crate::text::counted;
use crate::ui::{Chord, Event, Key};
use crate::world::{Generation, Pattern, World};

macro_rules! paste_mode {
    ($mode:ident, $label:literal, $help:literal) => {
        &Command::new($label, $help, Run::Work(|work| set_paste_mode(work, PasteMode::$mode)))
            .ticked(|app| app.work().paste_mode == PasteMode::$mode)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &UNDO,
        &Command::new("&Redo", "Bring back what was undone", Run::Work(|work| travel(work, "Redid", Document::redo)))
            .keys(&[Chord::ctrl('y'), Chord::ctrl('z').shifted()])
            .needs(Need(|app| app.work().document.can_redo(), "There is nothing to redo")),
    ],
    tools::MENU,
    &[
        &Command::new("Cu&t", "Move the selection to the clipboard", Run::Tools(cut))
            .keys(&[Chord::ctrl('x')])
            .needs(SELECTION),
        &Command::new(
            "&Copy",
            "Put the selection on the clipboard as RLE, and on the stamp",
            Run::Tools(|toolbox, work| copy(toolbox, work, "Copied")),
        )
        .keys(&[Chord::ctrl('c')])
        .needs(SELECTION),
        &Command::new("&Paste", "Float the clipboard's pattern over the board, then click to drop it", Run::Ask(paste))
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
    &[&Command::new(
        "&Preview Paste",
        "Show what the board would become if the paste were dropped",
        Run::Work(|work| work.paste.as_mut().map(|paste| paste.toggle_forecast()).into()),
    )
    .keys(&[Chord::char('p')])
    .needs(Need(|app| app.work().paste.is_some(), "Paste a pattern first"))
    .ticked(|app| app.work().paste.as_ref().is_some_and(|paste| paste.is_forecasting()))],
];

pub(in crate::app) static UNDO: Command =
    Command::new("&Undo", "Undo: take back the last change or run", Run::Tabs(undo))
        .keys(&[Chord::ctrl('z')])
        .icon("undo")
        .needs(Need(|app| app.work().document.can_undo() || app.tabs.has_just_closed(), "There is nothing to undo"));

pub(in crate::app) static CLEAR: Command =
    Command::new("Clear &Board", "Empty the board; Undo brings it back", Run::Plain(clear));

static BACK_OUT: Command =
    Command::new("Ca&ncel", "Give up the stroke, job, paste, run, selection or tool", Run::Plain(|| Action::BackOut))
        .keys(&[Chord::of(Key::Esc)])
        .keeping_drag();

fn set_paste_mode(work: &mut Work, mode: PasteMode) -> Action {
    work.paste_mode = mode;
    if let Some(paste) = &mut work.paste {
        paste.mode = mode;
    }
    Action::Nothing
}

fn undo(tabs: &mut Tabs) -> Action {
    if tabs.has_just_closed() {
        tabs::reopen(tabs)
    } else {
        travel(&mut tabs.shown_mut().work, "Undid", Document::undo)
    }
}

fn travel(work: &mut Work, verb: &str, step: fn(&mut Document) -> Option<&'static str>) -> Action {
    work.go_back(step).map(|change| Action::say(format!("{verb} {change}"))).into()
}

/// A docked dialog speaks of the board, and so goes with it.
fn clear() -> Action {
    let clear = |tabs: &mut Tabs| match tabs.shown().exercise {
        Some(_) => panels::restart_step(tabs),
        None => Action::work(Work::clear),
    };
    Action::ToDialog(Event::Key(Chord::of(Key::Esc))).then(Action::tabs(clear))
}

fn cut(toolbox: &mut Toolbox, work: &mut Work) -> Action {
    let copying = copy(toolbox, work, "Cut");
    work.crop("Cut", Pattern::outside);
    copying
}

fn copy(toolbox: &mut Toolbox, work: &mut Work, verb: &'static str) -> Action {
    let Some(area) = work.document.selection() else { return Action::Nothing };
    let whole = work.world();
    // Under a strobing rule the cells mean something else at an odd generation.
    let generation = Generation((whole.rule.strobes() && whole.generation.is_odd()).into());
    let world = World { generation, ..whole.with_pattern(whole.pattern.inside(area)) };
    let done = format!("{verb} {}", counted(world.pattern.population(), "cell"));
    work.copied_from = Some(area);
    if !world.pattern.is_empty() {
        toolbox.set_stamp(world.clone(), None);
    }
    Action::ask(move |context| {
        let task = context.effects.ask(|reply| Effect::Copy(Clip::Cells(world, area), reply));
        Job::new(JobKind::Other, "Copying", task, |notes| Action::say(done).then(Action::notes(notes))).into()
    })
}

fn paste(context: &mut Context<'_>) -> Action {
    let float = |file: PatternFile| {
        let notes = Action::notes(file.notes.clone());
        Action::work(move |work| work.float("Paste", &file)).then(notes)
    };
    Job::new(JobKind::ChangesBoard, "Reading the clipboard", context.effects.ask(Effect::PastePattern), float).into()
}
