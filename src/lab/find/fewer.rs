//! Taking cells out of a parent or a still life.
//!
//! A solver soon stalls on a limit for the cells of a whole large answer. So a window sweeps over the answer, and the
//! solver looks for fewer cells within it while the rest stays. The window grows when a sweep gains nothing. Once it
//! holds the whole box, a failure proves that no answer in the box has fewer.

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::answer::Fewness;
use super::encode::{Encoding, Patch};
use super::request::{Request, cells_of_answer};
use super::solvers::{NoSolution, SolverBudget};
use super::space::{Arena, OwnImage, Space};
use super::workers::{SharedList, locked, on_threads};
use super::{Answer, BadQuestion, BoxSize, Wanted, check};
use crate::lab::cells::{bounds, sorted};
use crate::lab::motion::Cycle;
use crate::progress::Progress;
use crate::text::counted;
use crate::world::{Cell, Pattern, Rect, Symmetry};

/// The room that is searched around the drawing when no box was given.
const MARGIN: i64 = 4;
const WINDOW_SIDES: [i64; 3] = [7, 10, 14];
const FIRST_WORK: u64 = 1000;
/// A count of the whole box takes about its cells times the live ones in clauses, and is not tried beyond this.
const LARGEST_COUNT: u128 = 500_000;

/// Goes on until no answer in the box has fewer cells, or the search is cancelled.
pub(super) fn fewest(request: &Request, cells: Vec<Cell>, progress: &Progress) -> Answer {
    let search = Shrinking::new(request, cells, progress);
    search.run(0);
    search.answer()
}

/// Goes on until a sweep has gained something.
pub(super) fn than(request: &Request, earlier: &Pattern, progress: &Progress) -> Result<Answer, BadQuestion> {
    let cells = cells_of_answer(earlier).filter(|cells| check::does_what_was_asked(request, cells));
    let cells = cells.ok_or(BadQuestion::new("the earlier answer does not answer this question"))?;
    let population = cells.len();
    let search = Shrinking::new(request, cells, progress);
    search.run(population - 1);
    if search.population() < population {
        Ok(search.answer())
    } else if search.is_proven.load(Relaxed) {
        Ok(Answer::none_with_fewer_cells(BoxSize::of(search.area)))
    } else if progress.is_cancelled() {
        Ok(Answer::stopped())
    } else {
        Err(BadQuestion::out_of_memory())
    }
}

struct Shrinking<'a> {
    request: &'a Request,
    area: Rect,
    best: Mutex<Vec<Cell>>,
    is_proven: AtomicBool,
    /// The caller's handle, which shows the activity.
    caller: &'a Progress,
    /// Cancelled by a proof too.
    progress: Progress,
}

