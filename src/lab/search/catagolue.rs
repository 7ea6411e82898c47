//! Catagolue's soups, which are made from the SHA-256 of a root and a number.

use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::world::Cell;

/// A turn or a mirror, as the image of the cell at x and y.
type Image = fn(i64, i64) -> (i64, i64);

/// How Catagolue makes a soup of 256 random bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CatagolueSymmetry(usize);

/// What becomes of the bits below the diagonal of their square.
#[derive(Clone, Copy)]
enum LowerHalf {
    Kept,
    Dropped,
    /// They and the diagonal are turned into the quarter above.
    Turned(Image),
}

use LowerHalf::{Dropped, Kept, Turned};

const TRANSPOSE: Image = |x, y| (y, x);
// Each of the rest comes twice: about the middle of the first cell, and about its top left corner.
const FLIP_Y: [Image; 2] = [|x, y| (x, -y), |x, y| (x, -1 - y)];
const FLIP_X: [Image; 2] = [|x, y| (-x, y), |x, y| (-1 - x, y)];
const HALF: [Image; 2] = [|x, y| (-x, -y), |x, y| (-1 - x, -1 - y)];
const QUARTER: [Image; 2] = [|x, y| (y, -x), |x, y| (y, -1 - x)];

/// Each name with the width of its rows of bits, and the images that are added in turn.
const SYMMETRIES: [(&str, i64, LowerHalf, &[Image]); 20] = [
    ("C1", 16, Kept, &[]),
    ("C2_1", 16, Kept, &[HALF[0]]),
    ("C2_2", 16, Kept, &[|x, y| (-x, -1 - y)]),
    ("C2_4", 16, Kept, &[HALF[1]]),
    ("C4_1", 16, Kept, &[HALF[0], QUARTER[0]]),
    ("C4_4", 16, Kept, &[HALF[1], QUARTER[1]]),
    ("D2_+1", 16, Kept, &[FLIP_Y[0]]),
    ("D2_+2", 16, Kept, &[FLIP_Y[1]]),
    ("D2_x", 16, Dropped, &[TRANSPOSE]),
    ("D4_+1", 16, Kept, &[FLIP_Y[0], FLIP_X[0]]),
    ("D4_+2", 16, Kept, &[FLIP_Y[0], FLIP_X[1]]),
    ("D4_+4", 16, Kept, &[FLIP_Y[1], FLIP_X[1]]),
    ("D4_x1", 16, Turned(QUARTER[0]), &[TRANSPOSE, HALF[0]]),
    ("D4_x4", 16, Turned(QUARTER[1]), &[TRANSPOSE, HALF[1]]),
    ("D8_1", 16, Dropped, &[TRANSPOSE, HALF[0], QUARTER[0]]),
    ("D8_4", 16, Dropped, &[TRANSPOSE, HALF[1], QUARTER[1]]),
    ("8x32", 32, Kept, &[]),
    ("4x64", 64, Kept, &[]),
    ("2x128", 128, Kept, &[]),
    ("1x256", 256, Kept, &[]),
];

impl CatagolueSymmetry {
    pub(crate) fn name(self) -> &'static str {
        SYMMETRIES[self.0].0
    }

    /// The soup's cells, some of them more than once.
    pub(super) fn cells(self, root: &str, number: u64) -> Vec<Cell> {
        let (_, width, lower_half, images) = SYMMETRIES[self.0];
        let hash = Sha256::digest(format!("{root}{number}"));
        // Catagolue lays out this one symmetry in another way for the roots that start with `l_`.
        let is_transposed = self.name() == "C2_2" && root.starts_with("l_");
        let mut cells = Vec::new();
        for bit in (0..256).filter(|&bit| hash[bit as usize / 8] << (bit % 8) & 0x80 != 0) {
            let (x, y) = if is_transposed { (bit / width, bit % width) } else { (bit % width, bit / width) };
            cells.extend((x >= y || matches!(lower_half, Kept)).then_some((x, y)));
            cells.extend(if let Turned(turn) = lower_half { (x <= y).then(|| turn(x, y)) } else { None });
        }
        for image in images {
            cells.extend(Vec::from_iter(cells.iter().map(|&(x, y)| image(x, y))));
        }
        // A plain soup runs fastest around the origin.
        let middle = if images.is_empty() { Cell::new(width / 2, 128 / width) } else { Cell::default() };
        cells.into_iter().map(|(x, y)| Cell::new(x, y) - middle).collect()
    }
}

impl FromStr for CatagolueSymmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<CatagolueSymmetry, String> {
        let found = SYMMETRIES.iter().position(|(known, ..)| known.eq_ignore_ascii_case(name.trim()));
        found
            .map(CatagolueSymmetry)
            .ok_or_else(|| format!("Catagolue's symmetries are {}", SYMMETRIES.map(|(name, ..)| name).join(", ")))
    }
}
