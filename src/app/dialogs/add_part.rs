use super::parts::{draw_preview, measurements};
use super::stamping::put_on_shelf;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::Effect;
use crate::app::jobs::{Job, JobKind};
use crate::app::messages::file_name;
use crate::app::work::{Notice, Part};
use crate::paint::{Area, Colour, Point, Scene};
use crate::ui::{Field, Form};
use crate::world::Info;

/// The name under which the selection or the board goes into the user's library.
pub(crate) struct AddPart {
    part: Part,
    name: Field,
    goes_on_shelf: bool,
}

const PANE: Area = Area::new(0, 26, 360, 110);

impl AddPart {
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        match context.work.part().filter(|part| !part.world.pattern.is_empty()) {
            Some(part) => Action::dialog(AddPart { name: Field::new(&part.info.name), part, goes_on_shelf: false }),
            None => Action::say("There are no cells in the selection"),
        }
    }

    fn add(&self, name: String, context: &mut Context<'_>) -> Action {
        let world = self.part.world.clone();
        let shelve = self.goes_on_shelf.then(|| put_on_shelf(name.clone(), world.clone()));
        let info = Info { name, ..self.part.info.clone() };
        let task = context.effects.ask(|reply| Effect::AddToLibrary(Box::new((world, info)), reply));
        let confirm = |path: std::path::PathBuf| {
            Action::from(Notice::Saved(file_name(&path), path.parent().unwrap_or(&path).into())).then(shelve)
        };
        Job::new(JobKind::SavesWork, "Adding to the library", task, confirm).into()
    }
}

impl Dialog for AddPart {
    fn outline(&self) -> Outline {
        Outline::new("Add to Library", PANE.width, 204, "It becomes a file, which the Library lists under My parts")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let world = &self.part.world;
        form.label(Point::new(0, 2), "&Name");
        form.field(Area::new(44, 2, PANE.width - 44, Field::HEIGHT), &mut self.name);
        form.picture(PANE, |canvas, area| {
            draw_preview(canvas, area, &Scene::new(world.clone()), world.pattern.bounds(), context.look())
        });
        form.text(Point::new(0, PANE.bottom() + 4), &measurements(&world.pattern), Colour::Blue);
        form.tick_box(Point::new(0, PANE.bottom() + 22), "Put it on the stamp's &shelf too", &mut self.goes_on_shelf);
        let name = self.name.text().trim().to_owned();
        match form.buttons(&[("&Add", !name.is_empty()), ("Cancel", true)])? {
            0 => Answer::finish(self.add(name, context)),
            _ => Some(Answer::Close),
        }
    }
}
