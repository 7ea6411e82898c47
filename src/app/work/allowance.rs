//! What a lesson or a puzzle lets the user change. Its board takes strokes at generation 0, and no other edit.

use crate::text::counted;
use crate::world::{Generation, Pattern, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Allowance {
    /// The cells at the start.
    pub(crate) given: Pattern,
    /// The cells that may differ from those.
    pub(crate) changeable: Pattern,
    /// How many of them may differ at a time.
    pub(crate) most: Option<u128>,
}

impl Allowance {
    /// The part of a mark that may be added or removed, and why that is not all of it.
    pub(super) fn permit(&self, mark: &Pattern, adds: bool, world: &World) -> (Pattern, Option<String>) {
        if world.generation != Generation::ZERO {
            return (Pattern::default(), Some("Click Again to go back to the start".into()));
        }
        let flipped = if adds { mark.difference(&world.pattern) } else { mark.intersection(&world.pattern) };
        let allowed = flipped.intersection(&self.changeable);
        let changed = world.pattern.changes(&self.given);
        let fresh = allowed.difference(&changed);
        let room = self.most.map_or(u128::MAX, |most| most.saturating_sub(changed.population()));
        if fresh.population() > room {
            let first = Pattern::from_cells(fresh.cells().take(room as usize)).unwrap_or_default();
            let most = counted(self.most.unwrap_or_default(), "cell");
            let advice = if adds { "The right button takes one away" } else { "The left button puts one back" };
            return (
                allowed.intersection(&changed).union(&first),
                Some(format!("You may change only {most}. {advice}")),
            );
        }
        let refusal = (allowed.is_empty() && !flipped.is_empty()).then(|| "That cell must stay as it is".into());
        (allowed, refusal)
    }
}
