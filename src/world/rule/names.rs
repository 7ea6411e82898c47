//! The rules that people know by name.

use super::{Rule, totalistic};

/// Each name with its rule, in the form that [`totalistic::parse`] takes.
const PRESETS: [(&str, &str); 21] = [
    ("Life", "b3s23"),
    ("3-4 Life", "b34s34"),
    ("HighLife", "b36s23"),
    ("Day & Night", "b3678s34678"),
    ("Seeds", "b2s"),
    ("Maze", "b3s12345"),
    ("Mazectric", "b3s1234"),
    ("2x2", "b36s125"),
    ("Morley", "b368s245"),
    ("Life without Death", "b3s012345678"),
    ("Replicator", "b1357s1357"),
    ("Serviettes", "b234s"),
    ("Diamoeba", "b35678s5678"),
    ("Anneal", "b4678s35678"),
    ("Coral", "b3s45678"),
    ("Amoeba", "b357s1358"),
    ("Gnarl", "b1s1"),
    ("DryLife", "b37s23"),
    ("Pedestrian Life", "b38s23"),
    ("Just Friends", "b2-as12"),
    ("tlife", "b3s2-i34q"),
];

/// Names that are understood but never shown.
const ALIASES: [(&str, &str); 8] = [
    ("Conway", "b3s23"),
    ("Conway's Life", "b3s23"),
    ("Conway's Game of Life", "b3s23"),
    ("Game of Life", "b3s23"),
    ("Day and Night", "b3678s34678"),
    ("Move", "b368s245"),
    ("LwoD", "b3s012345678"),
    ("Persian Rug", "b234s"),
];

impl Rule {
    /// The well-known rules with their names, Life first.
    pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Rule)> {
        PRESETS.into_iter().filter_map(|(name, text)| Some((name, totalistic::parse(text).ok()?)))
    }

    /// What people call this rule, if it is well known.
    pub fn name(&self) -> Option<&'static str> {
        Rule::presets().find(|(_, rule)| rule == self).map(|(name, _)| name)
    }

    /// The rule's name, or its notation if it has none.
    pub(crate) fn title(&self) -> String {
        self.name().map_or_else(|| self.to_string(), String::from)
    }
}

/// The rule of this name, whatever its case, spaces and punctuation.
pub(super) fn find(name: &str) -> Option<Rule> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    let (_, text) = PRESETS.iter().chain(&ALIASES).find(|(known, _)| letters(known).eq(letters(name)))?;
    totalistic::parse(text).ok()
}
