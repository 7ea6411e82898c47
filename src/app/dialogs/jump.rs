use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::messages::sentence;
use crate::app::timing;
use crate::app::work::{Mode, Work};
use crate::paint::{Area, Colour, Point};
use crate::text::{counted, grouped, parse_count};
use crate::ui::{Field, Form, LINE};
use crate::world::Generation;

/// One number: the generation to go to, the number to give the present one, or how far a step goes.
pub(crate) struct Jump {
    field: Field,
    mistake: Option<String>,
}

/// For those who have only a mouse at hand.
const SHORTCUTS: [&str; 5] = ["-100", "+100", "+1,000", "+1e6", "+1e9"];
const WIDTH: i32 = 400;

impl Jump {
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        Action::dialog(Jump { field: Field::new(context.work.world().generation), mistake: None })
    }
}

fn count_in(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let count =
        parse_count(text.strip_prefix(['+', '-']).unwrap_or(text)).map_err(|mistake| sentence(&mistake.to_string()))?;
    Some(count).filter(|&count| count <= Generation::MAX.0).ok_or("The last generation is 10^18".into())
}

/// A jump to before the last edit runs the pattern backwards from there, unless that would change a lesson's task.
fn jump(text: &str, work: &Work) -> Result<Action, String> {
    let count = i128::from(count_in(text)?);
    let now = i128::from(work.world().generation.0);
    let earliest = i128::from(work.document.timeline().origin().generation.0);
    let target = match text.trim().chars().next() {
        Some('+') => now + count,
        Some('-') => now - count,
        _ => count,
    };
    if target < earliest && work.is_own() {
        let wind_back = Action::ask(move |context| timing::wind_back(context, (earliest - target) as u64));
        return Ok(Action::work(|work| work.select(None)).then(wind_back));
    }
    let target = Generation::ZERO.after(target.max(earliest) as u64).ok_or("The last generation is 10^18")?;
    Ok(Action::work(move |work| work.start(Mode::Jumping(target))))
}

fn renumber(text: &str, work: &Work) -> Result<Action, String> {
    let generation = Generation(count_in(text)?);
    let world = work.world().clone();
    if world.rule.strobes() && generation.is_odd() != world.generation.is_odd() {
        return Err("In this rule an odd generation must stay odd, and an even one even".into());
    }
    Ok(Action::work(move |work| {
        work.edit("Set Generation", |document| document.set_pattern_at(world.pattern, generation));
        Action::say(format!("This is now generation {}", grouped(generation.0)))
    }))
}

fn set_stride(text: &str) -> Result<Action, String> {
    let stride = count_in(text)?.max(1);
    Ok(Action::work(move |work| work.stride = stride)
        .then(Action::say(format!("Step makes {}", counted(stride, "generation")))))
}

impl Dialog for Jump {
    fn outline(&self) -> Outline {
        Outline::new("Jump", WIDTH, 110, "Set renumbers the present; Step By is for Space and B")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let work = context.work;
        form.label(Point::new(0, 2), "To &generation");
        if form.field(Area::new(116, 2, WIDTH - 116, Field::HEIGHT), &mut self.field) {
            self.mistake = None;
        }
        let advice = Area::new(116, 22, WIDTH - 116, 2 * LINE);
        match &self.mistake {
            Some(mistake) => form.paragraph(advice, mistake, Colour::Red),
            None => form.paragraph(advice, "Like 1103, +500, -100, 1e6 or 2^20", Colour::Blue),
        };
        let mut wanted = None;
        for (shortcut, column) in SHORTCUTS.into_iter().zip(0..) {
            if form.button(Area::new(column * 82, 58, 72, Form::BUTTON_HEIGHT), shortcut, true) {
                wanted = Some(jump(shortcut, work));
            }
        }

        let text = self.field.text();
        let outcome =
            match form.buttons(&[("&Jump", true), ("&Set", work.is_own()), ("Step &By", true), ("Cancel", true)]) {
                None => wanted?,
                Some(0) => jump(&text, work),
                Some(1) => renumber(&text, work),
                Some(2) => set_stride(&text),
                Some(_) => return Some(Answer::Close),
            };
        match outcome {
            Ok(action) => Answer::finish(action),
            Err(mistake) => {
                self.mistake = Some(mistake);
                Answer::apply(Action::Beep)
            }
        }
    }
}
