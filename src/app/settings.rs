use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::paint::Theme;

/// What is remembered from one start to the next. The names are those of users' settings files,
/// in which a missing one means its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) grid: bool,
    pub(crate) scale: i32,
    /// Where a file was last opened or saved.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) beep: bool,
    pub(crate) any_key_stops: bool,
    pub(crate) pattern_in_pictures: bool,
}

impl Settings {
    pub(crate) const SCALES: RangeInclusive<i32> = 1..=8;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: Theme::Ega,
            grid: true,
            scale: 2,
            folder: None,
            beep: true,
            any_key_stops: false,
            pattern_in_pictures: true,
        }
    }
}
