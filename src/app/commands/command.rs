//! A thing that the user can ask for, with all that menus, keys, buttons and help need to know of it.

use crate::app::App;
use crate::ui::Chord;

/// A menu's commands, in the groups that lines part.
pub(crate) type Groups = &'static [&'static [&'static Command]];

pub(crate) struct Command {
    pub(crate) label: &'static str,
    /// The label while the board is running, if that differs.
    pub(super) running_label: Option<&'static str>,
    pub(crate) help: &'static str,
    /// The first key is the one that the menu shows.
    pub(crate) keys: &'static [Chord],
    /// The name in `fonts/icons.txt`, if the command has a button in the toolbox.
    pub(crate) icon: &'static str,
    pub(crate) run: fn(&mut App),
    /// The commands that this one opens, in place of running.
    pub(crate) submenu: Groups,
    need: Option<Need>,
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

/// What a command cannot do without, and what to say when that is missing.
#[derive(Clone, Copy)]
pub(super) struct Need(pub(super) fn(&App) -> bool, pub(super) &'static str);

pub(super) const SELECTION: Need = Need(
    |app| app.work.document.selection().is_some(),
    "Select some cells first: use the Select tool, or Shift and a drag",
);
pub(super) const CELLS: Need = Need(|app| !app.world().pattern.is_empty(), "The board is empty");

impl Command {
    pub(super) const fn new(label: &'static str, help: &'static str, run: fn(&mut App)) -> Command {
        Command {
            label,
            running_label: None,
            help,
            keys: &[],
            icon: "",
            run,
            submenu: &[],
            need: None,
            ticked: |_| false,
            repeats: false,
            works_everywhere: false,
            keeps_drag: false,
            acts_on_paste: false,
        }
    }

    pub(super) const fn submenu(label: &'static str, help: &'static str, submenu: Groups) -> Command {
        Command { submenu, ..Command::new(label, help, |_| {}) }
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

    pub(super) const fn while_running(self, label: &'static str) -> Command {
        Command { running_label: Some(label), ..self }
    }

    pub(crate) fn label(&self, app: &App) -> &'static str {
        self.running_label.filter(|_| app.work.playback.is_going()).unwrap_or(self.label)
    }

    /// Why the command cannot apply now.
    pub(crate) fn obstacle(&self, app: &App) -> Option<&'static str> {
        self.need.filter(|Need(is_met, _)| !is_met(app)).map(|Need(_, reason)| reason)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Command) -> bool {
        std::ptr::eq(self, other)
    }
}
