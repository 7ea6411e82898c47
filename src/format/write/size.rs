//! Judging a file's size from the tree alone, so that a hopeless one is refused at once.

use rustc_hash::FxHashMap;

use super::Format;
use crate::world::{Node, Pattern, Rule};

/// What a pattern amounts to when its shared nodes are written out.
pub(super) struct TreeSize {
    expanded: Expanded,
    distinct_nodes: u128,
}

#[derive(Clone, Copy, Default)]
struct Expanded {
    nodes: u128,
    /// Runs of live cells, counted anew in each leaf.
    runs: u128,
}

impl TreeSize {
    /// The most nodes that may be written out. A file with more could not be read back within the memory limit.
    const MOST_NODES: u128 = 2_000_000;

    pub(super) fn of(pattern: &Pattern) -> TreeSize {
        let mut known = FxHashMap::default();
        TreeSize { expanded: expand(pattern.root(), &mut known), distinct_nodes: known.len() as u128 }
    }

    /// Whether the pattern is large only because it repeats its parts, which macrocell writes once.
    pub(super) fn is_repetitive(&self) -> bool {
        self.expanded.nodes > 1000 + 4 * self.distinct_nodes
    }

    /// About how many bytes it takes to number the macrocell nodes in each of the leaves: 21, or with states 85 or more.
    pub(super) fn macrocell_memory(&self, rule: Rule) -> usize {
        self.distinct_nodes as usize * if rule.two_state().is_some() { 2000 } else { 10_000 }
    }

    /// False if the file would surely pass the limit, or could not be read back.
    pub(super) fn may_fit(pattern: &Pattern, format: Format, limit: usize) -> bool {
        let Some(bounds) = pattern.bounds().filter(|_| format != Format::Macrocell) else { return true };
        let Expanded { nodes, runs } = TreeSize::of(pattern).expanded;
        let least_bytes = match format {
            Format::Plaintext => bounds.area(),
            Format::Life106 => pattern.population() * "0 0\n".len() as u128,
            _ => runs * "bo".len() as u128,
        };
        nodes <= TreeSize::MOST_NODES && least_bytes <= limit as u128
    }
}

fn expand(node: &Node, known: &mut FxHashMap<usize, Expanded>) -> Expanded {
    if node.is_empty() {
        return Expanded::default();
    }
    if let Some(&expanded) = known.get(&node.id()) {
        return expanded;
    }
    let runs: u32 = node.rows().iter().map(|row| (row & !(row << 1)).count_ones()).sum();
    let expanded = node.children().iter().fold(Expanded { nodes: 1, runs: runs.into() }, |sum, child| {
        let child = expand(child, known);
        Expanded { nodes: sum.nodes + child.nodes, runs: sum.runs + child.runs }
    });
    known.insert(node.id(), expanded);
    expanded
}
