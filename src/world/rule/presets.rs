//! The well-known rules as values, and the name of a rule.

use std::sync::LazyLock;

use super::names::{self, PRESETS, PRESETS_WITH_STATES, is_same_name};
use super::notation::parse_known;
use super::{Rule, totalistic};

impl Rule {
    /// The well-known rules with their names, Life first.
    pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Rule)> {
        type Named = LazyLock<Vec<(&'static str, Rule)>>;
        fn parsed(presets: &[(&'static str, &str)]) -> Vec<(&'static str, Rule)> {
            presets.iter().filter_map(|&(name, text)| Some((name, parse_known(text)?))).collect()
        }
        static TWO_STATE: Named = LazyLock::new(|| parsed(&PRESETS));
        static WITH_STATES: Named = LazyLock::new(|| parsed(&PRESETS_WITH_STATES));
        // Rule files take milliseconds to compile, so they wait until the list is read that far.
        [&TWO_STATE, &WITH_STATES].into_iter().flat_map(|named| named.iter().copied())
    }

    /// The place among [`Rule::presets`] and the title of the rule of this name, and whether it is a plain one with
    /// two states. No rule is compiled for that.
    pub(crate) fn find_preset(name: &str) -> Option<(usize, &'static str, bool)> {
        let is_named =
            |&(_, (title, text)): &(usize, (&str, &str))| is_same_name(title, name) || Some(text) == names::find(name);
        let (place, (title, _)) = PRESETS.into_iter().chain(PRESETS_WITH_STATES).enumerate().find(is_named)?;
        Some((place, title, place < PRESETS.len()))
    }

    /// What people call this rule, if it is well known.
    pub fn name(&self) -> Option<&'static str> {
        if self.two_state().is_some() {
            return Rule::presets().take(PRESETS.len()).find(|(_, rule)| rule == self).map(|(name, _)| name);
        }
        let text = self.to_string();
        PRESETS_WITH_STATES.into_iter().find(|&(_, known)| known == text).map(|(name, _)| name)
    }

    /// The rule's name, or if it has none, the notation that people read best.
    pub(crate) fn title(&self) -> String {
        if let Some(name) = self.name() {
            return name.into();
        }
        let hexagonal = self.two_state().filter(|table| table.is_hexagonal());
        hexagonal.and_then(totalistic::spell_hexagonal).unwrap_or_else(|| self.to_string())
    }
}
