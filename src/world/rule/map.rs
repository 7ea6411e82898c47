//! The notations that give the table itself: `MAP…` in base 64, and Wolfram's `W22`.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::Rule;

const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Reads what follows `MAP`.
pub(super) fn parse(data: &str) -> Result<Rule, String> {
    let data = data.trim_end_matches('=');
    // The bits of a neighbourhood that make up an index into the data, from the highest.
    let bits: &[u16] = match data.len() {
        86 => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        22 => &[1, 0, 5, 4, 3, 8, 7],
        6 => &[7, 5, 4, 3, 1],
        other => return Err(format!("MAP takes 86, 22 or 6 characters, not {other}")),
    };
    let bytes = BASE64.decode(data).map_err(|_| "MAP takes only letters, digits, + and /")?;
    Ok(Rule::from_fn(|neighbourhood| {
        let index = bits.iter().fold(0, |index, bit| index << 1 | usize::from(neighbourhood >> bit & 1));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    }))
}

pub(super) fn spell(rule: &Rule) -> String {
    let bytes: Vec<u8> = rule.table.iter().flat_map(|word| word.reverse_bits().to_be_bytes()).collect();
    format!("MAP{}", BASE64.encode(bytes))
}

/// Reads what follows `W`.
pub(super) fn parse_wolfram(number: &str) -> Result<Rule, String> {
    let number = number.parse().ok().filter(|number: &u8| number.is_multiple_of(2));
    number.map(wolfram).ok_or_else(|| "W takes an even number from 0 to 254".into())
}

pub(super) fn spell_wolfram(rule: &Rule) -> Option<String> {
    let number = (1..8).map(|above| u8::from(rule.next(above << 6)) << above).sum();
    (wolfram(number) == *rule).then(|| format!("W{number}"))
}

/// Live cells stay, and the three cells above decide a birth, so each row is the next state of the row above.
fn wolfram(number: u8) -> Rule {
    Rule::from_fn(|neighbourhood| neighbourhood & Rule::CENTRE != 0 || number >> (neighbourhood >> 6) & 1 == 1)
}
