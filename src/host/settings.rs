//! The settings file: one JSON object.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::app::Settings;
use crate::format::{self, Existing};

/// The settings, with a note if the file was there but of no use.
pub(super) fn load(path: Option<&Path>) -> (Settings, Option<String>) {
    match path.map(read) {
        Some(Ok(settings)) => (settings, None),
        Some(Err(error)) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            (Settings::default(), Some("the settings file is damaged, so the defaults are in use".into()))
        }
        _ => (Settings::default(), None),
    }
}

fn read(path: &Path) -> io::Result<Settings> {
    let settings: Settings = serde_json::from_slice(&std::fs::read(path)?)?;
    settings
        .scale
        .is_none_or(|scale| Settings::SCALES.contains(&scale))
        .then_some(settings)
        .ok_or(ErrorKind::InvalidData.into())
}

/// A failure costs only a preference, and is not worth interrupting anyone for.
pub(super) fn store(path: Option<&Path>, settings: &Settings) {
    let Some(path) = path else { return };
    path.parent().map(std::fs::create_dir_all);
    format::write_atomically(path, Existing::Replace, |file| {
        serde_json::to_writer_pretty(&mut *file, settings)?;
        writeln!(file)
    })
    .ok();
}
