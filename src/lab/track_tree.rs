//! A bounding volume hierarchy of tracks, so that a ship need not be compared with every other object.

use super::motion::Track;
use crate::world::Rect;

/// Comparing this many tracks one by one costs less than sorting them.
const LEAF_SIZE: usize = 16;

/// A track, and its place in the list that the tree was made of.
type Entry = (Track, usize);

/// There is one root for each velocity, since only tracks of the same velocity stay within one moving rectangle.
pub(super) struct TrackTree {
    entries: Vec<Entry>,
    roots: Vec<Node>,
}

struct Node {
    /// Holds all the node's tracks.
    hull: Track,
    /// How many entries those are. They lie side by side.
    len: usize,
    halves: Option<Box<[Node; 2]>>,
}

impl TrackTree {
    pub(super) fn new(tracks: impl Iterator<Item = Track>) -> TrackTree {
        let mut entries: Vec<Entry> = tracks.zip(0..).collect();
        entries.sort_unstable_by(|a, b| a.0.cycle.heading_from(b.0.cycle).cmp(&[0, 0]));
        let roots = entries.chunk_by_mut(|a, b| a.0.cycle.has_velocity_of(b.0.cycle)).map(Node::new).collect();
        TrackTree { entries, roots }
    }

    /// The places of the tracks that pass the test. Any track that holds one that passes must pass too.
    pub(super) fn select(&self, mut test: impl FnMut(Track) -> bool) -> Vec<usize> {
        let mut selected = Vec::new();
        select_among(&self.roots, &self.entries, &mut test, &mut selected);
        selected
    }
}

fn select_among(
    nodes: &[Node],
    mut entries: &[Entry],
    test: &mut impl FnMut(Track) -> bool,
    selected: &mut Vec<usize>,
) {
    for node in nodes {
        let (own, others) = entries.split_at(node.len);
        entries = others;
        match &node.halves {
            _ if !test(node.hull) => {}
            Some(halves) => select_among(&**halves, own, test, selected),
            None => selected.extend(own.iter().filter(|entry| test(entry.0)).map(|entry| entry.1)),
        }
    }
}

impl Node {
    /// Reorders the entries, which have one velocity, so that each half of their longer side lies together.
    fn new(entries: &mut [Entry]) -> Node {
        let first = entries[0].0;
        let len = entries.len();
        let area = entries.iter().map(|entry| entry.0.area).fold(first.area, Rect::union);
        let along = |entry: &Entry| if area.width > area.height { entry.0.area.x } else { entry.0.area.y };
        let halves = (len > LEAF_SIZE).then(|| {
            entries.select_nth_unstable_by_key(len / 2, along);
            let (low, high) = entries.split_at_mut(len / 2);
            Box::new([low, high].map(Node::new))
        });
        Node { hull: Track { area, ..first }, len, halves }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lab::motion::Cycle;
    use crate::world::{Cell, oracle};

    fn track(corner: Cell, displacement: Cell, period: u64) -> Track {
        Track { area: Rect::square(corner, 4), cycle: Cycle { period, displacement } }
    }

    proptest! {
        #![proptest_config(oracle::seeded(10))]

        #[test]
        fn the_tree_finds_what_comparing_all_pairs_does(
            flights in prop::collection::vec((-300..300i64, -300..300i64, -1..=1i64, 0..=1i64, 1..3i64), 0..300),
            age in -200..0i64,
        ) {
            let of = |&(x, y, dx, dy, n): &_| track(Cell::new(x, y), Cell::new(dx * n, dy * n), 4 * n as u64);
            let tracks: Vec<Track> = flights.iter().map(of).collect();
            let tree = TrackTree::new(tracks.iter().copied());
            for ship in &tracks {
                let meets = |other: Track| !ship.at(age).misses(other.at(age));
                let mut selected = tree.select(meets);
                selected.sort_unstable();
                prop_assert_eq!(selected, (0..tracks.len()).filter(|&index| meets(tracks[index])).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn sixteen_times_the_fleet_takes_under_twice_the_comparisons_for_each_ship() {
        let comparisons_per_ship = |side: i64| {
            let places = || Rect::new(1, 1, side, side).cells().map(|cell| Cell::new(12 * cell.x, 12 * cell.y));
            let ships = || places().map(|place| track(place, Cell::new(1, 1), 4));
            let tree = TrackTree::new(ships().chain(places().map(|place| track(-place, Cell::default(), 1))));
            let mut comparisons = 0;
            for ship in ships() {
                let met = tree.select(|other| {
                    comparisons += 1;
                    !ship.misses(other)
                });
                assert_eq!(met.len(), 1);
            }
            comparisons / (side * side)
        };
        assert!(comparisons_per_ship(100) < 2 * comparisons_per_ship(25));
    }
}
