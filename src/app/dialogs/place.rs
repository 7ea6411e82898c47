use super::dialog::{Answer, Context, Dialog, Outline};
use crate::app::App;
use crate::paint::{Area, Point};
use crate::text::parse_count;
use crate::ui::{Field, Form, LINE};
use crate::world::{Cell, Rect};

/// Asks for an x and a y: a place to go to, or a step to move by.
pub(crate) struct Place {
    outline: fn() -> Outline,
    labels: [&'static str; 2],
    fields: [Field; 2],
    /// The cell that typing 0 and 0 would mean.
    zero: Cell,
    allowed: Rect,
    mistake: Option<&'static str>,
    choose: fn(&mut App, Cell),
}

const WIDTH: i32 = 288;
const HEIGHT: i32 = 88;

impl Place {
    /// A finite board counts columns and rows from 1, as the status bar does. A floating paste goes along.
    pub(crate) fn go_to(app: &mut App) {
        let (board, viewport) = (app.world().board, app.work.view.viewport());
        let zero = if board.is_finite() { board.area().corner() - Cell::new(1, 1) } else { Cell::default() };
        let here =
            app.work.paste.as_ref().map_or(viewport.cell_at(viewport.area.centre()), |paste| paste.area().corner())
                - zero;
        app.open_dialog(Place {
            outline: || Outline::new("Go To", WIDTH, HEIGHT, "A paste that floats goes there with its top left"),
            labels: if board.is_finite() { ["&Column", "&Row"] } else { ["&x", "&y"] },
            fields: [here.x, here.y].map(Field::new),
            zero,
            allowed: board.area(),
            mistake: None,
            choose: |app, cell| {
                app.work.paste.iter_mut().for_each(|paste| paste.nudge(cell - paste.area().corner()));
                app.work.view.go_to(cell);
            },
        });
    }

    pub(crate) fn move_selection(app: &mut App) {
        app.open_dialog(Place {
            outline: || Outline::new("Move Selection", WIDTH, HEIGHT, "A minus sign moves left or up"),
            labels: ["&Right, x", "&Down, y"],
            fields: [0, 0].map(Field::new),
            zero: Cell::default(),
            allowed: Rect::UNIVERSE,
            mistake: None,
            choose: |app, step| {
                let notice = app.work.move_selection(step);
                app.tell(notice);
            },
        });
    }

    fn cell(&self) -> Result<Cell, &'static str> {
        let [x, y] = self
            .fields
            .each_ref()
            .map(|field| signed(field.text().trim()).ok_or("Type whole numbers, like 25 or -1e6"));
        Some(self.zero + Cell::new(x?, y?)).filter(|&cell| self.allowed.contains(cell)).ok_or("That is off the board")
    }
}

fn signed(text: &str) -> Option<i64> {
    let size = parse_count(text.strip_prefix(['-', '+']).unwrap_or(text)).ok()?.min(Rect::UNIVERSE.width as u64) as i64;
    Some(if text.starts_with('-') { -size } else { size })
}

impl Dialog for Place {
    fn outline(&self) -> Outline {
        (self.outline)()
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        for ((label, field), y) in self.labels.iter().zip(&mut self.fields).zip([2, 24]) {
            form.label(Point::new(0, y), label);
            if form.field(Area::new(80, y, WIDTH - 80, Field::HEIGHT), field) {
                self.mistake = None;
            }
        }
        form.mistake(Area::new(0, 46, WIDTH, LINE), self.mistake);
        let choose = self.choose;
        match (form.buttons(&[("OK", true), ("Cancel", true)])?, self.cell()) {
            (0, Ok(cell)) => Answer::finish(move |app| choose(app, cell)),
            (0, Err(mistake)) => {
                self.mistake = Some(mistake);
                Answer::apply(App::beep)
            }
            _ => Some(Answer::Close),
        }
    }
}
