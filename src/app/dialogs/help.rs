use super::{Answer, Card, Dialog};
use crate::app::App;
use crate::app::commands::MENUS;
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE, List, plain};

/// Pages to read.
pub(in crate::app) struct Help {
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
    pub(in crate::app) fn manual() -> Help {
        let mut text = MANUAL.to_owned();
        for (title, groups) in MENUS {
            text += &format!("\n\n#{}", plain(title));
            for command in groups.iter().copied().flatten().filter(|command| !command.keys.is_empty()) {
                let keys: Vec<String> = command.keys.iter().map(ToString::to_string).collect();
                text += &format!("\n  {:<22}{}", keys.join(", "), plain(command.label).trim_end_matches('.'));
            }
        }
        Help::new("Help", 552, &text)
    }

    pub(in crate::app) fn about() -> Help {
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
    fn card(&self) -> Card {
        let hint = if self.lines.len() > MOST_LINES { "Arrows and the wheel scroll" } else { "Esc closes" };
        Card::new(self.title, self.width, self.page().height + 6 + Form::BUTTON_HEIGHT, hint)
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut App) -> Option<Answer> {
        form.pages(self.page(), &mut self.list, &self.lines);
        form.buttons(&[("OK", true)]).map(|_| Answer::Close)
    }
}
