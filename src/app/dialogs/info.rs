use super::parts::measurements;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::paint::{Area, Colour, Point};
use crate::text::{grouped, printable};
use crate::ui::{Field, Form, LINE};
use crate::world::Info;

pub(crate) struct PatternInfo {
    name: Field,
    author: Field,
    comments: Field,
}

const WIDTH: i32 = 584;

impl PatternInfo {
    pub(crate) fn new(Info { name, author, comments, .. }: &Info) -> PatternInfo {
        PatternInfo { name: Field::new(name), author: Field::new(author), comments: Field::new(comments.join("\n")) }
    }

    fn info(&self, before: &Info) -> Info {
        let comments = self.comments.text().lines().map(String::from).collect();
        Info { name: self.name.text().trim().into(), author: self.author.text().trim().into(), comments, ..*before }
    }
}

impl Dialog for PatternInfo {
    fn outline(&self) -> Outline {
        Outline::new("Pattern Info", WIDTH, 256, "These words are saved with the pattern")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        for (label, y, field) in [("&Name", 2, &mut self.name), ("&Found by", 24, &mut self.author)] {
            form.label(Point::new(0, y), label);
            form.field(Area::new(76, y, WIDTH - 76, Field::HEIGHT), field);
        }
        form.label(Point::new(0, 44), "&Comments");
        form.field(Area::new(0, 62, WIDTH, 8 * LINE + 2), &mut self.comments);
        let world = context.work.world();
        let path = context.work.document.path().map(|path| path.display().to_string()).unwrap_or_default();
        let facts = [
            format!("{}, in {} on the board {}", measurements(&world.pattern), world.rule.title(), world.board),
            format!("Generation {}", grouped(world.generation.0)),
            printable(&path),
        ];
        for (fact, line) in facts.iter().zip(0..) {
            form.text(Point::new(0, 188 + line * LINE), fact, Colour::Blue);
        }
        let info =
            (form.buttons(&[("OK", true), ("Cancel", true)])? == 0).then(|| self.info(context.work.document.info()));
        let Some(info) = info.filter(|info| info != context.work.document.info()) else { return Some(Answer::Close) };
        Answer::finish(Action::work(|work| work.edit("Pattern Info", |document| document.set_info(info))))
    }
}
