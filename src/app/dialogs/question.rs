use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE, wrapped};

/// Some words, and a button for each way to go on. With no way it only informs.
pub(crate) struct QuestionDialog {
    title: &'static str,
    text: String,
    answers: Vec<(&'static str, Action)>,
    has_cancel: bool,
}

const WIDTH: i32 = 432;
const MOST_LINES: usize = 14;

impl QuestionDialog {
    pub(crate) fn new(title: &'static str, text: String) -> QuestionDialog {
        QuestionDialog { title, text, answers: Vec::new(), has_cancel: true }
    }

    /// The first is the one that Enter gives.
    pub(crate) fn answer(mut self, label: &'static str, action: Action) -> QuestionDialog {
        self.answers.push((label, action));
        self
    }

    /// For a question whose first answer changes nothing.
    pub(crate) fn without_cancel(self) -> QuestionDialog {
        QuestionDialog { has_cancel: false, ..self }
    }

    fn text_area(&self) -> Area {
        Area::new(0, 2, WIDTH, wrapped(&self.text, WIDTH).len().min(MOST_LINES) as i32 * LINE)
    }
}

impl Dialog for QuestionDialog {
    fn outline(&self) -> Outline {
        Outline::new(self.title, WIDTH, self.text_area().bottom() + 12 + Form::BUTTON_HEIGHT, "Esc backs out")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.paragraph(self.text_area(), &self.text, Colour::Black);
        let last = if self.answers.is_empty() { "OK" } else { "Cancel" };
        let buttons: Vec<_> = self
            .answers
            .iter()
            .map(|(label, _)| *label)
            .chain(self.has_cancel.then_some(last))
            .map(|label| (label, true))
            .collect();
        let pressed = form.buttons(&buttons)?;
        Some(if pressed < self.answers.len() { Answer::Finish(self.answers.remove(pressed).1) } else { Answer::Close })
    }
}
