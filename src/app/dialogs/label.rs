use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::paint::Area;
use crate::ui::{Field, Form, LINE};
use crate::world::Label;

/// The words of a label that is on the board.
pub(crate) struct EditLabel {
    label: Label,
    field: Field,
}

const WIDTH: i32 = 360;
const FIELD: Area = Area::new(0, 0, WIDTH, 3 * LINE + 2);

impl EditLabel {
    pub(crate) fn new(label: Label) -> EditLabel {
        EditLabel { field: Field::new(&label.text), label }
    }
}

impl Dialog for EditLabel {
    fn outline(&self) -> Outline {
        Outline::new("Label", WIDTH, FIELD.bottom() + 10 + Form::BUTTON_HEIGHT, "Drag a label to move it")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.field(FIELD, &mut self.field);
        let text = match form.buttons(&[("&OK", true), ("&Delete", true), ("Cancel", true)])? {
            0 => self.field.text().trim().into(),
            1 => String::new(),
            _ => return Some(Answer::Close),
        };
        let label = self.label.clone();
        Answer::finish(Action::work(move |work| work.reword_label(&label, text)))
    }
}
