//! The command table. Menus, keys, the strip and the toolbox are all derived from [`MENUS`], so a
//! command's label, keys, help line and enabled state are each written once.

mod command;
mod edit;
mod file;
mod help;
mod inks;
mod options;
mod run;
mod selection;
mod shelf;
mod tabs;
mod tools;
mod view;

pub(super) use command::{Command, Groups};
pub(super) use edit::{CLEAR, UNDO};
pub(super) use file::{QUIT, RECOVER, SCREENSHOT, SHOW_FOLDER};
pub(super) use inks::{ERASER, INK_PAGES, SWATCHES, ink_at};
pub(super) use options::{BACK_TO_LIFE, BOARD_SIZE, WORLDS};
pub(super) use run::{FASTER, FIND_PARENT, GO, IDENTIFY, REWIND, SLOWER, STEP};
pub(super) use selection::{FLIP, ROTATE};
pub(super) use shelf::OWN_STAMPS;
pub(super) use tabs::{NEW_TAB, close_tab};
pub(super) use tools::{DICE, FAVOURITES, MIRROR, MOVE_CENTRE, SIZES, SYMMETRIES, TOOLS};
pub(super) use view::{FOLLOW, FULL_SCREEN, GRID, SHOW_WHY, ZOOM_IN, ZOOM_OUT};

use std::sync::LazyLock;

use crate::ui::Chord;

pub(super) static MENUS: [(&str, Groups); 6] = [
    ("&File", file::MENU),
    ("&Edit", edit::MENU),
    ("&Run", run::MENU),
    ("&View", view::MENU),
    ("&Options", options::MENU),
    ("&Help", help::MENU),
];

/// Every command that does something, in whichever menu or submenu.
pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    static ALL: LazyLock<Vec<&Command>> =
        LazyLock::new(|| MENUS.iter().flat_map(|(_, groups)| within(groups)).collect());
    ALL.iter().copied().filter(|command| command.submenu.is_empty())
}

/// The entries of a menu, each followed by those of its submenu.
fn within(groups: Groups) -> Vec<&'static Command> {
    let entries = groups.iter().copied().flatten().copied();
    entries.flat_map(|command| [command].into_iter().chain(within(command.submenu))).collect()
}

pub(super) fn bound_to(chord: Chord) -> Option<&'static Command> {
    all().find(|command| command.keys.contains(&chord.normalised()))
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
    fn a_menu_has_at_most_ten_entries_each_with_a_letter_of_its_own() {
        let items = MENUS.iter().flat_map(|(_, groups)| within(groups));
        for (title, groups) in MENUS.into_iter().chain(items.map(|command| (command.label, command.submenu))) {
            let labels = groups.iter().copied().flatten().map(|command| command.label);
            assert!(labels.clone().count() <= 10, "{title} is too long");
            let labels = labels.chain((title == "&Run").then_some(run::STOP_LABEL));
            assert_distinct(&labels.map(|label| (title, hot_key(label))).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_help_line_fits_the_status_bar() {
        for command in all() {
            assert!((1..=632).contains(&text_width(command.help)), "{}", command.label);
        }
    }
}
