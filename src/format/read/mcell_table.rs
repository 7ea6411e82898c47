//! MCell's "Rules table": each state's next state for each count of firing neighbours. It becomes a rule file.

use sha2::{Digest, Sha256};

use crate::format::lines::{quoted, trim};
use crate::world::{Rule, RuleFile, State};

/// A state has an entry for each count from 0 to 9.
const COUNTS: usize = 10;

struct Table {
    neighbours: usize,
    counts_centre: bool,
    /// Whether every odd state fires, and not only state 1.
    odd_states_fire: bool,
    /// The zeros at the end may be left out.
    entries: Vec<State>,
    states: usize,
}

/// The rule of a table's numbers, with at least as many states as the file has colours.
pub(super) fn rule(numbers: &str, colours: usize) -> Result<Rule, String> {
    let table = Table::parse(numbers, colours)?;
    if table.is_wireworld() {
        return "WireWorld".parse::<Rule>().map_err(|error| error.to_string());
    }
    let tree = table.tree();
    // Different tables get different names, so that no rule file is ever taken for another.
    let digits: String = Sha256::digest(&tree)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    RuleFile::parse(&format!("MCell-{digits}"), &tree)
}

impl Table {
    fn parse(text: &str, colours: usize) -> Result<Table, String> {
        let number =
            |word: &str| word.parse::<State>().map_err(|_| format!("{} in the rule's table is no state", quoted(word)));
        let words = text.split(',').map(trim).filter(|word| !word.is_empty());
        let numbers: Vec<State> = words.map(number).collect::<Result<_, _>>()?;
        let [shape @ (1 | 2), centre @ (0 | 1), odd @ (0 | 1), ref entries @ ..] = numbers[..] else {
            return Err("a rule's table starts with 1 or 2 for its neighbourhood, and then twice 0 or 1".into());
        };
        let highest = usize::from(entries.iter().copied().fold(1, State::max));
        let states = entries.len().div_ceil(COUNTS).max(highest + 1).max(colours.min(256));
        if states > 256 {
            return Err("a rule has from 2 to 256 states".into());
        }
        let neighbours = if shape == 1 { 8 } else { 4 };
        Ok(Table { neighbours, counts_centre: centre == 1, odd_states_fire: odd == 1, entries: entries.into(), states })
    }

    fn fires(&self, state: usize) -> bool {
        state == 1 || self.odd_states_fire && state % 2 == 1
    }

    /// The next state of a cell that has this many firing neighbours.
    fn next(&self, state: usize, firing: usize) -> State {
        let count = firing + usize::from(self.counts_centre && self.fires(state));
        self.entries.get(state * COUNTS + count).copied().unwrap_or(0)
    }

    fn is_wireworld(&self) -> bool {
        let wireworld = |state: usize, heads: usize| match (state, heads) {
            (1, _) => 2,
            (3, 1 | 2) => 1,
            (2 | 3, _) => 3,
            _ => 0,
        };
        let agrees = |state: usize| (0..=8).all(|heads| self.next(state, heads) == wireworld(state, heads));
        self.neighbours == 8 && !self.odd_states_fire && self.states >= 4 && (0..self.states).all(agrees)
    }

    /// The table as a `@TREE`. Each level has a node for each number of firing neighbours that the levels above it
    /// can have met, and the lowest asks for the cell itself.
    fn tree(&self) -> String {
        let mut nodes = Vec::new();
        let mut level_below = 0;
        for level in 1..=self.neighbours + 1 {
            let first_node = nodes.len();
            for firing in 0..=self.neighbours + 1 - level {
                let entry = |state: usize| match level {
                    1 => usize::from(self.next(state, firing)),
                    _ => level_below + firing + usize::from(self.fires(state)),
                };
                let entries: String = (0..self.states).map(|state| format!(" {}", entry(state))).collect();
                nodes.push(format!("{level}{entries}"));
            }
            level_below = first_node;
        }
        let Table { states, neighbours, .. } = self;
        format!(
            "@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}\n{}\n",
            nodes.len(),
            nodes.join("\n")
        )
    }
}
