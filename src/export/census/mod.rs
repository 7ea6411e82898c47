//! A search's result as JSON and as text. The JSON of several searches can be added up.

mod merge;
mod text;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ExportError;
use crate::format::{self, Existing};
use crate::lab::{CensusRow, Find, LongLived, PLACES, SearchReport, Soups};

/// The names of the fields are the keys of users' files, in which the later ones may be missing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Census {
    soups: u64,
    objects: u64,
    census: Vec<FindRow>,
    rarest: Vec<FindRow>,
    longest_lived: Vec<Life>,
    unsettled: u64,
    /// Only the first search of a merge lists them; its other searches have them in `searches`.
    unsettled_soups: Vec<u64>,
    rule: String,
    #[serde(flatten)]
    source: Source,
    size: i64,
    density: f64,
    symmetry: String,
    limit: u64,
    #[serde(default)]
    exploded: u64,
    #[serde(default)]
    switch_engines: Vec<FindRow>,
    #[serde(default)]
    switch_engine_ash: Vec<FindRow>,
    /// The searches that were merged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    searches: Vec<Search>,
}

/// Which soups a number counts among. In a row of a single search both are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Source {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    catagolue: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Search {
    #[serde(flatten)]
    source: Source,
    soups: u64,
    unsettled_soups: Vec<u64>,
}

/// A kind of object, with how many there are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ObjectRow {
    apgcode: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
    name: Option<String>,
    count: u64,
    description: String,
    /// The name with its capitals, or the description.
    #[serde(skip)]
    title: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct FindRow {
    #[serde(flatten)]
    row: ObjectRow,
    soup: u64,
    #[serde(flatten)]
    source: Source,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Life {
    soup: u64,
    lifespan: u64,
    population: u64,
    #[serde(flatten)]
    source: Source,
}

impl ObjectRow {
    pub(crate) fn new(row: &CensusRow) -> ObjectRow {
        let (apgcode, name, description) =
            (row.apgcode.clone(), row.name.map(str::to_lowercase), row.description.clone());
        ObjectRow {
            apgcode,
            rle: row.rle.clone(),
            name,
            count: row.count,
            description,
            title: Some(row.title().into()),
        }
    }
}

impl Census {
    pub(crate) fn new(report: &SearchReport) -> Census {
        let row =
            |find: &Find| FindRow { row: ObjectRow::new(&find.row), soup: find.first_soup, source: Source::default() };
        let life = |&LongLived { soup, lifespan, population }: &LongLived| Life {
            soup,
            lifespan,
            population,
            source: Source::default(),
        };
        let [census, switch_engines, switch_engine_ash] =
            [&report.census, &report.switch_engines, &report.switch_engine_ash]
                .map(|finds| Vec::from_iter(finds.iter().map(row)));
        let (seed, catagolue, symmetry) = match &report.plan.source {
            Soups::Seeded { seed, symmetry, .. } => (Some(*seed), None, symmetry.to_string()),
            Soups::Catagolue { root, symmetry } => (None, Some(root.clone()), symmetry.name().into()),
        };
        Census {
            soups: report.soups,
            objects: report.objects(),
            rarest: rarest(&census),
            census,
            longest_lived: report.longest_lived.iter().map(life).collect(),
            unsettled: report.unsettled,
            unsettled_soups: report.unsettled_soups.clone(),
            rule: report.plan.rule.to_string(),
            source: Source { seed, catagolue },
            size: report.plan.side(),
            density: report.plan.density(),
            symmetry,
            limit: report.plan.limit,
            exploded: report.exploded,
            switch_engines,
            switch_engine_ash,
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

fn rarest(census: &[FindRow]) -> Vec<FindRow> {
    census.iter().rev().take(PLACES).cloned().collect()
}
