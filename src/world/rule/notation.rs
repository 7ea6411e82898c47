//! Rules as text: telling the notations apart, and choosing one to write.

use std::fmt;
use std::str::FromStr;

use super::marked::Marks;
use super::neighbours::{MOORE, Neighbours};
use super::{Family, Rule, RuleFile, TwoState, generations, map, names, range, totalistic, unsupported};
use crate::text::printable;
use crate::world::Board;

/// Text that names no rule. The message quotes it and says what is wrong in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad rule \"{quoted}\": {reason}")]
pub struct BadRule {
    quoted: String,
    reason: String,
}

/// More than a rule needs unless it lists a neighbourhood: one with every Hensel letter takes 116 characters.
const LONGEST: usize = 200;

/// Enough for a weight of two digits for each cell in range 50.
const LONGEST_WITH_RANGE: usize = 25_000;

impl BadRule {
    fn new(text: &str, reason: String) -> BadRule {
        BadRule { quoted: printable(&text.trim().chars().take(LONGEST).collect::<String>()), reason }
    }
}

/// Where the rule files are.
pub(crate) trait RuleFinder {
    /// The rule in the file of this name, if there is one, or what is wrong in that file.
    fn find(&self, name: &str) -> Option<Result<Rule, String>>;

    /// What to do about a name for which there is no file.
    fn advice(&self, name: &str) -> String;
}

/// Finds only the rule files that are built in.
pub(crate) struct NoFolders;

impl RuleFinder for NoFolders {
    fn find(&self, name: &str) -> Option<Result<Rule, String>> {
        RuleFile::built_in(name).map(Ok)
    }

    fn advice(&self, _: &str) -> String {
        "write it like B3/S23".into()
    }
}

/// Reads a rule that may end in a board, as `B3/S23:T30,20` does.
pub(crate) fn parse_rule_and_board(text: &str, files: &dyn RuleFinder) -> Result<(Rule, Option<Board>), BadRule> {
    let (rule, board) = text.split_once(':').unwrap_or((text, ""));
    let rule = parse(rule.trim(), files).map_err(|reason| BadRule::new(text, reason))?;
    let board = (!board.trim().is_empty()).then(|| rule.fit_board(Board::parse(board)?)).transpose();
    Ok((rule, board.map_err(|reason| BadRule::new(text, reason))?))
}

/// A notation comes first, then a rule file, and then the names that a rule file may have too.
fn parse(text: &str, files: &dyn RuleFinder) -> Result<Rule, String> {
    let spelled = parse_notation(text);
    if let Some(Ok(rule)) = spelled {
        return Ok(rule);
    }
    let in_file = Some(text).filter(|name| RuleFile::is_name(name)).and_then(|name| files.find(name));
    let refusal = || unsupported::family_of(text).map(|family| Err(format!("egalife does not run {family}")));
    in_file.or_else(|| parse_late_name(text).map(Ok)).or_else(refusal).or(spelled).unwrap_or_else(|| {
        let advice = if RuleFile::is_name(text) { files.advice(text) } else { NoFolders.advice(text) };
        Err(format!("no rule has this name; {advice}"))
    })
}

/// The rule of a name that [`names::find_late`] knows, which may have History or Super after it.
fn parse_late_name(text: &str) -> Option<Rule> {
    if let Some(known) = names::find_late(text) {
        return parse_known(known);
    }
    let (stem, marks) = split_marks(text)?;
    parse_known(&format!("{}{}", names::find_late(stem)?, marks.as_ref()))
}

/// The rule of a notation or of a built-in file, as the tables of names give them.
pub(super) fn parse_known(text: &str) -> Option<Rule> {
    RuleFile::built_in(text).or_else(|| parse_notation(text)?.ok())
}

impl Rule {
    /// Whether the text of a two-state rule, with or without a board, asks for History or Super.
    pub(crate) fn names_marks(text: &str) -> bool {
        split_marks(text.split_once(':').map_or(text, |(rule, _)| rule).trim()).is_some()
    }
}

fn split_marks(text: &str) -> Option<(&str, Marks)> {
    [Marks::History, Marks::Super].into_iter().find_map(|marks| {
        let (stem, end) = text.split_at_checked(text.len().checked_sub(marks.as_ref().len())?)?;
        end.eq_ignore_ascii_case(marks.as_ref()).then_some((stem, marks))
    })
}

/// `None` means that the text does not look like any notation.
pub(super) fn parse_notation(text: &str) -> Option<Result<Rule, String>> {
    if text.len() > if text.contains(',') { LONGEST_WITH_RANGE } else { LONGEST } {
        return Some(Err("it is longer than any rule".into()));
    }
    let text: String = text.split_whitespace().collect();
    let Some((stem, marks)) = split_marks(&text) else {
        let plain = || Some(parse_two_state(&text)?.map(|(rule, _)| rule.into()));
        return range::parse(&text).or_else(|| generations::parse(&text)).or_else(plain);
    };
    let counted = || Some(*generations::parse(stem)?.ok()?.two_state()?);
    let base = counted().map(|base| Ok((base, MOORE))).or_else(|| parse_two_state(stem))?;
    Some(base.map(|(base, neighbours)| Rule::marked(base, neighbours, marks)))
}

fn parse_two_state(text: &str) -> Option<Result<(TwoState, Neighbours), String>> {
    let lower = names::find(text).map_or_else(|| text.to_ascii_lowercase(), String::from);
    Some(match lower.as_bytes() {
        [] => Err("type a rule, like B3/S23".into()),
        [b'm', b'a', b'p', ..] => map::parse(&text[3..]),
        [b'w', b'0'..=b'9', ..] => map::parse_wolfram(&text[1..]).map(|rule| (rule, MOORE)),
        [b'b' | b's'] | [b'b' | b's', b'0'..=b'9' | b'/' | b'_' | b'b' | b's', ..] | [b'0'..=b'9' | b'/', ..] => {
            totalistic::parse(&lower)
        }
        _ => return None,
    })
}

impl FromStr for Rule {
    type Err = BadRule;

    fn from_str(text: &str) -> Result<Rule, BadRule> {
        match parse_rule_and_board(text, &NoFolders)? {
            (rule, None) => Ok(rule),
            (_, Some(_)) => Err(BadRule::new(text, "the board after the colon is no part of a rule".into())),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Family::TwoState(rule) => totalistic::spell_halves(rule)
                .map(|([birth, survival], neighbours)| format!("B{birth}/S{survival}{}", neighbours.suffix))
                .or_else(|| map::spell_wolfram(rule))
                .unwrap_or_else(|| map::spell(rule, MOORE)),
            Family::Generations(rule) => rule.to_string(),
            Family::Marked(rule) => rule.to_string(),
            Family::Range(rule) => rule.to_string(),
            Family::File(file) => file.to_string(),
        })
    }
}
