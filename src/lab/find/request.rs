//! A question that has been checked against the limits, in the form that the search works with.

use std::num::NonZeroUsize;

use super::solvers::LifesrcRule;
use super::transition::RuleCases;
use super::{BadQuestion, BoxSize, Choice, Question, Wanted};
use crate::engine::SmallEngine;
use crate::lab::cells::sorted;
use crate::lab::motion::Cycle;
use crate::progress::Progress;
use crate::text::grouped;
use crate::world::{Cell, Generation, Pattern, Rect, Rule, Symmetry, TwoState, World};

const LONGEST_SIDE: i64 = 1000;
const MOST_GENERATIONS: u64 = 16;
pub(super) const LONGEST_PERIOD: u64 = 64;
/// The limit on a box's cells times the generations that are searched.
pub(super) const LARGEST_VOLUME: u64 = 100_000;

pub(super) struct Request {
    pub(super) rule: Rule,
    pub(super) table: TwoState,
    pub(super) is_isotropic: bool,
    pub(super) transition: RuleCases,
    pub(super) lifesrc_rule: LifesrcRule,
    /// Runs the proposals. That takes a moment at most, so nothing cancels it.
    pub(super) engine: SmallEngine,
    pub(super) drawing: Pattern,
    pub(super) wanted: Wanted,
    pub(super) size: Option<BoxSize>,
    pub(super) symmetry: Symmetry,
    /// The answers that will not do again, each sorted.
    pub(super) earlier: Vec<Vec<Cell>>,
    pub(super) threads: usize,
    /// The bytes that each thread may hold.
    pub(super) memory: usize,
}

impl Request {
    pub(super) fn new(question: &Question) -> Result<Request, BadQuestion> {
        let world = two_state_world(question)?;
        let table = searchable_table(&world.rule)?;
        check_wanted(&question.wanted, &world.pattern)?;
        check_symmetry(question, &table)?;
        check_choice(question)?;
        let volume = check_size(question, &world.pattern)?;
        let threads = thread_count(question, volume);
        let earlier = match &question.choice {
            Choice::OtherThan(patterns) => patterns.iter().filter_map(cells_of_answer).collect(),
            _ => Vec::new(),
        };
        Ok(Request {
            rule: world.rule,
            table,
            is_isotropic: table.is_isotropic(),
            transition: RuleCases::new(&table),
            lifesrc_rule: LifesrcRule::new(table),
            engine: SmallEngine::new(table, Generation::ZERO, &Progress::default()),
            drawing: world.pattern,
            wanted: question.wanted.clone(),
            size: question.size,
            symmetry: question.symmetry,
            earlier,
            threads,
            memory: question.memory / threads,
        })
    }

    /// What the boxes lie around: the drawing, or with none the origin.
    pub(super) fn middle(&self) -> Rect {
        self.drawing.bounds().unwrap_or(Rect::new(0, 0, 1, 1))
    }

    /// How the answer must recur, if the question says.
    pub(super) fn cycle(&self) -> Option<Cycle> {
        match self.wanted {
            Wanted::StillLife => Some(Cycle { period: 1, displacement: Cell::default() }),
            Wanted::Oscillator { period } => Some(Cycle { period, displacement: Cell::default() }),
            Wanted::Spaceship { period, displacement } => Some(Cycle { period, displacement }),
            _ => None,
        }
    }

    pub(super) fn world(&self, cells: &[Cell]) -> World {
        // Only a pattern far from the coordinate limit is accepted, so the cells are in range.
        let pattern = Pattern::from_cells(cells.iter().copied()).unwrap_or_default();
        World { rule: self.rule, ..World::new(pattern) }
    }
}

/// The sorted cells of an earlier answer; `None` if the pattern is too large to have been one.
pub(super) fn cells_of_answer(pattern: &Pattern) -> Option<Vec<Cell>> {
    let is_small = BoxSize::square(2 * LONGEST_SIDE).holds(pattern.bounds()?);
    is_small.then(|| sorted(pattern.cells()))
}

/// The question's world without marks or colours, and without a pattern that plays no part.
fn two_state_world(question: &Question) -> Result<World, BadQuestion> {
    let world = match question.wanted {
        Wanted::Spaceship { .. } | Wanted::AnySpaceship => question.world.with_pattern(Pattern::default()),
        _ => question.world.clone(),
    };
    refuse_if(world.has_walls(), "Find cannot search a pattern whose marks change which cells live")?;
    refuse_if(!world.fits_its_rule(), "the pattern has cells in a state that its rule does not have")?;
    Ok(world.without_marks().without_colours())
}

fn searchable_table(rule: &Rule) -> Result<TwoState, BadQuestion> {
    let reason = "Find needs a rule in which a cell is only dead or alive, and sees only the eight cells around it";
    let table = *rule.two_state().ok_or(BadQuestion::new(reason))?;
    refuse_if(table.has_b0(), "Find cannot search a rule in which empty space comes alive (B0)")?;
    Ok(table)
}

