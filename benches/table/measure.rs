//! Timing whole processes.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

/// A command is repeated this often, unless its runs have taken [`ENOUGH`] together.
const REPEATS: usize = 7;
const ENOUGH: Duration = Duration::from_secs(3);

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// One run; `None` if the command fails or is stopped for taking more than `limit` seconds.
pub fn once(command: &mut Command, limit: f64) -> Option<Run> {
    let mut file = tempfile::tempfile().ok()?;
    let start = Instant::now();
    let mut child = command.stdin(Stdio::null()).stdout(file.try_clone().ok()?).stderr(Stdio::null()).spawn().ok()?;
    let ending = loop {
        match child.try_wait4().ok()? {
            Some(ending) => break ending,
            None if start.elapsed().as_secs_f64() > limit => child.kill().ok()?,
            None => {}
        }
        std::thread::sleep(Duration::from_micros(100) + start.elapsed() / 200);
    };
    let seconds = start.elapsed().as_secs_f64();
    let mut output = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut output)).ok()?;
    ending.status.success().then_some(Run {
        seconds,
        megabytes: ending.rusage.maxrss as f64 / f64::from(1 << 20),
        output,
    })
}

/// The fastest of several runs, since whatever else the machine does can only add time.
pub fn best_of(mut run: impl FnMut() -> Option<Run>) -> Option<Run> {
    let start = Instant::now();
    let runs = (0..REPEATS).take_while(|&done| done == 0 || start.elapsed() < ENOUGH).map_while(|_| run());
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

/// The fastest of some rivals. One that is clearly behind is stopped, so the likely winner should come first.
pub fn fastest<T>(rivals: impl IntoIterator<Item = (T, Command)>) -> Option<(T, Run)> {
    let mut best: Option<(T, Run)> = None;
    for (name, mut command) in rivals {
        let to_beat = best.as_ref().map_or(f64::INFINITY, |(_, run)| run.seconds);
        if let Some(run) = best_of(|| once(&mut command, 1.5 * to_beat)).filter(|run| run.seconds < to_beat) {
            best = Some((name, run));
        }
    }
    best
}

/// The median times of two commands. They take turns, so that a busy spell slows both.
pub fn in_turns(mut pair: [Command; 2]) -> Option<[f64; 2]> {
    const TURNS: std::ops::Range<usize> = 3..31;
    let start = Instant::now();
    let mut times = [Vec::new(), Vec::new()];
    for _ in (0..TURNS.end).take_while(|&done| done < TURNS.start || start.elapsed() < 2 * ENOUGH) {
        for (command, times) in pair.iter_mut().zip(&mut times) {
            times.push(once(command, f64::INFINITY)?.seconds);
        }
    }
    Some(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
