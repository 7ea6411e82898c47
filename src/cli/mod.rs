//! The command line. Results go to standard output; notes, progress and errors to standard error.

mod export;
mod find;
mod guard;
mod identify;
mod list;
mod manual;
mod options;
mod run;
mod search;
mod terminal;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Game of Life laboratory. With no command it opens its window.
#[derive(Parser)]
#[command(name = "egalife", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  egalife                                   draw with the mouse, then click Start
  egalife gosper-glider-gun --play          watch a pattern from the library
  egalife run acorn -g 1e6 -o ash.rle       advance a million generations, and save
  egalife export pulsar -o pulsar.gif       make a GIF that loops
  egalife identify r-pentomino              tell what it becomes")]
#[group(skip)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Export(export::Arguments),
    Identify(identify::Arguments),
    Search(search::Arguments),
    Find(find::Arguments),
    List(list::Arguments),
    Completions(manual::Completions),
    /// Print the manual page: egalife man | man -l -
    Man,
}

/// How a command ended. An error is shown as one line and exits with 1.
type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Runs the `egalife` program on the process's own arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    terminal::conclude(match arguments.command {
        None => window::run(arguments.window),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Identify(arguments)) => identify::run(arguments),
        Some(Command::Search(arguments)) => search::run(arguments),
        Some(Command::Find(arguments)) => find::run(arguments),
        Some(Command::List(arguments)) => list::run(arguments),
        Some(Command::Completions(arguments)) => manual::completions(arguments),
        Some(Command::Man) => manual::page(),
    })
}
