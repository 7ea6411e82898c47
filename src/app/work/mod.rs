//! The open work: the document, its playback, the view of it, the floating paste and the graph.

mod advance;
mod ages;
mod allowance;
mod document;
mod drag;
mod editing;
mod forecast;
mod graph;
mod key_cursor;
mod labelling;
mod landing;
mod notice;
mod paste;
mod playback;
mod previewing;
mod scroll_bars;
mod speed;
mod stroke;
mod timeline;
mod view;
mod visit;

use std::time::Duration;

pub(crate) use advance::{Advance, Frame, FrameMaker};
pub(crate) use allowance::Allowance;
pub(crate) use document::{Document, EditId, Lineage, SheetFile, SheetId, Version};
pub(crate) use editing::Part;
pub(crate) use landing::PasteMode;
pub(crate) use notice::Notice;
pub(crate) use playback::Mode;
pub(crate) use speed::Speed;
pub(crate) use view::{Detour, View};
pub(crate) use visit::{start_in, theme_of};

use super::effects::{Effect, Effects};
use super::tools::{Mirror, Toolbox};
use crate::engine::EngineSettings;
use crate::export::{Chart, Series};
use crate::paint::{Area, Canvas, Ink, Look, Point, Zoom, draw_labels, draw_scene};
use crate::ui::ScrollBar;
use crate::world::{Cell, Generation, Rect, World};
use ages::Ages;
use drag::Drag;
use forecast::Forecast;
use graph::Graph;
use paste::Paste;
use playback::Playback;
use stroke::Stroke;
use visit::Visit;

pub(crate) struct Work {
    pub(crate) document: Document,
    pub(crate) playback: Playback,
    pub(crate) view: View,
    pub(crate) paste: Option<Paste>,
    pub(crate) paste_mode: PasteMode,
    /// The selection that was last copied, from which a paste measures its offset.
    pub(crate) copied_from: Option<Rect>,
    pub(crate) engine: EngineSettings,
    /// `None` on the user's own boards, where anything may be changed.
    pub(crate) allowance: Option<Allowance>,
    /// The toolbox's mirror, which a selection obeys when it is moved or turned.
    pub(crate) mirror: Mirror,
    /// How many generations Step makes.
    pub(crate) stride: u64,
    /// Whether labels are drawn, and can be picked up.
    pub(crate) shows_labels: bool,
    /// Where the mouse is, unless it has left the window.
    pub(crate) mouse: Option<Point>,
    graph: Option<(Graph, Detour)>,
    forecast: Option<Forecast>,
    ages: Ages,
    visit: Option<Visit>,
    /// The cell that the keyboard draws on, while it stands in for the mouse.
    key_cursor: Option<Cell>,
    drag: Option<Drag>,
    /// The part of the canvas that holds the board, its scroll bars and the graph.
    area: Area,
}

impl Work {
    pub(crate) fn new(document: Document, engine: EngineSettings, area: Area) -> Work {
        let mut work = Work {
            document,
            playback: Playback::default(),
            view: View::new(area),
            paste: None,
            paste_mode: PasteMode::Or,
            copied_from: None,
            engine,
            allowance: None,
            mirror: Mirror::default(),
            stride: 1,
            shows_labels: true,
            mouse: None,
            graph: None,
            ages: Ages::default(),
            forecast: None,
            visit: None,
            key_cursor: None,
            drag: None,
            area,
        };
        work.arrange(area);
        work.show_arrival();
        work
    }

    /// Work for another tab of the same window.
    pub(crate) fn beside(&self, document: Document) -> Work {
        Work { mouse: self.mouse, ..Work::new(document, self.engine, self.area) }
    }

    /// Work that goes on from this: with its view, speed and graph, so that runs can be compared.
    pub(crate) fn continued_with(&self, document: Document) -> Work {
        let graph = self.graph.as_ref().map(|(graph, detour)| (graph.without_jobs(), *detour));
        let mut work = Work { view: self.view, paste_mode: self.paste_mode, graph, ..self.beside(document) };
        work.playback.set_speed(self.playback.speed());
        work
    }

    /// Frames the pattern as one that is new to the screen.
    pub(crate) fn show_arrival(&mut self) {
        self.view.set_follow(false);
        self.view.show_arrival(self.document.world());
    }