impl<'a> Shrinking<'a> {
    fn new(request: &'a Request, cells: Vec<Cell>, caller: &'a Progress) -> Shrinking<'a> {
        let area = area_to_search(request, bounds(&cells).unwrap_or(request.middle()));
        let progress = caller.for_a_part();
        Shrinking { request, area, best: Mutex::new(cells), is_proven: AtomicBool::new(false), caller, progress }
    }

    fn population(&self) -> usize {
        locked(&self.best).len()
    }

    fn answer(&self) -> Answer {
        let is_proven = self.is_proven.load(Relaxed);
        let fewness = if is_proven { Fewness::ProvenIn(BoxSize::of(self.area)) } else { Fewness::Unproven };
        Answer::found(self.request, &locked(&self.best), fewness)
    }

    /// Sweeps until the answer has at most `enough` cells, is proven, or no window fits the memory.
    fn run(&self, enough: usize) {
        let mut work = FIRST_WORK;
        let mut sweeps = 0;
        let mut has_room = true;
        while has_room {
            has_room = false;
            for side in WINDOW_SIDES.map(Some).into_iter().chain([None]) {
                let mut before = usize::MAX;
                while self.population() < before {
                    before = self.population();
                    if before <= enough || self.progress.is_cancelled() {
                        return;
                    }
                    sweeps += 1;
                    has_room |= match side {
                        Some(side) => self.sweep(&self.windows(side, sweeps), work, sweeps),
                        None => self.sweep(&self.whole_windows(), work.saturating_mul(16), sweeps),
                    };
                }
            }
            work = work.saturating_mul(2);
        }
    }

    /// Overlapping squares that cover the area, in other places for each sweep. A symmetric answer cannot change in one.
    fn windows(&self, side: i64, sweep: u64) -> Vec<Rect> {
        if self.request.symmetry != Symmetry::C1 || BoxSize::square(side).holds(self.area) {
            return Vec::new();
        }
        let stride = side * 2 / 3;
        let shift = Cell::new(sweep as i64 % stride, (sweep as i64 * 2 + sweep as i64 / stride) % stride);
        let start = self.area.corner() - shift;
        let corners = Rect::new(0, 0, (self.area.width + shift.x) / stride, (self.area.height + shift.y) / stride);
        let window = |place: Cell| Rect::square(start + Cell::new(place.x * stride, place.y * stride), side);
        corners.cells().filter_map(|place| window(place).intersection(self.area)).collect()
    }

    /// The whole area, once for each thread, since each has another seed.
    fn whole_windows(&self) -> Vec<Rect> {
        let is_affordable = self.area.area() * self.population() as u128 <= LARGEST_COUNT;
        let is_only_way = self.request.symmetry != Symmetry::C1;
        if is_affordable || is_only_way { vec![self.area; self.request.threads] } else { Vec::new() }
    }

    /// Gives whether any window fitted the memory.
    fn sweep(&self, windows: &[Rect], work: u64, sweep: u64) -> bool {
        let windows = SharedList::new(windows);
        let has_room = AtomicBool::new(false);
        on_threads(self.request.threads, || {
            while let Some((index, &window)) = windows.take().filter(|_| !self.progress.is_cancelled()) {
                self.caller.set_activity(format!("Trying for under {}", counted(self.population() as u64, "cell")));
                let seed = (sweep << 20) + index as u64;
                let budget = SolverBudget { work, memory: self.request.memory, seed, progress: self.progress.clone() };
                let Err(end) = self.shrink(window, budget);
                has_room.fetch_or(end != NoSolution::OutOfMemory, Relaxed);
                if end == NoSolution::Exhausted && window == self.area {
                    self.is_proven.store(true, Relaxed);
                    self.progress.cancel();
                }
            }
        });
        has_room.into_inner()
    }

    /// Asks for ever fewer cells in the window. The first solution may have just as many, since a change that gains
    /// nothing can make way for a gain nearby.
    fn shrink(&self, window: Rect, budget: SolverBudget) -> Result<Infallible, NoSolution> {
        let cells = locked(&self.best).clone();
        let inside = cells.iter().filter(|&&cell| window.contains(cell)).count();
        if inside == 0 {
            return Err(NoSolution::Unfinished);
        }
        let space = self.space();
        let (_, generations) = space.area_and_generations();
        let history = check::phases(&self.request.engine, &cells, generations);
        let patch = Patch { window, history: &history, demanded: &[self.area.grown(generations as i64)] };
        let mut encoding = Encoding::new(self.request, space, Some(patch), budget)?;
        let mut limit = if window == self.area { inside } else { inside + 1 };
        let count = encoding.count(window, limit);
        encoding.exclude(&cells);
        loop {
            encoding.require_below(&count, limit);
            let mut fewer = encoding.propose()?;
            fewer.retain(|&cell| window.contains(cell));
            limit = fewer.len();
            self.offer(window, fewer);
        }
    }

    fn space(&self) -> Space {
        if let Wanted::Parent { generations } = self.request.wanted {
            return Space::Parents { area: self.area, generations };
        }
        let cycle = Cycle { period: 1, displacement: Cell::default() };
        Space::Confined(Arena { area: self.area, cycle, form: OwnImage::asked(self.request.symmetry, cycle) })
    }

    /// Puts the cells into the best answer's window, if that still works. Another thread may have changed its rim.
    fn offer(&self, window: Rect, patch: Vec<Cell>) {
        let mut best = locked(&self.best);
        let cells = sorted(best.iter().copied().filter(|&cell| !window.contains(cell)).chain(patch));
        if cells.len() <= best.len() && check::does_what_was_asked(self.request, &cells) {
            *best = cells;
        }
    }
}

/// The box around an answer with these bounds. A symmetric answer keeps its middle.
fn area_to_search(request: &Request, answer: Rect) -> Rect {
    let asked = request.size.map(|size| size.around(request.middle()));
    match asked {
        Some(area) if request.symmetry == Symmetry::C1 && area.encloses(answer) => area,
        Some(area) => {
            (1..).map(|margin| answer.grown(margin)).take_while(|&grown| area.encloses(grown)).last().unwrap_or(answer)
        }
        None if request.symmetry == Symmetry::C1 => answer.union(request.middle().grown(MARGIN)),
        None => answer.grown(MARGIN / 2),
    }
}
