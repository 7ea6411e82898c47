//! The promises of the first release (commit 5a25f81). Everything under `files` was written by that release, and
//! neither those files nor the expectations here may change: later releases only add to them.

mod api;
mod commands;
mod stored;

use std::path::{Path, PathBuf};

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files").join(name)
}
