//! The minifb window: events in, canvas out.

#[cfg(target_os = "macos")]
mod cocoa;
mod frame_log;
mod input;
mod keyboard;
#[cfg(any(target_os = "macos", test))]
mod mac;
mod picture;
mod pixel_layout;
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
    Quit(Asking),
}

impl Signal {
    fn request_to_quit(&self) -> Option<Asking> {
        if let Signal::Quit(asking) = self { Some(*asking) } else { None }
    }
}

#[cfg(not(target_os = "macos"))]
const ICON: &[u8] = include_bytes!("../../docs/pictures/icon.png");

/// Keys can only be polled, so even an idle loop looks for them this often.
const IDLE_POLL: Duration = Duration::from_millis(20);
const BUSY_POLL: Duration = Duration::from_millis(4);

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0}); `egalife run` and `egalife export` need no display")]
pub(crate) struct NoWindow(String);

/// Shows a message in a box too, if the program's terminal closes before anyone can read it there.
pub(crate) fn alert(text: &str) {
    Native::alert(text);
}

/// Sets what the system needs to know of the process before a key can type a character.
///
/// # Safety
/// No other thread may be running, because the environment and the locale have no lock.
pub(crate) unsafe fn prepare_typing() {
    // SAFETY: the caller's promise.
    #[cfg(x11)]
    unsafe {
        x11::prepare_typing();
    }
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

    let start = Instant::now();
    let mut log = FrameLog::open();
    let status = loop {
        if let Some(status) = app.exit_status() {
            break status.clone();
        }
        let behind = screen.is_behind(app.revision());
        let first = inbox.recv_timeout(if behind || app.is_busy() { BUSY_POLL } else { IDLE_POLL });
        let signals: Vec<Signal> = first.into_iter().chain(inbox.try_iter()).collect();
        let now = start.elapsed();
        let request_to_quit = signals.iter().find_map(Signal::request_to_quit);
        let events = screen.events(signals);
        app.set_room(screen.room());
        app.resize(screen.size());
        for event in events {
            log.note_input(now);
            app.handle(scaled_down(event, app.scale()), now);
        }
        if let Some(asking) = request_to_quit {
            app.quit(asking);
        } else if !screen.is_open() && !app.is_quitting() {
            app.quit(Asking::Possible);
        }
        app.update(now);
        // minifb cannot take a close back, so the question that kept the app from quitting needs a new window.
        if !screen.is_open() && !app.is_quitting() && !screen.reopen(app.window()) {
            app.quit(Asking::Impossible);
        }
        for effect in app.take_effects() {
            host.perform(effect);
        }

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
