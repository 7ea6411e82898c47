//! Building a large parent or still life one piece at a time.
//!
//! Given a whole line of text, batsat keeps undoing the parts that it had solved while it works on another. So the
//! last generation is cut into pieces, which are put right in reading order. For each piece only the first generation's
//! cells in a window around it may change, and the pieces before it must stay right. If that cannot be done, the
//! window grows. All generations are solved together, since a parent chosen alone seldom has a parent itself.

use super::check;
use super::encode::{Encoding, Patch};
use super::request::Request;
use super::solvers::{NoSolution, SolverBudget};
use super::space::Space;
use crate::lab::cells::sorted;
use crate::world::{Cell, Pattern, Rect};

/// The sorted cells of a pattern of the space, which is one of parents or of still lifes.
pub(super) fn solve(request: &Request, space: Space, budget: SolverBudget) -> Result<Vec<Cell>, NoSolution> {
    let (area, generations) = space.area_and_generations();
    let is_parent = matches!(space, Space::Parents { .. });
    let cells = if is_parent { Pattern::default() } else { request.drawing.clone() };
    let whole = area.grown(generations as i64);
    let mut builder = Builder { request, space, area, generations: generations as i64, cells, budget };
    for piece in pieces(whole, generations as i64) {
        builder.put_right(piece)?;
    }
    Ok(sorted(builder.cells.cells()))
}

#[derive(Clone, Copy)]
struct Piece {
    area: Rect,
    /// The bands before this piece's, and its own band as far as the piece's end.
    demanded: [Rect; 2],
}

/// Thin slices of bands that run along the longer side. A line of text with its margin makes one band.
fn pieces(whole: Rect, generations: i64) -> Vec<Piece> {
    let is_tall = whole.height > whole.width;
    let turned = |area: Rect| if is_tall { Rect::new(area.y, area.x, area.height, area.width) } else { area };
    let whole = turned(whole);
    let bands = 1 + (whole.height - 1) / (16 + 4 * generations);
    // Setting up a window costs more than solving it for one generation, and less for several.
    let width = if generations == 1 { 4 } else { 2 };
    let mut pieces = Vec::new();
    for index in 0..bands {
        let above = Rect { height: whole.height * index / bands, ..whole };
        let band = Rect { y: above.bottom(), height: whole.height * (index + 1) / bands - above.height, ..whole };
        for left in (0..whole.width).step_by(width as usize) {
            let area = turned(Rect { x: band.x + left, width, ..band });
            pieces.push(Piece { area, demanded: [above, Rect { width: left + width, ..band }].map(turned) });
        }
    }
    pieces
}

struct Builder<'a> {
    request: &'a Request,
    space: Space,
    area: Rect,
    generations: i64,
    /// The first generation so far.
    cells: Pattern,
    /// What is left of the turn's budget.
    budget: SolverBudget,
}

impl Builder<'_> {
    /// Makes the piece right, and keeps right the rest of what is demanded.
    fn put_right(&mut self, piece: Piece) -> Result<(), NoSolution> {
        if self.is_right(piece.area) {
            return Ok(());
        }
        let mut reach = self.generations + 1;
        loop {
            let window = piece.area.grown(reach).intersection(self.area).unwrap_or(self.area);
            match self.solve_window(window, &piece.demanded) {
                Err(NoSolution::Exhausted) if window != self.area => reach += 2,
                result => return result,
            }
        }
    }

    fn is_right(&self, piece: Rect) -> bool {
        let goal = if matches!(self.space, Space::Parents { .. }) { &self.request.drawing } else { &self.cells };
        let mut last = self.history(piece).pop().unwrap_or_default();
        last.retain(|&cell| piece.contains(cell));
        last == sorted(goal.inside(piece).cells())
    }

    /// Every generation up to the last, which is true within the area.
    fn history(&self, area: Rect) -> Vec<Vec<Cell>> {
        let near = sorted(self.cells.inside(area.grown(self.generations)).cells());
        check::phases(&self.request.engine, &near, self.generations as u64 + 1)
    }

    fn solve_window(&mut self, window: Rect, demanded: &[Rect]) -> Result<(), NoSolution> {
        let history = self.history(window.grown(self.generations + 1));
        let patch = Patch { window, history: &history, demanded };
        self.budget.seed += 1 << 32;
        let mut encoding = Encoding::new(self.request, self.space, Some(patch), self.budget.clone())?;
        let proposal = encoding.propose();
        self.budget.work = self.budget.work.saturating_sub(encoding.work_done() + window.area() as u64);
        let inside = self.request.world(&proposal?).pattern.inside(window);
        self.cells = self.cells.outside(window).union(&inside);
        Ok(())
    }
}
