//! Talking to whoever ran the command.

use std::process::ExitCode;

pub(super) fn conclude(outcome: super::Outcome) -> ExitCode {
    outcome.map_or_else(
        |error| {
            eprintln!("egalife: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
