//! macOS, by a monitor that sees the mouse and the modifiers and passes every event on. Keys still come from minifb.
//!
//! This file has only been compiled, never run. `EGALIFE_POLL_MOUSE` turns the monitor off.

use std::ptr::NonNull;
use std::sync::mpsc::Sender;

use block2::RcBlock;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyObject;
use objc2::{MainThreadMarker, MainThreadOnly, sel};
use objc2_app_kit::{
    NSApplication, NSEvent, NSEventMask, NSEventModifierFlags, NSEventPhase, NSEventType, NSScreen, NSWindow,
    NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSPoint, NSRect, NSSize};

use super::Signal;
use super::input::{Action, BUTTONS, Input};
use super::keyboard::Modifiers;
use super::system::{Outcome, System};
use crate::paint::{Point, Size};
use crate::ui::Button;

pub(super) struct Cocoa {
    window: Retained<NSWindow>,
    monitor: Retained<AnyObject>,
}

/// A trackpad counts in points.
const POINTS_A_NOTCH: f64 = 30.0;

impl System for Cocoa {
    const NEEDS_REFRESH: bool = true;

    fn end_on_request(signals: Sender<Signal>) {
        super::system::end_on_interrupt(signals);
    }

    fn room() -> Option<Size> {
        let main = MainThreadMarker::new()?;
        let room = autoreleasepool(|_| Some(inside(NSScreen::mainScreen(main)?.visibleFrame(), main)))?;
        Some(Size::new(room.width as i32, room.height as i32))
    }

    fn attach(window: &minifb::Window, inputs: Sender<Input>, _: Sender<Signal>) -> Outcome<Cocoa> {
        let main = MainThreadMarker::new().ok_or("not the main thread")?;
        // SAFETY: minifb's handle is its NSWindow, which is open.
        let window = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) }.ok_or("no window")?;
        let watched = window.clone();
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event for the length of the call.
            translate(unsafe { event.as_ref() }, &watched).into_iter().for_each(|input| _ = inputs.send(input));
            event.as_ptr()
        });
        // SAFETY: the handler returns the event that it was given.
        let monitor = unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(watched_events(), &handler) };
        quit_by_closing(main);
        Ok(Cocoa { window, monitor: monitor.ok_or("no monitor")? })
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

impl Drop for Cocoa {
    fn drop(&mut self) {
        // SAFETY: the monitor is one that AppKit gave, and is removed only here.
        unsafe { NSEvent::removeMonitor(&self.monitor) };
    }
}

/// minifb's Quit item ends the process at once. Closing the window lets the loop write its recovery files.
fn quit_by_closing(main: MainThreadMarker) -> Option<()> {
    let items = NSApplication::sharedApplication(main).mainMenu()?.itemArray().firstObject()?.submenu()?.itemArray();
    let quit = items.iter().find(|item| item.action() == Some(sel!(terminate:)))?;
    // SAFETY: every window answers `performClose:`, which takes a sender as `terminate:` does.
    unsafe { quit.setAction(Some(sel!(performClose:))) };
    Some(())
}

/// A key is watched only for its modifiers, whose release may have gone to another program.
fn watched_events() -> NSEventMask {
    let left = NSEventMask::LeftMouseDown | NSEventMask::LeftMouseUp | NSEventMask::LeftMouseDragged;
    let right = NSEventMask::RightMouseDown | NSEventMask::RightMouseUp | NSEventMask::RightMouseDragged;
    let other = NSEventMask::OtherMouseDown | NSEventMask::OtherMouseUp | NSEventMask::OtherMouseDragged;
    let keys = NSEventMask::FlagsChanged | NSEventMask::KeyDown;
    left | right | other | keys | NSEventMask::MouseMoved | NSEventMask::ScrollWheel
}

fn translate(event: &NSEvent, window: &NSWindow) -> Vec<Input> {
    use NSEventModifierFlags as Flags;
    let [shift, ctrl, alt, logo] =
        [Flags::Shift, Flags::Control, Flags::Option, Flags::Command].map(|flag| event.modifierFlags().contains(flag));
    let mut inputs = vec![Input::Modifiers(Modifiers { shift, ctrl, alt, logo })];
    let actions = actions(event);
    if !actions.is_empty() && event.windowNumber() == window.windowNumber() {
        let place = event.locationInWindow();
        // The window's own style counts, because in full screen it has no title bar.
        let height = window.contentRectForFrameRect(window.frame()).size.height;
        let at = Point::new(place.x.floor() as i32, (height - place.y).floor() as i32);
        let on_title_bar = |action: &Action| at.y < 0 && matches!(action, Action::Press(_));
        let actions = actions.into_iter().filter(|action| !on_title_bar(action));
        inputs.extend(actions.map(|action| Input::Mouse { at, shift, action }));
    }
    inputs
}

fn actions(event: &NSEvent) -> Vec<Action> {
    use NSEventType as Type;
    let button = || [Button::Left, Button::Right, Button::Middle].get(event.buttonNumber() as usize).copied();
    Vec::from_iter(match event.r#type() {
        Type::LeftMouseDown | Type::RightMouseDown | Type::OtherMouseDown => button().map(Action::Press),
        Type::LeftMouseUp | Type::RightMouseUp | Type::OtherMouseUp => button().map(Action::Release),
        Type::LeftMouseDragged | Type::RightMouseDragged | Type::OtherMouseDragged => Some(Action::Move),
        // No button is down. AppKit keeps to itself the release that ends a resize.
        Type::MouseMoved => return BUTTONS.map(Action::Release).into_iter().chain([Action::Move]).collect(),
        // The glide after the fingers have lifted would zoom on and on.
        Type::ScrollWheel if event.momentumPhase() == NSEventPhase::None => Some(scroll(event)),
        _ => None,
    })
}

/// A wheel's amounts grow with its speed, so each of its events is one notch.
fn scroll(event: &NSEvent) -> Action {
    let notches = |amount: f64| match amount {
        0.0 => 0.0,
        _ if event.hasPreciseScrollingDeltas() => amount / POINTS_A_NOTCH,
        _ => amount.signum(),
    };
    Action::Scroll { left: notches(event.scrollingDeltaX()), up: notches(event.scrollingDeltaY()) }
}

/// As minifb reckons it for the polled mouse.
fn inside(frame: NSRect, main: MainThreadMarker) -> NSSize {
    NSWindow::contentRectForFrameRect_styleMask(frame, NSWindowStyleMask::Titled, main).size
}
