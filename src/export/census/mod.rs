//! A search's result as JSON and as text. The JSON of several searches can be added up.

mod merge;
mod text;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ExportError;
use crate::format::{self, Existing};
use crate::lab::{FoundObject, SearchReport, SoupSource, Soups, Totals};

/// The totals of searches with the options that they ran with. The names of the fields are the keys of users' files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Census {
    #[serde(flatten)]
    totals: Totals,
    /// This and `rarest` follow from the totals.
    objects: u64,
    rarest: Vec<FoundObject>,
    rule: String,
    #[serde(flatten)]
    source: SoupSource,
    size: i64,
    density: f64,
    symmetry: String,
    limit: u64,
    /// The searches that were merged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    searches: Vec<SavedSearch>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSearch {
    #[serde(flatten)]
    source: SoupSource,
    soups: u64,
    unsettled_soups: Vec<u64>,
}

impl Census {
    pub(crate) fn new(SearchReport { plan, totals }: &SearchReport) -> Census {
        let (source, symmetry) = match &plan.source {
            Soups::Seeded { seed, symmetry, .. } => {
                (SoupSource { seed: Some(*seed), catagolue: None }, symmetry.to_string())
            }
            Soups::Catagolue { root, symmetry } => {
                (SoupSource { seed: None, catagolue: Some(root.clone()) }, symmetry.name().into())
            }
        };
        Census {
            totals: totals.clone(),
            objects: totals.objects(),
            rarest: totals.rarest().into_iter().cloned().collect(),
            rule: plan.rule.to_string(),
            source,
            size: plan.side(),
            density: plan.density(),
            symmetry,
            limit: plan.limit,
            searches: Vec::new(),
        }
    }

    pub(crate) fn save(&self, path: &Path) -> Result<Vec<String>, ExportError> {
        let written = format::write_atomically(path, Existing::Replace, |file| {
            serde_json::to_writer(&mut *file, self)?;
            writeln!(file)
        });
        written.map(|()| Vec::new()).map_err(|cause| ExportError::from(cause).at(path))
    }
}
