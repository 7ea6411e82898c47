//! A rule as a decision tree: each level asks for the state of one cell, and the last level gives the next state.

use rustc_hash::FxHashSet;

use super::layout::{self, C, CellOrder, E, N, NE, NW, S, SE, SW, W};
use super::{Line, parse_state_count, setting};
use crate::world::State;

#[derive(PartialEq, Eq)]
pub(crate) struct RuleTree {
    states: usize,
    /// The cell that each level asks for.
    places: CellOrder,
    /// A node is an entry for each state, which is where the next node starts or, at the last level, the next state.
    entries: Vec<u32>,
    root: u32,
    /// For each of the first states, 0 if it is calm: cells that see only calm states never change.
    restless: [u8; 16],
}

impl RuleTree {
    /// The root is the last node of `entries`.
    pub(super) fn new(states: usize, places: CellOrder, entries: Vec<u32>) -> RuleTree {
        let mut tree = RuleTree { states, places, root: (entries.len() - states) as u32, entries, restless: [1; 16] };
        let mut calm = Vec::new();
        for state in 0..states.min(tree.restless.len()) {
            calm.push(state);
            if calm.iter().all(|&centre| tree.keeps(centre, &calm, tree.root, 0, &mut FxHashSet::default())) {
                tree.restless[state] = 0;
            } else {
                calm.pop();
            }
        }
        tree
    }

    /// Whether, from this node on, a cell in state `centre` keeps its state whenever all its neighbours' states are in
    /// `around`.
    fn keeps(&self, centre: usize, around: &[usize], node: u32, level: usize, seen: &mut FxHashSet<u32>) -> bool {
        let Some(&place) = self.places.get(level) else { return node as usize == centre };
        let states = if place == C { &[centre] } else { around };
        !seen.insert(node)
            || states
                .iter()
                .all(|state| self.keeps(centre, around, self.entries[node as usize + state], level + 1, seen))
    }

    /// For each of the first 16 states, whether it can make a cell near it change. Any higher state can. Wire is as
    /// calm as empty space, so the engines need not look at it.
    pub(crate) fn restless(&self) -> &[u8; 16] {
        &self.restless
    }

    /// Reads a `@TREE` section.
    pub(super) fn parse(lines: &[Line]) -> Result<RuleTree, String> {
        let value = |key: &str| {
            let found = lines.iter().find_map(|&(number, line)| Some((number, setting(line, key)?)));
            found.ok_or_else(|| format!("the tree does not give {key}"))
        };
        let (number, states) = value("num_states")?;
        let states = parse_state_count(states).map_err(|reason| format!("line {number}: {reason}"))?;
        let places: CellOrder = match value("num_neighbors")? {
            (_, "4") => &[N, W, E, S, C],
            (_, "8") => &[NW, NE, SW, SE, N, W, E, S, C],
            (number, _) => return Err(format!("line {number}: a tree has 4 or 8 neighbours")),
        };
        let mut levels = Vec::new();
        let mut entries = Vec::new();
        for &(number, line) in lines.iter().filter(|(_, line)| !line.contains(['=', ':'])) {
            let level =
                add_node(line, states, &levels, &mut entries).map_err(|reason| format!("line {number}: {reason}"))?;
            levels.push(level);
        }
        let (number, promised) = value("num_nodes")?;
        if promised.parse() != Ok(levels.len()) {
            return Err(format!("line {number}: the tree has {} nodes, not {promised:.20}", levels.len()));
        }
        if levels.last() != Some(&places.len()) {
            return Err(format!("the tree's last node must be of level {}", places.len()));
        }
        Ok(RuleTree::new(states, places, entries))
    }

    pub(crate) fn last_state(&self) -> State {
        (self.states - 1) as State
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.places == layout::HEXAGONAL
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// The next state of the middle one of nine cells. `state_at` gives them by their numbers in reading order, and
    /// none is above the last state.
    #[inline(always)]
    pub(crate) fn follow(&self, state_at: impl Fn(usize) -> State) -> State {
        self.places.iter().fold(self.root, |node, &place| self.entries[node as usize + usize::from(state_at(place))])
            as State
    }
}

/// Adds the entries of a line, and returns its level. `levels` has that of each earlier node.
fn add_node(line: &str, states: usize, levels: &[usize], entries: &mut Vec<u32>) -> Result<usize, String> {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    let numbers = numbers.ok().filter(|numbers| numbers.len() == states + 1);
    let numbers = numbers.ok_or_else(|| format!("a node is its level and {states} numbers"))?;
    for &number in &numbers[1..] {
        entries.push(match numbers[0] {
            1 if number < states => number as u32,
            1 => return Err(format!("the rule has no state {number}")),
            level if levels.get(number).is_some_and(|lower| lower + 1 == level) => (number * states) as u32,
            _ => return Err(format!("{number} is no earlier node of the level below")),
        });
    }
    Ok(numbers[0])
}
