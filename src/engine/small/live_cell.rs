//! The entries of the lists of cells that small runs start from and give back.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Sub};

use crate::world::{Cell, State};

/// A cell that is not in state 0. Lists of them sort by place, and adding a step moves one.
/// A plain [`Cell`] is in state 1, which is all that a rule with two states needs.
pub(crate) trait LiveCell:
    Copy + Debug + Ord + Hash + Add<Cell, Output = Self> + Sub<Cell, Output = Self>
{
    fn in_state(place: Cell, state: State) -> Self;
    fn place(self) -> Cell;
    fn state(self) -> State;
}

impl LiveCell for Cell {
    fn in_state(place: Cell, _: State) -> Cell {
        place
    }

    fn place(self) -> Cell {
        self
    }

    fn state(self) -> State {
        1
    }
}

/// A live cell of any rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateCell {
    place: Cell,
    state: State,
}

impl LiveCell for StateCell {
    fn in_state(place: Cell, state: State) -> StateCell {
        StateCell { place, state }
    }

    fn place(self) -> Cell {
        self.place
    }

    fn state(self) -> State {
        self.state
    }
}

impl Add<Cell> for StateCell {
    type Output = StateCell;

    fn add(self, step: Cell) -> StateCell {
        StateCell { place: self.place + step, ..self }
    }
}

impl Sub<Cell> for StateCell {
    type Output = StateCell;

    fn sub(self, step: Cell) -> StateCell {
        self + -step
    }
}
