//! Menus, fields and help, as every command and dialog has them.

use super::Script;
use super::script::GLIDER;
use crate::app::commands::{Command, Groups, MENUS};
use crate::paint::{Area, Point};
use crate::ui::{Button, Event, plain};

/// A window in which as many commands as possible apply.
fn busy_window() -> Script {
    let mut script = Script::drawn(GLIDER);
    script.keys("space space ctrl+z ctrl+a");
    script
}

/// Every command, with the labels that lead to it.
fn paths() -> Vec<(Vec<&'static str>, &'static Command)> {
    MENUS.iter().flat_map(|&(title, groups)| paths_from(&[title], groups)).collect()
}

fn paths_from(path: &[&'static str], groups: Groups) -> Vec<(Vec<&'static str>, &'static Command)> {
    let paths_through = |command: &'static Command| match command.submenu {
        [] => vec![(path.to_vec(), command)],
        submenu => paths_from(&[path, &[command.label]].concat(), submenu),
    };
    groups.iter().copied().flatten().copied().flat_map(paths_through).collect()
}

#[test]
fn every_command_does_the_same_by_mouse_and_by_keyboard() {
    let letter = |label: &str| label.split_once('&').unwrap().1[..1].to_lowercase();
    for (path, command) in paths().into_iter().filter(|(_, command)| command.label(&busy_window().app).is_some()) {
        let mut mouse = busy_window();
        let mut keyboard = busy_window();
        for label in &path {
            mouse.click(&plain(label));
        }
        let is_the_item = |(area, text): &(Area, String)| area.y > 22 && *text == plain(command.label);
        let item = mouse.app.draw().words.into_iter().rfind(is_the_item).unwrap().0.centre();
        mouse
            .send(Event::Move(item))
            .shows(command.help)
            .shows(&command.keys.first().map(ToString::to_string).unwrap_or_default());
        mouse.click_at(item).send(Event::PointerLeft);
        let letters = Vec::from_iter(path.iter().copied().chain([command.label]).map(letter)).join(" ");
        keyboard.wait(450 * (path.len() as u64 + 1)).keys(&format!("alt+{letters}"));
        assert_eq!(mouse.app.toolbox.description(), keyboard.app.toolbox.description());
        assert_eq!(mouse.world(), keyboard.world(), "{}", command.label);
        assert_eq!(mouse.app.dialogs.hint(), keyboard.app.dialogs.hint(), "{}", command.label);
        assert_eq!(
            (&mouse.app.preferences.settings, mouse.app.work().view.viewport().zoom()),
            (&keyboard.app.preferences.settings, keyboard.app.work().view.viewport().zoom())
        );
        assert!(!mouse.app.menu.is_open() && !keyboard.app.menu.is_open(), "{}", command.label);
    }
}

#[test]
fn every_menu_and_dialog_fits_the_smallest_screen_and_esc_backs_out() {
    for (path, command) in paths() {
        let mut script = busy_window();
        let fits = |script: &mut Script| {
            let outside =
                |(area, _): &(Area, String)| area.x < 0 || area.y < 0 || area.right() > 640 || area.bottom() > 350;
            assert_eq!(script.app.draw().words.into_iter().find(outside), None, "{}", command.label);
        };
        for label in &path {
            fits(script.click(&plain(label)));
        }
        let action = script.send(Event::FocusLost).app.perform(command);
        script.act(action);
        fits(script.wait(10));
        assert!(!script.keys("Esc").app.dialogs.is_open(), "{}", command.label);
    }
}

#[test]
fn a_command_that_cannot_apply_is_dimmed_and_says_why() {
    let mut script = Script::new();
    let enabled = |script: &Script| {
        crate::app::screen::menus(&script.app)[1].items.iter().find(|item| item.label == "Cu&t").unwrap().enabled
    };
    assert!(!enabled(script.menu("Edit", "Cut").shows("Select some cells first")));
    assert!(enabled(script.select((0, 0), (1, 1))));
}

#[test]
fn menus_are_walked_by_arrows_and_by_dragging() {
    let mut script = Script::drawn(GLIDER);
    assert_eq!(script.keys("F10 Right Right Down Enter").generation(), 1);
    script
        .keys("F10 Left Up")
        .shows("Where this program comes from")
        .keys("Enter")
        .shows("John Conway")
        .shows("LifeLab");
    script.keys("Enter").press(Button::Left, Point::new(350, 10)).send(Event::Move(Point::new(450, 10)));
    let at = script.place_of("Step Back").centre();
    assert_eq!(script.send(Event::Release { button: Button::Left, at }).generation(), 0);
    assert_eq!(script.click("File").click_at(Point::new(50, 200)).lacks("Library").pattern().population(), 5);
}

#[test]
fn a_field_is_a_real_text_field() {
    let mut script = Script::library("glider");
    script.set_clipboard("big\x1b\n").keys("ctrl+i").type_text("ship").shows("Name ship");
    script.keys("Home").type_text("a  ").keys("Left ctrl+v End Backspace Home Del").shows("Name  big shi Found");
    assert_eq!(script.keys("End shift+Left shift+Left ctrl+x").shows(" big s Found").clipboard(), "hi");
    script
        .keys("Tab shift+Tab")
        .type_text(&"wide ".repeat(30))
        .type_text("end")
        .shows("wide end")
        .keys("Home")
        .lacks("wide end");
    let at = script.place_of("wide").corner() + Point::new(16, 5);
    script.click_at(at).type_text("!").shows("wi!de");
}

#[test]
fn help_explains_life_and_its_lines_are_whole() {
    let mut script = Script::new();
    script.keys("F1").shows("exactly 3 live neighbours").shows("the left button adds").lacks("…");
    script.keys("PgDn").shows("still lifes").lacks("…").keys("End").shows("F10").lacks("…").lacks("Ctrl+");
}

#[test]
fn shortcuts_keep_their_keys_in_a_russian_layout() {
    let mut script = Script::drawn(GLIDER);
    assert_eq!(script.keys("space ctrl+я").generation(), 0);
    script.keys("ъ").shows("Zoom 12").keys("alt+щ ш").type_text("Жизнь").shows("Name Жизнь");
}
