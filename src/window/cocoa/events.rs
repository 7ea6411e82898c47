//! Turns AppKit's events into input.

use std::cell::RefCell;
use std::ptr::{NonNull, null_mut};
use std::sync::mpsc::Sender;

use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventModifierFlags, NSEventPhase, NSEventType, NSView, NSWindow};

use super::layout;
use crate::ui::Button;
use crate::window::input::{BUTTONS, Input, PointerAction};
use crate::window::keyboard::Modifiers;
use crate::window::mac::{MacKeys, mouse_input};

/// A trackpad counts in points.
const POINTS_A_NOTCH: f64 = 30.0;

/// Where an event goes after a monitor has seen it.
pub(super) enum Route {
    PassOn,
    Discard,
}

/// Shows the events of the mouse and the keyboard to a handler, until it is dropped.
pub(super) struct EventMonitor(Retained<AnyObject>);

impl EventMonitor {
    pub(super) fn new(handler: impl Fn(&NSEvent) -> Route + 'static) -> Option<EventMonitor> {
        let block = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event for the length of the call.
            match handler(unsafe { event.as_ref() }) {
                Route::PassOn => event.as_ptr(),
                Route::Discard => null_mut(),
            }
        });
        // SAFETY: the block returns the event that it was given, or none.
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(watched_events(), &block) }.map(EventMonitor)
    }
}

impl Drop for EventMonitor {
    fn drop(&mut self) {
        // SAFETY: the monitor is one that AppKit gave, and is removed only here.
        unsafe { NSEvent::removeMonitor(&self.0) };
    }
}

fn watched_events() -> NSEventMask {
    let left = NSEventMask::LeftMouseDown | NSEventMask::LeftMouseUp | NSEventMask::LeftMouseDragged;
    let right = NSEventMask::RightMouseDown | NSEventMask::RightMouseUp | NSEventMask::RightMouseDragged;
    let other = NSEventMask::OtherMouseDown | NSEventMask::OtherMouseUp | NSEventMask::OtherMouseDragged;
    let keys = NSEventMask::FlagsChanged | NSEventMask::KeyDown;
    left | right | other | keys | NSEventMask::MouseMoved | NSEventMask::ScrollWheel
}

pub(super) struct Listener {
    pub(super) window: Retained<NSWindow>,
    pub(super) view: Retained<NSView>,
    pub(super) inputs: Sender<Input>,
    pub(super) keys: RefCell<MacKeys>,
}

impl Listener {
    pub(super) fn hear(&self, event: &NSEvent) -> Route {
        // Every event brings the modifiers, because a release of one may have gone to another program.
        let held = modifiers(event);
        self.send([Input::Modifiers(held)]);
        if event.windowNumber() != self.window.windowNumber() {
            return Route::PassOn;
        }
        if event.r#type() == NSEventType::KeyDown {
            return self.hear_key(event, held);
        }
        for action in actions(event) {
            let place = self.view.convertPoint_fromView(event.locationInWindow(), None);
            self.send(mouse_input([place.x, place.y], self.view.bounds().size.height, held.shift, action));
        }
        Route::PassOn
    }

    fn hear_key(&self, event: &NSEvent, held: Modifiers) -> Route {
        let characters = event.characters().map(|text| text.to_string()).unwrap_or_default();
        let compose = |accent: &mut u32| layout::compose(event, accent);
        let Some(inputs) = self.keys.borrow_mut().press(event.keyCode(), &characters, held, compose) else {
            return Route::PassOn;
        };
        self.send(inputs);
        Route::Discard
    }

    fn send(&self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            // Nobody listens once the window has closed.
            self.inputs.send(input).ok();
        }
    }
}

fn modifiers(event: &NSEvent) -> Modifiers {
    use NSEventModifierFlags as Flags;
    let [shift, ctrl, alt, logo] =
        [Flags::Shift, Flags::Control, Flags::Option, Flags::Command].map(|flag| event.modifierFlags().contains(flag));
    Modifiers { shift, ctrl, alt, logo }
}

fn actions(event: &NSEvent) -> Vec<PointerAction> {
    use NSEventType as Type;
    let button = || [Button::Left, Button::Right, Button::Middle].get(event.buttonNumber() as usize).copied();
    Vec::from_iter(match event.r#type() {
        Type::LeftMouseDown | Type::RightMouseDown | Type::OtherMouseDown => button().map(PointerAction::Press),
        Type::LeftMouseUp | Type::RightMouseUp | Type::OtherMouseUp => button().map(PointerAction::Release),
        Type::LeftMouseDragged | Type::RightMouseDragged | Type::OtherMouseDragged => Some(PointerAction::Move),
        // No button is down. AppKit keeps to itself the release that ends a resize.
        Type::MouseMoved => {
            return BUTTONS.map(PointerAction::Release).into_iter().chain([PointerAction::Move]).collect();
        }
        // The glide after the fingers have lifted would zoom on and on.
        Type::ScrollWheel if event.momentumPhase() == NSEventPhase::None => Some(scroll(event)),
        _ => None,
    })
}

/// A wheel's amounts grow with its speed, so each of its events is one notch.
fn scroll(event: &NSEvent) -> PointerAction {
    let notches = |amount: f64| match amount {
        0.0 => 0.0,
        _ if event.hasPreciseScrollingDeltas() => amount / POINTS_A_NOTCH,
        _ => amount.signum(),
    };
    PointerAction::Scroll { left: notches(event.scrollingDeltaX()), up: notches(event.scrollingDeltaY()) }
}
