//! Which soups a search runs.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::lab::DEFAULT_LIMIT;
use crate::lab::cells::sorted;
use crate::world::{Cell, Orientation, Pattern, Rect, Rule, Soup, World};

/// Everything that decides a search's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SearchPlan {
    pub(crate) rule: Rule,
    pub(crate) seed: u64,
    /// How many soups to run; `u64::MAX` for "until stopped".
    pub(crate) soups: u64,
    /// The side of the square that a soup fills, from 1 to [`SearchPlan::MAX_SIDE`].
    pub(crate) side: i64,
    /// The share of live cells, from 0 to 1.
    pub(crate) density: f64,
    pub(crate) symmetry: Symmetry,
    /// The generations after which a soup counts as unsettled.
    pub(crate) limit: u64,
}

impl Default for SearchPlan {
    fn default() -> SearchPlan {
        let (rule, symmetry) = (Rule::life(), Symmetry::C1);
        SearchPlan { rule, seed: 0, soups: 10_000, side: 16, density: 0.5, symmetry, limit: DEFAULT_LIMIT }
    }
}

/// Why a search cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadPlan {
    #[error("a search needs a rule without B0, because with it empty space comes alive")]
    B0,
    #[error("a search needs an isotropic rule, in which an object is the same however it is turned")]
    NotIsotropic,
    #[error("a soup's side must be from 1 to {} cells", SearchPlan::MAX_SIDE)]
    Side,
    #[error("a soup's density must be from 0 to 1")]
    Density,
}

impl SearchPlan {
    pub(crate) const MAX_SIDE: i64 = 1024;

    pub(crate) fn check(&self) -> Result<(), BadPlan> {
        let faults = [
            (self.rule.has_b0(), BadPlan::B0),
            (!self.rule.is_isotropic(), BadPlan::NotIsotropic),
            (!(1..=SearchPlan::MAX_SIDE).contains(&self.side), BadPlan::Side),
            (!(0.0..=1.0).contains(&self.density), BadPlan::Density),
        ];
        faults.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// The soup with that number, counted from 0, around the origin of the infinite plane.
    pub(crate) fn soup(&self, index: u64) -> World {
        World { rule: self.rule, ..World::new(Pattern::from_cells(self.cells(index)).unwrap_or_default()) }
    }

    pub(super) fn cells(&self, index: u64) -> Vec<Cell> {
        // Scrambling the seed sets the soups of neighbouring seeds far apart.
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64().wrapping_add(index);
        let area = Rect::centred(self.side, self.side);
        let random = Soup { density: self.density, seed }.fill(area).unwrap_or_default();
        if self.symmetry == Symmetry::C1 {
            return random.cells().collect();
        }
        let images = |cell: Cell| {
            let turned = move |turn: Orientation| turn.apply(cell) - turn.apply_to_rect(area).corner() + area.corner();
            Orientation::all().filter(|&turn| self.symmetry.includes(turn)).map(turned)
        };
        let mut cells = sorted(random.cells().filter(|&cell| images(cell).min() == Some(cell)).flat_map(images));
        cells.dedup();
        cells
    }
}

/// The turns and mirrors, about its centre, that leave a soup the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Symmetry {
    #[default]
    C1,
    C2,
    C4,
    D2,
    D4,
    D8,
}

impl Symmetry {
    pub(crate) const ALL: [Symmetry; 6] =
        [Symmetry::C1, Symmetry::C2, Symmetry::C4, Symmetry::D2, Symmetry::D4, Symmetry::D8];

    /// The symmetry in plain words.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Symmetry::C1 => "None",
            Symmetry::C2 => "Half turn",
            Symmetry::C4 => "Quarter turn",
            Symmetry::D2 => "One mirror",
            Symmetry::D4 => "Two mirrors",
            Symmetry::D8 => "Four mirrors",
        }
    }

    fn includes(self, Orientation { transpose, mirror_x, mirror_y }: Orientation) -> bool {
        match self {
            Symmetry::C1 => !transpose && !mirror_x && !mirror_y,
            Symmetry::C2 => !transpose && mirror_x == mirror_y,
            Symmetry::C4 => transpose == (mirror_x != mirror_y),
            Symmetry::D2 => !transpose && !mirror_y,
            Symmetry::D4 => !transpose,
            Symmetry::D8 => true,
        }
    }
}
