//! Making patterns from cells, rows of bits and rectangles.

use rustc_hash::FxHashMap;

use super::node::quarter_corner;
use super::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Level, Node, OutOfRange, Pattern, root_corner, root_level, set_bits};
use crate::world::{Cell, Rect, State};

/// Collects live cells in any order. Reading order is fastest.
#[derive(Default)]
pub(crate) struct PatternBuilder {
    /// Each bitmap with its place, counted in leaves.
    leaves: Vec<(Cell, Bitmap)>,
    index: FxHashMap<Cell, usize>,
    last_used: usize,
    /// The long runs. Runs that span the same columns in consecutive rows are joined into one rectangle.
    slabs: Vec<Rect>,
    /// About how many nodes it will take to make and join the slabs: a few for each level of the tree that a slab
    /// spans.
    slab_nodes: usize,
    /// For each bit of a state minus one, the cells that have it set.
    planes: Vec<PatternBuilder>,
}

impl PatternBuilder {
    /// From this length on, a run is cheaper as a tree of shared nodes than as leaves.
    const LONG_RUN: i64 = 4096;

    /// Adds `length` live cells, from `start` to the right.
    pub(crate) fn add_run(&mut self, start: Cell, length: i64) -> Result<(), OutOfRange> {
        if !Rect::UNIVERSE.contains(start) || length > Rect::UNIVERSE.right() - start.x {
            return Err(OutOfRange);
        }
        if length >= PatternBuilder::LONG_RUN {
            match self.slabs.last_mut() {
                Some(slab) if (slab.x, slab.bottom(), slab.width) == (start.x, start.y, length) => slab.height += 1,
                _ => {
                    self.slabs.push(Rect::new(start.x, start.y, length, 1));
                    self.slab_nodes += 10 * length.ilog2() as usize;
                }
            }
            return Ok(());
        }
        for done in (0..length).step_by(LEAF_SIDE as usize) {
            self.add_bits(start + Cell::new(done, 0), low_bits(length - done));
        }
        Ok(())
    }

    /// Adds `length` cells in a state other than 0. No cell may be added in two states.
    pub(crate) fn add_states(&mut self, start: Cell, length: i64, state: State) -> Result<(), OutOfRange> {
        self.add_run(start, length)?;
        for plane in set_bits(u32::from(state) - 1).map(|plane| plane as usize) {
            self.planes.resize_with(self.planes.len().max(plane + 1), PatternBuilder::default);
            self.planes[plane].add_run(start, length)?;
        }
        Ok(())
    }

    /// Adds 32 cells, the one at `start` in the lowest bit. The live ones must lie in [`Rect::UNIVERSE`].
    pub(crate) fn add_bits(&mut self, start: Cell, bits: u32) {
        let leaf = Cell::new(start.x >> LEAF_LEVEL, start.y >> LEAF_LEVEL);
        let row = (start.y & (LEAF_SIDE - 1)) as usize;
        let spread = u64::from(bits) << (start.x & (LEAF_SIDE - 1));
        for (step, part) in [(0, spread as u32), (1, (spread >> LEAF_SIDE) as u32)] {
            if part != 0 {
                self.bitmap(leaf + Cell::new(step, 0))[row] |= part;
            }
        }
    }

    /// About how many bytes the builder and its pattern will need together, if the cells lie close to each other.
    pub(crate) fn memory(&self) -> usize {
        let planes: usize = self.planes.iter().map(PatternBuilder::memory).sum();
        self.leaves.len() * 3 * size_of::<(Cell, Bitmap)>() + self.slab_nodes * Node::TYPICAL_MEMORY + planes
    }

    /// [`PatternBuilder::memory`] with the branches counted, of which far-flung cells need dozens each.
    pub(crate) fn memory_to_finish(&self) -> usize {
        let mut places: Vec<(u64, u64)> =
            self.leaves.iter().map(|(place, _)| (place.x as u64, place.y as u64)).collect();
        // With the leaves sorted in the tree's order, each needs one new branch for each level below the branch that it
        // shares with the leaf before.
        places.sort_unstable_by(|a, b| {
            if (a.0 ^ b.0).leading_zeros() < (a.1 ^ b.1).leading_zeros() { a.0.cmp(&b.0) } else { a.1.cmp(&b.1) }
        });
        let branches = places.array_windows().map(|[a, b]| ((a.0 ^ b.0) | (a.1 ^ b.1)).ilog2() as usize);
        self.memory() + branches.sum::<usize>() * Node::TYPICAL_MEMORY
    }

