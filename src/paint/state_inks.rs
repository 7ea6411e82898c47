//! The inks that a rule's states are drawn in. They differ from each other for as long as there are enough.

use super::Colour::{self, *};
use super::Ink;
use crate::world::{Rgb, Rule, State};

/// The stages of dying, from hot to cold, each with the number of stages from which on it is needed.
#[rustfmt::skip]
const EMBERS: [(Ink, usize); 14] = [
    (Ink(Yellow, Yellow), 3), (Ink(Yellow, LightRed), 7), (Ink(Yellow, Red), 11), (Ink(LightRed, LightRed), 1),
    (Ink(LightRed, Brown), 12), (Ink(Brown, Brown), 6), (Ink(Brown, Red), 13), (Ink(Red, Red), 2),
    (Ink(Red, Magenta), 8), (Ink(Magenta, Magenta), 4), (Ink(Magenta, Blue), 9), (Ink(Blue, Blue), 5),
    (Ink(Blue, DarkGrey), 14), (Ink(Blue, Black), 10),
];

/// For the states whose rule names no colour, in turn.
const UNNAMED: [Colour; 14] = [
    LightGreen,
    LightRed,
    LightBlue,
    Yellow,
    LightMagenta,
    LightCyan,
    White,
    Brown,
    Green,
    Red,
    Cyan,
    Magenta,
    Blue,
    LightGrey,
];

/// The ink of each state, from state 0, which is the paper.
pub(crate) fn state_inks(rule: &Rule, paper: Colour) -> Vec<Ink> {
    let live = if rule.decays() { decay_inks(rule.last_state().into(), paper) } else { nearest_inks(rule, paper) };
    [Ink::solid(paper)].into_iter().chain(live).collect()
}

fn decay_inks(count: usize, paper: Colour) -> Vec<Ink> {
    let dying = count - 1;
    let ramp: Vec<Ink> =
        EMBERS.into_iter().filter(|&(_, needed_from)| needed_from <= dying).map(|(ink, _)| ink).collect();
    let alive = Ink::solid(if paper == White { Black } else { White });
    [alive].into_iter().chain((0..dying).map(|stage| ramp[stage * ramp.len() / dying])).collect()
}

/// Solid colours go first, each to the state that wants it most, and then chessboards of two.
fn nearest_inks(rule: &Rule, paper: Colour) -> Vec<Ink> {
    let unnamed = |state: State| UNNAMED[usize::from(state - 1) % UNNAMED.len()].rgb();
    let wanted: Vec<Rgb> =
        (1..=rule.last_state()).map(|state| rule.colour(state).unwrap_or_else(|| unnamed(state))).collect();
    let solid: Vec<Ink> = Colour::ALL.into_iter().filter(|&colour| colour != paper).map(Ink::solid).collect();
    let mixed: Vec<Ink> = (0..16).flat_map(|a| (0..a).map(move |b| Ink(Colour::ALL[a], Colour::ALL[b]))).collect();
    let mut inks = vec![None; wanted.len()];
    for offer in [&solid, &mixed, &mixed] {
        let lacking = (0..wanted.len()).filter(|&state| inks[state].is_none());
        let mut pairs: Vec<(usize, usize)> =
            lacking.flat_map(|state| (0..offer.len()).map(move |ink| (state, ink))).collect();
        pairs.sort_by_cached_key(|&(state, ink)| distance(wanted[state], offer[ink]));
        let mut is_taken = vec![false; offer.len()];
        for (state, ink) in pairs {
            if inks[state].is_none() && !std::mem::replace(&mut is_taken[ink], true) {
                inks[state] = Some(offer[ink]);
            }
        }
    }
    inks.into_iter().flatten().collect()
}

/// A light colour also stands for the pure one that EGA lacks, as light red does for red.
fn distance(wanted: Rgb, Ink(first, second): Ink) -> u32 {
    let from = |look: fn(Colour) -> Rgb| {
        (0..3)
            .map(|part| u32::from(wanted[part].abs_diff(look(first)[part].midpoint(look(second)[part]))).pow(2))
            .sum::<u32>()
    };
    from(Colour::rgb).min(from(|colour| {
        colour.rgb().map(|part| if part == 0x55 && colour.rgb().contains(&0xff) { 0 } else { part })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::oracle::rule;

    fn inks(text: &str) -> Vec<Ink> {
        state_inks(&rule(text), Black)
    }

    #[test]
    fn history_has_the_colours_of_the_forums() {
        assert_eq!(inks("LifeHistory"), [Black, LightGreen, Blue, White, LightRed, Yellow, DarkGrey].map(Ink::solid));
    }

    #[test]
    fn states_differ_from_each_other_and_from_the_paper() {
        for text in ["/2/3", "345/2/4", "2/2/9", "2/2/16", "LifeSuper", "WireWorld", "Langtons-Ant", "Langtons-Loops"] {
            let inks = inks(text);
            assert_eq!(inks.len(), usize::from(rule(text).last_state()) + 1);
            assert!(inks.iter().enumerate().all(|(state, ink)| !inks[..state].contains(ink)), "{text}: {inks:?}");
        }
    }
}
