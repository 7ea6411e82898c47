//! Running what a solver proposes, to see that it does what was asked.

use super::request::{LONGEST_PERIOD, Request};
use super::space::OwnImage;
use super::{BoxSize, Wanted};
use crate::engine::SmallEngine;
use crate::lab::cells::{bounds, displacement, link, minus, moved, sorted};
use crate::lab::motion::{Cycle, Track};
use crate::lab::objects::Orbit;
use crate::progress::Progress;
use crate::world::{Cell, Orientation, Rect};

/// The answer that these sorted cells make, if they do what was asked and are none of the earlier answers.
pub(super) fn accepted(request: &Request, cells: Vec<Cell>, progress: &Progress) -> Option<Vec<Cell>> {
    if !does_what_was_asked(request, &cells) {
        return None;
    }
    let cells = match request.wanted {
        Wanted::Parent { .. } => cells,
        _ => without_needless_pieces(request, cells, progress),
    };
    (!is_earlier_answer(request, &cells)).then_some(cells)
}

pub(super) fn does_what_was_asked(request: &Request, cells: &[Cell]) -> bool {
    let Some(area) = bounds(cells) else { return false };
    let fits = |area: Rect| request.size.is_none_or(|size: BoxSize| size.holds(area));
    if let Wanted::Parent { generations } = request.wanted {
        let history = phases(&request.engine, cells, generations + 1);
        return fits(area) && history.last() == Some(&sorted(request.drawing.cells()));
    }
    let Some(cycle) = cycle_of_answer(request, cells) else { return false };
    let areas = phases(&request.engine, cells, cycle.period).into_iter().filter_map(|phase| bounds(&phase));
    let is_in_box = if cycle.moves() { areas.into_iter().all(fits) } else { fits(areas.fold(area, Rect::union)) };
    let holds_drawing = request.drawing.cells().all(|cell| cells.binary_search(&cell).is_ok());
    let is_symmetric = with_images(cells, OwnImage::asked(request.symmetry, cycle), area) == cells;
    is_in_box && holds_drawing && is_symmetric
}

/// How the cells recur, if they do so in the way that was asked.
pub(super) fn cycle_of_answer(request: &Request, cells: &[Cell]) -> Option<Cycle> {
    if request.wanted == Wanted::AnySpaceship {
        return Orbit::cycle_of(cells, LONGEST_PERIOD, &request.engine).filter(|cycle| cycle.moves());
    }
    let wanted = request.cycle()?;
    Orbit::cycle_of(cells, wanted.period, &request.engine).filter(|&cycle| cycle == wanted)
}

/// That many generations, of which the cells are the first.
pub(super) fn phases(engine: &SmallEngine, cells: &[Cell], count: u64) -> Vec<Vec<Cell>> {
    let mut run = engine.start(cells);
    let later = std::iter::from_fn(|| run.advance(1).map(|()| run.cells()));
    std::iter::once(cells.to_vec()).chain(later).take(count as usize).collect()
}

/// The same cells for every place and phase of one object.
pub(super) fn shape_of(phases: &[Vec<Cell>]) -> Option<Vec<Cell>> {
    phases.iter().filter_map(|phase| Some(moved(phase, -*phase.first()?))).min()
}

fn with_images(cells: &[Cell], form: OwnImage, about: Rect) -> Vec<Cell> {
    let mut all = sorted(cells.iter().flat_map(|&cell| form.images(cell, about)));
    all.dedup();
    all
}

/// A solver fills spare room with objects that nobody asked for, such as a block beside an oscillator.
fn without_needless_pieces(request: &Request, mut cells: Vec<Cell>, progress: &Progress) -> Vec<Cell> {
    let Some((cycle, area)) = cycle_of_answer(request, &cells).zip(bounds(&cells)) else { return cells };
    let form = OwnImage::asked(request.symmetry, cycle);
    for reach in [Track::REACH, 1] {
        for piece in link(&cells, reach).partition(cells.iter().copied().enumerate()) {
            if progress.is_cancelled() || piece.iter().any(|&cell| request.drawing.contains(cell)) {
                continue;
            }
            let rest = minus(&cells, &with_images(&piece, form, area));
            if does_what_was_asked(request, &rest) {
                cells = rest;
            }
        }
    }
    cells
}

fn is_earlier_answer(request: &Request, cells: &[Cell]) -> bool {
    if !request.drawing.is_empty() || request.earlier.is_empty() {
        return request.earlier.iter().any(|earlier| earlier == cells);
    }
    let period = cycle_of_answer(request, cells).map_or(1, |cycle| cycle.period);
    let own_phases = phases(&request.engine, cells, period);
    let is_phase = |other: Vec<Cell>| own_phases.iter().any(|phase| displacement(phase, &other).is_some());
    let turns = || Orientation::all().take(if request.is_isotropic { 8 } else { 1 });
    let turned = |cells: &[Cell], turn: Orientation| sorted(cells.iter().map(|&cell| turn.apply(cell)));
    request.earlier.iter().any(|earlier| turns().any(|turn| is_phase(turned(earlier, turn))))
}
