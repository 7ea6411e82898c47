//! The population since the last edit, plotted under the board. Dragging along it goes to that generation.

use super::Document;
use super::timeline::Timeline;
use crate::app::effects::{Effects, Task};
use crate::export::{self, Chart, Series, draw_legend};
use crate::paint::{Area, Axes, Canvas, Colour, GLYPH, Point, text_width};
use crate::text::{grouped, shortened};
use crate::ui::draw_bevel;
use crate::world::{Generation, World};

/// Keeps earlier runs to compare with, and fills in, in the background, the counts that a jump or a fast run passed over.
#[derive(Default)]
pub(super) struct Graph {
    /// The start and end of the history that was last filled in.
    filled: Option<(World, Generation)>,
    counts: Option<Task<Vec<(Generation, u128)>>>,
    /// The last few runs since the graph was opened, oldest first.
    runs: Vec<Curve>,
}

#[derive(Clone)]
struct Curve {
    label: String,
    series: Series,
    counts: Vec<(Generation, u128)>,
}

/// A history is drawn on an axis at least this long, so that a young plot grows from the left.
const SHORTEST: u64 = 100;
const SAMPLES: u64 = 2000;

impl Graph {
    pub(super) const HEIGHT: i32 = 80;

    pub(super) fn without_jobs(&self) -> Graph {
        Graph { runs: self.runs.clone(), ..Graph::default() }
    }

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
            self.filled = history.filter(|_| !is_running);
            self.counts = None;
            if !is_running && has_gaps(document.timeline()) {
                self.counts = Some(effects.compute(move |progress| series.counts(SAMPLES, progress)));
            }
        }
        let Some(Ok(counts)) = Task::finish(&mut self.counts) else { return false };
        document.record_populations(counts);
        true
    }

    /// Keeps the present run, for when another has taken its place.
    pub(super) fn keep_run(&mut self, document: &Document, series: Series) {
        let populations = document.timeline().populations();
        let is_kept = |run: &Curve| {
            run.series.start == series.start && (run.series.end, run.counts.len()) == (series.end, populations.len())
        };
        if series.end > series.start.generation && !self.runs.iter().any(is_kept) {
            let run = Curve { label: label(document), counts: Vec::from_iter(populations.clone()), series };
            match self.runs.iter_mut().find(|kept| kept.series.start == run.series.start) {
                Some(kept) => *kept = run,
                None => self.runs.push(run),
            }
            self.runs.drain(..self.runs.len().saturating_sub(Chart::MOST_RUNS));
        }
    }

    /// The kept runs other than the present one, newest first.
    fn earlier(&self, document: &Document) -> impl Iterator<Item = &Curve> {
        let origin = document.timeline().origin().clone();
        self.runs.iter().rev().filter(move |run| run.series.start != origin).take(Chart::MOST_RUNS - 1)
    }

    /// The present run and the earlier ones.
    pub(super) fn chart(&self, document: &Document, series: Series) -> Chart {
        let earlier = self.earlier(document).map(|run| (run.label.clone(), run.series.clone()));
        Chart(std::iter::once((label(document), series)).chain(earlier).collect())
    }

    fn axes(&self, panel: Area, document: &Document) -> Axes {
        let present = document.timeline().populations().iter().map(|(&generation, &count)| (generation, count));
        let all = present.chain(self.earlier(document).flat_map(|run| run.counts.iter().copied()));
        let start = document.timeline().origin().generation;
        let (first, last, peak) = all
            .fold((start, start, 1), |(first, last, peak), (at, count)| (at.min(first), at.max(last), count.max(peak)));
        let labels = 7 * GLYPH.width + 8;
        let area = Area::new(panel.x + labels, panel.y + 5, panel.width - labels - 8, panel.height - GLYPH.height - 8);
        Axes { area, first, span: last.since(first).max(SHORTEST), peak }
    }

    pub(super) fn generation_at(&self, at: Point, panel: Area, document: &Document) -> Generation {
        let timeline = document.timeline();
        self.axes(panel, document).generation_at(at.x).clamp(timeline.origin().generation, timeline.furthest())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, panel: Area, document: &Document) {
        let axes = self.axes(panel, document);
        let earlier = Vec::from_iter(self.earlier(document));
        let plot = axes.area;
        let present = Vec::from_iter(document.timeline().populations().clone());
        canvas.fill(plot.inset(-2), Colour::Black);
        draw_bevel(canvas, plot.inset(-3), true);
        for (run, &colour) in earlier.iter().zip(&Chart::COLOURS[1..]) {
            axes.draw_curve(canvas, &run.counts, colour, None);
        }
        axes.draw_curve(canvas, &present, Chart::COLOURS[0], earlier.is_empty().then_some(Colour::Green));
        canvas.fill(Area { x: axes.x_of(document.world().generation), width: 1, ..plot }, Colour::Yellow);
        if !earlier.is_empty() {
            let label = label(document);
            let labels = std::iter::once(&*label).chain(earlier.iter().map(|run| &*run.label));
            draw_legend(canvas, plot, labels.zip(Chart::COLOURS), Colour::Black);
        }
        draw_scales(canvas, axes);
    }
}

fn label(document: &Document) -> String {
    export::curve_label(export::title(document.info(), document.path()), document.timeline().origin())
}

fn draw_scales(canvas: &mut Canvas, Axes { area: plot, first, span, peak }: Axes) {
    let mut write_before =
        |right: i32, y: i32, text: &str| canvas.text(Point::new(right - text_width(text), y), text, Colour::Black);
    write_before(plot.x - 6, plot.y - 2, &shortened(peak, 6));
    write_before(plot.x - 6, plot.bottom() - 11, "0");
    write_before(plot.right(), plot.bottom() + 3, &grouped(first.0 + span));
    canvas.text(Point::new(plot.x, plot.bottom() + 3), &grouped(first.0), Colour::Black);
    canvas.centred_text(
        Area { y: plot.bottom() + 3, height: GLYPH.height, ..plot },
        "Population: drag to rewind",
        Colour::Blue,
    );
}

fn has_gaps(timeline: &Timeline) -> bool {
    let generations = || timeline.populations().keys();
    let span = timeline.furthest().since(timeline.origin().generation);
    generations().zip(generations().skip(1)).any(|(before, after)| after.since(*before) > 1 + 2 * span / SAMPLES)
}
