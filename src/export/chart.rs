//! The populations of several runs together: as a picture with axes, or as CSV.

use std::collections::BTreeMap;
use std::path::Path;

use super::limits::check_size;
use super::{ExportError, PopulationTable, Screenshot, Series};
use crate::format::{self, Existing};
use crate::paint::{Area, Axes, Canvas, Colour, GLYPH, Point, Size, Theme, elided, text_width};
use crate::progress::Progress;
use crate::text::{printable, shortened};
use crate::world::Generation;

/// At most [`Chart::MOST_RUNS`] runs, each with its label.
#[derive(Clone, Debug)]
pub(crate) struct Chart(pub(crate) Vec<(String, Series)>);

type Populations = Vec<(Generation, u128)>;

const USUAL: Size = Size::new(1280, 720);
/// The least room for the axes and their words, before they are magnified.
const SMALLEST: Size = Size::new(320, 200);
const SAMPLES: u64 = 2000;
const ON_WHITE: [Colour; Chart::MOST_RUNS] = [Colour::Green, Colour::Red, Colour::Blue, Colour::Magenta];

impl Chart {
    pub(crate) const MOST_RUNS: usize = 4;
    pub(crate) const COLOURS: [Colour; Chart::MOST_RUNS] =
        [Colour::LightGreen, Colour::LightRed, Colour::LightCyan, Colour::LightMagenta];

    pub(crate) fn picture(
        &self,
        size: Option<Size>,
        theme: Theme,
        progress: &Progress,
    ) -> Result<Screenshot, ExportError> {
        let size = size.map_or(Ok(USUAL), |size| check_size(size.width.into(), size.height.into()))?;
        if SMALLEST.within(size) != SMALLEST {
            return Err(ExportError::TooSmall);
        }
        let curves: Vec<Populations> =
            self.0.iter().map(|(_, series)| series.counts(SAMPLES, progress)).collect::<Result<_, _>>()?;
        let scale = (size.width / 540).min(size.height / 350).max(1);
        let paper = theme.palette().paper;
        let (ink, colours) =
            if paper == Colour::Black { (Colour::White, Chart::COLOURS) } else { (Colour::Black, ON_WHITE) };
        let mut canvas =
            Canvas::new(Size::new((size.width + scale - 1) / scale, (size.height + scale - 1) / scale), paper);
        let axes = axes_for(&curves, canvas.size());
        draw_axes(&mut canvas, axes, ink);
        for (counts, colour) in curves.iter().zip(colours) {
            axes.draw_curve(&mut canvas, counts, colour, None);
        }
        draw_legend(&mut canvas, axes.area, self.0.iter().map(|(label, _)| &**label).zip(colours), paper);
        Ok(Screenshot { canvas, scale, size, embedded: None })
    }

    /// One run has the columns `generation,population`. Several have a column each, headed by their labels.
    pub(crate) fn save_csv(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        if let [(_, series)] = &self.0[..] {
            return series.save(path, progress);
        }
        let mut rows: BTreeMap<Generation, Vec<Option<u128>>> = BTreeMap::new();
        for (column, (_, series)) in self.0.iter().enumerate() {
            for (generation, count) in series.counts(PopulationTable::MAX_ROWS / self.0.len() as u64, progress)? {
                rows.entry(generation).or_insert_with(|| vec![None; self.0.len()])[column] = Some(count);
            }
        }
        // A heading starts with a word of ours, so that no spreadsheet takes a label for a formula.
        let headings = self.0.iter().map(|(label, _)| format!("population: {}", printable(label)));
        let written = format::write_atomically(path, Existing::Replace, |file| {
            let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(file);
            table.write_record(std::iter::once("generation".into()).chain(headings))?;
            rows.iter().try_for_each(|(generation, counts)| table.serialize((generation.0, counts)))?;
            table.flush()
        });
        written.map(|()| Vec::new()).map_err(|cause| ExportError::from(cause).at(path))
    }
}

/// Lists the curves' labels in their colours, at the top right of the plot.
pub(crate) fn draw_legend<'a>(
    canvas: &mut Canvas,
    plot: Area,
    labels: impl Iterator<Item = (&'a str, Colour)>,
    paper: Colour,
) {
    for ((label, colour), line) in labels.zip(0..) {
        let words = elided(&format!("─ {label}"), plot.width * 2 / 3);
        let area = Area::new(
            plot.right() - text_width(&words) - 4,
            plot.y + 1 + line * GLYPH.height,
            text_width(&words),
            GLYPH.height,
        );
        canvas.fill(area, paper);
        canvas.text(area.corner(), &words, colour);
    }
}

fn axes_for(curves: &[Populations], size: Size) -> Axes {
    let generations = || curves.iter().flatten().map(|&(generation, _)| generation);
    let first = generations().min().unwrap_or_default();
    let last = generations().max().unwrap_or_default();
    let peak = curves.iter().flatten().map(|&(_, count)| count).fold(1, u128::max);
    let area = Area::new(72, 30, size.width - 104, size.height - 76);
    Axes { area, first, span: last.since(first).max(1), peak: peak.next_multiple_of(tick_step(peak)) }
}

/// A round number that goes into the range at most five times.
fn tick_step(range: u128) -> u128 {
    let round_numbers = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
    round_numbers.into_iter().find(|step| range.div_ceil(*step) <= 5).unwrap_or(range)
}

fn draw_axes(canvas: &mut Canvas, axes: Axes, ink: Colour) {
    let ticks = |from: u128, range: u128| {
        let step = tick_step(range);
        std::iter::successors(Some(from.next_multiple_of(step)), move |tick| Some(tick + step))
            .take_while(move |&tick| tick <= from + range)
    };
    let plot = axes.area;
    canvas.fill(Area::new(plot.x - 1, plot.y, 1, plot.height + 1), ink);
    canvas.fill(Area::new(plot.x - 1, plot.bottom(), plot.width + 1, 1), ink);
    for population in ticks(0, axes.peak) {
        let y = axes.y_of(population);
        let words = shortened(population, 7);
        canvas.fill(Area::new(plot.x - 5, y, 4, 1), ink);
        canvas.text(Point::new(plot.x - 8 - text_width(&words), y - GLYPH.height / 2), &words, ink);
    }
    for generation in ticks(axes.first.0.into(), axes.span.into()) {
        let x = axes.x_of(Generation(generation as u64));
        let words = shortened(generation, 7);
        canvas.fill(Area::new(x, plot.bottom(), 1, 5), ink);
        canvas.text(Point::new(x - text_width(&words) / 2, plot.bottom() + 7), &words, ink);
    }
    canvas.text(Point::new(8, 6), "Population", ink);
    canvas.centred_text(Area { y: plot.bottom() + 25, height: GLYPH.height, ..plot }, "Generation", ink);
}
