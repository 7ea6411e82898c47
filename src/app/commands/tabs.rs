//! The commands for tabs.

use super::command::{Command, Groups, Need, Run};
use crate::app::action::Action;
use crate::app::dialogs::TabList;
use crate::app::tabs::{TabId, Tabs};
use crate::ui::{Chord, Key};

pub(super) static MENU: Groups = &[
    &[
        &NEW_TAB,
        &Command::new("&Duplicate Tab", "Copy this board into a tab, to try something", Run::Tabs(duplicate))
            .keys(&[Chord::ctrl('d').shifted()])
            .for_own_work(),
        &Command::new(
            "&Close Tab",
            "Close this tab, or the panel if one is open on your own work",
            Run::Plain(|| Action::CloseTabOrPanel),
        )
        .labelled(|app| Some(if app.side.is_open_on_own_work() { "&Close Panel" } else { "&Close Tab" }.into()))
        .keys(&[Chord::ctrl('w')]),
        &Command::new("&Reopen Tab", "Bring back the tab that was last closed", Run::Tabs(reopen))
            .keys(&[Chord::ctrl('t').shifted()])
            .needs(Need(|app| app.tabs.can_reopen(), "No tab has been closed")),
    ],
    &[
        &Command::new("Ne&xt Tab", "Show the tab to the right", Run::Tabs(|tabs| step(tabs, 1)))
            .keys(&[Chord::of(Key::Tab).with_ctrl(), Chord::of(Key::PgDn).with_ctrl()])
            .needs(SEVERAL),
        &Command::new("&Previous Tab", "Show the tab to the left", Run::Tabs(|tabs| step(tabs, -1)))
            .keys(&[Chord::of(Key::Tab).with_ctrl().shifted(), Chord::of(Key::PgUp).with_ctrl()])
            .needs(SEVERAL),
        &Command::new("&All Tabs...", "Pick from all the tabs, with their pictures", Run::Tabs(TabList::open))
            .needs(SEVERAL),
    ],
];

const SEVERAL: Need = Need(|app| app.tabs.all().len() > 1, "There is only one tab");

pub(in crate::app) static NEW_TAB: Command =
    Command::new("&New Tab", "Add a tab with an empty board", Run::Tabs(add)).keys(&[Chord::ctrl('n').shifted()]);

fn add(tabs: &mut Tabs) -> Action {
    tabs.add(tabs.blank_document());
    Action::Nothing
}

fn duplicate(tabs: &mut Tabs) -> Action {
    tabs.duplicate();
    Action::say("This is a copy; the original is in its own tab")
}

fn step(tabs: &mut Tabs, places: isize) -> Action {
    tabs.step(places);
    Action::Nothing
}

pub(in crate::app) fn close_tab(tabs: &mut Tabs, id: TabId) -> Action {
    let name = tabs.find_mut(id).map(|tab| tab.name()).unwrap_or_default();
    tabs.close(id);
    Action::say(format!("Closed {name}; Undo brings it back"))
}

pub(super) fn reopen(tabs: &mut Tabs) -> Action {
    tabs.reopen();
    Action::say(format!("Back to {}", tabs.shown().name()))
}
