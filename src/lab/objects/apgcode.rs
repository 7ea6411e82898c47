//! The code by which Catagolue and LifeWiki know an object.

use crate::engine::LiveCell;
use crate::lab::cells::{bounds, sorted};
use crate::lab::motion::Cycle;
use crate::world::{Cell, Orientation, Rule};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: i64 = 5;
/// Empty space takes room in a code, so a few cells far apart could make one of any length.
const LONGEST_SIDE: i64 = 10_000;

/// Whether an object is the same in every orientation, and stands on an empty background.
pub(in crate::lab) fn has_apgcodes(rule: &Rule) -> bool {
    rule.two_state().is_some_and(|rule| rule.is_isotropic() && !rule.has_b0())
}

/// A shape in the orientation that gives its best code.
pub(super) struct Canonical {
    pub(super) code: String,
    /// The cells in that orientation, with the top left of their bounds at the origin.
    pub(super) cells: Vec<Cell>,
}

impl Canonical {
    /// `None` if the cells lie too far apart for a code.
    pub(super) fn of<C: LiveCell>(cells: &[C]) -> Option<Canonical> {
        let area = bounds(cells).filter(|area| area.width.max(area.height) <= LONGEST_SIDE)?;
        let turned = |orientation: Orientation| {
            let corner = orientation.apply_to_rect(area).corner();
            let cells: Vec<Cell> = cells.iter().map(|cell| orientation.apply(cell.place()) - corner).collect();
            Canonical { code: encode(&cells), cells }
        };
        Orientation::all().map(turned).reduce(Canonical::better)
    }

    pub(super) fn better(self, other: Canonical) -> Canonical {
        if (other.code.len(), &other.code) < (self.code.len(), &self.code) { other } else { self }
    }

    pub(super) fn apgcode(&self, cycle: Cycle) -> String {
        match cycle.period {
            period if cycle.moves() => format!("xq{period}_{}", self.code),
            1 => format!("xs{}_{}", self.cells.len(), self.code),
            period => format!("xp{period}_{}", self.code),
        }
    }
}

fn encode(cells: &[Cell]) -> String {
    // The cells are sorted by strip, then by column and row within the strip.
    let places = sorted(cells.iter().map(|cell| Cell::new(cell.y / STRIP, cell.x * STRIP + cell.y % STRIP)));
    let mut code = String::new();
    let mut strip = 0;
    let mut column = 0;
    for cells in places.chunk_by(|a, b| (a.x, a.y / STRIP) == (b.x, b.y / STRIP)) {
        while strip < cells[0].x {
            code.push('z');
            strip += 1;
            column = 0;
        }
        push_zeros(&mut code, (cells[0].y / STRIP - column) as usize);
        code.push(DIGITS[cells.iter().map(|cell| 1 << (cell.y % STRIP)).sum::<usize>()].into());
        column = cells[0].y / STRIP + 1;
    }
    code
}

fn push_zeros(code: &mut String, mut zeros: usize) {
    while zeros >= 4 {
        let run = zeros.min(39);
        code.extend(['y', DIGITS[run - 4].into()]);
        zeros -= run;
    }
    code.push_str(["", "0", "w", "x"][zeros]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_empty_columns_and_strips_are_shortened() {
        let pair = |x, y| encode(&[Cell::new(0, 0), Cell::new(x, y)]);
        assert_eq!(
            [2, 3, 4, 5, 40, 41, 44].map(|x| pair(x, 0)),
            ["101", "1w1", "1x1", "1y01", "1yz1", "1yz01", "1yzy01"]
        );
        assert_eq!(pair(1, 14), "1zz0g");
    }
}
