//! A scrolling list. Only the rows that show are ever made, so it may be very long.

use super::form::{Role, Widget};
use super::{Direction, Event, Form, Grip, Key, LINE, Scroll, ScrollBar};
use crate::paint::{Area, Canvas, Colour, Point, elided};

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    /// The highlighted row.
    pub(crate) lit: Option<usize>,
    top: usize,
    /// The row that was last scrolled into view.
    revealed: Option<usize>,
    grip: Option<Grip>,
}

/// What the user did to a list in one run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ListInput {
    /// The row that was clicked or reached by a key.
    pub(crate) picked: Option<usize>,
    /// The row that was double-clicked, or given Enter while the list had the focus.
    pub(crate) opened: Option<usize>,
}

/// A list's extent in rows.
#[derive(Clone, Copy)]
struct RowCounts {
    count: usize,
    shown: usize,
}

impl RowCounts {
    fn last_top(self) -> usize {
        self.count.saturating_sub(self.shown)
    }

    /// The row to which a key takes the highlight.
    fn row_after(self, key: Key, from: Option<usize>) -> Option<usize> {
        let last = self.count.checked_sub(1)?;
        let step = |rows: isize| from.map_or(0, |from| from.saturating_add_signed(rows).min(last));
        match key {
            Key::Up => Some(step(-1)),
            Key::Down => Some(step(1)),
            Key::PgUp => Some(step(-(self.shown as isize))),
            Key::PgDn => Some(step(self.shown as isize)),
            Key::Home => Some(0),
            Key::End => Some(last),
            _ => None,
        }
    }
}

impl List {
    pub(crate) fn starting_at(lit: Option<usize>) -> List {
        List { lit, ..List::default() }
    }

    /// The first row that shows.
    pub(crate) fn top(&self) -> usize {
        self.top
    }

    fn scroll(&mut self, scroll: Scroll, extent: RowCounts) {
        self.top = match scroll {
            Scroll::Lines(lines) => self.top.saturating_add_signed(lines as isize),
            Scroll::Pages(pages) => self.top.saturating_add_signed(pages as isize * extent.shown as isize),
            Scroll::To(position) => (position * extent.last_top() as f64).round() as usize,
        };
    }

    fn settle(&mut self, extent: RowCounts) {
        self.lit = self.lit.filter(|&lit| lit < extent.count);
        if let Some(lit) = self.lit.filter(|_| self.lit != self.revealed) {
            self.top = self.top.clamp((lit + 1).saturating_sub(extent.shown), lit);
        }
        self.revealed = self.lit;
        self.top = self.top.min(extent.last_top());
    }

    fn bar(&self, area: Area, extent: RowCounts) -> ScrollBar {
        ScrollBar {
            area: Area { x: area.right() - ScrollBar::THICKNESS, width: ScrollBar::THICKNESS, ..area },
            direction: Direction::Vertical,
            shown: extent.shown as f64 / extent.count.max(1) as f64,
            position: self.top as f64 / extent.last_top().max(1) as f64,
        }
    }
}

