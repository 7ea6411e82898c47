//! The rules that people know by name.

use std::sync::LazyLock;

use super::{Rule, RuleFile, notation};

/// Each name with its two-state rule, in lower case.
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

/// The well-known rules of the other families. A rule file of the same name comes before them.
const PRESETS_WITH_STATES: [(&str, &str); 17] = [
    ("LifeHistory", "LifeHistory"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Fireworks", "2/13/21"),
    ("Lava", "12345/45678/8"),
    ("Bloomerang", "234/34678/24"),
    ("Sticks", "3456/2/6"),
    ("WireWorld", "WireWorld"),
    ("Immigration", "Immigration"),
    ("QuadLife", "QuadLife"),
    ("Langton's ant", "Langtons-Ant"),
    ("Langton's loops", "Langtons-Loops"),
    ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
];

fn preset(text: &str) -> Option<Rule> {
    RuleFile::built_in(text).or_else(|| notation::parse_notation(text)?.ok())
}

impl Rule {
    /// The well-known rules with their names, Life first.
    pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Rule)> {
        type Named = LazyLock<Vec<(&'static str, Rule)>>;
        fn parsed(presets: &[(&'static str, &str)]) -> Vec<(&'static str, Rule)> {
            presets.iter().filter_map(|&(name, text)| Some((name, preset(text)?))).collect()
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
            |&(_, (title, text)): &(usize, (&str, &str))| is_same_name(title, name) || Some(text) == find(name);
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

    /// The rule's name, or its notation if it has none.
    pub(crate) fn title(&self) -> String {
        self.name().map_or_else(|| self.to_string(), String::from)
    }
}

/// The notation of the two-state rule of this name.
pub(super) fn find(name: &str) -> Option<&'static str> {
    PRESETS.into_iter().chain(ALIASES).find(|(known, _)| is_same_name(known, name)).map(|(_, text)| text)
}

pub(super) fn find_with_states(name: &str) -> Option<Rule> {
    let is_named = |known: &str| is_same_name(known, name) || is_same_name(known.trim_end_matches("'s rule"), name);
    preset(PRESETS_WITH_STATES.into_iter().find(|(known, _)| is_named(known))?.1)
}

/// Compares names whatever their case, spaces and punctuation.
fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
