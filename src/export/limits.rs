//! How large a picture and its cells may be.

use super::ExportError;
use crate::paint::Size;

/// The side in pixels of the largest cell that a picture chooses by itself.
pub(super) const LARGEST_CELL: i32 = 64;

const MAX_SIDE: i128 = 16384;
const MAX_PIXELS: i128 = 64_000_000;

pub(super) fn check_size(width: i128, height: i128) -> Result<Size, ExportError> {
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(ExportError::TooLarge(width, height));
    }
    Ok(Size::new(width as i32, height as i32))
}
