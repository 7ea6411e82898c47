//! Whether a drawing meets the goal of a lesson or a puzzle, proven by running it.

use super::{Identity, Kind, identify_with};
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::course::{CellLimit, CourseStep, Goal};
use crate::progress::Progress;
use crate::text::{counted, grouped};
use crate::world::{Generation, Orientation, Pattern, Rect, World};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub(crate) is_met: bool,
    /// What happened, in words for a child.
    pub(crate) words: String,
    /// The cells used, or the lifespan if the goal scores by that.
    pub(crate) score: u64,
    /// The generation by which the outcome can be seen on the board.
    pub(crate) shows_by: u64,
    /// For a prediction, the true next generation.
    pub(crate) truth: Option<Pattern>,
}

/// Longer than any goal may ask for.
const LIMIT: u64 = 30_000;
/// A cell that has not reached an area by then counts as missing it.
const TIME_TO_REACH: u64 = 1000;

/// The cells that the user has added or removed.
pub(crate) fn changes(step: &CourseStep, drawing: &Pattern) -> Pattern {
    if step.goal == Some(Goal::Predict) { drawing.clone() } else { drawing.changes(&step.given.pattern) }
}

/// `drawing` is the whole board at generation 0, or for a prediction the user's guess.
pub(crate) fn judge(
    step: &CourseStep,
    drawing: &World,
    engine: EngineSettings,
    progress: &Progress,
) -> Result<Judgement, EngineError> {
    let used = changes(step, &drawing.pattern);
    let verdict = |is_met: bool, words: String, shows_by: u64| Judgement {
        is_met,
        words,
        score: used.population() as u64,
        shows_by,
        truth: None,
    };
    if let Some(words) = broken_rule(step, drawing, &used) {
        return Ok(verdict(false, words, 0));
    }
    let mut simulation = Simulation::new(engine);
    simulation.load(if step.goal == Some(Goal::Predict) { &step.given } else { drawing })?;
    let mut cells_at = |generation: u64| {
        simulation.advance_to(Generation(generation), progress).map(|()| simulation.snapshot().pattern)
    };
    Ok(match &step.goal {
        None => verdict(true, String::new(), 0),
        Some(Goal::Run(generations)) => verdict(true, String::new(), *generations),
        Some(Goal::Predict) => {
            let truth = cells_at(1)?;
            Judgement { truth: Some(truth.clone()), ..verdict(truth == used, marking(&used, &truth), 0) }
        }
        Some(Goal::Becomes(shape, generations)) => {
            let later = cells_at(*generations)?;
            let is_met = has_shape(&later, shape);
            let was_only_traced =
                is_met && step.given.pattern.is_empty() && later.difference(&drawing.pattern).is_empty();
            if was_only_traced || step.given.pattern.is_empty() && has_shape(&drawing.pattern, shape) {
                verdict(false, "You have drawn the shape itself. Draw something else that turns into it.".into(), 0)
            } else {
                let words = if is_met { "It turns into the shape." } else { "It turns into another shape." };
                verdict(is_met, words.into(), *generations)
            }
        }
        Some(Goal::Reaches(area, wanted)) => {
            let arrival = first_arrival(*area, cells_at)?;
            let words = arrival
                .map_or("Nothing reaches the lamp.".into(), |at| format!("The lamp is reached in generation {at}."));
            verdict(arrival.is_some() == *wanted, words, arrival.unwrap_or(TIME_TO_REACH))
        }
        Some(goal) => {
            let identity = identify_with(drawing, LIMIT, engine, progress)?;
            let lifespan = lifespan(identity.kind());
            let judgement = verdict(
                meets(goal, &identity),
                describe(goal, &identity),
                lifespan.max(identity.period().unwrap_or(0) * 2),
            );
            Judgement { score: if goal.scores_by_lifespan() { lifespan } else { judgement.score }, ..judgement }
        }
    })
}

