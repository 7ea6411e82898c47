//! The labels on the board: which show, and adding, changing and removing them.

use super::paste::Paste;
use super::{Document, Work};
use crate::paint::{Point, place_labels};
use crate::world::{Cell, Label, Pattern, Rect};

impl Work {
    /// The labels of the board and of the paste. Those that the paste has lifted show only where it now is.
    pub(super) fn labels_on_show(&self) -> Vec<Label> {
        let mut labels = self.paste.as_ref().map(Paste::landing_labels).unwrap_or_default();
        let lifted = self.paste.as_ref().and_then(|paste| paste.source);
        if self.shows_labels {
            let staying = self.document.info().labels(self.world().generation).into_iter();
            labels.extend(staying.filter(|label| lifted.is_none_or(|area| !area.contains(label.at))));
        }
        labels
    }

    pub(super) fn label_at(&self, at: Point) -> Option<Label> {
        let labels = self.labels_on_show();
        let placed = place_labels(self.view.viewport(), &labels, 1);
        placed.into_iter().find(|(_, area)| area.contains(at)).map(|(label, _)| label.clone())
    }

    /// Lets a new label float at the pointer.
    pub(crate) fn float_label(&mut self, text: String) {
        let pixels = self.view.zoom().pixels_a_cell();
        let zoom = if pixels < 1.0 { -1.0 / pixels } else { pixels };
        let nothing = self.world().with_pattern(Pattern::default());
        let mut paste = Paste::new("Add Label", &nothing, Rect::square(Cell::default(), 1));
        paste.labels.push(Label { at: Cell::default(), zoom, text, track: [0.0; 2] });
        self.hold_at_pointer(paste);
    }

    /// Gives a label other words. With none it goes.
    pub(crate) fn reword_label(&mut self, label: &Label, text: String) {
        let change = if text.is_empty() { "Delete Label" } else { "Edit Label" };
        let reworded = (!text.is_empty()).then(|| Label { text, ..label.clone() });
        self.edit(change, |document| document.replace_labels(|other| other == label, reworded));
    }
}

impl Document {
    /// Removes the labels that the test picks and adds others, as they are in the present generation.
    pub(super) fn replace_labels(&mut self, is_old: impl Fn(&Label) -> bool, new: impl IntoIterator<Item = Label>) {
        let generation = self.world().generation;
        let mut info = self.info().clone();
        info.remove_labels(generation, is_old);
        info.add_labels(new, generation);
        if info != *self.info() {
            self.set_info(info);
        }
    }
}
