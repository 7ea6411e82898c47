//! Alan Hensel's letters, which name the shapes that a number of neighbours can take.

use std::fmt;

use super::TwoState;

/// One neighbourhood of each shape for 1 to 4 neighbours, a row to each group of bits, in alphabetical order.
/// The shapes for 5 to 7 neighbours are the negatives of those for 3 to 1.
#[rustfmt::skip]
const SHAPES: [&[(char, u16)]; 5] = [
    &[],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b010_000_010), ('k', 0b100_001_000),
      ('n', 0b100_000_001)],
    &[('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000), ('j', 0b011_100_000),
      ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100), ('r', 0b100_101_000), ('y', 0b100_001_100)],
    &[('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000), ('j', 0b010_101_100),
      ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100), ('r', 0b110_101_000), ('t', 0b100_101_100),
      ('w', 0b011_100_100), ('y', 0b101_001_100), ('z', 0b001_101_100)],
];

/// The letters that may follow this number of neighbours, each with a neighbourhood of its shape.
pub(super) fn shapes(count: u32) -> impl Iterator<Item = (char, u16)> {
    let (count, negative) = if count > 4 { (8 - count, TwoState::ALL_ALIVE ^ TwoState::CENTRE) } else { (count, 0) };
    SHAPES[count as usize].iter().map(move |&(letter, shape)| (letter, shape ^ negative))
}

/// The letter of the shape that the neighbours form. None and all eight have no letter.
pub(super) fn letter(neighbours: u16) -> Option<char> {
    let images = images(neighbours);
    shapes(neighbours.count_ones()).find(|(_, shape)| images.contains(shape)).map(|(letter, _)| letter)
}

/// The neighbourhood in all eight orientations.
fn images(neighbourhood: u16) -> [u16; 8] {
    let flip = |n: u16| (n & 0b111) << 6 | n & 0b111_000 | n >> 6;
    let mut image = neighbourhood;
    std::array::from_fn(|turn| {
        image = if turn % 2 == 0 { flip(image) } else { transpose(image) };
        image
    })
}

/// Something that an isotropic rule allows or forbids: a birth or a survival among neighbours of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transition {
    /// One of the orientations, with the cell itself for a survival.
    pub(crate) neighbourhood: u16,
}

impl Transition {
    /// The births or the survivals with this many neighbours, in the order of their letters.
    pub(crate) fn with_count(count: u32, is_survival: bool) -> Vec<Transition> {
        let neighbours = match count {
            0 => vec![0],
            8 => vec![TwoState::ALL_ALIVE ^ TwoState::CENTRE],
            _ => shapes(count).map(|(_, shape)| shape).collect(),
        };
        let centre = if is_survival { TwoState::CENTRE } else { 0 };
        neighbours.into_iter().map(|shape| Transition { neighbourhood: shape | centre }).collect()
    }
}

/// Like `B2a`.
impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbours = self.neighbourhood & !TwoState::CENTRE;
        let kind = if neighbours == self.neighbourhood { 'B' } else { 'S' };
        write!(f, "{kind}{}{}", neighbours.count_ones(), String::from_iter(letter(neighbours)))
    }
}

fn transpose(neighbourhood: u16) -> u16 {
    let swap = |lower: u16, distance: u16| (neighbourhood & lower) << distance | neighbourhood >> distance & lower;
    neighbourhood & 0b100_010_001 | swap(0b000_100_010, 2) | swap(0b000_000_100, 4)
}

impl TwoState {
    /// The rule for cells whose axes are swapped.
    pub(crate) fn transposed(&self) -> TwoState {
        TwoState::from_fn(|n| self.next(transpose(n)))
    }

    /// The table with this transition allowed if it was forbidden, and forbidden if it was allowed.
    pub(crate) fn toggled(&self, transition: Transition) -> TwoState {
        let images = images(transition.neighbourhood);
        TwoState::from_fn(|n| self.next(n) != images.contains(&n))
    }

    /// The isotropic rules with the fewest and the most births and survivals that treat these neighbourhoods as this one does.
    pub(crate) fn range_for(&self, seen: &[bool; 512]) -> [TwoState; 2] {
        let is_seen = |n: u16| n == 0 || images(n).iter().any(|&image| seen[usize::from(image)]);
        let seen = TwoState::from_fn(is_seen);
        [false, true].map(|otherwise| TwoState::from_fn(|n| if seen.next(n) { self.next(n) } else { otherwise }))
    }

    /// Whether a turned or mirrored pattern always has the same future, turned or mirrored.
    pub(crate) fn is_isotropic(&self) -> bool {
        (0..=TwoState::ALL_ALIVE).all(|n| images(n).iter().all(|&image| self.next(image) == self.next(n)))
    }
}
