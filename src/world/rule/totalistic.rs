//! The notations that list numbers of neighbours: `B3/S23`, `23/3`, `B2-a/S12`, `B2/S34H`, `B2o/S2m34H`.

use super::neighbours::{HEXAGONAL, MOORE, Neighbours, VON_NEUMANN};
use super::{TwoState, hensel, hexagonal};

/// A number of neighbours, with the shapes that it is limited to or, after a minus, that it excludes.
struct Condition<'a> {
    count: u32,
    excludes: bool,
    letters: &'a str,
}

impl Condition<'_> {
    fn admits(&self, live: u16, neighbours: Neighbours) -> bool {
        let is_listed = || letter(live, neighbours).is_some_and(|letter| self.letters.contains(letter));
        live.count_ones() == self.count && (self.letters.is_empty() || is_listed() != self.excludes)
    }
}

/// The letter of the shape that the live ones among these neighbours form.
fn letter(live: u16, neighbours: Neighbours) -> Option<char> {
    match neighbours {
        MOORE => hensel::letter(live),
        HEXAGONAL => hexagonal::letter(live),
        _ => None,
    }
}

/// Every way in which this many of the neighbours can be alive.
fn arrangements(count: u32, neighbours: Neighbours) -> impl Iterator<Item = u16> {
    (0..=neighbours.mask).filter(move |live| live & !neighbours.mask == 0 && live.count_ones() == count)
}

/// The letters that may follow this number, each with an arrangement of its shape.
fn shapes(count: u32, neighbours: Neighbours) -> Vec<(char, u16)> {
    if neighbours == MOORE {
        return hensel::shapes(count).collect();
    }
    let example = |name| arrangements(count, neighbours).find(|&live| letter(live, neighbours) == Some(name));
    "omp".chars().filter_map(|name| Some((name, example(name)?))).collect()
}

/// Reads a rule that is in lower case and has no spaces, and says which neighbours it was written for.
pub(super) fn parse(text: &str) -> Result<(TwoState, Neighbours), String> {
    let (text, neighbours) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, VON_NEUMANN),
        (_, Some(text)) => (text, HEXAGONAL),
        _ => (text, MOORE),
    };
    let (birth, survival) = halves(text)?;
    let birth = conditions(birth, neighbours)?;
    let survival = conditions(survival, neighbours)?;
    let rule = TwoState::from_fn(|neighbourhood| {
        let conditions = if neighbourhood & TwoState::CENTRE == 0 { &birth } else { &survival };
        conditions.iter().any(|condition| condition.admits(neighbourhood & neighbours.mask, neighbours))
    });
    Ok((rule, neighbours))
}

/// The birth half and the survival half, without their `b` and `s`.
fn halves(text: &str) -> Result<(&str, &str), String> {
    let (first, second) = match text.split(['/', '_']).collect::<Vec<_>>()[..] {
        [first, second] => (first, second),
        [whole] if whole.starts_with(['b', 's']) => {
            whole.split_at(whole[1..].find(['b', 's']).map_or(whole.len(), |place| place + 1))
        }
        [_] => return Err("it needs a B, an S or a slash, as in B3/S23".into()),
        _ => return Err("after a second slash comes only a number of states, as in B2/S/3".into()),
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn conditions(mut text: &str, neighbours: Neighbours) -> Result<Vec<Condition<'_>>, String> {
    let most = neighbours.mask.count_ones();
    let mut conditions = Vec::new();
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or_else(|| format!("{digit:?} is not a number of neighbours"))?;
        if count > most {
            return Err(format!("a cell has only {most} neighbours, not {count}"));
        }
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |place| place + 1);
        let written = text[1..end].trim_end_matches(',');
        let letters = written.strip_prefix('-').unwrap_or(written);
        let excludes = letters != written;
        if let Some(wrong) = letters.chars().find(|&c| shapes(count, neighbours).iter().all(|(name, _)| *name != c)) {
            let suffix = if neighbours == MOORE { String::new() } else { format!(" with {}", neighbours.suffix) };
            return Err(format!("{wrong:?} cannot follow {count}{suffix}"));
        } else if excludes && letters.is_empty() {
            return Err(format!("the minus after {count} needs letters; list each number, as in B345"));
        }
        conditions.push(Condition { count, excludes, letters });
        text = &text[end..];
    }
    Ok(conditions)
}

/// The birth half and the survival half as numbers of these neighbours alone, if they can tell the rule.
pub(super) fn spell_with_counts(rule: &TwoState, neighbours: Neighbours) -> Option<[String; 2]> {
    let counts_at = |centre: u16| {
        let mut outcomes = [None; 9];
        for around in (0..=TwoState::ALL_ALIVE).filter(|n| n & TwoState::CENTRE == 0) {
            let lives = rule.next(around | centre);
            if *outcomes[(around & neighbours.mask).count_ones() as usize].get_or_insert(lives) != lives {
                return None;
            }
        }
        Some(('0'..).zip(outcomes).filter(|(_, lives)| *lives == Some(true)).map(|(digit, _)| digit).collect())
    };
    Some([counts_at(0)?, counts_at(TwoState::CENTRE)?])
}

/// The birth half and the survival half in one of Golly's notations, and the neighbours that they count.
pub(super) fn spell_halves(rule: &TwoState) -> Option<([String; 2], Neighbours)> {
    let with_counts = |neighbours: Neighbours| Some((spell_with_counts(rule, neighbours)?, neighbours));
    let with_letters = || Some((spell_with_letters(rule)?, MOORE));
    [MOORE, VON_NEUMANN, HEXAGONAL].into_iter().find_map(with_counts).or_else(with_letters)
}

/// The birth half and the survival half in Hensel's notation, if the rule is isotropic.
pub(super) fn spell_with_letters(rule: &TwoState) -> Option<[String; 2]> {
    rule.is_isotropic().then(|| spell_shapes(rule, MOORE))
}

/// The rule in hexagonal letters, if they can tell it. Golly does not read them.
pub(super) fn spell_hexagonal(rule: &TwoState) -> Option<String> {
    let [birth, survival] = spell_shapes(rule, HEXAGONAL);
    let text = format!("B{birth}/S{survival}H");
    parse(&text.to_ascii_lowercase()).is_ok_and(|(spelled, _)| spelled == *rule).then_some(text)
}

fn spell_shapes(rule: &TwoState, neighbours: Neighbours) -> [String; 2] {
    let counts = 0..=neighbours.mask.count_ones();
    [0, TwoState::CENTRE].map(|centre| {
        let lives = |live: u16| rule.next(live | centre);
        counts.clone().map(|count| spell_condition(lives, count, neighbours)).collect()
    })
}

fn spell_condition(lives: impl Fn(u16) -> bool, count: u32, neighbours: Neighbours) -> String {
    let shapes = shapes(count, neighbours);
    let letters = |wanted: bool| -> String {
        shapes.iter().filter(|&&(_, shape)| lives(shape) == wanted).map(|(letter, _)| letter).collect()
    };
    let admitted = letters(true);
    let excluded = letters(false);
    match excluded.len() {
        _ if !arrangements(count, neighbours).any(&lives) => String::new(),
        0 => count.to_string(),
        fewer if fewer + 1 < admitted.len() => format!("{count}-{excluded}"),
        _ => format!("{count}{admitted}"),
    }
}
