use super::dialog::{Answer, Context, Dialog, Outline};
use crate::app::App;
use crate::app::tools::lettering;
use crate::format::PatternFile;
use crate::paint::{Area, Point};
use crate::ui::{Field, Form};

/// The words for the Text tool.
pub(crate) struct Text {
    field: Field,
}

/// Longer text would be wider than any view in which it can be read.
const MOST_CHARACTERS: usize = 200;

impl Text {
    pub(crate) fn open(app: &mut App) {
        app.open_dialog(Text { field: Field::new(&app.toolbox.text) });
    }

    /// Lets the toolbox's text float, at the toolbox's size.
    pub(crate) fn float(app: &mut App) {
        let cells = lettering(&app.toolbox.text, app.toolbox.size().0 as i64 + 1);
        let file = PatternFile { world: app.toolbox.inks.paint(&cells, app.world()), ..PatternFile::default() };
        let notice = app.work.float("Text", &file, app.input.pointer());
        app.work
            .paste
            .iter_mut()
            .for_each(|paste| (paste.mirror, paste.mode) = (Some(app.toolbox.mirror), Default::default()));
        app.tell(notice);
    }
}

impl Dialog for Text {
    fn outline(&self) -> Outline {
        Outline::new("Text", 320, 54, "The words float over the board until you click")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "&Words");
        form.field(Area::new(52, 2, 268, Field::HEIGHT), &mut self.field);
        let text: String = self.field.text().trim().chars().take(MOST_CHARACTERS).collect();
        if form.buttons(&[("OK", !text.is_empty()), ("Cancel", true)])? != 0 {
            return Some(Answer::Close);
        }
        Answer::finish(|app| {
            app.toolbox.text = text;
            Text::float(app);
        })
    }
}
