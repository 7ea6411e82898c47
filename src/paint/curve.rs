//! Populations plotted against generations.

use super::{Area, Canvas, Colour, Point};
use crate::world::Generation;

/// Where a generation and a population lie in a plot.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub(crate) area: Area,
    pub(crate) first: Generation,
    pub(crate) span: u64,
    pub(crate) peak: u128,
}

impl Axes {
    pub(crate) fn x_of(&self, generation: Generation) -> i32 {
        self.area.x
            + (generation.since(self.first) as f64 / self.span as f64 * f64::from(self.area.width - 1)).round() as i32
    }

    pub(crate) fn y_of(&self, population: u128) -> i32 {
        self.area.bottom() - 1 - (population as f64 / self.peak as f64 * f64::from(self.area.height - 1)).round() as i32
    }

    pub(crate) fn generation_at(&self, x: i32) -> Generation {
        let share = f64::from(x - self.area.x) / f64::from(self.area.width - 1);
        Generation(self.first.0 + (share.clamp(0.0, 1.0) * self.span as f64).round() as u64)
    }

    /// Joins the counts with a line, and shades the room under it if there is a `shade`.
    pub(crate) fn draw_curve(
        &self,
        canvas: &mut Canvas,
        counts: &[(Generation, u128)],
        colour: Colour,
        shade: Option<Colour>,
    ) {
        let points = Vec::from_iter(
            counts.iter().map(|&(generation, count)| Point::new(self.x_of(generation), self.y_of(count))),
        );
        let columns = points.windows(2).flat_map(|pair| {
            let from = pair[0];
            let way = pair[1] - pair[0];
            let y = move |step: i32| from.y + way.y * step / way.x.max(1);
            (0..way.x.max(1)).map(move |step| {
                Area::new(from.x + step, y(step).min(y(step + 1)), 1, (y(step) - y(step + 1)).abs() + 1)
            })
        });
        if let Some(shade) = shade {
            for column in columns.clone() {
                canvas.dither(Area { height: self.area.bottom() - column.y, ..column }, shade);
            }
        }
        for column in columns {
            canvas.fill(column, colour);
        }
    }
}
