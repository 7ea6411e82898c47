//! Rules: the families that there are, and what can be asked of any of them.

mod file;
mod generations;
mod hensel;
mod hexagonal;
mod intern;
mod map;
mod marked;
mod names;
mod neighbours;
mod notation;
mod presets;
mod range;
#[cfg(test)]
mod tests;
mod totalistic;
mod two_state;
mod unsupported;

use std::sync::LazyLock;

pub(crate) use file::{RuleFile, RuleTree};
pub(crate) use generations::Generations;
pub(crate) use hensel::Transition;
use intern::Interned;
pub(crate) use marked::Marked;
pub(crate) use neighbours::Neighbours;
pub use notation::BadRule;
pub(crate) use notation::{NoFolders, RuleFinder, parse_rule_and_board};
pub(crate) use range::{CountSet, RangeRule, WeightRun};
pub(crate) use two_state::{Counts, TwoState};

use super::{Board, Cell, State};

/// How a cell and its neighbours decide the cell's next state.
///
/// It is parsed from any notation of Golly's or a name, and shown in the form that Golly prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(Family);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoState(TwoState),
    Generations(Generations),
    /// History and Super.
    Marked(Marked),
    /// Larger than Life.
    Range(Interned<RangeRule>),
    /// A table or a tree from a rule file.
    File(Interned<RuleFile>),
}

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

impl Rule {
    /// Conway's Life, B3/S23.
    pub fn life() -> Rule {
        TwoState::life().into()
    }

    pub(crate) fn family(&self) -> &Family {
        &self.0
    }

    /// The rule's table, if it has two states and looks no further than the eight cells around.
    pub(crate) fn two_state(&self) -> Option<&TwoState> {
        if let Family::TwoState(table) = &self.0 { Some(table) } else { None }
    }

