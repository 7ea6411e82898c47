use crate::app::action::{Answer, Dialog, Outline};
use crate::app::context::Context;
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

#Drawing
With every tool, the left button adds cells and the right removes.
Point at a tool, and the blue bar says what it does. Esc gives up a
shape before you let go, and Undo takes it back afterwards.
Try this: click the butterfly, then the spray can, scribble, and
click Start. Life keeps every symmetry that it is given.

#Other worlds
Life is hard on drawings. Click the word Life in the blue bar to
see yours bloom, freeze or burst in other worlds. F11 fills the
screen. Find, in the Run menu, hides your name in a secret message.

#Running
Start runs, and Step shows one generation at a time. You can draw
while it runs. Rewind brings back what you drew. The wheel zooms,
and the hand or the arrow keys look around. The board has no end,
and F brings the whole pattern back into view.

#What did I make?
Most scribbles settle into three kinds of thing: still lifes stay
as they are, oscillators repeat, and spaceships travel. Press I to
have yours named and counted. Press W to see why each cell will
live or die.

#Moving and copying
Select some cells, and drag the selection to move it. A paste floats
until a click or Enter drops it. Meanwhile the arrows nudge it,
X Y < > turn it, and Space and B take it a generation on and back.
Patterns from web pages and from Golly paste as they are.

#Keeping it
The camera saves a picture, which opens again as the pattern. All
that you drew and did not save is in File, My Drawings. Whatever
you open gets a tab of its own, below the board.

#Without a mouse
F10, or Alt and a red letter, opens a menu. Each shows its keys.";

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
    pub(crate) fn manual() -> Help {
        Help::new("Help", 568, MANUAL)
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
