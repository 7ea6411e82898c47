//! How many pixels of a picture make one cell.

use std::num::NonZeroU32;
use std::str::FromStr;

/// How wide to take the cells of a picture that carries no pattern file. Other formats ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// As wide as they look.
    #[default]
    Auto,
    Each(NonZeroU32),
}

impl Pixels {
    /// A pixel to a cell.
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

/// How a picture with several pixels to a cell was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSize {
    /// The width of a cell, to the nearest pixel and with any grid line.
    pub(crate) used: u32,
    /// Whether the reader found that width, as opposed to being told it.
    pub(crate) is_measured: bool,
}
