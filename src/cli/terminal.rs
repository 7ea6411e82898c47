//! Talking to whoever ran the command.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::Range;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::host::on_interrupt;
use crate::progress::Progress;
use crate::text::printable;

/// A mistake in the command line that clap cannot see. It exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadUsage(pub(super) String);

/// Whoever read the results has had enough, which is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub(super) struct ClosedPipe;

pub(super) fn conclude(outcome: Outcome) -> ExitCode {
    match outcome {
        Err(error) if !error.is::<ClosedPipe>() => {
            note(&error.to_string());
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Says one line on standard error.
pub(super) fn note(text: &str) {
    aside(&format!("egalife: {text}"));
}

/// Prints a line on standard error, because standard output carries a file.
pub(super) fn aside(text: &str) {
    // With standard error closed there is nowhere left to complain.
    writeln!(io::stderr(), "{}", printable(text)).ok();
}

/// Prints a result and a line's end. Pass its error up: a closed pipe then ends the command quietly.
pub(super) fn print(text: impl Display) -> Outcome {
    match io::stdout().write_all(format!("{text}\n").as_bytes()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        Err(error) => Err(format!("cannot write to standard output: {error}").into()),
    }
}

/// The job that Ctrl+C would cancel.
static RUNNING: Mutex<Option<Progress>> = Mutex::new(None);

/// Runs a job that Ctrl+C cancels, under a progress bar.
pub(super) fn with_progress<T>(label: &str, span: Range<u64>, job: impl FnOnce(&Progress) -> T) -> T {
    cancellable(|progress| with_bar(label, span, progress, || job(progress)))
}

/// Runs a job that Ctrl+C cancels; the job learns of that from its `Progress`.
pub(super) fn cancellable<T>(job: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let set_running = |job| *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) = job;
    set_running(Some(progress.clone()));
    catch_interrupts();
    let result = job(&progress);
    set_running(None);
    result
}

/// If the job takes more than a moment, a terminal shows `label` and a bar along which the job's reports cross `span`,
/// or with an empty span the time that has passed.
pub(super) fn with_bar<T>(label: &str, span: Range<u64>, progress: &Progress, job: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel();
        if io::stderr().is_terminal() {
            scope.spawn(move || show_bar(label, span, progress, &ended));
        }
        job()
    })
}

fn catch_interrupts() {
    /// How long a cancelled job has to tidy up before a further Ctrl+C ends the process.
    const GRACE: Duration = Duration::from_secs(2);
    const INTERRUPTED: i32 = 130;
    static INSTALLED: Once = Once::new();
    let mut first = None;
    let handler = move || match &*RUNNING.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(progress) if first.get_or_insert_with(Instant::now).elapsed() < GRACE => progress.cancel(),
        _ => process::exit(INTERRUPTED),
    };
    INSTALLED.call_once(|| on_interrupt(handler));
}

fn show_bar(label: &str, span: Range<u64>, progress: &Progress, ended: &Receiver<()>) {
    let goes_on = |millis| ended.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
    if !goes_on(500) {
        return;
    }
    let template =
        if span.is_empty() { "{spinner} {msg} {elapsed}" } else { "{msg} {wide_bar} {human_pos}/{human_len} {eta}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(span.end.saturating_sub(span.start)).with_style(style).with_message(label.to_owned());
    while goes_on(100) {
        bar.set_position(progress.done().saturating_sub(span.start));
        bar.tick();
    }
    bar.finish_and_clear();
}
