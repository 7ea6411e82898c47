//! How each program is run, and how its answer is read.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::measure::{Run, best_of, once};

pub type Failure = String;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    RuleLoader,
}

pub fn egalife(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_egalife"));
    command.args(arguments);
    command
}

pub fn egalife_run(file: &Path, generations: u64, engine: &str) -> Command {
    let mut command = egalife(&["run", "--json", "-g", &generations.to_string(), "--engine", engine]);
    command.arg(file);
    command
}

/// A key of the JSON object that a run printed.
pub fn field(run: &Run, key: &str) -> Value {
    serde_json::from_str::<Value>(&run.output).map_or(Value::Null, |object| object[key].clone())
}

/// bgolly with its fastest flags. It is `quiet` for timing, because it counts cells slowly.
pub fn bgolly(file: &Path, generations: u64, algorithm: Algorithm, quiet: bool) -> Command {
    let mut command = Command::new("bgolly");
    let generations = generations.to_string();
    command.args(["-m", &generations]);
    if quiet {
        command.args(["-q", "-q"]);
    }
    match algorithm {
        Algorithm::QuickLife => command.args(["-i", &generations]),
        Algorithm::HashLife => command.args(["-a", "HashLife", "-M", "2000"]),
        Algorithm::Generations => command.args(["-a", "Generations", "-M", "2000"]),
        Algorithm::LargerThanLife => command.args(["-a", "Larger than Life", "-i", &generations]),
        Algorithm::RuleLoader => command.args(["-a", "RuleLoader", "-M", "2000", "-s", "/usr/share/golly/Rules/"]),
    };
    command.arg(file);
    command
}

/// bgolly's output ends on a line like `1,103: 116`.
pub fn bgolly_population(file: &Path, generations: u64, algorithm: Algorithm) -> Option<u64> {
    let output = once(&mut bgolly(file, generations, algorithm, false), f64::INFINITY)?.output.replace(',', "");
    output.lines().last()?.strip_prefix(&format!("{generations}: "))?.parse().ok()
}

/// `None` if python-lifelib is not installed. The time is the script's own, without starting Python.
pub fn lifelib(folder: &Path, arguments: &[&OsStr]) -> Option<Run> {
    let mut command = Command::new("python3");
    command.current_dir(folder).args(["-c", include_str!("lifelib_rival.py")]).args(arguments);
    best_of(|| {
        let mut run = once(&mut command, f64::INFINITY)?;
        // The first use of lifelib compiles it, and says so.
        run.output = run.output.lines().last()?.into();
        Some(Run { seconds: field(&run, "seconds").as_f64()?, ..run })
    })
}
