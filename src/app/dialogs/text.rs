use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::tools::{Toolbox, lettering};
use crate::app::work::{PasteMode, Work};
use crate::format::PatternFile;
use crate::paint::{Area, Point};
use crate::ui::{Field, Form};

/// The words for the Text tool, which become cells or a label.
pub(crate) struct Text {
    field: Field,
}

/// Longer text would be wider than any view in which it can be read.
const MOST_CHARACTERS: usize = 200;

impl Text {
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        Action::dialog(Text { field: Field::new(&context.toolbox.text) })
    }

    /// Lets the toolbox's text float, at the toolbox's size.
    pub(crate) fn float(toolbox: &Toolbox, work: &mut Work) -> Action {
        let cells = lettering(&toolbox.text, toolbox.size().0 as i64 + 1);
        let file = PatternFile { world: toolbox.inks.paint(&cells, work.world()), ..PatternFile::default() };
        let notice = work.float("Text", &file);
        if let Some(paste) = &mut work.paste {
            paste.is_text = true;
            paste.mode = PasteMode::Or;
        }
        notice.into()
    }
}

impl Dialog for Text {
    fn outline(&self) -> Outline {
        Outline::new("Text", 320, 54, "OK writes in cells; a label is only a note beside them")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "&Words");
        form.field(Area::new(52, 2, 268, Field::HEIGHT), &mut self.field);
        let text: String = self.field.text().trim().chars().take(MOST_CHARACTERS).collect();
        match form.buttons(&[("OK", !text.is_empty()), ("As a &Label", !text.is_empty()), ("Cancel", true)])? {
            0 => Answer::finish(Action::tools(|toolbox, work| {
                toolbox.text = text;
                Text::float(toolbox, work)
            })),
            1 => {
                let show_labels = Action::configure(|settings| settings.labels = true);
                Answer::finish(show_labels.then(Action::work(|work| work.float_label(text))))
            }
            _ => Some(Answer::Close),
        }
    }
}
