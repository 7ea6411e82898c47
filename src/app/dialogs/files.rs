//! The file browser, for opening and for every kind of saving.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::dialog::{Answer, Context, Dialog, Outline};
use super::parts::{draw_preview, measurements};
use super::question::Question;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::app::{App, Effect, Entry, PathKind, file_name};
use crate::export::first_file;
use crate::format::PatternFile;
use crate::paint::{Area, Colour, GLYPH, Point, Scene};
use crate::text::{counted, grouped, printable};
use crate::ui::{Field, Form, LINE, List};

pub(crate) struct Files {
    purpose: Purpose,
    choose: Rc<Choose>,
    name: Field,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// The entries that show: when opening, those that have what was typed in their name.
    rows: Vec<Entry>,
    list: List,
    mistake: Option<String>,
    /// The highlighted file, or why it cannot be shown.
    preview: Option<Result<PatternFile, String>>,
    listing: Option<(PathBuf, Task<Vec<Entry>>)>,
    previewing: Option<Task<PatternFile>>,
    inspecting: Option<(PathBuf, Task<PathKind>)>,
}

pub(crate) enum Purpose {
    Opening,
    /// Opening, from the folder of recovery files, newest first.
    Recovering,
    Saving(Saving),
}

impl Purpose {
    fn row_text(&self, Entry { name, is_folder, age }: &Entry) -> String {
        let name = format!("{} {}", if *is_folder { '►' } else { ' ' }, printable(&name.to_string_lossy()));
        match (self, age) {
            (Purpose::Recovering, Some(age)) => format!("{name}  {} ago", roughly(*age)),
            _ => name,
        }
    }

    fn saving(&self) -> Option<&Saving> {
        if let Purpose::Saving(saving) = self { Some(saving) } else { None }
    }
}

type Check = dyn Fn(&Path) -> Result<(), String>;
type Choose = dyn Fn(&mut App, PathBuf);

pub(crate) struct Saving {
    title: &'static str,
    /// The proposal's extension is added to a name that has none.
    proposal: String,
    check: Box<Check>,
}

impl Saving {
    pub(crate) fn new(
        title: &'static str,
        proposal: String,
        check: impl Fn(&Path) -> Result<(), String> + 'static,
    ) -> Saving {
        Saving { title, proposal, check: Box::new(check) }
    }
}

const WIDTH: i32 = 560;
const PANE: Area = Area::new(292, 40, WIDTH - 292, 124);

impl Files {
    /// Browses from this folder, and goes on with `choose` once a file is chosen.
    pub(crate) fn open(app: &mut App, purpose: Purpose, folder: PathBuf, choose: impl Fn(&mut App, PathBuf) + 'static) {
        let mut dialog = Files {
            name: Field::new(purpose.saving().map_or("", |saving| &saving.proposal)),
            purpose,
            choose: Rc::new(choose),
            folder: folder.clone(),
            entries: Vec::new(),
            rows: Vec::new(),
            list: List::default(),
            mistake: None,
            preview: None,
            listing: None,
            previewing: None,
            inspecting: None,
        };
        dialog.enter(&mut app.dialogs_in_context().1, folder);
        app.open_dialog(dialog);
    }

    fn enter(&mut self, context: &mut Context<'_>, folder: PathBuf) {
        self.listing = Some((folder.clone(), context.effects.ask(|reply| Effect::List(folder, reply))));
    }

    fn arrive(&mut self, folder: PathBuf, mut entries: Vec<Entry>) {
        if let Purpose::Recovering = self.purpose {
            entries.sort_by_key(|entry| entry.age);
        }
        let up = folder.parent().map(|_| Entry { name: "..".into(), is_folder: true, age: None });
        (self.folder, self.entries) = (folder, up.into_iter().chain(entries).collect());
        if self.purpose.saving().is_none() {
            self.name = Field::default();
        }
        self.filter();
    }

    fn filter(&mut self) {
        let typed = if self.purpose.saving().is_none() { self.name.text().to_lowercase() } else { String::new() };
        let has_it = |entry: &&Entry| entry.name.to_string_lossy().to_lowercase().contains(&typed);
        self.rows = self.entries.iter().filter(has_it).cloned().collect();
        (self.list, self.mistake, self.preview, self.previewing) = Default::default();
    }

