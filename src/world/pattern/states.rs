//! Reading and changing the states of a pattern's cells.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Node, OutOfRange, Pattern, PatternBuilder};
use crate::world::{Cell, Rect, State};

const SIDE: usize = LEAF_SIDE as usize;

/// The states of a leaf's cells, in rows from the top.
pub(crate) type StateSquare = [[State; SIDE]; SIDE];

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

impl Pattern {
    /// The pattern with these cells in these states. A cell that is listed twice takes its last state.
    pub fn from_states(cells: impl IntoIterator<Item = (Cell, State)>) -> Result<Pattern, OutOfRange> {
        let mut builder = PatternBuilder::default();
        for (cell, state) in FxHashMap::from_iter(cells).into_iter().filter(|&(_, state)| state != 0) {
            builder.add_states(cell, 1, state)?;
        }
        Ok(builder.finish())
    }

    /// The state of this cell: 0 if it is dead, and 1 if it is alive in a rule with two states.
    pub fn state(&self, cell: Cell) -> State {
        let is_near = self.bounds().is_some_and(|bounds| bounds.contains(cell));
        if is_near { self.root.state(cell - self.corner()) } else { 0 }
    }

    /// Whether any cell is in a state above 1.
    pub(crate) fn has_states(&self) -> bool {
        self.root.layers() > 1
    }

    /// The number of cells in each state that occurs, from state 1 up.
    pub fn state_counts(&self) -> Vec<(State, u128)> {
        let counts = count_states(&self.root, &mut FxHashMap::default());
        (1..=State::MAX).zip(counts.iter().copied()).filter(|&(_, count)| count > 0).collect()
    }

    pub(crate) fn highest_state(&self) -> State {
        self.state_counts().last().map_or(0, |&(state, _)| state)
    }

    /// The pattern with each live cell in a new state. Those that get state 0 are gone.
    pub(crate) fn mapped(&self, new_state: impl Fn(State) -> State) -> Pattern {
        let table = std::array::from_fn(|state| if state == 0 { 0 } else { new_state(state as State) });
        Pattern::from_root(map_states(&self.root, &table, &mut FxHashMap::default()))
    }

    /// The same cells, all in one state.
    pub(crate) fn painted(&self, state: State) -> Pattern {
        self.mapped(|_| state)
    }

    /// The leaves whose live cells may reach into the area, each with its top left cell.
    pub(crate) fn leaf_nodes(&self, area: Rect) -> impl Iterator<Item = (Cell, &Node)> {
        self.nodes(area, LEAF_LEVEL)
    }
}

impl Node {
    pub(crate) fn of_states(states: &StateSquare) -> Node {
        let mut layers = [Bitmap::default(); 9];
        let highest = states.as_flattened().iter().fold(0, |highest, &state| highest.max(state));
        let planes = (State::BITS - highest.saturating_sub(1).leading_zeros()) as usize;
        for (y, row) in states.iter().enumerate() {
            layers[0][y] = bit_row(&row.map(|state| state.min(1)), 0);
            let lowered = row.map(|state| state.saturating_sub(1));
            for plane in 0..planes {
                layers[plane + 1][y] = bit_row(&lowered, plane);
            }
        }
        Node::layered(planes + 1, |index| layers[index])
    }

    /// Whether two leaves hold the same states.
    pub(crate) fn is_same_leaf(&self, other: &Node) -> bool {
        self.layers() == other.layers() && (0..self.layers()).all(|index| self.layer(index) == other.layer(index))
    }

    /// A leaf's states; all 0 for any other node.
    pub(crate) fn states(&self) -> StateSquare {
        let mut states = [[0; SIDE]; SIDE];
        for (y, row) in states.iter_mut().enumerate().filter(|&(y, _)| self.rows()[y] != 0) {
            for (part, cells) in row.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let bytes = |layer: usize| spread(self.layer(layer)[y].to_le_bytes()[part]);
                *cells =
                    (1..self.layers()).fold(bytes(0), |sum, layer| sum + (bytes(layer) << (layer - 1))).to_le_bytes();
            }
        }
        states
    }
}

/// Eight bits, each as the lowest bit of a byte.
fn spread(bits: u8) -> u64 {
    let own_bit_in_each_byte = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    (own_bit_in_each_byte + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// One bit of each of 32 bytes. The multiplication moves eight of them into the highest byte.
fn bit_row(bytes: &[u8; SIDE], bit: usize) -> u32 {
    let gather =
        |eight: [u8; 8]| (u64::from_le_bytes(eight) >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    u32::from_le_bytes(std::array::from_fn(|part| gather(bytes.as_chunks().0[part]) as u8))
}

/// The number of cells in each state from 1 up.
fn count_states(node: &Node, counted: &mut FxHashMap<usize, Rc<[u128]>>) -> Rc<[u128]> {
    if node.layers() == 1 {
        return Rc::new([node.population()]);
    }
    if let Some(counts) = counted.get(&node.id()) {
        return counts.clone();
    }
    let mut counts = vec![0; 1 << (node.layers() - 1)];
    if node.level() == LEAF_LEVEL {
        let states = node.states();
        for &state in states.as_flattened().iter().filter(|&&state| state > 0) {
            counts[usize::from(state - 1)] += 1;
        }
    }
    for child in node.children() {
        for (sum, count) in counts.iter_mut().zip(&*count_states(child, counted)) {
            *sum += count;
        }
    }
    counted.entry(node.id()).or_insert(counts.into()).clone()
}

fn map_states(node: &Node, table: &[State; 256], made: &mut FxHashMap<usize, Node>) -> Node {
    if node.is_empty() || node.layers() == 1 && table[1] == 1 {
        return node.clone();
    }
    if let Some(mapped) = made.get(&node.id()) {
        return mapped.clone();
    }
    let mapped = match node.level() {
        LEAF_LEVEL => Node::of_states(&node.states().map(|row| row.map(|state| table[usize::from(state)]))),
        _ => Node::branch(node.children().each_ref().map(|child| map_states(child, table, made))),
    };
    made.insert(node.id(), mapped.clone());
    mapped
}
