//! Rows of small pictures, of which a click or the keys pick one.

use super::form::Role;
use super::{Form, Key};
use crate::paint::{Area, Canvas, Colour, Point, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GridPlace {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Form<'_> {
    /// `lengths` has the number of pictures in each row. The arrows move the cursor, and Space picks.
    pub(crate) fn picture_grid(
        &mut self,
        at: Point,
        picture: Size,
        lengths: &[usize],
        cursor: &mut GridPlace,
        draw: impl Fn(&mut Canvas, Area, GridPlace),
    ) -> Option<GridPlace> {
        let columns = lengths.iter().copied().max().unwrap_or(0);
        let size = Size::new(columns as i32 * picture.width, lengths.len() as i32 * picture.height);
        let widget = self.widget(size.at(at), Role::Choice);
        let area_of = |GridPlace { row, column }: GridPlace| {
            picture.at(widget.area.corner() + Point::new(column as i32 * picture.width, row as i32 * picture.height))
        };
        let places = (0..lengths.len()).flat_map(|row| (0..lengths[row]).map(move |column| GridPlace { row, column }));
        let places: Vec<GridPlace> = places.collect();

        if let Some(way) = self.take_key_as(|chord| chord.key.direction().filter(|_| widget.focused)) {
            cursor.row = cursor.row.saturating_add_signed(way.y as isize).min(lengths.len() - 1);
            cursor.column = cursor.column.saturating_add_signed(way.x as isize).min(lengths[cursor.row] - 1);
        }
        let clicked = self.press().and_then(|at| places.iter().copied().find(|&place| area_of(place).contains(at)));
        let keyed = (widget.focused && self.take_key(|chord| chord.key == Key::Char(' '))).then_some(*cursor);
        *cursor = clicked.unwrap_or(*cursor);

        for place in places {
            draw(self.canvas, area_of(place).inset(1), place);
        }
        if widget.focused {
            self.canvas.outline(area_of(*cursor), Colour::White);
        }
        clicked.or(keyed)
    }
}
