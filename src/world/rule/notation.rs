//! Rules as text: telling the notations apart, and choosing one to write.

use std::fmt;
use std::str::FromStr;

use super::{Rule, map, names, totalistic};
use crate::text::printable;
use crate::world::Board;

/// Text that names no rule. The message quotes it and says what is wrong in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad rule \"{quoted}\": {reason}")]
pub struct BadRule {
    quoted: String,
    reason: String,
}

/// More than any rule needs: one that lists every Hensel letter takes 116 characters.
const LONGEST: usize = 200;

impl BadRule {
    fn new(text: &str, reason: String) -> BadRule {
        BadRule { quoted: printable(&text.trim().chars().take(LONGEST).collect::<String>()), reason }
    }
}

/// Reads a rule that may end in a board, as `B3/S23:T30,20` does.
pub(crate) fn parse_rule_and_board(text: &str) -> Result<(Rule, Option<Board>), BadRule> {
    let (rule, board) = text.split_once(':').unwrap_or((text, ""));
    let rule = parse(rule).map_err(|reason| BadRule::new(text, reason))?;
    let board = (!board.trim().is_empty()).then(|| Board::parse(board)).transpose();
    Ok((rule, board.map_err(|reason| BadRule::new(text, reason))?))
}

impl Rule {
    /// Whether this is the name of a History or Super rule: a two-state rule whose further states are marks.
    pub(crate) fn has_marks(text: &str) -> bool {
        let rule = text.split_once(':').map_or(text, |(rule, _)| rule).trim();
        without_marks(rule) != rule
    }
}

fn without_marks(text: &str) -> &str {
    let stem = |suffix: &str| {
        let (stem, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(stem)
    };
    stem("History").or_else(|| stem("Super")).unwrap_or(text)
}

fn parse(text: &str) -> Result<Rule, String> {
    if text.len() > LONGEST {
        return Err("it is longer than any rule".into());
    }
    let compact: String = text.split_whitespace().collect();
    let text = without_marks(&compact);
    if let Some(rule) = names::find(text) {
        return Ok(rule);
    }
    let lower = text.to_ascii_lowercase();
    match lower.as_bytes() {
        [] => Err("type a rule, like B3/S23".into()),
        [b'm', b'a', b'p', ..] => map::parse(&text[3..]),
        [b'w', b'0'..=b'9', ..] => map::parse_wolfram(&text[1..]),
        [b'r', b'0'..=b'9', ..] => Err("egalife does not run Larger than Life rules".into()),
        [b'b' | b's'] | [b'b' | b's', b'0'..=b'9' | b'/' | b'_' | b'b' | b's', ..] | [b'0'..=b'9' | b'/', ..] => {
            totalistic::parse(&lower)
        }
        _ => Err("no two-state rule has this name; write it like B3/S23".into()),
    }
}

impl FromStr for Rule {
    type Err = BadRule;

    fn from_str(text: &str) -> Result<Rule, BadRule> {
        match parse_rule_and_board(text)? {
            (rule, None) => Ok(rule),
            (_, Some(_)) => Err(BadRule::new(text, "the board after the colon is no part of a rule".into())),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = totalistic::spell_with_counts(self)
            .or_else(|| totalistic::spell_with_letters(self))
            .or_else(|| map::spell_wolfram(self))
            .unwrap_or_else(|| map::spell(self));
        f.pad(&text)
    }
}
