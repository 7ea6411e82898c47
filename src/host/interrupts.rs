//! Ctrl+C in the terminal, and the signals that ask a process to end.

/// Has each such request call `handler`, on a thread of its own. Only a process's first handler counts.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    // Without a handler the request still ends the process.
    respecting_nohup(|| drop(ctrlc::set_handler(handler)));
}

/// Installs a handler that also takes hang-ups, but goes on ignoring those if the process was started so.
#[cfg(unix)]
fn respecting_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code of ours. std has no way to ask how a signal is handled.
    let ignore_hang_ups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let before = ignore_hang_ups();
    install();
    if before == libc::SIG_IGN {
        ignore_hang_ups();
    }
}

#[cfg(not(unix))]
fn respecting_nohup(install: impl FnOnce()) {
    install();
}
