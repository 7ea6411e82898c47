//! Which spaces to search for a question, with which solver, and with what share of the work.

use super::answer::Obstacle;
use super::request::{LARGEST_VOLUME, Request};
use super::solvers::{FirstGuess, LifesrcSearch};
use super::space::{Arena, MirrorLine, OwnImage, Space};
use super::{BoxSize, Wanted, ship_plan, speed_limit};
use crate::lab::motion::Cycle;
use crate::world::{Rect, Symmetry};

/// Where a box that grows from nothing ends.
pub(super) const LARGEST_GROWN_SIDE: i64 = 40;
/// The margins that are tried around a drawing.
const MARGINS: [i64; 7] = [1, 2, 3, 4, 6, 9, 12];
/// How far around a drawing the proofs look. Each is stronger and costs more than the one before.
const PROOF_MARGINS: [i64; 3] = [0, 2, 4];
/// The first turn of a series that deserves no more or less than others.
pub(super) const USUAL_WORK: u64 = 64;

pub(super) struct Plan {
    pub(super) series: Vec<BoxSeries>,
    /// When all of these are empty, there is no answer in a box of `extent`.
    pub(super) cover: Vec<Space>,
    pub(super) extent: BoxSize,
}

/// Spaces that grow, for one solver. The first that is not known to be empty gets most of the work.
pub(super) struct BoxSeries {
    pub(super) spaces: Vec<Space>,
    pub(super) method: Method,
    /// The work of the first turn. It doubles with each round.
    pub(super) work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    Sat,
    /// batsat on one piece after another. Only for a parent, or a still life without symmetry around a drawing.
    Piecewise,
    /// Only for [`Space::Confined`], and without a drawing.
    Lifesrc(FirstGuess),
    /// Only for [`Space::Ashes`].
    Soups,
}

impl BoxSeries {
    /// `None` for a box so small that the solvers search all of it sooner.
    pub(super) fn of_soups(request: &Request, work: u64) -> Option<BoxSeries> {
        let is_tiny = request.size.is_some_and(|size| size.width * size.height < 64);
        (!is_tiny).then(|| BoxSeries { spaces: vec![Space::Ashes(Rect::centred(16, 16))], method: Method::Soups, work })
    }

    /// The spaces for rlifesrc, once for each first guess. Neither guess is better on all of them.
    pub(super) fn for_lifesrc(spaces: &[Space], work: u64) -> [BoxSeries; 2] {
        let small = spaces.iter().copied().filter(|space| space.volume() <= LifesrcSearch::LARGEST_VOLUME);
        let series = |guess| BoxSeries { spaces: small.clone().collect(), method: Method::Lifesrc(guess), work };
        [FirstGuess::Dead, FirstGuess::Alive].map(series)
    }
}

impl Plan {
    pub(super) fn new(request: &Request) -> Result<Plan, Obstacle> {
        match (&request.wanted, request.cycle()) {
            (Wanted::Parent { generations }, _) => Ok(Plan::for_parent(request, *generations)),
            (_, Some(cycle)) if !speed_limit::keeps_up_with_corners(&request.table, cycle) => {
                Err(Obstacle::EverythingGrows)
            }
            (_, Some(cycle)) if !cycle.moves() => Ok(Plan::for_stationary(request, cycle)),
            (_, cycle) => ship_plan::plan(request, cycle),
        }
    }

    fn for_parent(request: &Request, generations: u64) -> Plan {
        let middle = request.middle();
        let sizes = match request.size {
            Some(size) => vec![size],
            None => with_margins(middle, generations, generations as i64 + 1),
        };
        let spaces = Vec::from_iter(sizes.iter().map(|size| Space::Parents { area: size.around(middle), generations }));
        let cover = Vec::from_iter(spaces.last().copied());
        let work = 16 * spaces[0].volume() * generations;
        let proofs = |generations, work| {
            let spaces = PROOF_MARGINS.map(|margin| Space::OpenPast { area: middle.grown(margin), generations });
            BoxSeries { spaces: spaces.into(), method: Method::Sat, work }
        };
        let piecewise = BoxSeries { spaces: spaces.clone(), method: Method::Piecewise, work };
        // Solving all at once is the slower way to a parent, but the quicker way to show that a given box has none.
        let at_once =
            BoxSeries { spaces, method: Method::Sat, work: if request.size.is_some() { work } else { work / 16 } };
        // One step back is found about as soon as it could be refuted, but several steps take far longer.
        let series = if generations == 1 {
            vec![piecewise, proofs(1, 2 * work), at_once]
        } else {
            vec![proofs(1, work), piecewise, proofs(generations, work / 16), at_once]
        };
        Plan { series, cover, extent: sizes[sizes.len() - 1] }
    }