impl Form<'_> {
    /// A list of one line of text a row. The arrow keys reach it from a text field too.
    pub(crate) fn list(
        &mut self,
        area: Area,
        list: &mut List,
        count: usize,
        text: impl Fn(usize) -> String,
    ) -> ListInput {
        self.drawn_list(area, list, count, LINE, |canvas, row, index, ink| {
            canvas.text(row.corner() + Point::new(6, 1), &elided(&text(index), row.width - 8), ink);
        })
    }

    /// A list whose rows the dialog draws, each in its area and ink.
    pub(crate) fn drawn_list(
        &mut self,
        area: Area,
        list: &mut List,
        count: usize,
        row_height: i32,
        draw: impl Fn(&mut Canvas, Area, usize, Colour),
    ) -> ListInput {
        let widget = self.widget(area, Role::Choice);
        let extent = RowCounts { count, shown: (area.height / row_height) as usize };
        let input = self.pick_row(&widget, list, extent, row_height);
        list.lit = input.picked.or(list.lit);
        self.scroll_list(&widget, list, extent);

        self.canvas.fill(widget.area, Colour::Cyan);
        for (index, row) in self.rows_on_show(&widget, list, extent, row_height) {
            let lit = list.lit == Some(index);
            if lit {
                self.canvas.fill(row, Colour::Blue);
            }
            let ink =
                [Colour::Black, Colour::White, Colour::Yellow][usize::from(lit) + usize::from(lit && widget.focused)];
            self.canvas.within(row, |canvas| draw(canvas, row, index, ink));
        }
        input
    }

    /// Lines to read, which the arrow keys scroll wherever the focus is.
    pub(crate) fn pages(&mut self, area: Area, list: &mut List, lines: &[(String, Colour)]) {
        let widget = self.widget(area, Role::Choice);
        let extent = RowCounts { count: lines.len(), shown: (area.height / LINE) as usize };
        list.top = self.take_key_as(|chord| extent.row_after(chord.key, Some(list.top))).unwrap_or(list.top);
        self.scroll_list(&widget, list, extent);
        for (index, row) in self.rows_on_show(&widget, list, extent, LINE) {
            self.canvas.text(row.corner(), &lines[index].0, lines[index].1);
        }
    }

    fn pick_row(&mut self, widget: &Widget, list: &List, extent: RowCounts, row_height: i32) -> ListInput {
        let rows = Area {
            width: widget.area.width - ScrollBar::THICKNESS,
            height: extent.shown as i32 * row_height,
            ..widget.area
        };
        let row_at = |at: Point| {
            let row = rows.contains(at).then(|| list.top + ((at.y - rows.y) / row_height) as usize);
            row.filter(|&row| row < extent.count)
        };
        let listening = widget.focused || self.is_typing();
        let keyed = self.take_key_as(|chord| extent.row_after(chord.key, list.lit).filter(|_| listening));
        let opened = if let Some(Event::DoubleClick(at)) = self.event { row_at(at) } else { None };
        let opened =
            opened.or_else(|| self.take_key_as(|chord| list.lit.filter(|_| widget.focused && chord.key == Key::Enter)));
        ListInput { picked: keyed.or(self.press().and_then(row_at)), opened }
    }

    fn scroll_list(&mut self, widget: &Widget, list: &mut List, extent: RowCounts) {
        let bar = list.bar(widget.area, extent);
        let gripped = self.press().filter(|&at| bar.area.contains(at)).map(|at| bar.grip_at(at));
        list.grip = gripped.or(list.grip).filter(|_| widget.held);
        let scroll = match (&self.event, list.grip) {
            (Some(Event::Press { at, .. } | Event::Hold(at)), Some(grip)) => bar.on_hold(grip, *at),
            (Some(Event::Move(at)), Some(grip)) => bar.on_drag(grip, *at),
            (Some(Event::Wheel { at, notches, .. }), _) if widget.area.contains(*at) => {
                Some(Scroll::Lines(-3 * notches))
            }
            _ => None,
        };
        if let Some(scroll) = scroll {
            list.scroll(scroll, extent);
        }
        list.settle(extent);
    }

    /// Draws the scroll bar if one is needed, and returns the rows beside it.
    fn rows_on_show(&mut self, widget: &Widget, list: &List, extent: RowCounts, height: i32) -> Vec<(usize, Area)> {
        let mut first = Area { height, ..widget.area };
        if extent.count > extent.shown {
            list.bar(widget.area, extent).draw(self.canvas, list.grip);
            first.width -= ScrollBar::THICKNESS;
        }
        (list.top..extent.count)
            .zip(0..extent.shown as i32)
            .map(|(index, row)| (index, first.moved(Point::new(0, row * height))))
            .collect()
    }
}
