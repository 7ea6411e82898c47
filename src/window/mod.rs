//! The minifb window: events in, canvas out.

mod frame_log;
mod keyboard;
mod mouse;
mod picture;
mod screen;
#[cfg(all(unix, not(target_os = "macos")))]
mod shared_memory;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use crate::app::{App, Asking, Launch};
use crate::host::{Host, Places};
use crate::paint::Point;
use crate::ui::Event;
use frame_log::FrameLog;
use screen::Screen;

/// What other threads tell the window's loop.
enum Signal {
    /// In the screen's pixels.
    Mouse(Event),
    /// The window was uncovered, and has lost its picture.
    #[cfg(all(unix, not(target_os = "macos")))]
    Exposed,
    JobEnded,
    /// Ctrl+C in the terminal, or a request from the system to end.
    Terminate,
}

/// Keys can only be polled, so even an idle loop looks for them this often.
const IDLE_POLL: Duration = Duration::from_millis(20);
const BUSY_POLL: Duration = Duration::from_millis(4);

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0}); `egalife run` and `egalife export` need no display")]
pub(crate) struct NoWindow(String);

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
    let (signals, inbox) = channel();
    let waker = signals.clone();
    let mut host = Host::new(Places::of_this_user(), Arc::new(move || _ = waker.send(Signal::JobEnded)));
    let mut app = App::new(host.surroundings(), launch);
    let mut screen = Screen::open(&app.title(), app.window(), signals.clone())?;
    if let Some(display) = screen.display() {
        app.set_display(display);
    }
    end_on_request(signals);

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

        screen.resize(app.window());
        if screen.is_behind(app.revision()) && screen.is_ready() {
            screen.show(app.draw(), app.revision(), app.scale(), &app.title());
            log.note_picture(app.world().generation.0, now, start.elapsed());
        }
    };
    drop(screen);
    host.finish();
    Ok(status?)
}

/// Without the handler the program still ends, but without its last few seconds of work.
fn end_on_request(signals: Sender<Signal>) {
    ctrlc::set_handler(move || _ = signals.send(Signal::Terminate)).ok();
}

fn scaled_down(mut event: Event, scale: i32) -> Event {
    if let Event::Press { at, .. } | Event::Release { at, .. } | Event::Move(at) | Event::Wheel { at, .. } = &mut event
    {
        *at = Point::new(at.x.div_euclid(scale), at.y.div_euclid(scale));
    }
    event
}
