//! The name that saving and exporting propose for a file.

use crate::app::messages::file_name;
use crate::app::work::Document;
use crate::world::Generation;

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
