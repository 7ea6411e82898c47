//! Leaves of 8x8 cells with many states, and the running of a square of four.
//!
//! A generation of bytes costs far more than one of bits, so these leaves are small: more of them repeat, and a square
//! that has not been seen before is cheap to run.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast};

use super::leaf::Leaf;
use super::table::{Record, mix};
use crate::engine::byte_rule::{ByteRule, NextState, restless};
use crate::engine::simd::{InstructionSet, Kernel, VECTOR_BYTES, Vector};
use crate::world::{Generation, Level, Node, Rule, RuleTree, State, set_bits};

const SIDE: usize = 8;

/// The side of a square of four leaves.
const WIDE: usize = 2 * SIDE;

/// Rows from the top.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(in crate::engine) struct ByteLeaf([[State; SIDE]; SIDE]);

impl Leaf for ByteLeaf {
    const LEVEL: Level = SIDE.ilog2();

    type Kernel = (InstructionSet, ByteRule);

    fn kernel(rule: &Rule, instructions: InstructionSet) -> Self::Kernel {
        (instructions, ByteRule::new(rule, Generation::ZERO).expect("Larger than Life never reaches HashLife"))
    }

    fn work_per_node(rule: &Rule) -> u64 {
        if rule.file().is_some() { 300 } else { 170 }
    }

    fn run(
        (instructions, rule): &Self::Kernel,
        leaves: [&ByteLeaf; 4],
        generations: u64,
        _: bool,
        future: &mut ByteLeaf,
    ) {
        let square = Square::of(leaves);
        let generations = generations as usize;
        *future = match rule {
            ByteRule::TwoState(rule) => instructions.run(LeafStep { rule, square, generations }),
            ByteRule::Decay(rule) => instructions.run(LeafStep { rule, square, generations }),
            ByteRule::Marks(rule) => instructions.run(LeafStep { rule, square, generations }),
            ByteRule::Tree(tree) => run_tree(tree, square, instructions.run(Restless(tree, &square)), generations),
        };
    }

    fn centre(leaves: [&ByteLeaf; 4]) -> ByteLeaf {
        Square::of(leaves).centre()
    }

    fn split(node: &Node) -> impl Fn(usize, usize) -> ByteLeaf {
        let states = node.states();
        move |column, row| ByteLeaf(from_fn(|y| states[row * SIDE + y].as_chunks().0[column]))
    }

    fn join<'a>(part: impl Fn(usize, usize) -> &'a ByteLeaf) -> Node {
        let parts: [[&ByteLeaf; 4]; 4] = from_fn(|row| from_fn(|column| part(column, row)));
        Node::of_states(&from_fn(|y| cast(parts[y / SIDE].map(|leaf| leaf.0[y % SIDE]))))
    }
}

impl Record for ByteLeaf {
    type Key = ByteLeaf;

    #[inline(always)]
    fn new(leaf: &ByteLeaf) -> ByteLeaf {
        *leaf
    }

    #[inline(always)]
    fn key(&self) -> ByteLeaf {
        *self
    }

    #[inline(always)]
    fn hash(leaf: &ByteLeaf) -> u64 {
        let [a, b, c, d, e, f, g, h]: [u64; SIDE] = cast(leaf.0);
        mix(mix(mix(a, b), mix(c, d)), mix(mix(e, f), mix(g, h)))
    }

    #[inline(always)]
    fn has_key(&self, other: &ByteLeaf) -> bool {
        let [own, other]: [[u64; SIDE]; 2] = cast([self.0, other.0]);
        own.iter().zip(other).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

/// Four leaves in rows, with room before and after for the loads of vectors at its edges.
#[derive(Clone, Copy)]
struct Square([State; Square::START + WIDE * WIDE + VECTOR_BYTES]);

impl Square {
    const START: usize = WIDE;

    #[inline(always)]
    fn of(leaves: [&ByteLeaf; 4]) -> Square {
        let mut square = Square([0; _]);
        for (half, cells) in square.0[Square::START..].as_chunks_mut().0.iter_mut().take(2 * WIDE).enumerate() {
            let y = half / 2;
            *cells = leaves[y / SIDE * 2 + half % 2].0[y % SIDE];
        }
        square
    }

    /// Where a row starts.
    const fn row(y: usize) -> usize {
        Square::START + y * WIDE
    }

    #[inline(always)]
    fn centre(&self) -> ByteLeaf {
        ByteLeaf(from_fn(|y| from_fn(|x| self.0[Square::row(SIDE / 2 + y) + SIDE / 2 + x])))
    }
}

/// The rows or the columns that the centre depends on with this many generations to go.
fn needed(generations: usize) -> std::ops::Range<usize> {
    SIDE / 2 - generations..SIDE / 2 + SIDE + generations
}

struct LeafStep<'a, R> {
    rule: &'a R,
    square: Square,
    generations: usize,
}

impl<R: NextState> Kernel for LeafStep<'_, R> {
    type Output = ByteLeaf;

    /// A vector is four rows. The cells at a row's ends see the wrong neighbours, but lie in the ring that is spoilt.
    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> ByteLeaf {
        let mut first = self.square;
        let mut second = self.square;
        let mut from = &mut first.0;
        let mut to = &mut second.0;
        for left in (0..self.generations).rev() {
            for start in needed(left).step_by(VECTOR_BYTES / WIDE).map(Square::row) {
                let mut cells = [zero; 9];
                for (place, cell) in cells.iter_mut().enumerate() {
                    *cell = zero.load(&from[start + place / 3 * WIDE + place % 3 - WIDE - 1..]);
                }
                self.rule.next(cells).store(&mut to[start..]);
            }
            std::mem::swap(&mut from, &mut to);
        }
        Square(*from).centre()
    }
}

/// Finds the cells of a square that are in a state that can make a neighbour change, a bit for each.
struct Restless<'a>(&'a RuleTree, &'a Square);

impl Kernel for Restless<'_> {
    type Output = [u16; WIDE];

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> [u16; WIDE] {
        let mut rows = [0; WIDE * WIDE / VECTOR_BYTES];
        for (index, rows) in rows.iter_mut().enumerate() {
            *rows = restless(self.0, zero.load(&self.1.0[Square::START + index * VECTOR_BYTES..])).nonzero_bytes();
        }
        from_fn(|y| (rows[y / 4] >> (y % 4 * WIDE)) as u16)
    }
}

/// A tree goes cell by cell, so it visits only those beside a restless one at first, and then those beside a change.
fn run_tree(tree: &RuleTree, mut square: Square, mut changed: [u16; WIDE], generations: usize) -> ByteLeaf {
    for left in (0..generations).rev() {
        let before = square;
        let stirred = std::mem::take(&mut changed);
        let columns = ((1u32 << needed(left).len()) - 1) << needed(left).start;
        for y in needed(left) {
            let near = u32::from(stirred[y - 1] | stirred[y] | stirred[y + 1]);
            for x in set_bits((near | near << 1 | near >> 1) & columns).map(|x| x as usize) {
                const OFFSETS: [usize; 9] = [0, 1, 2, WIDE, WIDE + 1, WIDE + 2, 2 * WIDE, 2 * WIDE + 1, 2 * WIDE + 2];
                let around = &before.0[Square::row(y - 1) + x - 1..][..2 * WIDE + 3];
                let next = tree.follow(|place| around[OFFSETS[place]]);
                changed[y] |= u16::from(next != around[OFFSETS[4]]) << x;
                square.0[Square::row(y) + x] = next;
            }
        }
    }
    square.centre()
}
