use super::{Answer, Card, Dialog};
use crate::app::App;
use crate::app::playback::Mode;
use crate::app::screen::sentence;
use crate::paint::{Area, Colour, Point};
use crate::text::{grouped, parse_count};
use crate::ui::{Field, Form, LINE};
use crate::world::Generation;

pub(in crate::app) struct Jump {
    field: Field,
    mistake: Option<String>,
}

/// For those who have only a mouse at hand.
const SHORTCUTS: [&str; 5] = ["-100", "+100", "+1,000", "+1e6", "+1e9"];

impl Jump {
    pub(in crate::app) fn new(app: &App) -> Jump {
        Jump { field: Field::new(app.world().generation), mistake: None }
    }
}

fn target(text: &str, app: &App) -> Result<Generation, String> {
    let (text, now, earliest) = (text.trim(), app.world().generation, app.document.state.timeline.origin().generation);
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
            Err(format!("The past ends at the last edit, in generation {}", grouped(earliest.0)))
        }
        Some(target) => Ok(target),
    }
}

impl Dialog for Jump {
    fn card(&self) -> Card {
        Card::new("Jump", 352, 110, "A number, or + or - so many generations")
    }

    fn show(&mut self, form: &mut Form<'_>, app: &mut App) -> Option<Answer> {
        form.label(Point::new(0, 2), "To &generation");
        if form.field(Area::new(116, 2, 236, Field::HEIGHT), &mut self.field) {
            self.mistake = None;
        }
        let (advice, colour) = self
            .mistake
            .as_deref()
            .map_or(("Like 1103, +500, 1e6 or 2^20", Colour::DarkGrey), |mistake| (mistake, Colour::Red));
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
        match target(&wanted?, app) {
            Ok(target) => Answer::finish(move |app| app.start(Mode::Jumping(target))),
            Err(mistake) => {
                self.mistake = Some(mistake);
                Answer::apply(App::beep)
            }
        }
    }
}
