//! The states that undo and redo go to.

use std::collections::VecDeque;

use super::state::DocumentState;

#[derive(Default)]
pub(super) struct History {
    undo: Steps,
    redo: Steps,
    /// Whether the last change is a stroke or a run that still goes on.
    change_is_open: bool,
}

/// A stack of steps, with the step nearest to the present on top.
#[derive(Default)]
struct Steps {
    steps: VecDeque<UndoStep>,
    bytes: usize,
}

struct UndoStep {
    /// The change that lies between this state and its neighbour: "Draw".
    change: &'static str,
    state: DocumentState,
    bytes: usize,
}

impl History {
    /// Keeps the present state, unless this change is open already.
    pub(super) fn open_change(&mut self, change: &'static str, present: &DocumentState) {
        if self.undo.steps.back().is_none_or(|last| last.change != change) {
            self.end_change(present);
        }
        if !self.change_is_open {
            self.change_is_open = true;
            self.undo.push(UndoStep { change, state: present.slimmed(), bytes: 0 });
            self.redo = Steps::default();
        }
    }

    /// Closes the open change, and measures it.
    pub(super) fn end_change(&mut self, present: &DocumentState) {
        if let Some(step) = self.take_open_change() {
            self.undo.push(UndoStep { bytes: step.state.memory_beside(present), ..step });
        }
    }

    pub(super) fn abandon_change(&mut self, present: &mut DocumentState) {
        if let Some(step) = self.take_open_change() {
            step.restore(present);
        }
    }

    fn take_open_change(&mut self) -> Option<UndoStep> {
        if std::mem::take(&mut self.change_is_open) { self.undo.pop() } else { None }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.steps.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.steps.is_empty()
    }

    /// Returns the name of the change taken back.
    pub(super) fn undo(&mut self, present: &mut DocumentState) -> Option<&'static str> {
        self.end_change(present);
        move_a_step(&mut self.undo, &mut self.redo, present)
    }

    pub(super) fn redo(&mut self, present: &mut DocumentState) -> Option<&'static str> {
        move_a_step(&mut self.redo, &mut self.undo, present)
    }

    /// In bytes.
    pub(super) fn memory(&self) -> usize {
        self.undo.bytes + self.redo.bytes
    }

    /// Drops the oldest undo step or else the last redo step, but never the one step of each that is next.
    pub(super) fn forget_a_step(&mut self) -> bool {
        self.undo.forget_the_furthest() || self.redo.forget_the_furthest()
    }
}

fn move_a_step(from: &mut Steps, to: &mut Steps, present: &mut DocumentState) -> Option<&'static str> {
    let way_back = from.pop()?.restore(present);
    let change = way_back.change;
    to.push(way_back);
    Some(change)
}

impl Steps {
    fn push(&mut self, step: UndoStep) {
        self.bytes += step.bytes;
        self.steps.push_back(step);
    }

    fn pop(&mut self) -> Option<UndoStep> {
        let step = self.steps.pop_back()?;
        self.bytes -= step.bytes;
        Some(step)
    }

    fn forget_the_furthest(&mut self) -> bool {
        let has_spare = self.steps.len() > 1;
        if has_spare && let Some(step) = self.steps.pop_front() {
            self.bytes -= step.bytes;
        }
        has_spare
    }
}

impl UndoStep {
    /// Makes the step's state the present one, and returns the step that leads back.
    fn restore(self, present: &mut DocumentState) -> UndoStep {
        let state = std::mem::replace(present, self.state).slimmed();
        present.timeline.record(&present.scene.world);
        UndoStep { change: self.change, bytes: state.memory_beside(present), state }
    }
}
