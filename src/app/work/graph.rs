//! The population since the last edit, plotted under the board. Dragging along it goes to that generation.

use super::Document;
use super::timeline::Timeline;
use crate::app::effects::{Effects, Task};
use crate::export::{ExportError, Series};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, text_width};
use crate::progress::Progress;
use crate::text::{grouped, shortened};
use crate::ui::draw_bevel;
use crate::world::{Generation, World};

/// Fills in, in the background, the counts that a jump or a fast run passed over.
#[derive(Default)]
pub(super) struct Graph {
    /// The start and end of the history that was last filled in.
    filled: Option<(World, Generation)>,
    counts: Option<Task<Vec<(Generation, u128)>>>,
}

/// A history is drawn on an axis at least this long, so that a young plot grows from the left.
const SHORTEST: u64 = 100;
const SAMPLES: u64 = 2000;

/// The plotting area and its horizontal scale.
struct Axes {
    area: Area,
    first: Generation,
    span: u64,
}

impl Axes {
    fn new(panel: Area, timeline: &Timeline) -> Axes {
        let (first, labels) = (timeline.origin().generation, 7 * GLYPH.width + 8);
        let area = Area::new(panel.x + labels, panel.y + 5, panel.width - labels - 8, panel.height - GLYPH.height - 8);
        Axes { area, first, span: timeline.furthest().since(first).max(SHORTEST) }
    }

    fn x_of(&self, generation: Generation) -> i32 {
        self.area.x
            + (generation.since(self.first) as f64 / self.span as f64 * f64::from(self.area.width - 1)).round() as i32
    }

    fn generation_at(&self, x: i32) -> Generation {
        let share = f64::from(x - self.area.x) / f64::from(self.area.width - 1);
        Generation(self.first.0 + (share.clamp(0.0, 1.0) * self.span as f64).round() as u64)
    }
}

impl Graph {
    pub(super) const HEIGHT: i32 = 80;

    /// Returns whether counts came in.
    pub(super) fn update(
        &mut self,
        document: &mut Document,
        series: Series,
        is_running: bool,
        effects: &mut Effects,
    ) -> bool {
        let history = Some((series.start.clone(), series.end));
        if self.filled != history {
            (self.filled, self.counts) = (history.filter(|_| !is_running), None);
            if !is_running && has_gaps(document.timeline()) {
                self.counts = Some(effects.compute(move |progress| count(&series, progress)));
            }
        }
        let Some(Ok(counts)) = Task::finish(&mut self.counts) else { return false };
        document.record_populations(counts);
        true
    }
}

fn has_gaps(timeline: &Timeline) -> bool {
    let (generations, span) =
        (|| timeline.populations().keys(), timeline.furthest().since(timeline.origin().generation));
    generations().zip(generations().skip(1)).any(|(before, after)| after.since(*before) > 1 + 2 * span / SAMPLES)
}

fn count(series: &Series, progress: &Progress) -> Result<Vec<(Generation, u128)>, ExportError> {
    let mut counts = Vec::new();
    series.for_each(SAMPLES, progress, |generation, population| {
        counts.push((generation, population));
        Ok(())
    })?;
    Ok(counts)
}

pub(super) fn generation_at(at: Point, panel: Area, timeline: &Timeline) -> Generation {
    Axes::new(panel, timeline).generation_at(at.x).min(timeline.furthest())
}

pub(super) fn draw(canvas: &mut Canvas, panel: Area, document: &Document) {
    let (axes, populations) = (Axes::new(panel, document.timeline()), document.timeline().populations());
    let (plot, peak) = (axes.area, populations.values().copied().fold(1, u128::max));
    canvas.fill(plot.inset(-2), Colour::Black);
    draw_bevel(canvas, plot.inset(-3), true);
    let y_of = |population: u128| {
        plot.bottom() - 1 - (population as f64 / peak as f64 * f64::from(plot.height - 1)).round() as i32
    };
    let points: Vec<Point> =
        populations.iter().map(|(&generation, &count)| Point::new(axes.x_of(generation), y_of(count))).collect();
    draw_curve(canvas, &points, plot.bottom());
    canvas.fill(Area { x: axes.x_of(document.world().generation), width: 1, ..plot }, Colour::Yellow);

    let mut write_before =
        |right: i32, y: i32, text: &str| canvas.text(Point::new(right - text_width(text), y), text, Colour::Black);
    write_before(plot.x - 6, plot.y - 2, &shortened(peak, 6));
    write_before(plot.x - 6, plot.bottom() - 11, "0");
    write_before(plot.right(), plot.bottom() + 3, &grouped(axes.first.0 + axes.span));
    canvas.text(Point::new(plot.x, plot.bottom() + 3), &grouped(axes.first.0), Colour::Black);
    canvas.centred_text(
        Area { y: plot.bottom() + 3, height: GLYPH.height, ..plot },
        "Population: drag to rewind",
        Colour::Blue,
    );
}

/// Joins the points, and shades the room under them down to `floor`.
fn draw_curve(canvas: &mut Canvas, points: &[Point], floor: i32) {
    let columns = points.windows(2).flat_map(|pair| {
        let (from, way) = (pair[0], pair[1] - pair[0]);
        let y = move |step: i32| from.y + way.y * step / way.x.max(1);
        (0..way.x.max(1))
            .map(move |step| Area::new(from.x + step, y(step).min(y(step + 1)), 1, (y(step) - y(step + 1)).abs() + 1))
    });
    columns.clone().for_each(|column| canvas.dither(Area { height: floor - column.y, ..column }, Colour::Green));
    columns.for_each(|column| canvas.fill(column, Colour::LightGreen));
}
