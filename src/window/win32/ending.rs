//! Windows' requests to end: Ctrl+C, a closed console, logging off and shutting down.
//!
//! Windows ends the process as soon as such a request has been answered. So each is taken on a thread that never
//! answers, which leaves the window's loop five seconds to write its recovery files.

use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::mpsc::Sender;
use std::thread;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DispatchMessageW, GetMessageW, MSG, WM_ENDSESSION};
use windows_sys::core::{BOOL, w};

use crate::app::Asking;
use crate::window::Signal;

static SIGNALS: OnceLock<Sender<Signal>> = OnceLock::new();

pub(super) fn end_on_request(signals: Sender<Signal>) {
    SIGNALS.get_or_init(|| signals);
    // SAFETY: the handler is a plain function, and uses only a static.
    unsafe { SetConsoleCtrlHandler(Some(on_console_request), true.into()) };
    // Without the thread, logging off costs the last few seconds of work.
    thread::Builder::new().spawn(listen_for_logging_off).ok();
}

fn quit_and_never_answer() -> ! {
    if let Some(signals) = SIGNALS.get() {
        // If the loop has gone, the process is ending already.
        signals.send(Signal::Quit(Asking::Impossible)).ok();
    }
    loop {
        thread::park();
    }
}

extern "system" fn on_console_request(_: u32) -> BOOL {
    quit_and_never_answer()
}

/// Only windows hear of logging off. The visible one cannot hold back its answer, because the loop runs on its
/// thread, so this thread has a hidden one.
fn listen_for_logging_off() {
    let mut message = MSG::default();
    // SAFETY: the calls take only a constant text, the new window's handle, a plain function and a local value.
    unsafe {
        let window =
            CreateWindowExW(0, w!("STATIC"), null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), null_mut(), null());
        SetWindowSubclass(window, Some(procedure), 0, 0);
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // A word of zero says that logging off was called off.
    if message == WM_ENDSESSION && word != 0 {
        quit_and_never_answer();
    }
    // SAFETY: the message is passed on as Windows sent it.
    unsafe { DefSubclassProc(window, message, word, long) }
}
