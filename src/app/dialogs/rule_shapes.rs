//! The page of Life Rules that shows each shape that a cell's neighbours can take, for birth and for survival.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::paint::{Area, Canvas, Colour, Point, Size};
use crate::ui::{Form, GridPlace};
use crate::world::{Transition, TwoState};

#[derive(Default)]
pub(super) struct RuleShapes {
    /// In the births and in the survivals.
    cursors: [GridPlace; 2],
    /// The least and the most that a rule may allow, if a pattern is to go on working.
    pub(super) range: Option<[TwoState; 2]>,
}

const PICTURE: Size = Size::new(16, 18);
const COUNT_WIDTH: i32 = 12;
const GRID_WIDTH: i32 = COUNT_WIDTH + 13 * PICTURE.width + 6;

impl RuleShapes {
    pub(super) const WIDTH: i32 = 2 * GRID_WIDTH;

    /// Whether the pattern needs this transition to stay as it is.
    pub(super) fn is_fixed(&self, transition: Transition) -> bool {
        self.range
            .is_some_and(|[least, most]| least.next(transition.neighbourhood) == most.next(transition.neighbourhood))
    }

    /// Returns the transition that was clicked.
    pub(super) fn show(&mut self, form: &mut Form<'_>, top: i32, table: Option<TwoState>) -> Option<Transition> {
        let mut clicked = None;
        for (side, title) in ["A cell is &born among", "A cell sur&vives among"].into_iter().enumerate() {
            let left = side as i32 * GRID_WIDTH;
            let rows = Vec::from_iter((0..=8).map(|count| Transition::with_count(count, side == 1)));
            let lengths = Vec::from_iter(rows.iter().map(Vec::len));
            for count in 0..=8 {
                form.text(Point::new(left, top + 20 + count * PICTURE.height), &count.to_string(), Colour::Blue);
            }
            form.label(Point::new(left, top), title);
            let mut cursor = self.cursors[side];
            let draw = |canvas: &mut Canvas, area: Area, place: GridPlace| {
                let transition = rows[place.row][place.column];
                let is_allowed = table.is_some_and(|table| table.next(transition.neighbourhood));
                draw_shape(canvas, area, transition, is_allowed, self.is_fixed(transition));
            };
            let picked =
                form.picture_grid(Point::new(left + COUNT_WIDTH, top + 18), PICTURE, &lengths, &mut cursor, draw);
            self.cursors[side] = cursor;
            clicked = picked.map(|place| rows[place.row][place.column]).or(clicked);
        }
        clicked
    }

    /// A transition that may change. Births from fewer than two neighbours are spared, since they blow every pattern up.
    pub(super) fn pick_at_random(&self, seed: u64) -> Option<Transition> {
        let births = (2..=8).flat_map(|count| Transition::with_count(count, false));
        let survivals = (0..=8).flat_map(|count| Transition::with_count(count, true));
        let free = Vec::from_iter(births.chain(survivals).filter(|&transition| !self.is_fixed(transition)));
        let index = SplitMix64::seed_from_u64(seed).next_u64().checked_rem(free.len() as u64)?;
        Some(free[index as usize])
    }
}

/// An allowed shape is bright on blue. A red line under a shape says that it must stay as it is.
fn draw_shape(canvas: &mut Canvas, area: Area, transition: Transition, is_allowed: bool, is_fixed: bool) {
    let (paper, ink) = if is_allowed { (Colour::Blue, Colour::Yellow) } else { (Colour::White, Colour::DarkGrey) };
    canvas.fill(Area { height: area.width, ..area }, paper);
    for place in (0..9).filter(|place| transition.neighbourhood >> (8 - place) & 1 == 1) {
        let cell = Size::new(4, 4).at(area.corner() + Point::new(1 + place % 3 * 4, 1 + place / 3 * 4));
        canvas.fill(cell, if place == 4 { Colour::LightGreen } else { ink });
    }
    if is_fixed {
        canvas.fill(Area { y: area.y + area.width, height: 2, ..area }, Colour::Red);
    }
}
