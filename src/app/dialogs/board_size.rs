use super::parts::Number;
use super::reshaping::choose_board;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::messages::sentence;
use crate::paint::{Area, Colour, Point};
use crate::ui::{Field, Form, LINE};
use crate::world::{Axis, Board, Cell, Topology};

pub(crate) struct BoardSize {
    width: Number,
    height: Number,
    edges: Edges,
    shift: Field,
    /// Whether the twist or the shift is in the join of the left and right edges, not the top and bottom.
    sideways: bool,
    mistake: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edges {
    Dead,
    Torus,
    Klein,
    CrossSurface,
    Sphere,
    Infinite,
}

const EDGES: [(&str, Edges); 6] = [
    ("&Dead edges", Edges::Dead),
    ("&Torus", Edges::Torus),
    ("&Infinite plane", Edges::Infinite),
    ("&Klein bottle", Edges::Klein),
    ("&Cross-surface", Edges::CrossSurface),
    ("S&phere", Edges::Sphere),
];

const SIDES: [u64; 4] = [20, 100, 400, 2000];

impl Edges {
    fn meaning(self) -> &'static str {
        match self {
            Edges::Dead => "Nothing lives beyond the edges. A side of 0 is endless.",
            Edges::Torus => "What leaves by one edge comes back by the opposite one. A side of 0 is endless.",
            Edges::Klein => "A torus with one pair of edges joined mirrored.",
            Edges::CrossSurface => "Both pairs of edges are joined mirrored.",
            Edges::Sphere => "The top is joined to the left, and the bottom to the right.",
            Edges::Infinite => "There are no edges, so the size does not count.",
        }
    }
}

impl BoardSize {
    pub(crate) fn new(board: Board) -> BoardSize {
        let (edges, shift, sideways) = match board.topology() {
            Topology::Plane if board == Board::INFINITE => (Edges::Infinite, 0, false),
            Topology::Plane => (Edges::Dead, 0, false),
            Topology::Torus { shift } => (Edges::Torus, shift.x + shift.y, shift.y != 0),
            Topology::Klein { twisted, shifted } => (Edges::Klein, shifted.into(), twisted == Axis::Y),
            Topology::CrossSurface => (Edges::CrossSurface, 0, false),
            Topology::Sphere => (Edges::Sphere, 0, false),
        };
        let sized = if board == Board::INFINITE { Board::STANDARD } else { board };
        let side =
            |name: &'static str, side: Option<i64>| Number::new(name, 0..=Board::MAX_SIDE as u64, side.unwrap_or(0));
        let width = side("The width", sized.width());
        let height = side("The height", sized.height());
        BoardSize { width, height, edges, shift: Field::new(shift), sideways, mistake: None }
    }

    fn board(&self) -> Result<Board, String> {
        if self.edges == Edges::Infinite {
            return Ok(Board::INFINITE);
        }
        let side = |side: &Number| side.value().map(|side| (side > 0).then_some(side as i64));
        let width = side(&self.width)?;
        let height = side(&self.height)?;
        let shift =
            || self.shift.text().trim().parse::<i32>().map(i64::from).map_err(|_| "The shift must be a whole number");
        let topology = match (self.edges, self.sideways) {
            (Edges::Dead | Edges::Infinite, _) => Topology::Plane,
            (Edges::Torus, false) => Topology::Torus { shift: Cell::new(shift()?, 0) },
            (Edges::Torus, true) => Topology::Torus { shift: Cell::new(0, shift()?) },
            (Edges::Klein, sideways) => {
                Topology::Klein { twisted: if sideways { Axis::Y } else { Axis::X }, shifted: shift()? != 0 }
            }
            (Edges::CrossSurface, _) => Topology::CrossSurface,
            (Edges::Sphere, _) => Topology::Sphere,
        };
        Board::new(width, height, topology).map_err(|mistake| sentence(&mistake.to_string()))
    }

    /// Returns whether it changed.
    fn show_size(&mut self, form: &mut Form<'_>) -> bool {
        let mut changed = self.width.show(form, Point::new(0, 2), "&Width", 60, 104);
        changed |= self.height.show(form, Point::new(0, 24), "&Height", 60, 104);
        for (side, index) in SIDES.into_iter().zip(0..) {
            if form.button(
                Area::new(index % 2 * 112, 50 + index / 2 * 24, 104, Form::BUTTON_HEIGHT),
                &format!("{side}x{side}"),
                true,
            ) {
                self.width.field = Field::new(side);
                self.height.field = Field::new(side);
                changed = true;
            }
        }
        changed
    }
}

impl Dialog for BoardSize {
    fn outline(&self) -> Outline {
        Outline::new("Board Size", 400, 190, "The board's size, and what lies beyond it")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        let resized = self.show_size(form);
        if resized && self.edges == Edges::Infinite {
            self.edges = Edges::Dead;
        }
        let mut changed = resized | form.radio(Point::new(252, 3), &EDGES, &mut self.edges);
        if matches!(self.edges, Edges::Torus | Edges::Klein) {
            form.label(Point::new(0, 104), "&Shift");
            changed |= form.field(Area::new(60, 104, 64, Field::HEIGHT), &mut self.shift);
            let label = if self.edges == Edges::Torus {
                "Shift the &left and right join"
            } else {
                "Twist the &left and right join"
            };
            changed |= form.tick_box(Point::new(140, 105), label, &mut self.sideways);
        }
        if changed {
            self.mistake = None;
        }
        let (remark, colour) =
            self.mistake.as_deref().map_or((self.edges.meaning(), Colour::Blue), |mistake| (mistake, Colour::Red));
        form.paragraph(Area::new(0, 130, 400, 2 * LINE), remark, colour);
        match (form.buttons(&[("OK", true), ("Cancel", true)])?, self.board()) {
            (0, Ok(board)) => Answer::finish(choose_board(board)),
            (0, Err(mistake)) => {
                self.mistake = Some(mistake);
                Answer::apply(Action::Beep)
            }
            _ => Some(Answer::Close),
        }
    }
}
