//! The real window at 1920x1080, on a display of its own: frames a second, and how soon a stroke shows.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::programs::{Failure, egalife};

/// One frame at 60 a second, in milliseconds.
pub const FRAME: f64 = 1000.0 / 60.0;

/// What the window's log says of the pictures in the measured time.
pub struct Frames {
    /// Pictures a second that showed a new generation.
    pub rate: f64,
    /// The milliseconds to make and show a picture, and from an input to its picture. 95% take no longer.
    pub work: f64,
    pub latency: f64,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Opens the window with these arguments, gives it the xdotool commands of `prepare`, and measures during those of `act`.
pub fn measure(folder: &Path, arguments: &[&str], prepare: &str, act: &str) -> Result<Frames, Failure> {
    let start = |command: &mut Command| {
        command.stderr(Stdio::null()).spawn().map(Process).map_err(|_| "frames need Xvfb, openbox and xdotool")
    };
    let mut server = start(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "2000x1200x24", "-noreset"])
            .stdout(Stdio::piped()),
    )?;
    let number =
        server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok()).ok_or("Xvfb failed")?;
    let home = tempfile::tempdir_in(folder).map_err(|error| error.to_string())?;
    let log = folder.join("frames.log");
    let on_display = |mut command: Command| {
        command.env_clear().env("DISPLAY", format!(":{number}")).env("HOME", home.path()).stdout(Stdio::null());
        command
    };
    let xdotool = |words: &str| {
        on_display(Command::new("xdotool"))
            .args(words.split_whitespace())
            .status()
            .ok()
            .filter(|status| status.success())
            .ok_or("xdotool failed")
    };
    let _manager = start(&mut on_display(Command::new("openbox")))?;
    xdotool("sleep 1")?;
    let _window = start(on_display(egalife(arguments)).env("EGALIFE_FRAME_LOG", &log))?;
    xdotool("search --sync --onlyvisible --name ^egalife windowsize --sync 1920 1080 windowmove 0 0 sleep 1")?;
    xdotool(&format!("{prepare} sleep 1"))?;
    let read = || std::fs::read_to_string(&log).unwrap_or_default();
    let skipped = read().lines().count();
    xdotool(act)?;
    let numbers = |line: &str| line.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<f64>>();
    summarise(&read().lines().skip(skipped).map(numbers).filter(|line| line.len() >= 3).collect::<Vec<_>>())
        .ok_or("the window showed nothing".into())
}

/// Each picture is its generation, its start, its end and perhaps its input.
fn summarise(pictures: &[Vec<f64>]) -> Option<Frames> {
    let since = |column: usize| {
        let mut times: Vec<f64> =
            pictures.iter().filter_map(|line| Some(1000.0 * (line[2] - line.get(column)?))).collect();
        times.sort_by(f64::total_cmp);
        times.get(times.len() * 95 / 100).copied().unwrap_or_default()
    };
    let changes = pictures.windows(2).filter(|pair| pair[0][0] != pair[1][0]).count();
    Some(Frames {
        rate: changes as f64 / (pictures.last()?[2] - pictures.first()?[2]),
        work: since(1),
        latency: since(3),
    })
}
