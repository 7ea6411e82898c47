//! Where a display keeps red, green and blue in the 32 bits of a pixel.

#[derive(Clone, Copy)]
pub(super) struct PixelLayout {
    /// The bits of red, of green and of blue.
    pub(super) masks: [u32; 3],
}

impl Default for PixelLayout {
    fn default() -> PixelLayout {
        PixelLayout { masks: [0xff0000, 0x00ff00, 0x0000ff] }
    }
}

impl PixelLayout {
    pub(super) fn pack(self, rgb: [u8; 3]) -> u32 {
        let mut pixel = 0;
        for (part, mask) in rgb.into_iter().zip(self.masks) {
            let shift = mask.trailing_zeros();
            let brightest = u64::from(mask) >> shift;
            let level = brightest * u64::from(part) / u64::from(u8::MAX);
            pixel |= (level << shift) as u32;
        }
        pixel
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_fills_the_bits_that_the_display_has_for_it() {
        let colour = [0xff, 0xaa, 0x55];
        assert_eq!(PixelLayout::default().pack(colour), 0xffaa55);
        assert_eq!(PixelLayout { masks: [0xff, 0xff00, 0xff0000] }.pack(colour), 0x55aaff);
        assert_eq!(PixelLayout { masks: [0x3ff << 20, 0x3ff << 10, 0x3ff] }.pack(colour), 1023 << 20 | 682 << 10 | 341);
    }
}
