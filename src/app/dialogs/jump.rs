use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::messages::sentence;
use crate::app::work::{Document, Mode};
use crate::paint::{Area, Colour, Point};
use crate::text::{grouped, parse_count};
use crate::ui::{Field, Form, LINE};
use crate::world::Generation;

pub(crate) struct Jump {
    field: Field,
    mistake: Option<String>,
}

/// For those who have only a mouse at hand.
const SHORTCUTS: [&str; 5] = ["-100", "+100", "+1,000", "+1e6", "+1e9"];

impl Jump {
    pub(crate) fn new(now: Generation) -> Jump {
        Jump { field: Field::new(now), mistake: None }
    }
}

fn target(text: &str, document: &Document) -> Result<Generation, String> {
    let (text, now, earliest) = (text.trim(), document.world().generation, document.timeline().origin().generation);
    let count =
        parse_count(text.strip_prefix(['+', '-']).unwrap_or(text)).map_err(|mistake| sentence(&mistake.to_string()))?;
    let target = match text.chars().next() {
        Some('+') => now.after(count),
        Some('-') => Some(Generation(now.0.saturating_sub(count)).max(earliest)),
        _ => Generation::ZERO.after(count),
    };
    match target {
        None => Err("The last generation is 10^18".into()),
        Some(target) if target < earliest => {
            Err(format!("The past is known only from the last edit, at {}", grouped(earliest.0)))
        }
        Some(target) => Ok(target),
    }
}

impl Dialog for Jump {
    fn outline(&self) -> Outline {
        Outline::new("Jump", 352, 110, "A number, or + or - so many generations")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "To &generation");
        if form.field(Area::new(116, 2, 236, Field::HEIGHT), &mut self.field) {
            self.mistake = None;
        }
        let (advice, colour) = self
            .mistake
            .as_deref()
            .map_or(("Like 1103, +500, 1e6 or 2^20", Colour::Blue), |mistake| (mistake, Colour::Red));
        form.paragraph(Area::new(116, 22, 236, 2 * LINE), advice, colour);
        let mut wanted = None;
        for (shortcut, column) in SHORTCUTS.into_iter().zip(0..) {
            if form.button(Area::new(column * 72, 58, 64, Form::BUTTON_HEIGHT), shortcut, true) {
                wanted = Some(shortcut.into());
            }
        }
        match form.buttons(&[("&Jump", true), ("Cancel", true)]) {
            Some(0) => wanted = Some(self.field.text()),
            Some(_) => return Some(Answer::Close),
            None => {}
        }
        match target(&wanted?, &context.work.document) {
            Ok(target) => Answer::finish(Action::work(move |work| work.start(Mode::Jumping(target)))),
            Err(mistake) => {
                self.mistake = Some(mistake);
                Answer::apply(Action::Beep)
            }
        }
    }
}