    pub(crate) fn file(&self) -> Option<&'static RuleFile> {
        if let Family::File(file) = self.0 { Some(file.get()) } else { None }
    }

    /// The highest state that a cell can have, which is 1 in a rule with two states.
    pub fn last_state(&self) -> State {
        match &self.0 {
            Family::TwoState(_) => 1,
            Family::Generations(rule) => rule.last,
            Family::Marked(rule) => rule.last_state(),
            Family::Range(rule) => rule.last,
            Family::File(file) => file.tree.last_state(),
        }
    }

    /// Whether there are more than two states.
    pub(crate) fn has_states(&self) -> bool {
        self.last_state() > 1
    }

    /// Whether this is a History or Super rule.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self.0, Family::Marked(_))
    }

    /// The table that decides which cells live, also in a rule with marks or stages of dying.
    pub(crate) fn base(&self) -> Option<TwoState> {
        match self.0 {
            Family::TwoState(base)
            | Family::Generations(Generations { base, .. })
            | Family::Marked(Marked { base, .. }) => Some(base),
            _ => None,
        }
    }

    /// The numbers of neighbours for birth and survival, if those alone decide which cells live.
    pub(crate) fn counts(&self) -> Option<Counts> {
        self.base()?.counts()
    }

    /// The numbers of neighbours for birth and for survival as digits, and which neighbours are counted, if those
    /// numbers alone decide which cells live.
    pub(crate) fn spelled_counts(&self) -> Option<([String; 2], Neighbours)> {
        totalistic::spell_halves(&self.base()?).filter(|(halves, _)| !halves.concat().contains(char::is_alphabetic))
    }

    /// The rule with this table, which keeps this one's stages of dying or its marks if it can.
    pub(crate) fn with_base(&self, base: TwoState) -> Rule {
        match self.0 {
            Family::Generations(rule) if !base.has_b0() => Rule(Family::Generations(Generations { base, ..rule })),
            Family::Marked(rule) => Rule::marked(base, neighbours::MOORE, rule.marks),
            _ => base.into(),
        }
    }

    /// Life in four colours.
    pub(crate) fn quad_life() -> Rule {
        static RULE: LazyLock<Option<Rule>> = LazyLock::new(|| RuleFile::built_in("QuadLife"));
        RULE.expect("a test reads every built-in rule")
    }

    /// Whether this is Life in colours that change nothing.
    pub(crate) fn is_coloured_life(&self) -> bool {
        self.file().is_some_and(RuleFile::is_coloured_life)
    }

    /// The two-state rule that the live cells follow, if the further states are only marks or colours.
    pub(crate) fn flattened(&self) -> Option<Rule> {
        self.has_marks().then(|| self.without_marks()).or_else(|| self.is_coloured_life().then(Rule::life))
    }

    /// The rule for a board that takes in cells of the `other` rule: `other` if it only adds marks or colours to this
    /// rule, and otherwise this rule.
    pub(crate) fn joined_with(&self, other: Rule) -> Rule {
        let adds_marks =
            self.has_marks() && self.flattened() == other.flattened() && other.last_state() > self.last_state();
        if adds_marks || other.flattened() == Some(*self) { other } else { *self }
    }

    /// Whether a cell in this state is alive, as opposed to empty, dying or a dead cell's mark.
    pub(crate) fn is_alive(&self, state: State) -> bool {
        match self.0 {
            Family::Marked(_) => state % 2 == 1,
            Family::File(_) => state != 0,
            _ => state == 1,
        }
    }

    /// Whether a pattern that has moved by this step has the same future. On triangles an odd step does not, because it
    /// swaps those that point up with those that point down.
    pub(crate) fn is_same_after(&self, step: Cell) -> bool {
        (step.x + step.y) % 2 == 0 || !matches!(self.0, Family::Range(rule) if rule.is_triangular())
    }

    /// Whether the states above 1 are the stages of dying.
    pub(crate) fn decays(&self) -> bool {
        matches!(self.0, Family::Generations(_) | Family::Range(_)) && self.has_states()
    }

    /// Whether the background comes alive, so that a pattern stores the cells that differ from it.
    pub(crate) fn has_b0(&self) -> bool {
        match &self.0 {
            Family::TwoState(base) | Family::Marked(Marked { base, .. }) => base.has_b0(),
            Family::Range(rule) => rule.has_b0(),
            Family::Generations(_) | Family::File(_) => false,
        }
    }

    /// Whether the background flips each generation, so that a generation's parity matters.
    pub(crate) fn strobes(&self) -> bool {
        match &self.0 {
            Family::TwoState(table) => table.strobes(),
            Family::Range(rule) => rule.strobes(),
            _ => false,
        }
    }

    /// How many cells a change can travel in one generation.
    pub(crate) fn reach(&self) -> i64 {
        if let Family::Range(rule) = &self.0 { rule.reach() } else { 1 }
    }

    /// Whether it is one of Wolfram's rules, in which each row is the next generation of the row above.
    pub(crate) fn is_one_dimensional(&self) -> bool {
        self.two_state().and_then(map::spell_wolfram).is_some()
    }

    /// Whether the cells are hexagons, of which the squares to the north-east and south-west are no neighbours.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::TwoState(base) | Family::Generations(Generations { base, .. }) => base.is_hexagonal(),
            Family::Marked(rule) => rule.neighbours == neighbours::HEXAGONAL,
            Family::Range(rule) => rule.is_hexagonal(),
            Family::File(file) => file.tree.is_hexagonal(),
        }
    }

    /// The nearest board that the rule can run on, or the reason why there is none.
    pub(crate) fn fit_board(&self, board: Board) -> Result<Board, String> {
        if let Family::Range(rule) = &self.0 { rule.fit_board(board) } else { Ok(board) }
    }

    /// The colour that the rule's author gave a state.
    pub(crate) fn colour(&self, state: State) -> Option<Rgb> {
        match &self.0 {
            Family::Marked(rule) => rule.colour(state),
            Family::File(file) => file.colour(state),
            _ => None,
        }
    }

    /// What a state is called, as in "wire" or "state 7".
    pub(crate) fn state_name(&self, state: State) -> String {
        let name = match &self.0 {
            Family::Marked(_) => Marked::state_name(state),
            Family::File(file) => file.state_name(state),
            _ if state > 1 => return format!("dying {}", state - 1),
            _ => Some(if state == 0 { "dead" } else { "alive" }),
        };
        name.map_or_else(|| format!("state {state}"), String::from)
    }
}

impl TwoState {
    /// Whether the north-east and the south-west never matter, while the other two corners do.
    fn is_hexagonal(&self) -> bool {
        let ignores_all_but = |neighbours: Neighbours| {
            (0..=TwoState::ALL_ALIVE).all(|n| self.next(n) == self.next(n & (neighbours.mask | TwoState::CENTRE)))
        };
        ignores_all_but(neighbours::HEXAGONAL) && !ignores_all_but(neighbours::VON_NEUMANN)
    }
}

impl From<TwoState> for Rule {
    fn from(table: TwoState) -> Rule {
        Rule(Family::TwoState(table))
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::life()
    }
}
