#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: Arguments) -> super::Outcome {
    Err("this command is not built yet".into())
}
