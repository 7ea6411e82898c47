//! The minifb window: events in, canvas out.

#[cfg(target_os = "macos")]
mod cocoa;
mod frame_log;
mod input;
mod keyboard;
mod picture;
mod polled;
mod screen;
mod system;
#[cfg(test)]
mod tests;
#[cfg(windows)]
mod win32;
#[cfg(x11)]
mod x11;

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crate::app::{App, Asking, Launch, Surroundings};
use crate::host::{Host, Places};
use crate::paint::Point;
use crate::ui::Event;
#[cfg(target_os = "macos")]
use cocoa::Cocoa as Native;
use frame_log::FrameLog;
use input::Input;
use screen::Screen;
use system::System;
#[cfg(windows)]
use win32::Win32 as Native;
#[cfg(x11)]
use x11::X11 as Native;

/// What other threads tell the window's loop.
#[cfg_attr(not(x11), expect(dead_code, reason = "only X11 is listened to by a thread of its own"))]
enum Signal {
    Input(Input),
    /// The window was uncovered, and has lost its picture.
    Exposed,
    JobEnded,
    /// Ctrl+C in the terminal, or a request from the system to end.
    Terminate,
}

#[cfg(not(target_os = "macos"))]
const ICON: &[u8] = include_bytes!("../../docs/pictures/icon.png");

/// Keys can only be polled, so even an idle loop looks for them this often.
const IDLE_POLL: Duration = Duration::from_millis(20);
const BUSY_POLL: Duration = Duration::from_millis(4);

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0}); `egalife run` and `egalife export` need no display")]
pub(crate) struct NoWindow(String);

/// Repeats in a box what was said on a terminal that nobody will see.
pub(crate) fn alert(text: &str) {
    Native::alert(text);
}

/// Keeps Xlib from crashing on an input method that is named but not running. Dead keys still work.
///
/// # Safety
/// No other thread may be running, because the environment has no lock.
pub(crate) unsafe fn forget_the_input_method() {
    // SAFETY: the caller's promise.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") }
}

/// Shows the app until it quits. Returns a note that came too late to be shown in the window.
pub(crate) fn run(launch: Launch) -> Result<Option<String>, Box<dyn Error>> {
    Native::prepare();
    let (signals, inbox) = channel();
    let waker = signals.clone();
    let mut host = Host::new(Places::of_this_user(), Arc::new(move || _ = waker.send(Signal::JobEnded)));
    let mut app = App::new(Surroundings { room: Native::room(), ..host.surroundings() }, launch);
    let mut screen = Screen::open(app.window(), app.least_window(), signals.clone())?;
    Native::end_on_request(signals);

    let (start, mut log) = (Instant::now(), FrameLog::open());
    let status = loop {
        if let Some(status) = app.exit_status() {
            break status.clone();
        }
        let behind = screen.is_behind(app.revision());
        let first = inbox.recv_timeout(if behind || app.is_busy() { BUSY_POLL } else { IDLE_POLL });
        let signals: Vec<Signal> = first.into_iter().chain(inbox.try_iter()).collect();
        let (now, terminate) = (start.elapsed(), signals.iter().any(|signal| matches!(signal, Signal::Terminate)));
        let events = screen.events(signals);
        app.set_room(screen.room());
        app.resize(screen.size());
        for event in events {
            log.note_input(now);
            app.handle(scaled_down(event, app.scale()), now);
        }
        if terminate {
            app.quit(Asking::Impossible);
        } else if !screen.is_open() && !app.is_quitting() {
            app.quit(Asking::Possible);
        }
        app.update(now);
        // minifb cannot take a close back, so the question that kept the app from quitting needs a new window.
        if !screen.is_open() && !app.is_quitting() && !screen.reopen(app.window()) {
            app.quit(Asking::Impossible);
        }
        app.take_effects().into_iter().for_each(|effect| host.perform(effect));

        screen.resize(app.window(), app.least_window());
        screen.set_full_screen(app.is_full_screen());
        if screen.is_behind(app.revision()) && screen.is_ready() {
            screen.show(app.draw(), app.revision(), app.scale(), &app.title());
            log.note_picture(app.world().generation.0, now, start.elapsed());
        }
    };
    drop(screen);
    host.finish();
    Ok(status?)
}

fn scaled_down(mut event: Event, scale: i32) -> Event {
    if let Some(at) = event.point_mut() {
        *at = Point::new(at.x.div_euclid(scale), at.y.div_euclid(scale));
    }
    event
}
