//! The command table. Menus, keys, the strip and the help page are all derived from [`MENUS`], so a
//! command's label, keys, help line and enabled state are each written once.

mod command;
mod edit;
mod file;
mod options;
mod run;
mod view;

pub(super) use command::Command;
pub(super) use edit::CLEAR;
pub(super) use file::{QUIT, RECOVER};
pub(super) use options::{BACK_TO_LIFE, GRID_SIZE, RULES};
pub(super) use run::{FASTER, GO, REPLAY, SLOWER, STEP};
pub(super) use view::{GRID, ZOOM_IN, ZOOM_OUT};

use super::dialogs::Help;
use crate::ui::{Chord, Key, plain};
use command::Groups;

pub(super) static MENUS: [(&str, Groups); 6] = [
    ("&File", file::MENU),
    ("&Edit", edit::MENU),
    ("&Run", run::MENU),
    ("&View", view::MENU),
    ("&Options", options::MENU),
    ("&Help", HELP_MENU),
];

static HELP_MENU: Groups = &[&[
    &Command::new("&Help", "The rules of Life, the mouse and the keys", |app| {
        app.open_dialog(Help::manual(&key_list()))
    })
    .keys(&[Chord::of(Key::Function(1))]),
    &Command::new("&About", "Where this program comes from", |app| app.open_dialog(Help::about())),
]];

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
}

pub(super) fn bound_to(chord: Chord) -> Option<&'static Command> {
    all().find(|command| command.keys.contains(&chord.normalised()))
}

/// Each menu's keys under its title, for the help page.
fn key_list() -> String {
    let mut text = String::new();
    for (title, groups) in MENUS {
        text += &format!("\n\n#{}", plain(title));
        for command in groups.iter().copied().flatten().filter(|command| !command.keys.is_empty()) {
            let keys: Vec<String> = command.keys.iter().map(ToString::to_string).collect();
            text += &format!("\n  {:<22}{}", keys.join(", "), plain(command.label).trim_end_matches('.'));
        }
    }
    text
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
