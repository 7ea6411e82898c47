//! The notations that give the table itself: `MAP…` in base 64, and Wolfram's `W22`.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::TwoState;
use super::neighbours::{HEXAGONAL, MOORE, Neighbours, VON_NEUMANN};

const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The bits of a neighbourhood that make up an index into the data, from the highest.
fn index_bits(neighbours: Neighbours) -> &'static [u16] {
    match neighbours {
        HEXAGONAL => &[1, 0, 5, 4, 3, 8, 7],
        VON_NEUMANN => &[7, 5, 4, 3, 1],
        _ => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
    }
}

fn index(neighbourhood: u16, neighbours: Neighbours) -> usize {
    index_bits(neighbours).iter().fold(0, |index, bit| index << 1 | usize::from(neighbourhood >> bit & 1))
}

/// Reads what follows `MAP`, and says which neighbours it was written for.
pub(super) fn parse(data: &str) -> Result<(TwoState, Neighbours), String> {
    let data = data.trim_end_matches('=');
    let neighbours = match data.len() {
        86 => MOORE,
        22 => HEXAGONAL,
        6 => VON_NEUMANN,
        other => return Err(format!("MAP takes 86, 22 or 6 characters, not {other}")),
    };
    let bytes = BASE64.decode(data).map_err(|_| "MAP takes only letters, digits, + and /")?;
    let is_set = |index: usize| bytes[index / 8] << (index % 8) & 0x80 != 0;
    Ok((TwoState::from_fn(|neighbourhood| is_set(index(neighbourhood, neighbours))), neighbours))
}

/// Spells a rule that depends on no other neighbours than these.
pub(super) fn spell(rule: &TwoState, neighbours: Neighbours) -> String {
    let mut bytes = vec![0u8; (1 << index_bits(neighbours).len()) / 8];
    for neighbourhood in (0..=TwoState::ALL_ALIVE).filter(|&neighbourhood| rule.next(neighbourhood)) {
        let index = index(neighbourhood, neighbours);
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}

/// Reads what follows `W`.
pub(super) fn parse_wolfram(number: &str) -> Result<TwoState, String> {
    let number = number.parse().ok().filter(|number: &u8| number.is_multiple_of(2));
    number.map(wolfram).ok_or_else(|| "W takes an even number from 0 to 254".into())
}

pub(super) fn spell_wolfram(rule: &TwoState) -> Option<String> {
    let number = (1..8).map(|above| u8::from(rule.next(above << 6)) << above).sum();
    (wolfram(number) == *rule).then(|| format!("W{number}"))
}

/// Live cells stay, and the three cells above decide a birth, so each row is the next state of the row above.
fn wolfram(number: u8) -> TwoState {
    TwoState::from_fn(|neighbourhood| neighbourhood & TwoState::CENTRE != 0 || number >> (neighbourhood >> 6) & 1 == 1)
}