fn broken_rule(step: &CourseStep, drawing: &World, used: &Pattern) -> Option<String> {
    let count = used.population();
    match step.limit {
        _ if *drawing != step.given.with_pattern(drawing.pattern.clone()) => {
            Some("The rule or the board has changed. Click Clear to start again.".into())
        }
        _ if !used.difference(&step.changeable_cells()).is_empty() => {
            Some("Some cells have changed that may not. Click Clear to start again.".into())
        }
        Some(CellLimit { most, .. }) if count > most => {
            Some(format!("That is {} too many.", counted(count - most, "cell")))
        }
        Some(CellLimit { most, is_exact: true }) if count < most => {
            Some(format!("You need {} more.", counted(most - count, "cell")))
        }
        _ if count == 0 && !step.is_only_watched() && step.goal != Some(Goal::Predict) => {
            Some("Change some cells in the yellow box first.".into())
        }
        _ => None,
    }
}

fn marking(guess: &Pattern, truth: &Pattern) -> String {
    let [right, wrong, missed] =
        [guess.intersection(truth), guess.difference(truth), truth.difference(guess)].map(|cells| cells.population());
    if wrong + missed == 0 {
        String::new()
    } else {
        format!("{right} right, {wrong} wrong (red) and {missed} missed (yellow).")
    }
}

fn has_shape(cells: &Pattern, shape: &Pattern) -> bool {
    Orientation::all().any(|turn| cells.oriented(turn).at_origin() == shape.at_origin())
}

fn first_arrival(
    area: Rect,
    mut cells_at: impl FnMut(u64) -> Result<Pattern, EngineError>,
) -> Result<Option<u64>, EngineError> {
    for generation in 0..=TIME_TO_REACH {
        if !cells_at(generation)?.inside(area).is_empty() {
            return Ok(Some(generation));
        }
    }
    Ok(None)
}

fn lifespan(kind: Kind) -> u64 {
    if let Kind::Dies { lifespan } | Kind::Settles { lifespan, .. } = kind { lifespan.0 } else { 0 }
}

fn meets(goal: &Goal, identity: &Identity) -> bool {
    match (goal, identity.kind()) {
        (Goal::StillLife, Kind::StillLife)
        | (Goal::Spaceship, Kind::Spaceship { .. })
        | (Goal::Gun, Kind::Gun { .. }) => true,
        (Goal::Oscillator(wanted), Kind::Oscillator { period }) => wanted.is_none_or(|wanted| wanted == period),
        (Goal::Empty(least), Kind::Dies { lifespan }) => lifespan.0 >= *least,
        (Goal::Lives(least), kind) => lifespan(kind) >= *least,
        (Goal::Settles, kind) => {
            !matches!(kind, Kind::Gun { .. } | Kind::Puffer { .. } | Kind::Unknown { .. } | Kind::Empty)
        }
        (Goal::Leaves(name), _) => identity.census().iter().any(|row| row.name == Some(name)),
        _ => false,
    }
}

fn describe(goal: &Goal, identity: &Identity) -> String {
    match identity.kind() {
        Kind::Empty => "The board is empty.".into(),
        Kind::StillLife => "It stays just as it is.".into(),
        Kind::Oscillator { period } => format!("It repeats every {period} generations."),
        Kind::Spaceship { .. } => "It travels.".into(),
        Kind::Gun { .. } | Kind::Puffer { .. } => "It goes on growing for ever.".into(),
        Kind::Dies { lifespan } => format!("It dies out in generation {}.", grouped(lifespan.0)),
        Kind::Settles { lifespan, .. } if goal.scores_by_lifespan() => {
            format!("It settles in generation {}.", grouped(lifespan.0))
        }
        Kind::Settles { .. } if *goal == Goal::Settles => "It stops growing.".into(),
        Kind::Settles { .. } => format!("It changes, and leaves {}.", identity.leftovers()),
        Kind::Unknown { .. } => "It is still busy after a very long time.".into(),
    }
}
