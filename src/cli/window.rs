//! `egalife [PATTERN]`: the window.

use super::options::{EngineOptions, Source};
use super::{Outcome, terminal};
use crate::app::{Launch, Settings};
use crate::format::FileStamp;
use crate::window;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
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
    unsafe { window::forget_the_input_method() };
    let Arguments { source, scale, play, engine } = arguments;
    let (path, board_was_chosen) = (source.path(), source.names_a_board());
    let stamp = path.as_deref().and_then(FileStamp::at);
    let file = source.load()?;
    let launch = Launch {
        file,
        path,
        stamp,
        board_was_chosen,
        is_bare: !source.is_given(),
        scale,
        play,
        engine: engine.settings(),
    };
    if let Some(note) = window::run(launch)? {
        terminal::note(&note);
        window::alert(&note);
    }
    Ok(())
}
