//! The command table. Menus, keys, the strip and the help page are all derived from [`MENUS`], so a
//! command's label, keys, help line and enabled state are each written once.

mod edit;
mod file;
mod options;
mod run;
mod view;

pub(super) use edit::CLEAR;
pub(super) use file::{QUIT, RECOVER};
pub(super) use options::{GRID_SIZE, RULES};
pub(super) use run::{FASTER, GO, REPLAY, SLOWER, STEP};
pub(super) use view::{GRID, ZOOM_IN, ZOOM_OUT};

use super::App;
use super::dialogs::Help;
use crate::ui::{Chord, Key};

/// A menu's commands, in the groups that lines part.
type Groups = &'static [&'static [&'static Command]];

pub(super) static MENUS: [(&str, Groups); 6] = [
    ("&File", file::MENU),
    ("&Edit", edit::MENU),
    ("&Run", run::MENU),
    ("&View", view::MENU),
    ("&Options", options::MENU),
    ("&Help", HELP_MENU),
];

static HELP_MENU: Groups = &[&[
    &Command::new("&Help", "The rules of Life, the mouse and the keys", |app| app.open_dialog(Help::manual()))
        .keys(&[Chord::of(Key::Function(1))]),
    &Command::new("&About", "Where this program comes from", |app| app.open_dialog(Help::about())),
]];

pub(super) struct Command {
    pub(super) label: &'static str,
    /// Its label while the board is running, if that differs.
    running_label: Option<&'static str>,
    pub(super) help: &'static str,
    /// The first is the one that the menu shows.
    pub(super) keys: &'static [Chord],
    pub(super) run: fn(&mut App),
    need: Option<Need>,
    pub(super) ticked: fn(&App) -> bool,
    /// Whether it goes on while its button is held down.
    pub(super) repeats: bool,
    /// Whether its key works in dialogs and menus too.
    pub(super) works_everywhere: bool,
}

/// What a command cannot do without, and what to say when that is missing.
#[derive(Clone, Copy)]
struct Need(fn(&App) -> bool, &'static str);

const CELLS: Need = Need(|app| !app.world().pattern.is_empty(), "The board is empty");

impl Command {
    const fn new(label: &'static str, help: &'static str, run: fn(&mut App)) -> Command {
        Command {
            label,
            running_label: None,
            help,
            keys: &[],
            run,
            need: None,
            ticked: |_| false,
            repeats: false,
            works_everywhere: false,
        }
    }

    const fn keys(self, keys: &'static [Chord]) -> Command {
        Command { keys, ..self }
    }

    const fn needs(self, need: Need) -> Command {
        Command { need: Some(need), ..self }
    }

    const fn ticked(self, ticked: fn(&App) -> bool) -> Command {
        Command { ticked, ..self }
    }

    const fn repeating(self) -> Command {
        Command { repeats: true, ..self }
    }

    const fn everywhere(self) -> Command {
        Command { works_everywhere: true, ..self }
    }

    pub(super) fn label(&self, app: &App) -> &'static str {
        self.running_label.filter(|_| app.playback.is_going()).unwrap_or(self.label)
    }

    /// Why it cannot apply now.
    pub(super) fn obstacle(&self, app: &App) -> Option<&'static str> {
        self.need.filter(|Need(is_met, _)| !is_met(app)).map(|Need(_, reason)| reason)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Command) -> bool {
        std::ptr::eq(self, other)
    }
}

fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
}

pub(super) fn bound_to(chord: Chord) -> Option<&'static Command> {
    all().find(|command| command.keys.contains(&chord.normalised()))
}

impl App {
    pub(super) fn perform(&mut self, command: &Command) {
        if let Some(reason) = command.obstacle(self) {
            self.say(reason);
            return self.beep();
        }
        // Esc ends a gesture and nothing more, and a screenshot shows one.
        if *command != edit::BACK_OUT && !command.works_everywhere {
            self.abandon_gesture();
        }
        (command.run)(self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::text_width;

    fn hot_key(label: &str) -> char {
        label.split_once('&').and_then(|(_, rest)| rest.chars().next()).expect(label).to_ascii_lowercase()
    }

    fn assert_distinct<T: PartialEq + std::fmt::Debug>(items: &[T]) {
        for (index, item) in items.iter().enumerate() {
            assert!(!items[..index].contains(item), "{item:?} clashes");
        }
    }

    #[test]
    fn no_two_keys_clash() {
        let titles = MENUS.iter().map(|(title, _)| Chord::alt(hot_key(title)));
        let keys: Vec<Chord> = all().flat_map(|command| command.keys).copied().chain(titles).collect();
        assert_distinct(&keys);
        assert!(keys.iter().all(|key| key.normalised() == *key));
    }

    #[test]
    fn every_command_has_a_letter_of_its_own_in_its_menu() {
        for (title, groups) in MENUS {
            let labels =
                groups.iter().copied().flatten().flat_map(|command| [Some(command.label), command.running_label]);
            assert_distinct(&labels.flatten().map(|label| (title, hot_key(label))).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_help_line_fits_the_status_bar() {
        for command in all() {
            assert!((1..=632).contains(&text_width(command.help)), "{}", command.label);
        }
    }
}
