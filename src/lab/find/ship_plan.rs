//! The plan for a spaceship of one speed, or of any.
//!
//! rlifesrc is fast in a box that is narrow one way, however long it is the other way. So for each speed and form it
//! gets boxes that are narrow across the line of flight, boxes that are short along it, and squares. Only batsat can
//! let each phase have a box of its own, so only batsat shows that there is none.

use super::BoxSize;
use super::answer::Obstacle;
use super::plan::{BoxSeries, LARGEST_GROWN_SIDE, Method, Plan, USUAL_WORK, confined_spaces};
use super::request::Request;
use super::space::{Arena, MirrorLine, OwnImage, Space};
use super::speed_limit::{self, SpeedLimit};
use crate::lab::motion::Cycle;
use crate::world::{Cell, Rect, Symmetry};

/// The longest period that is tried when any ship will do.
const LONGEST_SMALL_PERIOD: u64 = 8;
/// The same for a rule that is not isotropic, in which each direction needs a search of its own.
const LONGEST_LOPSIDED_PERIOD: u64 = 4;

pub(super) fn plan(request: &Request, wanted: Option<Cycle>) -> Result<Plan, Obstacle> {
    let limit = SpeedLimit::of(request);
    if speed_limit::runaway_corners(&request.table).count() > 1 {
        return Err(Obstacle::EverythingGrows);
    }
    if limit.forbids_all_travel() {
        return Err(Obstacle::NothingTravels);
    }
    if wanted.is_some_and(|cycle| !limit.allows(cycle)) {
        return Err(Obstacle::TooFast);
    }
    let mut cycles = wanted.map_or_else(|| small_cycles(request), |cycle| vec![cycle]);
    cycles.retain(|&cycle| limit.allows(cycle) && speed_limit::keeps_up_with_corners(&request.table, cycle));
    let extent = request.size.unwrap_or(BoxSize::square(LARGEST_GROWN_SIDE));
    let soup_work = if wanted.is_some() { USUAL_WORK } else { 16 * USUAL_WORK };
    let mut series = Vec::from_iter(BoxSeries::of_soups(request, soup_work));
    for &cycle in &cycles {
        // A ship of a long period is so much harder to find that the short ones get most of the work.
        let work = if wanted.is_some() { USUAL_WORK } else { USUAL_WORK >> cycle.period.saturating_sub(4) };
        series.extend(series_for(request, cycle, work));
    }
    let cover = cycles.into_iter().flat_map(|cycle| exact_spaces(request, cycle, extent)).collect();
    Ok(Plan { series, cover, extent })
}

fn series_for(request: &Request, cycle: Cycle, work: u64) -> Vec<BoxSeries> {
    let mut series = Vec::new();
    for form in forms(request, cycle) {
        for (sizes, share) in growing_sizes(request, cycle, form) {
            series
                .extend(BoxSeries::for_lifesrc(&confined_spaces(&sizes, request.middle(), cycle, form), share * work));
        }
    }
    let sizes = request.size.map_or_else(squares, |size| vec![size]);
    let spaces = sizes.into_iter().flat_map(|size| exact_spaces(request, cycle, size)).collect();
    // In a given box the answer may well be that there is none.
    series.push(BoxSeries { spaces, method: Method::Sat, work: if request.size.is_some() { 4 * work } else { work } });
    series
}

/// Every motion with a small period. In an isotropic rule one of the eight directions stands for all.
fn small_cycles(request: &Request) -> Vec<Cycle> {
    let is_isotropic = request.is_isotropic;
    let longest = if is_isotropic { LONGEST_SMALL_PERIOD } else { LONGEST_LOPSIDED_PERIOD };
    let mut cycles = Vec::new();
    for period in 1..=longest {
        for displacement in Rect::new(0, 0, 1, 1).grown(period as i64).cells() {
            let cycle = Cycle { period, displacement };
            let is_needed = !is_isotropic || (0..=displacement.x).contains(&displacement.y);
            let has_symmetry = request.symmetry == Symmetry::C1 || MirrorLine::along(displacement).is_some();
            if cycle.moves() && is_needed && has_symmetry {
                cycles.push(cycle);
            }
        }
    }
    cycles
}

/// The form that was asked for. If that is none, also those that leave fewer cells to choose.
fn forms(request: &Request, cycle: Cycle) -> Vec<OwnImage> {
    let mut forms = vec![OwnImage::asked(request.symmetry, cycle)];
    let Cell { x, y } = cycle.displacement;
    if let Some(mirror) = MirrorLine::along(cycle.displacement)
        && request.symmetry == Symmetry::C1
        && request.is_isotropic
    {
        forms.push(OwnImage::Mirror(mirror));
        if cycle.period.is_multiple_of(2) && x % 2 == 0 && y % 2 == 0 {
            forms.push(OwnImage::Glide(mirror));
        }
    }
    forms
}

fn squares() -> Vec<BoxSize> {
    (3..=LARGEST_GROWN_SIDE).map(BoxSize::square).collect()
}

/// The lists of boxes that hold all the phases of a ship together, each with its share of the work.
fn growing_sizes(request: &Request, cycle: Cycle, form: OwnImage) -> Vec<(Vec<BoxSize>, u64)> {
    /// Life's narrowest c/4 ship with a mirror needs a box that is over four times as long as it is wide.
    const LENGTH_PER_WIDTH: i64 = 6;
    if let Some(size) = request.size {
        let Cell { x, y } = cycle.displacement;
        let swept = BoxSize { width: size.width + x.abs(), height: size.height + y.abs() };
        return vec![(vec![size, swept], 1)];
    }
    let mirror = match form {
        OwnImage::Mirror(mirror) | OwnImage::Glide(mirror) => Some(mirror),
        _ => None,
    };
    if mirror.is_some_and(MirrorLine::is_diagonal) {
        return vec![(squares(), 1)];
    }
    // A box that is narrow across a mirror leaves the fewest cells to choose in each row.
    let share = |best_for: MirrorLine| if mirror == Some(best_for) { 6 } else { 1 };
    let tall = (3..=LARGEST_GROWN_SIDE).map(|side| BoxSize { width: side, height: LENGTH_PER_WIDTH * side });
    let wide = (3..=LARGEST_GROWN_SIDE).map(|side| BoxSize { width: LENGTH_PER_WIDTH * side, height: side });
    vec![(squares(), 1), (tall.collect(), share(MirrorLine::LeftRight)), (wide.collect(), share(MirrorLine::UpDown))]
}

/// The spaces that between them hold every ship of the asked symmetry whose phases each fit the size.
fn exact_spaces(request: &Request, cycle: Cycle, size: BoxSize) -> Vec<Space> {
    let form = OwnImage::asked(request.symmetry, cycle);
    let space = |start: BoxSize| Space::Ships(Arena { area: start.around(request.middle()), cycle, form }, size);
    form.boxes_within(size).into_iter().map(space).collect()
}
