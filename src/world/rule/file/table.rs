//! Reading a `@TABLE`, whose lines each give some neighbourhoods and the state that follows them.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::diagram::{Diagram, StateSet};
use super::layout::{self, CellOrder, TableSymmetry};
use super::{Line, RuleTree, parse_state_count, setting};
use crate::world::State;

pub(super) fn compile(lines: &[Line]) -> Result<RuleTree, String> {
    let mut reader = Reader::default();
    for &(number, line) in lines {
        reader.read(line).map_err(|reason| format!("line {number}: {reason}"))?;
    }
    reader.diagram()?;
    reader.diagram.map_or_else(|| Err(HEAD.into()), Diagram::finish)
}

const HEAD: &str = "a table starts with n_states, neighborhood and symmetries, in that order";

#[derive(Default)]
struct Reader<'a> {
    states: Option<usize>,
    places: Option<CellOrder>,
    symmetry: Option<Rc<TableSymmetry>>,
    /// Each variable's states, as they were listed.
    variables: BTreeMap<&'a str, Vec<State>>,
    /// The transitions so far, once there is one.
    diagram: Option<Diagram>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), String> {
        let has_begun = self.diagram.is_some() || !self.variables.is_empty();
        if let Some(count) = setting(line, "n_states").filter(|_| !has_begun) {
            self.states = Some(parse_state_count(count)?);
        } else if let Some(name) = setting(line, "neighborhood").filter(|_| self.symmetry.is_none()) {
            self.places = Some(layout::places(name)?);
        } else if let Some(name) = setting(line, "symmetries") {
            self.symmetry = Some(TableSymmetry::parse(name, self.places.ok_or(HEAD)?)?.into());
        } else if let Some(definition) = line.strip_prefix("var").filter(|rest| rest.starts_with([' ', '\t'])) {
            self.define(definition)?;
        } else if line.contains(':') {
            return Err(HEAD.into());
        } else {
            self.add_transition(line)?;
        }
        Ok(())
    }

    fn diagram(&mut self) -> Result<&mut Diagram, String> {
        let (Some(states), Some(places), Some(_)) = (self.states, self.places, &self.symmetry) else {
            return Err(HEAD.into());
        };
        Ok(self.diagram.get_or_insert_with(|| Diagram::new(states, places)))
    }

    fn define(&mut self, definition: &'a str) -> Result<(), String> {
        // Golly takes any bracket for the end of the set, and published tables rely on that.
        let definition = definition.trim_end_matches([']', ')']);
        let mut words = definition.split([' ', '\t', '=', '{', ',', '}']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or("");
        let mut values = Vec::new();
        for word in words {
            let new: Vec<State> = self.values(word)?.into_iter().filter(|state| !values.contains(state)).collect();
            values.extend(new);
        }
        if values.is_empty() {
            return Err("a variable needs a name and states, as in var a={0,1}".into());
        }
        self.variables.insert(name, values);
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<State>, String> {
        match (self.variables.get(word), word.parse::<u64>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if state < self.states.ok_or(HEAD)? as u64 => Ok(vec![state as State]),
            (None, Ok(state)) => Err(format!("the rule has no state {state}")),
            _ if word.contains(['{', '}']) => Err("a set of states needs a var line of its own".into()),
            _ => Err(format!("\"{word:.20}\" is neither a state nor a variable")),
        }
    }

    /// A variable that a line has twice has one value there, so the line is added once for each choice of values.
    fn add_transition(&mut self, line: &str) -> Result<(), String> {
        let inputs = self.diagram()?.places().len();
        let words = words_of(line, inputs + 1)?;
        let values: Vec<Vec<State>> = words.iter().map(|word| self.values(word)).collect::<Result<_, _>>()?;
        let is_bound = |word: &str| words.iter().filter(|&&other| other == word).count() > 1;
        if values[inputs].len() > 1 && !is_bound(words[inputs]) {
            return Err(format!("the result \"{:.20}\" must be one of the line's other variables", words[inputs]));
        }
        let bound: BTreeMap<&str, &[State]> = words
            .iter()
            .zip(&values)
            .filter(|(word, _)| is_bound(word))
            .map(|(word, values)| (*word, &values[..]))
            .collect();
        let choices = bound.values().fold(1usize, |choices, values| choices.saturating_mul(values.len()));
        let mut sets: Vec<StateSet> = values.iter().map(|values| StateSet::of(values)).collect();
        let symmetry = self.symmetry.clone().ok_or(HEAD)?;
        let mut result = values[inputs][0];
        for mut choice in 0..choices {
            for (name, values) in &bound {
                let state = values[choice % values.len()];
                choice /= values.len();
                for item in (0..inputs).filter(|&item| words[item] == *name) {
                    sets[item] = StateSet::of(&[state]);
                }
                result = if words[inputs] == *name { state } else { result };
            }
            self.diagram()?.add(&sets[..inputs], &symmetry, result)?;
        }
        Ok(())
    }
}

/// The first items of a transition. They are parted by commas or spaces, or else each is one character.
fn words_of(line: &str, wanted: usize) -> Result<Vec<&str>, String> {
    let mut words: Vec<&str> = line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).take(wanted).collect();
    if !line.contains(',') && words[0].len() >= wanted {
        words = words[0].split("").filter(|word| !word.is_empty()).take(wanted).collect();
    }
    if words.len() < wanted {
        return Err(format!("a transition needs {wanted} items, and this has {}", words.len()));
    }
    Ok(words)
}
