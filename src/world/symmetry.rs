//! The ways in which a pattern can be its own mirror image, for the window's mirror and the soup search.

use super::{Cell, Orientation, Pattern, Rect};

/// The turns and mirrors that leave a pattern the same. They act about the middle of a square, which is a cell if the
/// square's side is odd and a corner if it is even.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub(crate) enum Symmetry {
    #[default]
    C1,
    C2,
    C4,
    /// Left and right are mirrored.
    D2,
    D2UpDown,
    D4,
    D8,
}

impl Symmetry {
    pub(crate) fn includes(self, Orientation { transpose, mirror_x, mirror_y }: Orientation) -> bool {
        match self {
            Symmetry::C1 => !transpose && !mirror_x && !mirror_y,
            Symmetry::C2 => !transpose && mirror_x == mirror_y,
            Symmetry::C4 => transpose == (mirror_x != mirror_y),
            Symmetry::D2 => !transpose && !mirror_y,
            Symmetry::D2UpDown => !transpose && !mirror_x,
            Symmetry::D4 => !transpose,
            Symmetry::D8 => true,
        }
    }

    /// Each turn or mirror, with the step after it that puts the square back in its place.
    fn moves(self, about: Rect) -> impl Iterator<Item = (Orientation, Cell)> {
        let turns = Orientation::all().filter(move |&turn| self.includes(turn));
        turns.map(move |turn| (turn, about.corner() - turn.apply_to_rect(about).corner()))
    }

    /// The pattern with all its images, but for those that would leave the universe.
    pub(crate) fn with_images(self, pattern: &Pattern, about: Rect) -> Pattern {
        let images = self.moves(about).skip(1).filter_map(|(turn, step)| pattern.oriented(turn).moved(step).ok());
        images.fold(pattern.clone(), |all, image| all.union(&image))
    }

    /// A symmetric soup that is as dense as this one. Of a cell and its images, the first decides whether all of them
    /// are alive.
    pub(crate) fn symmetric_cells(self, soup: &Pattern, about: Rect) -> impl Iterator<Item = Cell> {
        soup.cells()
            .filter(move |&cell| self.first_image(cell, about) == cell)
            .flat_map(move |cell| self.images(cell, about))
    }

    /// The same cell for all that are images of each other.
    pub(crate) fn first_image(self, cell: Cell, about: Rect) -> Cell {
        self.images(cell, about).min().unwrap_or(cell)
    }

    fn images(self, cell: Cell, about: Rect) -> impl Iterator<Item = Cell> {
        self.moves(about).map(move |(turn, step)| turn.apply(cell) + step)
    }
}
