//! A worksheet to print: the rule, the start and blank grids on one page, and the answers on a second.

mod grids;
mod page;
mod pdf;
mod wording;

use std::path::Path;

pub(crate) use page::Paper;

use super::animation::Animation;
use super::plan::{EMPTY_VIEW, USUAL_IN_STRIP};
use super::{ExportError, Extent, Motion, Request};
use crate::format::{self, Existing};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Scene, Size, elided, has_glyph, letters, text_width};
use crate::progress::Progress;
use crate::text::printable;
use crate::world::{Rect, World};
use grids::Grids;
use page::{Mark, Page, TEXT_WIDTH};

const UNTITLED: &str = "What happens next?";
const TASK: &str = "Fill in each grid from the one before it.";
const TASK_WITH_SKIPS: &str = "Work out the generation above each grid.";
const PARAGRAPH_GAP: i32 = 4;
/// A higher state would take two digits, which do not fit in a square.
const HIGHEST_STATE: u8 = 9;

#[derive(Clone, Debug)]
pub(crate) struct Worksheet {
    title: String,
    paper: Paper,
    pages: [Page; 2],
}

impl Worksheet {
    /// With no number of frames it has the usual number of grids, or as many as fit.
    pub(crate) fn new(request: &Request, paper: Paper, progress: &Progress) -> Result<Worksheet, ExportError> {
        let worlds = generations(request, progress)?;
        let title = Some(printable(request.title.trim())).filter(|title| !title.is_empty()).unwrap_or(UNTITLED.into());
        let fewest = if request.motion.frames.is_some() { worlds.len() } else { 2 };
        for count in (fewest..=worlds.len()).rev() {
            for cells in framings(request, &worlds[..count]) {
                if let Some(pages) = lay_out(&title, paper, cells, &worlds[..count]) {
                    return Ok(Worksheet { title, paper, pages });
                }
            }
        }
        let [_, tightest] = framings(request, &worlds[..fewest]);
        Err(ExportError::CrowdedWorksheet { grids: fewest, width: tightest.width, height: tightest.height })
    }

    /// Both pages, side by side.
    pub(crate) fn preview(&self) -> Canvas {
        const BETWEEN: i32 = 16;
        let Size { width, height } = self.paper.size();
        let mut canvas = Canvas::new(Size::new(2 * width + BETWEEN, height), Colour::DarkGrey);
        for (page, index) in self.pages.iter().zip(0..) {
            canvas.copy(Point::new(index * (width + BETWEEN), 0), &page.draw(self.paper));
        }
        canvas
    }

    /// Where the title starts in the preview.
    pub(crate) fn start_of_text(&self) -> Point {
        self.paper.inside().corner()
    }

    /// Returns notes for the user.
    pub(crate) fn save(&self, path: &Path) -> Result<Vec<String>, ExportError> {
        let bytes = pdf::encode(&self.title, self.paper, &self.pages);
        let written = format::write_atomically(path, Existing::Replace, |file| file.write_all(&bytes));
        written.map_err(|cause| ExportError::from(cause).at(path))?;
        let note = "the font lacks some letters of the title, which print as their codes";
        Ok(if letters(&self.title).all(has_glyph) { Vec::new() } else { vec![note.into()] })
    }
}

/// The worlds of the grids. Marks and colours that do not change which cells live are left out.
fn generations(request: &Request, progress: &Progress) -> Result<Vec<World>, ExportError> {
    let mut start = request.scene.world.clone();
    if let Some(rule) = start.rule.flattened() {
        start = start.with_rule(rule);
    }
    // With B0 a pattern holds the cells that differ from the background, which are not those that a pupil works out.
    if start.rule.has_b0() || start.rule.last_state() > HIGHEST_STATE {
        return Err(ExportError::WorksheetRule);
    }
    let frames = request.motion.frames.unwrap_or(USUAL_IN_STRIP);
    if frames > Motion::MAX_IN_STRIP {
        return Err(ExportError::LongStrip);
    }
    let motion = Motion { frames: Some(frames), ..request.motion };
    let request = Request { scene: Scene::new(start), replay_from: None, motion, ..request.clone() };
    let stills = Animation::new(&request, progress)?.take_stills(&request, progress)?;
    Ok(stills.into_iter().map(|scene| scene.world).collect())
}

