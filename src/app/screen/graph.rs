//! The population since the last edit, plotted in a panel. Dragging along it goes to that generation.

use crate::app::{App, Task};
use crate::export::{ExportError, Series};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, text_width};
use crate::text::{grouped, shortened};
use crate::ui::draw_bevel;
use crate::world::{Generation, World};

/// Fills in, in the background, the counts that a jump or a fast run passed over.
#[derive(Default)]
pub(in crate::app) struct Graph {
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
    fn x_of(&self, generation: Generation) -> i32 {
        self.area.x
            + (generation.since(self.first) as f64 / self.span as f64 * f64::from(self.area.width - 1)).round() as i32
    }

    fn generation_at(&self, x: i32) -> Generation {
        let share = f64::from(x - self.area.x) / f64::from(self.area.width - 1);
        Generation(self.first.0 + (share.clamp(0.0, 1.0) * self.span as f64).round() as u64)
    }
}

impl App {
    /// The history that the graph shows.
    pub(in crate::app) fn series(&self) -> Series {
        let timeline = &self.document.state.timeline;
        Series { start: timeline.origin().clone(), end: timeline.furthest(), engine: self.engine }
    }

    pub(in crate::app) fn rewind_to(&mut self, at: Point) {
        self.seek(self.axes(self.layout().graph).generation_at(at.x).min(self.document.state.timeline.furthest()));
    }

    pub(in crate::app) fn update_graph(&mut self) {
        let series = self.series();
        let Some(graph) = &mut self.graph else { return };
        let (timeline, history) = (&mut self.document.state.timeline, Some((series.start.clone(), series.end)));
        if graph.filled != history {
            *graph = Graph::default();
            let generations = || timeline.populations().keys();
            let widest_gap = generations().zip(generations().skip(1)).map(|(before, after)| after.since(*before)).max();
            let gappy = widest_gap.is_some_and(|gap| gap > 1 + 2 * series.end.since(series.start.generation) / SAMPLES);
            if !self.playback.is_active() {
                graph.filled = history;
                graph.counts = gappy.then(|| {
                    self.effects.compute(move |progress| {
                        let mut counts = Vec::new();
                        series.for_each(SAMPLES, progress, |generation, population| {
                            counts.push((generation, population));
                            Ok(())
                        })?;
                        Ok::<_, ExportError>(counts)
                    })
                });
            }
        } else if let Some(Ok(counts)) = Task::finish(&mut graph.counts) {
            counts.into_iter().for_each(|(generation, population)| timeline.count(generation, population));
            self.redraw();
        }
    }

    pub(super) fn draw_graph(&self, canvas: &mut Canvas, panel: Area) {
        let (axes, populations) = (self.axes(panel), self.document.state.timeline.populations());
        let (plot, peak) = (axes.area, populations.values().copied().fold(1, u128::max));
        canvas.fill(plot.inset(-2), Colour::Black);
        draw_bevel(canvas, plot.inset(-3), true);
        let y_of = |population: u128| {
            plot.bottom() - 1 - (population as f64 / peak as f64 * f64::from(plot.height - 1)).round() as i32
        };
        let points: Vec<Point> =
            populations.iter().map(|(&generation, &count)| Point::new(axes.x_of(generation), y_of(count))).collect();
        draw_curve(canvas, &points, plot.bottom());
        canvas.fill(Area { x: axes.x_of(self.world().generation), width: 1, ..plot }, Colour::Yellow);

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

    fn axes(&self, panel: Area) -> Axes {
        let (timeline, labels) = (&self.document.state.timeline, 7 * GLYPH.width + 8);
        let first = timeline.origin().generation;
        let area = Area::new(panel.x + labels, panel.y + 5, panel.width - labels - 8, panel.height - GLYPH.height - 8);
        Axes { area, first, span: timeline.furthest().since(first).max(SHORTEST) }
    }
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
