//! The state that the tools draw in.

use crate::world::{Pattern, Rule, State, World};

/// The inks on offer and the one in hand.
#[derive(Clone, Copy)]
pub(crate) struct Inks {
    /// The rule whose states the inks are. On a Life board it is QuadLife, which a second ink turns the board into.
    rule: Rule,
    state: State,
    /// Whether the eraser is in hand, with which the left button removes cells as the right does.
    is_eraser: bool,
}

impl Default for Inks {
    fn default() -> Inks {
        Inks { rule: Rule::life(), state: 1, is_eraser: false }
    }
}

impl Inks {
    /// Offers the inks of the board's rule. Another rule's states mean other things, so the ink goes back to the first.
    pub(crate) fn follow(&mut self, rule: Rule, offers_colours: bool) {
        let rule = if rule == Rule::life() && offers_colours { Rule::quad_life() } else { rule };
        if rule != self.rule {
            *self = Inks { rule, state: 1, ..*self };
        }
    }

    pub(crate) fn rule(self) -> Rule {
        self.rule
    }

    pub(crate) fn state(self) -> State {
        self.state
    }

    pub(crate) fn is_eraser(self) -> bool {
        self.is_eraser
    }

    pub(crate) fn toggle_eraser(&mut self) {
        self.is_eraser = !self.is_eraser;
    }

    /// Takes the ink of this state, if there is one.
    pub(crate) fn pick(&mut self, state: State) {
        self.state = if (1..=self.rule.last_state()).contains(&state) { state } else { self.state };
        self.is_eraser = false;
    }

    /// Takes the ink that many places on, round and round.
    pub(crate) fn step(&mut self, places: i32) {
        self.state = (i32::from(self.state) - 1 + places).rem_euclid(self.rule.last_state().into()) as State + 1;
        self.is_eraser = false;
    }

    /// Like "Ink 3: wire".
    pub(crate) fn describe(self, state: State) -> String {
        format!("Ink {state}: {}", self.rule.state_name(state))
    }

    /// These cells in the ink, as a world whose rule has that ink.
    pub(crate) fn paint(self, cells: &Pattern, world: &World) -> World {
        World {
            pattern: cells.painted(self.state),
            rule: if self.state > 1 { self.rule } else { world.rule },
            ..*world
        }
    }
}