    pub(crate) fn finish(self) -> Pattern {
        let live = Pattern::from_leaves(self.leaves).union(&union_of(&self.slabs));
        self.planes
            .into_iter()
            .zip(1..)
            .fold(live, |pattern, (plane, index)| pattern.with_layer(index, &plane.finish()))
    }

    fn bitmap(&mut self, leaf: Cell) -> &mut Bitmap {
        // The last leaf and the one after it are tried before the index, because in reading order a row meets the
        // leaves in the order that the row above did.
        let holds_leaf = |&guess: &usize| self.leaves.get(guess).is_some_and(|(place, _)| *place == leaf);
        self.last_used = [self.last_used, self.last_used + 1].into_iter().find(holds_leaf).unwrap_or_else(|| {
            *self.index.entry(leaf).or_insert_with(|| {
                self.leaves.push((leaf, Bitmap::default()));
                self.leaves.len() - 1
            })
        });
        &mut self.leaves[self.last_used].1
    }
}

/// Joins halves, because adding the areas one by one could walk the whole result each time.
fn union_of(areas: &[Rect]) -> Pattern {
    match areas {
        [] => Pattern::default(),
        [area] => Pattern::filled(*area),
        _ => {
            let (first, second) = areas.split_at(areas.len() / 2);
            union_of(first).union(&union_of(second))
        }
    }
}

impl Node {
    /// The bytes that a leaf or a branch takes, near enough for a budget.
    pub(crate) const TYPICAL_MEMORY: usize = 192;
}

impl Pattern {
    /// The pattern of bitmaps at distinct places, which are counted in leaves and lie in [`Rect::UNIVERSE`].
    pub(crate) fn from_leaves(leaves: impl IntoIterator<Item = (Cell, Bitmap)>) -> Pattern {
        let nodes = leaves.into_iter().map(|(place, rows)| (place, Node::leaf(rows)));
        let mut nodes: Vec<(Cell, Node)> = nodes.filter(|(_, node)| !node.is_empty()).collect();
        let around_origin = Rect::centred(2, 2);
        while !nodes.iter().all(|(place, _)| around_origin.contains(*place)) {
            nodes = parents(nodes);
        }
        let mut quarters: [Node; 4] = Default::default();
        for (place, node) in nodes {
            quarters[quarter_of(place - around_origin.corner())] = node;
        }
        Pattern::from_root(Node::branch(quarters))
    }

    /// Every cell of the area, as far as it lies in [`Rect::UNIVERSE`].
    pub(crate) fn filled(area: Rect) -> Pattern {
        let Some(area) = area.intersection(Rect::UNIVERSE) else { return Pattern::default() };
        let level = root_level(area);
        Pattern::from_root(fill(level, area.moved(-root_corner(level)), &mut FxHashMap::default()))
    }
}

fn parents(nodes: Vec<(Cell, Node)>) -> Vec<(Cell, Node)> {
    let mut families: FxHashMap<Cell, [Node; 4]> = FxHashMap::default();
    for (place, node) in nodes {
        families.entry(Cell::new(place.x >> 1, place.y >> 1)).or_default()[quarter_of(place)] = node;
    }
    families.into_iter().map(|(place, children)| (place, Node::branch(children))).collect()
}

fn quarter_of(place: Cell) -> usize {
    ((place.x & 1) + 2 * (place.y & 1)) as usize
}

/// The node of this level in which `area`, measured from its top left, is alive.
fn fill(level: Level, area: Rect, made: &mut FxHashMap<(Level, Rect), Node>) -> Node {
    let Some(area) = area.intersection(Rect::square(Cell::default(), 1 << level)) else { return Node::Empty };
    if let Some(node) = made.get(&(level, area)) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        let mut rows = Bitmap::default();
        rows[area.y as usize..area.bottom() as usize].fill(low_bits(area.width) << area.x);
        Node::leaf(rows)
    } else {
        Node::branch(std::array::from_fn(|quarter| fill(level - 1, area.moved(-quarter_corner(level, quarter)), made)))
    };
    made.insert((level, area), node.clone());
    node
}

/// A word with `count` low bits set, from 1 to at most 32.
fn low_bits(count: i64) -> u32 {
    u32::MAX >> (LEAF_SIDE - count.min(LEAF_SIDE))
}
