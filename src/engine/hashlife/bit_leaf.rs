//! Leaves of 32x32 cells with two states, and the running of a square of four.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use super::leaf::Leaf;
use super::table::{Record, mix};
use crate::engine::bit_rule::BitRule;
use crate::engine::by_parity::ByParity;
use crate::engine::simd::{InstructionSet, Kernel, LANES, Vector};
use crate::engine::square::{Square, StepBits};
use crate::world::{Generation, LEAF_LEVEL, Level, Node, Rule};

const LOW_HALF: u64 = u32::MAX as u64;

/// The rows in the order that a [`Square`] wants: `[pair][lane]` holds row `2 * pair + 8 * lane`
/// in its low half, and the next row in its high half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(in crate::engine) struct BitLeaf([[u64; 4]; 4]);

impl Leaf for BitLeaf {
    const LEVEL: Level = LEAF_LEVEL;

    type Kernel = BitKernel;

    fn kernel(rule: &Rule, instructions: InstructionSet) -> BitKernel {
        let mut phases = ByParity::new(BitRule::new);
        phases.set_rule(rule);
        BitKernel { instructions, phases }
    }

    fn work_per_node(rule: &Rule) -> u64 {
        const FOR_LOOKUP: u64 = 130;
        const KERNEL_RUNS: u64 = 6;
        FOR_LOOKUP + KERNEL_RUNS * BitRule::new(rule, Generation::ZERO).work_per_generation()
    }

    #[inline(always)]
    fn run(kernel: &BitKernel, leaves: [&BitLeaf; 4], generations: u64, from_odd: bool, future: &mut BitLeaf) {
        kernel.run(leaves, generations, from_odd, future);
    }

    fn split(node: &Node) -> impl Fn(usize, usize) -> BitLeaf {
        let two_rows = |y: usize| u64::from(node.rows()[y]) | u64::from(node.rows()[y + 1]) << 32;
        move |_, _| BitLeaf(from_fn(|pair| from_fn(|lane| two_rows(2 * pair + 8 * lane))))
    }

    fn join<'a>(part: impl Fn(usize, usize) -> &'a BitLeaf) -> Node {
        let BitLeaf(pairs) = part(0, 0);
        Node::leaf(from_fn(|y| (pairs[y % 8 / 2][y / 8] >> (y % 2 * 32)) as u32))
    }

    #[inline(always)]
    fn centre([nw, ne, sw, se]: [&BitLeaf; 4]) -> BitLeaf {
        const LEFT: u64 = 0x0000_ffff_0000_ffff;
        let mut centre = BitLeaf::zeroed();
        for (pair, lanes) in centre.0.iter_mut().enumerate() {
            let between = |west: &BitLeaf, east: &BitLeaf, lane: usize| {
                west.0[pair][lane] >> 16 & LEFT | (east.0[pair][lane] & LEFT) << 16
            };
            *lanes = [between(nw, ne, 2), between(nw, ne, 3), between(sw, se, 0), between(sw, se, 1)];
        }
        centre
    }
}

impl Record for BitLeaf {
    type Key = BitLeaf;

    #[inline(always)]
    fn new(leaf: &BitLeaf) -> BitLeaf {
        *leaf
    }

    #[inline(always)]
    fn key(&self) -> BitLeaf {
        *self
    }

    #[inline(always)]
    fn hash(leaf: &BitLeaf) -> u64 {
        // The salt tells the same cells in different rows apart.
        let salt = |index: usize| (index as u64).wrapping_mul(0xa076_1d64_78bd_642f);
        let words = leaf.0.as_flattened();
        (0..8).map(|index| mix(words[2 * index] ^ salt(index), words[2 * index + 1])).fold(0, u64::wrapping_add)
    }

    #[inline(always)]
    fn has_key(&self, other: &BitLeaf) -> bool {
        self.0.as_flattened().iter().zip(other.0.as_flattened()).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

/// Runs squares of four leaves in one rule.
pub(in crate::engine) struct BitKernel {
    instructions: InstructionSet,
    phases: ByParity<BitRule>,
}

impl BitKernel {
    fn run(&self, leaves: [&BitLeaf; 4], generations: u64, from_odd: bool, future: &mut BitLeaf) {
        let start = u64::from(from_odd);
        match [self.phases.at(Generation(start)), self.phases.at(Generation(start + 1))] {
            [BitRule::Life(a), BitRule::Life(b)] => {
                self.instructions.run(LeafStep { rules: [a, b], leaves, generations, future })
            }
            [BitRule::ByTotal(a), BitRule::ByTotal(b)] => {
                self.instructions.run(LeafStep { rules: [a, b], leaves, generations, future })
            }
            [BitRule::ByShape(a), BitRule::ByShape(b)] => {
                self.instructions.run(LeafStep { rules: [a, b], leaves, generations, future })
            }
            _ => unreachable!("all the steps of a rule have the same form"),
        }
    }
}

struct LeafStep<'a, R> {
    /// The rules for the first generation and the second, and so on in turn.
    rules: [&'a R; 2],
    leaves: [&'a BitLeaf; 4],
    generations: u64,
    future: &'a mut BitLeaf,
}

impl<R: StepBits> Kernel for LeafStep<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) {
        let mut square = unpack(zero, self.leaves);
        for generation in 0..self.generations as usize {
            square = self.rules[generation % 2].step(square);
        }
        pack_centre(square, self.future);
    }
}

#[inline(always)]
fn unpack<V: Vector>(zero: V, [nw, ne, sw, se]: [&BitLeaf; 4]) -> Square<V> {
    let mut square = [zero; LANES];
    let low_half = zero.splat(LOW_HALF);
    for pair in 0..4 {
        let west = zero.load(bytes_of(&[nw.0[pair], sw.0[pair]]));
        let east = zero.load(bytes_of(&[ne.0[pair], se.0[pair]]));
        square[2 * pair] = low_half.select(west, east.shift_up(32));
        square[2 * pair + 1] = low_half.select(west.shift_down(32), east);
    }
    square
}

#[inline(always)]
fn pack_centre<V: Vector>(square: Square<V>, leaf: &mut BitLeaf) {
    let low_half = square[0].splat(LOW_HALF);
    for pair in 0..4 {
        let mut lanes = [0u64; LANES];
        let two_rows = low_half.select(square[2 * pair].shift_down(16), square[2 * pair + 1].shift_up(16));
        two_rows.store(bytes_of_mut(&mut lanes));
        leaf.0[pair].copy_from_slice(&lanes[2..6]);
    }
}
