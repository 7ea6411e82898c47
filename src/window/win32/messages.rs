//! Turns Windows' messages into input. Keys come as virtual keys, which follow the layout, unlike minifb's scan codes.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::ScreenToClient;
use windows_sys::Win32::System::SystemServices::{MK_LBUTTON, MK_MBUTTON, MK_RBUTTON};
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::paint::Point;
use crate::ui::{Button, Event, Key};
use crate::window::input::{BUTTONS, Input, PointerAction};
use crate::window::keyboard::Modifiers;

/// Whether the message is a step of Alt+F4 or Alt+Space.
pub(super) fn is_for_windows(message: u32, word: WPARAM, long: LPARAM) -> bool {
    match message {
        WM_SYSKEYDOWN => word == WPARAM::from(VK_F4),
        WM_SYSCHAR => word == WPARAM::from(b' '),
        WM_SYSCOMMAND => word == SC_KEYMENU as WPARAM && long == LPARAM::from(b' '),
        _ => false,
    }
}

/// None for a message that is not input.
///
/// # Safety
/// The message must be one that Windows sent to this window.
pub(super) unsafe fn inputs(window: HWND, message: u32, word: WPARAM, long: LPARAM) -> Option<Vec<Input>> {
    let held = modifiers();
    let mouse = |at: Point, action: PointerAction| Input::Mouse { at, shift: held.shift, action };
    let place = Point::new((long as i16).into(), ((long >> 16) as i16).into());
    let notches = f64::from((word >> 16) as i16) / f64::from(WHEEL_DELTA);
    let mut inputs = vec![Input::Modifiers(held)];
    match message {
        WM_KEYDOWN | WM_SYSKEYDOWN => inputs.push(Input::Key(key(word as VIRTUAL_KEY))),
        WM_KEYUP | WM_SYSKEYUP => inputs.push(Input::Key(None)),
        WM_CHAR | WM_SYSCHAR => inputs.push(Input::Character(word as u32)),
        WM_MOUSEWHEEL => inputs.push(mouse(inside(window, place), PointerAction::Scroll { left: 0.0, up: notches })),
        WM_MOUSEHWHEEL => inputs.push(mouse(inside(window, place), PointerAction::Scroll { left: -notches, up: 0.0 })),
        WM_MOUSELEAVE => inputs.push(Input::Event(Event::PointerLeft)),
        // Another window has taken the mouse, and will get the releases.
        WM_CAPTURECHANGED => {
            inputs.extend(BUTTONS.map(|up| mouse(inside(window, pointer()), PointerAction::Release(up))))
        }
        // SAFETY: the caller's promise.
        WM_DROPFILES => inputs.push(Input::Event(unsafe { dropped(word as HDROP) })),
        _ => inputs.push(mouse(place, action(message)?)),
    }
    Some(inputs)
}

/// Keeps the mouse while a button is down, so that a release outside the window arrives, and asks to hear when the
/// pointer leaves. Letting go sends a message of its own, so this comes after the input has been passed on.
pub(super) fn follow_the_mouse(window: HWND, message: u32, word: WPARAM) {
    const ANY_BUTTON: WPARAM = (MK_LBUTTON | MK_MBUTTON | MK_RBUTTON) as WPARAM;
    let size = size_of::<TRACKMOUSEEVENT>() as u32;
    let mut leaving = TRACKMOUSEEVENT { cbSize: size, dwFlags: TME_LEAVE, hwndTrack: window, dwHoverTime: 0 };
    // SAFETY: the calls take only our window's handle and a local value.
    unsafe {
        match action(message) {
            Some(PointerAction::Press(_)) if GetCapture() != window => _ = SetCapture(window),
            Some(PointerAction::Release(_)) if word & ANY_BUTTON == 0 => _ = ReleaseCapture(),
            Some(PointerAction::Move) => _ = TrackMouseEvent(&mut leaving),
            _ => {}
        }
    }
}

fn action(message: u32) -> Option<PointerAction> {
    Some(match message {
        WM_MOUSEMOVE => PointerAction::Move,
        WM_LBUTTONDOWN => PointerAction::Press(Button::Left),
        WM_MBUTTONDOWN => PointerAction::Press(Button::Middle),
        WM_RBUTTONDOWN => PointerAction::Press(Button::Right),
        WM_LBUTTONUP => PointerAction::Release(Button::Left),
        WM_MBUTTONUP => PointerAction::Release(Button::Middle),
        WM_RBUTTONUP => PointerAction::Release(Button::Right),
        _ => return None,
    })
}

/// The modifiers that were held when the message was sent.
fn modifiers() -> Modifiers {
    // SAFETY: the call takes only a number.
    let [shift, ctrl, alt] = [VK_SHIFT, VK_CONTROL, VK_MENU].map(|key| unsafe { GetKeyState(key.into()) } < 0);
    Modifiers { shift, ctrl, alt, logo: false }
}

fn key(key: VIRTUAL_KEY) -> Option<Key> {
    Some(match key {
        VK_RETURN => Key::Enter,
        VK_ESCAPE => Key::Esc,
        VK_TAB => Key::Tab,
        VK_BACK => Key::Backspace,
        VK_DELETE => Key::Del,
        VK_LEFT => Key::Left,
        VK_RIGHT => Key::Right,
        VK_UP => Key::Up,
        VK_DOWN => Key::Down,
        VK_HOME => Key::Home,
        VK_END => Key::End,
        VK_PRIOR => Key::PgUp,
        VK_NEXT => Key::PgDn,
        VK_F1..=VK_F12 => Key::Function((key - VK_F1) as u8 + 1),
        VK_0..=VK_9 | VK_A..=VK_Z => Key::Char((key as u8).to_ascii_lowercase().into()),
        VK_SPACE if modifiers().ctrl => Key::Char(' '),
        // Alt with the number pad spells a character's code, and Alt+Space belongs to Windows.
        VK_NUMPAD0..=VK_NUMPAD9 | VK_SPACE => return None,
        _ => {
            // SAFETY: the call takes only numbers.
            let unshifted = unsafe { MapVirtualKeyW(key.into(), MAPVK_VK_TO_CHAR) };
            Key::Char(char::from_u32(unshifted).filter(|character| !character.is_control())?)
        }
    })
}

/// Where the pointer is on the desktop.
pub(super) fn pointer() -> Point {
    let mut point = POINT::default();
    // SAFETY: the call takes only a local value.
    unsafe { GetCursorPos(&mut point) };
    Point::new(point.x, point.y)
}

fn inside(window: HWND, Point { x, y }: Point) -> Point {
    let mut point = POINT { x, y };
    // SAFETY: the call takes only our window's handle and a local value.
    unsafe { ScreenToClient(window, &mut point) };
    Point::new(point.x, point.y)
}

/// # Safety
/// The handle must be that of a `WM_DROPFILES`, and is freed here.
unsafe fn dropped(files: HDROP) -> Event {
    /// In place of a file's index, this asks how many files there are.
    const COUNT: u32 = u32::MAX;
    let mut paths = Vec::new();
    // SAFETY: the caller's promise, and the buffer is as long as it is said to be.
    unsafe {
        for index in 0..DragQueryFileW(files, COUNT, null_mut(), 0) {
            let mut name = vec![0; DragQueryFileW(files, index, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(files, index, name.as_mut_ptr(), name.len() as u32);
            paths.push(OsString::from_wide(&name[..length as usize]).into());
        }
        DragFinish(files);
    }
    Event::Dropped(paths)
}
