//! The three notations of Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` and `5,34,45,34,58`.

use std::fmt;

use super::{CountSet, Neighbourhood, RangeRule, Tiling};
use crate::world::State;
use crate::world::rule::intern::Interner;
use crate::world::rule::{Family, Rule};

const WIDEST: i32 = 500;

static RULES: Interner<RangeRule> = Interner::new();

/// `None` means that the text, which has no spaces, does not look like such a rule.
pub(in crate::world::rule) fn parse(text: &str) -> Option<Result<Rule, String>> {
    let text = text.to_ascii_uppercase();
    let is_number = |part: &&str| part.parse::<u64>().is_ok();
    let rule = match text.split(',').collect::<Vec<_>>()[..] {
        ref parts @ [r, b_min, b_max, s_min, s_max] if parts.iter().all(is_number) => {
            parse_lettered(&format!("R{r},C0,M1,S{s_min}..{s_max},B{b_min}..{b_max}"))
        }
        [first, ..] if first.strip_prefix('R').as_ref().is_some_and(is_number) => parse_lettered(&text),
        _ => return None,
    };
    let interned = rule.and_then(|rule| RULES.intern(rule.to_string(), || Ok((rule, 4 * text.len()))));
    Some(interned.map(|rule| Rule(Family::Range(rule))))
}

fn parse_lettered(text: &str) -> Result<RangeRule, String> {
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, birth) = text.split_once(",B").ok_or("it lacks its births, as in R5,C2,S33-57,B34-45")?;
    let (text, survival) = text.split_once(",S").ok_or("it needs S before B, as in R5,C2,S33-57,B34-45")?;
    let (text, middle) = text.split_once(",M").unwrap_or((text, "0"));
    let (range, states) = text[1..].split_once(",C").ok_or("it needs C after R, as in R5,C2,S33-57,B34-45")?;
    let range = number("R", range, 1, WIDEST)?;
    let states = number("C", states, 0, 256)?.max(2);
    let (neighbourhood, tiling) = Tiling::split(neighbourhood);
    let rule = RangeRule {
        range,
        last: (states - 1) as State,
        neighbourhood: Neighbourhood::parse(&neighbourhood, range, states as usize)?,
        tiling,
        counts_itself: number("M", middle, 0, 1)? == 1,
        birth: counts("B", birth)?,
        survival: counts("S", survival)?,
    };
    if rule.has_b0() && (rule.last > 1 || rule.state_factors().is_some()) {
        return Err("empty space may give birth only with two states and no weights for them".into());
    }
    Ok(rule)
}

fn number(letter: &str, text: &str, least: i32, most: i32) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{letter} takes a number from {least} to {most}, not \"{text:.20}\""))
}

fn counts(letter: &str, list: &str) -> Result<CountSet, String> {
    let stretch = |item: &str| {
        let (first, last) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
        Ok((number(letter, first, 0, CountSet::LIMIT)?, number(letter, last, 0, CountSet::LIMIT)?))
    };
    list.split(',').filter(|item| !item.is_empty()).map(stretch).collect::<Result<Vec<_>, String>>().map(CountSet::new)
}

/// The first notation, which every Golly reads, wherever it can tell the rule.
impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RangeRule { range, neighbourhood, .. } = self;
        let states = usize::from(self.last) + 1;
        if let (Neighbourhood::Shape('M' | 'N' | 'C'), [survival], [birth]) =
            (neighbourhood, self.survival.stretches(), self.birth.stretches())
        {
            let states = if states == 2 { 0 } else { states };
            let middle = u8::from(self.counts_itself);
            let [survival, birth] = [survival, birth].map(|(first, last)| format!("{first}..{last}"));
            return write!(f, "R{range},C{states},M{middle},S{survival},B{birth},N{neighbourhood}");
        }
        let own_weight = i32::from(self.counts_itself && !neighbourhood.is_weighted());
        write!(f, "R{range},C{states},S{},B{}", list(&self.survival.raised(-own_weight)), list(&self.birth))?;
        if self.is_square() { Ok(()) } else { write!(f, ",N{neighbourhood}{}", self.tiling) }
    }
}

fn list(counts: &CountSet) -> String {
    let item = |&(first, last): &(i32, i32)| {
        if first.max(0) == last { last.to_string() } else { format!("{}-{last}", first.max(0)) }
    };
    counts.stretches().iter().filter(|(_, last)| *last >= 0).map(item).collect::<Vec<_>>().join(",")
}
