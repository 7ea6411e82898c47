//! macOS, by a monitor that sees events before minifb does. It reads the mouse, the modifiers and the keys that minifb
//! would lose.
//!
//! This module has only been compiled, never run. `EGALIFE_POLL_MOUSE` turns the monitor off.

mod events;
mod layout;
mod quitting;

use std::cell::RefCell;
use std::sync::mpsc::Sender;

use objc2::rc::{Retained, autoreleasepool};
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{NSScreen, NSView, NSWindow, NSWindowCollectionBehavior, NSWindowStyleMask};
use objc2_foundation::{NSPoint, NSRect, NSSize};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::Signal;
use super::input::Input;
use super::system::{Outcome, System, end_on_interrupt};
use crate::paint::Size;
use events::{EventMonitor, Listener, Route};

pub(super) struct Cocoa {
    window: Retained<NSWindow>,
    /// The view in which minifb draws. It is measured in place of the window, whose content rectangle minifb
    /// redefines to take in the title bar.
    view: Retained<NSView>,
    _monitor: EventMonitor,
}

impl System for Cocoa {
    const NEEDS_REFRESH: bool = true;

    fn end_on_request(signals: Sender<Signal>) {
        quitting::pass_on_quit(signals.clone());
        end_on_interrupt(signals);
    }

    fn room() -> Option<Size> {
        let main = MainThreadMarker::new()?;
        let free = autoreleasepool(|_| NSScreen::mainScreen(main).map(|screen| screen.visibleFrame()))?;
        Some(size_of_rect(NSWindow::contentRectForFrameRect_styleMask(free, NSWindowStyleMask::Titled, main)))
    }

    /// minifb sets its callbacks at the end of its first update, and calls a null pointer for input that comes sooner.
    fn first_update(window: &mut minifb::Window) {
        let _discarding = EventMonitor::new(|_| Route::Discard);
        window.update();
    }

    fn attach(window: &minifb::Window, inputs: Sender<Input>, _: Sender<Signal>) -> Outcome<Cocoa> {
        let RawWindowHandle::AppKit(handle) = window.window_handle().map_err(|_| "no view")?.as_raw() else {
            return Err("not an AppKit window".into());
        };
        // SAFETY: the handle is that of an NSView in the open window, and windows are made on the main thread.
        let view = unsafe { Retained::retain(handle.ns_view.as_ptr().cast::<NSView>()) }.ok_or("no view")?;
        let window = view.window().ok_or("no window")?;
        let listener = Listener { window: window.clone(), view: view.clone(), inputs, keys: RefCell::default() };
        let monitor = EventMonitor::new(move |event| listener.hear(event)).ok_or("no monitor")?;
        Ok(Cocoa { window, view, _monitor: monitor })
    }

    /// minifb learns the size only at the end of a drag of the window's edge.
    fn size(&self) -> Option<Size> {
        Some(size_of_rect(self.view.bounds()))
    }

    fn set_least_size(&self, size: Size) {
        let inside = NSRect::new(NSPoint::ZERO, NSSize::new(size.width.into(), size.height.into()));
        let frame = NSWindow::frameRectForContentRect_styleMask(inside, NSWindowStyleMask::Titled, self.window.mtm());
        self.window.setMinSize(frame.size);
    }

    fn set_full_screen(&self, is_on: bool) {
        if self.window.styleMask().contains(NSWindowStyleMask::FullScreen) != is_on {
            self.window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
            self.window.toggleFullScreen(None);
        }
    }

    /// minifb's own answer is inverted, and never changes.
    fn has_focus(&self, _: &mut minifb::Window) -> bool {
        self.window.isKeyWindow()
    }
}

fn size_of_rect(rect: NSRect) -> Size {
    Size::new(rect.size.width as i32, rect.size.height as i32)
}
