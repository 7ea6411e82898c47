//! Generations rules, in which a cell takes several generations to die.

use std::fmt;

use super::neighbours::MOORE;
use super::{Family, Rule, TwoState, map, totalistic};
use crate::world::State;

/// Only state 1 counts as a neighbour, and only state 0 can be born. A cell in state 1 that does not survive, and
/// every cell in a higher state, goes up by one, and from the last state to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Generations {
    pub(crate) base: TwoState,
    /// At least 2.
    pub(crate) last: State,
}

/// Reads a rule that gives a number of states. `None` means that the text gives none.
pub(super) fn parse(text: &str) -> Option<Result<Rule, String>> {
    let lower = text.to_ascii_lowercase();
    let (base, states) = if lower.starts_with("map") {
        let (data, states) = text[3..].rsplit_once('/').filter(|_| map::parse(&text[3..]).is_err())?;
        (map::parse(data), states)
    } else if let Some(rest) = lower.strip_prefix('g') {
        let (states, base) = rest.split_at(rest.find('b')?);
        (totalistic::parse(base), states)
    } else {
        let (base, tail) = lower.rsplit_once(['/', '_']).filter(|(base, _)| base.contains(['/', '_']))?;
        let states = tail.trim_end_matches(['h', 'v']);
        (totalistic::parse(&format!("{base}{}", &tail[states.len()..])), states.trim_start_matches(['c', 'g']))
    };
    let states: u64 = states.parse().ok()?;
    Some(base.and_then(|(base, _)| with_states(base, states)))
}

fn with_states(base: TwoState, states: u64) -> Result<Rule, String> {
    match states {
        2 => Ok(base.into()),
        3..=256 if base.has_b0() => Err("a rule with more than two states cannot have B0".into()),
        3..=256 => Ok(Rule(Family::Generations(Generations { base, last: (states - 1) as State }))),
        _ => Err(format!("a rule has from 2 to 256 states, not {states}")),
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = usize::from(self.last) + 1;
        match totalistic::spell_halves(&self.base) {
            Some(([birth, survival], neighbours)) => write!(f, "{survival}/{birth}/{states}{}", neighbours.suffix),
            None => write!(f, "{}/{states}", map::spell(&self.base, MOORE)),
        }
    }
}
