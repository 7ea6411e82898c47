use super::dialog::{Answer, Context, Dialog, Outline};
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE, List};

/// Pages to read.
pub(crate) struct Help {
    title: &'static str,
    width: i32,
    lines: Vec<(String, Colour)>,
    list: List,
}

const MOST_LINES: usize = 16;

/// A line that starts with `#` is a heading.
const MANUAL: &str = "\
#The rules of Life
Each cell has eight neighbours. In every generation, all at once:
  • an empty cell with exactly 3 live neighbours is born;
  • a live cell with 2 or 3 live neighbours survives;
  • any other cell dies, lonely or crowded.
New cells are white, and turn yellow, green and cyan as they age.
A small dot marks a cell that has just died.

#The mouse
  Left drag        Add cells        Shift + drag     Select
  Right drag       Remove cells     Drag selection   Move it
  Middle drag      Pan              Wheel            Zoom

#The keys
  Arrows           Pan, or nudge a paste; with Shift, further
  F10, Alt+letter  Open the menus
  Enter, click     Drop a floating paste";

const ABOUT: &str = concat!(
    "#egalife ",
    env!("CARGO_PKG_VERSION"),
    "
A Game of Life laboratory, under the MIT licence.

The Game of Life was invented by John Conway.

#Inspired by
  Dan Romik's Life
  Andrew Trevorrow's LifeLab
  Charles Wetherell's Etudes for Programmers

The library's patterns name their finders."
);

impl Help {
    pub(crate) fn manual(keys: &str) -> Help {
        Help::new("Help", 552, &format!("{MANUAL}{keys}"))
    }

    pub(crate) fn about() -> Help {
        Help::new("About", 400, ABOUT)
    }

    fn new(title: &'static str, width: i32, text: &str) -> Help {
        let line = |line: &str| {
            line.strip_prefix('#').map_or((line.into(), Colour::Black), |heading| (heading.into(), Colour::Blue))
        };
        Help { title, width, lines: text.lines().map(line).collect(), list: List::default() }
    }

    fn page(&self) -> Area {
        Area::new(0, 0, self.width, self.lines.len().min(MOST_LINES) as i32 * LINE)
    }
}

impl Dialog for Help {
    fn outline(&self) -> Outline {
        let hint = if self.lines.len() > MOST_LINES { "Arrows and the wheel scroll" } else { "Esc closes" };
        Outline::new(self.title, self.width, self.page().height + 6 + Form::BUTTON_HEIGHT, hint)
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.pages(self.page(), &mut self.list, &self.lines);
        form.buttons(&[("OK", true)]).map(|_| Answer::Close)
    }
}
