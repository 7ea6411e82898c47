use std::path::PathBuf;
use std::time::Duration;

use super::dialog::{Answer, Context, Dialog, Outline};
use super::parts::show_file;
use crate::app::effects::Task;
use crate::app::{App, Effect, Entry};
use crate::format::PatternFile;
use crate::paint::Area;
use crate::text::counted;
use crate::ui::{Form, LINE, List};

/// The recovery files, newest first, known by their age and their picture.
pub(crate) struct Recover {
    folder: PathBuf,
    listing: Option<Task<Vec<Entry>>>,
    entries: Vec<Entry>,
    list: List,
    previewing: Option<Task<PatternFile>>,
    preview: Result<PatternFile, String>,
    open: fn(&mut App, PathBuf),
}

const PANE: Area = Area::new(192, 0, 320, 160);

impl Recover {
    pub(crate) fn open(app: &mut App, folder: PathBuf, open: fn(&mut App, PathBuf)) {
        let listing = Some(app.effects.ask(|reply| Effect::List(folder.clone(), reply)));
        let (entries, list, preview) = (Vec::new(), List::default(), Err(String::new()));
        app.open_dialog(Recover { folder, listing, entries, list, previewing: None, preview, open });
    }

    fn lit_path(&self) -> Option<PathBuf> {
        Some(self.folder.join(&self.entries.get(self.list.lit?)?.name))
    }

    fn preview_lit(&mut self, context: &mut Context<'_>) {
        self.previewing = self.lit_path().map(|path| context.effects.ask(|reply| Effect::Preview(path, reply)));
        self.preview = Err(if self.entries.is_empty() { "There is no unsaved work" } else { "" }.into());
    }
}

impl Dialog for Recover {
    fn outline(&self) -> Outline {
        Outline::new("Recover Work", PANE.right(), 244, "Work that was not saved, the newest first")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let row_text = |row: usize| how_long_ago(self.entries[row].age.unwrap_or_default());
        let input = form.list(Area::new(0, 0, 180, 16 * LINE), &mut self.list, self.entries.len(), row_text);
        if input.picked.is_some() {
            self.preview_lit(context);
        }
        show_file(form, PANE, &self.preview, context.look());
        let (path, open) = (self.lit_path(), self.open);
        match (form.buttons(&[("&Open", path.is_some()), ("Cancel", true)]).or(input.opened.map(|_| 0))?, path) {
            (0, Some(path)) => Answer::finish(move |app| open(app, path)),
            _ => Some(Answer::Close),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        if let Some(entries) = Task::finish(&mut self.listing) {
            // The folder is made by the first recovery file, so a missing one is empty.
            self.entries = entries.unwrap_or_default().into_iter().rev().filter(|entry| !entry.is_folder).collect();
            self.entries.sort_by_key(|entry| entry.age);
            self.list = List::starting_at((!self.entries.is_empty()).then_some(0));
            self.preview_lit(context);
        } else {
            self.preview = Task::finish(&mut self.previewing)?;
        }
        Some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        self.listing.is_some()
    }
}

fn how_long_ago(age: Duration) -> String {
    let (minutes, units) = (age.as_secs() / 60, [(24 * 60, "day"), (60, "hour"), (1, "minute")]);
    let unit = units.into_iter().find(|&(length, _)| minutes >= length);
    unit.map_or("Just now".into(), |(length, unit)| format!("{} ago", counted(minutes / length, unit)))
}
