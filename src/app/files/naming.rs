//! The name that saving and exporting propose for a file.

use crate::app::messages::file_name;
use crate::app::work::Document;
use crate::text::slug;
use crate::world::Generation;

/// Like `glider-gen120`.
pub(super) fn proposed_name(document: &Document) -> String {
    let from_file = document.path().map(file_name).map(|name| name.split('.').next().unwrap_or_default().to_owned());
    let stem = from_file.filter(|stem| !stem.is_empty()).or_else(|| slug(&document.info().name));
    let stem = stem.unwrap_or_else(|| "pattern".into());
    let stem =
        stem.rsplit_once("-gen").filter(|(_, number)| number.parse::<u64>().is_ok()).map_or(&*stem, |(stem, _)| stem);
    let Generation(generation) = document.world().generation;
    format!("{stem}-gen{generation}")
}
