//! The figures by which people compare oscillators and spaceships.

use rustc_hash::FxHashMap;

use super::behaviour::Replayer;
use super::motion::Cycle;
use super::objects::has_apgcodes;
use super::shape::Shape;
use crate::text::grouped;
use crate::world::{Board, Cell, Orientation, Pattern, Rect, Rule, World};

/// The most cells that are looked at, over all phases. They take a few seconds.
const MOST_CELLS: u128 = 10_000_000;

/// What a phase costs besides its cells.
const CELLS_FOR_A_PHASE: u128 = 100;

/// The figures of a still life, an oscillator or a spaceship, over one period.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The first generation at which it recurs anywhere, turned, mirrored or as it was. People call this its mod.
    pub first_likeness: u64,
    /// The width of all its phases together, or of a spaceship's widest phase.
    pub width: i64,
    /// The height, measured as the width is.
    pub height: i64,
    /// The population of its smallest phase.
    pub min_population: u128,
    /// The population of its largest phase.
    pub max_population: u128,
    /// The rule with only the births and survivals that happen in it, and the rule with all but those that must not.
    /// Only an isotropic rule with two states has them.
    pub rule_range: Option<[Rule; 2]>,
    period: u64,
    changes: u128,
    /// The cells that are ever alive, by their own periods from the shortest. A spaceship has none.
    pub(crate) cells_by_period: Vec<(u64, Pattern)>,
}

impl Figures {
    /// The cells that change in a generation, on average.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }

    /// Of an oscillator's cells that are ever alive, the share that change.
    pub fn volatility(&self) -> Option<f64> {
        self.share(|period| period > 1)
    }

    /// Of the same cells, the share whose own period is the whole period.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.share(|period| period == self.period)
    }

    fn share(&self, counts: impl Fn(u64) -> bool) -> Option<f64> {
        let cells = |all: bool| {
            let chosen = self.cells_by_period.iter().filter(|(period, _)| all || counts(*period));
            chosen.map(|(_, cells)| cells.population() as f64).fold(0.0, |sum, cells| sum + cells)
        };
        (self.period > 1 && !self.cells_by_period.is_empty()).then(|| cells(false) / cells(true))
    }

    /// The figures in words, a few to a line.
    pub(crate) fn lines(&self) -> Vec<String> {
        let Figures { width, height, min_population: least, max_population: most, .. } = *self;
        let population =
            if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
        let motion = (self.period > 1 || self.changes > 0)
            .then(|| format!("Heat {:.2}, mod {}", self.heat(), self.first_likeness));
        let shares = self.volatility().zip(self.strict_volatility());
        let volatility = shares.map(|(any, strict)| format!("Volatility {any:.2}, strict {strict:.2}"));
        let rules = self
            .rule_range
            .iter()
            .flat_map(|[least, most]| [format!("Minimum rule {least}"), format!("Maximum rule {most}")]);
        [format!("Population {population}, box {width} x {height}")]
            .into_iter()
            .chain(motion)
            .chain(volatility)
            .chain(rules)
            .collect()
    }

    /// `None` after a cancel, if the phases are too many to hold, and with B0, where the background is no still ground.
    pub(super) fn of(world: &World, cycle: Cycle, mut replayer: Replayer) -> Option<Figures> {
        let mut room = Some(MOST_CELLS).filter(|_| !world.rule.has_b0())?;
        room.checked_sub((world.pattern.population() + CELLS_FOR_A_PHASE).checked_mul(cycle.period.into())?)?;
        let mut phases = vec![world.clone()];
        for age in 0..cycle.period as usize {
            room = room.checked_sub(phases[age].pattern.population())?;
            phases.push(replayer.advance(&phases[age], 1).ok()?);
        }
        let changes = phases.array_windows().map(|[a, b]| a.pattern.changes(&b.pattern).population()).sum();
        phases.pop();
        let cells_by_period = if cycle.moves() { Vec::new() } else { cells_by_period(&phases) };
        let shapes = Vec::from_iter(phases.iter().map(|phase| Shape::anywhere(phase).pattern));
        let ever_alive = cells_by_period.iter().fold(Pattern::default(), |all, (_, cells)| all.union(cells));
        let ever_alive = Shape::anywhere(&world.with_pattern(ever_alive)).pattern;
        let boxes = || shapes.iter().chain([&ever_alive]).filter_map(Pattern::bounds);
        let likenesses = Vec::from_iter(Orientation::all().map(|turn| shapes[0].oriented(turn).at_origin()));
        Some(Figures {
            first_likeness: (1..cycle.period)
                .find(|&age| likenesses.contains(&shapes[age as usize]))
                .unwrap_or(cycle.period),
            width: boxes().map(|bounds| bounds.width).max()?,
            height: boxes().map(|bounds| bounds.height).max()?,
            min_population: shapes.iter().map(Pattern::population).min()?,
            max_population: shapes.iter().map(Pattern::population).max()?,
            rule_range: rule_range(&phases),
            period: cycle.period,
            changes,
            cells_by_period,
        })
    }
}

/// A cell's period is the first divisor of the whole at which it never differs from itself that much later.
fn cells_by_period(phases: &[World]) -> Vec<(u64, Pattern)> {
    let mut left = phases.iter().fold(Pattern::default(), |all, phase| all.union(&phase.pattern)).painted(1);
    let by_period = (1..=phases.len()).filter(|&period| phases.len().is_multiple_of(period)).map(|period| {
        let pairs = phases.iter().zip(&phases[period..]);
        let cells = pairs.fold(left.clone(), |cells, (a, b)| cells.difference(&a.pattern.changes(&b.pattern)));
        left = left.difference(&cells);
        (period as u64, cells)
    });
    by_period.filter(|(_, cells)| !cells.is_empty()).collect()
}

fn rule_range(phases: &[World]) -> Option<[Rule; 2]> {
    let World { rule, board, .. } = &phases[0];
    let table = rule.two_state().filter(|_| has_apgcodes(rule))?;
    let mut seen = [false; 512];
    for phase in phases {
        for neighbourhood in neighbourhoods(&phase.pattern, *board) {
            seen[usize::from(neighbourhood)] = true;
        }
    }
    Some(table.range_for(&seen).map(Rule::from))
}

/// The neighbourhood of each cell of the board that is alive or beside a live one.
fn neighbourhoods(pattern: &Pattern, board: Board) -> impl Iterator<Item = u16> {
    let around = |cell: Cell| Rect::square(cell, 1).grown(1).cells();
    let inland = board.area().grown(-1);
    let mut found = FxHashMap::<Cell, u16>::default();
    for (place, bit) in pattern.cells().flat_map(|cell| around(cell).zip(0..)) {
        if let Some(cell) = board.source(place) {
            *found.entry(cell).or_default() |= 1 << bit;
        }
    }
    // A join may turn what lies beyond it, so cells at an edge look for themselves.
    let is_alive = move |place: Cell| board.source(place).is_some_and(|cell| pattern.contains(cell));
    let looked_at = move |cell: Cell| around(cell).fold(0, |bits, place| bits << 1 | u16::from(is_alive(place)));
    found.into_iter().map(move |(cell, bits)| if inland.contains(cell) { bits } else { looked_at(cell) })
}
