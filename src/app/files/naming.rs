//! What saving and exporting share: asking for a file's name, and confirming the file.

use std::path::PathBuf;

use crate::app::dialogs::{Files, Saving};
use crate::app::work::Document;
use crate::app::{App, file_name};
use crate::world::Generation;

pub(super) fn ask_for_a_name(app: &mut App, saving: Saving, save: impl Fn(&mut App, PathBuf) + 'static) {
    Files::open(app, Some(saving), save);
}

pub(super) fn confirm_saved(app: &mut App, what: &str, notes: &[String]) {
    app.messages.say(format!("Saved {what}"));
    app.warn_of(notes);
}

/// Like `glider-gen120`.
pub(super) fn proposed_name(document: &Document) -> String {
    let from_file = document.path().map(file_name).map(|name| name.split('.').next().unwrap_or_default().to_owned());
    let words = document.info().name.to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
    let stem = from_file
        .into_iter()
        .chain([words.join("-")])
        .find(|stem| !stem.is_empty())
        .unwrap_or_else(|| "pattern".into());
    let stem =
        stem.rsplit_once("-gen").filter(|(_, number)| number.parse::<u64>().is_ok()).map_or(&*stem, |(stem, _)| stem);
    let Generation(generation) = document.world().generation;
    format!("{stem}-gen{generation}")
}
