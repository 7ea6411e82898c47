//! `egalife [PATTERN]...`: the window.

use std::path::PathBuf;

use super::options::{EngineOptions, Source};
use super::{Outcome, terminal};
use crate::app::{Launch, OpenedPattern, Settings};
use crate::format::FileStamp;
use crate::window;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// More patterns, each for a tab of its own
    #[arg(value_name = "MORE", value_hint = clap::ValueHint::FilePath)]
    more: Vec<PathBuf>,
    /// Open these files as File > Open does, so that the window tells of a damaged one; for starts without a terminal
    #[arg(long, value_name = "FILE", num_args = 0.., value_hint = clap::ValueHint::FilePath)]
    open: Vec<PathBuf>,
    /// Show each of the window's pixels this many times as wide and high [default: as last set, or to suit the display]
    #[arg(long, value_name = "N", value_parser = scales())]
    scale: Option<i32>,
    /// Start running at once
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn scales() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(i64::from(*Settings::SCALES.start())..=i64::from(*Settings::SCALES.end()))
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    show(arguments).inspect_err(|error| window::alert(&error.to_string()))
}

fn show(arguments: Arguments) -> Outcome {
    // SAFETY: the program has only read its arguments so far, and has started no thread.
    unsafe { window::prepare_typing() };
    let Arguments { source, more, open, scale, play, engine } = arguments;
    let is_bare = !source.is_given() && open.is_empty();
    let mut launch = Launch { is_bare, scale, play, engine: engine.settings(), ..Launch::default() };
    if source.is_given() || source.names_a_board() {
        add(&source, &mut launch)?;
    } else {
        launch.rule = source.load()?.world.rule;
    }
    for pattern in &more {
        add(&source.with_file(pattern), &mut launch)?;
    }
    for file in open {
        launch.other_files.push(std::path::absolute(file)?);
    }
    if let Some(note) = window::run(launch)? {
        terminal::note(&note);
        window::alert(&note);
    }
    Ok(())
}

fn add(source: &Source, launch: &mut Launch) -> Outcome {
    let path = source.path();
    if let Some(rule_file) = path.clone().filter(|path| path.extension().is_some_and(|extension| extension == "rule")) {
        launch.other_files.push(rule_file);
        return Ok(());
    }
    let stamp = path.as_deref().and_then(FileStamp::at);
    match (source.load()?, path) {
        (file, Some(path)) if file.has_more_patterns && !source.changes_the_pattern() => launch.other_files.push(path),
        (file, path) => launch.patterns.push(OpenedPattern { file, path, stamp }),
    }
    Ok(())
}
