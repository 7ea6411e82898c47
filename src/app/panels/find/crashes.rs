//! The list of what the crashes of a ship leave.

use crate::lab::{Crash, CrashGroup};
use crate::paint::{Area, Canvas, Colour, Point, Size, Viewport, Zoom, draw_silhouette, elided};
use crate::ui::{Form, List, wrapped};

pub(super) struct CrashList {
    groups: Vec<CrashGroup>,
    list: List,
    /// Which of the lit group's crashes is set up.
    turn: usize,
}

const ROW: i32 = 30;

impl CrashList {
    pub(super) fn new(groups: Vec<CrashGroup>) -> CrashList {
        CrashList { groups, list: List::default(), turn: 0 }
    }

    /// The crash that was picked, with a line on it.
    pub(super) fn picked(&self) -> Option<(&Crash, String)> {
        let group = self.groups.get(self.list.lit?)?;
        let crash = group.crashes.get(self.turn)?;
        let fate = if crash.pattern_survives { "; the pattern survives" } else { "" };
        Some((crash, format!("Way {} of {}{fate}", self.turn + 1, group.crashes.len())))
    }

    /// Picks the next group, going round.
    pub(super) fn pick_next(&mut self) {
        self.list.lit = self.list.lit.map_or(0, |lit| lit + 1).checked_rem(self.groups.len());
        self.turn = 0;
    }

    /// Returns whether a crash was picked. A second click on a row picks the group's next crash.
    pub(super) fn show(&mut self, form: &mut Form<'_>, room: Area) -> bool {
        let before = self.list.lit;
        let area = Area { height: room.height / ROW * ROW, ..room };
        let draw =
            |canvas: &mut Canvas, row: Area, index: usize, ink: Colour| draw_row(canvas, row, &self.groups[index], ink);
        let Some(row) = form.drawn_list(area, &mut self.list, self.groups.len(), ROW, draw).picked else {
            return false;
        };
        self.turn = if before == Some(row) { (self.turn + 1) % self.groups[row].crashes.len() } else { 0 };
        true
    }
}

/// Ships that have flown far would shrink the picture to nothing, so a large result shows its commonest object.
fn draw_row(canvas: &mut Canvas, row: Area, group: &CrashGroup, ink: Colour) {
    let frame = Size::new(28, 28).at(row.corner() + Point::new(1, 1));
    canvas.fill(frame, Colour::Black);
    let whole = &group.result.pattern;
    let is_small = whole.bounds().is_some_and(|bounds| bounds.width.max(bounds.height) <= 26);
    let picture = group.census.first().filter(|_| !is_small).map_or(whole, |object| &object.picture);
    if let Some(bounds) = picture.bounds() {
        draw_silhouette(canvas, &Viewport::fitting(frame, Zoom::magnified(3), bounds), picture, Colour::LightGreen);
    }
    let width = row.right() - frame.right() - 5;
    let lines = wrapped(&group.name, width);
    let second = lines.get(1..).map(|rest| elided(&rest.join(" "), width)).unwrap_or_default();
    let top = if second.is_empty() { 8 } else { 1 };
    canvas.text(Point::new(frame.right() + 4, row.y + top), lines.first().map_or("", String::as_str), ink);
    canvas.text(Point::new(frame.right() + 4, row.y + 15), &second, ink);
}
