use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::work::{Notice, Work};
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
    /// Whether the first field is the row, as it is in the status bar on a finite board.
    is_row_first: bool,
    choose: fn(&mut Work, Cell) -> Option<Notice>,
}

const WIDTH: i32 = 288;
const HEIGHT: i32 = 88;

impl Place {
    /// A finite board counts rows and columns from 1, as the status bar does. A floating paste goes along.
    pub(crate) fn go_to(context: &mut Context<'_>) -> Action {
        let board = context.work.world().board;
        let viewport = context.work.view.viewport();
        let zero = if board.is_finite() { board.area().corner() - Cell::new(1, 1) } else { Cell::default() };
        let paste = context.work.paste.as_ref().map(|paste| paste.area().corner());
        let here = paste.unwrap_or(viewport.cell_at(viewport.area.centre())) - zero;
        Action::dialog(Place {
            outline: || Outline::new("Go To", WIDTH, HEIGHT, "A paste that floats goes there with its top left"),
            labels: if board.is_finite() { ["&Row", "&Column"] } else { ["&x", "&y"] },
            fields: if board.is_finite() { [here.y, here.x] } else { [here.x, here.y] }.map(Field::new),
            zero,
            allowed: board.area(),
            mistake: None,
            is_row_first: board.is_finite(),
            choose: |work, cell| {
                if let Some(paste) = &mut work.paste {
                    paste.nudge(cell - paste.area().corner());
                }
                work.view.go_to(cell);
                None
            },
        })
    }

    pub(crate) fn move_selection() -> Action {
        Action::dialog(Place {
            outline: || Outline::new("Move Selection", WIDTH, HEIGHT, "A minus sign moves left or up"),
            labels: ["&Right, x", "&Down, y"],
            fields: [0, 0].map(Field::new),
            zero: Cell::default(),
            allowed: Rect::UNIVERSE,
            mistake: None,
            is_row_first: false,
            choose: Work::move_selection,
        })
    }

    fn cell(&self) -> Result<Cell, &'static str> {
        let number = |field: &Field| signed(field.text().trim()).ok_or("Type whole numbers, like 25 or -1e6");
        let first = number(&self.fields[0])?;
        let second = number(&self.fields[1])?;
        let typed = if self.is_row_first { Cell::new(second, first) } else { Cell::new(first, second) };
        Some(self.zero + typed).filter(|&cell| self.allowed.contains(cell)).ok_or("That is off the board")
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
            (0, Ok(cell)) => Answer::finish(Action::work(move |work| choose(work, cell))),
            (0, Err(mistake)) => {
                self.mistake = Some(mistake);
                Answer::apply(Action::Beep)
            }
            _ => Some(Answer::Close),
        }
    }
}
