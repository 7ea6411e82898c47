//! Stepping something other than the whole board forwards: the paste, the stamp or a part, and anything backwards.

use super::action::Action;
use super::context::Context;
use super::jobs::{Job, JobKind};
use super::work::{Notice, Work};
use crate::engine::EngineError;
use crate::lab::{self, UnknownPast};
use crate::text::counted;
use crate::world::{Generation, Pattern, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Forwards,
    Backwards,
}

/// Works out the cells of a world that many generations on or back, and goes on with them.
fn travel(
    context: &mut Context<'_>,
    world: World,
    way: Way,
    generations: u64,
    then: impl FnOnce(Result<Pattern, UnknownPast>) -> Action + 'static,
) -> Action {
    let engine = context.work.engine;
    let task = context.effects.compute(move |progress| match way {
        Way::Forwards => Ok::<_, EngineError>(Ok(lab::advanced(&world, generations, engine, progress)?)),
        Way::Backwards => lab::wind_back(&world, generations, engine, progress),
    });
    Job::new(JobKind::ChangesBoard, "Stepping", task, then).into()
}

/// Steps what is in hand, unless nothing would be left of it.
fn step_in_hand(
    context: &mut Context<'_>,
    alone: World,
    way: Way,
    take: impl FnOnce(Pattern) -> Action + 'static,
) -> Action {
    travel(context, alone, way, 1, |cells| match cells {
        Ok(cells) if cells.is_empty() => Action::say("It would die out in the next generation"),
        Ok(cells) => take(cells),
        Err(reason) => Action::say(reason.to_string()),
    })
}

/// Before its first generation, only a paste that repeats has a past that is known.
pub(crate) fn step_paste(work: &mut Work, way: Way) -> Action {
    let Some(paste) = &mut work.paste else { return Action::Nothing };
    if way == Way::Backwards && paste.undo_step() {
        return Action::Nothing;
    }
    let before = paste.alone(work.document.world());
    Action::ask(move |context| {
        step_in_hand(context, before.clone(), way, move |cells| {
            Action::work(move |work| {
                let unchanged = work.paste.as_mut().filter(|paste| paste.alone(work.document.world()) == before);
                unchanged.map(|paste| paste.step_to(cells, way == Way::Forwards))
            })
        })
    })
}

pub(crate) fn step_stamp(context: &mut Context<'_>, way: Way) -> Action {
    let before = context.toolbox.stamp.clone();
    step_in_hand(context, context.toolbox.stamp_in(context.work.world()), way, |cells| {
        Action::tools(move |toolbox, _| {
            if toolbox.stamp == before {
                toolbox.stamp = cells;
            }
        })
    })
}

/// Steps the cells on one side of the selection's edge as if the others were not there. No birth crosses the edge,
/// and the generation stays.
pub(crate) fn step_part(context: &mut Context<'_>, is_inside: bool) -> Action {
    let Some(area) = context.work.document.selection() else { return Action::Nothing };
    let part = move |cells: &Pattern| if is_inside { cells.inside(area) } else { cells.outside(area) };
    let whole = context.work.world();
    let world = whole.with_pattern(part(&whole.pattern));
    let others = whole.pattern.difference(&world.pattern);
    let version = context.work.document.version();
    let stepping = travel(context, world, Way::Forwards, 1, move |cells| {
        Action::work(move |work| {
            if let Some(cells) = cells.ok().filter(|_| work.document.version() == version) {
                work.edit("Step", |document| document.set_pattern(others.union(&part(&cells))));
            }
        })
    });
    Action::work(Work::stop).then(stepping)
}

/// Runs the selection backwards in place, or with none the whole board as it was last edited.
pub(crate) fn wind_back(context: &mut Context<'_>, generations: u64) -> Action {
    let document = &context.work.document;
    let selection = document.selection();
    let whole = if selection.is_some() { document.world() } else { document.timeline().origin() }.clone();
    let part = selection.map_or(whole.clone(), |area| whole.with_pattern(whole.pattern.inside(area)));
    let others = whole.pattern.difference(&part.pattern);
    let generation =
        if selection.is_some() { whole.generation } else { Generation(whole.generation.0.saturating_sub(generations)) };
    let version = document.version();
    let show = move |cells: Pattern, work: &mut Work| {
        // The selection goes along, so that the next step takes the same cells.
        let selection = selection.map(|area| cells.bounds().map_or(area, |bounds| bounds.union(area)));
        work.edit("Step Back", |document| {
            document.set_pattern_at(others.union(&cells), generation);
            document.select(selection);
        });
        let what = if selection.is_some() { "The selection" } else { "The pattern" };
        Action::say(format!("{what} ran {} backwards", counted(generations, "generation")))
    };
    let stepping = travel(context, part, Way::Backwards, generations, move |cells| match cells {
        Ok(cells) => Action::work(move |work| (work.document.version() == version).then(|| show(cells, work))),
        Err(reason) => Notice::NoKnownPast(reason.to_string()).into(),
    });
    Action::work(Work::stop).then(stepping)
}
