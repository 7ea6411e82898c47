//! What soups have left, added up. A search adds one soup at a time, and a merge adds whole searches.
//!
//! The names of the fields are the keys of users' JSON files, in which those with a default may be missing.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::lab::objects::{CensusRow, ObjectRow, ObjectType};
use crate::world::Pattern;

/// The length of the lists of rarest objects and longest-lived soups.
pub(super) const LIST_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) soups: u64,
    pub(crate) census: FoundObjects,
    /// The soups that took longest to settle, longest first.
    pub(crate) longest_lived: Vec<LongLived>,
    /// How many soups did not settle.
    pub(crate) unsettled: u64,
    /// The numbers of the first few soups that did not settle. A merge keeps those of its first search.
    pub(crate) unsettled_soups: Vec<u64>,
    /// How many of the unsettled soups exploded.
    #[serde(default)]
    pub(crate) exploded: u64,
    /// The switch engines that unsettled soups made.
    #[serde(default)]
    pub(crate) switch_engines: FoundObjects,
    /// What else those soups left.
    #[serde(default)]
    pub(crate) switch_engine_ash: FoundObjects,
}

/// Which soups a number counts among. In a row of a single search both are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SoupSource {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) catagolue: Option<String>,
}

/// A kind of object that the soups made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FoundObject {
    #[serde(flatten)]
    pub(crate) row: ObjectRow,
    #[serde(rename = "soup")]
    pub(crate) first_soup: u64,
    #[serde(flatten)]
    pub(crate) source: SoupSource,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LongLived {
    pub(crate) soup: u64,
    /// The generation at which the soup settles.
    pub(crate) lifespan: u64,
    /// The population of that generation.
    pub(crate) population: u64,
    #[serde(flatten)]
    pub(crate) source: SoupSource,
}

impl Totals {
    /// How many objects were found, of all kinds.
    pub(crate) fn objects(&self) -> u64 {
        self.census.0.values().fold(0, |sum, find| sum.saturating_add(find.row.count))
    }

    /// Rarest first, and among equally rare objects the largest.
    pub(crate) fn rarest(&self) -> Vec<&FoundObject> {
        self.census.ranked().into_iter().rev().take(LIST_LENGTH).collect()
    }

    /// Names the search in every row, so that the rows can stand beside those of another.
    pub(crate) fn set_source(&mut self, source: &SoupSource) {
        for finds in [&mut self.census, &mut self.switch_engines, &mut self.switch_engine_ash] {
            for find in finds.0.values_mut() {
                find.source = source.clone();
            }
        }
        for life in &mut self.longest_lived {
            life.source = source.clone();
        }
    }

    /// Adds the totals of later soups.
    pub(crate) fn add(&mut self, later: Totals) {
        self.soups = self.soups.saturating_add(later.soups);
        self.unsettled = self.unsettled.saturating_add(later.unsettled);
        self.exploded = self.exploded.saturating_add(later.exploded);
        self.census.extend(later.census.0.into_values());
        self.switch_engines.extend(later.switch_engines.0.into_values());
        self.switch_engine_ash.extend(later.switch_engine_ash.0.into_values());
        for life in later.longest_lived {
            self.add_life(life);
        }
    }

    pub(super) fn add_life(&mut self, life: LongLived) {
        self.longest_lived.push(life);
        self.longest_lived.sort_by_key(|life| Reverse(life.lifespan));
        self.longest_lived.truncate(LIST_LENGTH);
    }
}

/// Each kind of object by its code, or by its description if it has none. In JSON it is a list, commonest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<FoundObject>", into = "Vec<FoundObject>")]
pub(crate) struct FoundObjects(FxHashMap<String, FoundObject>);

impl FoundObjects {
    pub(crate) fn kinds(&self) -> usize {
        self.0.len()
    }

    /// Commonest first, and then the smaller.
    pub(crate) fn ranked(&self) -> Vec<&FoundObject> {
        let mut finds = Vec::from_iter(&self.0);
        finds.sort_by_key(|&(key, FoundObject { row, .. })| {
            let size = row.apgcode.as_ref().map_or(key.len() as u128, |_| row.picture.population());
            (Reverse(row.count), size, key)
        });
        finds.into_iter().map(|(_, find)| find).collect()
    }

    pub(super) fn add_objects(&mut self, objects: &[Arc<ObjectType>], soup: u64) {
        for object in objects {
            let key = object.apgcode.as_ref().or(object.rle.as_ref()).unwrap_or(&object.description);
            self.add(key, 1, || FoundObject {
                row: ObjectRow::new(&CensusRow::new(object, 1, Vec::new())),
                first_soup: soup,
                source: SoupSource::default(),
            });
        }
    }

    fn extend(&mut self, finds: impl Iterator<Item = FoundObject>) {
        for find in finds {
            self.add(find.row.code().unwrap_or(&find.row.description), find.row.count, || find.clone());
        }
    }

    /// A kind keeps the soup in which it was first found.
    fn add(&mut self, key: &str, count: u64, first_find: impl FnOnce() -> FoundObject) {
        match self.0.get_mut(key) {
            Some(known) => known.row.count = known.row.count.saturating_add(count),
            None => _ = self.0.insert(key.into(), first_find()),
        }
    }
}

impl From<Vec<FoundObject>> for FoundObjects {
    /// A file has no pictures, so those that rank the finds are made from the apgcodes.
    fn from(mut list: Vec<FoundObject>) -> FoundObjects {
        for FoundObject { row, .. } in &mut list {
            row.picture = row.apgcode.as_ref().and_then(|code| code.parse::<Pattern>().ok()).unwrap_or_default();
        }
        let mut finds = FoundObjects::default();
        finds.extend(list.into_iter());
        finds
    }
}

impl From<FoundObjects> for Vec<FoundObject> {
    fn from(finds: FoundObjects) -> Vec<FoundObject> {
        finds.ranked().into_iter().cloned().collect()
    }
}
