//! The names that people know rules by, each with its notation.

/// Each name with its two-state rule, in lower case.
pub(super) const PRESETS: [(&str, &str); 21] = [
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
pub(super) const PRESETS_WITH_STATES: [(&str, &str); 17] = [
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

/// Names from forum posts and from MCell, which are never shown. A rule file of the same name comes before them.
const LATE_ALIASES: [(&str, &str); 21] = [
    ("LeapLife", "B2n3/S23-q"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("HoneyLife", "B38/S238"),
    ("EightLife", "B3/S238"),
    ("LowLife", "B3/S13"),
    ("Salad", "B2i34c/S2-i3"),
    ("tHighLife", "B36/S2-i34q"),
    ("Coagulations", "B378/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("Assimilation", "B345/S4567"),
    ("Long Life", "B345/S5"),
    ("Stains", "B3678/S235678"),
    ("Pseudo Life", "B357/S238"),
    ("Flock", "B3/S12"),
    ("DotLife", "B3/S023"),
    ("Vote", "B5678/S45678"),
    ("Live Free or Die", "B2/S0"),
    ("Xtasy", "1456/2356/16"),
    ("Swirl", "23/34/8"),
    ("Transers", "345/26/5"),
    ("BelZhab", "23/23/8"),
];

/// The notation of the two-state rule of this name.
pub(super) fn find(name: &str) -> Option<&'static str> {
    PRESETS.into_iter().chain(ALIASES).find(|(known, _)| is_same_name(known, name)).map(|(_, text)| text)
}

/// The notation for a name that counts only if no rule file has it.
pub(super) fn find_late(name: &str) -> Option<&'static str> {
    let is_named = |known: &str| is_same_name(known, name) || is_same_name(known.trim_end_matches("'s rule"), name);
    PRESETS_WITH_STATES.into_iter().chain(LATE_ALIASES).find(|(known, _)| is_named(known)).map(|(_, text)| text)
}

/// Compares names whatever their case and whatever parts their words. Any other sign is part of a name: `Conway++`
/// and `Life-` are not Life.
pub(super) fn is_same_name(known: &str, name: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !c.is_whitespace() && !"-_&.'’".contains(c)).map(|c| c.to_ascii_lowercase())
    }
    name.trim_matches(['-', '_', '&']) == name && letters(known).eq(letters(name))
}