    /// For a still life or an oscillator.
    fn for_stationary(request: &Request, cycle: Cycle) -> Plan {
        let middle = request.middle();
        let is_free = request.drawing.is_empty();
        let sizes = match request.size {
            Some(size) => vec![size],
            None if is_free => (2..=LARGEST_GROWN_SIDE).map(BoxSize::square).collect(),
            None => with_margins(middle, cycle.period, 0),
        };
        let extent = sizes[sizes.len() - 1];
        let form = OwnImage::asked(request.symmetry, cycle);
        let spaces = confined_spaces(&sizes, middle, cycle, form);
        let mut series = Vec::new();
        // rlifesrc skips mirror images that it takes the rule to allow, and misjudges which a lopsided rule does.
        if is_free && cycle.period > 1 && request.is_isotropic {
            series.extend(BoxSeries::for_lifesrc(&spaces, USUAL_WORK));
            if request.symmetry == Symmetry::C1 {
                series.extend(symmetric_shortcuts(&sizes, middle, cycle));
            }
        }
        if is_free && cycle.period > 1 {
            // The longer the period, the less the solvers can do.
            series.extend(BoxSeries::of_soups(request, USUAL_WORK * cycle.period.pow(2) / 2));
        }
        let work = USUAL_WORK.max(4 * request.drawing.population() as u64 * cycle.period);
        if !is_free && cycle.period == 1 && form == OwnImage::Plain {
            series.push(BoxSeries { spaces: spaces.clone(), method: Method::Piecewise, work: 16 * spaces[0].volume() });
        }
        series.push(BoxSeries { spaces, method: Method::Sat, work });
        if !is_free || cycle.period == 1 {
            let proofs =
                PROOF_MARGINS.map(|margin| Space::OpenCycle { area: middle.grown(margin), period: cycle.period });
            series.push(BoxSeries { spaces: proofs.into(), method: Method::Sat, work });
        }
        Plan { series, cover: confined_spaces(&[extent], middle, cycle, form), extent }
    }
}

/// The sizes of the drawing with a growing margin. They end before the volume is far past the limit for a question.
fn with_margins(drawing: Rect, generations: u64, least: i64) -> Vec<BoxSize> {
    let margins = std::iter::once(least).chain(MARGINS.into_iter().filter(|&margin| margin > least));
    let is_affordable = |area: Rect| area.area() as u64 * generations <= 2 * LARGEST_VOLUME;
    let margins = margins.filter(|&margin| margin == least || is_affordable(drawing.grown(margin)));
    margins.map(|margin| BoxSize::of(drawing.grown(margin))).collect()
}

/// The spaces of this form that lie around `middle` and fit the sizes, each once.
pub(super) fn confined_spaces(sizes: &[BoxSize], middle: Rect, cycle: Cycle, form: OwnImage) -> Vec<Space> {
    let mut spaces = Vec::new();
    for size in sizes.iter().flat_map(|&size| form.boxes_within(size)) {
        let space = Space::Confined(Arena { area: size.around(middle), cycle, form });
        if !spaces.contains(&space) {
            spaces.push(space);
        }
    }
    spaces
}

/// A symmetric oscillator has fewer cells to choose, so it is often found first although none was asked for.
fn symmetric_shortcuts(sizes: &[BoxSize], middle: Rect, cycle: Cycle) -> impl Iterator<Item = BoxSeries> {
    let mirrors = [MirrorLine::LeftRight, MirrorLine::Diagonal].map(OwnImage::Mirror);
    let forms = [OwnImage::FourMirrors, OwnImage::TwoMirrors, OwnImage::QuarterTurn, OwnImage::HalfTurn]
        .into_iter()
        .chain(mirrors);
    forms.flat_map(move |form| BoxSeries::for_lifesrc(&confined_spaces(sizes, middle, cycle, form), USUAL_WORK))
}
