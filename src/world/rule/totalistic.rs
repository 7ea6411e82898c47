//! The notations that list numbers of neighbours: `B3/S23`, `23/3`, `B2-a/S12`, `B2/S34H`.

use super::neighbours::{HEXAGONAL, MOORE, Neighbours, VON_NEUMANN};
use super::{TwoState, hensel};

/// A number of neighbours, with the shapes that it is limited to or, after a minus, that it excludes.
struct Condition<'a> {
    count: u32,
    excludes: bool,
    letters: &'a str,
}

impl Condition<'_> {
    fn admits(&self, neighbours: u16) -> bool {
        let is_listed = || hensel::letter(neighbours).is_some_and(|letter| self.letters.contains(letter));
        neighbours.count_ones() == self.count && (self.letters.is_empty() || is_listed() != self.excludes)
    }
}

/// Reads a rule that is in lower case and has no spaces, and says which neighbours it was written for.
pub(super) fn parse(text: &str) -> Result<(TwoState, Neighbours), String> {
    let (text, neighbours) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, VON_NEUMANN),
        (_, Some(text)) => (text, HEXAGONAL),
        _ => (text, MOORE),
    };
    let (birth, survival) = halves(text)?;
    let (birth, survival) = (conditions(birth, neighbours)?, conditions(survival, neighbours)?);
    let rule = TwoState::from_fn(|neighbourhood| {
        let conditions = if neighbourhood & TwoState::CENTRE == 0 { &birth } else { &survival };
        conditions.iter().any(|condition| condition.admits(neighbourhood & neighbours.mask))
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
        let shapes = text[1..end].trim_end_matches(',');
        let letters = shapes.strip_prefix('-').unwrap_or(shapes);
        let excludes = letters != shapes;
        if let Some(wrong) = letters.chars().find(|&c| hensel::shapes(count).all(|(letter, _)| letter != c)) {
            return Err(format!("{wrong:?} cannot follow {count}"));
        } else if excludes && letters.is_empty() {
            return Err(format!("the minus after {count} needs letters; list each number, as in B345"));
        } else if !letters.is_empty() && neighbours != MOORE {
            return Err(format!("letters cannot be used with {}", neighbours.suffix));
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

/// The birth half and the survival half in Hensel's notation, if the rule is isotropic.
pub(super) fn spell_with_letters(rule: &TwoState) -> Option<[String; 2]> {
    let half = |centre: u16| (0..=8).map(|count| spell_condition(rule, centre, count)).collect::<String>();
    rule.is_isotropic().then(|| [half(0), half(TwoState::CENTRE)])
}

fn spell_condition(rule: &TwoState, centre: u16, count: u32) -> String {
    let letters = |lives: bool| -> String {
        let shapes = hensel::shapes(count).filter(|(_, shape)| rule.next(shape | centre) == lives);
        shapes.map(|(letter, _)| letter).collect()
    };
    let (admitted, excluded) = (letters(true), letters(false));
    let occurs = match count {
        0 => rule.next(centre),
        8 => rule.next(MOORE.mask | centre),
        _ => !admitted.is_empty(),
    };
    match excluded.len() {
        _ if !occurs => String::new(),
        0 => count.to_string(),
        fewer if fewer + 1 < admitted.len() => format!("{count}-{excluded}"),
        _ => format!("{count}{admitted}"),
    }
}
