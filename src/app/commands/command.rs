//! A thing that the user can ask for, with all that menus, keys, buttons and help need to know of it.

use std::borrow::Cow;

use crate::app::App;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::recovery::Recovery;
use crate::app::tabs::Tabs;
use crate::app::tools::Toolbox;
use crate::app::work::{View, Work};
use crate::ui::Chord;
use crate::world::World;

/// A menu's commands, in the groups that lines part.
pub(crate) type Groups = &'static [&'static [&'static Command]];

pub(crate) struct Command {
    pub(crate) label: &'static str,
    /// What the menu shows in place of the label, if that depends on the moment.
    live_label: Option<LiveLabel>,
    pub(crate) help: &'static str,
    /// The first key is the one that the menu shows.
    pub(crate) keys: &'static [Chord],
    /// The name in `fonts/icons.txt`, if the command has a button in the toolbox.
    pub(crate) icon: &'static str,
    run: Run,
    /// The commands that this one opens, in place of running.
    pub(crate) submenu: Groups,
    need: Option<Need>,
    /// Whether the command is refused in a lesson or a puzzle.
    is_for_own_work: bool,
    pub(crate) ticked: fn(&App) -> bool,
    /// Whether the command repeats while its button is held down.
    pub(crate) repeats: bool,
    /// Whether the key works in dialogs and menus too.
    pub(crate) works_everywhere: bool,
    /// Whether a drag, and the message on show, outlast the command.
    pub(crate) keeps_drag: bool,
    /// Whether the command applies to a floating paste, and so to a selection that is being dragged.
    pub(crate) acts_on_paste: bool,
}

/// What a command does, by what it is given.
#[derive(Clone, Copy)]
pub(super) enum Run {
    /// Changes the work of the tab in view.
    Work(fn(&mut Work) -> Action),
    View(fn(&mut View, &World)),
    Tools(fn(&mut Toolbox, &mut Work) -> Action),
    Tabs(fn(&mut Tabs) -> Action),
    Recovery(fn(&mut Recovery, &mut Tabs) -> Action),
    /// Only looks, to open a dialog or to start a job.
    Ask(fn(&mut Context<'_>) -> Action),
    /// Needs nothing.
    Plain(fn() -> Action),
}

/// Gives `None` to leave the command out of its menu.
type LiveLabel = fn(&App) -> Option<Cow<'static, str>>;

/// What a command cannot do without, and what to say when that is missing.
#[derive(Clone, Copy)]
pub(super) struct Need(pub(super) fn(&App) -> bool, pub(super) &'static str);

pub(super) const SELECTION: Need = Need(
    |app| app.work().document.selection().is_some(),
    "Select some cells first: use the Select tool, or Shift and a drag",
);
pub(super) const CELLS: Need = Need(|app| !app.world().pattern.is_empty(), "The board is empty");

impl Command {
    pub(super) const fn new(label: &'static str, help: &'static str, run: Run) -> Command {
        Command {
            label,
            live_label: None,
            help,
            keys: &[],
            icon: "",
            run,
            submenu: &[],
            need: None,
            is_for_own_work: false,
            ticked: |_| false,
            repeats: false,
            works_everywhere: false,
            keeps_drag: false,
            acts_on_paste: false,
        }
    }

    pub(super) const fn submenu(label: &'static str, help: &'static str, submenu: Groups) -> Command {
        Command { submenu, ..Command::new(label, help, Run::Plain(|| Action::Nothing)) }
    }

    pub(super) const fn keys(self, keys: &'static [Chord]) -> Command {
        Command { keys, ..self }
    }

    pub(super) const fn icon(self, icon: &'static str) -> Command {
        Command { icon, ..self }
    }

    pub(super) const fn needs(self, need: Need) -> Command {
        Command { need: Some(need), ..self }
    }

    pub(super) const fn for_own_work(self) -> Command {
        Command { is_for_own_work: true, ..self }
    }

    pub(super) const fn ticked(self, ticked: fn(&App) -> bool) -> Command {
        Command { ticked, ..self }
    }

    pub(super) const fn repeating(self) -> Command {
        Command { repeats: true, ..self }
    }

    pub(super) const fn everywhere(self) -> Command {
        Command { works_everywhere: true, ..self.keeping_drag() }
    }

    pub(super) const fn keeping_drag(self) -> Command {
        Command { keeps_drag: true, ..self }
    }

    pub(super) const fn also_on_paste(self) -> Command {
        Command { acts_on_paste: true, ..self }
    }

    pub(super) const fn labelled(self, label: LiveLabel) -> Command {
        Command { live_label: Some(label), ..self }
    }

    /// What the menu shows now, unless it leaves the command out.
    pub(crate) fn label(&self, app: &App) -> Option<Cow<'static, str>> {
        self.live_label.map_or(Some(self.label.into()), |label| label(app))
    }

    pub(crate) fn action(&self) -> Action {
        match self.run {
            Run::Work(run) => Action::work(run),
            Run::View(run) => Action::work(move |work| run(&mut work.view, work.document.world())),
            Run::Tools(run) => Action::tools(run),
            Run::Tabs(run) => Action::tabs(run),
            Run::Recovery(run) => Action::recovery(run),
            Run::Ask(run) => Action::ask(run),
            Run::Plain(run) => run(),
        }
    }

    /// Why the command cannot apply now.
    pub(crate) fn obstacle(&self, app: &App) -> Option<&'static str> {
        if self.is_for_own_work && !app.work().is_own() {
            return Some("That is for your own boards, not for a lesson or a puzzle");
        }
        self.need.filter(|Need(is_met, _)| !is_met(app)).map(|Need(_, reason)| reason)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Command) -> bool {
        std::ptr::eq(self, other)
    }
}
