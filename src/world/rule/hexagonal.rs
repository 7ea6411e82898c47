//! The letters that name the shapes of two, three or four neighbours among six: ortho, meta and para, as in a benzene ring.

/// The bit of each neighbour around the ring: north, east, south-east, south, west and north-west.
const RING: [u16; 6] = [1 << 7, 1 << 3, 1 << 0, 1 << 1, 1 << 5, 1 << 8];

/// The letter of the shape that the neighbours form. Other numbers of them have only one shape, and no letter.
pub(super) fn letter(neighbours: u16) -> Option<char> {
    let count = neighbours.count_ones();
    // Four neighbours are named by the two that are missing.
    let named = Vec::from_iter((0..RING.len()).filter(|&place| (neighbours & RING[place] == 0) == (count == 4)));
    let mut gaps = match named[..] {
        [a, b] => vec![b - a, 6 + a - b],
        [a, b, c] => vec![b - a, c - b, 6 + a - c],
        _ => return None,
    };
    gaps.sort_unstable();
    Some(match gaps[..] {
        [1, 5] | [1, 1, 4] => 'o',
        [2, 4] | [1, 2, 3] => 'm',
        _ => 'p',
    })
}
