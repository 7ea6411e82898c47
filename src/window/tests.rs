//! Input as each system reports it, and the events that it must become.

use std::sync::mpsc::channel;

use minifb::{InputCallback, Key as Raw};

use super::input::{Input, PointerAction, Translator, held_before};
use super::keyboard::{Keyboard, Modifiers};
use super::polled::KeyListener;
use crate::paint::Point;
use crate::ui::{Button, Chord, Event, Key};

const AT: Point = Point::new(40, 30);
const NONE: Modifiers = Modifiers { shift: false, ctrl: false, alt: false, logo: false };
const SHIFT: Modifiers = Modifiers { shift: true, ..NONE };
const CTRL: Modifiers = Modifiers { ctrl: true, ..NONE };
const ALT: Modifiers = Modifiers { alt: true, ..NONE };
const ALT_GR: Modifiers = Modifiers { alt: true, ..CTRL };
const CMD: Modifiers = Modifiers { logo: true, ..NONE };

fn on_a_pc(inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    Translator::new(Keyboard::new(false)).events(inputs)
}

fn on_a_mac(inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    Translator::new(Keyboard::new(true)).events(inputs)
}

/// A key with modifiers, reported as minifb does: the key if it knows it, then the characters.
fn by_minifb(modifiers: &[Raw], raw: Option<Raw>, typed: &str) -> Vec<Input> {
    let (sender, inputs) = channel();
    let mut listener = KeyListener(sender);
    for &key in modifiers.iter().chain(&raw) {
        listener.set_key_state(key, true);
    }
    for unit in typed.encode_utf16() {
        listener.add_char(unit.into());
    }
    inputs.try_iter().collect()
}

fn mouse(shift: bool, action: PointerAction) -> Input {
    Input::Mouse { at: AT, shift, action }
}

fn scroll(left: f64, up: f64) -> Input {
    mouse(false, PointerAction::Scroll { left, up })
}

fn wheel(notches: i32, sideways: bool) -> Event {
    Event::Wheel { at: AT, notches, sideways }
}

#[test]
fn on_x11_each_press_makes_one_chord_in_any_layout() {
    for (modifiers, raw, typed, expected) in [
        (&[][..], Some(Raw::G), "g", Chord::char('g')),
        (&[], None, "+", Chord::char('+')),
        (&[], Some(Raw::Enter), "\r", Chord::of(Key::Enter)),
        (&[], Some(Raw::F12), "", Chord::of(Key::Function(12))),
        (&[Raw::LeftCtrl], Some(Raw::S), "\x13", Chord::ctrl('s')),
        (&[Raw::LeftCtrl], None, "\x13", Chord::ctrl('s')),
        (&[Raw::LeftCtrl], Some(Raw::Space), "\0", Chord::ctrl(' ')),
        (&[], Some(Raw::Space), " ", Chord::char(' ')),
        (&[Raw::LeftAlt], Some(Raw::F), "f", Chord::alt('f')),
        (&[Raw::LeftCtrl, Raw::RightAlt], Some(Raw::Key8), "[", Chord::char('[')),
    ] {
        assert_eq!(on_a_pc(by_minifb(modifiers, raw, typed)), [Event::Key(expected)]);
    }
}

#[test]
fn on_windows_altgr_types_and_shortcuts_go_by_the_virtual_key() {
    for (held, key, typed, expected) in [
        (CTRL, 'a', "\x01", Chord::ctrl('a')),
        (CTRL, '-', "", Chord::ctrl('-')),
        (ALT, 'f', "f", Chord::alt('f')),
        (ALT, 'f', "а", Chord::alt('f')),
        (NONE, 'g', "п", Chord::char('п')),
        (ALT_GR, 'ß', "\\", Chord::char('\\')),
        (ALT_GR, 's', "ś", Chord::char('ś')),
        (NONE, '.', "😀", Chord::char('😀')),
    ] {
        let press = [Input::Modifiers(held), Input::Key(Some(Key::Char(key)))];
        assert_eq!(on_a_pc(press.into_iter().chain(by_minifb(&[], None, typed))), [Event::Key(expected)]);
    }
}

#[test]
fn on_a_mac_cmd_goes_by_the_character_and_option_types() {
    for (modifiers, raw, typed, expected) in [
        // The French A is where the American Q is.
        (&[Raw::LeftSuper][..], Raw::Q, "a", Chord::ctrl('a')),
        (&[Raw::LeftAlt], Raw::Key5, "[", Chord::char('[')),
        (&[Raw::LeftAlt], Raw::S, "ß", Chord::char('ß')),
        (&[Raw::LeftCtrl], Raw::F, "", Chord::alt('f')),
        (&[Raw::LeftCtrl], Raw::Space, "", Chord::ctrl(' ')),
        (&[Raw::LeftCtrl], Raw::Tab, "", Chord::of(Key::Tab).with_ctrl()),
        (&[Raw::LeftCtrl, Raw::LeftSuper], Raw::F, "f", Chord::of(Key::Function(11))),
        (&[], Raw::Left, "\u{f702}", Chord::of(Key::Left)),
        (&[], Raw::F1, "\u{f704}", Chord::of(Key::Function(1))),
        (&[Raw::LeftSuper], Raw::Home, "\u{f729}", Chord { ctrl: true, ..Chord::of(Key::Home) }),
    ] {
        assert_eq!(on_a_mac(by_minifb(modifiers, Some(raw), typed)), [Event::Key(expected)]);
    }
    assert_eq!(on_a_mac(by_minifb(&[], Some(Raw::F13), "\u{f710}")), []);
}

