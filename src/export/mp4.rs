//! Piping a plan's frames to ffmpeg.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ExitStatus};
use std::thread;
use std::time::Duration;

use super::{ExportError, Plan};
use crate::format::{self, Existing};
use crate::paint::Colour;
use crate::progress::Progress;
use crate::text::{io_reason, printable};

impl Plan {
    /// ffmpeg needs a file that it can open by name and seek in, so it writes one in a temporary folder. That is then
    /// copied as any other file is written.
    pub(super) fn write_mp4(&self, path: &Path, progress: &Progress) -> Result<(), ExportError> {
        format::write_atomically(path, Existing::Replace, |file| {
            let no_folder = |error| ExportError::Ffmpeg(format!("it needs a temporary folder: {}", io_reason(&error)));
            let folder = tempfile::Builder::new().prefix("egalife-").tempdir().map_err(no_folder)?;
            let film = folder.path().join("film.mp4");
            self.run_ffmpeg(&film, progress)?;
            let mut film = File::open(film).map_err(|_| ExportError::Ffmpeg("it wrote no file".into()))?;
            io::copy(&mut film, file)?;
            Ok(())
        })
    }

    /// The pipes have threads of their own, so that a cancel ends even an ffmpeg that is stuck.
    fn run_ffmpeg(&self, output: &Path, progress: &Progress) -> Result<(), ExportError> {
        let ffmpeg = self.request.ffmpeg.as_ref().ok_or(ExportError::NoFfmpeg)?;
        let failed = |error: io::Error| ExportError::Ffmpeg(io_reason(&error));
        let mut child = ffmpeg.command(self.size(), self.animation.timing.rate, output).spawn().map_err(failed)?;
        let (input, errors) = child.stdin.take().zip(child.stderr.take()).expect("the command has both pipes");
        let (status, fed, complaint) = thread::scope(|scope| {
            let feeder = scope.spawn(|| self.feed(input, progress));
            let listener = scope.spawn(|| first_complaint(errors));
            let status = wait_or_kill(&mut child, progress);
            let fed = feeder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (status, fed, listener.join().unwrap_or_default())
        });
        let status = status.map_err(failed)?;
        match fed {
            _ if progress.is_cancelled() => Err(ExportError::Cancelled),
            Ok(()) if status.success() => Ok(()),
            // A write to the pipe fails only because ffmpeg has ended, and it has said why.
            Ok(()) | Err(ExportError::Write { .. }) => {
                Err(ExportError::Ffmpeg(complaint.unwrap_or_else(|| format!("it ended early ({status})"))))
            }
            Err(error) => Err(error),
        }
    }

    /// A frame that is held is sent several times, because not every player follows an uneven rate.
    fn feed(&self, mut input: ChildStdin, progress: &Progress) -> Result<(), ExportError> {
        self.for_each_frame(progress, |index, frame| {
            let pixels = self.magnified(&frame.canvas, Colour::rgb);
            for _ in 0..self.ticks(index) {
                input.write_all(pixels.as_flattened())?;
            }
            Ok(())
        })
    }
}

fn wait_or_kill(child: &mut Child, progress: &Progress) -> io::Result<ExitStatus> {
    const POLL: Duration = Duration::from_millis(20);
    while !progress.is_cancelled() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(POLL);
    }
    child.kill()?;
    child.wait()
}

/// Reads to the end, so that ffmpeg never waits for a full pipe. Its first line names the cause, and the others follow
/// from that.
fn first_complaint(errors: ChildStderr) -> Option<String> {
    let mut errors = BufReader::new(errors);
    let mut line = Vec::new();
    errors.read_until(b'\n', &mut line).ok()?;
    io::copy(&mut errors, &mut io::sink()).ok()?;
    Some(printable(String::from_utf8_lossy(&line).trim())).filter(|line| !line.is_empty())
}
