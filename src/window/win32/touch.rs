//! Lets a finger or a pen draw as the left button does.
//!
//! Left to itself, Windows makes a right click of a finger that rests, which erases, and scrolls for one that slides.

use windows_sys::Win32::Foundation::{HWND, LRESULT};
use windows_sys::Win32::System::SystemServices::GC_ALLGESTURES;
use windows_sys::Win32::UI::Input::Touch::{GESTURECONFIG, SetGestureConfig};
use windows_sys::Win32::UI::TabletPC::{TABLET_DISABLE_FLICKS, TABLET_DISABLE_PRESSANDHOLD};

/// The message by which Windows asks which of a pen's gestures the window does not want.
pub(super) use windows_sys::Win32::UI::TabletPC::WM_TABLET_QUERYSYSTEMGESTURESTATUS as GESTURE_QUESTION;

pub(super) const UNWANTED_GESTURES: LRESULT = (TABLET_DISABLE_PRESSANDHOLD | TABLET_DISABLE_FLICKS) as LRESULT;

/// Turns off a finger's gestures.
pub(super) fn block_gestures(window: HWND) {
    let none = GESTURECONFIG { dwID: 0, dwWant: 0, dwBlock: GC_ALLGESTURES };
    // SAFETY: the call takes only our window's handle, and one local value with its size.
    unsafe { SetGestureConfig(window, 0, 1, &none, size_of::<GESTURECONFIG>() as u32) };
}
