//! How many pixels of a picture make one cell.

use std::num::NonZeroU32;
use std::str::FromStr;

/// How wide to take the cells of a picture that carries no pattern file. Other formats ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// A pixel to a cell, with a note that names `--pixels` if the cells look wider.
    #[default]
    One,
    /// As wide as they look.
    Auto,
    Each(NonZeroU32),
}

impl Pixels {
    /// A pixel to a cell, by choice and so without a note.
    pub(crate) const EACH_ONE: Pixels = Pixels::Each(NonZeroU32::MIN);
}

impl FromStr for Pixels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Pixels, Self::Err> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Pixels::Auto);
        }
        text.parse().map(Pixels::Each).map_err(|_| "type the width of a cell in pixels, like 8, or auto")
    }
}

/// The width of a picture's cells, to the nearest pixel and with any grid line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSize {
    /// What [`Pixels::Auto`] takes. It is at least 2.
    pub(crate) likely: u32,
    /// What this reading took.
    pub(crate) used: u32,
}
