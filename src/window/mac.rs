//! What to make of a Mac's keys and clicks. Nothing here calls the system, so it is tested on every system.

use super::input::{Input, PointerAction};
use super::keyboard::{Modifiers, is_printable};
use crate::paint::Point;
use crate::ui::Key;

const TAB_KEY_CODE: u16 = 0x30;

/// Takes the keys that minifb would lose: Control+Tab, which AppKit uses to move the focus, and dead keys.
#[derive(Default)]
pub(super) struct MacKeys {
    /// The layout's own number for the dead key that waits for its letter.
    accent: Option<u32>,
}

impl MacKeys {
    /// The input that a press makes, or `None` to leave it to minifb.
    ///
    /// `characters` is what AppKit says the key types, which is nothing for a dead key and has no accent after one.
    /// `compose` asks the layout, and updates the accent that it is given.
    pub(super) fn press(
        &mut self,
        key_code: u16,
        characters: &str,
        held: Modifiers,
        compose: impl FnOnce(&mut u32) -> Option<String>,
    ) -> Option<Vec<Input>> {
        let accent = self.accent.take();
        if key_code == TAB_KEY_CODE && held.ctrl {
            return Some(vec![Input::Key(Some(Key::Tab))]);
        }
        let is_typing = !held.ctrl && !held.logo && characters.chars().all(is_printable);
        let is_dead = characters.is_empty();
        if !is_typing || (accent.is_none() && !is_dead) {
            return None;
        }
        let mut accent = accent.unwrap_or_default();
        let typed = compose(&mut accent)?;
        self.accent = is_dead.then_some(accent);
        Some(typed.chars().map(|character| Input::Character(character.into())).collect())
    }
}

/// AppKit counts `y` upward from the bottom of the view. A press above the view is on the title bar, and not ours.
pub(super) fn mouse_input([x, y]: [f64; 2], view_height: f64, shift: bool, action: PointerAction) -> Option<Input> {
    let at = Point::new(x.floor() as i32, (view_height - y).floor() as i32);
    let is_on_title_bar = at.y < 0 && matches!(action, PointerAction::Press(_));
    (!is_on_title_bar).then_some(Input::Mouse { at, shift, action })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Button;

    const ACUTE: u32 = 7;
    const OPTION: Modifiers = Modifiers { shift: false, ctrl: false, alt: true, logo: false };

    /// A press on a layout whose only dead key puts an acute accent on an e.
    fn press(keys: &mut MacKeys, characters: &str, held: Modifiers) -> Option<Vec<Input>> {
        keys.press(0, characters, held, |accent| match (characters, *accent) {
            ("", _) => {
                *accent = ACUTE;
                Some(String::new())
            }
            ("e", ACUTE) => Some("é".into()),
            _ => Some(characters.into()),
        })
    }

    #[test]
    fn a_dead_key_puts_its_accent_on_the_next_letter_only() {
        let mut keys = MacKeys::default();
        assert_eq!(press(&mut keys, "", OPTION), Some(vec![]));
        assert_eq!(press(&mut keys, "e", Modifiers::default()), Some(vec![Input::Character('é'.into())]));
        assert_eq!(press(&mut keys, "e", Modifiers::default()), None);
    }

    #[test]
    fn esc_an_arrow_or_a_shortcut_drops_the_accent_and_still_counts() {
        let none = Modifiers::default();
        for (characters, held) in [("\x1b", none), ("\u{f702}", none), ("e", Modifiers { logo: true, ..none })] {
            let mut keys = MacKeys::default();
            press(&mut keys, "", OPTION);
            assert_eq!(press(&mut keys, characters, held), None);
            assert_eq!(press(&mut keys, "e", none), None);
        }
    }

    #[test]
    fn tab_is_taken_only_with_control() {
        let tab = |held| MacKeys::default().press(TAB_KEY_CODE, "\t", held, |_| None);
        assert_eq!(tab(Modifiers { ctrl: true, ..Modifiers::default() }), Some(vec![Input::Key(Some(Key::Tab))]));
        assert_eq!(tab(Modifiers::default()), None);
    }

    #[test]
    fn a_click_counts_from_the_top_of_the_view_and_not_on_the_title_bar() {
        let press = PointerAction::Press(Button::Left);
        let at = |y, action| Some(Input::Mouse { at: Point::new(10, y), shift: false, action });
        assert_eq!(mouse_input([10.5, 699.5], 700.0, false, press), at(0, press));
        assert_eq!(mouse_input([10.5, 710.0], 700.0, false, press), None);
        assert_eq!(mouse_input([10.5, 710.0], 700.0, false, PointerAction::Move), at(-10, PointerAction::Move));
    }
}
