use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Cell, Family, Pattern, PatternBuilder, Rect, Rule, State, set_bits};

/// A recipe for random cells that comes out the same on every machine and in every release.
///
/// Each cell, in reading order, draws one number from xoshiro256++, whatever the density. So with
/// one seed a denser soup holds all the cells of a thinner one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Soup {
    /// The chance, from 0 to 1, that a cell is alive.
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("a soup of {} x {} cells is too large; the limit is 16384 x 16384", .0.width, .0.height)]
pub(crate) struct SoupTooLarge(Rect);

impl Soup {
    const MAX_AREA: u128 = 16384 * 16384;

    /// The density at which a soup of this rule is likely to live: for Larger than Life, where cells are born.
    pub(crate) fn lively_density(rule: Rule) -> f64 {
        match rule.family() {
            Family::Range(rule) => rule.birth_density().clamp(0.05, 0.5),
            _ if rule.decays() => 0.3,
            _ => 0.4,
        }
    }

    /// [`Soup::fill`] in the states that a soup of this rule starts with.
    pub(crate) fn fill_for(self, area: Rect, rule: Rule) -> Result<Pattern, SoupTooLarge> {
        Ok(self.coloured(self.fill(area)?, rule, |cell| cell))
    }

    /// Gives the cells of a rule file's soup random states; in other rules the higher states only follow from
    /// state 1. Cells with the same `twin` get the same state.
    pub(crate) fn coloured(self, cells: Pattern, rule: Rule, twin: impl Fn(Cell) -> Cell) -> Pattern {
        if rule.file().is_none() {
            return cells;
        }
        let mut builder = PatternBuilder::default();
        let draw = |seed: u64| SplitMix64::seed_from_u64(seed).next_u64();
        for cell in cells.cells() {
            let Cell { x, y } = twin(cell);
            let state = draw(draw(draw(self.seed) ^ x as u64) ^ y as u64) % u64::from(rule.last_state());
            builder.add_states(cell, 1, state as State + 1).expect("the cell comes from a pattern");
        }
        builder.finish()
    }

    pub(crate) fn fill(self, area: Rect) -> Result<Pattern, SoupTooLarge> {
        if area.area() > Soup::MAX_AREA {
            return Err(SoupTooLarge(area));
        }
        let mut builder = PatternBuilder::default();
        self.for_each_word(area, |start, bits| builder.add_bits(start, bits));
        Ok(builder.finish())
    }

    /// The cells of [`Soup::fill`] in reading order, without the cost of a pattern.
    pub(crate) fn cells(self, area: Rect) -> Vec<Cell> {
        let mut cells = Vec::with_capacity((area.area() as f64 * self.density) as usize + 32);
        self.for_each_word(area, |start, bits| cells.extend(set_bits(bits).map(|x| start + Cell::new(x, 0))));
        cells
    }

    /// Gives up to 32 cells of a row at a time, with the place of the first, which is in the lowest bit.
    fn for_each_word(self, area: Rect, mut take: impl FnMut(Cell, u32)) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let threshold = (self.density * (1u64 << 32) as f64) as u64;
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(32) {
                let columns = 0..(area.right() - x).min(32);
                let bits = columns.map(|column| u32::from(random.next_u64() >> 32 < threshold) << column);
                take(Cell::new(x, y), bits.sum());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup(density: f64, seed: u64) -> Pattern {
        Soup { density, seed }.fill(Rect::centred(101, 99)).unwrap()
    }

    #[test]
    fn density_is_the_share_of_live_cells() {
        assert_eq!(soup(0.0, 1).population(), 0);
        assert_eq!(soup(1.0, 1), Pattern::filled(Rect::centred(101, 99)));
        assert!((2800..3200).contains(&soup(0.3, 1).population()));
    }

    #[test]
    fn a_denser_soup_holds_the_thinner_one_of_its_seed() {
        assert!(soup(0.2, 7).difference(&soup(0.6, 7)).is_empty());
        assert!(!soup(0.2, 8).difference(&soup(0.6, 7)).is_empty());
    }
}