    /// Takes the speed and the view that a forum post asks for in its comments.
    pub(crate) fn show_as_posted(&mut self) {
        let info = self.document.info();
        let [rate, step, zoom, x, y] = ["GPS", "STEP", "ZOOM", "X", "Y"].map(|command| info.script_number(command));
        if rate.is_some() || step.is_some() {
            // LifeViewer makes 60 steps a second unless it is told otherwise.
            self.playback.set_speed(Speed::of_at_least((rate.unwrap_or(60.0) * step.unwrap_or(1.0)) as u64));
        }
        if let Some(zoom) = zoom.filter(|&zoom| zoom != 0.0) {
            let middle = self.world().pattern.bounds().map(Rect::centre).unwrap_or_default();
            let camera = middle + Cell::new(x.unwrap_or(0.0) as i64, y.unwrap_or(0.0) as i64);
            self.view.show(Rect::square(camera, 1), Zoom::of_at_most(if zoom < 0.0 { -1.0 / zoom } else { zoom }));
        }
    }

    /// Ends the drag and all background jobs, for work that goes out of sight. A run goes on when it is back.
    pub(crate) fn suspend(&mut self) {
        self.cancel_drag();
        if self.playback.mode() != Mode::Running {
            self.stop();
        }
        self.playback.drop_frame();
        self.ages = Ages::default();
        if let Some((graph, _)) = &mut self.graph {
            *graph = graph.without_jobs();
        }
        if let Some(forecast) = &mut self.forecast {
            forecast.cancel_job();
        }
    }

    /// Whether this is not the board of a lesson or a puzzle.
    pub(crate) fn is_own(&self) -> bool {
        self.allowance.is_none()
    }

    pub(crate) fn world(&self) -> &World {
        self.document.world()
    }

    /// Takes in the frame that was asked for. `None` if it is not ready, and otherwise what there is to tell.
    pub(crate) fn receive_frame(&mut self) -> Option<Vec<Notice>> {
        let before = self.world().generation;
        let mut notices = self.playback.receive_frame(&mut self.document)?;
        if self.world().generation != before {
            notices.extend(self.stop_when_grown());
            self.view.follow_pattern(self.document.world());
        }
        Some(notices)
    }

    /// Asks for what is due, and returns whether the picture has changed. With `hold_run` no frame is due.
    pub(crate) fn update(&mut self, now: Duration, hold_run: bool, toolbox: &Toolbox, effects: &mut Effects) -> bool {
        if let Some(past) = self.document.discarded.take() {
            effects.push(Effect::Compute(Box::new(move || drop(past))));
        }
        let hold_run = hold_run || self.is_editing_by_hand();
        self.playback.request_frame(&self.document, self.engine, now, hold_run, effects);
        let series = self.series();
        let is_running = self.playback.is_active();
        let mut has_changed = self.update_forecast(toolbox, effects);
        has_changed |= self.ages.update(&mut self.document, self.playback.recall, self.engine, is_running, effects);
        if let Some((graph, _)) = &mut self.graph {
            has_changed |= graph.update(&mut self.document, series, is_running, effects);
        }
        has_changed
    }

    /// Whether something is under way, so that the next update should come soon.
    pub(crate) fn is_busy(&self) -> bool {
        self.playback.is_active() || self.drag.is_some()
    }

    /// Whether the next event should wait a moment for a generation that was asked for.
    pub(crate) fn awaits_a_result(&self) -> bool {
        matches!(self.playback.mode(), Mode::Seeking(_)) && self.drag.is_none()
    }

    pub(crate) fn start(&mut self, mode: Mode) {
        self.document.end_change();
        self.playback.set_mode(mode);
        if mode == Mode::Running {
            self.playback.pause = self.document.info().stop_generation().filter(|_| !self.document.is_hand_made());
        }
    }

    /// Keeps the world that is on screen.
    pub(crate) fn stop(&mut self) {
        self.start(Mode::Stopped);
    }

    /// The generation on screen, or the one that is on its way there.
    pub(crate) fn destination(&self) -> Generation {
        if let Mode::Seeking(target) = self.playback.mode() { target } else { self.world().generation }
    }

    /// Goes to a generation without disturbing a seek that is under way.
    pub(crate) fn seek(&mut self, target: Generation) {
        if !self.playback.redirect(target) {
            self.start(Mode::Seeking(target));
        }
    }

