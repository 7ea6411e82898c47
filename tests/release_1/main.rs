//! The promises of the first release (commit 5a25f81). Everything under `files` was written by that release, and
//! those files never change. An expectation changes only with an upgrade step in CHANGELOG.md, which it then tests.

mod api;
mod commands;
#[path = "../program/mod.rs"]
mod program;
mod stored;

use std::path::{Path, PathBuf};

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files").join(name)
}
