//! My Drawings: everything that was drawn and not saved.

use std::collections::HashMap;

use super::parts::{OBJECT_ROW, draw_pictured_row, show_file};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::{Effect, Task};
use crate::app::stored::StoredDrawing;
use crate::app::tabs::TabId;
use crate::format::PatternFile;
use crate::paint::{Area, Colour, Point};
use crate::text::{counted, printable};
use crate::ui::{Form, LINE, List};
use crate::world::Pattern;

pub(crate) struct MyDrawings {
    listing: Option<Task<Vec<StoredDrawing>>>,
    drawings: Vec<StoredDrawing>,
    /// The drawings that are on a board, by the names of their files.
    tabs: HashMap<String, TabId>,
    list: List,
    /// The files of the rows that show, by their names.
    previews: HashMap<String, FilePreview>,
    /// Whether Delete was pressed, and waits to be confirmed.
    is_deleting: bool,
    open: fn(String) -> Action,
}

enum FilePreview {
    Reading(Task<PatternFile>),
    Read(Box<Result<PatternFile, String>>),
}

const ROWS: usize = 7;
const LIST: Area = Area::new(0, 0, 272, ROWS as i32 * OBJECT_ROW);
const PANE: Area = Area::new(284, 0, 276, 152);

impl MyDrawings {
    pub(crate) fn new(
        listing: Task<Vec<StoredDrawing>>,
        tabs: HashMap<String, TabId>,
        open: fn(String) -> Action,
    ) -> MyDrawings {
        MyDrawings {
            listing: Some(listing),
            drawings: Vec::new(),
            tabs,
            list: List::default(),
            previews: HashMap::new(),
            is_deleting: false,
            open,
        }
    }

    fn lit(&self) -> Option<&StoredDrawing> {
        self.drawings.get(self.list.lit?)
    }

    fn file_of(&self, drawing: &StoredDrawing) -> Option<&Result<PatternFile, String>> {
        if let FilePreview::Read(file) = self.previews.get(&drawing.name)? { Some(file) } else { None }
    }

    /// Reads the files of the rows that show and of the lit one, and forgets the others.
    fn preview_rows(&mut self, context: &mut Context<'_>) {
        let shown = self.drawings.iter().skip(self.list.top()).take(ROWS);
        let wanted: Vec<StoredDrawing> = self.lit().into_iter().chain(shown).cloned().collect();
        self.previews.retain(|name, _| wanted.iter().any(|drawing| drawing.name == *name));
        for StoredDrawing { name, path, .. } in wanted {
            let read = || FilePreview::Reading(context.effects.ask(|reply| Effect::Preview(path, reply)));
            self.previews.entry(name).or_insert_with(read);
        }
    }

    /// The picture, the name or the cell count, and the date.
    fn row(&self, drawing: &StoredDrawing) -> (Pattern, [String; 3]) {
        let file = self.file_of(drawing).and_then(|file| file.as_ref().ok());
        let title = file.map(|PatternFile { world, info, .. }| match info.name.trim() {
            "" => counted(world.pattern.population(), "cell"),
            name => printable(name),
        });
        let state = if self.tabs.contains_key(&drawing.name) { "open" } else { "" };
        let picture = file.map(|file| file.world.pattern.clone()).unwrap_or_default();
        (picture, [title.unwrap_or_default(), state.into(), drawing.date.clone()])
    }

    /// Returns whether a row was opened.
    fn show_list(&mut self, form: &mut Form<'_>) -> bool {
        let mut list = self.list.clone();
        let input = form.drawn_list(LIST, &mut list, self.drawings.len(), OBJECT_ROW, |canvas, area, index, ink| {
            let (picture, words) = self.row(&self.drawings[index]);
            draw_pictured_row(canvas, area, ink, &picture, words.each_ref().map(String::as_str));
        });
        self.list = list;
        self.is_deleting &= input.picked.is_none();
        input.opened.is_some()
    }

    fn summary(&self) -> String {
        let bytes: u64 = self.drawings.iter().map(|drawing| drawing.bytes).sum();
        let size = match bytes.div_ceil(1000) {
            thousands @ ..1000 => format!("{thousands} kB"),
            _ => format!("{:.1} MB", bytes as f64 / 1e6),
        };
        match self.listing {
            None if self.drawings.is_empty() => "Nothing is drawn and unsaved".into(),
            None => format!("{}, {size}", counted(self.drawings.len() as u64, "drawing")),
            Some(_) => String::new(),
        }
    }

    fn open_lit(&self) -> Option<Answer> {
        let name = self.lit()?.name.clone();
        match self.tabs.get(&name) {
            Some(&tab) => Answer::finish(Action::tabs(move |tabs| tabs.show(tab))),
            None => Answer::finish((self.open)(name)),
        }
    }

    fn confirm_deleting(&mut self, form: &mut Form<'_>) -> Option<Answer> {
        form.text(Point::new(0, LIST.bottom() + 13), "Delete this drawing for ever?", Colour::Red);
        let pressed = form.buttons(&[("&Yes", true), ("&No", true)])?;
        self.is_deleting = false;
        let row = self.list.lit.filter(|_| pressed == 0)?;
        let name = self.drawings.remove(row).name;
        self.list.lit = self.drawings.len().checked_sub(1).map(|last| row.min(last));
        Answer::apply(Action::recovery(|recovery, _| recovery.delete(name)))
    }

    /// Returns whether the list has come.
    fn update_listing(&mut self) -> bool {
        let Some(drawings) = Task::finish(&mut self.listing) else { return false };
        self.drawings = drawings.unwrap_or_default();
        self.list = List::starting_at((!self.drawings.is_empty()).then_some(0));
        true
    }
}

impl Dialog for MyDrawings {
    fn outline(&self) -> Outline {
        let height = LIST.bottom() + 10 + Form::BUTTON_HEIGHT;
        Outline::new("My Drawings", PANE.right(), height, "All that you drew and did not save, the newest first")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let is_opened = self.show_list(form);
        self.preview_rows(context);
        let nothing = Err(String::new());
        show_file(form, PANE, self.lit().and_then(|lit| self.file_of(lit)).unwrap_or(&nothing), context.look());
        if self.is_deleting {
            return self.confirm_deleting(form);
        }
        form.paragraph(Area::new(0, LIST.bottom() + 13, LIST.width, LINE), &self.summary(), Colour::Blue);
        let can_delete = self.lit().is_some_and(|lit| !self.tabs.contains_key(&lit.name));
        let pressed = form.buttons(&[("&Open", self.lit().is_some()), ("&Delete", can_delete), ("Close", true)]);
        match pressed.or(is_opened.then_some(0))? {
            0 => self.open_lit(),
            1 => {
                self.is_deleting = true;
                None
            }
            _ => Some(Answer::Close),
        }
    }

    fn update(&mut self, _: &mut Context<'_>) -> Option<Answer> {
        let mut has_changed = self.update_listing();
        for preview in self.previews.values_mut() {
            if let FilePreview::Reading(task) = preview
                && let Some(file) = task.outcome()
            {
                *preview = FilePreview::Read(Box::new(file));
                has_changed = true;
            }
        }
        has_changed.then_some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        self.listing.is_some()
    }
}