/// The cells that the grids show: best with an empty border, so that the grid does not give away where the cells end.
fn framings(request: &Request, worlds: &[World]) -> [Rect; 2] {
    let touched = worlds.iter().filter_map(|world| world.pattern.bounds()).reduce(Rect::union);
    let (cells, border) = match request.extent {
        Extent::Pattern => (touched.unwrap_or(EMPTY_VIEW), 1),
        Extent::Selection(area) | Extent::View(area, _) => (area, 0),
    };
    let board = request.scene.world.board;
    [border, 0].map(|border| {
        let grid = cells.grown(request.style.margin.map_or(border, i64::from));
        grid.intersection(board.area()).unwrap_or(grid)
    })
}

/// The page of questions and the page of answers; `None` if the grids do not fit.
fn lay_out(title: &str, paper: Paper, cells: Rect, worlds: &[World]) -> Option<[Page; 2]> {
    let start = &worlds[0];
    let skips = worlds.get(1).is_some_and(|next| next.generation.since(start.generation) > 1);
    let mut questions = Writer::new(paper);
    questions.title(title);
    questions.name_line();
    for paragraph in wording::rule_in_words(&start.rule).into_iter().chain(wording::edge_in_words(start.board, cells)) {
        questions.paragraph(&paragraph);
    }
    questions.paragraph(if skips { TASK_WITH_SKIPS } else { TASK });
    questions.advance(PARAGRAPH_GAP);
    let grids = Grids::fit(cells, worlds, questions.room.size())?;
    grids.draw(&mut questions.page, questions.room, worlds, 1);

    let mut answers = Writer::new(paper);
    answers.title(title);
    answers.paragraph("The answers");
    answers.advance(PARAGRAPH_GAP);
    grids.draw(&mut answers.page, answers.room, worlds, worlds.len());
    Some([questions.page, answers.page])
}

/// Fills a page with words from the top.
struct Writer {
    page: Page,
    /// What is still free.
    room: Area,
}

impl Writer {
    fn new(paper: Paper) -> Writer {
        Writer { page: Page::default(), room: paper.inside() }
    }

    fn advance(&mut self, height: i32) {
        self.room = Area { y: self.room.y + height, height: self.room.height - height, ..self.room };
    }

    fn line(&mut self, text: &str, scale: i32) {
        self.page.write(self.room.corner(), text, scale);
        self.advance(GLYPH.height * scale);
    }

    /// A short title is twice as large as the text. A long one is cut after two lines.
    fn title(&mut self, title: &str) {
        if 2 * text_width(title) <= TEXT_WIDTH {
            self.line(title, 2);
        } else if let [first, rest @ ..] = &wrapped(&elided(title, 3 * TEXT_WIDTH))[..] {
            self.line(first, 1);
            if !rest.is_empty() {
                self.line(&elided(&rest.join(" "), TEXT_WIDTH), 1);
            }
        }
        self.advance(2 * PARAGRAPH_GAP);
    }

    fn name_line(&mut self) {
        const WORD: &str = "Name: ";
        self.advance(PARAGRAPH_GAP);
        let y = self.room.y + GLYPH.height - 2;
        self.page.0.push(Mark::Line(Point::new(self.room.x + text_width(WORD), y), Point::new(self.room.right(), y)));
        self.line(WORD.trim_end(), 1);
        self.advance(2 * PARAGRAPH_GAP);
    }

    fn paragraph(&mut self, text: &str) {
        for line in wrapped(text) {
            self.line(&line, 1);
        }
        self.advance(PARAGRAPH_GAP);
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let lines = textwrap::wrap(text, (TEXT_WIDTH / GLYPH.width) as usize);
    lines.iter().map(|line| elided(line, TEXT_WIDTH)).collect()
}
