//! What HashLife needs of its smallest squares, which hold bits for two states and bytes for more.

use super::table::Record;
use crate::engine::simd::InstructionSet;
use crate::world::{Level, Node, Rule};

pub(in crate::engine) trait Leaf: Record<Key = Self> + Send {
    /// At most the level of a pattern's leaves.
    const LEVEL: Level;

    /// A rule in the form that runs these leaves.
    type Kernel: Send;

    fn kernel(rule: &Rule, instructions: InstructionSet) -> Self::Kernel;

    /// About how many nanoseconds it takes to compute a node and store it.
    fn work_per_node(rule: &Rule) -> u64;

    /// Finds the central half of four leaves, at most half a leaf's side in generations later.
    fn run(kernel: &Self::Kernel, leaves: [&Self; 4], generations: u64, from_odd: bool, future: &mut Self);

    /// The central half of four leaves.
    fn centre(leaves: [&Self; 4]) -> Self;

    /// The parts of a pattern's leaf, by their column and row.
    fn split(node: &Node) -> impl Fn(usize, usize) -> Self;

    /// The pattern's leaf that has these parts, by their column and row.
    fn join<'a>(part: impl Fn(usize, usize) -> &'a Self) -> Node;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.has_key(&Self::zeroed())
    }
}
