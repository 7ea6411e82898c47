//! Compiling a table's transitions to a tree.
//!
//! Each transition is a small decision diagram: a path of nodes, one for each cell, that ends in its result. Laying
//! one diagram over another gives the diagram in which the first decides wherever it matches. Equal nodes are kept
//! once, so the diagram of all the transitions is as small as a tree with that order of cells can be.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::RuleTree;
use super::layout::{CellOrder, TableSymmetry};
use crate::world::State;

/// The most bytes that the nodes of a table may take while it is compiled.
const MOST_BYTES: usize = 128 << 20;

/// The most entries of nodes that may be worked out, new or not. They take a few seconds.
const MOST_WORK: usize = 400_000_000;

/// What a node costs besides its entries, in bytes of memory and in entries of work.
const NODE_OVERHEAD: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub(super) fn of(states: &[State]) -> StateSet {
        let mut words = [0; 4];
        for &state in states {
            words[usize::from(state / 64)] |= 1 << (state % 64);
        }
        StateSet(words)
    }

    fn contains(&self, state: usize) -> bool {
        self.0[state / 64] >> (state % 64) & 1 == 1
    }
}

/// The lowest number means no match, the next ones are results, and the rest are nodes.
type Id = u32;

const NO_MATCH: Id = 0;
const FIRST_RESULT: Id = 1;
const FIRST_NODE: Id = FIRST_RESULT + 256;

pub(super) struct Diagram {
    states: usize,
    places: CellOrder,
    /// The nodes. Each lists, for each state of its cell, where that state leads.
    nodes: IndexSet<Box<[Id]>, FxBuildHasher>,
    /// The transitions so far, in groups of falling size, each with that size. Joining equal groups keeps the work low.
    groups: Vec<(Id, usize)>,
    work: usize,
}

impl Diagram {
    pub(super) fn new(states: usize, places: CellOrder) -> Diagram {
        Diagram { states, places, nodes: IndexSet::default(), groups: Vec::new(), work: 0 }
    }

    pub(super) fn places(&self) -> CellOrder {
        self.places
    }

    /// Adds a transition, which applies wherever no earlier one does. The first of `inputs` is the centre.
    pub(super) fn add(&mut self, inputs: &[StateSet], symmetry: &TableSymmetry, result: State) -> Result<(), String> {
        let ring = &inputs[1..];
        let result = FIRST_RESULT + Id::from(result);
        let around = match symmetry {
            TableSymmetry::Orders(orders) => self.in_orders(ring, orders, result)?,
            TableSymmetry::AnyOrder => self.in_any_order(ring, result)?,
        };
        let mut group = (self.step(inputs[0], around)?, 1);
        while let Some((earlier, size)) = self.groups.pop_if(|(_, size)| *size == group.1) {
            group = (self.overlay(earlier, group.0)?, 2 * size);
        }
        self.groups.push(group);
        Ok(())
    }

    /// The tree of all the transitions, in which a cell that none matches keeps its state.
    pub(super) fn finish(mut self) -> Result<RuleTree, String> {
        let mut inputs = vec![StateSet([u64::MAX; 4]); self.places.len()];
        for state in (0..self.states).map(|state| state as State) {
            inputs[0] = StateSet::of(&[state]);
            self.add(&inputs, &TableSymmetry::Orders(vec![(0..inputs.len() - 1).collect()]), state)?;
        }
        let mut root = NO_MATCH;
        while let Some((earlier, _)) = self.groups.pop() {
            root = self.overlay(earlier, root)?;
        }
        let mut entries = Vec::new();
        self.flatten(root, &mut entries, &mut FxHashMap::default());
        Ok(RuleTree::new(self.states, self.places, entries))
    }

    fn in_orders(&mut self, ring: &[StateSet], orders: &[Vec<usize>], result: Id) -> Result<Id, String> {
        let mut rings: Vec<Vec<StateSet>> =
            orders.iter().map(|order| order.iter().map(|&item| ring[item]).collect()).collect();
        rings.sort_unstable();
        rings.dedup();
        rings.iter().try_fold(NO_MATCH, |others, ring| {
            let path = ring.iter().rev().try_fold(result, |rest, &set| self.step(set, rest))?;
            self.overlay(others, path)
        })
    }

    /// Works out the diagram for each subset of the ring from those for the subsets with one item less.
    fn in_any_order(&mut self, ring: &[StateSet], result: Id) -> Result<Id, String> {
        let mut ring = ring.to_vec();
        ring.sort_unstable();
        // A subset has one of several equal items only if it has all the earlier ones, because any other choice gives
        // the same diagram.
        let twins: usize = (1..ring.len()).map(|item| usize::from(ring[item] == ring[item - 1]) << item).sum();
        let is_needed = |subset: usize| subset & twins & !(subset << 1) == 0;
        let mut diagrams = vec![NO_MATCH; 1 << ring.len()];
        diagrams[0] = result;
        for subset in (1..diagrams.len()).filter(|&subset| is_needed(subset)) {
            for item in (0..ring.len()).filter(|item| subset >> item & 1 == 1 && is_needed(subset ^ 1 << item)) {
                let item_first = self.step(ring[item], diagrams[subset ^ 1 << item])?;
                diagrams[subset] = self.overlay(diagrams[subset], item_first)?;
            }
        }
        Ok(diagrams[diagrams.len() - 1])
    }

    /// The node that leads on to `rest` for the states in the set.
    fn step(&mut self, set: StateSet, rest: Id) -> Result<Id, String> {
        self.node((0..self.states).map(|state| if set.contains(state) { rest } else { NO_MATCH }).collect())
    }

    fn overlay(&mut self, first: Id, second: Id) -> Result<Id, String> {
        self.overlay_with(first, second, &mut FxHashMap::default())
    }

    fn overlay_with(&mut self, first: Id, second: Id, known: &mut FxHashMap<(Id, Id), Id>) -> Result<Id, String> {
        if first == NO_MATCH {
            return Ok(second);
        } else if first < FIRST_NODE || second == NO_MATCH || first == second {
            return Ok(first);
        } else if let Some(&id) = known.get(&(first, second)) {
            return Ok(id);
        }
        let mut entries: Box<[Id]> = self.entries(first).into();
        for (state, entry) in entries.iter_mut().enumerate() {
            *entry = self.overlay_with(*entry, self.entries(second)[state], known)?;
        }
        let id = self.node(entries)?;
        known.insert((first, second), id);
        Ok(id)
    }

    fn entries(&self, node: Id) -> &[Id] {
        &self.nodes[(node - FIRST_NODE) as usize]
    }

    fn node(&mut self, entries: Box<[Id]>) -> Result<Id, String> {
        self.work += self.states + NODE_OVERHEAD;
        if self.work > MOST_WORK || self.nodes.len() * (size_of_val(&*entries) + NODE_OVERHEAD) > MOST_BYTES {
            return Err(format!("the table is too large: the limit is {} MB when compiled", MOST_BYTES >> 20));
        }
        Ok(FIRST_NODE + self.nodes.insert_full(entries).0 as Id)
    }

    /// Appends a node's entries after those of all below it, and returns what an entry that leads to it holds.
    fn flatten(&self, id: Id, entries: &mut Vec<u32>, placed: &mut FxHashMap<Id, u32>) -> u32 {
        if id < FIRST_NODE {
            return id - FIRST_RESULT;
        } else if let Some(&start) = placed.get(&id) {
            return start;
        }
        let own: Vec<u32> = self.entries(id).iter().map(|&next| self.flatten(next, entries, placed)).collect();
        entries.extend(own);
        *placed.entry(id).or_insert((entries.len() - self.states) as u32)
    }
}
