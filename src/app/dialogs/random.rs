use std::ops::RangeInclusive;

use super::parts::Number;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::tabs::Tabs;
use crate::app::work::{Document, Mode, Work};
use crate::paint::{Area, Point, Zoom};
use crate::ui::{Field, Form, LINE};
use crate::world::{Board, Info, Rect, Rule, Soup, Topology, World};

/// Each change starts a new soup at once, on the board beside the dialog.
pub(crate) struct Random {
    side: Number,
    percent: Number,
    seed: Number,
    torus: bool,
    /// Whether each soup runs, or waits at generation 0.
    runs: bool,
    /// Whether the user has changed a setting. The dialog then comes back with its seed, and otherwise with a new one.
    is_adjusted: bool,
    /// Whether a soup has been opened in a tab since the dialog was.
    has_tab: bool,
}

const WIDTH: i32 = 232;
/// The field takes larger sides than the slider reaches.
const SLIDER_SIDES: RangeInclusive<i32> = 10..=400;

impl Random {
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        let rule = context.work.world().rule;
        // Rules with many states make larger things.
        let (side, percent) = match rule.two_state() {
            Some(_) => (70, 50),
            None => (140, (100.0 * Soup::lively_density(rule)) as u64),
        };
        let fresh = Random {
            side: Number::new("The size", 10..=4096, side),
            percent: Number::new("The density", 0..=100, percent),
            seed: Number::new("The seed", 0..=u64::MAX, context.fresh_seed()),
            torus: false,
            runs: true,
            is_adjusted: false,
            has_tab: false,
        };
        let mut dialog = context.kept.take().unwrap_or(fresh);
        let start = dialog.start(rule);
        Action::dialog(dialog).then(start)
    }

    /// What puts the soup in a tab, in place of the one before, if the settings make one.
    fn start(&mut self, rule: Rule) -> Option<Action> {
        let (world, info) = self.soup(rule)?;
        let replaces = std::mem::replace(&mut self.has_tab, true);
        let open = move |tabs: &mut Tabs| {
            if replaces {
                tabs.cancel_opening();
            }
            tabs.open(Document::new(world, info)).fallback_name = "Soup".into();
        };
        let run = self.runs.then(|| Action::work(|work| work.start(Mode::Running)));
        Some(Action::tabs(open).then(Action::work(show_board)).then(run))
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
        let soup = Soup { density, seed };
        if rule.is_one_dimensional() {
            let pattern = soup.fill(Rect { height: 1, ..board.area() }).ok()?;
            return Some((World { pattern, rule, board, ..World::default() }, Info::default()));
        }
        let pattern = soup.fill_for(board.area(), rule).ok()?;
        let recipe = format!("egalife --random {density} --seed {seed} --board {board} --rule {rule}");
        Some((World { pattern, rule, board, ..World::default() }, Info { comments: vec![recipe], ..Info::default() }))
    }
}

fn show_board(work: &mut Work) {
    work.view.show(work.world().board.area(), Zoom::NEAREST);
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
            self.seed.field = Field::new(self.seed.value().unwrap_or(0).wrapping_add(1));
            changed = true;
        }
        changed |= form.tick_box(Point::new(0, 124), "&Wrap round the edges", &mut self.torus);
        changed |= form.tick_box(Point::new(0, 142), "&Run it at once", &mut self.runs);
        self.is_adjusted |= changed;
        form.mistake(Area::new(0, 162, WIDTH, 2 * LINE), self.settings().err().as_deref());
        match form.buttons(&[("OK", self.settings().is_ok()), ("Cancel", true)]) {
            Some(0) => Answer::finish(Action::work(show_board)),
            Some(_) => Some(self.escape()),
            None => Answer::apply(changed.then(|| self.start(context.work.world().rule))??),
        }
    }

    fn put_away(&mut self) -> bool {
        self.has_tab = false;
        self.is_adjusted && self.settings().is_ok()
    }

    fn escape(&mut self) -> Answer {
        if self.has_tab { Answer::Finish(Action::tabs(Tabs::cancel_opening)) } else { Answer::Close }
    }
}
