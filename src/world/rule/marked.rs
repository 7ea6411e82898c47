//! History and Super: a two-state rule whose further states are trails and marks.
//!
//! Odd states are alive, and the base rule decides births and survivals from them alone. Only state 6, which kills
//! its neighbours, changes which cells live. History is Super with no state above 6.

use std::fmt;

use super::neighbours::MOORE;
use super::{Family, Neighbours, Rgb, Rule, TwoState, map, totalistic};
use crate::world::{Generation, State, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marked {
    /// The two-state rule that the live cells follow. It is never one whose background flips in each generation.
    pub(crate) base: TwoState,
    /// The cells that count as beside a cell.
    pub(crate) neighbours: Neighbours,
    pub(super) marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::AsRefStr)]
pub(super) enum Marks {
    History,
    Super,
}

const HISTORY_COLOURS: [u32; 6] = [0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];

#[rustfmt::skip]
const SUPER_COLOURS: [u32; 25] = [
    0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0,
    0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1,
    0x00ff7f, 0x010101, 0xff007f,
];

impl Marked {
    /// The state itself if it can change which cells live, and else just 0 or 1.
    pub(crate) fn without_idle_mark(state: State) -> State {
        // Beside a wall, state 8 and the even states from 14 up delay a birth.
        let matters = matches!(state, Marked::WALL | 8 | 14..) && state.is_multiple_of(2);
        if matters { state } else { state % 2 }
    }

    /// The state that never changes, and kills the cells beside it.
    pub(crate) const WALL: State = 6;

    pub(super) fn last_state(&self) -> State {
        self.colours().len() as State
    }

    /// The table by which the cells in odd states live and die.
    pub(crate) fn stored_base(&self) -> TwoState {
        self.base.step_from(Generation::ZERO)
    }

    /// The next state of a cell. `beside` has a bit for each state among its neighbours, and `lives` is the base
    /// rule's verdict.
    pub(crate) fn next(state: State, beside: u32, lives: bool) -> State {
        let has = |states: &[State]| states.iter().any(|state| beside >> state & 1 == 1);
        let is_alive = state % 2 == 1;
        let by_wall = has(&[Marked::WALL]);
        let live_beside = beside & 0xaaaa_aaaa;
        match state {
            Marked::WALL => state,
            7 | 8 | 13.. if by_wall => 0,
            _ if is_alive && lives && !by_wall => state,
            3 | 5 => 4,
            1 | 7 | 9 | 11 => state + 1,
            _ if is_alive => 0,
            4 | 8 if lives => state - 1,
            _ if lives => born_among(live_beside),
            14 => 0,
            16 if live_beside != 0 || has(&[14]) => 14,
            24 if live_beside != 0 || has(&[14, 18]) => 18,
            18 if has(&[22]) => 22,
            20 if has(&[18]) => 18,
            22 if has(&[20]) => 20,
            _ => state,
        }
    }

    fn colours(&self) -> &'static [u32] {
        if self.marks == Marks::History { &HISTORY_COLOURS } else { &SUPER_COLOURS }
    }

    pub(super) fn colour(&self, state: State) -> Option<Rgb> {
        let [_, colour @ ..] = self.colours().get(usize::from(state).checked_sub(1)?)?.to_be_bytes();
        Some(colour)
    }

    pub(super) fn state_name(state: State) -> Option<&'static str> {
        ["dead", "alive", "trail", "marked alive", "marked dead", "start", "wall"].get(usize::from(state)).copied()
    }
}

/// The state of a newborn cell, from a bit for each state among its live neighbours.
fn born_among(parents: u32) -> State {
    const FIRST_LABEL: u32 = 13;
    let low = parents % (1 << FIRST_LABEL);
    let labels = parents >> FIRST_LABEL;
    let highest = parents.checked_ilog2().unwrap_or(1) as State;
    let inherits = parents.count_ones() == 1 && highest >= 9
        || low == 1 << 3 && labels.count_ones() == 1
        || [1 << 7 | 1 << 9, 1 << 7 | 1 << 11].contains(&parents);
    match () {
        () if inherits => highest,
        () if parents != 0 && low & !(1 << 7) == 0 => FIRST_LABEL as State,
        () => 1,
    }
}

impl Rule {
    /// A base rule that strobes can keep no marks, and stays as it is.
    pub(super) fn marked(base: TwoState, neighbours: Neighbours, marks: Marks) -> Rule {
        if base.strobes() { base.into() } else { Rule(Family::Marked(Marked { base, neighbours, marks })) }
    }

    /// The History rule that leaves a trail behind this one, if there is one.
    pub(crate) fn with_history(&self) -> Option<Rule> {
        let base = *self.two_state()?;
        let neighbours = totalistic::spell_halves(&base).map_or(MOORE, |(_, neighbours)| neighbours);
        Some(Rule::marked(base, neighbours, Marks::History)).filter(Rule::has_marks)
    }

    /// The rule beneath a History or Super rule. Any other stays as it is.
    pub(crate) fn without_marks(&self) -> Rule {
        if let Family::Marked(marked) = self.0 { marked.base.into() } else { *self }
    }
}

impl World {
    /// The live cells of a History or Super world, in its base rule. Any other world stays as it is.
    ///
    /// A wall (state 6) is dropped like any other mark, so a world that has one gets another future.
    pub fn without_marks(&self) -> World {
        if self.rule.has_marks() { self.with_rule(self.rule.without_marks()) } else { self.clone() }
    }

    /// The live cells of QuadLife or Immigration, in Life. Any other world stays as it is.
    pub(crate) fn without_colours(&self) -> World {
        if self.rule.is_coloured_life() { self.with_rule(Rule::life()) } else { self.clone() }
    }

    /// The world without the marks that never change which cells live. With its trail, a moving pattern would never be
    /// seen to repeat.
    pub(crate) fn without_idle_marks(&self) -> World {
        if !self.has_walls() {
            return self.without_marks();
        }
        self.with_pattern(self.pattern.mapped(Marked::without_idle_mark))
    }

    /// Whether some marks change which cells live, so that the world without them has another future.
    pub(crate) fn has_walls(&self) -> bool {
        self.rule.has_marks() && self.pattern.state_counts().iter().any(|&(state, _)| state == Marked::WALL)
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Marked { base, neighbours, marks } = self;
        let with_letters = || totalistic::spell_with_letters(base).filter(|_| *neighbours == MOORE);
        match totalistic::spell_with_counts(base, *neighbours).or_else(with_letters) {
            _ if *base == TwoState::life() => write!(f, "Life"),
            Some([birth, survival]) => write!(f, "B{birth}/S{survival}{}", neighbours.suffix),
            None => write!(f, "{}", map::spell(base, *neighbours)),
        }?;
        f.write_str(marks.as_ref())
    }
}
