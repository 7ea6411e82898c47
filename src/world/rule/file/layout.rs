//! The neighbourhoods and symmetries that a table can name.

/// Some of the nine cells of a neighbourhood, in the order that a table or a tree asks for them. Each is given by its
/// number in reading order.
pub(super) type CellOrder = &'static [usize];

pub(super) const NW: usize = 0;
pub(super) const N: usize = 1;
pub(super) const NE: usize = 2;
pub(super) const W: usize = 3;
pub(super) const C: usize = 4;
pub(super) const E: usize = 5;
pub(super) const SW: usize = 6;
pub(super) const S: usize = 7;
pub(super) const SE: usize = 8;

pub(super) const HEXAGONAL: CellOrder = &[C, N, E, SE, S, W, NW];

/// The cells that a line of a table lists: the centre, and then the ring around it.
pub(super) fn places(neighbourhood: &str) -> Result<CellOrder, String> {
    Ok(match neighbourhood.to_ascii_lowercase().as_str() {
        "vonneumann" => &[C, N, E, S, W],
        "moore" => &[C, N, NE, E, SE, S, SW, W, NW],
        "hexagonal" => HEXAGONAL,
        "onedimensional" => &[C, W, E],
        _ => return Err("the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional".into()),
    })
}

/// The orders in which the ring of a line may lie.
pub(super) enum TableSymmetry {
    /// Each order, as the item of the ring that lies at each place.
    Orders(Vec<Vec<usize>>),
    AnyOrder,
}

impl TableSymmetry {
    pub(super) fn parse(name: &str, places: CellOrder) -> Result<TableSymmetry, String> {
        let ring = places.len() - 1;
        let (turns, mirrors) = match (name.to_ascii_lowercase().as_str(), ring) {
            ("permute", _) => return Ok(TableSymmetry::AnyOrder),
            ("none", _) => (1, false),
            ("reflect_horizontal", 4 | 8) => (1, true),
            ("reflect", 2) | ("rotate2", 6) => (2, false),
            ("rotate3", 6) => (3, false),
            ("rotate4", 4 | 8) => (4, false),
            ("rotate4reflect", 4 | 8) => (4, true),
            ("rotate6", 6) | ("rotate8", 8) => (ring, false),
            ("rotate6reflect", 6) | ("rotate8reflect", 8) => (ring, true),
            _ => return Err(format!("this neighborhood has no symmetry \"{name:.30}\"")),
        };
        let order = |turn: usize, mirrored: bool| {
            (0..ring).map(|place| (turn * ring / turns + if mirrored { ring - place } else { place }) % ring).collect()
        };
        Ok(TableSymmetry::Orders((0..turns).flat_map(|turn| [order(turn, false), order(turn, mirrors)]).collect()))
    }
}