#[test]
fn on_a_mac_a_click_with_control_is_a_right_click_until_its_release() {
    let press = mouse(false, PointerAction::Press(Button::Left));
    let release = mouse(false, PointerAction::Release(Button::Left));
    let inputs = [Input::Modifiers(CTRL), press.clone(), Input::Modifiers(NONE), release.clone(), press, release];
    let click = |button| [Event::Press { button, at: AT, shift: false }, Event::Release { button, at: AT }];
    assert_eq!(on_a_mac(inputs.clone()), [click(Button::Right), click(Button::Left)].concat());
    assert_eq!(on_a_pc(inputs), [click(Button::Left), click(Button::Left)].concat());
}

#[test]
fn a_modifier_whose_release_went_elsewhere_does_not_stick() {
    for news in [Input::Modifiers(NONE), Input::Event(Event::FocusLost)] {
        let inputs = [by_minifb(&[Raw::LeftSuper], None, ""), vec![news], by_minifb(&[], Some(Raw::Q), "q")];
        assert_eq!(on_a_mac(inputs.concat()).last(), Some(&Event::Key(Chord::char('q'))));
    }
}

#[test]
fn shift_is_reported_when_it_changes_and_ends_with_the_focus() {
    let keys = [(Raw::LeftShift, true), (Raw::RightShift, true), (Raw::LeftShift, false)];
    let both = keys.map(|(key, down)| Input::ModifierKey(key, down));
    assert_eq!(on_a_pc(both.clone()), [Event::Shift(true)]);
    let released = both.into_iter().chain([Input::ModifierKey(Raw::RightShift, false)]);
    assert_eq!(on_a_pc(released), [Event::Shift(true), Event::Shift(false)]);
    let lost = on_a_pc([Input::Modifiers(SHIFT), Input::Event(Event::FocusLost)]);
    assert_eq!(lost, [Event::Shift(true), Event::Shift(false), Event::FocusLost]);
}

#[test]
fn a_drag_ends_with_its_own_shift_though_the_keys_were_read_first() {
    let button = Button::Left;
    let at = AT;
    let keys = [Input::ModifierKey(Raw::LeftShift, true), Input::ModifierKey(Raw::LeftShift, false)];
    let drag = [mouse(false, PointerAction::Press(button)), mouse(true, PointerAction::Release(button))];
    let expected = [
        Event::Press { button, at, shift: false },
        Event::Shift(true),
        Event::Release { button, at },
        Event::Shift(false),
    ];
    assert!(on_a_pc([keys, drag].concat()).ends_with(&expected));
}

#[test]
fn the_modifiers_at_the_focus_are_reckoned_back_from_those_held_later() {
    let since = [Input::ModifierKey(Raw::LeftShift, false), Input::Key(None), Input::ModifierKey(Raw::LeftCtrl, true)];
    assert_eq!(held_before(&since, CTRL), SHIFT);
    assert_eq!(held_before(&[], CMD), CMD);
}

#[test]
fn only_a_button_that_was_pressed_is_released() {
    let actions = [
        PointerAction::Release(Button::Left),
        PointerAction::Press(Button::Right),
        PointerAction::Release(Button::Right),
    ];
    let events = on_a_pc([actions, actions].concat().into_iter().take(4).map(|action| mouse(false, action)));
    let button = Button::Right;
    let at = AT;
    assert_eq!(events, [Event::Press { button, at, shift: false }, Event::Release { button, at }]);
}

#[test]
fn a_trackpad_adds_up_to_notches_and_a_fast_wheel_loses_none() {
    assert_eq!(on_a_mac(vec![scroll(0.05, 0.25); 9]), [wheel(1, false), wheel(1, false)]);
    assert_eq!(on_a_mac(vec![scroll(-0.5, 0.1); 2]), [wheel(-1, true)]);
    assert_eq!(on_a_pc([scroll(0.0, 0.9), scroll(0.0, -1.0), scroll(0.0, 4.0)]), [wheel(-1, false), wheel(4, false)]);
    assert!(on_a_pc([mouse(true, PointerAction::Scroll { left: 0.0, up: 1.0 })]).contains(&wheel(1, true)));
}