    fn pick(&mut self, context: &mut Context<'_>, entry: &Entry) {
        (self.mistake, self.preview, self.previewing) = Default::default();
        if !entry.is_folder {
            self.name = Field::new(printable(&entry.name.to_string_lossy()));
            self.previewing = Some(context.effects.ask(|reply| Effect::Preview(self.folder.join(&entry.name), reply)));
        }
    }

    /// The highlighted entry, whose name need not be text, or else what was typed.
    fn chosen(&self, context: &Context<'_>) -> Option<PathBuf> {
        let typed = self.name.text();
        let name = match (
            self.list.lit.map(|row| &self.rows[row]),
            Path::new(typed.trim()).strip_prefix("~"),
            &context.preferences.home,
        ) {
            (Some(entry), _, _) => entry.name.clone().into(),
            (None, Ok(rest), Some(home)) => home.join(rest),
            _ => PathBuf::from(typed.trim()),
        };
        (name != Path::new("")).then(|| without_dots(&self.folder.join(name)))
    }

    fn inspect(&mut self, context: &mut Context<'_>, path: PathBuf) {
        let file = if self.purpose.saving().is_some() { first_file(&path) } else { path.clone() };
        self.inspecting = Some((path, context.effects.ask(|reply| Effect::Inspect(file, reply))));
    }

    fn accept(
        &mut self,
        context: &mut Context<'_>,
        mut path: PathBuf,
        kind: PathKind,
    ) -> Result<Option<Answer>, String> {
        match (kind, self.purpose.saving()) {
            (PathKind::Folder, saving) => {
                if let (None, Some(saving)) = (self.list.lit, saving) {
                    self.name = Field::new(&saving.proposal);
                }
                self.enter(context, path);
            }
            (PathKind::Special, _) => return Err("That is a pipe or a device, not an ordinary file".into()),
            (PathKind::File(_), None) => return Ok(Answer::finish(self.choice(path))),
            (PathKind::Missing, None) => match &self.rows[..] {
                [only] if self.folder.join(&only.name) != path => {
                    self.inspect(context, without_dots(&self.folder.join(&only.name)))
                }
                _ => return Err("There is no such file".into()),
            },
            (_, Some(saving)) if path.extension().is_none() => {
                path.set_extension(Path::new(&saving.proposal).extension().unwrap_or_default());
                self.inspect(context, path);
            }
            (_, Some(saving)) => {
                (saving.check)(&path)?;
                let (text, save) =
                    (format!("{} already exists. Replace it?", file_name(&first_file(&path))), self.choice(path));
                let question =
                    |app: &mut App, save| app.open_dialog(Question::new("Replace", text).answer("&Replace", save));
                return Ok(if kind == PathKind::Missing {
                    Answer::finish(save)
                } else {
                    Answer::apply(|app| question(app, save))
                });
            }
        }
        Ok(Some(Answer::Redraw))
    }

    /// Goes on with the file. The next browser starts in its folder, unless that is one for recovery files or frames.
    fn choice(&self, file: PathBuf) -> impl FnOnce(&mut App) + use<> {
        let folder = if first_file(&file) == file { file.parent() } else { Some(&*self.folder) };
        // The settings file is text, and cannot hold a name that is not.
        let (folder, choose) =
            (folder.filter(|folder| folder.to_str().is_some()).map(Path::to_owned), self.choose.clone());
        move |app| {
            if folder.is_some() && folder.as_deref() != app.recovery.folder() {
                app.configure(|settings| settings.folder = folder);
            }
            choose(app, file);
        }
    }

    /// The highlighted file, or else what is about to be saved.
    fn show_preview(&self, form: &mut Form<'_>, context: &Context<'_>) {
        let world = match &self.preview {
            Some(preview) => preview.as_ref().ok().map(|file| &file.world),
            None => self.purpose.saving().map(|_| context.work.world()),
        };
        form.picture(PANE, |canvas, area| {
            if let Some(world) = world {
                draw_preview(canvas, area, &Scene::new(world.clone()), world.pattern.bounds(), context.look());
            }
        });
        let words = match &self.preview {
            Some(Ok(PatternFile { world, info, .. })) => {
                let place = format!("{}, generation {}", world.rule.title(), grouped(world.generation.0));
                [printable(&info.name), measurements(&world.pattern), place].join("\n")
            }
            Some(Err(reason)) => reason.clone(),
            // What the check says of no name at all is what it wants of any.
            None => self.purpose.saving().and_then(|saving| (saving.check)(Path::new("")).err()).unwrap_or_default(),
        };
        form.paragraph(Area { y: PANE.bottom() + 6, height: 4 * LINE, ..PANE }, words.trim(), Colour::Blue);
    }
}

