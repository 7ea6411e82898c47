//! The console. egalife is a console program, so that a shell waits for its subcommands and pipes their output.

use std::io::{IsTerminal, stderr};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONWARNING, MessageBoxW};
use windows_sys::core::w;

static CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether Windows made the console just for this program, as it does after a double click.
fn is_ours() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list is as long as it is said to be.
    stderr().is_terminal() && unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1
}

pub(super) fn close_if_ours() {
    if is_ours() {
        CLOSED.store(true, Ordering::Relaxed);
        // SAFETY: Rust looks up the standard handles at each use. Left as they are, they could come to name files.
        unsafe {
            FreeConsole();
            for handle in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(handle, null_mut());
            }
        }
    }
}

pub(super) fn alert(text: &str) {
    if CLOSED.load(Ordering::Relaxed) || is_ours() {
        let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
        // SAFETY: both texts end with a zero.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("egalife"), MB_ICONWARNING) };
    }
}
