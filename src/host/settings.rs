//! The settings file: one JSON object, which all windows share.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::app::{Settings, SettingsChange};
use crate::format::{self, Existing};
use crate::text::io_reason;

type Object = Map<String, Value>;

/// What a settings file gave.
#[derive(Default)]
struct Reading {
    /// The entries that are of use, and those that this release does not know.
    entries: Object,
    /// Where the file was put because it was damaged.
    set_aside: Option<PathBuf>,
}

/// The settings, with a note if the file was there but not wholly of use.
pub(super) fn load(path: Option<&Path>) -> (Settings, Option<String>) {
    let Some(path) = path.filter(|path| path.exists()) else { return (Settings::default(), None) };
    let _lock = lock(path);
    match read(path) {
        Ok(Reading { entries, set_aside }) => {
            let note = |aside: PathBuf| format!("the settings file was damaged, and is kept as {}", aside.display());
            (settings_of(&entries).unwrap_or_default(), set_aside.map(note))
        }
        Err(error) => (Settings::default(), Some(format!("the settings cannot be read: {}", io_reason(&error)))),
    }
}

/// Makes the change to the settings as the file now has them, so that those of other windows stay.
pub(super) fn change(path: &Path, change: &SettingsChange) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let _lock = lock(path);
    let mut entries = read(path)?.entries;
    let mut settings = settings_of(&entries).unwrap_or_default();
    change(&mut settings);
    if let Value::Object(changed) = serde_json::to_value(settings)? {
        entries.extend(changed);
    }
    write(path, &entries)
}

/// Keeps other windows from the settings file for as long as the result lives. Without a lock it is used all the same.
fn lock(path: &Path) -> Option<File> {
    File::create(path.with_extension("lock")).ok().filter(|lock| lock.lock().is_ok())
}

/// A damaged file is set aside, and what was whole in it is written in its place.
fn read(path: &Path) -> io::Result<Reading> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Reading::default()),
        bytes => bytes?,
    };
    // Notepad may put a byte order mark first.
    let parsed: Option<Object> = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)).ok();
    let mut entries = parsed.clone().unwrap_or_default();
    entries.retain(|name, value| settings_of(&Object::from_iter([(name.clone(), value.clone())])).is_some());
    if parsed.is_some_and(|parsed| parsed == entries) {
        return Ok(Reading { entries, set_aside: None });
    }
    let mut names = (1u64..).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside)?;
    write(path, &entries)?;
    Ok(Reading { entries, set_aside: Some(aside) })
}

fn settings_of(entries: &Object) -> Option<Settings> {
    let settings: Settings = serde_json::from_value(entries.clone().into()).ok()?;
    settings.scale.is_none_or(|scale| Settings::SCALES.contains(&scale)).then_some(settings)
}

fn write(path: &Path, entries: &Object) -> io::Result<()> {
    format::write_atomically(path, Existing::Replace, |file| {
        serde_json::to_writer_pretty(&mut *file, entries)?;
        writeln!(file)
    })
}
