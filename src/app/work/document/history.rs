//! The states that undo and redo go to.

use std::collections::VecDeque;

use super::state::State;

#[derive(Clone)]
pub(super) struct History {
    undo: VecDeque<UndoStep>,
    redo: VecDeque<UndoStep>,
    /// In bytes.
    pub(super) budget: usize,
    /// Whether the last change is a stroke or a run that still goes on.
    change_is_open: bool,
}

#[derive(Clone)]
struct UndoStep {
    /// The change that lies between this state and its neighbour: "Draw".
    change: &'static str,
    state: State,
    bytes: usize,
}

impl History {
    pub(super) fn new() -> History {
        History { undo: VecDeque::new(), redo: VecDeque::new(), budget: 256 << 20, change_is_open: false }
    }

    /// Keeps the present state, unless this change is open already.
    pub(super) fn open_change(&mut self, change: &'static str, present: &State) {
        if self.undo.back().is_none_or(|last| last.change != change) {
            self.end_change(present);
        }
        if !std::mem::replace(&mut self.change_is_open, true) {
            self.undo.push_back(UndoStep { change, state: present.slimmed(), bytes: 0 });
            self.redo.clear();
        }
    }

    /// Closes the open change, measures it, and lets the oldest ones give way to the budget.
    pub(super) fn end_change(&mut self, present: &State) {
        if std::mem::take(&mut self.change_is_open)
            && let Some(last) = self.undo.back_mut()
        {
            last.bytes = last.state.memory_beside(present);
            let mut bytes: usize = self.undo.iter().map(|step| step.bytes).sum();
            while bytes > self.budget && self.undo.len() > 1 {
                bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
            }
        }
    }

    pub(super) fn abandon_change(&mut self, present: &mut State) {
        if std::mem::take(&mut self.change_is_open) {
            self.undo.pop_back().map(|step| step.restore(present));
        }
    }

    /// The state that undo would bring back.
    pub(super) fn previous(&self) -> Option<&State> {
        self.undo.back().map(|step| &step.state)
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the name of the change taken back.
    pub(super) fn undo(&mut self, present: &mut State) -> Option<&'static str> {
        self.end_change(present);
        Some(self.redo.push_back_mut(self.undo.pop_back()?.restore(present)).change)
    }

    pub(super) fn redo(&mut self, present: &mut State) -> Option<&'static str> {
        Some(self.undo.push_back_mut(self.redo.pop_back()?.restore(present)).change)
    }
}

impl UndoStep {
    /// Makes the step's state the present one, and returns the step that leads back.
    fn restore(self, present: &mut State) -> UndoStep {
        let state = std::mem::replace(present, self.state).slimmed();
        present.timeline.record(&present.scene.world);
        UndoStep { change: self.change, bytes: state.memory_beside(present), state }
    }
}