/// The path with each `..` taken as the folder that the browser showed above.
fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        if part == Component::ParentDir {
            _ = path.pop()
        } else {
            path.push(part)
        }
        path
    })
}

fn roughly(time: Duration) -> String {
    let (minutes, units) = (time.as_secs() / 60, [(24 * 60, "day"), (60, "hour")]);
    let (length, unit) = units.into_iter().find(|&(length, _)| minutes >= length).unwrap_or((1, "minute"));
    counted(minutes / length, unit)
}

/// The end of a path, which says the most.
fn tail(path: &Path, width: i32) -> String {
    let text = printable(&path.to_string_lossy());
    match text.chars().count().checked_sub((width / GLYPH.width) as usize + 1) {
        Some(excess) => ['…'].into_iter().chain(text.chars().skip(excess + 2)).collect(),
        None => text,
    }
}

impl Dialog for Files {
    fn outline(&self) -> Outline {
        let (title, hint) = match &self.purpose {
            Purpose::Opening => ("Open", "Type to find, Enter opens"),
            Purpose::Recovering => ("Recover Earlier Work", "Unsaved work, the newest first"),
            Purpose::Saving(saving) => (saving.title, "Type a name, Enter saves"),
        };
        Outline::new(title, WIDTH, 256, hint)
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 0), "&Name");
        if form.field(Area::new(44, 0, WIDTH - 44, Field::HEIGHT), &mut self.name) {
            self.filter();
        }
        match &self.mistake {
            Some(mistake) => form.text(Point::new(44, 21), mistake, Colour::Red),
            None => form.text(Point::new(0, 21), &tail(&self.folder, WIDTH), Colour::Blue),
        }
        let input = form.list(Area::new(0, PANE.y, 280, 14 * LINE), &mut self.list, self.rows.len(), |row| {
            self.purpose.row_text(&self.rows[row])
        });
        if let Some(row) = input.picked {
            self.pick(context, &self.rows[row].clone());
        }
        self.show_preview(form, context);
        let into_folder = self.list.lit.is_some_and(|row| self.rows[row].is_folder);
        let verb = if self.purpose.saving().is_some() && !into_folder { "&Save" } else { "&Open" };
        let path = self.chosen(context);
        match form
            .buttons(&[(verb, path.is_some()), ("&Home", context.preferences.home.is_some()), ("Cancel", true)])
            .or(input.opened.map(|_| 0))?
        {
            0 => self.inspect(context, path?),
            1 => self.enter(context, context.preferences.home.clone()?),
            _ => return Some(Answer::Close),
        }
        None
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        if let Some(preview) = Task::finish(&mut self.previewing) {
            self.preview = Some(preview.map_err(|error| sentence(&error)));
            return Some(Answer::Redraw);
        }
        let outcome = if let Some((folder, entries)) = finished(&mut self.listing) {
            entries.map(|entries| self.arrive(folder, entries)).map(|()| Some(Answer::Redraw))
        } else {
            let (path, kind) = finished(&mut self.inspecting)?;
            kind.and_then(|kind| self.accept(context, path, kind))
        };
        outcome.unwrap_or_else(|mistake| {
            self.mistake = Some(sentence(&mistake));
            Answer::apply(App::beep)
        })
    }

    fn awaits_a_result(&self) -> bool {
        self.listing.is_some() || self.inspecting.is_some()
    }
}

fn finished<T>(slot: &mut Option<(PathBuf, Task<T>)>) -> Option<(PathBuf, Result<T, String>)> {
    let outcome = slot.as_ref()?.1.outcome()?;
    slot.take().map(|(path, _)| (path, outcome))
}
