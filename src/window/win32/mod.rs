//! Windows, by a window procedure in front of minifb's.
//!
//! Calls that take only numbers, our own window's handle and references to local values are sound as they stand.
//! windows-sys marks them `unsafe` like every foreign function.

mod console;
mod ending;
mod messages;
mod monitor;
mod touch;

use std::cell::Cell;
use std::ptr::null_mut;
use std::sync::mpsc::Sender;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragAcceptFiles, RemoveWindowSubclass, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::input::Input;
use super::system::{Outcome, System};
use super::{ICON, Signal};
use crate::paint::{Area, Size};
use monitor::Monitor;

pub(super) struct Win32 {
    window: HWND,
    /// Boxed, because the window procedure has its address.
    shared: Box<Shared>,
    /// The window's style and place from before it covered its monitor.
    before_full_screen: Cell<Option<(isize, WINDOWPLACEMENT)>>,
}

struct Shared {
    inputs: Sender<Input>,
    least: Cell<Size>,
}

impl System for Win32 {
    /// Windows stretches and blurs the picture of a program that does not say it counts real pixels.
    fn prepare() {
        // SAFETY: see the head of the file.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        console::close_if_ours();
    }

    fn end_on_request(signals: Sender<Signal>) {
        ending::end_on_request(signals);
    }

    fn alert(text: &str) {
        console::alert(text);
    }

    fn room() -> Option<Size> {
        Monitor::with_pointer().map(|monitor| monitor.room())
    }

    fn attach(window: &minifb::Window, inputs: Sender<Input>, _: Sender<Signal>) -> Outcome<Win32> {
        let (width, height) = window.get_size();
        let shared = Box::new(Shared { inputs, least: Cell::default() });
        let win32 = Win32 { window: window.get_window_handle(), shared, before_full_screen: Cell::new(None) };
        let address = (&raw const *win32.shared).expose_provenance();
        // SAFETY: `drop` takes the procedure away before the box goes.
        if unsafe { SetWindowSubclass(win32.window, Some(procedure), 0, address) } == 0 {
            return Err("cannot listen to the window".into());
        }
        // SAFETY: see the head of the file.
        unsafe { DragAcceptFiles(win32.window, true.into()) };
        win32.set_icon();
        touch::block_gestures(win32.window);
        // Windows puts each new window further down, until it ends under the task bar.
        if let Some(monitor) = Monitor::with_pointer() {
            monitor.centre(Size::new(width as i32, height as i32), |area| place(win32.window, area));
        }
        Ok(win32)
    }

    fn set_least_size(&self, size: Size) {
        self.shared.least.set(size);
    }

    fn resize(&self, size: Size) -> bool {
        // SAFETY: see the head of the file.
        unsafe { ShowWindow(self.window, SW_RESTORE) };
        Monitor::of(self.window).is_some_and(|monitor| monitor.centre(size, |area| place(self.window, area)))
    }

    /// Windows takes a window without a frame that covers a monitor for full screen, and hides the task bar.
    fn set_full_screen(&self, is_on: bool) {
        let mut placement = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
        let flags = SWP_NOZORDER | SWP_NOOWNERZORDER | SWP_FRAMECHANGED;
        // SAFETY: see the head of the file.
        unsafe {
            if let Some((style, placement)) = self.before_full_screen.take() {
                SetWindowLongPtrW(self.window, GWL_STYLE, style);
                SetWindowPlacement(self.window, &placement);
                SetWindowPos(self.window, null_mut(), 0, 0, 0, 0, flags | SWP_NOMOVE | SWP_NOSIZE);
            }
            if is_on
                && let Some(Monitor { whole, .. }) = Monitor::of(self.window)
                && GetWindowPlacement(self.window, &mut placement) != 0
            {
                let style = GetWindowLongPtrW(self.window, GWL_STYLE);
                self.before_full_screen.set(Some((style, placement)));
                SetWindowLongPtrW(self.window, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as isize));
                SetWindowPos(self.window, null_mut(), whole.x, whole.y, whole.width, whole.height, flags);
            }
        }
    }
}

impl Win32 {
    fn set_icon(&self) {
        const FORMAT_VERSION: u32 = 0x30000;
        // SAFETY: the length is that of the picture, which is only read. The icon lasts as long as the process.
        unsafe {
            let icon = CreateIconFromResourceEx(ICON.as_ptr(), ICON.len() as u32, true.into(), FORMAT_VERSION, 0, 0, 0);
            for which in [ICON_SMALL, ICON_BIG] {
                SendMessageW(self.window, WM_SETICON, which as WPARAM, icon as LPARAM);
            }
        }
    }
}

impl Drop for Win32 {
    fn drop(&mut self) {
        // SAFETY: see the head of the file.
        unsafe { RemoveWindowSubclass(self.window, Some(procedure), 0) };
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _: usize,
    address: usize,
) -> LRESULT {
    // SAFETY: the address is the one that `attach` gave, and `long` points to what each message documents.
    unsafe {
        let shared = &*std::ptr::with_exposed_provenance::<Shared>(address);
        match message {
            WM_GETMINMAXINFO => {
                if let Some(least) = Monitor::of(window).map(|monitor| monitor.least(shared.least.get())) {
                    (*(long as *mut MINMAXINFO)).ptMinTrackSize = POINT { x: least.width, y: least.height };
                }
            }
            WM_DPICHANGED => _ = place(window, area(*(long as *const RECT))),
            touch::GESTURE_QUESTION => return touch::UNWANTED_GESTURES,
            // minifb swallows Alt+F4, and Alt+Space for the window's menu.
            _ if messages::is_for_windows(message, word, long) => return DefWindowProcW(window, message, word, long),
            _ => match messages::inputs(window, message, word, long) {
                Some(inputs) => {
                    for input in inputs {
                        // Nobody listens once the window has closed.
                        shared.inputs.send(input).ok();
                    }
                    messages::follow_the_mouse(window, message, word);
                }
                None => return DefSubclassProc(window, message, word, long),
            },
        }
    }
    0
}

/// Returns whether it could.
fn place(window: HWND, Area { x, y, width, height }: Area) -> bool {
    // SAFETY: see the head of the file.
    unsafe { SetWindowPos(window, null_mut(), x, y, width, height, SWP_NOZORDER | SWP_NOACTIVATE) != 0 }
}

fn area(RECT { left, top, right, bottom }: RECT) -> Area {
    Area::new(left, top, right - left, bottom - top)
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::UI::TabletPC::{TABLET_DISABLE_PRESSANDHOLD, WM_TABLET_QUERYSYSTEMGESTURESTATUS};

    use super::*;

    #[test]
    fn a_resting_finger_is_not_wanted_as_a_right_click() {
        let shared = Shared { inputs: std::sync::mpsc::channel().0, least: Cell::default() };
        let address = (&raw const shared).expose_provenance();
        // SAFETY: the address is that of a `Shared`, and this message uses neither the window nor `long`.
        let answer = unsafe { procedure(null_mut(), WM_TABLET_QUERYSYSTEMGESTURESTATUS, 0, 0, 0, address) };
        assert_ne!(answer as u32 & TABLET_DISABLE_PRESSANDHOLD, 0);
    }
}
