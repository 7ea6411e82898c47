//! A row of a census as it is written to JSON and read back.

use serde::{Deserialize, Serialize};

use super::CensusRow;
use crate::world::Pattern;

/// A kind of object, with how many there are. The names of the fields are the keys of users' files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ObjectRow {
    pub(crate) apgcode: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
    /// In lower case.
    name: Option<String>,
    pub(crate) count: u64,
    pub(crate) description: String,
    #[serde(skip)]
    name_with_capitals: Option<&'static str>,
    #[serde(skip)]
    pub(crate) picture: Pattern,
}

impl ObjectRow {
    pub(crate) fn new(row: &CensusRow) -> ObjectRow {
        let CensusRow { apgcode, rle, name, description, count, picture, .. } = row;
        ObjectRow {
            apgcode: apgcode.clone(),
            rle: rle.clone(),
            name: name.map(str::to_lowercase),
            count: *count,
            description: description.clone(),
            name_with_capitals: *name,
            picture: picture.clone(),
        }
    }

    /// The apgcode, or else the RLE.
    pub(crate) fn code(&self) -> Option<&str> {
        self.apgcode.as_deref().or(self.rle.as_deref())
    }

    /// The name, or else the description.
    pub(crate) fn title(&self) -> &str {
        self.name_with_capitals.or(self.name.as_deref()).unwrap_or(&self.description)
    }
}
