//! The inks that a rule's states are drawn in. They differ from each other for as long as there are enough.

use super::Colour::{self, *};
use super::{Ink, Theme};
use crate::world::{Rgb, Rule, State};

/// The inks of the stages of dying, from hot to cold. An ink is used if the rule has at least as many stages as the
/// number beside it.
#[rustfmt::skip]
const EMBERS: [(Ink, usize); 14] = [
    (Ink(Yellow, Yellow), 3), (Ink(Yellow, LightRed), 7), (Ink(Yellow, Red), 11), (Ink(LightRed, LightRed), 1),
    (Ink(LightRed, Brown), 12), (Ink(Brown, Brown), 6), (Ink(Brown, Red), 13), (Ink(Red, Red), 2),
    (Ink(Red, Magenta), 8), (Ink(Magenta, Magenta), 4), (Ink(Magenta, Blue), 9), (Ink(Blue, Blue), 5),
    (Ink(Blue, DarkGrey), 14), (Ink(Blue, Black), 10),
];

/// The same in the Rings theme.
#[rustfmt::skip]
const RAINBOW: [(Ink, usize); 10] = [
    (Ink(Yellow, Yellow), 2), (Ink(LightGreen, LightGreen), 1), (Ink(Green, Green), 6), (Ink(Cyan, Cyan), 7),
    (Ink(LightCyan, LightCyan), 9), (Ink(LightBlue, LightBlue), 3), (Ink(Blue, Blue), 5), (Ink(Magenta, Magenta), 4),
    (Ink(LightMagenta, LightMagenta), 8), (Ink(LightRed, LightRed), 10),
];

/// The inks of Life in colours. To an eye that confuses red and green, yellow would look like the first.
const LIFE_INKS: [Colour; 4] = [LightGreen, LightRed, LightBlue, White];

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
pub(crate) fn state_inks(rule: &Rule, theme: Theme) -> Vec<Ink> {
    let paper = theme.palette().paper;
    let against_paper = |colour: Colour| Ink::solid(if colour == paper { Black } else { colour });
    let live = if rule.decays() {
        let ramp: &[(Ink, usize)] = if theme == Theme::Rings { &RAINBOW } else { &EMBERS };
        [against_paper(White)].into_iter().chain(decay_inks(usize::from(rule.last_state()) - 1, ramp)).collect()
    } else if rule.is_coloured_life() {
        LIFE_INKS.into_iter().take(rule.last_state().into()).map(against_paper).collect()
    } else {
        nearest_inks(rule, paper)
    };
    [Ink::solid(paper)].into_iter().chain(live).collect()
}

fn decay_inks(dying: usize, ramp: &[(Ink, usize)]) -> Vec<Ink> {
    let ramp: Vec<Ink> = ramp.iter().filter(|&&(_, needed_from)| needed_from <= dying).map(|&(ink, _)| ink).collect();
    (0..dying).map(|stage| ramp[stage * ramp.len() / dying]).collect()
}

/// Gives each state the free ink that is nearest to its colour: solid colours first, and then chessboards of two.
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
        state_inks(&rule(text), Theme::Ega)
    }

    #[test]
    fn history_has_the_colours_of_the_forums() {
        assert_eq!(inks("LifeHistory"), [Black, LightGreen, Blue, White, LightRed, Yellow, DarkGrey].map(Ink::solid));
    }

    /// Without green cones, red and green light are seen as one mixture of both (Viénot, Brettel and Mollon, 1999).
    #[test]
    fn the_four_inks_differ_for_an_eye_that_confuses_red_and_green() {
        let seen = |Ink(colour, _): Ink| {
            let [red, green, blue] = colour.rgb().map(|part| (f64::from(part) / 255.0).powf(2.2));
            [0.29275 * red + 0.70725 * green, blue].map(|light| 255.0 * light.powf(1.0 / 2.2))
        };
        let differ = |a: Ink, b: Ink| (0..2).any(|part| (seen(a)[part] - seen(b)[part]).abs() > 55.0);
        let inks = inks("QuadLife");
        assert!(!differ(Ink::solid(LightGreen), Ink::solid(Yellow)));
        assert!((0..5).all(|a| (0..a).all(|b| differ(inks[a], inks[b]))), "{inks:?}");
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
