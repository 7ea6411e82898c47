//! Which soups a search runs.

use std::fmt;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::CatagolueSymmetry;
use crate::engine::LiveCell;
use crate::lab::DEFAULT_LIMIT;
use crate::lab::cells::cell_list;
use crate::lab::objects::has_census;
use crate::world::{Cell, Pattern, Rect, Rule, Soup, Symmetry, World};

/// Everything that decides a search's result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchPlan {
    pub(crate) rule: Rule,
    pub(crate) source: Soups,
    /// How many soups to run; `u64::MAX` for "until stopped".
    pub(crate) soups: u64,
    /// The generations after which a soup counts as unsettled.
    pub(crate) limit: u64,
}

/// Where the soups come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Soups {
    Seeded {
        seed: u64,
        /// The side of the square that a soup fills, from 1 to [`SearchPlan::MAX_SIDE`].
        side: i64,
        /// The share of live cells, from 0 to 1.
        density: f64,
        symmetry: Symmetry,
    },
    Catagolue {
        root: String,
        symmetry: CatagolueSymmetry,
    },
}

impl fmt::Display for Soups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Soups::Seeded { seed, .. } => write!(f, "seed {seed}"),
            Soups::Catagolue { root, .. } => write!(f, "root {root}"),
        }
    }
}

impl Default for SearchPlan {
    fn default() -> SearchPlan {
        let source =
            Soups::Seeded { seed: 0, side: SearchPlan::SIDE, density: SearchPlan::DENSITY, symmetry: Symmetry::C1 };
        SearchPlan { rule: Rule::life(), source, soups: 10_000, limit: DEFAULT_LIMIT }
    }
}

/// Why a search cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadPlan {
    #[error("a search needs a rule without B0, because with it empty space comes alive")]
    B0,
    #[error("a search cannot count objects on triangles, or among walls and marks")]
    NoCensus,
    #[error("a soup's side must be from 1 to {} cells", SearchPlan::MAX_SIDE)]
    Side,
    #[error("a soup's density must be from 0 to 1")]
    Density,
}

impl SearchPlan {
    /// The side and the density of Catagolue's soups, and of others unless they are given.
    pub(crate) const SIDE: i64 = 16;
    pub(crate) const DENSITY: f64 = 0.5;
    pub(crate) const MAX_SIDE: i64 = 1024;
    /// The symmetries that a search offers, in plain words.
    pub(crate) const SYMMETRIES: [(&str, Symmetry); 6] = [
        ("None", Symmetry::C1),
        ("Half turn", Symmetry::C2),
        ("Quarter turn", Symmetry::C4),
        ("One mirror", Symmetry::D2),
        ("Two mirrors", Symmetry::D4),
        ("Four mirrors", Symmetry::D8),
    ];

    pub(crate) fn check(&self) -> Result<(), BadPlan> {
        let faults = [
            (self.rule.has_b0(), BadPlan::B0),
            (!has_census(&self.rule), BadPlan::NoCensus),
            (!(1..=SearchPlan::MAX_SIDE).contains(&self.side()), BadPlan::Side),
            (!(0.0..=1.0).contains(&self.density()), BadPlan::Density),
        ];
        faults.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// The soup with that number, counted from 0, around the origin of the infinite plane.
    pub(crate) fn soup(&self, index: u64) -> World {
        let mut pattern = Pattern::from_cells(self.cells(index)).unwrap_or_default();
        if let Soups::Seeded { seed, side, density, symmetry } = self.source {
            let twin = |cell: Cell| symmetry.first_image(cell, Rect::centred(side, side));
            pattern = Soup { density, seed: seed_of_soup(seed, index) }.coloured(pattern, self.rule, twin);
        }
        World { rule: self.rule, ..World::new(pattern) }
    }

    /// The cells of [`SearchPlan::soup`] with their states, some of them perhaps more than once.
    pub(super) fn live_cells<C: LiveCell>(&self, index: u64) -> Vec<C> {
        if self.rule.file().is_some() {
            return cell_list(&self.soup(index).pattern).unwrap_or_default();
        }
        self.cells(index).into_iter().map(|cell| C::in_state(cell, 1)).collect()
    }

    pub(crate) fn side(&self) -> i64 {
        if let Soups::Seeded { side, .. } = self.source { side } else { SearchPlan::SIDE }
    }

    pub(crate) fn density(&self) -> f64 {
        if let Soups::Seeded { density, .. } = self.source { density } else { SearchPlan::DENSITY }
    }

    /// The soup's cells, some of them perhaps more than once.
    pub(in crate::lab) fn cells(&self, index: u64) -> Vec<Cell> {
        match self.source {
            Soups::Catagolue { ref root, symmetry } => symmetry.cells(root, index),
            Soups::Seeded { seed, side, density, symmetry } => {
                let soup = Soup { density, seed: seed_of_soup(seed, index) };
                let area = Rect::centred(side, side);
                if symmetry == Symmetry::C1 {
                    return soup.cells(area);
                }
                symmetry.symmetric_cells(&soup.fill(area).unwrap_or_default(), area).collect()
            }
        }
    }
}

/// Scrambling the search's seed sets the soups of neighbouring seeds far apart.
fn seed_of_soup(seed: u64, index: u64) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64(seed).next_u64().wrapping_add(index)
}
