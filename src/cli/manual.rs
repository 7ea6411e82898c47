//! `egalife completions` and `egalife man`: both are made from the definitions that parse the command line.

use clap::CommandFactory;

use super::{Arguments, Outcome, terminal};

/// Print a shell's completions: source <(egalife completions bash)
#[derive(clap::Args)]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

pub(super) fn completions(Completions { shell }: Completions) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "egalife", &mut script);
    terminal::print(String::from_utf8(script)?.trim_end())
}

/// One page for the program, followed by one for each of its commands.
pub(super) fn page() -> Outcome {
    let mut command = Arguments::command().disable_help_subcommand(true);
    let mut roff = Vec::new();
    command.build();
    let commands = command.get_subcommands().flat_map(|command| [command].into_iter().chain(command.get_subcommands()));
    for command in [&command].into_iter().chain(commands) {
        clap_mangen::Man::new(command.clone()).render(&mut roff)?;
    }
    terminal::print(String::from_utf8(roff)?.trim_end())
}
