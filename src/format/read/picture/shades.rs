//! Which pixels are ink: the rarer of dark and light, and never transparent ones.

use std::ops::RangeInclusive;

use image::{GrayAlphaImage, LumaA};

/// From here up a pixel is light, or opaque.
const HALF: u8 = 128;

pub(super) struct LiveShade {
    /// The word for such pixels in a note.
    pub(super) name: &'static str,
    shades: RangeInclusive<u8>,
}

impl LiveShade {
    pub(super) fn of(picture: &GrayAlphaImage) -> LiveShade {
        /// Less than this between the darkest and the lightest pixel is noise in one colour.
        const CONTRAST: u8 = 32;
        let opaque = || picture.pixels().filter(|LumaA([_, alpha])| *alpha >= HALF).map(|&LumaA([shade, _])| shade);
        let (darkest, lightest) = opaque().fold((u8::MAX, 0), |(low, high), shade| (low.min(shade), high.max(shade)));
        let all = opaque().count();
        let has_contrast = lightest.saturating_sub(darkest) >= CONTRAST;
        if !has_contrast && all < picture.pixels().len() {
            return LiveShade { name: "opaque", shades: 0..=u8::MAX };
        }
        let is_one_sided = lightest < HALF || darkest >= HALF;
        let first_light = if has_contrast && is_one_sided { darkest.midpoint(lightest) } else { HALF };
        let dark = opaque().filter(|&shade| shade < first_light).count();
        if dark <= all - dark {
            LiveShade { name: "dark", shades: 0..=first_light - 1 }
        } else {
            LiveShade { name: "light", shades: first_light..=u8::MAX }
        }
    }

    pub(super) fn covers(&self, [shade, alpha]: [u8; 2]) -> bool {
        alpha >= HALF && self.shades.contains(&shade)
    }
}
