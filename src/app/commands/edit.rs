//! The Edit menu.

use super::command::{CELLS, Command, Groups, Need, Run, SELECTION};
use super::{selection, tabs, tools};
use crate::app::action::Action;
use crate::app::dialogs::AddPart;
use crate::app::effects::{Clip, Effect};
use crate::app::jobs::{Job, JobKind};
use crate::app::tabs::Tabs;
use crate::app::tools::{Tool, Toolbox};
use crate::app::work::{Document, Part, PasteMode, Work};
use crate::app::{files, panels};
use crate::text::counted;
use crate::ui::{Chord, Event, Key};
use crate::world::Pattern;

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
    &[&Command::submenu("Too&lbox", "Choose the tool, its size, the ink, the mirror and the stamp", tools::MENU)],
    &[
        &Command::new("Cu&t", "Move the selection to the clipboard", Run::Tools(cut))
            .keys(&[Chord::ctrl('x')])
            .for_own_work()
            .needs(SELECTION),
        &Command::new(
            "&Copy",
            "Put the selection or the whole pattern on the clipboard and the stamp",
            Run::Tools(|toolbox, work| copy(toolbox, work, "Copied")),
        )
        .keys(&[Chord::ctrl('c')])
        .needs(Need(|app| SELECTION.0(app) || CELLS.0(app), CELLS.1)),
        &Command::new(
            "&Paste",
            "Float the clipboard's pattern over the board, then click to drop it",
            Run::Ask(files::paste),
        )
        .keys(&[Chord::ctrl('v')])
        .for_own_work(),
        &Command::submenu("Past&ing", "Choose how a paste meets the cells under it, or preview it", PASTING),
    ],
    &[
        &Command::submenu("&Selection", "Select cells; clear, fill, move or turn the selection", selection::MENU),
        &Command::new(
            "&Add to Library...",
            "Keep the selection or the board as a part of your own",
            Run::Ask(AddPart::open),
        )
        .keys(&[Chord::ctrl('l').shifted()])
        .needs(CELLS),
        &CLEAR,
    ],
];

static PASTING: Groups = &[
    &[
        paste_mode!(Or, "Paste as &OR", "A paste adds its live cells"),
        paste_mode!(Xor, "Paste as &XOR", "A paste's live cells flip the cells under them"),
        paste_mode!(Copy, "Paste as &Copy", "A paste replaces all that is under its rectangle"),
    ],
    &[&Command::new("&Preview", "Show what the board would become with the paste or the stamp", Run::Work(preview))
        .keys(&[Chord::char('p')])
        .needs(Need(
            |app| app.work().paste.is_some() || app.toolbox.tool() == Tool::Stamp,
            "Paste a pattern, or take the stamp",
        ))
        .ticked(|app| app.work().is_forecasting())],
];

pub(in crate::app) static UNDO: Command =
    Command::new("&Undo", "Undo: take back the last change or run", Run::Tabs(undo))
        .keys(&[Chord::ctrl('z')])
        .icon("undo")
        .needs(Need(|app| app.work().document.can_undo() || app.tabs.has_just_closed(), "There is nothing to undo"));

pub(in crate::app) static CLEAR: Command =
    Command::new("Clear &Board", "Empty the board; Undo brings it back", Run::Plain(clear));

fn set_paste_mode(work: &mut Work, mode: PasteMode) -> Action {
    work.paste_mode = mode;
    if let Some(paste) = &mut work.paste {
        paste.mode = mode;
    }
    Action::Nothing
}

fn preview(work: &mut Work) -> Action {
    work.toggle_forecast();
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

/// Clear also closes a docked dialog, because that describes the cells that are going.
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
    let Some(Part { world, info, area }) = work.part() else { return Action::Nothing };
    let done = format!("{verb} {}", counted(world.pattern.population(), "cell"));
    work.copied_from = Some(area);
    if !world.pattern.is_empty() {
        toolbox.set_stamp(world.clone(), None);
    }
    Action::ask(move |context| {
        let task = context.effects.ask(|reply| Effect::Copy(Clip::Cells(Box::new((world, info)), area), reply));
        Job::new(JobKind::Other, "Copying", task, |notes| Action::say(done).then(Action::notes(notes))).into()
    })
}
