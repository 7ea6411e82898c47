//! Taking the drawing to another world: its rule, its colours and its speed, until the user comes back.

use super::{Mode, Notice, Speed, Work};
use crate::format::worlds::Showcase;
use crate::paint::{Theme, Zoom};
use crate::world::{Board, Generation, Rect, Rule, World};

/// The world that was last gone to. It counts only while the board has that world's rule, so Undo ends it too.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    showcase: &'static Showcase,
    /// `None` once the user has picked a theme.
    theme: Option<Theme>,
    /// The run stops by itself when the pattern is this many views wide or high, at a pixel for each cell.
    views_to_fill: i64,
}

/// What a click on this world starts with: the drawing in the world's rule, or with no drawing its example.
pub(crate) fn start_in(showcase: &Showcase, drawing: &World) -> World {
    let rule = showcase.example.rule;
    if drawing.pattern.is_empty() {
        showcase.example.clone()
    } else if drawing.rule.flattened().unwrap_or(drawing.rule) == rule {
        drawing.clone()
    } else {
        let live = drawing.pattern.mapped(|state| drawing.rule.is_alive(state).into());
        let board = rule.fit_board(drawing.board).unwrap_or(Board::INFINITE);
        World { pattern: live, rule, board, generation: Generation::ZERO }
    }
}

pub(crate) fn theme_of(showcase: &Showcase) -> Theme {
    showcase.theme.parse().unwrap_or_default()
}

impl Work {
    fn visit(&self) -> Option<Visit> {
        self.visit.filter(|visit| visit.showcase.example.rule == self.world().rule)
    }

    /// The world of the Worlds panel that the board is in.
    pub(crate) fn showcase(&self) -> Option<&'static Showcase> {
        self.visit().map(|visit| visit.showcase)
    }

    /// The colours that the world brings with it, in place of the user's.
    pub(crate) fn own_theme(&self) -> Option<Theme> {
        self.visit()?.theme
    }

    /// Whether a world is making its picture, which the grid and the mirror's lines would break up.
    pub(crate) fn is_a_show(&self) -> bool {
        self.own_theme().is_some() && self.document.has_run()
    }

    pub(crate) fn share_visit(&mut self, other: &Work) {
        self.visit = other.visit;
    }

    pub(crate) fn drop_own_theme(&mut self) {
        if let Some(visit) = &mut self.visit {
            visit.theme = None;
        }
    }

    /// Runs the drawing in this world. Life brings a drawing back from another, and leaves it standing.
    pub(crate) fn go_to_world(&mut self, showcase: &'static Showcase) -> Notice {
        let drawing = self.document.drawing().clone();
        let start = start_in(showcase, &drawing);
        let is_life = showcase.example.rule == Rule::life() && !drawing.pattern.is_empty();
        let comes_back = is_life && self.world().rule.flattened().unwrap_or(self.world().rule) != Rule::life();
        self.stop_everything();
        self.document.try_world(start);
        if is_life {
            self.visit = None;
            self.playback.set_speed(Speed::default());
            self.show_arrival();
        } else {
            self.enter(showcase);
        }
        if comes_back {
            self.document.end_change();
            return Notice::Confirmation("Your drawing is back, in Life".into());
        }
        // The change stays open, so that one Undo takes back both the world and its run.
        self.playback.set_mode(Mode::Running);
        Notice::News(format!("{}: {}", showcase.name, showcase.line))
    }

    /// Takes the world's colours and speed for the cells on the board, and keeps those in view as they grow.
    pub(crate) fn enter(&mut self, showcase: &'static Showcase) {
        let bounds = self.world().pattern.bounds().unwrap_or(Rect::centred(2, 2));
        let views = self.view.views_needed_for(bounds.grown(bounds.width.max(bounds.height) / 2));
        self.visit = Some(Visit { showcase, theme: Some(theme_of(showcase)), views_to_fill: views });
        self.playback.set_speed(Speed::of_at_least(showcase.generations_a_second));
        self.view.show(bounds.grown(8), Zoom::MEDIUM);
        self.view.set_follow(true);
    }

    /// Stops a world's run once it has filled the view, so that what grows without end never fills the memory.
    pub(super) fn stop_when_grown(&mut self) -> Option<Notice> {
        let visit = self.visit().filter(|_| self.playback.mode() == Mode::Running)?;
        let views = self.view.views_needed_for(self.world().pattern.bounds()?.grown(4));
        if views <= visit.views_to_fill {
            return None;
        }
        self.visit = Some(Visit { views_to_fill: 2 * visit.views_to_fill.max(views - 1), ..visit });
        self.stop();
        Some(Notice::Aside("It has filled the view. Take a picture, or click Start for more".into()))
    }
}
