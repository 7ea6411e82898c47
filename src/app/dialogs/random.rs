use std::ops::RangeInclusive;

use super::dialog::{Answer, Context, Dialog, Outline};
use super::parts::Number;
use crate::app::App;
use crate::app::work::{Bookmark, Mode, Paused};
use crate::paint::{Area, Point, Zoom};
use crate::ui::{Field, Form, LINE};
use crate::world::{Board, Info, Rule, Soup, Topology, World};

/// Each change starts a new soup at once, on the board beside the dialog.
pub(crate) struct Random {
    side: Number,
    percent: Number,
    seed: Number,
    torus: bool,
    /// Whether each soup runs, or waits at generation 0.
    runs: bool,
    /// Whoever has set anything gets it all back next time, seed and all. Others get a new soup.
    tuned: bool,
    /// What Cancel puts back, while the dialog is open.
    before: Option<(Bookmark, Paused)>,
}

const WIDTH: i32 = 232;
/// The field takes larger sides than the slider reaches.
const SLIDER_SIDES: RangeInclusive<i32> = 10..=400;

impl Random {
    pub(crate) fn open(app: &mut App) {
        let rule = app.world().rule;
        // Rules with many states make larger things.
        let (side, percent) = match rule.two_state() {
            Some(_) => (70, 50),
            None => (140, (100.0 * Soup::lively_density(rule)) as u64),
        };
        let fresh = Random {
            side: Number::new("The size", 10..=4096, side),
            percent: Number::new("The density", 0..=100, percent),
            seed: Number::new("The seed", 0..=u64::MAX, app.fresh_seed()),
            torus: false,
            runs: true,
            tuned: false,
            before: None,
        };
        let (paused, bookmark) = (app.work.pause(), app.work.document.bookmark());
        let dialog = Random { before: Some((bookmark, paused)), ..app.dialogs.take_kept().unwrap_or(fresh) };
        let start = dialog.start(app.world().rule);
        app.open_dialog(dialog);
        start.into_iter().for_each(|start| start(app));
    }

    /// What puts the soup on the board, if the settings make one.
    fn start(&self, rule: Rule) -> Option<impl FnOnce(&mut App) + use<>> {
        let ((world, info), before, runs) = (self.soup(rule)?, self.before.as_ref()?.0.clone(), self.runs);
        Some(move |app: &mut App| {
            app.work.document.return_to(before);
            app.start_sheet("Random", world, info);
            app.work.document.choose_board(true);
            show_board(app);
            app.work.start(if runs { Mode::Running } else { Mode::Stopped });
        })
    }

    fn settings(&self) -> Result<(u64, u64, u64), String> {
        Ok((self.side.value()?, self.percent.value()?, self.seed.value()?))
    }

    fn soup(&self, rule: Rule) -> Option<(World, Info)> {
        let (side, percent, seed) = self.settings().ok()?;
        let topology = if self.torus { Topology::TORUS } else { Topology::Plane };
        let board = Board::new(Some(side as i64), Some(side as i64), topology).ok()?;
        let board = rule.fit_board(board).ok()?;
        let density = percent as f64 / 100.0;
        let pattern = Soup { density, seed }.fill_for(board.area(), rule).ok()?;
        let recipe = format!("egalife --random {density} --seed {seed} --board {board} --rule {rule}");
        Some((World { pattern, rule, board, ..World::default() }, Info { comments: vec![recipe], ..Info::default() }))
    }
}

fn show_board(app: &mut App) {
    app.work.view.show(app.world().board.area(), Zoom::NEAREST);
}

/// A field with a slider under it. Returns whether either changed the number.
fn show_slider(form: &mut Form<'_>, y: i32, label: &str, number: &mut Number, range: RangeInclusive<i32>) -> bool {
    let typed = number.show(form, Point::new(0, y), label, WIDTH - 56, 56);
    let mut value = number.value().map_or(0, |value| value as i32).clamp(*range.start(), *range.end());
    let slid = form.slider(Area::new(0, y + 20, WIDTH, 14), range, &mut value);
    if slid {
        number.field = Field::new(value);
    }
    typed || slid
}

impl Dialog for Random {
    fn outline(&self) -> Outline {
        Outline { docked: true, ..Outline::new("Random", WIDTH, 220, "Each change starts afresh") }
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let mut changed = show_slider(form, 2, "&Size, N x N cells", &mut self.side, SLIDER_SIDES);
        changed |= show_slider(form, 48, "&Density, % alive", &mut self.percent, 0..=100);
        changed |= self.seed.show(form, Point::new(0, 96), "S&eed", 44, 104);
        if form.button(Area::new(WIDTH - 72, 94, 72, Form::BUTTON_HEIGHT), "&Another", true) {
            (self.seed.field, changed) = (Field::new(self.seed.value().unwrap_or(0).wrapping_add(1)), true);
        }
        changed |= form.tick_box(Point::new(0, 124), "&Wrap round the edges", &mut self.torus);
        changed |= form.tick_box(Point::new(0, 142), "&Run it at once", &mut self.runs);
        self.tuned |= changed;
        form.mistake(Area::new(0, 162, WIDTH, 2 * LINE), self.settings().err().as_deref());
        match form.buttons(&[("OK", self.settings().is_ok()), ("Cancel", true)]) {
            Some(0) => Answer::finish(|app| {
                app.work.document.mark_unsaved();
                show_board(app);
            }),
            Some(_) => Some(self.escape()),
            None => Answer::apply(changed.then(|| self.start(context.work.world().rule))??),
        }
    }

    fn put_away(&mut self) -> bool {
        self.before = None;
        self.tuned && self.settings().is_ok()
    }

    fn escape(&mut self) -> Answer {
        let Some((bookmark, paused)) = self.before.take() else { return Answer::Close };
        Answer::Finish(Box::new(move |app| {
            app.work.go_back(|document| document.return_to(bookmark));
            app.work.resume(paused);
        }))
    }
}