fn check_wanted(wanted: &Wanted, drawing: &Pattern) -> Result<(), BadQuestion> {
    let check_period = |period: u64, shortest: u64| {
        let is_allowed = (shortest..=LONGEST_PERIOD).contains(&period);
        refuse_if(!is_allowed, format!("the period must be from {shortest} to {LONGEST_PERIOD}"))
    };
    match *wanted {
        Wanted::Parent { generations } => {
            refuse_if(drawing.is_empty(), "there are no live cells to go back from")?;
            let is_allowed = (1..=MOST_GENERATIONS).contains(&generations);
            refuse_if(!is_allowed, format!("Find goes back from 1 to {MOST_GENERATIONS} steps"))
        }
        Wanted::Oscillator { period } => check_period(period, 2),
        Wanted::Spaceship { period, displacement } => {
            check_period(period, 1)?;
            let distance = displacement.x.unsigned_abs().max(displacement.y.unsigned_abs());
            refuse_if(distance == 0, "a spaceship must move; what repeats in its place is an oscillator")?;
            refuse_if(distance > period, "that is faster than light: nothing moves more than one cell in a step")
        }
        Wanted::Crashes { .. } => refuse_if(drawing.is_empty(), "there are no live cells to crash into"),
        Wanted::StillLife | Wanted::AnySpaceship => Ok(()),
    }
}

fn check_symmetry(question: &Question, table: &TwoState) -> Result<(), BadQuestion> {
    if question.symmetry == Symmetry::C1 {
        return Ok(());
    }
    refuse_if(!table.is_isotropic(), "a symmetry needs a rule that is the same in every direction")?;
    match question.wanted {
        Wanted::StillLife | Wanted::Oscillator { .. } => Ok(()),
        Wanted::Spaceship { displacement: Cell { x, y }, .. } if x != 0 && y != 0 && x.abs() != y.abs() => {
            Err(BadQuestion::new("a ship that flies neither straight nor diagonally can have no symmetry"))
        }
        Wanted::Spaceship { .. } | Wanted::AnySpaceship => {
            refuse_if(question.symmetry != Symmetry::D2, "a ship flies one way, so it can have one mirror (D2) at most")
        }
        _ => Err(BadQuestion::new("only a still life, an oscillator or a spaceship can be given a symmetry")),
    }
}

fn check_choice(question: &Question) -> Result<(), BadQuestion> {
    let counts_cells = matches!(question.choice, Choice::Fewest | Choice::FewerThan(_));
    let can_shrink = matches!(question.wanted, Wanted::Parent { .. } | Wanted::StillLife);
    refuse_if(counts_cells && !can_shrink, "only a parent or a still life can be searched for fewer cells")
}

/// Gives the cells of the box or pattern, times the generations that are searched.
fn check_size(question: &Question, drawing: &Pattern) -> Result<u64, BadQuestion> {
    let bounds = drawing.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    let generations = match question.wanted {
        Wanted::Parent { generations } => generations,
        Wanted::Oscillator { period } | Wanted::Spaceship { period, .. } => period,
        _ => 1,
    };
    let of_pattern = volume_within_limits("pattern", BoxSize::of(bounds), generations)?;
    let has_room = Rect::UNIVERSE.grown(-(1 << 32)).encloses(bounds);
    refuse_if(!has_room, "the pattern lies too near the edge of the universe")?;
    let Some(size) = question.size else { return Ok(of_pattern) };
    let of_box = volume_within_limits("box", size, generations)?;
    let must_hold = matches!(question.wanted, Wanted::StillLife | Wanted::Oscillator { .. });
    refuse_if(
        must_hold && !size.holds(bounds),
        format!("the pattern is {}, larger than the box", BoxSize::of(bounds)),
    )?;
    Ok(of_box)
}

fn volume_within_limits(name: &str, size: BoxSize, generations: u64) -> Result<u64, BadQuestion> {
    let sides = 1..=LONGEST_SIDE;
    let has_allowed_sides = sides.contains(&size.width) && sides.contains(&size.height);
    refuse_if(
        !has_allowed_sides,
        format!("the {name} is {size}, but its sides must be from 1 to {LONGEST_SIDE} cells"),
    )?;
    let cells = (size.width * size.height) as u64;
    let most = LARGEST_VOLUME / generations;
    refuse_if(
        cells > most,
        format!("the {name} is {size}, but this search can cover {} cells at most", grouped(most)),
    )?;
    Ok(cells * generations)
}

/// The threads share the memory, so there are only as many as have room for a search of this volume.
fn thread_count(question: &Question, volume: u64) -> usize {
    const BYTES_PER_CELL: usize = 24 << 10;
    const LEAST_BYTES: usize = 32 << 20;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let allowed = question.threads.map_or(cores, |threads| threads.min(cores));
    let needed = LEAST_BYTES.saturating_add(BYTES_PER_CELL.saturating_mul(volume as usize));
    (question.memory / needed).clamp(1, allowed.get())
}

pub(super) fn refuse_if(is_bad: bool, reason: impl Into<String>) -> Result<(), BadQuestion> {
    if is_bad { Err(BadQuestion::new(reason)) } else { Ok(()) }
}