    /// The history that the graph shows.
    pub(crate) fn series(&self) -> Series {
        let timeline = self.document.timeline();
        Series { start: timeline.origin().clone(), end: timeline.furthest(), engine: self.engine }
    }

    /// The present run, and the earlier ones that the graph shows.
    pub(crate) fn chart(&self) -> Chart {
        self.graph.as_ref().map_or(&Graph::default(), |(graph, _)| graph).chart(&self.document, self.series())
    }

    /// Lets the graph keep the present run to compare later ones with.
    pub(crate) fn keep_run(&mut self) {
        let series = self.series();
        if let Some((graph, _)) = &mut self.graph {
            graph.keep_run(&self.document, series);
        }
    }

    fn seek_in_graph(&mut self, at: Point) {
        if let Some((graph, _)) = &self.graph {
            self.seek(graph.generation_at(at, self.graph_area(), &self.document));
        }
    }

    pub(crate) fn shows_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// A pattern that was wholly in view stays so above the graph.
    pub(crate) fn toggle_graph(&mut self) {
        if let Some((_, detour)) = self.graph.take() {
            self.view.return_from(detour);
            return self.arrange(self.area);
        }
        let shown = self.world().pattern.bounds().filter(|&bounds| self.view.shows(bounds));
        let area = self.view.viewport().area;
        self.view.set_area(Area { height: area.height - Graph::HEIGHT, ..area });
        self.graph = Some((Graph::default(), self.view.detour(|view| view.keep_showing(shown))));
    }

    /// Fits the view to this part of the canvas.
    pub(crate) fn arrange(&mut self, area: Area) {
        self.area = area;
        let height = self.graph_area().y - area.y - ScrollBar::THICKNESS;
        self.view.set_area(Area { width: area.width - ScrollBar::THICKNESS, height, ..area });
    }

    /// Without height while the graph is hidden.
    fn graph_area(&self) -> Area {
        let height = if self.shows_graph() { Graph::HEIGHT } else { 0 };
        Area { y: self.area.bottom() - height, height, ..self.area }
    }

    /// `pointer` is where the tool's outline goes, if it shows.
    pub(crate) fn draw(&self, canvas: &mut Canvas, look: Look, toolbox: &Toolbox, pointer: Option<Point>) {
        let viewport = self.view.viewport();
        let palette = look.theme.palette();
        canvas.within(viewport.area, |canvas| {
            match (&self.paste, self.stroke()) {
                (Some(paste), _) => {
                    paste.draw(canvas, viewport, self.document.scene(), look, |canvas| self.draw_forecast(canvas, look))
                }
                (None, Some(stroke)) => stroke.draw(canvas, viewport, &self.document, look),
                (None, None) => {
                    draw_scene(canvas, viewport, self.document.scene(), look);
                    self.draw_forecast(canvas, look);
                }
            }
            if let Some(cells) = self.document.selection().filter(|_| self.paste.is_none()) {
                let bands = Vec::from_iter(viewport.bands_of(cells));
                // A state may have the selection's colour, and would vanish in it.
                let second = if self.world().rule.has_states() { palette.paper } else { palette.selection };
                for &(area, _) in &bands {
                    canvas.replace(area, palette.paper, Ink(palette.selection, second));
                }
                if let [(area, _)] = bands[..] {
                    canvas.dotted_outline(area.inset(-1), palette.cursor);
                }
            }
            draw_labels(canvas, viewport, &self.labels_on_show(), look.theme, 1);
            if !self.is_a_show() || toolbox.mirror.is_moving {
                toolbox.mirror.draw(canvas, viewport, palette.forecast);
            }
            let is_free = self.paste.is_none() && !toolbox.mirror.is_moving;
            let is_aiming = is_free && (!self.is_dragging() || self.stroke().is_some_and(Stroke::is_freehand));
            if let Some(at) = pointer.filter(|&at| is_aiming && viewport.area.contains(at)) {
                stroke::draw_cursor(canvas, viewport, toolbox, viewport.cell_at(at), self.world(), look);
            }
        });
        scroll_bars::draw(canvas, &self.view, self.world(), self.scrolling());
        if let Some((graph, _)) = &self.graph {
            canvas.within(self.graph_area(), |canvas| graph.draw(canvas, self.graph_area(), &self.document));
        }
    }
}
